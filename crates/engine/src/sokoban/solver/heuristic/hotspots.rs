//! Hotspots: boxes that stand in the only way from another box to the targets.

use crate::sokoban::solver::board::{Bitboard, Board, BoxReach, Sq, Way, Words};

/// The table grows with the square of the board, so larger boards go without.
const MAX_SQUARES: usize = 1024;

/// Which squares block which, on the empty board. Targets take no part.
pub(crate) struct Hotspots<W> {
    /// For each square, the squares that a box there shuts off from every target.
    blocks: Vec<Bitboard<W>>,
    /// The same relation the other way round.
    blocked_by: Vec<Bitboard<W>>,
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
                &ordinary - &wall - &BoxReach::new(board, &wall).of(way.opposite(), targets);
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
    pub fn among(&self, suspects: &Bitboard<W>, boxes: &Bitboard<W>) -> Bitboard<W> {
        let mut hot = boxes.cleared();
        hot.extend(suspects.iter().filter(|&square| self.blocks[square as usize].meets(boxes)));
        hot
    }

    /// The hotspots that one more box on `square` adds to `boxes`, of which `cold` are none yet.
    #[inline]
    pub fn added(&self, square: Sq, boxes: &Bitboard<W>, cold: &Bitboard<W>) -> u32 {
        let heated = &self.blocked_by[square as usize] & cold;
        let heated = if heated.is_empty() { 0 } else { heated.count() as u32 };
        heated + u32::from(self.blocks[square as usize].meets(boxes))
    }
}
