//! One feature-space search over macro moves, from either end of the level.
//!
//! No move is dropped but by a sound test, so running dry proves the level unsolvable, unless the
//! search is local, goes by rank or starts from another position.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::features::{Evaluator, FeatureSet, Features, Guide};
use super::moves::{GeneratedMove, MoveGenerator};
use super::novelty::{NoveltyTable, Similarity};
use super::tree::{Pick, Rank, RatedMove, Tree, Weighing};
use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, State, Way, Words, key, scramble};
use crate::sokoban::solver::deadlock::{DeadlockDetector, pi_corral_boxes};
use crate::sokoban::solver::heuristic::{COST_PER_BOX, bits, surroundings};
use crate::sokoban::solver::strategy::{End, SharedTables};
use crate::sokoban::solver::table::{Arrival, Id, StateStore};

/// A single step may list a macro move from each box to each square, describe it, rate it, and store
/// it in the tree. The tables of distances and of the plan grow in the same way.
const BYTES_PER_MOVE: usize = size_of::<GeneratedMove>() + 2 * size_of::<RatedMove>() + 36;
/// The marks, costs and zones that a search keeps for each square.
const BYTES_PER_SQUARE: usize = 72;
/// A local search moves at least this many boxes, if so many can move.
const LOCAL_BOXES: usize = 10;
/// Where the policy alone guides, a position that is twice as familiar costs this many bits more.
const FAMILIARITY: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub way: Way,
    pub feature_set: FeatureSet,
    /// The novelty that it counts, if any.
    pub similarity: Option<Similarity>,
    pub salt: u64,
}

/// The number that decides a round's random choices. In the first round of the default seed it is
/// zero, which stands for no shuffling.
pub(super) fn salt(seed: u64, round: u32) -> u64 {
    if (seed, round) == (0, 0) { 0 } else { scramble(scramble(seed) ^ u64::from(round)) }
}

/// The best-ranked position so far.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub features: Features,
    pub state: Id,
    node: usize,
}

pub(super) struct FessSearch<W> {
    shared: Arc<SharedTables<W>>,
    way: Way,
    pub evaluator: Evaluator<W>,
    detector: DeadlockDetector<W>,
    generator: MoveGenerator,
    novelty: Option<NoveltyTable>,
    /// The [`surroundings`] of the moves that a search by rank has made since it last gained.
    tried: FxHashSet<u64>,
    pub store: StateStore,
    tree: Tree,
    /// The positions that the search has yet to start from.
    pub roots: Vec<State<W>>,
    moves: Vec<RatedMove>,
    pub best: Option<Best>,
    /// How often a position has beaten all before it by more than a tie-break.
    pub gains: u32,
    /// The work of the latest [`advance`](Self::advance).
    pub work: u64,
}

impl<W: Words> FessSearch<W> {
    /// A search that passes through each of `layouts`.
    pub fn new(
        shared: &Arc<SharedTables<W>>,
        setup: Setup,
        layouts: &[Bitboard<W>],
        budget: Budget<'_>,
    ) -> Result<Self, Stop> {
        let Setup { way, feature_set, similarity, salt } = setup;
        let board = &shared.board;
        let weighing =
            if feature_set.guide.has_advisors() { Weighing::Advice } else { Weighing::Cost };
        Ok(Self {
            shared: Arc::clone(shared),
            way,
            evaluator: Evaluator::new(shared, way, feature_set, layouts, salt, budget)?,
            detector: shared.detector(way),
            generator: MoveGenerator::new(board, way),
            novelty: similarity.map(|kind| NoveltyTable::new(board, kind, salt)),
            tried: FxHashSet::default(),
            store: StateStore::new(&board.grid),
            tree: Tree::new(feature_set.cell_mask(), weighing),
            roots: board.roots(way),
            moves: Vec::new(),
            best: None,
            gains: 0,
            work: 0,
        })
    }

    /// The work that [`new`](Self::new) does.
    pub fn setup_work(board: &Board<W>) -> u64 {
        50 * board.grid.boxes.len() as u64 * board.flood_work()
    }

    /// The memory that its next step may take.
    pub fn working_space(board: &Board<W>) -> usize {
        board.grid.boxes.len() * board.live.count() * BYTES_PER_MOVE
            + board.grid.len() * BYTES_PER_SQUARE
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
                self.grow(None, id, &root, &frozen, self.novelty.is_some().then_some(0));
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
        let Some((id, state, frozen)) = self.play(pick, next) else {
            self.tree.decline(pick);
            return Ok(());
        };
        if self.detector.is_known_dead(&state) {
            self.prune(pick);
            return Ok(());
        }
        let repeats = self.novelty.as_mut().map(|table| {
            let cell = self.tree.cell(Some(pick), next.rank);
            table.count(&self.shared.board, &state, cell, next.macro_move)
        });
        if repeats.is_some() && self.postpone(pick, id, next.rank, repeats) {
            return self.record(pick, next.macro_move, &state);
        }
        if !next.is_reversible && self.detector.examine_with_frozen(&state, &frozen).is_err() {
            self.tree.decline(pick);
        } else if self.detector.learn_pattern(&state, next.macro_move.to) {
            self.prune(pick);
        } else {
            self.record(pick, next.macro_move, &state)?;
            self.grow(Some(pick), id, &state, &frozen, repeats);
        }
        Ok(())
    }

    /// Stores the position after the `next` move, and returns it with its frozen boxes. `None` if it
    /// freezes or has been tried.
    fn play(&mut self, pick: Pick, next: RatedMove) -> Option<(Id, State<W>, Bitboard<W>)> {
        let MacroMove { from, to, player } = next.macro_move;
        let boxes = self.store.boxes::<W>(pick.state).moved(from, to);
        self.work += 3 * self.shared.board.flood_work();
        let frozen = self.detector.frozen(&boxes).ok()?;
        let state = self.shared.board.state(boxes, player);
        if self.is_repeat(&state, next) {
            return None;
        }
        let (id, is_new) = self.store.insert(&state.boxes, state.player());
        is_new.then_some((id, state, frozen))
    }

    /// Files `state`, which the `last` move led to, in the meeting table. A meeting ends the search.
    fn record(&self, pick: Pick, last: MacroMove, state: &State<W>) -> Result<(), End> {
        let (boxes, player) = (self.store.boxes::<W>(pick.state), self.store.player(pick.state));
        let pushes = match self.way {
            Way::Push => last,
            Way::Pull => MacroMove { from: last.to, to: last.from, player },
        };
        let parent = key(boxes.words(), player);
        let arrival = Arrival { key: state.key(), parent, pushes, way: self.way };
        self.shared.meeting_table.record(arrival).map_or(Ok(()), |moves| Err(End::Solved(moves)))
    }

    /// Leaves a familiar position's moves and deadlock tests until its turn comes. Says whether it did.
    fn postpone(&mut self, pick: Pick, id: Id, rank: Rank, repeats: Option<u32>) -> bool {
        self.work += 200 + 2 * self.shared.board.flood_work();
        self.best.is_some_and(|best| best.features.rank() <= rank)
            && self.weight(rank, repeats).is_some_and(|it| self.tree.postpone(pick, id, rank, it))
    }

    /// The weight of a position that is like so many `repeats` before it, unless its path decides that.
    fn weight(&self, rank: Rank, repeats: Option<u32>) -> Option<u32> {
        match self.evaluator.feature_set.guide {
            Guide::Policy => {
                let familiarity = bits(1 + u64::from(repeats.unwrap_or(0)));
                Some(COST_PER_BOX * Features::distance_in(rank) + FAMILIARITY * familiarity)
            }
            Guide::Rank => Some(0),
            Guide::Advisors | Guide::Both => repeats,
        }
    }

    /// Whether a search by rank leaves out the move that led to `state`. It keeps any that is the
    /// best so far.
    fn is_repeat(&mut self, state: &State<W>, last: RatedMove) -> bool {
        self.evaluator.feature_set.guide == Guide::Rank
            && !self.tried.insert(surroundings(&self.shared.board, state, last.macro_move))
            && self.best.is_some_and(|best| best.features.rank() <= last.rank)
    }

    /// Drops the positions on the way to `pick` that hold a dead pattern, which may have been learnt
    /// since. A postponed position is dead itself.
    fn prune(&mut self, pick: Pick) {
        let state = |id| self.store.state(&self.shared.board, id);
        let is_dead =
            |id| pick.is_postponed && id == pick.state || self.detector.is_known_dead(&state(id));
        self.work += self.tree.prune(pick, is_dead);
    }

    fn grow(
        &mut self,
        origin: Option<Pick>,
        id: Id,
        state: &State<W>,
        frozen: &Bitboard<W>,
        repeats: Option<u32>,
    ) {
        let before = self.before(origin.map_or(id, |it| it.state));
        let features = self.rate_moves(before.as_ref().unwrap_or(state), state, frozen);
        let weight = self.weight(features.rank(), repeats);
        self.tree.grow(origin, id, features.rank(), weight, &mut self.moves);
        if self.best.is_none_or(|best| features.rank() < best.features.rank()) {
            let main = |it: Features| (it.distance(), it.regions, it.loops);
            if self.best.is_none_or(|best| main(features) < main(best.features)) {
                self.gains += 1;
                self.tried.clear();
            }
            self.best = Some(Best { features, state: id, node: self.tree.len() - 1 });
        }
    }

    fn refill(&mut self, pick: Pick) {
        let state = self.store.state(&self.shared.board, pick.state);
        let frozen = self.shared.board.frozen(self.way, &state.boxes);
        if pick.is_postponed
            && (self.detector.is_known_dead(&state)
                || self.detector.examine_with_frozen(&state, &frozen).is_err())
        {
            return self.prune(pick);
        }
        let before = self.before(self.tree.state_before(pick));
        self.rate_moves(before.as_ref().unwrap_or(&state), &state, &frozen);
        if !pick.is_postponed {
            self.work += 30 * self.moves.len() as u64;
        }
        self.tree.refill(pick, &mut self.moves);
    }

    /// The state `id`, if there is a policy. Nothing else looks at where a position came from.
    fn before(&self, id: Id) -> Option<State<W>> {
        self.evaluator.policy.is_some().then(|| self.store.state(&self.shared.board, id))
    }

    /// The moves from `state`, which came from the one `before`, and what the policy is told of them.
    #[cfg(any(test, feature = "train"))]
    pub fn describe(
        &mut self,
        before: &State<W>,
        state: &State<W>,
    ) -> Option<(&[RatedMove], &super::policy::Description)> {
        self.rate_moves(before, state, &self.shared.board.frozen(self.way, &state.boxes));
        Some((&self.moves, &self.evaluator.policy.as_ref()?.describer.description))
    }

    /// Fills `self.moves` and returns the features of `state`.
    fn rate_moves(
        &mut self,
        before: &State<W>,
        state: &State<W>,
        frozen: &Bitboard<W>,
    ) -> Features {
        let board = &*self.shared.board;
        let fence =
            (self.way == Way::Push).then(|| pi_corral_boxes(board, state, &board.goals)).flatten();
        let local = || self.evaluator.feature_set.local.then(|| self.near_misplaced(state));
        let among = fence.or_else(local);
        let among = among.as_ref().unwrap_or(&state.boxes);
        self.work += self.generator.generate(board, state, among, self.detector.live(frozen));
        self.moves.clear();
        let (features, work) = self.evaluator.rate(before, state, &self.generator, &mut self.moves);
        self.work += 500 + work + 10 * self.moves.len() as u64;
        features
    }

    /// The squares around those where `state` differs from the plan's end.
    fn near_misplaced(&self, state: &State<W>) -> Bitboard<W> {
        let board = &*self.shared.board;
        let movable = board.all_movable(self.way, state);
        let mut area = &state.boxes ^ self.evaluator.plan.last();
        loop {
            let wider = board.widened(&area);
            if wider == area || (&wider & &movable).count() >= LOCAL_BOXES.min(movable.count()) {
                return if wider.is_empty() { movable } else { wider };
            }
            area = wider;
        }
    }

    /// The position that lies so many `percent` of the way from the root to the best.
    pub fn towards_best(&self, percent: usize) -> Option<State<W>> {
        let path = self.tree.path(self.best?.node);
        Some(self.store.state(&self.shared.board, path[(path.len() - 1) * (100 - percent) / 100]))
    }

    pub fn bytes(&self) -> usize {
        let novelty = self.novelty.as_ref().map_or(0, NoveltyTable::bytes);
        self.store.bytes()
            + self.tree.bytes()
            + self.detector.bytes()
            + novelty
            + 2 * size_of::<u64>() * self.tried.capacity()
    }
}
