//! Picks by the policy which of a batch's many ops are worth making and scoring.

use crate::rotation::solver::board::PackedOp;
use crate::rotation::solver::eval::{BORDER_SCALE, BorderWeights, OpEvaluator, Weights, policy_at};
use crate::rotation::solver::simd::Vector;

/// Estimates are whole numbers, which are quicker to work with. This many make a point of score.
const SCALE: f32 = 4096.0;

#[derive(Clone, Copy, Default)]
pub struct RatedOp {
    estimate: i32,
    /// Where the board lies in its batch.
    pub board: u32,
    pub op: PackedOp,
}

/// The ops with the best estimates so far.
pub struct Shortlist {
    weights: [i32; policy_at::END],
    border_weights: BorderWeights,
    /// For lazy evaluation: the most that the distance gain is expected to add to an estimate.
    margin: i32,
    wanted: usize,
    /// The estimate that a new op must beat.
    threshold: i32,
    best: Vec<RatedOp>,
}

impl Shortlist {
    pub fn new(weights: &Weights, unmade: usize, wanted: usize) -> Self {
        let border_weights = BorderWeights::new(&weights.policy[policy_at::BORDER..]);
        let weights = weights.policy.map(|weight| (weight * SCALE) as i32);
        // The gain is a sum of ups and downs, so it grows as the root of the number of couples.
        let margin =
            weights[policy_at::DISTANCE_GAIN].abs() * (1.5 * (unmade as f32 + 16.0).sqrt()) as i32;
        let best = Vec::with_capacity(2 * wanted);
        Self { weights, border_weights, margin, wanted, threshold: i32::MIN / 2, best }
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
        let (outlook, first) = ((outlook * SCALE) as i32, self.best.len());
        self.best.resize(first + ops.len(), RatedOp::default());
        // Each op is written, and kept by counting it: a branch would be mispredicted too often.
        let (new, mut promising, mut kept) = (&mut self.best[first..], 0, 0);
        for &op in ops {
            let mut estimate = outlook + self.weights[policy_at::SIDE + usize::from(op.n)];
            for (weight, value) in self.weights[policy_at::OP..].iter().zip(evaluator.features(op))
            {
                estimate += weight * value;
            }
            let border = evaluator.borders.rate::<V>(op, &self.border_weights);
            estimate += border * (SCALE / BORDER_SCALE) as i32;
            new[promising] = RatedOp { estimate, board, op };
            promising += usize::from(estimate > self.threshold - self.margin);
        }
        for index in 0..promising {
            let mut rated = new[index];
            rated.estimate +=
                self.weights[policy_at::DISTANCE_GAIN] * evaluator.distance_gain::<V>(rated.op);
            new[kept] = rated;
            kept += usize::from(rated.estimate > self.threshold);
        }
        self.best.truncate(first + kept);
        if 2 * self.best.len() >= 3 * self.wanted {
            self.drop_the_worst();
        }
    }

    pub fn finish(mut self) -> Vec<RatedOp> {
        self.drop_the_worst();
        self.best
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
