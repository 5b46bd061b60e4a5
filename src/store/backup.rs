//! Keeping what a file holds under another name, before it is replaced.

use std::fs;
use std::path::{Path, PathBuf};

use engine::{Move, Puzzle};

use super::content::{bare_answer, has_same_runs, replaceable_score};
use super::{FileError, file};

/// `NAME.MARK.EXT` beside `path`. It keeps the extension, so that it opens like the original.
fn marked(path: &Path, mark: &str) -> PathBuf {
    path.with_extension(mark).with_added_extension(path.extension().unwrap_or_default())
}

/// `NAME.MARK.EXT`, then the same with `separator` and 2, 3 and so on after the mark.
fn places(path: &Path, mark: &str, separator: &str) -> impl Iterator<Item = PathBuf> {
    let numbered = (2_u64..).map(move |number| format!("{mark}{separator}{number}"));
    [mark.to_owned()].into_iter().chain(numbered).map(|mark| marked(path, &mark))
}

fn is_free(place: &Path) -> bool {
    fs::symlink_metadata(place).is_err()
}

/// What a backup holds. A link is no backup: it may lead to the file that is about to change.
fn held_at(place: &Path) -> Option<Vec<u8>> {
    fs::symlink_metadata(place).ok().filter(fs::Metadata::is_file)?;
    file::read(place).ok()
}

/// Keeps `old`, the content of `path`, as `NAME.bak.EXT`. If that holds something else, it takes
/// `NAME.bak2.EXT`, and so on.
pub(super) fn keep(path: &Path, old: &[u8]) -> Result<PathBuf, FileError> {
    let is_spare = |held: Vec<u8>| held == old || has_same_runs(&held, old);
    let mut places = places(path, "bak", "");
    let place = places.find(|place| is_free(place) || held_at(place).is_some_and(is_spare));
    let place = place.expect("some name is free");
    file::write_copy(&place, old, path).map(|()| place)
}

/// As [`keep`], for a file that is too large or too private to read.
pub(super) fn keep_unread(path: &Path, file: &Path) -> Result<PathBuf, FileError> {
    let place = places(path, "bak", "").find(|place| is_free(place)).expect("some name is free");
    fs::hard_link(file, &place).map_err(|error| FileError::new(&place, error))?;
    Ok(place)
}

/// Keeps `old`, a file with only the `answer` to `puzzle`, as `NAME.best.EXT`. Of two complete
/// rotation answers, the shorter gets that name. If it holds anything else, `NAME.best-2.EXT` is
/// tried, and so on.
pub(super) fn keep_best(
    path: &Path,
    old: &[u8],
    puzzle: &Puzzle,
    answer: &[Move],
) -> Result<PathBuf, FileError> {
    let rank = |moves: &[Move]| replaceable_score(puzzle, moves).map(|score| score.rank(None));
    for place in places(path, "best", "-") {
        let held = held_at(&place).and_then(|held| bare_answer(&held, puzzle));
        let ranks = held.as_deref().and_then(rank).zip(rank(answer));
        if held.as_deref() == Some(answer) || ranks.as_ref().is_some_and(|(held, old)| held <= old)
        {
            return Ok(place);
        } else if ranks.is_some() || is_free(&place) {
            return file::write_copy(&place, old, path).map(|()| place);
        }
    }
    unreachable!("some name is free")
}
