//! What a search went through, kept after it ends so that it can be scrubbed through and compared.

use std::sync::Arc;

use engine::{Cell, Find, Metric, Move, Progress, Puzzle, Score, State};
use parking_lot::{Mutex, MutexGuard};

use crate::task::TaskState;
use crate::window::session::{Moment, WatchedMoment};

/// When a history is this long, every second moment is dropped.
const MAX_MOMENTS: usize = 240;
/// A search with fewer moments was over too soon to have a history.
const MIN_MOMENTS: usize = 3;
/// The deadlocks that are kept to be shown. Later ones are only counted.
const MAX_DEADLOCKS: usize = 2000;
const MAX_RUNS: usize = 8;

#[derive(Debug, Default)]
pub struct History {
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
    pub fn add_solution(&mut self, seconds: f32, score: Score) {
        if self.solutions.last().is_none_or(|last| last.1 != score) {
            self.solutions.push((seconds, score));
        }
    }

    /// None until the search has got beyond where it began. One that shortens a solution of the
    /// `given` score advances only by a shorter one.
    pub fn seconds_since_advance(&self, given: Option<Score>) -> Option<f64> {
        let found = self.solutions.last().filter(|(_, score)| Some(*score) != given);
        if given.is_some() {
            return found.map(|(seconds, _)| f64::from(self.seconds - seconds));
        }
        let figures = self.moments.iter().map(|moment| moment.headline);
        let mut counts = figures.chain([self.progress.headline]).flatten().map(|it| it.value);
        let has_moved = counts.next().is_some_and(|first| counts.any(|count| count != first));
        self.progress.seconds_since_advance.filter(|_| has_moved || found.is_some())
    }

    /// Adds the latest moment. It replaces the previous one if that came too soon after its own
    /// predecessor.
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
pub struct SearchRun {
    /// From 1, among the runs of its puzzle.
    pub number: usize,
    /// Its method and limits.
    pub settings: String,
    /// What it tries to make fewest.
    pub metric: Metric,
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

    /// Records what the search shows. It is called from the search's own threads.
    pub fn record(&self, find: Find<State, Move>, task: &TaskState) {
        let (headline, mut history) = (task.progress().headline, self.history());
        let (position, heat, deadlock_count) = match (find, history.moments.last().cloned()) {
            (Find::Position(position), None) => (position, Arc::default(), 0),
            (Find::Position(position), Some(last)) => (position, last.heat, last.deadlock_count),
            (Find::Footprint(footprint), Some(last)) => {
                let count = last.deadlock_count + footprint.new_deadlocks.len();
                let room = MAX_DEADLOCKS - history.deadlocks.len();
                let kept = footprint.new_deadlocks.into_iter().take(room);
                history.deadlocks.extend(kept.map(Arc::from));
                (last.position, footprint.heat.into(), count)
            }
            _ => return,
        };
        let seconds = task.elapsed().as_secs_f32();
        history.push(Moment { seconds, headline, position, heat, deadlock_count });
    }

    pub fn at(&self, seconds: f32) -> Option<WatchedMoment> {
        let history = self.history();
        let moment = history.moment_at(seconds)?.clone();
        let deadlocks = history.deadlocks.iter().take(moment.deadlock_count).cloned().collect();
        Some(WatchedMoment { moment, deadlocks })
    }
}

/// The latest searches, of any puzzle.
#[derive(Default)]
pub struct Runs(Vec<SearchRun>);

impl Runs {
    /// The earliest first.
    pub fn of(&self, puzzle: &Puzzle) -> Vec<&SearchRun> {
        self.0.iter().filter(|run| run.puzzle == *puzzle).collect()
    }

    pub fn begin(&mut self, puzzle: &Puzzle, settings: String, metric: Metric) -> SearchRun {
        self.0.retain(SearchRun::has_history);
        self.0.drain(..self.0.len().saturating_sub(MAX_RUNS - 1));
        let number = self.of(puzzle).last().map_or(1, |run| run.number + 1);
        let (puzzle, history) = (puzzle.clone(), Arc::default());
        self.0.push_mut(SearchRun { number, settings, metric, puzzle, history }).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::rotation::generate;

    #[test]
    fn the_count_that_a_search_began_with_is_no_advance() {
        let position = Puzzle::from(generate::shuffled(4, 1).unwrap()).start();
        let mut history = History { seconds: 2.0, ..History::default() };
        history.progress.seconds_since_advance = Some(0.5);
        let mut report = |value: usize| {
            let headline = Some(engine::Figure::out_of("pairs", value, 8));
            let (position, heat) = (position.clone(), Arc::default());
            history.push(Moment { seconds: 1.0, headline, position, heat, deadlock_count: 0 });
            history.seconds_since_advance(None)
        };
        assert_eq!([report(3), report(3), report(4)], [None, None, Some(0.5)]);

        let score = |moves| Score { moves, pushes: 0, box_lines: 0, placed: 8, target: 8 };
        history.add_solution(0.1, score(9));
        assert_eq!(history.seconds_since_advance(Some(score(9))), None);
        history.add_solution(1.0, score(8));
        assert_eq!(history.seconds_since_advance(Some(score(9))), Some(1.0));
    }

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
