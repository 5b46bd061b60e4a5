//! JSON that holds any number of puzzles of both games, with all their words and solutions.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::stored::Notation;
use super::{Collection, Entry, Invalid, Solution};
use crate::message::Message;
use crate::puzzle::Puzzle;
use crate::reading::{self, Limit, ReadError, printable};
use crate::rotation::format::{ContestOp, contest_ops, split_wrapping};
use crate::rotation::{Board, Op};
use crate::sokoban::format::InvalidReason;
use crate::sokoban::format::text::is_move_list;
use crate::sokoban::{Level, lurd};

const FORMAT: &str = "pushturn archive";
const VERSION: u32 = 1;
/// The key under which a saved rotation board has all its answers, beside the best in `ops`.
pub(super) const ANSWERS_KEY: &str = "pushturn_answers";

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Deserialize)]
struct Body {
    title: Option<String>,
    author: Option<String>,
    #[serde(default)]
    notes: String,
    puzzles: Vec<PuzzleRecord>,
    /// Invalid levels stand apart from `puzzles`, since release 0.1.0 would refuse them there.
    #[serde(default)]
    invalid: Vec<InvalidRecord>,
}

#[derive(Serialize, Deserialize)]
struct InvalidRecord {
    /// Its place among all entries, from 1.
    number: usize,
    reason: String,
    line: usize,
    level: PuzzleRecord,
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
    let (_, json) = split_wrapping(text);
    let is_archive = json.trim_start().starts_with('{') && json.contains(&format!("{FORMAT:?}"));
    is_archive.then(|| read_archive(json))
}

fn read_archive(text: &str) -> Result<Collection, ReadError> {
    let damaged = |error| ReadError::Malformed(message!("the archive is damaged: {error}", error));
    let Header { version } = serde_json::from_str(text).map_err(damaged)?;
    if version > VERSION {
        let cause = message!("a newer release of pushturn wrote this archive");
        return Err(ReadError::Malformed(cause));
    }
    // Each object costs a hundred bytes or more once parsed.
    Limit::JSON_OBJECTS.check(text.bytes().filter(|&byte| byte == b'{').count())?;
    let body: Body = serde_json::from_str(text).map_err(damaged)?;
    let records = || body.puzzles.iter().chain(body.invalid.iter().map(|record| &record.level));
    Limit::LEVELS.check(records().count())?;
    let squares = |rows: &[String]| rows.len() * rows.iter().map(String::len).max().unwrap_or(0);
    Limit::SQUARES.check(records().map(|record| squares(&record.rows)).sum())?;
    let lists = records().flat_map(|record| &record.solutions);
    Limit::ALL_MOVES.check(lists.filter_map(|it| lurd::length(it.solution.as_ref()?)).sum())?;

    let author = title(body.author);
    let mut puzzles = body.puzzles.into_iter();
    let mut invalid = body.invalid.into_iter().peekable();
    let mut entries = Vec::new();
    for number in 1.. {
        let entry = match invalid.next_if(|it| it.number <= number || puzzles.len() == 0) {
            Some(InvalidRecord { reason, line, level, .. }) => {
                let reason = InvalidReason::Stated(reading::one_line(&reason));
                let picture = printable(&level.rows.join("\n"), " ");
                level.into_entry(Some(Invalid { reason, line, picture }))
            }
            None if let Some(record) = puzzles.next() => record.into_entry(None),
            None => break,
        };
        let in_puzzle = |cause: Message| message!("puzzle {number}: {cause}", number, cause);
        let mut entry = entry.map_err(in_puzzle).map_err(ReadError::Malformed)?;
        // Each puzzle repeats the collection's author, for readers that know no other.
        entry.author.take_if(|own| Some(&*own) == author.as_ref());
        entries.push(entry);
    }
    if entries.is_empty() {
        return Err(ReadError::NotFound(message!("the archive holds no puzzle")));
    }
    let (title, notes) = (title(body.title), printable(&body.notes, " "));
    Ok(Collection { title, author, notes, ..Collection::archive(entries) })
}

/// Writes one puzzle on each line.
pub(super) fn write(collection: &Collection) -> String {
    let (mut puzzles, mut invalid) = (Vec::new(), Vec::new());
    for (entry, number) in collection.entries.iter().zip(1..) {
        let level = PuzzleRecord::of(collection, entry);
        match &entry.puzzle {
            Ok(_) => puzzles.push(level),
            Err(Invalid { reason, line, .. }) => {
                let reason = reason.to_string();
                invalid.push(InvalidRecord { number, reason, line: *line, level });
            }
        }
    }
    let mut text = format!("{{\"format\": {FORMAT:?}, \"version\": {VERSION}");
    let Collection { title, author, notes, .. } = collection;
    let words = [("title", title.as_ref()), ("author", author.as_ref()), ("notes", Some(notes))];
    for (key, value) in words {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            text += &format!(", {key:?}: {}", Value::from(&**value));
        }
    }
    text += &format!(", \"puzzles\": {}", lines(puzzles.iter()));
    if !invalid.is_empty() {
        text += &format!(", \"invalid\": {}", lines(invalid.iter()));
    }
    text + "}\n"
}

/// The value of [`ANSWERS_KEY`].
pub(super) fn write_answers(answers: &[Solution]) -> String {
    lines(answers.iter().map(SolutionRecord::of))
}

pub(super) fn read_answers(answers: &Value) -> Result<Vec<Solution>, ReadError> {
    let key = format!("{ANSWERS_KEY:?}");
    let damaged = |error| ReadError::Malformed(message!("{key} is damaged: {error}", key, error));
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

impl PuzzleRecord {
    fn of(collection: &Collection, entry: &Entry) -> Self {
        let (rows, entities) = match &entry.puzzle {
            Ok(Puzzle::Sokoban(level)) => (level.rows(level.start()), Vec::new()),
            Ok(Puzzle::Rotation(board)) => {
                (Vec::new(), board.rows().map(<[u32]>::to_vec).collect())
            }
            Err(invalid) => (invalid.picture.lines().map(str::to_owned).collect(), Vec::new()),
        };
        let (title, notes) = (entry.title.clone(), entry.notes.clone());
        let author = collection.author_of(entry).map(str::to_owned);
        let solutions = entry.solutions.iter().map(SolutionRecord::of).collect();
        Self { title, author, notes, rows, entities, solutions }
    }

    fn into_entry(self, invalid: Option<Invalid>) -> Result<Entry, Message> {
        let puzzle = match invalid {
            Some(invalid) => Err(invalid),
            None if self.entities.is_empty() => Ok(Level::from_rows(&self.rows)?.into()),
            None => Ok(Board::from_rows(&self.entities)?.into()),
        };
        let solutions = self.solutions.into_iter().map(SolutionRecord::into_solution);
        let (solutions, notes) =
            (solutions.collect::<Result<_, _>>()?, printable(&self.notes, " "));
        let (title, author) = (title(self.title), title(self.author));
        Ok(Entry { title, author, notes, puzzle, solutions, warnings: Vec::new() })
    }
}

impl SolutionRecord {
    fn of(Solution { title, notes, notation }: &Solution) -> Self {
        let (solution, ops) = match notation {
            Notation::Lurd(text) if text.chars().all(lurd::is_symbol) => {
                (Some(text.split_whitespace().collect()), None)
            }
            // A list with a typo keeps its lines, by which the reader tells it from other text.
            Notation::Lurd(text) => (Some(text.clone()), None),
            Notation::Misspelt(misspelt) => (Some(misspelt.word.clone()), None),
            Notation::Ops(ops) => (None, Some(contest_ops(ops.iter().copied()))),
        };
        Self { title: title.clone(), notes: notes.clone(), solution, ops }
    }

    fn into_solution(self) -> Result<Solution, ReadError> {
        let notation = match (self.solution, self.ops) {
            (Some(text), None) if text.chars().all(lurd::is_symbol) || is_move_list(&text) => {
                Notation::Lurd(printable(&text, " "))
            }
            (None, Some(ops)) => {
                Limit::OPS.check(ops.len())?;
                Notation::Ops(ops.into_iter().map(Op::from).collect())
            }
            _ => return Err(ReadError::malformed(message!("a solution has neither LURD nor ops"))),
        };
        Ok(Solution { title: title(self.title), notes: printable(&self.notes, " "), notation })
    }
}
