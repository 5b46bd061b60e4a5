//! What a search went through, kept after it ends so that it can be scrubbed through and compared.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use crate::job::Onlooker;
use crate::outcome::{Cell, Find};
use crate::puzzle::{Move, Puzzle, Score, State};
use crate::search::{Figure, Monitor, Progress};
use crate::workspace::{Waker, Workspace};

/// When a history is this long, every second moment is dropped.
const MAX_MOMENTS: usize = 240;
/// A search with fewer moments was over too soon to have a history.
const MIN_MOMENTS: usize = 3;
/// The deadlocks that are kept to be shown. Later ones are only counted.
const MAX_DEADLOCKS: usize = 2000;
const MAX_RUNS: usize = 8;

/// A search at one time.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub seconds: f32,
    pub headline: Option<Figure>,
    pub position: State,
    pub heat: Arc<[(Cell, u32)]>,
    pub deadlock_count: usize,
}

#[derive(Debug, Default)]
pub(crate) struct History {
    pub moments: Vec<Moment>,
    /// Each better solution, and when it came.
    pub solutions: Vec<(f32, Score)>,
    /// The latest figures, and their time.
    pub progress: Progress,
    pub seconds: f32,
    deadlocks: Vec<Arc<[Cell]>>,
    /// How often the moments have been thinned out.
    halvings: i32,
}

impl History {
    /// The last moment is always the latest. It stays once it is far enough from the one before.
    fn push(&mut self, moment: Moment) {
        let interval = 0.1 * 2f32.powi(self.halvings);
        if matches!(&self.moments[..], [.., before, last] if last.seconds - before.seconds < interval)
        {
            self.moments.pop();
        } else if self.moments.len() >= MAX_MOMENTS {
            self.moments = self.moments.drain(..).step_by(2).collect();
            self.halvings += 1;
        }
        self.moments.push(moment);
    }

    /// The last moment up to `seconds`, or else the first.
    fn moment_at(&self, seconds: f32) -> Option<&Moment> {
        self.moments.iter().rfind(|moment| moment.seconds <= seconds).or(self.moments.first())
    }
}

/// One search of a puzzle, under way or ended.
#[derive(Clone, Debug)]
pub(crate) struct SearchRun {
    /// From 1, among the runs of its puzzle.
    pub number: usize,
    /// Its method and limits.
    pub settings: String,
    puzzle: Puzzle,
    history: Arc<Mutex<History>>,
}

impl SearchRun {
    pub fn history(&self) -> MutexGuard<'_, History> {
        self.history.lock()
    }

    pub fn has_history(&self) -> bool {
        self.history().moments.len() >= MIN_MOMENTS
    }

    pub(super) fn recorder(&self, waker: &Waker) -> Recorder {
        Recorder { history: Arc::clone(&self.history), waker: waker.clone() }
    }
}

pub(super) struct Recorder {
    history: Arc<Mutex<History>>,
    waker: Waker,
}

impl Onlooker for Recorder {
    fn see(&self, find: Find<State, Move>, monitor: &Monitor, elapsed: Duration) {
        let (headline, mut history) = (monitor.progress().headline, self.history.lock());
        let (position, heat, deadlock_count) = match (find, history.moments.last().cloned()) {
            (Find::Position(position), None) => (position, Arc::default(), 0),
            (Find::Position(position), Some(last)) => (position, last.heat, last.deadlock_count),
            (Find::Footprint(footprint), Some(last)) => {
                let count = last.deadlock_count + footprint.new_deadlocks.len();
                let room = MAX_DEADLOCKS - history.deadlocks.len();
                history
                    .deadlocks
                    .extend(footprint.new_deadlocks.into_iter().take(room).map(Arc::from));
                (last.position, footprint.heat.into(), count)
            }
            _ => return,
        };
        let seconds = elapsed.as_secs_f32();
        history.push(Moment { seconds, headline, position, heat, deadlock_count });
    }

    fn wake(&self) {
        self.waker.wake();
    }
}

/// What the board shows of a search.
pub(crate) struct WatchedMoment {
    pub moment: Moment,
    pub deadlocks: Vec<Arc<[Cell]>>,
}

impl Workspace {
    /// Of the puzzle on the board, the earliest first.
    pub fn runs(&self) -> impl Iterator<Item = &SearchRun> {
        let puzzle = self.view.as_ref().map(|view| view.puzzle());
        self.runs.iter().filter(move |run| Some(&run.puzzle) == puzzle)
    }

    pub(super) fn begin_run(&mut self, puzzle: &Puzzle, settings: String) -> SearchRun {
        self.runs.retain(SearchRun::has_history);
        self.runs.drain(..self.runs.len().saturating_sub(MAX_RUNS - 1));
        let number =
            self.runs.iter().rfind(|run| run.puzzle == *puzzle).map_or(1, |it| it.number + 1);
        let run = SearchRun { number, settings, puzzle: puzzle.clone(), history: Arc::default() };
        self.runs.push_mut(run).clone()
    }

    /// A search's moment, while the board shows one.
    pub fn watched(&self) -> Option<WatchedMoment> {
        let view = self.view.as_ref().filter(|_| self.editor().is_none())?;
        let (run, seconds) = match view.moment {
            Some((number, seconds)) => (self.runs().find(|run| run.number == number)?, seconds),
            None => (&self.search_here().filter(|_| view.watching)?.run, f32::INFINITY),
        };
        let history = run.history();
        let moment = history.moment_at(seconds)?.clone();
        let deadlocks = history.deadlocks.iter().take(moment.deadlock_count).cloned().collect();
        Some(WatchedMoment { moment, deadlocks })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::generate;

    #[test]
    fn a_long_history_stays_small_and_keeps_both_ends() {
        let position = Puzzle::from(generate::shuffled(4, 1).unwrap()).start();
        let mut history = History::default();
        for tick in 0..=20_000 {
            let (seconds, position, heat) = (tick as f32 / 20.0, position.clone(), Arc::default());
            history.push(Moment { seconds, headline: None, position, heat, deadlock_count: 0 });
        }
        assert!((MAX_MOMENTS / 2..=MAX_MOMENTS).contains(&history.moments.len()));
        let found =
            [-1.0, 500.0, 2000.0].map(|seconds| history.moment_at(seconds).unwrap().seconds);
        assert!(found[0] == 0.0 && (485.0..=500.0).contains(&found[1]) && found[2] == 1000.0);
    }
}
