//! Finds a packing plan by playing an easier game from the other end.
//!
//! Boxes are pulled off the goals, and a box that gets to a start square vanishes and uses that
//! square up. Read backwards, the best line of play says in which order to fill the goals and
//! where to park boxes on the way. With pushes for pulls, it plans a backward search likewise.

use std::sync::Arc;

use crate::search::ancestors;
use crate::sokoban::solver::board::{
    Bitboard, BoxReach, MacroMove, Sq, State, WALL, Way, Words, scramble, target_distances,
};
use crate::sokoban::solver::deadlock::{DeadlockDetector, has_matching};
use crate::sokoban::solver::fess::moves::{Connectivity, GeneratedMove, MoveGenerator};
use crate::sokoban::solver::fess::novelty::{NoveltyTable, Similarity};
use crate::sokoban::solver::fess::tree::{
    Advisors, Pick, Rank, RatedMove, Tree, Weighing, advice, rank,
};
use crate::sokoban::solver::strategy::SharedTables;
use crate::sokoban::solver::table::{Id, StateStore};

/// Boxes left, regions, boxes not yet moved, closed loops.
const CELL_MASK: Rank = !0 << 24;

// The advisors want a box gone, a box moved off its square, fewer regions and fewer closed loops.
const SINK: Advisors = 1;
const CLEARING: Advisors = 1 << 1;
const CONNECTIVITY: Advisors = 1 << 2;
const ROOM_CONNECTIVITY: Advisors = 1 << 3;

/// Which of the unused start squares let a box vanish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sink {
    /// The largest group between which boxes can travel. Boxes that start in awkward places are
    /// then planned to be packed first.
    Largest,
    /// All that are clear of the goals, for levels whose boxes are spread among them.
    Any,
}

struct PlanNode<W> {
    parent: Id,
    /// The move of one box that led here.
    from: Sq,
    to: Sq,
    /// The start squares that no box has used up.
    unused: Bitboard<W>,
}

pub(crate) struct Planner<W> {
    shared: Arc<SharedTables<W>>,
    /// The way that the planner plays, opposite to the search that it plans for.
    way: Way,
    sink: Sink,
    salt: u64,
    detector: DeadlockDetector<W>,
    generator: MoveGenerator,
    novelty: Option<NoveltyTable>,
    store: StateStore,
    nodes: Vec<PlanNode<W>>,
    tree: Tree,
    roots: Vec<State<W>>,
    /// For each start square, the squares from which a box can get to it.
    sources: Vec<(Sq, Bitboard<W>)>,
    /// For each square, the steps from the nearest square that a box begins on.
    remoteness: Vec<u16>,
    moves: Vec<RatedMove>,
    best: Option<(Rank, Id)>,
    /// Whether the plan is complete, or cannot get better.
    pub is_finished: bool,
    work: u64,
}

impl<W: Words> Planner<W> {
    /// A planner for a search in the `planned` way. A `salt` other than 0 breaks ties at random.
    pub fn new(shared: Arc<SharedTables<W>>, planned: Way, sink: Sink, salt: u64) -> Self {
        let (board, way) = (&shared.board, planned.opposite());
        let box_reach = BoxReach::new(board, &board.set([]));
        let source = |target| (target, box_reach.of(planned, &board.set([target])));
        Self {
            way,
            sink,
            salt,
            detector: shared.detector(way),
            generator: MoveGenerator::new(board, way),
            novelty: None,
            store: StateStore::new(&board.grid),
            nodes: Vec::new(),
            tree: Tree::new(CELL_MASK, Weighing::Advice),
            roots: board.roots(way),
            sources: board.targets(way).iter().map(source).collect(),
            remoteness: target_distances(&board.grid, planned),
            moves: Vec::new(),
            best: None,
            is_finished: false,
            work: 0,
            shared,
        }
    }

    /// Makes the planner prefer positions unlike the earlier ones. That gets it through tight goal
    /// rooms, but its plans wander more.
    pub(in crate::sokoban::solver::fess) fn prefer_novelty(&mut self, similarity: Similarity) {
        self.novelty = Some(NoveltyTable::new(&self.shared.board, similarity, self.salt));
    }

    /// Tries one move and returns the work done.
    pub fn step(&mut self) -> u64 {
        self.work = 150 + 3 * self.shared.board.flood_work();
        if let Some(root) = self.roots.pop() {
            self.visit(None, root, self.shared.board.targets(self.way).clone());
        } else if let Some(pick) = self.tree.pick() {
            self.attempt(pick);
        } else {
            self.is_finished = true;
        }
        self.work + self.detector.take_work()
    }

    fn attempt(&mut self, pick: Pick) {
        let mut boxes = self.store.boxes::<W>(pick.state);
        let mut unused = self.nodes[pick.state as usize].unused.clone();
        let Some(RatedMove { macro_move, advisors, .. }) = pick.next else {
            let state = self.shared.board.state(boxes, self.store.player(pick.state));
            self.rate_moves(&state, &unused);
            return self.tree.refill(pick, &mut self.moves);
        };
        boxes.remove(macro_move.from);
        if advisors & SINK == 0 {
            boxes.insert(macro_move.to);
        } else {
            unused.remove(macro_move.to);
        }
        let state = self.shared.board.state(boxes, macro_move.player);
        if !self.visit(Some(pick), state, unused) {
            self.tree.decline(pick);
        }
    }

    /// Adds a node for `state`, unless it is known or lost.
    fn visit(&mut self, origin: Option<Pick>, state: State<W>, unused: Bitboard<W>) -> bool {
        let frozen = self.shared.board.frozen(self.way, &state.boxes);
        if !frozen.is_within(&unused) || !self.is_matched(&state.boxes, &unused) {
            return false;
        }
        let (id, is_new) = self.store.insert(&state.boxes, state.player());
        if !is_new {
            return false;
        }
        let taken = origin.and_then(|pick| Some((pick.state, pick.next?.macro_move)));
        let (parent, last) = taken.unwrap_or((id, MacroMove::default()));
        self.nodes.push(PlanNode { parent, from: last.from, to: last.to, unused: unused.clone() });
        if self.detector.examine_corrals(&state, &frozen, frozen.cleared()).is_err() {
            return false;
        }
        let rank = self.rate_moves(&state, &unused);
        let (board, cell) = (&self.shared.board, self.tree.cell(origin, rank));
        let repeats = self.novelty.as_mut().map(|table| table.count(board, &state, cell, last));
        self.tree.grow(origin, id, rank, repeats, &mut self.moves);
        self.is_finished = state.boxes.is_within(&unused)
            && (self.way == Way::Push || state.reach.has(board.grid.player));
        if self.is_finished || self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, id));
        }
        true
    }

    fn is_matched(&self, boxes: &Bitboard<W>, unused: &Bitboard<W>) -> bool {
        let open = self.sources.iter().filter(|(target, _)| unused.has(*target));
        has_matching(&open.map(|(_, source)| source.clone()).collect::<Vec<_>>(), boxes)
    }

    /// The squares on which a box vanishes.
    fn sink(&mut self, state: &State<W>, unused: &Bitboard<W>) -> Bitboard<W> {
        let board = &*self.shared.board;
        let mut rest = unused - &state.boxes;
        if self.sink == Sink::Any {
            let clear = &rest - board.targets(self.way.opposite()) - &board.beside(&state.boxes);
            return if clear.is_empty() { rest } else { clear };
        }
        let box_reach = BoxReach::new(board, &state.boxes);
        let mut largest = rest.cleared();
        self.work += 20 * board.flood_work();
        while let Some(square) = rest.first().filter(|_| rest.count() > largest.count()) {
            let seed = board.set([square]);
            let group = box_reach.of(Way::Push, &seed) & &box_reach.of(Way::Pull, &seed) & &rest;
            self.work += 10 * board.flood_work();
            rest -= &group;
            if group.count() > largest.count() {
                largest = group;
            }
        }
        if largest.count() == 1 { unused - &state.boxes } else { largest }
    }

    /// Fills `self.moves` and returns the rank of `state`. If any box can vanish, no other kind of
    /// move is tried.
    fn rate_moves(&mut self, state: &State<W>, unused: &Bitboard<W>) -> Rank {
        let sink = self.sink(state, unused);
        let board = &*self.shared.board;
        self.work += 500 + self.generator.generate(board, state, &state.boxes, &board.live);
        let by_box = self.generator.moves.chunk_by(|a, b| a.macro_move.from == b.macro_move.from);
        self.moves =
            by_box.filter_map(|moves| self.vanishing(moves, state, unused, &sink)).collect();
        self.work += 5 * board.flood_work() * self.moves.len() as u64;

        let homes = board.targets(self.way.opposite());
        let remoteness = |square: Sq| u32::from(self.remoteness[square as usize]);
        let (left, unmoved) = (state.boxes.count() as u32, (&state.boxes & homes).count() as u32);
        let (now, spread) =
            (self.generator.connectivity, state.boxes.iter().map(remoteness).sum::<u32>());
        let rank_of = |Connectivity { regions, loops }, unmoved: u32, spread: u32| {
            rank([(left, 12), (regions, 8), (unmoved, 12), (loops, 8), (!spread & 0xff_ffff, 24)])
        };
        if self.moves.is_empty() {
            for generated in &self.generator.moves {
                let GeneratedMove { macro_move, connectivity: then, is_reversible, .. } =
                    *generated;
                let MacroMove { from, to, .. } = macro_move;
                let after = unmoved + u32::from(homes.has(to)) - u32::from(homes.has(from));
                let is_harmless = then.regions <= now.regions && then.loops <= now.loops;
                let advisors = advice(CLEARING, after < unmoved && is_harmless)
                    | advice(CONNECTIVITY, then.regions < now.regions)
                    | advice(ROOM_CONNECTIVITY, then.loops < now.loops);
                let rank = rank_of(then, after, spread + remoteness(to) - remoteness(from));
                self.moves.push(RatedMove { macro_move, rank, cost: 0, advisors, is_reversible });
            }
        }
        self.work += 20 * self.generator.moves.len() as u64;
        rank_of(now, unmoved, spread)
    }

    /// The shortest of one box's `moves` into the `sink` that leaves a square for every other box.
    fn vanishing(
        &self,
        moves: &[GeneratedMove],
        state: &State<W>,
        unused: &Bitboard<W>,
        sink: &Bitboard<W>,
    ) -> Option<RatedMove> {
        let board = &*self.shared.board;
        let from = moves[0].macro_move.from;
        let rest = &state.boxes - &board.set([from]);
        let mut ends = moves.iter().filter(|end| sink.has(end.macro_move.to)).take(4);
        let &GeneratedMove { macro_move, steps, .. } =
            ends.find(|end| self.is_matched(&rest, &(unused - &board.set([end.macro_move.to]))))?;
        // What leaves first is packed last: parked boxes, then those in the open, not in nooks.
        let is_home = board.targets(self.way.opposite()).has(from);
        let walls = board.grid.neighbours(from).iter().filter(|&&next| next == WALL).count() as u32;
        let regions = board.count_regions(&(&board.floor - &rest)) as u32;
        let order =
            if self.salt == 0 { !steps } else { scramble(self.salt ^ u64::from(from)) as u32 };
        let rank = rank([
            (rest.count() as u32, 12),
            (0, 28),
            (is_home.into(), 4),
            (walls, 4),
            (regions, 8),
            (order & 0xff, 8),
        ]);
        Some(RatedMove { macro_move, rank, cost: 0, advisors: SINK, is_reversible: false })
    }

    /// The boxes at each stage of the best line of play so far, from its end back to its start.
    pub fn layouts(&self) -> Vec<Bitboard<W>> {
        let Some((_, best)) = self.best else {
            return vec![self.shared.board.targets(self.way.opposite()).clone()];
        };
        let (mut layouts, mut moved_on) = (Vec::new(), WALL);
        for id in ancestors(best, |id| self.nodes[id as usize].parent) {
            let (node, boxes) = (&self.nodes[id as usize], self.store.boxes::<W>(id));
            // Where one box moves twice running, the stop between is no stage.
            if moved_on != node.to || !boxes.has(node.to) {
                layouts.push(boxes);
            }
            moved_on = node.from;
        }
        layouts.dedup();
        layouts
    }

    pub fn bytes(&self) -> usize {
        let visit = size_of::<(Id, Sq, Sq, u32)>() + self.shared.board.floor.bytes();
        let novelty = self.novelty.as_ref().map_or(0, NoveltyTable::bytes);
        self.store.bytes()
            + self.tree.bytes()
            + novelty
            + self.nodes.len() * visit
            + self.detector.bytes()
    }
}
