//! States and moves in each game's own notation.

use super::{Move, Puzzle, State};
use crate::reading::ReadError;
use crate::rotation::{self, Op};
use crate::sokoban::format::write;
use crate::sokoban::{Direction, Level, lurd};

impl Puzzle {
    /// The puzzle at `state` as text to copy. With `dashes`, Sokoban floor is written as `-`,
    /// which survives web pages and mail.
    pub fn write_state(&self, state: &State, dashes: bool) -> String {
        match (self, state) {
            (_, State::Rotation(board)) => rotation::format::write_board(board, 0, None),
            (Self::Sokoban(level), State::Sokoban(position)) => {
                write::board(&level.rows(position), if dashes { '-' } else { ' ' })
            }
            _ => String::new(),
        }
    }

    /// The puzzle that starts at a state from [`write_state`](Self::write_state).
    pub fn read_state(text: &str) -> Option<Self> {
        match text.starts_with('{') {
            true => Some(rotation::format::read_board(text).ok()?.board.into()),
            false => Some(text.parse::<Level>().ok()?.into()),
        }
    }

    /// Changes if the board or the `moves` do. It is the same in every release.
    pub fn checksum(&self, moves: &[Move]) -> u32 {
        let text = self.write_state(&self.start(), false) + &self.write_answer(moves);
        crc32fast::hash(text.as_bytes())
    }

    /// Moves from the start as one line of text: LURD, or `{"ops":[...]}` with clockwise ops.
    pub fn write_answer(&self, moves: &[Move]) -> String {
        match self {
            Self::Sokoban(level) => lurd::write(level, level.start(), &directions(moves)),
            Self::Rotation(_) => rotation::format::write_ops(&ops(moves)),
        }
    }
}

pub fn directions(moves: &[Move]) -> Vec<Direction> {
    moves.iter().filter_map(|step| step.direction()).collect()
}

pub fn ops(moves: &[Move]) -> Vec<Op> {
    moves.iter().filter_map(|step| step.op()).collect()
}

pub fn from_ops(ops: impl IntoIterator<Item = Op>) -> Vec<Move> {
    ops.into_iter().map(Move::Rotation).collect()
}

pub(crate) fn from_directions(directions: Vec<Direction>) -> Vec<Move> {
    directions.into_iter().map(Move::Sokoban).collect()
}

pub fn read_lurd(text: &str) -> Result<Vec<Move>, ReadError> {
    lurd::read(text).map(from_directions)
}
