//! What the solver sees in the position on the board. On a large level that takes longer than a
//! frame, so a task works it out.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use engine::sokoban::analysis;
use engine::sokoban::{Direction, Level, Position, Square};
use engine::{Monitor, Options};

use crate::draw::Overlays;
use crate::task::{self, Role, Task, Tasks};
use crate::window::session::settings::Overlay;

/// The longest that the matching or the packing order may take.
const PATIENCE: Duration = Duration::from_secs(2);
/// The test for deadlocks has no limit of its own, so it is left out on levels with more boxes.
pub(super) const MAX_BOXES: usize = 500;

/// What to show.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct OverlayQuery {
    pub position: Position,
    pub overlays: BTreeSet<Overlay>,
    pub shows_reach: bool,
    /// False when the position is known to lead to a solution.
    pub may_be_lost: bool,
    pub is_reverse: bool,
    pub losing_push: Option<(Square, Direction)>,
}

impl OverlayQuery {
    fn is_empty(&self) -> bool {
        self.overlays.is_empty()
            && self.losing_push.is_none()
            && !(self.shows_reach || self.may_be_lost || self.is_reverse)
    }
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
        if query.is_empty() {
            *self = Self::default();
        } else if self.task.is_none() {
            let (level, known) = (Arc::clone(level), self.latest.clone());
            self.asked = Some(query.clone());
            self.task = Some(tasks.start("overlays", Role::Helper, move |worker| {
                analyse(&level, &query, &known, worker.monitor())
            }));
        }
    }
}

/// What does not depend on the position is taken from `known`.
pub(super) fn analyse(
    level: &Level,
    query: &OverlayQuery,
    known: &Overlays,
    monitor: &Monitor,
) -> Overlays {
    let OverlayQuery { position, overlays, shows_reach, may_be_lost, is_reverse, losing_push } =
        query;
    let budget = || Options::default().budget(PATIENCE, monitor);
    let mut found = Overlays { losing_push: *losing_push, ..Overlays::default() };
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
    if *shows_reach {
        found.reach = reach(level, position);
    }
    if *is_reverse {
        found.start_squares = level.start().boxes().to_vec();
    }
    if *may_be_lost && position.boxes().len() <= MAX_BOXES {
        found.deadlock = analysis::deadlock(level, position);
    }
    found
}

/// The squares that the player can walk to, in reading order.
fn reach(level: &Level, position: &Position) -> Vec<Square> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![position.player()]);
    while let Some(square) = pending.pop() {
        if level.is_floor(square) && !position.has_box(square) && reached.insert(square) {
            pending.extend(Direction::ALL.map(|way| square.step(way)));
        }
    }
    reached.into_iter().collect()
}
