//! `pushturn verify`.

use std::path::Path;

use engine::{Effect, IllegalStep, Misreading, Move, Puzzle};
use serde::Serialize;

use crate::cli::games::{ScoreJson, StepJson};
use crate::cli::input::answers::{AnswerArgs, advice};
use crate::cli::input::label;
use crate::cli::{Console, Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  pushturn verify solved.sok
  echo rrDrdLL | pushturn verify levels.sok - --level 3
  pushturn verify board.json answer.json --json
  pushturn verify board.json answer.json --trace";

/// Replay solutions and score them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,
    /// Print one JSON object for each solution, a line each
    #[arg(long)]
    json: bool,
    /// First print a record for each step, with what it makes and breaks
    #[arg(long)]
    trace: bool,
}

pub(super) fn run(args: Args, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
    let answers = args.answers.load(library, console)?;
    answers.unplayable.iter().for_each(|error| console.warn(error));
    let mut everything_solved = answers.unplayable.is_empty();
    for (index, puzzle) in answers.levels.iter().take_while(|_| console.is_open()) {
        let entry = &answers.source.collection.entries[*index];
        for answer in answers.of(*index) {
            let (solution, heading) = (answer.replay(puzzle), answer.title);
            if args.trace {
                trace(puzzle, *index, &solution.moves, args.json, console);
            }
            let illegal = solution.illegal.as_ref();
            let misreading = Misreading::of(puzzle, &solution.moves);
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

fn trace(puzzle: &Puzzle, index: usize, moves: &[Move], json: bool, console: &Console) {
    let steps = (1..).zip(moves).zip(Effect::of_each(puzzle, puzzle.start(), moves));
    for ((step, &own), effect) in steps.take_while(|_| console.is_open()) {
        let (kind, made, broken) = (puzzle.kind(), effect.made.len(), effect.broken.len());
        let placed = format!("{} {}", effect.placed, kind.game().placed[1]);
        let details = StepJson::of(own, effect);
        if json {
            let (kind, level) = (kind.name(), index + 1);
            console.json(&TraceJson { kind, level, step, made, broken, details });
        } else {
            console.result(format_args!(
                "{step:5}  {details}  makes {made}, breaks {broken}: {placed}"
            ));
        }
    }
}

#[derive(Serialize)]
struct TraceJson {
    kind: &'static str,
    level: usize,
    step: usize,
    made: usize,
    broken: usize,
    #[serde(flatten)]
    details: StepJson,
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
