//! Finds a packing plan by playing an easier game from the other end.
//!
//! Boxes are pulled off the goals, and a box that gets to a start square vanishes and uses that
//! square up. Read backwards, the best line of play says in which order to fill the goals and
//! where to park boxes on the way. With pushes for pulls, it plans a backward search likewise.

use std::sync::Arc;

use super::hauls::{Candidate, Hauler, Openness};
use super::scramble;
use super::tree::{Advisors, Move, Pick, Rank, Tree, advice, rank};
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::State;
use crate::sokoban::solver::commons::Commons;
use crate::sokoban::solver::deadlock::{Examiner, has_matching};
use crate::sokoban::solver::distance::LoneBox;
use crate::sokoban::solver::grid::{Haul, Sq, WALL, Way};
use crate::sokoban::solver::range::Ranges;
use crate::sokoban::solver::store::{Id, Store};

/// Boxes left, regions, boxes not yet moved, closed loops.
const CELL_MASK: Rank = !0 << 24;

// The advisors want a box gone, a box moved off its square, fewer regions and fewer closed loops.
const VANISHER: Advisors = 1;
const CLEARER: Advisors = 1 << 1;
const CONNECTOR: Advisors = 1 << 2;
const UNBLOCKER: Advisors = 1 << 3;

/// Which of the unused start squares let a box vanish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sink {
    /// The largest group between which boxes can travel. Boxes that start in awkward places are
    /// then planned to be packed first.
    Largest,
    /// All that are clear of the goals, for levels whose boxes are spread among them.
    Any,
}

struct Visit<W> {
    parent: Id,
    haul: Haul,
    /// The start squares that no box has used up.
    unused: Bits<W>,
}

pub(super) struct Planner<W> {
    commons: Arc<Commons<W>>,
    /// The way that the planner plays, opposite to the search that it plans for.
    way: Way,
    sink: Sink,
    salt: u64,
    examiner: Examiner<W>,
    hauler: Hauler,
    store: Store,
    visits: Vec<Visit<W>>,
    tree: Tree,
    roots: Vec<State<W>>,
    /// For each start square, the squares from which a box can get to it.
    catchments: Vec<(Sq, Bits<W>)>,
    /// For each square, the steps from the nearest square that a box begins on.
    remoteness: Vec<u16>,
    moves: Vec<Move>,
    best: Option<(Rank, Id)>,
    is_finished: bool,
    work: u64,
}

impl<W: Words> Planner<W> {
    /// A planner for a search in the `planned` way. A `salt` other than 0 breaks ties at random.
    pub fn new(commons: Arc<Commons<W>>, planned: Way, sink: Sink, salt: u64) -> Self {
        let (board, way) = (&commons.board, planned.opposite());
        let ranges = Ranges::new(board, &board.set([]));
        let catchment = |target| (target, ranges.of(planned, &board.set([target])));
        Self {
            way,
            sink,
            salt,
            examiner: commons.examiner(way),
            hauler: Hauler::new(board, way),
            store: Store::new(&board.grid),
            visits: Vec::new(),
            tree: Tree::new(CELL_MASK),
            roots: board.roots(way),
            catchments: board.targets(way).iter().map(catchment).collect(),
            remoteness: LoneBox::new(&board.grid, &[])
                .distances(planned, board.grid.targets(planned)),
            moves: Vec::new(),
            best: None,
            is_finished: false,
            work: 0,
            commons,
        }
    }

    /// Whether the plan is complete, or cannot get better.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Tries one move and returns the work done.
    pub fn step(&mut self) -> u64 {
        self.work = 150 + 3 * self.commons.board.flood_work();
        if let Some(root) = self.roots.pop() {
            let unused = self.commons.board.targets(self.way).clone();
            self.visit(
                None,
                root,
                Visit { parent: self.visits.len() as Id, haul: Haul::default(), unused },
            );
        } else if let Some(pick) = self.tree.pick() {
            self.attempt(pick);
        } else {
            self.is_finished = true;
        }
        self.work + self.examiner.take_work()
    }

    fn attempt(&mut self, pick: Pick) {
        let mut boxes = self.store.boxes::<W>(pick.state);
        let mut unused = self.visits[pick.state as usize].unused.clone();
        let Some(Move { haul, advisors, .. }) = pick.next else {
            let state = self.commons.board.state(boxes, self.store.player(pick.state));
            self.rate_moves(&state, &unused);
            return self.tree.refill(pick, &mut self.moves);
        };
        boxes.remove(haul.from);
        if advisors & VANISHER == 0 {
            boxes.insert(haul.to);
        } else {
            unused.remove(haul.to);
        }
        let state = self.commons.board.state(boxes, haul.player);
        if !self.visit(Some(pick), state, Visit { parent: pick.state, haul, unused }) {
            self.tree.decline(pick);
        }
    }

    /// Adds a node for `state`, unless it is known or lost.
    fn visit(&mut self, origin: Option<Pick>, state: State<W>, visit: Visit<W>) -> bool {
        let frozen = self.commons.board.frozen(self.way, &state.boxes);
        let unused = visit.unused.clone();
        if !frozen.is_within(&unused) || !self.is_matched(&state.boxes, &unused) {
            return false;
        }
        let (id, is_new) = self.store.insert(&state.boxes, state.player());
        if !is_new {
            return false;
        }
        self.visits.push(visit);
        if self.examiner.examine_corrals(&state, &frozen, frozen.cleared()).is_err() {
            return false;
        }
        let rank = self.rate_moves(&state, &unused);
        self.tree.grow(origin, id, rank, None, &mut self.moves);
        let board = &self.commons.board;
        self.is_finished = state.boxes.is_within(&unused)
            && (self.way == Way::Push || state.reach.has(board.grid.player));
        if self.is_finished || self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, id));
        }
        true
    }

    fn is_matched(&self, boxes: &Bits<W>, unused: &Bits<W>) -> bool {
        let open = self.catchments.iter().filter(|(target, _)| unused.has(*target));
        has_matching(&open.map(|(_, catchment)| catchment.clone()).collect::<Vec<_>>(), boxes)
    }

    /// The squares on which a box vanishes.
    fn sink(&mut self, state: &State<W>, unused: &Bits<W>) -> Bits<W> {
        let board = &*self.commons.board;
        let mut rest = unused - &state.boxes;
        if self.sink == Sink::Any {
            let clear = &rest - board.targets(self.way.opposite()) - &board.beside(&state.boxes);
            return if clear.is_empty() { rest } else { clear };
        }
        let ranges = Ranges::new(board, &state.boxes);
        let mut largest = rest.cleared();
        self.work += 20 * board.flood_work();
        while let Some(square) = rest.first().filter(|_| rest.count() > largest.count()) {
            let seed = board.set([square]);
            let group = ranges.of(Way::Push, &seed) & &ranges.of(Way::Pull, &seed) & &rest;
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
    fn rate_moves(&mut self, state: &State<W>, unused: &Bits<W>) -> Rank {
        let sink = self.sink(state, unused);
        let board = &*self.commons.board;
        self.work += 500 + self.hauler.generate(board, state, &state.boxes, &board.live);
        let by_box = self.hauler.candidates.chunk_by(|a, b| a.haul.from == b.haul.from);
        self.moves =
            by_box.filter_map(|hauls| self.vanishing(hauls, state, unused, &sink)).collect();
        self.work += 5 * board.flood_work() * self.moves.len() as u64;

        let homes = board.targets(self.way.opposite());
        let remoteness = |square: Sq| u32::from(self.remoteness[square as usize]);
        let (left, unmoved) = (state.boxes.count() as u32, (&state.boxes & homes).count() as u32);
        let (now, spread) = (self.hauler.openness, state.boxes.iter().map(remoteness).sum::<u32>());
        let rank_of = |Openness { regions, loops }, unmoved: u32, spread: u32| {
            rank([(left, 12), (regions, 8), (unmoved, 12), (loops, 8), (!spread & 0xff_ffff, 24)])
        };
        if self.moves.is_empty() {
            for &Candidate { haul, openness, is_reversible, .. } in &self.hauler.candidates {
                let after =
                    unmoved + u32::from(homes.has(haul.to)) - u32::from(homes.has(haul.from));
                let is_harmless = openness.regions <= now.regions && openness.loops <= now.loops;
                let advisors = advice(CLEARER, after < unmoved && is_harmless)
                    | advice(CONNECTOR, openness.regions < now.regions)
                    | advice(UNBLOCKER, openness.loops < now.loops);
                let rank =
                    rank_of(openness, after, spread + remoteness(haul.to) - remoteness(haul.from));
                self.moves.push(Move { haul, rank, advisors, is_reversible });
            }
        }
        self.work += 20 * self.hauler.candidates.len() as u64;
        rank_of(now, unmoved, spread)
    }

    /// The shortest of one box's `hauls` into the `sink` that leaves a square for every other box.
    fn vanishing(
        &self,
        hauls: &[Candidate],
        state: &State<W>,
        unused: &Bits<W>,
        sink: &Bits<W>,
    ) -> Option<Move> {
        let board = &*self.commons.board;
        let from = hauls[0].haul.from;
        let rest = &state.boxes - &board.set([from]);
        let mut ends = hauls.iter().filter(|candidate| sink.has(candidate.haul.to)).take(4);
        let &Candidate { haul, steps, .. } =
            ends.find(|end| self.is_matched(&rest, &(unused - &board.set([end.haul.to]))))?;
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
        Some(Move { haul, rank, advisors: VANISHER, is_reversible: false })
    }

    /// The boxes at each stage of the best line of play so far, from its end back to its start.
    pub fn layouts(&self) -> Vec<Bits<W>> {
        let Some((_, mut id)) = self.best else {
            return vec![self.commons.board.targets(self.way.opposite()).clone()];
        };
        let (mut layouts, mut moved_on) = (Vec::new(), WALL);
        loop {
            let Visit { parent, haul, .. } = self.visits[id as usize];
            let boxes = self.store.boxes::<W>(id);
            // Where one box moves twice running, the stop between is no stage.
            if moved_on != haul.to || !boxes.has(haul.to) {
                layouts.push(boxes);
            }
            if parent == id {
                layouts.dedup();
                return layouts;
            }
            (id, moved_on) = (parent, haul.from);
        }
    }

    pub fn bytes(&self) -> usize {
        let visit = size_of::<(Id, Haul)>() + self.commons.board.floor.bytes();
        self.store.bytes() + self.tree.bytes() + self.visits.len() * visit + self.examiner.bytes()
    }
}
