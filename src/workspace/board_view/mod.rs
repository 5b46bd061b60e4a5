//! The puzzle on the board, and the line of moves that is being replayed or played on it.

mod sokoban;

use std::sync::Arc;

use super::{Settings, Waker};
use crate::collection::{ScoredSolution, SolutionId};
use crate::puzzle::{Move, Puzzle, State};
use crate::timeline::{Heading, Timeline, Unit};
use sokoban::{BoxRoutes, OverlayWorker};

/// Whose moves the timeline holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShownLine {
    Empty,
    Solution(SolutionId),
    ByHand,
}

#[derive(Debug)]
pub(crate) struct BoardView {
    timeline: Timeline,
    line: ShownLine,
    /// A second solution, to lay over the first on the plot.
    compared: Option<(SolutionId, Timeline)>,
    /// The board shows the search's best position in place of the timeline.
    pub watching: bool,
    /// The user has left the board alone since a search began, so its solutions may take the board.
    pub(super) awaits_solution: bool,
    /// The awaited solution starts playing by itself.
    pub(super) plays_solution: bool,
    grabbed: Option<BoxRoutes>,
    overlay_worker: OverlayWorker,
    /// The moves up to and including the push that lost the level.
    pub(super) mistake: Option<Vec<Move>>,
    /// A solution that a hint came from; it gives the next hints at once.
    pub(super) plan: Option<Arc<[Move]>>,
}

impl BoardView {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self {
            timeline: Timeline::new(puzzle, &[]),
            line: ShownLine::Empty,
            compared: None,
            watching: false,
            awaits_solution: false,
            plays_solution: false,
            grabbed: None,
            overlay_worker: OverlayWorker::default(),
            mistake: None,
            plan: None,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.timeline.puzzle()
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn line(&self) -> ShownLine {
        self.line
    }

    pub fn compared(&self) -> Option<&(SolutionId, Timeline)> {
        self.compared.as_ref().filter(|(id, _)| self.line != ShownLine::Solution(*id))
    }

    /// Whether the solution is on the board or on the plot.
    pub(super) fn uses(&self, id: SolutionId) -> bool {
        self.line == ShownLine::Solution(id)
            || self.compared().is_some_and(|(other, _)| *other == id)
    }

    /// The state at the cursor.
    pub fn state(&self) -> State {
        self.timeline.state_at(self.timeline.cursor())
    }

    pub fn is_solved(&self) -> bool {
        self.timeline.tallies()[self.timeline.cursor()].placed == self.puzzle().target()
    }

    pub(super) fn ends_solved(&self) -> bool {
        self.timeline.tallies()[self.timeline.len()].placed == self.puzzle().target()
    }

    /// Whether the last move of a line of play is the one that solves the puzzle.
    pub(super) fn was_just_solved(&self) -> bool {
        let (target, tallies) = (self.puzzle().target(), self.timeline.tallies());
        let ends_well = matches!(tallies, [.., a, b] if a.placed < target && b.placed == target);
        self.line == ShownLine::ByHand && ends_well && self.timeline.cursor() == self.timeline.len()
    }

    pub(super) fn tick(&mut self, seconds: f64, settings: &Settings, waker: &Waker) {
        self.timeline.tick(seconds, settings.of(self.puzzle().kind()).speed);
        self.update_overlays(settings, waker);
    }

    /// The user takes the board over from any search.
    fn touch(&mut self) {
        (self.watching, self.awaits_solution, self.plays_solution) = (false, false, false);
        self.grabbed = None;
    }

    pub(super) fn load(&mut self, line: ShownLine, moves: &[Move]) {
        self.touch();
        (self.line, self.timeline) = (line, Timeline::new(self.puzzle().clone(), moves));
    }

    /// Loads a search's solution with the playhead where the search began, and waits for better
    /// ones.
    pub(super) fn receive(&mut self, solution: &ScoredSolution, start: usize) {
        self.line = ShownLine::Solution(solution.id);
        self.timeline = Timeline::new(self.puzzle().clone(), &solution.moves);
        self.timeline.seek(start as f64);
        (self.awaits_solution, self.grabbed) = (true, None);
    }

    /// Picks up where `old` was, after the same puzzle has been read again.
    pub(super) fn continue_from(&mut self, old: Self) {
        if old.line == ShownLine::ByHand {
            *self = Self { compared: None, ..old };
        } else if old.timeline.moves() == self.timeline.moves() {
            self.timeline = old.timeline;
        }
    }

    pub(super) fn compare(&mut self, other: Option<&ScoredSolution>) {
        self.compared =
            other.map(|other| (other.id, Timeline::new(self.puzzle().clone(), &other.moves)));
    }

    pub(super) fn step(&mut self, heading: Heading, unit: Unit, speed: f64) {
        self.touch();

        let slowest =
            if self.line == ShownLine::ByHand { self.puzzle().game().brisk_speed } else { 0.0 };
        self.timeline.step(heading, unit, speed.max(slowest));
    }

    pub(super) fn play(&mut self, heading: Heading) {
        self.touch();
        self.timeline.play(heading);
    }

    pub(super) fn pause(&mut self) {
        self.timeline.pause(self.puzzle().game().brisk_speed);
    }

    pub(super) fn seek(&mut self, playhead: f64) {
        self.touch();
        self.timeline.seek(playhead);
    }

    /// Plays `moves` by hand from the cursor. Bumping into a wall changes nothing.
    pub(super) fn make(&mut self, moves: &[Move]) {
        self.touch();
        let is_legal = self.puzzle().play(&mut self.state(), moves).is_ok();
        let is_idle = moves.is_empty() && self.line == ShownLine::ByHand;
        if is_legal && !is_idle {
            self.line = ShownLine::ByHand;
            self.timeline.branch(moves, self.puzzle().game().brisk_speed);
        }
    }
}
