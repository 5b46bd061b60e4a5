//! Fits linear weights, by phase, so that the softmax of what they give matches observed shares.
//!
//! The loss is the cross-entropy between the two. It is kept as a quadratic around the
//! current weights, so the samples themselves need not be kept.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::self_play::Phase;
use crate::rotation::solver::eval::PHASES;

/// How much of the evidence is kept from one step to the next.
const DECAY: f64 = 0.6;

/// The choices that one layer had.
pub struct Example<const WEIGHTS: usize> {
    pub phase: Phase,
    /// For each choice, what the weights multiply.
    pub inputs: Vec<[f32; WEIGHTS]>,
    /// Each choice's share by the current weights, and the share that it should have.
    pub expected: Vec<f32>,
    pub observed: Vec<f32>,
}

pub struct SoftmaxFit<const WEIGHTS: usize> {
    curvature: DMatrix<f64>,
    /// Minus the loss's gradient at the current weights.
    descent: DVector<f64>,
    random: Xoshiro256PlusPlus,
}

impl<const WEIGHTS: usize> SoftmaxFit<WEIGHTS> {
    pub fn new(random: Xoshiro256PlusPlus) -> Self {
        let count = WEIGHTS * PHASES;
        Self { curvature: DMatrix::zeros(count, count), descent: DVector::zeros(count), random }
    }

    pub fn add(&mut self, example: Example<WEIGHTS>) {
        let Example { phase: (lower, share), inputs, expected, observed } = example;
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

    /// Moves the `weights` of all phases by `scale` times a damped Newton step.
    pub fn improve<'a>(&mut self, weights: impl Iterator<Item = &'a mut f32>, scale: f32) {
        let mut damped = self.curvature.clone();
        // The constant keeps a few lucky ops from moving a rarely used weight far.
        damped.set_diagonal(&self.curvature.map_diagonal(|entry| 1.1 * entry + 3.0));
        let step = damped.cholesky().expect("the diagonal was raised").solve(&self.descent);
        weights.zip(&step).for_each(|(weight, step)| *weight += scale * *step as f32);
        self.descent = (&self.descent - &self.curvature * step) * DECAY;
        self.curvature *= DECAY;
    }
}

pub fn softmax(mut scores: Vec<f32>) -> Vec<f32> {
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
        let (mut fit, mut weights) =
            (SoftmaxFit::new(SeedableRng::seed_from_u64(1)), [[0.0; 2]; PHASES]);
        for _ in 0..20 {
            for _ in 0..50 {
                let [expected, observed] = [weights[2][1], 0.7].map(|it| softmax(vec![0.0, it]));
                let inputs = vec![[0.0, 0.0], [0.0, 1.0]];
                fit.add(Example { phase: (2, 0.0), inputs, expected, observed });
            }
            fit.improve(weights.iter_mut().flatten(), 1.0);
        }
        assert!((weights[2][1] - 0.7).abs() < 0.01);
        assert_eq!(weights[3], [0.0; 2]);
    }
}
