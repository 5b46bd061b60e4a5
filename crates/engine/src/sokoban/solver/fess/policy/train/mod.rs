//! Fits the Sokoban solver's policy to solutions, by stochastic gradient descent.

mod examples;
mod line;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rayon::prelude::*;

use self::examples::{Example, examples};
use super::cues::{CUES, Cue};
use super::network::{PARTS, VOTES, WIDTH};
use crate::sokoban::solver::board::Way;
use crate::sokoban::{Direction, Level};

/// One level in this many is kept back, to measure the fit on.
const TEST_EVERY: usize = 16;
const EPOCHS: usize = 4;
/// The size of the steps, which shrinks to nothing by the end.
const FIRST_RATE: f32 = 0.02;
/// How much a step draws its weights back towards zero.
const DECAY: f32 = 0.005;

/// A level and a solution of it.
pub type Solved = (Level, Vec<Direction>);

/// How well one network predicts the moves of the levels that were kept back.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The positions that it was fitted to.
    pub examples: usize,
    /// The share of positions in which the move that was made is the likeliest.
    pub accuracy: f32,
    /// The mean cost of that move, in bits.
    pub bits: f32,
    /// The same if all moves were equally likely.
    pub blind_bits: f32,
}

/// Returns the contents of `weights.bin`, and the fit for pushing and for pulling.
pub fn train(solved: &[Solved], seed: u64) -> (Vec<u8>, Vec<Fit>) {
    let fit = |way: Way| {
        let mut random = Random::seed_from_u64(seed);
        let (mut training, mut test) = (Vec::new(), Vec::new());
        for (index, (level, solution)) in solved.iter().enumerate() {
            let set = if index % TEST_EVERY == TEST_EVERY - 1 { &mut test } else { &mut training };
            set.extend(examples(level, solution, way, &mut random));
        }
        let mut model = Model::new(&mut random);
        for epoch in 0..EPOCHS {
            training.shuffle(&mut random);
            for (index, example) in training.iter().enumerate() {
                let done = (epoch as f32 + index as f32 / training.len() as f32) / EPOCHS as f32;
                model.learn(example, FIRST_RATE * (1.0 - done));
            }
        }
        (model.bytes(), model.fit(training.len(), &test))
    };
    let (weights, fits): (Vec<_>, Vec<_>) = [Way::Push, Way::Pull].into_par_iter().map(fit).unzip();
    (weights.concat(), fits)
}

type Row = [f32; WIDTH];

/// The network in real numbers.
struct Model {
    rows: Vec<Row>,
    /// What each positive sum adds to the score, in bits. It is not learnt.
    output: Row,
}

impl Model {
    fn new(random: &mut Random) -> Self {
        let mut row = || std::array::from_fn(|_| random.random_range(-0.05..0.05));
        let output = VOTES.map(|vote| f32::from(vote) / 2.0);
        Self { rows: (0..CUES).map(|_| row()).collect(), output }
    }

    fn add(&self, sum: Row, cues: &[Cue]) -> Row {
        let rows = cues.iter().map(|&cue| &self.rows[usize::from(cue)]);
        rows.fold(sum, |sum, row| std::array::from_fn(|at| sum[at] + row[at]))
    }

    /// For each move, its positive sums and its probability.
    fn predict(&self, Example { description, scale }: &Example) -> Vec<(Row, f32)> {
        let position = self.add([0.0; WIDTH], &description.position);
        let boxes: Vec<_> = description.boxes.iter().map(|cues| self.add(position, cues)).collect();
        let score = |(index, cues): &(u16, [Cue; _])| {
            let sums = self.add(boxes[usize::from(*index)], cues).map(|sum| sum.max(0.0));
            (sums, sums.iter().zip(self.output).map(|(sum, weight)| sum * weight).sum::<f32>())
        };
        let mut moves: Vec<(Row, f32)> = description.moves.iter().map(score).collect();
        let highest = moves.iter().fold(f32::MIN, |highest, next| highest.max(next.1));
        moves.iter_mut().for_each(|next| next.1 = (next.1 - highest).exp2() * scale);
        moves[0].1 /= scale;
        let total: f32 = moves.iter().map(|next| next.1).sum();
        moves.iter_mut().for_each(|next| next.1 /= total);
        moves
    }

    fn learn(&mut self, example: &Example, rate: f32) {
        let (description, predicted) = (&example.description, self.predict(example));
        for (index, ((sums, probability), (lifted, cues))) in
            predicted.iter().zip(&description.moves).enumerate()
        {
            let error = probability - f32::from(index == 0);
            let step: Row = std::array::from_fn(|at| {
                if sums[at] > 0.0 { rate * error * self.output[at] } else { 0.0 }
            });
            let keep = 1. - rate * error.abs() * DECAY;
            let lifted = &description.boxes[usize::from(*lifted)];
            for &cue in cues.iter().chain(lifted).chain(&description.position) {
                let row = &mut self.rows[usize::from(cue)];
                *row = std::array::from_fn(|at| keep * row[at] - step[at]);
            }
        }
    }

    fn fit(&self, examples: usize, test: &[Example]) -> Fit {
        let mut fit = Fit { examples, accuracy: 0.0, bits: 0.0, blind_bits: 0.0 };
        let share = 1.0 / test.len() as f32;
        for example in test {
            let predicted = self.predict(example);
            let (made, others) = (predicted[0].1, &predicted[1..]);
            fit.accuracy += share * f32::from(others.iter().all(|it| it.1 / example.scale < made));
            fit.bits -= share * made.log2();
            fit.blind_bits += share * (1.0 + others.len() as f32 * example.scale).log2();
        }
        fit
    }

    fn bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().flatten();
        weights.map(|weight| ((weight * PARTS as f32).round() as i8).cast_unsigned()).collect()
    }
}
