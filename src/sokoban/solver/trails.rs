//! Where the searches have been and how they got there, so that any forward search can meet any
//! backward one. Positions are known by their hashes here; the joined solution is replayed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::HashTable;
use parking_lot::Mutex;

use super::bits::Words;
use super::board::Board;
use super::grid::{Haul, Way};

const SHARDS: usize = 256;

/// The first arrival at a position.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub key: u64,
    /// The position before it, or itself at a root.
    pub parent: u64,
    /// The pushes between the two, whichever way they were found.
    pub pushes: Haul,
    pub way: Way,
}

pub(crate) struct Trails {
    shards: Vec<Mutex<HashTable<Footprint>>>,
    bytes: AtomicUsize,
}

impl Trails {
    pub fn new() -> Self {
        Self { shards: (0..SHARDS).map(|_| Mutex::default()).collect(), bytes: AtomicUsize::new(0) }
    }

    /// Notes both ends of the level, so that arriving at the far end is a meeting like any other.
    pub fn plant<W: Words>(&self, board: &Board<W>) {
        for way in [Way::Push, Way::Pull] {
            for key in board.roots(way).iter().map(|root| root.key()) {
                self.record(Footprint { key, parent: key, pushes: Haul::default(), way });
            }
        }
    }

    fn shard(&self, key: u64) -> &Mutex<HashTable<Footprint>> {
        &self.shards[(key >> 32) as usize % SHARDS]
    }

    /// Notes an arrival. Returns a solution if a search from the other end has been here.
    pub fn record(&self, new: Footprint) -> Option<Vec<Haul>> {
        let mut shard = self.shard(new.key).lock();
        let Some(&old) = shard.find(new.key, |old| old.key == new.key) else {
            let before = shard.allocation_size();
            shard.insert_unique(new.key, new, |print| print.key);
            if shard.allocation_size() > before {
                self.bytes.fetch_add(shard.allocation_size() - before, Relaxed);
            }
            return None;
        };
        drop(shard);
        (old.way != new.way).then(|| {
            let (forward, backward) = if new.way == Way::Push { (new, old) } else { (old, new) };
            let mut hauls = self.back_to_root(forward);
            hauls.reverse();
            hauls.extend(self.back_to_root(backward));
            hauls
        })
    }

    fn back_to_root(&self, last: Footprint) -> Vec<Haul> {
        let before = |print: &Footprint| {
            self.shard(print.parent)
                .lock()
                .find(print.parent, |old| old.key == print.parent)
                .copied()
        };
        let prints = std::iter::successors(Some(last), before);
        prints.take_while(|print| print.parent != print.key).map(|print| print.pushes).collect()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }
}
