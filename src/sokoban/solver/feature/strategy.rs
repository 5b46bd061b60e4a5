//! The feature-space searches that `auto` runs. Each solves levels that the others do not.

use super::compass::Bearing;
use super::guide::Style;
use super::planner::Sink;
use crate::sokoban::solver::grid::Way;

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
    /// Its share of the work.
    pub share: u64,
}

const PACKING: Style = Style {
    packing: true,
    loops: true,
    hotspots: true,
    climbing: false,
    novelty: false,
    bearing: Bearing::Aloof,
};
const HOMING: Style =
    Style { loops: false, hotspots: false, climbing: true, bearing: Bearing::Matched, ..PACKING };
const ROAMING: Style = Style { novelty: true, ..HOMING };
pub(super) const SCOUTING: Style =
    Style { packing: false, loops: true, bearing: Bearing::Outward, ..HOMING };

const fn strategy(name: &'static str, way: Way, aim: Aim, style: Style, share: u64) -> Strategy {
    Strategy { name, way, aim, style, share }
}

pub(crate) const STRATEGIES: [Strategy; 7] = [
    strategy("Packing plan", Way::Push, Aim::Plan(Sink::Largest), PACKING, 2),
    strategy("Nearby plan", Way::Push, Aim::Plan(Sink::Any), PACKING, 1),
    strategy("Backward plan", Way::Pull, Aim::Plan(Sink::Largest), PACKING, 1),
    strategy("Forward to meet", Way::Push, Aim::Scout, HOMING, 1),
    strategy("Backward to meet", Way::Pull, Aim::Scout, HOMING, 1),
    strategy("Forward novelty", Way::Push, Aim::Targets, ROAMING, 1),
    strategy("Backward novelty", Way::Pull, Aim::Targets, ROAMING, 1),
];
