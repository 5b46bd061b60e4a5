//! Keeps a copy of a file before the window saves over it, unless the window wrote it.

use std::collections::HashSet;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use crate::collection::{FileError, file};

/// Knows the files that this window has written, by their places and contents.
#[derive(Debug, Default)]
pub(crate) struct Backups {
    hasher: RandomState,
    written: HashSet<u64>,
}

impl Backups {
    /// Runs `save`, which writes `path`, once the old content is safe. Returns its backup, if any.
    pub fn guard(
        &mut self,
        path: &Path,
        save: impl FnOnce() -> Result<(), FileError>,
    ) -> Result<Option<PathBuf>, FileError> {
        file::check_writable(path)?;
        let backup = self.back_up(path).map_err(|error| {
            FileError::new(path, tr!("not saved, since it could not be backed up: {error}", error))
        })?;
        save()?;
        if let Ok(Some(bytes)) = content(path) {
            self.written.insert(self.fingerprint(path, &bytes));
        }
        Ok(backup)
    }

    fn back_up(&self, path: &Path) -> Result<Option<PathBuf>, FileError> {
        let is_foreign = |old: &Vec<u8>| !self.written.contains(&self.fingerprint(path, old));
        content(path)?.filter(is_foreign).map(|old| file::back_up(path, &old)).transpose()
    }

    fn fingerprint(&self, path: &Path, bytes: &[u8]) -> u64 {
        self.hasher.hash_one((fs::canonicalize(path).ok(), bytes))
    }
}

/// What saving to `path` would destroy.
fn content(path: &Path) -> Result<Option<Vec<u8>>, FileError> {
    if !path.is_file() || file::is_stream(path) {
        return Ok(None);
    }
    Ok(Some(file::read(path)?).filter(|bytes| !bytes.is_empty()))
}
