//! Distances that know which side of a box the player is on.
//!
//! A box in a passage splits the floor. A player on the wrong side must first push it out and then
//! back, which the plain distance misses. A *stance* is a box's square with one such part of the
//! floor. Moving other boxes never changes it, as the player does not walk through this one.

use std::collections::VecDeque;

use crate::search::{Budget, Stop};
use crate::sokoban::solver::distance::{Distances, LoneBox, NEVER};
use crate::sokoban::solver::grid::{Grid, Sq, WALL, Way};
use crate::sokoban::solver::obstacles::each_side;
use crate::sokoban::{Direction, Direction::Left};

/// A stance's number. The first of each square has the square's own.
pub(super) type Stance = Sq;

pub(super) struct Stances {
    /// For each square and side; `WALL` where that side is one.
    numbers: Vec<[Stance; 4]>,
    pub count: usize,
    /// From each stance to each target.
    pub distances: Distances,
}

impl Stances {
    pub fn new(grid: &Grid, way: Way, budget: Budget<'_>) -> Result<Self, Stop> {
        let lone = LoneBox::new(grid, &[]);
        let (mut numbers, mut count) = (vec![[WALL; 4]; grid.len()], grid.len());
        for &square in &grid.floor {
            let sides = &mut numbers[square as usize];
            for side in Direction::ALL {
                if grid.next(square, side) != WALL && sides[side as usize] == WALL {
                    let is_first = *sides == [WALL; 4];
                    let number = if is_first { square } else { count as Stance };
                    count += usize::from(!is_first);
                    each_side(lone.cut(square).joined(1 << side as u8))
                        .for_each(|side| sides[side as usize] = number);
                }
            }
        }
        let targets = grid.targets(way);
        let mut table = vec![NEVER; count * targets.len()];
        for (index, &target) in targets.iter().enumerate() {
            budget.check()?;
            let mut queue = VecDeque::new();
            let mut reach = |square: Sq, stance: Stance, distance: u16, queue: &mut VecDeque<_>| {
                let entry = &mut table[stance as usize * targets.len() + index];
                if stance != WALL && *entry == NEVER {
                    *entry = distance;
                    queue.push_back((square, stance, distance));
                }
            };
            numbers[target as usize]
                .iter()
                .for_each(|&stance| reach(target, stance, 0, &mut queue));
            while let Some((square, stance, distance)) = queue.pop_front() {
                for side in Direction::ALL
                    .into_iter()
                    .filter(|&side| numbers[square as usize][side as usize] == stance)
                {
                    let to = grid.next(square, way.opposite().heading(side));
                    reach(
                        to,
                        numbers[to as usize][side as usize],
                        (distance + 1).min(NEVER - 1),
                        &mut queue,
                    );
                }
            }
        }
        Ok(Self { numbers, count, distances: Distances::from_rows(targets, table) })
    }

    /// The stance of a box on `square` with the player on its `side`.
    #[inline]
    pub fn of(&self, square: Sq, side: Direction) -> Stance {
        self.numbers[square as usize][side as usize]
    }
}

/// For each square of the player and each other square, the side from which a walk over the empty
/// floor arrives there. Rows are worked out when first needed.
pub(super) struct Approaches {
    rows: Vec<Vec<Direction>>,
    pub bytes: usize,
}

impl Approaches {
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
            let mut pending = vec![player];
            while let Some(square) = pending.pop() {
                for (direction, next) in Direction::ALL.into_iter().zip(grid.neighbours(square)) {
                    if !std::mem::replace(&mut is_reached[next as usize], true) {
                        row[next as usize] = direction.opposite();
                        pending.push(next);
                    }
                }
            }
        }
        row
    }
}
