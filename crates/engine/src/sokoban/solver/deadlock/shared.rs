//! The deadlocks that all searches of one direction know.

use parking_lot::Mutex;

use super::corral_cache::CorralCache;
use crate::sokoban::solver::board::{Bitboard, Sq, State, Words};

/// What the searches of one direction have proved, for all of them to use.
pub(crate) struct SharedDeadlocks<W> {
    pub(super) corrals: CorralCache<W>,
    pub(super) patterns: Mutex<Vec<State<W>>>,
}

impl<W: Words> SharedDeadlocks<W> {
    /// For sets of squares like `sample`.
    pub fn new(sample: &Bitboard<W>) -> Self {
        Self { corrals: CorralCache::new(sample), patterns: Mutex::default() }
    }

    /// The boxes of each pattern, after the `known` first ones.
    pub fn groups_after(&self, known: usize) -> Vec<Vec<Sq>> {
        self.patterns.lock()[known..].iter().map(|pattern| pattern.boxes.iter().collect()).collect()
    }

    pub fn bytes(&self) -> usize {
        let patterns = self.patterns.lock();
        self.corrals.bytes()
            + patterns.first().map_or(0, |one| 2 * one.boxes.bytes() * patterns.len())
    }
}
