//! What the solver sees in the Sokoban position on stage. On a large level that takes longer than
//! a frame, so a thread works it out.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::Overlay;
use super::background::{Errand, Waker};
use crate::options::Options;
use crate::search::Monitor;
use crate::sokoban::analysis::{self, Deadlock};
use crate::sokoban::{Level, Position, Square};

/// The longest that the matching or the packing order may take.
const PATIENCE: Duration = Duration::from_secs(2);
/// The test for deadlocks has no limit of its own, so it is left out on levels with more boxes.
const MAX_BOXES: usize = 500;

/// What to explain.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Question {
    pub position: Position,
    pub overlays: BTreeSet<Overlay>,
    /// False when the position is known to lead to a solution.
    pub may_be_lost: bool,
}

/// What an overlay would show is empty unless it is on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    pub dead_squares: Vec<Square>,
    pub corrals: Vec<Square>,
    /// Each box with its goal.
    pub matching: Vec<(Square, Square)>,
    /// From the level's start, so that the numbers stay put during a replay.
    pub packing_order: Vec<Square>,
    pub deadlock: Option<Deadlock>,
}

/// Keeps the explanation of one level up to date, with one question under way at a time.
#[derive(Debug, Default)]
pub(super) struct Explainer {
    pub latest: Explanation,
    asked: Option<Question>,
    errand: Option<Errand<Explanation>>,
}

impl Explainer {
    pub fn follow(&mut self, level: &Arc<Level>, question: Question, waker: &Waker) {
        if let Some(result) = self.errand.as_ref().and_then(Errand::finished) {
            (self.latest, self.errand) = (result.unwrap_or_default(), None);
        }
        if self.asked.as_ref() == Some(&question) {
            return;
        }
        // An overlay may lag a frame behind the boxes, but a deadlock must never be a false one.
        let boxes = question.position.boxes();
        self.latest
            .deadlock
            .take_if(|_| self.asked.as_ref().is_none_or(|old| old.position.boxes() != boxes));
        if question.overlays.is_empty() && !question.may_be_lost {
            *self = Self::default();
        } else if self.errand.is_none() {
            let (level, known) = (Arc::clone(level), self.latest.clone());
            self.asked = Some(question.clone());
            self.errand = Some(Errand::start(waker, move || explain(&level, &question, known)));
        }
    }
}

/// What does not depend on the position is taken from `known`.
fn explain(level: &Level, question: &Question, known: Explanation) -> Explanation {
    let Question { position, overlays, may_be_lost } = question;
    let monitor = Monitor::new();
    let budget = || Options::default().budget(PATIENCE, &monitor);
    let mut explanation = Explanation::default();
    for overlay in overlays {
        match overlay {
            Overlay::DeadSquares if known.dead_squares.is_empty() => {
                explanation.dead_squares = analysis::dead_squares(level);
            }
            Overlay::DeadSquares => explanation.dead_squares.clone_from(&known.dead_squares),
            Overlay::PackingOrder if known.packing_order.is_empty() => {
                let order = analysis::packing_order(level, level.start(), budget());
                let for_good = order.into_iter().filter(|step| !step.is_parking);
                explanation.packing_order = for_good.map(|step| step.square).collect();
            }
            Overlay::PackingOrder => explanation.packing_order.clone_from(&known.packing_order),
            Overlay::Corrals => explanation.corrals = analysis::corrals(level, position).concat(),
            Overlay::Matching => {
                let pairings = analysis::matching(level, position, budget()).unwrap_or_default();
                explanation.matching = pairings.iter().map(|pair| (pair.from, pair.goal)).collect();
            }
            Overlay::PartnerDistance => {}
        }
    }
    if *may_be_lost && position.boxes().len() <= MAX_BOXES {
        explanation.deadlock = analysis::deadlock(level, position);
    }
    explanation
}
