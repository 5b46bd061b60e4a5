//! Giving the library's solutions back as a collection.

use std::path::Path;

use engine::{Canonical, Collection, Message};

use super::Library;
use crate::store::{FileError, file};

impl Library {
    /// Adds to each entry what is stored for its puzzle, with any game in progress as a snapshot.
    pub fn fill(&self, collection: &mut Collection) -> Result<(), FileError> {
        for entry in &mut collection.entries {
            let Ok(puzzle) = &entry.puzzle else { continue };
            let mut record = self.record(&Canonical::of(puzzle))?;
            if let Some(game) = record.game_as_snapshot(puzzle) {
                record.solutions.keep(game);
            }
            record.solutions.store_in(entry);
        }
        Ok(())
    }

    /// What a file at `path` should hold of the whole library.
    pub fn export_all(&self, path: &Path) -> Result<(Collection, Option<Message>), FileError> {
        self.export(None, path)
    }

    /// What a file at `path` should hold of `puzzles`, or else of the whole library. It comes with a
    /// warning if the format that suits that name has no place for some puzzles.
    pub fn export(
        &self,
        puzzles: Option<Collection>,
        path: &Path,
    ) -> Result<(Collection, Option<Message>), FileError> {
        let mut collection = puzzles.map_or_else(|| self.collection(), Ok)?;
        if collection.entries.is_empty() {
            return Err(FileError::new(self.path(), message!("the library is empty")));
        }
        self.fill(&mut collection)?;
        let left_out = collection.choose_format(file::is_json(path));
        Ok((collection, left_out))
    }
}
