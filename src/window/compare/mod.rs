//! Solvers compared on the same boards: run from here, or read from the file of `pushturn compare`.

mod panel;
mod plot;

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use engine::reading::one_line;
use engine::{Origin, Provenance, decode};

use crate::comparison::{self, BUILTIN, Trial, read_csv, write_csv};
use crate::store::{Content, Destination, file};
use crate::task::{self, Role, Task};
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{
    ComparisonSettings, FileChange, FileQuestion, FileWatch, Mode, Notice, Page, Session, ShownLine,
};
use crate::window::widgets::form;

/// The key in the library of the table's file, or else of its text.
const MEMO: &str = "comparison";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    OpenForm,
    Run(ComparisonSettings),
    /// Keeps each row until it is done anew, and does not repeat the built-in solver's.
    RunAgain,
    /// Shows the table that was read from this file, and follows the file.
    Open(PathBuf, Vec<Trial>),
    /// Brings back the table that was open when the window last closed.
    Resume,
    /// By its place in the table.
    ShowTrial(usize),
    AskWhereToSave,
    Save(PathBuf),
    Close,
}

#[derive(Default)]
pub struct CompareScreen {
    table: Option<Table>,
    form: Option<ComparisonSettings>,
}

#[derive(Default)]
struct Table {
    trials: Vec<Trial>,
    /// The one that was last put on the board.
    shown: Option<Trial>,
    file: Option<FileWatch>,
    run: Option<Task<(), Trial>>,
    /// The trials that the run has done, and all that it is to do.
    progress: (usize, usize),
    list: panel::TrialList,
}

impl CompareScreen {
    /// The rows of the table, if one is open.
    pub fn trials(&self) -> Option<&[Trial]> {
        Some(&self.table.as_ref()?.trials)
    }

    pub fn is_running(&self) -> bool {
        self.table.as_ref().is_some_and(|table| table.run.is_some())
    }

    /// No comparison starts during a match, which needs the whole machine.
    pub fn command_for(&self, action: Action, is_in_match: bool) -> Option<Command> {
        Some(match action {
            _ if self.is_running() => return None,
            Action::SaveComparison if self.table.is_some() => Command::AskWhereToSave,
            _ if is_in_match => return None,
            Action::CompareSolvers => Command::OpenForm,
            Action::CompareAgain if self.table.as_ref()?.file.is_none() => Command::RunAgain,
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        match command {
            Command::OpenForm => self.form = Some(session.settings.comparison.clone()),
            Command::Run(chosen) => {
                session.settings.comparison = chosen;
                self.table.insert(Table::default()).start(session);
            }
            Command::RunAgain => self.table.get_or_insert_default().start(session),
            Command::Open(path, trials) => {
                self.open(&path, trials, session);
                session.page = Page::Comparison;
            }
            Command::Resume => self.resume(session),
            Command::ShowTrial(index) if let Some(table) = &mut self.table => {
                table.show(index, false, session);
                session.page = Page::Board;
            }
            Command::ShowTrial(_) => {}
            Command::AskWhereToSave => session.ask(FileQuestion {
                action: Action::SaveComparison,
                title: tr!("Save the comparison"),
                suggested_name: Some("comparison.csv".to_owned()),
            }),
            Command::Save(path) => {
                let Some(csv) = self.trials().map(write_csv) else { return };
                let saved = Destination::new(&path).write(Content::Text(&csv));
                let done = tr!("Saved the table as {file}.", file = file::name(&path));
                session.tell(Notice::saved(done, saved));
            }
            Command::Close => {
                self.table = None;
                session.library.remember(MEMO, &());
            }
        }
    }

    fn open(&mut self, path: &Path, trials: Vec<Trial>, session: &mut Session) {
        session.settings.remember_file(path);
        let file = Some(FileWatch::start(path, &mut session.tasks));
        self.table.insert(Table { trials, file, ..Table::default() }).store(session);
    }

    fn resume(&mut self, session: &mut Session) {
        match session.library.recall::<Result<PathBuf, String>>(MEMO) {
            Some(Ok(path))
                if path.is_file()
                    && let Some(trials) = read_trials(&path) =>
            {
                self.open(&path, trials, session);
            }
            Some(Err(text)) if let Some(Ok(trials)) = read_csv(&text) => {
                self.table = Some(Table { trials, ..Table::default() });
            }
            _ => {}
        }
        if self.table.is_some() && session.document().is_none() {
            session.page = Page::Comparison;
        }
        let (Some(table), Some(view)) = (&mut self.table, session.view()) else { return };
        let is_on_board = |it: &&Trial| !it.moves.is_empty() && it.moves == view.timeline().moves();
        table.shown = table.trials.iter().find(is_on_board).cloned();
    }

    pub fn tick(&mut self, session: &mut Session) {
        let Some(table) = &mut self.table else { return };
        if table.receive() {
            table.list.mark_stale();
            table.store(session);
            if let Some(index) = table.renewed_trial(session) {
                table.show(index, true, session);
            }
        }
    }

    /// Closing it leads to the page `behind` it.
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, behind: Page) -> Option<Command> {
        panel::ui(ui, cx, self.table.as_mut()?, behind)
    }

    pub fn has_dialog(&self) -> bool {
        self.form.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context) -> Option<Command> {
        form::dialog(context, &mut self.form, (tr!("Compare solvers"), 440.0), panel::form_ui)
    }
}

impl Table {
    /// Runs the plan in the settings.
    fn start(&mut self, session: &mut Session) {
        let mut plan = session.settings.comparison.plan();
        let options = session.settings.machine_limits();
        let has_ours =
            |board| self.trials.iter().any(|it| it.board == board && it.solver == BUILTIN);
        if plan.solvers.len() > 1 && plan.boards().all(has_ours) {
            plan.solvers.retain(|solver| solver != BUILTIN);
        }
        // A search beside it would slow the solvers down.
        session.tasks.stop_searches();
        (self.file, self.progress, session.notice) = (None, (0, plan.trial_count()), None);
        self.run = Some(session.tasks.start("comparison", Role::Supervisor, move |worker| {
            comparison::run(&plan, &options, &|| worker.is_cancelled(), |trial| worker.send(trial))
                .expect("the settings allow only legal sizes");
        }));
        session.page = Page::Comparison;
    }

    fn store(&self, session: &mut Session) {
        let memo = self.file.as_ref().map(FileWatch::path).ok_or_else(|| write_csv(&self.trials));
        session.library.remember(MEMO, &memo);
    }

    /// Takes in the rows that the run or the file has brought. Returns whether there were any.
    fn receive(&mut self) -> bool {
        if let Some(file) = self.file.as_ref().filter(|it| it.change() == Some(FileChange::Settled))
        {
            return read_trials(file.path()).map(|trials| self.trials = trials).is_some();
        }
        let done = self.progress.0;
        task::poll(&mut self.run, |trial| {
            self.progress.0 += 1;
            match self.trials.iter_mut().find(|old| is_same_row(old, &trial)) {
                Some(old) => *old = trial,
                None => self.trials.push(trial),
            }
        });
        self.progress.0 > done
    }

    /// The place of the row that is on the board, if its answer has changed since it was put there.
    fn renewed_trial(&self, session: &Session) -> Option<usize> {
        let shown = self.shown.as_ref()?;
        let index = self.trials.iter().position(|trial| is_same_row(trial, shown))?;
        let Trial { moves, message, .. } = &self.trials[index];
        let view = session.view().filter(|view| view.mode() == Mode::Study)?;
        let is_on_board = shown.board.puzzle().as_ref() == Ok(view.puzzle());
        (is_on_board && (moves, message) != (&shown.moves, &shown.message)).then_some(index)
    }

    /// Opens a trial's board, with every solver's answer among the solutions and its own on the board.
    fn show(&mut self, index: usize, keeps_playhead: bool, session: &mut Session) {
        let Some(trial) = self.trials.get(index) else { return };
        self.shown = Some(trial.clone());
        let puzzle = trial.board.puzzle().ok();
        if session.puzzle() != puzzle.as_ref() {
            session.open_shuffled_board(trial.board.size, trial.board.seed);
        }
        // The user may first have to save the open collection.
        if session.puzzle() != puzzle.as_ref() {
            return;
        }
        let mut own = None;
        let is_answer = |it: &&Trial| it.board == trial.board && !it.moves.is_empty();
        for answer in self.trials.iter().filter(is_answer) {
            let origin = Origin::Solver(one_line(&answer.solver));
            let id = session.keep(&answer.moves, Provenance::now(origin));
            own = own.or(id.filter(|_| answer.solver == trial.solver));
        }
        session.notice = None;
        match own {
            Some(id) if keeps_playhead => session.show_in_place(id),
            Some(id) => session.show(id),
            None => session.load_line(ShownLine::Unkept, &[]),
        }
        if let Some(message) = &trial.message {
            let text = tr!("{solver}: {message}.", solver = one_line(&trial.solver), message);
            let notice = if trial.status.has_score() { Notice::warning } else { Notice::error };
            session.tell(notice(text));
        }
        if !trial.status.has_score() {
            session.on_view(|view| view.seek(f64::INFINITY));
        }
    }
}

fn is_same_row(one: &Trial, other: &Trial) -> bool {
    (one.board, &one.solver) == (other.board, &other.solver)
}

fn read_trials(path: &Path) -> Option<Vec<Trial>> {
    read_csv(&decode(&file::read(path).ok()?).ok()?)?.ok()
}
