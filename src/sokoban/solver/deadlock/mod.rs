//! Positions that no solution passes through, for pushing and for pulling alike.
//!
//! Every test here is sound: it rests on the fact that taking boxes off the board never makes the
//! others harder to bring home. So a search that uses them and runs dry is a proof.

mod corral;
mod prover;
mod terrain;
mod verdicts;

use std::sync::Arc;

pub(crate) use self::corral::urgent_boxes;
use self::prover::{Problem, Prover};
use self::terrain::Terrains;
pub(crate) use self::terrain::has_matching;
pub(crate) use self::verdicts::Verdicts;
use super::bits::{Bits, Words};
use super::board::{Board, State};
use super::grid::Way;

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

/// One search's deadlock tests. What it proves goes into verdicts that all searches share.
pub(crate) struct Examiner<W> {
    board: Arc<Board<W>>,
    way: Way,
    terrains: Terrains<W>,
    prover: Prover<W>,
    work: u64,
}

impl<W: Words> Examiner<W> {
    pub fn new(board: Arc<Board<W>>, way: Way, verdicts: Arc<Verdicts<W>>) -> Self {
        let prover = Prover::new(Arc::clone(&board), way, verdicts);
        Self { board, way, terrains: Terrains::new(way), prover, work: 0 }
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
        match frozen.is_within(self.board.targets(self.way)) {
            true => Ok(frozen),
            false => Err(Deadlock::Frozen(frozen)),
        }
    }

    /// The other tests, given the `frozen` boxes.
    pub fn examine_thawed(
        &mut self,
        state: &State<W>,
        frozen: &Bits<W>,
    ) -> Result<(), Deadlock<W>> {
        let board = &*self.board;
        let terrain = self.terrains.get(board, frozen, &mut self.work);
        if !terrain.has_matching(&(&state.boxes - frozen)) {
            return Err(Deadlock::Unmatched(frozen.clone()));
        } else if !terrain.is_fillable(state) {
            return Err(Deadlock::Unfillable(frozen.clone()));
        }
        self.examine_corrals(state, frozen, true)
    }

    /// The test of corrals alone. Unless the position `is_whole`, its goals need not all be filled.
    pub fn examine_corrals(
        &mut self,
        state: &State<W>,
        frozen: &Bits<W>,
        is_whole: bool,
    ) -> Result<(), Deadlock<W>> {
        let board = &*self.board;
        let terrain = self.terrains.get(board, frozen, &mut self.work);
        let closed = &board.floor - &state.boxes - &state.reach;
        let mut refute = |area: &Bits<W>, effort: u32| {
            let mut problem = Problem::around(board, self.way, state, area, frozen);
            if !is_whole {
                problem.owed = super::grid::WALL;
            }
            match self.prover.is_dead(&problem, &terrain.live, effort, &mut self.work) {
                true => Err(Deadlock::Corral(problem.state.boxes - frozen)),
                false => Ok(()),
            }
        };
        for corral in board.regions(closed.clone()) {
            if corral != closed {
                refute(&corral, 16)?;
            }
        }
        if closed.is_empty() { Ok(()) } else { refute(&closed, 0) }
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
        self.terrains.bytes()
    }
}
