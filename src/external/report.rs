//! What came of one solver's run on one puzzle.

use std::cmp::Reverse;
use std::time::Duration;

use engine::{Describe, Message, Move, Outcome, Puzzle, Score, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solved,
    Incomplete,
    /// One illegal move voids an answer.
    Illegal,
    /// Its answer cannot be read, or it ended without one.
    Invalid,
    Timeout,
    Crashed,
    /// Only our own Sokoban solver ends in these three ways.
    Unsolvable,
    Memory,
    Exhausted,
}

impl Verdict {
    const NAMES: [(Self, &str); 9] = [
        (Self::Solved, msg!("solved")),
        (Self::Incomplete, msg!("incomplete")),
        (Self::Illegal, msg!("illegal")),
        (Self::Invalid, msg!("invalid")),
        (Self::Timeout, msg!("timeout")),
        (Self::Crashed, msg!("crashed")),
        (Self::Unsolvable, msg!("unsolvable")),
        (Self::Memory, msg!("memory")),
        (Self::Exhausted, msg!("exhausted")),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Some(Self::NAMES.iter().find(|known| known.1.eq_ignore_ascii_case(name))?.0)
    }

    /// Whether there is an answer, and all of its moves are legal.
    pub fn has_score(self) -> bool {
        matches!(self, Self::Solved | Self::Incomplete)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    pub verdict: Verdict,
    /// There is one if the verdict [has one](Verdict::has_score).
    pub score: Option<Score>,
    /// The answer, up to any illegal move.
    pub moves: Vec<Move>,
    pub message: Option<Message>,
    /// When the answer came that counts, or else when the solver ended.
    pub time: Duration,
    /// The end of the solver's standard error.
    pub stderr: String,
}

impl Report {
    /// A run with no answer.
    pub fn failure(verdict: Verdict, cause: impl Describe) -> Self {
        let (score, moves, time, stderr) = Default::default();
        Self { verdict, score, moves, message: Some(cause.describe()), time, stderr }
    }

    pub fn replay(puzzle: &Puzzle, mut moves: Vec<Move>) -> Self {
        let (time, stderr) = Default::default();
        match puzzle.score(&moves) {
            Ok(score) => {
                let verdict = if score.is_solved() { Verdict::Solved } else { Verdict::Incomplete };
                let falls_short = !score.is_solved() && !puzzle.game().scores_incomplete;
                let progress = puzzle.game().progress(score);
                let message =
                    falls_short.then(|| message!("its moves end with {progress}", progress));
                Self { verdict, score: Some(score), moves, message, time, stderr }
            }
            Err(illegal) => {
                moves.truncate(illegal.step - 1);
                Self { moves, ..Self::failure(Verdict::Illegal, illegal) }
            }
        }
    }

    /// The same moves, which can still be looked at, but no longer count.
    pub fn voided(self, verdict: Verdict, cause: impl Describe) -> Self {
        Self { verdict, score: None, message: Some(cause.describe()), ..self }
    }

    pub fn timed(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Whether this is the one to keep of two answers to `puzzle`. Of two that do not count, it is
    /// the one that gets further, since the other is more likely a stray line than the real answer.
    pub(super) fn beats(&self, other: &Self, puzzle: &Puzzle) -> bool {
        let merit = |report: &Self| {
            let score = report.score.filter(|it| it.is_solved() || puzzle.game().scores_incomplete);
            let rank = score.map(|score| Reverse(score.rank(None)));
            (rank, report.moves.len(), report.verdict == Verdict::Illegal)
        };
        merit(self) > merit(other)
    }

    /// As a search of our own would end.
    pub fn into_outcome(self, is_cancelled: bool) -> Outcome<Move> {
        let status = match self.verdict {
            Verdict::Solved => Status::Solved,
            _ if is_cancelled => Status::Cancelled,
            Verdict::Timeout => Status::Timeout,
            _ => Status::Exhausted,
        };
        Outcome { status, message: self.message, ..Outcome::solved(self.moves) }
    }
}
