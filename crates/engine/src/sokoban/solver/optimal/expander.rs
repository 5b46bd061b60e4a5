//! The part of A* that needs no queue: the bound on a state, and its children. Each thread has an
//! expander of its own, and what they find is filed afterwards.

use std::sync::Arc;

use crate::options::Metric;
use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{
    Bitboard, Board, MacroMove, Sq, State, Walks, Way, Words, stand,
};
use crate::sokoban::solver::deadlock::{DeadlockDetector, SharedDeadlocks, useful_steps};
use crate::sokoban::solver::heuristic::{ApproachSides, Conflicts, Matching, SidedDistances};
use crate::sokoban::solver::table::{Id, StateStore};

/// The sides, approaches and walks that an expander keeps for each square.
pub(super) const BYTES_PER_SQUARE: usize = 48;

/// A state whose turn has come.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub id: Id,
    pub parent: Id,
    pub cost: u32,
}

/// Costs are from a root, and bounds are on a whole solution.
pub(super) enum Finding {
    Lost(Id),
    /// The full bound is above the quick one under which the state was queued.
    Postponed {
        id: Id,
        cost: u32,
        bound: u32,
    },
    Arrived {
        id: Id,
        cost: u32,
    },
    /// The player of `step` is the one that the child is stored with.
    Child {
        parent: Id,
        step: MacroMove,
        cost: u32,
        bound: u32,
    },
}

/// What the expanders read of the search.
pub(super) struct SearchView<'a, W> {
    pub store: &'a StateStore,
    pub sided: &'a SidedDistances,
    pub conflicts: Option<&'a Conflicts<W>>,
    pub lower_bound: u32,
    pub ceiling: u32,
    pub budget: Budget<'a>,
}

pub(super) struct Expander<'a, W> {
    board: &'a Board<W>,
    way: Way,
    metric: Metric,
    detector: DeadlockDetector<W>,
    approaches: ApproachSides,
    matching: Matching,
    steps: Vec<MacroMove>,
    walks: Walks,
    pub findings: Vec<Finding>,
}

impl<'a, W: Words> Expander<'a, W> {
    pub fn new(
        board: &'a Arc<Board<W>>,
        way: Way,
        metric: Metric,
        deadlocks: &Arc<SharedDeadlocks<W>>,
    ) -> Self {
        Self {
            board,
            way,
            metric,
            detector: DeadlockDetector::new(Arc::clone(board), way, Arc::clone(deadlocks)),
            approaches: ApproachSides::new(&board.grid),
            matching: Matching::new(board.grid.boxes.len()),
            steps: Vec::new(),
            walks: Walks::new(board),
            findings: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        BYTES_PER_SQUARE * self.board.grid.len() + self.approaches.bytes + self.detector.bytes()
    }

    /// States are queued under a quick bound. The full one is worked out only when their turn comes.
    pub fn visit(&mut self, visit: Visit, search: &SearchView<'_, W>) -> Result<(), Stop> {
        let Visit { id, cost, .. } = visit;
        let (boxes, player) = (search.store.boxes::<W>(id), search.store.player(id));
        let extra = search.conflicts.map_or(Some(0), |conflicts| conflicts.extra(&boxes, player));
        let (Some(extra), Some(matched)) = (extra, self.match_boxes(&boxes, player, search)?)
        else {
            self.findings.push(Finding::Lost(id));
            return Ok(());
        };
        let bound = cost + matched + extra;
        if bound > search.lower_bound {
            self.findings.push(Finding::Postponed { id, cost, bound });
            return Ok(());
        }
        let state = self.board.state(boxes, player);
        if self.board.is_end(self.way, &state) {
            let cost = cost + self.walk_home(&state, player);
            self.findings.push(Finding::Arrived { id, cost });
        }
        // Where walks count, states come up again and again and the deeper tests seldom pay.
        if self.metric == Metric::Pushes && self.detector.examine(&state).is_err() {
            self.findings.push(Finding::Lost(id));
        } else {
            self.expand(visit, &state, matched, search);
        }
        Ok(())
    }

    /// The cheapest matching's total, if there is a matching.
    fn match_boxes(
        &mut self,
        boxes: &Bitboard<W>,
        player: Sq,
        SearchView { sided, budget, .. }: &SearchView<'_, W>,
    ) -> Result<Option<u32>, Stop> {
        let sides = self.approaches.from(&self.board.grid, player);
        let mut places: Bitboard<Box<[u64]>> = Bitboard::empty(sided.count);
        places.extend(boxes.iter().map(|square| sided.of(square, sides[square as usize])));
        if !W::SMALL {
            // A first matching of thousands of boxes takes too long to go without a look at the
            // clock.
            for newcomer in self.matching.keep(&places).iter() {
                budget.check()?;
                if !self.matching.add(&sided.distances, newcomer) {
                    return Ok(None);
                }
            }
        }
        Ok(self.matching.update(&sided.distances, &places))
    }

    /// What is left to pay at the far end: a pulling search has yet to walk to the player's square.
    fn walk_home(&mut self, state: &State<W>, player: Sq) -> u32 {
        if (self.metric, self.way) != (Metric::Moves, Way::Pull) {
            return 0;
        }
        let home = self.board.grid.player;
        self.walks.measure(self.board, state, player, [home]);
        self.walks.to(home)
    }

    /// Finds the children of a state whose matching is the current one.
    fn expand(&mut self, visit: Visit, state: &State<W>, matched: u32, search: &SearchView<'_, W>) {
        let (board, way, sided) = (self.board, self.way, search.sided);
        if self.metric == Metric::Moves {
            self.steps.clear();
            board.steps(way, state, &state.boxes, &mut self.steps);
            let stands = self.steps.iter().map(|&step| stand(way, step));
            self.walks.measure(board, state, search.store.player(visit.id), stands);
        } else {
            useful_steps(board, way, state, &board.goals, &mut self.steps);
        }
        // Going on with the same box comes last, so that it is tried first.
        let earlier = search.store.boxes::<W>(visit.parent);
        self.steps.sort_by_key(|step| !earlier.has(step.from));
        for &(mut step) in &self.steps {
            let walk =
                if self.metric == Metric::Moves { self.walks.to(stand(way, step)) } else { 0 };
            let Some(side) = board.grid.direction(step.to, step.player) else { continue };
            let price = |square: Sq| self.matching.price(&sided.distances, sided.of(square, side));
            let left = matched.saturating_add_signed(price(step.to) - price(step.from));
            let (cost, boxes) = (visit.cost + walk + 1, state.boxes.moved(step.from, step.to));
            let bound = (cost + left).max(search.lower_bound);
            if bound < search.ceiling && self.detector.frozen(&boxes).is_ok() {
                if self.metric == Metric::Pushes {
                    step.player = board.after_step(state, step).player();
                }
                self.findings.push(Finding::Child { parent: visit.id, step, cost, bound });
            }
        }
    }
}
