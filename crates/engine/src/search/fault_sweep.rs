//! Runs a search under test once for each fault and each moment at which it could strike.

use super::fault::Fault;
use super::{Monitor, Stop};

impl Fault {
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
        use Fault::*;
        for fault in [Cancel, Timeout, PhaseTimeout, MemoryFull, MemoryRefusedOnce] {
            for due in std::iter::successors(Some(1), |due| Some(due + 1 + due / 4)) {
                let mut monitor = Monitor::new();
                monitor.fault.plan = Some((fault, due));
                search(fault, &monitor);
                assert_eq!(monitor.progress().memory_used, 0, "a reservation outlived its search");
                if monitor.fault.struck().is_none() {
                    break;
                }
            }
        }
    }
}
