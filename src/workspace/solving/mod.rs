//! Starts searches, one at a time, and files what they find.

pub(super) mod hints;
pub(super) mod search;

use std::collections::VecDeque;
use std::time::Duration;

use super::{Command, Notice, RunningSearch, ShownLine, Tone, Workspace};
use crate::collection::ScoredSolution;
use crate::job::Event;
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Move, SolveError, State, Task};
use crate::reading::counted;
use crate::timeline::Heading;
use search::Cause;

/// "Solve all" first gives every level this long, so that hard ones do not hold up the rest.
const FIRST_ROUND: Duration = Duration::from_secs(1);
/// Easy levels take less than a frame, so a tick waits for more of them: so long, so many times.
const BATCH_PATIENCE: (Duration, usize) = (Duration::from_millis(1), 8);
/// A sample starts playing after so many seconds, even if the search may still better its solution.
const DEMONSTRATION_DELAY: f64 = 2.0;

/// The levels that "Solve all" has yet to try, each with its time if that is short of the limit.
pub(super) type SolveAllQueue = VecDeque<(usize, Option<Duration>)>;

impl Workspace {
    pub fn search(&self) -> Option<&RunningSearch> {
        self.search.as_ref()
    }

    /// The search, if it is for the puzzle on the board.
    pub fn search_here(&self) -> Option<&RunningSearch> {
        self.search().filter(|search| search.entry == self.selected)
    }

    /// The search's best position, while the board shows that.
    pub fn watched_position(&self) -> Option<State> {
        self.view.as_ref().filter(|view| view.watching).and(self.search_here())?.job.position()
    }

    /// While "Solve all" runs, the number of levels that it has yet to finish.
    pub fn batch_remaining(&self) -> Option<usize> {
        self.batch.as_ref().map(|batch| batch.len() + 1)
    }

    pub(super) fn solve(&mut self) {
        self.request(Vec::new(), Task::Solve);
    }

    pub(super) fn solve_from_here(&mut self) {
        let Some(view) = &self.view else { return };
        self.request(view.timeline().moves_made().to_vec(), Task::Solve);
    }

    /// The moves on the board, if they solve the puzzle.
    pub fn moves_to_shorten(&self) -> Option<&[Move]> {
        let view = self.view.as_ref().filter(|view| view.ends_solved())?;
        Some(view.timeline().moves()).filter(|moves| !moves.is_empty())
    }

    pub(super) fn shorten(&mut self) {
        if let Some(moves) = self.moves_to_shorten() {
            self.request(Vec::new(), Task::Shorten(moves.to_vec()));
        }
    }

    fn request(&mut self, prefix: Vec<Move>, task: Task) {
        (self.batch, self.notice) = (None, None);
        self.start(self.selected, prefix, task, Cause::Request, None);
        self.on_view(|view| view.awaits_solution = true);
    }

    fn start(
        &mut self,
        entry: usize,
        prefix: Vec<Move>,
        task: Task,
        cause: Cause,
        limit: Option<Duration>,
    ) {
        let Some(puzzle) = self.document.as_ref().and_then(|document| document.puzzle(entry))
        else {
            return;
        };
        let mut options = self.settings.options(puzzle.kind());
        options.time = limit.or(options.time);
        self.search =
            Some(RunningSearch::start((entry, puzzle.clone()), prefix, task, options, cause));
    }

    /// Makes a sample that was just opened show itself off: solved, and playing.
    pub(super) fn demonstrate(&mut self) {
        if self.findings().is_some_and(|findings| findings.is_solved()) {
            return self.on_view(|view| view.play(Heading::Forward));
        }
        self.start(self.selected, Vec::new(), Task::Solve, Cause::Opening, None);
        self.on_view(|view| (view.plays_solution, view.watching) = (true, true));
    }

    pub(super) fn solve_all(&mut self) {
        let Some(document) = &self.document else { return };
        let is_open = |&index: &usize| {
            let findings = document.findings(index);
            document.puzzle(index).is_some() && !findings.is_solved() && !findings.is_unsolvable
        };
        let is_long = self.settings.of(document.kind()).seconds > FIRST_ROUND.as_secs_f64();
        let limit = is_long.then_some(FIRST_ROUND);
        let queue = (0..document.entries().len()).filter(is_open).map(|index| (index, limit));
        self.batch = Some(queue.collect());
        (self.search, self.notice) = (None, None);
        self.continue_batch();
    }

    fn continue_batch(&mut self) {
        let (Some(batch), Some(document)) = (&mut self.batch, &self.document) else { return };
        if let Some((entry, limit)) = batch.pop_front() {
            return self.start(entry, Vec::new(), Task::Solve, Cause::SolveAll, limit);
        }
        let (solved, count) = (document.solved_count(), document.entries().len());
        let text = format!("Solved {solved} of {}.", counted(count, "level"));
        self.batch = None;
        self.tell(if solved == count { Notice::success(text) } else { Notice::plain(text) });
    }

    pub(super) fn stop(&mut self) {
        self.batch = None;
        if self.hint_search.take().is_some() {
            self.notice = None;
        }
        if let Some(search) = &self.search {
            search.job.cancel();
        }
    }

    /// Solves the puzzle on the board unasked, unless that would displace a search that was asked
    /// for.
    fn solve_on_opening(&mut self) {
        let is_untried = self.findings().is_some_and(|findings| {
            findings.solutions.all().is_empty() && findings.summary.is_none()
        });
        let is_free = self
            .search
            .as_ref()
            .is_none_or(|search| search.cause == Cause::Opening && search.entry != self.selected);
        if self.settings.solve_on_open && self.view.is_some() && is_untried && is_free {
            self.start(self.selected, Vec::new(), Task::Solve, Cause::Opening, None);
        }
    }

    pub(super) fn follow_search(&mut self, seconds: f64) {
        if let Some(search) = &mut self.search {
            search.followed_for += seconds;
        }
        self.solve_on_opening();
        let (patience, waits) = BATCH_PATIENCE;
        let mut waits = std::iter::repeat_n(patience, if self.batch.is_some() { waits } else { 0 });
        while let Some(search) = &mut self.search {
            match search.next_event(waits.next().unwrap_or_default()) {
                None if waits.len() == 0 => break,
                None => {}
                Some(Event::Improved(moves)) => {
                    let solution = search.solution(&moves);
                    search
                        .improvements
                        .push((search.elapsed().as_secs_f32(), solution.short_length()));
                    self.keep_find(solution);
                }
                Some(Event::Finished(result)) => self.finish_search(&result),
            }
        }
        let is_due =
            self.search_here().is_none_or(|search| search.followed_for > DEMONSTRATION_DELAY);
        if let Some(view) = &mut self.view
            && view.plays_solution
            && view.line() != ShownLine::Empty
            && is_due
        {
            view.play(Heading::Forward);
        }
        // The search that just ended may have kept the puzzle on the board waiting.
        self.solve_on_opening();
    }

    /// Keeps the search's solution in place of its previous one, unless the user is looking at
    /// that.
    fn keep_find(&mut self, solution: ScoredSolution) {
        let Some(search) = &self.search else { return };
        let is_here = search.entry == self.selected;
        let view = self.view.as_ref().filter(|_| is_here);
        let takes_board =
            view.is_some_and(|view| view.awaits_solution || view.line() == ShownLine::Empty);
        if takes_board {
            self.put_play_aside();
        }
        let (Some(search), Some(document)) = (&mut self.search, &mut self.document) else { return };
        let findings = document.findings_mut(search.entry);
        let (fresh_id, id) = (solution.id, findings.solutions.keep(solution));
        let mut view = self.view.as_mut().filter(|_| is_here);
        if let (Some(view), Some(kept), true) = (&mut view, findings.solutions.get(id), takes_board)
        {
            view.receive(kept, search.prefix.len());
        }
        if let Some(old) = search.found.take_if(|old| *old != id)
            && !view.is_some_and(|view| view.uses(old))
        {
            findings.solutions.supersede(old, id);
        }
        if id == fresh_id {
            search.found = Some(id);
        }
    }

    fn finish_search(&mut self, result: &Result<Outcome<Move>, SolveError>) {
        let Some(search) = &self.search else { return };
        let outcome = result.as_ref().ok();
        let best = outcome.and_then(|outcome| search.last_solution(outcome));
        if let Some(best) = &best {
            self.keep_find(best.clone());
        }
        let (Some(search), Some(document)) = (self.search.take(), &mut self.document) else {
            return;
        };
        let status = outcome.map(|outcome| outcome.status);
        let summary = search.summary(result, best.as_ref(), search.found.is_some());
        let findings = document.findings_mut(search.entry);
        findings.is_unsolvable |= status == Some(Status::Unsolvable) && search.prefix.is_empty();
        findings.summary = Some(summary);
        if let Some(batch) = &mut self.batch {
            let full_limit = Duration::from_secs_f64(self.settings.of(document.kind()).seconds);
            if status == Some(Status::Timeout) && search.limit < full_limit {
                batch.push_back((search.entry, None));
            }
            self.continue_batch();
        } else {
            self.announce(&search);
        }
    }

    /// Says how a search ended, where the board does not show it already.
    fn announce(&mut self, search: &RunningSearch) {
        let Some(document) = &self.document else { return };
        let Some(summary) = &document.findings(search.entry).summary else { return };
        let text = format!("{}. {}.", summary.headline, summary.detail);
        if search.entry != self.selected {
            let text = format!("{}: {text}", document.title(search.entry));
            return self.tell(Notice::plain(text));
        }
        let line = self.view.as_ref().map(|view| view.line());
        if let (Some(id), Some(ShownLine::Solution(shown)), Tone::Success) =
            (search.found, line, summary.tone)
            && id != shown
            && !self.notice.as_ref().is_some_and(Notice::is_urgent)
        {
            self.tell(Notice::success(text).offering("Show it", Command::Show(id)));
        }
        self.on_view(|view| view.watching = false);
    }
}
