//! What every search shares: its limits and its progress. Knows no puzzle.

mod budget;
#[cfg(test)]
pub(crate) mod fault;
#[cfg(test)]
mod fault_sweep;
mod memory;
mod monitor;

pub(crate) use budget::Reservation;
pub use budget::{Budget, Stop};
pub(crate) use memory::max_threads;
pub use monitor::{Figure, Monitor, Progress, StrategyFigures};

/// Frees large tables on another thread, so that whoever stopped a search need not wait for that.
pub(crate) fn drop_in_background(tables: impl Send + 'static) {
    // If no thread can be started, the tables are freed here.
    let _ = std::thread::Builder::new().spawn(move || drop(tables));
}

/// The way from `node` up to its root, both included. A root is its own parent.
pub(crate) fn ancestors<N: Copy + PartialEq>(
    node: N,
    parent: impl Fn(N) -> N,
) -> impl Iterator<Item = N> {
    std::iter::successors(Some(node), move |&node| Some(parent(node)).filter(|&up| up != node))
}
