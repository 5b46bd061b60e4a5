//! A small search that tries to dissolve corrals with only the boxes around them on the board.
//!
//! After each step, the boxes that no longer fence anything in are taken away too. If every line
//! of play ends stuck, the position is dead with all its boxes as well.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use hashbrown::HashTable;

use super::Lore;
use super::corral::useful_steps;
use super::patterns::Patterns;
use super::verdicts::Verdict;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::{Board, State, key};
use crate::sokoban::solver::grid::{Haul, Sq, WALL, Way};

/// A problem that stays undecided is tried again each time it has come up four times as often,
/// with this many expansions for each time.
const EFFORT_PER_ASK: u32 = 8;
/// Two limits on one search, which bound the length of a turn.
const MAX_WORK: u64 = 10_000_000;
const MAX_EFFORT: u32 = 4096;

/// Some of a position's boxes, to be brought home.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Problem<W> {
    pub state: State<W>,
    /// A target that has been out of reach all along, or `WALL`. No box that was taken away can
    /// have filled it, so it must be filled or opened up.
    pub owed: Sq,
}

impl<W: Words> Problem<W> {
    /// The boxes of `state` around `area` and the `frozen` ones, which owe a `wanted` square.
    pub fn around(
        board: &Board<W>,
        state: &State<W>,
        area: &Bits<W>,
        frozen: &Bits<W>,
        wanted: &Bits<W>,
    ) -> Self {
        let state = board.thinned(state, near(board, &state.boxes, area) | frozen);
        Self { state, owed: (area & wanted).first().unwrap_or(WALL) }
    }

    #[inline]
    pub fn key(&self) -> u64 {
        key(self.state.boxes.words(), self.state.player() ^ self.owed << 16)
    }
}

/// The boxes that fence in `area`, and those beside them.
#[inline]
fn near<W: Words>(board: &Board<W>, boxes: &Bits<W>, area: &Bits<W>) -> Bits<W> {
    let fence = board.beside(area) & boxes;
    board.beside(&fence) & boxes | &fence
}

pub(super) struct Prover<W> {
    board: Arc<Board<W>>,
    way: Way,
    lore: Arc<Lore<W>>,
    /// Each problem met, and the one it came from.
    nodes: Vec<(Problem<W>, usize)>,
    seen: HashTable<(u64, usize)>,
    /// Fewest boxes first, then the newest.
    open: BinaryHeap<(Reverse<u32>, usize)>,
    steps: Vec<Haul>,
}

impl<W: Words> Prover<W> {
    pub fn new(board: Arc<Board<W>>, way: Way, lore: Arc<Lore<W>>) -> Self {
        let (seen, open) = (HashTable::new(), BinaryHeap::new());
        Self { board, way, lore, nodes: Vec::new(), seen, open, steps: Vec::new() }
    }

    /// Whether `problem` is proved dead, with boxes kept to `live` squares. A new problem gets
    /// `effort` expansions; one that keeps coming up gets more and more.
    pub fn is_dead(
        &mut self,
        problem: &Problem<W>,
        live: &Bits<W>,
        known: &Patterns<W>,
        effort: u32,
        work: &mut u64,
    ) -> bool {
        *work += 3 * self.board.flood_work();
        if self.is_home(problem) {
            return false;
        }
        let asked = match self.lore.verdicts.get(problem) {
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
            self.lore.verdicts.set(problem, Verdict::Open(asked));
        }
        verdict == Some(Verdict::Dead)
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * (2 * self.board.floor.bytes() + 64)
    }

    #[inline]
    fn is_home(&self, Problem { state, owed }: &Problem<W>) -> bool {
        state.boxes.is_within(self.board.targets(self.way))
            && (*owed == WALL || state.boxes.has(*owed))
            && (self.way == Way::Push || state.reach.has(self.board.grid.player))
    }

    /// Records and returns the verdict, if `effort` is enough to reach one.
    fn search(
        &mut self,
        root: &Problem<W>,
        live: &Bits<W>,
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
                self.nodes
                    .iter()
                    .for_each(|(problem, _)| self.lore.verdicts.set(problem, Verdict::Dead));
                return Some(Verdict::Dead);
            };
            let is_through = match self.lore.verdicts.get(&self.nodes[index].0) {
                Some(Verdict::Dead) => false,
                Some(Verdict::Harmless) => true,
                _ if known.is_in(&self.nodes[index].0.state, work) => false,
                _ => self.expand(index, live, work),
            };
            if is_through {
                let path =
                    std::iter::successors(Some(index), |&at| (at > 0).then(|| self.nodes[at].1));
                path.for_each(|at| self.lore.verdicts.set(&self.nodes[at].0, Verdict::Harmless));
                return Some(Verdict::Harmless);
            } else if *work > limit {
                break;
            }
        }
        None
    }

    /// Enters the problems one step on. Returns whether one of them is solved.
    fn expand(&mut self, index: usize, live: &Bits<W>, work: &mut u64) -> bool {
        let parent = self.nodes[index].0.clone();
        let owed = self.board.set([parent.owed]);
        useful_steps(&self.board, self.way, &parent.state, &owed, &mut self.steps);
        *work += 4 * self.board.flood_work();
        for at in 0..self.steps.len() {
            *work += 2 * self.board.flood_work();
            let step = self.steps[at];
            let Some(child) = live.has(step.to).then(|| self.after(&parent, step)).flatten() else {
                continue;
            };
            if self.is_home(&child) {
                return true;
            }
            self.enter(child, index);
        }
        false
    }

    /// The problem after `step`, less the boxes that no longer matter, unless it freezes.
    #[inline]
    fn after(&self, parent: &Problem<W>, step: Haul) -> Option<Problem<W>> {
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
            state = board.thinned(&state, kept);
        }
        let is_owed = !state.reach.has(parent.owed) && removed.is_within(&state.reach);
        let owed = if is_owed { parent.owed } else { WALL };
        Some(Problem { state, owed })
    }

    #[inline]
    fn enter(&mut self, problem: Problem<W>, parent: usize) {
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
