//! What each cell of a board holds, row by row.

use super::bitboard::{BAND, Bitboard};
use super::packed::MAX_SIZE;
use crate::rotation::solver::simd::{Bytes, LANES, Vector};

/// What a cell holds: the side on which its partner touches it, or `LOOSE`. Off the board is 0.
pub mod link {
    pub const LEFT: u8 = 1;
    pub const UP: u8 = 2;
    pub const RIGHT: u8 = 3;
    pub const DOWN: u8 = 4;
    pub const LOOSE: u8 = 5;
    /// Each of the above after a clockwise turn, and after a flip about the diagonal.
    pub const TURNED: [u8; 8] = [0, UP, RIGHT, DOWN, LEFT, LOOSE, 0, 0];
    pub const MIRRORED: [u8; 8] = [0, UP, LEFT, DOWN, RIGHT, LOOSE, 0, 0];
}

/// A [`link`] for each cell, by row and column.
pub type Links = [Bytes; MAX_SIZE];

pub struct Cells {
    pub loose: Bitboard,
    /// The lower cell of each upright pair, and the right cell of each level one.
    pub upright: Bitboard,
    pub level: Bitboard,
}

impl Cells {
    #[inline(always)]
    pub(super) fn new<V: Vector>(upright: Bitboard, level: Bitboard, size: usize) -> Self {
        let (mut loose, all) = (Bitboard::default(), Bitboard::square(size));
        for top in (0..MAX_SIZE).step_by(BAND) {
            let right = level.band::<V>(top, 0);
            let paired = upright.band(top, 0) | upright.band(top, 1) | right | right >> 1;
            loose.set_band(top, all.band(top, 0) & !paired);
        }
        Self { loose, upright, level }
    }

    #[inline(always)]
    pub fn links<V: Vector>(&self) -> Links {
        let mut links = [[0; LANES]; MAX_SIZE];
        for (y, row) in links.iter_mut().enumerate() {
            let (left, up, loose) = (self.level.row(y), self.upright.row(y), self.loose.row(y));
            let (right, down) = (left >> 1, self.upright.row(y + 1));
            // The three bits of a link.
            let ones = V::from_bits(left | right | loose).and(V::splat(1));
            let twos = V::from_bits(up | right).and(V::splat(2));
            let fours = V::from_bits(down | loose).and(V::splat(4));
            *row = ones.or(twos).or(fours).bytes();
        }
        links
    }
}
