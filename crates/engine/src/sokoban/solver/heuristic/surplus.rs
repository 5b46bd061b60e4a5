//! What each single push adds to the matching's bound.
//!
//! The matching gives every goal a price. A box then costs the least that its distance to a goal
//! and that goal's price come to, and the bound is the boxes' costs less the goals' prices. A push
//! lowers its box's cost by at most one. Its *surplus* is by how much it falls short of that. So a
//! solution has at least the bound and the surplus of all its pushes, whatever the prices are.

use super::matching::Matching;
use super::sided_distances::{ApproachSides, SidedDistances};
use crate::search::{Budget, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Bitboard, Grid, NEVER, Sq, WALL, Way};

pub(crate) struct Surplus {
    /// The matching's bound at the start.
    pub base: u32,
    /// For each square of a box and side of the player. `NEVER` if no goal can be reached after it.
    table: Vec<[u16; 4]>,
}

impl Surplus {
    /// None if some box has no goal.
    pub fn new(grid: &Grid, budget: Budget<'_>) -> Result<Option<Self>, Stop> {
        let sided = SidedDistances::new(grid, Way::Push, budget)?;
        let mut approaches = ApproachSides::new(grid);
        let sides = approaches.from(grid, grid.player);
        let mut places: Bitboard<Box<[u64]>> = Bitboard::empty(sided.count);
        places.extend(grid.boxes.iter().map(|&square| sided.of(square, sides[square as usize])));
        let mut matching = Matching::new(grid.goals.len());
        let Some(base) = matching.update(&sided.distances, &places) else { return Ok(None) };
        let cost = |square: Sq, side: Direction| {
            let place = Some(sided.of(square, side)).filter(|&place| place != WALL)?;
            let has_goal = sided.distances.from(place).iter().any(|&distance| distance != NEVER);
            has_goal.then(|| matching.price(&sided.distances, place))
        };
        let surplus = |square: Sq, side: Direction| {
            let after = cost(grid.next(square, side.opposite()), side)?;
            u16::try_from(1 + after - cost(square, side)?).ok()
        };
        let row = |square: Sq| Direction::ALL.map(|side| surplus(square, side).unwrap_or(NEVER));
        Ok(Some(Self { base, table: (0..grid.len() as Sq).map(row).collect() }))
    }

    /// Of pushing the box on `square` from its `side`.
    #[inline]
    pub fn of(&self, square: Sq, side: Direction) -> u16 {
        self.table[square as usize][side as usize]
    }
}
