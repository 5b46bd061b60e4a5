//! The neighbours of a candidate: a sample of the lists one edit away that the heuristic likes best.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::heuristic::{LikelyOps, Rating};
use super::pool::Candidate;
use super::{backtrace, edits, seams};
use crate::rotation::Board;
use crate::rotation::solver::board::{PackedBoard, PackedOp, Unpaired};
use crate::rotation::solver::eval::Evaluator;
use crate::rotation::solver::simd::Instructions;
use crate::search::{Budget, Stop};

/// Edits are always tried among this many last ops, and at this share of the other places. Many
/// quick looks find more than a few thorough ones.
const LAST_OPS: usize = 4;
const PLACE_SHARE: f64 = 0.25;
/// The likely ops that are tried between two others, and at the end.
const LIKELY_OPS: usize = 7;
const LIKELY_LAST_OPS: usize = 24;
/// The ops from the back-trace that are tried before an op, and in its stead.
const MISSING_OPS: usize = 7;
const REPLACEMENTS: usize = 1;
/// An edit that loses more pairs than this is not rated.
const MAX_LOSS: usize = 6;
/// How many longer, equally long and shorter neighbours are kept, of each.
const KEPT: usize = 16;

pub struct Neighbourhood {
    start: Unpaired,
    /// The largest side of an op. Turning the whole board never helps.
    largest: usize,
    is_periodic: bool,
    instructions: Instructions,
}

impl Neighbourhood {
    pub fn new(start: &Board, nlimit: usize, instructions: Instructions) -> Self {
        let largest = nlimit.min(start.size() - 1);
        let is_periodic = seams::is_periodic(&PackedBoard::new(start).links());
        Self { start: Unpaired::new(start), largest, is_periodic, instructions }
    }

    pub fn size(&self) -> usize {
        self.start.size()
    }

    /// The candidate without ops.
    pub fn root(&self) -> Candidate {
        let Self { start: ref board, largest, is_periodic, instructions } = *self;
        let (evaluator, max_unmade) = (&mut *Evaluator::new(self.size(), largest), usize::MAX);
        let rating = Rating { ops: Vec::new(), done: 0, board, evaluator, is_periodic, max_unmade };
        instructions.run(rating).expect("any number of couples is allowed")
    }

    /// The best neighbours of `candidate`, shortest first.
    pub fn neighbours(
        &self,
        candidate: &Candidate,
        random: &mut Xoshiro256PlusPlus,
        budget: Budget<'_>,
    ) -> Result<Vec<Candidate>, Stop> {
        let (ops, mut boards) = (&candidate.ops, vec![self.start.clone()]);
        for (place, &op) in ops.iter().enumerate() {
            boards.push(boards[place].after(&[op], self.instructions));
        }
        let mut places = Vec::new();
        for place in 0..=ops.len() {
            if place + LAST_OPS >= ops.len() || random.random_bool(PLACE_SHARE) {
                places.push((place, Xoshiro256PlusPlus::from_rng(random)));
            }
        }
        let new_evaluator = || Evaluator::new(self.size(), self.largest);
        let by_place =
            places.into_par_iter().map_init(new_evaluator, |evaluator, (place, random)| {
                budget.check()?;
                let lists = self.edits_at(place, ops, &boards, evaluator, random);
                budget.monitor.add_nodes(lists.len() as u64);
                Ok(self.rate(lists, candidate, &boards, evaluator))
            });
        let mut candidates = by_place.collect::<Result<Vec<_>, Stop>>()?.concat();
        candidates.sort_by_key(|candidate| {
            (candidate.ops.len(), !candidate.is_answer(), candidate.disorder, candidate.hash)
        });
        candidates.dedup_by_key(|candidate| candidate.hash);
        let by_length = candidates.chunk_by(|a, b| a.ops.len() == b.ops.len());
        Ok(by_length.flat_map(|candidates| candidates.iter().take(KEPT).cloned()).collect())
    }

    /// `boards` are those before each of `ops`, and after the last.
    fn edits_at(
        &self,
        place: usize,
        ops: &[PackedOp],
        boards: &[Unpaired],
        evaluator: &mut Evaluator,
        random: Xoshiro256PlusPlus,
    ) -> Vec<Vec<PackedOp>> {
        let Self { largest, is_periodic, instructions, .. } = *self;
        let (size, board, (before, after)) = (self.size(), &boards[place], ops.split_at(place));
        let count = if after.is_empty() { LIKELY_LAST_OPS } else { LIKELY_OPS };
        let (pairs, likely) =
            instructions.run(LikelyOps { board, evaluator, is_periodic, count, random });
        let mut lists: Vec<Vec<PackedOp>> =
            likely.into_iter().map(|op| edits::inserted(ops, place, op, size)).collect();
        if let [_, rest @ ..] = after {
            lists.extend([[before, rest].concat(), edits::removed(ops, place, size)]);
            lists.extend(edits::moved(ops, place, size));
            lists.extend(edits::resized(ops, place, size, largest));
            for (later, count) in [(after, MISSING_OPS), (rest, REPLACEMENTS)] {
                let end = board.after(later, instructions);
                let missing = backtrace::missing_ops(board, &pairs, &end, largest, count);
                lists.extend(missing.into_iter().map(|op| [before, &[op], later].concat()));
            }
        }
        lists
    }

    /// The `lists` that are not much worse than the candidate that they were made from.
    fn rate(
        &self,
        lists: Vec<Vec<PackedOp>>,
        original: &Candidate,
        boards: &[Unpaired],
        evaluator: &mut Evaluator,
    ) -> Vec<Candidate> {
        let (is_periodic, max_unmade) = (self.is_periodic, original.unmade + MAX_LOSS);
        let rate = |ops: Vec<PackedOp>| {
            let done = original.ops.iter().zip(&ops).take_while(|(old, new)| old == new).count();
            let board = &boards[done];
            self.instructions.run(Rating { ops, done, board, evaluator, is_periodic, max_unmade })
        };
        lists.into_iter().filter_map(rate).collect()
    }
}
