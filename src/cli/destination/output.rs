//! The file named by `--output`. It is kept up to date while the search runs, and loses no solution
//! that it held before.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::{Collection, Method, Move, Puzzle, ScoredSolution, SolutionId, SolutionSet};

use super::{check, is_standard_output, is_stream, save};
use crate::cli::Console;
use crate::store::{Content, Destination, FileError};

/// The least time between two saves during a run.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) struct Output {
    destination: Destination,
    /// The input, with the solutions of the levels that this run is done with.
    collection: Collection,
    /// The input, with the solutions that the file held at the start in place of its own.
    earlier: Collection,
    /// The level under way, and what this run has found for it.
    level: usize,
    found: SolutionSet,
    latest: Option<SolutionId>,
    /// The finds that have been bettered since the last save.
    withdrawn: Vec<(Puzzle, Arc<[Move]>)>,
    has_news: bool,
    next_save: Instant,
    has_warned: bool,
}

impl Output {
    /// Fails now if the results could not be saved later.
    pub fn open(path: PathBuf, input: &Collection) -> Result<Self, FileError> {
        let (destination, mut earlier) = (Destination::new(path), input.clone());
        earlier.entries.iter_mut().for_each(|entry| entry.solutions.clear());
        let held = destination.held();
        if let Some(puzzle) = lone_puzzle(input) {
            check(&destination, Content::Answer(puzzle, &[]))?;
            if let Ok(answer) = puzzle.read_answer(&held) {
                earlier.entries[0].add_solution(&answer);
            }
        } else {
            check(&destination, Content::Solutions { collection: input, withdrawn: &[] })?;
            earlier.adopt_solutions(Collection::read(&held).unwrap_or_default());
        }
        Ok(Self {
            destination,
            collection: input.clone(),
            earlier,
            level: 0,
            found: SolutionSet::default(),
            latest: None,
            withdrawn: Vec::new(),
            has_news: false,
            next_save: Instant::now() + SAVE_INTERVAL,
            has_warned: false,
        })
    }

    pub fn is_standard_output(&self) -> bool {
        is_standard_output(self.destination.path())
    }

    /// What an earlier run left for the level at `index`, if `method` has nothing to add to it.
    pub fn solution(&self, index: usize, method: Method) -> Option<ScoredSolution> {
        let mut entry = self.earlier.entries[index].clone();
        let stored = entry.solutions.len();
        if !self.collection.is_lone_board() {
            entry.solutions.extend_from_slice(&self.collection.entries[index].solutions);
        }
        match method.proves() {
            // Only a proof in the output file skips the level. The input's solutions may disprove it.
            Some(metric) => {
                let mut lists = entry.scored(None).take(stored);
                lists.find(|list| list.provenance.proofs().any(|proved| proved == metric))
            }
            None => entry.best().filter(ScoredSolution::solves),
        }
    }

    /// Takes the best solution so far for the level at `index`, in place of this run's earlier ones.
    pub fn record(
        &mut self,
        index: usize,
        mut solution: ScoredSolution,
        is_new: bool,
        console: &Console,
    ) {
        // Without dates, equal runs write equal files.
        solution.provenance.date.take_if(|_| is_new);
        if self.level != index {
            std::mem::take(&mut self.found).store_in(&mut self.collection.entries[self.level]);
            self.level = index;
        }
        if solution.moves.is_empty() {
            return;
        }
        let (id, earlier) = (self.found.keep(solution), &self.earlier.entries[index]);
        if let Some(old) = self.latest.replace(id).and_then(|old| self.found.supersede(old, id))
            && let Ok(puzzle) = &earlier.puzzle
            && !earlier.scored(None).any(|held| held.is_twin_of(&old))
        {
            self.withdrawn.push((puzzle.clone(), old.moves));
        }
        self.has_news = true;
        self.save_if_due(console);
    }

    /// Keeps the latest solution for good, whatever the next search of its level finds.
    pub fn end_search(&mut self) {
        self.latest = None;
    }

    /// A failure is only a warning here: the disk may have room again by the end.
    pub fn save_if_due(&mut self, console: &Console) {
        let started = Instant::now();
        if !self.has_news || started < self.next_save || is_stream(self.destination.path()) {
            return;
        }
        if let Err(error) = self.save(false, console)
            && !std::mem::replace(&mut self.has_warned, true)
        {
            console.warn(error);
        }
        // A huge collection is saved more rarely, so that saving takes little of the run.
        self.next_save = Instant::now() + SAVE_INTERVAL.max(20 * started.elapsed());
        self.has_news = false;
    }

    pub fn finish(mut self, console: &Console) -> Result<(), FileError> {
        self.save(true, console)
    }

    fn save(&mut self, is_last: bool, console: &Console) -> Result<(), FileError> {
        let destination = &mut self.destination;
        let Some(puzzle) = lone_puzzle(&self.collection) else {
            let mut collection = self.collection.clone();
            self.found.store_in(&mut collection.entries[self.level]);
            let content =
                Content::Solutions { collection: &collection, withdrawn: &self.withdrawn };
            return save(destination, content, console).map(|_| self.withdrawn.clear());
        };
        let moves = self.found.best(None).map_or(&[][..], |best| &best.moves);
        let written = match is_last {
            false => save(destination, Content::AnswerIfBetter(puzzle, moves), console),
            // An answer that cannot be saved is printed, as LURD has been already.
            true => save(destination, Content::Answer(puzzle, moves), console)
                .inspect_err(|_| console.result(puzzle.write_answer(moves))),
        };
        written.map(drop)
    }
}

/// The puzzle, if the file is to hold its answer alone.
fn lone_puzzle(input: &Collection) -> Option<&Puzzle> {
    input.entries[0].puzzle.as_ref().ok().filter(|_| input.is_lone_board())
}
