//! Proves the fewest pushes or moves.
//!
//! Two A* searches take turns, one pushing and one pulling, as each is far quicker on some levels.
//! A solution that is known already is proved shortest as soon as a lower bound reaches it, which
//! saves the last and widest layer of the search. If the level proves hard, that solution is
//! shortened, and when moves are counted a breadth-first search from both ends joins in.

pub(super) mod astar;
pub(super) mod bidirectional;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use rayon::prelude::*;

use self::astar::AStar;
use self::bidirectional::BidirectionalMoves;
use crate::options::Metric;
use crate::outcome::Outcome;
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Board, Way, Words};
use crate::sokoban::solver::strategy::StrategyReport;

/// The states that each search expands between two reports. Tests take short turns, so that levels
/// small enough for the reference search reach every phase.
const TURN: usize = if cfg!(test) { 20 } else { 10_000 };
/// The bidirectional search's states are cheap, so its turn has this many times as many.
const BIDIRECTIONAL_PACE: usize = 10;
/// The turns after which a level counts as hard.
const EASY_TURNS: usize = 5;

pub(super) const NO_SOLUTION: &str = "no sequence of pushes fills every goal";

/// A solution, and its cost by the metric to be proved.
pub(super) type Incumbent = (Vec<Direction>, u32);

/// What is known about the minimum.
pub(super) struct Bounds {
    pub metric: Metric,
    pub lower: u32,
    pub best: Option<Incumbent>,
}

impl Bounds {
    fn upper(&self) -> Option<u32> {
        self.best.as_ref().map(|&(_, cost)| cost)
    }

    /// Lists the proofs in the progress, ahead of the searches that find the first solution.
    pub fn announce(&self, budget: Budget<'_>) {
        for way in [Way::Push, Way::Pull] {
            budget.monitor.report(name(way), vec![self.figure(self.lower)]);
        }
    }

    fn figure(&self, lower: u32) -> Figure {
        let label = if self.metric == Metric::Moves { "moves at least" } else { "pushes at least" };
        Figure { label, value: lower as usize, out_of: self.upper().map(|cost| cost as usize) }
    }

    /// The outcome if nothing more can be found out, because of `stop`.
    pub fn stopped(self, stop: Stop) -> Outcome<Direction> {
        match self.best {
            Some((moves, cost)) if cost <= self.lower => Outcome::proved(moves, self.metric),
            best => {
                let upper = best.as_ref().map(|&(_, cost)| cost as usize);
                Outcome::unproved(stop, self.metric, self.lower as usize, upper)
                    .with_moves(best.map(|(moves, _)| moves).unwrap_or_default())
            }
        }
    }
}

fn name(way: Way) -> &'static str {
    if way == Way::Push { "Proof by pushing" } else { "Proof by pulling" }
}

/// How a turn of one search ends.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum TurnResult {
    Searching,
    /// No solution is shorter than this one.
    Solved(Vec<Direction>),
    /// No solution is shorter than the known one. If none is known, there is none.
    NoneShorter,
}

/// `shorten` is given a solution and a lower bound, at which it may stop looking.
pub(super) fn prove<W: Words>(
    board: &Arc<Board<W>>,
    bounds: Bounds,
    budget: Budget<'_>,
    show: &(dyn Fn(StrategyReport) + Sync),
    shorten: &dyn Fn(&[Direction], u32) -> Incumbent,
) -> Outcome<Direction> {
    let mut proof = Proof { board, bounds, budget, show, shorten: Some(shorten), reached: [0; 3] };
    match (proof.run(), proof.bounds) {
        (ProofEnd::Solved(moves), Bounds { metric, .. })
        | (ProofEnd::NoneShorter, Bounds { metric, best: Some((moves, _)), .. }) => {
            Outcome::proved(moves, metric)
        }
        (ProofEnd::NoneShorter, _) => Outcome::unsolvable(NO_SOLUTION),
        (ProofEnd::Stopped(stop), bounds) => bounds.stopped(stop),
    }
}

enum ProofEnd {
    Solved(Vec<Direction>),
    NoneShorter,
    Stopped(Stop),
}

impl From<Stop> for ProofEnd {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ProofKind {
    Pushing,
    Pulling,
    Bidirectional,
}

enum ProofSearch<'a, W> {
    AStar(Box<AStar<'a, W>>),
    Bidirectional(Box<BidirectionalMoves<'a, W>>),
}

impl<W: Words> ProofSearch<'_, W> {
    fn take_turn(&mut self, ceiling: u32, budget: Budget<'_>) -> Result<TurnResult, Stop> {
        let known = self.states();
        let progress = match self {
            Self::AStar(search) => search.advance(TURN, ceiling, budget),
            Self::Bidirectional(search) => search.advance(BIDIRECTIONAL_PACE * TURN, budget),
        };
        budget.monitor.add_nodes((self.states() - known) as u64);
        progress
    }

    fn states(&self) -> usize {
        match self {
            Self::AStar(search) => search.states(),
            Self::Bidirectional(search) => search.states(),
        }
    }

    fn kind_and_bound(&self) -> (ProofKind, u32) {
        match self {
            Self::AStar(search) if search.way == Way::Push => {
                (ProofKind::Pushing, search.lower_bound)
            }
            Self::AStar(search) => (ProofKind::Pulling, search.lower_bound),
            Self::Bidirectional(search) => (ProofKind::Bidirectional, search.lower_bound),
        }
    }

    fn add_conflicts(&mut self, budget: Budget<'_>) -> Result<(), Stop> {
        if let Self::AStar(search) = self { search.add_conflicts(budget) } else { Ok(()) }
    }
}

type Shorten<'a> = &'a dyn Fn(&[Direction], u32) -> Incumbent;

struct Proof<'a, W> {
    board: &'a Arc<Board<W>>,
    bounds: Bounds,
    budget: Budget<'a>,
    show: &'a (dyn Fn(StrategyReport) + Sync),
    /// Until it has been used.
    shorten: Option<Shorten<'a>>,
    /// The lower bound that each kind of search has reached.
    reached: [u32; 3],
}

impl<'a, W: Words> Proof<'a, W> {
    /// If the searches fill the memory together, each starts again with all of it, the most
    /// advanced first. Dropping one to make room for another could, with more memory, drop the one
    /// that would have finished.
    fn run(&mut self) -> ProofEnd {
        let Err(mut end) = self.run_together();
        let mut kinds = vec![ProofKind::Pushing, ProofKind::Pulling];
        kinds.extend((self.bounds.metric == Metric::Moves).then_some(ProofKind::Bidirectional));
        kinds.sort_by_key(|&kind| Reverse(self.reached[kind as usize]));
        for kind in kinds {
            if matches!(end, ProofEnd::Stopped(Stop::Memory)) {
                Err(end) = self.run_alone(kind);
            }
        }
        end
    }

    fn run_together(&mut self) -> Result<Infallible, ProofEnd> {
        let budget = self.budget;
        let mut searches = vec![self.start(ProofKind::Pushing)?, self.start(ProofKind::Pulling)?];
        for _ in 0..EASY_TURNS {
            self.take_turns(&mut searches)?;
        }
        self.shorten();
        searches.par_iter_mut().try_for_each(|search| search.add_conflicts(budget))?;
        if self.bounds.metric == Metric::Moves {
            searches.push(self.start(ProofKind::Bidirectional)?);
        }
        loop {
            self.take_turns(&mut searches)?;
        }
    }

    fn run_alone(&mut self, kind: ProofKind) -> Result<Infallible, ProofEnd> {
        self.shorten();
        let mut search = [self.start(kind)?];
        // With no room for the table of conflicts, the weaker bound may yet be enough.
        if let Err(stop @ (Stop::Timeout | Stop::Cancelled)) = search[0].add_conflicts(self.budget)
        {
            return Err(stop.into());
        }
        loop {
            self.take_turns(&mut search)?;
        }
    }

    fn start(&self, kind: ProofKind) -> Result<ProofSearch<'a, W>, Stop> {
        let astar = |way| AStar::new(self.board, way, self.bounds.metric, self.budget);
        Ok(match kind {
            ProofKind::Pushing => ProofSearch::AStar(Box::new(astar(Way::Push)?)),
            ProofKind::Pulling => ProofSearch::AStar(Box::new(astar(Way::Pull)?)),
            ProofKind::Bidirectional => ProofSearch::Bidirectional(Box::new(
                BidirectionalMoves::new(self.board, self.budget)?,
            )),
        })
    }

    fn shorten(&mut self) {
        if let (Some(shorten), Some(best)) = (self.shorten.take(), &mut self.bounds.best) {
            *best = shorten(&best.0, self.bounds.lower);
        }
    }

    fn take_turns(&mut self, searches: &mut [ProofSearch<'a, W>]) -> Result<(), ProofEnd> {
        let (ceiling, budget) = (self.bounds.upper().unwrap_or(u32::MAX), self.budget);
        budget.monitor.set_phase("Raising the lower bound");
        let results: Vec<_> =
            searches.par_iter_mut().map(|search| search.take_turn(ceiling, budget)).collect();
        let mut stops = Vec::new();
        for (result, search) in results.into_iter().zip(&*searches) {
            match result {
                Ok(TurnResult::Solved(moves)) => return Err(ProofEnd::Solved(moves)),
                Ok(TurnResult::NoneShorter) => return Err(ProofEnd::NoneShorter),
                Ok(TurnResult::Searching) => self.report(search),
                Err(stop) => stops.push(stop),
            }
            let (kind, bound) = search.kind_and_bound();
            self.reached[kind as usize] = bound;
            self.bounds.lower = self.bounds.lower.max(bound);
        }
        if self.bounds.lower >= ceiling {
            return Err(ProofEnd::NoneShorter);
        }
        stops.into_iter().min().map_or(Ok(()), |stop| Err(stop.into()))
    }

    fn report(&self, search: &ProofSearch<'_, W>) {
        if let ProofSearch::AStar(search) = search
            && let Some((boxes, player)) = search.frontier()
        {
            let (name, figures) = (name(search.way), vec![self.bounds.figure(search.lower_bound)]);
            (self.show)(StrategyReport { name, figures, boxes: boxes.iter().collect(), player });
        }
    }
}
