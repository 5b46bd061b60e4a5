//! Shortens a solution by searching one random vicinity of it after another, on all threads.
//!
//! The best solution so far is kept apart, so stopping never loses anything.

mod errands;
mod join;
mod objective;
mod push_list;
mod rounds;
mod vicinity;
mod vicinity_search;
mod worker;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use self::objective::Objective;
use self::push_list::{PushList, placed_pushes};
use self::rounds::{End, Rounds};
use self::worker::Progress;
use crate::options::Metric;
use crate::outcome::Outcome;
use crate::search::Budget;
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Board, Words};

/// How long to go on. Only the budget and the extra time depend on the clock.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// For about this many states.
    Brief(usize),
    /// While it gains quickly, and then for the `extra` time.
    WhileGaining { extra: Duration },
    /// For this one round, or until the count that matters is down to `floor`.
    Round { round: usize, floor: usize },
    /// Until the budget ends or the solution is proved best.
    Utmost,
}

/// What there is to shorten. All of it solves the level.
#[derive(Clone, Copy)]
pub(crate) struct Given<'a> {
    pub moves: &'a [Direction],
    /// So many moves at the end stay as they are, from their first push on.
    pub kept: usize,
    /// More solutions to draw on, if no moves are kept.
    pub others: &'a [Vec<Direction>],
}

impl<'a> From<&'a [Direction]> for Given<'a> {
    fn from(moves: &'a [Direction]) -> Self {
        Self { moves, kept: 0, others: &[] }
    }
}

/// Finds some solution that begins with the given moves, with a seed and within a budget.
type SolveAgain<'a> = dyn Fn(&[Direction], u64, Budget<'_>) -> Option<Vec<Direction>> + Sync + 'a;

pub(super) struct OptimizerOptions<'a> {
    pub metric: Metric,
    pub effort: Effort,
    pub seed: u64,
    /// Called with each better solution, though no more often than the window can show.
    pub announce: &'a (dyn Fn(&[Direction]) + Sync),
    pub solve_again: &'a SolveAgain<'a>,
}

/// A solution no longer than the `given` one.
pub(super) fn shorten<W: Words>(
    board: &Board<W>,
    given: Given<'_>,
    options: &OptimizerOptions<'_>,
    budget: Budget<'_>,
) -> Outcome<Direction> {
    let (places, pushes): (Vec<usize>, _) = placed_pushes(board, given.moves).into_iter().unzip();
    let Some(list) = PushList::new(&board.grid, pushes, budget) else {
        return Outcome::solved(given.moves.to_vec());
    };
    let head = places.partition_point(|&place| place < given.moves.len() - given.kept);
    let kept_pushes = list.pushes.len() - head;
    let tail = if kept_pushes == 0 { &[] } else { &given.moves[places[head]..] };
    let progress = Mutex::new(Progress::new(list, Objective::of(options.metric)));
    let optimizer = Optimizer { board, options, kept_pushes, tail, progress };
    let is_proved = Rounds::new(&optimizer, budget).run(given.others) == Err(End::Proved);
    let moves = optimizer.moves_of(&optimizer.best());
    // The search keeps one way to each position, though another may end in the middle of a box line.
    if is_proved && kept_pushes == 0 && options.metric != Metric::BoxLines {
        Outcome::proved(moves, options.metric)
    } else {
        Outcome::solved(moves)
    }
}

struct Optimizer<'a, W> {
    board: &'a Board<W>,
    options: &'a OptimizerOptions<'a>,
    /// The number of pushes at the end that stay, and the moves from the first of them on.
    kept_pushes: usize,
    tail: &'a [Direction],
    progress: Mutex<Progress>,
}

impl<W: Words> Optimizer<'_, W> {
    fn best(&self) -> Arc<PushList> {
        Arc::clone(&self.progress.lock().best)
    }

    /// The number of pushes that may change.
    fn head(&self, list: &PushList) -> usize {
        list.pushes.len() - self.kept_pushes
    }

    fn moves_of(&self, list: &PushList) -> Vec<Direction> {
        let end = list.lengths.get(self.head(list) + 1).map_or(list.moves.len(), |it| it.moves - 1);
        [&list.moves[..end], self.tail].concat()
    }
}
