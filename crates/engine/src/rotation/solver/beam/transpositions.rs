//! Remembers recent boards, so that ops which commute are scored in one order only.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A table that forgets, and very rarely errs. The beam proves nothing, so neither does harm.
#[derive(Default)]
pub struct TranspositionTable(Vec<AtomicU32>);

impl TranspositionTable {
    /// Makes room for the boards of a few layers of `per_layer` each. Growing forgets everything.
    pub fn fit(&mut self, per_layer: usize) {
        if self.0.len() < 2 * per_layer {
            let slots = (4 * per_layer).next_power_of_two().max(1 << 12);
            self.0 = std::iter::repeat_with(AtomicU32::default).take(slots).collect();
        }
    }

    /// Whether `hash` is new. From now on it is not.
    #[inline(always)]
    pub fn is_new(&self, hash: u64) -> bool {
        let (slot, tag) = (&self.0[hash as usize & (self.0.len() - 1)], (hash >> 32) as u32);
        let known = slot.load(Relaxed) == tag;
        slot.store(tag, Relaxed);
        !known
    }
}
