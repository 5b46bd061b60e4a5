//! A* from one end of the level. It can be paused, and at any time gives a lower bound.
//!
//! States are compared whole, and every rule that drops one is sound, so its results are proofs.
//! Counting pushes, a state knows only the player's region. Counting moves it knows the square, and
//! PI-corrals are not used, as they may lengthen the walks.
//!
//! States with the same bound may be expanded in any order, so with many threads they are taken from
//! the queue in batches.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::expander::{BYTES_PER_SQUARE, Expander, Finding, SearchView, Visit};
use super::search::{ProofEnd, ProofSearch};
use crate::options::Metric;
use crate::search::{Budget, Reservation, Stop, ancestors};
use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, Sq, Way, Words, route_as_given};
use crate::sokoban::solver::deadlock::SharedDeadlocks;
use crate::sokoban::solver::heuristic::{Conflicts, Distances, SidedDistances};
use crate::sokoban::solver::table::{Id, StateStore, keep_cheaper};

/// The cost of a state that is known to be lost: no new way to it is ever cheaper.
const LOST: u32 = 0;
/// Each thread's part of a batch: enough states to be worth waking it for.
const STATES_PER_THREAD: usize = if cfg!(test) { 2 } else { 64 };

#[derive(Clone, Copy)]
struct Node {
    /// A root is its own parent.
    parent: Id,
    /// One more than the cost from a root, or [`LOST`].
    cost: u32,
}

pub(crate) struct AStar<'a, W> {
    board: &'a Arc<Board<W>>,
    way: Way,
    metric: Metric,
    deadlocks: Arc<SharedDeadlocks<W>>,
    sided: SidedDistances,
    conflicts: Option<Conflicts<W>>,
    expanders: Vec<Expander<'a, W>>,
    store: StateStore,
    nodes: Vec<Node>,
    /// States by a bound on the whole solution's cost, then deepest and newest first.
    open: BTreeMap<(u32, Reverse<u32>), Vec<Id>>,
    batch: Vec<Visit>,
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
        let memory =
            budget.reserve(Self::table_bytes(board) + BYTES_PER_SQUARE * board.grid.len())?;
        let deadlocks = Arc::new(SharedDeadlocks::new(&board.floor));
        let mut search = Self {
            board,
            way,
            metric,
            expanders: vec![Expander::new(board, way, metric, &deadlocks)],
            deadlocks,
            sided: SidedDistances::new(&board.grid, way, budget)?,
            conflicts: None,
            store: StateStore::new(&board.grid),
            nodes: Vec::new(),
            open: BTreeMap::new(),
            batch: Vec::new(),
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
        Distances::bytes(&board.grid).saturating_mul(2)
    }

    fn bytes(&self) -> usize {
        let nodes = self.nodes.len() * (size_of::<Node>() + 2 * size_of::<Id>());
        let conflicts = self.conflicts.as_ref().map_or(0, |conflicts| conflicts.bytes);
        let expanders: usize = self.expanders.iter().map(Expander::bytes).sum();
        let tables = Self::table_bytes(self.board) + conflicts + self.deadlocks.bytes();
        self.store.bytes() + nodes + tables + expanders
    }

    /// Raises the lower bound to the first in the queue, and takes up to `size` states that have it.
    fn take_batch(&mut self, size: usize) -> Result<(), ProofEnd> {
        let best = self.arrival.map_or(self.ceiling, |(cost, _)| cost.min(self.ceiling));
        self.lower_bound = self.open.keys().next().map_or(best, |&(bound, _)| bound.min(best));
        if self.lower_bound == best {
            // Pushes that cannot be played are a bug, which the replay of no moves reports.
            let moves = |pushes: Vec<MacroMove>| {
                route_as_given(&self.board.grid, &pushes).unwrap_or_default()
            };
            return Err(self.solution().map(moves).map_or(ProofEnd::NoneShorter, ProofEnd::Solved));
        }
        self.batch.clear();
        for _ in 0..size {
            let next = self.open.first_entry().filter(|next| next.key().0 == self.lower_bound);
            let Some(mut next) = next else { break };
            let ((_, Reverse(cost)), id) = (*next.key(), next.get_mut().pop());
            if next.get().is_empty() {
                next.remove();
            }
            // A state that was since reached more cheaply is in the queue a second time.
            if let Some(id) = id.filter(|&id| self.nodes[id as usize].cost == cost + 1) {
                self.batch.push(Visit { id, parent: self.nodes[id as usize].parent, cost });
            }
        }
        Ok(())
    }

    fn expand_batch(&mut self, budget: Budget<'_>) -> Result<(), Stop> {
        let Self { ref store, ref sided, lower_bound, ceiling, .. } = *self;
        let conflicts = self.conflicts.as_ref();
        let view = SearchView { store, sided, conflicts, lower_bound, ceiling, budget };
        let visit_all = |(expander, part): (&mut Expander<'a, W>, &[Visit])| {
            part.iter().try_for_each(|&visit| expander.visit(visit, &view))
        };
        if self.batch.len() <= STATES_PER_THREAD {
            return visit_all((&mut self.expanders[0], &self.batch));
        }
        let parts = self.batch.par_chunks(STATES_PER_THREAD);
        self.expanders.par_iter_mut().zip(parts).try_for_each(visit_all)
    }

    /// The deepest states come first in a batch. Their children are filed last, to be tried first.
    fn file_findings(&mut self) -> Result<(), Stop> {
        for index in (0..self.expanders.len()).rev() {
            let mut findings = std::mem::take(&mut self.expanders[index].findings);
            findings.drain(..).try_for_each(|finding| self.file(finding))?;
            self.expanders[index].findings = findings;
        }
        Ok(())
    }

    fn file(&mut self, finding: Finding) -> Result<(), Stop> {
        match finding {
            Finding::Lost(id) => self.nodes[id as usize].cost = LOST,
            Finding::Postponed { id, cost, bound } => {
                self.open.entry((bound, Reverse(cost))).or_default().push(id)
            }
            Finding::Arrived { id, cost } => {
                self.arrival = Some(self.arrival.map_or((cost, id), |known| known.min((cost, id))))
            }
            Finding::Child { parent, step, cost, bound } => {
                let boxes = self.store.boxes::<W>(parent).moved(step.from, step.to);
                self.reach(&boxes, step.player, Some(parent), cost, bound)?
            }
        }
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
        let threads = self.expanders.len();
        let each = if threads == 1 { 1 } else { STATES_PER_THREAD };
        for done in (0..count).step_by(each) {
            if done % between_checks == 0 {
                budget.check()?;
                self.memory.resize(self.bytes())?;
            }
            self.take_batch(each * threads)?;
            self.expand_batch(budget)?;
            self.file_findings()?;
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
        if W::SMALL {
            // The search from the other end has the other half of the threads.
            let threads = (rayon::current_num_threads() / 2).max(1);
            let expander = || Expander::new(self.board, self.way, self.metric, &self.deadlocks);
            self.expanders.resize_with(threads, expander);
        }
        self.memory.resize(self.bytes())
    }

    fn frontier(&self) -> Option<(Vec<Sq>, Sq)> {
        let &id = self.open.values().next()?.last()?;
        Some((self.store.boxes::<W>(id).iter().collect(), self.store.player(id)))
    }
}
