//! A file that holds one answer and nothing else. A better one that it held is kept beside it.

use std::path::Path;

use super::{prepare, read_back};
use crate::collection::{Collection, FileError};
use crate::puzzle::{Move, Puzzle};

/// As [`prepare`], for a file that will hold a rotation answer and nothing else.
pub(crate) fn prepare_for_answer(path: &Path) -> Result<Vec<u8>, FileError> {
    let old = prepare(path)?;
    match Collection::read(&old) {
        Ok(_) => Err(FileError::new(path, "it holds a puzzle, which the answer would replace")),
        Err(_) => Ok(old),
    }
}

/// The answer at `path`, if it is a legal one.
pub(crate) fn stored_answer(path: &Path, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let stored = puzzle.read_answer(&read_back(path).ok()?).ok();
    stored.filter(|stored| puzzle.score(stored).is_ok())
}

/// The answer at `path`, if it beats `moves`.
pub(crate) fn better_answer(path: &Path, puzzle: &Puzzle, moves: &[Move]) -> Option<Vec<Move>> {
    let rank = |moves: &[Move]| puzzle.score(moves).ok().map(|score| score.rank(None));
    stored_answer(path, puzzle).filter(|stored| rank(stored) < rank(moves))
}
