//! Finds the squares that can turn without cutting a pair.

use super::bitboard::{BAND, BANDS, Band, Bitboard};
use super::cells::Cells;
use super::packed::MAX_SIZE;
use crate::rotation::solver::simd::Vector;

/// The squares of one side after another, by their top-left corners.
pub struct CleanSquares<'a, V> {
    cells: &'a Cells,
    size: usize,
    side: usize,
    /// Those whose left side cuts a pair, and those whose left column has a loose cell.
    cutting: [Band<V>; BANDS],
    loose: [Band<V>; BANDS],
}

impl<'a, V: Vector> CleanSquares<'a, V> {
    /// Starts with a side of 1.
    #[inline(always)]
    pub fn new(cells: &'a Cells, size: usize) -> Self {
        let none = [Band::empty(); BANDS];
        let mut squares = Self { cells, size, side: 0, cutting: none, loose: none };
        squares.grow();
        squares
    }

    #[inline(always)]
    pub fn grow(&mut self) {
        for index in 0..BANDS {
            if index * BAND + self.side < MAX_SIZE {
                let (top, step) = (index * BAND, self.side as isize);
                self.cutting[index] = self.cutting[index] | self.cells.level.band(top, step);
                self.loose[index] = self.loose[index] | self.cells.loose.band(top, step);
            }
        }
        self.side += 1;
    }

    /// Whether any square on the board has its corner in this band.
    #[inline(always)]
    pub fn has_band(&self, index: usize) -> bool {
        index * BAND + self.side <= self.size.min(MAX_SIZE)
    }

    #[inline(always)]
    pub fn on_board(&self, index: usize) -> Band<V> {
        Bitboard::square(self.size + 1 - self.side).band(index * BAND, 0)
    }

    #[inline(always)]
    pub fn clean(&self, index: usize) -> Band<V> {
        let (upright, top, left) = (&self.cells.upright, index * BAND, self.cutting[index]);
        let top_or_bottom = upright.band::<V>(top, 0) | upright.band(top, self.side as isize);
        self.on_board(index) & !(top_or_bottom.within(self.side) | left | left >> self.side as u32)
    }

    /// Those that hold a loose cell, clean or not.
    #[inline(always)]
    pub fn with_loose_cell(&self, index: usize) -> Band<V> {
        self.loose[index].within(self.side)
    }

    /// How many are clean of each side, short of the whole board.
    #[inline(always)]
    pub fn count(mut self) -> [u32; MAX_SIZE] {
        let mut counts = [0; MAX_SIZE];
        for count in counts.iter_mut().take(self.size).skip(2) {
            self.grow();
            let mut tally = V::splat(0);
            for index in 0..BANDS {
                if self.has_band(index) {
                    tally = tally.add(self.clean(index).count_by_byte());
                }
            }
            *count = tally.sum();
        }
        counts
    }
}
