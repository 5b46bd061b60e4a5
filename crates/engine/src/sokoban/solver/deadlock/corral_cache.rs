//! What the small searches have found out, shared between all strategies of one direction.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::subproblem::Subproblem;
use crate::sokoban::solver::board::{Bitboard, Sq, Words, key};
use crate::sokoban::solver::table::Shards;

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
struct Cached<W> {
    boxes: Bitboard<W>,
    player: Sq,
    unfilled: Sq,
    verdict: Verdict,
}

impl<W: Words> Cached<W> {
    fn hash(&self) -> u64 {
        key(self.boxes.words(), self.player ^ self.unfilled << 16)
    }

    fn is_for(&self, problem: &Subproblem<W>) -> bool {
        self.boxes == problem.state.boxes
            && (self.player, self.unfilled) == (problem.state.player(), problem.unfilled)
    }
}

/// A cache of verdicts of bounded size.
pub(super) struct CorralCache<W> {
    shards: Shards<Cached<W>>,
    entry_bytes: usize,
    shard_limit: usize,
    entries: AtomicUsize,
}

impl<W: Words> CorralCache<W> {
    /// A cache for sets of squares like `sample`.
    pub fn new(sample: &Bitboard<W>) -> Self {
        // The entries for a large board are slow to free, so its cache is smaller.
        let max_bytes = if W::SMALL { MAX_BYTES } else { MAX_BYTES / 16 };
        // A hash table is at worst half empty.
        let heap = if W::SMALL { 0 } else { size_of_val(sample.words()) + 16 };
        let entry_bytes = 2 * size_of::<Cached<W>>() + heap;
        Self {
            shards: Shards::new(),
            entry_bytes,
            shard_limit: max_bytes / Shards::<Cached<W>>::COUNT / entry_bytes,
            entries: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub fn get(&self, problem: &Subproblem<W>) -> Option<Verdict> {
        let hash = problem.key();
        self.shards.lock(hash).find(hash, |entry| entry.is_for(problem)).map(|entry| entry.verdict)
    }

    pub fn set(&self, problem: &Subproblem<W>, verdict: Verdict) {
        let hash = problem.key();
        let mut shard = self.shards.lock(hash);
        if let Some(entry) = shard.find_mut(hash, |entry| entry.is_for(problem)) {
            entry.verdict = verdict;
            return;
        }
        if shard.len() >= self.shard_limit {
            self.entries.fetch_sub(shard.len(), Relaxed);
            shard.clear();
        }
        let (boxes, player) = (problem.state.boxes.clone(), problem.state.player());
        let entry = Cached { boxes, player, unfilled: problem.unfilled, verdict };
        shard.insert_unique(hash, entry, Cached::hash);
        self.entries.fetch_add(1, Relaxed);
    }

    pub fn bytes(&self) -> usize {
        self.entries.load(Relaxed) * self.entry_bytes
    }
}
