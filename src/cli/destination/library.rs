//! The library that `--library` names, as a place for what a search finds.

use std::path::Path;
use std::sync::Arc;

use engine::{Canonical, ScoredSolution};

use crate::cli::input::InputFile;
use crate::library::{Change, Library, PuzzleChange, SolutionEdit};
use crate::store::FileError;

/// Opens it, and fails now if nothing could be stored later.
pub(crate) fn prepare(path: &Path) -> Result<Library, FileError> {
    let mut library = Library::open(path)?;
    library.apply(&[])?;
    Ok(library)
}

/// Stores a `solution` to the puzzle at `index` in `source`. Unless it `is_new`, the run was given it.
pub(crate) fn store(
    library: &mut Library,
    source: &InputFile,
    index: usize,
    solution: &ScoredSolution,
    is_new: bool,
) -> Result<(), FileError> {
    let Ok(puzzle) = &source.collection.entries[index].puzzle else { return Ok(()) };
    let puzzle = Arc::new(Canonical::of(puzzle));
    let mut change = PuzzleChange::new(puzzle, &source.collection, index, &source.file_name());
    change.edit(if is_new { SolutionEdit::Add } else { SolutionEdit::AddUnlessDeleted }, solution);
    library.apply(&[Change::Puzzle(change)]).map(drop)
}
