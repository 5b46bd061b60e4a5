//! Fault injection for tests: makes a budget run out at its Nth check.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{Monitor, Stop};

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

impl Fault {
    const ALL: [Self; 5] = [
        Self::Cancel,
        Self::Timeout,
        Self::PhaseTimeout,
        Self::MemoryFull,
        Self::MemoryRefusedOnce,
    ];

    /// What a search that meets the fault is stopped by.
    pub fn stop(self) -> Stop {
        match self {
            Self::Cancel => Stop::Cancelled,
            Self::Timeout | Self::PhaseTimeout => Stop::Timeout,
            Self::MemoryFull | Self::MemoryRefusedOnce => Stop::Memory,
        }
    }

    /// Runs `search` with each fault at one check after another, in growing strides, until it ends
    /// before the fault is due.
    pub fn try_all(mut search: impl FnMut(Self, &Monitor)) {
        for fault in Self::ALL {
            for due in std::iter::successors(Some(1), |due| Some(due + 1 + due / 4)) {
                let mut monitor = Monitor::new();
                monitor.fault.plan = Some((fault, due));
                search(fault, &monitor);
                assert_eq!(monitor.progress().memory_used, 0, "a reservation outlived its search");
                if monitor.fault.count.load(Relaxed) < due {
                    break;
                }
            }
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Injector {
    /// The fault, and the check or claim that it is due at, counted from 1.
    plan: Option<(Fault, u64)>,
    count: AtomicU64,
}

impl Injector {
    pub fn on_check(&self, monitor: &Monitor) {
        if let Some((fault, due)) = self.plan.filter(|(fault, _)| fault.stop() != Stop::Memory)
            && self.count.fetch_add(1, Relaxed) + 1 == due
            && fault == Fault::Cancel
        {
            monitor.cancel();
        }
    }

    pub fn skipped_time(&self) -> Duration {
        match self.plan.filter(|&(_, due)| self.count.load(Relaxed) >= due) {
            Some((Fault::Timeout, _)) => TIME_LIMIT,
            Some((Fault::PhaseTimeout, _)) => TIME_LIMIT * 3 / 4,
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
