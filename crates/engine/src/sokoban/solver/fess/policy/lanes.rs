//! The lanes along which the spare boxes would travel to the squares that are to be filled next.
//!
//! They are shortest ways over live squares, as if a box could turn anywhere and pass any other.

use crate::sokoban::solver::board::{Bitboard, Board, Sq, WALL, Words};

#[derive(Clone, Copy)]
pub(super) struct Lane {
    /// The steps to the nearest wanted square.
    pub distance: u32,
    /// The spare boxes whose lanes lead over this square, and the boxes on its own lane.
    pub behind: u32,
    pub ahead: u32,
    next: Sq,
}

const NONE: Lane = Lane { distance: 255, behind: 0, ahead: 0, next: WALL };

pub(super) struct Lanes {
    lanes: Vec<Lane>,
    queue: Vec<Sq>,
}

impl Lanes {
    pub fn new<W: Words>(board: &Board<W>) -> Self {
        Self { lanes: vec![NONE; board.grid.len()], queue: Vec::new() }
    }

    /// Lays the lanes that lead from `boxes` to `layout`, and returns the work done.
    pub fn lay<W: Words>(
        &mut self,
        board: &Board<W>,
        boxes: &Bitboard<W>,
        layout: &Bitboard<W>,
    ) -> u64 {
        let (lanes, wanted) = (&mut self.lanes, layout - boxes);
        lanes.fill(NONE);
        self.queue.clear();
        self.queue.extend(wanted.iter());
        self.queue.iter().for_each(|&square| lanes[square as usize].distance = 0);
        let enter = |next: Sq, _, square: Sq| {
            let is_new = lanes[square as usize].distance == NONE.distance && board.live.has(square);
            if is_new {
                let Lane { distance, ahead, .. } = lanes[next as usize];
                let (distance, ahead) = (distance + 1, ahead + u32::from(boxes.has(next)));
                lanes[square as usize] =
                    Lane { distance: distance.min(NONE.distance - 1), behind: 0, ahead, next };
            }
            is_new
        };
        board.grid.breadth_first(&mut self.queue, |_| false, enter);
        let spare = boxes - layout;
        for &square in self.queue.iter().rev() {
            let Lane { behind, next, .. } = lanes[square as usize];
            lanes[next as usize].behind += behind + u32::from(spare.has(square));
        }
        8 * self.queue.len() as u64
    }

    #[inline]
    pub fn at(&self, square: Sq) -> Lane {
        self.lanes[square as usize]
    }
}
