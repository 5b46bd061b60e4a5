//! A board that keeps every pair as a couple, which makes a long run of ops much quicker.

use super::couples::Block;
use super::op::PackedOp;
use super::packed::{MAX_BLOCKS, PackedBoard};
use crate::rotation::Board;
use crate::rotation::solver::simd::{Instructions, Kernel, LANES, Vector, ones};

#[derive(Clone)]
pub struct Unpaired {
    blocks: [Block; MAX_BLOCKS],
    size: usize,
}

impl Unpaired {
    pub fn new(board: &Board) -> Self {
        let mut blocks = [Block::EMPTY; MAX_BLOCKS];
        for (index, [(ax, ay), (bx, by)]) in board.couples().into_iter().enumerate() {
            let couple = [ax, ay, bx, by].map(|coordinate| coordinate as u8);
            blocks[index / LANES].set(index % LANES, couple);
        }
        Self { blocks, size: board.size() }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// In an order that no op changes.
    pub fn couples(&self) -> impl Iterator<Item = [u8; 4]> {
        (0..self.size * self.size / 2).map(|index| self.blocks[index / LANES].get(index % LANES))
    }

    /// This board after `ops`, for code outside the kernels.
    pub fn after(&self, ops: &[PackedOp], instructions: Instructions) -> Self {
        instructions.run(Play(self, ops))
    }

    #[inline(always)]
    pub fn play<V: Vector>(&mut self, ops: &[PackedOp]) {
        let count = self.block_count();
        for &op in ops {
            for block in &mut self.blocks[..count] {
                *block = block.load::<V>().turned(op).block();
            }
        }
    }

    /// The number of pairs still to make.
    #[inline(always)]
    pub fn unmade<V: Vector>(&self) -> usize {
        let mut count = 0;
        for block in &self.blocks[..self.block_count()] {
            count += block.load::<V>().distance().bits_up_to(1).count_zeros() as usize;
        }
        count
    }

    #[inline(always)]
    pub fn paired<V: Vector>(&self) -> PackedBoard {
        let mut board = PackedBoard::empty(self.size);
        for block in &self.blocks[..self.block_count()] {
            let distance = block.load::<V>().distance();
            for lane in ones(distance.bits_equal(1).into()) {
                board.add_pair(block.get(lane));
            }
            for lane in ones((!distance.bits_up_to(1)).into()) {
                board.add_couple(block.get(lane));
            }
        }
        board
    }

    #[inline(always)]
    fn block_count(&self) -> usize {
        (self.size * self.size / 2).div_ceil(LANES)
    }
}

struct Play<'a>(&'a Unpaired, &'a [PackedOp]);

impl Kernel for Play<'_> {
    type Output = Unpaired;

    #[inline(always)]
    fn run<V: Vector>(self) -> Unpaired {
        let mut board = self.0.clone();
        board.play::<V>(self.1);
        board
    }
}
