//! Tunes the score by trial: play with randomly nudged weights, and move towards the nudges that
//! gave short answers.
//!
//! Fitting the score to the beam's own choices, or to the ops that followed each board, needs far
//! fewer games but gives longer answers: both overrate what the next op can gain, and underrate
//! what pays off slowly, such as keeping the board loose.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::lesson::Lesson;
use super::matrix::{Cholesky, Symmetric};
use crate::rotation::solver::features::COUNT;
use crate::rotation::solver::model::{Model, PHASES};

/// How the features vary among the boards of a layer, in each phase.
///
/// Many of them rise and fall together. Nudging each by itself would try their common direction
/// over and over, and their differences hardly at all.
pub struct Variety([(Symmetric, f64); PHASES]);

impl Variety {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| (Symmetric::zero(COUNT), 0.0)))
    }

    pub fn note(&mut self, lesson: &Lesson) {
        let (lower, share) = lesson.phase;
        for [first, second] in lesson.samples.as_chunks().0 {
            let difference: [f64; COUNT] =
                std::array::from_fn(|i| f64::from(first.0[i] - second.0[i]));
            for ((squares, count), part) in self.0[lower..].iter_mut().zip([1.0 - share, share]) {
                squares.add_square(0, &difference, f64::from(part) / 2.0);
                *count += f64::from(part);
            }
        }
    }

    pub fn nudger(&self) -> Nudger {
        Nudger(self.0.clone().map(|(mut covariance, count)| {
            for (index, row) in covariance.0.iter_mut().enumerate() {
                // So that a feature which hardly varies, or only with others, gets no huge nudge.
                row[index] = 1.04 * row[index] + 1e-3 * count + 1.0;
                row.iter_mut().for_each(|entry| *entry /= count + 1.0);
            }
            covariance.factor()
        }))
    }
}

pub struct Nudger([Cholesky; PHASES]);

impl Nudger {
    /// A random change to the score's weights, smooth from phase to phase. In each of its directions
    /// it moves the score of one board against another by about `reach`.
    pub fn nudge(&self, reach: f64, random: &mut Xoshiro256PlusPlus) -> Model {
        let waves: [[f64; 3]; COUNT] = std::array::from_fn(|_| {
            [0.8, 0.7, 0.4].map(|size| if random.random() { size } else { -size })
        });
        let mut model = Model::ZERO;
        for (phase, (row, factor)) in model.0.iter_mut().zip(&self.0).enumerate() {
            let angle = std::f64::consts::PI * phase as f64 / (PHASES - 1) as f64;
            let steps = waves.iter().map(|[level, slope, bend]| {
                reach * (level + slope * angle.cos() + bend * (2.0 * angle).cos())
            });
            for (weight, step) in row.score.0.iter_mut().zip(factor.solve_upper(steps.collect())) {
                *weight = step as f32;
            }
        }
        model
    }
}

/// Adds `scale` times the score's weights in `change` to those of `model`.
pub fn shift(model: &mut Model, change: &Model, scale: f32) {
    for (row, change) in model.0.iter_mut().zip(&change.0) {
        row.score
            .0
            .iter_mut()
            .zip(change.score.0)
            .for_each(|(weight, change)| *weight += scale * change);
    }
}
