//! Tries the changes to one draft that the clues suggest, and keeps the best.

use rayon::prelude::*;

use super::clues::{Appraisal, Suspects};
use super::shelf::Draft;
use super::{edits, hindsight, seams};
use crate::rotation::solver::couples::Spin;
use crate::rotation::solver::packed::Packed;
use crate::rotation::solver::survey::Survey;
use crate::rotation::solver::vector::Instructions;
use crate::search::{Budget, Stop};

/// The ops that are tried between two others. Twice as many are tried at the end.
const SUSPECTS: usize = 24;
/// With no more couples left than this, the draft is searched for a missing small op.
const NEARLY_SOLVED: usize = 16;
/// How many longer, equally long and shorter revisions are kept, of each.
const KEPT: usize = 32;

pub struct Reviser {
    start: Packed,
    /// The largest side of an op. Turning the whole board never helps.
    largest: usize,
    is_orderly: bool,
    instructions: Instructions,
}

impl Reviser {
    pub fn new(start: Packed, nlimit: usize, instructions: Instructions) -> Self {
        let (largest, is_orderly) = (nlimit.min(start.size() - 1), seams::is_orderly(&start));
        Self { start, largest, is_orderly, instructions }
    }

    pub fn size(&self) -> usize {
        self.start.size()
    }

    /// The draft without ops.
    pub fn blank(&self) -> Draft {
        self.appraise(Vec::new(), 0, &self.start, &mut Survey::new(self.size(), self.largest))
    }

    /// The best revisions of `ops`, shortest first.
    pub fn revise(&self, ops: &[Spin], budget: Budget<'_>) -> Result<Vec<Draft>, Stop> {
        let mut boards = vec![self.start.clone()];
        for (place, &spin) in ops.iter().enumerate() {
            boards.push(boards[place].after(spin, self.instructions));
        }
        let by_place = (0..=ops.len()).into_par_iter().map(|place| {
            budget.check()?;
            Ok(self.revise_at(place, ops, &boards))
        });
        let by_place = by_place.collect::<Result<Vec<_>, Stop>>()?;
        let mut drafts: Vec<Draft> = by_place.into_iter().flatten().collect();
        budget.monitor.add_nodes(drafts.len() as u64);
        drafts.sort_by_key(|draft| (draft.ops.len(), !draft.is_answer, draft.rank, draft.hash));
        drafts.dedup_by_key(|draft| draft.hash);
        let by_length = drafts.chunk_by(|a, b| a.ops.len() == b.ops.len());
        Ok(by_length.flat_map(|drafts| drafts.iter().take(KEPT).cloned()).collect())
    }

    /// `boards` are those before each of `ops`, and after the last.
    fn revise_at(&self, place: usize, ops: &[Spin], boards: &[Packed]) -> Vec<Draft> {
        let Self { largest, is_orderly, instructions, .. } = *self;
        let (size, board, (before, after)) = (self.size(), &boards[place], ops.split_at(place));
        let survey = &mut *Survey::new(size, largest);
        let count = if after.is_empty() { 2 * SUSPECTS } else { SUSPECTS };
        let suspects = instructions.run(Suspects { board, survey, largest, is_orderly, count });
        let mut lists: Vec<Vec<Spin>> =
            suspects.into_iter().map(|spin| edits::inserted(ops, place, spin, size)).collect();
        if !after.is_empty() {
            lists.push([before, &after[1..]].concat());
            lists.extend(edits::moved(ops, place, size));
            lists.extend(edits::resized(ops, place, size, largest));
        }
        if !after.is_empty() && boards[ops.len()].unmade() <= NEARLY_SOLVED {
            let small = hindsight::missing_ops(board, after, largest);
            lists.extend(small.into_iter().map(|spin| [before, &[spin], after].concat()));
        }
        let appraise = |list: Vec<Spin>| {
            let shared = ops.iter().zip(&list).take_while(|(old, new)| old == new).count();
            self.appraise(list, shared, &boards[shared], survey)
        };
        lists.into_iter().map(appraise).collect()
    }

    /// `board` is the one after the first `done` of `ops`.
    fn appraise(&self, ops: Vec<Spin>, done: usize, board: &Packed, survey: &mut Survey) -> Draft {
        self.instructions.run(Appraisal { ops, done, board, survey, is_orderly: self.is_orderly })
    }
}
