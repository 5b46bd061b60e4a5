//! The time and memory that one search may spend.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::{Monitor, memory};

/// Longer limits are cut to this, so that adding them to the clock cannot overflow.
const LONGEST_TIME: Duration = Duration::from_secs(10 * 365 * 24 * 3600);

/// The limit that ended a search. Where threads meet different ones, the first listed counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stop {
    Cancelled,
    Timeout,
    Memory,
}

/// The limits of one search. Call [`check`](Self::check) every millisecond or so of work,
/// table building included.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    pub monitor: &'a Monitor,
    started: Instant,
    deadline: Instant,
    /// The monitor's work at which the time counts as over.
    work_limit: u64,
    memory_limit: usize,
}

impl<'a> Budget<'a> {
    /// Starts the clock. Without a limit in `bytes`, half of the available memory may be used.
    pub fn new(time: Duration, bytes: Option<usize>, monitor: &'a Monitor) -> Self {
        let started = Instant::now();
        let deadline = started + time.min(LONGEST_TIME);
        let memory_limit = memory::table_limit(bytes);
        monitor.memory_limit.store(memory_limit, Relaxed);
        let memory_limit = memory_limit - allocator_slack(memory_limit);
        Self { monitor, started, deadline, work_limit: u64::MAX, memory_limit }
    }

    /// A budget for one phase, which ends after `time` or with this one.
    pub fn at_most(&self, time: Duration) -> Self {
        Self { deadline: self.monitor.now() + time.min(self.remaining()), ..*self }
    }

    /// A budget for one phase, which ends after so much `work`, however fast the computer is.
    pub(crate) fn with_work(&self, work: u64) -> Self {
        Self { work_limit: self.work_limit.min(self.monitor.work().saturating_add(work)), ..*self }
    }

    pub fn check(&self) -> Result<(), Stop> {
        #[cfg(test)]
        if self.monitor.fault.on_check() {
            self.monitor.cancel();
        }
        if self.monitor.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.monitor.now() >= self.deadline || self.monitor.work() >= self.work_limit {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn remaining(&self) -> Duration {
        self.deadline.saturating_duration_since(self.monitor.now())
    }

    /// The bytes that reservations hold.
    pub fn used_memory(&self) -> usize {
        self.monitor.memory_used.load(Relaxed)
    }

    /// The bytes that no reservation holds.
    pub fn free_memory(&self) -> usize {
        self.memory_limit.saturating_sub(self.used_memory())
    }

    /// An empty claim on the memory limit, to be resized as a table grows.
    pub(crate) fn reservation(&self) -> Reservation<'a> {
        Reservation { monitor: self.monitor, limit: self.memory_limit, bytes: 0 }
    }

    /// A claim on `bytes` of the memory limit. Call it before allocating them.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation<'a>, Stop> {
        let mut reservation = self.reservation();
        reservation.resize(bytes).map(|()| reservation)
    }
}

/// One table's share of the memory limit, given back on drop.
#[derive(Debug)]
pub(crate) struct Reservation<'a> {
    monitor: &'a Monitor,
    limit: usize,
    bytes: usize,
}

impl Reservation<'_> {
    /// Changes the claim to `bytes`. Call it before allocating them.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        #[cfg(test)]
        if bytes > self.bytes && self.monitor.fault.refuses_memory() {
            return Err(Stop::Memory);
        }
        let claim = |used: usize| {
            let total = (used - self.bytes).saturating_add(bytes);
            (bytes <= self.bytes || total <= self.limit).then_some(total)
        };
        self.monitor.memory_used.fetch_update(Relaxed, Relaxed, claim).or(Err(Stop::Memory))?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.monitor.memory_used.fetch_sub(self.bytes, Relaxed);
    }
}

/// The part of `limit` that is left for the allocator, which keeps freed blocks for each thread and
/// copies small tables as they grow. Large tables are mapped and unmapped whole.
fn allocator_slack(limit: usize) -> usize {
    ((16 << 20) + limit / 8).min(limit / 2).min(256 << 20)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reservations_share_the_limit_and_give_it_back() {
        let monitor = Monitor::new();
        let budget = Budget::new(Duration::MAX, Some(100), &monitor);
        let (mut first, mut second) = (budget.reservation(), budget.reservation());
        assert_eq!(first.resize(45), Ok(()));
        assert_eq!(second.resize(6), Err(Stop::Memory));
        drop(first);
        assert_eq!(second.resize(50), Ok(()));
        assert_eq!(budget.free_memory(), 0);
    }

    #[test]
    fn a_phase_ends_alone_but_cancelling_ends_all() {
        let monitor = Monitor::new();
        let budget = Budget::new(Duration::MAX, None, &monitor);
        assert_eq!(budget.at_most(Duration::ZERO).check(), Err(Stop::Timeout));
        assert_eq!(budget.check(), Ok(()));
        monitor.cancel();
        assert_eq!(budget.check(), Err(Stop::Cancelled));
    }
}
