//! Where a board's cells lie on the screen.

use std::ops::Range;

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Vec2, vec2};

use super::Orientation;

/// A cell is named by its column and row on the board, however that lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellGrid {
    origin: Pos2,
    /// Columns and rows on the screen.
    extent: Vec2,
    orientation: Orientation,
    /// The side of a cell, in points.
    pub cell: f32,
}

impl CellGrid {
    /// The side of the largest cells with which `extent` of them fit in `room`.
    pub fn fitting_cell(extent: Vec2, room: Vec2) -> f32 {
        (room / extent).min_elem().max(0.01)
    }

    /// A grid whose cells are whole pixels where they can be, which keeps edges sharp.
    pub fn new(extent: Vec2, center: Pos2, cell: f32, pixels_per_point: f32) -> Self {
        let pixels = cell * pixels_per_point;
        let cell = if pixels < 3.0 { cell } else { pixels.floor() / pixels_per_point };
        let origin = (center - extent * cell / 2.0).round_to_pixels(pixels_per_point);
        Self { origin, extent, orientation: Orientation::UPRIGHT, cell }
    }

    /// The same place on the screen, with the board lying in it in this way.
    pub fn oriented(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    pub fn translated(self, offset: Vec2) -> Self {
        Self { origin: self.origin + offset, ..self }
    }

    pub fn rect(&self) -> Rect {
        Rect::from_min_size(self.origin, self.extent * self.cell)
    }

    /// The block of `size` cells whose top left cell is `(x, y)`.
    pub fn block(&self, (x, y): (usize, usize), size: Vec2) -> Rect {
        let corner = self.orientation.place_on_screen(vec2(x as f32, y as f32), self.extent);
        let corner = self.origin + corner * self.cell;
        Rect::from_two_pos(corner, corner + self.orientation.vector_on_screen(size) * self.cell)
    }

    pub fn cell_rect(&self, cell: (usize, usize)) -> Rect {
        self.block(cell, Vec2::ONE)
    }

    pub fn center(&self, cell: (usize, usize)) -> Pos2 {
        self.cell_rect(cell).center()
    }

    pub fn cell_at(&self, point: Pos2) -> Option<(usize, usize)> {
        self.rect().contains(point).then(|| self.nearest_cell(point))
    }

    pub fn nearest_cell(&self, point: Pos2) -> (usize, usize) {
        self.cell_in(self.column_and_row(point))
    }

    /// The cell that lies in this column and row of the screen.
    pub(super) fn cell_in(&self, column_and_row: (usize, usize)) -> (usize, usize) {
        self.orientation.cell_on_board(column_and_row, self.extent)
    }

    fn column_and_row(&self, point: Pos2) -> (usize, usize) {
        let place = ((point - self.origin) / self.cell).min(self.extent - Vec2::ONE);
        (place.x as usize, place.y as usize)
    }

    /// The columns and the rows of the screen that show through `clip`.
    pub fn visible(&self, clip: Rect) -> (Range<usize>, Range<usize>) {
        let (first, last) = (self.column_and_row(clip.min), self.column_and_row(clip.max));
        (first.0..last.0 + 1, first.1..last.1 + 1)
    }
}
