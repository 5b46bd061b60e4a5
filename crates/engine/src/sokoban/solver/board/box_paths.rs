//! Breadth-first search of where one box can go while the others stay put. Move generation, pattern
//! learning and the final route all use it.

use super::bitboard::{Bitboard, Words};
use super::grid::{Grid, Sq, Way};
use super::obstacles::{Cut, Obstacles, Sides, each_side};
use super::state::Board;
use crate::search::ancestors;

/// The box on a square, with the sides of it that the player can walk between.
#[derive(Clone, Copy)]
pub(crate) struct BoxPlace {
    pub square: Sq,
    pub sides: Sides,
    pub steps: u32,
    /// The index of the place one step earlier.
    parent: u32,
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
        self.places.drain(..).for_each(|place| self.marks[place.square as usize] = Mark::default());
        self.places.push(BoxPlace { square: from, sides, steps: 0, parent: 0 });
        self.marks[from as usize].reached = sides;
        self.expanded = 0;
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

    /// The squares that the box passes on its way to the last of `places`, both ends included.
    pub fn last_path(&self) -> Vec<Sq> {
        let indices = ancestors(self.places.len() - 1, |index| self.places[index].parent as usize);
        let mut squares: Vec<Sq> = indices.map(|index| self.places[index].square).collect();
        squares.reverse();
        squares
    }
}
