//! Reading files within the size limit, and writing them whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use engine::reading::{Limit, one_line};
use engine::{Describe, Message};
use tempfile::{NamedTempFile, TempPath};

use super::library_files;
use super::target::Target;

/// Why a file cannot be loaded or saved. The message names the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    path: PathBuf,
    cause: Message,
}

error_messages!(FileError {
    Self { path, cause } => message!("{file}: {cause}", file = one_line(&path.to_string_lossy()), cause),
});

impl FileError {
    pub(crate) fn new(path: impl Into<PathBuf>, cause: impl Describe) -> Self {
        Self { path: path.into(), cause: cause.describe() }
    }

    pub(super) fn unwritable(path: &Path, error: io::Error) -> Self {
        Self::new(path, message!("cannot write it: {error}", error))
    }
}

/// The last part of `path`, safe to print.
pub(crate) fn name(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

pub(crate) fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
}

/// Opens any file but the library's, which only SQLite may open.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    match library_files::is_in_use(path) {
        true => Err(io::Error::other(message!("it is the library"))),
        false => File::open(path),
    }
}

/// The bytes of the file at `path`.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let failure =
        |error: io::Error| FileError::new(path, message!("cannot read it: {error}", error));
    let file = open(path).map_err(failure)?;
    let length = usize::try_from(file.metadata().map_err(failure)?.len()).unwrap_or(usize::MAX);
    Limit::FILE_BYTES.check(length).map_err(|error| FileError::new(path, error))?;
    read_stream(file).map_err(failure)
}

/// Stops one byte past the limit, which leaves the refusal to the reader.
pub(crate) fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(Limit::FILE_BYTES.max as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Finds out before long work whether [`write()`] will be able to save to `path`.
pub(super) fn check_writable(path: &Path) -> Result<(), FileError> {
    let probe = Target::of(path).and_then(|target| match target {
        Target::File(file) => PendingFile::replacing(file)?.file.as_file_mut().write_all(b"\n"),
        Target::Stream(stream) => stream.check_writable(),
    });
    probe.map_err(|error| FileError::unwritable(path, error))
}

/// Replaces the file at `path`, or appends to a stream. After an error the old file is as it was.
/// It keeps no backup, so a user's file goes through a [`Destination`](super::Destination).
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = Target::of(path).and_then(|target| match target {
        Target::File(file) => PendingFile::replacing(file)?.commit(bytes),
        Target::Stream(stream) => stream.append(bytes),
    });
    written.map_err(|error| {
        let cause = match path.is_file() && !is_stream(path) {
            true => message!("cannot write it: {error}; the old file is unchanged", error),
            false => message!("cannot write it: {error}", error),
        };
        FileError::new(path, cause)
    })
}

/// Writes a file with the owner and permissions of `original`.
pub(super) fn write_copy(path: &Path, bytes: &[u8], original: &Path) -> Result<(), FileError> {
    std::path::absolute(path)
        .and_then(|target| PendingFile::beside(target, Some(fs::metadata(original)?)))
        .and_then(|pending| pending.commit(bytes))
        .map_err(|error| FileError::unwritable(path, error))
}

/// Whether `path` is a device, a pipe or an open descriptor such as `/dev/stdout`, even one that
/// is redirected to a file. A rename would destroy it.
pub(crate) fn is_stream(path: &Path) -> bool {
    matches!(Target::of(path), Ok(Target::Stream(_)))
}

/// Whether saving over `path` makes sense: it is neither a stream nor read-only.
pub(crate) fn is_replaceable(path: &Path) -> bool {
    !is_stream(path) && !fs::metadata(path).is_ok_and(|found| found.permissions().readonly())
}

/// A temporary file in the folder of its target, so that one rename can put it in place.
struct PendingFile {
    file: NamedTempFile,
    target: PathBuf,
}

impl PendingFile {
    fn replacing(target: PathBuf) -> io::Result<Self> {
        let old = fs::metadata(&target).ok();
        if target.is_dir() || target.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other(message!("the file is read-only")));
        }
        Self::beside(target, old)
    }

    /// It takes the owner and permissions of `model`.
    fn beside(target: PathBuf, model: Option<Metadata>) -> io::Result<Self> {
        // `tempfile` would make the file private, and name it in its errors.
        let file = tempfile::Builder::new()
            .prefix(".pushturn-")
            .make_in(target.parent().unwrap_or(&target), |pending| File::create_new(pending))?;
        if let Some(model) = model {
            #[cfg(unix)]
            copy_owner(&model, file.as_file());
            // Some file systems have no permissions to copy.
            file.as_file().set_permissions(model.permissions()).ok();
        }
        Ok(Self { file, target })
    }

    fn commit(mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)?;
        self.file.as_file().sync_all()?;
        rename_over(self.file.into_temp_path(), &self.target)?;
        // Until its folder is synced, a power cut can undo the rename. Windows and some file
        // systems cannot sync a folder, and the file is saved all the same.
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            folder.sync_all().ok();
        }
        Ok(())
    }
}

/// Windows refuses while a reader or a virus scanner has either file open, which soon passes.
fn rename_over(mut pending: TempPath, target: &Path) -> io::Result<()> {
    let mut retries = if cfg!(windows) { 20 } else { 0 };
    while let Err(error) = fs::rename(&pending, target) {
        if retries == 0 {
            return Err(error);
        }
        retries -= 1;
        std::thread::sleep(Duration::from_millis(50));
    }
    pending.disable_cleanup(true);
    Ok(())
}

/// Only root may give a file away, but a member of its group may still keep the group.
#[cfg(unix)]
fn copy_owner(model: &Metadata, file: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    fchown(file, None, Some(model.gid())).ok();
    fchown(file, Some(model.uid()), None).ok();
}
