//! The last tie-break between positions: a sum over the boxes of how well each one stands.

use super::scramble;
use crate::search::{Budget, Stop};
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::Board;
use crate::sokoban::solver::distance::{Distances, LoneBox};
use crate::sokoban::solver::grid::{Sq, Way};
use crate::sokoban::solver::matching::Matching;

/// Readings start from here, so that they stay positive.
const MIDDLE: i32 = 1 << 19;

/// Where a search would like its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bearing {
    /// Far from the targets, which keeps the approach clear until the plan calls for them.
    Aloof,
    /// Each near a target of its own.
    Matched,
    /// Far from where they began.
    Outward,
    /// On squares drawn by lot, so that a search that is run again goes another way.
    Random,
}

pub(super) struct Compass<W> {
    /// What a box on each square adds to the reading.
    costs: Vec<i32>,
    /// For [`Bearing::Matched`], whose costs change with the position: the squares whose cost is
    /// up to date.
    matching: Option<(Distances, Matching, Bits<W>)>,
}

impl<W: Words> Compass<W> {
    pub fn new(
        board: &Board<W>,
        way: Way,
        bearing: Bearing,
        targets: &Bits<W>,
        salt: u64,
        budget: Budget<'_>,
    ) -> Result<Self, Stop> {
        let grid = &board.grid;
        let away_from = |way| {
            let distances = LoneBox::new(grid, &[]).distances(way, grid.targets(way));
            distances.into_iter().map(|distance| -i32::from(distance)).collect()
        };
        let mut matching = None;
        let costs = match bearing {
            Bearing::Aloof => away_from(way),
            Bearing::Outward => away_from(way.opposite()),
            Bearing::Random => {
                (0..grid.len() as u64).map(|at| (scramble(salt ^ at) % 16) as i32).collect()
            }
            Bearing::Matched => {
                let targets: Vec<_> = targets.iter().collect();
                let distances = Distances::new(grid, way, &targets, budget)?;
                matching = Some((distances, Matching::new(targets.len()), board.set([])));
                vec![0; grid.len()]
            }
        };
        Ok(Self { costs, matching })
    }

    /// The reading for `boxes`, and the work that it took.
    pub fn read(&mut self, boxes: &Bits<W>) -> (i32, u64) {
        let Some((distances, matching, priced)) = &mut self.matching else {
            return (MIDDLE + boxes.iter().map(|at| self.costs[at as usize]).sum::<i32>(), 0);
        };
        *priced = boxes.cleared();
        let total = matching.update(distances, boxes).map_or(MIDDLE, |total| total as i32);
        (total, (distances.targets.len() as u64 + 15).pow(2) * 3)
    }

    /// What a box on `square` adds to the latest reading.
    #[inline]
    pub fn cost(&mut self, square: Sq) -> i32 {
        if let Some((distances, matching, priced)) = &mut self.matching
            && !priced.has(square)
        {
            priced.insert(square);
            self.costs[square as usize] = matching.price(distances, square);
        }
        self.costs[square as usize]
    }
}
