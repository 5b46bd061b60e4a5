//! Play: the user's own game, forwards or in reverse, with snapshots and hints.

mod hints;
pub mod panel;

use std::cmp::Ordering;
use std::sync::Arc;

use engine::{Metric, Move, Origin, Provenance, Puzzle, ScoredSolution};

use crate::library::GameInProgress;
use crate::window::action::Action;
use crate::window::session::{BoardView, HandMove, Mode, Notice, Request, Session, ShownLine};
use crate::window::text::reword;
use hints::HintSearch;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Hand(HandMove),
    /// Makes moves that the user did not think of.
    PlayWithHelp(Vec<Move>),
    /// Starts a game from the position that Study shows.
    PlayFromHere,
    SetReverse(bool),
    TakeSnapshot,
    Hint,
    FindMistake,
}

#[derive(Default)]
pub struct PlayScreen {
    hint_search: Option<HintSearch>,
    /// The solution that the last hint came from. It gives the next hints at once.
    plan: Option<(Puzzle, Arc<[Move]>)>,
}

impl PlayScreen {
    pub fn is_seeking_hint(&self) -> bool {
        self.hint_search.is_some()
    }

    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        let (view, game) = (session.view()?, session.game());
        let (is_open, has_begun) = (open_game(session).is_some(), view.moves_played() > 0);
        Some(match action {
            Action::PlayFromHere if view.mode() == Mode::Study => Command::PlayFromHere,
            Action::Reverse if game.has_pushes => Command::SetReverse(view.is_forward()),
            Action::Snapshot if is_open && has_begun => Command::TakeSnapshot,
            Action::Hint if is_open => Command::Hint,
            Action::FindMistake if is_open && has_begun && game.can_be_lost => Command::FindMistake,
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        match command {
            Command::Hand(input) => self.play(session, |view| view.move_by_hand(input)),
            Command::PlayWithHelp(moves) => self.play_with_help(&moves, session),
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
        }
    }

    pub fn tick(&mut self, session: &mut Session) {
        if let Some(plan) = hints::follow(&mut self.hint_search, session) {
            self.follow_plan(plan, session);
        }
    }

    /// Makes moves on the board, and keeps them as a solution if they finish the puzzle.
    fn play(&mut self, session: &mut Session, make_moves: impl FnOnce(&mut BoardView)) {
        if session.view().is_some_and(|view| view.mode() == Mode::Study) {
            let text = reword(session.game(), tr!("This is Study, where solutions are replayed."));
            let notice = Notice::plain(text).offering(tr!("Play from here"), Action::PlayFromHere);
            return session.tell(notice);
        }
        session.on_view(make_moves);
        if session.store_game() {
            (self.hint_search, session.notice) = (None, None);
            let has_joined = join_lines(session);
            keep_if_solved(session, has_joined);
        }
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
    let Some(view) = open_game(session).filter(|view| view.moves_played() > 0) else { return };
    let snapshot = played_so_far(view);
    let length = snapshot.length();
    session.tell(Notice::success(tr!("Kept a snapshot after {length}.", length)));
    session.on_record(|record| record.keep_snapshot(snapshot));
}

fn keep_if_solved(session: &mut Session, has_joined: bool) {
    let Some(view) = session.view().filter(|view| view.was_just_solved()) else { return };
    let solution = played_so_far(view);
    let solved = tr!("You solved it in {length}.", length = solution.length());
    let meeting = has_joined.then_some(tr!("Forward and reverse play have met."));
    let sentences = [meeting, Some(&solved), praise(&solution, session)];
    let notice = Notice::success(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
    session.on_record(|record| record.keep(solution));
    session.tell(match session.next_unsolved() {
        Some(next) => notice.offering(tr!("Next unsolved"), Request::Select(next)),
        None => notice,
    });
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

/// How a new solution compares with the others.
fn praise(new: &ScoredSolution, session: &Session) -> Option<&'static str> {
    let ranks = [None, Some(Metric::Moves)].map(|by| {
        let best = session.record()?.solutions().best(by).filter(|best| best.solves())?;
        Some(new.rank(by).cmp(&best.rank(by)))
    });
    match ranks.into_iter().flatten().min() {
        Some(Ordering::Less) => Some(tr!("That is a new best.")),
        Some(Ordering::Equal) => Some(tr!("That equals the best.")),
        _ => None,
    }
}
