//! The Sokoban searches. They work on packed states of their own and return plain moves.

mod auto;
pub(super) mod bits;
pub(super) mod board;
mod breadth;
mod commons;
pub(super) mod deadlock;
pub(super) mod distance;
pub(super) mod feature;
pub(super) mod grid;
mod lane;
pub(super) mod matching;
mod obstacles;
mod range;
pub(crate) mod reference;
mod reverse;
mod route;
mod store;
#[cfg(test)]
mod tests;
mod trails;

use std::sync::Mutex;

use self::bits::with_words;
use self::grid::Grid;
use self::lane::{End, Report};
use super::{Direction, Level, Position};
use crate::search::{Budget, Find, Method, Metric, Observer, Options, Outcome};

/// Solves `level` from `start` with the method in `options`, on the current rayon pool.
pub(crate) fn solve(
    level: &Level,
    start: &Position,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    let metric = match options.method {
        Method::OptimalPushes => Metric::Pushes,
        Method::OptimalMoves => Metric::Moves,
        _ => return find_any(level, start, options, budget, observer),
    };
    match reference::shortest(level, start, metric, budget) {
        Ok(Some(moves)) => Outcome::proved(moves, metric),
        Ok(None) => Outcome::unsolvable("every reachable position was tried"),
        Err(stop) => stop.into(),
    }
}

/// Runs a method that settles for any solution.
fn find_any(
    level: &Level,
    start: &Position,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    if level.is_solved(start) {
        return Outcome::solved(Vec::new());
    }
    let grid = Grid::trimmed(level, start);
    // The board shows the lane that has got farthest, rather than flickering between them all.
    let leader = Mutex::new(("", 0));
    let show = |report: Report| {
        let mut leader = lane::lock(&leader);
        if ["", report.name].contains(&leader.0) || report.percent() > leader.1 {
            *leader = (report.name, report.percent());
            observer(Find::Position(grid.position(start, &report.boxes, report.player)));
        }
        budget.monitor.report(report.name, report.figures);
    };
    budget.monitor.set_phase("Searching");
    match with_words!(grid, W => auto::run::<W>(&grid, options, budget, &show)) {
        End::Solved(hauls) => route::moves(&grid, &hauls)
            .map_or_else(|| Outcome::exhausted("the searches met by mistake"), Outcome::solved),
        End::Unsolvable => Outcome::unsolvable("no sequence of pushes fills every goal"),
        End::Exhausted => Outcome::exhausted("every search ran out of moves to try"),
        End::Stopped(stop) => stop.into(),
    }
}

/// Returns a solution no longer than `solution`, which solves `level` from `start`.
pub(crate) fn shorten(
    level: &Level,
    start: &Position,
    solution: &[Direction],
    options: &Options,
    budget: Budget<'_>,
    _observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    let metric = options.metric.unwrap_or(Metric::Pushes);
    match reference::shortest(level, start, metric, budget) {
        Ok(Some(moves)) => Outcome::proved(moves, metric),
        _ => Outcome::solved(solution.to_vec()),
    }
}
