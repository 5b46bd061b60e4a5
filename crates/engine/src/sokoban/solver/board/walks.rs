//! The lengths of the player's walks, for searches that count moves.

use super::bitboard::Words;
use super::grid::{MacroMove, Sq, Way};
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
        wanted: impl IntoIterator<Item = Sq>,
    ) {
        let (mut front, mut unreached) = (board.set([player]), state.reach.clone());
        if !W::SMALL {
            // On a large board, sweeping every word for each step of the longest walk is slower.
            (self.0[player as usize], unreached) = (0, unreached - &front);
            let enter = |from: Sq, _, to: Sq| {
                unreached
                    .take(to)
                    .then(|| self.0[to as usize] = self.0[from as usize] + 1)
                    .is_some()
            };
            board.grid.breadth_first(&mut vec![player], |_| false, enter);
            return;
        }
        let mut wanted = board.set(wanted);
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

    /// The length of a walk that was just measured.
    pub fn to(&self, square: Sq) -> u32 {
        self.0[square as usize]
    }
}
