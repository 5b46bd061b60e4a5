//! The order in which a feature-space search tries its moves. Knows nothing of boards.
//!
//! Nodes are filed in cells by the best features on their path, and the cells take turns, so that
//! every kind of progress is followed up. Within a cell the lightest move goes first. A move's
//! weight is that of its node, and what the [`Weighing`] adds. A heavy node may be *postponed*: it
//! waits without moves, and most such nodes never get a turn.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::search::ancestors;
use crate::sokoban::solver::board::MacroMove;
use crate::sokoban::solver::heuristic::BIT;
use crate::sokoban::solver::table::Id;

/// A position's features, the weightiest in the highest bits. Lower is better.
pub(super) type Rank = u64;

/// Packs features, each given with its number of bits. A value that does not fit saturates.
#[inline]
pub(super) fn rank<const N: usize>(features: [(u32, u32); N]) -> Rank {
    let pack = |rank: Rank, (value, bits): (u32, u32)| {
        rank << bits | Rank::from(value.min((1 << bits) - 1))
    };
    features.into_iter().fold(0, pack)
}

/// A set of advisors, one to a bit.
pub(super) type Advisors = u8;

/// The `advisors` if they accept a move, else none.
#[inline]
pub(super) fn advice(advisors: Advisors, accept: bool) -> Advisors {
    advisors * Advisors::from(accept)
}

/// What a move adds to the weight of its node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Weighing {
    /// Nothing if an advisor names it, else one.
    #[default]
    Advice,
    /// Its cost.
    Cost,
}

/// Most nodes only ever try a few moves, so at first a node keeps this many of its best,
const FIRST_MOVES: usize = 16;
/// and this many for each advisor.
const FIRST_ADVICE: u8 = 4;
/// What the cheapest move of a postponed node is taken to cost.
const EXPECTED_COST: i16 = BIT as i16;

#[derive(Clone, Copy, Debug)]
pub(super) struct RatedMove {
    pub macro_move: MacroMove,
    /// The rank of the position that it leads to.
    pub rank: Rank,
    /// What the policy holds against it, if the search asks the policy.
    pub cost: i16,
    /// The advisors that would accept it. Each names the best such move that works out.
    pub advisors: Advisors,
    pub is_reversible: bool,
}

/// How a move stands among those of its node. Lower is better.
type Standing = (i16, Rank);

impl RatedMove {
    #[inline]
    fn standing(&self) -> Standing {
        (self.cost, self.rank)
    }
}

struct Node {
    /// Itself, for a root.
    parent: u32,
    is_dead: bool,
    is_postponed: bool,
    /// The latest child, and the child of the same parent before this one. 0 for none.
    child: u32,
    sibling: u32,
    state: Id,
    weight: u32,
    /// The best rank on the path from the root.
    best: Rank,
    /// The best of the moves that were not kept, if any.
    withheld: Option<Standing>,
    /// The untried moves, best first.
    moves: std::ops::Range<usize>,
    /// The advisors that have yet to name a move.
    undecided: Advisors,
}

/// What to do next. It must be answered with `grow`, `decline`, `prune` or `refill`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pick {
    node: u32,
    pub state: Id,
    /// The move to try, or `None` if the node needs its moves.
    pub next: Option<RatedMove>,
    /// Whether the node has never had its moves.
    pub is_postponed: bool,
    /// Nothing in its cell is lighter.
    weight: u32,
}

/// Weight, rank and node of each node's next move.
type Cell = BinaryHeap<Reverse<(u32, Rank, u32)>>;

#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    moves: Vec<RatedMove>,
    /// The bits of a rank that choose its cell.
    cell_mask: Rank,
    cells: BTreeMap<Rank, Cell>,
    /// The latest cell of the round.
    cursor: Rank,
    /// A cell that goes next out of turn: a new one, or one whose move came to nothing.
    favoured: Option<Rank>,
    turn: u64,
    weighing: Weighing,
}

impl Tree {
    pub fn new(cell_mask: Rank, weighing: Weighing) -> Self {
        Self { cell_mask, weighing, ..Self::default() }
    }

    /// The state before that of `pick`, or that one itself at a root.
    pub fn state_before(&self, pick: Pick) -> Id {
        self.nodes[self.nodes[pick.node as usize].parent as usize].state
    }

    /// The states from `node` back to its root. Nodes are numbered as they grow.
    pub fn path(&self, node: usize) -> Vec<Id> {
        let nodes = ancestors(node, |node| self.nodes[node].parent as usize);
        nodes.map(|node| self.nodes[node].state).collect()
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The next move to try, if any is left. Every other turn goes to the best cell.
    pub fn pick(&mut self) -> Option<Pick> {
        let (node, weight) = loop {
            let key = match self.favoured.take().filter(|key| self.cells.contains_key(key)) {
                Some(key) => key,
                None => self.next_cell()?,
            };
            let cell = self.cells.get_mut(&key)?;
            let Reverse((weight, _, node)) = cell.pop()?;
            if cell.is_empty() {
                self.cells.remove(&key);
            }
            if !self.nodes[node as usize].is_dead {
                break (node, weight);
            }
            self.favoured = Some(key);
        };
        let next = self.next_move(node).map(|index| {
            let moves = &mut self.nodes[node as usize].moves;
            let taken = self.moves[index];
            self.moves.copy_within(moves.start..index, moves.start + 1);
            moves.start += 1;
            taken
        });
        let Node { state, is_postponed, .. } = self.nodes[node as usize];
        Some(Pick { node, state, next, is_postponed, weight })
    }

    fn next_cell(&mut self) -> Option<Rank> {
        self.turn += 1;
        let best = *self.cells.keys().next()?;
        if self.turn.is_multiple_of(2) {
            return Some(best);
        }
        self.cursor = self.cells.range(self.cursor + 1..).next().map_or(best, |(&key, _)| key);
        Some(self.cursor)
    }

    /// The index of the node's lightest move, unless that is among the withheld.
    fn next_move(&self, node: u32) -> Option<usize> {
        let Node { moves, undecided, withheld, .. } = &self.nodes[node as usize];
        let is_best =
            |&index: &usize| withheld.is_none_or(|best| self.moves[index].standing() <= best);
        let advised = || moves.clone().find(|&index| self.moves[index].advisors & undecided != 0);
        (*undecided != 0).then(advised).flatten().or(moves.clone().next().filter(is_best))
    }

    /// Files the node under its next move, if it has one.
    fn queue(&mut self, index: u32) {
        let next = self.next_move(index).map(|at| self.moves[at]);
        let node = &mut self.nodes[index as usize];
        let Some((cost, rank)) = next.map(|next| next.standing()).or(node.withheld) else { return };
        let is_advised =
            node.is_postponed || next.is_some_and(|next| next.advisors & node.undecided != 0);
        if !is_advised && node.withheld.is_none() {
            node.undecided = 0;
        }
        let weight = match self.weighing {
            Weighing::Advice => node.weight + u32::from(!is_advised),
            Weighing::Cost => node.weight.saturating_add_signed(cost.into()),
        };
        let entry = Reverse((weight, rank, index));
        self.cells.entry(node.best & self.cell_mask).or_default().push(entry);
    }

    /// The cell for a position of this `rank`, which `origin` led to.
    pub fn cell(&self, origin: Option<Pick>, rank: Rank) -> Rank {
        origin.map_or(rank, |origin| rank.min(self.nodes[origin.node as usize].best))
            & self.cell_mask
    }

    /// Adds a node for `state`, which `origin` led to, with its `moves` in any order. If it has an
    /// `own_weight`, a move that no advisor named weighs on the parent instead.
    pub fn grow(
        &mut self,
        origin: Option<Pick>,
        state: Id,
        rank: Rank,
        own_weight: Option<u32>,
        moves: &mut [RatedMove],
    ) {
        let index = self.add(origin, state, rank, own_weight);
        self.keep_first(index, moves);
        self.queue(index);
    }

    /// Adds a node for `state` without its moves, unless it is progress or its `weight` is so low
    /// that it would be picked next. Says whether it did.
    pub fn postpone(&mut self, origin: Pick, state: Id, rank: Rank, weight: u32) -> bool {
        let cost = if self.weighing == Weighing::Cost { EXPECTED_COST } else { 0 };
        if self.is_progress(origin.node, rank)
            || weight.saturating_add_signed(cost.into()) <= origin.weight
        {
            return false;
        }
        let index = self.add(Some(origin), state, rank, Some(weight));
        let node = &mut self.nodes[index as usize];
        (node.is_postponed, node.withheld) = (true, Some((cost, rank)));
        self.queue(index);
        true
    }

    /// Whether `rank` lies in a better cell than any on the way to `node`.
    fn is_progress(&self, node: u32, rank: Rank) -> bool {
        rank < self.nodes[node as usize].best & self.cell_mask
    }

    fn add(&mut self, origin: Option<Pick>, state: Id, rank: Rank, own_weight: Option<u32>) -> u32 {
        let index = self.nodes.len() as u32;
        let (mut parent, mut sibling, mut weight, mut best) = (index, 0, 0, rank);
        if let Some(Pick { node, next: Some(taken), .. }) = origin {
            let (cell, is_progress) = (rank & self.cell_mask, self.is_progress(node, rank));
            let old = &mut self.nodes[node as usize];
            weight = old.weight + u32::from(taken.advisors & old.undecided == 0);
            if own_weight.is_some() && self.weighing == Weighing::Advice {
                old.weight = weight;
            }
            (parent, sibling, best) = (node, old.child, rank.min(old.best));
            (old.child, old.undecided) = (index, old.undecided & !taken.advisors);
            self.queue(node);
            self.favoured = (is_progress && !self.cells.contains_key(&cell)).then_some(cell);
        }
        self.nodes.push(Node {
            parent,
            is_dead: false,
            is_postponed: false,
            child: 0,
            sibling,
            state,
            weight: own_weight.unwrap_or(weight),
            best,
            withheld: None,
            moves: 0..0,
            undecided: Advisors::MAX,
        });
        index
    }

    /// Gives the node those of its `moves` that are likely to be tried.
    fn keep_first(&mut self, node: u32, moves: &mut [RatedMove]) {
        let start = self.moves.len();
        let mut withheld = None;
        if moves.len() > FIRST_MOVES {
            withheld = Some(
                moves.select_nth_unstable_by_key(FIRST_MOVES, RatedMove::standing).1.standing(),
            );
        }
        let is_wanted =
            |&(index, next): &(usize, &RatedMove)| index < FIRST_MOVES || next.advisors != 0;
        self.moves.extend(moves.iter().enumerate().filter(is_wanted).map(|(_, &next)| next));
        self.moves[start..].sort_unstable_by_key(RatedMove::standing);
        let (mut end, mut counts, mut unserved) =
            (start, [0; Advisors::BITS as usize], Advisors::MAX);
        for index in start..self.moves.len() {
            let next = self.moves[index];
            if index - start < FIRST_MOVES || next.advisors & unserved != 0 {
                for (advisor, count) in counts.iter_mut().enumerate() {
                    *count += (next.advisors & unserved) >> advisor & 1;
                    unserved &= !(u8::from(*count == FIRST_ADVICE) << advisor);
                }
                self.moves[end] = next;
                end += 1;
            }
        }
        self.moves.truncate(end);
        let node = &mut self.nodes[node as usize];
        (node.moves, node.withheld, node.is_postponed) = (start..end, withheld, false);
    }

    /// The move came to nothing, so its advisors name another.
    pub fn decline(&mut self, pick: Pick) {
        self.favoured = Some(self.nodes[pick.node as usize].best & self.cell_mask);
        self.queue(pick.node);
    }

    /// The move led to a dead position. Goes back for as long as the state there `is_dead` too, and
    /// drops all that grew from there. Returns the work done.
    pub fn prune(&mut self, pick: Pick, mut is_dead: impl FnMut(Id) -> bool) -> u64 {
        let path = ancestors(pick.node, |node| self.nodes[node as usize].parent);
        let mut pending: Vec<_> =
            path.take_while(|&node| is_dead(self.nodes[node as usize].state)).collect();
        let mut work = 200 * (pending.len() as u64 + 1);
        while let Some(index) = pending.pop() {
            work += 20;
            let node = &mut self.nodes[index as usize];
            (node.moves, node.withheld, node.is_dead) = (0..0, None, true);
            let mut child = std::mem::take(&mut node.child);
            while child != 0 {
                pending.push(child);
                child = self.nodes[child as usize].sibling;
            }
        }
        self.decline(pick);
        work
    }

    /// Gives a postponed node its first `moves`, and any other all of them. Those tried before will
    /// come to nothing again.
    pub fn refill(&mut self, pick: Pick, moves: &mut [RatedMove]) {
        if pick.is_postponed {
            self.keep_first(pick.node, moves);
            return self.decline(pick);
        }
        moves.sort_unstable_by_key(RatedMove::standing);
        let node = &mut self.nodes[pick.node as usize];
        (node.moves, node.withheld) = (self.moves.len()..self.moves.len() + moves.len(), None);
        self.moves.extend_from_slice(moves);
        self.decline(pick);
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * (size_of::<Node>() + 32) + size_of_val(&self.moves[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RANK: Rank = 5;

    fn advised_move() -> RatedMove {
        let macro_move = MacroMove::default();
        RatedMove { macro_move, rank: RANK, cost: 0, advisors: 1, is_reversible: false }
    }

    /// Also picks the first move.
    fn root_with_two_moves() -> (Tree, Pick) {
        let mut tree = Tree::new(Rank::MAX, Weighing::Advice);
        tree.grow(None, 0, RANK, Some(0), &mut [advised_move(); 2]);
        let pick = tree.pick().unwrap();
        (tree, pick)
    }

    #[test]
    fn a_postponed_node_gets_its_moves_after_all_lighter_ones() {
        let (mut tree, first) = root_with_two_moves();
        assert!(tree.postpone(first, 1, RANK, 3));
        let second = tree.pick().unwrap();
        assert_eq!((second.state, second.next.is_some()), (0, true));
        tree.decline(second);

        let postponed = tree.pick().unwrap();
        assert!(postponed.state == 1 && postponed.is_postponed && postponed.next.is_none());
        tree.refill(postponed, &mut [advised_move()]);
        let last = tree.pick().unwrap();
        assert!(last.state == 1 && !last.is_postponed && last.next.is_some());
        tree.decline(last);
        assert!(tree.pick().is_none());
    }

    #[test]
    fn neither_progress_nor_the_lightest_node_is_postponed() {
        let (mut tree, pick) = root_with_two_moves();
        assert!(!tree.postpone(pick, 1, RANK - 1, 3));
        assert!(!tree.postpone(pick, 1, RANK, 0));
        assert_eq!(tree.len(), 1);
    }
}
