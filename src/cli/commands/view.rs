//! `pushturn view`.

use std::path::Path;

use engine::{Collection, Entry, Message, ScoredSolution, counted};
use serde::Serialize;

use crate::cli::games::{self, PuzzleJson};
use crate::cli::input::{LevelsArgs, label};
use crate::cli::{Console, Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  pushturn view levels.slc 3-9
  pushturn view board.json
  pushturn view levels.sok --json | grep invalid";

/// Print boards and what is known about them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    levels: LevelsArgs,
    /// Print one JSON object for each puzzle, a line each
    #[arg(long)]
    json: bool,
    /// Sokoban: draw floor as -, which web pages and mail do not squeeze
    #[arg(long, conflicts_with = "json")]
    dashes: bool,
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let (mut source, chosen) = args.levels.load(console)?;
    source.fill_from(library)?;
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
    warnings: &'a [Message],
}

impl<'a> ViewJson<'a> {
    fn of(collection: &'a Collection, index: usize) -> Self {
        let entry = &collection.entries[index];
        Self {
            kind: entry.kind().name(),
            level: index + 1,
            title: entry.title.as_deref(),
            author: collection.author_of(entry),
            status: if entry.puzzle.is_ok() { "ok" } else { "invalid" },
            details: PuzzleJson::of(entry),
            solutions: entry.solutions.len(),
            warnings: &entry.warnings,
        }
    }
}

fn text(collection: &Collection, index: usize, dashes: bool) -> String {
    let entry = &collection.entries[index];
    let (facts, picture) = games::describe(entry, dashes);
    let author = collection.author_of(entry).map(|name| format!(" by {name}")).unwrap_or_default();
    let mut lines = vec![format!("{}{author}: {facts}", label(index, entry)), picture];
    lines.extend(stored(entry));
    lines.extend(entry.warnings.iter().map(|warning| format!("Note: {warning}")));
    lines.join("\n")
}

fn stored(entry: &Entry) -> Option<String> {
    entry.puzzle.as_ref().ok().filter(|_| !entry.solutions.is_empty())?;
    let count = counted(entry.solutions.len(), "answer");
    Some(match entry.best().filter(ScoredSolution::solves) {
        Some(best) => format!("Stored: {count}, the best with {}", best.length()),
        None => format!("Stored: {count}, but no solution"),
    })
}
