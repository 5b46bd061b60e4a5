//! Distances that know which side of a box the player is on.
//!
//! A box in a passage splits the floor. A player on the wrong side must first push it out and then
//! back, which the plain distance misses. So distances are kept for each square and side, with the
//! sides that the player can walk between counted as one. Moving other boxes never changes the side,
//! as the player does not walk through this one.

use super::distances::Distances;
use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{Grid, NEVER, SingleBox, Sq, WALL, Way, each_side};
use crate::sokoban::{Direction, Direction::Left};

/// Numbers a square with one group of its sides. The first group has the square's own number.
pub(crate) type SquareSide = Sq;

pub(crate) struct SidedDistances {
    /// For each square and side; `WALL` where that side is one.
    numbers: Vec<[SquareSide; 4]>,
    pub count: usize,
    /// From each square and side to each target.
    pub distances: Distances,
}

impl SidedDistances {
    pub fn new(grid: &Grid, way: Way, budget: Budget<'_>) -> Result<Self, Stop> {
        let single = SingleBox::new(grid, &[]);
        let (mut numbers, mut count) = (vec![[WALL; 4]; grid.len()], grid.len());
        for &square in &grid.floor {
            let sides = &mut numbers[square as usize];
            for side in Direction::ALL {
                if grid.next(square, side) != WALL && sides[side as usize] == WALL {
                    let is_first = *sides == [WALL; 4];
                    let number = if is_first { square } else { count as SquareSide };
                    count += usize::from(!is_first);
                    each_side(single.cut(square).joined(1 << side as u8))
                        .for_each(|side| sides[side as usize] = number);
                }
            }
        }
        let targets = grid.targets(way);
        let mut table = vec![NEVER; count * targets.len()];
        for (index, &target) in targets.iter().enumerate() {
            budget.check()?;
            single.visit(way, &[target], |square, sides, distance| {
                for side in each_side(sides) {
                    let place = numbers[square as usize][side as usize];
                    table[place as usize * targets.len() + index] = distance;
                }
            });
        }
        Ok(Self { numbers, count, distances: Distances::from_rows(targets, table) })
    }

    /// The number for a box on `square` with the player on its `side`.
    #[inline]
    pub fn of(&self, square: Sq, side: Direction) -> SquareSide {
        self.numbers[square as usize][side as usize]
    }
}

/// For each square of the player and each other square, the side from which a walk over the empty
/// floor arrives there. Rows are worked out when first needed.
pub(crate) struct ApproachSides {
    rows: Vec<Vec<Direction>>,
    pub bytes: usize,
}

impl ApproachSides {
    pub fn new(grid: &Grid) -> Self {
        Self { rows: vec![Vec::new(); grid.len()], bytes: 0 }
    }

    pub fn from(&mut self, grid: &Grid, player: Sq) -> &[Direction] {
        let row = &mut self.rows[player as usize];
        if row.is_empty() {
            self.bytes += grid.len();
            row.resize(grid.len(), Left);
            let mut is_reached = vec![false; grid.len()];
            (is_reached[WALL as usize], is_reached[player as usize]) = (true, true);
            let enter = |_, direction: Direction, next: Sq| {
                let is_new = !std::mem::replace(&mut is_reached[next as usize], true);
                is_new.then(|| row[next as usize] = direction.opposite()).is_some()
            };
            grid.breadth_first(&mut vec![player], |_| false, enter);
        }
        row
    }
}
