//! One feature-space search over macro moves, from either end of the level.
//!
//! No move is dropped but by a sound test, so running dry proves the level unsolvable.

use std::sync::Arc;

use super::features::{Evaluator, Features};
use super::moves::MoveGenerator;
use super::novelty::NoveltyTable;
use super::tree::{Pick, RatedMove, Tree};
use crate::search::Budget;
use crate::sokoban::solver::board::{Bitboard, MacroMove, State, WALL, Way, Words, key};
use crate::sokoban::solver::deadlock::{DeadlockDetector, pi_corral_boxes};
use crate::sokoban::solver::strategy::{End, SharedTables};
use crate::sokoban::solver::table::{Arrival, Id, StateStore};

pub(super) struct FessSearch<W> {
    shared: Arc<SharedTables<W>>,
    way: Way,
    pub evaluator: Evaluator<W>,
    detector: DeadlockDetector<W>,
    generator: MoveGenerator,
    novelty: Option<NoveltyTable>,
    store: StateStore,
    tree: Tree,
    roots: Vec<State<W>>,
    moves: Vec<RatedMove>,
    best: Option<(Features, Id)>,
    work: u64,
}

impl<W: Words> FessSearch<W> {
    pub fn new(
        shared: Arc<SharedTables<W>>,
        way: Way,
        evaluator: Evaluator<W>,
        novelty: Option<NoveltyTable>,
    ) -> Self {
        Self {
            novelty,
            way,
            detector: shared.detector(way),
            generator: MoveGenerator::new(&shared.board, way),
            store: StateStore::new(&shared.board.grid),
            tree: Tree::new(evaluator.feature_set.cell_mask()),
            roots: shared.board.roots(way),
            moves: Vec::new(),
            best: None,
            work: 0,
            evaluator,
            shared,
        }
    }

    /// Searches until about this much `work` is done, and returns how much it was.
    pub fn advance(&mut self, work: u64, budget: Budget<'_>) -> Result<u64, End> {
        let known = self.tree.len();
        self.work = 0;
        let mut result = Ok(());
        while result.is_ok() && self.work < work {
            result = self.step();
            self.work += 150 + self.detector.take_work();
        }
        self.detector.earn(self.work);
        budget.monitor.add_nodes((self.tree.len() - known) as u64);
        result.map(|()| self.work)
    }

    fn step(&mut self) -> Result<(), End> {
        if let Some(root) = self.roots.pop() {
            let (id, _) = self.store.insert(&root.boxes, root.player());
            if let Ok(frozen) = self.detector.examine(&root) {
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

    fn attempt(&mut self, pick: Pick, next: RatedMove) -> Result<(), End> {
        let MacroMove { from, to, player } = next.macro_move;
        let before = self.store.boxes::<W>(pick.state);
        let boxes = before.moved(from, to);
        self.work += 3 * self.shared.board.flood_work();
        let Ok(frozen) = self.detector.frozen(&boxes) else {
            self.tree.decline(pick);
            return Ok(());
        };
        let state = self.shared.board.state(boxes, player);
        let (id, is_new) = self.store.insert(&state.boxes, state.player());
        let is_known_dead = is_new && self.detector.is_known_dead(&state);
        let mut is_lost =
            || !next.is_reversible && self.detector.examine_with_frozen(&state, &frozen).is_err();
        if !is_new || !is_known_dead && is_lost() {
            self.tree.decline(pick);
            return Ok(());
        } else if is_known_dead || self.detector.learn_pattern(&state, to) {
            self.prune(pick);
            return Ok(());
        }
        let player = self.store.player(pick.state);
        let pushes = match self.way {
            Way::Push => next.macro_move,
            Way::Pull => MacroMove { from: to, to: from, player },
        };
        let arrival = Arrival {
            key: state.key(),
            parent: key(before.words(), player),
            pushes,
            way: self.way,
        };
        if let Some(macro_moves) = self.shared.meeting_table.record(arrival) {
            return Err(End::Solved(macro_moves));
        }
        self.grow(Some(pick), id, &state, &frozen);
        Ok(())
    }

    /// The move led to a dead pattern, which may have been there before it was learnt.
    fn prune(&mut self, pick: Pick) {
        let state = |id| self.store.state(&self.shared.board, id);
        self.work += self.tree.prune(pick, |id| self.detector.is_known_dead(&state(id)));
    }

    fn grow(&mut self, origin: Option<Pick>, id: Id, state: &State<W>, frozen: &Bitboard<W>) {
        let features = self.rate_moves(state, frozen);
        let moved = origin.and_then(|origin| origin.next).map_or(WALL, |next| next.macro_move.to);
        let cell = self.tree.cell(origin, features.rank());
        let repeats = self.novelty.as_mut().map(|novelty| novelty.count(state, cell, moved));
        self.tree.grow(origin, id, features.rank(), repeats, &mut self.moves);
        if self.best.is_none_or(|(best, _)| features.rank() < best.rank()) {
            self.best = Some((features, id));
        }
    }

    fn refill(&mut self, pick: Pick) {
        let state = self.store.state(&self.shared.board, pick.state);
        self.rate_moves(&state, &self.shared.board.frozen(self.way, &state.boxes));
        self.work += 30 * self.moves.len() as u64;
        self.tree.refill(pick, &mut self.moves);
    }

    /// Fills `self.moves` and returns the features of `state`.
    fn rate_moves(&mut self, state: &State<W>, frozen: &Bitboard<W>) -> Features {
        let board = &*self.shared.board;
        let fence =
            (self.way == Way::Push).then(|| pi_corral_boxes(board, state, &board.goals)).flatten();
        let among = fence.as_ref().unwrap_or(&state.boxes);
        self.work += self.generator.generate(board, state, among, self.detector.live(frozen));
        self.moves.clear();
        let (features, work) = self.evaluator.rate(state, &self.generator, &mut self.moves);
        self.work += 500 + work + 10 * self.moves.len() as u64;
        features
    }

    /// The best-ranked position so far.
    pub fn best(&self) -> Option<(Features, State<W>)> {
        self.best.map(|(features, id)| (features, self.store.state(&self.shared.board, id)))
    }

    pub fn bytes(&self) -> usize {
        let novelty = self.novelty.as_ref().map_or(0, NoveltyTable::bytes);
        self.store.bytes()
            + self.tree.bytes()
            + self.detector.bytes()
            + self.evaluator.bytes()
            + novelty
    }
}
