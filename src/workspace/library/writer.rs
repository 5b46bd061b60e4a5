//! The thread that writes to the library, so that no frame waits for the disk. What it cannot
//! write it keeps, and tries again.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};

use crate::library::{Change, Library};
use crate::store::FileError;
use crate::workspace::Waker;

/// The pause after a failure doubles from the first of these up to the second.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(8)];

#[derive(Debug)]
pub(super) struct Writer {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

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
        let thread = thread.spawn(move || own.work(&own_path, &waker));
        if let Err(error) = &thread {
            shared.queue.lock().failure = Some(FileError::new(path, error));
        }
        Self { shared, thread: thread.ok() }
    }

    pub fn send(&self, mut change: Change) {
        let mut queue = self.shared.queue.lock();
        // A run of moves makes its games and places in turn.
        let recent = queue.waiting.len().saturating_sub(4);
        queue.waiting.extract_if(recent.., |old| change.supersede(old)).for_each(drop);
        queue.waiting.push(change);
        queue.is_idle = false;
        self.shared.changed.notify_all();
    }

    /// Whether everything that was sent is on the disk.
    pub fn is_idle(&self) -> bool {
        self.shared.queue.lock().is_idle
    }

    pub fn failure(&self) -> Option<FileError> {
        self.shared.queue.lock().failure.clone()
    }

    /// Waits until it is idle, or has failed.
    pub fn flush(&self) {
        let is_busy = |queue: &mut Queue| !queue.is_idle && queue.failure.is_none();
        self.shared.changed.wait_while(&mut self.shared.queue.lock(), is_busy);
    }
}

/// Waits for one last attempt at whatever is left.
impl Drop for Writer {
    fn drop(&mut self) {
        self.shared.queue.lock().is_closed = true;
        self.shared.changed.notify_all();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn work(&self, path: &Path, waker: &Waker) {
        let (mut library, mut pause) = (None, PAUSES[0]);
        let mut queue = self.queue.lock();
        let mut is_last = false;
        while !is_last {
            is_last = queue.is_closed;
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
    }
}
