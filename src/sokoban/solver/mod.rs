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

use std::sync::Mutex;

use self::bits::with_words;
use self::grid::Grid;
use self::lane::{End, Report};
use self::shorten::{Effort, Request};
use super::{Direction, Level, Position, Step};
use crate::search::{Budget, Find, Method, Metric, Observer, Options, Outcome, Status};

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
        observer(Find::Answer(outcome.moves.clone()));
        shorten(level, start, &outcome.moves, options, budget, observer)
    } else if options.method == Method::Auto {
        // Measured in states rather than by the clock, so that a seed always gives one answer.
        let work = budget.monitor.work() / rayon::current_num_threads() as u64;
        let effort = Effort::Brief((work / WORK_PER_TIDYING_STATE) as usize);
        let request =
            Request { metric: Metric::Pushes, effort, seed: options.seed, announce: &|_| {} };
        shorten_as(level, start, &outcome.moves, &request, budget)
    } else {
        outcome
    }
}

/// Finds the fewest pushes or moves.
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
    let find_good = |lower_bound: u32| {
        let auto = Options { method: Method::Auto, ..options.clone() };
        let any = find_any(level, start, &auto, budget.at_most(budget.remaining() / 8), observer);
        let effort = Effort::DownTo(lower_bound as usize);
        let request = Request { metric, effort, seed: options.seed, announce: &|_| {} };
        let budget = budget.at_most(budget.remaining() / 6);
        let moves = (any.status == Status::Solved)
            .then(|| shorten_as(level, start, &any.moves, &request, budget).moves)?;
        let mut position = start.clone();
        let steps = moves.iter().map(|&direction| level.apply(&mut position, direction));
        let cost = steps.filter(|&step| metric == Metric::Moves || step == Ok(Step::Push)).count();
        level.is_solved(&position).then_some((moves, cost as u32))
    };
    let grid = Grid::trimmed(level, start);
    let show = reporter(&grid, start, budget, observer);
    with_words!(grid, W => optimal::prove::<W>(&grid, metric, budget, &show, &find_good), 2 4 8)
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
    let show = reporter(&grid, start, budget, observer);
    budget.monitor.set_phase("Searching");
    match with_words!(grid, W => auto::run::<W>(&grid, options, budget, &show)) {
        End::Solved(hauls) => route::moves(&grid, &hauls)
            .map_or_else(|| Outcome::exhausted("the searches met by mistake"), Outcome::solved),
        End::Unsolvable => Outcome::unsolvable("no sequence of pushes fills every goal"),
        End::Exhausted => Outcome::exhausted("every search ran out of moves to try"),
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
        let mut leader = lane::lock(&leader);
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
    let grid = Grid::trimmed(level, start);
    with_words!(grid, W => shorten::shorten::<W>(&grid, solution, request, budget), 4 8)
}
