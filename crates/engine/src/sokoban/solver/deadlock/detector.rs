//! Runs the deadlock tests for one search, cheapest first.

use std::sync::Arc;

use super::corral_search::CorralSearch;
use super::frozen_layout::{FrozenLayouts, has_matching};
use super::pattern_learner::PatternLearner;
use super::patterns::Patterns;
use super::shared::SharedDeadlocks;
use super::subproblem::Subproblem;
use crate::sokoban::solver::board::{Bitboard, Board, Sq, State, Way, Words};

/// The expansions that the first search of one corral gets, beyond those that any problem gets.
const CORRAL_EFFORT: u32 = 16;
/// The work after which the remaining corrals of a position go untested.
const MAX_CORRAL_WORK: u64 = 5_000_000;
/// Pattern learning gets one part in this many of a search's work, and more when it finds something.
const LEARNING_SHARE: u64 = 10;
/// The work that pattern learning waits for: easy levels are solved without it.
const LEARNING_DELAY: i64 = 1_000_000;
/// More patterns than this cost more to look through than they save.
const MAX_PATTERNS: usize = 4096;

/// Why a position is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DeadlockKind<W> {
    /// These boxes can never move again, and not all are on targets.
    Frozen(Bitboard<W>),
    /// With these boxes frozen, the others cannot each reach a target of their own.
    Unmatched(Bitboard<W>),
    /// With these boxes frozen, some targets cannot be filled in any order.
    Unfillable(Bitboard<W>),
    /// These boxes fence in a corral, and cannot all get home even with the rest gone.
    Corral(Bitboard<W>),
}

/// One search's deadlock tests.
pub(crate) struct DeadlockDetector<W> {
    board: Arc<Board<W>>,
    way: Way,
    deadlocks: Arc<SharedDeadlocks<W>>,
    /// A copy of the shared patterns, which can be read without locking.
    patterns: Patterns<W>,
    layouts: FrozenLayouts<W>,
    corral_search: CorralSearch<W>,
    learner: PatternLearner<W>,
    /// The work that pattern learning may still do.
    credit: i64,
    work: u64,
}

impl<W: Words> DeadlockDetector<W> {
    pub fn new(board: Arc<Board<W>>, way: Way, deadlocks: Arc<SharedDeadlocks<W>>) -> Self {
        Self {
            way,
            patterns: Patterns::new(board.grid.len()),
            layouts: FrozenLayouts::new(way),
            corral_search: CorralSearch::new(Arc::clone(&board), way, Arc::clone(&deadlocks)),
            learner: PatternLearner::new(Arc::clone(&board), way),
            credit: -LEARNING_DELAY,
            work: 0,
            deadlocks,
            board,
        }
    }

    /// The boxes that are frozen on targets, unless the position is lost. Cheap tests come first.
    pub fn examine(&mut self, state: &State<W>) -> Result<Bitboard<W>, DeadlockKind<W>> {
        let frozen = self.frozen(&state.boxes)?;
        self.examine_with_frozen(state, &frozen)?;
        Ok(frozen)
    }

    /// The first test of [`examine`](Self::examine).
    #[inline]
    pub fn frozen(&self, boxes: &Bitboard<W>) -> Result<Bitboard<W>, DeadlockKind<W>> {
        let frozen = self.board.frozen(self.way, boxes);
        if frozen.is_within(self.board.targets(self.way)) {
            Ok(frozen)
        } else {
            Err(DeadlockKind::Frozen(frozen))
        }
    }

    /// The other tests, given the `frozen` boxes.
    pub fn examine_with_frozen(
        &mut self,
        state: &State<W>,
        frozen: &Bitboard<W>,
    ) -> Result<(), DeadlockKind<W>> {
        if !self.board.allows_planning() {
            return Ok(());
        }
        let layout = self.layouts.get(&self.board, frozen, &mut self.work);
        if !has_matching(&layout.sources, &(&state.boxes - frozen)) {
            return Err(DeadlockKind::Unmatched(frozen.clone()));
        } else if !layout.is_fillable(state) {
            return Err(DeadlockKind::Unfillable(frozen.clone()));
        }
        self.examine_corrals(state, frozen, self.board.targets(self.way).clone())
    }

    /// Tries each corral alone and then all together. The `wanted` targets have yet to be filled.
    pub fn examine_corrals(
        &mut self,
        state: &State<W>,
        frozen: &Bitboard<W>,
        wanted: Bitboard<W>,
    ) -> Result<(), DeadlockKind<W>> {
        let board = &*self.board;
        let live = &self.layouts.get(board, frozen, &mut self.work).live;
        let closed = &board.floor - &state.boxes - &state.reach;
        let each = board.regions(closed.clone()).filter(|corral| *corral != closed);
        let all = (!closed.is_empty()).then(|| (closed.clone(), 0));
        let limit = self.work + MAX_CORRAL_WORK;
        for (area, effort) in each.map(|corral| (corral, CORRAL_EFFORT)).chain(all) {
            let problem = Subproblem::around(board, state, &area, frozen, &wanted);
            if self.corral_search.is_dead(&problem, live, &self.patterns, effort, &mut self.work) {
                return Err(DeadlockKind::Corral(problem.state.boxes - frozen));
            } else if self.work > limit {
                break;
            }
        }
        Ok(())
    }

    /// Whether `state` holds a pattern that has been learnt.
    #[inline]
    pub fn is_known_dead(&mut self, state: &State<W>) -> bool {
        self.patterns.is_in(state, &mut self.work)
    }

    /// Gives pattern learning its share of the `work` that the search has done, and takes in the
    /// patterns that other searches have found meanwhile.
    pub fn earn(&mut self, work: u64) {
        self.credit += (work / LEARNING_SHARE) as i64;
        self.patterns.catch_up(&self.deadlocks.patterns.lock());
    }

    /// Looks for a new pattern around `centre`, if learning has work to spare. Returns whether
    /// `state` is dead.
    pub fn learn_pattern(&mut self, state: &State<W>, centre: Sq) -> bool {
        if self.credit < 0 {
            return false;
        }
        let (pattern, work) = self.learner.pattern(&self.patterns, state, centre);
        self.work += work;
        self.credit -= if pattern.is_some() { work / 4 } else { work } as i64;
        let Some(pattern) = pattern else { return false };
        let mut all = self.deadlocks.patterns.lock();
        if all.len() < MAX_PATTERNS {
            all.push(pattern);
        }
        self.patterns.catch_up(&all);
        true
    }

    /// The squares from which a box can reach a target while `frozen` stay put.
    pub fn live(&mut self, frozen: &Bitboard<W>) -> &Bitboard<W> {
        &self.layouts.get(&self.board, frozen, &mut self.work).live
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub fn bytes(&self) -> usize {
        self.layouts.bytes
            + self.patterns.bytes()
            + self.learner.bytes()
            + self.corral_search.bytes()
    }
}
