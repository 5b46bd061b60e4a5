//! Counts the positions of each kind that a search has made, so that it can prefer rare kinds.
//!
//! Where the features see no progress for a long time, this spreads the search over arrangements
//! that really differ, instead of over every small variation of the first.

use rustc_hash::FxHashMap;

use super::scramble;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::{Board, State};
use crate::sokoban::solver::grid::Sq;

const DISTRICTS: usize = 8;

/// What makes two positions alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// Each district of the floor holds as many boxes, and the same one holds the player.
    Districts,
    /// The box that moved last and one other stand on the same two squares.
    Pairs,
}

pub(super) struct Census {
    likeness: Likeness,
    /// For each square, a random number that it shares with its district.
    districts: Vec<u64>,
    counts: FxHashMap<u64, u32>,
}

impl Census {
    /// Each `salt` draws other districts.
    pub fn new<W: Words>(board: &Board<W>, likeness: Likeness, salt: u64) -> Self {
        let floor = &board.grid.floor;
        let mut centres = vec![floor[scramble(salt) as usize % floor.len()]];
        let mut districts = vec![0; board.grid.len()];
        for _ in 0..DISTRICTS {
            let farthest = divide(board, &centres, &mut districts);
            centres.extend(farthest);
        }
        Self { likeness, districts, counts: FxHashMap::default() }
    }

    /// Counts `state`, in which a box has just come to `moved`, among the positions of one `cell`.
    /// Returns how many like it came before.
    pub fn count<W: Words>(&mut self, state: &State<W>, cell: u64, moved: Sq) -> u32 {
        let cell = scramble(cell);
        let mut count = |kind: u64| {
            let count = self.counts.entry(kind).or_default();
            std::mem::replace(count, *count + 1)
        };
        let district = |square: Sq| self.districts[square as usize];
        let pair = |square: Sq| u64::from(square.min(moved)) << 32 | u64::from(square.max(moved));
        match self.likeness {
            Likeness::Districts => {
                let boxes = state.boxes.iter().map(district).fold(cell, u64::wrapping_add);
                count(boxes ^ district(state.player()).rotate_left(7))
            }
            Likeness::Pairs => {
                state.boxes.iter().map(|square| count(cell ^ pair(square))).min().unwrap_or(0)
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.counts.capacity() * 20
    }
}

/// Gives each square to the nearest of `centres`. Returns the live square farthest from them all.
fn divide<W: Words>(board: &Board<W>, centres: &[Sq], districts: &mut [u64]) -> Option<Sq> {
    let mut unseen: Bits<W> = &board.floor - &board.set(centres.iter().copied());
    centres.iter().for_each(|&centre| districts[centre as usize] = scramble(centre.into()));
    let (mut queue, mut head) = (centres.to_vec(), 0);
    while let Some(&square) = queue.get(head) {
        head += 1;
        for next in board.grid.neighbours(square) {
            if unseen.has(next) {
                unseen.remove(next);
                districts[next as usize] = districts[square as usize];
                queue.push(next);
            }
        }
    }
    queue.into_iter().rfind(|&square| board.live.has(square))
}
