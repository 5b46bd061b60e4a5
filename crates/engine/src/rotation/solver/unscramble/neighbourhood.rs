//! The neighbours of a candidate: the lists one edit away that the heuristic likes best.

use rayon::prelude::*;

use super::heuristic::{LikelyOps, Rating};
use super::pool::Candidate;
use super::{backtrace, edits, seams};
use crate::rotation::solver::board::{PackedBoard, PackedOp};
use crate::rotation::solver::eval::Evaluator;
use crate::rotation::solver::simd::Instructions;
use crate::search::{Budget, Stop};

/// The ops that are tried between two others. Twice as many are tried at the end.
const LIKELY_OPS: usize = 24;
/// With no more couples left than this, the back-trace looks for a missing small op.
const NEARLY_SOLVED: usize = 16;
/// How many longer, equally long and shorter neighbours are kept, of each.
const KEPT: usize = 32;

pub struct Neighbourhood {
    start: PackedBoard,
    /// The largest side of an op. Turning the whole board never helps.
    largest: usize,
    is_periodic: bool,
    instructions: Instructions,
}

impl Neighbourhood {
    pub fn new(start: PackedBoard, nlimit: usize, instructions: Instructions) -> Self {
        let (largest, is_periodic) = (nlimit.min(start.size() - 1), seams::is_periodic(&start));
        Self { start, largest, is_periodic, instructions }
    }

    pub fn size(&self) -> usize {
        self.start.size()
    }

    /// The candidate without ops.
    pub fn root(&self) -> Candidate {
        let Self { start: ref board, largest, is_periodic, instructions } = *self;
        let evaluator = &mut *Evaluator::new(self.size(), largest);
        instructions.run(Rating { ops: Vec::new(), done: 0, board, evaluator, is_periodic })
    }

    /// The best neighbours of `ops`, shortest first.
    pub fn neighbours(&self, ops: &[PackedOp], budget: Budget<'_>) -> Result<Vec<Candidate>, Stop> {
        let mut boards = vec![self.start.clone()];
        for (place, &op) in ops.iter().enumerate() {
            boards.push(boards[place].after(op, self.instructions));
        }
        let by_place = (0..=ops.len()).into_par_iter().map(|place| {
            budget.check()?;
            Ok(self.neighbours_at(place, ops, &boards))
        });
        let by_place = by_place.collect::<Result<Vec<_>, Stop>>()?;
        let mut candidates: Vec<Candidate> = by_place.into_iter().flatten().collect();
        budget.monitor.add_nodes(candidates.len() as u64);
        candidates.sort_by_key(|candidate| {
            (candidate.ops.len(), !candidate.is_answer, candidate.disorder, candidate.hash)
        });
        candidates.dedup_by_key(|candidate| candidate.hash);
        let by_length = candidates.chunk_by(|a, b| a.ops.len() == b.ops.len());
        Ok(by_length.flat_map(|candidates| candidates.iter().take(KEPT).cloned()).collect())
    }

    /// `boards` are those before each of `ops`, and after the last.
    fn neighbours_at(
        &self,
        place: usize,
        ops: &[PackedOp],
        boards: &[PackedBoard],
    ) -> Vec<Candidate> {
        let Self { largest, is_periodic, instructions, .. } = *self;
        let (size, board, (before, after)) = (self.size(), &boards[place], ops.split_at(place));
        let evaluator = &mut *Evaluator::new(size, largest);
        let count = if after.is_empty() { 2 * LIKELY_OPS } else { LIKELY_OPS };
        let likely = instructions.run(LikelyOps { board, evaluator, largest, is_periodic, count });
        let mut lists: Vec<Vec<PackedOp>> =
            likely.into_iter().map(|op| edits::inserted(ops, place, op, size)).collect();
        if !after.is_empty() {
            lists.push([before, &after[1..]].concat());
            lists.extend(edits::moved(ops, place, size));
            lists.extend(edits::resized(ops, place, size, largest));
            if boards[ops.len()].unmade() <= NEARLY_SOLVED {
                let small = backtrace::missing_ops(board, after, largest);
                lists.extend(small.into_iter().map(|op| [before, &[op], after].concat()));
            }
        }
        let rate = |list: Vec<PackedOp>| {
            let done = ops.iter().zip(&list).take_while(|(old, new)| old == new).count();
            let board = &boards[done];
            instructions.run(Rating { ops: list, done, board, evaluator, is_periodic })
        };
        lists.into_iter().map(rate).collect()
    }
}
