//! Fits the policy to the score, so that it picks the ops that the score will like.
//!
//! The loss is the cross-entropy between the softmax of each. It is kept as a quadratic around the
//! current weights, so the samples themselves need not be kept.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::matrix::{Symmetric, add_scaled};
use super::self_play::Sample;
use crate::rotation::solver::eval::{Model, PHASES, policy_at};

const WEIGHTS: usize = policy_at::END;
/// How much of the evidence is kept from one step to the next.
const DECAY: f64 = 0.6;

pub struct PolicyFit {
    curvature: Symmetric,
    /// Minus the loss's gradient at the current weights.
    descent: Vec<f64>,
    random: Xoshiro256PlusPlus,
}

impl PolicyFit {
    pub fn new(random: Xoshiro256PlusPlus) -> Self {
        Self {
            curvature: Symmetric::zero(WEIGHTS * PHASES),
            descent: vec![0.0; WEIGHTS * PHASES],
            random,
        }
    }

    pub fn add(&mut self, Sample { phase: (lower, share), inputs, estimates, scores, .. }: Sample) {
        let (expected, observed) = (softmax(estimates), softmax(scores));
        let mix = |shares: &[f32]| {
            let mut sums = [0.0; WEIGHTS];
            for (inputs, share) in inputs.iter().zip(shares) {
                sums.iter_mut().zip(inputs).for_each(|(sum, input)| *sum += share * input);
            }
            sums
        };
        let mean = mix(&expected);
        let deviation = |values: &[f32; WEIGHTS]| -> [[f64; WEIGHTS]; 2] {
            [1.0 - share, share]
                .map(|part| std::array::from_fn(|i| f64::from(part * (values[i] - mean[i]))))
        };
        add_scaled(
            &mut self.descent[lower * WEIGHTS..],
            deviation(&mix(&observed)).as_flattened(),
            1.0,
        );
        // The curvature is the inputs' covariance, for which a small sample will do.
        for _ in 0..8 {
            let mut left: f32 = self.random.random();
            let drawn = inputs.iter().zip(&expected).find(|&(_, share)| {
                left -= share;
                left < 0.0
            });
            if let Some((drawn, _)) = drawn {
                self.curvature.add_square(
                    lower * WEIGHTS,
                    deviation(drawn).as_flattened(),
                    1.0 / 8.0,
                );
            }
        }
    }

    /// Takes a damped Newton step.
    pub fn improve(&mut self, model: &mut Model) {
        let mut damped = self.curvature.clone();
        for (index, row) in damped.0.iter_mut().enumerate() {
            // The constant keeps a few lucky ops from moving a rarely used weight far.
            row[index] = 1.1 * row[index] + 3.0;
        }
        let step = damped.factor().solve(self.descent.clone());
        let weights = model.0.iter_mut().flat_map(|row| &mut row.policy);
        weights.zip(&step).for_each(|(weight, step)| *weight += *step as f32);
        add_scaled(&mut self.descent, &self.curvature.times(&step), -1.0);
        self.descent
            .iter_mut()
            .chain(self.curvature.0.iter_mut().flatten())
            .for_each(|entry| *entry *= DECAY);
    }
}

fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
    let best = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // The floor keeps the arithmetic clear of denormal numbers, which are very slow.
    scores.iter_mut().for_each(|score| *score = (*score - best).max(-30.0).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
    scores
}
