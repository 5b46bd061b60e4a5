//! The result for one puzzle of `solve` or `optimize`, as a JSON object or a line of text.

use std::fmt::{self, Display};

use engine::reading::one_line;
use engine::{
    Describe, Entry, Message, Metric, Move, Outcome, Puzzle, Score, ScoredSolution, Status, counted,
};
use serde::Serialize;

use crate::cli::games::{AnswerJson, LengthJson};
use crate::cli::input::label;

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
    /// What `optimize` has reduced first, in Sokoban.
    #[serde(skip_serializing_if = "Option::is_none")]
    metric: Option<&'static str>,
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

    pub fn set_before(&mut self, given: &ScoredSolution, metric: Option<Metric>) {
        self.before = Some(LengthJson::of(given.kind, given.score));
        self.score_before = Some(given.score);
        self.metric = metric.filter(|_| given.kind.game().has_pushes).map(Metric::name);
    }

    /// Takes the solution of the level's `other` result, if that is better by this one's `metric`.
    pub fn take_if_better(&mut self, other: &Self, metric: Metric) {
        if let (Some(puzzle), Some(own), Some(found)) =
            (&self.puzzle, &self.solution, &other.solution)
            && found.rank(Some(metric)) < own.rank(Some(metric))
        {
            self.answer = Some(AnswerJson::of(puzzle, found));
            self.solution = Some(found.clone());
        }
    }

    pub fn failed(self, status: &'static str, message: impl Describe) -> Self {
        Self { status, message: Some(message.describe()), ..self }
    }

    pub fn ended(mut self, outcome: Outcome<Move>, solution: Option<ScoredSolution>) -> Self {
        let Outcome { status, optimal, lower_bound, message, .. } = outcome;
        let both = self.puzzle.as_ref().zip(solution.as_ref());
        self.answer = both.map(|(puzzle, found)| AnswerJson::of(puzzle, found));
        let (status, optimal) = (status.name(), optimal.map(Metric::name));
        Self { status, message, optimal, lower_bound, solution, ..self }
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
            if self.metric == Some(Metric::BoxLines.name()) {
                write!(formatter, ", {}", counted(score.box_lines, "box line"))?;
            }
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
