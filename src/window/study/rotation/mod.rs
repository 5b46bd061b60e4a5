//! "Why this op?": the op that was just made, beside the best that the solver sees in its place.

pub mod panel;

use engine::rotation::analysis::{self, Prospects};
use engine::rotation::{Board, Op};
use engine::{Effect, Move, Puzzle, State};

use crate::task::{self, Role, Task};
use crate::window::session::{Mode, Session};

const ALTERNATIVES: usize = 5;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub op: Op,
    /// From 1, by the solver's score. It has none for an op that it never makes.
    pub rank: Option<usize>,
    pub effect: Effect,
    pub prospects: Prospects,
}

#[derive(Clone, Debug)]
pub struct OpExplanation {
    pub played: Op,
    /// The best few and the one that was played, by rank.
    pub candidates: Vec<Candidate>,
    /// How many ops were ranked.
    pub op_count: usize,
}

/// Keeps the explanation up to date, with one query under way at a time.
#[derive(Debug, Default)]
pub struct OpExplainer {
    latest: Option<OpExplanation>,
    asked: Option<(Board, Op)>,
    task: Option<Task<OpExplanation>>,
    is_current: bool,
}

impl OpExplainer {
    /// The latest, and whether it is of the op that was just made.
    pub fn explanation(&self) -> Option<(&OpExplanation, bool)> {
        Some((self.latest.as_ref()?, self.is_current))
    }

    pub fn tick(&mut self, session: &mut Session) {
        let view =
            session.view().filter(|it| session.settings.explain_ops && it.mode() == Mode::Study);
        let last = view.map(|view| view.timeline()).and_then(|timeline| {
            let index = timeline.cursor().checked_sub(1)?;
            Some((timeline.state_at(index), timeline.moves()[index], timeline.playing()))
        });
        let Some((State::Rotation(board), Move::Rotation(op), playing)) = last else {
            *self = Self::default();
            return;
        };
        if let Some(result) = task::poll(&mut self.task, drop) {
            self.latest = result.ok();
        }
        let query = Some((board.clone(), op));
        if self.asked != query && self.task.is_none() && playing.is_none() {
            self.asked.clone_from(&query);
            self.task =
                Some(session.tasks.start("explain op", Role::Helper, move |_| explain(board, op)));
        }
        self.is_current = self.asked == query && self.task.is_none();
    }
}

fn explain(board: Board, played: Op) -> OpExplanation {
    let (ranked, puzzle) = (analysis::ranked_ops(&board), Puzzle::from(board.clone()));
    let mut ops: Vec<Op> = ranked.iter().copied().take(ALTERNATIVES).collect();
    if !ops.contains(&played) {
        ops.push(played);
    }
    let candidate = |op: Op| {
        let effect = Effect::of_each(&puzzle, puzzle.start(), &[Move::Rotation(op)]).next()?;
        let mut after = board.clone();
        after.apply(op).ok()?;
        let rank = ranked.iter().position(|&other| other == op).map(|place| place + 1);
        Some(Candidate { op, rank, effect, prospects: analysis::prospects(&after) })
    };
    let candidates = ops.into_iter().filter_map(candidate).collect();
    OpExplanation { played, candidates, op_count: ranked.len() }
}
