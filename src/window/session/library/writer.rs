//! The task that writes to the library. It keeps what it cannot write, and tries again.

use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::library::{Change, Library};
use crate::store::FileError;
use crate::task::Worker;

/// The pause doubles after each failure.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

pub enum Order {
    Store(Box<Change>),
    /// Dropped after the next attempt, which wakes whoever waits at the other end.
    Signal(Sender<()>),
}

/// The number of changes that one transaction has stored.
pub type Attempt = Result<usize, FileError>;

/// Runs until the sender of `orders` is dropped. Its first write is empty, and finds out whether the
/// library is sound.
pub fn run(path: &Path, orders: &Receiver<Order>, worker: &Worker<'_, Attempt>) {
    let (mut library, mut changes, mut count) = (None, Vec::new(), 0);
    let (mut next, mut pause) = (Err(RecvTimeoutError::Timeout), FIRST_PAUSE);
    let mut last_result = Ok(());
    loop {
        let is_last = matches!(next, Err(RecvTimeoutError::Disconnected));
        let mut signals = Vec::new();
        for order in next.into_iter().chain(orders.try_iter()) {
            match order {
                Order::Signal(signal) => signals.push(signal),
                Order::Store(mut change) => {
                    // Each move of a game stores the game and the place, so look back a few.
                    let recent = changes.len().saturating_sub(4);
                    changes.extract_if(recent.., |old| change.supersede(old)).for_each(drop);
                    changes.push(*change);
                    count += 1;
                }
            }
        }
        let open = library.take().map_or_else(|| Library::open(path), Ok);
        let written = open.and_then(|mut open| open.apply(&changes).map(|_| library = Some(open)));
        // The same failure again is no news, and should not wake an idle window.
        if written.is_ok() || written != last_result {
            worker.send(written.clone().map(|()| count));
        }
        last_result.clone_from(&written);
        drop(signals);
        next = match written {
            _ if is_last => return,
            Ok(()) => {
                (changes, count, pause) = (Vec::new(), 0, FIRST_PAUSE);
                orders.recv().map_err(RecvTimeoutError::from)
            }
            Err(_) => {
                let order = orders.recv_timeout(pause);
                pause = LONGEST_PAUSE.min(2 * pause);
                order
            }
        };
    }
}
