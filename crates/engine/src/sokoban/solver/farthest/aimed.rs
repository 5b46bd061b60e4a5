//! Finds a start that needs a given number of pushes, by pulling boxes off their goals one square at
//! a time. While no layer has been cut, a position's depth is exactly its fewest pushes.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{FarthestStart, Merit};
use crate::search::Budget;
use crate::sokoban::solver::board::{
    Board, Grid, Sq, State, Way, Words, each_side, scramble, target_distances, with_words,
};
use crate::sokoban::{Direction, Level, Position};

/// A layer with more positions than this is cut.
const MAX_WHOLE_LAYER: usize = 12_000;
/// The positions that each layer keeps from then on.
const CUT_LAYER: usize = 300;

struct Node<W> {
    state: State<W>,
    /// Where the pull that led here has left the player.
    player: Sq,
    /// The node before, and that pull's direction.
    pull: Option<(usize, Direction)>,
    /// The fewest box lines of the ways here that were seen.
    lines: usize,
    /// The pushes that would take each box to its nearest goal, were it alone.
    least_pushes: usize,
}

/// For a `solved` level, the start that is proved to need the most pushes, up to `pushes`. That number
/// is the distance of its merit. Among equals it takes one with the most box lines, and then the one that `seed` picks.
pub(crate) fn aimed_start(
    solved: &Level,
    pushes: usize,
    seed: u64,
    budget: Budget<'_>,
) -> FarthestStart {
    let grid = Grid::new(solved, solved.start());
    with_words!(grid, W => search(&Board::<W>::new(grid), pushes, seed, budget), 2 4 16)
}

fn search<W: Words>(
    board: &Board<W>,
    pushes: usize,
    seed: u64,
    budget: Budget<'_>,
) -> FarthestStart {
    let (grid, distances) = (&board.grid, target_distances(&board.grid, Way::Push));
    let off_goals = |node: &Node<W>| (&node.state.boxes - &board.goals).count();
    let root = |state: State<W>| Node {
        player: state.player(),
        state,
        pull: None,
        lines: 0,
        least_pushes: 0,
    };
    let mut nodes: Vec<Node<W>> = board.roots(Way::Pull).into_iter().map(root).collect();
    let mut seen: FxHashMap<_, usize> = nodes.iter().map(|it| it.state.clone()).zip(0..).collect();
    let mut layer: Vec<usize> = (0..nodes.len()).collect();
    // Every position up to this depth has been seen, so any new one needs more pushes.
    let (mut whole_depth, mut is_whole) = (0, true);
    let (mut best, mut positions) = ((Merit::default(), 0, 0, 0), 0);
    for depth in (1..=pushes).take_while(|_| budget.check().is_ok()) {
        let first = nodes.len();
        for &index in &layer {
            for child in pulls(board, &distances, index, &nodes[index]) {
                positions += 1;
                match seen.entry(child.state.clone()) {
                    Entry::Vacant(place) => {
                        place.insert(nodes.len());
                        nodes.push(child);
                    }
                    Entry::Occupied(twin) => {
                        let twin = *twin.get();
                        if twin >= first && child.lines < nodes[twin].lines {
                            nodes[twin] = child;
                        }
                    }
                }
            }
        }
        for (index, node) in nodes.iter().enumerate().skip(first) {
            let distance = node.least_pushes.max(whole_depth + 1);
            let merit = Merit { boxes_off_goals: off_goals(node), distance };
            best = best.max((merit, node.lines, scramble(node.state.key() ^ seed), index));
        }
        whole_depth = if is_whole { depth } else { whole_depth };
        layer = (first..nodes.len()).collect();
        is_whole &= layer.len() <= MAX_WHOLE_LAYER;
        if layer.is_empty() {
            break;
        } else if !is_whole {
            layer
                .sort_by_cached_key(|&it| Reverse((off_goals(&nodes[it]), nodes[it].least_pushes)));
            layer.truncate(CUT_LAYER);
        }
    }
    budget.monitor.add_nodes(positions);
    let (merit, start) = (best.0, &nodes[best.3]);
    let path = std::iter::successors(Some(start), |node| Some(&nodes[node.pull?.0]));
    let push =
        |node: &Node<W>| node.pull.map(|(_, way)| (grid.square(node.player), way.opposite(), 1));
    let boxes = start.state.boxes.iter().map(|square| grid.square(square)).collect();
    let position = Position::new(grid.square(start.player), boxes);
    let lines = path.filter_map(push).collect();
    FarthestStart { merit, position, positions, lines }
}

fn pulls<W: Words>(
    board: &Board<W>,
    distances: &[u16],
    index: usize,
    node: &Node<W>,
) -> Vec<Node<W>> {
    let (grid, mut children) = (&board.grid, Vec::new());
    let distance = |square: Sq| usize::from(distances[square as usize]);
    for from in node.state.boxes.iter() {
        for way in each_side(board.sides_in(&node.state.reach, from)) {
            let step = grid.step(Way::Pull, from, way);
            if node.state.reach.has(step.player) {
                let goes_on = step.to == node.player && node.pull.is_some_and(|it| it.1 == way);
                children.push(Node {
                    state: board.after_step(&node.state, step),
                    player: step.player,
                    pull: Some((index, way)),
                    lines: node.lines + usize::from(!goes_on),
                    least_pushes: node.least_pushes + distance(step.to) - distance(from),
                });
            }
        }
    }
    children
}
