//! `pushturn compare`.

mod logs;
mod report;
mod solvers;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::{counted, decode};

use crate::cli::console::interrupt;
use crate::cli::input::{self, FilesArgs, InputFile};
use crate::cli::{Console, Exit, Failure, destination};
use crate::comparison::{self, MAX_BOARDS, Plan, Problem, Trial, read_csv, write_csv};
use crate::external::Verdict;
use crate::quantity::parse_time;
use crate::search_flags::LimitArgs;
use crate::store::{Content, Destination, FileError, file};
use logs::LogFolder;
use report::{TrialJson, TrialTable};
use solvers::SolverArgs;

/// The least time between two saves during a run.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
const DEFAULT_BOARDS: u64 = 5;
const EXAMPLES: &str = "\
Examples:
  pushturn compare levels.sok 1-10 --solver builtin --solver 'python3 mine.py' -o results.csv
  pushturn compare levels.sok --solver './other {level} -o {output}' --name other -o results.csv --append
  pushturn compare --size 12,16 --count 10 --time 2s --solver 'builtin --width 50' --solver ./mine
  pushturn results.csv";

/// Run solvers on the same puzzles, and replay every answer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "pushturn compare [OPTIONS] FILE [LEVELS] --solver CMD...\n       \
    pushturn compare [OPTIONS] FILE... --solver CMD...\n       \
    pushturn compare [OPTIONS] --size N --solver CMD...")]
#[command(mut_arg("files", |files| files.required_unless_present("solvers")))]
pub(crate) struct Args {
    #[command(flatten)]
    files: FilesArgs,
    #[command(flatten)]
    solvers: SolverArgs,
    /// The label of each --solver, in order [default: its command]
    #[arg(long = "name", value_name = "N")]
    names: Vec<String>,
    /// In place of FILE, shuffled rotation boards of this side; several are split by commas
    #[arg(long = "size", value_name = "N", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["files", "input", "level"])]
    sizes: Vec<usize>,
    /// The number of boards of each size, or the most puzzles of each file [default: 5, or all]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..=MAX_BOARDS))]
    count: Option<u64>,
    /// The seed of the first shuffled board, as `generate` takes it
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The limit for each solver and puzzle
    #[arg(long, value_name = "T", default_value = "10s", value_parser = parse_time)]
    time: Duration,
    /// Save the records as CSV, which the window opens
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Add to the table in the output file, and run only what it lacks
    #[arg(long, requires = "output")]
    append: bool,
    /// Keep each run's standard error in this folder
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Print one JSON object for each solver and puzzle, a line each
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For builtin")]
    limits: LimitArgs,
}

pub(super) fn run(mut args: Args, console: &Console) -> Result<Exit, Failure> {
    if args.files.is_empty() && args.sizes.is_empty() {
        args.files.extend(args.solvers.take_trailing_words());
    }
    let solvers = args.solvers.labelled(&args.names)?;
    let whole = Plan::new(solvers, &problems(&args, console)?, args.time)?;
    let mut output = args.output.as_deref().map(|path| prepare(path, args.json)).transpose()?;
    let mut trials = match &args.output {
        Some(path) if args.append => earlier_trials(path, &whole)?,
        _ => Vec::new(),
    };
    let logs = args.logs.map(LogFolder::new).transpose()?;
    let (mut plan, earlier) = (whole.clone(), trials.len());
    plan.skip(&trials);
    if let skipped @ 1.. = whole.runs.len() - plan.runs.len() {
        let runs = counted(whole.runs.len(), "run");
        console.note(format_args!("The table already has {skipped} of {runs}"));
    }

    let is_piped = args.output.as_deref().is_some_and(destination::is_standard_output);
    let table = (!args.json && !is_piped).then(|| TrialTable::new(&plan));
    interrupt::catch();
    let wants_to_stop = || interrupt::is_requested() || !console.is_open() && args.output.is_none();
    let mut next_save = Instant::now();
    comparison::run(&plan, &args.limits.options(), &wants_to_stop, |trial, stderr| {
        let log = logs.as_ref().zip(stderr).and_then(|(logs, it)| logs.keep(&trial, it, console));
        match &table {
            Some(table) => table.print(&trial, trials.len() == earlier, console),
            None if args.json => console.json(&TrialJson::new(&trial, log.as_deref())),
            None => {}
        }
        trials.push(trial);
        if let Some(output) = output.as_mut().filter(|it| !destination::is_stream(it.path()))
            && Instant::now() >= next_save
        {
            // The last save reports any failure.
            destination::save(output, Content::Text(&write_csv(&trials)), console).ok();
            next_save = Instant::now() + SAVE_INTERVAL;
        }
    });

    let done = trials.len() - earlier;
    if table.is_some() {
        report::print_summary(&trials, console);
    }
    if let Some(output) = output.as_mut().filter(|_| done > 0) {
        destination::save(output, Content::Text(&write_csv(&trials)), console)?;
    }
    if interrupt::is_requested() {
        console.note(format_args!("{} of {} not tried", plan.runs.len() - done, plan.runs.len()));
    }
    Ok(Exit::done_if(solves_all(&whole, &trials)))
}

/// Whether no run that was asked for has failed, now or in the earlier table.
fn solves_all(plan: &Plan, trials: &[Trial]) -> bool {
    let failures = trials.iter().filter(|trial| trial.status != Verdict::Solved);
    let failures: HashSet<_> = failures.map(Trial::run).collect();
    plan.runs.iter().all(|(solver, problem)| !failures.contains(&(&*solver.label, &**problem)))
}

fn problems(args: &Args, console: &Console) -> Result<Vec<Arc<Problem>>, Failure> {
    let mut problems = Vec::new();
    for &size in &args.sizes {
        problems.extend(Problem::series(size, args.seed, args.count.unwrap_or(DEFAULT_BOARDS))?);
    }
    let (files, levels) = args.files.split()?;
    let files = input::expand_folders(files)?;
    if files.is_empty() && problems.is_empty() {
        return Err("name the puzzles: a FILE, or --size for shuffled rotation boards".into());
    } else if files.len() > 1 && levels.is_some() {
        return Err("LEVELS goes with one puzzle file, and not with several".into());
    }
    for path in files {
        let source = InputFile::load(&path, args.files.symbols, console)?;
        let most = args.count.map_or(usize::MAX, |count| count as usize);
        for index in source.choose(levels.as_deref())?.into_iter().take(most) {
            let entry = &source.collection.entries[index];
            if let Err(invalid) = &entry.puzzle {
                console.warn(source.level_error(index, format_args!("left out: {invalid}")));
            }
            problems.extend(Problem::of_entry(&path.to_string_lossy(), index, entry));
        }
    }
    if problems.is_empty() {
        return Err("none of the chosen levels is valid".into());
    }
    Ok(problems)
}

fn prepare(path: &Path, json: bool) -> Result<Destination, Failure> {
    if json && destination::is_standard_output(path) {
        return Err("--json and --output - cannot share standard output".into());
    }
    let output = Destination::new(path);
    destination::check(&output, Content::Text(""))?;
    Ok(output)
}

/// The rows of the table at `path`, to which those of `plan` are to be added.
fn earlier_trials(path: &Path, plan: &Plan) -> Result<Vec<Trial>, FileError> {
    if destination::is_stream(path) {
        return Err(FileError::new(path, "--append needs a file that can be read back"));
    }
    let bytes = if path.exists() { file::read(path)? } else { Vec::new() };
    let text = decode(&bytes).map_err(|error| FileError::new(path, error))?;
    let trials = match read_csv(&text) {
        Some(trials) => trials.map_err(|error| FileError::new(path, error))?,
        None if text.trim().is_empty() => Vec::new(),
        None => {
            return Err(FileError::new(path, "it is no table of compare, and cannot be added to"));
        }
    };
    let planned = plan.runs.iter().map(|(_, problem)| &**problem);
    comparison::common_kind(trials.iter().map(|trial| &*trial.problem).chain(planned))
        .map_err(|cause| FileError::new(path, cause))?;
    Ok(trials)
}
