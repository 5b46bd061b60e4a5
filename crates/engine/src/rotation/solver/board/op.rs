//! An op as the searches see it.

use crate::rotation::Op;
use crate::rotation::solver::simd::{LANE_NUMBERS, LANES, Vector};

/// A clockwise op, small enough to keep millions of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(4))]
pub struct PackedOp {
    pub n: u8,
    pub y: u8,
    pub x: u8,
}

impl PackedOp {
    /// Turns nothing.
    pub const NONE: Self = Self { n: 0, y: 0, x: 0 };

    pub fn new(x: usize, y: usize, n: usize) -> Self {
        Self { n: n as u8, y: y as u8, x: x as u8 }
    }

    /// Every op on a board of `size` whose side is at most `largest`, in sorted order.
    pub fn all(size: usize, largest: usize) -> impl Iterator<Item = Self> {
        let row = move |n, y| (0..=size - n).map(move |x| Self::new(x, y, n));
        (2..=largest).flat_map(move |n| (0..=size - n).flat_map(move |y| row(n, y)))
    }

    /// `op` must be clockwise and on the board.
    pub fn pack(op: Op) -> Self {
        Self::new(op.x, op.y, op.n)
    }

    #[inline(always)]
    pub fn xyn(self) -> (usize, usize, usize) {
        (self.x.into(), self.y.into(), self.n.into())
    }

    /// A bit for each of its columns, and for each of its rows.
    #[inline(always)]
    pub(super) fn spans(self) -> (u32, u32) {
        let side = (1 << self.n) - 1;
        (side << self.x, side << self.y)
    }

    pub fn unpack(self) -> Op {
        let (x, y, n) = self.xyn();
        Op::new(x, y, n)
    }

    /// Where the two cells of one couple end up.
    pub fn carry(self, [ax, ay, bx, by]: [u8; 4]) -> [u8; 4] {
        let [(ax, ay), (bx, by)] =
            [(ax, ay), (bx, by)].map(|(x, y)| self.unpack().carry((x.into(), y.into())));
        [ax, ay, bx, by].map(|coordinate| coordinate as u8)
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.x < other.x + other.n)
            & (other.x < self.x + self.n)
            & (self.y < other.y + other.n)
            & (other.y < self.y + self.n)
    }
}

/// Thirty-two squares in registers.
#[derive(Clone, Copy)]
pub struct Squares<V> {
    pub x: V,
    pub y: V,
    pub n: V,
}

impl<V: Vector> Squares<V> {
    /// The squares of the first 32 `ops`. Lanes past the last op turn nothing.
    #[inline(always)]
    pub fn of(ops: &[PackedOp]) -> Self {
        let [mut x, mut y, mut n] = [[0; LANES]; 3];
        for (lane, op) in ops.iter().enumerate().take(LANES) {
            (x[lane], y[lane], n[lane]) = (op.x, op.y, op.n);
        }
        Self { x: V::load(&x), y: V::load(&y), n: V::load(&n) }
    }

    /// The squares of side `n` in row `y`, by leftmost column.
    #[inline(always)]
    pub fn row(y: usize, n: usize) -> Self {
        Self { x: V::load(&LANE_NUMBERS), y: V::splat(y as u8), n: V::splat(n as u8) }
    }

    /// Whether each overlaps `op`, if it lies on the board.
    #[inline(always)]
    pub fn overlap(self, op: PackedOp) -> V {
        let Self { x, y, n } = self;
        let (left, top, side) = (V::splat(op.x), V::splat(op.y), V::splat(op.n));
        let across = left.below_signed(x.add(n)).and(x.below_signed(left.add(side)));
        across.and(top.below_signed(y.add(n))).and(y.below_signed(top.add(side)))
    }
}
