//! Bitboards, for counting patterns a whole board at a time.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::cast;

use super::packed::{MAX_SIZE, PackedBoard};
use crate::rotation::solver::simd::{LANES, Vector};

/// The rows in a [`Band`].
pub const BAND: usize = LANES / 4;
/// Empty rows above the board. More follow it.
const MARGIN: usize = 2;

/// A set of cells: a bit for each column and a word for each row.
#[derive(Clone, Copy, Default)]
pub struct Bitboard([u32; LANES]);

impl Bitboard {
    /// The cells that hold `wanted`.
    #[inline(always)]
    pub fn of<V: Vector>(board: &PackedBoard, wanted: u8) -> Self {
        let mut rows = Self::default();
        for (bits, row) in rows.0[MARGIN..].iter_mut().zip(board.links()) {
            *bits = V::load(row).bits_equal(wanted);
        }
        rows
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
        self.0[(y + MARGIN) % LANES]
    }

    /// The band that starts `step` rows below row `top`.
    #[inline(always)]
    pub fn band<V: Vector>(&self, top: usize, step: isize) -> Band<V> {
        let words = self.0[(top + MARGIN).wrapping_add_signed(step)..].first_chunk::<BAND>();
        Band(V::load(&cast(*words.expect("there are rows to spare"))))
    }

    /// The top-left cells of the 2 by 2 squares that hold a member.
    #[inline(always)]
    pub fn any_in_2x2<V: Vector>(&self) -> Self {
        let mut corners = Self::default();
        for top in (0..MAX_SIZE).step_by(BAND) {
            let either = self.band::<V>(top, 0) | self.band(top, 1);
            let words: [u32; BAND] = cast((either | either >> 1).0.bytes());
            corners.0[top + MARGIN..][..BAND].copy_from_slice(&words);
        }
        corners
    }
}

/// Eight rows in a vector. `<<` moves the cells to the right, and `>>` to the left.
#[derive(Clone, Copy)]
pub struct Band<V>(V);

impl<V: Vector> Band<V> {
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
