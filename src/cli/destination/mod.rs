//! A path that a command writes to: a file, a stream, or `-` for standard output.

pub(super) mod output;

use std::path::Path;

use super::Console;
use crate::store::{Content, Destination, FileError, Written, file};

pub(super) fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == *name)
}

/// Whether `path` takes each write for good, so that it can be neither read back nor replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    is_standard_output(path) || file::is_stream(path)
}

/// Finds out before long work whether [`save`] would refuse such `content`.
pub(super) fn check(destination: &Destination, content: Content<'_>) -> Result<(), FileError> {
    if is_standard_output(destination.path()) { Ok(()) } else { destination.check(content) }
}

/// Writes `content`, and says where the file's old content went.
pub(super) fn save(
    destination: &mut Destination,
    content: Content<'_>,
    console: &Console,
) -> Result<Written, FileError> {
    let path = destination.path().to_owned();
    if is_standard_output(&path) {
        let bytes = content.to_bytes().map_err(|cause| FileError::new(path, cause))?;
        console.result(String::from_utf8_lossy(&bytes).trim_end());
        return Ok(Written::Whole);
    }
    let written = destination.write(content)?;
    // A better answer in the file is not worth a warning while the search may still beat it.
    let is_expected =
        matches!((content, &written), (Content::AnswerIfBetter(..), Written::LeftAlone));
    if let Some(message) = written.message().filter(|_| !is_expected) {
        console.warn(FileError::new(path, message));
    }
    Ok(written)
}

pub(super) fn make_folder(path: &Path) -> Result<(), FileError> {
    if is_stream(path) {
        return Err(FileError::new(path, "several files need a folder to go to"));
    }
    let failure = |error| FileError::new(path, format!("cannot make this folder: {error}"));
    std::fs::create_dir_all(path).map_err(failure)
}
