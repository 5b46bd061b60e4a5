//! Squares, directions, and where the player and the boxes stand.

use crate::message::{Describe, Message};

/// A row and a column, counted from 0 at the top left. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub y: u16,
    pub x: u16,
}

impl Square {
    pub fn new(x: u16, y: u16) -> Self {
        Self { y, x }
    }

    /// The neighbour in `direction`. Past the top or left edge it lies outside every level.
    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }
}

/// Counts from 1, as editors do.
impl Describe for Square {
    fn describe(&self) -> Message {
        let (row, column) = (u32::from(self.y) + 1, u32::from(self.x) + 1);
        message!("row {row}, column {column}", row, column)
    }
}

/// One move of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    /// All four, in LURD order.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    pub fn offset(self) -> (i16, i16) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }
}

/// Where the player and the boxes are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) player: Square,
    /// Sorted, so that equal positions compare equal.
    pub(super) boxes: Vec<Square>,
}

impl Position {
    pub fn new(player: Square, mut boxes: Vec<Square>) -> Self {
        boxes.sort_unstable();
        Self { player, boxes }
    }

    pub fn player(&self) -> Square {
        self.player
    }

    /// The boxes in the play area, in reading order.
    pub fn boxes(&self) -> &[Square] {
        &self.boxes
    }

    pub fn has_box(&self, square: Square) -> bool {
        self.boxes.binary_search(&square).is_ok()
    }

    pub(super) fn move_box(&mut self, from: Square, to: Square) {
        let old = self.boxes.partition_point(|&square| square < from);
        let new = self.boxes.partition_point(|&square| square < to);
        self.boxes[old] = to;
        if old < new {
            self.boxes[old..new].rotate_left(1);
        } else {
            self.boxes[new..=old].rotate_right(1);
        }
    }
}
