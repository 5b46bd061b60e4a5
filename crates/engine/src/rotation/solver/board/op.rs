//! An op as the searches see it.

use crate::rotation::Op;
use crate::rotation::solver::simd::Vector;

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

    /// One bit for each of 32 squares on the board that overlaps this one.
    #[inline(always)]
    pub fn overlaps_each<V: Vector>(self, x: V, y: V, n: V) -> u32 {
        let (left, top, side) = (V::splat(self.x), V::splat(self.y), V::splat(self.n));
        let across = left.below_signed(x.add(n)).and(x.below_signed(left.add(side)));
        across.and(top.below_signed(y.add(n))).and(y.below_signed(top.add(side))).bits()
    }
}
