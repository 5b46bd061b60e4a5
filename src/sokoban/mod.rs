//! Sokoban: rules, formats and solvers. Knows nothing of files, printing or the window.

pub(crate) mod canonical;
pub(crate) mod design;
pub(crate) mod format;
mod level;
pub(crate) mod lurd;
pub(crate) mod metrics;
mod rules;
pub(crate) mod solver;
pub(crate) mod walk;

pub use level::{Level, LevelError, Square};
pub use rules::{Direction, IllegalMove, Position, Step};
#[cfg(feature = "gui")]
pub(crate) use solver::analysis;
