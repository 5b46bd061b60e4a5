//! The numbers by which the policy rates an op without making it. Changing them means training
//! anew.

use super::borders::Borders;
use super::op_costs::OpCosts;
use crate::rotation::solver::board::{PackedBoard, PackedOp, log_distance};
use crate::rotation::solver::simd::Vector;

pub const OP_FEATURES: usize = 4;

/// Describes the ops of one board, given their costs.
pub struct OpEvaluator<'a> {
    pub borders: &'a Borders,
    pub(super) board: &'a PackedBoard,
    pub(super) costs: &'a OpCosts,
    pub(super) log_distance: u32,
    /// The op that led to `board`.
    pub(super) previous: PackedOp,
}

impl OpEvaluator<'_> {
    /// The pairs gained, the pairs cut, the log distance that both take away, and whether the op
    /// overlaps the last.
    #[inline(always)]
    pub fn features(&self, op: PackedOp) -> [i32; OP_FEATURES] {
        let gain = -i32::from(self.costs.loss(op));
        [
            gain,
            i32::from(self.costs.cuts.around(op)),
            // A couple that is joined, or a pair that is cut, is as far apart as the square is wide.
            gain * i32::from(log_distance(op.n)),
            i32::from(op.overlaps(self.previous)),
        ]
    }

    /// The log distance that the op takes from the couples that it does not join.
    #[inline(always)]
    pub fn distance_gain<V: Vector>(&self, op: PackedOp) -> i32 {
        let joined = i32::from(self.costs.cuts.around(op)) - i32::from(self.costs.loss(op));
        self.log_distance as i32
            - self.board.log_distance::<V>(Some(op)) as i32
            - joined * i32::from(log_distance(op.n))
    }
}
