//! The board as the searches see it. Labels do not matter, so there are none: only which way each
//! made pair lies, and where the two cells of each remaining couple are.

use super::couples::{Block, distance};
use super::op::PackedOp;
use crate::rotation::Board;
use crate::rotation::solver::simd::{Bytes, Instructions, Kernel, LANES, Vector};

pub const MAX_SIZE: usize = Board::MAX_SIZE;
const MAX_BLOCKS: usize = (MAX_SIZE * MAX_SIZE / 2).div_ceil(LANES);

/// What a cell holds: the side on which its partner touches it, or `LOOSE`. Off the board is 0.
pub mod link {
    pub const LEFT: u8 = 1;
    pub const UP: u8 = 2;
    pub const RIGHT: u8 = 3;
    pub const DOWN: u8 = 4;
    pub const LOOSE: u8 = 5;
    /// Each of the above after a clockwise turn.
    pub const TURNED: [u8; 8] = [0, UP, RIGHT, DOWN, LEFT, LOOSE, 0, 0];
}

#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct PackedBoard {
    /// One spare row, so that the line below the board needs no special case.
    links: [Bytes; MAX_SIZE + 1],
    blocks: [Block; MAX_BLOCKS],
    size: usize,
    unmade: usize,
}

impl PackedBoard {
    pub fn new(board: &Board) -> Self {
        let mut packed = Self {
            links: [[0; LANES]; MAX_SIZE + 1],
            blocks: [Block::EMPTY; MAX_BLOCKS],
            size: board.size(),
            unmade: 0,
        };
        for [(ax, ay), (bx, by)] in board.couples() {
            let couple = [ax, ay, bx, by].map(|coordinate| coordinate as u8);
            if distance((ax, ay), (bx, by)) == 1 {
                packed.link(couple);
            } else {
                packed.add_couple(couple);
            }
        }
        packed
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

    /// The rows of [`link`]s, and an empty one below them.
    #[inline(always)]
    pub fn links(&self) -> &[Bytes] {
        &self.links[..=self.size]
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
        self.links[..=parent.size].copy_from_slice(parent.links());
        self.unmade = parent.unmade;
        if op == PackedOp::NONE {
            self.blocks = parent.blocks;
            return;
        }
        self.turn_links(parent, op);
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
        self.cut_pairs_on_border::<V>(parent, op);
    }

    #[inline(always)]
    fn cut_pairs_on_border<V: Vector>(&mut self, parent: &Self, op: PackedOp) {
        let (x, y, n) = op.xyn();
        let columns = ((1 << n) - 1) << x;
        for line in [y, y + n] {
            let mut cut = V::load(&parent.links[line]).bits_equal(link::UP) & columns;
            while cut != 0 {
                let column = cut.trailing_zeros() as u8;
                cut &= cut - 1;
                self.add_couple(op.carry([column, line as u8 - 1, column, line as u8]));
            }
        }
        for (row, links) in (op.y..).zip(&parent.links[y..y + n]) {
            for line in [op.x, op.x + op.n] {
                if links[usize::from(line) % LANES] == link::LEFT {
                    self.add_couple(op.carry([line - 1, row, line, row]));
                }
            }
        }
    }

    #[inline(always)]
    fn turn_links(&mut self, parent: &Self, op: PackedOp) {
        let (x, y, n) = op.xyn();
        let old_rows = &parent.links[y..y + n];
        for (column, new_row) in (x..).zip(&mut self.links[y..y + n]) {
            for (cell, old_row) in new_row[x..x + n].iter_mut().zip(old_rows.iter().rev()) {
                *cell = link::TURNED[usize::from(old_row[column % LANES] & 7)];
            }
        }
    }

    fn add_couple(&mut self, couple: [u8; 4]) {
        let [ax, ay, bx, by] = couple.map(usize::from);
        (self.links[ay][ax], self.links[by][bx]) = (link::LOOSE, link::LOOSE);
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
        self.link(self.couple(index));
        self.unmade -= 1;
        let last = self.couple(self.unmade);
        self.blocks[index / LANES].set(index % LANES, last);
        self.blocks[self.unmade / LANES].set(self.unmade % LANES, Block::UNUSED);
    }

    #[inline(always)]
    fn link(&mut self, [ax, ay, bx, by]: [u8; 4]) {
        let (first, second) =
            if ay == by { (link::RIGHT, link::LEFT) } else { (link::DOWN, link::UP) };
        self.links[usize::from(ay.min(by))][usize::from(ax.min(bx))] = first;
        self.links[usize::from(ay.max(by))][usize::from(ax.max(bx))] = second;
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
        let mut hash = u64::from(couples_hash);
        for row in &self.links[..self.size] {
            // A link has three bits, so two words interleave without loss.
            let words: &[[u8; 8]] = row.as_chunks().0;
            let [first, second, third] = [0, 1, 2].map(|word| u64::from_le_bytes(words[word]));
            let product = u128::from((first | second << 4) ^ hash ^ 0xA076_1D64_78BD_642F)
                * u128::from(third ^ 0xE703_7ED1_A0B4_28DB);
            hash = product as u64 ^ (product >> 64) as u64;
        }
        hash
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
