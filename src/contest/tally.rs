//! The count of a match's submissions and its start, kept in a file so that a restarted run carries on
//! from them.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use engine::{Message, Puzzle};

use super::protocol::unix_seconds;

pub(super) struct Tally {
    path: PathBuf,
    pub count: u64,
    /// In this machine's Unix time. It is needed where the server announces none.
    pub start: Option<f64>,
    length: Duration,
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
        let mut numbers =
            text.iter().flat_map(|text| text.split(' ')).map(|it| it.parse::<u64>().ok());
        let [count, start, old_length] = std::array::from_fn(|_| numbers.next().flatten());
        // A run that is given another length has been told how much time is left.
        let start = start.filter(|_| old_length == Some(length.as_secs())).map(|it| it as f64);
        Self { path, count: count.unwrap_or(0), start, length }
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
        write!(file, "{}", self.count)?;
        if let Some(start) = self.start {
            write!(file, " {} {}", start as u64, self.length.as_secs())?;
        }
        file.persist(&self.path)?;
        Ok(())
    }

    pub fn remove(self) {
        fs::remove_file(self.path).ok();
    }
}

#[cfg(test)]
mod tests {
    use engine::rotation::generate;

    use super::*;
    use crate::contest::clock::MatchClock;

    #[test]
    fn a_restarted_run_keeps_the_count_and_the_clock_though_the_server_names_no_start() {
        let folder = tempfile::tempdir().unwrap();
        let puzzle = Puzzle::from(generate::shuffled(4, 1).unwrap());
        let open =
            |seconds| Tally::open(folder.path(), &puzzle, None, Duration::from_secs(seconds));
        let joined_at = |unix_time| {
            let mut clock = MatchClock::new(300.0, unix_time);
            clock.note_open(0.0);
            clock
        };
        let mut first = Tally { start: joined_at(5000.0).start_to_recall(), ..open(300) };
        first.save(7).unwrap();

        let (second, mut clock) = (open(300), joined_at(5100.0));
        clock.recall_start(second.start.unwrap());
        assert_eq!((second.count, clock.end()), (7, Some(200.0)));
        assert_eq!((open(200).count, open(200).start), (7, None));
    }
}
