//! The result for one puzzle of `solve` or `optimize`, as a JSON object or a line of text.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::cli::games::{AnswerJson, LengthJson};
use crate::cli::input::label;
use crate::collection::{Entry, Provenance, ScoredSolution};
use crate::message::{Describe, Message};
use crate::options::Metric;
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Move, Puzzle, Score};
use crate::reading::one_line;

#[derive(Default, Serialize)]
pub(super) struct SolveReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    kind: &'static str,
    pub level: usize,
    title: Option<String>,
    pub status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Message>,
    #[serde(flatten)]
    answer: Option<AnswerJson>,
    /// The length of the solution that `optimize` was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<LengthJson>,
    optimal: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    pub seconds: f64,
    pub nodes: u64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub resumed: bool,
    #[serde(skip)]
    pub label: String,
    #[serde(skip)]
    puzzle: Option<Puzzle>,
    #[serde(skip)]
    pub solution: Option<ScoredSolution>,
    /// Whether the solution is one that the run was given.
    #[serde(skip)]
    pub is_given: bool,
    #[serde(skip)]
    score_before: Option<Score>,
}

impl SolveReport {
    pub fn new(file: Option<String>, index: usize, entry: &Entry) -> Self {
        let place = file.as_ref().map(|file| format!("{}: ", one_line(file))).unwrap_or_default();
        Self {
            file,
            kind: entry.kind().name(),
            level: index + 1,
            title: entry.title.clone(),
            label: place + &label(index, entry),
            puzzle: entry.puzzle.clone().ok(),
            ..Self::default()
        }
    }

    pub fn shortening(self, moves: &[Move]) -> Self {
        let Some(puzzle) = &self.puzzle else { return self };
        let score_before = puzzle.score_if_solved(moves);
        let before = score_before.map(|score| LengthJson::of(puzzle.kind(), score));
        Self { before, score_before, ..self }
    }

    pub fn failed(self, status: &'static str, message: impl Describe) -> Self {
        Self { status, message: Some(message.describe()), ..self }
    }

    pub fn ended(mut self, outcome: Outcome<Move>, mut known: Provenance) -> Self {
        let Outcome { status, moves, optimal, lower_bound, message } = outcome;
        let has_answer = |puzzle: &&Puzzle| {
            status == Status::Solved || !moves.is_empty() || puzzle.game().scores_incomplete
        };
        if let Some(puzzle) = self.puzzle.as_ref().filter(has_answer) {
            known.add_proofs(optimal);
            let solution = ScoredSolution::new(puzzle, &moves, known);
            self.answer = Some(AnswerJson::of(puzzle, &moves, solution.score));
            self.solution = Some(solution);
        }
        let (status, optimal) = (status.name(), optimal.map(Metric::name));
        Self { status, message, optimal, lower_bound, ..self }
    }

    pub fn is_solved(&self) -> bool {
        self.status == Status::Solved.name()
    }

    /// LURD or `{"ops":[...]}`.
    pub fn answer(&self) -> Option<String> {
        let answer = self.puzzle.as_ref()?.write_answer(&self.solution.as_ref()?.moves);
        Some(answer).filter(|answer| !answer.is_empty())
    }
}

impl Display for SolveReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.label, self.status)?;
        if let Some(message) = &self.message {
            write!(formatter, " ({message})")?;
        }
        if let Some(ScoredSolution { kind, score, .. }) = self.solution {
            let game = kind.game();
            write!(formatter, ", {}", game.length(score))?;
            if game.scores_incomplete {
                write!(formatter, ", {}", game.progress(score))?;
            }
        }
        if let (Some(puzzle), Some(before)) = (&self.puzzle, self.score_before) {
            write!(formatter, " (was {})", puzzle.game().length(before))?;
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
