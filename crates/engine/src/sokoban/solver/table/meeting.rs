//! Where the searches have been and how they got there, so that any forward search can meet any
//! backward one. Positions are known by their hashes here; the joined solution is replayed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::shards::Shards;
use crate::sokoban::solver::board::{Board, MacroMove, Way, Words};

/// The first arrival at a position.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub key: u64,
    /// The position before it, or itself at a root.
    pub parent: u64,
    /// The pushes between the two, whichever way they were found.
    pub pushes: MacroMove,
    pub way: Way,
}

pub(crate) struct MeetingTable {
    shards: Shards<Arrival>,
    bytes: AtomicUsize,
}

impl MeetingTable {
    pub fn new() -> Self {
        Self { shards: Shards::new(), bytes: AtomicUsize::new(0) }
    }

    /// Notes both ends of the level, so that arriving at the far end is a meeting like any other.
    pub fn add_roots<W: Words>(&self, board: &Board<W>) {
        for way in [Way::Push, Way::Pull] {
            for key in board.roots(way).iter().map(|root| root.key()) {
                self.record(Arrival { key, parent: key, pushes: MacroMove::default(), way });
            }
        }
    }

    /// Notes an arrival. Returns a solution if a search from the other end has been here.
    pub fn record(&self, new: Arrival) -> Option<Vec<MacroMove>> {
        let mut shard = self.shards.lock(new.key);
        let Some(&old) = shard.find(new.key, |old| old.key == new.key) else {
            let before = shard.allocation_size();
            shard.insert_unique(new.key, new, |arrival| arrival.key);
            if shard.allocation_size() > before {
                self.bytes.fetch_add(shard.allocation_size() - before, Relaxed);
            }
            return None;
        };
        drop(shard);
        (old.way != new.way).then(|| {
            let (forward, backward) = if new.way == Way::Push { (new, old) } else { (old, new) };
            let mut macro_moves = self.back_to_root(forward);
            macro_moves.reverse();
            macro_moves.extend(self.back_to_root(backward));
            macro_moves
        })
    }

    fn back_to_root(&self, last: Arrival) -> Vec<MacroMove> {
        let mut macro_moves = Vec::new();
        let mut next = Some(last);
        while let Some(Arrival { key, parent, pushes, .. }) = next
            && parent != key
        {
            macro_moves.push(pushes);
            next = self.shards.lock(parent).find(parent, |old| old.key == parent).copied();
        }
        macro_moves
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }
}
