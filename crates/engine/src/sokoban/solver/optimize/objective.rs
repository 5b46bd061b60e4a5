//! The length of a solution, and what a search makes of it.

use std::ops::{Add, Sub};

use crate::options::Metric;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Length {
    pub pushes: usize,
    pub moves: usize,
    pub box_lines: usize,
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            pushes: self.pushes + other.pushes,
            moves: self.moves + other.moves,
            box_lines: self.box_lines + other.box_lines,
        }
    }
}

impl Sub for Length {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            pushes: self.pushes - other.pushes,
            moves: self.moves - other.moves,
            box_lines: self.box_lines - other.box_lines,
        }
    }
}

/// What a search makes as small as it can: the weight of each count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Objective {
    pushes: u64,
    moves: u64,
    box_lines: u64,
}

/// The weight of a count that matters more than any amount of another.
const FIRST: u64 = 1 << 32;

impl Objective {
    /// Much the quickest, since it need not know where in a region the player is.
    pub const PUSHES_ALONE: Self = Self { pushes: FIRST, moves: 0, box_lines: 0 };
    pub const MOVES_ALONE: Self = Self { pushes: 0, moves: FIRST, box_lines: 0 };

    /// The count that `metric` names, and then moves or pushes.
    pub fn of(metric: Metric) -> Self {
        match metric {
            Metric::Moves => Self { pushes: 1, moves: FIRST, box_lines: 0 },
            Metric::BoxLines => Self { pushes: 0, moves: 1, box_lines: FIRST },
            Metric::Pushes | Metric::Ops => Self { pushes: FIRST, moves: 1, box_lines: 0 },
        }
    }

    pub fn mixed(pushes: u64, moves: u64, box_lines: u64) -> Self {
        Self { pushes: pushes * FIRST, moves: moves * FIRST, box_lines: box_lines * FIRST }
    }

    pub fn counts_moves(self) -> bool {
        self.moves > 0
    }

    /// Whether it takes more pushes for the sake of another count.
    pub fn may_add_pushes(self) -> bool {
        self.moves >= FIRST || self.box_lines >= FIRST
    }

    #[inline]
    pub fn cost(self, length: Length) -> u64 {
        self.pushes * length.pushes as u64
            + self.moves * length.moves as u64
            + self.box_lines * length.box_lines as u64
    }

    /// The part of the cost that matters most.
    pub fn first_count(self, length: Length) -> usize {
        (self.cost(length) / FIRST) as usize
    }
}
