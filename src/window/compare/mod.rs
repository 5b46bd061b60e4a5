//! The user's solvers: setting them up, and comparing them on the same puzzles, run from here or
//! read from the file of `pushturn compare`.

mod forms;
mod panel;
mod plot;
mod replay;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui};
use engine::{Kind, decode};

use crate::comparison::{
    self, Plan, Problem, Solver, Summary, Trial, distinct_problems, read_csv, write_csv,
};
use crate::store::{Content, Destination, file};
use crate::task::{self, Role, Task};
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{
    FileChange, FileQuestion, FileWatch, Mode, Notice, Page, Session, SolverSetup,
};
use crate::window::text::sentence;
use crate::window::widgets::form;
use forms::{ComparisonForm, Puzzles, SolversForm};

/// The key in the library of the table's file, or else of its text.
const MEMO: &str = "comparison";

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    OpenSolversForm,
    SetUp(SolversForm),
    OpenForm,
    Run(ComparisonForm),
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
    form: Option<ComparisonForm>,
    solvers_form: Option<SolversForm>,
}

#[derive(Default)]
struct Table {
    trials: Vec<Trial>,
    summary: Summary,
    /// Those of the trials, and any that a run has yet to reach.
    problems: Vec<Arc<Problem>>,
    /// The one that was last put on the board.
    shown: Option<Trial>,
    file: Option<FileWatch>,
    run: Option<Task<(), Trial>>,
    /// The trials that the run has done, and all that it is to do.
    progress: (usize, usize),
    list: panel::TrialList,
}

/// Which of the rows that a table has are run again.
#[derive(Clone, Copy)]
enum Repeat {
    All,
    /// The user has not changed ours, so it is repeated only if it is all there is.
    UsersOwn,
    Nothing,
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
            Action::SetUpSolvers => Command::OpenSolversForm,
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
            Command::OpenSolversForm => self.solvers_form = Some(SolversForm::new(session)),
            Command::SetUp(SolversForm { kind, solvers }) => {
                let settings = session.settings.of_mut(kind);
                let known: Vec<_> = settings.own_solvers().map(|it| it.label).collect();
                settings.set_solvers(solvers);
                // Whoever adds a solver here wants to try it next.
                let added = settings.own_solvers().filter(|it| !known.contains(&it.label)).last();
                if let Some(added) = added {
                    settings.own_solver = Some(added.label);
                }
            }
            Command::OpenForm => {
                let table = self.table.as_ref();
                let problems = table.map_or(&[][..], |table| &table.problems);
                let is_from_file = table.is_some_and(|table| table.file.is_some());
                self.form = Some(ComparisonForm::new(problems, is_from_file, session));
            }
            Command::Run(chosen) => self.run(chosen, session),
            Command::RunAgain if let Some(table) = &mut self.table => {
                table.start(Repeat::UsersOwn, session);
            }
            Command::Open(path, trials) => {
                self.open(&path, trials, session);
                session.page = Page::Comparison;
            }
            Command::Resume => self.resume(session),
            Command::ShowTrial(index) if let Some(table) = &mut self.table => {
                table.show(index, false, session);
                session.page = Page::Board;
            }
            Command::RunAgain | Command::ShowTrial(_) => {}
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

    fn run(&mut self, chosen: ComparisonForm, session: &mut Session) {
        session.settings.comparison = chosen.settings.comparison.clone();
        for kind in Kind::ALL {
            session.settings.of_mut(kind).set_solvers(chosen.settings.of(kind).solvers.clone());
        }
        let problems = match (chosen.puzzles, &mut self.table, session.document()) {
            (Puzzles::Table, Some(table), _) => {
                let repeat = if chosen.runs_only_missing { Repeat::Nothing } else { Repeat::All };
                return table.start(repeat, session);
            }
            (Puzzles::Collection, _, Some(document)) => chosen.problems_in(document),
            _ => session.settings.comparison.boards(),
        };
        if problems.is_empty() {
            return session.tell(Notice::warning(tr!("None of those levels can be played.")));
        }
        self.table.insert(Table { problems, ..Table::default() }).start(Repeat::All, session);
    }

    fn open(&mut self, path: &Path, trials: Vec<Trial>, session: &mut Session) {
        session.settings.remember_file(path);
        let file = Some(FileWatch::start(path, &mut session.tasks));
        self.table.insert(Table { file, ..Table::of(trials) }).store(session);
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
                self.table = Some(Table::of(trials));
            }
            _ => {}
        }
        let Some(table) = &mut self.table else { return };
        if session.document().is_none() {
            session.page = Page::Comparison;
        }
        table.shown = replay::on_board(&table.trials, session).cloned();
        if let Some(shown) = &table.shown {
            replay::show_rival(shown, &table.trials, session);
        }
    }

    pub fn tick(&mut self, session: &mut Session) {
        let Some(table) = &mut self.table else { return };
        if table.receive() {
            table.list.mark_stale();
            table.summary = Summary::of(&table.trials);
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
        self.form.is_some() || self.solvers_form.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context) -> Option<Command> {
        let [comparison, solvers] =
            [tr!("Compare solvers"), tr!("Your solvers")].map(|title| (title, forms::WIDTH));
        form::dialog(context, &mut self.form, comparison, forms::comparison_ui)
            .or_else(|| form::dialog(context, &mut self.solvers_form, solvers, forms::solvers_ui))
    }
}

impl Table {
    fn of(trials: Vec<Trial>) -> Self {
        let problems = problems_of(&trials);
        Self { summary: Summary::of(&trials), problems, trials, ..Self::default() }
    }

    /// Runs the solvers that are ticked in the settings. A table's own `solver` cells are only labels.
    fn start(&mut self, repeat: Repeat, session: &mut Session) {
        let Some(kind) = self.problems.first().map(|it| it.puzzle.kind()) else { return };
        let settings = &session.settings;
        let ticked = settings.of(kind).solvers.iter().filter(|it| it.is_compared && !it.is_blank());
        let time = Duration::from_secs_f64(settings.comparison.seconds);
        let solvers = ticked.map(SolverSetup::solver).collect::<Result<Vec<Solver>, _>>();
        let mut plan = match solvers.and_then(|it| Plan::new(it, &self.problems, time)) {
            Ok(plan) => plan,
            Err(cause) => return session.tell(Notice::error(sentence(cause))),
        };
        let (ours, theirs): (Vec<_>, Vec<_>) =
            comparison::distinct(plan.runs.iter().map(|(solver, _)| Arc::clone(solver)))
                .into_iter()
                .partition(|solver| solver.is_builtin());
        plan.skip(self.trials.iter().filter(|trial| match repeat {
            Repeat::All => false,
            Repeat::UsersOwn => {
                !theirs.is_empty() && ours.iter().any(|it| it.label == trial.solver)
            }
            Repeat::Nothing => true,
        }));
        session.page = Page::Comparison;
        if plan.runs.is_empty() {
            return session.tell(Notice::plain(tr!("The table lacks nothing.")));
        }
        let limits = settings.machine_limits();
        // A search beside it would slow the solvers down.
        session.tasks.stop_searches();
        (self.file, self.progress, session.notice) = (None, (0, plan.runs.len()), None);
        self.run = Some(session.tasks.start("comparison", Role::Supervisor, move |worker| {
            let wants_to_stop = || worker.is_cancelled();
            comparison::run(&plan, &limits, &wants_to_stop, |trial, _| worker.send(trial));
        }));
    }

    fn store(&self, session: &mut Session) {
        let memo = self.file.as_ref().map(FileWatch::path).ok_or_else(|| write_csv(&self.trials));
        session.library.remember(MEMO, &memo);
    }

    /// Takes in the rows that the run or the file has brought. Returns whether there were any.
    fn receive(&mut self) -> bool {
        if let Some(file) = self.file.as_ref().filter(|it| it.change() == Some(FileChange::Settled))
        {
            let Some(trials) = read_trials(file.path()) else { return false };
            (self.problems, self.trials) = (problems_of(&trials), trials);
            return true;
        }
        let done = self.progress.0;
        task::poll(&mut self.run, |trial| {
            self.progress.0 += 1;
            match self.trials.iter_mut().find(|old| old.run() == trial.run()) {
                Some(old) => *old = trial,
                None => self.trials.push(trial),
            }
        });
        self.progress.0 > done
    }

    /// The place of the row that is on the board, if its answer has changed since it was put there.
    fn renewed_trial(&self, session: &Session) -> Option<usize> {
        let shown = self.shown.as_ref()?;
        let index = self.trials.iter().position(|trial| trial.run() == shown.run())?;
        let Trial { answer, status, .. } = &self.trials[index];
        let view = session.view().filter(|view| view.mode() == Mode::Study)?;
        let is_on_board = shown.problem.puzzle == *view.puzzle();
        (is_on_board && (answer, status) != (&shown.answer, &shown.status)).then_some(index)
    }

    fn show(&mut self, index: usize, keeps_playhead: bool, session: &mut Session) {
        let Some(trial) = self.trials.get(index) else { return };
        self.shown = Some(trial.clone());
        if replay::open_puzzle(&trial.problem, &self.problems, session) {
            replay::show(trial, &self.trials, keeps_playhead, session);
        }
    }
}

fn problems_of(trials: &[Trial]) -> Vec<Arc<Problem>> {
    distinct_problems(trials.iter().map(|trial| &trial.problem))
}

fn read_trials(path: &Path) -> Option<Vec<Trial>> {
    read_csv(&decode(&file::read(path).ok()?).ok()?)?.ok()
}
