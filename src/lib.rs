//! Solvers, rules and file formats for Sokoban and the Procon 2025 rotation puzzle.
//!
//! ```
//! use pushturn::{Monitor, Options, Puzzle, Status, sokoban::Level};
//!
//! let puzzle = Puzzle::from("######\n#@$ .#\n######".parse::<Level>()?);
//! let outcome = puzzle.solve(&puzzle.start(), &Options::default(), &Monitor::new())?;
//! assert_eq!(outcome.status, Status::Solved);
//! assert_eq!(outcome.moves.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../docs/scripting.md")]
struct ScriptingExamples;

#[macro_use]
mod language;

mod cli;
mod collection;
mod comparison;
mod contest;
#[cfg(feature = "gui")]
mod draw;
#[cfg(feature = "gui")]
mod export;
mod external;
#[cfg(feature = "gui")]
mod gui;
mod job;
mod library;
mod options;
mod outcome;
mod puzzle;
mod quantity;
mod reading;
pub mod rotation;
mod search;
pub mod sokoban;
mod store;
#[cfg(feature = "gui")]
mod timeline;
#[cfg(feature = "gui")]
mod workspace;

pub use cli::run_program;
pub use collection::{Collection, Entry, Invalid, Solution};
pub use options::{Method, Metric, Options};
pub use outcome::{Outcome, Status};
pub use puzzle::{IllegalStep, Kind, Move, Puzzle, Score, SolveError, State};
pub use reading::ReadError;
pub use search::Monitor;
pub use store::FileError;
