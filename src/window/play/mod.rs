//! Play: the user's own game, forwards or in reverse, with snapshots, hints, a timer and a finish.

mod finish;
mod hints;
mod panel;
mod question;
mod timer;

use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui};
use engine::{Move, Origin, Provenance, Puzzle, ScoredSolution};

use crate::library::GameInProgress;
use crate::window::action::Action;
use crate::window::panels::{PanelContext, actions};
use crate::window::session::{BoardView, HandMove, Mode, Notice, Page, Session, ShownLine};
use crate::window::text::{counted, reword};
use crate::window::widgets::form;
use finish::Finish;
use hints::HintSearch;
use question::Question;
use timer::Timer;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Hand(HandMove),
    /// Makes moves that the user did not think of.
    PlayWithHelp(Vec<Move>),
    /// Starts a game from the position that Study shows. If that is solved, it goes to the user's own.
    PlayFromHere,
    SetReverse(bool),
    TakeSnapshot,
    Hint,
    FindMistake,
    Restart,
    UndoRestart,
    /// Leaves a level that was just solved for another.
    GoOn,
    /// Asks whether the user means to see the solution that this action shows.
    AskBefore(Action),
    /// For the timer: the time in seconds, and whether the user has the board before them.
    Clock {
        now: f64,
        is_present: bool,
    },
}

/// Where a game stood before it was restarted.
#[derive(Clone, Copy)]
struct BeforeRestart {
    line_id: u64,
    cursor: usize,
    seconds: f64,
}

#[derive(Default)]
pub struct PlayScreen {
    hint_search: Option<HintSearch>,
    /// The solution that the last hint came from. It gives the next hints at once.
    plan: Option<(Puzzle, Arc<[Move]>)>,
    timer: Timer,
    finish: Option<Finish>,
    /// It is kept while the restarted game stays at its start.
    before_restart: Option<BeforeRestart>,
    question: Option<Question>,
    /// The checksum of the last puzzle that was on the board with a solution.
    revealed: Option<u32>,
}

impl PlayScreen {
    pub fn is_seeking_hint(&self) -> bool {
        self.hint_search.is_some()
    }

    /// While the timer runs, how long it is until it shows another second.
    pub fn time_to_next_second(&self) -> Option<Duration> {
        self.timer.time_to_next_second()
    }

    /// Whether `action` would show a player the solution of a puzzle, which they have not just seen.
    pub fn would_spoil(&self, action: Action, session: &Session) -> bool {
        let Some(view) = session.view().filter(|view| view.mode() == Mode::Play) else {
            return false;
        };
        let shows_solution = match action {
            Action::Solve | Action::SolveFromHere | Action::Complete => true,
            Action::Shorten | Action::Demonstrate => true,
            Action::SwitchMode => {
                let is_others = |it: &ScoredSolution| it.solves() && !it.is_own();
                let is_unsolved = !session.solutions().iter().any(ScoredSolution::solves);
                let would_solve = session.settings.solve_on_open && is_unsolved;
                would_solve || session.solutions().iter().any(is_others)
            }
            _ => false,
        };
        shows_solution && self.revealed != Some(view.puzzle_checksum)
    }

    /// The result of the game on the board, if that was just won.
    fn finish(&self, session: &Session) -> Option<&Finish> {
        self.finish.as_ref().filter(|finish| session.view().is_some_and(|view| finish.is_on(view)))
    }

    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        let (view, game) =
            (session.view().filter(|_| session.page == Page::Board)?, session.game());
        let (is_open, has_begun) = (open_game(session).is_some(), view.moves_played() > 0);
        Some(match action {
            Action::PlayFromHere if view.mode() == Mode::Study => Command::PlayFromHere,
            Action::Reverse if game.has_pushes => Command::SetReverse(view.is_forward()),
            Action::Snapshot if is_open && has_begun => Command::TakeSnapshot,
            Action::Snapshot if !view.is_forward() && view.pulls() > 0 => Command::TakeSnapshot,
            Action::Hint if is_open => Command::Hint,
            Action::FindMistake if hints::moves_in_doubt(view).is_some() => Command::FindMistake,
            Action::Restart if view.mode() == Mode::Play && has_begun => Command::Restart,
            Action::Undo if self.before_restart.is_some() && !has_begun => Command::UndoRestart,
            Action::GoOn if self.finish(session).is_some() && session.level_count() > 1 => {
                Command::GoOn
            }
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        match command {
            Command::Hand(input) => self.play(session, |view| view.move_by_hand(input)),
            Command::PlayWithHelp(moves) => self.play_with_help(&moves, session),
            Command::PlayFromHere if session.view().is_some_and(BoardView::is_solved) => {
                session.show_game();
                if session.view().is_some_and(BoardView::is_solved) {
                    self.restart(session);
                }
                session.notice = None;
            }
            Command::PlayFromHere => session.play_from_here(),
            Command::SetReverse(is_reverse) => {
                match is_reverse {
                    true => session.show_reverse_game(),
                    false => session.show_game(),
                }
                session.notice = None;
            }
            Command::TakeSnapshot => take_snapshot(session),
            Command::Hint => self.hint(session),
            Command::FindMistake => self.hint_search = HintSearch::for_mistake(session),
            Command::Restart => self.restart(session),
            Command::UndoRestart => self.undo_restart(session),
            Command::GoOn => {
                if let Some((_, request)) = finish::way_on(session) {
                    session.ask(request);
                }
            }
            Command::AskBefore(action) => self.question = Some(Question::before(action)),
            Command::Clock { now, is_present } => {
                self.timer.advance_to(now);
                if !is_present {
                    self.timer.pause(session);
                }
            }
        }
    }

    pub fn tick(&mut self, session: &mut Session) {
        if let Some(plan) = hints::follow(&mut self.hint_search, session) {
            self.follow_plan(plan, session);
        }
        self.timer.follow(session);
        let Some(view) = session.view() else { return };
        self.before_restart.take_if(|it| it.line_id != view.line_id() || view.moves_played() > 0);
        if session.shown_solution().is_some_and(ScoredSolution::solves) {
            self.revealed = Some(view.puzzle_checksum);
        }
    }

    /// Play's section of the side panel.
    pub fn ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        panel::ui(ui, cx, &self.timer, self.finish(cx.session));
    }

    pub fn has_dialog(&self) -> bool {
        self.question.is_some()
    }

    /// Returns the action that the user has chosen.
    pub fn dialog_ui(&mut self, context: &Context, session: &Session) -> Option<Action> {
        let (game, title) = (session.game(), reword(session.game(), tr!("See a solution?")));
        let has_hint = open_game(session).is_some();
        form::dialog(context, &mut self.question, (&title, 400.0), |ui, it| {
            it.ui(ui, game, has_hint)
        })
    }

    /// The moves stay on the timeline, where Redo finds them one by one.
    fn restart(&mut self, session: &mut Session) {
        let Some(view) = session.view().filter(|view| view.mode() == Mode::Play) else { return };
        let Some(to_start) = actions::undo_command(Action::Restart, view) else { return };
        let (line_id, cursor) = (view.line_id(), view.timeline().cursor());
        self.timer.follow(session);
        let seconds = self.timer.seconds().unwrap_or_default();
        self.before_restart = Some(BeforeRestart { line_id, cursor, seconds });
        self.timer.set(0.0, session);
        session.apply_to_board(to_start);
        session.tell(Notice::plain(tr!("Restarted. Undo brings your moves back.")));
    }

    fn undo_restart(&mut self, session: &mut Session) {
        let is_here =
            |it: &BeforeRestart| session.view().map(BoardView::line_id) == Some(it.line_id);
        let Some(before) = self.before_restart.take().filter(is_here) else { return };
        session.on_view(|view| view.seek(before.cursor as f64));
        self.timer.set(before.seconds, session);
        session.notice = None;
    }

    /// Makes moves on the board, and keeps them as a solution if they finish the puzzle.
    fn play(&mut self, session: &mut Session, make_moves: impl FnOnce(&mut BoardView)) {
        let Some(view) = session.view() else { return };
        if view.mode() == Mode::Study {
            let label =
                if view.is_solved() { tr!("Play it yourself") } else { tr!("Play from here") };
            let text = reword(session.game(), tr!("This is Study, where solutions are replayed."));
            let notice = Notice::plain(text).offering(label, Action::PlayFromHere);
            return session.tell(notice);
        } else if self.finish(session).is_some() {
            // A key that is held a moment too long must not push the last box off its goal.
            return;
        } else if view.was_just_solved() {
            let notice = Notice::plain(tr!("You have solved this one."));
            return session.tell(notice.offering(tr!("Play again"), Action::Restart));
        }
        session.on_view(make_moves);
        if session.store_game() {
            (self.hint_search, session.notice) = (None, None);
            let has_joined = join_lines(session);
            self.timer.run(session);
            self.finish_if_solved(has_joined, session);
        }
    }

    fn finish_if_solved(&mut self, has_joined: bool, session: &mut Session) {
        let Some(view) = session.view().filter(|view| view.was_just_solved()) else { return };
        let solution = played_so_far(view);
        let finish = self.finish.insert(Finish::new(view, solution.score, session.solutions()));
        let solved = tr!("You solved it in {length}.", length = solution.length());
        let meeting = has_joined.then(|| tr!("Forward and reverse play have met.").to_owned());
        // Without the side panel, the notice stands in for the card there.
        let is_alone = !session.settings.show_sidebar || session.is_board_only;
        let sentences = [meeting, Some(solved), is_alone.then(|| finish.verdict().join(" "))];
        let notice = Notice::success(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
        session.on_record(|record| record.keep(solution));
        self.timer.pause(session);
        session.tell(match finish::way_on(session).filter(|_| is_alone) {
            Some((label, request)) => notice.offering(label, request),
            None => notice,
        });
    }

    fn play_with_help(&mut self, moves: &[Move], session: &mut Session) {
        self.play(session, |view| {
            view.make(moves);
            view.had_help = true;
        });
    }

    fn hint(&mut self, session: &mut Session) {
        let Some(view) = open_game(session) else { return };
        let planned = self.plan.iter().filter(|plan| plan.0 == *view.puzzle()).map(|plan| &plan.1);
        let known = session.solutions().iter().filter(|it| it.solves()).map(|it| &it.moves);
        match planned.chain(known).find(|plan| plan.starts_with(view.timeline().moves_made())) {
            Some(plan) => self.follow_plan(Arc::clone(plan), session),
            None => self.hint_search = HintSearch::for_hint(session),
        }
    }

    /// Makes the next push or op of `plan`, a solution that starts with the moves made.
    fn follow_plan(&mut self, plan: Arc<[Move]>, session: &mut Session) {
        let Some(view) = session.view() else { return };
        let (mut state, rest) = (view.state(), &plan[view.timeline().cursor()..]);
        let is_key = |&step: &Move| view.puzzle().apply(&mut state, step) == Ok(true);
        let count = rest.iter().position(is_key).map_or(rest.len(), |index| index + 1);
        self.plan = Some((view.puzzle().clone(), Arc::clone(&plan)));
        self.play_with_help(&rest[..count], session);
        let text = reword(session.game(), tr!("That was the next step of a solution."));
        session.notice.get_or_insert(Notice::plain(text));
    }
}

/// The board, if it holds a game that is played forwards and is not won yet.
fn open_game(session: &Session) -> Option<&BoardView> {
    session.view().filter(|view| view.line() == ShownLine::Game && !view.is_solved())
}

/// The moves that have been made in the game on the board.
fn played_so_far(view: &BoardView) -> ScoredSolution {
    let origin = if view.had_help { Origin::PlayedWithHelp } else { Origin::Played };
    ScoredSolution::new(view.puzzle(), view.timeline().moves_made(), Provenance::now(origin))
}

fn take_snapshot(session: &mut Session) {
    if let Some(view) = session.view().filter(|view| !view.is_forward()) {
        let length = counted(view.pulls(), "pull");
        session.take_reverse_snapshot();
        return session.tell(Notice::success(tr!("Kept a snapshot after {length}.", length)));
    }
    let Some(view) = open_game(session).filter(|view| view.moves_played() > 0) else { return };
    let snapshot = played_so_far(view);
    let length = snapshot.length();
    session.tell(Notice::success(tr!("Kept a snapshot after {length}.", length)));
    session.on_record(|record| record.keep_snapshot(snapshot));
}

/// If forward and reverse play have met, makes one game of them. Returns whether they have.
fn join_lines(session: &mut Session) -> bool {
    let (Some(view), Some(record)) = (session.view(), session.record()) else { return false };
    let old = record.game();
    let ending = old.ending.as_ref().filter(|_| !view.was_just_solved());
    let Some((head, rest)) = ending.and_then(|it| view.join(old.moves_made(), it)) else {
        return false;
    };
    let moves = old.moves[..head].to_vec();
    let game = GameInProgress { moves, ending: None, undone: 0, ..old.clone() };
    session.on_record(|record| record.set_game(game));
    session.show_game();
    session.on_view(|view| view.make(&rest));
    session.store_game();
    true
}
