//! The feature-space searches that `auto` runs. Each solves levels that the others do not.

use super::features::Guide::{self, Advisors, Both, Policy};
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
    /// What guides each round and the novelty that it counts, over and over.
    pub(super) rounds: &'static [(Guide, Similarity)],
    pub share: Share,
}

pub(super) const PACKING: FeatureSet = FeatureSet {
    packing: true,
    hotspots: true,
    climbing: false,
    explorer: true,
    guide: Advisors,
    local: false,
    penalties: Penalties::NONE,
    tie_break: TieBreak::FarFromTargets,
};
/// Heads for one layout of the boxes, with no plan.
pub(super) const HEADING: FeatureSet = FeatureSet {
    hotspots: false,
    guide: Policy,
    penalties: Penalties { region: 16, closed_loop: 8, push: 3 },
    tie_break: TieBreak::Matching,
    ..PACKING
};

// A round of closing in opens by spreading the boxes out or by getting them off their squares, which
// suits levels that start nearly packed. Its other legs head for the other end.
pub(super) const DIVING: FeatureSet =
    FeatureSet { hotspots: false, climbing: true, tie_break: TieBreak::FarFromStart, ..PACKING };
pub(super) const SPREADING: FeatureSet = FeatureSet { packing: false, ..DIVING };
pub(super) const CLOSING_IN: FeatureSet = FeatureSet { local: true, ..HEADING };
pub(super) const CLOSING_IN_GREEDILY: FeatureSet = FeatureSet {
    guide: Guide::Rank,
    // Fitted to the moves of solutions, as `docs/sokoban-solver.md` describes.
    penalties: Penalties { region: 22, closed_loop: 12, push: 2 },
    ..CLOSING_IN
};

const PLAN: Variant = Variant {
    name: msg!("Packing plan"),
    activity: msg!("Filling the goals in a planned order"),
    way: Way::Push,
    aim: Aim::Plan(Sink::Largest),
    feature_set: PACKING,
    rounds: &[
        (Advisors, Surroundings),
        (Advisors, Surroundings),
        (Both, Pairs),
        (Advisors, Surroundings),
        (Both, Zones),
    ],
    share: Share { apart: 10, mixed: 3, packed: 1, cramped: 6 },
};

const LIKELY_PUSHES: Variant = Variant {
    name: msg!("Likely pushes"),
    activity: msg!("Trying the kinds of push that solutions most often have"),
    way: Way::Push,
    aim: Aim::Targets,
    feature_set: HEADING,
    rounds: &[(Policy, Surroundings)],
    share: Share { apart: 2, mixed: 4, packed: 3, cramped: 8 },
};

pub(crate) const VARIANTS: [Variant; 6] = [
    PLAN,
    Variant {
        name: msg!("Nearby plan"),
        aim: Aim::Plan(Sink::Any),
        rounds: &[
            (Advisors, Surroundings),
            (Policy, Surroundings),
            (Advisors, Zones),
            (Both, Surroundings),
        ],
        share: Share { apart: 6, mixed: 2, packed: 1, cramped: 2 },
        ..PLAN
    },
    Variant {
        name: msg!("Backward plan"),
        activity: msg!("Pulling the boxes from the goals back to the start"),
        way: Way::Pull,
        rounds: &[(Advisors, Surroundings), (Policy, Surroundings), (Both, Zones)],
        share: Share { apart: 3, mixed: 1, packed: 1, cramped: 1 },
        ..PLAN
    },
    LIKELY_PUSHES,
    Variant {
        name: msg!("Cautious plan"),
        feature_set: FeatureSet {
            penalties: Penalties { region: 32, closed_loop: 32, push: 0 },
            ..PACKING
        },
        rounds: &[(Advisors, Zones), (Both, Zones)],
        share: Share { apart: 2, mixed: 1, packed: 1, cramped: 1 },
        ..PLAN
    },
    Variant {
        name: msg!("Likely pulls"),
        activity: msg!("Pulling the boxes from the goals back to the start"),
        way: Way::Pull,
        share: Share { apart: 1, mixed: 1, packed: 3, cramped: 3 },
        ..LIKELY_PUSHES
    },
];
