//! Rules, file formats and solvers for Sokoban and the Procon 2025 rotation puzzle. It works on
//! bytes and values, and knows no file, network, window or language but English.
//!
//! What the examples here and in pushturn's manual show keeps working in later releases. The rest
//! serves the pushturn program, and may change.
//!
//! # Solve and optimize
//!
//! ```
//! use pushturn_engine::{Monitor, Options, Puzzle, Status, sokoban::Level};
//!
//! let puzzle = Puzzle::from("#######\n#@ $ .#\n#######".parse::<Level>()?);
//! let (start, options) = (puzzle.start(), Options::default());
//! let outcome = puzzle.solve(&start, &options, &Monitor::new())?;
//! assert_eq!(outcome.status, Status::Solved);
//!
//! let long = puzzle.read_answer(b"rlrlrRR")?;
//! let outcome = puzzle.shorten(&start, &long, &options, &Monitor::new())?;
//! assert_eq!(puzzle.write_answer(&outcome.moves), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Verify
//!
//! ```
//! use pushturn_engine::Collection;
//!
//! let collection = Collection::read(b"#######\n#@ $ .#\n#######\n\nSolution\nrRR")?;
//! let entry = &collection.entries[0];
//! let puzzle = entry.puzzle.clone()?;
//! let score = puzzle.score(&entry.solutions[0].moves()?)?;
//! assert!(score.is_solved() && score.pushes == 2);
//!
//! let illegal = puzzle.score(&puzzle.read_answer(b"ru")?).unwrap_err();
//! assert_eq!(illegal.step, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Ask whether a position is dead
//!
//! ```
//! use pushturn_engine::{Puzzle, sokoban::Level, sokoban::Square};
//!
//! let puzzle = Puzzle::from("#######\n#@$ . #\n#######".parse::<Level>()?);
//! let mut state = puzzle.start();
//! assert_eq!(puzzle.deadlock(&state), None);
//! puzzle.play(&mut state, &puzzle.read_answer(b"RRR")?)?;
//! assert_eq!(puzzle.deadlock(&state).unwrap().boxes, [Square::new(5, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Analyze
//!
//! ```
//! use pushturn_engine::{Metric, Monitor, Options, Puzzle, sokoban::Level};
//!
//! let puzzle = Puzzle::from("#######\n#@$.  #\n#######".parse::<Level>()?);
//! let analysis = puzzle.analyze(None, &Options::default(), &Monitor::new(), &|_| {})?;
//! assert_eq!(analysis.optimal, Some(Metric::Pushes));
//! assert_eq!(analysis.review.unwrap().unused_squares.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Generate
//!
//! ```
//! use std::num::NonZeroUsize;
//!
//! use pushturn_engine::{Collection, Monitor, Options, Recipe, rotation};
//!
//! let one_box = Recipe::new(1, 6)?;
//! let levels = Collection::generate(&one_box, NonZeroUsize::MIN, &Options::default(), &Monitor::new())?;
//! assert!(levels.entries[0].best_solution().is_some());
//!
//! let board = rotation::generate::shuffled(8, 1)?;
//! assert_eq!(board.max_pairs(), 32);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod message;

mod collection;
mod literal;
mod options;
mod outcome;
mod puzzle;
pub mod reading;
pub mod rotation;
mod search;
pub mod sokoban;

pub use collection::{
    Attempt, Collection, Credit, Entry, Invalid, Origin, Provenance, ScoredSolution, Solution,
    SolutionId, SolutionSet, decode, decode_name, is_compressed, words,
};
pub use message::{Describe, Message, counted};
pub use options::{Method, Metric, Options};
pub use outcome::{Cell, Find, Footprint, Outcome, Status};
pub use puzzle::{
    Analysis, Canonical, Effect, Ending, FirstDeadlock, Game, IllegalStep, Kind, Misreading, Move,
    Objective, Puzzle, Score, SecondaryMetrics, SolveError, State, directions, duplicates,
    from_ops, ops, read_lurd,
};
pub use reading::ReadError;
pub use search::{Budget, Figure, Monitor, Progress, Stop, StrategyFigures};
pub use sokoban::analysis::Deadlock;
pub use sokoban::design::generator::{Recipe, RecipeError};
