//! What every search shares: options, limits, progress and outcomes. Knows no puzzle.

mod budget;
mod monitor;
mod options;
mod outcome;

pub(crate) use budget::{Budget, Reservation, Stop};
pub use monitor::Monitor;
pub(crate) use monitor::{Figure, Lane, Progress};
pub use options::{Method, Metric, Options};
pub(crate) use outcome::{Find, Observer};
pub use outcome::{Outcome, Status};
