//! Perturbations of every weight of the score, for an evolution strategy to try.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::self_play::Expanded;
use crate::rotation::solver::eval::{FEATURES, Feature, Model, PHASES, policy_at};

/// How the features vary among the boards of a layer, in each phase.
///
/// Many of them rise and fall together. Perturbing each by itself would try their common direction
/// over and over, and their differences hardly at all.
pub struct FeatureCovariance([(DMatrix<f64>, f64); PHASES]);

impl FeatureCovariance {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| (DMatrix::zeros(FEATURES, FEATURES), 0.0)))
    }

    pub fn add(&mut self, layer: &Expanded<'_>) {
        let (lower, share) = layer.phase;
        for [first, second] in layer.features().as_chunks().0.iter().step_by(4) {
            let difference = DVector::from_fn(FEATURES, |i, _| f64::from(first.0[i] - second.0[i]));
            for ((squares, count), part) in self.0[lower..].iter_mut().zip([1.0 - share, share]) {
                squares.ger(f64::from(part) / 2.0, &difference, &difference, 1.0);
                *count += f64::from(part);
            }
        }
    }

    pub fn perturber(&self) -> Perturber {
        Perturber(self.0.clone().map(|(mut squares, count)| {
            // So that a feature which hardly varies, or only with others, gets no huge step.
            squares.set_diagonal(&squares.map_diagonal(|entry| 1.04 * entry + 1e-3 * count + 1.0));
            (squares / (count + 1.0)).cholesky().expect("the diagonal was raised").unpack()
        }))
    }
}

/// The lower Cholesky factor of each phase's covariance.
pub struct Perturber([DMatrix<f64>; PHASES]);

impl Perturber {
    /// A random change to the score's weights, smooth from phase to phase. In each of its directions
    /// it moves the score of one board against another by about `sigma`.
    pub fn perturbation(&self, sigma: f64, random: &mut Xoshiro256PlusPlus) -> Model {
        let waves: [[f64; 3]; FEATURES] = std::array::from_fn(|_| {
            [0.8, 0.7, 0.4].map(|size| if random.random() { size } else { -size })
        });
        let mut model = Model::ZERO;
        for (phase, (weights, factor)) in model.0.iter_mut().zip(&self.0).enumerate() {
            let angle = std::f64::consts::PI * phase as f64 / (PHASES - 1) as f64;
            let steps = waves.iter().map(|[level, slope, bend]| {
                sigma * (level + slope * angle.cos() + bend * (2.0 * angle).cos())
            });
            let mut steps = DVector::from_iterator(FEATURES, steps);
            factor.tr_solve_lower_triangular_unchecked_mut(&mut steps);
            weights.score.0 = std::array::from_fn(|feature| steps[feature] as f32);
        }
        model
    }
}

/// Makes a `change` to the score of `model` leave its policy's view of a parent's joins as it is. A
/// child does not inherit those.
pub fn with_outlook(mut change: Model, model: &Model) -> Model {
    use Feature::*;
    for (change, weights) in change.0.iter_mut().zip(&model.0) {
        for feature in
            [Gain3, Gain2, Gain1, JoinableAtGain, FollowUpGain2, FollowUpGain1, JoinValue]
        {
            change.policy[policy_at::PARENT_MOBILITY + feature as usize - Gain3 as usize] -=
                change.score[feature] * weights.policy[policy_at::PARENT_SCORE];
        }
    }
    change
}

/// Adds `scale` times the weights in `change` to those of `model`.
pub fn shift(model: &mut Model, mut change: Model, scale: f32) {
    model.values().zip(change.values()).for_each(|(weight, change)| *weight += scale * *change);
}
