//! Finds the start that is farthest from solved, by pulling boxes off their goals breadth first. A
//! step is one box pulled any distance in a straight line, so long corridors earn little.

mod aimed;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

pub(crate) use self::aimed::aimed_start;
use super::board::{Board, Grid, Sq, State, Way, Words, each_side, target_distances, with_words};
use crate::search::Budget;
use crate::sokoban::walk::walk;
use crate::sokoban::{Direction, Level, Position, Square};

/// About so many positions are looked at in one room. More boxes get thinner layers.
const POSITIONS: usize = 1_500_000;
/// What a box line counts for, against one square between a box and its nearest goal.
const LINE_WEIGHT: usize = 4;

/// The better start is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Merit {
    pub boxes_off_goals: usize,
    pub distance: usize,
}

#[derive(Debug)]
pub(crate) struct FarthestStart {
    pub merit: Merit,
    pub position: Position,
    /// How many positions were looked at.
    pub positions: u64,
    /// The way to the goals: where the player stands, and which way and how far the box goes.
    lines: Vec<(Square, Direction, usize)>,
}

impl FarthestStart {
    /// The pushes of its [`solution`](Self::solution).
    pub fn pushes(&self) -> usize {
        self.lines.iter().map(|&(.., length)| length).sum()
    }

    pub fn solution(&self, level: &Level) -> Option<Vec<Direction>> {
        let (mut position, mut solution) = (self.position.clone(), Vec::new());
        for &(stand, direction, length) in &self.lines {
            for step in walk(level, &position, stand)?.into_iter().chain(vec![direction; length]) {
                level.apply(&mut position, step).ok()?;
                solution.push(step);
            }
        }
        Some(solution)
    }
}

struct Node<W> {
    state: State<W>,
    /// Where the pull that led here has left the player.
    player: Sq,
    /// The node before, and that pull's direction and length.
    pull: Option<(usize, Direction, usize)>,
    /// The pushes that would take each box to its nearest goal, were it alone.
    pushes: usize,
}

/// For a `solved` level, which has its boxes on its goals. A budget that ends leaves the best so far.
pub(crate) fn farthest_start(solved: &Level, budget: Budget<'_>) -> FarthestStart {
    let grid = Grid::new(solved, solved.start());
    with_words!(grid, W => search(&Board::<W>::new(grid), budget), 2 4 16)
}

fn search<W: Words>(board: &Board<W>, budget: Budget<'_>) -> FarthestStart {
    let distances = target_distances(&board.grid, Way::Push);
    let boxes = board.grid.goals.len();
    let usual_depth = 3 * boxes + 12;
    let width = POSITIONS / (usual_depth * 6 * boxes);
    let root = |state: State<W>| Node { player: state.player(), state, pull: None, pushes: 0 };
    let mut layer: Vec<Node<W>> = board.roots(Way::Pull).into_iter().map(root).collect();
    let mut seen: FxHashSet<u64> = layer.iter().map(|node| node.state.key()).collect();
    let mut nodes = Vec::new();
    // Once a layer has been cut, deeper positions may have shorter ways that were never seen.
    let (mut proved_lines, mut is_whole) = (0, true);
    let (mut best, mut positions) = ((Merit::default(), 0), 0);
    while !layer.is_empty() && nodes.len() < width * usual_depth {
        let first = nodes.len();
        nodes.append(&mut layer);
        for (index, node) in nodes.iter().enumerate().skip(first) {
            let boxes_off_goals = (&node.state.boxes - &board.goals).count();
            let merit =
                Merit { boxes_off_goals, distance: LINE_WEIGHT * proved_lines + node.pushes };
            best = best.max((merit, index));
            each_pull(board, &distances, (index, node), |child| {
                positions += 1;
                if seen.insert(child.state.key()) {
                    layer.push(child);
                }
            });
        }
        proved_lines += usize::from(is_whole);
        if layer.len() > width {
            layer.sort_by_cached_key(|it| {
                Reverse(((&it.state.boxes - &board.goals).count(), it.pushes))
            });
            layer.truncate(width);
            is_whole = false;
        }
        if budget.check().is_err() {
            break;
        }
    }
    budget.monitor.add_nodes(positions);
    let (grid, start) = (&board.grid, &nodes[best.1]);
    let path = std::iter::successors(Some(start), |node| Some(&nodes[node.pull?.0]));
    let line = |node: &Node<W>| {
        node.pull.map(|(_, way, length)| (grid.square(node.player), way.opposite(), length))
    };
    let boxes = start.state.boxes.iter().map(|square| grid.square(square)).collect();
    let position = Position::new(grid.square(start.player), boxes);
    FarthestStart { merit: best.0, position, positions, lines: path.filter_map(line).collect() }
}

fn each_pull<W: Words>(
    board: &Board<W>,
    distances: &[u16],
    (index, node): (usize, &Node<W>),
    mut visit: impl FnMut(Node<W>),
) {
    let (grid, free) = (&board.grid, &board.floor - &node.state.boxes);
    let distance = |square: Sq| usize::from(distances[square as usize]);
    for from in node.state.boxes.iter() {
        for way in each_side(board.sides_in(&node.state.reach, from)) {
            let (mut to, mut length) = (grid.next(from, way), 1);
            while free.has(grid.next(to, way)) {
                let player = grid.next(to, way);
                let state = board.state(node.state.boxes.moved(from, to), player);
                let pushes = node.pushes + distance(to) - distance(from);
                visit(Node { state, player, pull: Some((index, way, length)), pushes });
                (to, length) = (player, length + 1);
            }
        }
    }
}
