//! Proves the fewest pushes or moves.
//!
//! Two A* searches take turns, one pushing and one pulling, as each is far quicker on some levels.
//! A solution that is known already is proved shortest as soon as a lower bound reaches it, which
//! saves the last and widest layer of the search. If the level proves hard, that solution is
//! shortened between turns, and a third search joins in: for moves a breadth-first one from both
//! ends, and for pushes one that counts detours.

pub(super) mod astar;
pub(super) mod bidirectional;
mod exits;
mod expander;
pub(super) mod search;
pub(super) mod surplus_bound;
mod vanishing;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use rayon::prelude::*;

use self::astar::AStar;
use self::bidirectional::BidirectionalMoves;
use self::search::{ProofEnd, ProofSearch};
use self::surplus_bound::SurplusBound;
use crate::message::Message;
use crate::options::Metric;
use crate::outcome::Outcome;
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Board, Way, Words};
use crate::sokoban::solver::reporter::Reporter;
use crate::sokoban::solver::strategy::StrategyReport;

/// The states that each search expands between two reports. Tests take short turns, so that levels
/// small enough for the reference search reach every phase.
const TURN: usize = if cfg!(test) { 20 } else { 10_000 };
/// The turns after which a level counts as hard.
const EASY_TURNS: usize = 5;
/// The turns before each later round of shortening. They double with the round, as its work does.
const TURNS_PER_ROUND: usize = 4;

/// A search whose bound is below another's has turns this many times shorter.
const TRAILING: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Approach {
    AStar(Way),
    /// Only for moves.
    BreadthFirst,
    /// Only for pushes.
    Surplus,
}

impl Approach {
    fn name(self) -> &'static str {
        match self {
            Self::AStar(Way::Push) => msg!("Proof by pushing"),
            Self::AStar(Way::Pull) => msg!("Proof by pulling"),
            Self::BreadthFirst => msg!("Proof from both ends"),
            Self::Surplus => msg!("Proof by counting detours"),
        }
    }
}

const A_STARS: [Approach; 2] = [Approach::AStar(Way::Push), Approach::AStar(Way::Pull)];

const ACTIVITY: &str = msg!("Ruling out shorter solutions");

pub(super) const NO_SOLUTION: &str = msg!("no sequence of pushes fills every goal");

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
        for approach in A_STARS {
            budget.monitor.report(approach.name(), vec![self.figure(self.lower)]);
        }
    }

    fn figure(&self, lower: u32) -> Figure {
        let label = if self.metric == Metric::Moves {
            msg!("moves proved necessary")
        } else {
            msg!("pushes proved necessary")
        };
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

/// Shortens a solution for one round, with this number. It may stop once the cost is down to the
/// given lower bound.
type Shorten<'a> = &'a dyn Fn(&[Direction], usize, u32) -> Incumbent;

pub(super) fn prove<W: Words>(
    board: &Arc<Board<W>>,
    bounds: Bounds,
    budget: Budget<'_>,
    reporter: &Reporter<'_>,
    shorten: Shorten<'_>,
) -> Outcome<Direction> {
    let mut proof = Proof { board, bounds, budget, reporter, shorten, round: 0, reached: [0; 2] };
    match (proof.run(), proof.bounds) {
        (ProofEnd::Solved(moves), Bounds { metric, .. })
        | (ProofEnd::NoneShorter, Bounds { metric, best: Some((moves, _)), .. }) => {
            Outcome::proved(moves, metric)
        }
        (ProofEnd::NoneShorter, _) => Outcome::unsolvable(Message::phrase(NO_SOLUTION)),
        (ProofEnd::Stopped(stop), bounds) => bounds.stopped(stop),
    }
}

type Running<'a> = (Box<dyn ProofSearch + 'a>, Approach);

struct Proof<'a, W> {
    board: &'a Arc<Board<W>>,
    bounds: Bounds,
    budget: Budget<'a>,
    reporter: &'a Reporter<'a>,
    shorten: Shorten<'a>,
    /// The rounds of shortening so far.
    round: usize,
    /// The lower bound that each of [`A_STARS`] has reached.
    reached: [u32; 2],
}

impl<'a, W: Words> Proof<'a, W> {
    /// If the searches fill the memory together, each starts again with all of it, the most
    /// advanced first. Dropping one to make room for another could, with more memory, drop the one
    /// that would have finished.
    fn run(&mut self) -> ProofEnd {
        let third = match self.bounds.metric {
            Metric::Moves => Some(Approach::BreadthFirst),
            _ => self.board.allows_planning().then_some(Approach::Surplus),
        };
        let Err(mut end) = self.run_together(third);
        let mut order = [0, 1];
        order.sort_by_key(|&index| Reverse(self.reached[index]));
        for approach in order.map(|index| A_STARS[index]).into_iter().chain(third) {
            if matches!(end, ProofEnd::Stopped(Stop::Memory)) {
                Err(end) = self.run_alone(approach);
            }
        }
        end
    }

    fn run_together(&mut self, third: Option<Approach>) -> Result<Infallible, ProofEnd> {
        let (mut searches, budget) =
            (vec![self.start(A_STARS[0])?, self.start(A_STARS[1])?], self.budget);
        self.take_turns(&mut searches)?;
        // Its turn is the longest, and the first in the list gets a thread to itself.
        if third == Some(Approach::Surplus) {
            searches.insert(0, self.start(Approach::Surplus)?);
        }
        (1..EASY_TURNS).try_for_each(|_| self.take_turns(&mut searches))?;
        self.shorten()?;
        searches.par_iter_mut().try_for_each(|(search, _)| search.strengthen(budget))?;
        if third == Some(Approach::BreadthFirst) {
            searches.insert(0, self.start(Approach::BreadthFirst)?);
        }
        loop {
            let turns = TURNS_PER_ROUND << self.round.min(20);
            (0..turns).try_for_each(|_| self.take_turns(&mut searches))?;
            self.shorten()?;
        }
    }

    fn run_alone(&mut self, approach: Approach) -> Result<Infallible, ProofEnd> {
        if self.round == 0 {
            self.shorten()?;
        }
        let mut search = self.start(approach)?;
        // With no room for the stronger bound, the weaker may yet be enough.
        if let Err(stop @ (Stop::Timeout | Stop::Cancelled)) = search.0.strengthen(self.budget) {
            return Err(stop.into());
        }
        while !search.0.is_spent() {
            self.take_turns(std::slice::from_mut(&mut search))?;
        }
        Err(Stop::Memory.into())
    }

    fn start(&self, approach: Approach) -> Result<Running<'a>, Stop> {
        let Self { board, budget, bounds: Bounds { metric, .. }, .. } = *self;
        let search: Box<dyn ProofSearch> = match approach {
            Approach::AStar(way) => Box::new(AStar::new(board, way, metric, budget)?),
            Approach::BreadthFirst => Box::new(BidirectionalMoves::new(board, budget)?),
            Approach::Surplus => Box::new(SurplusBound::new(board, budget)?),
        };
        Ok((search, approach))
    }

    /// Gives the optimizer its next round.
    fn shorten(&mut self) -> Result<(), ProofEnd> {
        if let Some(best) = &mut self.bounds.best {
            *best = (self.shorten)(&best.0, self.round, self.bounds.lower);
        }
        self.round += 1;
        self.check_bounds()
    }

    fn check_bounds(&self) -> Result<(), ProofEnd> {
        let have_met = self.bounds.lower >= self.bounds.upper().unwrap_or(u32::MAX);
        if have_met { Err(ProofEnd::NoneShorter) } else { Ok(()) }
    }

    fn take_turns(&mut self, searches: &mut [Running<'a>]) -> Result<(), ProofEnd> {
        let (ceiling, budget) = (self.bounds.upper().unwrap_or(u32::MAX), self.budget);
        budget.monitor.set_activity(ACTIVITY);
        let surplus =
            searches.iter().find(|(search, it)| *it == Approach::Surplus && !search.is_spent());
        let lead = surplus.map_or(0, |(search, _)| search.lower_bound());
        let take_turn = |(search, _): &mut Running<'a>| {
            let turn = if search.lower_bound() < lead { TURN / TRAILING } else { TURN };
            let (known, result) = (search.states(), search.advance(turn, ceiling, budget));
            budget.monitor.add_nodes((search.states() - known) as u64);
            result
        };
        let results: Vec<_> = searches.par_iter_mut().map(take_turn).collect();
        let mut stops = Vec::new();
        for (result, (search, approach)) in results.into_iter().zip(&*searches) {
            match result {
                Err(ProofEnd::Stopped(stop)) => stops.push(stop),
                result => result?,
            }
            if let Approach::AStar(way) = *approach {
                self.reached[way as usize] = search.lower_bound();
            }
            self.bounds.lower = self.bounds.lower.max(search.lower_bound());
            let (name, figures) = (approach.name(), vec![self.bounds.figure(search.lower_bound())]);
            if let Some((boxes, player)) = search.frontier() {
                let (activity, sampled_boxes) = (ACTIVITY, Vec::new());
                let report =
                    StrategyReport { name, activity, figures, boxes, player, sampled_boxes };
                self.reporter.show(report, Vec::new());
            }
        }
        self.check_bounds()?;
        stops.into_iter().min().map_or(Ok(()), |stop| Err(stop.into()))
    }
}
