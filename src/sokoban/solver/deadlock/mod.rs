//! Positions that no solution passes through, for pushing and for pulling alike.
//!
//! Every test here is sound: it rests on the fact that taking boxes off the board never makes the
//! others harder to bring home. So a search that uses them and runs dry is a proof.

mod corral;
mod patterns;
mod probe;
mod prover;
mod terrain;
mod verdicts;

use std::sync::Arc;

use parking_lot::Mutex;

pub(crate) use self::corral::{urgent_boxes, useful_steps};
use self::patterns::Patterns;
use self::probe::Probe;
use self::prover::{Problem, Prover};
use self::terrain::Terrains;
pub(crate) use self::terrain::has_matching;
use self::verdicts::Verdicts;
use super::bits::{Bits, Words};
use super::board::{Board, State};
use super::grid::{Sq, Way};

/// The expansions that the first search of one corral gets, beyond those that any problem gets.
const CORRAL_EFFORT: u32 = 16;
/// The work after which the remaining corrals of a position go untested.
const MAX_CORRAL_WORK: u64 = 5_000_000;
/// Probes get one part in this many of a search's work, and more when they find something.
const PROBE_SHARE: u64 = 10;
/// The work that probes wait for at first: easy levels are solved without them.
const PROBE_DELAY: i64 = 1_000_000;
/// More patterns than this cost more to look through than they save.
const MAX_PATTERNS: usize = 4096;

/// Why a position is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deadlock<W> {
    /// These boxes can never move again, and not all are on targets.
    Frozen(Bits<W>),
    /// With these boxes frozen, the others cannot each reach a target of their own.
    Unmatched(Bits<W>),
    /// With these boxes frozen, some targets cannot be filled in any order.
    Unfillable(Bits<W>),
    /// These boxes fence in a corral, and cannot all get home even with the rest gone.
    Corral(Bits<W>),
}

/// What the searches of one direction have proved, for all of them to use.
pub(crate) struct Lore<W> {
    verdicts: Verdicts<W>,
    patterns: Mutex<Vec<State<W>>>,
}

impl<W: Words> Lore<W> {
    /// For sets of squares like `sample`.
    pub fn new(sample: &Bits<W>) -> Self {
        Self { verdicts: Verdicts::new(sample), patterns: Mutex::default() }
    }

    pub fn bytes(&self) -> usize {
        let patterns = self.patterns.lock();
        self.verdicts.bytes()
            + patterns.first().map_or(0, |one| 2 * one.boxes.bytes() * patterns.len())
    }
}

/// One search's deadlock tests.
pub(crate) struct Examiner<W> {
    board: Arc<Board<W>>,
    way: Way,
    lore: Arc<Lore<W>>,
    /// A copy of the lore's, which can be read without locking.
    patterns: Patterns<W>,
    terrains: Terrains<W>,
    prover: Prover<W>,
    probe: Probe<W>,
    /// The work that probes may still do.
    credit: i64,
    work: u64,
}

impl<W: Words> Examiner<W> {
    pub fn new(board: Arc<Board<W>>, way: Way, lore: Arc<Lore<W>>) -> Self {
        Self {
            way,
            patterns: Patterns::new(board.grid.len()),
            terrains: Terrains::new(way),
            prover: Prover::new(Arc::clone(&board), way, Arc::clone(&lore)),
            probe: Probe::new(Arc::clone(&board), way),
            credit: -PROBE_DELAY,
            work: 0,
            lore,
            board,
        }
    }

    /// The boxes that are frozen on targets, unless the position is lost. Cheap tests come first.
    pub fn examine(&mut self, state: &State<W>) -> Result<Bits<W>, Deadlock<W>> {
        let frozen = self.frozen(&state.boxes)?;
        self.examine_thawed(state, &frozen)?;
        Ok(frozen)
    }

    /// The first test of [`examine`](Self::examine).
    #[inline]
    pub fn frozen(&self, boxes: &Bits<W>) -> Result<Bits<W>, Deadlock<W>> {
        let frozen = self.board.frozen(self.way, boxes);
        if frozen.is_within(self.board.targets(self.way)) {
            Ok(frozen)
        } else {
            Err(Deadlock::Frozen(frozen))
        }
    }

    /// The other tests, given the `frozen` boxes.
    pub fn examine_thawed(
        &mut self,
        state: &State<W>,
        frozen: &Bits<W>,
    ) -> Result<(), Deadlock<W>> {
        if !self.board.allows_study() {
            return Ok(());
        }
        let terrain = self.terrains.get(&self.board, frozen, &mut self.work);
        if !terrain.has_matching(&(&state.boxes - frozen)) {
            return Err(Deadlock::Unmatched(frozen.clone()));
        } else if !terrain.is_fillable(state) {
            return Err(Deadlock::Unfillable(frozen.clone()));
        }
        self.examine_corrals(state, frozen, self.board.targets(self.way).clone())
    }

    /// Tries each corral alone and then all together. The `wanted` targets have yet to be filled.
    pub fn examine_corrals(
        &mut self,
        state: &State<W>,
        frozen: &Bits<W>,
        wanted: Bits<W>,
    ) -> Result<(), Deadlock<W>> {
        let board = &*self.board;
        let live = &self.terrains.get(board, frozen, &mut self.work).live;
        let closed = &board.floor - &state.boxes - &state.reach;
        let each = board.regions(closed.clone()).filter(|corral| *corral != closed);
        let all = (!closed.is_empty()).then(|| (closed.clone(), 0));
        let limit = self.work + MAX_CORRAL_WORK;
        for (area, effort) in each.map(|corral| (corral, CORRAL_EFFORT)).chain(all) {
            let problem = Problem::around(board, state, &area, frozen, &wanted);
            if self.prover.is_dead(&problem, live, &self.patterns, effort, &mut self.work) {
                return Err(Deadlock::Corral(problem.state.boxes - frozen));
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

    /// Gives probes their share of the `work` that the search has done, and takes in the patterns
    /// that other searches have found meanwhile.
    pub fn earn(&mut self, work: u64) {
        self.credit += (work / PROBE_SHARE) as i64;
        self.patterns.catch_up(&self.lore.patterns.lock());
    }

    /// Looks for a new pattern around `centre`, if probes have work to spare. Returns whether
    /// `state` is dead.
    pub fn probe(&mut self, state: &State<W>, centre: Sq) -> bool {
        if self.credit < 0 {
            return false;
        }
        let (pattern, work) = self.probe.pattern(&self.patterns, state, centre);
        self.work += work;
        self.credit -= if pattern.is_some() { work / 4 } else { work } as i64;
        let Some(pattern) = pattern else { return false };
        let mut all = self.lore.patterns.lock();
        if all.len() < MAX_PATTERNS {
            all.push(pattern);
        }
        self.patterns.catch_up(&all);
        true
    }

    /// The squares from which a box can reach a target while `frozen` stay put.
    pub fn live(&mut self, frozen: &Bits<W>) -> &Bits<W> {
        &self.terrains.get(&self.board, frozen, &mut self.work).live
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    pub fn bytes(&self) -> usize {
        self.terrains.bytes() + self.patterns.bytes() + self.probe.bytes() + self.prover.bytes()
    }
}
