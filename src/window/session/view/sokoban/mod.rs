//! What only Sokoban has on the board: walks and pushes to a square, overlays, and the losing push.

mod overlays;
mod reverse;
mod route;

use std::sync::Arc;

pub(super) use overlays::OverlayWorker;
pub(super) use route::BoxRoutes;

use super::{BoardView, ShownLine};
use crate::task::Tasks;
use crate::window::session::settings::Settings;
use engine::sokoban::walk::walk;
use engine::sokoban::{Direction, Level, Position, Square, Step};
use engine::{Move, Puzzle, State};
use overlays::{OverlayQuery, Overlays};

/// The direction of each step, and whether it moves a box.
type Route = Vec<(Direction, Step)>;

impl BoardView {
    /// The level and the position at the cursor, if this is Sokoban.
    pub fn sokoban(&self) -> Option<(Arc<Level>, Position)> {
        self.sokoban_at(self.timeline.cursor())
    }

    fn sokoban_at(&self, moves: usize) -> Option<(Arc<Level>, Position)> {
        let Puzzle::Sokoban(level) = self.puzzle() else { return None };
        let State::Sokoban(position) = self.timeline.state_at(moves) else { return None };
        Some((level.clone(), position))
    }

    pub fn grabbed(&self) -> Option<&BoxRoutes> {
        self.grabbed.as_ref()
    }

    pub fn overlays(&self) -> &Overlays {
        &self.overlay_worker.latest
    }

    /// The box and the direction of the push that lost the level.
    pub fn losing_push(&self) -> Option<(Square, Direction)> {
        let direction = self.mistake?.direction()?;
        Some((self.sokoban()?.1.player().step(direction), direction))
    }

    pub(super) fn update_overlays(&mut self, settings: &Settings, tasks: &mut Tasks) {
        // Walking changes nothing that is explained, so the query is for the last push.
        let pushes = self.timeline.tallies()[self.timeline.cursor()].key_moves;
        if let Some((level, position)) = self.sokoban_at(self.timeline.end_of_key_move(pushes)) {
            let (overlays, may_be_lost) = (settings.overlays.clone(), !self.ends_solved());
            let query = OverlayQuery { position, overlays, may_be_lost };
            self.overlay_worker.follow(&level, query, tasks);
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
