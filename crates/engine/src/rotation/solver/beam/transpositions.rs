//! Remembers boards by their hashes.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::STEP;
use crate::search::{Budget, Stop};

const MIN_SLOTS: usize = 1 << 12;

/// A table that forgets, and very rarely errs. The beam proves nothing, so neither does harm.
#[derive(Default)]
pub struct TranspositionTable(Vec<AtomicU32>);

impl TranspositionTable {
    /// Makes room for about `boards`. Growing forgets everything.
    pub fn fit(&mut self, boards: usize, budget: Budget<'_>) -> Result<(), Stop> {
        if self.0.len() < boards {
            let slots = (2 * boards).next_power_of_two().max(MIN_SLOTS);
            self.0 = Vec::with_capacity(slots);
            while self.0.len() < slots {
                budget.check()?;
                self.0.resize_with(slots.min(self.0.len() + STEP), AtomicU32::default);
            }
        }
        Ok(())
    }

    pub fn contains(&self, hash: u64) -> bool {
        !self.0.is_empty() && self.slot(hash).load(Relaxed) == tag(hash)
    }

    /// Says whether `hash` is new. There must be room for some boards.
    #[inline(always)]
    pub fn insert(&self, hash: u64) -> bool {
        let is_new = !self.contains(hash);
        self.slot(hash).store(tag(hash), Relaxed);
        is_new
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> &AtomicU32 {
        &self.0[hash as usize & (self.0.len() - 1)]
    }
}

fn tag(hash: u64) -> u32 {
    (hash >> 32) as u32
}
