//! A collection that a program can load from a file and save to one.

use std::ops::{Deref, DerefMut};
use std::path::Path;

use engine::{Entry, ReadError};

use crate::store::{Content, FileError, file};

/// The puzzles of one file. It adds files to [the engine's collection](engine::Collection), whose
/// fields and methods it has too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Collection(pub engine::Collection);

impl Collection {
    /// Reads Sokoban levels, a rotation board or an archive, in any format that pushturn knows.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        engine::Collection::read(bytes).map(Self)
    }

    /// Reads the file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::read(&file::read(path)?).map_err(|error| FileError::new(path, error))
    }

    /// Replaces the file at `path` with the collection's text, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let (path, bytes) = (path.as_ref(), Content::Collection(self).to_bytes());
        file::write(path, &bytes.map_err(|cause| FileError::new(path, cause))?)
    }
}

impl From<Entry> for Collection {
    fn from(entry: Entry) -> Self {
        Self(entry.into())
    }
}

impl Deref for Collection {
    type Target = engine::Collection;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Collection {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
