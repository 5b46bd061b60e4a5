//! What every search for any solution offers the portfolio, and what they share. Knows none of them.

mod shared;

pub(super) use self::shared::SharedTables;
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::solver::board::{MacroMove, Sq};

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
}

impl End {
    /// Of the ends that threads reach side by side, the lowest counts, whichever came first.
    pub fn precedence(&self) -> (u8, usize) {
        match self {
            Self::Solved(macro_moves) => (0, macro_moves.len()),
            Self::Unsolvable => (1, 0),
            Self::Stopped(stop) => (2, *stop as usize),
        }
    }
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// What a search has to show for its work so far.
#[derive(Default)]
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
    pub new_deadlocks: Vec<Vec<Sq>>,
}

impl StrategyReport {
    /// How near the end the search has got: by its share of the way where it can tell that.
    pub fn reach(&self) -> (usize, usize) {
        let Figure { value, out_of, .. } = self.figures[0];
        ((10_000 * value).checked_div(out_of.unwrap_or(0)).unwrap_or(0), value)
    }
}

/// A search that can be put down and taken up again.
pub(crate) trait Strategy: Send {
    /// Searches for about one [`TURN`] and returns the work done.
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End>;

    /// The memory that the search holds, and the working space that its next turn may take.
    fn bytes(&self) -> usize;

    fn report(&self) -> Option<StrategyReport>;
}

/// What decides how the strategies share the work.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LevelKind {
    /// The boxes start far from the goals, as they do from a goal room.
    Apart,
    /// They start among the goals.
    Mixed,
    /// There is little floor.
    Cramped,
}

/// A strategy's part of the work, relative to the others, on each [`LevelKind`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Share {
    pub apart: u64,
    pub mixed: u64,
    pub cramped: u64,
}

impl Share {
    pub fn on(self, kind: LevelKind) -> u64 {
        match kind {
            LevelKind::Apart => self.apart,
            LevelKind::Mixed => self.mixed,
            LevelKind::Cramped => self.cramped,
        }
    }
}
