//! What never moves: floor, walls and goals.

use egui::emath::GuiRounding;
use egui::{CornerRadius, Mesh, Rect, Shape, vec2};
use engine::sokoban::{Direction, Square};

use super::skin::{Skin, Sprites, Tile};
use crate::draw::Canvas;

/// In cells smaller than this, in points, the floor's pattern and the walls' relief are left out.
const SMALLEST_DETAILED: f32 = 6.0;

/// The part of a level, or of a draft, that is in view.
pub(super) struct Scenery<'a> {
    pub canvas: &'a Canvas<'a>,
    pub is_floor: &'a dyn Fn(Square) -> bool,
    pub is_wall: &'a dyn Fn(Square) -> bool,
    pub is_goal: &'a dyn Fn(Square) -> bool,
}

/// Squares of one kind, side by side. Painting them as one shape keeps large levels quick.
struct Run {
    first: Square,
    last: Square,
}

impl Scenery<'_> {
    pub fn paint(&self) {
        self.paint_floor();
        self.paint_walls();
        self.paint_goals();
    }

    pub fn paint_with(&self, skin: &Skin) {
        let (painter, mut sprites) = (self.canvas.painter, Sprites::default());
        for square in self.squares() {
            let rect = super::rect(self.canvas, square);
            let tile = match square {
                _ if (self.is_wall)(square) => {
                    Tile::Wall(Direction::ALL.map(|way| (self.is_wall)(square.step(way))))
                }
                _ if (self.is_goal)(square) => Tile::Goal,
                _ if (self.is_floor)(square) => Tile::Floor,
                _ => Tile::Background,
            };
            sprites.add(tile, rect);
            if let Tile::Wall([true, true, ..]) = tile
                && self.is_wall_beside(square, -1, -1)
            {
                let offset = (rect.size() / 2.0).round_to_pixels(painter.pixels_per_point());
                sprites.add(Tile::WallCap, rect.translate(-offset));
            }
        }
        sprites.paint(painter, skin);
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        let Canvas { painter, grid, .. } = self.canvas;
        // A wall just out of view may have a cap that reaches into it.
        let (columns, rows) = grid.visible(painter.clip_rect().expand(grid.cell / 2.0));
        rows.flat_map(move |y| columns.clone().map(move |x| Square::new(x as u16, y as u16)))
    }

    fn runs(&self, belongs: impl Fn(Square) -> bool) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for square in self.squares().filter(|&square| belongs(square)) {
            match runs.last_mut() {
                Some(run) if run.last.y == square.y && run.last.x + 1 == square.x => {
                    run.last = square;
                }
                _ => runs.push(Run { first: square, last: square }),
            }
        }
        runs
    }

    fn rect(&self, run: &Run) -> Rect {
        super::rect(self.canvas, run.first).union(super::rect(self.canvas, run.last))
    }

    fn paint_floor(&self) {
        let Canvas { painter, grid, palette } = self.canvas;
        let mut mesh = Mesh::default();
        for run in self.runs(self.is_floor) {
            // The floor reaches under the walls, to show behind their round corners.
            let rect = self.rect(&run).expand2(vec2(grid.cell / 2.0, 0.0));
            mesh.add_colored_rect(rect, palette.floor[0]);
        }
        if grid.cell >= SMALLEST_DETAILED {
            for square in self.squares().filter(|&at| (at.x + at.y) % 2 == 1 && (self.is_floor)(at))
            {
                mesh.add_colored_rect(super::rect(self.canvas, square), palette.floor[1]);
            }
        }
        painter.add(mesh);
    }

    fn is_wall_beside(&self, square: Square, dx: i16, dy: i16) -> bool {
        let (x, y) = (square.x.wrapping_add_signed(dx), square.y.wrapping_add_signed(dy));
        (self.is_wall)(Square::new(x, y))
    }

    /// Rounds the corners that touch no other wall.
    fn corners(&self, run: &Run) -> CornerRadius {
        let radius = |square: Square, dx: i16, dy: i16| {
            let free = !self.is_wall_beside(square, dx, 0) && !self.is_wall_beside(square, 0, dy);
            if free { (self.canvas.grid.cell * 0.2) as u8 } else { 0 }
        };
        CornerRadius {
            nw: radius(run.first, -1, -1),
            ne: radius(run.last, 1, -1),
            sw: radius(run.first, -1, 1),
            se: radius(run.last, 1, 1),
        }
    }

    fn paint_walls(&self) {
        let Canvas { painter, grid, palette } = self.canvas;
        let relief = if grid.cell >= SMALLEST_DETAILED { grid.cell * 0.16 } else { 0.0 };
        let mut shapes = Vec::new();
        for shows_side in [false, true] {
            let alike = |at| (self.is_wall)(at) && self.is_wall_beside(at, 0, 1) != shows_side;
            for run in self.runs(alike) {
                let (corners, mut top) = (self.corners(&run), self.rect(&run));
                if shows_side && relief > 0.0 {
                    let side = top.with_min_y(top.center().y);
                    let lower = CornerRadius { nw: 0, ne: 0, ..corners };
                    shapes.push(Shape::rect_filled(side, lower, palette.wall_side));
                    top.max.y -= relief;
                }
                shapes.push(Shape::rect_filled(top, corners, palette.wall));
            }
        }
        painter.extend(shapes);
    }

    fn paint_goals(&self) {
        let Canvas { painter, grid, palette } = self.canvas;
        let ring = ((grid.cell * 0.05).max(1.0), palette.packed_box);
        for goal in self.squares().filter(|&square| (self.is_goal)(square)) {
            let fill = palette.packed_box.gamma_multiply(0.25);
            painter.circle(super::center(self.canvas, goal), grid.cell * 0.16, fill, ring);
        }
    }
}
