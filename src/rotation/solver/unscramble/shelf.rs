//! The drafts of one length, and which of them is revised next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::rotation::solver::couples::Spin;

/// Ranks count hundredths of a pair.
pub const PAIR: i32 = 100;
/// The least side of the ops that make a draft's theme.
const LARGE: u8 = 12;
/// What each visit to a theme adds to the rank of all its drafts.
const WEARINESS: i32 = 350;

/// A list of ops, and how the board looks after them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Draft {
    /// Lower is better.
    pub rank: i32,
    pub hash: u64,
    pub is_answer: bool,
    pub ops: Vec<Spin>,
}

impl Draft {
    /// The sides of the large ops, in any order. A wrong choice of those comes with countless
    /// variants in the small ones, which would crowd out all other drafts.
    fn theme(&self) -> u64 {
        let large = self.ops.iter().filter(|spin| spin.n >= LARGE);
        large.map(|spin| 1 << (2 * spin.n)).sum()
    }
}

pub struct Shelf {
    /// Each draft with its rank and its theme's weariness, as that was when it was last looked at.
    queue: BinaryHeap<Reverse<(i32, Draft)>>,
    weariness: FxHashMap<u64, i32>,
    best: Draft,
}

impl Shelf {
    pub fn new(first: Draft) -> Self {
        let queue = BinaryHeap::from([Reverse((first.rank, first.clone()))]);
        Self { queue, weariness: FxHashMap::default(), best: first }
    }

    /// The best draft that it ever held.
    pub fn best(&self) -> &Draft {
        &self.best
    }

    /// About the memory that it takes, with the spare room of its tables.
    pub fn bytes(&self) -> usize {
        let per_draft = 2 * size_of::<(i32, Draft)>() + size_of_val(&self.best.ops[..]) + 16;
        self.queue.len() * per_draft + self.weariness.len() * 40
    }

    pub fn put(&mut self, draft: Draft) {
        if draft < self.best {
            self.best = draft.clone();
        }
        self.queue.push(Reverse((draft.rank, draft)));
    }

    /// Drops the half of the drafts that would be taken last.
    pub fn halve(&mut self) {
        let drafts = std::mem::take(&mut self.queue).into_iter();
        let mut entries: Vec<(i32, Draft)> =
            drafts.map(|Reverse((_, draft))| (self.priority(&draft), draft)).collect();
        entries.sort_unstable();
        entries.truncate(entries.len().div_ceil(2));
        self.queue = entries.into_iter().map(Reverse).collect();
    }

    pub fn take(&mut self) -> Option<Draft> {
        loop {
            let Reverse((noted, draft)) = self.queue.pop()?;
            let priority = self.priority(&draft);
            if priority == noted {
                let weariness = self.weariness.entry(draft.theme()).or_default();
                *weariness = weariness.saturating_add(WEARINESS);
                return Some(draft);
            }
            self.queue.push(Reverse((priority, draft)));
        }
    }

    fn priority(&self, draft: &Draft) -> i32 {
        draft.rank.saturating_add(self.weariness.get(&draft.theme()).copied().unwrap_or(0))
    }
}
