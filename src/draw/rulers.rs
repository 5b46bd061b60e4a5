//! The numbers of the columns and rows, along the board's top and left. Nothing is drawn over them.

use egui::{Align2, FontId, Rect, Vec2, pos2, vec2};
use engine::{Move, Puzzle};

use super::{Canvas, Marks, strong_font};
use crate::timeline::Frame;

const FONT_SIZE: f32 = 11.0;
const DIGIT_WIDTH: f32 = 7.0;
pub(crate) const HEIGHT: f32 = 13.0;

/// The width of the left ruler and the height of the top one, for a board of this `extent`.
pub(crate) fn thickness(extent: Vec2) -> Vec2 {
    let digits = (extent.max_elem() as u32).max(10).ilog10() + 1;
    vec2(digits as f32 * DIGIT_WIDTH + 4.0, HEIGHT)
}

/// Returns the part of the canvas that is left for the board. The rulers stay in sight while it is
/// zoomed, and have its own numbers however it is turned.
pub(crate) fn paint(canvas: &Canvas<'_>, puzzle: &Puzzle, frame: &Frame, marks: &Marks) -> Rect {
    let Canvas { painter, grid, palette } = canvas;
    let (area, thickness) = (painter.clip_rect(), thickness(super::extent(puzzle)));
    let board = grid.rect().expand(super::overhang(grid.cell));
    let inside = Rect::from_min_max(board.min.max(area.min + thickness), area.max);
    let top = inside.with_min_y(inside.top() - thickness.y).with_max_y(inside.top());
    let left = inside.with_min_x(inside.left() - thickness.x).with_max_x(inside.left());

    let shown = if frame.t > 0.0 { frame.next } else { frame.previous };
    if let Some(op) = marks.rotation.chosen.or(shown.and_then(Move::op)) {
        let square = grid.block((op.x, op.y), Vec2::splat(op.n as f32));
        let across = Rect::from_x_y_ranges(square.x_range(), top.y_range()).intersect(top);
        let down = Rect::from_x_y_ranges(left.x_range(), square.y_range()).intersect(left);
        for span in [across, down].into_iter().filter(Rect::is_positive) {
            painter.rect_filled(span, 4.0, palette.accent.gamma_multiply(0.2));
        }
    }

    // Numbers that would run into each other are left out.
    let spacing = thickness.x + 1.0;
    let stride =
        [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&it| it as f32 * grid.cell >= spacing);
    let along_screen = |cell| grid.orientation().transposed(cell);
    let pointed = marks.rotation.hovered.map(along_screen);
    let paint_number = |index: usize, place, is_pointed: bool| {
        let number = index + super::first_coordinate(puzzle);
        if number.is_multiple_of(stride.unwrap_or(200)) {
            let (font, color) = match is_pointed {
                true => (strong_font(FONT_SIZE), palette.link),
                false => (FontId::proportional(FONT_SIZE), palette.weak_text),
            };
            painter.text(place, Align2::CENTER_CENTER, number, font, color);
        }
    };
    let (columns, rows) = grid.visible(inside);
    for cell in columns.map(|column| grid.cell_in((column, 0))) {
        let (index, x) = (along_screen(cell).0, grid.center(cell).x);
        if top.x_range().contains(x) {
            paint_number(index, pos2(x, top.center().y), pointed.is_some_and(|it| it.0 == index));
        }
    }
    for cell in rows.map(|row| grid.cell_in((0, row))) {
        let (index, y) = (along_screen(cell).1, grid.center(cell).y);
        if left.y_range().contains(y) {
            paint_number(index, pos2(left.center().x, y), pointed.is_some_and(|it| it.1 == index));
        }
    }
    inside
}
