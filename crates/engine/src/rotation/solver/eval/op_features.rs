//! The numbers by which the policy rates an op without making it. Changing them means training
//! anew.

use super::borders::Borders;
use super::op_costs::OpCosts;
use crate::rotation::solver::board::{
    CutLookup, PackedBoard, PackedOp, Squares, log_distance, log_distances,
};
use crate::rotation::solver::simd::{LANES, Vector};

pub const OP_FEATURES: usize = 4;

/// Describes the ops of one board, given their costs.
pub struct OpEvaluator<'a> {
    pub borders: &'a Borders,
    pub(super) board: &'a PackedBoard,
    pub(super) costs: &'a OpCosts,
    pub(super) cuts: CutLookup,
    pub(super) log_distance: u32,
    /// The op that led to `board`.
    pub(super) previous: PackedOp,
}

impl OpEvaluator<'_> {
    /// For each of up to 32 `ops`, which are the `squares`: the pairs gained, the pairs cut, the log
    /// distance that both take away, and whether it overlaps the last op.
    #[inline(always)]
    pub fn features<V: Vector>(
        &self,
        ops: &[PackedOp],
        squares: Squares<V>,
    ) -> [[i32; LANES]; OP_FEATURES] {
        let mut features = [[0; LANES]; OP_FEATURES];
        let [gain, cut, distance, overlap] = &mut features;
        for (gain, &op) in gain.iter_mut().zip(ops) {
            *gain = self.costs.joined(op).into();
        }
        let (cuts, overlaps) = (self.cuts.around(squares), squares.overlap(self.previous));
        // A couple that is joined, or a pair that is cut, is as far apart as the square is wide.
        let [cuts, overlaps, apart] =
            [cuts.bytes(), overlaps.bytes(), log_distances(squares.n).bytes()];
        for lane in 0..LANES {
            cut[lane] = cuts[lane].into();
            gain[lane] -= cut[lane];
            distance[lane] = gain[lane] * i32::from(apart[lane]);
            overlap[lane] = i32::from(overlaps[lane] & 1);
        }
        features
    }

    /// The log distance that the op takes from the couples that it does not join.
    #[inline(always)]
    pub fn distance_gain<V: Vector>(&self, op: PackedOp) -> i32 {
        self.log_distance as i32
            - self.board.log_distance::<V>(Some(op)) as i32
            - i32::from(self.costs.joined(op)) * i32::from(log_distance(op.n))
    }
}
