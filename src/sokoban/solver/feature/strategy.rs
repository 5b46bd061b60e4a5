//! The feature-space searches that `auto` runs. Each solves levels that the others do not.

use super::census::Likeness::{self, Districts, Pairs};
use super::compass::Bearing;
use super::guide::Style;
use super::planner::Sink;
use crate::sokoban::solver::grid::Way;
use crate::sokoban::solver::lane::Share;

/// What a search takes for progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// Following a packing plan.
    Plan(Sink),
    /// Matching the loosest position that a short search from the other end has found.
    Scout,
    /// Filling the targets in any order.
    Targets,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strategy {
    pub(super) name: &'static str,
    pub(super) way: Way,
    pub(super) aim: Aim,
    pub(super) style: Style,
    /// The census that each round takes, if any, over and over.
    pub(super) likenesses: &'static [Option<Likeness>],
    pub share: Share,
}

const PACKING: Style = Style {
    packing: true,
    loops: true,
    hotspots: true,
    climbing: false,
    novelty: false,
    caution: 0,
    bearing: Bearing::Aloof,
};
const HOMING: Style =
    Style { loops: false, hotspots: false, climbing: true, bearing: Bearing::Matched, ..PACKING };
pub(super) const SCOUTING: Style =
    Style { packing: false, loops: true, bearing: Bearing::Outward, ..HOMING };

const PLAN: Strategy = Strategy {
    name: "Packing plan",
    way: Way::Push,
    aim: Aim::Plan(Sink::Largest),
    style: PACKING,
    likenesses: &[None, Some(Districts), Some(Pairs)],
    share: Share { roomy: 6, cramped: 2 },
};

const MEETING: Strategy = Strategy {
    name: "Forward to meet",
    aim: Aim::Scout,
    style: HOMING,
    share: Share { roomy: 4, cramped: 1 },
    ..PLAN
};

const NOVELTY: Strategy = Strategy {
    name: "Forward novelty",
    way: Way::Push,
    aim: Aim::Targets,
    style: Style { novelty: true, ..HOMING },
    likenesses: &[None],
    share: Share { roomy: 2, cramped: 13 },
};

pub(crate) const STRATEGIES: [Strategy; 8] = [
    PLAN,
    Strategy {
        name: "Nearby plan",
        aim: Aim::Plan(Sink::Any),
        likenesses: &[None, Some(Districts), Some(Districts)],
        share: Share { roomy: 4, cramped: 1 },
        ..PLAN
    },
    Strategy {
        name: "Backward plan",
        way: Way::Pull,
        share: Share { roomy: 3, cramped: 1 },
        ..PLAN
    },
    MEETING,
    Strategy {
        name: "Backward to meet",
        way: Way::Pull,
        share: Share { roomy: 3, cramped: 1 },
        ..MEETING
    },
    NOVELTY,
    Strategy {
        name: "Backward novelty",
        way: Way::Pull,
        share: Share { roomy: 2, cramped: 2 },
        ..NOVELTY
    },
    Strategy {
        name: "Cautious plan",
        style: Style { caution: 2, ..PACKING },
        likenesses: &[Some(Districts)],
        share: Share { roomy: 2, cramped: 1 },
        ..PLAN
    },
];
