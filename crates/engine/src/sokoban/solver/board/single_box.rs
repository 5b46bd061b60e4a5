//! How far a box is from each target when no other box is in the way.

use super::grid::{Grid, Sq, WALL, Way};
use super::obstacles::{Cut, Obstacles, Sides, each_side};

/// The distance to a target that a box can never reach.
pub(crate) const NEVER: u16 = u16::MAX;

/// For each square, the fewest steps in this `way` that bring a lone box to one of its targets.
pub(crate) fn target_distances(grid: &Grid, way: Way) -> Vec<u16> {
    SingleBox::new(grid, &[]).distances(way, grid.targets(way))
}

/// The moves of a single box among fixed obstacles.
pub(crate) struct SingleBox<'a> {
    grid: &'a Grid,
    /// Empty for a blocked square.
    cuts: Vec<Cut>,
}

impl<'a> SingleBox<'a> {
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
        self.visit(way, targets, |square, _, distance| {
            distances[square as usize] = distances[square as usize].min(distance);
        });
        distances
    }

    /// Calls `visit` with each square and sides of the player from which a box can reach one of
    /// `targets`, and with the steps that it takes, nearest first.
    #[inline]
    pub fn visit(&self, way: Way, targets: &[Sq], mut visit: impl FnMut(Sq, Sides, u16)) {
        let mut seen: Vec<Sides> = vec![0; self.grid.len()];
        let mut queue = Vec::with_capacity(2 * self.grid.floor.len());
        for &target in targets {
            seen[target as usize] = self.cuts[target as usize].joined(Sides::MAX);
            queue.push((target, seen[target as usize], 0));
        }
        let mut head = 0;
        while let Some(&(square, sides, distance)) = queue.get(head) {
            head += 1;
            visit(square, sides, distance);
            for side in each_side(sides) {
                let to = self.grid.next(square, way.opposite().heading(side));
                let fresh = self.cuts[to as usize].joined(1 << side as u8) & !seen[to as usize];
                if to != WALL && fresh != 0 {
                    seen[to as usize] |= fresh;
                    queue.push((to, fresh, (distance + 1).min(NEVER - 1)));
                }
            }
        }
    }
}
