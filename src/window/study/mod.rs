//! Study: solving and shortening, watching a search, and editing and explaining an answer.

mod batch;
mod edits;
mod history;
mod panels;
mod rotation;
mod search;
mod solver;

use std::ops::Range;

use egui::Ui;
use engine::rotation::Op;
use engine::{Move, from_ops};

use crate::batch::Aim;
use crate::timeline::Heading;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{CollectionEvent, Mode, Session, WatchedMoment};
use edits::EditHistory;
use rotation::OpExplainer;
use solver::Solver;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Solve,
    SolveFromHere,
    /// Solves from the end of the moves on the board.
    Complete,
    /// The chosen moves, or else all.
    Shorten,
    SolveAll,
    ShortenAll,
    ToggleWatch,
    /// Solves the puzzle on the board if need be, and replays the solution.
    Demonstrate,
    /// Puts `moves` in the place of `range` of the moves on the board.
    Splice {
        range: Range<usize>,
        moves: Vec<Move>,
    },
    InsertOp,
    /// Takes an edit back, or makes it again.
    UndoEdit(Heading),
}

#[derive(Default)]
pub struct StudyScreen {
    solver: Solver,
    edits: EditHistory,
    explainer: OpExplainer,
    plot: panels::history::HistoryPlot,
}

impl StudyScreen {
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The moment of a search that the board shows, if it shows one.
    pub fn watched(&self, session: &Session) -> Option<WatchedMoment> {
        let view = session.view()?;
        let Some((number, seconds)) = view.moment else {
            return self
                .solver
                .search_here(session)
                .filter(|_| view.watching)?
                .run
                .at(f32::INFINITY);
        };
        self.solver.runs().of(view.puzzle()).iter().find(|run| run.number == number)?.at(seconds)
    }

    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        match action {
            Action::SolveAll if session.level_count() > 1 => return Some(Command::SolveAll),
            Action::ShortenAll if session.level_count() > 1 => return Some(Command::ShortenAll),
            _ => {}
        }
        let view = session.view()?;
        let (cursor, is_study) = (view.timeline().cursor(), view.mode() == Mode::Study);
        let has_moves = view.is_forward() && view.timeline().len() > 0;
        let has_ops = is_study && !session.game().has_pushes;
        Some(match action {
            Action::Solve => Command::Solve,
            Action::SolveFromHere if view.is_forward() && !view.is_solved() => {
                Command::SolveFromHere
            }
            Action::Complete if has_moves && !view.ends_solved() => Command::Complete,
            Action::Shorten if has_moves && view.ends_solved() => Command::Shorten,
            Action::Watch if is_study && self.solver.search_here(session).is_some() => {
                Command::ToggleWatch
            }
            Action::InsertOp if has_ops => Command::InsertOp,
            Action::DeleteOp if has_ops && cursor > 0 => {
                Command::Splice { range: cursor - 1..cursor, moves: Vec::new() }
            }
            Action::Undo if self.edits.can_undo(Heading::Backward, view) => {
                Command::UndoEdit(Heading::Backward)
            }
            Action::Redo if self.edits.can_undo(Heading::Forward, view) => {
                Command::UndoEdit(Heading::Forward)
            }
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        let view = session.view().filter(|view| view.is_forward());
        let cursor = view.map_or(0, |view| view.timeline().cursor());
        let length = view.map_or(0, |view| view.timeline().len());
        match command {
            Command::SolveFromHere | Command::Complete if view.is_none() => {}
            Command::Solve => self.solver.solve(0, session),
            Command::SolveFromHere => self.solver.solve(cursor, session),
            Command::Complete => {
                session.on_view(|view| view.seek(f64::INFINITY));
                self.solver.solve(length, session);
            }
            Command::Shorten => self.solver.shorten(session),
            Command::SolveAll => self.solver.start_batch(Aim::Solve, session),
            Command::ShortenAll => self.solver.start_batch(Aim::Shorten, session),
            Command::ToggleWatch => {
                session.on_view(|view| (view.watching, view.moment) = (!view.watching, None))
            }
            Command::Demonstrate => self.solver.demonstrate(session),
            Command::Splice { range, moves } => self.edits.splice(range, &moves, session),
            Command::InsertOp => {
                session.settings.edit_ops = true;
                self.edits.splice(cursor..cursor, &from_ops([Op::new(0, 0, 2)]), session);
            }
            Command::UndoEdit(heading) => self.edits.undo(heading, session),
        }
    }

    pub fn follow_collection(&mut self, event: CollectionEvent, session: &Session) {
        self.solver.follow_collection(event, session);
    }

    /// With `may_start`, a puzzle that has no solution is solved unasked if the settings say so.
    pub fn tick(&mut self, seconds: f64, may_start: bool, session: &mut Session) {
        self.solver.tick(seconds, may_start, session);
        self.explainer.tick(session);
    }

    pub fn solver_ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        panels::solver::ui(ui, cx, self.solver.search_here(cx.session).is_some());
    }

    /// The card of the running search, or the history of earlier ones.
    pub fn progress_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        panels::progress::ui(ui, cx, &self.solver, &mut self.plot);
    }

    /// The tools above the list of ops.
    pub fn op_tools_ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>) -> Option<Command> {
        rotation::panel::ui(ui, cx, &self.explainer)
    }

    #[cfg(test)]
    pub fn explainer(&self) -> &OpExplainer {
        &self.explainer
    }
}
