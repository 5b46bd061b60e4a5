//! The packing plan on its own, for the window to show.

use std::sync::Arc;

use super::planner::{Planner, Sink};
use crate::search::Budget;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::Board;
use crate::sokoban::solver::commons::Commons;
use crate::sokoban::solver::grid::Way;

/// The work after which [`packing_layouts`] settles for the plan it has.
const PLANNING_WORK: u64 = 500_000_000;

/// The squares that hold boxes at each stage of the packing plan.
pub(crate) fn packing_layouts<W: Words>(board: Arc<Board<W>>, budget: Budget<'_>) -> Vec<Bits<W>> {
    if !board.allows_study() {
        return vec![board.goals.clone()];
    }
    let commons = Arc::new(Commons::new(board));
    let mut planner = Planner::new(commons, Way::Push, Sink::Largest, 0);
    let mut work = 0;
    while !planner.is_finished() && work < PLANNING_WORK && budget.check().is_ok() {
        work += planner.step();
    }
    planner.layouts()
}
