//! What only Sokoban has on the board: walks and pushes to a square, overlays, and the losing push.

mod overlays;
mod route;

use std::sync::Arc;

pub(super) use overlays::OverlayWorker;
pub(super) use route::BoxRoutes;

use super::BoardView;
use crate::puzzle::{Move, Puzzle, State};
use crate::sokoban::{Direction, Level, Position, Square};
use crate::workspace::{Settings, Waker};
use overlays::{OverlayQuery, Overlays};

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

    /// The box and the direction of the push that lost the level, while it is the next move.
    pub fn losing_push(&self) -> Option<(Square, Direction)> {
        let (push, before) = self.mistake.as_ref()?.split_last()?;
        let direction = push.direction().filter(|_| before == self.timeline.moves_made())?;
        Some((self.sokoban()?.1.player().step(direction), direction))
    }

    pub(super) fn update_overlays(&mut self, settings: &Settings, waker: &Waker) {
        // Walking changes nothing that is explained, so only a push asks anew.
        let last_push = self
            .timeline
            .end_of_key_move(self.timeline.tallies()[self.timeline.cursor()].key_moves);
        if let Some((level, position)) = self.sokoban_at(last_push) {
            let (overlays, may_be_lost) = (settings.overlays.clone(), !self.ends_solved());
            self.overlay_worker.follow(
                &level,
                OverlayQuery { position, overlays, may_be_lost },
                waker,
            );
        }
    }

    fn follow(&mut self, route: Option<Vec<Direction>>) {
        self.grabbed = None;
        if let Some(route) = route.filter(|route| !route.is_empty()) {
            self.make(&route.into_iter().map(Move::Sokoban).collect::<Vec<_>>());
        }
    }

    pub(in crate::workspace) fn walk_to(&mut self, target: Square) {
        let Some((level, position)) = self.sokoban() else { return };
        self.follow(route::walk(&level, &position, target));
    }

    pub(in crate::workspace) fn grab(&mut self, square: Option<Square>) {
        self.touch();
        self.pause();
        if let (Some(square), Some((level, position))) = (square, self.sokoban())
            && position.has_box(square)
        {
            self.grabbed = Some(BoxRoutes::new(&level, &position, square));
        }
    }

    pub(in crate::workspace) fn push_to(&mut self, target: Square) {
        self.follow(self.grabbed.as_ref().and_then(|routes| routes.to(target)));
    }
}
