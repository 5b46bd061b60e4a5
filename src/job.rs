//! One search on a worker thread. The window, the command line and the contest client all use it.
//! Knows no specific kind of puzzle.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use crate::message::Describe;
use crate::options::Options;
use crate::outcome::{Find, Outcome};
use crate::puzzle::{Move, Puzzle, Request, SolveError, State};
use crate::search::{Monitor, Progress};

/// What a job sends to its owner. Every answer has been replayed.
#[derive(Debug)]
pub(crate) enum Event {
    /// A complete answer, better than every earlier one.
    Improved(Vec<Move>),
    /// The last event.
    Finished(Result<Outcome<Move>, SolveError>),
}

/// A running search. It owns its channel, so an answer cannot land on another puzzle. Dropping it
/// cancels the search without waiting.
#[derive(Debug)]
pub(crate) struct Job {
    shared: Arc<Shared>,
    events: Receiver<Event>,
    started: Instant,
}

#[derive(Debug, Default)]
struct Shared {
    monitor: Monitor,
    ended: OnceLock<Instant>,
}

/// Follows a job from the job's own threads, so that it misses nothing while its owner sleeps.
pub(crate) trait Onlooker: Send + Sync + 'static {
    /// Sees a position or a footprint.
    fn see(&self, _find: Find<State, Move>, _monitor: &Monitor, _elapsed: Duration) {}

    /// Hears that an event is waiting.
    fn wake(&self) {}
}

impl Onlooker for () {}

impl Job {
    pub fn start(puzzle: Puzzle, state: State, request: Request, options: Options) -> Self {
        Self::start_watched(puzzle, state, request, options, ())
    }

    pub fn start_watched(
        puzzle: Puzzle,
        state: State,
        request: Request,
        options: Options,
        onlooker: impl Onlooker,
    ) -> Self {
        let (shared, started) = (Arc::new(Shared::default()), Instant::now());
        let (sender, events) = mpsc::channel();
        let (worker, worker_sender) = (Arc::clone(&shared), sender.clone());
        let work = move || {
            // A failed send only means that the owner has lost interest.
            let send = |event: Event| {
                drop(worker_sender.send(event));
                onlooker.wake();
            };
            let observer = |find: Find<State, Move>| match find {
                Find::Answer(moves) => {
                    worker.monitor.note_advance();
                    send(Event::Improved(moves));
                }
                find => onlooker.see(find, &worker.monitor, started.elapsed()),
            };
            let search = || puzzle.search(&state, &request, &options, &worker.monitor, &observer);
            let result = panic::catch_unwind(AssertUnwindSafe(search)).unwrap_or_else(|payload| {
                Err(SolveError::Internal(panic_text(&*payload).describe()))
            });
            worker.ended.get_or_init(Instant::now);
            send(Event::Finished(result));
        };
        if let Err(error) = thread::Builder::new().name("job".to_owned()).spawn(work) {
            drop(sender.send(Event::Finished(Err(SolveError::Threads(error.to_string())))));
        }
        Self { shared, events, started }
    }

    /// The next event, if one comes within `patience`. After `Finished` there is none.
    pub fn next_event(&self, patience: Duration) -> Option<Event> {
        self.events.recv_timeout(patience).ok()
    }

    /// Asks the search to finish now with the best it has.
    pub fn cancel(&self) {
        self.shared.monitor.cancel();
    }

    /// The clock stops when the search does, however late its owner looks.
    pub fn elapsed(&self) -> Duration {
        self.shared.ended.get().copied().unwrap_or_else(Instant::now) - self.started
    }

    pub fn progress(&self) -> Progress {
        self.shared.monitor.progress()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}

pub(crate) fn panic_text(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("it panicked").to_owned()
}
