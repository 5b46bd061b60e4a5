//! The ways to change a list of ops. Pure geometry: it knows the board's size and nothing else.
//!
//! A square that lies inside a larger one rides along when that is turned. So two such ops can
//! change places, if the smaller one moves to where its cells are at the time. Where most of a square
//! lies inside, the same is nearly true, and worth a try.

use rand::{Rng, RngExt};

use crate::rotation::solver::board::PackedOp;

const SWAPS_PER_OP: usize = 6;

/// Puts `ops` in a random order that does exactly the same.
pub fn reorder(ops: &mut [PackedOp], size: usize, random: &mut impl Rng) {
    for _ in 0..SWAPS_PER_OP * ops.len().saturating_sub(1) {
        let first = random.random_range(0..ops.len() - 1);
        if commute(ops[first], ops[first + 1]) {
            swap(ops, first, size);
        }
    }
}

/// `ops` with `new` put in at `place`. The later ops that it carries off go along.
pub fn inserted(ops: &[PackedOp], place: usize, mut new: PackedOp, size: usize) -> Vec<PackedOp> {
    let mut list = [&ops[..place], &[new], &ops[place..]].concat();
    for op in &mut list[place + 1..] {
        if rides_on(*op, new) {
            *op = carried(*op, new, 1, size);
        } else if rides_on(new, *op) {
            new = carried(new, *op, 1, size);
        }
    }
    list
}

/// `ops` without the one at `place`. The later ops that it carried off go back.
pub fn removed(ops: &[PackedOp], place: usize, size: usize) -> Vec<PackedOp> {
    let mut list = ops.to_vec();
    let mut old = list.remove(place);
    for op in &mut list[place..] {
        if rides_on(*op, old) {
            *op = carried(*op, old, 3, size);
        } else if rides_on(old, *op) {
            old = carried(old, *op, 1, size);
        }
    }
    list
}

/// `ops` with the one at `place` moved to each other place where that makes a difference.
pub fn moved(ops: &[PackedOp], place: usize, size: usize) -> Vec<Vec<PackedOp>> {
    let (later, earlier) = ((place..ops.len() - 1).collect(), (0..place).rev().collect());
    let mut lists = Vec::new();
    for swaps in [later, earlier] as [Vec<usize>; 2] {
        let mut list = ops.to_vec();
        for first in swaps {
            let matters = !commute(list[first], list[first + 1]);
            swap(&mut list, first, size);
            if matters {
                lists.push(list.clone());
            }
        }
    }
    lists
}

/// `ops` with the one at `place` grown or shrunk, about its centre or from a corner.
pub fn resized(ops: &[PackedOp], place: usize, size: usize, largest: usize) -> Vec<Vec<PackedOp>> {
    let [x, y, n] = [ops[place].x, ops[place].y, ops[place].n].map(i32::from);
    // How far the left edge, the top edge and the side give way.
    let growths = [(1, 1, 2), (2, 2, 4), (0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)];
    let squares = growths
        .into_iter()
        .flat_map(|(left, up, more)| [(x - left, y - up, n + more), (x + left, y + up, n - more)]);
    squares
        .filter(|&(_, _, n)| (2..=largest as i32).contains(&n))
        .filter_map(|(x, y, n)| on_board(x, y, n, size))
        .map(|op| [&ops[..place], &[op], &ops[place + 1..]].concat())
        .collect()
}

/// Lets the op at `first` change places with the next.
fn swap(ops: &mut [PackedOp], first: usize, size: usize) {
    let (a, b) = (ops[first], ops[first + 1]);
    (ops[first], ops[first + 1]) = if b.n <= a.n && rides_on(b, a) {
        (carried(b, a, 3, size), a)
    } else if rides_on(a, b) {
        (b, carried(a, b, 1, size))
    } else {
        (b, a)
    };
}

/// Whether a [`swap`] leaves the outcome as it is: the squares lie apart, or one inside the other.
fn commute(a: PackedOp, b: PackedOp) -> bool {
    [0, usize::from(a.n.min(b.n)).pow(2)].contains(&shared_cells(a, b))
}

fn rides_on(rider: PackedOp, carrier: PackedOp) -> bool {
    2 * shared_cells(rider, carrier) > usize::from(rider.n).pow(2)
}

fn shared_cells(a: PackedOp, b: PackedOp) -> usize {
    let shared = |p: u8, q: u8| usize::from((p + a.n).min(q + b.n).saturating_sub(p.max(q)));
    shared(a.x, b.x) * shared(a.y, b.y)
}

/// Where some quarter turns of `carrier` take the square of `rider`. It stays if that is off the board.
fn carried(rider: PackedOp, carrier: PackedOp, turns: usize, size: usize) -> PackedOp {
    let [left, top, side] = [carrier.x, carrier.y, carrier.n].map(i32::from);
    let [mut x, mut y, n] = [rider.x, rider.y, rider.n].map(i32::from);
    for _ in 0..turns {
        (x, y) = (left + side - n - (y - top), top + x - left);
    }
    on_board(x, y, n, size).unwrap_or(rider)
}

fn on_board(x: i32, y: i32, n: i32, size: usize) -> Option<PackedOp> {
    let fits = x.min(y) >= 0 && x.max(y) + n <= size as i32;
    fits.then(|| PackedOp::new(x as usize, y as usize, n as usize))
}
