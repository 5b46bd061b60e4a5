//! The count of a match's submissions, kept in a file so that a restarted run carries on from it.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use engine::{Message, Puzzle};

use super::protocol::unix_seconds;

pub(super) struct Tally {
    path: PathBuf,
    pub count: u64,
}

impl Tally {
    /// A match is known by its board and its start. If the start is unknown, a file that is older
    /// than the match's `length` is from an earlier match on the same board.
    pub fn open(
        folder: &Path,
        puzzle: &Puzzle,
        starts_at: Option<SystemTime>,
        length: Duration,
    ) -> Self {
        let (start, board) = (starts_at.map_or(0.0, unix_seconds) as u64, puzzle.checksum(&[]));
        let path = folder.join(format!(".pushturn-submissions-{start}-{board:08x}"));
        let age = fs::metadata(&path).and_then(|file| file.modified()).map(|time| time.elapsed());
        let is_stale = starts_at.is_none() && matches!(age, Ok(Ok(age)) if age > length);
        let text = fs::read_to_string(&path).ok().filter(|_| !is_stale);
        Self { count: text.and_then(|text| text.parse().ok()).unwrap_or(0), path }
    }

    pub fn save(&mut self, count: u64) -> Result<(), Message> {
        if std::mem::replace(&mut self.count, count) == count {
            return Ok(());
        }
        let file = self.path.to_string_lossy();
        self.write().map_err(|error| {
            message!("the count of submissions cannot be kept in {file}: {error}", file, error)
        })
    }

    fn write(&self) -> io::Result<()> {
        // The rename keeps the old count whole if the process is killed meanwhile.
        let folder = self.path.parent().expect("the name was joined to a folder");
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        io::Write::write_all(&mut file, self.count.to_string().as_bytes())?;
        file.persist(&self.path)?;
        Ok(())
    }

    pub fn remove(self) {
        fs::remove_file(self.path).ok();
    }
}
