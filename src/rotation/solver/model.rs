//! The learned score, which ranks the boards of one layer. `train/` makes its weights.
//!
//! The score is linear in a board's features. What matters changes as the board fills, so there is
//! a row of weights for each of several phases, and a layer blends the nearest two. Sizes that have
//! no model of their own blend two models likewise.

use std::sync::LazyLock;

use wide::f32x8;

use super::features::{Feature, Features, PROSPECTS};
use super::packed::MAX_SIZE;
use super::traits;

pub const PHASES: usize = 8;
/// The board sizes that have a model.
pub const SIZES: [usize; 5] = [8, 12, 16, 20, 24];

/// Where each part lies within [`Row::guess`].
pub mod guess_at {
    use super::{MAX_SIZE, PROSPECTS, traits};

    /// The parent's score less the best of its layer.
    pub const LEAD: usize = 0;
    /// That score counts the parent's prospects, which each op is about to use or spoil.
    pub const PARENT: usize = LEAD + 1;
    pub const TRAITS: usize = PARENT + PROSPECTS;
    pub const RELIEF: usize = TRAITS + traits::COUNT;
    /// A term for each side of square.
    pub const SIDE: usize = RELIEF + 1;
    pub const END: usize = SIDE + MAX_SIZE;
}

#[derive(Clone, Copy)]
pub struct Row {
    pub score: Features,
    /// Weights for a cheap guess at which ops will score well.
    pub guess: [f32; guess_at::END],
}

impl Row {
    pub const ZERO: Self = Self { score: Features::ZERO, guess: [0.0; guess_at::END] };

    /// Every weight, in the order of the file.
    pub fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        self.score.0.iter_mut().chain(&mut self.guess)
    }

    fn blend(mut self, mut other: Self, share: f32) -> Self {
        self.weights()
            .zip(other.weights())
            .for_each(|(own, other)| *own += (*other - *own) * share);
        self
    }

    /// Up to a constant, the logarithm of the chance that the answer passes through this board.
    #[inline(always)]
    pub fn score(&self, features: &Features) -> f32 {
        dot(&self.score.0, &features.0)
    }

    /// The part of a guess that all ops of one board share.
    #[inline(always)]
    pub fn guess_for_board(&self, features: &Features, lead: f32) -> f32 {
        self.guess[guess_at::LEAD] * lead
            + dot(&self.guess[guess_at::PARENT..], features.prospects())
    }
}

/// The rows of one board size, from the last pairs to the first.
#[derive(Clone, Copy)]
pub struct Model(pub [Row; PHASES]);

impl Model {
    pub const ZERO: Self = Self([Row::ZERO; PHASES]);

    pub fn embedded(size: usize) -> Self {
        static MODELS: LazyLock<Vec<Model>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../assets/rotation-weights.bin");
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
    pub fn finisher() -> Self {
        let mut row = Row::ZERO;
        row.score[Feature::Unmade] = -1.0;
        row.score[Feature::Distance] = -0.7;
        row.score[Feature::Singles] = 1.0;
        row.guess[guess_at::LEAD] = 1.0;
        row.guess[guess_at::TRAITS..][..3].copy_from_slice(&[2.0, 0.0, 0.125]);
        row.guess[guess_at::RELIEF] = 0.125;
        Self([row; PHASES])
    }

    /// Reads a model for each of [`SIZES`], as little-endian `f32`s; `None` if their number is wrong.
    pub fn read_all(bytes: &[u8]) -> Option<Vec<Self>> {
        let (mut models, mut words) = (vec![Self::ZERO; SIZES.len()], bytes.chunks(4));
        for weight in models.iter_mut().flat_map(|model| &mut model.0).flat_map(Row::weights) {
            *weight = f32::from_le_bytes(words.next()?.try_into().ok()?);
        }
        words.next().is_none().then_some(models)
    }

    /// The weights for a layer with `unmade` pairs.
    pub fn row(&self, size: usize, unmade: usize) -> Row {
        let (lower, share) = between(&phases(size), unmade as f32);
        self.0[lower].blend(self.0[lower + 1], share)
    }
}

/// The number of unmade pairs that each row is for. They crowd towards the end, where things change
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
