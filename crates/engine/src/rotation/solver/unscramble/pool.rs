//! The candidates of one length, and which of them is expanded next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::rotation::solver::board::PackedOp;

/// Disorder is counted in hundredths of a pair.
pub const PAIR: i32 = 100;
/// The least side of the ops that decide a candidate's niche.
const LARGE: u8 = 12;
/// What each visit to a niche adds to the priority of all its candidates. Lower goes first.
const NICHE_PENALTY: i32 = 350;

/// A list of ops, and how the board looks after them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    /// Lower is better.
    pub disorder: i32,
    pub hash: u64,
    pub unmade: usize,
    pub ops: Vec<PackedOp>,
}

impl Candidate {
    pub fn is_answer(&self) -> bool {
        self.unmade == 0
    }

    /// The sides of the large ops, in any order. A wrong choice of those comes with countless
    /// variants in the small ones, which would crowd out all other candidates.
    fn niche(&self) -> u64 {
        let large = self.ops.iter().filter(|op| op.n >= LARGE);
        large.map(|op| 1 << (2 * op.n)).sum()
    }
}

pub struct Pool {
    /// Each candidate with its priority, which is brought up to date when it reaches the top.
    queue: BinaryHeap<Reverse<(i32, Candidate)>>,
    penalties: FxHashMap<u64, i32>,
    /// The best candidate that the pool ever held.
    pub best: Candidate,
}

impl Pool {
    pub fn new(first: Candidate) -> Self {
        let queue = BinaryHeap::from([Reverse((first.disorder, first.clone()))]);
        Self { queue, penalties: FxHashMap::default(), best: first }
    }

    /// About the memory that it takes, with the spare room of its tables.
    pub fn bytes(&self) -> usize {
        let per_candidate =
            2 * size_of::<(i32, Candidate)>() + size_of_val(&self.best.ops[..]) + 16;
        self.queue.len() * per_candidate + self.penalties.len() * 40
    }

    pub fn put(&mut self, candidate: Candidate) {
        if candidate < self.best {
            self.best = candidate.clone();
        }
        self.queue.push(Reverse((candidate.disorder, candidate)));
    }

    /// Drops the half of the candidates that would be taken last.
    pub fn halve(&mut self) {
        let all = std::mem::take(&mut self.queue).into_iter();
        let mut entries: Vec<_> = all.map(|Reverse((_, one))| (self.priority(&one), one)).collect();
        entries.sort_unstable();
        entries.truncate(entries.len().div_ceil(2));
        self.queue = entries.into_iter().map(Reverse).collect();
    }

    pub fn take(&mut self) -> Option<Candidate> {
        loop {
            let Reverse((noted, candidate)) = self.queue.pop()?;
            let priority = self.priority(&candidate);
            if priority == noted {
                let penalty = self.penalties.entry(candidate.niche()).or_default();
                *penalty = penalty.saturating_add(NICHE_PENALTY);
                return Some(candidate);
            }
            self.queue.push(Reverse((priority, candidate)));
        }
    }

    fn priority(&self, candidate: &Candidate) -> i32 {
        let penalty = self.penalties.get(&candidate.niche()).copied().unwrap_or(0);
        candidate.disorder.saturating_add(penalty)
    }
}
