//! The seam: one set of types for both kinds of puzzle, so that nothing above it needs two.

mod solve;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use solve::SolveError;
pub(crate) use solve::Task;

use crate::options::Method;
use crate::rotation::{Board, Op};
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
    /// The name used in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sokoban => "sokoban",
            Self::Rotation => "rotation",
        }
    }

    /// The methods that solve this kind.
    pub fn methods(self) -> &'static [Method] {
        use Method::*;
        match self {
            Self::Sokoban => {
                &[Auto, Reverse, ReverseEfficient, ReversePlain, OptimalPushes, OptimalMoves]
            }
            Self::Rotation => &[Auto, Quick, Simple, Optimal],
        }
    }

    pub(crate) fn default_time(self) -> Duration {
        match self {
            Self::Sokoban => Duration::from_secs(600),
            Self::Rotation => Duration::from_secs(10),
        }
    }
}

/// A puzzle of either kind. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Puzzle {
    /// A Sokoban level.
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
#[non_exhaustive]
pub struct Score {
    /// Sokoban moves, or contest ops: a counterclockwise turn counts as three.
    pub moves: usize,
    /// Sokoban pushes; 0 for rotation.
    pub pushes: usize,
    /// Boxes on goals, or pairs, at the end.
    pub placed: usize,
    /// The value of `placed` that solves the puzzle.
    pub target: usize,
}

impl Score {
    /// Whether the moves solve the puzzle.
    pub fn is_solved(&self) -> bool {
        self.placed == self.target
    }
}

/// The first move of a list that the rules forbid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} is illegal: {reason}")]
#[non_exhaustive]
pub struct IllegalStep {
    /// Its place in the list, from 1.
    pub step: usize,
    /// Why, in words.
    pub reason: String,
}

impl Puzzle {
    /// Which game this is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Sokoban(_) => Kind::Sokoban,
            Self::Rotation(_) => Kind::Rotation,
        }
    }

    /// The state before any move.
    pub fn start(&self) -> State {
        match self {
            Self::Sokoban(level) => State::Sokoban(level.start().clone()),
            Self::Rotation(board) => State::Rotation(Board::clone(board)),
        }
    }

    /// Plays `moves` on `state` and scores them. After an error, `state` is the one before the
    /// illegal move.
    pub fn play(&self, state: &mut State, moves: &[Move]) -> Result<Score, IllegalStep> {
        let (mut count, mut pushes) = (0, 0);
        for (index, &step) in moves.iter().enumerate() {
            let pushed = self.apply(state, step);
            pushes +=
                usize::from(pushed.map_err(|reason| IllegalStep { step: index + 1, reason })?);
            count += step.op().map_or(1, |op| op.as_clockwise().len());
        }
        Ok(Score { moves: count, pushes, placed: self.placed(state), target: self.target() })
    }

    /// Makes one move and says whether it pushed a box, or else why it is illegal.
    pub(crate) fn apply(&self, state: &mut State, step: Move) -> Result<bool, String> {
        fn reason(error: impl fmt::Display) -> String {
            error.to_string()
        }
        match (self, state, step) {
            (Self::Sokoban(level), State::Sokoban(position), Move::Sokoban(direction)) => {
                Ok(level.apply(position, direction).map_err(reason)? == Step::Push)
            }
            (Self::Rotation(_), State::Rotation(board), Move::Rotation(op)) => {
                board.apply(op).map(|()| false).map_err(reason)
            }
            _ => Err("it belongs to another kind of puzzle".to_owned()),
        }
    }

    /// Whether `state` is a solved state of this puzzle.
    pub fn is_solved(&self, state: &State) -> bool {
        self.placed(state) == self.target()
    }

    /// Boxes on goals, or pairs.
    pub(crate) fn placed(&self, state: &State) -> usize {
        match (self, state) {
            (Self::Sokoban(level), State::Sokoban(position)) => {
                position.boxes().iter().filter(|&&square| level.is_goal(square)).count()
            }
            (Self::Rotation(_), State::Rotation(board)) => board.pairs(),
            _ => 0,
        }
    }

    /// The number of goals, or the most pairs.
    pub(crate) fn target(&self) -> usize {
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
    /// The direction, if this is a Sokoban move.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Sokoban(direction) => Some(direction),
            Self::Rotation(_) => None,
        }
    }

    /// The op, if this is a rotation move.
    pub fn op(self) -> Option<Op> {
        match self {
            Self::Sokoban(_) => None,
            Self::Rotation(op) => Some(op),
        }
    }
}
