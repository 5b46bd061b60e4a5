//! The file named by `--output`. It is kept up to date while the search runs, and loses no solution
//! that it held before.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Console, Failure};
use crate::collection::{Collection, Entry, FileError, decode, file};
use crate::puzzle::{Kind, Move, Puzzle};
use crate::reading::counted;
use crate::sokoban::format::slc;

/// The least time between two saves during a run.
const SAVE_INTERVAL: Duration = Duration::from_millis(250);
/// The note under a solution that a proof left behind, by which `--resume` knows to try again.
const UNPROVED: &str = "Not proved shortest.";

pub(super) struct Output {
    path: PathBuf,
    content: Content,
    /// Whether the run is done with a level only once its solution is proved shortest.
    seeks_proof: bool,
    has_news: bool,
    next_save: Instant,
    has_warned: bool,
}

enum Content {
    Levels {
        collection: Collection,
        /// The entry whose last solution is from this run, and gives way to a better one.
        improving: Option<usize>,
    },
    /// The best answer of this run.
    Answer(Puzzle, Vec<Move>),
}

fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == *name)
}

/// Whether `path` takes each write for good, so that it can be neither read back nor replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    is_standard_output(path) || file::is_stream(path)
}

fn read_back(path: &Path) -> Result<Vec<u8>, FileError> {
    if !is_stream(path) && path.is_file() { file::read(path) } else { Ok(Vec::new()) }
}

/// Fails if `path` cannot be written, and otherwise gives what the file holds now.
pub(super) fn prepare(path: &Path) -> Result<Vec<u8>, FileError> {
    if !is_stream(path) {
        file::check_writable(path)?;
    }
    read_back(path)
}

/// As [`prepare`], for a file that will hold a rotation answer and nothing else.
pub(super) fn prepare_for_answer(path: &Path) -> Result<Vec<u8>, FileError> {
    let old = prepare(path)?;
    match Collection::read(&old) {
        Ok(_) => Err(FileError::new(path, "it holds a puzzle, which the answer would replace")),
        Err(_) => Ok(old),
    }
}

/// Writes `text` to the file at `path`, or to standard output for `-`.
pub(super) fn write(path: &Path, text: &str, console: &Console) -> Result<(), FileError> {
    if is_standard_output(path) {
        console.result(text.trim_end());
        return Ok(());
    }
    file::write(path, format!("{}\n", text.trim_end()).as_bytes())
}

impl Output {
    pub fn open(
        path: PathBuf,
        input: &Collection,
        seeks_proof: bool,
        console: &Console,
    ) -> Result<Self, Failure> {
        let content = match &input.entries[0].puzzle {
            Ok(puzzle @ Puzzle::Rotation(_)) => {
                prepare_for_answer(&path)?;
                Content::Answer(puzzle.clone(), Vec::new())
            }
            _ => {
                let collection = merged(input.clone(), &path, console)?;
                Content::Levels { collection, improving: None }
            }
        };
        let next_save = Instant::now() + SAVE_INTERVAL;
        Ok(Self { path, content, seeks_proof, has_news: false, next_save, has_warned: false })
    }

    pub fn is_standard_output(&self) -> bool {
        is_standard_output(&self.path)
    }

    /// What an earlier run left for the level at `index`, if that run was done with it.
    pub fn solution(&self, index: usize) -> Option<Vec<Move>> {
        match &self.content {
            Content::Levels { collection, .. } => {
                let mut entry = collection.entries[index].clone();
                entry.solutions.retain(|solution| !self.seeks_proof || solution.notes != UNPROVED);
                entry.best_solution()
            }
            Content::Answer(puzzle, _) => {
                let moves = stored_answer(&self.path, puzzle);
                moves.filter(|moves| puzzle.score_if_solved(moves).is_some())
            }
        }
    }

    /// Takes the best `moves` so far for the level at `index`, in place of this run's earlier ones.
    pub fn record(&mut self, index: usize, moves: &[Move], is_proved: bool, console: &Console) {
        match &mut self.content {
            _ if moves.is_empty() => return,
            Content::Levels { collection, improving } => {
                let entry = &mut collection.entries[index];
                if *improving == Some(index) {
                    entry.solutions.pop();
                }
                let is_new = entry.add_solution(moves);
                *improving = is_new.then_some(index);
                if self.seeks_proof && (is_new || is_proved) {
                    note_proof(entry, moves, is_proved);
                }
            }
            Content::Answer(_, answer) => *answer = moves.to_vec(),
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
        let saved = match &self.content {
            Content::Levels { collection, .. } => collection.save(&self.path),
            // A better answer stays where it is for as long as the search may overtake it.
            Content::Answer(puzzle, moves)
                if better_answer(&self.path, puzzle, moves).is_some() =>
            {
                Ok(())
            }
            Content::Answer(puzzle, moves) => {
                write(&self.path, &puzzle.write_answer(moves), console)
            }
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
        match &self.content {
            Content::Levels { collection, .. } if self.is_standard_output() => {
                write(&self.path, &collection.to_text(), console)
            }
            Content::Levels { collection, .. } => collection.save(&self.path),
            Content::Answer(puzzle, moves) => replace_answer(&self.path, puzzle, moves, console)
                .inspect_err(|_| console.result(puzzle.write_answer(moves))),
        }
    }
}

fn note_proof(entry: &mut Entry, moves: &[Move], is_proved: bool) {
    let (old, new) = if is_proved { (UNPROVED, "") } else { ("", UNPROVED) };
    for solution in &mut entry.solutions {
        if solution.notes == old && solution.moves().is_ok_and(|stored| stored == moves) {
            new.clone_into(&mut solution.notes);
        }
    }
}

/// The contest's order: most pairs, then fewest ops. The better answer ranks lower.
fn rank(puzzle: &Puzzle, moves: &[Move]) -> Option<(Reverse<usize>, usize)> {
    let score = puzzle.play(&mut puzzle.start(), moves).ok()?;
    Some((Reverse(score.placed), score.moves))
}

/// The answer at `path`, if it is a legal one.
pub(super) fn stored_answer(path: &Path, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let stored = puzzle.read_answer(&read_back(path).ok()?).ok();
    stored.filter(|stored| rank(puzzle, stored).is_some())
}

/// The answer at `path`, if it beats `moves`.
fn better_answer(path: &Path, puzzle: &Puzzle, moves: &[Move]) -> Option<Vec<Move>> {
    stored_answer(path, puzzle).filter(|stored| rank(puzzle, stored) < rank(puzzle, moves))
}

/// Writes `moves` to `path`, after keeping a better answer that it holds beside it.
fn replace_answer(
    path: &Path,
    puzzle: &Puzzle,
    moves: &[Move],
    console: &Console,
) -> Result<(), FileError> {
    let solves = |moves: &[Move]| puzzle.score_if_solved(moves).is_some();
    if let Some(better) = better_answer(path, puzzle, moves) {
        if solves(&better) && !solves(moves) {
            console.warn(FileError::new(path, "its complete answer was kept"));
            return Ok(());
        }
        // A file that may belong to another board is passed over.
        let is_usable = |place: &PathBuf| {
            !place.exists()
                || stored_answer(place, puzzle).is_some_and(|kept| solves(&kept) || kept == better)
        };
        let place = (1..).map(|number| best_path(path, number)).find(is_usable);
        let place = place.expect("some name is free");
        if better_answer(&place, puzzle, &better).is_none() {
            file::write(&place, &file::read(path)?)?;
        }
        let (ops, place) = (counted(better.len(), "op"), place.display());
        let warning = format!("it held a better answer of {ops}; the best is kept as {place}");
        console.warn(FileError::new(path, warning));
    }
    write(path, &puzzle.write_answer(moves), console)
}

/// `NAME.best.EXT`, then `NAME.best-2.EXT` and so on.
fn best_path(path: &Path, number: usize) -> PathBuf {
    let mark = if number == 1 { "best".to_owned() } else { format!("best-{number}") };
    path.with_extension(mark).with_added_extension(path.extension().unwrap_or_default())
}

/// `input` with the solutions that the file at `path` holds already.
fn merged(mut input: Collection, path: &Path, console: &Console) -> Result<Collection, FileError> {
    let bytes = prepare(path)?;
    let Ok(old) = Collection::read(&bytes) else { return Ok(input) };
    if old.kind() == Kind::Rotation || decode(&bytes).is_ok_and(|text| slc::is_xml(&text)) {
        let cause = "it holds puzzles in another format, which .sok text would replace";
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
