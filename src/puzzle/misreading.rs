//! Usual ways to get an answer's ops wrong, which are pointed out and never silently corrected.

use super::{Move, Puzzle};
use crate::rotation::Op;

/// A mix-up that keeps a rotation answer from solving its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misreading {
    /// x and y are exchanged in every op.
    SwapAxes,
    /// The ops are those that scrambled the board.
    ScrambleLog,
}

impl Misreading {
    /// The name used in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::SwapAxes => "swap-axes",
            Self::ScrambleLog => "scramble-log",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::SwapAxes => "these ops solve the board if x and y are exchanged",
            Self::ScrambleLog => "these ops scrambled the board: undoing them solves it",
        }
    }

    /// The label of the button that takes the other reading.
    #[cfg(feature = "gui")]
    pub fn remedy(self) -> &'static str {
        if self == Self::SwapAxes { "Exchange x and y" } else { "Undo them" }
    }

    /// The other reading of `moves`.
    pub fn apply(self, moves: &[Move]) -> Vec<Move> {
        let ops = moves.iter().filter_map(|step| step.op());
        match self {
            Self::SwapAxes => ops.map(|op| Move::Rotation(Op { x: op.y, y: op.x, ..op })).collect(),
            Self::ScrambleLog => ops.rev().map(|op| Move::Rotation(op.inverse())).collect(),
        }
    }
}

impl Puzzle {
    /// The mix-up to offer, if `moves` do not solve the puzzle but another reading of them does.
    pub(crate) fn misreading(&self, moves: &[Move]) -> Option<Misreading> {
        let solves = |moves: &[Move]| self.score_if_solved(moves).is_some();
        let mut usual = self.game().misreadings.iter().copied();
        usual.find(|misreading| !solves(moves) && solves(&misreading.apply(moves)))
    }
}
