//! What the solver says about the draft. A task works it out, and sends each improvement.

use std::sync::Arc;
use std::time::Duration;

use engine::sokoban::analysis;
use engine::sokoban::design::Point;
use engine::{Analysis, Canonical, Collection, Move, Options, Puzzle, Status};
use parking_lot::Mutex;

use super::{AnyDraft, Sheet};
use crate::task::{self, Role, Task, Worker};
use crate::window::session::Session;
use crate::window::text::{sentence, translate};

/// The rotation solver uses all the time it is given.
const BOARD_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub puzzle: Option<Puzzle>,
    /// Why the draft is no level, or why it is unsolvable.
    pub fault: Option<String>,
    pub at_fault: Vec<Point>,
    pub dead_squares: Vec<Point>,
    /// None until the search has found a solution or has ended.
    pub analysis: Option<Analysis>,
    pub needless_boxes: Vec<Point>,
    pub unused_squares: Vec<Point>,
    /// A level of the open collection that is the same.
    pub duplicate_of: Option<usize>,
}

impl Verdict {
    pub fn solution(&self) -> Option<&[Move]> {
        Some(&self.analysis.as_ref()?.solution.as_ref()?.0)
    }

    /// The boxes and squares that the solution leaves alone.
    pub fn unused(&self) -> Vec<Point> {
        [&self.needless_boxes[..], &self.unused_squares].concat()
    }

    /// The part of the verdict that needs no search.
    fn at_a_glance(draft: &AnyDraft) -> Self {
        let draft = match draft {
            AnyDraft::Level(draft) => draft,
            AnyDraft::Board(board) => {
                return Self { puzzle: Some(board.clone().into()), ..Self::default() };
            }
        };
        match draft.level() {
            Ok(level) => {
                let deadlock = analysis::deadlock(&level, level.start());
                Self {
                    at_fault: draft.points_of(deadlock.as_ref().map_or(&[], |it| &it.boxes)),
                    fault: deadlock.map(|deadlock| translate(deadlock.reason).to_owned()),
                    dead_squares: draft.points_of(&analysis::dead_squares(&level)),
                    puzzle: Some(level.into()),
                    ..Self::default()
                }
            }
            Err(error) => {
                let (fault, at_fault) = draft.explain(&error);
                Self { fault: Some(sentence(fault)), at_fault, ..Self::default() }
            }
        }
    }

    fn with_analysis(&mut self, draft: &AnyDraft, analysis: Analysis) -> Self {
        if let (AnyDraft::Level(draft), Some(review)) = (draft, &analysis.review) {
            self.needless_boxes = draft.points_of(&review.needless_boxes);
            self.unused_squares = draft.points_of(&review.unused_squares);
        }
        if analysis.status == Status::Unsolvable {
            self.fault = analysis.message.as_ref().map(sentence);
        }
        self.analysis = Some(analysis);
        self.clone()
    }
}

/// The open collection, and the entry that the draft began as.
type Neighbours = Option<(Arc<Collection>, Option<usize>)>;

fn judge(
    draft: &AnyDraft,
    neighbours: Neighbours,
    known: Option<Vec<Move>>,
    limits: &Options,
    worker: &Worker<'_, Verdict>,
) {
    let mut verdict = Verdict::at_a_glance(draft);
    worker.send(verdict.clone());
    let Some(puzzle) = verdict.puzzle.clone() else { return };
    if let Some((collection, own)) = neighbours {
        let canonical = Canonical::of(&puzzle);
        let is_same = |other: &Puzzle| {
            other.target() == puzzle.target() && Canonical::of(other).key() == canonical.key()
        };
        let mut others = (0..collection.entries.len())
            .filter(|&index| Some(index) != own && !worker.is_cancelled());
        verdict.duplicate_of =
            others.find(|&index| collection.entries[index].puzzle.as_ref().is_ok_and(is_same));
    }
    if verdict.fault.is_some() {
        return worker.send(verdict);
    }
    let verdict = Mutex::new(verdict);
    let report = |analysis: Analysis| worker.send(verdict.lock().with_analysis(draft, analysis));
    if let Ok(analysis) = puzzle.analyze(known, limits, worker.monitor(), &report) {
        report(analysis);
    }
}

/// The verdict on one version of the draft. Each edit replaces the judge and so cancels its task.
#[derive(Default)]
pub struct Judge {
    verdict: Verdict,
    task: Option<Task<(), Verdict>>,
}

impl Judge {
    pub(super) fn start(sheet: &Sheet, session: &mut Session) -> Self {
        let own = sheet.is_copy_of_shown(session).then_some(session.selected());
        let neighbours = session.document().map(|it| (Arc::clone(it.collection()), own));
        let (draft, known) = (sheet.draft().clone(), sheet.known_solution.clone());
        let time = (!sheet.is_level()).then_some(BOARD_TIME);
        let limits = Options { time, threads: None, ..session.settings.machine_limits() };
        let task = session.tasks.start("verdict", Role::Helper, move |worker| {
            judge(&draft, neighbours, known, &limits, worker);
        });
        Self { verdict: Verdict::default(), task: Some(task) }
    }

    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// Whether the verdict may still get better.
    pub fn is_working(&self) -> bool {
        self.task.is_some()
    }

    pub(super) fn tick(&mut self) {
        task::poll(&mut self.task, |verdict| self.verdict = verdict);
    }
}
