//! Paints one instant of a puzzle, the same way for the window and for exported pictures. Knows no
//! solver and keeps no state.

mod fonts;
mod footprint;
mod grid;
mod palette;
pub(crate) mod rotation;
pub(crate) mod sokoban;

use egui::{Mesh, Painter, Rect, Vec2, vec2};

pub(crate) use fonts::{install_fonts, strong_font};
pub(crate) use grid::CellGrid;
pub(crate) use palette::Palette;

use crate::timeline::Frame;
use engine::{Puzzle, State};

/// What is drawn besides the puzzle itself. Each kind of puzzle reads its own half.
#[derive(Default)]
pub(crate) struct Marks<'a> {
    pub sokoban: sokoban::Marks<'a>,
    pub rotation: rotation::Marks,
}

/// The columns and rows of the puzzle's board.
pub(crate) fn extent(puzzle: &Puzzle) -> Vec2 {
    match puzzle {
        Puzzle::Sokoban(level) => vec2(level.width().into(), level.height().into()),
        Puzzle::Rotation(board) => Vec2::splat(board.size() as f32),
    }
}

/// The most cells that a side of a thumbnail has. Of a larger board it shows a sample.
const THUMBNAIL_CELLS: f32 = 48.0;

/// The puzzle's start in a patch of colour for each cell, quick enough to scroll through.
pub(crate) fn thumbnail(painter: &Painter, rect: Rect, puzzle: &Puzzle, palette: &Palette) {
    let stride = (extent(puzzle).max_elem() / THUMBNAIL_CELLS).ceil();
    let extent = (extent(puzzle) / stride).ceil();
    let cell = CellGrid::fitting_cell(extent, rect.size());
    let grid = CellGrid::new(extent, rect.center(), cell, painter.pixels_per_point());
    let mut mesh = Mesh::default();
    for (x, y) in (0..extent.y as usize).flat_map(|y| (0..extent.x as usize).map(move |x| (x, y))) {
        let place = (x * stride as usize, y * stride as usize);
        let color = match puzzle {
            Puzzle::Sokoban(level) => sokoban::thumbnail_color(level, place, palette),
            Puzzle::Rotation(board) => Some(rotation::thumbnail_color(board, place, palette)),
        };
        if let Some(color) = color {
            mesh.add_colored_rect(grid.cell_rect((x, y)), color);
        }
    }
    painter.add(mesh);
}

/// A painter, with the place and the colours of the board that it paints.
pub(crate) struct Canvas<'a> {
    pub painter: &'a Painter,
    pub grid: CellGrid,
    pub palette: &'a Palette,
}

impl Canvas<'_> {
    pub fn paint(&self, puzzle: &Puzzle, frame: &Frame, marks: &Marks<'_>) {
        match (puzzle, &frame.state) {
            (Puzzle::Sokoban(level), State::Sokoban(position)) => {
                sokoban::paint(self, level, position, frame, &marks.sokoban);
            }
            (_, State::Rotation(board)) => rotation::paint(self, board, frame, &marks.rotation),
            (Puzzle::Rotation(_), State::Sokoban(_)) => {}
        }
    }
}
