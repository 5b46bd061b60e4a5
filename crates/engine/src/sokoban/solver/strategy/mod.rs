//! The interface between the portfolio and its strategies, which search for any solution, and the
//! tables that they share. Knows no particular strategy.

mod shared;

pub(super) use self::shared::SharedTables;
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::solver::board::{MacroMove, Sq, Words};
use crate::sokoban::solver::table::{Id, StateStore};

/// The work of one turn. A unit of work takes a nanosecond or two, but is counted, not timed, so
/// that a run on one thread can be repeated exactly.
pub(crate) const TURN: u64 = 500_000;

/// How a search ends.
#[derive(Debug)]
pub(crate) enum End {
    /// Pushes that solve the level.
    Solved(Vec<MacroMove>),
    /// The search was complete and found nothing.
    Unsolvable,
    Stopped(Stop),
    /// The search has nothing left to try, which proves nothing.
    GaveUp,
}

impl End {
    /// If several threads end at once, the end with the lowest precedence is the result.
    pub fn precedence(&self) -> (u8, usize) {
        match self {
            Self::Solved(macro_moves) => (0, macro_moves.len()),
            Self::Unsolvable => (1, 0),
            Self::Stopped(stop) => (2, *stop as usize),
            Self::GaveUp => (3, 0),
        }
    }
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What a search has to show for its work so far.
pub(crate) struct StrategyReport {
    pub name: &'static str,
    /// What it is trying, in plain words.
    pub activity: &'static str,
    /// At least one. The first says how near the end `boxes` are.
    pub figures: Vec<Figure>,
    pub boxes: Vec<Sq>,
    pub player: Sq,
    /// The boxes of a few states from all over the search.
    pub sampled_boxes: Vec<Sq>,
}

impl StrategyReport {
    /// A report that shows state `id` of the strategy's `store`.
    pub fn new<W: Words>(
        name: &'static str,
        activity: &'static str,
        figures: Vec<Figure>,
        store: &StateStore,
        id: Id,
    ) -> Self {
        let (boxes, player) = (store.boxes::<W>(id).iter().collect(), store.player(id));
        Self { name, activity, figures, boxes, player, sampled_boxes: store.sample::<W>() }
    }

    /// How near the end the search has got: by its share of the way where it can tell that.
    pub fn reach(&self) -> (usize, usize) {
        let Figure { value, out_of, .. } = self.figures[0];
        ((10_000 * value).checked_div(out_of.unwrap_or(0)).unwrap_or(0), value)
    }
}

/// A search that can be paused and resumed.
pub(crate) trait Strategy: Send {
    /// Searches for about one [`TURN`] and returns the work done.
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End>;

    /// The memory that the search holds, and the working space that its next turn may take.
    fn bytes(&self) -> usize;

    fn report(&self) -> Option<StrategyReport>;
}

/// A strategy's part of the work, relative to the others, on each kind of level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    /// Where the boxes start far from the goals, as they do from a goal room.
    pub apart: u64,
    /// Where they start among the goals.
    pub mixed: u64,
    /// Where most start on goals.
    pub packed: u64,
    /// Where there is little floor.
    pub cramped: u64,
}
