//! A designer's report on one puzzle, and the duplicates among many.

use std::collections::HashMap;
use std::time::Duration;

use super::{Canonical, Move, Objective, Puzzle, Score, SolveError, directions};
use crate::message::Message;
use crate::options::{Method, Metric, Options};
use crate::outcome::{Find, Outcome, Status};
use crate::search::Monitor;
use crate::sokoban::design::Review;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// `Solved` whenever there is a solution, proved shortest or not.
    pub status: Status,
    /// For any other status, the reason.
    pub message: Option<Message>,
    pub solution: Option<(Vec<Move>, Score)>,
    pub optimal: Option<Metric>,
    /// Only a Sokoban level with a solution has a review.
    pub review: Option<Review>,
}

impl Puzzle {
    /// The method that [`analyze`](Self::analyze) uses.
    pub fn analysis_method(&self) -> Method {
        if self.game().has_pushes { Method::OptimalPushes } else { Method::Auto }
    }

    /// Looks for the shortest solution within the `limits`. `on_solution` hears of each better one.
    /// `known` moves count if they solve the puzzle, until the search does better.
    pub fn analyze(
        &self,
        known: Option<Vec<Move>>,
        limits: &Options,
        monitor: &Monitor,
        on_solution: &(dyn Fn(Analysis) + Sync),
    ) -> Result<Analysis, SolveError> {
        // On one thread a level always gets the same solution, and so the same report.
        let threads = limits.threads.or(Some(std::num::NonZeroUsize::MIN));
        let (method, time) = (self.analysis_method(), limits.time.or(Some(DEFAULT_TIME)));
        let options = Options { method, time, threads, ..limits.clone() };
        let known = known.and_then(|moves| self.analysis_of(moves, None));
        if let Some(known) = &known {
            on_solution(known.clone());
        }
        let rank =
            |analysis: &Analysis| analysis.solution.as_ref().map(|(_, score)| score.rank(None));
        let is_better = |new: &Analysis| {
            new.optimal.is_some() || known.as_ref().is_none_or(|known| rank(new) < rank(known))
        };
        let observer = |find: Find<_, Move>| {
            if let Find::Answer(moves) = find
                && let Some(better) = self.analysis_of(moves, None).filter(is_better)
            {
                on_solution(better);
            }
        };
        let Outcome { status, message, moves, optimal, .. } =
            self.search(&self.start(), &Objective::Solve, &options, monitor, &observer)?;
        let unsolved = Analysis { status, message, solution: None, optimal: None, review: None };
        Ok(self.analysis_of(moves, optimal).filter(is_better).or(known).unwrap_or(unsolved))
    }

    fn analysis_of(&self, moves: Vec<Move>, optimal: Option<Metric>) -> Option<Analysis> {
        let score = self.score_if_solved(&moves)?;
        let review = match self {
            Self::Sokoban(level) => Some(Review::of(level, &directions(&moves))),
            Self::Rotation(_) => None,
        };
        let solution = Some((moves, score));
        Some(Analysis { status: Status::Solved, message: None, solution, optimal, review })
    }
}

/// For each of `puzzles`, the place of the first earlier one that is the same, however it is turned
/// or mirrored.
pub fn duplicates<'a>(puzzles: impl Iterator<Item = Option<&'a Puzzle>>) -> Vec<Option<usize>> {
    let mut firsts: HashMap<String, usize> = HashMap::new();
    let original = |(index, puzzle): (usize, Option<&Puzzle>)| {
        let first = *firsts.entry(Canonical::of(puzzle?).key().to_owned()).or_insert(index);
        (first < index).then_some(first)
    };
    puzzles.enumerate().map(original).collect()
}
