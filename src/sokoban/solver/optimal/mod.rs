//! Proves the fewest pushes or moves.
//!
//! Two A* searches take turns, one pushing and one pulling, as each is far quicker on some levels.
//! A solution that is known already is proved shortest as soon as a lower bound reaches it, which
//! saves the last and widest layer of the search. If the level proves hard, that solution is
//! shortened, and when moves are counted a breadth-first search from both ends joins in.

pub(super) mod astar;
mod conflicts;
pub(super) mod meeting;
mod stances;

use std::cmp::Reverse;
use std::convert::Infallible;
use std::sync::Arc;

use rayon::prelude::*;

use self::astar::AStar;
use self::meeting::Meeting;
use super::bits::Words;
use super::board::Board;
use super::grid::Way;
use super::lane::Report;
use crate::options::Metric;
use crate::outcome::Outcome;
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::Direction;

/// The states that each search expands between two reports. Tests take short turns, so that levels
/// small enough for the reference search reach every phase.
const TURN: usize = if cfg!(test) { 20 } else { 10_000 };
/// The meeting search's states are cheap, so its turn has this many times as many.
const MEETING_PACE: usize = 10;
/// The turns after which a level counts as hard.
const EASY_TURNS: usize = 5;

pub(super) const NO_SOLUTION: &str = "no sequence of pushes fills every goal";

/// A solution, and its cost by the metric to be proved.
pub(super) type Known = (Vec<Direction>, u32);

/// What is known about the minimum.
pub(super) struct Bounds {
    pub metric: Metric,
    pub lower: u32,
    pub best: Option<Known>,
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
pub(super) enum Progress {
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
    show: &(dyn Fn(Report) + Sync),
    shorten: &dyn Fn(&[Direction], u32) -> Known,
) -> Outcome<Direction> {
    let mut proof = Proof { board, bounds, budget, show, shorten: Some(shorten), reached: [0; 3] };
    match (proof.run(), proof.bounds) {
        (End::Solved(moves), Bounds { metric, .. })
        | (End::NoneShorter, Bounds { metric, best: Some((moves, _)), .. }) => {
            Outcome::proved(moves, metric)
        }
        (End::NoneShorter, _) => Outcome::unsolvable(NO_SOLUTION),
        (End::Stopped(stop), bounds) => bounds.stopped(stop),
    }
}

enum End {
    Solved(Vec<Direction>),
    NoneShorter,
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Pushing,
    Pulling,
    Meeting,
}

enum Search<'a, W> {
    AStar(Box<AStar<'a, W>>),
    Meeting(Box<Meeting<'a, W>>),
}

impl<W: Words> Search<'_, W> {
    fn take_turn(&mut self, ceiling: u32, budget: Budget<'_>) -> Result<Progress, Stop> {
        let known = self.states();
        let progress = match self {
            Self::AStar(search) => search.advance(TURN, ceiling, budget),
            Self::Meeting(search) => search.advance(MEETING_PACE * TURN, budget),
        };
        budget.monitor.add_nodes((self.states() - known) as u64);
        progress
    }

    fn states(&self) -> usize {
        match self {
            Self::AStar(search) => search.states(),
            Self::Meeting(search) => search.states(),
        }
    }

    fn kind_and_bound(&self) -> (Kind, u32) {
        match self {
            Self::AStar(search) if search.way == Way::Push => (Kind::Pushing, search.lower_bound),
            Self::AStar(search) => (Kind::Pulling, search.lower_bound),
            Self::Meeting(search) => (Kind::Meeting, search.lower_bound),
        }
    }

    fn sharpen(&mut self, budget: Budget<'_>) -> Result<(), Stop> {
        if let Self::AStar(search) = self { search.sharpen(budget) } else { Ok(()) }
    }
}

type Shorten<'a> = &'a dyn Fn(&[Direction], u32) -> Known;

struct Proof<'a, W> {
    board: &'a Arc<Board<W>>,
    bounds: Bounds,
    budget: Budget<'a>,
    show: &'a (dyn Fn(Report) + Sync),
    /// Until it has been used.
    shorten: Option<Shorten<'a>>,
    /// The lower bound that each kind of search has reached.
    reached: [u32; 3],
}

impl<'a, W: Words> Proof<'a, W> {
    /// If the searches fill the memory together, each starts again with all of it, the most
    /// advanced first. Dropping one to make room for another could, with more memory, drop the one
    /// that would have finished.
    fn run(&mut self) -> End {
        let Err(mut end) = self.run_together();
        let mut kinds = vec![Kind::Pushing, Kind::Pulling];
        kinds.extend((self.bounds.metric == Metric::Moves).then_some(Kind::Meeting));
        kinds.sort_by_key(|&kind| Reverse(self.reached[kind as usize]));
        for kind in kinds {
            if matches!(end, End::Stopped(Stop::Memory)) {
                Err(end) = self.run_alone(kind);
            }
        }
        end
    }

    fn run_together(&mut self) -> Result<Infallible, End> {
        let budget = self.budget;
        let mut searches = vec![self.start(Kind::Pushing)?, self.start(Kind::Pulling)?];
        for _ in 0..EASY_TURNS {
            self.take_turns(&mut searches)?;
        }
        self.shorten();
        searches.par_iter_mut().try_for_each(|search| search.sharpen(budget))?;
        if self.bounds.metric == Metric::Moves {
            searches.push(self.start(Kind::Meeting)?);
        }
        loop {
            self.take_turns(&mut searches)?;
        }
    }

    fn run_alone(&mut self, kind: Kind) -> Result<Infallible, End> {
        self.shorten();
        let mut search = [self.start(kind)?];
        // With no room for the table of conflicts, the weaker bound may yet be enough.
        if let Err(stop @ (Stop::Timeout | Stop::Cancelled)) = search[0].sharpen(self.budget) {
            return Err(stop.into());
        }
        loop {
            self.take_turns(&mut search)?;
        }
    }

    fn start(&self, kind: Kind) -> Result<Search<'a, W>, Stop> {
        let astar = |way| AStar::new(self.board, way, self.bounds.metric, self.budget);
        Ok(match kind {
            Kind::Pushing => Search::AStar(Box::new(astar(Way::Push)?)),
            Kind::Pulling => Search::AStar(Box::new(astar(Way::Pull)?)),
            Kind::Meeting => Search::Meeting(Box::new(Meeting::new(self.board, self.budget)?)),
        })
    }

    fn shorten(&mut self) {
        if let (Some(shorten), Some(best)) = (self.shorten.take(), &mut self.bounds.best) {
            *best = shorten(&best.0, self.bounds.lower);
        }
    }

    fn take_turns(&mut self, searches: &mut [Search<'a, W>]) -> Result<(), End> {
        let (ceiling, budget) = (self.bounds.upper().unwrap_or(u32::MAX), self.budget);
        budget.monitor.set_phase("Raising the lower bound");
        let results: Vec<_> =
            searches.par_iter_mut().map(|search| search.take_turn(ceiling, budget)).collect();
        let mut stops = Vec::new();
        for (result, search) in results.into_iter().zip(&*searches) {
            match result {
                Ok(Progress::Solved(moves)) => return Err(End::Solved(moves)),
                Ok(Progress::NoneShorter) => return Err(End::NoneShorter),
                Ok(Progress::Searching) => self.report(search),
                Err(stop) => stops.push(stop),
            }
            let (kind, bound) = search.kind_and_bound();
            self.reached[kind as usize] = bound;
            self.bounds.lower = self.bounds.lower.max(bound);
        }
        if self.bounds.lower >= ceiling {
            return Err(End::NoneShorter);
        }
        stops.into_iter().min().map_or(Ok(()), |stop| Err(stop.into()))
    }

    fn report(&self, search: &Search<'_, W>) {
        if let Search::AStar(search) = search
            && let Some((boxes, player)) = search.frontier()
        {
            let (name, figures) = (name(search.way), vec![self.bounds.figure(search.lower_bound)]);
            (self.show)(Report { name, figures, boxes: boxes.iter().collect(), player });
        }
    }
}
