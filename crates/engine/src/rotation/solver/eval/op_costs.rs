//! The pairs that the ops of a board would make and cut. Only two ops join a given couple, so this
//! is worked out couple by couple.

use super::joins::{JoinTallies, Joins};
use crate::rotation::solver::board::{
    CutLookup, MAX_BLOCKS, MAX_SIZE, PackedBoard, PackedOp, Squares,
};
use crate::rotation::solver::simd::{Bytes, LANES, Vector, ones, side_by_side};

/// The loss given to an op that does not fit on the board.
const OFF_BOARD: u8 = 127;
/// Room for every op, as a power of two.
const PLACES: usize = MAX_SIZE.pow(3).next_power_of_two();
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
    /// The couples that each op joins, by its [`place`]. Stores of whole words to scattered places
    /// are more than twice as fast as those of bytes.
    joined: Box<[u32; PLACES]>,
    /// What stands for no couple in `joined`, as does anything lower. Raising it clears the table.
    zero: u32,
    blocks: [JoiningOps; MAX_BLOCKS],
    block_count: usize,
    largest: usize,
}

/// The two ops that join each of 32 couples.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct JoiningOps {
    places: [[u16; LANES]; 2],
    sides: Bytes,
    cuts: [Bytes; 2],
    /// In its lowest byte, how many couples before this one each joins too.
    earlier: [[u32; LANES]; 2],
    /// Comparisons: whether each lies on the board, and whether it overlaps the last op.
    fits: [Bytes; 2],
    follows_up: [Bytes; 2],
}

impl JoiningOps {
    /// What one of the two ops loses but for this couple and later ones. So an op that makes three
    /// pairs and cuts none is met with a loss of 0, of -1 and of -2.
    #[inline(always)]
    fn losses<V: Vector>(&self, which: usize) -> V {
        let losses = V::load(&self.cuts[which]).sub(V::low_bytes(&self.earlier[which]));
        V::load(&self.fits[which]).choose(losses, V::splat(OFF_BOARD))
    }
}

impl OpCosts {
    /// For the ops whose side is at most `largest`.
    pub(super) fn new(largest: usize) -> Self {
        let joined = vec![0; PLACES].try_into().expect("it has that length");
        Self { joined, zero: 0, blocks: Default::default(), block_count: 0, largest }
    }

    /// Finds the ops that join the couples of `board`, which the op `previous` led to.
    #[inline(always)]
    pub(super) fn fill<V: Vector>(&mut self, board: &PackedBoard, previous: PackedOp) {
        let lookup = CutLookup::of::<V>(board.pairs());
        for (ops, block) in self.blocks.iter_mut().zip(board.blocks()) {
            let couples = block.load::<V>();
            let n = couples.distance();
            ops.sides = n.bytes();
            let allowed = n.at_most(V::splat(self.largest as u8));
            let room = V::splat(board.size() as u8).sub(n);
            for (which, (x, y)) in couples.joining_corners().into_iter().enumerate() {
                let squares = Squares { x, y, n };
                ops.places[which] = places(squares);
                ops.cuts[which] = lookup.around(squares).bytes();
                ops.fits[which] = x.max(y).at_most(room).and(allowed).bytes();
                ops.follows_up[which] = squares.overlap(previous).bytes();
            }
        }
        self.block_count = board.blocks().len();
        self.count_joined::<V>();
    }

    #[inline(always)]
    fn count_joined<V: Vector>(&mut self) {
        self.zero = self.zero.wrapping_add(ZERO_STEP);
        if self.zero == 0 {
            self.joined.fill(0);
        }
        let (joined, zero) = (&mut *self.joined, self.zero);
        for ops in &mut self.blocks[..self.block_count] {
            let fitting = [V::load(&ops.fits[0]).bits(), V::load(&ops.fits[1]).bits()];
            for index in ones(side_by_side(fitting)) {
                let count = &mut joined[usize::from(ops.places.as_flattened()[index]) % PLACES];
                let earlier = zero.max(*count);
                (ops.earlier.as_flattened_mut()[index], *count) = (earlier, earlier + 1);
            }
        }
    }

    #[inline(always)]
    pub(super) fn joins<V: Vector>(&self) -> Joins {
        let mut tallies = JoinTallies::<V>::new();
        for ops in &self.blocks[..self.block_count] {
            let follow_up = [V::load(&ops.follows_up[0]), V::load(&ops.follows_up[1])];
            tallies.add([ops.losses(0), ops.losses(1)], follow_up);
        }
        tallies.total()
    }

    /// The couples that `op` joins.
    #[inline(always)]
    pub fn joined(&self, op: PackedOp) -> u8 {
        self.joined[usize::from(place(op.x, op.y, op.n)) % PLACES].saturating_sub(self.zero) as u8
    }

    /// The largest side of an op.
    pub fn largest(&self) -> usize {
        self.largest
    }

    /// Lists the ops that keep to the `limits` only thanks to the pairs that they make.
    #[inline(always)]
    pub(super) fn list_joining<V: Vector>(&self, limits: &LossLimits, listed: &mut Vec<PackedOp>) {
        for ops in &self.blocks[..self.block_count] {
            let mut found = [0; 2];
            for (which, found) in found.iter_mut().enumerate() {
                let limits = limits.of(V::load(&ops.sides), V::load(&ops.follows_up[which]));
                *found = ops.losses::<V>(which).sub(V::splat(1)).equals(limits).bits();
            }
            for index in ones(side_by_side(found)) {
                let place = usize::from(ops.places.as_flattened()[index]);
                let row = place / MAX_SIZE;
                listed.push(PackedOp::new(place % MAX_SIZE, row % MAX_SIZE, row / MAX_SIZE));
            }
        }
    }
}

/// Where a square lies in [`OpCosts::joined`].
#[inline(always)]
fn place(x: u8, y: u8, n: u8) -> u16 {
    let row = u16::from(n) * MAX_SIZE as u16 + u16::from(y);
    row.wrapping_mul(MAX_SIZE as u16).wrapping_add(x.into())
}

#[inline(always)]
fn places<V: Vector>(Squares { x, y, n }: Squares<V>) -> [u16; LANES] {
    let (x, y, n, mut places) = (x.bytes(), y.bytes(), n.bytes(), [0; LANES]);
    for lane in 0..LANES {
        places[lane] = place(x[lane], y[lane], n[lane]);
    }
    places
}
