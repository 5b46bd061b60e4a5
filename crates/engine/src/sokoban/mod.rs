//! Sokoban: rules, formats and solvers. Knows nothing of files, printing or the window.

pub(crate) mod canonical;
pub mod design;
pub mod format;
mod level;
pub mod lurd;
pub(crate) mod metrics;
mod position;
mod rules;
mod run_length;
pub(crate) mod solver;
pub mod walk;

pub use level::{Level, LevelError};
pub use position::{Direction, Position, Square};
pub use rules::{IllegalMove, Step};
pub use run_length::RunLengthError;
pub use solver::analysis;
#[cfg(feature = "train")]
#[doc(hidden)]
pub use solver::train;
