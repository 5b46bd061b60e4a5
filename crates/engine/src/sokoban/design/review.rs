//! What a solution shows about its level.

use std::collections::BTreeSet;

use crate::sokoban::metrics::SecondaryMetrics;
use crate::sokoban::{Direction, Level, Square, Step};

/// The solution works as it is with walls on all the needless boxes and unused squares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// Grows by one when the boxes that move, the squares that are used, or the decisions double.
    pub difficulty: f64,
    /// Boxes that start on goals and are never pushed.
    pub needless_boxes: Vec<Square>,
    /// Squares on which neither the player nor a box ever stands.
    pub unused_squares: Vec<Square>,
}

impl Review {
    pub fn of(level: &Level, solution: &[Direction]) -> Self {
        let mut position = level.start().clone();
        let mut used = BTreeSet::from([position.player()]);
        for &direction in solution {
            if level.apply(&mut position, direction) == Ok(Step::Push) {
                used.insert(position.player().step(direction));
            }
            used.insert(position.player());
        }
        let idle = level.floor().filter(|square| !used.contains(square));
        let (needless_boxes, unused_squares): (Vec<_>, _) =
            idle.partition(|&square| level.start().has_box(square));
        let boxes = level.goals().len() - needless_boxes.len();
        let SecondaryMetrics { box_lines, box_changes, .. } = SecondaryMetrics::of(level, solution);
        let product = boxes as f64 * used.len() as f64 * (box_lines + box_changes) as f64;
        let difficulty = (product.max(1.0).log2() * 10.0).round() / 10.0;
        Self { difficulty, needless_boxes, unused_squares }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::lurd;

    fn review(rows: &str, moves: &str) -> Review {
        Review::of(&rows.replace('|', "\n").parse().unwrap(), &lurd::read(moves).unwrap())
    }

    #[test]
    fn idle_boxes_and_squares_are_listed_and_add_no_difficulty() {
        let loose = review("#######|#@$ .*#|## ####|#######", "RR");
        assert_eq!(loose.needless_boxes, [Square::new(5, 1)]);
        assert_eq!(loose.unused_squares, [Square::new(2, 2)]);
        assert_eq!(loose.difficulty, review("######|#@$ .#|######", "RR").difficulty);
        let harder = review("#######|#.$@$.#|#######", "LrR");
        assert!(harder.difficulty > loose.difficulty && harder.unused_squares.is_empty());
    }
}
