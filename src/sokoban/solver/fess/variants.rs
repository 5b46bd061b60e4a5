//! The feature-space searches that `auto` runs. Each solves levels that the others do not.

use super::features::FeatureSet;
use super::novelty::Similarity::{self, Pairs, Zones};
use super::packing::Sink;
use super::tie_break::TieBreak;
use crate::sokoban::solver::board::Way;
use crate::sokoban::solver::strategy::Share;

/// What a search takes for progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// Following a packing plan.
    Plan(Sink),
    /// Matching the loosest position that a short search from the other end has found.
    OtherEnd,
    /// Filling the targets in any order.
    Targets,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variant {
    pub(super) name: &'static str,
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
    caution: 0,
    tie_break: TieBreak::FarFromTargets,
};
const MATCHING: FeatureSet = FeatureSet {
    loops: false,
    hotspots: false,
    climbing: true,
    tie_break: TieBreak::Matching,
    ..PACKING
};
pub(super) const LOOKING_BACK: FeatureSet =
    FeatureSet { packing: false, loops: true, tie_break: TieBreak::FarFromStart, ..MATCHING };

const PLAN: Variant = Variant {
    name: "Packing plan",
    way: Way::Push,
    aim: Aim::Plan(Sink::Largest),
    feature_set: PACKING,
    similarities: &[None, Some(Zones), Some(Pairs)],
    share: Share { roomy: 6, cramped: 2 },
};

const MEETING: Variant = Variant {
    name: "Forward to meet",
    aim: Aim::OtherEnd,
    feature_set: MATCHING,
    share: Share { roomy: 4, cramped: 1 },
    ..PLAN
};

const NOVELTY: Variant = Variant {
    name: "Forward novelty",
    way: Way::Push,
    aim: Aim::Targets,
    feature_set: FeatureSet { novelty: true, ..MATCHING },
    similarities: &[None],
    share: Share { roomy: 2, cramped: 13 },
};

pub(crate) const VARIANTS: [Variant; 8] = [
    PLAN,
    Variant {
        name: "Nearby plan",
        aim: Aim::Plan(Sink::Any),
        similarities: &[None, Some(Zones), Some(Zones)],
        share: Share { roomy: 4, cramped: 1 },
        ..PLAN
    },
    Variant {
        name: "Backward plan",
        way: Way::Pull,
        share: Share { roomy: 3, cramped: 1 },
        ..PLAN
    },
    MEETING,
    Variant {
        name: "Backward to meet",
        way: Way::Pull,
        share: Share { roomy: 3, cramped: 1 },
        ..MEETING
    },
    NOVELTY,
    Variant {
        name: "Backward novelty",
        way: Way::Pull,
        share: Share { roomy: 2, cramped: 2 },
        ..NOVELTY
    },
    Variant {
        name: "Cautious plan",
        feature_set: FeatureSet { caution: 2, ..PACKING },
        similarities: &[Some(Zones)],
        share: Share { roomy: 2, cramped: 1 },
        ..PLAN
    },
];
