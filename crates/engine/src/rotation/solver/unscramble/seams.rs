//! Finds the seams that turned squares leave in a periodic field of pairs.
//!
//! In such a field a cell *repeats* the one two steps away: their pairs lie the same way. A turned
//! square breaks that all along its border, even where it cuts no pair.

use crate::rotation::solver::board::{Links, link};
use crate::rotation::solver::simd::{Bytes, LANES, Vector};

/// How far apart the cells are that repeat each other.
const PERIOD: usize = 2;
/// A [`Cells`]'s rows are twice as long as a vector, so that one can be read from any column.
const STRIDE: usize = 2 * LANES;

/// Whether clearly more paired cells repeat each other than the quarter that do by chance. In other
/// fields, seams would mislead.
pub fn is_periodic(links: &Links) -> bool {
    let along_rows = links.iter().flat_map(|row| row.iter().zip(&row[PERIOD..]));
    let along_columns = links.iter().zip(&links[PERIOD..]).flat_map(|(a, b)| a.iter().zip(b));
    let is_paired = |link: &u8| (link::LEFT..=link::DOWN).contains(link);
    let paired = along_rows.chain(along_columns).filter(|(a, b)| is_paired(a) && is_paired(b));
    paired.map(|(a, b)| if a == b { 9 } else { -5 }).sum::<i32>() > 0
}

/// The number of repeats on the board, along rows and along columns.
#[inline(always)]
pub fn repeats<V: Vector>(links: &Links) -> u32 {
    let (mut count, mut above) = (0, [V::splat(0); PERIOD]);
    for row in links {
        let row = V::load(row);
        let paired = row.sub(V::splat(link::LEFT)).at_most(V::splat(link::DOWN - link::LEFT));
        for other in [above[0], row.shift_up().shift_up()] {
            count += row.equals(other).and(paired).bits().count_ones();
        }
        above = [above[1], row];
    }
    count
}

/// Tells how many repeats an op would win across the border of its square.
pub struct Seams {
    outside: Cells,
    inside: Cells,
    turned: Cells,
}

impl Seams {
    #[inline(always)]
    pub fn of<V: Vector>(links: &Links) -> Self {
        use link::{DOWN, LEFT, LOOSE, RIGHT, UP};
        // A loose cell is 0 on one side of each comparison only, so that it repeats nothing.
        Self {
            outside: Cells::of::<V>(links, [LEFT, UP, RIGHT, DOWN, 0]),
            inside: Cells::of::<V>(links, [LEFT, UP, RIGHT, DOWN, LOOSE]),
            turned: Cells::of::<V>(links, [UP, RIGHT, DOWN, LEFT, LOOSE]),
        }
    }

    /// The repeats across the border of each square of side `n` in the row `top`, before and after it
    /// is turned. Pairs that the op would cut or make count as they are now.
    #[inline(always)]
    pub fn across<V: Vector>(&self, top: usize, n: usize) -> [Bytes; 2] {
        let (mut before, mut after) = (V::splat(0), V::splat(0));
        let turn = |(x, y): (usize, usize)| (n + 2 * PERIOD - 1 - y, x);
        for along in PERIOD..PERIOD + n {
            for depth in 0..PERIOD {
                // Two cells on either side of the top edge, then of the three other edges.
                let (mut outer, mut inner) = ((along, depth), (along, depth + PERIOD));
                for _ in 0..4 {
                    let arriving: V = self.turned.cells(top, inner);
                    (outer, inner) = (turn(outer), turn(inner));
                    let outside: V = self.outside.cells(top, outer);
                    // A comparison that holds is -1, so subtracting it counts.
                    before = before.sub(outside.equals(self.inside.cells(top, inner)));
                    after = after.sub(outside.equals(arriving));
                }
            }
        }
        [before.bytes(), after.bytes()]
    }
}

/// A board's links, renamed, with a margin of `PERIOD` zeros on the left and on top.
#[repr(align(64))]
struct Cells([u8; (LANES + 1) * STRIDE]);

impl Cells {
    /// `names` stand for `LEFT`, `UP`, `RIGHT`, `DOWN` and `LOOSE`.
    #[inline(always)]
    fn of<V: Vector>(links: &Links, names: [u8; 5]) -> Self {
        let (mut grid, mut table) = (Self([0; _]), [0; 16]);
        table[usize::from(link::LEFT)..=usize::from(link::LOOSE)].copy_from_slice(&names);
        for (line, row) in grid.0.chunks_exact_mut(STRIDE).skip(PERIOD).zip(links) {
            line[PERIOD..][..LANES].copy_from_slice(&V::load(row).look_up(&table).bytes());
        }
        grid
    }

    /// For each square in the row `top`, the cell at `(x, y)` from the corner of its margin.
    #[inline(always)]
    fn cells<V: Vector>(&self, top: usize, (x, y): (usize, usize)) -> V {
        // The remainder changes nothing, but spares the check of the bounds.
        let start = ((top + y) * STRIDE + x) % (LANES * STRIDE);
        V::load(self.0[start..].first_chunk().expect("the grid has a spare row"))
    }
}
