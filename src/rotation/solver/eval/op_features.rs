//! The numbers by which the policy rates an op without making it. Changing them means training
//! anew.

use super::op_costs::OpCosts;
use crate::rotation::solver::board::{Bitboard, PackedBoard, PackedOp, link, log_distance};
use crate::rotation::solver::simd::{Vector, side_by_side};

pub const OP_FEATURES: usize = 7;

/// Describes the ops of one board, given their costs.
pub struct OpEvaluator<'a> {
    board: &'a PackedBoard,
    costs: &'a OpCosts,
    /// The loose cells by column, from the top and from the bottom.
    columns: Bitboard,
    reversed_columns: Bitboard,
    log_distance: u32,
    previous: PackedOp,
}

impl<'a> OpEvaluator<'a> {
    /// `previous` is the op that led to `board`.
    #[inline(always)]
    pub fn new<V: Vector>(board: &'a PackedBoard, costs: &'a OpCosts, previous: PackedOp) -> Self {
        let columns = Bitboard::transposed_of::<V>(board, link::LOOSE);
        let reversed_columns = columns.reversed();
        let log_distance = board.log_distance::<V>(None);
        Self { board, costs, columns, reversed_columns, log_distance, previous }
    }

    /// The pairs gained, the pairs cut, the log distance that both take away, the contacts across
    /// the border after the op and before it, the edges of the board that it touches, and whether
    /// it overlaps the last. A *contact* is two loose cells side by side.
    #[inline(always)]
    pub fn features(&self, op: PackedOp) -> [i32; OP_FEATURES] {
        let (x, y, n) = op.xyn();
        let size = self.board.size();
        let gain = -i32::from(self.costs.loss(op));
        let [contacts_after, contacts_before] = self.contacts(op);
        [
            gain,
            i32::from(self.costs.cuts.around(op)),
            // A couple that is joined, or a pair that is cut, is as far apart as the square is wide.
            gain * i32::from(log_distance(op.n)),
            contacts_after,
            contacts_before,
            i32::from((x == 0) | (x + n == size)) + i32::from((y == 0) | (y + n == size)),
            i32::from(op.overlaps(self.previous)),
        ]
    }

    /// The log distance that the op takes from the couples that it does not join. This takes longer
    /// than all its other features together.
    #[inline(always)]
    pub fn distance_gain<V: Vector>(&self, op: PackedOp) -> i32 {
        let joined = i32::from(self.costs.cuts.around(op)) - i32::from(self.costs.loss(op));
        self.log_distance as i32
            - self.board.log_distance::<V>(Some(op)) as i32
            - joined * i32::from(log_distance(op.n))
    }

    #[inline(always)]
    fn contacts(&self, op: PackedOp) -> [i32; 2] {
        let (x, y, n) = op.xyn();
        let (rows, columns, reversed) = (&self.costs.loose, &self.columns, &self.reversed_columns);
        let two = |first: u32, second: u32| side_by_side([first, second]);
        let sides = two((1 << n) - 1, (1 << n) - 1);
        let top_and_bottom = two(rows.row(y), rows.row(y + n - 1)) >> x;
        let over_and_under = two(rows.row_above(y), rows.row(y + n)) >> x & sides;
        let right_and_left = two(columns.row(x + n - 1), columns.row(x)) >> y;
        let beside = two(columns.row(x + n), columns.row_above(x)) >> y & sides;
        // The top row becomes the right column and the bottom row the left, each in its own order.
        // The left column becomes the top row and the right column the bottom, each reversed.
        let turned_columns = two(reversed.row(x), reversed.row(x + n - 1)) >> (32 - y - n);
        let count = |bits: u64| bits.count_ones() as i32;
        [
            count(top_and_bottom & beside) + count(turned_columns & over_and_under),
            count(top_and_bottom & over_and_under) + count(right_and_left & beside),
        ]
    }
}
