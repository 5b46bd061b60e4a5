//! Solvers compared on the same boards: run from here, or read from the file of `pushturn compare`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread::{self, JoinHandle};

use super::background::{FileChange, FileWatch};
use super::files::saved_notice;
use super::{Mode, Notice, ShownLine, Waker, Workspace};
use crate::collection::{Origin, Provenance, decode};
use crate::comparison::{self, BUILTIN, Plan, Trial, read_csv, write_csv};
use crate::options::Options;
use crate::reading::{ReadError, one_line};
use crate::store::{Content, Destination, file};

/// The key in the library of the table's file, or else of its text.
const MEMO: &str = "comparison";

#[derive(Default)]
pub(crate) struct Comparison {
    pub trials: Vec<Trial>,
    /// The one that was last put on the board.
    shown: Option<Trial>,
    file: Option<(PathBuf, FileWatch)>,
    worker: Option<Worker>,
}

/// Dropping it waits until the solver under way is killed, so that none outlives the window.
struct Worker {
    trials: Receiver<Trial>,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
    /// The trials that it has done, and all.
    progress: (usize, usize),
}

impl Worker {
    fn start(plan: Plan, options: Options, waker: Waker) -> std::io::Result<Self> {
        let ((sender, trials), stop) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let (is_stopped, progress) = (Arc::clone(&stop), (0, plan.trial_count()));
        let thread = thread::Builder::new().name("comparison".to_owned()).spawn(move || {
            let record = |trial: Trial| {
                sender.send(trial).ok();
                waker.wake();
            };
            // The settings allow only legal sizes.
            comparison::run(&plan, &options, &|| is_stopped.load(Relaxed), record).ok();
            drop(sender);
            waker.wake();
        })?;
        Ok(Self { trials, stop, thread: Some(thread), progress })
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn is_same_row(one: &Trial, other: &Trial) -> bool {
    (one.board, &one.solver) == (other.board, &other.solver)
}

impl Comparison {
    pub fn path(&self) -> Option<&Path> {
        Some(&self.file.as_ref()?.0)
    }

    /// While it runs, the trials that are done, and all.
    pub fn progress(&self) -> Option<(usize, usize)> {
        Some(self.worker.as_ref()?.progress)
    }

    pub fn is_shown(&self, trial: &Trial) -> bool {
        self.shown.as_ref().is_some_and(|shown| is_same_row(shown, trial))
    }

    /// Takes in the worker's trials, and says whether there were any.
    fn receive(&mut self) -> bool {
        let mut has_news = false;
        while let Some(worker) = &mut self.worker {
            match worker.trials.try_recv() {
                Ok(trial) => {
                    (worker.progress.0, has_news) = (worker.progress.0 + 1, true);
                    match self.trials.iter_mut().find(|old| is_same_row(old, &trial)) {
                        Some(old) => *old = trial,
                        None => self.trials.push(trial),
                    }
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.worker = None,
            }
        }
        has_news
    }
}

fn read_trials(bytes: &[u8]) -> Option<Result<Vec<Trial>, ReadError>> {
    read_csv(&decode(bytes).ok()?)
}

impl Workspace {
    pub fn comparison(&self) -> Option<&Comparison> {
        self.comparison.as_ref()
    }

    pub fn is_comparing(&self) -> bool {
        self.comparison().and_then(Comparison::progress).is_some()
    }

    /// Runs the plan in the settings. `again` keeps the table until its rows are done anew, and
    /// does not repeat what the built-in solver has finished.
    pub(super) fn compare_solvers(&mut self, again: bool) {
        let mut plan = self.settings.comparison.plan();
        let old = self.comparison.take().filter(|_| again).unwrap_or_default();
        let Comparison { trials, shown, .. } = old;
        let has_ours = |board| trials.iter().any(|it| it.board == board && it.solver == BUILTIN);
        if plan.solvers.len() > 1 && plan.boards().all(has_ours) {
            plan.solvers.retain(|solver| solver != BUILTIN);
        }
        self.make_room_for_table();
        // A search beside it would slow the solvers down.
        self.stop();
        let worker = Worker::start(plan, self.settings.machine_limits(), self.waker.clone());
        self.notice = worker
            .as_ref()
            .err()
            .map(|error| Notice::error(tr!("It cannot start: {error}.", error)));
        self.comparison = Some(Comparison { trials, shown, file: None, worker: worker.ok() });
    }

    /// It has the same place as a match's panel.
    fn make_room_for_table(&mut self) {
        self.match_day.take_if(|day| day.status.is_over);
        self.settings.show_levels = true;
    }

    pub(super) fn stop_comparing(&mut self) {
        if let Some(worker) = self.comparison.as_ref().and_then(|it| it.worker.as_ref()) {
            worker.stop.store(true, Relaxed);
        }
    }

    /// Opens `bytes` if they are such a table, and says whether they are.
    pub(super) fn open_comparison(&mut self, path: &Path, bytes: &[u8]) -> bool {
        match read_trials(bytes) {
            Some(Ok(trials)) => {
                let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
                self.settings.remember_file(&path);
                self.make_room_for_table();
                let file = Some((path.clone(), FileWatch::start(path, &self.waker)));
                self.comparison = Some(Comparison { trials, file, ..Comparison::default() });
                self.store_comparison();
            }
            Some(Err(cause)) => self.tell(Notice::error(format!("{}: {cause}", file::name(path)))),
            None => return false,
        }
        true
    }

    pub(super) fn save_comparison(&mut self, path: &Path) {
        let Some(text) = self.comparison().map(|it| write_csv(&it.trials)) else { return };
        let saved = Destination::new(path).write(Content::Text(&text));
        let text = tr!("Saved the table as {file}.", file = file::name(path));
        self.tell(saved.map_or_else(Notice::error, |written| saved_notice(text, &written)));
    }

    pub(super) fn close_comparison(&mut self) {
        self.comparison = None;
        self.store_comparison();
    }

    fn store_comparison(&self) {
        let memo = self.comparison().map(|it| match it.path() {
            Some(path) => Ok(path),
            None => Err(write_csv(&it.trials)),
        });
        self.remember(MEMO, &memo);
    }

    /// Brings back the table that was open when the window last closed.
    pub(super) fn resume_comparison(&mut self) {
        match self.recall::<Result<PathBuf, String>>(MEMO) {
            Some(Ok(path)) if path.is_file() => {
                self.open_comparison(&path, &file::read(&path).unwrap_or_default());
            }
            Some(Err(text)) if let Some(Ok(trials)) = read_csv(&text) => {
                self.comparison = Some(Comparison { trials, ..Comparison::default() });
            }
            _ => {}
        }
        let (Some(comparison), Some(view)) = (&mut self.comparison, &self.view) else { return };
        let is_on_board = |it: &&Trial| !it.moves.is_empty() && it.moves == view.timeline().moves();
        comparison.shown = comparison.trials.iter().find(is_on_board).cloned();
    }

    pub(super) fn follow_comparison(&mut self) {
        let Some(comparison) = &mut self.comparison else { return };
        if let Some((path, watch)) = &comparison.file
            && watch.change() == Some(FileChange::Settled)
            && let Some(Ok(trials)) = read_trials(&file::read(path).unwrap_or_default())
        {
            comparison.trials = trials;
        } else if !comparison.receive() {
            return;
        }
        let renewed = comparison.shown.as_ref().and_then(|shown| {
            let index = comparison.trials.iter().position(|trial| is_same_row(trial, shown))?;
            let Trial { moves, message, .. } = &comparison.trials[index];
            let view = self.view.as_ref().filter(|view| view.mode() == Mode::Study)?;
            let is_on_board = shown.board.puzzle().as_ref() == Ok(view.puzzle());
            (is_on_board && (moves, message) != (&shown.moves, &shown.message)).then_some(index)
        });
        self.store_comparison();
        renewed.into_iter().for_each(|index| self.show_trial(index, true));
    }

    /// Opens its board, with every solver's answer among the solutions and its own on the board.
    pub(super) fn show_trial(&mut self, index: usize, keeps_playhead: bool) {
        let Some(comparison) = &mut self.comparison else { return };
        let Some(trial) = comparison.trials.get(index).cloned() else { return };
        let mut answers = comparison.trials.clone();
        answers.retain(|other| other.board == trial.board && !other.moves.is_empty());
        comparison.shown = Some(trial.clone());
        let puzzle = trial.board.puzzle().ok();
        if self.view.as_ref().map(|view| view.puzzle()) != puzzle.as_ref() {
            self.new_board(trial.board.size, trial.board.seed);
        }
        if self.view.as_ref().map(|view| view.puzzle()) != puzzle.as_ref() {
            return;
        }
        let mut own = None;
        for answer in answers {
            let id =
                self.keep(&answer.moves, Provenance::now(Origin::Solver(one_line(&answer.solver))));
            own = own.or(id.filter(|_| answer.solver == trial.solver));
        }
        self.notice = None;
        match own {
            Some(id) if keeps_playhead => self.show_in_place(id),
            Some(id) => self.show(id),
            None => self.load_line(ShownLine::Unkept, &[]),
        }
        if let Some(message) = &trial.message {
            let text = tr!("{solver}: {message}.", solver = one_line(&trial.solver), message);
            self.tell(if trial.status.has_score() {
                Notice::warning(text)
            } else {
                Notice::error(text)
            });
        }
        if !trial.status.has_score() {
            self.on_view(|view| view.seek(f64::INFINITY));
        }
    }
}
