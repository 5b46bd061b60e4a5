//! Small groups of boxes that have been proved dead, whatever else is on the board.

use crate::sokoban::solver::board::{Bitboard, Sq, State, Words};

/// Patterns filed for quick search. A pattern's `reach` is where the player must be for its boxes
/// to be dead.
pub(super) struct Patterns<W> {
    /// Each pattern is filed under one of its squares.
    by_square: Vec<Vec<State<W>>>,
    /// The squares that have any.
    anchors: Bitboard<W>,
    count: usize,
}

impl<W: Words> Patterns<W> {
    pub fn new(squares: usize) -> Self {
        Self { by_square: Vec::new(), anchors: Bitboard::empty(squares), count: 0 }
    }

    /// Files those of `all` that have been added to it since the last call.
    pub fn catch_up(&mut self, all: &[State<W>]) {
        for pattern in &all[self.count..] {
            self.by_square.resize(64 * self.anchors.words().len(), Vec::new());
            let filed = |&square: &Sq| self.by_square[square as usize].len();
            if let Some(anchor) = pattern.boxes.iter().min_by_key(filed) {
                self.anchors.insert(anchor);
                self.by_square[anchor as usize].push(pattern.clone());
            }
        }
        self.count = all.len();
    }

    /// Whether `state` holds one of the patterns.
    #[inline]
    pub fn is_in(&self, state: &State<W>, work: &mut u64) -> bool {
        let is_held = |pattern: &State<W>| {
            pattern.boxes.is_within(&state.boxes) && pattern.reach.meets(&state.reach)
        };
        (&state.boxes & &self.anchors).iter().any(|square| {
            let filed = &self.by_square[square as usize];
            *work += 5 + filed.len() as u64;
            filed.iter().any(is_held)
        })
    }

    pub fn bytes(&self) -> usize {
        self.count * 3 * self.anchors.bytes() + size_of_val(&self.by_square[..])
    }
}
