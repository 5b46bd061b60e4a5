//! "Solve all" and "Shorten all": one search after another, through the whole collection.

use std::collections::VecDeque;
use std::time::Duration;

use super::search::Cause;
use crate::language::counted;
use crate::library::Standing;
use crate::outcome::Status;
use crate::puzzle::Task;
use crate::workspace::{Notice, RunningSearch, Workspace};

/// "Solve all" first gives every level this long, so that hard ones do not hold up the rest.
const FIRST_ROUND: Duration = Duration::from_secs(1);
/// Shortening uses all the time it is given, and finds most of its gains early.
const TIME_TO_SHORTEN: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(crate) struct Batch {
    /// The levels that it has yet to try, each with the most time that it gets.
    queue: VecDeque<(usize, Duration)>,
    /// For "Shorten all", how many solutions have become shorter.
    shortened: Option<usize>,
}

impl Workspace {
    /// While a batch runs, the number of levels that it has yet to finish.
    pub fn batch_remaining(&self) -> Option<usize> {
        self.batch.as_ref().map(|batch| batch.queue.len() + 1)
    }

    pub(in crate::workspace) fn solve_all(&mut self) {
        self.start_batch(FIRST_ROUND, None);
    }

    pub(in crate::workspace) fn shorten_all(&mut self) {
        self.start_batch(TIME_TO_SHORTEN, Some(0));
    }

    fn start_batch(&mut self, limit: Duration, shortened: Option<usize>) {
        let Some(document) = &self.document else { return };
        let may_have_work = |&index: &usize| match document.status(index).standing.is_solved() {
            true => shortened.is_some(),
            false => shortened.is_none() || self.is_surveying(),
        };
        let queue = (0..document.entries().len()).filter(may_have_work).map(|index| (index, limit));
        self.batch = Some(Batch { queue: queue.collect(), shortened });
        (self.search, self.notice) = (None, None);
        self.continue_batch();
    }

    /// What the batch has to do for the entry at `index`, if anything.
    fn batch_task(&mut self, index: usize, shortens: bool) -> Option<Task> {
        let metric = self.settings.options(self.kind()).metric;
        let is_unsolvable = self.document.as_ref()?.status(index).is_unsolvable;
        match self.findings_of(index)?.solutions().best(metric).filter(|best| best.solves()) {
            None => (!shortens && !is_unsolvable).then_some(Task::Solve),
            Some(best) => shortens.then(|| Task::shorten(best.moves.to_vec())),
        }
    }

    fn continue_batch(&mut self) {
        let Some(shortened) = self.batch.as_ref().map(|batch| batch.shortened) else { return };
        while let Some((index, limit)) = self.batch.as_mut().and_then(|it| it.queue.pop_front()) {
            if let Some(task) = self.batch_task(index, shortened.is_some()) {
                return self.start(index, Vec::new(), task, Cause::Batch, limit);
            }
        }
        self.batch = None;
        self.store_news();
        let Some(document) = &self.document else { return };
        let (solved, count) = (document.count(Standing::is_solved), document.entries().len());
        let text = match shortened {
            Some(shortened) => tr!(
                "Shortened {shortened} of {solutions}.",
                shortened,
                solutions = counted(solved, "solution")
            ),
            None => tr!("Solved {solved} of {levels}.", solved, levels = counted(count, "level")),
        };
        let is_success = shortened.map_or(solved == count, |shortened| shortened > 0);
        self.tell(if is_success { Notice::success(text) } else { Notice::plain(text) });
    }

    pub(super) fn end_batch_search(&mut self, search: &RunningSearch, status: Option<Status>) {
        let Some(batch) = &mut self.batch else { return };
        match &mut batch.shortened {
            Some(shortened) => *shortened += usize::from(search.found.is_some()),
            None if status == Some(Status::Timeout) && search.is_cut_short => {
                batch.queue.push_back((search.entry, Duration::MAX));
            }
            None => {}
        }
        self.continue_batch();
    }
}
