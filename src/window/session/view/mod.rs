//! The puzzle on the board, and the line of moves that is being replayed or played on it.

mod game;
mod sokoban;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use engine::sokoban::{Direction, Square};
use engine::{Cell, Figure, Move, Puzzle, ScoredSolution, SolutionId, State};
use serde::{Deserialize, Serialize};

use crate::draw::Orientation;
use crate::task::Tasks;
use crate::timeline::{Frame, Heading, Timeline, Unit};
use crate::window::session::settings::{Mode, Settings};
use sokoban::{BoxRoutes, DeadlockFinder, OverlayWorker};

/// Whose moves the timeline holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShownLine {
    Empty,
    Solution(SolutionId),
    /// Moves that are shown but are not among the solutions.
    Unkept,
    /// The user's own game.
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
pub struct Zoom {
    /// The side of a cell, in points.
    pub cell: f32,
    /// From the middle of its panel to the middle of the board.
    pub pan: [f32; 2],
}

/// Something that the user asks of the board which adds no move to it.
#[derive(Clone, Debug, PartialEq)]
pub enum BoardCommand {
    Step(Heading),
    Play(Heading),
    Pause,
    Seek(f64),
    /// Takes back what one key, click, drag or hint did. In Study it goes back one push or op.
    Undo,
    Redo,
    /// An empty range takes the selection away.
    SelectMoves(Range<usize>),
    Zoom(Option<Zoom>),
    /// Shows the board a quarter turn further clockwise.
    TurnView,
    MirrorView,
    /// Shows where the player can walk to until the board is next touched, or hides it again.
    PeekAtReach,
    /// Shows the running search's best position, or the moves again.
    Watch(bool),
    /// Shows the best position that the run with this number had at that time.
    ShowMoment {
        run: usize,
        seconds: f32,
    },
    /// Shows the board as it would be with this move in place of the last.
    Preview(Option<Move>),
}

/// A move that the user makes with a key or the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandMove {
    Move(Move),
    /// One square in Sokoban, this `way` on the screen. In reverse play it only walks, unless it
    /// `pulls` a box along.
    Go {
        way: Direction,
        pulls: bool,
    },
    WalkTo(Square),
    /// Picks up the box on this square, or lets go.
    Grab(Option<Square>),
    /// Pushes the box that was picked up to this square.
    PushTo(Square),
}

/// A search at one time.
#[derive(Clone, Debug)]
pub struct Moment {
    pub seconds: f32,
    pub headline: Option<Figure>,
    pub position: State,
    pub heat: Arc<[(Cell, u32)]>,
    pub deadlock_count: usize,
}

/// What the board shows of a search.
pub struct WatchedMoment {
    pub moment: Moment,
    pub deadlocks: Vec<Arc<[Cell]>>,
}

#[derive(Debug)]
pub struct BoardView {
    timeline: Timeline,
    line: ShownLine,
    line_id: u64,
    /// By these two checksums, the puzzle and its solution are found again after a restart.
    pub puzzle_checksum: u32,
    pub(super) line_checksum: u32,
    pub zoom: Option<Zoom>,
    /// How the board lies on the screen. The moves are the same in every one.
    pub orientation: Orientation,
    /// The moves that are chosen for copying or shortening.
    selection: Option<Range<usize>>,
    /// The runs of moves that are undone as a whole.
    gestures: Vec<Range<usize>>,
    pub had_help: bool,
    /// The cursor when the game was last stored. None if moves have been made since.
    stored_cursor: Option<usize>,
    /// A second solution, which steps along beside the first.
    compared: Option<(SolutionId, Timeline)>,
    /// The board shows the search's best position in place of the timeline.
    pub watching: bool,
    /// The run and the time whose best position the board shows in place of the timeline.
    pub moment: Option<(usize, f32)>,
    /// A move that the board shows in place of the last one.
    pub preview: Option<Move>,
    /// The user has left the board alone since a search began, so its solutions may take the board.
    pub awaits_solution: bool,
    /// The awaited solution starts playing by itself.
    pub plays_solution: bool,
    grabbed: Option<BoxRoutes>,
    peeks_at_reach: bool,
    overlay_worker: OverlayWorker,
    deadlock_finder: DeadlockFinder,
    /// The user has left these moves alone since they were loaded, so the board may go to their
    /// first deadlock.
    awaits_deadlock: bool,
    /// The push that lost the level. It is the next move, and is shown until the board is touched.
    pub mistake: Option<Move>,
}

/// Differs from every number that it has given before.
pub fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl BoardView {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle_checksum: puzzle.checksum(&[]),
            timeline: Timeline::new(puzzle, &[]),
            line: ShownLine::Empty,
            line_id: unique_number(),
            line_checksum: 0,
            zoom: None,
            orientation: Orientation::UPRIGHT,
            selection: None,
            gestures: Vec::new(),
            had_help: false,
            stored_cursor: None,
            compared: None,
            watching: false,
            moment: None,
            preview: None,
            awaits_solution: false,
            plays_solution: false,
            grabbed: None,
            peeks_at_reach: false,
            overlay_worker: OverlayWorker::default(),
            deadlock_finder: DeadlockFinder::default(),
            awaits_deadlock: false,
            mistake: None,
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

    /// Changes whenever other moves are loaded, so that a screen can tell when what it knows about
    /// the old ones is out of date.
    pub fn line_id(&self) -> u64 {
        self.line_id
    }

    pub fn mode(&self) -> Mode {
        if self.line.is_played() { Mode::Play } else { Mode::Study }
    }

    pub fn selection(&self) -> Option<Range<usize>> {
        self.selection.clone()
    }

    pub fn compared(&self) -> Option<&(SolutionId, Timeline)> {
        let compared = self.compared.as_ref().filter(|_| !self.line.is_played());
        compared.filter(|(id, _)| self.line != ShownLine::Solution(*id))
    }

    /// Whether the solution is on the board or beside it.
    pub fn uses(&self, id: SolutionId) -> bool {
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

    /// Whether the moves lead from the puzzle's start. In reverse play they do not.
    pub fn is_forward(&self) -> bool {
        self.line != ShownLine::Reverse
    }

    pub fn apply(&mut self, command: BoardCommand, settings: &Settings) {
        let speed = settings.of(self.puzzle().kind()).speed;
        match command {
            BoardCommand::Step(heading) => self.step(heading, settings.step_unit(), speed),
            BoardCommand::Play(heading) => self.play(heading),
            BoardCommand::Pause => self.pause(),
            BoardCommand::Seek(playhead) => self.seek(playhead),
            BoardCommand::Undo => self.undo_or_redo(Heading::Backward, speed),
            BoardCommand::Redo => self.undo_or_redo(Heading::Forward, speed),
            BoardCommand::SelectMoves(moves) => {
                let fits = !moves.is_empty() && moves.end <= self.timeline.len();
                (self.selection, self.awaits_solution) = (fits.then_some(moves), false);
            }
            BoardCommand::Zoom(zoom) => self.zoom = zoom,
            BoardCommand::TurnView => self.orient(self.orientation.turned(), |[x, y]| [-y, x]),
            BoardCommand::MirrorView => self.orient(self.orientation.mirrored(), |[x, y]| [-x, y]),
            BoardCommand::PeekAtReach => self.peeks_at_reach ^= true,
            BoardCommand::Watch(watching) => (self.watching, self.moment) = (watching, None),
            BoardCommand::ShowMoment { run, seconds } => {
                self.pause();
                (self.watching, self.plays_solution) = (false, false);
                self.moment = Some((run, seconds));
            }
            BoardCommand::Preview(step) => self.preview = step,
        }
    }

    /// A zoomed board keeps the same part in view, since its pan is `carried` along.
    fn orient(&mut self, orientation: Orientation, carried: fn([f32; 2]) -> [f32; 2]) {
        self.orientation = orientation;
        self.zoom = self.zoom.map(|zoom| Zoom { pan: carried(zoom.pan), ..zoom });
    }

    pub fn move_by_hand(&mut self, input: HandMove) {
        match input {
            HandMove::Move(step) => self.make(&[step]),
            HandMove::Go { way, pulls } => self.go(self.orientation.way_on_board(way), pulls),
            HandMove::WalkTo(square) => self.walk_to(square),
            HandMove::Grab(square) => self.grab(square),
            HandMove::PushTo(square) => self.push_to(square),
        }
    }

    pub fn tick(&mut self, seconds: f64, settings: &Settings, tasks: &mut Tasks) {
        self.timeline.tick(seconds, settings.of(self.puzzle().kind()).speed);
        self.update_first_deadlock(tasks);
        self.update_overlays(settings, tasks);
    }

    /// Called for whatever the user does on the board. From then on no search may change the board.
    fn touch(&mut self) {
        (self.watching, self.awaits_solution, self.plays_solution) = (false, false, false);
        (self.grabbed, self.mistake, self.moment, self.preview) = (None, None, None, None);
        (self.peeks_at_reach, self.awaits_deadlock) = (false, false);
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

    pub fn load(&mut self, line: ShownLine, moves: &[Move]) {
        self.touch();
        self.set_line(line, moves);
        self.awaits_deadlock = !line.is_played();
    }

    fn set_line(&mut self, line: ShownLine, moves: &[Move]) {
        (self.line, self.timeline) = (line, Timeline::new(self.puzzle().clone(), moves));
        (self.selection, self.gestures, self.line_id) = (None, Vec::new(), unique_number());
        self.deadlock_finder = DeadlockFinder::default();
        if matches!(line, ShownLine::Solution(_)) {
            self.line_checksum = self.puzzle().checksum(moves);
        }
    }

    /// Loads a search's solution with the playhead where the search began, and waits for better
    /// ones.
    pub fn receive(&mut self, solution: &ScoredSolution, start: usize) {
        self.set_line(ShownLine::Solution(solution.id), &solution.moves);
        self.timeline.seek(start as f64);
        (self.awaits_solution, self.grabbed) = (true, None);
    }

    pub fn compare(&mut self, other: Option<&ScoredSolution>) {
        self.compared =
            other.map(|other| (other.id, Timeline::new(self.puzzle().clone(), &other.moves)));
    }

    /// Stops comparing with a solution that is gone.
    pub fn forget(&mut self, id: SolutionId) {
        self.compared.take_if(|(compared, _)| *compared == id);
    }

    fn step(&mut self, heading: Heading, unit: Unit, speed: f64) {
        self.touch();
        let slowest = if self.line.is_played() { self.puzzle().game().brisk_speed } else { 0.0 };
        self.timeline.step(heading, unit, speed.max(slowest));
    }

    pub fn play(&mut self, heading: Heading) {
        self.touch();
        self.timeline.play(heading);
    }

    pub fn pause(&mut self) {
        self.timeline.pause(self.puzzle().game().brisk_speed);
    }

    pub fn seek(&mut self, playhead: f64) {
        self.touch();
        self.timeline.seek(playhead);
    }
}
