//! The puzzle on the board, and the line of moves that is being replayed or played on it.

use std::sync::Arc;

use super::overlays::{OverlayQuery, OverlayWorker, Overlays};
use super::{BoxRoutes, Settings, Solution, SolutionId, Waker, route};
use crate::puzzle::{Kind, Move, Puzzle, State};
use crate::sokoban::{Direction, Level, Position, Square};
use crate::timeline::{Heading, Timeline, Unit};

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
    /// The user has left the view alone since a search began, so its answers may take the board.
    pub(super) awaits_answer: bool,
    /// The awaited answer starts playing by itself.
    pub(super) plays_answer: bool,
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
            awaits_answer: false,
            plays_answer: false,
            grabbed: None,
            overlay_worker: OverlayWorker::default(),
            mistake: None,
            plan: None,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.timeline.puzzle()
    }

    pub fn kind(&self) -> Kind {
        self.puzzle().kind()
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

    pub fn grabbed(&self) -> Option<&BoxRoutes> {
        self.grabbed.as_ref()
    }

    /// The state at the cursor.
    pub fn state(&self) -> State {
        self.timeline.state_at(self.timeline.cursor())
    }

    /// The level and the position at the cursor, if this is Sokoban.
    pub fn sokoban(&self) -> Option<(Arc<Level>, Position)> {
        self.sokoban_at(self.timeline.cursor())
    }

    fn sokoban_at(&self, moves: usize) -> Option<(Arc<Level>, Position)> {
        match (self.puzzle(), self.timeline.state_at(moves)) {
            (Puzzle::Sokoban(level), State::Sokoban(position)) => Some((level.clone(), position)),
            _ => None,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.timeline.tallies()[self.timeline.cursor()].placed == self.puzzle().target()
    }

    pub(super) fn ends_solved(&self) -> bool {
        self.timeline.tallies()[self.timeline.len()].placed == self.puzzle().target()
    }

    pub fn overlays(&self) -> &Overlays {
        &self.overlay_worker.latest
    }

    /// Whether the last move of a line of play is the one that solves the puzzle.
    pub(super) fn was_just_solved(&self) -> bool {
        let target = self.puzzle().target();
        let ends_well = matches!(self.timeline.tallies(), [.., a, b] if a.placed < target && b.placed == target);
        self.line == ShownLine::ByHand && ends_well && self.timeline.cursor() == self.timeline.len()
    }

    /// The box and the direction of the push that lost the level, while it is the next move.
    pub fn losing_push(&self) -> Option<(Square, Direction)> {
        let (push, before) = self.mistake.as_ref()?.split_last()?;
        let direction = push.direction().filter(|_| before == self.timeline.moves_made())?;
        Some((self.sokoban()?.1.player().step(direction), direction))
    }

    pub(super) fn tick(&mut self, seconds: f64, settings: &Settings, waker: &Waker) {
        self.timeline.tick(seconds, settings.of(self.kind()).speed);
        // Walking changes nothing that is explained, so only a push asks anew.
        let last_push =
            self.timeline.end_of_push(self.timeline.tallies()[self.timeline.cursor()].pushes);
        if let Some((level, position)) = self.sokoban_at(last_push) {
            let (overlays, may_be_lost) = (settings.overlays.clone(), !self.ends_solved());
            self.overlay_worker.follow(
                &level,
                OverlayQuery { position, overlays, may_be_lost },
                waker,
            );
        }
    }

    /// Steps and moves by hand are never slower than this, in moves a second.
    fn brisk_speed(&self) -> f64 {
        match self.kind() {
            Kind::Sokoban => 12.0,
            Kind::Rotation => 2.5,
        }
    }

    /// The user takes the board over from any search.
    fn touch(&mut self) {
        (self.watching, self.awaits_answer, self.plays_answer) = (false, false, false);
        self.grabbed = None;
    }

    pub(super) fn load(&mut self, line: ShownLine, moves: &[Move]) {
        self.touch();
        (self.line, self.timeline) = (line, Timeline::new(self.puzzle().clone(), moves));
    }

    /// Loads a search's answer with the playhead where the search began, and waits for better ones.
    pub(super) fn receive(&mut self, solution: &Solution, start: usize) {
        self.line = ShownLine::Solution(solution.id);
        self.timeline = Timeline::new(self.puzzle().clone(), &solution.moves);
        self.timeline.seek(start as f64);
        (self.awaits_answer, self.grabbed) = (true, None);
    }

    /// Picks up where `old` was, after the same puzzle has been read again.
    pub(super) fn continue_from(&mut self, old: Self) {
        if old.line == ShownLine::ByHand {
            *self = Self { compared: None, ..old };
        } else if old.timeline.moves() == self.timeline.moves() {
            self.timeline = old.timeline;
        }
    }

    pub(super) fn compare(&mut self, other: Option<&Solution>) {
        self.compared =
            other.map(|other| (other.id, Timeline::new(self.puzzle().clone(), &other.moves)));
    }

    pub(super) fn step(&mut self, heading: Heading, unit: Unit, speed: f64) {
        self.touch();
        let unit = if self.kind() == Kind::Rotation { Unit::Move } else { unit };
        let slowest = if self.line == ShownLine::ByHand { self.brisk_speed() } else { 0.0 };
        self.timeline.step(heading, unit, speed.max(slowest));
    }

    pub(super) fn play(&mut self, heading: Heading) {
        self.touch();
        self.timeline.play(heading);
    }

    pub(super) fn pause(&mut self) {
        self.timeline.pause(self.brisk_speed());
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
            self.timeline.branch(moves, self.brisk_speed());
        }
    }

    fn follow(&mut self, route: Option<Vec<Direction>>) {
        self.grabbed = None;
        if let Some(route) = route.filter(|route| !route.is_empty()) {
            self.make(&route.into_iter().map(Move::Sokoban).collect::<Vec<_>>());
        }
    }

    pub(super) fn walk_to(&mut self, target: Square) {
        let Some((level, position)) = self.sokoban() else { return };
        self.follow(route::walk(&level, &position, target));
    }

    pub(super) fn grab(&mut self, square: Option<Square>) {
        self.touch();
        self.pause();
        if let (Some(square), Some((level, position))) = (square, self.sokoban())
            && position.has_box(square)
        {
            self.grabbed = Some(BoxRoutes::new(&level, &position, square));
        }
    }

    pub(super) fn push_to(&mut self, target: Square) {
        self.follow(self.grabbed.as_ref().and_then(|routes| routes.to(target)));
    }
}
