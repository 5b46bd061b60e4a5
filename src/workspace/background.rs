//! Slow work that is not a search, kept off the frame loop.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use crate::search::Monitor;

/// Asks for a frame, from any thread, so that an idle window learns of something new.
#[derive(Clone, Default)]
pub(crate) struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }

    pub(super) fn wake(&self) {
        self.0.iter().for_each(|wake| wake());
    }
}

/// One result that a thread is working on.
#[derive(Debug)]
pub(crate) struct BackgroundTask<T>(Receiver<T>);

/// The task's thread could not start, or it panicked.
#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("a background thread failed, which is a bug in pushturn"))]
pub(crate) struct TaskFailed;

impl<T: Send + 'static> BackgroundTask<T> {
    pub fn start(waker: &Waker, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let waker = waker.clone();
        // A thread that fails drops the sender, which `finished` reports.
        drop(thread::Builder::new().name("task".to_owned()).spawn(move || {
            drop(sender.send(work()));
            waker.wake();
        }));
        Self(receiver)
    }

    /// The result, once.
    pub fn finished(&self) -> Option<Result<T, TaskFailed>> {
        match self.0.try_recv() {
            Ok(result) => Some(Ok(result)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(TaskFailed)),
        }
    }
}

/// Work on a thread that sends news as it goes. Dropping it cancels the work without waiting.
#[derive(Debug)]
pub(super) struct Worker<T> {
    pub monitor: Arc<Monitor>,
    news: Receiver<T>,
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(
        waker: &Waker,
        work: impl FnOnce(&Monitor, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Self {
        let ((sender, news), monitor) = (mpsc::channel(), Arc::new(Monitor::new()));
        let (waker, own_monitor) = (waker.clone(), Arc::clone(&monitor));
        // With no thread, the work ends at once and with no news.
        drop(thread::Builder::new().name("worker".to_owned()).spawn(move || {
            work(&own_monitor, &|item| {
                drop(sender.send(item));
                waker.wake();
            });
            drop(sender);
            waker.wake();
        }));
        Self { monitor, news }
    }

    /// Hands over the news so far. Returns whether more may come.
    pub fn deliver(&self, mut take: impl FnMut(T)) -> bool {
        loop {
            match self.news.try_recv() {
                Ok(item) => take(item),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileChange {
    /// It may still be being written.
    Fresh,
    /// It has held still since.
    Settled,
}

/// Notices when a file changes. It polls, which also works on network drives and with editors that
/// replace the file.
#[derive(Debug)]
pub(super) struct FileWatch {
    changes: Receiver<FileChange>,
    /// The thread ends when this is dropped.
    _alive: mpsc::Sender<()>,
}

impl FileWatch {
    const INTERVAL: Duration = Duration::from_millis(400);

    pub fn start(path: PathBuf, waker: &Waker) -> Self {
        let ((sender, changes), (alive, owner)) = (mpsc::channel(), mpsc::channel());
        let waker = waker.clone();
        let mut latest = stamp(&path);
        // With no thread there is no reloading, and nothing worse.
        drop(thread::Builder::new().name("file watch".to_owned()).spawn(move || {
            let mut was_changing = false;
            while owner.recv_timeout(Self::INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                let before = std::mem::replace(&mut latest, stamp(&path));
                let is_changing = latest != before;
                if (std::mem::replace(&mut was_changing, is_changing) || is_changing)
                    && latest.is_some()
                {
                    sender
                        .send(if is_changing { FileChange::Fresh } else { FileChange::Settled })
                        .ok();
                    waker.wake();
                }
            }
        }));
        Self { changes, _alive: alive }
    }

    /// The latest since this was last asked.
    pub fn change(&self) -> Option<FileChange> {
        self.changes.try_iter().last()
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}
