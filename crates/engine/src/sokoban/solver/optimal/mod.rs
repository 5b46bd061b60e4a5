//! Proves the fewest pushes or moves.
//!
//! Two A* searches take turns, one pushing and one pulling, as each is far quicker on some levels.
//! A solution that is known already is proved shortest as soon as a lower bound reaches it, which
//! saves the last and widest layer of the search. If the level proves hard, that solution is
//! shortened, and when moves are counted a breadth-first search from both ends joins in.

pub(super) mod astar;
pub(super) mod bidirectional;
mod expander;
pub(super) mod search;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use rayon::prelude::*;

use self::astar::AStar;
use self::bidirectional::BidirectionalMoves;
use self::search::{ProofEnd, ProofSearch};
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

/// Each search's name in the progress, and the way of its A*. The last is breadth first instead.
const SEARCHES: [(&str, Option<Way>); 3] = [
    (msg!("Proof by pushing"), Some(Way::Push)),
    (msg!("Proof by pulling"), Some(Way::Pull)),
    (msg!("Proof from both ends"), None),
];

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
        for (name, _) in &SEARCHES[..2] {
            budget.monitor.report(name, vec![self.figure(self.lower)]);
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

/// Shortens a solution. It may stop once the cost is down to the given lower bound.
type Shorten<'a> = &'a dyn Fn(&[Direction], u32) -> Incumbent;

pub(super) fn prove<W: Words>(
    board: &Arc<Board<W>>,
    bounds: Bounds,
    budget: Budget<'_>,
    reporter: &Reporter<'_>,
    shorten: Shorten<'_>,
) -> Outcome<Direction> {
    let mut proof =
        Proof { board, bounds, budget, reporter, shorten: Some(shorten), reached: [0; 3] };
    match (proof.run(), proof.bounds) {
        (ProofEnd::Solved(moves), Bounds { metric, .. })
        | (ProofEnd::NoneShorter, Bounds { metric, best: Some((moves, _)), .. }) => {
            Outcome::proved(moves, metric)
        }
        (ProofEnd::NoneShorter, _) => Outcome::unsolvable(Message::phrase(NO_SOLUTION)),
        (ProofEnd::Stopped(stop), bounds) => bounds.stopped(stop),
    }
}

/// A search, and its place in [`SEARCHES`].
type Running<'a> = (Box<dyn ProofSearch + 'a>, usize);

struct Proof<'a, W> {
    board: &'a Arc<Board<W>>,
    bounds: Bounds,
    budget: Budget<'a>,
    reporter: &'a Reporter<'a>,
    /// The known solution is shortened only once, and then this is `None`.
    shorten: Option<Shorten<'a>>,
    /// The lower bound that each of [`SEARCHES`] has reached.
    reached: [u32; 3],
}

impl<'a, W: Words> Proof<'a, W> {
    /// If the searches fill the memory together, each starts again with all of it, the most
    /// advanced first. Dropping one to make room for another could, with more memory, drop the one
    /// that would have finished.
    fn run(&mut self) -> ProofEnd {
        let count = if self.bounds.metric == Metric::Moves { 3 } else { 2 };
        let Err(mut end) = self.run_together(count);
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_key(|&index| Reverse(self.reached[index]));
        for index in order {
            if matches!(end, ProofEnd::Stopped(Stop::Memory)) {
                Err(end) = self.run_alone(index);
            }
        }
        end
    }

    fn run_together(&mut self, count: usize) -> Result<Infallible, ProofEnd> {
        let (mut searches, budget) = (vec![self.start(0)?, self.start(1)?], self.budget);
        (0..EASY_TURNS).try_for_each(|_| self.take_turns(&mut searches))?;
        self.shorten();
        searches.par_iter_mut().try_for_each(|(search, _)| search.strengthen(budget))?;
        for index in searches.len()..count {
            // Its turn is the longest, and the first in the list gets a thread to itself.
            searches.insert(0, self.start(index)?);
        }
        loop {
            self.take_turns(&mut searches)?;
        }
    }

    fn run_alone(&mut self, index: usize) -> Result<Infallible, ProofEnd> {
        self.shorten();
        let mut search = self.start(index)?;
        // With no room for the stronger bound, the weaker may yet be enough.
        if let Err(stop @ (Stop::Timeout | Stop::Cancelled)) = search.0.strengthen(self.budget) {
            return Err(stop.into());
        }
        loop {
            self.take_turns(std::slice::from_mut(&mut search))?;
        }
    }

    fn start(&self, index: usize) -> Result<Running<'a>, Stop> {
        let Self { board, budget, bounds: Bounds { metric, .. }, .. } = *self;
        Ok(match SEARCHES[index].1 {
            Some(way) => (Box::new(AStar::new(board, way, metric, budget)?), index),
            None => (Box::new(BidirectionalMoves::new(board, budget)?), index),
        })
    }

    fn shorten(&mut self) {
        if let (Some(shorten), Some(best)) = (self.shorten.take(), &mut self.bounds.best) {
            *best = shorten(&best.0, self.bounds.lower);
        }
    }

    fn take_turns(&mut self, searches: &mut [Running<'a>]) -> Result<(), ProofEnd> {
        let (ceiling, budget) = (self.bounds.upper().unwrap_or(u32::MAX), self.budget);
        budget.monitor.set_activity(ACTIVITY);
        let take_turn = |(search, _): &mut Running<'a>| {
            let (known, result) = (search.states(), search.advance(TURN, ceiling, budget));
            budget.monitor.add_nodes((search.states() - known) as u64);
            result
        };
        let results: Vec<_> = searches.par_iter_mut().map(take_turn).collect();
        let mut stops = Vec::new();
        for (result, (search, index)) in results.into_iter().zip(&*searches) {
            match result {
                Err(ProofEnd::Stopped(stop)) => stops.push(stop),
                result => result?,
            }
            self.reached[*index] = search.lower_bound();
            self.bounds.lower = self.bounds.lower.max(search.lower_bound());
            if let Some((boxes, player)) = search.frontier() {
                let figures = vec![self.bounds.figure(search.lower_bound())];
                let (name, activity, sampled_boxes) = (SEARCHES[*index].0, ACTIVITY, Vec::new());
                let report =
                    StrategyReport { name, activity, figures, boxes, player, sampled_boxes };
                self.reporter.show(report, Vec::new());
            }
        }
        if self.bounds.lower >= ceiling {
            return Err(ProofEnd::NoneShorter);
        }
        stops.into_iter().min().map_or(Ok(()), |stop| Err(stop.into()))
    }
}
