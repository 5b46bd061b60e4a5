//! `pushturn verify`.

use std::path::Path;

use engine::{Describe, Effect, FirstDeadlock, IllegalStep, Misreading, Monitor, Move, Puzzle};
use serde::Serialize;

use crate::cli::games::{ScoreJson, StepJson};
use crate::cli::input::answers::{AnswerArgs, advice};
use crate::cli::input::label;
use crate::cli::{Console, Exit, Failure};

const EXAMPLES: &str = "\
Examples:
  pushturn verify solved.sok
  echo rrDrdLL | pushturn verify levels.sok - --level 3
  pushturn verify level.xsb attempt.txt --trace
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
    /// First print a record for each step, with what it makes and breaks, and mark the first deadlock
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
            let mut lost = None;
            if args.trace {
                lost = FirstDeadlock::of(puzzle, &puzzle.start(), &solution.moves, &Monitor::new());
                trace(puzzle, *index, &solution.moves, lost.as_ref(), args.json, console);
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
                    first_deadlock: lost.as_ref().map(DeadlockJson::of),
                });
                continue;
            }
            let heading = heading.map(|heading| format!(", {heading}")).unwrap_or_default();
            let (length, progress) = (solution.length(), puzzle.game().progress(solution.score));
            let verdict = message.unwrap_or(format!("{status}, {length}, {progress}"));
            console.result(format_args!("{}{heading}: {verdict}", label(*index, entry)));
            if let Some(lost) = &lost {
                console.result(explain(lost));
            }
            if let Some(misreading) = misreading {
                console.result(format_args!("hint: {}", advice(misreading)));
            }
        }
    }
    Ok(Exit::done_if(everything_solved))
}

fn trace(
    puzzle: &Puzzle,
    index: usize,
    moves: &[Move],
    lost: Option<&FirstDeadlock>,
    json: bool,
    console: &Console,
) {
    let steps = (1..).zip(moves).zip(Effect::of_each(puzzle, puzzle.start(), moves));
    for ((step, &own), effect) in steps.take_while(|_| console.is_open()) {
        let (kind, made, broken) = (puzzle.kind(), effect.made.len(), effect.broken.len());
        let placed = format!("{} {}", effect.placed, kind.game().placed[1]);
        let is_lost = lost.is_some_and(|lost| step >= lost.moves);
        let details = StepJson::of(own, effect, is_lost);
        if json {
            let (kind, level) = (kind.name(), index + 1);
            console.json(&TraceJson { kind, level, step, made, broken, details });
        } else {
            let mark = if is_lost { ", deadlock" } else { "" };
            console.result(format_args!(
                "{step:5}  {details}  makes {made}, breaks {broken}: {placed}{mark}"
            ));
        }
    }
}

fn explain(FirstDeadlock { moves, pushes, deadlock }: &FirstDeadlock) -> String {
    let when = match moves {
        0 => "from the start".to_owned(),
        _ => format!("after step {moves}, which is push {pushes}"),
    };
    let boxes: Vec<_> = deadlock.boxes.iter().map(|it| it.describe().to_string()).collect();
    format!("deadlock {when}. {}: {}", deadlock.reason, boxes.join("; "))
}

#[derive(Serialize)]
struct DeadlockJson {
    step: usize,
    push: usize,
    reason: &'static str,
    boxes: Vec<[u16; 2]>,
}

impl DeadlockJson {
    fn of(FirstDeadlock { moves, pushes, deadlock }: &FirstDeadlock) -> Self {
        let boxes = deadlock.boxes.iter().map(|square| [square.x, square.y]).collect();
        Self { step: *moves, push: *pushes, reason: deadlock.reason, boxes }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    first_deadlock: Option<DeadlockJson>,
}
