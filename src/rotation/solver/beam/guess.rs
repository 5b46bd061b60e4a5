//! Picks the ops worth trying from the many that a batch of boards offers, without making them.

use crate::rotation::solver::couples::Spin;
use crate::rotation::solver::model::{Row, guess_at};
use crate::rotation::solver::traits::Preview;
use crate::rotation::solver::vector::Vector;

/// Estimates are whole numbers, which are quicker to work with. This many make a point of score.
const POINT: f32 = 4096.0;

#[derive(Clone, Copy, Default)]
pub struct Guess {
    estimate: i32,
    /// Where the board lies in its batch.
    pub board: u32,
    pub spin: Spin,
}

/// The best guesses so far.
pub struct Shortlist {
    weights: [i32; guess_at::END],
    /// The most that relief is expected to add to an estimate.
    hope: i32,
    wanted: usize,
    /// The estimate that a new guess must beat.
    bar: i32,
    guesses: Vec<Guess>,
}

impl Shortlist {
    pub fn new(row: &Row, unmade: usize, wanted: usize) -> Self {
        let weights = row.guess.map(|weight| (weight * POINT) as i32);
        // Relief is a sum of ups and downs, so it grows as the root of the number of couples.
        let hope = weights[guess_at::RELIEF] * (3.0 * (unmade as f32 + 16.0).sqrt()) as i32;
        Self { weights, hope, wanted, bar: i32::MIN / 2, guesses: Vec::with_capacity(2 * wanted) }
    }

    /// Rates the `spins` of one board. `shared` is the part of the guess that they have in common.
    #[inline(always)]
    pub fn consider<V: Vector>(
        &mut self,
        board: u32,
        shared: f32,
        spins: &[Spin],
        preview: &Preview<'_>,
    ) {
        let (shared, first) = ((shared * POINT) as i32, self.guesses.len());
        self.guesses.resize(first + spins.len(), Guess::default());
        // Each guess is written, and kept by counting it: a branch would be mispredicted too often.
        let (new, mut hopeful, mut kept) = (&mut self.guesses[first..], 0, 0);
        for &spin in spins {
            let mut estimate = shared + self.weights[guess_at::SIDE + usize::from(spin.n)];
            for (weight, value) in self.weights[guess_at::TRAITS..].iter().zip(preview.traits(spin))
            {
                estimate += weight * value;
            }
            new[hopeful] = Guess { estimate, board, spin };
            hopeful += usize::from(estimate > self.bar - self.hope);
        }
        for index in 0..hopeful {
            let mut guess = new[index];
            guess.estimate += self.weights[guess_at::RELIEF] * preview.relief::<V>(guess.spin);
            new[kept] = guess;
            kept += usize::from(guess.estimate > self.bar);
        }
        self.guesses.truncate(first + kept);
        if 2 * self.guesses.len() >= 3 * self.wanted {
            self.drop_the_worst();
        }
    }

    pub fn finish(mut self) -> Vec<Guess> {
        self.drop_the_worst();
        self.guesses
    }

    fn drop_the_worst(&mut self) {
        if self.guesses.len() > self.wanted {
            let best_first = |guess: &Guess| std::cmp::Reverse(guess.estimate);
            self.bar = self.guesses.select_nth_unstable_by_key(self.wanted, best_first).1.estimate;
            self.guesses.truncate(self.wanted);
        }
    }
}
