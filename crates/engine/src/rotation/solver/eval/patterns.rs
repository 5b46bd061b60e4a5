//! Patterns of 2 by 2 cells, two facing two across a line of the grid. Of all such patterns, these
//! four tell most about the score a few ops later.
//!
//! ```text
//! tee      hook     notch      elbow
//!                                  b
//! a a c    a a c    a a c c    a a b
//! b b c      . c    b b .        . .
//! ```

use super::features::{Counts, Feature};
use crate::rotation::solver::board::{Band, Cells};
use crate::rotation::solver::simd::Vector;

/// Counts the patterns around the top-left corner of each cell in the band that starts at `top`.
#[inline(always)]
pub fn count<V: Vector>(cells: &Cells, top: usize, counts: &mut Counts) {
    let Cells { loose, upright, level } = cells;
    let (loose_above, loose_below) = (loose.band::<V>(top, -1), loose.band(top, 0));
    let (level_above, level_below) = (level.band::<V>(top, -1), level.band(top, 0));
    let (upright_above, upright_below) = (upright.band::<V>(top, -1), upright.band(top, 1));
    let [north_west, north_east] = Quadrant::two(loose_above, level_above, upright_above);
    let [south_west, south_east] = Quadrant::two(loose_below, level_below, upright_below);

    let astride = upright.band::<V>(top, 0);
    let west = Side::new(astride << 1, north_west, south_west);
    let east = Side::new(astride, north_east, south_east);
    let north = Side::new(level_above, north_west.transposed(), north_east.transposed());
    let south = Side::new(level_below, south_west.transposed(), south_east.transposed());

    let [mut tees, mut hooks, mut notches, mut elbows] = west.facing(east);
    for (near, far) in [(east, west), (north, south), (south, north)] {
        let [tee, hook, notch, elbow] = near.facing(far);
        (tees, hooks, notches, elbows) =
            (tees | tee, hooks | hook, notches | notch, elbows | elbow);
    }
    counts.add(Feature::Tees, tees.count());
    counts.add(Feature::Hooks, hooks.count());
    counts.add(Feature::Notches, notches.count());
    counts.add(Feature::Elbows, elbows.count());
}

/// One of the four cells around a point. Its pair may lead away from the point in two directions.
#[derive(Clone, Copy)]
struct Quadrant<V> {
    loose: Band<V>,
    across: Band<V>,
    along: Band<V>,
}

impl<V: Vector> Quadrant<V> {
    /// The cells left and right of an upright line.
    #[inline(always)]
    fn two(loose: Band<V>, level: Band<V>, upright: Band<V>) -> [Self; 2] {
        [
            Self { loose: loose << 1, across: level << 1, along: upright << 1 },
            Self { loose, across: level >> 1, along: upright },
        ]
    }

    /// The same cell beside a level line.
    #[inline(always)]
    fn transposed(self) -> Self {
        Self { across: self.along, along: self.across, ..self }
    }
}

/// What the two cells on one side of a line are. An *end* is a cell whose pair points at the line,
/// and a *flank* one whose pair lies along it.
#[derive(Clone, Copy)]
struct Side<V> {
    pair: Band<V>,
    ends: Band<V>,
    end_and_loose: Band<V>,
    end_and_flank: Band<V>,
    loose: Band<V>,
}

impl<V: Vector> Side<V> {
    #[inline(always)]
    fn new(pair: Band<V>, first: Quadrant<V>, second: Quadrant<V>) -> Self {
        Self {
            pair,
            ends: first.across & second.across,
            end_and_loose: first.across & second.loose | first.loose & second.across,
            end_and_flank: first.across & second.along | first.along & second.across,
            loose: first.loose & second.loose,
        }
    }

    /// The tees, hooks, notches and elbows.
    #[inline(always)]
    fn facing(self, other: Self) -> [Band<V>; 4] {
        [
            self.pair & other.ends,
            self.pair & other.end_and_loose,
            self.ends & other.end_and_loose,
            self.loose & other.end_and_flank,
        ]
    }
}
