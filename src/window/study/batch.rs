//! "Solve all" and "Shorten all": a batch, with the window's settings and solutions.

use std::time::Duration;

use engine::{Attempt, ScoredSolution, Status};

use super::search::RunningSearch;
use crate::batch::{Aim, Batch};
use crate::library::RecordSummary;
use crate::window::session::{Notice, Session};
use crate::window::text::counted;

/// "Solve all" first gives every level this long, so that hard ones do not hold up the rest.
const FIRST_ROUND: Duration = Duration::from_secs(1);
/// Shortening uses all the time it is given, and finds most of its gains early.
const TIME_TO_SHORTEN: Duration = Duration::from_secs(2);

pub struct BatchRun {
    batch: Batch,
    /// How many of its searches have found something new.
    improved: usize,
}

impl BatchRun {
    pub fn new(aim: Aim, session: &Session) -> Option<Self> {
        let document = session.document()?;
        // While the scan runs, a level that looks unsolved may yet have a solution.
        let may_have_work = |&index: &usize| match document.status(index).summary.is_solved() {
            true => aim == Aim::Shorten,
            false => aim == Aim::Solve || session.is_scanning(),
        };
        let levels = (0..document.entries().len()).filter(may_have_work);
        let limit = if aim == Aim::Solve { FIRST_ROUND } else { TIME_TO_SHORTEN };
        let batch = Batch::new(aim, levels, Some(limit));
        Some(Self { batch, improved: 0 })
    }

    pub fn waiting(&self) -> usize {
        self.batch.waiting()
    }

    /// The next entry that needs a search, and that search.
    pub fn next(&mut self, session: &mut Session) -> Option<(usize, Attempt)> {
        loop {
            let index = self.batch.next_level()?;
            if let Some(attempt) = self.attempt(index, session) {
                return Some((index, attempt));
            }
        }
    }

    fn attempt(&mut self, index: usize, session: &mut Session) -> Option<Attempt> {
        let document = session.document().filter(|it| !it.status(index).is_unsolvable)?;
        let puzzle = document.puzzle(index)?.clone();
        // The library holds both games, and each has its own settings.
        let options = session.search_options(&puzzle);
        let best = session.record_at(index)?.solutions().best(options.metric);
        // A copy with a new id, so that the stored solution is not taken for one of the search's own.
        let best = best.filter(|it| it.solves()).map(|it| ScoredSolution::of(&puzzle, &it.moves));
        self.batch.attempt(&puzzle, best, &options)?.ok()
    }

    /// Takes note of how a search has ended.
    pub fn record(&mut self, search: &RunningSearch, status: Option<Status>) {
        self.improved += usize::from(search.found.is_some());
        if let Some(status) = status {
            self.batch.record(status);
        }
    }

    pub fn report(&self, session: &mut Session) {
        // This brings the summary of the last level up to date.
        session.store_changes();
        let Some(document) = session.document() else { return };
        let (solved, count) = (document.count(RecordSummary::is_solved), document.entries().len());
        let (shortened, solutions) = (self.improved, counted(solved, "solution"));
        let levels = counted(count, "level");
        let (text, is_success) = match self.batch.aim {
            Aim::Solve => (tr!("Solved {solved} of {levels}.", solved, levels), solved == count),
            Aim::Shorten => {
                (tr!("Shortened {shortened} of {solutions}.", shortened, solutions), shortened > 0)
            }
        };
        session.tell(if is_success { Notice::success(text) } else { Notice::plain(text) });
    }
}
