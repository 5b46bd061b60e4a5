//! Searches where one box can go while the others stay put. Move generation, pattern learning, the
//! packer and the final route all use it.

use super::bitboard::{Bitboard, Words};
use super::grid::{Grid, Sq, Way};
use super::obstacles::{Cut, Obstacles, Sides, each_side};
use super::state::Board;
use crate::search::ancestors;
use crate::sokoban::Direction;

/// The box on a square, with the sides of it that the player can walk between.
#[derive(Clone, Copy)]
pub(crate) struct BoxPlace {
    pub square: Sq,
    pub sides: Sides,
    pub steps: u32,
    /// The index of the place one step earlier.
    pub parent: u32,
}

/// What the search knows about a square that the box has got to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    /// Known once the box has taken a step onto the square.
    pub cut: Cut,
    /// The sides that the player can be on.
    pub reached: Sides,
    /// Those of them from which the box can get back, once the move generator has marked them.
    pub returning: Sides,
}

pub(crate) struct BoxPaths {
    way: Way,
    /// The walls and the other boxes.
    pub obstacles: Obstacles,
    pub marks: Vec<Mark>,
    /// What the latest search reached, nearest first, and how many of them it expanded.
    pub places: Vec<BoxPlace>,
    pub expanded: usize,
}

impl BoxPaths {
    pub fn new<W: Words>(board: &Board<W>, way: Way) -> Self {
        let marks = vec![Mark::default(); board.grid.len()];
        Self { way, obstacles: board.walls.clone(), marks, places: Vec::new(), expanded: 0 }
    }

    /// Moves the box on `from`, with the player on `sides`, over `open` squares. Returns whether it
    /// got to a place that `is_wanted`, which is then the last of `places`.
    #[inline]
    pub fn search<W: Words>(
        &mut self,
        grid: &Grid,
        (from, sides): (Sq, Sides),
        open: &Bitboard<W>,
        is_wanted: impl Fn(Sq, Sides) -> bool,
    ) -> bool {
        self.clear();
        self.places.push(BoxPlace { square: from, sides, steps: 0, parent: 0 });
        self.marks[from as usize].reached = sides;
        while let Some(&BoxPlace { square, sides, steps, .. }) = self.places.get(self.expanded) {
            let parent = self.expanded as u32;
            self.expanded += 1;
            for side in each_side(sides) {
                let to = grid.next(square, self.way.heading(side));
                let (mark, bit) = (&mut self.marks[to as usize], 1 << side as u8);
                if mark.reached & bit != 0 || !open.has(to) || !self.obstacles.is_open(to, side) {
                    continue;
                }
                if mark.reached == 0 || to == from {
                    mark.cut = self.obstacles.cut(grid, to);
                }
                let sides = mark.cut.joined(bit);
                mark.reached |= sides;
                self.places.push(BoxPlace { square: to, sides, steps: steps + 1, parent });
                if is_wanted(to, sides) {
                    return true;
                }
            }
        }
        false
    }

    /// Moves the box on `from` to `to` in the fewest steps, by A*, so that on open floor the work
    /// grows with the path alone. Returns the one of the `wanted` sides that the player ends on.
    pub fn search_for<W: Words>(
        &mut self,
        grid: &Grid,
        (from, sides): (Sq, Sides),
        open: &Bitboard<W>,
        (to, wanted): (Sq, Sides),
    ) -> Option<Direction> {
        self.clear();
        // A step leads either nearer or farther, so two stacks do the work of a priority queue.
        let mut nearer = vec![BoxPlace { square: from, sides, steps: 0, parent: 0 }];
        let mut farther = Vec::new();
        loop {
            if nearer.is_empty() {
                std::mem::swap(&mut nearer, &mut farther);
            }
            let place = nearer.pop()?;
            let BoxPlace { square, sides: behind, steps, .. } = place;
            if self.marks[square as usize].reached & behind != 0 {
                continue;
            }
            let sides = self.obstacles.cut(grid, square).joined(behind);
            self.marks[square as usize].reached |= sides;
            self.places.push(BoxPlace { sides, ..place });
            if square == to && sides & wanted != 0 {
                return each_side(sides & wanted).next();
            }
            let parent = self.places.len() as u32 - 1;
            // Going straight on saves the player a walk, so it goes on the stack last.
            for side in each_side(sides & !behind).chain(each_side(sides & behind)) {
                let next = grid.next(square, self.way.heading(side));
                if open.has(next) && self.obstacles.is_open(next, side) {
                    let is_nearer = grid.distance(next, to) < grid.distance(square, to);
                    let stack = if is_nearer { &mut nearer } else { &mut farther };
                    let sides = 1 << side as u8;
                    stack.push(BoxPlace { square: next, sides, steps: steps + 1, parent });
                }
            }
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.places.drain(..).for_each(|place| self.marks[place.square as usize] = Mark::default());
        self.expanded = 0;
    }

    /// The last of `places`, and those before it on its way, back to the first.
    pub fn way_back(&self) -> impl Iterator<Item = BoxPlace> {
        let indices = ancestors(self.places.len() - 1, |index| self.places[index].parent as usize);
        indices.map(|index| self.places[index])
    }

    /// The squares that the box passes on its way to the last of `places`, both ends included.
    pub fn last_path(&self) -> Vec<Sq> {
        let mut squares: Vec<Sq> = self.way_back().map(|place| place.square).collect();
        squares.reverse();
        squares
    }
}
