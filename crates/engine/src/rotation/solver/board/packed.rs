//! The board as the searches see it. Labels do not matter, so there are none: only which way each
//! made pair lies, and where the two cells of each remaining couple are.

use super::cells::{Cells, Links};
use super::couples::{Block, distance};
use super::op::PackedOp;
use super::pairs::Pairs;
use crate::rotation::Board;
use crate::rotation::solver::simd::{Instructions, Kernel, LANES, Vector, ones};

pub const MAX_SIZE: usize = Board::MAX_SIZE;
pub const MAX_BLOCKS: usize = (MAX_SIZE * MAX_SIZE / 2).div_ceil(LANES);

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct PackedBoard {
    pairs: Pairs,
    blocks: [Block; MAX_BLOCKS],
    size: usize,
    unmade: usize,
}

impl PackedBoard {
    pub fn new(board: &Board) -> Self {
        let mut packed = Self::empty(board.size());
        for [(ax, ay), (bx, by)] in board.couples() {
            let couple = [ax, ay, bx, by].map(|coordinate| coordinate as u8);
            if distance((ax, ay), (bx, by)) == 1 {
                packed.add_pair(couple);
            } else {
                packed.add_couple(couple);
            }
        }
        packed
    }

    /// A board that still needs its pairs and couples.
    #[inline(always)]
    pub(super) fn empty(size: usize) -> Self {
        Self { pairs: Pairs::default(), blocks: [Block::EMPTY; MAX_BLOCKS], size, unmade: 0 }
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of pairs still to make.
    #[inline(always)]
    pub fn unmade(&self) -> usize {
        self.unmade
    }

    #[inline(always)]
    pub fn pairs(&self) -> &Pairs {
        &self.pairs
    }

    #[inline(always)]
    pub fn cells<V: Vector>(&self) -> Cells {
        self.pairs.cells::<V>(self.size)
    }

    /// What each cell holds, for code outside the kernels.
    pub fn links(&self) -> Links {
        Instructions::Fastest.run(ReadLinks(self))
    }

    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks[..self.unmade.div_ceil(LANES)]
    }

    #[inline(always)]
    pub fn couple(&self, index: usize) -> [u8; 4] {
        self.blocks[index / LANES].get(index % LANES)
    }

    /// This board after `op`, for code outside the kernels.
    pub fn after(&self, op: PackedOp, instructions: Instructions) -> Self {
        let mut child = self.clone();
        instructions.run(MakeOp { child: &mut child, parent: self, op });
        child
    }

    /// Becomes `parent` after `op`. Both must be boards of one size.
    #[inline(always)]
    pub fn become_child<V: Vector>(&mut self, parent: &Self, op: PackedOp) {
        V::call(MakeOp { child: self, parent, op });
    }

    #[inline(always)]
    fn copy_and_turn<V: Vector>(&mut self, parent: &Self, op: PackedOp) {
        self.unmade = parent.unmade;
        self.pairs.turn::<V>(&parent.pairs, op);
        if op == PackedOp::NONE {
            self.blocks = parent.blocks;
            return;
        }
        for (block, before) in self.blocks.iter_mut().zip(parent.blocks()) {
            *block = before.load::<V>().turned(op).block();
        }
        // Backwards, so that the last couple, which fills each gap, is not one that was joined.
        for index in (0..parent.blocks().len()).rev() {
            let mut joined = self.blocks[index].load::<V>().distance().bits_equal(1);
            while joined != 0 {
                let lane = joined.ilog2() as usize;
                joined ^= 1 << lane;
                self.join(index * LANES + lane);
            }
        }
        self.add_cut_pairs(parent, op);
    }

    #[inline(always)]
    fn add_cut_pairs(&mut self, parent: &Self, op: PackedOp) {
        let [top, bottom, left, right] = parent.pairs.across(op);
        if top | bottom | left | right == 0 {
            return;
        }
        for (line, columns) in [(op.y, top), (op.y + op.n, bottom)] {
            for column in ones(columns.into()).map(|column| column as u8) {
                self.add_couple(op.carry([column, line - 1, column, line]));
            }
        }
        for (line, rows) in [(op.x, left), (op.x + op.n, right)] {
            for row in ones(rows.into()).map(|row| row as u8) {
                self.add_couple(op.carry([line - 1, row, line, row]));
            }
        }
    }

    #[inline(always)]
    pub(super) fn add_pair(&mut self, couple: [u8; 4]) {
        self.pairs.insert(couple);
    }

    #[inline(always)]
    pub(super) fn add_couple(&mut self, couple: [u8; 4]) {
        let (block, lane) = (&mut self.blocks[self.unmade / LANES], self.unmade % LANES);
        if lane == 0 {
            *block = Block::EMPTY;
        }
        block.set(lane, couple);
        self.unmade += 1;
    }

    /// Turns the couple at `index`, whose cells now touch, into a pair.
    #[inline(always)]
    fn join(&mut self, index: usize) {
        self.add_pair(self.couple(index));
        self.unmade -= 1;
        let last = self.couple(self.unmade);
        self.blocks[index / LANES].set(index % LANES, last);
        self.blocks[self.unmade / LANES].set(self.unmade % LANES, Block::UNUSED);
    }

    /// The couples' log distances, summed, after `op` if one is given. Pairs that it cuts are left
    /// out.
    #[inline(always)]
    pub fn log_distance<V: Vector>(&self, op: Option<PackedOp>) -> u32 {
        let mut tally = V::splat(0);
        for block in self.blocks() {
            let mut couples = block.load::<V>();
            if let Some(op) = op {
                couples = couples.turned(op);
            }
            tally = tally.tally(couples.log_distance());
        }
        tally.total()
    }

    /// A hash of where the couples are, whatever their order.
    #[inline(always)]
    pub fn couples_hash(&self) -> u32 {
        let mut hash: u32 = 0;
        for block in self.blocks() {
            for lane in 0..LANES {
                let [ax, ay, bx, by] = block.get(lane).map(u32::from);
                let (a, b) = (ay << 8 | ax, by << 8 | bx);
                let mixed = (a.min(b) << 16 | a.max(b)).wrapping_mul(0x9E37_79B1);
                hash = hash.wrapping_add((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 3);
            }
        }
        hash
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.hash_from(self.couples_hash())
    }

    /// The hash of the whole board, given its [`couples_hash`](Self::couples_hash).
    #[inline(always)]
    pub fn hash_from(&self, couples_hash: u32) -> u64 {
        self.pairs.hash(couples_hash.into())
    }
}

struct ReadLinks<'a>(&'a PackedBoard);

impl Kernel for ReadLinks<'_> {
    type Output = Links;

    #[inline(always)]
    fn run<V: Vector>(self) -> Links {
        self.0.cells::<V>().links::<V>()
    }
}

struct MakeOp<'a> {
    child: &'a mut PackedBoard,
    parent: &'a PackedBoard,
    op: PackedOp,
}

impl Kernel for MakeOp<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.child.copy_and_turn::<V>(self.parent, self.op);
    }
}
