//! `pushturn optimize`.

use std::path::Path;

use engine::{Metric, Misreading, Options, Puzzle, SolveError};

use crate::batch::Aim;
use crate::cli::batch::{BatchArgs, BatchRun};
use crate::cli::input::answers::{AnswerArgs, advice};
use crate::cli::{Console, Exit, Failure};
use crate::search_flags::metrics_parser;

const EXAMPLES: &str = "\
Examples:
  pushturn optimize solved.sok --time 10s -o solved.sok
  pushturn optimize levels.sok moves.txt --level 3 --metric moves
  pushturn optimize records.sok --metric both --time 1h -o records.sok
  pushturn optimize board.json answer.json --time 1m";

/// Shorten solutions; the result is never longer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,
    /// Sokoban: what to reduce first; `both` gives one result for moves and one for pushes
    #[arg(long, value_parser = metrics_parser(), default_value = "pushes")]
    metric: &'static [Metric],
    #[command(flatten)]
    batch: BatchArgs,
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let options = Options { optimize: true, ..args.batch.options() };
    let may_be_partial = args.batch.from.is_some();
    let answers = args.answers.or_solution(args.batch.from.clone())?.load(library, console)?;
    let known = |level @ (index, puzzle): &(usize, Puzzle)| {
        let sound = answers.sound(level, |answer| {
            let cause = match &answer.illegal {
                None if answer.solves() || may_be_partial => return None,
                None => SolveError::Incomplete.to_string(),
                Some(illegal) => illegal.to_string(),
            };
            Some(Misreading::of(puzzle, &answer.moves).map_or(cause, advice))
        });
        (!sound.as_ref().is_ok_and(Vec::is_empty)).then_some((*index, sound))
    };
    let levels = answers.levels.iter().filter_map(known).collect();
    BatchRun::new(answers.source, options, &args.batch, None, library, console)?.run(
        Aim::Shorten,
        args.metric,
        levels,
    )
}
