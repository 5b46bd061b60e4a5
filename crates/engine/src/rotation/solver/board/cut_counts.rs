//! Counts the pairs that any op would cut, in constant time.

use super::op::PackedOp;
use super::packed::{MAX_SIZE, PackedBoard, link};
use crate::rotation::solver::simd::{LANES, Vector};

/// Twice a vector long, so that a vector can be loaded from any column.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PrefixSums([u8; 2 * LANES]);

impl PrefixSums {
    #[inline(always)]
    fn from<V: Vector>(&self, column: usize) -> V {
        let column = column % LANES;
        V::load(self.0[column..column + LANES].try_into().expect("the slice is one vector long"))
    }
}

/// Prefix sums of the grid's edges that lie within a pair, kept for each corner of the grid.
///
/// Let `across` count such edges on a corner's horizontal line to its left, and `down` those on its
/// vertical line above it. A side of a square is the difference of two such sums. Grouped by
/// corner, the four sides need only `across + down` and `across - down`.
#[derive(Clone)]
pub struct CutCounts([CornerSums; MAX_SIZE + 1]);

/// The sums along one horizontal line.
#[derive(Clone, Copy)]
struct CornerSums {
    sum: PrefixSums,
    difference: PrefixSums,
}

/// The corners of one row of squares.
pub struct CornerRows<'a> {
    top: &'a CornerSums,
    bottom: &'a CornerSums,
    n: usize,
}

impl CornerRows<'_> {
    /// The pairs that each square cuts, by leftmost column. Lanes past the board hold nonsense.
    #[inline(always)]
    pub fn around<V: Vector>(&self) -> V {
        let Self { top, bottom, n } = *self;
        let sums = bottom.sum.from::<V>(n).sub(top.sum.from(0));
        sums.add(top.difference.from(n)).sub(bottom.difference.from(0))
    }
}

impl Default for CutCounts {
    fn default() -> Self {
        let line = PrefixSums([0; 2 * LANES]);
        Self([CornerSums { sum: line, difference: line }; MAX_SIZE + 1])
    }
}

impl CutCounts {
    /// Takes the sums for `board`.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, board: &PackedBoard) {
        let mut down = V::splat(0);
        for (corners, row) in self.0.iter_mut().zip(board.links()) {
            let row = V::load(row);
            let across = row.equals(V::splat(link::UP)).and(V::splat(1)).sums_below();
            corners.sum.0[..LANES].copy_from_slice(&across.add(down).bytes());
            corners.difference.0[..LANES].copy_from_slice(&across.sub(down).bytes());
            down = down.sub(row.equals(V::splat(link::LEFT)));
        }
    }

    /// The squares of side `n` on a board of `size`, a row at a time from the top.
    #[inline(always)]
    pub fn corner_rows(&self, n: usize, size: usize) -> impl Iterator<Item = CornerRows<'_>> {
        self.0.iter().zip(&self.0[n..=size]).map(move |(top, bottom)| CornerRows { top, bottom, n })
    }

    /// The pairs across the border of one square.
    #[inline(always)]
    pub fn around(&self, op: PackedOp) -> u8 {
        let (x, y, n) = op.xyn();
        let sums = self.0[y + n].sum.0[x + n].wrapping_sub(self.0[y].sum.0[x]);
        sums.wrapping_add(self.0[y].difference.0[x + n]).wrapping_sub(self.0[y + n].difference.0[x])
    }
}
