//! The Sokoban searches. They work on packed states of their own and return plain moves.

mod bits;
mod board;
mod distance;
mod grid;
mod lane;
mod matching;
mod obstacles;
pub(crate) mod reference;
mod reverse;
mod route;
mod store;

use std::sync::Arc;

use self::bits::{Words, with_words};
use self::board::Board;
use self::grid::Grid;
use self::lane::{End, Entrant, Report};
use self::reverse::ReverseSearch;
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
    let show = |report: Report| {
        observer(Find::Position(grid.position(start, &report.boxes, report.player)));
        budget.monitor.report(report.name, report.figures);
    };
    budget.monitor.set_phase("Searching");
    let end = with_words!(grid, W => lanes::<W>(&grid, options, budget))
        .map_or_else(|end| end, |lanes| lane::race(lanes, budget, &show));
    match end {
        End::Solved(hauls) => route::moves(&grid, &hauls)
            .map_or_else(|| Outcome::exhausted("the searches met by mistake"), Outcome::solved),
        End::Unsolvable => Outcome::unsolvable("no sequence of pushes fills every goal"),
        End::Exhausted => Outcome::exhausted("every search ran out of moves to try"),
        End::Stopped(stop) => stop.into(),
    }
}

fn lanes<W: Words>(
    grid: &Grid,
    options: &Options,
    budget: Budget<'_>,
) -> Result<Vec<Entrant>, End> {
    let board = Arc::new(Board::<W>::new(grid.clone()));
    let methods = match options.method {
        Method::Auto => vec![Method::Reverse, Method::ReversePlain],
        method => vec![method],
    };
    let lane = |method| -> Result<Entrant, End> {
        Ok((Box::new(ReverseSearch::new(Arc::clone(&board), method, budget)?), 1))
    };
    methods.into_iter().map(lane).collect()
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
