//! `pushturn verify`.

use std::fmt::{self, Display};

use serde::Serialize;

use super::answers::{Answer, AnswerArgs, advice};
use super::games::ScoreJson;
use super::input::label;
use super::{Console, Exit, Failure};
use crate::collection::{Origin, ScoredSolution};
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
            everything_solved &= verification.solution.solves();
            if args.json {
                console.json(&verification.json(*index, entry.title.as_deref()));
            } else {
                console.result(format_args!("{}{verification}", label(*index, entry)));
            }
        }
    }
    Ok(Exit::done_if(everything_solved))
}

struct Verification {
    heading: Option<String>,
    solution: ScoredSolution,
    misreading: Option<Misreading>,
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

impl Verification {
    fn of(puzzle: &Puzzle, Answer { title, moves }: Answer) -> Self {
        let mut solution =
            ScoredSolution::new(puzzle, moves.as_deref().unwrap_or(&[]), Origin::Stored);
        match moves {
            Err(ReadError::Illegal(step, reason)) => {
                solution.illegal = Some(IllegalStep { step, reason })
            }
            Err(error) => {
                solution.illegal = Some(IllegalStep { step: 1, reason: error.to_string() })
            }
            Ok(_) => {}
        }
        Self { heading: title, misreading: puzzle.misreading(&solution.moves), solution }
    }

    fn status(&self) -> &'static str {
        match self.solution.illegal {
            Some(_) => "illegal",
            None if self.solution.solves() => "solved",
            None => "incomplete",
        }
    }

    fn json<'a>(&'a self, index: usize, title: Option<&'a str>) -> VerifyJson<'a> {
        VerifyJson {
            kind: self.solution.kind.name(),
            level: index + 1,
            title,
            heading: self.heading.as_deref(),
            status: self.status(),
            step: self.solution.illegal.as_ref().map(|illegal| illegal.step),
            message: self.solution.illegal.as_ref().map(IllegalStep::to_string),
            figures: ScoreJson::of(&self.solution),
            hint: self.misreading.map(Misreading::name),
        }
    }
}

/// What follows the level's name.
impl Display for Verification {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(heading) = &self.heading {
            write!(formatter, ", {heading}")?;
        }
        let (status, length) = (self.status(), self.solution.length());
        let progress = self.solution.kind.game().progress(self.solution.score);
        match &self.solution.illegal {
            Some(illegal) => write!(formatter, ": {illegal}")?,
            None => write!(formatter, ": {status}, {length}, {progress}")?,
        }
        self.misreading.map_or(Ok(()), |mix_up| write!(formatter, "\nhint: {}", advice(mix_up)))
    }
}
