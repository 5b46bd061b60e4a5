//! A* through one vicinity. The old solution lies within it, so the best way is never longer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::errands::{Errand, errands};
use super::objective::{Length, Objective};
use super::push_list::{Push, PushList};
use super::vicinity::Vicinity;
use crate::search::{Budget, Stop, ancestors};
use crate::sokoban::solver::board::{
    Bitboard, Board, MacroMove, SingleBox, Sq, State, Walks, Way, Words, stand,
};
use crate::sokoban::solver::heuristic::{Distances, Matching};
use crate::sokoban::solver::table::{Id, StateStore, keep_cheaper};

/// How a search is to be run.
#[derive(Clone, Copy)]
pub(super) struct SearchTerms {
    pub objective: Objective,
    /// Among equals, whether the free boxes move as early as they can, or as late.
    pub is_eager: bool,
    /// Whether a way as long as the old one is wanted too, since it has a new vicinity.
    pub takes_equal: bool,
    /// The most pushes that a way may have beyond the old one's.
    pub spare_pushes: Option<usize>,
    /// How far from the vicinity's rests a free box may be left.
    pub rest_radius: Option<usize>,
    pub max_states: usize,
}

pub(super) struct Finding {
    /// The best pushes for the stretch that were found.
    pub pushes: Option<Vec<Push>>,
    /// Whether no way within the search's terms is better.
    pub is_complete: bool,
}

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    /// On the cost of a whole way through here.
    bound: u64,
    parent: Id,
    pushes: u32,
    /// The last push on the way here, and whether that was the last of a segment.
    last: Option<Push>,
    is_segment: bool,
}

pub(super) struct VicinitySearch<'a, W> {
    board: &'a Board<W>,
    solution: &'a PushList,
    vicinity: &'a Vicinity<W>,
    terms: SearchTerms,
    distances: Distances,
    matching: Matching,
    trial: Matching,
    /// A state's player is stored together with its segment.
    store: StateStore,
    nodes: Vec<Node>,
    /// By the bound on the whole cost, then by how far along, then newest first.
    open: BinaryHeap<(Reverse<u64>, i64, Id)>,
    /// Only ways that cost less, and have no more pushes, are of interest.
    ceiling: u64,
    max_pushes: usize,
    /// Where a free box may be while another box is pushed.
    rests: Bitboard<W>,
    /// If moves count, the walks that the segments need.
    errands: Vec<Errand>,
    arrival: Option<Id>,
    steps: Vec<MacroMove>,
    walks: Walks,
}

impl<'a, W: Words> VicinitySearch<'a, W> {
    pub fn new(
        board: &'a Board<W>,
        solution: &'a PushList,
        vicinity: &'a Vicinity<W>,
        terms: SearchTerms,
    ) -> Self {
        let (single, ends) =
            (SingleBox::new(&board.grid, &vicinity.still), Vec::from_iter(vicinity.ends.iter()));
        let columns: Vec<Vec<u16>> =
            ends.iter().map(|&end| single.distances(Way::Push, &[end])).collect();
        let rows = (0..board.grid.len())
            .flat_map(|square| columns.iter().map(move |column| column[square]));
        Self {
            board,
            solution,
            vicinity,
            terms,
            distances: Distances::from_rows(&ends, rows.collect()),
            matching: Matching::new(ends.len()),
            trial: Matching::new(ends.len()),
            store: StateStore::new(&board.grid),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            ceiling: terms.objective.cost(vicinity.length) + u64::from(terms.takes_equal),
            max_pushes: terms.spare_pushes.map_or(usize::MAX, |it| vicinity.stretch.len() + it),
            rests: match terms.rest_radius {
                Some(radius) => {
                    (0..radius).fold(vicinity.rests.clone(), |it, _| board.widened(&it))
                }
                None => board.floor.clone(),
            },
            errands: Vec::new(),
            arrival: None,
            steps: Vec::new(),
            walks: Walks::new(board),
        }
    }

    pub fn states(&self) -> usize {
        self.nodes.len()
    }

    pub fn run(&mut self, budget: Budget<'_>) -> Result<Finding, Stop> {
        let is_complete = self.search(budget)?;
        Ok(Finding { pushes: self.arrival.map(|id| self.pushes_to(id)), is_complete })
    }

    /// Returns false if it runs out of states or memory.
    fn search(&mut self, budget: Budget<'_>) -> Result<bool, Stop> {
        let Vicinity { starts, fixed, entry, segments, .. } = self.vicinity;
        if (segments.len() + 1).saturating_mul(self.board.grid.len()) > Sq::MAX as usize {
            return Ok(false);
        }
        let left = self.matching.update(&self.distances, starts).unwrap_or(0);
        let player = entry.map_or(self.board.grid.player, |push| push.from);
        let start = self.board.state(starts | &fixed[0], player);
        let (mut memory, mut turn) = (budget.reservation(), 0);
        let tables = self.errand_bytes();
        if memory.resize(tables).is_err() {
            return Ok(false);
        } else if tables > 0 {
            self.errands = errands(self.board, self.solution, self.vicinity, budget)?;
        }
        let root =
            Node { cost: 0, bound: 0, parent: 0, pushes: 0, last: *entry, is_segment: false };
        self.reach(&start, player, 0, left, root);
        while let Some((Reverse(bound), _, id)) = self.open.pop()
            && bound < self.ceiling
        {
            if turn % if W::SMALL { 256 } else { 1 } == 0 {
                budget.check()?;
                if memory.resize(tables + self.store.bytes() + 96 * self.nodes.len()).is_err() {
                    return Ok(false);
                }
            }
            turn += 1;
            if self.nodes.len() > self.terms.max_states {
                return Ok(false);
            } else if bound == self.nodes[id as usize].bound {
                self.expand(id);
            }
        }
        Ok(true)
    }

    fn errand_bytes(&self) -> usize {
        let table = self.board.grid.len() * size_of::<u16>();
        if self.terms.objective.counts_moves() { self.vicinity.fixed.len() * table } else { 0 }
    }

    fn segment_and_player(&self, id: Id) -> (usize, Sq) {
        let (both, squares) = (self.store.player(id), self.board.grid.len() as Sq);
        ((both / squares) as usize, both % squares)
    }

    fn expand(&mut self, id: Id) {
        let cost = self.nodes[id as usize].cost;
        let (board, vicinity, (segment, player)) =
            (self.board, self.vicinity, self.segment_and_player(id));
        let state = board.state(self.store.boxes(id), player);
        let free = &state.boxes - &vicinity.fixed[segment];
        let Some(left) = self.matching.update(&self.distances, &free) else { return };
        // A box that is between two rests is the only one that may be pushed.
        let astray = &free - &self.rests;
        if !astray.is_empty() {
            return self.push_free_boxes(id, &state, &astray);
        }
        let node = self.nodes[id as usize];
        if let Some(next) = vicinity.segments.get(segment) {
            let pushes = &self.solution.pushes[next.pushes.clone()];
            if !next.footprint.meets(&free)
                && let Some((after, length)) = self.play(&state, player, node.last, pushes)
            {
                let last = pushes[pushes.len() - 1];
                let child = Node {
                    cost: cost + self.terms.objective.cost(length),
                    bound: 0,
                    parent: id,
                    pushes: node.pushes + length.pushes as u32,
                    last: Some(last),
                    is_segment: true,
                };
                self.reach(&after, last.from, segment + 1, left, child);
            }
        } else if left == 0
            && let Some((_, length)) =
                self.play(&state, player, node.last, vicinity.exit.as_slice())
            && cost + self.terms.objective.cost(length) < self.ceiling
        {
            (self.ceiling, self.arrival) = (cost + self.terms.objective.cost(length), Some(id));
        }
        self.push_free_boxes(id, &state, &free);
    }

    fn push_free_boxes(&mut self, id: Id, state: &State<W>, boxes: &Bitboard<W>) {
        let (board, (segment, player)) = (self.board, self.segment_and_player(id));
        let (node, objective) = (self.nodes[id as usize], self.terms.objective);
        let mut steps = std::mem::take(&mut self.steps);
        board.steps(Way::Push, state, boxes, &mut steps);
        if objective.counts_moves() {
            let stands = steps.iter().map(|&step| stand(Way::Push, step));
            self.walks.measure(board, state, player, stands);
        }
        // Going on with the same box comes last, so that it is tried first.
        let latest = node.last.map(|push| push.step(&board.grid).to);
        steps.sort_by_key(|step| Some(step.from) == latest);
        let pushes = node.pushes + 1;
        let promised = pushes as usize + self.vicinity.fixed_left[segment].pushes;
        for step in steps.drain(..) {
            self.trial.copy_from(&self.matching);
            let left = self.trial.shift(&self.distances, step.from, step.to);
            let direction = board.grid.direction(step.from, step.to);
            let (Some(left), Some(direction)) = (left, direction) else { continue };
            let push = Push { from: step.from, direction };
            let walk =
                if objective.counts_moves() { self.walks.to(stand(Way::Push, step)) } else { 0 };
            let box_lines = usize::from(!push.continues(node.last, &board.grid));
            let cost = node.cost
                + objective.cost(Length { pushes: 1, moves: walk as usize + 1, box_lines });
            if promised + left as usize <= self.max_pushes
                && self.bound(cost, segment, step.player, left) < self.ceiling
            {
                let child = Node {
                    cost,
                    bound: 0,
                    parent: id,
                    pushes,
                    last: Some(push),
                    is_segment: false,
                };
                self.reach(&board.after_step(state, step), step.player, segment, left, child);
            }
        }
        self.steps = steps;
    }

    /// The position after these `pushes` of one box, and their length, if they can be made.
    fn play(
        &mut self,
        state: &State<W>,
        mut player: Sq,
        mut last: Option<Push>,
        pushes: &[Push],
    ) -> Option<(State<W>, Length)> {
        let (board, grid) = (self.board, &self.board.grid);
        let (mut state, mut length) = (state.clone(), Length::default());
        for line in pushes.chunk_by(|one, next| one.direction == next.direction) {
            let moves = self.walk(&state, player, line[0].stand(grid))? + line.len();
            let box_lines = usize::from(!line[0].continues(last, grid));
            length = length + Length { pushes: line.len(), moves, box_lines };
            let end = line[line.len() - 1].step(grid);
            state = board.state(state.boxes.moved(line[0].from, end.to), end.player);
            (player, last) = (end.player, line.last().copied());
        }
        Some((state, length))
    }

    /// The length of a walk, as far as it counts, if there is one.
    fn walk(&mut self, state: &State<W>, from: Sq, to: Sq) -> Option<usize> {
        if !state.reach.has(to) || !self.terms.objective.counts_moves() {
            return state.reach.has(to).then_some(0);
        }
        self.walks.measure(self.board, state, from, [to]);
        Some(self.walks.to(to) as usize)
    }

    /// At least what a whole way costs, if the free boxes have `left` pushes to go. Those may lie on
    /// the way of the walks that are still to come, so only the greater of the two counts as moves.
    fn bound(&self, cost: u64, segment: usize, player: Sq, left: u32) -> u64 {
        let walks = self.errands.get(segment).map_or(0, |errand| errand.walks_from(player));
        let free = Length { pushes: left as usize, moves: walks.max(left as usize), box_lines: 0 };
        let exit = usize::from(self.vicinity.exit.is_some());
        let exit = Length { pushes: exit, moves: exit, box_lines: 0 };
        cost + self.terms.objective.cost(self.vicinity.fixed_left[segment] + free + exit)
    }

    fn reach(&mut self, state: &State<W>, player: Sq, segment: usize, left: u32, node: Node) {
        let bound = self.bound(node.cost, segment, player, left);
        let player = if self.terms.objective.counts_moves() { player } else { state.player() };
        if bound >= self.ceiling {
            return;
        }
        let (id, _) =
            self.store.insert(&state.boxes, (segment * self.board.grid.len()) as Sq + player);
        if !keep_cheaper(&mut self.nodes, id, Node { bound, ..node }, |node| node.bound) {
            return;
        }
        let (segment_weight, left_weight) =
            if self.terms.is_eager { (1, 1 << 24) } else { (1 << 24, 1) };
        let progress = segment as i64 * segment_weight - i64::from(left) * left_weight;
        self.open.push((Reverse(bound), progress, id));
    }

    fn pushes_to(&self, last: Id) -> Vec<Push> {
        let mut pushes = Vec::new();
        for id in ancestors(last, |id| self.nodes[id as usize].parent).take_while(|&id| id != 0) {
            let Node { parent, last, is_segment, .. } = self.nodes[id as usize];
            if is_segment {
                let segment = &self.vicinity.segments[self.segment_and_player(parent).0];
                pushes.extend(self.solution.pushes[segment.pushes.clone()].iter().rev());
            } else {
                pushes.extend(last);
            }
        }
        pushes.reverse();
        pushes
    }
}
