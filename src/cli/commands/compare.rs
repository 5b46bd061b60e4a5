//! `pushturn compare`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use engine::reading::one_line;

use crate::cli::console::interrupt;
use crate::cli::input::search_flags::LimitArgs;
use crate::cli::{Console, Exit, Failure, destination};
use crate::comparison::{
    self, MAX_BOARDS, Plan, SeededBoard, Summary, Trial, Verdict, distinct, write_csv,
};
use crate::quantity::parse_time;
use crate::store::{Content, Destination};

/// The least time between two saves during a run.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
const TRIAL_COLUMNS: &str = "size    seed  status      pairs  steps  seconds";
const EXAMPLES: &str = "\
Examples:
  pushturn compare --solver builtin --solver 'python3 mine.py' --size 12 --count 10 --time 2s
  pushturn compare --solver ./old --solver ./new --size 16,24 -o results.csv
  pushturn results.csv";

/// Run rotation solvers on the same boards, and replay every answer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A shell command that reads the contest's JSON and prints {"ops":[...]} lines, of which the
    /// last in time counts; `builtin` is pushturn's own
    #[arg(long = "solver", value_name = "CMD", required = true, num_args = 1..)]
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    solvers: Vec<String>,
    /// The side of the boards; several are split by commas
    #[arg(long = "size", value_name = "N", required = true, value_delimiter = ',')]
    sizes: Vec<usize>,
    /// The number of boards of each size
    #[arg(long, value_name = "K", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_BOARDS))]
    count: u64,
    /// The seed of the first board, as `generate` takes it
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The limit for each solver and board
    #[arg(long, value_name = "T", default_value = "10s", value_parser = parse_time)]
    time: Duration,
    /// Save the records as CSV, which the window opens
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object for each solver and board, a line each
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For builtin")]
    limits: LimitArgs,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let Args { solvers, sizes, count, seed, time, output, json, limits } = args;
    let (solvers, sizes) = (distinct(solvers), distinct(sizes));
    let plan = Plan { solvers, sizes, first_seed: seed, count, time };
    let is_table_wanted = !json && !output.as_deref().is_some_and(destination::is_standard_output);
    let (has_output, mut output) =
        (output.is_some(), output.map(|path| prepare(path, json)).transpose()?);
    interrupt::catch();
    let wants_to_stop = || interrupt::is_requested() || !console.is_open() && !has_output;
    let width =
        plan.solvers.iter().map(|solver| one_line(solver).chars().count()).fold(6, usize::max);
    let (mut trials, mut next_save) = (Vec::new(), Instant::now());
    comparison::run(&plan, &limits.options(), &wants_to_stop, |trial| {
        if json {
            console.json(&trial);
        } else if is_table_wanted {
            if trials.is_empty() {
                console.result(format_args!("{:width$}  {TRIAL_COLUMNS}", "solver"));
            }
            console.result(trial_row(&trial, width));
        }
        trials.push(trial);
        if let Some(output) = output.as_mut().filter(|it| !destination::is_stream(it.path()))
            && Instant::now() >= next_save
        {
            // The last save reports any failure.
            destination::save(output, Content::Text(&write_csv(&trials)), console).ok();
            next_save = Instant::now() + SAVE_INTERVAL;
        }
    })?;
    if is_table_wanted && !trials.is_empty() {
        console.result(format_args!("\n{:width$}  size  solved  best on  mean ops", "solver"));
        comparison::summaries(&trials).iter().for_each(|it| console.result(summary_row(it, width)));
    }
    if let Some(output) = output.as_mut().filter(|_| !trials.is_empty()) {
        destination::save(output, Content::Text(&write_csv(&trials)), console)?;
    }
    if interrupt::is_requested() {
        let planned = plan.trial_count();
        console.note(format_args!("{} of {planned} not tried", planned - trials.len()));
    }
    Ok(Exit::done_if(trials.iter().all(|trial| trial.status == Verdict::Solved)))
}

fn prepare(path: PathBuf, json: bool) -> Result<Destination, Failure> {
    if json && destination::is_standard_output(&path) {
        return Err("--json and --output - cannot share standard output".into());
    }
    let output = Destination::new(path);
    destination::check(&output, Content::Text(""))?;
    Ok(output)
}

fn trial_row(trial: &Trial, width: usize) -> String {
    let Trial { board: SeededBoard { size, seed }, pairs, steps, seconds, .. } = trial;
    let (solver, status) = (one_line(&trial.solver), trial.status.name());
    let message = trial.message.as_ref().map(ToString::to_string).unwrap_or_default();
    let row = format!(
        "{solver:width$}  {size:4}  {seed:6}  {status:10}  {pairs:5}  {steps:5}  {seconds:7.3}"
    );
    format!("{row}  {message}").trim_end().to_owned()
}

fn summary_row(summary: &Summary<'_>, width: usize) -> String {
    let Summary { size, best_on, .. } = summary;
    let (solver, solved) =
        (one_line(summary.solver), format!("{}/{}", summary.solved, summary.boards));
    format!("{solver:width$}  {size:4}  {solved:>6}  {best_on:7}  {:>8}", summary.mean_ops())
}
