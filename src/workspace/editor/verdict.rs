//! What the solver says about the draft. It is worked out on a thread, in ever better snapshots.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::{AnyDraft, Editor};
use crate::collection::Collection;
use crate::language::translate;
use crate::options::Options;
use crate::outcome::Status;
use crate::puzzle::{Analysis, Canonical, Move, Puzzle};
use crate::reading::sentence;
use crate::search::Monitor;
use crate::sokoban::analysis;
use crate::sokoban::design::Point;
use crate::workspace::Workspace;
use crate::workspace::background::Worker;

/// The rotation solver uses all the time it is given.
const BOARD_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default)]
pub(crate) struct Verdict {
    pub puzzle: Option<Puzzle>,
    /// Why it is no level, or why it is unsolvable, and where.
    pub fault: Option<String>,
    pub at_fault: Vec<Point>,
    pub dead_squares: Vec<Point>,
    /// From the first solution on, or once the search has ended without one.
    pub analysis: Option<Analysis>,
    pub needless_boxes: Vec<Point>,
    pub unused_squares: Vec<Point>,
    /// A level of the open collection that is the same.
    pub duplicate_of: Option<usize>,
}

impl Verdict {
    /// All that takes no search.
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
                Self { fault: Some(fault), at_fault, ..Self::default() }
            }
        }
    }

    fn take(&mut self, draft: &AnyDraft, analysis: Analysis) -> Self {
        if let (AnyDraft::Level(draft), Some(review)) = (draft, &analysis.review) {
            self.needless_boxes = draft.points_of(&review.needless_boxes);
            self.unused_squares = draft.points_of(&review.unused_squares);
        }
        if analysis.status == Status::Unsolvable {
            self.fault = analysis.message.as_deref().map(sentence);
        }
        self.analysis = Some(analysis);
        self.clone()
    }
}

/// The open collection, and the entry that the draft began as.
type Neighbours = Option<(Arc<Collection>, Option<usize>)>;

fn judge(
    draft: &AnyDraft,
    (neighbours, known): (Neighbours, Option<Vec<Move>>),
    limits: &Options,
    monitor: &Monitor,
    send: &(dyn Fn(Verdict) + Sync),
) {
    let mut verdict = Verdict::at_a_glance(draft);
    send(verdict.clone());
    let Some(puzzle) = verdict.puzzle.clone() else { return };
    if let Some((collection, own)) = neighbours {
        let canonical = Canonical::of(&puzzle);
        let is_same = |other: &Puzzle| {
            other.target() == puzzle.target() && Canonical::of(other).key() == canonical.key()
        };
        let mut others = (0..collection.entries.len())
            .filter(|&index| Some(index) != own && !monitor.is_cancelled());
        verdict.duplicate_of =
            others.find(|&index| collection.entries[index].puzzle.as_ref().is_ok_and(is_same));
    }
    if verdict.fault.is_some() {
        return send(verdict);
    }
    let verdict = Mutex::new(verdict);
    let report = |analysis: Analysis| send(verdict.lock().take(draft, analysis));
    puzzle.analyze(known, limits, monitor, &report).into_iter().for_each(report);
}

impl Editor {
    /// Whether the verdict may still get better.
    pub fn is_judging(&self) -> bool {
        self.judge.is_some()
    }

    pub(super) fn follow_judge(&mut self) {
        self.judge.take_if(|judge| !judge.deliver(|verdict| self.verdict = verdict));
    }
}

impl Workspace {
    pub(super) fn judge_draft(&mut self) {
        let neighbours =
            self.document.as_ref().map(|it| (Arc::clone(it.collection()), self.draft_original()));
        let Some(editor) = &mut self.editor else { return };
        let (draft, time) = (editor.draft().clone(), (!editor.is_level()).then_some(BOARD_TIME));
        let limits = Options { time, threads: None, ..self.settings.machine_limits() };
        let known = editor.known_solution.clone();
        editor.verdict = Verdict::default();
        editor.judge = editor.is_open.then(|| {
            Worker::start(&self.waker, move |monitor, send| {
                judge(&draft, (neighbours, known), &limits, monitor, send)
            })
        });
    }
}
