//! Counts convoys: two couples that lie side by side at both ends. They ride along together, and
//! one op may join both.

use super::packed::{MAX_SIZE, Packed, link};
use super::vector::{Bytes, LANES, Vector};

/// For each loose cell, the x and the y of its partner. Other cells keep stale values.
#[derive(Clone, Default)]
pub struct Partners([[Bytes; 2]; LANES]);

impl Partners {
    #[inline(always)]
    pub fn count_convoys<V: Vector>(&mut self, state: &Packed) -> u32 {
        for (index, block) in state.blocks().iter().enumerate() {
            for lane in 0..LANES.min(state.unmade() - index * LANES) {
                let [ax, ay, bx, by] = block.get(lane);
                self.note([ax, ay], [bx, by]);
                self.note([bx, by], [ax, ay]);
            }
        }
        let zero = V::splat(0);
        let (mut ends, mut above) = (zero, [zero; 3]);
        for (links, [x, y]) in state.links().iter().zip(&self.0[..MAX_SIZE]) {
            let (x, y) = (V::load(x), V::load(y));
            let loose = V::load(links).equals(V::splat(link::LOOSE));
            for [other_x, other_y, other_loose] in
                [above, [x.shift_up(), y.shift_up(), loose.shift_up()]]
            {
                let distance = x.sub(other_x).abs().add(y.sub(other_y).abs());
                ends = ends.sub(distance.equals(V::splat(1)).and(loose).and(other_loose));
            }
            above = [x, y, loose];
        }
        zero.tally(ends).total() / 2
    }

    #[inline(always)]
    fn note(&mut self, [x, y]: [u8; 2], partner: [u8; 2]) {
        let [xs, ys] = &mut self.0[usize::from(y) % LANES];
        [xs[usize::from(x) % LANES], ys[usize::from(x) % LANES]] = partner;
    }
}
