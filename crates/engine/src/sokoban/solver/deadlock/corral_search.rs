//! A small search that tries to dissolve corrals with only the boxes around them on the board.
//!
//! After each step, the boxes that no longer fence anything in are taken away too. If every line
//! of play ends stuck, the position is dead with all its boxes as well.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use hashbrown::HashTable;

use super::corral_cache::Verdict;
use super::patterns::Patterns;
use super::pi_corral::useful_steps;
use super::shared::SharedDeadlocks;
use super::subproblem::{Subproblem, near};
use crate::search::ancestors;
use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, WALL, Way, Words};

/// A problem that stays undecided is tried again each time it has come up four times as often,
/// with this many expansions for each time.
const EFFORT_PER_ASK: u32 = 8;
/// Two limits on one search, which bound the length of a turn.
const MAX_WORK: u64 = 10_000_000;
const MAX_EFFORT: u32 = 4096;

pub(super) struct CorralSearch<W> {
    board: Arc<Board<W>>,
    way: Way,
    deadlocks: Arc<SharedDeadlocks<W>>,
    /// Each problem met, and the one it came from.
    nodes: Vec<(Subproblem<W>, usize)>,
    seen: HashTable<(u64, usize)>,
    /// Fewest boxes first, then the newest.
    open: BinaryHeap<(Reverse<u32>, usize)>,
    steps: Vec<MacroMove>,
}

impl<W: Words> CorralSearch<W> {
    pub fn new(board: Arc<Board<W>>, way: Way, deadlocks: Arc<SharedDeadlocks<W>>) -> Self {
        let (seen, open) = (HashTable::new(), BinaryHeap::new());
        Self { board, way, deadlocks, nodes: Vec::new(), seen, open, steps: Vec::new() }
    }

    /// Whether `problem` is proved dead, with boxes kept to `live` squares. A new problem gets
    /// `effort` expansions; one that keeps coming up gets more and more.
    pub fn is_dead(
        &mut self,
        problem: &Subproblem<W>,
        live: &Bitboard<W>,
        known: &Patterns<W>,
        effort: u32,
        work: &mut u64,
    ) -> bool {
        *work += 3 * self.board.flood_work();
        if self.is_home(problem) {
            return false;
        }
        let asked = match self.deadlocks.corrals.get(problem) {
            Some(Verdict::Dead) => return true,
            Some(Verdict::Harmless) => return false,
            Some(Verdict::Open(asked)) => asked.saturating_add(1),
            None => 1,
        };
        let is_due =
            asked.is_power_of_two() && asked.ilog2().is_multiple_of(2) && asked <= MAX_EFFORT;
        let effort = (effort + asked * EFFORT_PER_ASK).min(MAX_EFFORT);
        let verdict = is_due.then(|| self.search(problem, live, known, effort, work)).flatten();
        if verdict.is_none() {
            self.deadlocks.corrals.set(problem, Verdict::Open(asked));
        }
        verdict == Some(Verdict::Dead)
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * (2 * self.board.floor.bytes() + 64)
    }

    #[inline]
    fn is_home(&self, Subproblem { state, unfilled }: &Subproblem<W>) -> bool {
        state.boxes.is_within(self.board.targets(self.way))
            && (*unfilled == WALL || state.boxes.has(*unfilled))
            && (self.way == Way::Push || state.reach.has(self.board.grid.player))
    }

    /// Records and returns the verdict, if `effort` is enough to reach one.
    fn search(
        &mut self,
        root: &Subproblem<W>,
        live: &Bitboard<W>,
        known: &Patterns<W>,
        effort: u32,
        work: &mut u64,
    ) -> Option<Verdict> {
        self.nodes.clear();
        self.seen.clear();
        self.open.clear();
        self.enter(root.clone(), 0);
        let limit = *work + MAX_WORK;
        for _ in 0..effort {
            let Some((_, index)) = self.open.pop() else {
                for (problem, _) in &self.nodes {
                    self.deadlocks.corrals.set(problem, Verdict::Dead);
                }
                return Some(Verdict::Dead);
            };
            let is_through = match self.deadlocks.corrals.get(&self.nodes[index].0) {
                Some(Verdict::Dead) => false,
                Some(Verdict::Harmless) => true,
                _ if known.is_in(&self.nodes[index].0.state, work) => false,
                _ => self.expand(index, live, work),
            };
            if is_through {
                for at in ancestors(index, |at| self.nodes[at].1) {
                    self.deadlocks.corrals.set(&self.nodes[at].0, Verdict::Harmless);
                }
                return Some(Verdict::Harmless);
            } else if *work > limit {
                break;
            }
        }
        None
    }

    /// Enters the problems one step on. Returns whether one of them is solved.
    fn expand(&mut self, index: usize, live: &Bitboard<W>, work: &mut u64) -> bool {
        let parent = self.nodes[index].0.clone();
        let unfilled = self.board.set([parent.unfilled]);
        useful_steps(&self.board, self.way, &parent.state, &unfilled, &mut self.steps);
        *work += 4 * self.board.flood_work();
        for at in 0..self.steps.len() {
            *work += 2 * self.board.flood_work();
            let step = self.steps[at];
            if live.has(step.to)
                && let Some(child) = self.after(&parent, step)
            {
                if self.is_home(&child) {
                    return true;
                }
                self.enter(child, index);
            }
        }
        false
    }

    /// The problem after `step`, less the boxes that no longer matter, unless it freezes.
    #[inline]
    fn after(&self, parent: &Subproblem<W>, step: MacroMove) -> Option<Subproblem<W>> {
        let board = &*self.board;
        let frozen = board.frozen(self.way, &parent.state.boxes.moved(step.from, step.to));
        if !frozen.is_within(board.targets(self.way)) {
            return None;
        }
        let mut state = board.after_step(&parent.state, step);
        let closed = &board.floor - &state.boxes - &state.reach;
        let kept = near(board, &state.boxes, &closed) | &frozen;
        let removed = &state.boxes - &kept;
        if !removed.is_empty() {
            state = board.with_only(&state, kept);
        }
        let is_unfilled = !state.reach.has(parent.unfilled) && removed.is_within(&state.reach);
        let unfilled = if is_unfilled { parent.unfilled } else { WALL };
        Some(Subproblem { state, unfilled })
    }

    #[inline]
    fn enter(&mut self, problem: Subproblem<W>, parent: usize) {
        let hash = problem.key();
        let is_same = |&(other, at): &(u64, usize)| other == hash && self.nodes[at].0 == problem;
        if self.seen.find(hash, is_same).is_none() {
            let astray = (&problem.state.boxes - self.board.targets(self.way)).count();
            let size = (problem.state.boxes.count() + astray) << 16;
            let order = size + 0xffff - problem.state.reach.count().min(0xffff);
            self.seen.insert_unique(hash, (hash, self.nodes.len()), |&(hash, _)| hash);
            self.open.push((Reverse(order as u32), self.nodes.len()));
            self.nodes.push((problem, parent));
        }
    }
}
