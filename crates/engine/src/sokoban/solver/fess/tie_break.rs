//! The last tie-break between positions: a sum over the boxes of how well each one stands.

use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{Bitboard, Board, Sq, Way, Words, scramble, target_distances};
use crate::sokoban::solver::heuristic::{Distances, Matching};

/// Scores start from here, so that they stay positive.
const MIDDLE: i32 = 1 << 19;

/// Where a search would like its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TieBreak {
    /// Far from the targets, which keeps the approach clear until the plan calls for them.
    FarFromTargets,
    /// Each near a target of its own.
    Matching,
    /// Far from where they began, give or take a few steps at random.
    FarFromStart,
    /// On random squares, so that a search that is run again goes another way.
    Random,
}

pub(super) struct TieBreaker<W> {
    /// What a box on each square adds to the score.
    costs: Vec<i32>,
    /// For [`TieBreak::Matching`], whose costs change with the position: the squares whose cost is
    /// up to date.
    matching: Option<(Distances, Matching, Bitboard<W>)>,
}

impl<W: Words> TieBreaker<W> {
    pub fn new(
        board: &Board<W>,
        way: Way,
        tie_break: TieBreak,
        targets: &Bitboard<W>,
        salt: u64,
        budget: Budget<'_>,
    ) -> Result<Self, Stop> {
        let grid = &board.grid;
        let away_from = |way| -> Vec<i32> {
            target_distances(grid, way).into_iter().map(|distance| -i32::from(distance)).collect()
        };
        let noise = (0..grid.len() as u64).map(|at| (scramble(salt ^ at) % 16) as i32);
        let mut matching = None;
        let costs = match tie_break {
            TieBreak::FarFromTargets => away_from(way),
            TieBreak::FarFromStart if salt == 0 => away_from(way.opposite()),
            TieBreak::FarFromStart => {
                away_from(way.opposite()).iter().zip(noise).map(|(far, by)| 4 * far + by).collect()
            }
            TieBreak::Random => noise.collect(),
            TieBreak::Matching => {
                let targets: Vec<_> = targets.iter().collect();
                let distances = Distances::new(grid, way, &targets, budget)?;
                matching = Some((distances, Matching::new(targets.len()), board.set([])));
                vec![0; grid.len()]
            }
        };
        Ok(Self { costs, matching })
    }

    /// The score for `boxes`, and the work that it took.
    pub fn score(&mut self, boxes: &Bitboard<W>) -> (i32, u64) {
        let Some((distances, matching, priced)) = &mut self.matching else {
            return (MIDDLE + boxes.iter().map(|at| self.costs[at as usize]).sum::<i32>(), 0);
        };
        *priced = boxes.cleared();
        let total = matching.update(distances, boxes).map_or(MIDDLE, |total| total as i32);
        (total, (distances.targets.len() as u64 + 15).pow(2) * 3)
    }

    /// What a box on `square` adds to the latest score.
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
