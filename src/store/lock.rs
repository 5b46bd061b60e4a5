//! Lets one program at a time read and rewrite a file. Each save replaces the file itself, so the
//! lock is on a hidden file beside it.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

const MAX_WAIT: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(5);

pub(super) struct Lock {
    path: PathBuf,
    _locked: Handle,
}

impl Lock {
    pub fn on(file: &Path) -> io::Result<Self> {
        // Windows and macOS take names that differ only in case for one file.
        let name = file.file_name().unwrap_or_default().to_ascii_lowercase();
        let checksum = crc32fast::hash(name.as_encoded_bytes());
        let path = file.with_file_name(format!(".pushturn-{checksum:08x}.lock"));
        let deadline = Instant::now() + MAX_WAIT;
        while Instant::now() < deadline {
            if let Some(locked) = try_lock(&path)? {
                return Ok(Self { path, _locked: locked });
            }
            std::thread::sleep(PAUSE);
        }
        Err(io::Error::other(message!("another program has been writing it for a minute")))
    }
}

fn try_lock(path: &Path) -> io::Result<Option<Handle>> {
    // In a shared folder, another user's lock file can be opened only for reading.
    let file = File::options().append(true).create(true).open(path);
    let file = file.or_else(|error| File::open(path).or(Err(error)))?;
    // Any other failure means a file system without locks, where saving must still work.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(None);
    }
    // The last holder may have removed the file since it was opened here.
    let locked = Handle::from_file(file)?;
    Ok(Handle::from_path(path).is_ok_and(|current| current == locked).then_some(locked))
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}
