//! Paints one instant of a puzzle, the same way for the window and for exported pictures. Knows no
//! solver and keeps no state.

mod fonts;
mod footprint;
mod grid;
mod orientation;
mod palette;
pub(crate) mod rotation;
pub(crate) mod rulers;
pub(crate) mod sokoban;

use egui::{Mesh, Painter, Rect, Vec2, vec2};

pub(crate) use fonts::{install_fonts, strong_font};
pub(crate) use grid::CellGrid;
pub(crate) use orientation::Orientation;
pub(crate) use palette::Palette;
pub(crate) use sokoban::Overlays;
pub(crate) use sokoban::skin::Skin;

use crate::timeline::Frame;
use engine::{Puzzle, State};

/// What is drawn besides the puzzle itself. Each kind of puzzle reads its own part.
#[derive(Default)]
pub(crate) struct Marks<'a> {
    /// Takes the place of a level's shapes.
    pub skin: Option<&'a Skin>,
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

/// The number that people give to the first column and row.
fn first_coordinate(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Sokoban(_) => 1,
        Puzzle::Rotation(_) => 0,
    }
}

/// How far a tray or an outline may reach beyond cells of this size, in points.
pub(crate) fn overhang(cell: f32) -> f32 {
    (cell * 0.2).floor().clamp(5.0, 10.0)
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
                sokoban::paint(self, level, position, frame, marks);
            }
            (_, State::Rotation(board)) => rotation::paint(self, board, frame, &marks.rotation),
            (Puzzle::Rotation(_), State::Sokoban(_)) => {}
        }
    }
}
