//! Paints a draft, which may have any number of players and no walls, on chequered paper.

use egui::{Align2, Color32, Rect, StrokeKind};
use engine::sokoban::Square;
use engine::sokoban::design::{Area, Draft, Point};

use super::pieces::{self, Player, Sliding};
use super::{Scenery, marks};
use crate::draw::{Canvas, strong_font};

/// A draft, and the `area` of it that fills the canvas.
pub(crate) struct Sheet<'a> {
    pub draft: &'a Draft,
    pub area: Area,
    pub dead_squares: &'a [Point],
    /// Points to tint, under the pieces.
    pub tints: [(&'a [Point], Color32); 3],
}

impl Sheet<'_> {
    fn square(&self, point: Point) -> Square {
        Square::new((point.x - self.area.min.x) as u16, (point.y - self.area.min.y) as u16)
    }

    pub fn paint(&self, canvas: &Canvas<'_>) {
        let Canvas { grid, palette, .. } = *canvas;
        let canvas =
            &Canvas { painter: &canvas.painter.with_clip_rect(grid.rect()), grid, palette };
        let rect = |point: Point| -> Rect { super::rect(canvas, self.square(point)) };
        let symbol = |at: Square| self.draft.symbol(self.area.min.moved(at.x.into(), at.y.into()));
        let is_goal = &|at| matches!(symbol(at), '.' | '*' | '+');
        Scenery { canvas, is_floor: &|_| true, is_wall: &|at| symbol(at) == '#', is_goal }.paint();
        canvas.painter.rect_stroke(grid.rect(), 0.0, (1.0, palette.border), StrokeKind::Inside);
        for (points, color) in self.tints {
            for &point in points {
                canvas.painter.rect_filled(rect(point), 0.0, color);
            }
        }
        let dead_squares: Vec<Square> =
            self.dead_squares.iter().map(|&it| self.square(it)).collect();
        marks::paint_dead_squares(canvas, &dead_squares);
        for (point, symbol) in self.draft.symbols() {
            let (center, on_goal) = (rect(point).center(), f32::from(matches!(symbol, '*' | '+')));
            let place = Sliding { center, on_goal };
            match symbol {
                '#' | '.' => {}
                '$' | '*' => pieces::paint_box(canvas, place, false),
                '@' | '+' => pieces::paint_player(canvas, Player { place, facing: None }),
                _ => {
                    let font = strong_font((grid.cell * 0.6).round().max(1.0));
                    canvas.painter.text(center, Align2::CENTER_CENTER, symbol, font, palette.bad);
                }
            }
        }
    }
}
