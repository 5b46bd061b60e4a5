//! Proves the fewest pushes or moves.
//!
//! Two A* searches take turns, one pushing and one pulling, as each is far quicker on some levels.
//! If neither finishes soon, a good solution is found by other means. It is proved shortest as soon
//! as either lower bound reaches it, which saves the last and widest layer of the search.
//! When moves are counted, a breadth-first search from both ends then joins in.

pub(super) mod astar;
mod conflicts;
pub(super) mod meeting;
mod stances;

use std::sync::Arc;

use rayon::prelude::*;

use self::astar::AStar;
use self::meeting::{Meeting, Progress};
use super::bits::Words;
use super::board::Board;
use super::commons::Commons;
use super::grid::{Grid, Way};
use super::lane::Report;
use super::route;
use crate::search::{Budget, Figure, Metric, Outcome, Stop};
use crate::sokoban::Direction;

/// The states that each search expands between two reports.
const TURN: usize = 10_000;
/// The meeting search's states are cheap, so its turn has this many times as many.
const MEETING_PACE: usize = 10;
/// The turns after which a level counts as hard.
const EASY_TURNS: usize = 5;

const NO_SOLUTION: &str = "no sequence of pushes fills every goal";

/// A solution, and its cost by the metric to be proved.
pub(super) type Known = (Vec<Direction>, u32);

/// `find_good` is given a lower bound, at which it may stop looking.
pub(super) fn prove<W: Words>(
    grid: &Grid,
    metric: Metric,
    budget: Budget<'_>,
    show: &(dyn Fn(Report) + Sync),
    find_good: &dyn Fn(u32) -> Option<Known>,
) -> Outcome<Direction> {
    let commons = Commons::new(Arc::new(Board::<W>::new(grid.clone())), budget.free_memory());
    let mut proof =
        Proof { grid, metric, searches: Vec::new(), meeting: None, lower_bound: 0, known: None };
    proof.run(&commons, budget, show, find_good).unwrap_or_else(|stop| {
        let mut outcome = Outcome::from(stop);
        if let Some(message) = &mut outcome.message {
            *message +=
                &format!("; a solution needs at least {} {}", proof.lower_bound, metric.name());
            message.extend(proof.known.map(|(_, cost)| format!(", and one has {cost}")));
        }
        outcome
    })
}

struct Proof<'a, W> {
    grid: &'a Grid,
    metric: Metric,
    searches: Vec<AStar<'a, W>>,
    /// Joins in on hard levels when moves are counted.
    meeting: Option<Meeting<'a, W>>,
    lower_bound: u32,
    known: Option<Known>,
}

impl<'a, W: Words> Proof<'a, W> {
    fn run(
        &mut self,
        commons: &'a Commons<W>,
        budget: Budget<'a>,
        show: &(dyn Fn(Report) + Sync),
        find_good: &dyn Fn(u32) -> Option<Known>,
    ) -> Result<Outcome<Direction>, Stop> {
        for way in [Way::Push, Way::Pull] {
            self.searches.push(AStar::new(commons, way, self.metric, budget)?);
        }
        let mut shared_memory = budget.reservation();
        for turn in 0.. {
            if turn == EASY_TURNS {
                self.known = find_good(self.lower_bound);
                self.searches.par_iter_mut().try_for_each(|search| search.sharpen(budget))?;
                self.meeting =
                    (self.metric == Metric::Moves).then(|| Meeting::new(&commons.board, budget));
            }
            budget.monitor.set_phase("Raising the lower bound");
            shared_memory.resize(commons.bytes())?;
            if let Some(outcome) = self.take_turns(budget)? {
                return Ok(outcome);
            }
            self.searches.iter().filter_map(|search| self.report(search)).for_each(show);
        }
        Err(Stop::Timeout)
    }

    fn take_turns(&mut self, budget: Budget<'_>) -> Result<Option<Outcome<Direction>>, Stop> {
        let ceiling = self.known.as_ref().map_or(u32::MAX, |&(_, cost)| cost);
        let (searches, meeting) = (self.searches.par_iter_mut(), self.meeting.as_mut());
        let (results, met): (Vec<_>, _) = rayon::join(
            || searches.map(|search| search.advance(TURN, ceiling, budget)).collect(),
            || meeting.map(|meeting| meeting.advance(MEETING_PACE * TURN, budget)),
        );
        match met {
            Some(Ok(Progress::Solved(moves))) => {
                return Ok(Some(Outcome::proved(moves, self.metric)));
            }
            Some(Ok(Progress::Unsolvable)) => return Ok(Some(Outcome::unsolvable(NO_SOLUTION))),
            Some(Err(Stop::Memory)) => self.meeting = None,
            _ => {}
        }
        self.lower_bound =
            self.lower_bound.max(self.meeting.as_ref().map_or(0, |meeting| meeting.lower_bound));
        if let Some(winner) = results.iter().position(|result| *result == Ok(true)) {
            return Ok(Some(match (self.searches[winner].solution(), self.known.take()) {
                (Some(pushes), _) => route::moves_as_given(self.grid, &pushes).map_or_else(
                    || Outcome::exhausted("the pushes that were found cannot be played"),
                    |moves| Outcome::proved(moves, self.metric),
                ),
                (None, Some((moves, _))) => Outcome::proved(moves, self.metric),
                (None, None) => Outcome::unsolvable(NO_SOLUTION),
            }));
        }
        for (index, result) in results.into_iter().enumerate().rev() {
            match result {
                Ok(_) => {
                    self.lower_bound =
                        self.lower_bound.max(self.searches[index].lower_bound().min(ceiling))
                }
                // The other search may yet finish with the memory that this one gives back.
                Err(Stop::Memory) if self.searches.len() > 1 => drop(self.searches.remove(index)),
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    fn report(&self, search: &AStar<'_, W>) -> Option<Report> {
        let (boxes, player) = search.frontier()?;
        let label = if self.metric == Metric::Moves { "moves at least" } else { "pushes at least" };
        let out_of = self.known.as_ref().map(|&(_, cost)| cost as usize);
        Some(Report {
            name: if search.way == Way::Push { "Proof by pushing" } else { "Proof by pulling" },
            figures: vec![Figure { label, value: search.lower_bound() as usize, out_of }],
            boxes: boxes.iter().collect(),
            player,
        })
    }
}
