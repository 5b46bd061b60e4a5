//! Runs the matching solver, and replays whatever it returns before anyone else sees it.

use super::{IllegalStep, Kind, Move, Puzzle, State, directions, ops};
use crate::message::Message;
use crate::options::{Method, Options};
use crate::outcome::{Find, Observer, Outcome, Status};
use crate::search::{Budget, Monitor};
use crate::{rotation, sokoban};

/// Why a search could not run, or its answer cannot be trusted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolveError {
    /// The method is for the other kind of puzzle.
    WrongMethod(Method, Kind),
    /// The state does not belong to the puzzle.
    WrongState,
    /// The moves to shorten break the rules.
    Illegal(IllegalStep),
    /// The moves to shorten do not solve the puzzle.
    Incomplete,
    /// The system gave no worker threads.
    Threads(String),
    /// A bug in pushturn.
    Internal(Message),
}

error_messages!(SolveError {
    Self::WrongMethod(method, kind) => message!(
        "the method {method} does not solve {kind} puzzles; choose one of {choices}",
        method = method.name(),
        kind = kind.name(),
        choices = Vec::from_iter(kind.methods().iter().map(|method| method.name())).join(", ")
    ),
    Self::WrongState => message!("the position belongs to another puzzle"),
    Self::Illegal(cause) => cause.describe(),
    Self::Incomplete => message!("only a solution can be shortened, and these moves do not solve the puzzle"),
    Self::Threads(cause) => message!("cannot start the worker threads: {cause}", cause),
    Self::Internal(cause) => message!("the solver failed, which is a bug in pushturn: {cause}", cause),
});

/// What to search for.
#[derive(Clone, Debug)]
pub enum Objective {
    Solve,
    /// Improve on a solution.
    Shorten {
        moves: Vec<Move>,
        /// Sokoban: the number of moves at the end that stay as they are.
        kept: usize,
        /// Sokoban: more solutions, whose best parts are joined with those of `moves`.
        others: Vec<Vec<Move>>,
    },
}

pub(crate) fn thread_pool(options: &Options) -> Result<rayon::ThreadPool, SolveError> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(options.thread_count())
        .thread_name(|index| format!("search-{index}"))
        .build()
        .map_err(|error| SolveError::Threads(error.to_string()))
}

impl Puzzle {
    /// Searches for moves that solve the puzzle from `state`. Blocks until done or out of limits.
    pub fn solve(
        &self,
        state: &State,
        options: &Options,
        monitor: &Monitor,
    ) -> Result<Outcome<Move>, SolveError> {
        self.search(state, &Objective::Solve, options, monitor, &|_| {})
    }

    /// Searches for a shorter solution than `solution`, which starts at `state`. The result is
    /// never longer.
    pub fn shorten(
        &self,
        state: &State,
        solution: &[Move],
        options: &Options,
        monitor: &Monitor,
    ) -> Result<Outcome<Move>, SolveError> {
        let objective =
            Objective::Shorten { moves: solution.to_vec(), kept: 0, others: Vec::new() };
        self.search(state, &objective, options, monitor, &|_| {})
    }

    pub fn search(
        &self,
        state: &State,
        objective: &Objective,
        options: &Options,
        monitor: &Monitor,
        observer: Observer<'_, State, Move>,
    ) -> Result<Outcome<Move>, SolveError> {
        let budget = options.budget(self.game().default_time, monitor);
        let solves = |moves: &[Move]| self.play(&mut state.clone(), moves).map(|s| s.is_solved());
        match objective {
            Objective::Solve if !self.kind().methods().contains(&options.method) => {
                return Err(SolveError::WrongMethod(options.method, self.kind()));
            }
            Objective::Shorten { moves, .. } if !solves(moves).map_err(SolveError::Illegal)? => {
                return Err(SolveError::Incomplete);
            }
            _ => {}
        }
        let checked_observer = |find: Find<State, Move>| match &find {
            Find::Answer(moves) if solves(moves) != Ok(true) => {}
            _ => observer(find),
        };
        let pool = thread_pool(options)?;
        let outcome =
            pool.install(|| self.dispatch(state, objective, options, budget, &checked_observer))?;
        match solves(&outcome.moves) {
            Err(illegal) => {
                Err(SolveError::Internal(message!("in its answer, {illegal}", illegal)))
            }
            Ok(false) if outcome.status == Status::Solved => {
                Err(SolveError::Internal(message!("its answer does not solve the puzzle")))
            }
            Ok(_) => Ok(outcome),
        }
    }

    fn dispatch(
        &self,
        state: &State,
        objective: &Objective,
        options: &Options,
        budget: Budget<'_>,
        observer: Observer<'_, State, Move>,
    ) -> Result<Outcome<Move>, SolveError> {
        match (self, state) {
            (Self::Sokoban(level), State::Sokoban(start)) if level.fits(start) => {
                use sokoban::solver::{Given, shorten, solve};
                let observer = |find: Find<_, _>| observer(find.map(State::Sokoban, Move::Sokoban));
                let outcome = match objective {
                    Objective::Solve => solve(level, start, options, budget, &observer),
                    Objective::Shorten { moves, kept, others } => {
                        let solves = |it: &&Vec<Move>| {
                            self.play(&mut state.clone(), it).is_ok_and(|score| score.is_solved())
                        };
                        let others: Vec<_> =
                            others.iter().filter(solves).map(|it| directions(it)).collect();
                        let given =
                            Given { moves: &directions(moves), kept: *kept, others: &others };
                        shorten(level, start, given, options, budget, &observer)
                    }
                };
                let is_guess = level.is_guessed() && start == level.start();
                if outcome.status == Status::Unsolvable && is_guess {
                    let doubt = message!(
                        "its symbols were guessed, and read so it has no solution; name them with \
                         --symbols"
                    );
                    return Ok(Outcome::exhausted(doubt));
                }
                Ok(outcome.map(Move::Sokoban))
            }
            (Self::Rotation(first), State::Rotation(board)) if first.size() == board.size() => {
                use rotation::solver::{shorten, solve};
                let observer =
                    |find: Find<_, _>| observer(find.map(State::Rotation, Move::Rotation));
                let outcome = match objective {
                    Objective::Solve => solve(board, options, budget, &observer),
                    Objective::Shorten { moves, .. } => {
                        shorten(board, &ops(moves), options, budget, &observer)
                    }
                };
                Ok(outcome.map(Move::Rotation))
            }
            _ => Err(SolveError::WrongState),
        }
    }
}
