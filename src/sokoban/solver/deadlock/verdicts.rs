//! What the small searches have found out, shared between all lanes of one direction.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::HashTable;
use parking_lot::Mutex;

use super::prover::Problem;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::key;
use crate::sokoban::solver::grid::Sq;

const SHARDS: usize = 256;
/// Verdicts beyond this many bytes are seldom asked for again. The size does not follow the memory
/// limit, since a search has to run alike under every limit.
const MAX_BYTES: usize = 512 << 20;

/// How a small search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Dead,
    /// The search got through, which proves nothing about the whole position.
    Harmless,
    /// Undecided after being asked this many times.
    Open(u32),
}

/// Problems are compared whole: a verdict never rests on a hash.
struct Entry<W> {
    boxes: Bits<W>,
    player: Sq,
    owed: Sq,
    verdict: Verdict,
}

impl<W: Words> Entry<W> {
    fn hash(&self) -> u64 {
        key(self.boxes.words(), self.player ^ self.owed << 16)
    }

    fn is_for(&self, problem: &Problem<W>) -> bool {
        self.boxes == problem.state.boxes
            && (self.player, self.owed) == (problem.state.player(), problem.owed)
    }
}

/// A cache of verdicts of bounded size.
pub(super) struct Verdicts<W> {
    shards: Vec<Mutex<HashTable<Entry<W>>>>,
    entry_bytes: usize,
    shard_limit: usize,
    entries: AtomicUsize,
}

impl<W: Words> Verdicts<W> {
    /// A cache for sets of squares like `sample`.
    pub fn new(sample: &Bits<W>) -> Self {
        // Those of large boards are slow to free, and get less.
        let max_bytes = if W::SMALL { MAX_BYTES } else { MAX_BYTES / 16 };
        // A hash table is at worst half empty.
        let heap = if W::SMALL { 0 } else { size_of_val(sample.words()) + 16 };
        let entry_bytes = 2 * size_of::<Entry<W>>() + heap;
        Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            entry_bytes,
            shard_limit: max_bytes / SHARDS / entry_bytes,
            entries: AtomicUsize::new(0),
        }
    }

    fn shard(&self, hash: u64) -> &Mutex<HashTable<Entry<W>>> {
        &self.shards[(hash >> 32) as usize % SHARDS]
    }

    #[inline]
    pub fn get(&self, problem: &Problem<W>) -> Option<Verdict> {
        let hash = problem.key();
        self.shard(hash).lock().find(hash, |entry| entry.is_for(problem)).map(|entry| entry.verdict)
    }

    pub fn set(&self, problem: &Problem<W>, verdict: Verdict) {
        let hash = problem.key();
        let mut shard = self.shard(hash).lock();
        if let Some(entry) = shard.find_mut(hash, |entry| entry.is_for(problem)) {
            entry.verdict = verdict;
            return;
        }
        if shard.len() >= self.shard_limit {
            self.entries.fetch_sub(shard.len(), Relaxed);
            shard.clear();
        }
        let (boxes, player) = (problem.state.boxes.clone(), problem.state.player());
        shard.insert_unique(
            hash,
            Entry { boxes, player, owed: problem.owed, verdict },
            Entry::hash,
        );
        self.entries.fetch_add(1, Relaxed);
    }

    pub fn bytes(&self) -> usize {
        self.entries.load(Relaxed) * self.entry_bytes
    }
}
