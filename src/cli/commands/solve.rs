//! `pushturn solve`.

use std::num::NonZeroUsize;
use std::path::Path;

use clap::builder::RangedU64ValueParser;

use crate::cli::batch::{BatchArgs, BatchRun, Work};
use crate::cli::input::LevelsArgs;
use crate::cli::input::search_flags::{method_parser, metric_parser};
use crate::cli::{Console, Exit, Failure, games};
use crate::options::{Method, Metric, Options};
use crate::puzzle::{SolveError, Task};

const EXAMPLES: &str = "\
Examples:
  pushturn solve levels.sok 1,4,10-12 --time 10s
  pushturn solve levels.sok -o solved.sok --resume
  pushturn solve levels.sok 7 --method optimal-pushes
  pushturn solve board.json --time 1m -o answer.json";

/// Solve puzzles; their kind is read from the file's content
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    levels: LevelsArgs,
    /// The solver
    #[arg(long, value_name = "M", default_value = "auto", value_parser = method_parser())]
    method: Method,
    #[command(flatten)]
    batch: BatchArgs,
    /// Skip the puzzles that the output file already solves
    #[arg(long, requires = "output")]
    resume: bool,
    /// Spend the rest of the time on shortening each solution
    #[arg(long, help_heading = "Sokoban")]
    optimize: bool,
    /// What --optimize reduces first [default: pushes]
    #[arg(long, help_heading = "Sokoban", requires = "optimize", value_parser = metric_parser())]
    metric: Option<Metric>,
    /// A fixed beam width [default: chosen from --time]
    #[arg(long, value_name = "N", help_heading = "Rotation")]
    width: Option<NonZeroUsize>,
    /// The most ops that an answer may have
    #[arg(long, value_name = "N", help_heading = "Rotation")]
    depth: Option<usize>,
    /// The side of the largest square that an op may turn
    #[arg(long, value_name = "N", help_heading = "Rotation")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(2..))]
    nlimit: Option<usize>,
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let Args { method, optimize, metric, width, depth, nlimit, .. } = args;
    let options =
        Options { method, optimize, metric, width, depth, nlimit, ..args.batch.options() };
    let (source, chosen) = args.levels.load(console)?;
    let kind = source.collection.kind();
    if !kind.methods().contains(&method) {
        return Err(source.error(SolveError::WrongMethod(method, kind)).into());
    } else if let Some(warning) = games::ignored_flags(kind, &options) {
        console.warn(warning);
    }
    let batch = BatchRun::new(source, options, args.batch, library, console)?;
    let work = |index: usize| match args.resume.then(|| batch.saved_solution(index)).flatten() {
        Some(solution) => (index, Work::Resumed(solution)),
        None => (index, Work::Search(Task::Solve)),
    };
    let work = chosen.into_iter().map(work).collect();
    batch.run(work)
}
