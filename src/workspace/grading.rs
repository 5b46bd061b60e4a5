//! The difficulty of each level of the open collection, and its duplicates.

use std::sync::Arc;
use std::time::Duration;

use super::background::Worker;
use super::{Notice, Workspace};
use crate::collection::Collection;
use crate::language::counted;
use crate::options::Options;
use crate::outcome::Status;
use crate::puzzle::{Puzzle, duplicates};
use crate::search::{Figure, Monitor};

const TIME_FOR_EACH: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grade {
    pub difficulty: Option<f64>,
    pub is_unsolvable: bool,
    pub duplicate_of: Option<usize>,
}

pub(super) struct Grading {
    /// The grades hold for this very collection, and for no revision of it.
    collection: Arc<Collection>,
    grades: Vec<Grade>,
    worker: Option<Worker<Grade>>,
}

impl Workspace {
    pub fn grade(&self, index: usize) -> Option<Grade> {
        self.grading.as_ref()?.grades.get(index).copied()
    }

    /// While levels are being graded, how many have been.
    pub fn grading(&self) -> Option<Figure> {
        let grading = self.grading.as_ref().filter(|grading| grading.worker.is_some())?;
        Some(Figure::out_of(msg!("levels"), grading.grades.len(), grading.collection.entries.len()))
    }

    pub(super) fn start_grading(&mut self) {
        let Some(collection) = self.document.as_ref().map(|it| Arc::clone(it.collection())) else {
            return;
        };
        let limits =
            Options { time: Some(TIME_FOR_EACH), threads: None, ..self.settings.machine_limits() };
        let levels = Arc::clone(&collection);
        let worker = Worker::start(&self.waker, move |monitor, send| {
            let originals =
                duplicates(levels.entries.iter().map(|entry| entry.puzzle.as_ref().ok()));
            for (entry, duplicate_of) in
                levels.entries.iter().zip(originals).take_while(|_| !monitor.is_cancelled())
            {
                let analyze = |puzzle: &Puzzle| {
                    puzzle.analyze(entry.best_solution(), &limits, &Monitor::new(), &|_| {}).ok()
                };
                let analysis = entry.puzzle.as_ref().ok().and_then(analyze);
                let is_unsolvable =
                    analysis.as_ref().is_some_and(|it| it.status == Status::Unsolvable);
                send(Grade {
                    difficulty: analysis.and_then(|it| Some(it.review?.difficulty)),
                    is_unsolvable,
                    duplicate_of,
                });
            }
        });
        self.grading = Some(Grading { collection, grades: Vec::new(), worker: Some(worker) });
        (self.settings.show_levels, self.notice) = (true, None);
    }

    pub(super) fn stop_grading(&mut self) {
        self.grading.iter_mut().for_each(|grading| grading.worker = None);
    }

    pub(super) fn follow_grading(&mut self) {
        let open = self.document.as_ref().map(|document| document.collection());
        self.grading
            .take_if(|grading| !open.is_some_and(|open| Arc::ptr_eq(open, &grading.collection)));
        let Some(Grading { grades, worker, .. }) = &mut self.grading else { return };
        if worker.take_if(|worker| !worker.deliver(|grade| grades.push(grade))).is_some() {
            let copies = grades.iter().filter(|grade| grade.duplicate_of.is_some()).count();
            let text = tr!(
                "Analyzed {levels}: {duplicates}.",
                levels = counted(grades.len(), "level"),
                duplicates = counted(copies, "duplicate")
            );
            self.tell(Notice::success(text));
        }
    }
}
