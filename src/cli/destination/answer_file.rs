//! A file that holds one answer and nothing else. A better one that it held is kept beside it.

use std::path::{Path, PathBuf};

use super::{prepare, read_back, write};
use crate::cli::Console;
use crate::collection::{Collection, FileError, file};
use crate::language::counted;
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

/// Writes `moves` to `path`, after keeping a better answer that it holds beside it.
pub(crate) fn replace_answer(
    path: &Path,
    puzzle: &Puzzle,
    moves: &[Move],
    console: &Console,
) -> Result<(), FileError> {
    let solves = |moves: &[Move]| puzzle.score_if_solved(moves).is_some();
    if let Some(better) = better_answer(path, puzzle, moves) {
        if solves(&better) && !solves(moves) {
            console.warn(FileError::new(path, "its complete answer was kept"));
            return Ok(());
        }
        // A file that may belong to another board is passed over.
        let is_usable = |place: &PathBuf| {
            !place.exists()
                || stored_answer(place, puzzle).is_some_and(|kept| solves(&kept) || kept == better)
        };
        let place = (1..).map(|number| best_path(path, number)).find(is_usable);
        let place = place.expect("some name is free");
        if better_answer(&place, puzzle, &better).is_none() {
            file::write(&place, &file::read(path)?)?;
        }
        let (ops, place) = (counted(better.len(), "op"), place.display());
        let warning = format!("it held a better answer of {ops}; the best is kept as {place}");
        console.warn(FileError::new(path, warning));
    }
    write(path, &puzzle.write_answer(moves), console)
}

/// `NAME.best.EXT`, then `NAME.best-2.EXT` and so on.
fn best_path(path: &Path, number: usize) -> PathBuf {
    let mark = if number == 1 { "best".to_owned() } else { format!("best-{number}") };
    file::marked(path, &mark)
}
