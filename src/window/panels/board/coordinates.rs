//! The numbers of the columns and rows, along the board's top and left.

use egui::{Align2, FontId, Rect, pos2};
use engine::rotation::Op;

use crate::draw::Canvas;

/// The depth of each strip of numbers, in points.
pub const DEPTH: f32 = 22.0;

/// The numbers count from `first`, and stay in sight while the board is zoomed. The columns and
/// rows of the `marked` op stand out.
pub fn paint(canvas: &Canvas<'_>, first: usize, marked: Option<Op>) {
    let Canvas { painter, grid, palette } = canvas;
    let (area, board) = (painter.clip_rect(), grid.rect());
    let corner = board.min.max(area.min + egui::Vec2::splat(DEPTH));
    let top = Rect::from_x_y_ranges(area.x_range(), corner.y - DEPTH..=corner.y);
    let left = Rect::from_x_y_ranges(corner.x - DEPTH..=corner.x, area.y_range());
    // The strips are filled only over a zoomed board, so as not to hide a turning square.
    for strip in [top, left].into_iter().filter(|_| corner != board.min) {
        painter.rect_filled(strip, 0.0, palette.backdrop);
    }
    if let Some(Op { x, y, n, .. }) = marked {
        let square = grid.block((x, y), egui::Vec2::splat(n as f32));
        let across = Rect::from_x_y_ranges(square.x_range(), top.y_range().shrink(4.0));
        let down = Rect::from_x_y_ranges(left.x_range().shrink(3.0), square.y_range());
        for span in [across, down] {
            painter.rect_filled(span, 4.0, palette.accent.gamma_multiply(0.2));
        }
    }
    // Numbers that would run into each other are left out.
    let stride = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&it| it as f32 * grid.cell >= 20.0);
    let is_named = |index: &usize| (index + first).is_multiple_of(stride.unwrap_or(200));
    let (columns, rows) = grid.visible(Rect::from_min_max(corner, area.max));
    let columns =
        columns.filter(is_named).map(|x| (x, pos2(grid.center((x, 0)).x, top.center().y)));
    let rows = rows.filter(is_named).map(|y| (y, pos2(left.center().x, grid.center((0, y)).y)));
    for (index, place) in columns.chain(rows).filter(|(_, at)| at.x >= corner.x || at.y >= corner.y)
    {
        let font = FontId::proportional(11.0);
        painter.text(place, Align2::CENTER_CENTER, index + first, font, palette.weak_text);
    }
}
