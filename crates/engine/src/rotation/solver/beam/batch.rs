//! One thread's part of a layer: build some boards, shortlist their ops, score the children.

use super::shortlist::{RatedOp, Shortlist};
use super::transpositions::TranspositionTable;
use crate::rotation::solver::board::{PackedBoard, PackedOp};
use crate::rotation::solver::eval::{Evaluator, Weights};
use crate::rotation::solver::simd::{Kernel, Vector};

/// Boards are made and looked up this many at a time, so that their waits for memory overlap.
const CHUNK: usize = 8;
/// A board with fewer ops within the allowed loss may lose more.
const MIN_OPS: usize = 8;

/// A board that was scored but not kept: its parent and one op rebuild it.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub score: f32,
    /// The part of the policy's estimate that all its ops share.
    pub outlook: f32,
    /// The parent's rank in its layer.
    pub parent: u32,
    pub op: PackedOp,
    pub unmade: u16,
    pub couples_hash: u32,
    pub hash: u64,
}

/// The boards of a layer go to the batches round-robin, best first. Each batch is then a fair
/// sample of the layer, and can pick its own best ops without asking the others.
#[derive(Default)]
pub struct Batch {
    pub boards: Vec<PackedBoard>,
    pub children: Vec<Child>,
}

/// The board of a given rank.
pub fn board_at(batches: &[Batch], rank: usize) -> &PackedBoard {
    &batches[rank % batches.len()].boards[rank / batches.len()]
}

/// What all batches of a layer share.
pub struct Layer<'a> {
    pub previous: &'a [Batch],
    pub survivors: &'a [Child],
    pub batch_count: usize,
    /// How many ops each batch tries.
    pub tries: usize,
    /// Ops that lose more pairs than this are not even rated.
    pub max_loss: i8,
    /// On a board with a lower outlook, only ops that gain a pair are rated.
    pub min_outlook: f32,
    pub weights: Weights,
    pub seen: &'a TranspositionTable,
    pub seed: u64,
    /// The greatest random addition to a score.
    pub noise: f32,
}

pub struct Expansion<'a> {
    pub layer: &'a Layer<'a>,
    pub index: usize,
    pub batch: &'a mut Batch,
    pub evaluator: &'a mut Evaluator,
}

impl Kernel for Expansion<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let rated_ops = self.shortlist_ops::<V>();
        self.score_children::<V>(&rated_ops);
    }
}

impl Expansion<'_> {
    #[inline(always)]
    fn shortlist_ops<V: Vector>(&mut self) -> Vec<RatedOp> {
        let Layer { previous, survivors, batch_count, tries, max_loss, .. } = *self.layer;
        let weights = &self.layer.weights;
        let own = survivors[self.index..].iter().step_by(batch_count);
        self.batch.boards.reserve_exact(own.len().saturating_sub(self.batch.boards.len()));
        self.batch.boards.resize(own.len(), board_at(previous, 0).clone());
        let mut shortlist = Shortlist::new(weights, survivors[0].unmade.into(), tries);
        let mut ops = Vec::new();
        for (index, (board, survivor)) in self.batch.boards.iter_mut().zip(own).enumerate() {
            board.become_child::<V>(board_at(previous, survivor.parent as usize), survivor.op);
            self.evaluator.mobility::<V>(board, survivor.op);
            ops.clone_from(&self.evaluator.costs.gaining);
            if survivor.outlook >= self.layer.min_outlook && (max_loss >= 0 || ops.len() < MIN_OPS)
            {
                for max_loss in (max_loss.max(0)..).take(4) {
                    self.evaluator.costs.list::<V>(board.size(), max_loss, &mut ops);
                    if ops.len() >= MIN_OPS {
                        break;
                    }
                }
            }
            let op_evaluator = self.evaluator.ops::<V>(board, survivor.op);
            shortlist.consider::<V>(index as u32, survivor.outlook, &ops, &op_evaluator);
        }
        shortlist.finish()
    }

    #[inline(always)]
    fn score_children<V: Vector>(&mut self, rated_ops: &[RatedOp]) {
        let Layer { batch_count, ref weights, seen, seed, noise, .. } = *self.layer;
        let mut boards = vec![self.batch.boards[0].clone(); CHUNK];
        let mut hashes = [(0, 0); CHUNK];
        self.batch.children.clear();
        for rated_ops in rated_ops.chunks(CHUNK) {
            for (rated, board) in rated_ops.iter().zip(&mut boards) {
                board.become_child::<V>(&self.batch.boards[rated.board as usize], rated.op);
            }
            for (hashes, board) in hashes.iter_mut().zip(&boards[..rated_ops.len()]) {
                let couples_hash = board.couples_hash();
                *hashes = (couples_hash, board.hash_from(couples_hash));
            }
            let mut are_new = [false; CHUNK];
            for (is_new, &(_, hash)) in are_new.iter_mut().zip(&hashes[..rated_ops.len()]) {
                *is_new = seen.is_new(hash);
            }
            for index in (0..rated_ops.len()).filter(|&index| are_new[index]) {
                let (rated, (couples_hash, hash)) = (rated_ops[index], hashes[index]);
                let features = self.evaluator.features::<V>(&boards[index], rated.op);
                let random =
                    ((hash ^ seed).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as f32 / 65536.0;
                let score = weights.score(&features) + noise * random;
                self.batch.children.push(Child {
                    score,
                    outlook: weights.outlook(&features, score),
                    parent: rated.board * batch_count as u32 + self.index as u32,
                    op: rated.op,
                    unmade: boards[index].unmade() as u16,
                    couples_hash,
                    hash,
                });
            }
        }
    }
}
