//! Bitboards, for counting patterns a whole board at a time.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::cast;

use super::op::PackedOp;
use super::packed::MAX_SIZE;
use crate::rotation::solver::simd::{Bytes, LANES, Vector};

/// The rows in a [`Band`].
pub const BAND: usize = LANES / 4;
pub const BANDS: usize = MAX_SIZE / BAND;
/// Empty rows above the board. More follow it.
const MARGIN: usize = BAND;
const PLANES: usize = MAX_SIZE / 8;
/// For each byte of a [`Band`], the row that it belongs to.
const ROW_NUMBERS: Bytes = [
    0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7,
];

/// For each eight columns of a [`Bitboard`], a byte for each row.
pub type Planes = [Bytes; PLANES];

/// A set of cells: a bit for each column and a word for each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Bitboard([u32; MARGIN + LANES]);

impl Default for Bitboard {
    #[inline(always)]
    fn default() -> Self {
        Self([0; _])
    }
}

impl Bitboard {
    /// The square of this `side` in the top-left corner.
    #[inline(always)]
    pub fn square(side: usize) -> &'static Self {
        static SQUARES: [Bitboard; MAX_SIZE + 1] = {
            let (mut squares, mut side) = ([Bitboard([0; _]); MAX_SIZE + 1], 0);
            while side <= MAX_SIZE {
                let mut y = 0;
                while y < side {
                    squares[side].0[MARGIN + y] = (1 << side) - 1;
                    y += 1;
                }
                side += 1;
            }
            squares
        };
        &SQUARES[side]
    }

    /// The cells of a board of `size` for whose x and y `is_member` holds.
    pub fn from_fn(size: usize, is_member: impl Fn(usize, usize) -> bool) -> Self {
        let mut set = Self::default();
        for (y, row) in set.0[MARGIN..][..size].iter_mut().enumerate() {
            *row = (0..size).map(|x| u32::from(is_member(x, y)) << x).sum();
        }
        set
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[MARGIN + y % LANES]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[MARGIN + y % LANES]
    }

    #[inline(always)]
    pub(super) fn planes<V: Vector>(&self) -> Planes {
        let mut rows: [u32; LANES] = *self.0.last_chunk().expect("the margin comes first");
        let mut planes = [[0; LANES]; PLANES];
        for plane in &mut planes {
            *plane = V::low_bytes(&rows).bytes();
            rows.iter_mut().for_each(|row| *row >>= 8);
        }
        planes
    }

    /// Rows become columns.
    #[inline(always)]
    pub(super) fn transposed<V: Vector>(&self) -> Self {
        let mut columns = Self::default();
        for (words, plane) in columns.0[MARGIN..].chunks_exact_mut(8).zip(&self.planes::<V>()) {
            let mut plane = V::load(plane);
            for word in words.iter_mut().rev() {
                *word = plane.bits_up_to(-1);
                plane = plane.add(plane);
            }
        }
        columns
    }

    /// The band that starts `step` rows below row `top`.
    #[inline(always)]
    pub fn band<V: Vector>(&self, top: usize, step: isize) -> Band<V> {
        let words = self.0[(top + MARGIN).wrapping_add_signed(step)..].first_chunk::<BAND>();
        Band(V::load(&cast(*words.expect("there are rows to spare"))))
    }

    #[inline(always)]
    pub fn set_band<V: Vector>(&mut self, top: usize, band: Band<V>) {
        self.0[top + MARGIN..][..BAND].copy_from_slice(&band.rows());
    }
}

/// Eight rows in a vector. `<<` moves the cells to the right, and `>>` to the left.
#[derive(Clone, Copy)]
pub struct Band<V>(V);

impl<V: Vector> Band<V> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self(V::splat(0))
    }

    /// The corners of the squares of side `n` that overlap `op`, in the band that starts at `top`.
    #[inline(always)]
    pub fn overlapping(op: PackedOp, n: usize, top: usize) -> Self {
        let (x, y, side) = op.xyn();
        let columns = (1u32 << (x + side)) - (1 << (x + 1).saturating_sub(n));
        let from_first = V::load(&ROW_NUMBERS).add(V::splat((top + n).wrapping_sub(y + 1) as u8));
        Self(from_first.at_most(V::splat((side + n - 2) as u8))) & Self::repeat(columns)
    }

    #[inline(always)]
    pub fn repeat(row: u32) -> Self {
        Self(V::load(&cast([row; BAND])))
    }

    /// Every cell in the first `count` rows.
    #[inline(always)]
    pub fn first_rows(count: usize) -> Self {
        Self(V::load(&ROW_NUMBERS).below_signed(V::splat(count as u8)))
    }

    #[inline(always)]
    pub fn upside_down(self) -> Self {
        let rows = self.rows();
        Self(V::load(&cast::<[u32; BAND], _>(std::array::from_fn(|row| rows[BAND - 1 - row]))))
    }

    /// The first of the 32 columns becomes the last.
    #[inline(always)]
    pub fn flipped_sideways(self) -> Self {
        Self(V::load(&cast(self.rows().map(u32::reverse_bits))))
    }

    /// The cells that have a member among the `length` cells from them to the right, which must
    /// be at least 2.
    #[inline(always)]
    pub fn within(self, length: usize) -> Self {
        let (mut near, mut reach) = (self | self >> 1, 2);
        for _ in 0..3 {
            if 2 * reach < length as u32 {
                (near, reach) = (near | near >> reach, 2 * reach);
            }
        }
        near | near >> (length as u32 - reach)
    }

    #[inline(always)]
    pub fn rows(self) -> [u32; BAND] {
        cast(self.0.bytes())
    }

    /// Calls `visit` with the column of each member, and its row within the band.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize, usize)) {
        let (mut bytes, mut left) = (self.0.bytes(), !self.0.bits_equal(0));
        // One loop, because each ends with a branch that is hard to predict.
        while left != 0 {
            let index = left.trailing_zeros() as usize % LANES;
            let byte = &mut bytes[index];
            visit(index % 4 * 8 + byte.trailing_zeros() as usize, index / 4);
            *byte &= byte.wrapping_sub(1);
            left ^= u32::from(*byte == 0) << index;
        }
    }

    /// The members in each eight columns of each row.
    #[inline(always)]
    pub fn count_by_byte(self) -> V {
        self.0.count_ones()
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let [a, b, c, d]: [u64; 4] = cast(self.0.bytes());
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }
}

macro_rules! operators {
    ($($operator:ident<$other:ty>::$name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<V: Vector> $operator<$other> for Band<V> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, $b: $other) -> Self {
                let $a = self.0;
                Self($result)
            }
        }
    )*};
}

operators! {
    BitAnd<Self>::bitand: |a, b| a.and(b.0);
    BitOr<Self>::bitor: |a, b| a.or(b.0);
    BitXor<Self>::bitxor: |a, b| a.xor(b.0);
    Shl<u32>::shl: |a, bits| a.words_left(bits);
    Shr<u32>::shr: |a, bits| a.words_right(bits);
}

impl<V: Vector> Not for Band<V> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0.xor(V::splat(0xFF)))
    }
}
