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
    pub turn: Turn,
}

/// An op whose square is smaller than 2 by 2 or does not lie on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalOp {
    pub(super) op: Op,
    pub(super) size: usize,
}

error_messages!(IllegalOp {
    Self { op: Op { x, y, n: n @ ..2, .. }, .. } => {
        message!("the square at x {x}, y {y} with n {n} is smaller than 2 by 2", x, y, n)
    },
    Self { op: Op { x, y, n, .. }, size } => message!(
        "the square at x {x}, y {y} with n {n} leaves the {size} by {size} board",
        x, y, n, size
    ),
});

impl Op {
    /// The square with one corner in `anchor` that reaches towards `to` and stays on the board.
    pub fn between(anchor: (usize, usize), to: (usize, usize), size: usize) -> Option<Self> {
        let goes_back = |from: usize, to: usize| to < from || from + 1 == size;
        let room =
            |from: usize, to: usize| if goes_back(from, to) { from } else { size - 1 - from };
        let reach = anchor.0.abs_diff(to.0).max(anchor.1.abs_diff(to.1));
        let reach = reach.min(room(anchor.0, to.0)).min(room(anchor.1, to.1));
        let start = |from: usize, to: usize| if goes_back(from, to) { from - reach } else { from };
        (reach > 0).then(|| Self::new(start(anchor.0, to.0), start(anchor.1, to.1), reach + 1))
    }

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
    pub fn contains(self, (x, y): (usize, usize)) -> bool {
        x.wrapping_sub(self.x) < self.n && y.wrapping_sub(self.y) < self.n
    }

    /// Where the op takes the cell at `(x, y)`.
    pub fn carry(self, (x, y): (usize, usize)) -> (usize, usize) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_in_any_direction_gives_a_square_on_the_board() {
        assert_eq!(Op::between((1, 1), (2, 3), 6), Some(Op::new(1, 1, 3)));
        assert_eq!(Op::between((4, 3), (2, 2), 6), Some(Op::new(2, 1, 3)));
        assert_eq!(Op::between((0, 4), (5, 5), 6), Some(Op::new(0, 4, 2)));
        assert_eq!(Op::between((5, 5), (4, 5), 6), Some(Op::new(4, 4, 2)));
        assert_eq!(Op::between((2, 2), (2, 2), 6), None);
    }
}
