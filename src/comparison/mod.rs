//! Several solvers on the same seeded boards. Every answer is replayed. Knows no files and no
//! window.

mod read;
mod run;
#[cfg(all(test, unix))]
mod tests;
mod write;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

pub(crate) use read::read_csv;
pub(crate) use run::run;
pub(crate) use write::{spreadsheet_csv, write_csv};

use engine::rotation::{BoardError, generate};
use engine::{Describe, Message, Move, Puzzle};

/// The name of pushturn's own solver among the commands.
pub(crate) const BUILTIN: &str = "builtin";
/// The most boards of one size.
pub(crate) const MAX_BOARDS: u64 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub solvers: Vec<String>,
    pub sizes: Vec<usize>,
    pub first_seed: u64,
    /// The number of boards of each size.
    pub count: u64,
    /// The time limit for each solver on each board.
    pub time: Duration,
}

/// `given` in its order, without repeats, which would be merged in a summary.
pub(crate) fn distinct<T: PartialEq>(given: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in given {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

impl Plan {
    pub fn boards(&self) -> impl Iterator<Item = SeededBoard> {
        let seeds = (0..self.count).map(|offset| self.first_seed.wrapping_add(offset));
        self.sizes
            .iter()
            .flat_map(move |&size| seeds.clone().map(move |seed| SeededBoard { size, seed }))
    }

    pub fn trial_count(&self) -> usize {
        self.boards().count() * self.solvers.len()
    }
}

/// A board, named by the size and the seed from which `generate` makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct SeededBoard {
    pub size: usize,
    pub seed: u64,
}

impl SeededBoard {
    pub fn puzzle(self) -> Result<Puzzle, BoardError> {
        generate::shuffled(self.size, self.seed).map(Puzzle::from)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub(crate) enum Verdict {
    Solved,
    Incomplete,
    /// One illegal op voids an answer.
    Illegal,
    /// Its last answer cannot be read, or it ended without one.
    Invalid,
    Timeout,
    Crashed,
}

impl Verdict {
    const ALL: [Self; 6] = [
        Self::Solved,
        Self::Incomplete,
        Self::Illegal,
        Self::Invalid,
        Self::Timeout,
        Self::Crashed,
    ];

    pub fn name(self) -> &'static str {
        [
            msg!("solved"),
            msg!("incomplete"),
            msg!("illegal"),
            msg!("invalid"),
            msg!("timeout"),
            msg!("crashed"),
        ][self as usize]
    }

    /// Whether there is an answer that a contest would take.
    pub fn has_score(self) -> bool {
        matches!(self, Self::Solved | Self::Incomplete)
    }
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        verdict.name()
    }
}

/// What one solver made of one board.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Trial {
    pub solver: String,
    #[serde(flatten)]
    pub board: SeededBoard,
    pub status: Verdict,
    /// The pairs and the steps are 0 unless the status has a score.
    pub pairs: usize,
    pub steps: usize,
    /// When the answer came that counts, or else when the solver ended.
    pub seconds: f64,
    pub max_pairs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<Message>,
    /// The answer, up to any illegal op.
    #[serde(skip)]
    pub moves: Vec<Move>,
}

impl Trial {
    /// A trial that has no answer yet.
    fn new(solver: &str, board: SeededBoard) -> Self {
        Self {
            solver: solver.to_owned(),
            board,
            status: Verdict::Invalid,
            pairs: 0,
            steps: 0,
            seconds: 0.0,
            max_pairs: board.size * board.size / 2,
            message: None,
            moves: Vec::new(),
        }
    }

    fn failed(self, status: Verdict, cause: impl Describe) -> Self {
        Self { status, pairs: 0, steps: 0, message: Some(cause.describe()), ..self }
    }

    fn replayed(self, puzzle: &Puzzle, mut moves: Vec<Move>) -> Self {
        match puzzle.score(&moves) {
            Ok(score) => {
                let status = if score.is_solved() { Verdict::Solved } else { Verdict::Incomplete };
                Self { status, pairs: score.placed, steps: score.moves, moves, ..self }
            }
            Err(illegal) => {
                moves.truncate(illegal.step - 1);
                Self { moves, ..self.failed(Verdict::Illegal, illegal) }
            }
        }
    }

    fn timed(self, time: Duration) -> Self {
        Self { seconds: time.as_millis() as f64 / 1000.0, ..self }
    }

    /// A key that sorts the better trial first, by the contest's ranking.
    fn rank(&self) -> (bool, Reverse<usize>, usize) {
        (!self.status.has_score(), Reverse(self.pairs), self.steps)
    }
}

/// How one solver did on the boards of one size.
#[derive(Debug, Default)]
pub(crate) struct Summary<'a> {
    pub solver: &'a str,
    pub size: usize,
    pub boards: usize,
    pub solved: usize,
    /// The boards on which it has a score that no other solver beat.
    pub best_on: usize,
    total_ops: usize,
}

impl Summary<'_> {
    /// The mean over the solved boards, or a dash if there are none.
    pub fn mean_ops(&self) -> String {
        match self.solved {
            0 => "-".to_owned(),
            solved => format!("{:.1}", self.total_ops as f64 / solved as f64),
        }
    }
}

/// The summaries, ordered by size and then in the order in which the solvers first appear.
pub(crate) fn summaries(trials: &[Trial]) -> Vec<Summary<'_>> {
    let mut best = BTreeMap::new();
    for trial in trials {
        let rank = best.entry(trial.board).or_insert(trial.rank());
        *rank = trial.rank().min(*rank);
    }
    let mut summaries: Vec<Summary<'_>> = Vec::new();
    for trial in trials {
        let (solver, size) = (&*trial.solver, trial.board.size);
        let summary = match summaries.iter().position(|it| (it.solver, it.size) == (solver, size)) {
            Some(place) => &mut summaries[place],
            None => summaries.push_mut(Summary { solver, size, ..Summary::default() }),
        };
        summary.boards += 1;
        summary.best_on +=
            usize::from(trial.status.has_score() && trial.rank() == best[&trial.board]);
        if trial.status == Verdict::Solved {
            summary.solved += 1;
            summary.total_ops += trial.steps;
        }
    }
    summaries.sort_by_key(|summary| summary.size);
    summaries
}
