//! How far the loose cells lie from their centre, and how an op changes that.

use super::features::{Counts, Feature, Features};
use crate::rotation::solver::board::{Couples, MAX_SIZE, PackedBoard};
use crate::rotation::solver::simd::Vector;

/// The features count lengths in 64ths of a cell, and their squares in 16ths.
const PER_LENGTH: f32 = 64.0;
const PER_SQUARE: f32 = 16.0;
/// The squares of 0 to 15, and a quarter of each.
const SQUARES: [u8; 16] = [0, 1, 4, 9, 16, 25, 36, 49, 64, 81, 100, 121, 144, 169, 196, 225];
const QUARTER_SQUARES: [u8; 16] = [0, 0, 1, 2, 4, 6, 9, 12, 16, 20, 25, 30, 36, 42, 49, 56];

pub struct Spread {
    centre: [f32; 2],
    /// The mean square of the distance from there.
    variance: f32,
}

impl Spread {
    #[inline(always)]
    pub fn of<V: Vector>(board: &PackedBoard) -> Self {
        /// Coordinates are taken from the largest board's middle, so that their squares fit.
        const MIDDLE: u8 = MAX_SIZE as u8 / 2;
        let zero = V::splat(0);
        let (mut sums, mut squares) = ([zero; 2], zero);
        for block in board.blocks() {
            let Couples { ax, ay, bx, by } = block.load::<V>();
            let used = ax.at_most(V::splat(MAX_SIZE as u8));
            for (sum, ends) in sums.iter_mut().zip([[ax, bx], [ay, by]]) {
                *sum = sum.tally(ends[0].add(ends[1]).and(used));
                for end in ends {
                    let offset = end.sub(V::splat(MIDDLE)).abs().and(used);
                    squares = squares.tally(offset.look_up(&SQUARES));
                }
            }
        }
        let cells = (2 * board.unmade()).max(1) as f32;
        let centre = [sums[0].total() as f32 / cells, sums[1].total() as f32 / cells];
        let [x, y] = centre.map(|coordinate| coordinate - f32::from(MIDDLE));
        Self { centre, variance: (squares.total() as f32 / cells - x * x - y * y).max(0.0) }
    }

    #[inline(always)]
    pub fn count(&self, size: usize, counts: &mut Counts) {
        counts.add(Feature::Spread, (PER_LENGTH * self.variance.sqrt()) as u32);
        counts.add(Feature::Variance, (PER_SQUARE * self.variance) as u32);
        let [x, y] = self.centre.map(|coordinate| coordinate - (size - 1) as f32 / 2.0);
        counts.add(Feature::OffCentre, (PER_LENGTH * (x * x + y * y).sqrt()) as u32);
    }

    /// The cell nearest to the centre.
    #[inline(always)]
    pub fn middle_cell(&self) -> [u8; 2] {
        self.centre.map(|coordinate| (coordinate + 0.5) as u8)
    }

    /// What the `score` of a board with so many couples gains if their [`moments`] grow by one.
    #[inline(always)]
    pub fn points_per_moment(&self, score: &Features, unmade: usize) -> f32 {
        let per_variance = score[Feature::Spread] * PER_LENGTH
            / (2.0 * (self.variance + 0.5).sqrt())
            + score[Feature::Variance] * PER_SQUARE;
        per_variance * 4.0 / (2 * unmade.max(1)) as f32
    }
}

/// For each couple, about a quarter of its cells' squared distances from the cell at `[x, y]`. It is
/// 0 for one that touches.
#[inline(always)]
pub fn moments<V: Vector>(couples: Couples<V>, [x, y]: [u8; 2]) -> V {
    let mut sum = V::splat(0);
    for (coordinate, centre) in [(couples.ax, x), (couples.bx, x), (couples.ay, y), (couples.by, y)]
    {
        let offset = coordinate.sub(V::splat(centre)).abs().min(V::splat(15));
        sum = sum.add(offset.look_up(&QUARTER_SQUARES));
    }
    sum.and(V::splat(1).below_signed(couples.distance()))
}
