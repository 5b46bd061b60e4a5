//! Lists the ops of a board that move a loose cell and lose few enough pairs.

use super::op_costs::{LossLimits, OpCosts};
use crate::rotation::solver::board::{
    BAND, BANDS, Band, Cells, CleanSquares, CutLookup, PackedBoard, PackedOp, Squares,
};
use crate::rotation::solver::simd::{Vector, ones};

pub struct Lister<'a> {
    pub board: &'a PackedBoard,
    pub cells: &'a Cells,
    /// They must have been filled for `board`.
    pub costs: &'a OpCosts,
    /// The op that led to `board`.
    pub previous: PackedOp,
}

impl Lister<'_> {
    #[inline(always)]
    pub fn list<V: Vector>(&self, limits: &LossLimits, listed: &mut Vec<PackedOp>) {
        listed.clear();
        self.costs.list_joining::<V>(limits, listed);
        // The rest keep to the limits whatever they join.
        let Some(largest) = (2..self.costs.largest() + 1).rfind(|&n| limits.highest(n) >= 0) else {
            return;
        };
        let mut squares = CleanSquares::<V>::new(self.cells, self.board.size());
        for n in 2..largest + 1 {
            squares.grow();
            for band in 0..BANDS {
                if limits.highest(n) < 0 || !squares.has_band(band) {
                    break;
                }
                let (top, movers) = (band * BAND, squares.with_loose_cell(band));
                if limits.highest(n) == 0 {
                    self.list_clean(movers & squares.clean(band), n, top, limits, listed);
                } else {
                    self.list_cutting(movers & squares.on_board(band), n, top, limits, listed);
                }
            }
        }
    }

    /// Like the next method, this picks from the squares of side `n` in the band that starts at `top`.
    #[inline(always)]
    fn list_clean<V: Vector>(
        &self,
        clean: Band<V>,
        n: usize,
        top: usize,
        limits: &LossLimits,
        listed: &mut Vec<PackedOp>,
    ) {
        let overlapping = Band::overlapping(self.previous, n, top);
        let near = if limits.follow_ups[n] == 0 { overlapping } else { Band::empty() };
        let far = if limits.elsewhere[n] == 0 { !overlapping } else { Band::empty() };
        (clean & (near | far)).for_each(|x, row| listed.push(PackedOp::new(x, top + row, n)));
    }

    #[inline(always)]
    fn list_cutting<V: Vector>(
        &self,
        corners: Band<V>,
        n: usize,
        top: usize,
        limits: &LossLimits,
        listed: &mut Vec<PackedOp>,
    ) {
        let cuts = CutLookup::of::<V>(self.board.pairs());
        for (y, columns) in (top..).zip(corners.rows()) {
            if columns != 0 {
                let row = Squares::<V>::row(y, n);
                let limits = limits.of(row.n, row.overlap(self.previous));
                let allowed = columns & !limits.below_signed(cuts.around(row)).bits();
                listed.extend(ones(allowed.into()).map(|x| PackedOp::new(x, y, n)));
            }
        }
    }
}
