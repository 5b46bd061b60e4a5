//! The outline of the loose cells, and the pattern of the pairs around them. Loose cells are easiest
//! to pair while they form one compact patch, and pairs that line up leave more squares clean.

use std::sync::OnceLock;

use super::features::{Counts, Feature};
use super::patterns;
use crate::rotation::solver::board::{BAND, Band, Bitboard, Cells, MAX_SIZE};
use crate::rotation::solver::simd::Vector;

/// Fixed parts of a board of one size. An edge, or a point of the grid, goes with the cell that
/// lies below it or right of it.
pub struct Regions {
    edge: Bitboard,
    near_edge: Bitboard,
    very_corners: Bitboard,
    corners: Bitboard,
    near_corners: Bitboard,
    inner_points: Bitboard,
    /// Where a run of five inner edges can start.
    runs_across: Bitboard,
    runs_down: Bitboard,
}

impl Regions {
    pub fn of(size: usize) -> &'static Self {
        static ALL: [OnceLock<Regions>; MAX_SIZE + 1] = [const { OnceLock::new() }; MAX_SIZE + 1];
        ALL[size].get_or_init(|| Self::new(size))
    }

    fn new(size: usize) -> Self {
        let depth = |x: usize| x.min(size - 1 - x);
        let starts_run = |line: usize, x: usize| line > 0 && x + 5 <= size;
        Self {
            edge: Bitboard::from_fn(size, |x, y| depth(x).min(depth(y)) == 0),
            near_edge: Bitboard::from_fn(size, |x, y| depth(x).min(depth(y)) < 2),
            very_corners: Bitboard::from_fn(size, |x, y| depth(x).max(depth(y)) == 0),
            corners: Bitboard::from_fn(size, |x, y| depth(x).max(depth(y)) < 2),
            near_corners: Bitboard::from_fn(size, |x, y| depth(x) + depth(y) < size / 3),
            inner_points: Bitboard::from_fn(size, |x, y| x > 0 && y > 0),
            runs_across: Bitboard::from_fn(size, |x, y| starts_run(y, x)),
            runs_down: Bitboard::from_fn(size, starts_run),
        }
    }
}

/// Counts local patterns, and where on the board the loose cells lie.
#[inline(always)]
pub fn count<V: Vector>(size: usize, cells: &Cells, regions: &Regions, counts: &mut Counts) {
    for top in (0..MAX_SIZE).step_by(BAND) {
        if top < size {
            count_outline::<V>(&cells.loose, top, counts);
            count_places::<V>(&cells.loose, regions, top, counts);
            count_pair_layout::<V>(cells, regions, top, counts);
            patterns::count::<V>(cells, top, counts);
        }
    }
}

/// Like the next two functions, this looks at the band of rows that starts at `top`.
#[inline(always)]
fn count_outline<V: Vector>(loose: &Bitboard, top: usize, counts: &mut Counts) {
    let (above, here, below) = (loose.band::<V>(top, -1), loose.band(top, 0), loose.band(top, 1));
    let (left, right) = (here << 1, here >> 1);
    let (cells, contacts) = (here.count(), (here & right).count() + (here & below).count());
    counts.add(Feature::Perimeter, 4 * cells - 2 * contacts);
    // Euler's formula.
    counts.add(Feature::EulerNumber, cells + two_wide(here & below).count());
    counts.take(Feature::EulerNumber, contacts);

    let twos = two_wide(here & above) | two_wide(here & below);
    counts.add(Feature::OutsideTwos, (here & !(twos | twos << 1)).count());
    let threes = three_wide(here & above & loose.band(top, -2))
        | three_wide(here & above & below)
        | three_wide(here & below & loose.band(top, 2));
    counts.add(Feature::OutsideThrees, (here & !(threes | threes << 1 | threes << 2)).count());

    counts.add(Feature::Isolated, (here & !(above | below | left | right)).count());
    let tips = here & (above ^ below ^ left ^ right) & !(above & below | left & right);
    counts.add(Feature::DeadEnds, tips.count());
}

#[inline(always)]
fn count_places<V: Vector>(loose: &Bitboard, regions: &Regions, top: usize, counts: &mut Counts) {
    let here = loose.band::<V>(top, 0);
    for (feature, region) in [
        (Feature::OnEdge, &regions.edge),
        (Feature::NearEdge, &regions.near_edge),
        (Feature::OnCorner, &regions.very_corners),
        (Feature::InCorner, &regions.corners),
        (Feature::NearCorner, &regions.near_corners),
    ] {
        counts.add(feature, (here & region.band(top, 0)).count());
    }
    let on_edge = here & regions.edge.band(top, 0);
    let below = loose.band::<V>(top, 1) & regions.edge.band(top, 1);
    counts.add(Feature::EdgeContacts, two_wide(on_edge).count() + (on_edge & below).count());
}

#[inline(always)]
fn count_pair_layout<V: Vector>(cells: &Cells, regions: &Regions, top: usize, counts: &mut Counts) {
    let Cells { loose, upright, level } = cells;
    let (up, left) = (upright.band::<V>(top, 0), level.band::<V>(top, 0));
    counts.add(Feature::Abreast, (two_wide(up) | left & level.band(top, 1)).count());
    counts.add(Feature::Staggered, (askew::<V>(upright, top) | askew(level, top)).count());
    let ends = upright.band(top, -1) | upright.band(top, 2) | left << 1 | left >> 2;
    counts.add(Feature::AtPairEnd, (loose.band(top, 0) & ends).count());
    let covered = up | up << 1 | left | level.band(top, -1);
    counts.add(Feature::Crossings, (regions.inner_points.band(top, 0) & !covered).count());

    let (mut across, mut down) = (regions.runs_across.band(top, 0), regions.runs_down.band(top, 0));
    for step in 0..5 {
        across = across & !(up >> step);
        down = down & !level.band::<V>(top, step as isize);
    }
    counts.add(Feature::OpenLines, across.count() + down.count());
}

/// The members with another on their right.
#[inline(always)]
fn two_wide<V: Vector>(band: Band<V>) -> Band<V> {
    band & band >> 1
}

#[inline(always)]
fn three_wide<V: Vector>(band: Band<V>) -> Band<V> {
    two_wide(band) & band >> 2
}

/// The members that touch another at a corner.
#[inline(always)]
fn askew<V: Vector>(set: &Bitboard, top: usize) -> Band<V> {
    let near = set.band::<V>(top, -1) | set.band(top, 1);
    set.band(top, 0) & (near << 1 | near >> 1)
}
