//! "Why this op?": the op that was just made, beside the best that the solver sees in its place.

use super::BoardView;
use crate::puzzle::{Effect, Move, Puzzle, State};
use crate::rotation::analysis::{self, Prospects};
use crate::rotation::{Board, Op};
use crate::workspace::{BackgroundTask, Mode, Waker};

const ALTERNATIVES: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub op: Op,
    /// From 1, by the solver's score. It has none for an op that it never makes.
    pub rank: Option<usize>,
    pub effect: Effect,
    pub prospects: Prospects,
}

#[derive(Clone, Debug)]
pub(crate) struct OpExplanation {
    pub played: Op,
    /// The best few and the one that was played, by rank.
    pub candidates: Vec<Candidate>,
    /// How many ops were ranked.
    pub op_count: usize,
}

/// Keeps the explanation up to date, with one query under way at a time.
#[derive(Debug, Default)]
pub(super) struct OpExplainer {
    latest: Option<OpExplanation>,
    asked: Option<(Board, Op)>,
    task: Option<BackgroundTask<OpExplanation>>,
    is_current: bool,
}

impl BoardView {
    /// The latest, and whether it is of the op that was just made.
    pub fn op_explanation(&self) -> Option<(&OpExplanation, bool)> {
        Some((self.explainer.latest.as_ref()?, self.explainer.is_current))
    }

    pub(super) fn explain_op(&mut self, is_wanted: bool, waker: &Waker) {
        let last = self
            .timeline
            .cursor()
            .checked_sub(1)
            .filter(|_| is_wanted && self.mode() == Mode::Study);
        let query = last.map(|last| (self.timeline.state_at(last), self.timeline.moves()[last]));
        let Some((State::Rotation(board), Move::Rotation(op))) = query else {
            self.explainer = OpExplainer::default();
            return;
        };
        let OpExplainer { latest, asked, task, is_current } = &mut self.explainer;
        if let Some(result) = task.as_ref().and_then(BackgroundTask::finished) {
            (*latest, *task) = (result.ok(), None);
        }
        let query = Some((board.clone(), op));
        if *asked != query && task.is_none() && self.timeline.playing().is_none() {
            (*asked, *task) =
                (query.clone(), Some(BackgroundTask::start(waker, move || explain(board, op))));
        }
        *is_current = *asked == query && task.is_none();
    }
}

fn explain(board: Board, played: Op) -> OpExplanation {
    let (ranked, puzzle) = (analysis::ranked_ops(&board), Puzzle::from(board.clone()));
    let mut ops: Vec<Op> = ranked.iter().copied().take(ALTERNATIVES).collect();
    ops.extend(
        Some(played).filter(|played| !ranked.iter().take(ALTERNATIVES).any(|op| op == played)),
    );
    let candidate = |op: Op| {
        let effect = puzzle.effects(puzzle.start(), &[Move::Rotation(op)]).next()?;
        let mut after = board.clone();
        after.apply(op).ok()?;
        let rank = ranked.iter().position(|&other| other == op).map(|place| place + 1);
        Some(Candidate { op, rank, effect, prospects: analysis::prospects(&after) })
    };
    let candidates = ops.into_iter().filter_map(candidate).collect();
    OpExplanation { played, candidates, op_count: ranked.len() }
}
