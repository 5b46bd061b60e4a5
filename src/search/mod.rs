//! What every search shares: options, limits, progress and outcomes. Knows no puzzle.

mod budget;
#[cfg(test)]
pub(crate) mod fault;
mod monitor;
mod options;
mod outcome;

pub(crate) use budget::{Budget, Reservation, Stop};
#[cfg(feature = "gui")]
pub(crate) use monitor::Lane;
pub use monitor::Monitor;
pub(crate) use monitor::{Figure, Progress};
pub use options::{Method, Metric, Options};
pub(crate) use outcome::{Find, Observer};
pub use outcome::{Outcome, Status};
