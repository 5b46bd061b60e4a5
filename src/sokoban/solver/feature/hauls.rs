//! Macro moves: every place that one box can be taken to while the others stay put.

use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::{Board, State};
use crate::sokoban::solver::grid::{Grid, Haul, Sq, Way};
use crate::sokoban::solver::obstacles::{Cut, Obstacles, Sides, each_side};

/// How freely the player can walk among the boxes. Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Openness {
    /// The connected parts of the free floor.
    pub regions: u32,
    /// The ways round an island of wall that boxes have closed.
    pub loops: u32,
}

/// A haul and what it leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub haul: Haul,
    pub openness: Openness,
    pub steps: u32,
    /// The box can be brought back, so the haul cannot lose the level.
    pub is_reversible: bool,
}

/// What the search for one box's hauls knows about a square.
#[derive(Clone, Copy, Default)]
struct Mark {
    cut: Cut,
    /// The sides that the player can be on when the box has got here.
    reached: Sides,
    /// Those of them from which the box can get back.
    returning: Sides,
}

pub(super) struct Hauler {
    way: Way,
    obstacles: Obstacles,
    marks: Vec<Mark>,
    queue: Vec<(Sq, Sides, u32)>,
    pending: Vec<(Sq, Sides)>,
    /// The openness of the latest state, and its hauls grouped by box, nearest first.
    pub openness: Openness,
    pub candidates: Vec<Candidate>,
}

impl Hauler {
    pub fn new<W: Words>(board: &Board<W>, way: Way) -> Self {
        Self {
            way,
            obstacles: board.walls.clone(),
            marks: vec![Mark::default(); board.grid.len()],
            queue: Vec::new(),
            pending: Vec::new(),
            openness: Openness::default(),
            candidates: Vec::new(),
        }
    }

    /// Finds the hauls of the boxes in `among` that keep to `live` squares. Returns the work done.
    pub fn generate<W: Words>(
        &mut self,
        board: &Board<W>,
        state: &State<W>,
        among: &Bits<W>,
        live: &Bits<W>,
    ) -> u64 {
        let grid = &board.grid;
        self.obstacles.set_boxes(grid, state.boxes.iter());
        let regions = 1 + board.count_regions(&(&board.floor - &state.boxes - &state.reach)) as u32;
        self.openness = Openness { regions, loops: self.obstacles.closed_loops(grid) as u32 };
        self.candidates.clear();
        let mut work = 0;
        for from in (board.all_movable(self.way, state) & among).iter() {
            self.obstacles.remove(grid, from);
            let mut open = live - &state.boxes;
            open.insert(from);
            self.spread(grid, from, board.sides_in(&state.reach, from), &open);
            self.mark_returns(grid);
            self.collect(board, from);
            self.obstacles.add(grid, from);
            work += 100 + 10 * grid.boxes.len() as u64 + 50 * self.queue.len() as u64;
        }
        work + 4 * board.flood_work()
    }

    /// A breadth-first search over the box's square and the group of sides that the player is on.
    fn spread<W: Words>(&mut self, grid: &Grid, from: Sq, sides: Sides, open: &Bits<W>) {
        self.queue.clear();
        self.queue.push((from, sides, 0));
        self.marks[from as usize] =
            Mark { cut: self.obstacles.cut(grid, from), reached: sides, returning: sides };
        let mut head = 0;
        while let Some(&(square, sides, steps)) = self.queue.get(head) {
            head += 1;
            for side in each_side(sides) {
                let to = grid.next(square, self.way.heading(side));
                let (mark, bit) = (&mut self.marks[to as usize], 1 << side as u8);
                if mark.reached & bit != 0 || !open.has(to) || !self.obstacles.is_open(to, side) {
                    continue;
                }
                if mark.reached == 0 {
                    mark.cut = self.obstacles.cut(grid, to);
                }
                let sides = mark.cut.joined(bit);
                mark.reached |= sides;
                self.queue.push((to, sides, steps + 1));
            }
        }
    }

    /// The same search with time reversed, among the places that the first one found.
    fn mark_returns(&mut self, grid: &Grid) {
        self.pending.push((self.queue[0].0, self.queue[0].1));
        while let Some((square, sides)) = self.pending.pop() {
            for side in each_side(sides) {
                let to = grid.next(square, self.way.opposite().heading(side));
                let (mark, bit) = (&mut self.marks[to as usize], 1 << side as u8);
                if mark.reached & !mark.returning & bit != 0 {
                    let sides = mark.cut.joined(bit);
                    mark.returning |= sides;
                    self.pending.push((to, sides));
                }
            }
        }
    }

    /// Turns the queue into candidates and wipes the marks.
    fn collect<W: Words>(&mut self, board: &Board<W>, from: Sq) {
        let lifted = self.marks[from as usize].cut;
        for &(to, sides, steps) in &self.queue[1..] {
            let Mark { cut, returning, .. } = self.marks[to as usize];
            // A box that fills a block of two by two never moves again.
            let blocked = self.obstacles.around(to);
            let blocks = blocked & blocked.rotate_right(1) & blocked.rotate_right(2) & 0b0101_0101;
            if self.way == Way::Push && blocks != 0 && !board.goals.has(to) {
                continue;
            }
            let player = board.grid.neighbours(to)[sides.trailing_zeros() as usize % 4];
            let openness = Openness {
                regions: self
                    .openness
                    .regions
                    .saturating_add_signed((cut.regions - lifted.regions).into()),
                loops: self.openness.loops.saturating_add_signed((cut.loops - lifted.loops).into()),
            };
            let is_reversible = returning & sides != 0;
            self.candidates.push(Candidate {
                haul: Haul { from, to, player },
                openness,
                steps,
                is_reversible,
            });
        }
        self.queue.iter().for_each(|&(square, ..)| self.marks[square as usize] = Mark::default());
    }
}
