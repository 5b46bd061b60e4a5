//! The learned weights: those of the *score*, which ranks the boards of one layer, and those of the
//! *policy*, a cheap estimate of the score that an op will lead to. `train/` makes them.
//!
//! Both are linear. What matters changes as the board fills, so there are weights for each of
//! several phases, and a layer blends the nearest two. Sizes that have no model of their own blend
//! two models likewise.

use std::sync::LazyLock;

use wide::f32x8;

use super::borders::BORDER_FEATURES;
use super::features::{Feature, Features, MOBILITY_FEATURES};
use super::op_features::OP_FEATURES;
use crate::rotation::solver::board::MAX_SIZE;

pub const PHASES: usize = 8;
/// The board sizes that have a model.
pub const SIZES: [usize; 5] = [8, 12, 16, 20, 24];

/// Where each part lies within [`Weights::policy`].
pub mod policy_at {
    use super::{BORDER_FEATURES, MAX_SIZE, MOBILITY_FEATURES, OP_FEATURES};

    /// With what the op adds to it by the spread of the loose cells.
    pub const PARENT_SCORE: usize = 0;
    /// That score counts the parent's mobility, which each op is about to use or spoil.
    pub const PARENT_MOBILITY: usize = PARENT_SCORE + 1;
    pub const OP: usize = PARENT_MOBILITY + MOBILITY_FEATURES;
    /// The first, third and fourth of the op's features.
    pub const GAIN: usize = OP;
    pub const PAIR_DISTANCE: usize = OP + 2;
    pub const OVERLAP: usize = OP + 3;
    pub const BORDER: usize = OP + OP_FEATURES;
    pub const DISTANCE_GAIN: usize = BORDER + BORDER_FEATURES;
    /// A term for each side of square.
    pub const SIDE: usize = DISTANCE_GAIN + 1;
    pub const END: usize = SIDE + MAX_SIZE;
}

#[derive(Clone, Copy)]
pub struct Weights {
    pub score: Features,
    pub policy: [f32; policy_at::END],
}

impl Weights {
    pub const ZERO: Self = Self { score: Features::ZERO, policy: [0.0; policy_at::END] };

    fn values(&mut self) -> impl Iterator<Item = &mut f32> {
        self.score.0.iter_mut().chain(&mut self.policy)
    }

    /// For the last ops of an answer that cannot be complete: only the pairs count, and those that
    /// the next op can gain.
    pub fn greedy() -> Self {
        let mut weights = Self::ZERO;
        weights.score[Feature::Unmade] = -7.0;
        for feature in [Feature::Gain3, Feature::Gain2, Feature::Gain1] {
            weights.score[feature] = 3.0;
        }
        weights.policy[policy_at::PARENT_SCORE] = 1.0;
        weights.policy[policy_at::PARENT_MOBILITY..policy_at::OP]
            .copy_from_slice(&weights.score.mobility().map(|weight| -weight));
        weights.policy[policy_at::GAIN] = 7.0;
        weights
    }

    pub fn blend(mut self, mut other: Self, share: f32) -> Self {
        self.values().zip(other.values()).for_each(|(own, other)| *own += (*other - *own) * share);
        self
    }

    /// Up to a constant, the logarithm of the chance that the answer passes through this board.
    #[inline(always)]
    pub fn score(&self, features: &Features) -> f32 {
        dot(&self.score.0, &features.0)
    }

    /// The part of the policy's estimate that all ops of one board share.
    #[inline(always)]
    pub fn outlook(&self, features: &Features, score: f32) -> f32 {
        self.policy[policy_at::PARENT_SCORE] * score
            + dot(&self.policy[policy_at::PARENT_MOBILITY..], features.mobility())
    }
}

/// The weights of one board size, by phase from the last pairs to the first.
#[derive(Clone, Copy)]
pub struct Model(pub [Weights; PHASES]);

impl Model {
    pub const ZERO: Self = Self([Weights::ZERO; PHASES]);

    /// Every weight, in the order of the file.
    pub fn values(&mut self) -> impl Iterator<Item = &mut f32> {
        self.0.iter_mut().flat_map(Weights::values)
    }

    pub fn embedded(size: usize) -> Self {
        static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
            let bytes = include_bytes!("weights.bin");
            Model::read_all(bytes).expect("the embedded weights fit the model")
        });
        let (lower, share) = between(&SIZES.map(|size| size as f32), size as f32);
        Self(std::array::from_fn(|phase| {
            MODELS[lower].0[phase].blend(MODELS[lower + 1].0[phase], share)
        }))
    }

    /// For positions that the learned score is stuck in, such as a few couples far apart among
    /// tightly locked pairs. It cares for little but distance, so it walks the couples together,
    /// cutting pairs on the way and mending them behind.
    pub fn fallback() -> Self {
        let mut weights = Weights::ZERO;
        weights.score[Feature::Unmade] = -1.0;
        weights.score[Feature::Distance] = -0.7;
        weights.score[Feature::Gain1] = 1.0;
        weights.policy[policy_at::PARENT_SCORE] = 1.0;
        weights.policy[policy_at::OP..][..3].copy_from_slice(&[2.0, 0.0, 0.125]);
        weights.policy[policy_at::DISTANCE_GAIN] = 0.125;
        Self([weights; PHASES])
    }

    /// Reads a model for each of [`SIZES`], as little-endian `f32`s; `None` if their number is wrong.
    pub fn read_all(bytes: &[u8]) -> Option<Vec<Self>> {
        let (mut models, mut words) = (vec![Self::ZERO; SIZES.len()], bytes.chunks(4));
        for weight in models.iter_mut().flat_map(Self::values) {
            *weight = f32::from_le_bytes(words.next()?.try_into().ok()?);
        }
        words.next().is_none().then_some(models)
    }

    /// The weights for a layer with `unmade` pairs.
    pub fn weights(&self, size: usize, unmade: usize) -> Weights {
        let (lower, share) = between(&phases(size), unmade as f32);
        self.0[lower].blend(self.0[lower + 1], share)
    }
}

/// The number of unmade pairs in each phase. They crowd towards the end, where things change
/// fastest.
pub fn phases(size: usize) -> [f32; PHASES] {
    let pairs = (size * size / 2) as f32;
    std::array::from_fn(|phase| 2.0 + (pairs - 2.0) * (phase as f32 / (PHASES - 1) as f32).powi(2))
}

/// The lower of the two knots around `value`, and the upper one's share in a linear blend.
pub fn between(knots: &[f32], value: f32) -> (usize, f32) {
    let upper = knots.partition_point(|&knot| knot < value).clamp(1, knots.len() - 1);
    (upper - 1, ((value - knots[upper - 1]) / (knots[upper] - knots[upper - 1])).clamp(0.0, 1.0))
}

/// Sums in a fixed order of eight lanes, so that every processor rounds alike.
#[inline(always)]
fn dot<const N: usize>(weights: &[f32], values: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(8)) };
    let mut lanes = f32x8::ZERO;
    for (&weights, &values) in weights[..N].as_chunks().0.iter().zip(values.as_chunks().0) {
        lanes += f32x8::from_array(weights) * f32x8::from_array(values);
    }
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
