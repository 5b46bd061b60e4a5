//! A* through one vicinity. The old solution lies within it, so the best way is never longer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::push_list::{Length, Push, PushList};
use super::vicinity::Vicinity;
use crate::options::Metric;
use crate::search::{Budget, Stop, ancestors};
use crate::sokoban::solver::board::{
    Bitboard, Board, MacroMove, SingleBox, Sq, State, Walks, Way, Words, stand,
};
use crate::sokoban::solver::heuristic::{Distances, Matching};
use crate::sokoban::solver::table::{Id, StateStore, keep_cheaper};

/// What a search makes as small as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Objective {
    /// Much the quicker, since it need not know where in a region the player is.
    PushesAlone,
    /// This count, and then the other.
    Both(Metric),
}

impl Objective {
    pub fn cost(self, length: Length) -> u64 {
        let (first, second) = match self {
            Self::PushesAlone => (length.pushes, 0),
            Self::Both(metric) => length.by(metric),
        };
        (first as u64) << 32 | second as u64
    }
}

/// How a search is to be run.
#[derive(Clone, Copy)]
pub(super) struct SearchTerms {
    pub objective: Objective,
    /// Among equals, whether the free boxes move as early as they can, or as late.
    pub is_eager: bool,
    pub max_states: usize,
}

pub(super) enum Finding {
    /// The best pushes for the stretch.
    Found(Vec<Push>),
    NoneBetter,
    TooLarge,
}

#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    parent: Id,
    /// The push of a free box that led here; `None` for a segment.
    push: Option<Push>,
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
    open: BinaryHeap<(Reverse<u64>, i64, Id, u64)>,
    /// Only ways that cost less are of interest.
    ceiling: u64,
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
            // A way with equally many pushes is accepted too, since it has a new vicinity.
            ceiling: terms.objective.cost(vicinity.length)
                + u64::from(terms.objective == Objective::PushesAlone),
            arrival: None,
            steps: Vec::new(),
            walks: Walks::new(board),
        }
    }

    pub fn states(&self) -> usize {
        self.nodes.len()
    }

    pub fn run(&mut self, budget: Budget<'_>) -> Result<Finding, Stop> {
        let Vicinity { starts, fixed, player, segments, .. } = self.vicinity;
        if (segments.len() + 1).saturating_mul(self.board.grid.len()) > Sq::MAX as usize {
            return Ok(Finding::TooLarge);
        }
        let left = self.matching.update(&self.distances, starts).unwrap_or(0);
        let start = self.board.state(starts | &fixed[0], *player);
        self.reach(&start, *player, 0, left, Node { cost: 0, parent: 0, push: None });
        let (mut memory, mut turn) = (budget.reservation(), 0);
        while let Some((_, _, id, cost)) =
            self.open.pop().filter(|&(Reverse(bound), ..)| bound < self.ceiling)
        {
            if turn % if W::SMALL { 256 } else { 1 } == 0 {
                budget.check()?;
                if memory.resize(self.store.bytes() + 96 * self.nodes.len()).is_err() {
                    return Ok(Finding::TooLarge);
                }
            }
            turn += 1;
            if self.nodes.len() > self.terms.max_states {
                return Ok(Finding::TooLarge);
            } else if cost == self.nodes[id as usize].cost {
                self.expand(id, cost);
            }
        }
        Ok(self.arrival.map_or(Finding::NoneBetter, |id| Finding::Found(self.pushes_to(id))))
    }

    fn segment_and_player(&self, id: Id) -> (usize, Sq) {
        let (both, squares) = (self.store.player(id), self.board.grid.len() as Sq);
        ((both / squares) as usize, both % squares)
    }

    fn expand(&mut self, id: Id, cost: u64) {
        let (board, vicinity, (segment, player)) =
            (self.board, self.vicinity, self.segment_and_player(id));
        let state = board.state(self.store.boxes(id), player);
        let free = &state.boxes - &vicinity.fixed[segment];
        let Some(left) = self.matching.update(&self.distances, &free) else { return };
        if let Some(next) = vicinity.segments.get(segment) {
            if !next.footprint.meets(&free)
                && let Some((after, player, moves)) = self.play(&state, player, segment)
            {
                let cost = cost + self.terms.objective.cost(Length { pushes: 0, moves });
                let node = Node { cost, parent: id, push: None };
                self.reach(&after, player, segment + 1, left, node);
            }
        } else if left == 0 {
            let walk = vicinity.exit.map_or(Some(0), |exit| self.walk(&state, player, exit));
            let whole =
                walk.map(|moves| cost + self.terms.objective.cost(Length { pushes: 0, moves }));
            if let Some(whole) = whole.filter(|&whole| whole < self.ceiling) {
                (self.ceiling, self.arrival) = (whole, Some(id));
            }
        }
        self.push_free_boxes(id, &state, &free, cost);
    }

    fn push_free_boxes(&mut self, id: Id, state: &State<W>, free: &Bitboard<W>, cost: u64) {
        let (board, (segment, player)) = (self.board, self.segment_and_player(id));
        let mut steps = std::mem::take(&mut self.steps);
        board.steps(Way::Push, state, free, &mut steps);
        let counts_moves = self.terms.objective != Objective::PushesAlone;
        if counts_moves {
            let stands = steps.iter().map(|&step| stand(Way::Push, step));
            self.walks.measure(board, state, player, stands);
        }
        // Going on with the same box comes last, so that it is tried first.
        let latest = self.nodes[id as usize].push.map(|push| push.step(&board.grid).to);
        steps.sort_by_key(|step| Some(step.from) == latest);
        for step in steps.drain(..) {
            self.trial.copy_from(&self.matching);
            let Some(left) = self.trial.shift(&self.distances, step.from, step.to) else {
                continue;
            };
            let walk =
                if counts_moves { self.walks.to(stand(Way::Push, step)) as usize } else { 0 };
            let cost = cost + self.terms.objective.cost(Length { pushes: 1, moves: walk + 1 });
            if self.bound(cost, segment, left) < self.ceiling {
                let direction = board.grid.direction(step.from, step.to);
                let push = direction.map(|direction| Push { from: step.from, direction });
                let node = Node { cost, parent: id, push };
                self.reach(&board.after_step(state, step), step.player, segment, left, node);
            }
        }
        self.steps = steps;
    }

    /// The position after a segment, the player's square and the moves made, if it can be played.
    fn play(
        &mut self,
        state: &State<W>,
        mut player: Sq,
        segment: usize,
    ) -> Option<(State<W>, Sq, usize)> {
        let (board, mut state, mut moves) = (self.board, state.clone(), 0);
        let pushes = &self.solution.pushes[self.vicinity.segments[segment].pushes.clone()];
        for line in pushes.chunk_by(|one, next| one.direction == next.direction) {
            moves += self.walk(&state, player, line[0].stand(&board.grid))? + line.len();
            let last = line[line.len() - 1].step(&board.grid);
            (state, player) =
                (board.state(state.boxes.moved(line[0].from, last.to), last.player), last.player);
        }
        Some((state, player, moves))
    }

    /// The length of a walk, as far as it counts, if there is one.
    fn walk(&mut self, state: &State<W>, from: Sq, to: Sq) -> Option<usize> {
        state.reach.has(to).then(|| match self.terms.objective {
            Objective::PushesAlone => 0,
            Objective::Both(_) => {
                self.walks.measure(self.board, state, from, [to]);
                self.walks.to(to) as usize
            }
        })
    }

    /// At least what a whole way costs, if the free boxes have `left` pushes to go.
    fn bound(&self, cost: u64, segment: usize, left: u32) -> u64 {
        let moves = left as usize + self.vicinity.moves_left[segment];
        cost + self.terms.objective.cost(Length { pushes: left as usize, moves })
    }

    fn reach(&mut self, state: &State<W>, player: Sq, segment: usize, left: u32, node: Node) {
        let player =
            if self.terms.objective == Objective::PushesAlone { state.player() } else { player };
        let (id, _) =
            self.store.insert(&state.boxes, (segment * self.board.grid.len()) as Sq + player);
        if !keep_cheaper(&mut self.nodes, id, node, |node| node.cost) {
            return;
        }
        let (segment_weight, left_weight) =
            if self.terms.is_eager { (1, 1 << 24) } else { (1 << 24, 1) };
        let progress = segment as i64 * segment_weight - i64::from(left) * left_weight;
        self.open.push((Reverse(self.bound(node.cost, segment, left)), progress, id, node.cost));
    }

    fn pushes_to(&self, last: Id) -> Vec<Push> {
        let mut pushes = Vec::new();
        for id in ancestors(last, |id| self.nodes[id as usize].parent).take_while(|&id| id != 0) {
            let Node { parent, push, .. } = self.nodes[id as usize];
            match push {
                Some(push) => pushes.push(push),
                None => {
                    let segment = &self.vicinity.segments[self.segment_and_player(parent).0];
                    pushes.extend(self.solution.pushes[segment.pushes.clone()].iter().rev());
                }
            }
        }
        pushes.reverse();
        pushes
    }
}
