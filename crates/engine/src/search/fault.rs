//! Fault injection for tests: makes a budget run out at its Nth check.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The time limit for a search that is to meet a fault. No test takes this long by the real clock.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Cancel,
    /// The clock jumps past the time limit.
    Timeout,
    /// The clock jumps far enough to end a phase, but not the search.
    PhaseTimeout,
    /// This claim on memory and all later ones are refused.
    MemoryFull,
    /// Only this claim is refused.
    MemoryRefusedOnce,
}

#[derive(Debug, Default)]
pub(super) struct Injector {
    /// The fault, and the check or claim that it is due at, counted from 1.
    pub plan: Option<(Fault, u64)>,
    count: AtomicU64,
}

impl Injector {
    /// The planned fault, once it has come due.
    pub fn struck(&self) -> Option<Fault> {
        let (fault, due) = self.plan?;
        (self.count.load(Relaxed) >= due).then_some(fault)
    }

    /// Counts a check of the budget, and says whether the search is to be cancelled.
    pub fn on_check(&self) -> bool {
        if let Some((Fault::Cancel | Fault::Timeout | Fault::PhaseTimeout, _)) = self.plan {
            self.count.fetch_add(1, Relaxed);
        }
        self.struck() == Some(Fault::Cancel)
    }

    pub fn skipped_time(&self) -> Duration {
        match self.struck() {
            Some(Fault::Timeout) => TIME_LIMIT,
            Some(Fault::PhaseTimeout) => TIME_LIMIT * 3 / 4,
            _ => Duration::ZERO,
        }
    }

    pub fn refuses_memory(&self) -> bool {
        let claims = || self.count.fetch_add(1, Relaxed) + 1;
        match self.plan {
            Some((Fault::MemoryFull, due)) => claims() >= due,
            Some((Fault::MemoryRefusedOnce, due)) => claims() == due,
            _ => false,
        }
    }
}
