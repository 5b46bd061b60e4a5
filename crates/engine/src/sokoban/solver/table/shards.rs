//! A hash table that many threads use at once, with a lock for each of its parts.

use hashbrown::HashTable;
use parking_lot::{Mutex, MutexGuard};

pub(crate) struct Shards<T>(Vec<Mutex<HashTable<T>>>);

impl<T> Shards<T> {
    pub const COUNT: usize = 256;

    pub fn new() -> Self {
        Self((0..Self::COUNT).map(|_| Mutex::default()).collect())
    }

    /// The part that holds the entries with this `hash`.
    #[inline]
    pub fn lock(&self, hash: u64) -> MutexGuard<'_, HashTable<T>> {
        self.0[(hash >> 32) as usize % Self::COUNT].lock()
    }
}
