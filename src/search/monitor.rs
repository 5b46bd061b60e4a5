//! The link between a running search and whoever waits for it.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};

/// Lets another thread cancel one search and see how far it is.
#[derive(Debug, Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    nodes: AtomicU64,
    work: AtomicU64,
    pub(super) memory_used: AtomicUsize,
    pub(super) memory_limit: AtomicUsize,
    notes: Mutex<Notes>,
    #[cfg(test)]
    pub(super) fault: super::fault::Injector,
}

// Part of the public API, which the lock does not pass on. A panic leaves the notes whole.
impl std::panic::RefUnwindSafe for Monitor {}

#[derive(Debug, Default)]
struct Notes {
    phase: &'static str,
    strategies: Vec<StrategyFigures>,
}

/// The latest figures of one of the searches that make up a method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StrategyFigures {
    pub name: &'static str,
    /// The first is the headline figure, which the live plot follows.
    pub figures: Vec<Figure>,
}

/// A labelled count, such as "boxes packed 7 of 12".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub label: &'static str,
    pub value: usize,
    pub out_of: Option<usize>,
}

impl Figure {
    pub fn new(label: &'static str, value: usize) -> Self {
        Self { label, value, out_of: None }
    }

    pub fn out_of(label: &'static str, value: usize, total: usize) -> Self {
        Self { label, value, out_of: Some(total) }
    }
}

/// A snapshot of a running search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub phase: &'static str,
    pub nodes: u64,
    pub memory_used: usize,
    pub memory_limit: usize,
    pub strategies: Vec<StrategyFigures>,
}

impl Monitor {
    /// A monitor for one search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the search to return soon with the best it has.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The number of states searched so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The time that deadlines go by, which a test can put forward.
    pub(super) fn now(&self) -> Instant {
        let now = Instant::now();
        #[cfg(test)]
        let now = now + self.fault.skipped_time();
        now
    }

    pub(crate) fn add_nodes(&self, count: u64) {
        self.nodes.fetch_add(count, Relaxed);
    }

    /// Counts effort in units of a nanosecond or two. Unlike the clock, it is the same in every run.
    pub(crate) fn add_work(&self, work: u64) {
        self.work.fetch_add(work, Relaxed);
    }

    pub(crate) fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub(crate) fn set_phase(&self, phase: &'static str) {
        self.notes().phase = phase;
    }

    /// Replaces the figures of the strategy with this name.
    pub(crate) fn report(&self, name: &'static str, figures: Vec<Figure>) {
        let strategies = &mut self.notes().strategies;
        match strategies.iter_mut().find(|strategy| strategy.name == name) {
            Some(strategy) => strategy.figures = figures,
            None => strategies.push(StrategyFigures { name, figures }),
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        let notes = self.notes();
        Progress {
            phase: notes.phase,
            nodes: self.nodes(),
            memory_used: self.memory_used.load(Relaxed),
            memory_limit: self.memory_limit.load(Relaxed),
            strategies: notes.strategies.clone(),
        }
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock()
    }
}
