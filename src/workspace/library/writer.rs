//! The thread that writes to the library, so that no frame waits for the disk. What it cannot
//! write it keeps, and tries again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::collection::FileError;
use crate::library::{Change, Library};
use crate::workspace::Waker;

/// The pause after a failure doubles from the first of these up to the second.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(8)];

#[derive(Debug)]
pub(super) struct Writer(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Queue {
    waiting: Vec<Change>,
    is_idle: bool,
    /// Of the latest attempt.
    failure: Option<FileError>,
    is_closed: bool,
}

impl Writer {
    /// It begins with an empty write, which finds out whether the library is sound.
    pub fn start(path: PathBuf, waker: &Waker) -> Self {
        let shared = Arc::<Shared>::default();
        let (own, own_path, waker) = (Arc::clone(&shared), path.clone(), waker.clone());
        let thread = thread::Builder::new().name("library".to_owned());
        if let Err(error) = thread.spawn(move || own.work(&own_path, &waker)) {
            shared.queue.lock().failure = Some(FileError::new(path, error));
        }
        Self(shared)
    }

    pub fn send(&self, change: Change) {
        let mut queue = self.0.queue.lock();
        // A run of moves makes its games and places in turn.
        let recent = queue.waiting.len().saturating_sub(4);
        queue.waiting.extract_if(recent.., |old| old.is_undone_by(&change)).for_each(drop);
        queue.waiting.push(change);
        queue.is_idle = false;
        self.0.changed.notify_all();
    }

    /// Whether everything that was sent is on the disk.
    pub fn is_idle(&self) -> bool {
        self.0.queue.lock().is_idle
    }

    pub fn failure(&self) -> Option<FileError> {
        self.0.queue.lock().failure.clone()
    }

    /// Waits until it is idle, or has failed.
    pub fn flush(&self) {
        let is_busy = |queue: &mut Queue| !queue.is_idle && queue.failure.is_none();
        self.0.changed.wait_while(&mut self.0.queue.lock(), is_busy);
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
        let mut queue = self.0.queue.lock();
        queue.is_closed = true;
        self.0.changed.notify_all();
        // The last connection to close moves the write-ahead log into the file.
        if queue.is_idle {
            self.0.changed.wait_while(&mut queue, |queue| queue.is_idle);
        }
    }
}

impl Shared {
    fn work(&self, path: &Path, waker: &Waker) {
        let (mut library, mut pause) = (None, PAUSES[0]);
        let mut queue = self.queue.lock();
        while !queue.is_closed {
            let changes = std::mem::take(&mut queue.waiting);
            let written = MutexGuard::unlocked(&mut queue, || {
                let mut open = library.take().map_or_else(|| Library::open(path), Ok)?;
                open.apply(&changes).map(|_| library = Some(open))
            });
            if queue.failure != written.clone().err() {
                queue.failure = written.err();
                waker.wake();
            }
            if queue.failure.is_some() {
                queue.waiting.splice(..0, changes);
                self.changed.notify_all();
                self.changed.wait_while_for(&mut queue, |queue| !queue.is_closed, pause);
                pause = PAUSES[1].min(2 * pause);
            } else {
                (queue.is_idle, pause) = (queue.waiting.is_empty(), PAUSES[0]);
                self.changed.notify_all();
                self.changed.wait_while(&mut queue, |queue| queue.is_idle && !queue.is_closed);
            }
        }
        drop(library);
        queue.is_idle = false;
        self.changed.notify_all();
    }
}
