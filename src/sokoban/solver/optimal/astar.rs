//! A* from one end of the level. It can be paused, and at any time gives a lower bound.
//!
//! States are compared whole, and every rule that drops one is sound, so its results are proofs.
//! Counting pushes, a state knows only the player's region. Counting moves it knows the square, and
//! PI-corrals are not used, as they may lengthen the walks.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::search::{ProofEnd, ProofSearch};
use crate::options::Metric;
use crate::search::{Budget, Reservation, Stop, ancestors};
use crate::sokoban::solver::board::{
    Bitboard, Board, MacroMove, Sq, State, Walks, Way, Words, route_as_given, stand,
};
use crate::sokoban::solver::deadlock::{DeadlockDetector, SharedDeadlocks, useful_steps};
use crate::sokoban::solver::heuristic::{
    ApproachSides, Conflicts, Distances, Matching, SidedDistances,
};
use crate::sokoban::solver::table::{Id, StateStore, keep_cheaper};

/// The cost of a state that is known to be lost: no new way to it is ever cheaper.
const LOST: u32 = 0;

/// The sides, approaches and walks that a search keeps for each square.
const BYTES_PER_SQUARE: usize = 48;

#[derive(Clone, Copy)]
struct Node {
    /// A root is its own parent.
    parent: Id,
    /// One more than the cost from a root, or [`LOST`].
    cost: u32,
}

pub(crate) struct AStar<'a, W> {
    board: &'a Board<W>,
    way: Way,
    metric: Metric,
    detector: DeadlockDetector<W>,
    deadlocks: Arc<SharedDeadlocks<W>>,
    sided: SidedDistances,
    approaches: ApproachSides,
    conflicts: Option<Conflicts<W>>,
    matching: Matching,
    store: StateStore,
    nodes: Vec<Node>,
    /// States by a bound on the whole solution's cost, then deepest and newest first.
    open: BTreeMap<(u32, Reverse<u32>), Vec<Id>>,
    steps: Vec<MacroMove>,
    walks: Walks,
    memory: Reservation<'a>,
    /// The cheapest state that has arrived, and the whole solution's cost.
    arrival: Option<(u32, Id)>,
    /// The cost of a solution that is known already. States that cannot beat it are dropped, so
    /// nothing is proved about any cost above it.
    ceiling: u32,
    lower_bound: u32,
}

impl<'a, W: Words> AStar<'a, W> {
    pub fn new(
        board: &'a Arc<Board<W>>,
        way: Way,
        metric: Metric,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        let memory = budget.reserve(Self::table_bytes(board))?;
        let deadlocks = Arc::new(SharedDeadlocks::new(&board.floor));
        let mut search = Self {
            board,
            way,
            metric,
            detector: DeadlockDetector::new(Arc::clone(board), way, Arc::clone(&deadlocks)),
            deadlocks,
            sided: SidedDistances::new(&board.grid, way, budget)?,
            approaches: ApproachSides::new(&board.grid),
            conflicts: None,
            matching: Matching::new(board.grid.boxes.len()),
            store: StateStore::new(&board.grid),
            nodes: Vec::new(),
            open: BTreeMap::new(),
            steps: Vec::new(),
            walks: Walks::new(board),
            memory,
            arrival: None,
            ceiling: u32::MAX,
            lower_bound: 0,
        };
        for root in board.roots(way) {
            let players: Vec<Sq> = match (metric, way) {
                (Metric::Moves, Way::Push) => vec![board.grid.player],
                (Metric::Moves, Way::Pull) => {
                    (board.beside(&root.boxes) & &root.reach).iter().collect()
                }
                _ => vec![root.player()],
            };
            for player in players {
                search.reach(&root.boxes, player, None, 0, 0)?;
            }
        }
        Ok(search)
    }

    /// The pushes of a cheapest solution, once one is proved.
    fn solution(&self) -> Option<Vec<MacroMove>> {
        let (_, last) = self.arrival.filter(|&(cost, _)| cost == self.lower_bound)?;
        let mut path: Vec<Id> = ancestors(last, |id| self.nodes[id as usize].parent).collect();
        if self.way == Way::Push {
            path.reverse();
        }
        Some(self.store.pushes::<W>(&path))
    }

    /// A square has fewer than two groups of sides on average.
    fn table_bytes(board: &Board<W>) -> usize {
        Distances::bytes(&board.grid).saturating_mul(2) + BYTES_PER_SQUARE * board.grid.len()
    }

    fn bytes(&self) -> usize {
        let nodes = self.nodes.len() * (size_of::<Node>() + 2 * size_of::<Id>());
        let conflicts = self.conflicts.as_ref().map_or(0, |conflicts| conflicts.bytes);
        let tables = Self::table_bytes(self.board) + self.approaches.bytes + conflicts;
        self.store.bytes() + nodes + tables + self.detector.bytes() + self.deadlocks.bytes()
    }

    /// States are queued under a quick bound. The full one is worked out only when their turn comes.
    fn visit(&mut self, id: Id, cost: u32, budget: Budget<'_>) -> Result<(), Stop> {
        let (boxes, player) = (self.store.boxes::<W>(id), self.store.player(id));
        let extra =
            self.conflicts.as_ref().map_or(Some(0), |conflicts| conflicts.extra(&boxes, player));
        let (Some(extra), Some(matched)) = (extra, self.match_boxes(&boxes, player, budget)?)
        else {
            self.nodes[id as usize].cost = LOST;
            return Ok(());
        };
        if cost + matched + extra > self.lower_bound {
            self.open.entry((cost + matched + extra, Reverse(cost))).or_default().push(id);
            return Ok(());
        }
        let state = self.board.state(boxes, player);
        if self.board.is_end(self.way, &state) {
            self.arrive(id, cost, &state, player);
        }
        // Where walks count, states come up again and again and the deeper tests seldom pay.
        if self.metric == Metric::Pushes && self.detector.examine(&state).is_err() {
            self.nodes[id as usize].cost = LOST;
            return Ok(());
        }
        self.expand(id, &state, cost, matched)
    }

    /// The cheapest matching's total, if there is a matching.
    fn match_boxes(
        &mut self,
        boxes: &Bitboard<W>,
        player: Sq,
        budget: Budget<'_>,
    ) -> Result<Option<u32>, Stop> {
        let sides = self.approaches.from(&self.board.grid, player);
        let mut places: Bitboard<Box<[u64]>> = Bitboard::empty(self.sided.count);
        places.extend(boxes.iter().map(|square| self.sided.of(square, sides[square as usize])));
        if !W::SMALL {
            // A first matching of thousands of boxes takes too long to go without a look at the
            // clock.
            for newcomer in self.matching.keep(&places).iter() {
                budget.check()?;
                if !self.matching.add(&self.sided.distances, newcomer) {
                    return Ok(None);
                }
            }
        }
        Ok(self.matching.update(&self.sided.distances, &places))
    }

    fn arrive(&mut self, id: Id, mut cost: u32, state: &State<W>, player: Sq) {
        if (self.metric, self.way) == (Metric::Moves, Way::Pull) {
            let home = self.board.grid.player;
            self.walks.measure(self.board, state, player, [home]);
            cost += self.walks.to(home);
        }
        self.arrival = Some(self.arrival.map_or((cost, id), |known| known.min((cost, id))));
    }

    /// Queues the children of a state whose matching is the current one.
    fn expand(&mut self, id: Id, state: &State<W>, cost: u32, matched: u32) -> Result<(), Stop> {
        let (board, way) = (self.board, self.way);
        let mut steps = std::mem::take(&mut self.steps);
        if self.metric == Metric::Moves {
            steps.clear();
            board.steps(way, state, &state.boxes, &mut steps);
            let stands = steps.iter().map(|&step| stand(way, step));
            self.walks.measure(board, state, self.store.player(id), stands);
        } else {
            useful_steps(board, way, state, &board.goals, &mut steps);
        }
        // Going on with the same box comes last, so that it is tried first.
        let earlier = self.store.boxes::<W>(self.nodes[id as usize].parent);
        steps.sort_by_key(|step| !earlier.has(step.from));
        for &step in &steps {
            let walk =
                if self.metric == Metric::Moves { self.walks.to(stand(way, step)) } else { 0 };
            let Some(side) = board.grid.direction(step.to, step.player) else { continue };
            let price = |square: Sq| {
                self.matching.price(&self.sided.distances, self.sided.of(square, side))
            };
            let left = matched.saturating_add_signed(price(step.to) - price(step.from));
            let (cost, boxes) = (cost + walk + 1, state.boxes.moved(step.from, step.to));
            let bound = (cost + left).max(self.lower_bound);
            if bound < self.ceiling && self.detector.frozen(&boxes).is_ok() {
                let player = if self.metric == Metric::Moves {
                    step.player
                } else {
                    board.after_step(state, step).player()
                };
                self.reach(&boxes, player, Some(id), cost, bound)?;
            }
        }
        self.steps = steps;
        Ok(())
    }

    fn reach(
        &mut self,
        boxes: &Bitboard<W>,
        player: Sq,
        parent: Option<Id>,
        cost: u32,
        bound: u32,
    ) -> Result<(), Stop> {
        let (id, _) = self.store.insert(boxes, player);
        let node = Node { parent: parent.unwrap_or(id), cost: cost + 1 };
        if keep_cheaper(&mut self.nodes, id, node, |node| node.cost) {
            self.open.entry((bound, Reverse(cost))).or_default().push(id);
        }
        // On a vast board, the children of a single state can fill the memory.
        if self.board.allows_planning() { Ok(()) } else { self.memory.resize(self.bytes()) }
    }
}

impl<W: Words> ProofSearch for AStar<'_, W> {
    fn advance(&mut self, count: usize, ceiling: u32, budget: Budget<'_>) -> Result<(), ProofEnd> {
        self.ceiling = self.ceiling.min(ceiling);
        let between_checks = if W::SMALL { 32 } else { 1 };
        for turn in 0..count {
            if turn % between_checks == 0 {
                budget.check()?;
                self.memory.resize(self.bytes())?;
            }
            let best = self.arrival.map_or(self.ceiling, |(cost, _)| cost.min(self.ceiling));
            let Some(mut next) = self.open.first_entry().filter(|next| next.key().0 < best) else {
                self.lower_bound = best;
                // Pushes that cannot be played are a bug, which the replay of no moves reports.
                let moves = |pushes: Vec<MacroMove>| {
                    route_as_given(&self.board.grid, &pushes).unwrap_or_default()
                };
                return Err(self
                    .solution()
                    .map(moves)
                    .map_or(ProofEnd::NoneShorter, ProofEnd::Solved));
            };
            let ((bound, Reverse(cost)), id) = (*next.key(), next.get_mut().pop());
            if next.get().is_empty() {
                next.remove();
            }
            self.lower_bound = bound;
            // A state that was since reached more cheaply is in the queue a second time.
            if let Some(id) = id.filter(|&id| self.nodes[id as usize].cost == cost + 1) {
                self.visit(id, cost, budget)?;
            }
        }
        Ok(())
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    fn states(&self) -> usize {
        self.nodes.len()
    }

    fn strengthen(&mut self, budget: Budget<'_>) -> Result<(), Stop> {
        self.conflicts = Conflicts::new(self.board, self.way, &self.sided, budget)?;
        self.memory.resize(self.bytes())
    }

    fn frontier(&self) -> Option<(Vec<Sq>, Sq)> {
        let &id = self.open.values().next()?.last()?;
        Some((self.store.boxes::<W>(id).iter().collect(), self.store.player(id)))
    }
}
