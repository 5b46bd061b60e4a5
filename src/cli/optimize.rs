//! `pushturn optimize`.

use super::answers::{AnswerArgs, Answers, advice};
use super::batch::{Batch, ResultArgs, Work};
use super::search_flags::{ResourceArgs, TimeArgs, metric_parser};
use super::{Console, Exit, Failure};
use crate::options::{Metric, Options};
use crate::puzzle::{Move, Puzzle, Task};

const EXAMPLES: &str = "\
Examples:
  pushturn optimize solved.sok --time 10s -o solved.sok
  pushturn optimize levels.sok moves.txt --level 3 --metric moves
  pushturn optimize board.json answer.json --time 1m";

/// Shorten solutions; the result is never longer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,
    /// Sokoban: what to reduce first [default: pushes]
    #[arg(long, value_parser = metric_parser())]
    metric: Option<Metric>,
    #[command(flatten)]
    time: TimeArgs,
    #[command(flatten)]
    resources: ResourceArgs,
    #[command(flatten)]
    results: ResultArgs,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let options =
        Options { time: args.time.limit(), metric: args.metric, ..args.resources.options() };
    let answers = args.answers.load(console)?;
    let work = |(index, puzzle): &(usize, Puzzle)| {
        let best = best_answer(&answers, *index, puzzle, args.metric);
        (*index, best.map_or_else(Work::Refused, |moves| Work::Search(Task::Shorten(moves))))
    };
    let work = answers.levels.iter().map(work).collect();
    Batch::new(answers.source, options, args.results, console)?.run(work)
}

/// The shortest answer that solves the level, or else what is wrong with the first.
fn best_answer(
    answers: &Answers,
    index: usize,
    puzzle: &Puzzle,
    metric: Option<Metric>,
) -> Result<Vec<Move>, String> {
    let measured = answers.of(index).map(|answer| {
        let moves = answer.moves.map_err(|error| error.to_string())?;
        let cause = match puzzle.play(&mut puzzle.start(), &moves) {
            Ok(score) if score.is_solved() && metric == Some(Metric::Moves) => {
                return Ok(((score.moves, score.pushes), moves));
            }
            Ok(score) if score.is_solved() => return Ok(((score.pushes, score.moves), moves)),
            Ok(_) => crate::SolveError::Incomplete.to_string(),
            Err(illegal) => illegal.to_string(),
        };
        Err(puzzle.misreading(&moves).map_or(cause, advice))
    });
    let length = |result: &Result<_, _>| result.as_ref().map_or((usize::MAX, 0), |(key, _)| *key);
    let best = measured.min_by_key(length).expect("a listed level has an answer");
    best.map(|(_, moves)| moves)
}
