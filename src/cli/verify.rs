//! `pushturn verify`.

use std::fmt::{self, Display};

use serde::Serialize;

use super::answers::{Answer, AnswerArgs, advice};
use super::input::label;
use super::report::LengthJson;
use super::{Console, Exit, Failure};
use crate::collection::Misreading;
use crate::puzzle::{IllegalStep, Kind, Puzzle, Score};
use crate::reading::ReadError;

const EXAMPLES: &str = "\
Examples:
  pushturn verify solved.sok
  echo rrDrdLL | pushturn verify levels.sok - --level 3
  pushturn verify board.json answer.json --json";

/// Replay solutions and score them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,
    /// Print one JSON object for each solution, a line each
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let answers = args.answers.load(console)?;
    let mut everything_solved = true;
    for (index, puzzle) in answers.levels.iter().take_while(|_| console.is_open()) {
        let entry = &answers.source.collection.entries[*index];
        for answer in answers.of(*index) {
            let verification = Verification::of(puzzle, answer);
            everything_solved &= verification.is_solved();
            if args.json {
                console.json(&verification.record(*index, entry.title.as_deref()));
            } else {
                console.result(format_args!("{}{verification}", label(*index, entry)));
            }
        }
    }
    Ok(Exit::done_if(everything_solved))
}

struct Verification {
    kind: Kind,
    heading: Option<String>,
    /// Of the moves before the illegal one, if there is one.
    score: Score,
    steps: usize,
    illegal: Option<IllegalStep>,
    hint: Option<Misreading>,
}

#[derive(Serialize)]
struct VerifyJson<'a> {
    kind: &'static str,
    level: usize,
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heading: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    figures: ScoreJson,
    hint: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ScoreJson {
    Sokoban { moves: usize, pushes: usize, boxes_on_goals: usize, boxes: usize },
    Rotation { steps: usize, clockwise_ops: usize, pairs: usize, max_pairs: usize },
}

impl Verification {
    fn of(puzzle: &Puzzle, Answer { title, moves }: Answer) -> Self {
        let play = |moves| puzzle.play(&mut puzzle.start(), moves);
        let (moves, illegal) = match &moves {
            Ok(moves) => (&moves[..], play(moves).err()),
            Err(ReadError::Illegal(step, reason)) => {
                (&[][..], Some(IllegalStep { step: *step, reason: reason.clone() }))
            }
            Err(error) => (&[][..], Some(IllegalStep { step: 1, reason: error.to_string() })),
        };
        let steps =
            illegal.as_ref().map_or(usize::MAX, |illegal| illegal.step - 1).min(moves.len());
        let score = play(&moves[..steps]).expect("these moves come before the first illegal one");
        Self {
            kind: puzzle.kind(),
            heading: title,
            score,
            steps,
            illegal,
            hint: puzzle.misreading(moves),
        }
    }

    fn is_solved(&self) -> bool {
        self.illegal.is_none() && self.score.is_solved()
    }

    fn status(&self) -> &'static str {
        match self.illegal {
            Some(_) => "illegal",
            None if self.is_solved() => "solved",
            None => "incomplete",
        }
    }

    fn record<'a>(&'a self, index: usize, title: Option<&'a str>) -> VerifyJson<'a> {
        let (Score { moves, pushes, placed, target }, steps) = (self.score, self.steps);
        let figures = match self.kind {
            Kind::Sokoban => {
                ScoreJson::Sokoban { moves, pushes, boxes_on_goals: placed, boxes: target }
            }
            Kind::Rotation => ScoreJson::Rotation {
                steps,
                clockwise_ops: moves,
                pairs: placed,
                max_pairs: target,
            },
        };
        VerifyJson {
            kind: self.kind.name(),
            level: index + 1,
            title,
            heading: self.heading.as_deref(),
            status: self.status(),
            step: self.illegal.as_ref().map(|illegal| illegal.step),
            message: self.illegal.as_ref().map(IllegalStep::to_string),
            figures,
            hint: self.hint.map(Misreading::name),
        }
    }
}

/// What follows the level's name.
impl Display for Verification {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(heading) = &self.heading {
            write!(formatter, ", {heading}")?;
        }
        let Score { placed, target, .. } = self.score;
        let (status, length) = (self.status(), LengthJson::of(self.kind, self.score));
        let unit = if self.kind == Kind::Sokoban { "boxes on goals" } else { "pairs" };
        match &self.illegal {
            Some(illegal) => write!(formatter, ": {illegal}")?,
            None => write!(formatter, ": {status}, {length}, {placed} of {target} {unit}")?,
        }
        self.hint.map_or(Ok(()), |hint| write!(formatter, "\nhint: {}", advice(hint)))
    }
}
