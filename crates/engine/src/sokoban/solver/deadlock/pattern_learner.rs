//! Looks for a dead pattern in a position that passed the quick tests.
//!
//! It takes more and more neighbouring boxes and tries to clear them off an otherwise empty board,
//! a box leaving as soon as it has a free run to a target. If a group cannot be cleared, boxes are
//! dropped from it one by one for as long as the rest stay dead.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::patterns::Patterns;
use super::pi_corral::useful_steps;
use crate::search::ancestors;
use crate::sokoban::solver::board::{Bitboard, Board, BoxPaths, Sides, Sq, State, Way, Words};

/// The most positions that one trial expands.
const EFFORT: usize = 300;
/// The work after which a trial starts nothing new, which bounds the length of a turn.
const MAX_WORK: u64 = 5_000_000;
/// The memory of trials starts afresh at this size.
const MAX_TRIALS: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trial {
    Cleared,
    Dead,
    Undecided,
}

pub(super) struct PatternLearner<W> {
    board: Arc<Board<W>>,
    way: Way,
    paths: BoxPaths,
    /// The groups that were not proved dead, by their keys. A false hit only loses a pattern.
    trials: FxHashMap<u64, Trial>,
    work: u64,
}

impl<W: Words> PatternLearner<W> {
    pub fn new(board: Arc<Board<W>>, way: Way) -> Self {
        let paths = BoxPaths::new(&board, way);
        Self { board, way, paths, trials: FxHashMap::default(), work: 0 }
    }

    /// A dead pattern among the boxes of `state` that are nearest to `centre`, and the work done.
    pub fn pattern(
        &mut self,
        known: &Patterns<W>,
        state: &State<W>,
        centre: Sq,
    ) -> (Option<State<W>>, u64) {
        self.work = 0;
        if self.trials.len() > MAX_TRIALS {
            self.trials.clear();
        }
        let pattern = self.dead_group(known, state, centre).map(|mut group| {
            for square in group.clone().iter() {
                let fewer = &group - &self.board.set([square]);
                if self.trial(known, self.board.with_only(state, fewer.clone())) == Trial::Dead {
                    group = fewer;
                }
            }
            self.board.with_only(state, group)
        });
        (pattern, self.work)
    }

    /// Adds boxes to the frozen ones, nearest first, until they are dead or too many to decide.
    fn dead_group(
        &mut self,
        known: &Patterns<W>,
        state: &State<W>,
        centre: Sq,
    ) -> Option<Bitboard<W>> {
        let board = Arc::clone(&self.board);
        let mut group = board.frozen(self.way, &state.boxes);
        let mut suspects = self.without_free_boxes(state.clone()).boxes - &group;
        let mut around = board.set([centre]);
        while !suspects.is_empty() {
            let wider = board.widened(&around);
            around = (wider != around).then_some(wider)?;
            self.work += board.flood_work() / 8;
            for square in (&around & &suspects).iter() {
                suspects.remove(square);
                group.insert(square);
                match self.trial(known, board.with_only(state, group.clone())) {
                    Trial::Cleared => {}
                    Trial::Dead => return Some(group),
                    Trial::Undecided => return None,
                }
            }
        }
        None
    }

    /// A best-first search, by fewest boxes and then most room for the player.
    fn trial(&mut self, known: &Patterns<W>, root: State<W>) -> Trial {
        let board = Arc::clone(&self.board);
        let (key, targets) = (root.key(), board.targets(self.way));
        self.work += 3 * board.flood_work();
        if let Some(&trial) = self.trials.get(&key) {
            return trial;
        }
        let (mut nodes, mut seen, mut steps) = (vec![(root, 0)], FxHashSet::default(), Vec::new());
        let mut open = BinaryHeap::from([(Reverse(0), 0, 0)]);
        for _ in 0..EFFORT {
            let Some((.., index)) = open.pop() else { return Trial::Dead };
            if self.work > MAX_WORK {
                return Trial::Undecided;
            }
            let state = self.without_free_boxes(nodes[index].0.clone());
            if state.boxes.is_within(targets)
                || self.trials.get(&state.key()) == Some(&Trial::Cleared)
            {
                let path = ancestors(index, |at| nodes[at].1);
                self.trials.extend(path.map(|at| (nodes[at].0.key(), Trial::Cleared)));
                return Trial::Cleared;
            } else if state.boxes != nodes[index].0.boxes && !seen.insert(state.clone()) {
                continue;
            }
            useful_steps(&board, self.way, &state, &board.set([]), &mut steps);
            self.work += (4 + 2 * steps.len() as u64) * board.flood_work();
            for &step in &steps {
                let boxes = state.boxes.moved(step.from, step.to);
                if !board.frozen(self.way, &boxes).is_within(targets) {
                    continue;
                }
                let child = board.after_step(&state, step);
                if !known.is_in(&child, &mut self.work) && seen.insert(child.clone()) {
                    open.push((Reverse(child.boxes.count()), child.reach.count(), nodes.len()));
                    nodes.push((child, index));
                }
            }
        }
        self.trials.insert(key, Trial::Undecided);
        Trial::Undecided
    }

    /// `state` without the boxes that have a free run to a target, one after another.
    fn without_free_boxes(&mut self, mut state: State<W>) -> State<W> {
        self.paths.obstacles.set_boxes(&self.board.grid, state.boxes.iter());
        loop {
            let before = state.boxes.clone();
            for from in self.board.all_movable(self.way, &state).iter() {
                self.paths.obstacles.remove(&self.board.grid, from);
                let rest = &state.boxes - &self.board.set([from]);
                if self.has_run(&rest, self.board.sides_in(&state.reach, from), from) {
                    state = self.board.with_only(&state, rest);
                } else {
                    self.paths.obstacles.add(&self.board.grid, from);
                }
            }
            if state.boxes == before || self.work > MAX_WORK {
                return state;
            }
        }
    }

    /// Whether the box on `from`, with the player on `sides`, can get past the `rest` to a target.
    fn has_run(&mut self, rest: &Bitboard<W>, sides: Sides, from: Sq) -> bool {
        let (open, targets) = (&self.board.live - rest, self.board.targets(self.way));
        let found =
            self.paths.search(&self.board.grid, (from, sides), &open, |to, _| targets.has(to));
        self.work += 2 * self.board.flood_work() + 30 * self.paths.expanded as u64;
        found
    }

    pub fn bytes(&self) -> usize {
        self.trials.capacity() * 20
            + self.board.grid.len() * 16
            + size_of_val(&self.paths.places[..])
    }
}
