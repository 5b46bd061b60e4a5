//! Where a single box can go among fixed obstacles, for all squares at once on bitboards.

use super::bitboard::{Bitboard, Words};
use super::grid::Way;
use super::obstacles::each_side;
use super::single_box::{NEVER, SingleBox};
use super::state::Board;
use crate::sokoban::Direction;

/// On a board with more squares, going square by square is quicker.
const MAX_SQUARES: usize = 1024;

/// The moves of a single box on the floor less some further walls.
pub(crate) struct BoxReach<'a, W> {
    board: &'a Board<W>,
    single: SingleBox<'a>,
    free: Bitboard<W>,
    /// For two sides, the squares on which a box lets the player walk from one to the other.
    joined: [[Bitboard<W>; 4]; 4],
}

impl<'a, W: Words> BoxReach<'a, W> {
    pub fn new(board: &'a Board<W>, walls: &Bitboard<W>) -> Self {
        let free = &board.floor - walls;
        let open = Direction::ALL.map(|side| board.shifted(&free, side.opposite()) & &free);
        let mut joined = open.each_ref().map(|one| open.each_ref().map(|other| one & other));
        let single =
            SingleBox::among(&board.grid, board.walls.clone(), &walls.iter().collect::<Vec<_>>());
        for square in free.iter().filter(|&square| single.cut(square).regions > 0) {
            for (one, row) in joined.iter_mut().enumerate() {
                let apart = each_side(!single.cut(square).joined(1 << one) & 0b1111);
                apart.for_each(|other| row[other as usize].remove(square));
            }
        }
        Self { board, single, free, joined }
    }

    /// The squares that a box can get to in this `way` from any of `sources`, with the player
    /// starting on any side.
    pub fn of(&self, way: Way, sources: &Bitboard<W>) -> Bitboard<W> {
        if self.board.grid.len() > MAX_SQUARES {
            let distances =
                self.single.distances(way.opposite(), &sources.iter().collect::<Vec<_>>());
            return self.board.set(self.free.iter().filter(|&at| distances[at as usize] != NEVER));
        }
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
