//! The numbers by which an op is judged before it is tried. Changing them means training anew.

use super::borders::Borders;
use super::couples::{Spin, strain};
use super::packed::Packed;
use super::shape::Rows;
use super::survey::Survey;
use super::vector::Vector;

pub const COUNT: usize = 8;
pub type Traits = [f32; COUNT];

/// Describes the ops of one surveyed board.
pub struct Preview<'a> {
    state: &'a Packed,
    survey: &'a Survey,
    seams: Borders,
    columns: Rows,
    strain: u32,
    previous: Spin,
}

impl<'a> Preview<'a> {
    /// `previous` is the op that led to `state`.
    #[inline(always)]
    pub fn new<V: Vector>(state: &'a Packed, survey: &'a Survey, previous: Spin) -> Self {
        let columns = survey.loose.transposed();
        let mut seams = Borders::default();
        seams.mark_seams::<V>(state);
        Self { state, survey, seams, columns, strain: state.strain::<V>(None), previous }
    }

    #[inline(always)]
    pub fn traits<V: Vector>(&self, spin: Spin) -> Traits {
        let (x, y, n) = spin.xyn();
        let size = self.state.size();
        let cuts = i32::from(self.survey.cuts.around(spin));
        let gain = -i32::from(self.survey.loss(spin));
        // A pair that is cut ends as far apart as the square is wide.
        let strain = self.state.strain::<V>(Some(spin)) as i32 + cuts * i32::from(strain(spin.n));
        let seams = i32::from(self.seams.around(spin));
        let on_edges =
            i32::from((x == 0) | (x + n == size)) + i32::from((y == 0) | (y + n == size));
        let counts: [i32; COUNT] = [
            gain,
            cuts,
            self.strain as i32 - strain,
            self.seams_after(spin) - seams,
            seams,
            on_edges,
            i32::from(spin.overlaps(self.previous)),
            i32::from(spin == self.previous),
        ];
        let mut traits = [1.0, 1.0, 1.0 / 32.0, 0.25, 0.125, 1.0, 1.0, 1.0];
        for (scale, count) in traits.iter_mut().zip(counts) {
            *scale *= count as f32;
        }
        traits
    }

    /// The edges on the square's border that will have a loose cell on both sides.
    #[inline(always)]
    fn seams_after(&self, spin: Spin) -> i32 {
        let (x, y, n) = spin.xyn();
        let (rows, columns) = (&self.survey.loose, &self.columns);
        let two = |first: u32, second: u32| u64::from(first) | u64::from(second) << 32;
        let sides = two((1 << n) - 1, (1 << n) - 1);
        // The top row becomes the right column and the bottom row the left, each in its own order.
        let turned_rows = two(rows.row(y), rows.row(y + n - 1)) >> x;
        let beside = two(columns.row(x + n), columns.row_above(x)) >> y;
        // The left column becomes the top row and the right column the bottom, each reversed.
        let turned_columns =
            two(columns.row(x + n - 1), columns.row(x)).reverse_bits() >> (32 - y - n);
        let over_and_under = two(rows.row_above(y), rows.row(y + n)) >> x;
        ((turned_rows & beside & sides).count_ones()
            + (turned_columns & over_and_under & sides).count_ones()) as i32
    }
}
