//! Hotspots: boxes that stand in the only way from another box to the targets.

use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::Board;
use crate::sokoban::solver::grid::{Sq, Way};
use crate::sokoban::solver::range::Ranges;

/// The table grows with the square of the board, so larger boards go without.
const MAX_SQUARES: usize = 1024;

/// Which squares block which, on the empty board. Targets take no part.
pub(crate) struct Hotspots<W> {
    /// For each square, the squares that a box there shuts off from every target.
    blocks: Vec<Bits<W>>,
    /// The same relation the other way round.
    blocked_by: Vec<Bits<W>>,
}

impl<W: Words> Hotspots<W> {
    pub fn new(board: &Board<W>, way: Way) -> Option<Self> {
        if board.grid.len() > MAX_SQUARES {
            return None;
        }
        let mut blocks = vec![board.set([]); board.grid.len()];
        let mut blocked_by = blocks.clone();
        let targets = board.targets(way);
        let ordinary = &board.live - targets;
        for square in ordinary.iter() {
            let wall = board.set([square]);
            let blocked =
                &ordinary - &wall - &Ranges::new(board, &wall).of(way.opposite(), targets);
            blocked.iter().for_each(|other| blocked_by[other as usize].insert(square));
            blocks[square as usize] = blocked;
        }
        Some(Self { blocks, blocked_by })
    }

    pub fn bytes(&self) -> usize {
        2 * self.blocks.len() * self.blocks[0].bytes()
    }

    /// The `suspects` that block one of `boxes`.
    #[inline]
    pub fn among(&self, suspects: &Bits<W>, boxes: &Bits<W>) -> Bits<W> {
        let mut hot = boxes.cleared();
        hot.extend(suspects.iter().filter(|&square| self.blocks[square as usize].meets(boxes)));
        hot
    }

    /// The hotspots that one more box on `square` adds to `boxes`, of which `cold` are none yet.
    #[inline]
    pub fn added(&self, square: Sq, boxes: &Bits<W>, cold: &Bits<W>) -> u32 {
        let heated = &self.blocked_by[square as usize] & cold;
        let heated = if heated.is_empty() { 0 } else { heated.count() as u32 };
        heated + u32::from(self.blocks[square as usize].meets(boxes))
    }
}
