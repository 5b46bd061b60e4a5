//! Picks by the policy which of a batch's many ops are worth making.

use crate::rotation::solver::board::{MAX_SIZE, PackedOp, Squares, log_distance};
use crate::rotation::solver::eval::{
    BORDER_SCALE, BorderWeights, LossLimits, OpEvaluator, Weights, policy_at,
};
use crate::rotation::solver::simd::{LANES, Vector, ones};

/// Estimates are whole numbers, which are quicker to work with. This many make a point of score.
const SCALE: f32 = 4096.0;
const NO_THRESHOLD: i32 = i32::MIN / 2;
/// An op is not even listed if its border would have to add more points than this. Few borders do,
/// since most turns spoil the patterns that the score has built up.
const BORDER_MARGIN: f32 = 0.75;
/// The most points that the spread of the loose cells is expected to add.
const SPREAD_MARGIN: f32 = 0.75;

#[derive(Clone, Copy, Default)]
pub struct RatedOp {
    estimate: i32,
    /// Where the board lies in its batch.
    pub board: u32,
    pub op: PackedOp,
}

impl RatedOp {
    /// The policy's estimate of the score that the op leads to.
    pub fn estimate(self) -> f32 {
        self.estimate as f32 / SCALE
    }
}

/// The ops with the best estimates so far.
pub struct Shortlist {
    weights: [i32; policy_at::END],
    border_weights: BorderWeights,
    /// By the side of the square, the pairs that take one from an estimate.
    pairs_per_unit: [f32; MAX_SIZE],
    /// For lazy evaluation: the most that the gains in distance and spread are expected to add to an estimate.
    margin: i32,
    wanted: usize,
    /// The estimate that a new op must beat.
    threshold: i32,
    best: Vec<RatedOp>,
}

impl Shortlist {
    /// For the `wanted` best ops whose estimates are above `floor`.
    pub fn new(weights: &Weights, unmade: usize, wanted: usize, floor: Option<f32>) -> Self {
        let border_weights = BorderWeights::new(&weights.policy[policy_at::BORDER..]);
        let weights = weights.policy.map(|weight| (weight * SCALE) as i32);
        let pairs_per_unit = std::array::from_fn(|side| {
            let distance = weights[policy_at::PAIR_DISTANCE] * i32::from(log_distance(side as u8));
            1.0 / (weights[policy_at::GAIN] + distance).max(1) as f32
        });
        // The distance gain is a sum of ups and downs, so it grows as the root of the number of couples.
        let margin = weights[policy_at::DISTANCE_GAIN].abs()
            * (1.5 * (unmade as f32 + 16.0).sqrt()) as i32
            + (SPREAD_MARGIN * SCALE) as i32;
        let threshold = floor.map_or(NO_THRESHOLD, |floor| (floor * SCALE) as i32);
        let best = Vec::with_capacity(2 * wanted);
        Self { weights, border_weights, pairs_per_unit, margin, wanted, threshold, best }
    }

    pub fn takes_any_op(&self) -> bool {
        self.threshold == NO_THRESHOLD
    }

    /// The most pairs, up to `max_loss`, that an op may lose and still have a fair chance on a board
    /// with this `outlook`.
    #[inline(always)]
    pub fn loss_limits(&self, outlook: f32, max_loss: i8) -> LossLimits {
        /// Adding this leaves the nearest whole number in the low bits, which `floor` is too slow for.
        const ROUNDER: f32 = (3 << 22) as f32;
        let lead = (outlook + BORDER_MARGIN) * SCALE + (self.margin - self.threshold) as f32;
        let mut limits = [[0; LANES]; 2];
        for (limits, overlap) in limits.iter_mut().zip([0, self.weights[policy_at::OVERLAP]]) {
            for (side, limit) in limits[..MAX_SIZE].iter_mut().enumerate() {
                let lead = lead + (self.weights[policy_at::SIDE + side] + overlap) as f32;
                let pairs = (lead * self.pairs_per_unit[side]).clamp(-100.0, max_loss.into());
                *limit = (pairs - 0.499 + ROUNDER).to_bits() as i8;
            }
        }
        LossLimits { elsewhere: limits[0], follow_ups: limits[1] }
    }

    /// Rates the `ops` of one board. `outlook` is the part of the estimate that they have in common.
    #[inline(always)]
    pub fn consider<V: Vector>(
        &mut self,
        board: u32,
        outlook: f32,
        ops: &[PackedOp],
        evaluator: &OpEvaluator<'_>,
    ) {
        for ops in ops.chunks(LANES) {
            let (estimates, mut promising) = (self.estimate::<V>(outlook, ops, evaluator), 0);
            for (lane, &estimate) in estimates.iter().enumerate() {
                promising |= u32::from(estimate > self.threshold - self.margin) << lane;
            }
            // Each op is written, and kept by counting it: a branch would be mispredicted too often.
            let (mut kept, mut count) = ([RatedOp::default(); LANES], 0);
            for lane in ones(u64::from(promising) & ((1 << ops.len()) - 1)) {
                let (distance, spread) = evaluator.distance_and_spread_gains::<V>(ops[lane]);
                let estimate = estimates[lane]
                    + self.weights[policy_at::DISTANCE_GAIN] * distance
                    + (self.weights[policy_at::PARENT_SCORE] as f32 * spread) as i32;
                kept[count] = RatedOp { estimate, board, op: ops[lane] };
                count += usize::from(estimate > self.threshold);
            }
            self.best.extend(&kept[..count]);
        }
        if 2 * self.best.len() >= 3 * self.wanted {
            self.drop_the_worst();
        }
    }

    /// The estimates for up to 32 `ops`, all but their gains in distance and spread.
    #[inline(always)]
    fn estimate<V: Vector>(
        &self,
        outlook: f32,
        ops: &[PackedOp],
        evaluator: &OpEvaluator<'_>,
    ) -> [i32; LANES] {
        let squares = Squares::<V>::of(ops);
        let mut estimates = evaluator.borders.rate(squares, ops.len(), &self.border_weights);
        for estimate in &mut estimates {
            *estimate = *estimate * (SCALE / BORDER_SCALE) as i32 + (outlook * SCALE) as i32;
        }
        let features = evaluator.features(ops, squares);
        for (weight, values) in self.weights[policy_at::OP..].iter().zip(&features) {
            for (estimate, value) in estimates.iter_mut().zip(values) {
                *estimate += weight * value;
            }
        }
        for (estimate, op) in estimates.iter_mut().zip(ops) {
            *estimate += self.weights[policy_at::SIDE + usize::from(op.n)];
        }
        estimates
    }

    /// The ops, and the estimate that they had to beat, if any.
    pub fn finish(mut self) -> (Vec<RatedOp>, Option<f32>) {
        self.drop_the_worst();
        let threshold = (!self.takes_any_op()).then_some(self.threshold as f32 / SCALE);
        (self.best, threshold)
    }

    fn drop_the_worst(&mut self) {
        if self.best.len() > self.wanted {
            let best_first = |rated: &RatedOp| std::cmp::Reverse(rated.estimate);
            self.threshold =
                self.best.select_nth_unstable_by_key(self.wanted, best_first).1.estimate;
            self.best.truncate(self.wanted);
        }
    }
}
