//! One thread's part of a layer. It builds some boards, and then narrows their ops down in a
//! cascade: by the policy, by what the op after could join, and by the full score.

use super::batch::{Batch, Child, board_at};
use super::shortlist::{RatedOp, Shortlist};
use super::transpositions::TranspositionTable;
use crate::rotation::solver::board::log_distance;
use crate::rotation::solver::eval::{Evaluator, Joins, Lister, Weights};
use crate::rotation::solver::simd::{Kernel, Vector};

/// Boards are made and looked up this many at a time, so that their waits for memory overlap.
const CHUNK: usize = 8;
/// While the shortlist takes any op, a board with fewer than these may lose a few pairs more.
const MIN_OPS: usize = 8;
const MAX_EXTRA_LOSS: i8 = 3;
/// How far the score of a child's joins corrects the policy's estimate.
const JOINS_WEIGHT: f32 = 0.4;
/// The policy expects more joins after a large op, which would otherwise count twice.
const SIDE_WEIGHT: f32 = -0.08;

/// What all batches of a layer share.
pub struct Layer<'a> {
    pub previous: &'a [Batch],
    pub survivors: &'a [Child],
    pub batch_count: usize,
    /// How many ops each batch makes, and how many of those it scores in full.
    pub tries: usize,
    pub finalists: usize,
    /// Ops that lose more pairs than this are not even rated.
    pub max_loss: i8,
    /// An estimate that enough ops are expected to beat.
    pub floor: Option<f32>,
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

struct Finalist {
    rated: RatedOp,
    joins: Joins,
    estimate: f32,
}

impl Kernel for Expansion<'_> {
    /// The number of ops that were made.
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> usize {
        let mut rated_ops = Vec::new();
        for floor in [self.layer.floor, None] {
            (rated_ops, self.batch.threshold) = self.shortlist_ops::<V>(floor);
            if floor.is_none() || 2 * rated_ops.len() >= self.layer.tries {
                break;
            }
        }
        let finalists = self.choose_finalists::<V>(&rated_ops);
        self.score_children::<V>(&finalists);
        self.batch.most_pairs = self.batch.children.iter().copied().min_by_key(|it| it.unmade);
        rated_ops.len()
    }
}

impl Expansion<'_> {
    #[inline(always)]
    fn shortlist_ops<V: Vector>(&mut self, floor: Option<f32>) -> (Vec<RatedOp>, Option<f32>) {
        let Layer { previous, survivors, batch_count, tries, max_loss, .. } = *self.layer;
        let weights = &self.layer.weights;
        let own = survivors[self.index..].iter().step_by(batch_count);
        self.batch.boards.reserve_exact(own.len().saturating_sub(self.batch.boards.len()));
        self.batch.boards.resize(own.len(), board_at(previous, 0).clone());
        let mut shortlist = Shortlist::new(weights, survivors[0].unmade.into(), tries, floor);
        let mut ops = Vec::new();
        for (index, (board, survivor)) in self.batch.boards.iter_mut().zip(own).enumerate() {
            let Child { parent, op: last_op, outlook, .. } = *survivor;
            board.become_child::<V>(board_at(previous, parent as usize), last_op);
            self.evaluator.find_costs::<V>(board, last_op);
            let (cells, costs) = (&board.cells::<V>(), &self.evaluator.costs);
            let lister = Lister { board, cells, costs, previous: last_op };
            for max_loss in max_loss..=max_loss + MAX_EXTRA_LOSS {
                lister.list::<V>(&shortlist.loss_limits(outlook, max_loss), &mut ops);
                if ops.len() >= MIN_OPS || !shortlist.takes_any_op() {
                    break;
                }
            }
            if !ops.is_empty() {
                let op_evaluator = self.evaluator.ops::<V>(board, cells, last_op, &weights.score);
                shortlist.consider::<V>(index as u32, outlook, &ops, &op_evaluator);
            }
        }
        shortlist.finish()
    }

    /// Makes each op, and keeps those that look best once their joins are known.
    #[inline(always)]
    fn choose_finalists<V: Vector>(&mut self, rated_ops: &[RatedOp]) -> Vec<Finalist> {
        let Layer { ref weights, finalists: wanted, .. } = *self.layer;
        let mut boards = vec![self.batch.boards[0].clone(); CHUNK];
        let (mut finalists, mut most_pairs) =
            (Vec::with_capacity(rated_ops.len()), (usize::MAX, 0));
        for rated_ops in rated_ops.chunks(CHUNK) {
            for (rated, board) in rated_ops.iter().zip(&mut boards) {
                board.become_child::<V>(&self.batch.boards[rated.board as usize], rated.op);
            }
            for (&rated, board) in rated_ops.iter().zip(&boards) {
                let joins = self.evaluator.joins::<V>(board, rated.op);
                let estimate = rated.estimate()
                    + JOINS_WEIGHT * weights.score(&joins.counts().finish())
                    + SIDE_WEIGHT * f32::from(log_distance(rated.op.n));
                most_pairs = most_pairs.min((board.unmade(), finalists.len()));
                finalists.push(Finalist { rated, joins, estimate });
            }
        }
        if finalists.len() > wanted {
            // It may be the answer, which has no joins left.
            finalists[most_pairs.1].estimate = f32::INFINITY;
            finalists.select_nth_unstable_by(wanted, |a, b| b.estimate.total_cmp(&a.estimate));
            finalists.truncate(wanted);
        }
        finalists
    }

    #[inline(always)]
    fn score_children<V: Vector>(&mut self, finalists: &[Finalist]) {
        let Layer { batch_count, ref weights, seen, seed, noise, .. } = *self.layer;
        let mut boards = vec![self.batch.boards[0].clone(); CHUNK];
        let mut hashes = [(0, 0); CHUNK];
        self.batch.children.clear();
        for finalists in finalists.chunks(CHUNK) {
            for (Finalist { rated, .. }, board) in finalists.iter().zip(&mut boards) {
                board.become_child::<V>(&self.batch.boards[rated.board as usize], rated.op);
            }
            for (hashes, board) in hashes.iter_mut().zip(&boards[..finalists.len()]) {
                let couples_hash = board.couples_hash();
                *hashes = (couples_hash, board.hash_from(couples_hash));
            }
            let mut are_new = [false; CHUNK];
            for (is_new, &(_, hash)) in are_new.iter_mut().zip(&hashes[..finalists.len()]) {
                *is_new = seen.insert(hash);
            }
            for index in (0..finalists.len()).filter(|&index| are_new[index]) {
                let Finalist { rated, joins, .. } = finalists[index];
                let (couples_hash, hash) = hashes[index];
                let features = self.evaluator.features_with::<V>(&boards[index], joins);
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
