//! Reading files within the size limit, and writing them whole or not at all.

use std::fmt;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::reading::{Limit, one_line};

/// Why a file cannot be loaded or saved. The message names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", one_line(&path.to_string_lossy()))]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub(crate) fn new(path: impl Into<PathBuf>, cause: impl fmt::Display) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }
}

/// The bytes of the file at `path`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let failure = |error: io::Error| FileError::new(path, format!("cannot read it: {error}"));
    let file = File::open(path).map_err(failure)?;
    let length = usize::try_from(file.metadata().map_err(failure)?.len()).unwrap_or(usize::MAX);
    Limit::FILE_BYTES.check(length).map_err(|error| FileError::new(path, error))?;
    read_stream(file).map_err(failure)
}

/// Stops one byte past the limit, which leaves the refusal to the reader.
pub(crate) fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(Limit::FILE_BYTES.most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Finds out before long work whether [`write`] will be able to save to `path`.
pub(crate) fn check_writable(path: &Path) -> Result<(), FileError> {
    if is_stream(path) {
        return Ok(());
    }
    let probe = Draft::beside(path).and_then(|mut draft| draft.file.as_file_mut().write_all(b"\n"));
    probe.map_err(|error| FileError::new(path, format!("cannot write it: {error}")))
}

/// Replaces the file at `path`. After an error the old file is as it was.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    if is_stream(path) {
        let written =
            OpenOptions::new().write(true).open(path).and_then(|mut s| s.write_all(bytes));
        return written.map_err(|error| FileError::new(path, format!("cannot write it: {error}")));
    }
    Draft::beside(path).and_then(|draft| draft.replace_with(bytes)).map_err(|error| {
        let kept = if path.is_file() { "; the old file is unchanged" } else { "" };
        FileError::new(path, format!("cannot write it: {error}{kept}"))
    })
}

/// Whether `path` is a device or a pipe, which a rename would destroy.
pub(crate) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Whether saving over `path` makes sense: it is neither a stream nor read-only.
#[cfg(feature = "gui")]
pub(crate) fn is_replaceable(path: &Path) -> bool {
    !is_stream(path) && !fs::metadata(path).is_ok_and(|found| found.permissions().readonly())
}

/// A temporary file in the folder of its target, so that one rename can put it in place.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    fn beside(path: &Path) -> io::Result<Self> {
        // Saving through a symbolic link changes the file it points to.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let old = fs::metadata(&target).ok();
        if target.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        // `tempfile` would make the file private, and name it in its errors.
        let file = tempfile::Builder::new()
            .prefix(".pushturn-")
            .make_in(target.parent().unwrap_or(&target), |draft| File::create_new(draft))?;
        if let Some(old) = old {
            // Some file systems have no permissions to copy.
            file.as_file().set_permissions(old.permissions()).ok();
        }
        Ok(Self { file, target })
    }

    fn replace_with(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)?;
        self.file.as_file().sync_all()?;
        self.file.persist(self.target)?;
        Ok(())
    }
}
