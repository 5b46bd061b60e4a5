//! What only Sokoban has on the board: walks and pushes to a square, overlays, and where the
//! moves went wrong.

mod deadlock;
mod overlays;
mod reverse;
mod route;

use std::sync::Arc;

pub(super) use deadlock::DeadlockFinder;
pub(super) use overlays::OverlayWorker;
pub(super) use route::BoxRoutes;

use super::{BoardView, ShownLine};
use crate::draw::Overlays;
use crate::task::Tasks;
use crate::timeline::Timeline;
use crate::window::session::settings::Settings;
use engine::sokoban::walk::walk;
use engine::sokoban::{Direction, Level, Position, Square, Step};
use engine::{FirstDeadlock, Monitor, Move, Puzzle, State};
use overlays::OverlayQuery;

/// The direction of each step, and whether it moves a box.
type Route = Vec<(Direction, Step)>;

fn position_at(timeline: &Timeline, moves: usize) -> Option<(Arc<Level>, Position)> {
    let Puzzle::Sokoban(level) = timeline.puzzle() else { return None };
    let State::Sokoban(position) = timeline.state_at(moves) else { return None };
    Some((level.clone(), position))
}

/// Walking changes nothing that is explained, so overlays are worked out for this position.
fn after_last_push(timeline: &Timeline) -> Option<(Arc<Level>, Position)> {
    let pushes = timeline.tallies()[timeline.cursor()].key_moves;
    position_at(timeline, timeline.end_of_key_move(pushes))
}

impl BoardView {
    /// The level and the position at the cursor, if this is Sokoban.
    pub fn sokoban(&self) -> Option<(Arc<Level>, Position)> {
        position_at(&self.timeline, self.timeline.cursor())
    }

    pub fn grabbed(&self) -> Option<&BoxRoutes> {
        self.grabbed.as_ref()
    }

    pub fn overlays(&self) -> &Overlays {
        &self.overlay_worker.latest
    }

    /// The first position of all the moves on the board that a quick test has proved lost.
    pub fn first_deadlock(&self) -> Option<&FirstDeadlock> {
        self.deadlock_finder.first.as_ref()
    }

    /// Goes to the end of the moves, and on to their first deadlock once that is found.
    pub fn seek_failure(&mut self) {
        self.seek(f64::INFINITY);
        self.awaits_deadlock = true;
    }

    pub(super) fn update_first_deadlock(&mut self, tasks: &mut Tasks) {
        if self.puzzle().game().can_be_lost && self.is_forward() && !self.ends_solved() {
            self.deadlock_finder.follow(&self.timeline, tasks);
        }
        if let Some(first) = self.first_deadlock().filter(|_| self.awaits_deadlock) {
            self.seek(first.moves as f64);
        }
    }

    /// The box and the direction of the push that lost the level.
    pub fn losing_push(&self) -> Option<(Square, Direction)> {
        let direction = self.mistake?.direction()?;
        Some((self.sokoban()?.1.player().step(direction), direction))
    }

    fn overlay_query(&self, settings: &Settings) -> Option<(Arc<Level>, OverlayQuery)> {
        let (level, position) = after_last_push(&self.timeline)?;
        let query = OverlayQuery {
            position,
            overlays: settings.overlays.clone(),
            shows_reach: (settings.show_reach || self.peeks_at_reach) && self.grabbed.is_none(),
            may_be_lost: !self.ends_solved(),
            is_reverse: self.line == ShownLine::Reverse,
            losing_push: self.losing_push(),
        };
        Some((level, query))
    }

    pub(super) fn update_overlays(&mut self, settings: &Settings, tasks: &mut Tasks) {
        if let Some((level, query)) = self.overlay_query(settings) {
            self.overlay_worker.follow(&level, query, tasks);
        }
    }

    /// For an export: works out the overlays that are on the board, wherever the cursor of a copy of
    /// the timeline stands.
    pub fn explainer(
        &self,
        settings: &Settings,
    ) -> impl Fn(&Timeline, &Monitor) -> Overlays + Send + Sync + use<> {
        let (shown, known) = (self.overlay_query(settings), self.overlays().clone());
        move |timeline, monitor| {
            let (Some((level, shown)), Some((_, position))) = (&shown, after_last_push(timeline))
            else {
                return Overlays::default();
            };
            let losing_push = shown.losing_push.filter(|_| position == shown.position);
            let query = OverlayQuery { position, losing_push, ..shown.clone() };
            overlays::analyse(level, &query, &known, monitor)
        }
    }

    fn follow(&mut self, route: Route) {
        self.touch();
        match self.line {
            _ if route.is_empty() => {}
            ShownLine::Reverse => self.go_backwards(&route),
            _ => self.make(&route.iter().map(|&(way, _)| Move::Sokoban(way)).collect::<Vec<_>>()),
        }
    }

    pub(super) fn go(&mut self, way: Direction, pulls: bool) {
        let has_box = |(_, at): (_, Position)| at.has_box(at.player().step(way.opposite()));
        let pulls = pulls && self.sokoban().is_some_and(has_box);
        self.follow(vec![(way, if pulls { Step::Push } else { Step::Walk })]);
    }

    pub(super) fn walk_to(&mut self, target: Square) {
        let Some((level, position)) = self.sokoban() else { return };
        match walk(&level, &position, target) {
            Some(ways) => self.follow(ways.into_iter().map(|way| (way, Step::Walk)).collect()),
            None if self.line == ShownLine::Reverse => self.jump(&level, target),
            None => self.touch(),
        }
    }

    pub(super) fn grab(&mut self, square: Option<Square>) {
        self.touch();
        self.pause();
        if let (Some(square), Some((level, position))) = (square, self.sokoban())
            && position.has_box(square)
        {
            let pulls = self.line == ShownLine::Reverse;
            self.grabbed = Some(BoxRoutes::new(&level, &position, square, pulls));
        }
    }

    pub(super) fn push_to(&mut self, target: Square) {
        let route = self.grabbed.as_ref().and_then(|routes| routes.to(target));
        self.follow(route.unwrap_or_default());
    }
}
