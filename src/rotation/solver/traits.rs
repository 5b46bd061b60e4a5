//! The numbers by which an op is judged before it is tried. Changing them means training anew.

use super::couples::{Spin, strain};
use super::packed::{Packed, link};
use super::rows::Rows;
use super::survey::Survey;
use super::vector::{Vector, side_by_side};

pub const COUNT: usize = 7;
/// The pairs gained, the pairs cut, the strain that both take away, the seams on the border after
/// the op and before it, the edges of the board that it touches, and whether it overlaps the last.
/// A *seam* is an edge between two loose cells.
pub type Traits = [i32; COUNT];

/// Describes the ops of one surveyed board.
pub struct Preview<'a> {
    state: &'a Packed,
    survey: &'a Survey,
    /// The loose cells by column, from the top and from the bottom.
    columns: Rows,
    reversed_columns: Rows,
    strain: u32,
    previous: Spin,
}

impl<'a> Preview<'a> {
    /// `previous` is the op that led to `state`.
    #[inline(always)]
    pub fn new<V: Vector>(state: &'a Packed, survey: &'a Survey, previous: Spin) -> Self {
        let columns = Rows::transposed_of::<V>(state, link::LOOSE);
        let reversed_columns = columns.reversed();
        Self { state, survey, columns, reversed_columns, strain: state.strain::<V>(None), previous }
    }

    #[inline(always)]
    pub fn traits(&self, spin: Spin) -> Traits {
        let (x, y, n) = spin.xyn();
        let size = self.state.size();
        let gain = -i32::from(self.survey.loss(spin));
        let [seams_after, seams_before] = self.seams(spin);
        [
            gain,
            i32::from(self.survey.cuts.around(spin)),
            // A couple that is joined, or a pair that is cut, is as far apart as the square is wide.
            gain * i32::from(strain(spin.n)),
            seams_after,
            seams_before,
            i32::from((x == 0) | (x + n == size)) + i32::from((y == 0) | (y + n == size)),
            i32::from(spin.overlaps(self.previous)),
        ]
    }

    /// The strain that the op takes from the couples that it does not join. This costs more than
    /// all its other traits together.
    #[inline(always)]
    pub fn relief<V: Vector>(&self, spin: Spin) -> i32 {
        let joined = i32::from(self.survey.cuts.around(spin)) - i32::from(self.survey.loss(spin));
        self.strain as i32
            - self.state.strain::<V>(Some(spin)) as i32
            - joined * i32::from(strain(spin.n))
    }

    #[inline(always)]
    fn seams(&self, spin: Spin) -> [i32; 2] {
        let (x, y, n) = spin.xyn();
        let (rows, columns, reversed) = (&self.survey.loose, &self.columns, &self.reversed_columns);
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
