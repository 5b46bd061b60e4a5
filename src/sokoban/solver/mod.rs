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
mod optimal;
mod range;
#[cfg(test)]
pub(crate) mod reference;
mod reverse;
mod route;
mod shorten;
mod store;
#[cfg(test)]
mod tests;
mod trails;
mod walk;

use std::sync::Arc;

use parking_lot::Mutex;

use self::bits::{Words, with_words};
use self::board::Board;
use self::grid::Grid;
use self::lane::{End, Report};
use self::optimal::{Bounds, NO_SOLUTION};
use self::shorten::{Effort, Request};
use super::{Direction, Level, Position, Step};
use crate::options::{Method, Metric, Options};
use crate::outcome::{Find, Observer, Outcome, Status};
use crate::search::{Budget, Reservation, Stop};

/// The search's work that earns tidying one state. It aims at a tenth of the search's time.
const WORK_PER_TIDYING_STATE: u64 = 8000;

/// Solves `level` from `start` with the method in `options`, on the current rayon pool.
pub(crate) fn solve(
    level: &Level,
    start: &Position,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    match options.method {
        Method::OptimalPushes => {
            return prove(level, start, Metric::Pushes, options, budget, observer);
        }
        Method::OptimalMoves => {
            return prove(level, start, Metric::Moves, options, budget, observer);
        }
        _ => {}
    }
    let outcome = find_any(level, start, options, budget, observer);
    if outcome.status != Status::Solved {
        outcome
    } else if options.optimize {
        shorten(level, start, &outcome.moves, options, budget, observer)
    } else if options.method == Method::Auto {
        tidy(level, start, &outcome.moves, Metric::Pushes, options.seed, budget)
    } else {
        outcome
    }
}

/// Shortens a solution for a while that is measured in states, so that a seed gives one answer.
fn tidy(
    level: &Level,
    start: &Position,
    solution: &[Direction],
    metric: Metric,
    seed: u64,
    budget: Budget<'_>,
) -> Outcome<Direction> {
    let work = budget.monitor.work() / rayon::current_num_threads() as u64;
    let effort = Effort::Brief((work / WORK_PER_TIDYING_STATE) as usize);
    shorten_as(level, start, solution, &Request { metric, effort, seed, announce: &|_| {} }, budget)
}

/// Finds the fewest pushes or moves. Any solution is found first, so that a limit leaves one.
fn prove(
    level: &Level,
    start: &Position,
    metric: Metric,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    if level.is_solved(start) {
        return Outcome::proved(Vec::new(), metric);
    }
    let with_cost = |moves: Vec<Direction>| {
        let mut position = start.clone();
        let steps = moves.iter().map(|&direction| level.apply(&mut position, direction));
        let cost = steps.filter(|&step| metric == Metric::Moves || step == Ok(Step::Push)).count();
        (moves, cost as u32)
    };
    let mut bounds = Bounds { metric, lower: 1, best: None };
    bounds.announce(budget);
    let auto = Options { method: Method::Auto, ..options.clone() };
    let any = find_any(level, start, &auto, budget.at_most(budget.remaining() / 2), observer);
    match any.status {
        Status::Unsolvable => return any,
        Status::Solved => {
            let tidied = tidy(level, start, &any.moves, metric, options.seed, budget).moves;
            if tidied != any.moves {
                observer(Find::Answer(tidied.clone()));
            }
            bounds.best = Some(with_cost(tidied));
        }
        _ => {}
    }
    let shorten = |moves: &[Direction], lower_bound: u32| {
        let (effort, seed) = (Effort::DownTo(lower_bound as usize), options.seed);
        let announce = |moves: &[Direction]| observer(Find::Answer(moves.to_vec()));
        let request = Request { metric, effort, seed, announce: &announce };
        let budget = budget.at_most(budget.remaining() / 6);
        with_cost(shorten_as(level, start, moves, &request, budget).moves)
    };
    let (grid, _memory) = match grid_within(level, start, budget) {
        Ok(reserved) => reserved,
        Err(stop) => return bounds.stopped(stop),
    };
    with_words!(grid, W => {
        let board = Arc::new(Board::<W>::new(grid));
        let show = reporter(&board.grid, start, budget, observer);
        optimal::prove(&board, bounds, budget, &show, &shorten)
    }, 2 4 8)
}

/// The grid, and the claim on its memory. A grid that would not fit is not built.
fn grid_within<'a>(
    level: &Level,
    start: &Position,
    budget: Budget<'a>,
) -> Result<(Grid, Reservation<'a>), Stop> {
    let memory = budget.reserve(Grid::bytes(level))?;
    Ok((Grid::trimmed(level, start), memory))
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
    budget.monitor.set_phase("Searching");
    match grid_within(level, start, budget) {
        Ok((grid, _memory)) => {
            with_words!(grid, W => find_any_on::<W>(grid, start, options, budget, observer))
        }
        Err(stop) => stop.into(),
    }
}

fn find_any_on<W: Words>(
    grid: Grid,
    start: &Position,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    let board = Arc::new(Board::<W>::new(grid));
    match auto::run(&board, options, budget, &reporter(&board.grid, start, budget, observer)) {
        End::Solved(hauls) => route::moves(&board.grid, &hauls)
            .inspect(|moves| observer(Find::Answer(moves.clone())))
            .map_or_else(|| Outcome::exhausted("the searches met by mistake"), Outcome::solved),
        End::Unsolvable => Outcome::unsolvable(NO_SOLUTION),
        End::Stopped(stop) => stop.into(),
    }
}

/// Passes the lanes' reports on. The board shows the lane that has got farthest, rather than
/// flickering between them all.
fn reporter(
    grid: &Grid,
    start: &Position,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> impl Fn(Report) + Sync {
    let leader = Mutex::new(("", 0));
    move |report: Report| {
        let mut leader = leader.lock();
        if ["", report.name].contains(&leader.0) || report.percent() > leader.1 {
            *leader = (report.name, report.percent());
            observer(Find::Position(grid.position(start, &report.boxes, report.player)));
        }
        budget.monitor.report(report.name, report.figures);
    }
}

/// Returns a solution no longer than `solution`, which solves `level` from `start`.
pub(crate) fn shorten(
    level: &Level,
    start: &Position,
    solution: &[Direction],
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    let request = Request {
        metric: options.metric.filter(|&metric| metric == Metric::Moves).unwrap_or(Metric::Pushes),
        effort: Effort::Utmost,
        seed: options.seed,
        announce: &|moves| observer(Find::Answer(moves.to_vec())),
    };
    shorten_as(level, start, solution, &request, budget)
}

fn shorten_as(
    level: &Level,
    start: &Position,
    solution: &[Direction],
    request: &Request<'_>,
    budget: Budget<'_>,
) -> Outcome<Direction> {
    if level.is_solved(start) {
        return Outcome::proved(Vec::new(), request.metric);
    }
    let Ok((grid, _memory)) = grid_within(level, start, budget) else {
        return Outcome::solved(solution.to_vec());
    };
    with_words!(grid, W => shorten::shorten(&Board::<W>::new(grid), solution, request, budget), 4 8)
}
