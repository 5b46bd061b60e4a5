//! Counts the positions of each kind that a search has made, so that it can prefer rare kinds.
//!
//! Where the features see no progress for a long time, this spreads the search over arrangements
//! that really differ, instead of over every small variation of the first.

use rustc_hash::FxHashMap;

use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, Sq, State, Words, scramble};
use crate::sokoban::solver::heuristic::surroundings;

const ZONES: usize = 8;

/// What makes two positions alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Similarity {
    /// Each zone of the floor holds as many boxes, and the same one holds the player.
    Zones,
    /// The box that moved last and one other stand on the same two squares.
    Pairs,
    /// The last move and its [`surroundings`] are the same.
    Surroundings,
}

pub(super) struct NoveltyTable {
    similarity: Similarity,
    /// For each square, a random number that it shares with its zone.
    zones: Vec<u64>,
    counts: FxHashMap<u64, u32>,
}

impl NoveltyTable {
    /// Each `salt` draws other zones.
    pub fn new<W: Words>(board: &Board<W>, similarity: Similarity, salt: u64) -> Self {
        let floor = &board.grid.floor;
        let mut centres = vec![floor[scramble(salt) as usize % floor.len()]];
        let mut zones = vec![0; board.grid.len()];
        for _ in 0..ZONES {
            let farthest = divide(board, &centres, &mut zones);
            centres.extend(farthest);
        }
        Self { similarity, zones, counts: FxHashMap::default() }
    }

    /// Counts `state`, which `last` led to, among the positions of one `cell`. Returns how many
    /// like it came before.
    pub fn count<W: Words>(
        &mut self,
        board: &Board<W>,
        state: &State<W>,
        cell: u64,
        last: MacroMove,
    ) -> u32 {
        let (cell, moved) = (scramble(cell), last.to);
        let mut count = |kind: u64| {
            let count = self.counts.entry(kind).or_default();
            std::mem::replace(count, *count + 1)
        };
        let zone = |square: Sq| self.zones[square as usize];
        let pair = |square: Sq| u64::from(square.min(moved)) << 32 | u64::from(square.max(moved));
        match self.similarity {
            Similarity::Zones => {
                let boxes = state.boxes.iter().map(zone).fold(cell, u64::wrapping_add);
                count(boxes ^ zone(state.player()).rotate_left(7))
            }
            Similarity::Pairs => {
                state.boxes.iter().map(|square| count(cell ^ pair(square))).min().unwrap_or(0)
            }
            Similarity::Surroundings => count(cell ^ surroundings(board, state, last)),
        }
    }

    pub fn bytes(&self) -> usize {
        self.counts.capacity() * 20
    }
}

/// Gives each square to the nearest of `centres`. Returns the live square farthest from them all.
fn divide<W: Words>(board: &Board<W>, centres: &[Sq], zones: &mut [u64]) -> Option<Sq> {
    let mut unseen: Bitboard<W> = &board.floor - &board.set(centres.iter().copied());
    centres.iter().for_each(|&centre| zones[centre as usize] = scramble(centre.into()));
    let mut queue = centres.to_vec();
    let enter = |from: Sq, _, to: Sq| {
        unseen.take(to).then(|| zones[to as usize] = zones[from as usize]).is_some()
    };
    board.grid.breadth_first(&mut queue, |_| false, enter);
    queue.into_iter().rfind(|&square| board.live.has(square))
}
