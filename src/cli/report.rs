//! The result for one puzzle of `solve` or `optimize`, as a JSON object or a line of text.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;

use super::input::label;
use crate::collection::{self, Entry};
use crate::options::Metric;
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Kind, Move, Puzzle, Score};
use crate::reading::counted;
use crate::rotation::format::{ContestOp, contest_ops};

#[derive(Serialize)]
pub(super) struct SolveReport {
    kind: &'static str,
    pub level: usize,
    title: Option<String>,
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(flatten)]
    answer: Option<AnswerJson>,
    /// The length of the solution that `optimize` was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<LengthJson>,
    pub optimal: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    seconds: f64,
    nodes: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    resumed: bool,
    #[serde(skip)]
    pub label: String,
    #[serde(skip)]
    puzzle: Option<Puzzle>,
    #[serde(skip)]
    pub moves: Vec<Move>,
    #[serde(skip)]
    score: Option<Score>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnswerJson {
    Sokoban { solution: String, moves: usize, pushes: usize },
    Rotation { ops: Vec<ContestOp>, pairs: usize, max_pairs: usize },
}

/// The length of an answer, in its own game's words.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum LengthJson {
    Sokoban { moves: usize, pushes: usize },
    Rotation { ops: usize },
}

impl LengthJson {
    pub fn of(kind: Kind, Score { moves, pushes, .. }: Score) -> Self {
        match kind {
            Kind::Sokoban => Self::Sokoban { moves, pushes },
            Kind::Rotation => Self::Rotation { ops: moves },
        }
    }
}

impl Display for LengthJson {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Sokoban { moves, pushes } => {
                write!(formatter, "{}, {}", counted(moves, "move"), counted(pushes, "push"))
            }
            Self::Rotation { ops } => formatter.write_str(&counted(ops, "op")),
        }
    }
}

impl SolveReport {
    pub fn new(index: usize, entry: &Entry) -> Self {
        Self {
            kind: entry.kind().name(),
            level: index + 1,
            title: entry.title.clone(),
            status: Status::Cancelled.name(),
            message: None,
            answer: None,
            before: None,
            optimal: None,
            lower_bound: None,
            seconds: 0.0,
            nodes: 0,
            resumed: false,
            label: label(index, entry),
            puzzle: entry.puzzle.clone().ok(),
            moves: Vec::new(),
            score: None,
        }
    }

    pub fn shortening(self, moves: &[Move]) -> Self {
        let length =
            |puzzle: &Puzzle| Some(LengthJson::of(puzzle.kind(), puzzle.score_if_solved(moves)?));
        Self { before: self.puzzle.as_ref().and_then(length), ..self }
    }

    pub fn measured(self, time: Duration, nodes: u64) -> Self {
        Self { seconds: time.as_micros() as f64 / 1e6, nodes, ..self }
    }

    pub fn resumed(self) -> Self {
        Self { resumed: true, ..self }
    }

    pub fn failed(self, status: &'static str, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()), ..self }
    }

    pub fn ended(mut self, outcome: Outcome<Move>) -> Self {
        let Outcome { status, moves, optimal, lower_bound, message } = outcome;
        // An unsolved rotation puzzle has a score even with no ops; an unsolved level has none.
        let has_answer = |puzzle: &&Puzzle| {
            status == Status::Solved || !moves.is_empty() || puzzle.kind() == Kind::Rotation
        };
        if let Some(puzzle) = self.puzzle.as_ref().filter(has_answer)
            && let Ok(score) = puzzle.play(&mut puzzle.start(), &moves)
        {
            self.answer = Some(match puzzle.kind() {
                Kind::Sokoban => AnswerJson::Sokoban {
                    solution: puzzle.write_answer(&moves),
                    moves: score.moves,
                    pushes: score.pushes,
                },
                Kind::Rotation => AnswerJson::Rotation {
                    ops: contest_ops(collection::ops(&moves)),
                    pairs: score.placed,
                    max_pairs: score.target,
                },
            });
            (self.moves, self.score) = (moves, Some(score));
        }
        let (status, optimal) = (status.name(), optimal.map(Metric::name));
        Self { status, message, optimal, lower_bound, ..self }
    }

    pub fn is_solved(&self) -> bool {
        self.status == Status::Solved.name()
    }

    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// LURD or `{"ops":[...]}`.
    pub fn answer(&self) -> Option<String> {
        let answer = self.score.and(self.puzzle.as_ref())?.write_answer(&self.moves);
        Some(answer).filter(|answer| !answer.is_empty())
    }
}

impl Display for SolveReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.label, self.status)?;
        if let Some(message) = &self.message {
            write!(formatter, " ({message})")?;
        }
        if let (Some(puzzle), Some(score)) = (&self.puzzle, self.score) {
            write!(formatter, ", {}", LengthJson::of(puzzle.kind(), score))?;
            if puzzle.kind() == Kind::Rotation {
                write!(formatter, ", {} of {} pairs", score.placed, score.target)?;
            }
        }
        if let Some(before) = &self.before {
            write!(formatter, " (was {before})")?;
        }
        if let Some(metric) = self.optimal {
            write!(formatter, ", proved fewest {metric}")?;
        }
        match self.seconds {
            _ if self.resumed => write!(formatter, ", from an earlier run"),
            0.0 => Ok(()),
            seconds => write!(formatter, ", {seconds:.3} s"),
        }
    }
}
