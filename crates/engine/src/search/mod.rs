//! What every search shares: its limits and its progress. Knows no puzzle.

mod budget;
#[cfg(test)]
pub(crate) mod fault;
mod memory;
mod monitor;

pub use budget::Budget;
pub(crate) use budget::Reservation;
pub use budget::Stop;
pub(crate) use memory::max_threads;
pub use monitor::Monitor;
pub use monitor::StrategyFigures;
pub use monitor::{Figure, Progress};

/// The way from `node` up to its root, both included. A root is its own parent.
pub(crate) fn ancestors<N: Copy + PartialEq>(
    node: N,
    parent: impl Fn(N) -> N,
) -> impl Iterator<Item = N> {
    std::iter::successors(Some(node), move |&node| Some(parent(node)).filter(|&up| up != node))
}
