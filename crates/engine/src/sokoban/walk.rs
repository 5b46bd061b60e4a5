//! The player's shortest walks, under the plain rules.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Direction, Level, Position, Square};

/// A shortest walk to `target` that pushes nothing.
pub fn walk(level: &Level, position: &Position, target: Square) -> Option<Vec<Direction>> {
    let is_free = |square| level.is_floor(square) && !position.has_box(square);
    WalkTree::search(position.player(), &[target], is_free).to(target)
}

/// Shortest walks from one square: for each square reached, the last move on the way there.
pub struct WalkTree {
    start: Square,
    arrivals: FxHashMap<Square, Direction>,
}

impl WalkTree {
    /// Searches until it has reached all of `targets`, or all that it can.
    pub fn search(start: Square, targets: &[Square], is_free: impl Fn(Square) -> bool) -> Self {
        let mut arrivals = FxHashMap::default();
        let mut missing = targets.iter().filter(|&&at| at != start && is_free(at)).count();
        let mut queue = VecDeque::from([start]);
        while missing > 0
            && let Some(square) = queue.pop_front()
        {
            for direction in Direction::ALL {
                let next = square.step(direction);
                if let Entry::Vacant(entry) = arrivals.entry(next)
                    && next != start
                    && is_free(next)
                {
                    entry.insert(direction);
                    queue.push_back(next);
                    missing -= usize::from(targets.contains(&next));
                }
            }
        }
        Self { start, arrivals }
    }

    pub fn to(&self, mut square: Square) -> Option<Vec<Direction>> {
        let mut moves = Vec::new();
        while square != self.start {
            let direction = *self.arrivals.get(&square)?;
            moves.push(direction);
            square = square.step(direction.opposite());
        }
        moves.reverse();
        Some(moves)
    }
}
