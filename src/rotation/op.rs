//! One step of an answer.

/// Which way an op turns its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    /// The only way that the contest allows.
    #[default]
    Clockwise,
    /// Found in some saved answers; it costs three contest ops.
    Counterclockwise,
}

/// A quarter turn of a square of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Op {
    /// The square's leftmost column, from 0.
    pub x: usize,
    /// The square's top row, from 0.
    pub y: usize,
    /// The square's side.
    pub n: usize,
    /// The way it turns.
    pub turn: Turn,
}

/// An op whose square is smaller than 2 by 2 or does not lie on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the square at x {}, y {} with n {} {}",
    op.x, op.y, op.n,
    if op.n < 2 { "is smaller than 2 by 2".to_owned() } else { format!("leaves the {size} by {size} board") }
)]
pub struct IllegalOp {
    pub(super) op: Op,
    pub(super) size: usize,
}

impl Op {
    /// A clockwise op.
    pub fn new(x: usize, y: usize, n: usize) -> Self {
        Self { x, y, n, turn: Turn::Clockwise }
    }

    /// The op that undoes this one.
    pub fn inverse(self) -> Self {
        let turn = match self.turn {
            Turn::Clockwise => Turn::Counterclockwise,
            Turn::Counterclockwise => Turn::Clockwise,
        };
        Self { turn, ..self }
    }

    /// The one or three clockwise ops that do the same.
    pub fn as_clockwise(self) -> impl ExactSizeIterator<Item = Self> {
        let count = if self.turn == Turn::Clockwise { 1 } else { 3 };
        std::iter::repeat_n(Self::new(self.x, self.y, self.n), count)
    }

    /// Whether the cell in column `x` of row `y` is in the square.
    pub(crate) fn contains(self, (x, y): (usize, usize)) -> bool {
        x.wrapping_sub(self.x) < self.n && y.wrapping_sub(self.y) < self.n
    }

    /// Where the op takes the cell at `(x, y)`.
    pub(crate) fn carry(self, (x, y): (usize, usize)) -> (usize, usize) {
        if !self.contains((x, y)) {
            return (x, y);
        }
        let (column, row, last) = (x - self.x, y - self.y, self.n - 1);
        match self.turn {
            Turn::Clockwise => (self.x + last - row, self.y + column),
            Turn::Counterclockwise => (self.x + row, self.y + last - column),
        }
    }
}
