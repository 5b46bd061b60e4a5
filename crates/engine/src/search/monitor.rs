//! The link between a running search and whoever waits for it.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;
use serde::Serialize;

use crate::message::{Describe, Message};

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

#[derive(Debug, Default)]
struct Notes {
    activity: &'static str,
    headline: Option<Figure>,
    /// When the headline last changed, or a better answer came.
    advanced: Option<Instant>,
    strategies: Vec<StrategyFigures>,
}

/// The latest figures of one of the searches that make up a method.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StrategyFigures {
    pub name: &'static str,
    /// The first figure tells how far the strategy has come.
    pub figures: Vec<Figure>,
}

/// A labelled count, such as "7 of 12 boxes in place".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Figure {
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

    /// From 0 to 1, if there is a total.
    pub fn share(&self) -> Option<f64> {
        Some(self.value as f64 / self.out_of.filter(|&total| total > 0)? as f64)
    }
}

impl Describe for Figure {
    fn describe(&self) -> Message {
        let (value, label) = (self.value, Message::phrase(self.label));
        match self.out_of {
            Some(total) => message!("{value} of {total} {label}", value, total, label),
            None => message!("{value} {label}", value, label),
        }
    }
}

/// A snapshot of a running search.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Progress {
    /// What it is trying, in plain words.
    pub activity: &'static str,
    /// How far it has come.
    pub headline: Option<Figure>,
    pub seconds_since_advance: Option<f64>,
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

    pub fn is_cancelled(&self) -> bool {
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

    pub fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub(crate) fn set_activity(&self, activity: &'static str) {
        self.notes.lock().activity = activity;
    }

    /// Says how far the whole search has come. A change counts as an advance, but the first figure does not.
    pub fn set_headline(&self, figure: Figure) {
        let old = self.notes.lock().headline.replace(figure);
        if old.is_some_and(|old| old != figure) {
            self.note_advance();
        }
    }

    pub fn note_advance(&self) {
        self.notes.lock().advanced = Some(Instant::now());
    }

    /// Replaces the figures of the strategy with this name.
    pub fn report(&self, name: &'static str, figures: Vec<Figure>) {
        let strategies = &mut self.notes.lock().strategies;
        match strategies.iter_mut().find(|strategy| strategy.name == name) {
            Some(strategy) => strategy.figures = figures,
            None => strategies.push(StrategyFigures { name, figures }),
        }
    }

    pub fn progress(&self) -> Progress {
        let notes = self.notes.lock();
        Progress {
            activity: notes.activity,
            headline: notes.headline,
            seconds_since_advance: notes.advanced.map(|then| then.elapsed().as_secs_f64()),
            nodes: self.nodes(),
            memory_used: self.memory_used.load(Relaxed),
            memory_limit: self.memory_limit.load(Relaxed),
            strategies: notes.strategies.clone(),
        }
    }
}
