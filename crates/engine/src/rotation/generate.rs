//! New boards. A seed gives the same board on every platform and in every release.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{Board, BoardError, Op, Turn};

/// A uniformly shuffled board.
pub fn shuffled(size: usize, seed: u64) -> Result<Board, BoardError> {
    Board::check_size(size)?;
    let mut values: Vec<u32> = (0..(size * size) as u32).map(|cell| cell / 2).collect();
    Dice::new(seed).shuffle(&mut values);
    Board::from_rows(&values.chunks(size).collect::<Vec<_>>())
}

/// A board of horizontal pairs after `count` random ops that each turn the way of `turn`, and
/// clockwise ops that solve it.
pub fn scrambled(
    size: usize,
    count: usize,
    turn: Turn,
    seed: u64,
) -> Result<(Board, Vec<Op>), BoardError> {
    Board::check_size(size)?;
    let mut dice = Dice::new(seed);
    let mut labels: Vec<u32> = (0..(size * size / 2) as u32).collect();
    dice.shuffle(&mut labels);
    let values: Vec<u32> = labels.iter().flat_map(|&label| [label; 2]).collect();
    let mut board = Board::from_rows(&values.chunks(size).collect::<Vec<_>>())?;
    let mut answer = Vec::new();
    for _ in 0..count {
        let n = 2 + dice.below(size - 1);
        let op = Op { x: dice.below(size - n + 1), y: dice.below(size - n + 1), n, turn };
        board.apply(op).expect("the square was chosen to fit");
        answer.extend(op.inverse().as_clockwise());
    }
    answer.reverse();
    Ok((board, answer))
}

/// Draws from a fixed generator in a fixed way, since `rand` may change its own ways between versions.
struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    fn shuffle(&mut self, values: &mut [u32]) {
        for last in (1..values.len()).rev() {
            values.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ops_solve_a_board_scrambled_either_way() {
        for (turn, length) in [(Turn::Counterclockwise, 9), (Turn::Clockwise, 27)] {
            let (mut board, ops) = scrambled(12, 9, turn, 5).unwrap();
            assert!(!board.is_solved());
            assert_eq!(ops.len(), length);
            for op in ops {
                assert_eq!(op.turn, Turn::Clockwise);
                board.apply(op).unwrap();
            }
            assert!(board.is_solved());
        }
    }
}
