//! The file named by `--output`. It is saved during a long run too, and loses no solution that
//! it held before.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{Console, Failure};
use crate::collection::{Collection, FileError, decode, file};
use crate::puzzle::{Kind, Move, Puzzle};
use crate::reading::counted;
use crate::sokoban::format::slc;

/// The least time between two saves during a run.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct Output {
    path: PathBuf,
    content: Content,
    /// When unsaved results should be written.
    due: Option<Instant>,
    interval: Duration,
}

enum Content {
    Levels(Collection),
    /// The answer in the file or on its way there.
    Answer(Puzzle, Option<Vec<Move>>),
}

/// Fails if `path` cannot be written, and otherwise gives what the file holds now.
pub(super) fn prepare(path: &Path) -> Result<Vec<u8>, FileError> {
    if path == "-" {
        return Ok(Vec::new());
    }
    file::check_writable(path)?;
    if path.is_file() { file::read(path) } else { Ok(Vec::new()) }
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
    if path == "-" {
        console.result(text.trim_end());
        return Ok(());
    }
    file::write(path, format!("{}\n", text.trim_end()).as_bytes())
}

impl Output {
    pub fn open(path: PathBuf, input: &Collection, console: &Console) -> Result<Self, Failure> {
        let content = match &input.entries[0].puzzle {
            Ok(puzzle @ Puzzle::Rotation(_)) => {
                let old = puzzle.read_answer(&prepare_for_answer(&path)?).ok();
                let solving = old.filter(|moves| puzzle.score_if_solved(moves).is_some());
                Content::Answer(puzzle.clone(), solving)
            }
            _ => Content::Levels(merged(input.clone(), &path, console)?),
        };
        Ok(Self { path, content, due: None, interval: SAVE_INTERVAL })
    }

    pub fn is_standard_output(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn solution(&self, index: usize) -> Option<Vec<Move>> {
        match &self.content {
            Content::Levels(collection) => collection.entries[index].best_solution(),
            Content::Answer(_, moves) => moves.clone(),
        }
    }

    pub fn record(&mut self, index: usize, moves: &[Move], console: &Console) {
        match &mut self.content {
            Content::Levels(collection) => {
                if collection.entries[index].add_solution(moves) {
                    self.due.get_or_insert(Instant::now() + self.interval);
                }
                self.save_if_due(console);
            }
            Content::Answer(puzzle, Some(_)) if puzzle.score_if_solved(moves).is_none() => {
                console.warn(FileError::new(&self.path, "its complete answer was kept"));
            }
            Content::Answer(_, answer) => *answer = Some(moves.to_vec()),
        }
    }

    /// A failure is only a warning here: the disk may have room again by the end.
    pub fn save_if_due(&mut self, console: &Console) {
        let started = Instant::now();
        let is_due = self.due.take_if(|due| *due <= started).is_some();
        if is_due && !self.is_standard_output() && !file::is_stream(&self.path) {
            self.save(console).unwrap_or_else(|error| console.warn(error));
            // A huge collection is saved more rarely, so that saving takes little of the run.
            self.interval = SAVE_INTERVAL.max(20 * started.elapsed());
        }
    }

    /// If the last save fails, a rotation answer is printed instead, as LURD has been already.
    pub fn finish(self, console: &Console) -> Result<(), FileError> {
        self.save(console).inspect_err(|_| {
            if let Content::Answer(puzzle, Some(moves)) = &self.content {
                console.result(puzzle.write_answer(moves));
            }
        })
    }

    fn save(&self, console: &Console) -> Result<(), FileError> {
        match &self.content {
            Content::Levels(collection) if self.is_standard_output() => {
                write(&self.path, &collection.to_text(), console)
            }
            Content::Levels(collection) => collection.save(&self.path),
            Content::Answer(puzzle, moves) => {
                write(&self.path, &puzzle.write_answer(moves.as_deref().unwrap_or(&[])), console)
            }
        }
    }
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
