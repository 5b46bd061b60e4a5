//! An exhaustive search over the plain rules, with no pruning, to test the real searches against.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::options::Metric;
use crate::search::{Budget, Stop};
use crate::sokoban::{Direction, Level, Position, Step};

/// The best solution by `metric` and then by the other count, or `None` if there is none.
pub(crate) fn shortest(
    level: &Level,
    start: &Position,
    metric: Metric,
    budget: Budget<'_>,
) -> Result<Option<Vec<Direction>>, Stop> {
    let mut trail: Vec<(Position, Option<(usize, Direction)>)> = vec![(start.clone(), None)];
    let mut open = BinaryHeap::from([Reverse(((0, 0), 0))]);
    let mut closed = HashSet::new();
    while let Some(Reverse(((first, second), index))) = open.pop() {
        budget.check()?;
        let position = trail[index].0.clone();
        if level.is_solved(&position) {
            let links = std::iter::successors(trail[index].1, |&(parent, _)| trail[parent].1);
            let mut moves: Vec<Direction> = links.map(|(_, direction)| direction).collect();
            moves.reverse();
            return Ok(Some(moves));
        }
        if !closed.insert(position.clone()) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = position.clone();
            let Ok(step) = level.apply(&mut next, direction) else { continue };
            let pushes = usize::from(step == Step::Push);
            let cost = match metric {
                Metric::Pushes => (first + pushes, second + 1),
                _ => (first + 1, second + pushes),
            };
            open.push(Reverse((cost, trail.len())));
            trail.push((next, Some((index, direction))));
        }
    }
    Ok(None)
}
