//! JSON that holds any number of puzzles of both games, with all their words and solutions.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stored::Script;
use super::{Collection, Entry, Solution};
use crate::puzzle::Puzzle;
use crate::reading::{self, Limit, ReadError, is_unprintable};
use crate::rotation::format::{ContestOp, contest_ops};
use crate::rotation::{Board, Op};
use crate::sokoban::{Level, lurd};

const FORMAT: &str = "pushturn archive";
const VERSION: u32 = 1;
/// Beside a contest's board and its best `ops`: all its answers.
pub(super) const ANSWERS_KEY: &str = "pushturn_answers";

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct Body {
    puzzles: Vec<PuzzleRecord>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct PuzzleRecord {
    title: Option<String>,
    author: Option<String>,
    notes: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    entities: Vec<Vec<u32>>,
    solutions: Vec<SolutionRecord>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SolutionRecord {
    title: Option<String>,
    notes: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ops: Option<Vec<ContestOp>>,
}

/// The archive in `text`, if it is meant as one.
pub(super) fn read(text: &str) -> Option<Result<Collection, ReadError>> {
    let is_archive = text.trim_start().starts_with('{') && text.contains(&format!("{FORMAT:?}"));
    is_archive.then(|| read_entries(text).map(Collection::archive))
}

fn read_entries(text: &str) -> Result<Vec<Entry>, ReadError> {
    let damaged = |error| ReadError::Malformed(tr!("the archive is damaged: {error}", error));
    let Header { version, .. } = serde_json::from_str(text).map_err(damaged)?;
    if version > VERSION {
        return Err(ReadError::malformed(tr!("a newer release of pushturn wrote this archive")));
    }
    // Each object costs a hundred bytes or more once parsed.
    Limit::JSON_OBJECTS.check(text.bytes().filter(|&byte| byte == b'{').count())?;
    let Body { puzzles } = serde_json::from_str(text).map_err(damaged)?;
    Limit::LEVELS.check(puzzles.len())?;
    let squares = |rows: &[String]| rows.len() * rows.iter().map(String::len).max().unwrap_or(0);
    Limit::SQUARES.check(puzzles.iter().map(|record| squares(&record.rows)).sum())?;
    let lists = puzzles.iter().flat_map(|record| &record.solutions);
    Limit::ALL_MOVES.check(lists.filter_map(|it| lurd::length(it.solution.as_ref()?)).sum())?;
    if puzzles.is_empty() {
        return Err(ReadError::NotFound(tr!("the archive holds no puzzle").to_owned()));
    }
    let entry = |(record, number): (PuzzleRecord, usize)| {
        record
            .into_entry()
            .map_err(|cause| ReadError::Malformed(tr!("puzzle {number}: {cause}", number, cause)))
    };
    puzzles.into_iter().zip(1..).map(entry).collect()
}

/// A puzzle to a line. Invalid levels are left out.
pub(super) fn write(collection: &Collection) -> String {
    let records = collection.entries.iter().filter_map(|entry| PuzzleRecord::of(collection, entry));
    let puzzles = lines(records);
    format!("{{\"format\": {FORMAT:?}, \"version\": {VERSION}, \"puzzles\": {puzzles}}}\n")
}

/// The value of [`ANSWERS_KEY`].
pub(super) fn write_answers(answers: &[Solution]) -> String {
    lines(answers.iter().map(SolutionRecord::of))
}

pub(super) fn read_answers(answers: &Value) -> Result<Vec<Solution>, ReadError> {
    let damaged = |error| {
        ReadError::Malformed(tr!(
            "{key} is damaged: {error}",
            key = format!("{ANSWERS_KEY:?}"),
            error
        ))
    };
    let records = Vec::<SolutionRecord>::deserialize(answers).map_err(damaged)?;
    records.into_iter().map(SolutionRecord::into_solution).collect()
}

fn lines(records: impl Iterator<Item = impl Serialize>) -> String {
    let lines = records.map(|record| serde_json::to_string(&record).expect("keys are strings"));
    format!("[\n{}\n]", lines.collect::<Vec<_>>().join(",\n"))
}

fn title(text: Option<String>) -> Option<String> {
    reading::title(&text?)
}

fn notes(text: &str) -> String {
    text.replace(|symbol| is_unprintable(symbol) && !matches!(symbol, '\n' | '\t'), " ")
}

impl PuzzleRecord {
    fn of(collection: &Collection, entry: &Entry) -> Option<Self> {
        let (rows, entities) = match entry.puzzle.as_ref().ok()? {
            Puzzle::Sokoban(level) => (level.rows(level.start()), Vec::new()),
            Puzzle::Rotation(board) => (Vec::new(), board.rows().map(<[u32]>::to_vec).collect()),
        };
        let (title, notes) = (entry.title.clone(), entry.notes.clone());
        let author = collection.author_of(entry).map(str::to_owned);
        let solutions = entry.solutions.iter().map(SolutionRecord::of).collect();
        Some(Self { title, author, notes, rows, entities, solutions })
    }

    fn into_entry(self) -> Result<Entry, Box<dyn std::error::Error>> {
        let puzzle = match self.entities.is_empty() {
            true => Level::from_rows(&self.rows)?.into(),
            false => Board::from_rows(&self.entities)?.into(),
        };
        let solutions = self.solutions.into_iter().map(SolutionRecord::into_solution);
        let (solutions, notes) = (solutions.collect::<Result<_, _>>()?, notes(&self.notes));
        let (title, author) = (title(self.title), title(self.author));
        Ok(Entry { title, author, notes, solutions, ..Entry::new(puzzle) })
    }
}

impl SolutionRecord {
    fn of(Solution { title, notes, script }: &Solution) -> Self {
        let (solution, ops) = match script {
            Script::Lurd(text) => (Some(text.split_whitespace().collect()), None),
            Script::Ops(ops) => (None, Some(contest_ops(ops.iter().copied()))),
        };
        Self { title: title.clone(), notes: notes.clone(), solution, ops }
    }

    fn into_solution(self) -> Result<Solution, ReadError> {
        let script = match (self.solution, self.ops) {
            (Some(text), None) if text.chars().all(lurd::is_symbol) => Script::Lurd(text),
            (None, Some(ops)) => {
                Limit::OPS.check(ops.len())?;
                Script::Ops(ops.into_iter().map(Op::from).collect())
            }
            _ => return Err(ReadError::malformed(tr!("a solution has neither LURD nor ops"))),
        };
        Ok(Solution { title: title(self.title), notes: notes(&self.notes), script })
    }
}
