//! The feature-space searches that `auto` runs. Each solves levels that the others do not.

use super::features::{FeatureSet, Penalties};
use super::novelty::Similarity::{self, Pairs, Surroundings, Zones};
use super::packing::Sink;
use super::tie_break::TieBreak;
use crate::sokoban::solver::board::Way;
use crate::sokoban::solver::strategy::Share;

/// What a search takes for progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// Following a packing plan.
    Plan(Sink),
    /// Filling the targets in any order.
    Targets,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variant {
    pub(super) name: &'static str,
    pub(super) activity: &'static str,
    pub(super) way: Way,
    pub(super) aim: Aim,
    pub(super) feature_set: FeatureSet,
    /// The novelty that each round counts, if any, over and over.
    pub(super) similarities: &'static [Option<Similarity>],
    pub share: Share,
}

const PACKING: FeatureSet = FeatureSet {
    packing: true,
    loops: true,
    hotspots: true,
    climbing: false,
    novelty: false,
    explorer: true,
    greedy: false,
    local: false,
    penalties: Penalties::NONE,
    tie_break: TieBreak::FarFromTargets,
};
const MATCHING: FeatureSet = FeatureSet {
    loops: false,
    hotspots: false,
    climbing: true,
    tie_break: TieBreak::Matching,
    ..PACKING
};

// A round of closing in opens by spreading the boxes out or by getting them off their squares, which
// suits levels that start nearly packed. Its other stages head for the other end.
pub(super) const SPREADING: FeatureSet =
    FeatureSet { packing: false, loops: true, tie_break: TieBreak::FarFromStart, ..MATCHING };
pub(super) const DIVING: FeatureSet = FeatureSet { packing: true, ..SPREADING };
pub(super) const CLOSING_IN: FeatureSet = FeatureSet {
    explorer: false,
    greedy: true,
    local: true,
    // Fitted to the moves of solutions, as `docs/sokoban-solver.md` describes.
    penalties: Penalties { region: 11, closed_loop: 6, push: 1 },
    ..MATCHING
};

const PLAN: Variant = Variant {
    name: msg!("Packing plan"),
    activity: msg!("Filling the goals in a planned order"),
    way: Way::Push,
    aim: Aim::Plan(Sink::Largest),
    feature_set: PACKING,
    similarities: &[None, Some(Surroundings), Some(Pairs), Some(Surroundings), Some(Zones)],
    share: Share { apart: 8, mixed: 3, cramped: 12 },
};

const NOVELTY: Variant = Variant {
    name: msg!("Trying new squares"),
    activity: msg!("Trying boxes on squares where they have not been"),
    way: Way::Push,
    aim: Aim::Targets,
    feature_set: FeatureSet { novelty: true, ..MATCHING },
    similarities: &[None],
    share: Share { apart: 1, mixed: 1, cramped: 12 },
};

pub(crate) const VARIANTS: [Variant; 5] = [
    PLAN,
    Variant {
        name: msg!("Nearby plan"),
        aim: Aim::Plan(Sink::Any),
        similarities: &[Some(Surroundings), Some(Zones), None],
        share: Share { apart: 5, mixed: 2, cramped: 2 },
        ..PLAN
    },
    Variant {
        name: msg!("Backward plan"),
        activity: msg!("Pulling the boxes from the goals back to the start"),
        way: Way::Pull,
        share: Share { apart: 3, mixed: 1, cramped: 1 },
        ..PLAN
    },
    NOVELTY,
    Variant {
        name: msg!("Cautious plan"),
        feature_set: FeatureSet {
            penalties: Penalties { region: 16, closed_loop: 16, push: 0 },
            ..PACKING
        },
        similarities: &[Some(Zones)],
        share: Share { apart: 2, mixed: 1, cramped: 1 },
        ..PLAN
    },
];
