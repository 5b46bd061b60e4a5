//! Counts parallel couples: two that lie side by side at both ends. Ops move them together, and one
//! op may join both.

use super::features::{Counts, Feature};
use crate::rotation::solver::board::{Couples, MAX_SIZE, PackedBoard, link};
use crate::rotation::solver::simd::{Bytes, LANES, Vector};

/// For each loose cell, the number of its partner's cell, counted row by row. Other cells keep
/// stale values. A byte wraps every ten rows or so, which makes too few false matches to matter.
#[derive(Clone, Default)]
pub struct Partners([Bytes; LANES]);

impl Partners {
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, board: &PackedBoard) {
        let cells = self.0.as_flattened_mut();
        for (index, block) in board.blocks().iter().enumerate() {
            let Couples { ax, ay, bx, by } = block.load::<V>();
            let ends = [(places(ax, ay), numbers(bx, by)), (places(bx, by), numbers(ax, ay))];
            for lane in 0..LANES.min(board.unmade() - index * LANES) {
                for (places, partners) in &ends {
                    cells[usize::from(places[lane]) % (LANES * LANES)] = partners[lane];
                }
            }
        }
    }

    /// The table must have been filled for `board`.
    #[inline(always)]
    pub fn count_parallel<V: Vector>(&self, board: &PackedBoard, counts: &mut Counts) {
        let (zero, level, upright) = (V::splat(0), V::splat(1), V::splat(MAX_SIZE as u8));
        // Two parallel couples are met at both of their ends.
        let (mut alike, mut turned, mut above) = (zero, zero, [zero; 2]);
        for (links, partners) in board.links().iter().zip(&self.0[..MAX_SIZE]) {
            let (partner, loose) =
                (V::load(partners), V::load(links).equals(V::splat(link::LOOSE)));
            let left = [partner.shift_up(), loose.shift_up()];
            for ([other, other_loose], along, across) in
                [(above, upright, level), (left, level, upright)]
            {
                let step = partner.sub(other).abs().and(loose).and(other_loose);
                (alike, turned) = (alike.sub(step.equals(along)), turned.sub(step.equals(across)));
            }
            above = [partner, loose];
        }
        counts.add(Feature::Parallel, zero.tally(alike.add(turned)).total() / 2);
        counts.add(Feature::TurnedParallel, zero.tally(turned).total() / 2);
    }
}

/// Where cells lie in [`Partners`].
#[inline(always)]
fn places<V: Vector>(x: V, y: V) -> [u16; LANES] {
    let (x, y, mut places) = (x.bytes(), y.bytes(), [0; LANES]);
    for lane in 0..LANES {
        places[lane] = u16::from(y[lane]) * LANES as u16 + u16::from(x[lane]);
    }
    places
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
