//! One thread's part of a layer: build some boards, guess which of their ops are good, try those.

use super::seen::Seen;
use crate::rotation::solver::couples::Spin;
use crate::rotation::solver::model::Row;
use crate::rotation::solver::packed::Packed;
use crate::rotation::solver::survey::Survey;
use crate::rotation::solver::traits::Preview;
use crate::rotation::solver::vector::{Kernel, Vector};

/// A board that was scored but not kept: its parent and one op rebuild it.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub score: f32,
    /// The parent's rank in its layer.
    pub parent: u32,
    pub spin: Spin,
    pub unmade: u16,
    pub couples_hash: u32,
    pub hash: u64,
}

/// The boards of a layer are dealt to the batches like cards, best first. Each batch is then a fair
/// sample of the layer, and can pick its own best ops without asking the others.
#[derive(Default)]
pub struct Batch {
    pub boards: Vec<Packed>,
    pub children: Vec<Child>,
}

/// The board of a given rank.
pub fn dealt(batches: &[Batch], rank: usize) -> &Packed {
    &batches[rank % batches.len()].boards[rank / batches.len()]
}

/// What all batches of a layer share.
pub struct Layer<'a> {
    pub previous: &'a [Batch],
    pub survivors: &'a [Child],
    pub batch_count: usize,
    /// How many ops each batch tries.
    pub tries: usize,
    /// Ops that lose more pairs than this are not even guessed at.
    pub most_loss: i8,
    pub row: Row,
    pub seen: &'a Seen,
    pub seed: u64,
    /// The greatest random addition to a score.
    pub noise: f32,
}

#[derive(Clone, Copy)]
struct Guess {
    estimate: f32,
    board: u32,
    spin: Spin,
}

pub struct Expansion<'a> {
    pub layer: &'a Layer<'a>,
    pub index: usize,
    pub batch: &'a mut Batch,
    pub survey: &'a mut Survey,
}

impl Kernel for Expansion<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let guesses = self.build_and_guess::<V>();
        self.try_guesses::<V>(&guesses);
    }
}

impl Expansion<'_> {
    #[inline(always)]
    fn build_and_guess<V: Vector>(&mut self) -> Vec<Guess> {
        let Layer { previous, survivors, batch_count, tries, .. } = *self.layer;
        let row = &self.layer.row;
        let hand = survivors[self.index..].iter().step_by(batch_count);
        self.batch.boards.reserve_exact(hand.len().saturating_sub(self.batch.boards.len()));
        self.batch.boards.resize(hand.len(), dealt(previous, 0).clone());
        let (mut spins, mut guesses) = (Vec::new(), Vec::with_capacity(2 * tries));
        let mut bar = f32::NEG_INFINITY;
        for (index, (board, survivor)) in self.batch.boards.iter_mut().zip(hand).enumerate() {
            board.become_child::<V>(dealt(previous, survivor.parent as usize), survivor.spin);
            let features = self.survey.scan::<V>(board);
            let shared = row.guess_for_board(&features, survivor.score - survivors[0].score);
            for slack in 0..4 {
                self.survey.list::<V>(board.size(), self.layer.most_loss + slack, &mut spins);
                if spins.len() >= 8 {
                    break;
                }
            }
            let preview = Preview::new::<V>(board, self.survey, survivor.spin);
            for &spin in &spins {
                let estimate = shared + row.guess_for_op(&preview.traits::<V>(spin), spin.n);
                if estimate > bar {
                    guesses.push(Guess { estimate, board: index as u32, spin });
                }
            }
            if guesses.len() >= 2 * tries {
                bar = keep_best(&mut guesses, tries);
            }
        }
        keep_best(&mut guesses, tries);
        guesses
    }

    #[inline(always)]
    fn try_guesses<V: Vector>(&mut self, guesses: &[Guess]) {
        let Layer { batch_count, ref row, seen, seed, noise, .. } = *self.layer;
        let mut board = self.batch.boards[0].clone();
        self.batch.children.clear();
        for guess in guesses {
            board.become_child::<V>(&self.batch.boards[guess.board as usize], guess.spin);
            let couples_hash = board.couples_hash();
            let hash = board.hash(couples_hash);
            if !seen.is_new(hash) {
                continue;
            }
            let features = self.survey.scan::<V>(&board);
            let luck = ((hash ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as f32 / 65536.0;
            self.batch.children.push(Child {
                score: row.score(&features) + noise * luck,
                parent: guess.board * batch_count as u32 + self.index as u32,
                spin: guess.spin,
                unmade: board.unmade() as u16,
                couples_hash,
                hash,
            });
        }
    }
}

/// Keeps the `count` best guesses, and returns the estimate that a new one must beat.
fn keep_best(guesses: &mut Vec<Guess>, count: usize) -> f32 {
    if guesses.len() <= count {
        return f32::NEG_INFINITY;
    }
    let bar =
        guesses.select_nth_unstable_by(count, |a, b| b.estimate.total_cmp(&a.estimate)).1.estimate;
    guesses.truncate(count);
    bar
}
