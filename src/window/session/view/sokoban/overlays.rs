//! What the solver sees in the position on the board. On a large level that takes longer than a
//! frame, so a task works it out.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use engine::sokoban::analysis::{self, Deadlock};
use engine::sokoban::{Level, Position, Square};
use engine::{Monitor, Options};

use crate::task::{self, Role, Task, Tasks};
use crate::window::session::settings::Overlay;

/// The longest that the matching or the packing order may take.
const PATIENCE: Duration = Duration::from_secs(2);
/// The test for deadlocks has no limit of its own, so it is left out on levels with more boxes.
const MAX_BOXES: usize = 500;

/// What to show.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct OverlayQuery {
    pub position: Position,
    pub overlays: BTreeSet<Overlay>,
    /// False when the position is known to lead to a solution.
    pub may_be_lost: bool,
}

/// The list of an overlay that is switched off is empty.
#[derive(Clone, Debug, Default)]
pub struct Overlays {
    pub dead_squares: Vec<Square>,
    pub corrals: Vec<Square>,
    /// Each box with its goal.
    pub matching: Vec<(Square, Square)>,
    /// From the level's start, so that the numbers stay put during a replay.
    pub packing_order: Vec<Square>,
    pub deadlock: Option<Deadlock>,
}

/// Keeps the overlays of one level up to date, with one query under way at a time.
#[derive(Debug, Default)]
pub struct OverlayWorker {
    pub latest: Overlays,
    asked: Option<OverlayQuery>,
    task: Option<Task<Overlays>>,
}

impl OverlayWorker {
    pub(super) fn follow(&mut self, level: &Arc<Level>, query: OverlayQuery, tasks: &mut Tasks) {
        if let Some(result) = task::poll(&mut self.task, drop) {
            self.latest = result.unwrap_or_default();
        }
        if self.asked.as_ref() == Some(&query) {
            return;
        }
        // An overlay may lag a frame behind the boxes, but a deadlock must never be a false one.
        if self.asked.as_ref().is_none_or(|old| old.position.boxes() != query.position.boxes()) {
            self.latest.deadlock = None;
        }
        if query.overlays.is_empty() && !query.may_be_lost {
            *self = Self::default();
        } else if self.task.is_none() {
            let (level, known) = (Arc::clone(level), self.latest.clone());
            self.asked = Some(query.clone());
            self.task = Some(tasks.start("overlays", Role::Helper, move |worker| {
                analyse(&level, &query, known, worker.monitor())
            }));
        }
    }
}

/// What does not depend on the position is taken from `known`.
fn analyse(level: &Level, query: &OverlayQuery, known: Overlays, monitor: &Monitor) -> Overlays {
    let OverlayQuery { position, overlays, may_be_lost } = query;
    let budget = || Options::default().budget(PATIENCE, monitor);
    let mut found = Overlays::default();
    for overlay in overlays {
        match overlay {
            Overlay::DeadSquares if known.dead_squares.is_empty() => {
                found.dead_squares = analysis::dead_squares(level);
            }
            Overlay::DeadSquares => found.dead_squares.clone_from(&known.dead_squares),
            Overlay::PackingOrder if known.packing_order.is_empty() => {
                found.packing_order = analysis::packing_order(level, budget());
            }
            Overlay::PackingOrder => found.packing_order.clone_from(&known.packing_order),
            Overlay::Corrals => found.corrals = analysis::corrals(level, position),
            Overlay::Matching => {
                found.matching = analysis::matching(level, position, budget()).unwrap_or_default();
            }
            Overlay::PartnerDistance => {}
        }
    }
    if *may_be_lost && position.boxes().len() <= MAX_BOXES {
        found.deadlock = analysis::deadlock(level, position);
    }
    found
}
