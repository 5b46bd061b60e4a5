//! The outline of the loose cells. They are easiest to pair while they form one compact patch.

use super::features::{Counts, Feature};
use super::packed::{MAX_SIZE, Packed, link};
use super::vector::Vector;

/// A set of cells: a bit for each column, a word for each row, and an empty row at either end.
#[derive(Clone, Copy, Default)]
pub struct Rows([u32; MAX_SIZE + 2]);

impl Rows {
    /// The cells that hold `wanted`.
    #[inline(always)]
    pub fn of<V: Vector>(state: &Packed, wanted: u8) -> Self {
        let mut rows = Self::default();
        for (bits, row) in rows.0[1..].iter_mut().zip(state.links()) {
            *bits = V::load(row).bits_equal(wanted);
        }
        rows
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u32 {
        self.0[y + 1]
    }

    #[inline(always)]
    pub fn row_above(&self, y: usize) -> u32 {
        self.0[y]
    }

    /// The set with x and y exchanged.
    pub fn transposed(&self) -> Self {
        let mut columns = Self::default();
        for y in 0..MAX_SIZE {
            let mut row = self.row(y);
            while row != 0 {
                columns.0[row.trailing_zeros() as usize + 1] |= 1 << y;
                row &= row - 1;
            }
        }
        columns
    }

    /// Builds each row from the row above it, itself and the row below it.
    #[inline(always)]
    fn map(&self, rule: impl Fn(u32, u32, u32) -> u32) -> Self {
        let mut rows = Self::default();
        for y in 0..MAX_SIZE {
            rows.0[y + 1] = rule(self.0[y], self.0[y + 1], self.0[y + 2]);
        }
        rows
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        let two_rows = self.0[1..=MAX_SIZE].as_chunks::<2>().0.iter();
        two_rows
            .map(|&[first, second]| (u64::from(first) | u64::from(second) << 32).count_ones())
            .sum()
    }

    /// The top-left cells of the 2 by 2 squares that hold a member.
    #[inline(always)]
    pub fn any_in_2x2(&self) -> Self {
        self.map(|_, row, below| row | below | (row | below) >> 1)
    }

    /// The top-left cells of the 2 by 2 squares that hold only members.
    #[inline(always)]
    fn all_in_2x2(&self) -> Self {
        self.map(|_, row, below| row & below & (row & below) >> 1)
    }

    /// The cells of the 2 by 2 squares whose top-left cells are the members.
    #[inline(always)]
    fn grown(&self) -> Self {
        self.map(|above, row, _| above | row | (above | row) << 1)
    }

    /// The members at least `margin` cells from each edge of a board of `size`.
    #[inline(always)]
    fn count_within(&self, margin: usize, size: usize) -> u32 {
        let columns = (1 << (size - margin)) - (1 << margin);
        let mut inner = self.map(|_, row, _| row & columns);
        for depth in 0..margin {
            (inner.0[1 + depth], inner.0[size - depth]) = (0, 0);
        }
        inner.count()
    }
}

/// Counts local patterns of the `loose` cells, and measures where on the board they lie.
#[inline(always)]
pub fn describe<V: Vector>(state: &Packed, loose: &Rows, counts: &mut Counts) {
    let cells = 2 * state.unmade() as u32;
    let seams = loose.map(|_, row, _| row & row >> 1).count()
        + loose.map(|_, row, below| row & below).count();
    counts.add(Feature::Perimeter, 4 * cells - 2 * seams);
    // Euler's formula.
    let twos = loose.all_in_2x2();
    counts.add(Feature::Patches, cells + twos.count());
    counts.take(Feature::Patches, seams);
    counts.add(Feature::OutsideTwos, cells - twos.grown().count());
    counts.add(Feature::OutsideThrees, cells - twos.all_in_2x2().grown().grown().count());

    let alone = loose.map(|above, row, below| row & !(above | below | row << 1 | row >> 1));
    let tips = loose.map(|above, row, below| {
        let (left, right) = (row << 1, row >> 1);
        row & (above ^ below ^ left ^ right) & !(above & below | left & right)
    });
    counts.add(Feature::Alone, alone.count());
    counts.add(Feature::Tips, tips.count());

    counts.add(Feature::OnEdge, cells - loose.count_within(1, state.size()));
    counts.add(Feature::NearEdge, cells - loose.count_within(2, state.size()));
    counts.add(Feature::Spread, spread::<V>(state));
    counts.add(Feature::Alignment, alignment::<V>(state));
}

/// The root mean square distance of the loose cells from their centre, in 64ths of a cell.
#[inline(always)]
fn spread<V: Vector>(state: &Packed) -> u32 {
    /// The squares of 0 to 15. Coordinates are taken from the largest board's middle to fit.
    const SQUARES: [u8; 16] = [0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225];
    const MIDDLE: u8 = MAX_SIZE as u8 / 2;
    let zero = V::splat(0);
    let (mut sums, mut squares) = ([zero; 2], zero);
    for block in state.blocks() {
        let couples = block.load::<V>();
        let used = couples.ax.at_most(V::splat(MAX_SIZE as u8));
        for (sum, ends) in sums.iter_mut().zip([[couples.ax, couples.bx], [couples.ay, couples.by]])
        {
            *sum = sum.tally(ends[0].add(ends[1]).and(used));
            for end in ends {
                squares =
                    squares.tally(end.sub(V::splat(MIDDLE)).abs().and(used).look_up(&SQUARES));
            }
        }
    }
    let cells = (2 * state.unmade()).max(1) as f32;
    let x = sums[0].total() as f32 / cells - f32::from(MIDDLE);
    let y = sums[1].total() as f32 / cells - f32::from(MIDDLE);
    (64.0 * (squares.total() as f32 / cells - x * x - y * y).max(0.0).sqrt()) as u32
}

/// The difference between the pairs across even and across odd lines, summed over both axes.
#[inline(always)]
fn alignment<V: Vector>(state: &Packed) -> u32 {
    let zero = V::splat(0);
    let (mut level, mut upright) = (zero, [zero; 2]);
    for two_rows in state.links().as_chunks::<2>().0 {
        for (row, upright) in two_rows.iter().zip(&mut upright) {
            level = level.sub(V::load(row).equals(V::splat(link::LEFT)));
            *upright = upright.sub(V::load(row).equals(V::splat(link::UP)));
        }
    }
    let in_odd_columns = V::splat(1).sums_below().and(V::splat(1)).equals(V::splat(1));
    let across =
        (2 * zero.tally(level.and(in_odd_columns)).total()).abs_diff(zero.tally(level).total());
    across + zero.tally(upright[0]).total().abs_diff(zero.tally(upright[1]).total())
}
