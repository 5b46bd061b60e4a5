//! One search for a solution to a whole puzzle, and what its finds count as. Every front end solves,
//! completes and shortens through this, so that all give the same origins and make the same claims.

use std::ops::Range;

use super::{Origin, Provenance, ScoredSolution};
use crate::options::Options;
use crate::outcome::{Outcome, Status};
use crate::puzzle::{IllegalStep, Move, Objective, Puzzle, State};

/// Pass its `start`, `objective` and `options` to [`Puzzle::search`].
#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: Puzzle,
    /// The moves that stay, and lead to `start`.
    pub prefix: Vec<Move>,
    pub start: State,
    pub objective: Objective,
    /// Their depth is what remains after the prefix.
    pub options: Options,
    /// The depth that was asked for, if the prefix alone is longer.
    passed_depth: Option<usize>,
    given: Option<ScoredSolution>,
}

impl Attempt {
    /// Searches for a solution that begins with `prefix`, which may be empty.
    pub fn solve(puzzle: &Puzzle, prefix: &[Move], options: &Options) -> Result<Self, IllegalStep> {
        let mut start = puzzle.start();
        let spent = puzzle.play(&mut start, prefix)?.moves;
        let depth = options.depth.filter(|_| !puzzle.game().has_pushes);
        Ok(Self {
            puzzle: puzzle.clone(),
            prefix: prefix.to_vec(),
            start,
            objective: Objective::Solve,
            options: Options { depth: depth.map(|it| it.saturating_sub(spent)), ..options.clone() },
            passed_depth: depth.filter(|&depth| depth < spent),
            given: None,
        })
    }

    /// Searches for a shorter solution than `given` that differs only in this `range` of its moves.
    pub fn shorten(
        puzzle: &Puzzle,
        given: ScoredSolution,
        range: Range<usize>,
        options: &Options,
    ) -> Result<Self, IllegalStep> {
        let (prefix, rest) = given.moves.split_at(range.start);
        let kept = given.moves.len() - range.end;
        let objective = Objective::Shorten { moves: rest.to_vec(), kept, others: Vec::new() };
        let attempt = Self::solve(puzzle, prefix, options)?;
        Ok(Self { objective, given: Some(given), ..attempt })
    }

    /// Lets it draw on the puzzle's `other` solutions too, if it shortens the whole of one.
    pub fn drawing_on<'a>(mut self, other: impl IntoIterator<Item = &'a ScoredSolution>) -> Self {
        if let Objective::Shorten { moves, kept: 0, others } = &mut self.objective
            && self.prefix.is_empty()
        {
            let other = other.into_iter().filter(|it| it.solves() && *it.moves != **moves);
            others.extend(other.map(|it| it.moves.to_vec()));
        }
        self
    }

    /// The solution to shorten, if that is what it does.
    pub fn given(&self) -> Option<&ScoredSolution> {
        self.given.as_ref()
    }

    /// The whole solution that the search's `moves` complete. Shortening that gains nothing gives
    /// the solution that it was given, and not another of the same length.
    pub fn solution(&self, moves: &[Move]) -> ScoredSolution {
        let origin = match self.given {
            Some(_) => Origin::Shortened,
            None if self.prefix.is_empty() => Origin::found_by(self.options.method),
            None => Origin::FoundFromHere,
        };
        let moves = [&self.prefix, moves].concat();
        let found = ScoredSolution::new(&self.puzzle, &moves, Provenance::now(origin));
        let metric = self.options.metric;
        self.given.clone().filter(|given| given.rank(metric) <= found.rank(metric)).unwrap_or(found)
    }

    /// What the search ended with. One that a limit stopped may have moves too, but no proof.
    pub fn last_solution(&self, outcome: &Outcome<Move>) -> Option<ScoredSolution> {
        let is_solved = outcome.status == Status::Solved;
        let has_moves = is_solved || !outcome.moves.is_empty();
        let mut solution = has_moves.then(|| self.solution(&outcome.moves))?;
        let proof = outcome.optimal.filter(|_| is_solved && self.prefix.is_empty());
        solution.provenance.add_proofs(proof);
        Some(solution)
    }

    /// The moves that stand if the search finds none: the prefix, unless that is too long.
    pub fn fallback(&self) -> ScoredSolution {
        match self.passed_depth {
            Some(_) => ScoredSolution::of(&self.puzzle, &[]),
            None => self.solution(&[]),
        }
    }

    /// What the search's `outcome` says about the puzzle, for which a proof from the end of the
    /// prefix does not hold. Its moves still begin at `start`.
    pub fn for_whole_puzzle(&self, outcome: Outcome<Move>) -> Outcome<Move> {
        if self.prefix.is_empty() {
            return outcome;
        } else if let Some(depth) = self.passed_depth {
            let cause = message!("the given ops are more than the {depth} that are allowed", depth);
            return Outcome::exhausted(cause);
        }
        let Outcome { status, moves, message, .. } = outcome;
        let status = if status == Status::Unsolvable { Status::Exhausted } else { status };
        let message = message.map(|message| message!("after the given moves: {message}", message));
        Outcome { status, moves, message, optimal: None, lower_bound: None }
    }
}
