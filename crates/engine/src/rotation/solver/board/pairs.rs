//! The pairs that a board has made, as the edges of the grid that they cover.

use super::bitboard::{BAND, Band, Bitboard};
use super::cells::Cells;
use super::op::PackedOp;
use super::packed::MAX_SIZE;
use crate::rotation::solver::simd::Vector;

/// Both sets are kept line by line, so a turn only moves stretches of bits from one to the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs {
    /// A word for each level line of the grid, with a bit for each column where a pair crosses it.
    pub(super) upright: Bitboard,
    /// A word for each upright line, with a bit for each row.
    pub(super) level: Bitboard,
}

impl Pairs {
    /// Adds a couple whose cells touch.
    #[inline(always)]
    pub(super) fn insert(&mut self, [ax, ay, bx, by]: [u8; 4]) {
        let (x, y) = (ax.max(bx), ay.max(by));
        let (set, line, place) =
            if ax == bx { (&mut self.upright, y, x) } else { (&mut self.level, x, y) };
        *set.row_mut(line.into()) |= 1 << place;
    }

    /// Becomes `before` after `op`, less the pairs that it cuts.
    #[inline(always)]
    pub(super) fn turn<V: Vector>(&mut self, before: &Self, op: PackedOp) {
        // A copy of the whole would be a call.
        (self.upright, self.level) = (before.upright, before.level);
        let ((x, y, n), (columns, rows)) = (op.xyn(), op.spans());
        let (left, top, side) = (x as u32, y as u32, n as u32);
        for first in (1..n).step_by(BAND) {
            let inner = Band::<V>::first_rows(n - first);
            let (columns, rows) = (inner & Band::repeat(columns), inner & Band::repeat(rows));
            let level = before.level.band::<V>(x + first, 0) >> top;
            let now_upright = level.flipped_sideways() >> (32 - side) << left;
            let kept = before.upright.band(y + first, 0) & !columns;
            self.upright.set_band(y + first, kept | now_upright & columns);
            let upright = before.upright.band::<V>(y + n - first, 1 - BAND as isize);
            let now_level = upright.upside_down() >> left << top;
            let kept = before.level.band(x + first, 0) & !rows;
            self.level.set_band(x + first, kept | now_level & rows);
        }
        *self.upright.row_mut(y) &= !columns;
        *self.upright.row_mut(y + n) &= !columns;
        *self.level.row_mut(x) &= !rows;
        *self.level.row_mut(x + n) &= !rows;
    }

    /// The pairs across the top, bottom, left and right side of a square, by column or by row.
    #[inline(always)]
    pub(super) fn across(&self, op: PackedOp) -> [u32; 4] {
        let ((x, y, n), (columns, rows)) = (op.xyn(), op.spans());
        [
            self.upright.row(y) & columns,
            self.upright.row(y + n) & columns,
            self.level.row(x) & rows,
            self.level.row(x + n) & rows,
        ]
    }

    /// How many pairs `op` cuts.
    #[inline(always)]
    pub fn cuts(&self, op: PackedOp) -> u8 {
        self.across(op).map(u32::count_ones).iter().sum::<u32>() as u8
    }

    /// The same pairs on a board that is flipped about its diagonal.
    #[inline(always)]
    pub fn mirrored(&self) -> Self {
        Self { upright: self.level, level: self.upright }
    }

    #[inline(always)]
    pub fn cells<V: Vector>(&self, size: usize) -> Cells {
        Cells::new::<V>(self.upright, self.level.transposed::<V>(), size)
    }

    /// Mixes the pairs into `hash`.
    #[inline(always)]
    pub(super) fn hash(&self, mut hash: u64) -> u64 {
        let two_lines =
            |set: &Bitboard, at: usize| u64::from(set.row(at)) | u64::from(set.row(at + 1)) << 32;
        for at in (0..MAX_SIZE).step_by(2) {
            let product = u128::from(two_lines(&self.upright, at) ^ hash ^ 0xA076_1D64_78BD_642F)
                * u128::from(two_lines(&self.level, at) ^ 0xE703_7ED1_A0B4_28DB);
            hash = product as u64 ^ (product >> 64) as u64;
        }
        hash
    }
}
