//! Giving the library's solutions back as a collection.

use std::path::Path;

use super::Library;
use crate::collection::{Collection, FileError};
use crate::puzzle::Canonical;

impl Library {
    /// Every puzzle, without its solutions.
    pub fn collection(&self) -> Result<Collection, FileError> {
        Ok(Collection::archive(self.entries()?))
    }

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

    /// Fails if an export to `path` would replace the library itself.
    pub fn refuse_as_output(&self, path: &Path) -> Result<(), FileError> {
        match (path.canonicalize(), self.path().canonicalize()) {
            (Ok(output), Ok(own)) if output == own => {
                Err(FileError::new(path, tr!("it is the library")))
            }
            _ => Ok(()),
        }
    }
}
