//! How far a box is from each target when no other box is in the way.

use super::grid::{Grid, Sq, WALL, Way};
use super::obstacles::{Cut, Obstacles, Sides, each_side};
use crate::search::{Budget, Stop};

/// The distance to a target that a box can never reach.
pub(crate) const NEVER: u16 = u16::MAX;

/// The moves of a single box among fixed obstacles.
pub(crate) struct LoneBox<'a> {
    grid: &'a Grid,
    /// Empty for a blocked square.
    cuts: Vec<Cut>,
}

impl<'a> LoneBox<'a> {
    /// The grid with further `walls`.
    pub fn new(grid: &'a Grid, walls: &[Sq]) -> Self {
        Self::among(grid, Obstacles::new(grid), walls)
    }

    /// The same, given the grid's `obstacles`.
    pub fn among(grid: &'a Grid, mut obstacles: Obstacles, walls: &[Sq]) -> Self {
        obstacles.set_boxes(grid, walls.iter().copied());
        let mut cuts = vec![Cut::default(); grid.len()];
        for &square in &grid.floor {
            cuts[square as usize] = obstacles.cut(grid, square);
        }
        walls.iter().for_each(|&square| cuts[square as usize] = Cut::default());
        Self { grid, cuts }
    }

    /// What a box on `square` does to the floor around it.
    pub fn cut(&self, square: Sq) -> &Cut {
        &self.cuts[square as usize]
    }

    /// For each square, the fewest steps in this `way` that bring a box from there to one of
    /// `targets`, with the player starting on the best side.
    pub fn distances(&self, way: Way, targets: &[Sq]) -> Vec<u16> {
        let mut distances = vec![NEVER; self.grid.len()];
        let mut seen: Vec<Sides> = vec![0; self.grid.len()];
        let mut queue = Vec::with_capacity(2 * self.grid.floor.len());
        for &target in targets {
            seen[target as usize] = self.cuts[target as usize].joined(Sides::MAX);
            queue.push((target, seen[target as usize], 0));
        }
        let mut head = 0;
        while let Some(&(square, sides, distance)) = queue.get(head) {
            head += 1;
            distances[square as usize] = distances[square as usize].min(distance);
            for side in each_side(sides) {
                let to = self.grid.next(square, way.opposite().heading(side));
                let fresh = self.cuts[to as usize].joined(1 << side as u8) & !seen[to as usize];
                if to != WALL && fresh != 0 {
                    seen[to as usize] |= fresh;
                    queue.push((to, fresh, (distance + 1).min(NEVER - 1)));
                }
            }
        }
        distances
    }
}

/// The distance from every square to every target.
#[derive(Debug)]
pub(crate) struct Distances {
    pub targets: Vec<Sq>,
    table: Vec<u16>,
}

impl Distances {
    pub fn new(grid: &Grid, way: Way, targets: &[Sq], budget: Budget<'_>) -> Result<Self, Stop> {
        if Self::bytes(grid) > budget.free_memory() {
            return Err(Stop::Memory);
        }
        let lone = LoneBox::new(grid, &[]);
        let mut table = vec![0; grid.len() * targets.len()];
        for (index, &target) in targets.iter().enumerate() {
            let column = table.iter_mut().skip(index).step_by(targets.len());
            for (row, (entry, distance)) in column.zip(lone.distances(way, &[target])).enumerate() {
                *entry = distance;
                // The first column touches every page of what may be a huge table.
                if row % 4096 == 0 {
                    budget.check()?;
                }
            }
        }
        Ok(Self { targets: targets.to_vec(), table })
    }

    /// A table worked out elsewhere, with a row of distances to `targets` for each square.
    pub fn from_rows(targets: &[Sq], table: Vec<u16>) -> Self {
        Self { targets: targets.to_vec(), table }
    }

    /// The size of a table on `grid`.
    pub fn bytes(grid: &Grid) -> usize {
        (grid.len() * size_of::<u16>()).saturating_mul(grid.boxes.len())
    }

    /// The distance from `square` to each target.
    #[inline]
    pub fn from(&self, square: Sq) -> &[u16] {
        &self.table[square as usize * self.targets.len()..][..self.targets.len()]
    }
}
