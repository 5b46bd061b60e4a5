//! Single pushes or pulls together with the walk that leads up to them, for searches that count.

use super::bits::{Bits, Words};
use super::board::{Board, State};
use super::grid::{Haul, Sq, Way};
use crate::options::Metric;

/// Where the player stands before `step`: behind the box to push it, in front of it to pull it.
pub(super) fn stand(way: Way, step: Haul) -> Sq {
    match way {
        Way::Push => 2 * step.from - step.to,
        Way::Pull => step.to,
    }
}

/// The lengths of the player's shortest walks in one position.
pub(super) struct Walks(Vec<u32>);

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
        mut wanted: Bits<W>,
    ) {
        let (mut front, mut unreached) = (board.set([player]), state.reach.clone());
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

/// The length of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Length {
    pub pushes: usize,
    pub moves: usize,
}

impl Length {
    /// Both counts, the one that matters more first.
    pub fn by(self, metric: Metric) -> (usize, usize) {
        if metric == Metric::Moves { (self.moves, self.pushes) } else { (self.pushes, self.moves) }
    }
}
