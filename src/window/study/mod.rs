//! Study: solving and shortening, watching a search, and editing and explaining an answer.

mod batch;
mod edits;
mod history;
mod panels;
mod rotation;
mod search;
mod solver;

use std::ops::Range;

use egui::{Context, Ui};
use engine::rotation::Op;
use engine::{Metric, Move, from_ops};

use crate::batch::Aim;
use crate::timeline::Heading;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{CollectionEvent, Mode, Page, Session, WatchedMoment};
use crate::window::widgets::form;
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
    /// These two ask for the time that each level is to get.
    SolveAll,
    ShortenAll,
    /// With so many seconds for each level, and perhaps a new choice of what to reduce first.
    StartBatch(Aim, f64, Option<Metric>),
    ContinueBatch,
    ShowResults,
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
    card: panels::progress::SearchCard,
    results: batch::panel::ResultsTable,
    batch_form: Option<batch::panel::Question>,
}

impl StudyScreen {
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Whether the open collection has a table of "Solve all" or "Shorten all".
    pub fn has_results(&self) -> bool {
        self.solver.batch().results().is_some()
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
            Action::SolveAll if session.level_count() > 0 => return Some(Command::SolveAll),
            Action::ShortenAll if session.level_count() > 0 => return Some(Command::ShortenAll),
            Action::BatchResults if self.has_results() => return Some(Command::ShowResults),
            _ => {}
        }
        let view = session.view()?;
        let (cursor, is_study) = (view.timeline().cursor(), view.mode() == Mode::Study);
        let has_moves = view.is_forward() && view.timeline().len() > 0;
        let has_ops = is_study && !session.game().has_pushes;
        let can_watch = self.solver.search_here(session).is_some_and(|it| it.own_solver.is_none());
        Some(match action {
            Action::Solve => Command::Solve,
            Action::SolveFromHere if view.is_forward() && !view.is_solved() => {
                Command::SolveFromHere
            }
            Action::Complete if has_moves && !view.ends_solved() => Command::Complete,
            Action::Shorten if has_moves && view.ends_solved() => Command::Shorten,
            Action::Watch if is_study && can_watch => Command::ToggleWatch,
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
            Command::SolveAll => self.ask_for_time(Aim::Solve, session),
            Command::ShortenAll => self.ask_for_time(Aim::Shorten, session),
            Command::StartBatch(aim, seconds, metric) => {
                session.settings.shorten_by = metric.unwrap_or(session.settings.shorten_by);
                *batch_seconds(aim, session) = seconds;
                self.results = Default::default();
                session.page = Page::Batch;
                self.solver.start_batch(aim, seconds, session);
            }
            Command::ContinueBatch => {
                session.page = Page::Batch;
                self.solver.resume_batch(session);
            }
            Command::ShowResults => session.page = Page::Batch,
            Command::ToggleWatch => session.on_view(|view| {
                // Otherwise a replay would run on unseen, or a sample's would take the board back.
                view.pause();
                (view.watching, view.moment, view.plays_solution) = (!view.watching, None, false);
            }),
            Command::Demonstrate => self.solver.demonstrate(session),
            Command::Splice { range, moves } => self.edits.splice(range, &moves, session),
            Command::InsertOp => {
                session.settings.edit_ops = true;
                self.edits.splice(cursor..cursor, &from_ops([Op::new(0, 0, 2)]), session);
            }
            Command::UndoEdit(heading) => self.edits.undo(heading, session),
        }
    }

    fn ask_for_time(&mut self, aim: Aim, session: &mut Session) {
        let (seconds, pending) =
            (*batch_seconds(aim, session), self.solver.batch().pending(aim, session));
        let has_choice = aim == Aim::Shorten && session.game().has_pushes;
        let metric = has_choice.then_some(session.settings.shorten_by);
        self.batch_form = Some(batch::panel::Question { aim, seconds, metric, pending });
    }

    pub fn follow_collection(&mut self, event: CollectionEvent, session: &Session) {
        self.solver.follow_collection(event, session);
    }

    /// With `may_start`, a puzzle that has no solution is solved unasked if the settings say so.
    pub fn tick(&mut self, seconds: f64, may_start: bool, session: &mut Session) {
        self.solver.tick(seconds, may_start, session);
        self.explainer.tick(session);
        if session.page == Page::Batch && !self.has_results() {
            session.page = Page::Board;
        }
    }

    pub fn solver_ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        panels::solver::ui(ui, cx, self.solver.search_here(cx.session).is_some());
    }

    /// The card of the running search, or the history of earlier ones.
    pub fn progress_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        self.card.ui(ui, cx, &self.solver);
    }

    /// The offer of a solution that beats the one on the board.
    pub fn better_ui(&self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        panels::better::ui(ui, cx);
    }

    /// The page of "Solve all" or "Shorten all". Closing it leads to the page `behind` it.
    pub fn results_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        behind: Page,
    ) -> Option<Command> {
        self.results.ui(ui, cx, self.solver.batch(), self.solver.search(), behind)
    }

    pub fn has_dialog(&self) -> bool {
        self.batch_form.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context) -> Option<Command> {
        let title = batch::panel::title(self.batch_form.as_ref()?.aim);
        form::dialog(context, &mut self.batch_form, (title, 380.0), batch::panel::form_ui)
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

/// The setting of the time that each level of the open collection gets.
fn batch_seconds(aim: Aim, session: &mut Session) -> &mut f64 {
    let kind = session.kind();
    match aim {
        Aim::Solve => &mut session.settings.of_mut(kind).solve_all_seconds,
        Aim::Shorten => &mut session.settings.of_mut(kind).shorten_all_seconds,
    }
}
