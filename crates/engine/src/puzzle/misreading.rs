//! Usual ways to get an answer's ops wrong, which are pointed out and never silently corrected.

use super::{Move, Puzzle, from_ops, ops};
use crate::message::Message;
use crate::rotation::Op;

/// A mix-up that keeps a rotation answer from solving its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    /// x and y are exchanged in every op.
    SwapAxes,
    /// The ops are those that scrambled the board.
    ScrambleLog,
    /// Each op is meant to turn the other way.
    Counterclockwise,
    /// x and y count from 1.
    OneBased,
    /// The numbers of an op are n, x and y.
    SizeFirst,
}

impl Misreading {
    /// The name used in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::SwapAxes => "swap-axes",
            Self::ScrambleLog => "scramble-log",
            Self::Counterclockwise => "ccw",
            Self::OneBased => "one-based",
            Self::SizeFirst => "n-first",
        }
    }

    pub fn explanation(self) -> Message {
        match self {
            Self::SwapAxes => message!("these ops solve the board if x and y are exchanged"),
            Self::ScrambleLog => message!("these ops scrambled the board: undoing them solves it"),
            Self::Counterclockwise => {
                message!("these ops solve the board if each turns the other way")
            }
            Self::OneBased => message!("these ops solve the board if x and y count from 1"),
            Self::SizeFirst => {
                message!("these ops solve the board if their numbers are n, x and y")
            }
        }
    }

    /// The label of the button that takes the other reading.
    pub fn remedy(self) -> Message {
        match self {
            Self::SwapAxes => message!("Exchange x and y"),
            Self::ScrambleLog => message!("Undo them"),
            Self::Counterclockwise => message!("Turn them the other way"),
            Self::OneBased => message!("Count from 1"),
            Self::SizeFirst => message!("Take n first"),
        }
    }

    /// The other reading of `moves`.
    pub fn apply(self, moves: &[Move]) -> Vec<Move> {
        let reread = |op: Op| match self {
            Self::SwapAxes => Op { x: op.y, y: op.x, ..op },
            Self::ScrambleLog | Self::Counterclockwise => op.inverse(),
            // A 0 has no other reading, and stays off every board.
            Self::OneBased => Op { x: op.x.wrapping_sub(1), y: op.y.wrapping_sub(1), ..op },
            Self::SizeFirst => Op { n: op.x, x: op.y, y: op.n, ..op },
        };
        let mut moves = from_ops(ops(moves).into_iter().map(reread));
        if self == Self::ScrambleLog {
            moves.reverse();
        }
        moves
    }

    /// The mix-up to offer, if `moves` do not solve the puzzle but another reading of them does.
    pub fn of(puzzle: &Puzzle, moves: &[Move]) -> Option<Self> {
        let solves = |moves: &[Move]| puzzle.score_if_solved(moves).is_some();
        let usual = puzzle.game().misreadings;
        if usual.is_empty() || solves(moves) {
            return None;
        }
        usual.iter().copied().find(|misreading| solves(&misreading.apply(moves)))
    }
}
