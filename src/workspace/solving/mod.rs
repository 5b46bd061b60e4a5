//! Starts searches, one at a time, and files what they find.

pub(super) mod batch;
pub(super) mod hints;
pub(super) mod history;
pub(super) mod search;

use std::time::Duration;

use super::{Command, Notice, RunningSearch, ShownLine, Tone, Workspace};
use crate::collection::ScoredSolution;
use crate::job::Event;
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Move, SolveError, Task};
use crate::timeline::Heading;
use search::Cause;

/// Easy levels take less than a frame, so a tick waits for more of them: so long, so many times.
const BATCH_PATIENCE: (Duration, usize) = (Duration::from_millis(1), 8);
/// A sample starts playing after so many seconds, even if the search may still better its solution.
const DEMONSTRATION_DELAY: f64 = 2.0;

impl Workspace {
    pub fn search(&self) -> Option<&RunningSearch> {
        self.search.as_ref()
    }

    /// The search, if it is for the puzzle on the board.
    pub fn search_here(&self) -> Option<&RunningSearch> {
        self.search().filter(|search| search.entry == self.selected)
    }

    /// Whether a sample waits to start playing, for which it needs ticks.
    pub fn is_demonstrating(&self) -> bool {
        self.search.is_some() && self.view.as_ref().is_some_and(|view| view.plays_solution)
    }

    pub(super) fn solve(&mut self) {
        self.request(Vec::new(), Task::Solve);
    }

    pub(super) fn solve_from_here(&mut self) {
        let Some(view) = self.view.as_ref().filter(|it| it.line() != ShownLine::Reverse) else {
            return;
        };
        self.request(view.timeline().moves_made().to_vec(), Task::Solve);
    }

    pub(super) fn complete(&mut self) {
        self.on_view(|view| view.seek(f64::INFINITY));
        self.solve_from_here();
    }

    /// The moves on the board, if they solve the puzzle.
    pub fn moves_to_shorten(&self) -> Option<&[Move]> {
        let view =
            self.view.as_ref().filter(|it| it.ends_solved() && it.line() != ShownLine::Reverse)?;
        Some(view.timeline().moves()).filter(|moves| !moves.is_empty())
    }

    pub(super) fn shorten(&mut self) {
        let (Some(moves), Some(view)) = (self.moves_to_shorten(), &self.view) else { return };
        let range = view.selection().unwrap_or(0..moves.len());
        let (prefix, rest) = moves.split_at(range.start);
        let task = Task::Shorten { moves: rest.to_vec(), kept: moves.len() - range.end };
        self.request(prefix.to_vec(), task);
    }

    fn request(&mut self, prefix: Vec<Move>, task: Task) {
        (self.batch, self.notice) = (None, None);
        self.study_this_line();
        self.start(self.selected, prefix, task, Cause::Request, Duration::MAX);
        self.on_view(|view| (view.awaits_solution, view.moment) = (true, None));
    }

    /// The search gets the time limit of the settings, or `most` if that is less.
    fn start(&mut self, entry: usize, prefix: Vec<Move>, task: Task, cause: Cause, most: Duration) {
        let puzzle = self.document.as_ref().and_then(|document| document.puzzle(entry));
        let Some(puzzle) = puzzle.cloned() else { return };
        let mut options = self.settings.options_after(&puzzle, &prefix);
        if self.is_contest_board(&puzzle) {
            (options.width, options.depth, options.nlimit) = (None, None, None);
        }
        let is_cut_short = options.time > Some(most);
        options.time = options.time.min(Some(most));
        let run = self.begin_run(&puzzle, search::settings_text(&puzzle, &task, &options));
        let search =
            RunningSearch::start((entry, puzzle), prefix, task, options, cause, (run, &self.waker));
        self.search.insert(search).is_cut_short = is_cut_short;
    }

    /// Makes a sample that was just opened show itself off: solved, and playing.
    pub(super) fn demonstrate(&mut self) {
        self.show_best();
        if self.findings().is_some_and(|findings| findings.is_solved()) {
            return self.on_view(|view| view.play(Heading::Forward));
        }
        self.start(self.selected, Vec::new(), Task::Solve, Cause::Opening, Duration::MAX);
        self.on_view(|view| (view.plays_solution, view.watching) = (true, true));
    }

    pub(super) fn stop(&mut self) {
        self.batch = None;
        self.stop_comparing();
        self.stop_generating();
        self.stop_grading();
        if self.hint_search.take().is_some() {
            self.notice = None;
        }
        if let Some(search) = &self.search {
            search.job.cancel();
        }
    }

    /// In Study, solves the puzzle on the board unasked, unless that would displace a search that was asked
    /// for.
    fn solve_on_opening(&mut self) {
        let is_untried = self.view.as_ref().is_some_and(|view| view.line() == ShownLine::Empty)
            && self.status().is_some_and(|status| status.summary.is_none())
            && self.findings().is_some_and(|findings| findings.record().deleted.is_empty());
        let is_free = self
            .search
            .as_ref()
            .is_none_or(|search| search.cause == Cause::Opening && search.entry != self.selected);
        if self.settings.solve_on_open
            && is_untried
            && is_free
            && !self.is_comparing()
            && !self.is_in_match()
            && self.editor().is_none()
        {
            self.start(self.selected, Vec::new(), Task::Solve, Cause::Opening, Duration::MAX);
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
                        .run
                        .history()
                        .solutions
                        .push((search.elapsed().as_secs_f32(), solution.score));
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
        let Some(entry) = self.search.as_ref().map(|search| search.entry) else { return };
        let Some(findings) = self.findings_of(entry) else { return };
        let (fresh_id, id) = (solution.id, findings.keep(solution.clone()));
        let Some(search) = &mut self.search else { return };
        let mut view = self.view.as_mut().filter(|_| entry == self.selected);
        if let Some(view) =
            view.as_mut().filter(|it| it.awaits_solution || it.line() == ShownLine::Empty)
        {
            view.receive(&ScoredSolution { id, ..solution }, search.prefix.len());
        }
        let old = search.found.take_if(|old| *old != id);
        let old = old.filter(|&old| !view.is_some_and(|view| view.uses(old)));
        search.found = search.found.or((id == fresh_id).then_some(id));
        let is_unasked = search.cause == Cause::Opening && id == fresh_id;
        let Some(findings) = self.findings_of(entry) else { return };
        old.into_iter().for_each(|old| findings.supersede(old, id));
        findings.mark_saved(|kept| is_unasked && kept == id);
    }

    fn finish_search(&mut self, result: &Result<Outcome<Move>, SolveError>) {
        let Some(search) = &self.search else { return };
        let outcome = result.as_ref().ok();
        let best = outcome.and_then(|outcome| search.last_solution(outcome));
        if let Some(best) = &best {
            let mut history = search.run.history();
            if best.solves() && history.solutions.last().is_none_or(|last| last.1 != best.score) {
                history.solutions.push((search.elapsed().as_secs_f32(), best.score));
            }
            drop(history);
            self.keep_find(best.clone());
        }
        let (Some(search), Some(document)) = (self.search.take(), &mut self.document) else {
            return;
        };
        let status = outcome.map(|outcome| outcome.status);
        let summary = search.summary(result, best.as_ref(), search.found.is_some());
        let level = document.status_mut(search.entry);
        level.is_unsolvable |= status == Some(Status::Unsolvable) && search.prefix.is_empty();
        level.summary = Some(summary);
        if self.batch.is_some() {
            self.end_batch_search(&search, status);
        } else {
            self.announce(&search);
        }
    }

    /// Says how a search ended, where the board does not show it already.
    fn announce(&mut self, search: &RunningSearch) {
        let Some(document) = &self.document else { return };
        let Some(summary) = &document.status(search.entry).summary else { return };
        let text =
            tr!("{headline}. {detail}.", headline = summary.headline, detail = summary.detail);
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
            self.tell(Notice::success(text).offering(tr!("Show it"), Command::Show(id)));
        }
        self.on_view(|view| view.watching = false);
    }
}
