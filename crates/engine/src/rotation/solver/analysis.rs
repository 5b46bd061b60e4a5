//! What the solver thinks of each op in one position, in plain ops and counts.

use super::board::{PackedBoard, PackedOp};
use super::eval::{Evaluator, Model};
use super::simd::{Instructions, Kernel, Vector};
use crate::rotation::{Board, Op};

/// What a board offers the next op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospects {
    /// The ops that would gain a pair.
    pub gaining_ops: usize,
    /// The squares that can turn without cutting a pair.
    pub clean_squares: usize,
}

/// Every clockwise op but that of the whole board, best first by the score that guides the beam.
pub fn ranked_ops(board: &Board) -> Vec<Op> {
    Instructions::from_environment().run(Ranking(&PackedBoard::new(board)))
}

pub fn prospects(board: &Board) -> Prospects {
    Instructions::from_environment().run(Outlook(&PackedBoard::new(board)))
}

struct Ranking<'a>(&'a PackedBoard);

impl Kernel for Ranking<'_> {
    type Output = Vec<Op>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Op> {
        let (board, size) = (self.0, self.0.size());
        let weights = Model::embedded(size).weights(size, board.unmade());
        let (mut evaluator, mut child) = (Evaluator::new(size, size), board.clone());
        let mut scored = Vec::new();
        for op in PackedOp::all(size, size - 1) {
            child.become_child::<V>(board, op);
            // The score is not made for finished boards, which the beam takes whatever it says.
            let score = match child.unmade() {
                0 => f32::INFINITY,
                _ => weights.score(&evaluator.features::<V>(&child, op)),
            };
            scored.push((score, op));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored.into_iter().map(|(_, op)| op.unpack()).collect()
    }
}

struct Outlook<'a>(&'a PackedBoard);

impl Kernel for Outlook<'_> {
    type Output = Prospects;

    #[inline(always)]
    fn run<V: Vector>(self) -> Prospects {
        let size = self.0.size();
        let mut evaluator = Evaluator::new(size, size);
        evaluator.joins::<V>(self.0, PackedOp::NONE);
        let (costs, pairs) = (&evaluator.costs, self.0.pairs());
        let ops = || PackedOp::all(size, size - 1);
        Prospects {
            gaining_ops: ops().filter(|&op| costs.joined(op) > pairs.cuts(op)).count(),
            clean_squares: ops().filter(|&op| pairs.cuts(op) == 0).count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::{Turn, generate};

    #[test]
    fn the_op_that_finishes_the_board_ranks_first() {
        let (mut board, _) = generate::scrambled(8, 1, Turn::Counterclockwise, 2).unwrap();
        let ranked = ranked_ops(&board);
        assert_eq!(ranked.len(), (2..8).map(|n| (9 - n) * (9 - n)).sum::<usize>());
        assert!(!board.is_solved());
        board.apply(ranked[0]).unwrap();
        assert!(board.is_solved());
    }

    #[test]
    fn the_prospects_are_those_that_the_plain_rules_give() {
        let (board, _) = generate::scrambled(10, 6, Turn::Clockwise, 3).unwrap();
        let (couples, ops) = (board.couples(), ranked_ops(&board));
        let gains = |op: &&Op| {
            let mut after = board.clone();
            after.apply(**op).unwrap();
            after.pairs() > board.pairs()
        };
        let is_clean = |op: &&Op| {
            let is_paired =
                |[a, b]: &&[(usize, usize); 2]| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
            couples.iter().filter(is_paired).all(|&[a, b]| op.contains(a) == op.contains(b))
        };
        let expected = Prospects {
            gaining_ops: ops.iter().filter(gains).count(),
            clean_squares: ops.iter().filter(is_clean).count(),
        };
        assert!(expected.gaining_ops > 0 && expected.clean_squares > 0);
        assert_eq!(prospects(&board), expected);
    }
}
