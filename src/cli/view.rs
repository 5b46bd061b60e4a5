//! `pushturn view`.

use serde::Serialize;

use super::input::{LevelsArgs, label};
use super::report::LengthJson;
use super::{Console, Exit, Failure};
use crate::collection::{Collection, Entry};
use crate::puzzle::Puzzle;
use crate::reading::counted;
use crate::rotation::Board;

const EXAMPLES: &str = "\
Examples:
  pushturn view levels.slc 3-9
  pushturn view board.json
  pushturn view levels.sok --json | grep invalid";

/// Print boards and what is known about them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    levels: LevelsArgs,
    /// Print one JSON object for each puzzle, a line each
    #[arg(long)]
    json: bool,
    /// Sokoban: draw floor as -, which web pages and mail do not squeeze
    #[arg(long, conflicts_with = "json")]
    dashes: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let (source, chosen) = args.levels.load(console)?;
    let collection = &source.collection;
    if let Some(title) = collection.title.as_ref().filter(|_| !args.json) {
        console.result(format_args!("{title}: {}\n", counted(collection.entries.len(), "level")));
    }
    for (&index, place) in chosen.iter().zip(0..).take_while(|_| console.is_open()) {
        if args.json {
            console.json(&ViewJson::of(collection, index));
        } else {
            let separator = if place == 0 { "" } else { "\n" };
            console.result(format_args!("{separator}{}", text(collection, index, args.dashes)));
        }
    }
    Ok(Exit::Done)
}

#[derive(Serialize)]
struct ViewJson<'a> {
    kind: &'static str,
    level: usize,
    title: Option<&'a str>,
    author: Option<&'a str>,
    status: &'static str,
    #[serde(flatten)]
    details: PuzzleJson<'a>,
    solutions: usize,
    warnings: &'a [String],
}

#[derive(Serialize)]
#[serde(untagged)]
enum PuzzleJson<'a> {
    Invalid { message: String, line: usize, rows: Vec<&'a str> },
    Sokoban { boxes: usize, width: u16, height: u16, rows: Vec<String> },
    Rotation { size: usize, entities: Vec<&'a [u32]>, pairs: usize, max_pairs: usize },
}

impl<'a> ViewJson<'a> {
    fn of(collection: &'a Collection, index: usize) -> Self {
        let entry = &collection.entries[index];
        let details = match &entry.puzzle {
            Err(invalid) => PuzzleJson::Invalid {
                message: invalid.to_string(),
                line: invalid.line,
                rows: invalid.picture.lines().collect(),
            },
            Ok(Puzzle::Sokoban(level)) => PuzzleJson::Sokoban {
                boxes: level.goals().len(),
                width: level.width(),
                height: level.height(),
                rows: level.rows(level.start()),
            },
            Ok(Puzzle::Rotation(board)) => PuzzleJson::Rotation {
                size: board.size(),
                entities: board.rows().collect(),
                pairs: board.pairs(),
                max_pairs: board.max_pairs(),
            },
        };
        Self {
            kind: entry.kind().name(),
            level: index + 1,
            title: entry.title.as_deref(),
            author: collection.author_of(entry),
            status: if entry.puzzle.is_ok() { "ok" } else { "invalid" },
            details,
            solutions: entry.solutions.len(),
            warnings: &entry.warnings,
        }
    }
}

fn text(collection: &Collection, index: usize, dashes: bool) -> String {
    let entry = &collection.entries[index];
    let (facts, picture) = match &entry.puzzle {
        Err(invalid) => (format!("invalid ({invalid})"), invalid.picture.clone()),
        Ok(puzzle @ Puzzle::Sokoban(level)) => {
            let (width, height) = (level.width(), level.height());
            let boxes = counted(level.goals().len(), "box");
            let picture = puzzle.write_state(&puzzle.start(), dashes).trim_end().to_owned();
            (format!("{width} by {height}, {boxes}"), picture)
        }
        Ok(Puzzle::Rotation(board)) => {
            let (size, pairs, most) = (board.size(), board.pairs(), board.max_pairs());
            (format!("{size} by {size}, {pairs} of {most} pairs"), grid(board))
        }
    };
    let author = collection.author_of(entry).map(|name| format!(" by {name}")).unwrap_or_default();
    let mut lines = vec![format!("{}{author}: {facts}", label(index, entry)), picture];
    lines.extend(stored(entry));
    lines.extend(entry.warnings.iter().map(|warning| format!("Note: {warning}")));
    lines.join("\n")
}

fn stored(entry: &Entry) -> Option<String> {
    let puzzle = entry.puzzle.as_ref().ok().filter(|_| !entry.solutions.is_empty())?;
    let count = counted(entry.solutions.len(), "answer");
    Some(match entry.best_solution().and_then(|moves| puzzle.score_if_solved(&moves)) {
        Some(score) => {
            format!("Stored: {count}, the best with {}", LengthJson::of(puzzle.kind(), score))
        }
        None => format!("Stored: {count}, but no solution"),
    })
}

/// The values in columns, with each paired one in brackets.
fn grid(board: &Board) -> String {
    let touch =
        |[(ax, ay), (bx, by)]: &[(usize, usize); 2]| ax.abs_diff(*bx) + ay.abs_diff(*by) == 1;
    let paired: Vec<u32> =
        board.couples().into_iter().filter(touch).map(|[cell, _]| board.value(cell)).collect();
    let width = board.rows().flatten().max().map_or(1, |most| most.to_string().len());
    let cell = |value: &u32| match paired.contains(value) {
        true => format!("[{value:width$}]"),
        false => format!(" {value:width$} "),
    };
    let row = |row: &[u32]| row.iter().map(cell).collect::<String>().trim_end().to_owned();
    board.rows().map(row).collect::<Vec<_>>().join("\n")
}
