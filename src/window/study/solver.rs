//! Runs Study's searches, one at a time, and keeps what they find.

use std::time::Duration;

use engine::{Attempt, Move, Options, Outcome, ScoredSolution, SolveError, Status};

use super::batch::BatchRun;
use super::history::Runs;
use super::panels::better::better_solution;
use super::search::{Cause, RunningSearch};
use crate::batch::Aim;
use crate::job::Event;
use crate::timeline::Heading;
use crate::window::session::{
    BoardView, CollectionEvent, Mode, Notice, Page, SearchSummary, Session, ShownLine,
    SolutionCommand, Tone,
};

/// An easy level takes less than a frame, so during a batch one tick waits this long for a result,
/// up to this many times.
const BATCH_PATIENCE: (Duration, usize) = (Duration::from_millis(1), 8);
/// A sample starts playing after this many seconds, even if the search may still do better.
const DEMONSTRATION_DELAY: f64 = 2.0;
/// The first solution is on the board meanwhile, so nobody waits for this.
const EXTRA_SHORTENING: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Solver {
    search: Option<RunningSearch>,
    batch: BatchRun,
    runs: Runs,
}

impl Solver {
    pub fn search(&self) -> Option<&RunningSearch> {
        self.search.as_ref()
    }

    /// The search, if it is for the puzzle on the board.
    pub fn search_here(&self, session: &Session) -> Option<&RunningSearch> {
        self.search().filter(|search| search.entry == session.selected())
    }

    pub fn runs(&self) -> &Runs {
        &self.runs
    }

    pub fn batch(&self) -> &BatchRun {
        &self.batch
    }

    /// While "Solve all" or "Shorten all" runs, the number of levels that it has yet to finish.
    pub fn batch_remaining(&self) -> Option<usize> {
        self.batch.remaining()
    }

    /// Solves the puzzle on the board, from the end of the first `count` of its moves.
    pub(super) fn solve(&mut self, count: usize, session: &mut Session) {
        self.request(attempt_from(count, session), session);
    }

    /// Shortens the chosen moves of the solution on the board, or else all of them.
    pub(super) fn shorten(&mut self, session: &mut Session) {
        let Some(view) = session.view().filter(|it| it.is_forward() && it.ends_solved()) else {
            return;
        };
        let (puzzle, moves) = (view.puzzle(), view.timeline().moves());
        let given = ScoredSolution::of(puzzle, moves);
        let range = view.selection().unwrap_or(0..moves.len());
        let time = Duration::from_secs_f64(session.settings.of(puzzle.kind()).shorten_seconds);
        let options = Options { time: Some(time), ..session.search_options(puzzle) };
        let attempt = Attempt::shorten(puzzle, given, range, &options).ok();
        self.request(attempt.map(|it| it.drawing_on(session.solutions())), session);
    }

    fn request(&mut self, attempt: Option<Attempt>, session: &mut Session) {
        session.notice = None;
        study_the_game(session);
        self.start(attempt, Cause::Request, session);
        session.on_view(|view| (view.awaits_solution, view.moment) = (true, None));
    }

    pub(super) fn demonstrate(&mut self, session: &mut Session) {
        session.show_best();
        if session.record().is_some_and(|record| record.is_solved()) {
            return session.on_view(|view| view.play(Heading::Forward));
        }
        self.start(attempt_from(0, session), Cause::Opening, session);
        session.on_view(|view| (view.plays_solution, view.watching) = (true, true));
    }

    /// Starts a search of the puzzle on the board.
    fn start(&mut self, attempt: Option<Attempt>, cause: Cause, session: &mut Session) {
        self.batch.stop();
        self.search = attempt.map(|it| self.begin(session.selected(), it, cause, session));
    }

    /// The user's own solver takes the place of the method, but it neither shortens nor starts unasked.
    fn begin(
        &mut self,
        entry: usize,
        attempt: Attempt,
        cause: Cause,
        session: &mut Session,
    ) -> RunningSearch {
        let chosen = session.settings.of(attempt.puzzle.kind()).chosen_solver();
        let own_solver = chosen.filter(|_| attempt.given().is_none() && cause != Cause::Opening);
        RunningSearch::start(entry, attempt, own_solver, cause, &mut self.runs, &mut session.tasks)
    }

    pub(super) fn start_batch(&mut self, aim: Aim, seconds: f64, session: &mut Session) {
        self.batch.start(aim, seconds, session);
        (self.search, session.notice) = (None, None);
        self.continue_batch(session);
    }

    pub(super) fn resume_batch(&mut self, session: &mut Session) {
        self.batch.resume(session);
        (self.search, session.notice) = (None, None);
        self.continue_batch(session);
    }

    /// Starts the next search of a running batch, unless one is under way.
    fn continue_batch(&mut self, session: &mut Session) {
        if self.search.is_none()
            && let Some((entry, attempt)) = self.batch.next(session)
        {
            self.search = Some(self.begin(entry, attempt, Cause::Batch, session));
        }
    }

    pub(super) fn follow_collection(&mut self, event: CollectionEvent, session: &Session) {
        if self.search().is_some_and(RunningSearch::is_stopped) {
            self.batch.stop();
        }
        // A batch lists its levels anew, and takes up that of its search again.
        let goes_on =
            |it: &RunningSearch| event == CollectionEvent::Changed && it.cause != Cause::Batch;
        let search = self.search.take().filter(goes_on);
        self.search = search.and_then(|search| search.moved_into(session.document()?));
        self.batch.follow_collection(event, session);
    }

    pub(super) fn tick(&mut self, seconds: f64, may_start: bool, session: &mut Session) {
        self.continue_batch(session);
        if let Some(search) = &mut self.search {
            search.followed_for += seconds;
            if search.is_stopped() {
                self.batch.stop();
            }
        }
        let (patience, waits) = BATCH_PATIENCE;
        let mut waits =
            std::iter::repeat_n(patience, if self.batch.is_running() { waits } else { 0 });
        while let Some(search) = &mut self.search {
            match search.next_event(waits.next().unwrap_or_default()) {
                None if waits.len() == 0 => break,
                None => {}
                Some(Event::Improved(moves)) => {
                    keep(search.attempt.solution(&moves), search, session)
                }
                Some(Event::Finished(result)) => self.finish(&result, session),
            }
        }
        let is_due =
            self.search_here(session).is_none_or(|it| it.followed_for > DEMONSTRATION_DELAY);
        session.on_view(|view| {
            if view.plays_solution && view.line() != ShownLine::Empty && is_due {
                view.play(Heading::Forward);
            }
        });
        self.batch.synchronise(session);
        // Whoever has chosen a solver of their own does not want our solution first.
        let is_wanted = session.settings.solve_on_open
            && session.settings.of(session.kind()).own_solver.is_none();
        if may_start && is_wanted && session.page == Page::Board {
            self.solve_on_opening(session);
        }
    }

    /// Solves the puzzle on the board unasked, unless that would replace a search that was asked for.
    fn solve_on_opening(&mut self, session: &mut Session) {
        let is_untried = session.view().is_some_and(|view| view.line() == ShownLine::Empty)
            && session.status().is_some_and(|status| status.last_search.is_none())
            && session.record().is_some_and(|record| record.deleted().is_empty());
        let may_replace =
            |it: &RunningSearch| it.cause == Cause::Opening && it.entry != session.selected();
        if is_untried && self.search().is_none_or(may_replace) {
            self.start(attempt_from(0, session), Cause::Opening, session);
        }
    }

    fn finish(&mut self, result: &Result<Outcome<Move>, SolveError>, session: &mut Session) {
        let Some(mut search) = self.search.take() else { return };
        let outcome = result.as_ref().ok();
        let best = outcome.and_then(|outcome| search.attempt.last_solution(outcome));
        // Moves that do not solve a level are worth a look, but not a snapshot for each of a batch.
        let is_wanted = |it: &&ScoredSolution| search.cause != Cause::Batch || !it.is_snapshot();
        if let Some(best) = best.as_ref().filter(is_wanted) {
            keep(best.clone(), &mut search, session);
        }
        let status = outcome.map(|outcome| outcome.status);
        let summary = search.summary(result, best.as_ref());
        if let Some(level) = session.status_mut(search.entry) {
            level.is_unsolvable |=
                status == Some(Status::Unsolvable) && search.attempt.prefix.is_empty();
            level.last_search = Some(summary.clone());
        }
        match search.cause {
            Cause::Batch => self.batch.record(&search, status, best.as_ref(), session),
            Cause::Opening | Cause::Request => announce(&search, summary, session),
        }
        self.continue_batch(session);
    }
}

fn attempt_from(count: usize, session: &Session) -> Option<Attempt> {
    let (puzzle, moves) = (session.puzzle()?, session.view()?.timeline().moves());
    let options = Options { extra_shortening: EXTRA_SHORTENING, ..session.search_options(puzzle) };
    Attempt::solve(puzzle, &moves[..count], &options).ok()
}

/// Switches from Play to Study, with the moves and the position that are on the board.
fn study_the_game(session: &mut Session) {
    let Some(view) = session.view().filter(|view| view.mode() == Mode::Play) else { return };
    if !view.is_forward() {
        return session.show_best();
    }
    let (moves, cursor) = (view.timeline().moves().to_vec(), view.timeline().cursor());
    let twin = session.solutions().iter().find(|solution| *solution.moves == moves);
    session.load_line(twin.map_or(ShownLine::Unkept, |it| ShownLine::Solution(it.id)), &moves);
    session.on_view(|view| view.seek(cursor as f64));
}

fn keep(solution: ScoredSolution, search: &mut RunningSearch, session: &mut Session) {
    let solution = search.credited(solution);
    if search.own_solver.is_some() {
        session.withdraw_failures(search.entry, &solution.provenance.origin, &solution.moves);
    }
    if solution.solves() {
        search.run.history().add_solution(search.elapsed().as_secs_f32(), solution.score);
    }
    search.found =
        session.keep_improvement(search.entry, solution, search.found, search.attempt.prefix.len());
    // Nobody asked for it, so closing need not ask about it.
    if let (Cause::Opening, Some(record)) = (search.cause, session.record_at(search.entry)) {
        record.mark_saved(|id| Some(id) == search.found);
    }
}

/// Says how a search ended, where the board does not show it already.
fn announce(search: &RunningSearch, summary: SearchSummary, session: &mut Session) {
    let SearchSummary { tone, headline, detail } = summary;
    let text = tr!("{headline}. {detail}.", headline, detail);
    if let Some(document) = session.document().filter(|_| search.entry != session.selected()) {
        return session.tell(Notice::plain(format!("{}: {text}", document.title(search.entry))));
    }
    if let (Some(id), Some(ShownLine::Solution(shown)), Tone::Success) =
        (search.found, session.view().map(BoardView::line), tone)
        && id != shown
        && !(session.settings.show_sidebar && better_solution(session).is_some())
        && !session.notice.as_ref().is_some_and(Notice::is_urgent)
    {
        session.tell(Notice::success(text).offering(tr!("Show it"), SolutionCommand::Open(id)));
    }
    session.on_view(|view| view.watching = false);
}
