//! The lengths of the player's walks, for searches that count moves.

use std::collections::VecDeque;

use super::bitboard::{Bitboard, Words};
use super::grid::{Grid, MacroMove, Sq, Way};
use super::state::{Board, State};

/// Where the player stands before `step`: behind the box to push it, in front of it to pull it.
pub(crate) fn stand(way: Way, step: MacroMove) -> Sq {
    match way {
        Way::Push => 2 * step.from - step.to,
        Way::Pull => step.to,
    }
}

/// The lengths of the player's shortest walks in one position.
pub(crate) struct Walks(Vec<u32>);

impl Walks {
    pub fn new<W: Words>(board: &Board<W>) -> Self {
        Self(vec![0; board.grid.len()])
    }

    /// Measures the walks from `player` to each of `wanted`, all of which lie in `state`'s reach.
    pub fn measure<W: Words>(
        &mut self,
        board: &Board<W>,
        state: &State<W>,
        player: Sq,
        mut wanted: Bitboard<W>,
    ) {
        let (mut front, mut unreached) = (board.set([player]), state.reach.clone());
        if !W::SMALL {
            return self.measure_by_squares(&board.grid, player, unreached - &front);
        }
        for length in 0.. {
            (&front & &wanted).iter().for_each(|square| self.0[square as usize] = length);
            wanted -= &front;
            if wanted.is_empty() || front.is_empty() {
                break;
            }
            unreached -= &front;
            front = board.beside(&front) & &unreached;
        }
    }

    /// On a large board, sweeping every word once for each step of the longest walk is slower.
    fn measure_by_squares<W: Words>(
        &mut self,
        grid: &Grid,
        player: Sq,
        mut unreached: Bitboard<W>,
    ) {
        self.0[player as usize] = 0;
        let mut queue = VecDeque::from([player]);
        while let Some(square) = queue.pop_front() {
            for next in grid.neighbours(square) {
                if unreached.has(next) {
                    unreached.remove(next);
                    self.0[next as usize] = self.0[square as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
    }

    /// The length of a walk that was just measured.
    pub fn to(&self, square: Sq) -> u32 {
        self.0[square as usize]
    }
}
