//! What a search offers the proof that runs it.

use crate::search::{Budget, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::Sq;

/// How a proof ends.
#[derive(Debug)]
pub(crate) enum ProofEnd {
    /// No solution is shorter than this one.
    Solved(Vec<Direction>),
    /// No solution is shorter than the known one. If none is known, there is none.
    NoneShorter,
    Stopped(Stop),
}

impl From<Stop> for ProofEnd {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(crate) trait ProofSearch: Send {
    /// Looks for a solution that costs less than `ceiling`, for as long as A* takes over `count`
    /// states. After a stop the lower bound still holds, but the search cannot go on.
    fn advance(&mut self, count: usize, ceiling: u32, budget: Budget<'_>) -> Result<(), ProofEnd>;

    /// No solution costs less. `u32::MAX` if there is none.
    fn lower_bound(&self) -> u32;

    fn states(&self) -> usize;

    /// Builds the tables and takes on the threads that pay only once the level has proved hard.
    fn strengthen(&mut self, _: Budget<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// Whether its bound can rise no further, though it has proved nothing.
    fn is_spent(&self) -> bool {
        false
    }

    /// The boxes and the player of the state that is next in line.
    fn frontier(&self) -> Option<(Vec<Sq>, Sq)> {
        None
    }
}
