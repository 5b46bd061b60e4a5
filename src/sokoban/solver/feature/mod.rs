//! Feature-space search over macro moves, after Shoham and Schaeffer (2020).
//!
//! `hauls` lists a position's moves, `guide` rates them against a `plan` from the `planner`,
//! `tree` picks the next to try and `search` tries it. `relay` runs one `strategy` as a lane.

mod census;
mod compass;
mod guide;
mod hauls;
mod hotspots;
mod plan;
mod planner;
mod relay;
mod search;
mod strategy;
mod tree;

use std::sync::Arc;

pub(crate) use self::hotspots::Hotspots;
use self::planner::{Planner, Sink};
pub(crate) use self::relay::Relay;
pub(crate) use self::strategy::STRATEGIES;
use super::bits::{Bits, Words};
use super::board::{Board, key};
use super::commons::Commons;
use super::grid::Way;
use crate::search::Budget;

/// The work after which [`packing_layouts`] settles for the plan it has.
const PLANNING_WORK: u64 = 500_000_000;

/// The squares that hold boxes at each stage of the packing plan.
pub(crate) fn packing_layouts<W: Words>(board: Arc<Board<W>>, budget: Budget<'_>) -> Vec<Bits<W>> {
    if !board.allows_study() {
        return vec![board.goals.clone()];
    }
    let commons = Arc::new(Commons::new(board, budget.free_memory()));
    let mut planner = Planner::new(commons, Way::Push, Sink::Largest, 0);
    let mut work = 0;
    while !planner.is_finished() && work < PLANNING_WORK && budget.check().is_ok() {
        work += planner.step();
    }
    planner.layouts()
}

/// A fixed random number for each input.
fn scramble(value: u64) -> u64 {
    key(&[value], 0)
}
