//! An order in which the goals can be filled with no box parked on the way, found by unpacking.
//!
//! With only the goals' boxes on the board, one box after another is pulled to a start square and
//! taken away. That never makes the next one harder, so no choice has to be taken back.

use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{
    Bitboard, Board, BoxPaths, Sides, Sq, Way, Words, each_side, target_distances,
};

pub(super) struct FillOrder {
    /// The goals, the last to be filled first, each with the sides that the player may end on.
    pub goals: Vec<(Sq, Sides)>,
    /// For each square, how many goals must still be empty for the player to get there.
    pub open_until: Vec<u32>,
}

impl FillOrder {
    /// An order that leaves the player in `last_region`, if there is one, and the work done.
    pub fn new<W: Words>(
        board: &Board<W>,
        last_region: Bitboard<W>,
        budget: Budget<'_>,
    ) -> Result<(Option<Self>, u64), Stop> {
        let grid = &board.grid;
        let distances = target_distances(grid, Way::Pull);
        let mut filled = grid.goals.clone();
        filled.sort_by_key(|&goal| distances[goal as usize]);
        let mut unpacking = Unpacking::new(board, last_region);
        loop {
            budget.check()?;
            let before = filled.len();
            filled.retain(|&goal| !unpacking.take_out(goal));
            if filled.len() == before {
                break;
            }
        }
        // The boxes that cannot be taken out must have been there from the start.
        let is_whole = filled.iter().all(|&goal| board.start.boxes.has(goal));
        let Unpacking { mut order, work, .. } = unpacking;
        order.goals.extend(filled.into_iter().map(|goal| (goal, 0)));
        Ok((is_whole.then_some(order), work))
    }
}

struct Unpacking<'a, W> {
    board: &'a Board<W>,
    paths: BoxPaths,
    /// The live squares that hold no box.
    open: Bitboard<W>,
    /// The squares that hold no box and that the player cannot get to yet.
    closed: Bitboard<W>,
    reach: Bitboard<W>,
    /// For each square, the player's sides with which a box there is known to get to a start square.
    exits: Vec<Sides>,
    order: FillOrder,
    work: u64,
}

impl<'a, W: Words> Unpacking<'a, W> {
    fn new(board: &'a Board<W>, reach: Bitboard<W>) -> Self {
        let grid = &board.grid;
        let mut paths = BoxPaths::new(board, Way::Pull);
        paths.obstacles.set_boxes(grid, grid.goals.iter().copied());
        let mut exits = vec![0; grid.len()];
        (&board.start.boxes - &board.goals).iter().for_each(|at| exits[at as usize] = Sides::MAX);
        let mut open_until = vec![u32::MAX; grid.len()];
        reach.iter().for_each(|square| open_until[square as usize] = 0);
        let (open, closed) = (&board.live - &board.goals, &board.floor - &board.goals - &reach);
        let order = FillOrder { goals: Vec::new(), open_until };
        Self { board, paths, open, closed, reach, exits, order, work: 50 * grid.len() as u64 }
    }

    /// Takes the box on `goal` away if it can be pulled to a start square, and says whether it did.
    fn take_out(&mut self, goal: Sq) -> bool {
        let grid = &self.board.grid;
        let sides = self.board.sides_in(&self.reach, goal);
        let has_room = |side| self.reach.has(grid.step(Way::Pull, goal, side).player);
        self.work += 10;
        if !each_side(sides).any(has_room) {
            return false;
        }
        self.paths.obstacles.remove(grid, goal);
        self.open.insert(goal);
        let is_exit = |square: Sq, sides: Sides| self.exits[square as usize] & sides != 0;
        let is_out = self.paths.search(grid, (goal, sides), &self.open, is_exit);
        self.work += 10 * grid.boxes.len() as u64 + 30 * self.paths.places.len() as u64;
        if !is_out {
            self.paths.obstacles.add(grid, goal);
            self.open.remove(goal);
            return false;
        }
        self.paths.way_back().for_each(|place| self.exits[place.square as usize] |= place.sides);
        self.order.goals.push((goal, sides));
        let mut opened = vec![goal];
        grid.breadth_first(&mut opened, |_| false, |_, _, next| self.closed.take(next));
        for square in opened {
            self.reach.insert(square);
            self.order.open_until[square as usize] = self.order.goals.len() as u32;
        }
        true
    }
}
