//! Fits the policy to the score, so that it picks the ops that the score will like.
//!
//! The loss is the cross-entropy between the softmax of each. It is kept as a quadratic around the
//! current weights, so the samples themselves need not be kept.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::self_play::Example;
use crate::rotation::solver::eval::{Model, PHASES, policy_at};

const WEIGHTS: usize = policy_at::END;
/// How much of the evidence is kept from one step to the next.
const DECAY: f64 = 0.6;

pub struct PolicyFit {
    curvature: DMatrix<f64>,
    /// Minus the loss's gradient at the current weights.
    descent: DVector<f64>,
    random: Xoshiro256PlusPlus,
}

impl PolicyFit {
    pub fn new(random: Xoshiro256PlusPlus) -> Self {
        let count = WEIGHTS * PHASES;
        Self { curvature: DMatrix::zeros(count, count), descent: DVector::zeros(count), random }
    }

    pub fn add(&mut self, sample: Example) {
        let Example { phase: (lower, share), inputs, estimates, scores, .. } = sample;
        let (expected, observed) = (softmax(estimates), softmax(scores));
        let mix = |shares: &[f32]| {
            let mut sums = [0.0; WEIGHTS];
            for (inputs, share) in inputs.iter().zip(shares) {
                sums.iter_mut().zip(inputs).for_each(|(sum, input)| *sum += share * input);
            }
            sums
        };
        let mean = mix(&expected);
        // A sample bears on the weights of two neighbouring phases.
        let (start, length, parts) = (lower * WEIGHTS, 2 * WEIGHTS, [1.0 - share, share]);
        let deviation = |values: &[f32; WEIGHTS]| {
            let of_phase = |part: f32| values.iter().zip(mean).map(move |(a, b)| part * (a - b));
            DVector::from_iterator(length, parts.into_iter().flat_map(of_phase).map(f64::from))
        };
        self.descent.rows_mut(start, length).axpy(1.0, &deviation(&mix(&observed)), 1.0);
        let mut curvature = self.curvature.view_mut((start, start), (length, length));
        // The curvature is the inputs' covariance, for which a small sample will do.
        for _ in 0..8 {
            let mut left: f32 = self.random.random();
            let drawn = inputs.iter().zip(&expected).find(|&(_, share)| {
                left -= share;
                left < 0.0
            });
            if let Some(drawn) = drawn.map(|(inputs, _)| deviation(inputs)) {
                curvature.ger(1.0 / 8.0, &drawn, &drawn, 1.0);
            }
        }
    }

    /// Takes a damped Newton step.
    pub fn improve(&mut self, model: &mut Model) {
        let mut damped = self.curvature.clone();
        // The constant keeps a few lucky ops from moving a rarely used weight far.
        damped.set_diagonal(&self.curvature.map_diagonal(|entry| 1.1 * entry + 3.0));
        let step = damped.cholesky().expect("the diagonal was raised").solve(&self.descent);
        let weights = model.0.iter_mut().flat_map(|weights| &mut weights.policy);
        weights.zip(&step).for_each(|(weight, step)| *weight += *step as f32);
        self.descent = (&self.descent - &self.curvature * step) * DECAY;
        self.curvature *= DECAY;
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

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_fit_finds_the_weight_behind_the_scores() {
        let (mut fit, mut model) = (PolicyFit::new(SeedableRng::seed_from_u64(1)), Model::ZERO);
        for _ in 0..20 {
            for _ in 0..50 {
                let mut inputs = vec![[0.0; WEIGHTS]; 2];
                inputs[1][3] = 1.0;
                let (estimates, scores) = (vec![0.0, model.0[2].policy[3]], vec![0.0, 0.7]);
                fit.add(Example { phase: (2, 0.0), inputs, estimates, scores, features: vec![] });
            }
            fit.improve(&mut model);
        }
        assert!((model.0[2].policy[3] - 0.7).abs() < 0.01);
        assert_eq!(model.0[3].policy, [0.0; WEIGHTS]);
    }
}
