//! The pairs that the ops of a board would make and cut. Only two ops join a given couple, so this
//! is worked out couple by couple.

use super::joining_ops::{Chunk, JoiningOps, MAX_CHUNKS, NUMBERS, number};
use super::joins::{JoinCounter, Joins};
use crate::rotation::solver::board::{CutLookup, PackedBoard, PackedOp};
use crate::rotation::solver::simd::{Bytes, LANE_NUMBERS, LANES, Vector, ones};

/// The loss given to the lanes after the last op.
const NO_OP: u8 = 127;
/// More than any op joins.
const ZERO_STEP: u32 = 256;

/// The most pairs that an op may lose, by the side of its square.
pub struct LossLimits {
    pub elsewhere: [i8; LANES],
    /// For the ops that overlap the last.
    pub follow_ups: [i8; LANES],
}

impl LossLimits {
    pub fn all(max_loss: i8) -> Self {
        Self { elsewhere: [max_loss; LANES], follow_ups: [max_loss; LANES] }
    }

    #[inline(always)]
    pub(super) fn highest(&self, side: usize) -> i8 {
        self.elsewhere[side].max(self.follow_ups[side])
    }

    #[inline(always)]
    pub(super) fn of<V: Vector>(&self, sides: V, follows_up: V) -> V {
        let [near, far] = [&self.follow_ups, &self.elsewhere].map(bytemuck::cast_ref);
        follows_up.choose(sides.look_up_wide(near), sides.look_up_wide(far))
    }
}

/// The ops that join the couples of one board.
pub struct OpCosts {
    ops: JoiningOps,
    /// The couples that each op joins, by its [`number`]. Stores of whole words to scattered places
    /// are more than twice as fast as those of bytes.
    joined: Box<[u32; NUMBERS]>,
    /// What stands for no couple in `joined`, as does anything lower. Raising it clears the table.
    zero: u32,
    /// In its lowest byte, how often each of the `ops` was listed before.
    earlier: [[u32; LANES]; MAX_CHUNKS],
    chunks: [ChunkCosts; MAX_CHUNKS],
    largest: usize,
}

/// What is known of 32 joining ops.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct ChunkCosts {
    sides: Bytes,
    /// What each loses but for its couple and later ones. So an op that makes three pairs and cuts
    /// none is met with a loss of 0, of -1 and of -2.
    losses: Bytes,
    /// A comparison: whether each overlaps the last op.
    follows_up: Bytes,
    same_couple: u32,
}

impl OpCosts {
    /// For the ops whose side is at most `largest`.
    pub(super) fn new(largest: usize) -> Self {
        Self {
            ops: JoiningOps::EMPTY,
            joined: vec![0; NUMBERS].try_into().expect("it has that length"),
            zero: 0,
            earlier: Default::default(),
            chunks: Default::default(),
            largest,
        }
    }

    /// Finds the ops that join the couples of `board`, which the op `previous` led to.
    #[inline(always)]
    pub(super) fn fill<V: Vector>(&mut self, board: &PackedBoard, previous: PackedOp) {
        self.ops.fill::<V>(board, self.largest);
        let lookup = CutLookup::of::<V>(board.pairs());
        self.count_joined();
        for index in 0..self.ops.chunk_count() {
            let Chunk { squares, len, same_couple } = self.ops.chunk::<V>(index);
            let losses = lookup.around(squares).sub(V::low_bytes(&self.earlier[index]));
            let is_op = V::load(&LANE_NUMBERS).below_signed(V::splat(len as u8));
            self.chunks[index] = ChunkCosts {
                sides: squares.n.bytes(),
                losses: is_op.choose(losses, V::splat(NO_OP)).bytes(),
                follows_up: squares.overlap(previous).bytes(),
                same_couple,
            };
        }
    }

    #[inline(always)]
    fn count_joined(&mut self) {
        self.zero = self.zero.wrapping_add(ZERO_STEP);
        if self.zero == 0 {
            self.joined.fill(0);
        }
        let (joined, zero) = (&mut *self.joined, self.zero);
        for (number, earlier) in self.ops.numbers().zip(self.earlier.as_flattened_mut()) {
            let count = zero.max(joined[number]);
            (*earlier, joined[number]) = (count, count + 1);
        }
    }

    #[inline(always)]
    pub(super) fn joins<V: Vector>(&self) -> Joins {
        let mut counter = JoinCounter::new(self.ops.joinable);
        for chunk in &self.chunks[..self.ops.chunk_count()] {
            let follows_up = V::load(&chunk.follows_up).bits();
            counter.add(V::load(&chunk.losses), follows_up, chunk.same_couple);
        }
        counter.joins
    }

    /// The couples that `op` joins.
    #[inline(always)]
    pub fn joined(&self, op: PackedOp) -> u8 {
        self.joined[usize::from(number(op)) % NUMBERS].saturating_sub(self.zero) as u8
    }

    /// The largest side of an op.
    pub fn largest(&self) -> usize {
        self.largest
    }

    /// Lists the ops that keep to the `limits` only thanks to the pairs that they make.
    #[inline(always)]
    pub(super) fn list_joining<V: Vector>(&self, limits: &LossLimits, listed: &mut Vec<PackedOp>) {
        for (index, chunk) in self.chunks[..self.ops.chunk_count()].iter().enumerate() {
            let limits = limits.of(V::load(&chunk.sides), V::load(&chunk.follows_up));
            let found = V::load(&chunk.losses).sub(V::splat(1)).equals(limits).bits();
            listed.extend(ones(found.into()).map(|lane| self.ops.get(index, lane)));
        }
    }
}
