//! The puzzle on the board, and the line of moves that is being replayed or played on it.

mod game;
mod rotation;
mod sokoban;

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use rotation::Candidate;

use super::editing::Edits;
use super::{Mode, Settings, Waker};
use crate::collection::{ScoredSolution, SolutionId};
use crate::puzzle::{Move, Puzzle, State};
use crate::timeline::{Frame, Heading, Timeline, Unit};
use rotation::OpExplainer;
use sokoban::{BoxRoutes, OverlayWorker};

/// Whose moves the timeline holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShownLine {
    Empty,
    Solution(SolutionId),
    /// Moves that are only looked at.
    Unkept,
    /// The user's own.
    Game,
    /// The user's own, played backwards from the goals.
    Reverse,
}

impl ShownLine {
    pub fn is_played(self) -> bool {
        matches!(self, Self::Game | Self::Reverse)
    }
}

/// A board that is drawn larger than fits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Zoom {
    /// The side of a cell, in points.
    pub cell: f32,
    /// From the middle of its panel to the middle of the board.
    pub pan: [f32; 2],
}

#[derive(Debug)]
pub(crate) struct BoardView {
    timeline: Timeline,
    line: ShownLine,
    puzzle_checksum: u32,
    /// Of the solution on the board.
    line_checksum: u32,
    pub zoom: Option<Zoom>,
    /// The moves that are chosen for copying or shortening.
    selection: Option<Range<usize>>,
    /// As in the game that is on the board.
    gestures: Vec<Range<usize>>,
    pub(super) had_help: bool,
    /// The cursor when the game was last noted, unless moves have been made since.
    noted_cursor: Option<usize>,
    /// A second solution, which steps along beside the first.
    compared: Option<(SolutionId, Timeline)>,
    /// The board shows the search's best position in place of the timeline.
    pub watching: bool,
    /// Or it shows the best position of the run with this number, so many seconds in.
    pub moment: Option<(usize, f32)>,
    /// Or it shows this move in place of the last.
    pub preview: Option<Move>,
    pub edits: Edits,
    explainer: OpExplainer,
    /// The user has left the board alone since a search began, so its solutions may take the board.
    pub(super) awaits_solution: bool,
    /// The awaited solution starts playing by itself.
    pub(super) plays_solution: bool,
    grabbed: Option<BoxRoutes>,
    overlay_worker: OverlayWorker,
    /// The push that lost the level. It is the next move, and is shown until the board is touched.
    pub(super) mistake: Option<Move>,
    /// A solution that a hint came from; it gives the next hints at once.
    pub(super) plan: Option<Arc<[Move]>>,
}

impl BoardView {
    pub(super) fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle_checksum: puzzle.checksum(&[]),
            timeline: Timeline::new(puzzle, &[]),
            line: ShownLine::Empty,
            line_checksum: 0,
            zoom: None,
            selection: None,
            gestures: Vec::new(),
            had_help: false,
            noted_cursor: None,
            compared: None,
            watching: false,
            moment: None,
            preview: None,
            edits: Edits::default(),
            explainer: OpExplainer::default(),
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

    pub fn mode(&self) -> Mode {
        if self.line.is_played() { Mode::Play } else { Mode::Study }
    }

    pub(super) fn puzzle_checksum(&self) -> u32 {
        self.puzzle_checksum
    }

    pub(super) fn line_checksum(&self) -> u32 {
        self.line_checksum
    }

    pub fn selection(&self) -> Option<Range<usize>> {
        self.selection.clone()
    }

    pub(super) fn select(&mut self, moves: Range<usize>) {
        self.awaits_solution = false;
        self.selection = Some(moves).filter(|it| !it.is_empty() && it.end <= self.timeline.len());
    }

    pub fn compared(&self) -> Option<&(SolutionId, Timeline)> {
        self.compared
            .as_ref()
            .filter(|(id, _)| self.line != ShownLine::Solution(*id) && !self.line.is_played())
    }

    /// Whether the solution is on the board or beside it.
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

    pub fn ends_solved(&self) -> bool {
        self.timeline.tallies()[self.timeline.len()].placed == self.puzzle().target()
    }

    pub(super) fn tick(&mut self, seconds: f64, settings: &Settings, waker: &Waker) {
        self.timeline.tick(seconds, settings.of(self.puzzle().kind()).speed);
        self.update_overlays(settings, waker);
        self.explain_op(settings.explain_ops, waker);
    }

    /// The user takes the board over from any search.
    fn touch(&mut self) {
        (self.watching, self.awaits_solution, self.plays_solution) = (false, false, false);
        (self.grabbed, self.mistake, self.moment, self.preview) = (None, None, None, None);
    }

    pub(super) fn show_moment(&mut self, run: usize, seconds: f32) {
        self.pause();
        (self.watching, self.plays_solution, self.moment) = (false, false, Some((run, seconds)));
    }

    /// What to draw, unless a search is being watched.
    pub fn frame(&self) -> Frame {
        let previewed = self.preview.and_then(|step| {
            let mut state = self.timeline.state_at(self.timeline.cursor().checked_sub(1)?);
            self.puzzle().apply(&mut state, step).ok()?;
            Some(Frame { previous: Some(step), ..Frame::still(state) })
        });
        previewed.unwrap_or_else(|| self.timeline.frame())
    }

    pub(super) fn load(&mut self, line: ShownLine, moves: &[Move]) {
        self.touch();
        self.set_line(line, moves);
    }

    fn set_line(&mut self, line: ShownLine, moves: &[Move]) {
        (self.line, self.timeline) = (line, Timeline::new(self.puzzle().clone(), moves));
        (self.selection, self.gestures, self.edits) = (None, Vec::new(), Edits::default());
        if matches!(line, ShownLine::Solution(_)) {
            self.line_checksum = self.puzzle().checksum(moves);
        }
    }

    /// Loads a search's solution with the playhead where the search began, and waits for better
    /// ones.
    pub(super) fn receive(&mut self, solution: &ScoredSolution, start: usize) {
        self.set_line(ShownLine::Solution(solution.id), &solution.moves);
        self.timeline.seek(start as f64);
        (self.awaits_solution, self.grabbed) = (true, None);
    }

    pub(super) fn compare(&mut self, other: Option<&ScoredSolution>) {
        self.compared =
            other.map(|other| (other.id, Timeline::new(self.puzzle().clone(), &other.moves)));
    }

    /// Stops comparing with a solution that is gone.
    pub(super) fn forget(&mut self, id: SolutionId) {
        self.compared.take_if(|(compared, _)| *compared == id);
    }

    pub(super) fn step(&mut self, heading: Heading, unit: Unit, speed: f64) {
        self.touch();
        let slowest = if self.line.is_played() { self.puzzle().game().brisk_speed } else { 0.0 };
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
}
