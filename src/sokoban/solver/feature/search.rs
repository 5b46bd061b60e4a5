//! One feature-space search over macro moves, from either end of the level.
//!
//! No move is dropped but by a sound test, so running dry proves the level unsolvable.

use std::sync::Arc;

use super::census::Census;
use super::guide::{Features, Guide};
use super::hauls::Hauler;
use super::tree::{Move, Pick, Tree};
use crate::search::Budget;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::{State, key};
use crate::sokoban::solver::commons::Commons;
use crate::sokoban::solver::deadlock::{Examiner, urgent_boxes};
use crate::sokoban::solver::grid::{Haul, WALL, Way};
use crate::sokoban::solver::lane::End;
use crate::sokoban::solver::store::{Id, Store};
use crate::sokoban::solver::trails::Footprint;

pub(super) struct FeatureSearch<W> {
    commons: Arc<Commons<W>>,
    way: Way,
    pub guide: Guide<W>,
    examiner: Examiner<W>,
    hauler: Hauler,
    census: Option<Census>,
    store: Store,
    tree: Tree,
    roots: Vec<State<W>>,
    moves: Vec<Move>,
    best: Option<(Features, Id)>,
    work: u64,
}

impl<W: Words> FeatureSearch<W> {
    pub fn new(
        commons: Arc<Commons<W>>,
        way: Way,
        guide: Guide<W>,
        census: Option<Census>,
    ) -> Self {
        Self {
            census,
            way,
            examiner: commons.examiner(way),
            hauler: Hauler::new(&commons.board, way),
            store: Store::new(&commons.board.grid),
            tree: Tree::new(guide.style.cell_mask()),
            roots: commons.board.roots(way),
            moves: Vec::new(),
            best: None,
            work: 0,
            guide,
            commons,
        }
    }

    /// Searches until about this much `work` is done, and returns how much it was.
    pub fn advance(&mut self, work: u64, budget: Budget<'_>) -> Result<u64, End> {
        let known = self.tree.len();
        self.work = 0;
        let mut result = Ok(());
        while result.is_ok() && self.work < work {
            result = self.step();
            self.work += 150 + self.examiner.take_work();
        }
        self.examiner.earn(self.work);
        budget.monitor.add_nodes((self.tree.len() - known) as u64);
        result.map(|()| self.work)
    }

    fn step(&mut self) -> Result<(), End> {
        if let Some(root) = self.roots.pop() {
            let (id, _) = self.store.insert(&root.boxes, root.player());
            if let Ok(frozen) = self.examiner.examine(&root) {
                self.grow(None, id, &root, &frozen);
            }
        } else {
            let pick = self.tree.pick().ok_or(End::Unsolvable)?;
            match pick.next {
                Some(next) => self.attempt(pick, next)?,
                None => self.refill(pick),
            }
        }
        Ok(())
    }

    fn attempt(&mut self, pick: Pick, next: Move) -> Result<(), End> {
        let Haul { from, to, player } = next.haul;
        let before = self.store.boxes::<W>(pick.state);
        let boxes = before.moved(from, to);
        self.work += 3 * self.commons.board.flood_work();
        let Ok(frozen) = self.examiner.frozen(&boxes) else {
            self.tree.decline(pick);
            return Ok(());
        };
        let state = self.commons.board.state(boxes, player);
        let (id, is_new) = self.store.insert(&state.boxes, state.player());
        let is_known_dead = is_new && self.examiner.is_known_dead(&state);
        let mut is_lost =
            || !next.is_reversible && self.examiner.examine_thawed(&state, &frozen).is_err();
        if !is_new || !is_known_dead && is_lost() {
            self.tree.decline(pick);
            return Ok(());
        } else if is_known_dead || self.examiner.probe(&state, to) {
            self.prune(pick);
            return Ok(());
        }
        let player = self.store.player(pick.state);
        let pushes = match self.way {
            Way::Push => next.haul,
            Way::Pull => Haul { from: to, to: from, player },
        };
        let print = Footprint {
            key: state.key(),
            parent: key(before.words(), player),
            pushes,
            way: self.way,
        };
        if let Some(hauls) = self.commons.trails.record(print) {
            return Err(End::Solved(hauls));
        }
        self.grow(Some(pick), id, &state, &frozen);
        Ok(())
    }

    /// The move led to a dead pattern, which may have been there before it was learnt.
    fn prune(&mut self, pick: Pick) {
        let state = |id| self.commons.board.state(self.store.boxes(id), self.store.player(id));
        self.work += self.tree.prune(pick, |id| self.examiner.is_known_dead(&state(id)));
    }

    fn grow(&mut self, origin: Option<Pick>, id: Id, state: &State<W>, frozen: &Bits<W>) {
        let features = self.rate_moves(state, frozen);
        let moved = origin.and_then(|origin| origin.next).map_or(WALL, |next| next.haul.to);
        let cell = self.tree.cell(origin, features.rank());
        let staleness = self.census.as_mut().map(|census| census.count(state, cell, moved));
        self.tree.grow(origin, id, features.rank(), staleness, &mut self.moves);
        if self.best.is_none_or(|(best, _)| features.rank() < best.rank()) {
            self.best = Some((features, id));
        }
    }

    fn refill(&mut self, pick: Pick) {
        let state = self.state(pick.state);
        self.rate_moves(&state, &self.commons.board.frozen(self.way, &state.boxes));
        self.work += 30 * self.moves.len() as u64;
        self.tree.refill(pick, &mut self.moves);
    }

    /// Fills `self.moves` and returns the features of `state`.
    fn rate_moves(&mut self, state: &State<W>, frozen: &Bits<W>) -> Features {
        let board = &*self.commons.board;
        let urgent =
            (self.way == Way::Push).then(|| urgent_boxes(board, state, &board.goals)).flatten();
        let among = urgent.as_ref().unwrap_or(&state.boxes);
        self.work += self.hauler.generate(board, state, among, self.examiner.live(frozen));
        self.moves.clear();
        let (features, work) = self.guide.rate(state, &self.hauler, &mut self.moves);
        self.work += 500 + work + 10 * self.moves.len() as u64;
        features
    }

    fn state(&self, id: Id) -> State<W> {
        self.commons.board.state(self.store.boxes(id), self.store.player(id))
    }

    /// The best-ranked position so far.
    pub fn best(&self) -> Option<(Features, State<W>)> {
        self.best.map(|(features, id)| (features, self.state(id)))
    }

    pub fn bytes(&self) -> usize {
        let census = self.census.as_ref().map_or(0, Census::bytes);
        self.store.bytes() + self.tree.bytes() + self.examiner.bytes() + self.guide.bytes() + census
    }
}
