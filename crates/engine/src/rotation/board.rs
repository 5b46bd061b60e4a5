//! The plain rules, written to be obviously right: every solver's answer is replayed here.

use std::collections::BTreeMap;

use super::{IllegalOp, Op};
use crate::message::counted;

/// Why a grid is not a legal board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BoardError {
    /// The grid has this many rows.
    Size(usize),
    /// The `length` of row `y`, from 0, differs from the number of rows.
    Ragged { y: usize, length: usize, size: usize },
    /// This value occurs this many times.
    NotTwice(u32, usize),
}

error_messages!(BoardError {
    Self::Size(size) => message!("the size is {size}, but it must be even and from 4 to 24", size),
    Self::Ragged { y, length, size, .. } => message!(
        "row {row} has {length} values, but the board has {size} rows",
        row = y + 1, length, size
    ),
    Self::NotTwice(value, times) => message!(
        "the value {value} occurs {times}, but each must occur exactly twice",
        value, times = if *times == 1 { message!("once") } else { counted(*times, "time") }
    ),
});

/// A square grid in which every value occurs twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    /// Row by row.
    values: Vec<u32>,
}

impl Board {
    pub const MIN_SIZE: usize = 4;
    pub const MAX_SIZE: usize = 24;

    /// Builds a board from its rows. Any labels will do, as long as each occurs twice.
    pub fn from_rows(rows: &[impl AsRef<[u32]>]) -> Result<Self, BoardError> {
        let size = rows.len();
        Self::check_size(size)?;
        let mut lengths = rows.iter().map(|row| row.as_ref().len()).enumerate();
        if let Some((y, length)) = lengths.find(|&(_, length)| length != size) {
            return Err(BoardError::Ragged { y, length, size });
        }
        let values: Vec<u32> = rows.iter().flat_map(|row| row.as_ref()).copied().collect();
        let mut counts = BTreeMap::new();
        for &value in &values {
            *counts.entry(value).or_insert(0) += 1;
        }
        // A typo leaves one value short and one in excess; the excess points nearer to it.
        match counts.into_iter().filter(|&(_, count)| count != 2).max_by_key(|&(_, count)| count) {
            Some((value, count)) => Err(BoardError::NotTwice(value, count)),
            None => Ok(Self { size, values }),
        }
    }

    pub fn check_size(size: usize) -> Result<(), BoardError> {
        let legal = size.is_multiple_of(2) && (Self::MIN_SIZE..=Self::MAX_SIZE).contains(&size);
        if legal { Ok(()) } else { Err(BoardError::Size(size)) }
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rows, top first.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        self.values.chunks(self.size)
    }

    pub fn value(&self, (x, y): (usize, usize)) -> u32 {
        self.values[y * self.size + x]
    }

    pub fn swap(&mut self, (x, y): (usize, usize), (other_x, other_y): (usize, usize)) {
        self.values.swap(y * self.size + x, other_y * self.size + other_x);
    }

    /// The two `(x, y)` cells of each value, each couple in reading order.
    pub fn couples(&self) -> Vec<[(usize, usize); 2]> {
        let mut cells: Vec<usize> = (0..self.values.len()).collect();
        cells.sort_by_key(|&cell| self.values[cell]);
        let place = |cell: usize| (cell % self.size, cell / self.size);
        cells.chunks(2).map(|two| [place(two[0]), place(two[1])]).collect()
    }

    /// The values that touch their partners.
    pub fn paired_values(&self) -> impl Iterator<Item = u32> {
        let across = self.rows().flat_map(|row| row.iter().zip(&row[1..]));
        let down = self.values.iter().zip(&self.values[self.size..]);
        across.chain(down).filter(|(a, b)| a == b).map(|(&value, _)| value)
    }

    /// The number of equal values that stand side by side or one above the other.
    pub fn pairs(&self) -> usize {
        self.paired_values().count()
    }

    /// The number of pairs on a solved board.
    pub fn max_pairs(&self) -> usize {
        self.values.len() / 2
    }

    /// Whether every value touches its partner.
    pub fn is_solved(&self) -> bool {
        self.pairs() == self.max_pairs()
    }

    /// Turns one square. An illegal op leaves the board as it was.
    pub fn apply(&mut self, op: Op) -> Result<(), IllegalOp> {
        if op.n < 2 || op.x.max(op.y).saturating_add(op.n) > self.size {
            return Err(IllegalOp { op, size: self.size });
        }
        let before = self.values.clone();
        for y in op.y..op.y + op.n {
            for x in op.x..op.x + op.n {
                let (new_x, new_y) = op.carry((x, y));
                self.values[new_y * self.size + new_x] = before[y * self.size + x];
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::generate;

    const ROWS: [[u32; 4]; 4] = [[0, 1, 2, 3], [4, 5, 6, 7], [7, 6, 5, 4], [0, 1, 2, 3]];

    #[test]
    fn an_op_turns_its_square_clockwise() {
        let mut board = Board::from_rows(&ROWS).unwrap();
        assert_eq!(board.pairs(), 0);
        board.apply(Op::new(1, 0, 3)).unwrap();
        let turned = [[0, 6, 5, 1], [4, 5, 6, 2], [7, 4, 7, 3], [0, 1, 2, 3]];
        assert_eq!(board, Board::from_rows(&turned).unwrap());
        assert_eq!(board.pairs(), 1);
    }

    #[test]
    fn ops_off_the_board_are_refused() {
        let mut board = Board::from_rows(&ROWS).unwrap();
        for op in [Op::new(0, 0, 1), Op::new(3, 0, 2), Op::new(0, 1, 4), Op::new(usize::MAX, 0, 2)]
        {
            assert!(board.apply(op).is_err(), "{op:?}");
        }
        assert_eq!(board, Board::from_rows(&ROWS).unwrap());
    }

    #[test]
    fn undoing_ops_restores_the_board() {
        for size in (4..=24).step_by(2) {
            let (_, ops) =
                generate::scrambled(size, 30, crate::rotation::Turn::Clockwise, 1).unwrap();
            let start = generate::shuffled(size, 2).unwrap();
            let mut board = start.clone();
            ops.iter().for_each(|&op| board.apply(op).unwrap());
            assert_ne!(board, start);
            ops.iter().rev().for_each(|&op| board.apply(op.inverse()).unwrap());
            assert_eq!(board, start);
        }
    }
}
