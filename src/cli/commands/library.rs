//! `pushturn library`.

use std::path::{Path, PathBuf};

use engine::sokoban::format::Alphabet;
use engine::{Canonical, Collection, Describe, Metric, Puzzle, ScoredSolution};
use serde::Serialize;

use crate::cli::console::interrupt;
use crate::cli::games::AnswerJson;
use crate::cli::input::{self, InputFile, label};
use crate::cli::{Console, Exit, Failure, destination};
use crate::library::{Import, Library};
use crate::store::{Content, Destination, FileError};

const EXAMPLES: &str = "\
Examples:
  pushturn library import solutions/ old.zip best.sok
  pushturn library list levels.sok --json
  pushturn library export -o everything.json
  pushturn library export levels.sok -o solved.sok";

/// Import, list and export the solutions that the window keeps
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
    #[arg(from_global)]
    symbols: Option<Alphabet>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add puzzles with their solutions and snapshots
    Import {
        /// Puzzle files, folders or zip files; - for standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
    /// Print what is stored for each puzzle
    List {
        /// Only the puzzles of this file, with moves that fit its boards [default: all]
        file: Option<PathBuf>,
        /// Print one JSON object for each puzzle, a line each
        #[arg(long)]
        json: bool,
    },
    /// Write puzzles with their solutions, snapshots and games in progress
    Export {
        /// Only the puzzles of this file, with moves that fit its boards [default: all]
        file: Option<PathBuf>,
        /// The file to write: .json for both games, any other name for .sok text; - prints
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let path = Library::chosen_path(library.map(Path::to_owned));
    let path = path.ok_or("there is no home folder to keep the library in; give --library")?;
    let load =
        |file: PathBuf| InputFile::load(&file, args.symbols, console).map(|it| it.collection);
    match args.action {
        Action::Import { files } => {
            import(&mut Library::open(&path)?, &files, args.symbols, console)
        }
        Action::List { file, json } => {
            let library = Library::open_to_read(&path)?;
            list(&library, &file.map_or_else(|| library.collection(), load)?, json, console)
        }
        Action::Export { file, output } => {
            let library = Library::open_to_read(&path)?;
            let (collection, left_out) = library.export(file.map(load).transpose()?, &output)?;
            if let Some(warning) = left_out {
                console.warn(FileError::new(&output, warning));
            }
            let content = Content::Collection(&collection);
            destination::save(&mut Destination::new(output), content, console)?;
            console.note(format_args!("Exported {}.", collection.contents()));
            Ok(Exit::Done)
        }
    }
}

fn import(
    library: &mut Library,
    files: &[PathBuf],
    symbols: Option<Alphabet>,
    console: &Console,
) -> Result<Exit, Failure> {
    interrupt::catch();
    let mut import = Import::new(library, &|_| !interrupt::is_requested());
    import.symbols = symbols;
    for path in files.iter().take_while(|_| !interrupt::is_requested()) {
        if path == "-" {
            let (bytes, name) = input::read(path)?;
            import.bytes(&name, &bytes, true)?;
        } else {
            import.path(path)?;
        }
    }
    let mut report = import.report;
    report.left_out.iter().for_each(|warning| console.warn(warning));
    if report.files > 0 || report.failures.is_empty() {
        console.result(report.describe());
    }
    let last_failure = report.failures.pop();
    report.failures.iter().for_each(|failure| console.error(failure));
    match last_failure {
        Some(failure) => Err(failure.into()),
        None => Ok(Exit::done_if(report.left_out.is_empty())),
    }
}

#[derive(Serialize)]
struct PuzzleJson<'a> {
    kind: &'static str,
    level: usize,
    title: Option<&'a str>,
    author: Option<&'a str>,
    status: &'static str,
    solutions: Vec<MoveListJson<'a>>,
    snapshots: Vec<MoveListJson<'a>>,
}

#[derive(Serialize)]
struct MoveListJson<'a> {
    #[serde(flatten)]
    answer: AnswerJson,
    name: Option<&'a str>,
    origin: String,
    optimal: Option<&'static str>,
    date: Option<String>,
}

impl<'a> MoveListJson<'a> {
    fn of(puzzle: &Puzzle, list: &'a ScoredSolution) -> Self {
        Self {
            answer: AnswerJson::of(puzzle, list),
            name: list.provenance.name.as_deref(),
            origin: list.provenance.origin.to_string(),
            optimal: list.provenance.optimal.map(Metric::name),
            date: list.provenance.date_text(),
        }
    }
}

fn list(
    library: &Library,
    collection: &Collection,
    json: bool,
    console: &Console,
) -> Result<Exit, Failure> {
    if collection.entries.is_empty() {
        console.note(FileError::new(library.path(), "the library is empty"));
    }
    for (index, entry) in collection.entries.iter().enumerate().take_while(|_| console.is_open()) {
        let mut lists = Vec::new();
        if let Ok(puzzle) = &entry.puzzle {
            let record = library.record(&Canonical::of(puzzle))?;
            lists.extend_from_slice(record.solutions.all());
            lists.extend(record.game_as_snapshot(puzzle));
            lists.sort_by_key(|list| list.rank(None));
        }
        let (solutions, snapshots) = lists.split_at(lists.partition_point(ScoredSolution::solves));
        let status = match (&entry.puzzle, solutions) {
            (Err(_), _) => "invalid",
            (_, []) => "unsolved",
            _ => "solved",
        };
        if !json {
            console.result(format_args!("{}: {status}", label(index, entry)));
            lists.iter().for_each(|list| console.result(format_args!("  {}", describe(list))));
            continue;
        }
        let [solutions, snapshots] = [solutions, snapshots].map(|lists| {
            let as_json = |puzzle| lists.iter().map(move |list| MoveListJson::of(puzzle, list));
            entry.puzzle.iter().flat_map(as_json).collect()
        });
        let (kind, level) = (entry.kind().name(), index + 1);
        let (title, author) = (entry.title.as_deref(), collection.author_of(entry));
        console.json(&PuzzleJson { kind, level, title, author, status, solutions, snapshots });
    }
    Ok(Exit::Done)
}

fn describe(list: &ScoredSolution) -> String {
    let known = &list.provenance;
    let parts = [
        Some(list.length().to_string()),
        (!list.solves()).then(|| list.kind.game().progress(list.score).to_string()),
        known.name.as_ref().map(|name| format!("\"{name}\"")),
        Some(known.origin.to_string()),
        known.optimal.map(|metric| format!("proved fewest {}", metric.name())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
