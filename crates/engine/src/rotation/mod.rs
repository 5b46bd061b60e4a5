//! The Procon 2025 rotation puzzle: rules, formats and solvers. Knows nothing of files, printing or
//! the window.

mod board;
pub(crate) mod canonical;
pub mod format;
pub mod generate;
mod op;
pub(crate) mod solver;

pub use board::{Board, BoardError};
pub use op::{IllegalOp, Op, Turn};
pub use solver::analysis;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use solver::train;
