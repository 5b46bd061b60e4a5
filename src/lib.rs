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

#![warn(missing_docs)]
// A build without the window leaves unused what only the window calls.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

#[cfg(doctest)]
#[doc = include_str!("../docs/scripting.md")]
struct ScriptingExamples;

#[macro_use]
extern crate engine;

mod batch;
mod cli;
mod collection_file;
mod comparison;
mod contest;
#[cfg(feature = "gui")]
mod draw;
#[cfg(feature = "gui")]
mod export;
mod external;
mod job;
mod library;
mod quantity;
mod search_flags;
mod store;
mod task;
#[cfg(feature = "gui")]
mod timeline;
#[cfg(feature = "gui")]
mod window;

pub use cli::run_program;
pub use collection_file::Collection;
pub use engine::{
    Analysis, Deadlock, Entry, IllegalStep, Invalid, Kind, Message, Method, Metric, Monitor, Move,
    Options, Outcome, Puzzle, ReadError, Recipe, RecipeError, Score, Solution, SolveError, State,
    Status, rotation, sokoban,
};
pub use store::FileError;
