//! The numbers by which the policy rates an op without making it. Changing them means training
//! anew.

use super::borders::Borders;
use super::features::Features;
use super::op_costs::OpCosts;
use super::spread::{Spread, moments};
use crate::rotation::solver::board::{
    CutLookup, PackedBoard, PackedOp, Squares, log_distance, log_distances,
};
use crate::rotation::solver::simd::{LANES, Vector};

pub const OP_FEATURES: usize = 4;

/// Describes the ops of one board, given their costs.
pub struct OpEvaluator<'a> {
    pub borders: &'a Borders,
    board: &'a PackedBoard,
    /// The op that led to `board`.
    previous: PackedOp,
    costs: &'a OpCosts,
    cuts: CutLookup,
    middle_cell: [u8; 2],
    points_per_moment: f32,
    /// What [`couple_sums`] gives as the board stands.
    log_distance: i32,
    moment: i32,
}

impl<'a> OpEvaluator<'a> {
    #[inline(always)]
    pub(super) fn new<V: Vector>(
        board: &'a PackedBoard,
        previous: PackedOp,
        costs: &'a OpCosts,
        borders: &'a Borders,
        score: &Features,
    ) -> Self {
        let (cuts, spread) = (CutLookup::of::<V>(board.pairs()), Spread::of::<V>(board));
        let middle_cell = spread.middle_cell();
        let points_per_moment = spread.points_per_moment(score, board.unmade());
        let [log_distance, moment] = couple_sums::<V>(board, None, middle_cell);
        Self {
            borders,
            board,
            previous,
            costs,
            cuts,
            middle_cell,
            points_per_moment,
            log_distance,
            moment,
        }
    }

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

    /// The log distance that `op` takes from the couples that it does not join, and about what it
    /// adds to the score by moving loose cells, or pairing them, nearer to their centre or farther.
    #[inline(always)]
    pub fn distance_and_spread_gains<V: Vector>(&self, op: PackedOp) -> (i32, f32) {
        let [distance, moment] = couple_sums::<V>(self.board, Some(op), self.middle_cell);
        let joined = i32::from(self.costs.joined(op));
        // Pairing a couple that lies as far out as the average one changes nothing.
        let expected = self.moment as f32 * (1.0 - joined as f32 / self.board.unmade() as f32);
        (
            self.log_distance - distance - joined * i32::from(log_distance(op.n)),
            self.points_per_moment * (moment as f32 - expected),
        )
    }
}

/// The couples' log distances and their moments about a cell, summed, after `op` if one is given.
#[inline(always)]
fn couple_sums<V: Vector>(board: &PackedBoard, op: Option<PackedOp>, cell: [u8; 2]) -> [i32; 2] {
    let (mut distance, mut moment) = (V::splat(0), V::splat(0));
    for block in board.blocks() {
        let mut couples = block.load::<V>();
        if let Some(op) = op {
            couples = couples.turned(op);
        }
        distance = distance.tally(couples.log_distance());
        moment = moment.tally(moments(couples, cell));
    }
    [distance.total() as i32, moment.total() as i32]
}
