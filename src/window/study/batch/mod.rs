//! "Solve all" and "Shorten all": a batch, with the window's settings and solutions, and its results.

pub mod panel;
mod results;

use std::time::Duration;

use engine::{Attempt, Options, ScoredSolution, Status};

use super::search::RunningSearch;
use crate::batch::{Aim, Batch};
use crate::window::session::{CollectionEvent, Notice, Page, Session};
use crate::window::text::{counted, reword};
use results::{LevelResult, Results, Totals, Verdict};

/// "Solve all" first gives every level this long, so that hard ones do not hold up the rest.
const FIRST_ROUND: Duration = Duration::from_secs(1);

/// The latest batch of the open collection, which may be running, stopped or finished.
#[derive(Default)]
pub struct BatchRun {
    results: Option<Results>,
    /// While it runs.
    queue: Option<Batch>,
    /// Whether the library has been asked for the results of the open collection.
    has_recalled: bool,
    /// Whether the user has yet to hear that closing its collection has stopped a batch.
    was_cut_short: bool,
}

impl BatchRun {
    pub fn results(&self) -> Option<&Results> {
        self.results.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.queue.is_some()
    }

    /// While it runs, the number of levels that it has yet to finish.
    pub fn remaining(&self) -> Option<usize> {
        self.queue.as_ref().map(|queue| queue.waiting() + 1)
    }

    /// How many levels a stopped batch of this `aim` has left undone.
    pub fn pending(&self, aim: Aim, session: &Session) -> usize {
        let results = self.results().filter(|results| results.aim == aim && !self.is_running());
        results.zip(session.document()).map_or(0, |(it, document)| it.totals(document).pending)
    }

    /// Starts afresh, with so many `seconds` for each level.
    pub fn start(&mut self, aim: Aim, seconds: f64, session: &Session) {
        self.results = session.document().map(|document| Results::new(aim, seconds, document));
        self.has_recalled = true;
        self.resume(session);
    }

    /// Goes on with the levels that have no result yet.
    pub fn resume(&mut self, session: &Session) {
        let (Some(results), Some(document)) = (&self.results, session.document()) else { return };
        let with = |wanted: Verdict| {
            (0..document.entries().len()).filter(move |&level| {
                match results.of(level, document).verdict {
                    // While the scan runs, a level that looks unsolved may yet have a solution.
                    Verdict::NoSolution if session.is_scanning() => wanted == Verdict::Waiting,
                    verdict => verdict == wanted,
                }
            })
        };
        // A program that is cut off after a second may not even have started.
        let is_ours = session.settings.of(session.kind()).own_solver.is_none();
        let first_limit = (results.aim == Aim::Solve && is_ours).then_some(FIRST_ROUND);
        let queue = self.queue.insert(Batch::new(results.aim, with(Verdict::Waiting), first_limit));
        for level in with(Verdict::Postponed) {
            queue.postpone(level);
        }
    }

    pub fn stop(&mut self) {
        self.queue = None;
    }

    pub fn follow_collection(&mut self, event: CollectionEvent, session: &Session) {
        let was_running = self.queue.take().is_some();
        match (event, &mut self.results, session.document()) {
            (CollectionEvent::Changed, Some(results), Some(document)) => {
                results.find_levels(document);
                if was_running {
                    self.resume(session);
                }
            }
            _ => *self = Self { was_cut_short: was_running, ..Self::default() },
        }
    }

    /// Keeps the results and the library in step.
    pub fn synchronise(&mut self, session: &mut Session) {
        if !std::mem::replace(&mut self.has_recalled, true) {
            self.results = Results::recall(session);
        }
        if let Some(results) = &mut self.results {
            results.store(session);
        }
        if std::mem::take(&mut self.was_cut_short) && session.notice.is_none() {
            let text =
                tr!("The search of all levels has stopped. It can be continued in its collection.");
            session.tell(Notice::warning(text));
        }
    }

    /// The next entry that needs a search, and that search. After the last, the batch ends.
    pub fn next(&mut self, session: &mut Session) -> Option<(usize, Attempt)> {
        while let Some(index) = self.queue.as_mut()?.next_level() {
            if let Some(attempt) = self.attempt(index, session) {
                return Some((index, attempt));
            }
        }
        self.stop();
        if session.page != Page::Batch {
            self.report(session);
        }
        None
    }

    fn attempt(&mut self, index: usize, session: &mut Session) -> Option<Attempt> {
        let puzzle = session.document()?.puzzle(index)?.clone();
        let time = Duration::try_from_secs_f64(self.results.as_ref()?.seconds).ok();
        // A collection may hold both games, and each has its own settings.
        let options = session.search_options(&puzzle);
        let options = Options { time: time.or(options.time), ..options };
        let stored = session.record_at(index)?.solutions();
        let best = stored.best(options.metric);
        // A copy with a new id, so that the stored solution is not taken for one of the search's own.
        let best = best.filter(|it| it.solves()).map(|it| ScoredSolution::of(&puzzle, &it.moves));
        Some(self.queue.as_mut()?.attempt(&puzzle, best, &options)?.ok()?.drawing_on(stored.all()))
    }

    /// Takes note of how a search has ended, and of the `best` moves that it had.
    pub fn record(
        &mut self,
        search: &RunningSearch,
        status: Option<Status>,
        best: Option<&ScoredSolution>,
        session: &Session,
    ) {
        let (Some(results), Some(document)) = (&mut self.results, session.document()) else {
            return;
        };
        let length = |solution: &ScoredSolution| (solution.score.moves, solution.score.pushes);
        let best = best.filter(|best| best.solves());
        let (before, after) = (search.attempt.given().map(length), best.map(length));
        let earlier = results.of(search.entry, document);
        let gets_more_time =
            self.queue.as_mut().zip(status).is_some_and(|(it, end)| it.record(end));
        let verdict = match status {
            _ if before.is_some() && after.is_some() && after != before => Verdict::Shortened,
            _ if best.is_some_and(|best| best.provenance.optimal.is_some()) => Verdict::Optimal,
            _ if before.is_none() && after.is_some() => Verdict::Solved,
            _ if gets_more_time => Verdict::Postponed,
            Some(Status::Cancelled) => earlier.verdict,
            None => Verdict::Failed,
            _ if before.is_some() => Verdict::NothingShorter,
            Some(Status::Unsolvable) => Verdict::Unsolvable,
            Some(Status::Timeout) => Verdict::Timeout,
            Some(Status::Memory) => Verdict::Memory,
            Some(Status::Exhausted) if search.own_solver.is_some() => Verdict::Failed,
            Some(Status::Exhausted | Status::Solved) => Verdict::Exhausted,
        };
        let seconds = Some(earlier.seconds.unwrap_or(0.0) + search.elapsed().as_secs_f32());
        let result = LevelResult { verdict, seconds, before, after: after.or(before) };
        results.add(search.entry, search.attempt.puzzle.checksum(&[]), result);
    }

    fn report(&self, session: &mut Session) {
        // This brings the summary of the last level up to date.
        session.store_changes();
        let (Some(results), Some(document)) = (&self.results, session.document()) else { return };
        let totals = results.totals(document);
        let is_success = match results.aim {
            Aim::Solve => totals.solved == totals.levels,
            Aim::Shorten => totals.shortened > 0,
        };
        let text = totals_text(results.aim, totals, session);
        session.tell(if is_success { Notice::success(text) } else { Notice::plain(text) });
    }
}

fn totals_text(aim: Aim, totals: Totals, session: &Session) -> String {
    let Totals { solved, shortened, .. } = totals;
    let (levels, solutions) = (counted(totals.levels, "level"), counted(solved, "solution"));
    let text = match aim {
        Aim::Solve => tr!("Solved {solved} of {levels}.", solved, levels),
        Aim::Shorten => tr!("Shortened {shortened} of {solutions}.", shortened, solutions),
    };
    reword(session.game(), &text)
}
