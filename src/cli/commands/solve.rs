//! `pushturn solve`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use engine::{Metric, Options, ScoredSolution, SolveError, counted};

use crate::batch::Aim;
use crate::cli::batch::{AmongFiles, BatchArgs, BatchRun};
use crate::cli::console::interrupt;
use crate::cli::input::{self, FilesArgs, InputFile};
use crate::cli::{Console, Exit, Failure, destination, games};
use crate::search_flags::MethodArgs;
use crate::store::FileError;

const EXAMPLES: &str = "\
Examples:
  pushturn solve levels.sok 1,4,10-12 --time 10s
  pushturn solve levels.sok -o solved.sok --resume
  pushturn solve levels.sok 7 --method optimal-pushes
  pushturn solve board.json --time 1m -o answer.json
  pushturn solve board.json --from partial.json
  pushturn solve boards/ --time 5s -o answers/";

/// Solve puzzles; their kind is read from the file's content
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(
    override_usage = "pushturn solve [OPTIONS] FILE [LEVELS]\n       pushturn solve [OPTIONS] FILE..."
)]
pub(crate) struct Args {
    #[command(flatten)]
    files: FilesArgs,
    #[command(flatten)]
    batch: BatchArgs,
    /// Skip the puzzles that the output file already solves
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    method: MethodArgs,
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let (files, levels) = args.files.split()?;
    if let [file] = &files[..]
        && !file.is_dir()
    {
        let source = InputFile::load(file, args.files.symbols, console)?;
        return solve_file(&args, source, levels.as_deref(), None, library, console);
    } else if levels.is_some() || args.batch.from.is_some() {
        return Err("LEVELS and --from go with one puzzle file, and not with several".into());
    }
    solve_files(&args, &input::expand_folders(files)?, library, console)
}

/// A file that cannot be read, or saved to, costs only its own result.
fn solve_files(
    args: &Args,
    files: &[PathBuf],
    library: Option<&Path>,
    console: &Console,
) -> Result<Exit, Failure> {
    let outputs = args.batch.output.as_deref().map(|folder| output_paths(folder, files));
    let (outputs, mut solved, mut failed) = (outputs.transpose()?, 0, 0);
    for (index, file) in files.iter().enumerate() {
        let output = outputs.as_ref().map(|outputs| outputs[index].clone());
        let source = InputFile::load(file, args.files.symbols, console).map_err(Failure::from);
        let among_files = Some(AmongFiles { name: file.to_string_lossy().into_owned(), output });
        match source.and_then(|it| solve_file(args, it, None, among_files, library, console)) {
            Ok(exit) if interrupt::is_requested() => return Ok(exit),
            Ok(exit) => solved += usize::from(exit == Exit::Done),
            Err(failure) => {
                console.error(failure);
                failed += 1;
            }
        }
        if !console.is_open() && outputs.is_none() {
            break;
        }
    }
    console.note(format_args!("Solved {solved} of {}", counted(files.len(), "file")));
    match failed {
        0 => Ok(Exit::done_if(solved == files.len())),
        _ => Err(format!("{} could not be read or saved", counted(failed, "file")).into()),
    }
}

/// Where in `folder` each file's results go: under its own name.
fn output_paths(folder: &Path, files: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let mut names = HashSet::new();
    // Windows and macOS take Board.json and board.json for one file.
    let name = |file: &Path| match file.file_name().unwrap_or_default() {
        name if cfg!(any(windows, target_os = "macos")) => name.to_ascii_lowercase(),
        name => name.to_owned(),
    };
    if let Some(twin) = files.iter().find(|file| !names.insert(name(file))) {
        return Err(FileError::new(twin, "its results would replace those of a file of that name"));
    }
    destination::make_folder(folder)?;
    Ok(files.iter().map(|file| folder.join(file.file_name().unwrap_or_default())).collect())
}

fn solve_file(
    args: &Args,
    source: InputFile,
    levels: Option<&str>,
    among_files: Option<AmongFiles>,
    library: Option<&Path>,
    console: &Console,
) -> Result<Exit, Failure> {
    let options = args.method.applied_to(args.batch.options());
    let Options { method, metric, .. } = options;
    let (chosen, kind) = (source.choose(levels)?, source.collection.kind());
    if !kind.methods().contains(&method) {
        return Err(source.error(SolveError::WrongMethod(method, kind)).into());
    } else if let Some(warning) = games::ignored_flags(kind, &options) {
        console.warn(warning);
    }
    let from = args.batch.from.as_ref().map(|path| partial_answer(path, &source, &chosen));
    let from = from.transpose()?;
    let batch = BatchRun::new(source, options, &args.batch, among_files, library, console)?;
    let saved = |index: usize| args.resume.then(|| batch.saved_solution(index)).flatten();
    let levels = chosen
        .into_iter()
        .map(|index| (index, Ok(Vec::from_iter(saved(index).or(from.clone())))))
        .collect();
    batch.run(Aim::Solve, &[metric.unwrap_or(Metric::Pushes)], levels)
}

fn partial_answer(
    path: &Path,
    source: &InputFile,
    chosen: &[usize],
) -> Result<ScoredSolution, FileError> {
    let &[index] = chosen else {
        return Err(source.error("it has several levels; say which one --from continues"));
    };
    let puzzle = source.collection.entries[index].puzzle.as_ref();
    let puzzle = puzzle.map_err(|invalid| source.level_error(index, invalid))?;
    let (bytes, name) = input::read(path)?;
    let moves = puzzle.read_answer(&bytes).map_err(|error| FileError::new(&name, error))?;
    puzzle.score(&moves).map_err(|illegal| FileError::new(&name, illegal))?;
    Ok(ScoredSolution::of(puzzle, &moves))
}
