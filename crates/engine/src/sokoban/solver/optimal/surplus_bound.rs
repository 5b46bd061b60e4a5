//! A lower bound on the pushes from two relaxed levels: getting the boxes out of their tangle at the
//! start, and packing them at the end.
//!
//! A solution has at least the matching's bound and the [`Surplus`] of its pushes. Take a zone
//! around the goals. Pushing from the start gives the least surplus that the boxes gather before they
//! first enter it, and pulling from the goals the least that they gather after they last enter it. No
//! push is among both, so the two add up. They still do if the pulling is within a smaller zone.
//!
//! Each push changes the colour of its box's square on a chequerboard, so all solutions have the same
//! number of pushes modulo two. The matching's bound has that parity too, so the surplus is even.

use std::sync::Arc;

use super::exits::Exits;
use super::search::{ProofEnd, ProofSearch};
use super::vanishing::VanishingSearch;
use crate::search::{Budget, Reservation, Stop};
use crate::sokoban::solver::board::{Bitboard, Board, Sq, Way, Words};
use crate::sokoban::solver::deadlock::SharedDeadlocks;
use crate::sokoban::solver::heuristic::{Distances, Surplus};

/// The zones reach so many steps from the goals. One more is the whole floor.
const RADII: [usize; 3] = [0, 2, 5];
/// The tables of the surplus and of two searches' exits.
const BYTES_PER_SQUARE: usize = 128;

pub(crate) struct SurplusBound<'a, W> {
    board: &'a Arc<Board<W>>,
    budget: Budget<'a>,
    /// None if some box has no goal.
    surplus: Option<Surplus>,
    /// Each lies within the next.
    zones: Vec<Bitboard<W>>,
    /// Pushing and pulling.
    ends: [End<'a, W>; 2],
    states: usize,
    _memory: Reservation<'a>,
}

/// The searches in one way, from the zone that is quickest for it to the one that is slowest.
struct End<'a, W> {
    way: Way,
    deadlocks: Arc<SharedDeadlocks<W>>,
    /// The zones that are still to come, the next last.
    waiting: Vec<usize>,
    running: Option<(usize, VanishingSearch<'a, W>)>,
    /// For each zone.
    bounds: Vec<u32>,
    deadlock_memory: Reservation<'a>,
}

impl<'a, W: Words> SurplusBound<'a, W> {
    pub fn new(board: &'a Arc<Board<W>>, budget: Budget<'a>) -> Result<Self, Stop> {
        let tables = 2 * Distances::bytes(&board.grid) + BYTES_PER_SQUARE * board.grid.len();
        let _memory = budget.reserve(tables)?;
        // A zone leaves out the boxes at the start, which would vanish from it at once.
        let grow =
            |zone: Bitboard<W>, _| (board.widened(&zone) - &board.start.boxes) | &board.goals;
        let mut zones = Vec::from(RADII.map(|radius| (0..radius).fold(board.goals.clone(), grow)));
        zones.push(board.floor.clone());
        zones.dedup();
        let end = |way: Way| End {
            way,
            deadlocks: Arc::new(SharedDeadlocks::new(&board.floor)),
            waiting: match way {
                Way::Push => (0..zones.len()).collect(),
                Way::Pull => (0..zones.len()).rev().collect(),
            },
            running: None,
            bounds: vec![0; zones.len()],
            deadlock_memory: budget.reservation(),
        };
        let (surplus, ends) = (Surplus::new(&board.grid, budget)?, [Way::Push, Way::Pull].map(end));
        Ok(Self { board, budget, surplus, zones, ends, states: 0, _memory })
    }
}

impl<W: Words> ProofSearch for SurplusBound<'_, W> {
    fn advance(&mut self, count: usize, _: u32, budget: Budget<'_>) -> Result<(), ProofEnd> {
        let Some(surplus) = &self.surplus else { return Err(ProofEnd::NoneShorter) };
        for end in &mut self.ends {
            while let Some((zone, mut search)) = end.running.take().or_else(|| {
                let zone = end.waiting.pop()?;
                let exits = Exits::new(self.board, surplus, end.way, &self.zones[zone]);
                Some((zone, VanishingSearch::new(self.board, exits, &end.deadlocks, self.budget)))
            }) {
                let (known, is_finished) = (search.states(), search.advance(count, budget));
                self.states += search.states() - known;
                end.bounds[zone] = search.lower_bound;
                end.deadlock_memory.resize(end.deadlocks.bytes())?;
                if !is_finished? {
                    end.running = Some((zone, search));
                    break;
                }
            }
        }
        Ok(())
    }

    fn lower_bound(&self) -> u32 {
        let Some(surplus) = &self.surplus else { return u32::MAX };
        let [pushed, pulled] = self.ends.each_ref().map(|end| &end.bounds);
        let sums = pushed.iter().enumerate().flat_map(|(zone, pushed)| {
            pulled[..=zone].iter().map(|pulled| pushed.saturating_add(*pulled))
        });
        let even = sums.max().unwrap_or(0).checked_next_multiple_of(2);
        even.map_or(u32::MAX, |even| surplus.base.saturating_add(even))
    }

    fn states(&self) -> usize {
        self.states
    }

    fn is_spent(&self) -> bool {
        self.ends.iter().all(|end| end.running.is_none() && end.waiting.is_empty())
    }

    /// Its states lack boxes, so it shows the start.
    fn frontier(&self) -> Option<(Vec<Sq>, Sq)> {
        Some((self.board.grid.boxes.clone(), self.board.grid.player))
    }
}
