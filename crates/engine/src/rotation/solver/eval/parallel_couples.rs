//! Counts parallel couples: two that lie side by side at both ends. Ops move them together, and one
//! op may join both.

use crate::rotation::solver::board::{Bitboard, Couples, MAX_SIZE, PackedBoard, cell_places};
use crate::rotation::solver::simd::{Bytes, LANES, Vector};

/// For each loose cell, the number of its partner's cell, counted row by row. Other cells keep
/// stale values. A byte wraps every ten rows or so, which makes too few false matches to matter.
/// Each byte has a word to itself, which makes the scattered stores quicker.
#[derive(Clone, Default)]
pub struct Partners([[u32; LANES]; LANES]);

impl Partners {
    #[inline(always)]
    fn fill<V: Vector>(&mut self, board: &PackedBoard) {
        let cells = self.0.as_flattened_mut();
        for (index, block) in board.blocks().iter().enumerate() {
            let Couples { ax, ay, bx, by } = block.load::<V>();
            let ends =
                [(cell_places(ax, ay), numbers(bx, by)), (cell_places(bx, by), numbers(ax, ay))];
            for lane in 0..LANES.min(board.unmade() - index * LANES) {
                for (places, partners) in &ends {
                    cells[usize::from(places[lane]) % (LANES * LANES)] = partners[lane].into();
                }
            }
        }
    }

    /// The parallel couples of a board with these `loose` cells, and the turned ones of them.
    #[inline(always)]
    pub fn count_parallel<V: Vector>(&mut self, board: &PackedBoard, loose: &Bitboard) -> [u32; 2] {
        self.fill::<V>(board);
        let (zero, level, upright) = (V::splat(0), V::splat(1), V::splat(MAX_SIZE as u8));
        // Two parallel couples are met at both of their ends.
        let (mut alike, mut turned, mut above) = (zero, zero, [zero; 2]);
        for (y, partners) in self.0[..board.size()].iter().enumerate() {
            let (partner, loose) = (V::low_bytes(partners), V::from_bits(loose.row(y)));
            let left = [partner.shift_up(), loose.shift_up()];
            for ([other, other_loose], along, across) in
                [(above, upright, level), (left, level, upright)]
            {
                let step = partner.sub(other).abs().and(loose).and(other_loose);
                (alike, turned) = (alike.sub(step.equals(along)), turned.sub(step.equals(across)));
            }
            above = [partner, loose];
        }
        [alike.add(turned).sum() / 2, turned.sum() / 2]
    }
}

/// `24 * y + x`.
#[inline(always)]
fn numbers<V: Vector>(x: V, y: V) -> Bytes {
    let mut sum = y.add(y).add(y);
    for _ in 0..3 {
        sum = sum.add(sum);
    }
    sum.add(x).bytes()
}
