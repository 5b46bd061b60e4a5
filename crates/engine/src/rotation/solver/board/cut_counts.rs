//! Counts the pairs that ops would cut, 32 ops at a time.

use super::bitboard::Planes;
use super::op::Squares;
use super::pairs::Pairs;
use crate::rotation::solver::simd::Vector;

/// For each place along a line, a bit for it and each later place, within one plane.
const FROM_FIRST: [u8; 16] = [255, 254, 252, 248, 240, 224, 192, 128, 0, 0, 0, 0, 0, 0, 0, 0];

/// Looks up the lines of the grid that the sides of the squares lie on.
pub struct CutLookup {
    upright: Planes,
    level: Planes,
}

impl CutLookup {
    #[inline(always)]
    pub fn of<V: Vector>(pairs: &Pairs) -> Self {
        Self { upright: pairs.upright.planes::<V>(), level: pairs.level.planes::<V>() }
    }

    /// The pairs that each square cuts. Squares off the board get nonsense.
    #[inline(always)]
    pub fn around<V: Vector>(&self, Squares { x, y, n }: Squares<V>) -> V {
        let (upright_sides, level_sides) = ([x, x.add(n)], [y, y.add(n)]);
        let top_and_bottom = crossing(&self.upright, level_sides, upright_sides);
        top_and_bottom.add(crossing(&self.level, upright_sides, level_sides))
    }
}

/// The `pairs` that cross either of two `lines`, from `start` up to `end`.
#[inline(always)]
fn crossing<V: Vector>(pairs: &Planes, lines: [V; 2], [start, end]: [V; 2]) -> V {
    let mut count = V::splat(0);
    for (plane, first) in pairs.iter().zip([0, 8, 16]) {
        let stretch = places_from(start, first).xor(places_from(end, first));
        for line in lines {
            count = count.add(line.look_up_wide(plane).and(stretch).count_ones());
        }
    }
    count
}

/// A bit for each of the eight places from `first` that is not before `place`.
#[inline(always)]
fn places_from<V: Vector>(place: V, first: u8) -> V {
    place.max(V::splat(first)).sub(V::splat(first)).min(V::splat(8)).look_up(&FROM_FIRST)
}
