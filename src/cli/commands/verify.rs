//! `pushturn verify`.

use std::path::Path;

use serde::Serialize;

use crate::cli::games::ScoreJson;
use crate::cli::input::answers::{Answer, AnswerArgs, advice};
use crate::cli::input::label;
use crate::cli::{Console, Exit, Failure};
use crate::collection::ScoredSolution;
use crate::puzzle::{IllegalStep, Misreading, Puzzle};
use crate::reading::ReadError;

const EXAMPLES: &str = "\
Examples:
  pushturn verify solved.sok
  echo rrDrdLL | pushturn verify levels.sok - --level 3
  pushturn verify board.json answer.json --json";

/// Replay solutions and score them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,
    /// Print one JSON object for each solution, a line each
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let answers = args.answers.load(library, console)?;
    let mut everything_solved = true;
    for (index, puzzle) in answers.levels.iter().take_while(|_| console.is_open()) {
        let entry = &answers.source.collection.entries[*index];
        for answer in answers.of(*index) {
            let (heading, solution) = replay(puzzle, answer);
            let illegal = solution.illegal.as_ref();
            let misreading = puzzle.misreading(&solution.moves);
            let status = match illegal {
                Some(_) => "illegal",
                None if solution.solves() => "solved",
                None => "incomplete",
            };
            everything_solved &= solution.solves();
            let message = illegal.map(IllegalStep::to_string);
            if args.json {
                console.json(&VerifyJson {
                    kind: puzzle.kind().name(),
                    level: index + 1,
                    title: entry.title.as_deref(),
                    heading,
                    status,
                    step: illegal.map(|illegal| illegal.step),
                    message,
                    figures: ScoreJson::of(&solution),
                    hint: misreading.map(Misreading::name),
                });
                continue;
            }
            let heading = heading.map(|heading| format!(", {heading}")).unwrap_or_default();
            let (length, progress) = (solution.length(), puzzle.game().progress(solution.score));
            let verdict = message.unwrap_or(format!("{status}, {length}, {progress}"));
            console.result(format_args!("{}{heading}: {verdict}", label(*index, entry)));
            if let Some(misreading) = misreading {
                console.result(format_args!("hint: {}", advice(misreading)));
            }
        }
    }
    Ok(Exit::done_if(everything_solved))
}

#[derive(Serialize)]
struct VerifyJson<'a> {
    kind: &'static str,
    level: usize,
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<String>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    figures: ScoreJson,
    hint: Option<&'static str>,
}

/// The answer's heading and its score. Moves that cannot be read count as illegal.
fn replay(puzzle: &Puzzle, Answer { title, moves }: Answer) -> (Option<String>, ScoredSolution) {
    let solution = ScoredSolution::of(puzzle, moves.as_deref().unwrap_or(&[]));
    let (step, reason) = match moves {
        Ok(_) => return (title, solution),
        Err(ReadError::Illegal(step, reason)) => (step, reason),
        Err(error) => (1, error.to_string()),
    };
    (title, ScoredSolution { illegal: Some(IllegalStep { step, reason }), ..solution })
}
