//! `pushturn library`.

use std::path::{Path, PathBuf};

use engine::sokoban::format::Alphabet;
use engine::{Canonical, Collection, Describe, Metric, Puzzle, ScoredSolution};
use serde::Serialize;

use crate::cli::console::interrupt;
use crate::cli::games::AnswerJson;
use crate::cli::input::{self, InputFile, label};
use crate::cli::{Console, Exit, Failure, destination};
use crate::library::{CollectionId, CollectionSummary, Import, Library, Selection};
use crate::store::{Content, Destination, FileError};

const EXAMPLES: &str = "\
Examples:
  pushturn library import solutions/ old.zip best.sok
  pushturn library import --mine my-solutions.sok
  pushturn library list --collections
  pushturn library search skinner 12
  pushturn library list levels.sok --json
  pushturn library export -o everything.json
  pushturn library export levels.sok -o solved.sok
  pushturn library export --collection Microban --best --mine -o records.sok";

/// What the command line calls the puzzles that are in no collection.
const LOOSE_NAME: &str = "(no collection)";

/// Import, list, search and export the collections and solutions that the window keeps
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
    /// Add or update collections, with their solutions and snapshots
    Import {
        /// Puzzle files, folders or zip files; - for standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The solutions in these files are your own
        #[arg(long)]
        mine: bool,
    },
    /// Print what is stored for each puzzle, or the collections
    List {
        #[command(flatten)]
        puzzles: PuzzleArgs,
        /// Print the collections, with your progress through each
        #[arg(long, conflicts_with_all = ["file", "collection"])]
        collections: bool,
        /// Print one JSON object for each puzzle or collection, a line each
        #[arg(long)]
        json: bool,
    },
    /// Find levels by their titles, authors, collections and numbers
    Search {
        /// What each level must have, in any order and letter case
        #[arg(value_name = "WORD", required = true)]
        words: Vec<String>,
        /// Print one JSON object for each level, a line each
        #[arg(long)]
        json: bool,
    },
    /// Write puzzles with their solutions, snapshots and games in progress
    Export {
        #[command(flatten)]
        puzzles: PuzzleArgs,
        /// Only the solutions with the fewest moves and the fewest pushes
        #[arg(long)]
        best: bool,
        /// Only your own solutions; with --best, the best of those
        #[arg(long)]
        mine: bool,
        /// The file to write: .json for both games, any other name for .sok text; - prints
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

#[derive(clap::Args)]
struct PuzzleArgs {
    /// Only the puzzles of this file, with moves that fit its boards [default: all]
    file: Option<PathBuf>,
    /// Only this collection, in its order and with its own titles and boards
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    collection: Option<String>,
}

impl PuzzleArgs {
    /// `None` stands for the whole library.
    fn load(
        self,
        library: &Library,
        symbols: Option<Alphabet>,
        console: &Console,
    ) -> Result<Option<Collection>, FileError> {
        match (self.file, self.collection) {
            (Some(file), _) => Ok(Some(InputFile::load(&file, symbols, console)?.collection)),
            (None, Some(name)) => collection_named(library, &name).map(Some),
            (None, None) => Ok(None),
        }
    }
}

/// Letter case matters only where it tells two collections apart.
fn collection_named(library: &Library, name: &str) -> Result<Collection, FileError> {
    let mut alike = library.collections()?;
    alike.retain(|summary| name_of(summary).to_lowercase() == name.to_lowercase());
    let found = match &alike[..] {
        [only] => Some(only),
        _ => alike.iter().find(|summary| name_of(summary) == name),
    };
    let collection = found.map(|summary| library.collection(summary.id)).transpose()?.flatten();
    collection.ok_or_else(|| {
        let cause = format!("no collection is named {name:?}; `pushturn library list --collections` prints their names");
        FileError::new(library.path(), cause)
    })
}

fn name_of(summary: &CollectionSummary) -> &str {
    shown_name(summary.id, &summary.name)
}

fn shown_name(id: CollectionId, name: &str) -> &str {
    if id == CollectionId::LOOSE { LOOSE_NAME } else { name }
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let path = Library::chosen_path(library.map(Path::to_owned));
    let path = path.ok_or("there is no home folder to keep the library in; give --library")?;
    match args.action {
        Action::Import { files, mine } => {
            let mut library = Library::open(&path)?;
            let mut import = Import::new(&mut library, &|_| !interrupt::is_requested());
            (import.symbols, import.is_mine) = (args.symbols, mine);
            import_files(import, &files, console)
        }
        Action::List { collections: true, json, .. } => {
            list_collections(&Library::open_to_read(&path)?, json, console)
        }
        Action::List { puzzles, json, .. } => {
            let library = Library::open_to_read(&path)?;
            let (chosen, lack) = match puzzles.load(&library, args.symbols, console)? {
                Some(chosen) => (chosen, "the collection has no levels"),
                None => (library.all_puzzles()?, "the library is empty"),
            };
            if chosen.entries.is_empty() {
                console.note(FileError::new(library.path(), lack));
            }
            list(&library, &chosen, json, console)
        }
        Action::Search { words, json } => {
            search(&Library::open_to_read(&path)?, &words.join(" "), json, console)
        }
        Action::Export { puzzles, best, mine, output } => {
            let library = Library::open_to_read(&path)?;
            let chosen = puzzles.load(&library, args.symbols, console)?;
            let (collection, left_out) =
                library.export(chosen, &output, Selection { best, mine })?;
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

fn import_files(
    mut import: Import<'_>,
    files: &[PathBuf],
    console: &Console,
) -> Result<Exit, Failure> {
    interrupt::catch();
    for path in files.iter().take_while(|_| !interrupt::is_requested()) {
        if path == "-" {
            let (bytes, name) = input::read(path)?;
            import.stream(&name, &bytes)?;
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
struct CollectionJson<'a> {
    name: &'a str,
    author: Option<&'a str>,
    levels: usize,
    solved: usize,
    solved_by_me: usize,
}

fn list_collections(library: &Library, json: bool, console: &Console) -> Result<Exit, Failure> {
    let summaries = library.collections()?;
    if summaries.is_empty() {
        console.note(FileError::new(library.path(), "the library is empty"));
    }
    for summary in summaries.iter().take_while(|_| console.is_open()) {
        let (name, author) = (name_of(summary), summary.author.as_deref());
        let CollectionSummary { levels, solved, solved_by_me, .. } = *summary;
        if json {
            console.json(&CollectionJson { name, author, levels, solved, solved_by_me });
        } else {
            let by = byline(author);
            console.result(format_args!(
                "{name}{by}: {solved} of {levels} solved, {solved_by_me} by you"
            ));
        }
    }
    Ok(Exit::Done)
}

#[derive(Serialize)]
struct FoundJson<'a> {
    collection: &'a str,
    level: usize,
    title: Option<&'a str>,
    author: Option<&'a str>,
}

fn search(library: &Library, text: &str, json: bool, console: &Console) -> Result<Exit, Failure> {
    let all_found = library.search(text, usize::MAX)?;
    if all_found.is_empty() {
        console.note("No level was found.");
    }
    for found in all_found.iter().take_while(|_| console.is_open()) {
        let (collection, level) =
            (shown_name(found.collection, &found.collection_name), found.position + 1);
        let (title, author) = (found.title.as_deref(), found.author.as_deref());
        if json {
            console.json(&FoundJson { collection, level, title, author });
        } else {
            let title = title.map(|title| format!(" \"{title}\"")).unwrap_or_default();
            console.result(format_args!("{collection}, level {level}{title}{}", byline(author)));
        }
    }
    Ok(Exit::Done)
}

fn byline(author: Option<&str>) -> String {
    author.map(|author| format!(", by {author}")).unwrap_or_default()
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
