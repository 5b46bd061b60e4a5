//! The policy's network: the rows of a move's cues are added up, and of the positive sums every
//! second one speaks for the move and the others against it.
//!
//! It computes in whole numbers, so that a search runs alike on every machine.

use std::sync::LazyLock;

use super::cues::{CUES, Cue, Description};
use crate::sokoban::solver::board::Way;
use crate::sokoban::solver::heuristic::{BIT, bits};

pub(super) const WIDTH: usize = 32;
/// A stored weight is a byte that counts in this many parts.
pub(super) const PARTS: i32 = 32;

/// What each positive sum adds to a move's score, in half bits.
pub(super) const VOTES: Row = {
    let (mut votes, mut at) = ([1; WIDTH], 1);
    while at < WIDTH {
        votes[at] = -1;
        at += 2;
    }
    votes
};

type Row = [i16; WIDTH];

pub(crate) struct Network {
    rows: Vec<Row>,
}

impl Network {
    /// The network for searches in this `way`.
    pub fn of(way: Way) -> &'static Self {
        static NETWORKS: LazyLock<[Network; 2]> = LazyLock::new(|| {
            const WEIGHTS: &[u8; 2 * CUES * WIDTH] = include_bytes!("weights.bin");
            let (push, pull) = WEIGHTS.split_at(CUES * WIDTH);
            [push, pull].map(Network::from_bytes)
        });
        &NETWORKS[way as usize]
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let row = |bytes: &[u8; WIDTH]| bytes.map(|byte| i16::from(byte.cast_signed()));
        Self { rows: bytes.as_chunks().0.iter().map(row).collect() }
    }

    /// Replaces `costs` by the cost of each move: the logarithm of one over its probability.
    pub fn costs(&self, description: &Description, costs: &mut Vec<i32>) {
        let position = self.add([0; WIDTH], &description.position);
        costs.clear();
        for moves in description.moves.chunk_by(|one, other| one.0 == other.0) {
            let lifted = self.add(position, &description.boxes[usize::from(moves[0].0)]);
            costs.extend(moves.iter().map(|(_, cues)| -score(self.add(lifted, cues))));
        }
        let least = costs.iter().copied().min().unwrap_or(0);
        let odds: u64 = costs.iter().map(|&cost| power_of_half((cost - least) as u32)).sum();
        let likeliest = bits(odds.max(ONE)) - bits(ONE);
        costs.iter_mut().for_each(|cost| *cost += likeliest as i32 - least);
    }

    #[inline(always)]
    fn add(&self, mut sum: Row, cues: &[Cue]) -> Row {
        for &cue in cues {
            let row = &self.rows[usize::from(cue)];
            sum = std::array::from_fn(|at| sum[at].wrapping_add(row[at]));
        }
        sum
    }
}

/// How much likelier a move with these sums is than one with none, as a cost.
#[inline(always)]
fn score(sums: Row) -> i32 {
    let terms = (0..WIDTH).map(|at| i32::from(sums[at].max(0)) * i32::from(VOTES[at]));
    terms.sum::<i32>() * BIT as i32 / (2 * PARTS)
}

const ONE: u64 = 1 << 16;

/// One half to the power of `cost`, in parts of [`ONE`]. It is exact at whole bits, and straight between.
#[inline]
fn power_of_half(cost: u32) -> u64 {
    (ONE - u64::from(cost % BIT) * ONE / u64::from(2 * BIT)) >> (cost / BIT).min(63)
}
