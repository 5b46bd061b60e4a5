//! Lists the ops that join each couple of a board. Every couple has two, but most of those do not
//! fit on the board, so leaving them out first saves over half of the later work.

use crate::rotation::solver::board::{MAX_BLOCKS, MAX_SIZE, PackedBoard, PackedOp, Squares};
use crate::rotation::solver::simd::{LANES, Vector, compress};

/// The most vectors that the list fills.
pub const MAX_CHUNKS: usize = 2 * MAX_BLOCKS;
/// Every op has a [`number`] below this power of two.
pub const NUMBERS: usize = MAX_SIZE.pow(3).next_power_of_two();
const SIZE: u16 = MAX_SIZE as u16;

/// An op is listed once for each couple that it joins.
pub struct JoiningOps {
    /// The [`number`] of each. The top bit is set if the op before it joins the same couple.
    entries: [[u16; LANES]; MAX_CHUNKS],
    count: usize,
    /// The couples that have an op in the list.
    pub joinable: u32,
}

/// Up to 32 ops of the list.
pub struct Chunk<V> {
    pub squares: Squares<V>,
    pub len: usize,
    /// A bit for each that joins the same couple as the op before it.
    pub same_couple: u32,
}

impl JoiningOps {
    pub const EMPTY: Self = Self { entries: [[0; _]; _], count: 0, joinable: 0 };

    /// Lists those whose side is at most `largest`.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, board: &PackedBoard, largest: usize) {
        let (mut count, mut joinable) = (0, 0);
        for block in board.blocks() {
            let couples = block.load::<V>();
            let n = couples.distance();
            let allowed = n.at_most(V::splat(largest as u8));
            let room = V::splat(board.size() as u8).sub(n);
            let [(ax, ay), (bx, by)] = couples.joining_corners();
            let first_fits = ax.max(ay).at_most(room).and(allowed);
            let second_fits = bx.max(by).at_most(room).and(allowed);
            joinable += first_fits.or(second_fits).bits().count_ones();

            let (xs, ys, sides) = (ax.interleave(bx), ay.interleave(by), n.interleave(n));
            let fits = first_fits.interleave(second_fits);
            let same_couple = V::splat(0).interleave(first_fits.and(V::splat(0x80)));
            for half in 0..2 {
                let squares = Squares { x: xs[half], y: ys[half], n: sides[half] };
                let free = self.entries.as_flattened_mut()[count..].first_chunk_mut();
                let free = free.expect("there is room for every op");
                count +=
                    compress::<V>(&entries(squares, same_couple[half]), fits[half].bits(), free);
            }
        }
        (self.count, self.joinable) = (count, joinable);
    }

    /// The [`number`] of each op.
    #[inline(always)]
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.entries.as_flattened()[..self.count].iter().map(|&entry| usize::from(entry) % NUMBERS)
    }

    #[inline(always)]
    pub fn chunk_count(&self) -> usize {
        self.count.div_ceil(LANES)
    }

    #[inline(always)]
    pub fn chunk<V: Vector>(&self, index: usize) -> Chunk<V> {
        let [mut x, mut y, mut n, mut top] = [[0; LANES]; 4];
        for (lane, &entry) in self.entries[index].iter().enumerate() {
            let op = numbered(entry % NUMBERS as u16);
            (x[lane], y[lane], n[lane], top[lane]) = (op.x, op.y, op.n, (entry >> 8) as u8);
        }
        Chunk {
            squares: Squares { x: V::load(&x), y: V::load(&y), n: V::load(&n) },
            len: LANES.min(self.count - index * LANES),
            same_couple: V::load(&top).bits_up_to(-1),
        }
    }

    #[inline(always)]
    pub fn get(&self, chunk: usize, lane: usize) -> PackedOp {
        numbered(self.entries[chunk][lane] % NUMBERS as u16)
    }
}

/// Numbers the ops by side, row and column.
#[inline(always)]
pub fn number(PackedOp { x, y, n }: PackedOp) -> u16 {
    (u16::from(n) * SIZE + u16::from(y)).wrapping_mul(SIZE).wrapping_add(x.into())
}

#[inline(always)]
fn numbered(number: u16) -> PackedOp {
    let row = number / SIZE;
    PackedOp { x: (number % SIZE) as u8, y: (row % SIZE) as u8, n: (row / SIZE) as u8 }
}

#[inline(always)]
fn entries<V: Vector>(Squares { x, y, n }: Squares<V>, top: V) -> [u16; LANES] {
    let (x, y, n, top, mut entries) = (x.bytes(), y.bytes(), n.bytes(), top.bytes(), [0; LANES]);
    for lane in 0..LANES {
        let op = PackedOp { x: x[lane], y: y[lane], n: n[lane] };
        entries[lane] = number(op) | u16::from(top[lane]) << 8;
    }
    entries
}
