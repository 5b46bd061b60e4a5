//! The Sokoban searches. They work on packed states of their own and return plain moves.
//! `ARCHITECTURE.md` lists the layers, from `board` up to `portfolio`, `optimal` and `optimize`.

pub mod analysis;
mod bidirectional;
mod board;
mod deadlock;
pub(crate) mod farthest;
mod fess;
mod heuristic;
mod optimal;
mod optimize;
mod packer;
mod portfolio;
mod reporter;
mod reverse;
mod strategy;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::board::{Board, Grid, Words, route, with_words};
#[cfg(feature = "train")]
pub use self::fess::train;
use self::optimal::{Bounds, NO_SOLUTION};
pub(crate) use self::optimize::Given;
use self::optimize::{Effort, OptimizerOptions};
use self::reporter::Reporter;
use self::strategy::End;
use crate::message::Message;
use crate::options::{Method, Metric, Options};
use crate::outcome::{Find, Observer, Outcome, Status};
use crate::search::{Budget, Reservation, Stop};
use crate::sokoban::{Direction, Level, Position, Step};

/// Before a proof, the optimizer may make one state for this much of the search's work. The aim is a
/// third of the search's time, since closing in finds solutions that wander.
const WORK_PER_OPTIMIZER_STATE: u64 = 2000;
/// The states that the optimizer always gets, since a quickly found solution wanders as much.
const BASE_OPTIMIZER_STATES: usize = 10_000;

/// Solves `level` from `start` with the method in `options`, on the current rayon pool.
pub(crate) fn solve(
    level: &Level,
    start: &Position,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    let solver = Solver { level, start, seed: options.seed, budget, observer };
    let outcome = match options.method {
        Method::OptimalPushes => return solver.prove(Metric::Pushes),
        Method::OptimalMoves => return solver.prove(Metric::Moves),
        method => solver.find_any(method),
    };
    match outcome.status {
        Status::Solved if options.optimize => {
            shorten(level, start, outcome.moves[..].into(), options, budget, observer)
        }
        Status::Solved if options.method == Method::Auto => {
            let effort = Effort::WhileGaining { extra: options.extra_shortening };
            Outcome::solved(solver.shorten(outcome.moves[..].into(), Metric::Pushes, effort).moves)
        }
        _ => outcome,
    }
}

/// Returns a solution no longer than the `given` one, which solves `level` from `start`.
pub(crate) fn shorten(
    level: &Level,
    start: &Position,
    given: Given<'_>,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    let metric = options.metric.filter(|&metric| metric != Metric::Ops).unwrap_or(Metric::Pushes);
    let solver = Solver { level, start, seed: options.seed, budget, observer };
    solver.shorten(given, metric, Effort::Utmost)
}

/// Packs a level for the searches, and turns what they find into plain moves.
#[derive(Clone, Copy)]
struct Solver<'a> {
    level: &'a Level,
    start: &'a Position,
    seed: u64,
    budget: Budget<'a>,
    observer: Observer<'a, Position, Direction>,
}

impl<'a> Solver<'a> {
    /// The grid, and the claim on its memory. A grid that would not fit is not built.
    fn grid(self) -> Result<(Grid, Reservation<'a>), Stop> {
        let memory = self.budget.reserve(Grid::bytes(self.level))?;
        Ok((Grid::trimmed(self.level, self.start), memory))
    }

    /// Runs a method that settles for any solution.
    fn find_any(self, method: Method) -> Outcome<Direction> {
        if self.level.is_solved(self.start) {
            return Outcome::solved(Vec::new());
        }
        self.budget.monitor.set_activity(msg!("Looking for any solution"));
        self.grid().map_or_else(Outcome::from, |(grid, _memory)| {
            with_words!(grid, W => self.find_any_on(&Arc::new(Board::<W>::new(grid)), method))
        })
    }

    fn find_any_on<W: Words>(self, board: &Arc<Board<W>>, method: Method) -> Outcome<Direction> {
        match portfolio::run(board, method, self.seed, self.budget, &self.reporter(&board.grid)) {
            End::Solved(macro_moves) => {
                let Some(moves) = route(board, &macro_moves) else {
                    return Outcome::exhausted(message!("the searches met by mistake"));
                };
                (self.observer)(Find::Answer(moves.clone()));
                Outcome::solved(moves)
            }
            End::Unsolvable => Outcome::unsolvable(Message::phrase(NO_SOLUTION)),
            End::GaveUp => Outcome::exhausted(message!("no search had anything left to try")),
            End::Stopped(stop) => stop.into(),
        }
    }

    /// Finds the fewest pushes or moves. Any solution is found first, so that a limit leaves one.
    fn prove(self, metric: Metric) -> Outcome<Direction> {
        if self.level.is_solved(self.start) {
            return Outcome::proved(Vec::new(), metric);
        }
        let shorten = |solver: Self, moves: &[Direction], effort: Effort| {
            let moves = solver.shorten(moves.into(), metric, effort).moves;
            let mut position = self.start.clone();
            let steps = moves.iter().map(|&direction| self.level.apply(&mut position, direction));
            let cost =
                steps.filter(|&step| metric == Metric::Moves || step == Ok(Step::Push)).count();
            (moves, cost as u32)
        };
        let mut bounds = Bounds { metric, lower: 1, best: None };
        bounds.announce(self.budget);
        match self.with_part_of_time(2).find_any(Method::Auto) {
            any @ Outcome { status: Status::Unsolvable, .. } => return any,
            Outcome { status: Status::Solved, moves, .. } => {
                let (shorter, _) = bounds.best.insert(shorten(self, &moves, self.brief_effort()));
                if *shorter != moves {
                    (self.observer)(Find::Answer(shorter.clone()));
                }
            }
            _ => {}
        }
        let shorten_to = |moves: &[Direction], round: usize, lower_bound: u32| {
            let seed = self.seed.wrapping_add(round as u64);
            shorten(
                Self { seed, ..self },
                moves,
                Effort::Round { round, floor: lower_bound as usize },
            )
        };
        let mut outcome = match self.grid() {
            Ok((grid, _memory)) => with_words!(grid, W => {
                let board = Arc::new(Board::<W>::new(grid));
                optimal::prove(&board, bounds, self.budget, &self.reporter(&board.grid), &shorten_to)
            }, 2 4 8),
            Err(stop) => bounds.stopped(stop),
        };
        // The searches pay no heed to the other count.
        if !outcome.moves.is_empty() {
            outcome.moves = shorten(self, &outcome.moves, Effort::Brief(BASE_OPTIMIZER_STATES)).0;
        }
        outcome
    }

    /// This solver with the time that is left divided by `parts`.
    fn with_part_of_time(self, parts: u32) -> Self {
        Self { budget: self.budget.at_most(self.budget.remaining() / parts), ..self }
    }

    /// Measured in states rather than by the clock, so that a seed always gives one answer.
    fn brief_effort(self) -> Effort {
        let work = self.budget.monitor.work() / rayon::current_num_threads() as u64;
        Effort::Brief(BASE_OPTIMIZER_STATES + (work / WORK_PER_OPTIMIZER_STATE) as usize)
    }

    fn shorten(self, given: Given<'_>, metric: Metric, effort: Effort) -> Outcome<Direction> {
        if self.level.is_solved(self.start) {
            return Outcome::proved(Vec::new(), metric);
        }
        let Ok((grid, _memory)) = self.grid() else { return Outcome::solved(given.moves.to_vec()) };
        let announce = |moves: &[Direction]| {
            if !matches!(effort, Effort::Brief(_)) {
                (self.observer)(Find::Answer(moves.to_vec()));
            }
        };
        let solve_again = |opening: &[Direction], seed: u64, budget: Budget<'_>| {
            let mut start = self.start.clone();
            opening
                .iter()
                .try_for_each(|&step| self.level.apply(&mut start, step).map(drop))
                .ok()?;
            let solver =
                Solver { level: self.level, start: &start, seed, budget, observer: &|_| {} };
            let rest = solver.find_any(Method::Auto);
            (rest.status == Status::Solved).then(|| [opening, &rest.moves].concat())
        };
        let (seed, announce, solve_again) = (self.seed, &announce, &solve_again);
        let options = OptimizerOptions { metric, effort, seed, announce, solve_again };
        with_words!(grid, W => {
            optimize::shorten(&Board::<W>::new(grid), given, &options, self.budget)
        }, 4 8)
    }

    fn reporter(self, grid: &'a Grid) -> Reporter<'a> {
        Reporter::new(grid, self.start, self.budget, self.observer)
    }
}
