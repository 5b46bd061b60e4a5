//! The file named by `--output`. It is kept up to date while the search runs, and loses no solution
//! that it held before.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::answer_file::{better_answer, prepare_for_answer, replace_answer, stored_answer};
use super::{is_standard_output, is_stream, prepare, write};
use crate::cli::{Console, Failure};
use crate::collection::{Collection, FileError, ScoredSolution, SolutionId, SolutionSet};
use crate::language::counted;
use crate::options::Method;
use crate::puzzle::{Move, Puzzle};

/// The least time between two saves during a run.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) struct Output {
    path: PathBuf,
    /// With the solutions of the levels that this run is done with.
    collection: Collection,
    method: Method,
    /// The level under way, and what this run has found for it.
    level: usize,
    found: SolutionSet,
    latest: Option<SolutionId>,
    has_news: bool,
    next_save: Instant,
    has_warned: bool,
}

impl Output {
    pub fn open(
        path: PathBuf,
        input: &Collection,
        method: Method,
        console: &Console,
    ) -> Result<Self, Failure> {
        let collection = if input.is_lone_board() {
            prepare_for_answer(&path).map(|_| input.clone())?
        } else {
            merged(input.clone(), &path, console)?
        };
        let next_save = Instant::now() + SAVE_INTERVAL;
        let (level, found, latest, has_news, has_warned) = Default::default();
        Ok(Self { path, collection, method, level, found, latest, has_news, next_save, has_warned })
    }

    pub fn is_standard_output(&self) -> bool {
        is_standard_output(&self.path)
    }

    /// The puzzle and its best moves, if the file is to hold those alone.
    fn lone_answer(&self) -> Option<(&Puzzle, &[Move])> {
        let puzzle = self.collection.entries[0].puzzle.as_ref().ok()?;
        let moves = self.found.best(None).map_or(&[][..], |best| &best.moves);
        self.collection.is_lone_board().then_some((puzzle, moves))
    }

    fn whole_collection(&self) -> Collection {
        let mut collection = self.collection.clone();
        self.found.store_in(&mut collection.entries[self.level]);
        collection
    }

    /// What an earlier run left for the level at `index`, if that run was done with it.
    pub fn solution(&self, index: usize) -> Option<ScoredSolution> {
        if let Some((puzzle, _)) = self.lone_answer() {
            let answer = ScoredSolution::of(puzzle, &stored_answer(&self.path, puzzle)?);
            return Some(answer).filter(ScoredSolution::solves);
        }
        let mut entry = self.collection.entries[index].clone();
        entry.solutions.retain(|stored| !self.method.is_proof() || !stored.lacks_proof());
        entry.best().filter(ScoredSolution::solves)
    }

    /// Takes the best solution so far for the level at `index`, in place of this run's earlier ones.
    pub fn record(&mut self, index: usize, solution: ScoredSolution, console: &Console) {
        let entries = &mut self.collection.entries;
        if self.level != index {
            std::mem::take(&mut self.found).store_in(&mut entries[self.level]);
            self.level = index;
        }
        if solution.moves.is_empty() {
            return;
        }
        let id = self.found.keep(solution);
        if let Some(old) = self.latest.replace(id) {
            self.found.supersede(old, id);
        }
        self.has_news = true;
        self.save_if_due(console);
    }

    /// A failure is only a warning here: the disk may have room again by the end.
    pub fn save_if_due(&mut self, console: &Console) {
        let started = Instant::now();
        if !self.has_news || started < self.next_save || is_stream(&self.path) {
            return;
        }
        let saved = match self.lone_answer() {
            // A better answer stays where it is for as long as the search may overtake it.
            Some((puzzle, moves)) if better_answer(&self.path, puzzle, moves).is_some() => Ok(()),
            Some((puzzle, moves)) => write(&self.path, &puzzle.write_answer(moves), console),
            None => self.whole_collection().save(&self.path),
        };
        if let Err(error) = saved
            && !std::mem::replace(&mut self.has_warned, true)
        {
            console.warn(error);
        }
        // A huge collection is saved more rarely, so that saving takes little of the run.
        self.next_save = Instant::now() + SAVE_INTERVAL.max(20 * started.elapsed());
        self.has_news = false;
    }

    /// If the last save fails, a rotation answer is printed instead, as LURD has been already.
    pub fn finish(self, console: &Console) -> Result<(), FileError> {
        match self.lone_answer() {
            Some((puzzle, moves)) => replace_answer(&self.path, puzzle, moves, console)
                .inspect_err(|_| console.result(puzzle.write_answer(moves))),
            None if self.is_standard_output() => {
                write(&self.path, &self.whole_collection().to_text(), console)
            }
            None => self.whole_collection().save(&self.path),
        }
    }
}

/// `input` with the solutions that the file at `path` holds already.
fn merged(mut input: Collection, path: &Path, console: &Console) -> Result<Collection, FileError> {
    let bytes = prepare(path)?;
    let Ok(old) = Collection::read(&bytes) else { return Ok(input) };
    if (old.kind(), old.is_archive) != (input.kind(), input.is_archive) || old.is_foreign {
        let cause = "it holds puzzles in another format, which the output would replace";
        return Err(FileError::new(path, cause));
    }
    let mut others = input.adopt_solutions(old);
    others.retain(|entry| !entry.solutions.is_empty());
    if !others.is_empty() {
        let count = counted(others.len(), "other level");
        console.warn(FileError::new(path, format!("it has solutions to {count}, kept at its end")));
    }
    input.entries.extend(others);
    Ok(input)
}
