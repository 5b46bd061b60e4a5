//! The reverse methods: single pulls from the goals back to the start, under four priorities that
//! take turns over one store of states.
//!
//! No pull is dropped but by a sound test, so a search that runs dry proves the level unsolvable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::options::Method;
use crate::search::{Budget, Figure, Stop, ancestors};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{
    Bitboard, Board, MacroMove, Sq, State, WALL, Walks, Way, Words,
};
use crate::sokoban::solver::deadlock::DeadlockDetector;
use crate::sokoban::solver::heuristic::{Distances, Matching};
use crate::sokoban::solver::strategy::{End, SharedTables, Strategy, StrategyReport, TURN};
use crate::sokoban::solver::table::{Id, StateStore};

/// The priorities after the first, which is boxes off target. Each queue takes its lowest first.
const LABELS: [&str; 3] = [msg!("corrals"), msg!("blocked rooms"), msg!("blocked boxes")];
/// The queue that each turn of a round goes to.
const ROUND: [usize; 5] = [0, 1, 0, 2, 3];

const MATCHING_WEIGHT: u32 = 3;
const GREEDY_WEIGHT: u32 = 100;

#[derive(Clone, Copy)]
struct Node {
    /// Itself, for a root.
    parent: Id,
    /// Where the player stands after the pull; `WALL` in a root.
    player: Sq,
    pulls: u32,
    moves: u32,
    expanded: bool,
}

pub(crate) struct ReverseSearch<W> {
    board: Arc<Board<W>>,
    /// Only the efficient method counts moves.
    walks: Option<Walks>,
    /// The weight of the matching in the tie-break, beside the pulls so far.
    matching_weight: u32,
    /// To the start squares. The plain method has none.
    distances: Option<Distances>,
    detector: DeadlockDetector<W>,
    doorways: Bitboard<W>,
    store: StateStore,
    nodes: Vec<Node>,
    /// Entries hold the priority, the tie-break and the state, in that order of weight.
    queues: [BinaryHeap<Reverse<u64>>; 4],
    turn: usize,
    parent_matching: Matching,
    matching: Matching,
    /// The priorities of the state with the fewest boxes off target, and that state.
    best: ([usize; 4], Id),
    work: u64,
    /// The memory that the search held when its turn began, which is claimed already.
    reserved: usize,
}

impl<W: Words> ReverseSearch<W> {
    pub fn new(shared: &SharedTables<W>, method: Method, budget: Budget<'_>) -> Result<Self, Stop> {
        let board = &shared.board;
        let grid = &board.grid;
        let distances = (method != Method::ReversePlain)
            .then(|| Distances::new(grid, Way::Pull, &grid.boxes, budget))
            .transpose()?;
        let mut search = Self {
            walks: (method == Method::ReverseEfficient).then(|| Walks::new(board)),
            matching_weight: if method == Method::ReverseEfficient { 1 } else { MATCHING_WEIGHT },
            distances,
            detector: shared.detector(Way::Pull),
            doorways: board.doorways(),
            store: StateStore::new(grid),
            nodes: Vec::new(),
            queues: Default::default(),
            turn: 0,
            parent_matching: Matching::new(grid.boxes.len()),
            matching: Matching::new(grid.boxes.len()),
            best: ([usize::MAX; 4], 0),
            work: 0,
            reserved: 0,
            board: Arc::clone(board),
        };
        if let Some(distances) = &search.distances {
            // Only the first matching is slow, so it is made here, with a check after each box.
            for &goal in &grid.goals {
                budget.check()?;
                search.parent_matching.add(distances, goal);
            }
        }
        for reach in board.regions(&board.floor - &board.goals) {
            search.check(budget)?;
            let root = State { boxes: board.goals.clone(), reach };
            let (id, _) = search.store.insert(&root.boxes, root.player());
            let node = Node { parent: id, player: WALL, pulls: 0, moves: 0, expanded: false };
            search.nodes.push(node);
            search.queues[0].push(Reverse(u64::from(!id)));
        }
        Ok(search)
    }

    /// The same search with almost no regard for the pulls so far. It solves other levels.
    pub fn greedy(self) -> Self {
        Self { matching_weight: GREEDY_WEIGHT, ..self }
    }

    /// On a vast board, a single expansion can use up the time or the memory.
    fn check(&self, budget: Budget<'_>) -> Result<(), Stop> {
        let is_full = self.bytes().saturating_sub(self.reserved) > budget.free_memory();
        if is_full { Err(Stop::Memory) } else { budget.check() }
    }

    /// The next state to expand. Every open state is in the first queue.
    fn pop(&mut self) -> Option<Id> {
        self.turn += 1;
        // Start positions are cramped, so near the end the first priority takes over.
        let is_late = self.best.0[0] <= self.board.grid.boxes.len() / 4 && self.turn % 16 < 8;
        let queue = if is_late { 0 } else { ROUND[self.turn % ROUND.len()] };
        [queue, 0].into_iter().find_map(|queue| {
            let heads = std::iter::from_fn(|| self.queues[queue].pop());
            heads.map(|Reverse(entry)| !(entry as Id)).find(|&id| !self.nodes[id as usize].expanded)
        })
    }

    fn expand(&mut self, id: Id, budget: Budget<'_>) -> Result<(), End> {
        let board = Arc::clone(&self.board);
        self.nodes[id as usize].expanded = true;
        let parent = self.nodes[id as usize];
        let state = self.store.state(&board, id);
        if let Some(distances) = &self.distances
            && self.parent_matching.update(distances, &state.boxes).is_none()
        {
            return Ok(());
        }
        if self.detector.examine(&state).is_err() {
            return Ok(());
        }
        let mut pulls = Vec::new();
        board.steps(Way::Pull, &state, &state.boxes, &mut pulls);
        // In a root the player may start anywhere, so no walk is counted.
        let is_root = parent.player == WALL;
        if let Some(walks) = self.walks.as_mut().filter(|_| !is_root) {
            walks.measure(&board, &state, parent.player, pulls.iter().map(|pull| pull.to));
        }
        for pull in pulls {
            if !W::SMALL {
                self.check(budget)?;
            }
            let walk = match &self.walks {
                Some(_) if is_root => 1,
                Some(walks) => walks.to(pull.to) + 1,
                None => 0,
            };
            let (pulls, moves) = (parent.pulls + 1, parent.moves + walk);
            let node = Node { parent: id, player: pull.player, pulls, moves, expanded: false };
            self.visit(&board.after_step(&state, pull), pull, node)?;
        }
        Ok(())
    }

    fn visit(&mut self, state: &State<W>, pull: MacroMove, node: Node) -> Result<(), End> {
        self.work += 100 + 20 * state.boxes.words().len() as u64;
        let (id, is_new) = self.store.insert(&state.boxes, state.player());
        if !is_new {
            let known = &mut self.nodes[id as usize];
            if (node.pulls, node.moves) < (known.pulls, known.moves) {
                *known = Node { expanded: known.expanded, ..node };
            }
            return Ok(());
        }
        self.nodes.push(node);
        if self.board.is_end(Way::Pull, state) {
            // The pushes undo the pulls from last to first.
            let path: Vec<Id> = ancestors(id, |id| self.nodes[id as usize].parent).collect();
            return Err(End::Solved(self.store.pushes::<W>(&path)));
        }
        self.work += 300 + 20 * self.board.grid.boxes.len() as u64;
        let Some((estimate, placed)) = self.estimate(state, pull) else { return Ok(()) };
        let priorities = self.priorities(state, &placed);
        self.best = self.best.min((priorities, id));
        let cut_off = u32::from(!state.reach.has(self.board.grid.player));
        let weighted = estimate.saturating_mul(self.matching_weight).min(0xf_ffff);
        let tie_break = u64::from(node.pulls + weighted + cut_off).min(0xf_ffff);
        for (queue, priority) in self.queues.iter_mut().zip(priorities) {
            let priority = priority.min(0xfff) as u64;
            queue.push(Reverse(priority << 52 | tie_break << 32 | u64::from(!id)));
        }
        Ok(())
    }

    /// The pulls that are still needed at least, and the boxes that are where they belong.
    fn estimate(&mut self, state: &State<W>, pull: MacroMove) -> Option<(u32, Bitboard<W>)> {
        let Some(distances) = &self.distances else {
            return Some((0, &state.boxes & &self.board.start.boxes));
        };
        self.matching.copy_from(&self.parent_matching);
        let estimate = self.matching.shift(distances, pull.from, pull.to)?;
        let pairs = self.matching.owners().iter().zip(&distances.targets);
        let placed = pairs.filter(|(owner, target)| owner == target).map(|(&owner, _)| owner);
        Some((estimate, self.board.set(placed)))
    }

    fn priorities(&self, state: &State<W>, placed: &Bitboard<W>) -> [usize; 4] {
        let board = &self.board;
        let astray = &state.boxes - placed;
        let corrals = board.count_regions(&(&board.floor - &state.boxes - &state.reach));
        // In halves: a placed box in a doorway counts half as much as another.
        let blocking = (&state.boxes & &self.doorways).count() + (&astray & &self.doorways).count();
        let stuck = |boxes, &side| boxes - &board.movable(Way::Pull, state, side);
        let blocked = Direction::ALL.iter().fold(astray.clone(), stuck);
        [astray.count(), corrals, blocking, blocked.count()]
    }
}

impl<W: Words> Strategy for ReverseSearch<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let known = self.nodes.len();
        (self.work, self.reserved) = (0, self.bytes());
        let mut result = Ok(());
        while result.is_ok() && self.work < TURN {
            self.work += 1000 + self.detector.take_work();
            result = self.pop().ok_or(End::Unsolvable).and_then(|id| self.expand(id, budget));
        }
        budget.monitor.add_nodes((self.nodes.len() - known) as u64);
        result.map(|()| self.work)
    }

    fn bytes(&self) -> usize {
        let queued: usize = self.queues.iter().map(|queue| size_of_val(queue.as_slice())).sum();
        let table = self.distances.as_ref().map_or(0, |_| Distances::bytes(&self.board.grid));
        self.store.bytes() + size_of_val(&self.nodes[..]) + queued + table + self.detector.bytes()
    }

    fn report(&self) -> Option<StrategyReport> {
        let ([astray, corrals, blocking, blocked], id) = self.best;
        let count = self.board.grid.boxes.len();
        let mut figures = vec![Figure::out_of(
            msg!("boxes back at the start"),
            count.checked_sub(astray)?,
            count,
        )];
        let others = LABELS.iter().zip([corrals, blocking.div_ceil(2), blocked]);
        figures.extend(others.map(|(label, value)| Figure::new(label, value)));
        let name = if self.matching_weight == GREEDY_WEIGHT {
            msg!("Greedy reverse")
        } else {
            msg!("Reverse")
        };
        let activity = msg!("Pulling the boxes from the goals back to the start");
        Some(StrategyReport::new::<W>(name, activity, figures, &self.store, id))
    }
}
