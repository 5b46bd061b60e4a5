//! Where a single box can go among fixed obstacles, for all squares at once on bitboards.

use super::bits::{Bits, Words};
use super::board::Board;
use super::grid::Way;
use super::obstacles::Obstacles;
use crate::sokoban::Direction;

/// The moves of a single box on the floor less some further walls.
pub(crate) struct Ranges<'a, W> {
    board: &'a Board<W>,
    free: Bits<W>,
    /// For two sides, the squares on which a box lets the player walk from one to the other.
    joined: [[Bits<W>; 4]; 4],
}

impl<'a, W: Words> Ranges<'a, W> {
    pub fn new(board: &'a Board<W>, walls: &Bits<W>) -> Self {
        let free = &board.floor - walls;
        let open = Direction::ALL.map(|side| board.shifted(&free, side.opposite()) & &free);
        let mut joined = open.each_ref().map(|one| open.each_ref().map(|other| one & other));
        let mut obstacles: Obstacles = board.walls.clone();
        obstacles.set_boxes(&board.grid, walls.iter());
        for square in free.iter() {
            let cut = obstacles.cut(&board.grid, square);
            if cut.regions > 0 {
                for (one, row) in joined.iter_mut().enumerate() {
                    let apart = row.iter_mut().enumerate();
                    let sides = cut.joined(1 << one);
                    apart
                        .filter(|(other, _)| sides >> other & 1 == 0)
                        .for_each(|(_, set)| set.remove(square));
                }
            }
        }
        Self { board, free, joined }
    }

    /// The squares that a box can get to in this `way` from any of `sources`, with the player
    /// starting on any side.
    pub fn of(&self, way: Way, sources: &Bits<W>) -> Bits<W> {
        // The squares that the box can be on with the player on each side.
        let mut reached = [0, 1, 2, 3].map(|side| sources & &self.joined[side][side]);
        loop {
            let mut is_growing = false;
            for side in Direction::ALL {
                let (heading, index) = (way.heading(side), side as usize);
                let allowed = &self.joined[index][index];
                let mut fresh =
                    (self.board.shifted(&reached[index], heading) & allowed) - &reached[index];
                if fresh.is_empty() {
                    continue;
                }
                is_growing = true;
                for _ in 0..2 {
                    fresh |= &(self.board.shifted(&fresh, heading) & allowed);
                }
                for (reached, joined) in reached.iter_mut().zip(&self.joined[index]) {
                    *reached |= &(&fresh & joined);
                }
            }
            if !is_growing {
                return reached.iter().fold(sources & &self.free, |all, side| all | side);
            }
        }
    }
}
