//! The least cost at which all boxes can get to an exit, if each vanishes there.
//!
//! Leave some boxes out of a solution, and it still brings the others home at no greater cost. So
//! taking a box off the board never raises the bound, whenever that is done. Here it is done as soon as
//! the box could leave at no cost, which keeps the search to the boxes that are in each other's way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::exits::Exits;
use crate::search::{Budget, Reservation, Stop};
use crate::sokoban::solver::board::{Board, MacroMove, State, Words};
use crate::sokoban::solver::deadlock::{DeadlockDetector, SharedDeadlocks, useful_steps};
use crate::sokoban::solver::table::{Id, StateStore, keep_cheaper};

/// A state's cost and its place in the queue, in vectors that may be half empty.
const BYTES_PER_STATE: usize = 32;

pub(super) struct VanishingSearch<'a, W> {
    board: &'a Board<W>,
    exits: Exits<W>,
    detector: DeadlockDetector<W>,
    store: StateStore,
    costs: Vec<u32>,
    /// By cost, then fewest boxes, then newest.
    open: BinaryHeap<(Reverse<(u32, u32)>, Id)>,
    steps: Vec<MacroMove>,
    memory: Reservation<'a>,
    /// No way to empty the board costs less. `u32::MAX` if there is none.
    pub lower_bound: u32,
}

impl<'a, W: Words> VanishingSearch<'a, W> {
    pub fn new(
        board: &'a Arc<Board<W>>,
        exits: Exits<W>,
        deadlocks: &Arc<SharedDeadlocks<W>>,
        budget: Budget<'a>,
    ) -> Self {
        let way = exits.way;
        let mut search = Self {
            board,
            exits,
            detector: DeadlockDetector::new(Arc::clone(board), way, Arc::clone(deadlocks)),
            store: StateStore::new(&board.grid),
            costs: Vec::new(),
            open: BinaryHeap::new(),
            steps: Vec::new(),
            memory: budget.reservation(),
            lower_bound: 0,
        };
        for root in board.roots(way) {
            search.reach(&root, 0);
        }
        search
    }

    pub fn states(&self) -> usize {
        self.costs.len()
    }

    /// Visits up to `count` states. Returns whether the bound is the least cost itself.
    pub fn advance(&mut self, count: usize, budget: Budget<'_>) -> Result<bool, Stop> {
        for turn in 0..count {
            if turn % if W::SMALL { 32 } else { 1 } == 0 {
                budget.check()?;
                let states = self.store.bytes() + BYTES_PER_STATE * self.states();
                self.memory.resize(states + self.detector.bytes())?;
            }
            let Some((Reverse((cost, boxes)), id)) = self.open.pop() else {
                self.lower_bound = u32::MAX;
                return Ok(true);
            };
            self.lower_bound = cost;
            if boxes == 0 {
                return Ok(true);
            } else if cost == self.costs[id as usize] {
                self.visit(&self.store.state(self.board, id), cost);
            }
        }
        Ok(false)
    }

    fn visit(&mut self, state: &State<W>, cost: u32) {
        let (board, way) = (self.board, self.exits.way);
        let cleared = self.exits.cleared(board, state);
        if cleared.boxes != state.boxes {
            return self.reach(&cleared, cost);
        }
        // With boxes gone, no particular target needs filling.
        let none = board.set([]);
        if self.detector.examine_corrals(state, &none, none.clone()).is_err() {
            return;
        }
        let mut steps = std::mem::take(&mut self.steps);
        useful_steps(board, way, state, &none, &mut steps);
        for &step in &steps {
            let remaining = state.boxes.moved(step.from, step.to) - &self.exits.squares;
            if let Some(step_cost) = self.exits.cost(board, step)
                && board.frozen(way, &remaining).is_empty()
            {
                self.reach(&board.after_step(state, step), cost + step_cost);
            }
        }
        self.steps = steps;
    }

    fn reach(&mut self, state: &State<W>, cost: u32) {
        let (id, _) = self.store.insert(&state.boxes, state.player());
        if keep_cheaper(&mut self.costs, id, cost, |&cost| cost) {
            self.open.push((Reverse((cost, state.boxes.count() as u32)), id));
        }
    }
}
