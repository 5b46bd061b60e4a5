//! The geometry of couples: two equal values that do not touch yet. Thirty-two at a time.

use super::op::PackedOp;
use crate::rotation::solver::simd::{Bytes, LANES, Vector};

/// A column and a row.
pub type Cell = (usize, usize);

#[inline]
pub fn distance((ax, ay): Cell, (bx, by): Cell) -> usize {
    ax.abs_diff(bx) + ay.abs_diff(by)
}

/// Where 32 cells lie in a table whose rows are one vector long.
#[inline(always)]
pub fn cell_places<V: Vector>(x: V, y: V) -> [u16; LANES] {
    let (x, y, mut places) = (x.bytes(), y.bytes(), [0; LANES]);
    for lane in 0..LANES {
        places[lane] = u16::from(y[lane]) * LANES as u16 + u16::from(x[lane]);
    }
    places
}

/// About the logarithm of a distance, since a couple is easy to join only when close. Distances
/// above 7 share entries; see [`log_distance`].
const LOG_DISTANCE: [u8; 16] = [0, 0, 0, 8, 14, 18, 22, 25, 29, 33, 37, 40, 42, 45, 47, 50];

/// What it costs that a couple lies `distance` apart.
#[inline(always)]
pub fn log_distance(distance: u8) -> u8 {
    LOG_DISTANCE[usize::from(distance.min((distance + 8) / 2).min(15))]
}

#[inline(always)]
pub fn log_distances<V: Vector>(distances: V) -> V {
    distances.min(distances.mean(V::splat(7))).min(V::splat(15)).look_up(&LOG_DISTANCE)
}

/// The coordinates of 32 couples: x and y of one cell, then x and y of the other.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub struct Block([Bytes; 4]);

impl Block {
    /// Unused lanes lie far off the board, where no op reaches them and their distance is 0.
    pub const UNUSED: [u8; 4] = [100; 4];
    pub const EMPTY: Self = Self([[Self::UNUSED[0]; LANES]; 4]);

    #[inline(always)]
    pub fn get(&self, lane: usize) -> [u8; 4] {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane], self.0[3][lane]]
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, couple: [u8; 4]) {
        for (coordinates, value) in self.0.iter_mut().zip(couple) {
            coordinates[lane] = value;
        }
    }

    #[inline(always)]
    pub fn load<V: Vector>(&self) -> Couples<V> {
        let [ax, ay, bx, by] = &self.0;
        Couples { ax: V::load(ax), ay: V::load(ay), bx: V::load(bx), by: V::load(by) }
    }
}

/// A [`Block`] in registers.
#[derive(Clone, Copy)]
pub struct Couples<V> {
    pub ax: V,
    pub ay: V,
    pub bx: V,
    pub by: V,
}

impl<V: Vector> Couples<V> {
    #[inline(always)]
    pub fn block(self) -> Block {
        Block([self.ax.bytes(), self.ay.bytes(), self.bx.bytes(), self.by.bytes()])
    }

    #[inline(always)]
    pub fn turned(self, op: PackedOp) -> Self {
        let (ax, ay) = Self::carry(self.ax, self.ay, op);
        let (bx, by) = Self::carry(self.bx, self.by, op);
        Self { ax, ay, bx, by }
    }

    #[inline(always)]
    fn carry(x: V, y: V, op: PackedOp) -> (V, V) {
        let (column, row) = (x.sub(V::splat(op.x)), y.sub(V::splat(op.y)));
        let inside = column.max(row).at_most(V::splat(op.n - 1));
        let new_x = V::splat(op.x + op.n - 1).sub(row);
        (inside.choose(new_x, x), inside.choose(V::splat(op.y).add(column), y))
    }

    /// Manhattan distances.
    #[inline(always)]
    pub fn distance(self) -> V {
        self.ax.sub(self.bx).abs().add(self.ay.sub(self.by).abs())
    }

    /// [`log_distance`] for each couple.
    #[inline(always)]
    pub fn log_distance(self) -> V {
        log_distances(self.distance())
    }

    /// The top-left corners of the two ops that join each couple, on the board or off it.
    ///
    /// One cell must ride on the rim of the square and stop beside the other, which lies just
    /// outside. That fixes the square, and its side is the couple's distance. Either cell may ride.
    #[inline(always)]
    pub fn joining_corners(self) -> [(V, V); 2] {
        let Self { ax, ay, bx, by } = self;
        let (left, right, top, bottom) = (ax.min(bx), ax.max(bx), ay.min(by), ay.max(by));
        let (n, zero) = (self.distance(), V::splat(0));
        let falls_rightwards = ax.equals(left).equals(ay.equals(top)).or(ay.equals(by));
        // 1 where the couple is level or falls to the right, and 0 where it is upright or rises.
        let falling = ax.equals(bx).choose(zero, falls_rightwards.and(V::splat(1)));
        let (rising, is_rising) = (V::splat(1).sub(falling), falling.equals(zero));
        let upper = bottom.sub(n);
        [
            (right.sub(n).add(rising), is_rising.choose(upper, top)),
            (left.add(falling), is_rising.choose(top, upper).add(V::splat(1))),
        ]
    }
}
