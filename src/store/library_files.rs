//! Tells a library's files from all others.
//!
//! On POSIX, closing any descriptor of a file drops all of the process's locks on it. So a library
//! that SQLite has open must be recognised without opening it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

/// What SQLite appends to a database's name for the files that it keeps beside it.
const SIDE_FILES: [&str; 3] = ["-wal", "-shm", "-journal"];
const SQLITE_HEADER: &[u8; 16] = b"SQLite format 3\0";

static IN_USE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Notes that this process uses the library at `path`.
pub(crate) fn register(path: &Path) {
    let mut in_use = IN_USE.lock();
    if let Ok(path) = path.canonicalize()
        && !in_use.contains(&path)
    {
        in_use.push(path);
    }
}

/// Whether `path` is a library that this process uses, or one of its side files.
pub(crate) fn is_in_use(path: &Path) -> bool {
    IN_USE.lock().iter().any(|library| {
        [""].iter().chain(&SIDE_FILES).any(|ending| {
            let mut name = library.clone().into_os_string();
            name.push(ending);
            is_same_file(path, name.as_ref())
        })
    })
}

/// Whether `path` is any SQLite database, or has the name of a side file of one.
pub(super) fn is_database(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let owners = SIDE_FILES.iter().filter_map(|ending| name.strip_suffix(ending));
    let mut paths = owners.map(|owner| path.with_file_name(owner)).chain([path.to_owned()]);
    paths.any(|path| is_in_use(&path) || has_sqlite_header(&path))
}

fn has_sqlite_header(path: &Path) -> bool {
    let mut header = [0; SQLITE_HEADER.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header == *SQLITE_HEADER
}

#[cfg(unix)]
fn is_same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |path| fs::metadata(path).ok().map(|found| (found.dev(), found.ino()));
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

#[cfg(not(unix))]
fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| one == other)
}
