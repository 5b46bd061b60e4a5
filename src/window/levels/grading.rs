//! The difficulty of each level of the open collection, and its duplicates.

use std::sync::Arc;
use std::time::Duration;

use engine::{Collection, Figure, Options, Status, duplicates};

use crate::task::{self, Label, Role, Task, Worker};
use crate::window::session::{Notice, Session};
use crate::window::text::{self, counted};

const TIME_FOR_EACH: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub struct Grade {
    pub difficulty: Option<f64>,
    pub is_unsolvable: bool,
    pub duplicate_of: Option<usize>,
}

#[derive(Default)]
pub struct Grading {
    /// Of the first levels, as far as the task has come.
    pub grades: Vec<Grade>,
    /// Its result is whether it has graded every level.
    task: Option<Task<bool, Grade>>,
}

impl Grading {
    pub fn start(&mut self, session: &mut Session) {
        let Some(document) = session.document() else { return };
        let collection = Arc::clone(document.collection());
        let machine = session.settings.machine_limits();
        let limits = Options { time: Some(TIME_FOR_EACH), threads: None, ..machine };
        let task =
            session.tasks.start("grading", Role::Search, move |it| grade(&collection, &limits, it));
        let text = |figure| format!("{}: {}", tr!("Analyzing"), text::of(figure));
        self.task = Some(task.labelled(Label { text, stop: Some(tr!("Stop here")) }));
        (self.grades, session.settings.show_levels, session.notice) = (Vec::new(), true, None);
    }

    pub fn tick(&mut self, session: &mut Session) {
        if let Some(Ok(true)) = task::poll(&mut self.task, |grade| self.grades.push(grade)) {
            let copies = self.grades.iter().filter(|grade| grade.duplicate_of.is_some()).count();
            let levels = counted(self.grades.len(), "level");
            let duplicates = counted(copies, "duplicate");
            let text = tr!("Analyzed {levels}: {duplicates}.", levels, duplicates);
            session.tell(Notice::success(text));
        }
    }
}

fn grade(collection: &Collection, limits: &Options, worker: &Worker<'_, Grade>) -> bool {
    let entries = &collection.entries;
    let originals = duplicates(entries.iter().map(|entry| entry.puzzle.as_ref().ok()));
    for (index, (entry, duplicate_of)) in entries.iter().zip(originals).enumerate() {
        worker.report(Figure::out_of(msg!("levels"), index, entries.len()));
        let analysis = entry.puzzle.as_ref().ok().and_then(|puzzle| {
            puzzle.analyze(entry.best_solution(), limits, &worker.step_monitor(), &|_| {}).ok()
        });
        if worker.is_cancelled() {
            return false;
        }
        let is_unsolvable = analysis.as_ref().is_some_and(|it| it.status == Status::Unsolvable);
        let difficulty = analysis.and_then(|it| Some(it.review?.difficulty));
        worker.send(Grade { difficulty, is_unsolvable, duplicate_of });
    }
    true
}
