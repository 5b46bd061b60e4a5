//! A corral's own small level: the boxes around it, alone on the board.

use crate::sokoban::solver::board::{Bitboard, Board, Sq, State, WALL, Words, key};

/// Some of a position's boxes, to be brought home.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Subproblem<W> {
    pub state: State<W>,
    /// A target that has been out of reach all along, or `WALL`. No box that was taken away can
    /// have filled it, so it must be filled or opened up.
    pub unfilled: Sq,
}

impl<W: Words> Subproblem<W> {
    /// The boxes of `state` around `area`, and the `frozen` ones. The first `wanted` square in `area`
    /// is the unfilled target.
    pub fn around(
        board: &Board<W>,
        state: &State<W>,
        area: &Bitboard<W>,
        frozen: &Bitboard<W>,
        wanted: &Bitboard<W>,
    ) -> Self {
        let state = board.with_only(state, near(board, &state.boxes, area) | frozen);
        Self { state, unfilled: (area & wanted).first().unwrap_or(WALL) }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        key(self.state.boxes.words(), self.state.player() ^ self.unfilled << 16)
    }
}

/// The boxes that fence in `area`, and those beside them.
#[inline]
pub(super) fn near<W: Words>(
    board: &Board<W>,
    boxes: &Bitboard<W>,
    area: &Bitboard<W>,
) -> Bitboard<W> {
    let fence = board.beside(area) & boxes;
    board.beside(&fence) & boxes | &fence
}
