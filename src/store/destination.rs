//! The one rule for writing a user's file: whatever the file held is afterwards in it, or in a
//! backup beside it.

use std::path::{Path, PathBuf};

use engine::{Describe, Message};

use super::content::Old;
use super::lock::Lock;
use super::target::Target;
use super::{Content, FileError, backup, file, library_files};

/// A file that one job writes, once or many times. What only that job has put there needs no backup.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    path: PathBuf,
    /// The checksum of content that may be replaced with no backup.
    spare: Option<u32>,
}

/// What became of a file's old content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    /// The new file lacks nothing of it.
    Whole,
    BackedUp(PathBuf),
    /// It was a better answer, and the best answer is at this path.
    BestKeptAs(PathBuf),
    /// It is a better answer, and nothing was written.
    LeftAlone,
}

impl Destination {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), spare: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What the file holds now. A stream, or a file that cannot be read, holds nothing.
    pub fn held(&self) -> Vec<u8> {
        let is_file = self.path.is_file() && !file::is_stream(&self.path);
        is_file.then(|| file::read(&self.path).ok()).flatten().unwrap_or_default()
    }

    /// Lets the next write replace `content` with no backup, if the file still holds it then.
    pub fn give_up(&mut self, content: &[u8]) {
        self.spare = Some(crc32fast::hash(content));
    }

    /// Finds out before long work whether [`write`](Self::write) would refuse such `content`.
    pub fn check(&self, content: Content<'_>) -> Result<(), FileError> {
        self.target()?;
        file::check_writable(&self.path)?;
        content.over(&self.held()).map(drop).map_err(|cause| self.error(cause))
    }

    /// Writes `content` whole or not at all. A stream is appended to.
    pub fn write(&mut self, content: Content<'_>) -> Result<Written, FileError> {
        let Target::File(target) = self.target()? else {
            let bytes = content.to_bytes().map_err(|cause| self.error(cause))?;
            return file::write(&self.path, &bytes).map(|()| Written::Whole);
        };
        // A file that cannot be replaced should get no backup either.
        file::check_writable(&self.path)?;
        let _lock = Lock::on(&target).map_err(|error| FileError::unwritable(&self.path, error))?;
        let old = if target.exists() { file::read(&self.path).ok() } else { Some(Vec::new()) };
        let (bytes, fate) =
            content.over(old.as_deref().unwrap_or_default()).map_err(|cause| self.error(cause))?;
        let is_own = |old: &[u8]| old.is_empty() || self.spare == Some(crc32fast::hash(old));
        let was_own = old.as_deref().is_some_and(is_own);
        let written = match (old, fate) {
            (None, _) => backup::keep_unread(&self.path, &target).map(Written::BackedUp),
            (_, Old::Stays) => return Ok(Written::LeftAlone),
            (Some(old), _) if old == bytes => Ok(Written::Whole),
            (Some(old), Old::KeepAsBest(puzzle, answer)) => {
                backup::keep_best(&self.path, &old, puzzle, &answer).map(Written::BestKeptAs)
            }
            (Some(old), Old::BackUp) if !was_own => {
                backup::keep(&self.path, &old).map(Written::BackedUp)
            }
            _ => Ok(Written::Whole),
        };
        let written = written.map_err(|error| {
            self.error(message!("not saved, since it could not be backed up: {error}", error))
        })?;
        file::write(&self.path, &bytes)?;
        // Otherwise the new bytes may be the only copy of what the file held before this job.
        if was_own || written != Written::Whole {
            self.give_up(&bytes);
        }
        Ok(written)
    }

    fn target(&self) -> Result<Target, FileError> {
        match Target::of(&self.path).map_err(|error| FileError::unwritable(&self.path, error))? {
            Target::File(file) if library_files::is_database(&file) => {
                Err(self.error(message!("it is the library, or another database")))
            }
            target => Ok(target),
        }
    }

    fn error(&self, cause: impl Describe) -> FileError {
        FileError::new(&self.path, cause)
    }
}

impl Written {
    /// A sentence for the user, unless there is nothing to tell.
    pub fn message(&self) -> Option<Message> {
        Some(match self {
            Self::Whole => return None,
            Self::BackedUp(path) => {
                message!("The old file is kept as {file}.", file = file::name(path))
            }
            Self::BestKeptAs(path) => {
                let file = file::name(path);
                message!("It held a better answer. The best is kept as {file}.", file)
            }
            Self::LeftAlone => message!("It holds a better answer, and was left as it is."),
        })
    }
}
