//! The user's own moves on the board: making them, and undoing each click or drag as a whole.

use engine::Move;

use super::{BoardView, ShownLine};
use crate::library::GameInProgress;
use crate::timeline::{Heading, Unit};

impl BoardView {
    pub fn load_game(&mut self, game: GameInProgress) {
        self.load(ShownLine::Game, &game.moves);
        self.timeline.seek(game.moves_made().len() as f64);
        (self.gestures, self.had_help) = (game.gestures, game.had_help);
        self.stored_cursor = Some(self.timeline.cursor());
    }

    /// Whether the game has changed since this was last asked.
    pub fn take_game_change(&mut self) -> bool {
        let cursor = self.timeline.cursor();
        self.line.is_played() && self.stored_cursor.replace(cursor) != Some(cursor)
    }

    /// The `old` game, with its forward moves or its reverse play replaced by those on the board.
    pub fn game(&self, old: &GameInProgress) -> GameInProgress {
        if self.line == ShownLine::Reverse {
            return GameInProgress { ending: self.ending().or(old.ending.clone()), ..old.clone() };
        }
        GameInProgress {
            moves: self.timeline.moves().to_vec(),
            undone: self.timeline.len() - self.timeline.cursor(),
            gestures: self.gestures.clone(),
            had_help: self.had_help,
            ending: old.ending.clone(),
        }
    }

    /// Whether the last move of the game is the one that solves the puzzle.
    pub fn was_just_solved(&self) -> bool {
        let (target, tallies) = (self.puzzle().target(), self.timeline.tallies());
        let ends_well = matches!(tallies, [.., a, b] if a.placed < target && b.placed == target);
        self.line == ShownLine::Game && ends_well && self.timeline.cursor() == self.timeline.len()
    }

    /// Converts a place on the timeline to the number of moves played, or back. The two differ in
    /// reverse play, which begins at the timeline's end.
    fn as_played(&self, count: usize) -> usize {
        if self.line == ShownLine::Reverse { self.timeline.len() - count } else { count }
    }

    /// The number of moves that Undo can take back.
    pub fn moves_played(&self) -> usize {
        self.as_played(self.timeline.cursor())
    }

    /// Takes note that the next `count` moves replace those that were undone.
    pub(super) fn begin_gesture(&mut self, count: usize) {
        let played = self.moves_played();
        self.gestures.retain(|gesture| gesture.end <= played);
        self.gestures.extend((count > 1).then_some(played..played + count));
        (self.selection, self.stored_cursor) = (None, None);
    }

    /// Plays `moves` forwards from the cursor. Bumping into a wall changes nothing.
    pub fn make(&mut self, moves: &[Move]) {
        self.touch();
        let is_legal = self.puzzle().play(&mut self.state(), moves).is_ok();
        if self.line == ShownLine::Game && is_legal && !moves.is_empty() {
            self.had_help &= self.moves_played() > 0;
            self.begin_gesture(moves.len());
            self.deadlock_finder
                .forget_after(self.timeline.tallies()[self.timeline.cursor()].key_moves);
            self.timeline.branch(moves, self.puzzle().game().brisk_speed);
        }
    }

    /// Undoes or redoes what one key, click, drag or hint did. In Study that is a key move.
    pub(super) fn undo_or_redo(&mut self, heading: Heading, speed: f64) {
        if !self.line.is_played() {
            return self.step(heading, Unit::KeyMove, speed);
        }
        self.touch();
        let played = self.moves_played();
        let gesture = |step: usize| {
            let found = self.gestures.iter().find(|gesture| gesture.contains(&step));
            found.cloned().unwrap_or(step..step + 1)
        };
        let target = match heading {
            Heading::Backward => gesture(played.saturating_sub(1)).start,
            Heading::Forward => gesture(played).end.min(self.timeline.len()),
        };
        self.timeline.go_to(self.as_played(target), self.puzzle().game().brisk_speed);
    }
}
