//! "Solve all" and "Shorten all": which level comes next, and for how long.

use std::collections::VecDeque;
use std::time::Duration;

use super::search::RunningSearch;
use crate::language::counted;
use crate::library::RecordSummary;
use crate::outcome::Status;
use crate::puzzle::Request as SearchRequest;
use crate::window::session::{Notice, Session};

/// "Solve all" first gives every level this long, so that hard ones do not hold up the rest.
const FIRST_ROUND: Duration = Duration::from_secs(1);
/// Shortening uses all the time it is given, and finds most of its gains early.
const TIME_TO_SHORTEN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Solve,
    Shorten,
}

pub struct Batch {
    goal: Goal,
    /// The levels that it has yet to try, each with the most time that it gets.
    queue: VecDeque<(usize, Duration)>,
    /// How many of its searches have found something new.
    improved: usize,
}

impl Batch {
    pub fn new(goal: Goal, session: &Session) -> Option<Self> {
        let document = session.document()?;
        // While the scan runs, a level that looks unsolved may yet have a solution.
        let may_have_work = |&index: &usize| match document.status(index).summary.is_solved() {
            true => goal == Goal::Shorten,
            false => goal == Goal::Solve || session.is_scanning(),
        };
        let limit = if goal == Goal::Solve { FIRST_ROUND } else { TIME_TO_SHORTEN };
        let queue = (0..document.entries().len()).filter(may_have_work).map(|index| (index, limit));
        Some(Self { goal, queue: queue.collect(), improved: 0 })
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// The next entry that needs a search, with that search's request and time limit.
    pub fn next(&mut self, session: &mut Session) -> Option<(usize, SearchRequest, Duration)> {
        let metric = session.settings.options(session.kind()).metric;
        while let Some((index, limit)) = self.queue.pop_front() {
            let is_unsolvable = session.document()?.status(index).is_unsolvable;
            let Some(record) = session.record_at(index) else { continue };
            match (self.goal, record.solutions().best(metric).filter(|best| best.solves())) {
                (Goal::Solve, None) if !is_unsolvable => {
                    return Some((index, SearchRequest::Solve, limit));
                }
                (Goal::Shorten, Some(best)) => {
                    return Some((index, SearchRequest::shorten(best.moves.to_vec()), limit));
                }
                _ => {}
            }
        }
        None
    }

    /// Takes note of how a search has ended.
    pub fn record(&mut self, search: &RunningSearch, status: Option<Status>) {
        self.improved += usize::from(search.found.is_some());
        if self.goal == Goal::Solve && status == Some(Status::Timeout) && search.is_cut_short {
            self.queue.push_back((search.entry, Duration::MAX));
        }
    }

    pub fn report(&self, session: &mut Session) {
        // This brings the summary of the last level up to date.
        session.store_changes();
        let Some(document) = session.document() else { return };
        let (solved, count) = (document.count(RecordSummary::is_solved), document.entries().len());
        let (shortened, solutions) = (self.improved, counted(solved, "solution"));
        let (text, is_success) = match self.goal {
            Goal::Solve => (
                tr!("Solved {solved} of {levels}.", solved, levels = counted(count, "level")),
                solved == count,
            ),
            Goal::Shorten => {
                (tr!("Shortened {shortened} of {solutions}.", shortened, solutions), shortened > 0)
            }
        };
        session.tell(if is_success { Notice::success(text) } else { Notice::plain(text) });
    }
}
