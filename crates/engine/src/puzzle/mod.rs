//! One set of types for both kinds of puzzle, so that nothing above it needs two.

mod analysis;
mod canonical;
mod effect;
mod first_deadlock;
mod game;
mod misreading;
mod notation;
mod solve;

use std::cmp::Reverse;
use std::sync::Arc;

pub use analysis::{Analysis, duplicates};
pub use canonical::{Canonical, Ending};
pub use effect::Effect;
pub use first_deadlock::FirstDeadlock;
pub use game::Game;
pub use misreading::Misreading;
pub(crate) use notation::from_directions;
pub use notation::{directions, from_ops, ops, read_lurd};
pub(crate) use solve::thread_pool;
pub use solve::{Objective, SolveError};

use crate::message::Message;
use crate::options::{Method, Metric};
use crate::rotation::{Board, Op};
use crate::sokoban::analysis::Deadlock;
pub use crate::sokoban::metrics::SecondaryMetrics;
use crate::sokoban::{Direction, Level, Position, Step};

/// Which game a puzzle belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Push every box onto a goal.
    Sokoban,
    /// Turn squares until equal numbers touch.
    Rotation,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Sokoban, Self::Rotation];

    /// The name used in JSON output.
    pub fn name(self) -> &'static str {
        self.game().name
    }

    pub fn methods(self) -> &'static [Method] {
        self.game().methods
    }

    pub fn game(self) -> &'static Game {
        match self {
            Self::Sokoban => &game::SOKOBAN,
            Self::Rotation => &game::ROTATION,
        }
    }
}

/// A puzzle of either kind. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    Sokoban(Arc<Level>),
    /// A rotation board as it starts.
    Rotation(Arc<Board>),
}

/// What moves change.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// The player and the boxes.
    Sokoban(Position),
    /// The whole board.
    Rotation(Board),
}

/// One step of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A walk or a push; the position decides which.
    Sokoban(Direction),
    /// A quarter turn.
    Rotation(Op),
}

/// What a list of legal moves achieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// Sokoban moves, or contest ops: a counterclockwise turn counts as three.
    pub moves: usize,
    /// Sokoban pushes; 0 for rotation.
    pub pushes: usize,
    /// Sokoban runs of pushes in one direction with no walk between them; 0 for rotation.
    pub box_lines: usize,
    /// Boxes on goals, or pairs, at the end.
    pub placed: usize,
    /// The value of `placed` that solves the puzzle.
    pub target: usize,
}

impl Score {
    pub fn is_solved(&self) -> bool {
        self.placed == self.target
    }

    pub fn length_in(self, metric: Metric) -> usize {
        match metric {
            Metric::Pushes => self.pushes,
            Metric::BoxLines => self.box_lines,
            Metric::Moves | Metric::Ops => self.moves,
        }
    }

    /// The better score ranks lower: most placed, then fewest in `metric`, which by default is pushes,
    /// then fewest moves and pushes.
    pub fn rank(self, metric: Option<Metric>) -> (Reverse<usize>, usize, usize, usize) {
        let first = self.length_in(metric.unwrap_or(Metric::Pushes));
        (Reverse(self.placed), first, self.moves, self.pushes)
    }
}

/// The first move of a list that the rules forbid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalStep {
    /// Its place in the list, from 1.
    pub step: usize,
    pub reason: Message,
}

error_messages!(IllegalStep {
    Self { step, reason, .. } => message!("step {step} is illegal: {reason}", step, reason),
});

impl Puzzle {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Sokoban(_) => Kind::Sokoban,
            Self::Rotation(_) => Kind::Rotation,
        }
    }

    pub fn game(&self) -> &'static Game {
        self.kind().game()
    }

    pub fn start(&self) -> State {
        match self {
            Self::Sokoban(level) => State::Sokoban(level.start().clone()),
            Self::Rotation(board) => State::Rotation(Board::clone(board)),
        }
    }

    /// Plays `moves` on `state` and scores them. After an error, `state` is the one before the
    /// illegal move.
    pub fn play(&self, state: &mut State, moves: &[Move]) -> Result<Score, IllegalStep> {
        let (mut count, mut pushes, mut box_lines, mut last_push) = (0, 0, 0, None);
        for (index, &step) in moves.iter().enumerate() {
            let illegal = |reason| IllegalStep { step: index + 1, reason };
            let is_key = self.apply(state, step).map_err(illegal)?;
            let push = step.direction().filter(|_| is_key);
            pushes += usize::from(push.is_some());
            box_lines += usize::from(push.is_some() && push != last_push);
            last_push = push;
            count += step.op().map_or(1, |op| op.as_clockwise().len());
        }
        Ok(Score {
            moves: count,
            pushes,
            box_lines,
            placed: self.placed(state),
            target: self.target(),
        })
    }

    /// Scores `moves` from the start.
    pub fn score(&self, moves: &[Move]) -> Result<Score, IllegalStep> {
        self.play(&mut self.start(), moves)
    }

    pub fn score_if_solved(&self, moves: &[Move]) -> Option<Score> {
        self.score(moves).ok().filter(Score::is_solved)
    }

    /// Why `state` cannot be solved any more, if a quick test proves that. `None` promises nothing.
    /// A rotation board can always be solved.
    pub fn deadlock(&self, state: &State) -> Option<Deadlock> {
        match (self, state) {
            (Self::Sokoban(level), State::Sokoban(position)) if level.fits(position) => {
                crate::sokoban::analysis::deadlock(level, position)
            }
            _ => None,
        }
    }

    /// `None` for a rotation board.
    pub fn secondary_metrics(&self, moves: &[Move]) -> Option<SecondaryMetrics> {
        let Self::Sokoban(level) = self else { return None };
        Some(SecondaryMetrics::of(level, &directions(moves)))
    }

    /// Makes one move, or says why it is illegal. Returns whether it is a key move, one that can
    /// change what is placed: a push or an op, but not a walk.
    pub fn apply(&self, state: &mut State, step: Move) -> Result<bool, Message> {
        match (self, state, step) {
            (Self::Sokoban(level), State::Sokoban(position), Move::Sokoban(direction)) => {
                Ok(level.apply(position, direction)? == Step::Push)
            }
            (Self::Rotation(_), State::Rotation(board), Move::Rotation(op)) => {
                Ok(board.apply(op).map(|()| true)?)
            }
            _ => Err(message!("it belongs to another kind of puzzle")),
        }
    }

    pub fn is_solved(&self, state: &State) -> bool {
        self.placed(state) == self.target()
    }

    /// Boxes on goals, or pairs.
    pub fn placed(&self, state: &State) -> usize {
        match (self, state) {
            (Self::Sokoban(level), State::Sokoban(position)) => {
                position.boxes().iter().filter(|&&square| level.is_goal(square)).count()
            }
            (Self::Rotation(_), State::Rotation(board)) => board.pairs(),
            _ => 0,
        }
    }

    /// The number of goals, or the most pairs.
    pub fn target(&self) -> usize {
        match self {
            Self::Sokoban(level) => level.goals().len(),
            Self::Rotation(board) => board.max_pairs(),
        }
    }
}

impl From<Level> for Puzzle {
    fn from(level: Level) -> Self {
        Self::Sokoban(Arc::new(level))
    }
}

impl From<Board> for Puzzle {
    fn from(board: Board) -> Self {
        Self::Rotation(Arc::new(board))
    }
}

impl Move {
    /// The moves that do the same and that the contest allows: no counterclockwise ops.
    pub fn as_allowed(self) -> impl Iterator<Item = Self> {
        let clockwise = self.op().into_iter().flat_map(Op::as_clockwise).map(Self::Rotation);
        self.direction().map(Self::Sokoban).into_iter().chain(clockwise)
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Sokoban(direction) => Some(direction),
            Self::Rotation(_) => None,
        }
    }

    pub fn op(self) -> Option<Op> {
        match self {
            Self::Sokoban(_) => None,
            Self::Rotation(op) => Some(op),
        }
    }
}
