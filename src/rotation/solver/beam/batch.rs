//! One thread's part of a layer: build some boards, guess which of their ops are good, try those.

use super::guess::{Guess, Shortlist};
use super::seen::Seen;
use crate::rotation::solver::couples::Spin;
use crate::rotation::solver::model::Row;
use crate::rotation::solver::packed::Packed;
use crate::rotation::solver::survey::Survey;
use crate::rotation::solver::traits::Preview;
use crate::rotation::solver::vector::{Kernel, Vector};

/// Boards are made and looked up this many at a time, so that their waits for memory overlap.
const HANDFUL: usize = 8;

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
    pub max_loss: i8,
    pub row: Row,
    pub seen: &'a Seen,
    pub seed: u64,
    /// The greatest random addition to a score.
    pub noise: f32,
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
        let Layer { previous, survivors, batch_count, tries, max_loss, .. } = *self.layer;
        let row = &self.layer.row;
        let hand = survivors[self.index..].iter().step_by(batch_count);
        self.batch.boards.reserve_exact(hand.len().saturating_sub(self.batch.boards.len()));
        self.batch.boards.resize(hand.len(), dealt(previous, 0).clone());
        let mut shortlist = Shortlist::new(row, survivors[0].unmade.into(), tries);
        let mut spins = Vec::new();
        for (index, (board, survivor)) in self.batch.boards.iter_mut().zip(hand).enumerate() {
            board.become_child::<V>(dealt(previous, survivor.parent as usize), survivor.spin);
            let features = self.survey.scan_prospects::<V>(board, survivor.spin);
            let shared = row.guess_for_board(&features, survivor.score - survivors[0].score);
            let preview = Preview::new::<V>(board, self.survey, survivor.spin);
            for slack in 0..4 {
                self.survey.list::<V>(board.size(), max_loss + slack, &mut spins);
                if spins.len() >= 8 {
                    break;
                }
            }
            shortlist.consider::<V>(index as u32, shared, &spins, &preview);
        }
        shortlist.finish()
    }

    #[inline(always)]
    fn try_guesses<V: Vector>(&mut self, guesses: &[Guess]) {
        let Layer { batch_count, ref row, seen, seed, noise, .. } = *self.layer;
        let mut boards = vec![self.batch.boards[0].clone(); HANDFUL];
        let mut hashes = [(0, 0); HANDFUL];
        self.batch.children.clear();
        for guesses in guesses.chunks(HANDFUL) {
            for (guess, board) in guesses.iter().zip(&mut boards) {
                board.become_child::<V>(&self.batch.boards[guess.board as usize], guess.spin);
            }
            for (hashes, board) in hashes.iter_mut().zip(&boards[..guesses.len()]) {
                let couples_hash = board.couples_hash();
                *hashes = (couples_hash, board.hash(couples_hash));
            }
            let mut are_new = [false; HANDFUL];
            for (is_new, &(_, hash)) in are_new.iter_mut().zip(&hashes[..guesses.len()]) {
                *is_new = seen.is_new(hash);
            }
            for index in (0..guesses.len()).filter(|&index| are_new[index]) {
                let (guess, (couples_hash, hash)) = (guesses[index], hashes[index]);
                let features = self.survey.scan::<V>(&boards[index], guess.spin);
                let luck =
                    ((hash ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as f32 / 65536.0;
                self.batch.children.push(Child {
                    score: row.score(&features) + noise * luck,
                    parent: guess.board * batch_count as u32 + self.index as u32,
                    spin: guess.spin,
                    unmade: boards[index].unmade() as u16,
                    couples_hash,
                    hash,
                });
            }
        }
    }
}
