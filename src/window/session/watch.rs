//! Notices when a file changes. It polls, which also works on network drives and with editors that
//! replace the file.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use crate::task::{Role, Task, Tasks};

const INTERVAL: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileChange {
    /// It may still be being written.
    Fresh,
    /// It has not changed again for one interval.
    Settled,
}

pub struct FileWatch {
    path: PathBuf,
    task: Task<(), FileChange>,
}

impl FileWatch {
    pub fn start(path: &Path, tasks: &mut Tasks) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let (watched, mut latest, mut was_changing) = (path.clone(), stamp(&path), false);
        let task = tasks.start("file watch", Role::Helper, move |worker| {
            while !worker.is_cancelled() {
                thread::sleep(INTERVAL);
                let now = stamp(&watched);
                let is_changing = now != latest;
                if now.is_some() && (is_changing || was_changing) {
                    worker.send(if is_changing { FileChange::Fresh } else { FileChange::Settled });
                }
                (latest, was_changing) = (now, is_changing);
            }
        });
        Self { path, task }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The latest change since this was last asked.
    pub fn change(&self) -> Option<FileChange> {
        let mut latest = None;
        self.task.poll(|change| latest = Some(change));
        latest
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}
