//! One row of the table.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use engine::reading::one_line;
use engine::rotation::Op;
use engine::rotation::format::read_ops;
use engine::{Message, Move, Puzzle, ReadError, Score, from_ops, ops, read_lurd};

use super::Problem;
use crate::external::{Report, Verdict};

/// How much of a solver's standard error a row keeps, in lines and in characters of each.
const STDERR_LINES: usize = 12;
const STDERR_WIDTH: usize = 160;

/// What one solver made of one puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trial {
    /// Its label.
    pub solver: String,
    pub problem: Arc<Problem>,
    pub status: Verdict,
    /// There is one if the status has one.
    pub score: Option<Score>,
    /// When the answer came that counts, or else when the solver ended.
    pub seconds: f64,
    pub message: Option<Message>,
    /// The answer up to any illegal move, as the table spells it. As moves, the answers of a large
    /// table would take thirty times the memory.
    pub answer: String,
    /// The last lines of the solver's standard error.
    pub stderr: Vec<String>,
}

impl Trial {
    pub fn new(solver: &str, problem: &Arc<Problem>, report: &Report) -> Self {
        let shorten = |line: &str| String::from_iter(line.chars().take(STDERR_WIDTH));
        let lines = report.stderr.lines().rev().map(|line| one_line(&shorten(line)));
        let mut stderr: Vec<_> = lines.filter(|it| !it.is_empty()).take(STDERR_LINES).collect();
        stderr.reverse();
        Self {
            solver: solver.to_owned(),
            problem: Arc::clone(problem),
            status: report.verdict,
            score: report.score,
            seconds: report.time.as_millis() as f64 / 1000.0,
            message: report.message.clone(),
            answer: write_answer(&problem.puzzle, &report.moves),
            stderr,
        }
    }

    /// What tells it from the other rows.
    pub fn run(&self) -> (&str, &Problem) {
        (&self.solver, &self.problem)
    }

    pub fn moves(&self) -> Vec<Move> {
        read_answer(&self.problem.puzzle, &self.answer).unwrap_or_default()
    }

    /// The score, if it solves the puzzle.
    pub fn solution(&self) -> Option<Score> {
        self.score.filter(Score::is_solved)
    }

    /// The pushes or the ops, if it solves the puzzle.
    pub fn length(&self) -> Option<usize> {
        let has_pushes = self.problem.puzzle.game().has_pushes;
        self.solution().map(|score| if has_pushes { score.pushes } else { score.moves })
    }

    /// `Greater` if it beats `other` on their puzzle. A solution beats anything else, and in rotation
    /// more pairs beat fewer. Lengths count only between two solutions.
    pub fn against(&self, other: &Self) -> Ordering {
        let merit = |trial: &Self| {
            let pairs = trial.score.filter(|_| trial.problem.puzzle.game().scores_incomplete);
            (trial.solution().map(|score| Reverse(score.rank(None))), pairs.map(|it| it.placed))
        };
        merit(self).cmp(&merit(other))
    }
}

/// LURD, or ops such as `0 0 2 | 1 0 3`.
fn write_answer(puzzle: &Puzzle, moves: &[Move]) -> String {
    if puzzle.game().has_pushes {
        return puzzle.write_answer(moves);
    }
    let clockwise = ops(moves).into_iter().flat_map(Op::as_clockwise);
    Vec::from_iter(clockwise.map(|Op { x, y, n, .. }| format!("{x} {y} {n}"))).join(" | ")
}

pub(super) fn read_answer(puzzle: &Puzzle, text: &str) -> Result<Vec<Move>, ReadError> {
    match text {
        "" => Ok(Vec::new()),
        _ if puzzle.game().has_pushes => read_lurd(text),
        _ => read_ops(&text.replace('|', "\n")).map(from_ops),
    }
}
