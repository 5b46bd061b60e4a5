//! The table of distances that the matching works on.

use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{Grid, SingleBox, Sq, Way};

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
        let single = SingleBox::new(grid, &[]);
        let mut table = vec![0; grid.len() * targets.len()];
        for (index, &target) in targets.iter().enumerate() {
            let column = table.iter_mut().skip(index).step_by(targets.len());
            for (row, (entry, distance)) in column.zip(single.distances(way, &[target])).enumerate()
            {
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
