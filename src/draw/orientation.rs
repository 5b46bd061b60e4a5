//! The eight ways in which a board can lie on the screen. The puzzle and its moves know none of it.

use egui::{Vec2, vec2};
use engine::sokoban::Direction;
use serde::{Deserialize, Serialize};

/// Columns and rows are exchanged first, and then the screen's two axes are flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Orientation {
    transposes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Orientation {
    /// The board as its file draws it.
    pub const UPRIGHT: Self = Self { transposes: false, flips_x: false, flips_y: false };

    /// A quarter turn further clockwise.
    pub fn turned(self) -> Self {
        Self { transposes: !self.transposes, flips_x: !self.flips_y, flips_y: self.flips_x }
    }

    /// With the screen's left and right exchanged.
    pub fn mirrored(self) -> Self {
        Self { flips_x: !self.flips_x, ..self }
    }

    /// Exchanges the two if the board's rows run down the screen. It works in both directions.
    pub(super) fn transposed<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.transposes { (y, x) } else { (x, y) }
    }

    /// The columns and rows that a board of this `extent` takes on the screen.
    pub fn extent_on_screen(self, extent: Vec2) -> Vec2 {
        self.transposed(extent.into()).into()
    }

    pub(super) fn vector_on_screen(self, vector: Vec2) -> Vec2 {
        let sign = |flips: bool| if flips { -1.0 } else { 1.0 };
        Vec2::from(self.transposed(vector.into())) * vec2(sign(self.flips_x), sign(self.flips_y))
    }

    /// A place in cells from the top left corner, on a board that takes `shown` columns and rows.
    pub fn place_on_screen(self, place: Vec2, shown: Vec2) -> Vec2 {
        self.vector_on_screen(place) + shown * vec2(self.flips_x.into(), self.flips_y.into())
    }

    /// The cell in this column and row of the screen. Just outside the board, it is outside too.
    pub(super) fn cell_on_board(self, (x, y): (usize, usize), shown: Vec2) -> (usize, usize) {
        let flip = |flips: bool, at: usize, count: f32| match flips {
            true => (count as usize).wrapping_sub(1).wrapping_sub(at),
            false => at,
        };
        self.transposed((flip(self.flips_x, x, shown.x), flip(self.flips_y, y, shown.y)))
    }

    pub(super) fn way_on_screen(self, way: Direction) -> Direction {
        self.flipped_way(self.transposed_way(way))
    }

    pub fn way_on_board(self, way: Direction) -> Direction {
        self.transposed_way(self.flipped_way(way))
    }

    fn transposed_way(self, way: Direction) -> Direction {
        match way {
            _ if !self.transposes => way,
            Direction::Left => Direction::Up,
            Direction::Up => Direction::Left,
            Direction::Right => Direction::Down,
            Direction::Down => Direction::Right,
        }
    }

    fn flipped_way(self, way: Direction) -> Direction {
        let flips = match way {
            Direction::Left | Direction::Right => self.flips_x,
            Direction::Up | Direction::Down => self.flips_y,
        };
        if flips { way.opposite() } else { way }
    }
}

#[cfg(test)]
mod tests {
    use egui::Pos2;

    use super::*;
    use crate::draw::CellGrid;

    fn all() -> impl Iterator<Item = Orientation> {
        let turns = std::iter::successors(Some(Orientation::UPRIGHT), |it| Some(it.turned()));
        turns.take(4).flat_map(|turn| [turn, turn.mirrored()])
    }

    /// Five columns and three rows, about the screen's origin.
    fn grid(orientation: Orientation) -> CellGrid {
        let shown = orientation.extent_on_screen(vec2(5.0, 3.0));
        CellGrid::new(shown, Pos2::ZERO, 10.0, 1.0).oriented(orientation)
    }

    #[test]
    fn turning_and_mirroring_act_on_the_screen_whatever_came_before() {
        for orientation in all() {
            let Pos2 { x, y } = grid(orientation).center((1, 0));
            assert_eq!(grid(orientation.turned()).center((1, 0)), Pos2::new(-y, x));
            assert_eq!(grid(orientation.mirrored()).center((1, 0)), Pos2::new(-x, y));
        }
    }

    #[test]
    fn the_pointer_and_the_keys_find_the_cell_that_is_drawn_there() {
        for orientation in all() {
            let grid = grid(orientation);
            for key in Direction::ALL {
                let ((dx, dy), way) = (key.offset(), orientation.way_on_board(key));
                let pointer = grid.center((1, 1)) + vec2(dx.into(), dy.into()) * grid.cell;
                let (x, y) = way.offset();
                assert_eq!(grid.cell_at(pointer), Some(((1 + x) as usize, (1 + y) as usize)));
                assert_eq!(orientation.way_on_screen(way), key);
            }
        }
    }
}
