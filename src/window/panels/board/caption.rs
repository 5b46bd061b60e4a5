//! A small tag that says what the pointer is on, or what the board shows. It takes no room.

use egui::{Align2, Pos2, Rect, vec2};

use crate::draw::{self, Canvas, strong_font};

/// The tag lies under the board or beside it if there is room. Otherwise it lies on the board's
/// lower edge, or on the upper one while the `pointer` is near.
pub fn paint(canvas: &Canvas<'_>, text: String, pointer: Option<Pos2>) {
    let Canvas { painter, grid, palette } = canvas;
    let galley = painter.layout_no_wrap(text, strong_font(11.5), palette.panel);
    let (padding, room) = (vec2(9.0, 3.0), painter.clip_rect());
    let tag_at = |align: Align2, point| align.anchor_size(point, galley.size() + 2.0 * padding);
    let around = grid.rect().expand(draw::overhang(grid.cell) + 2.0);
    let shown = grid.rect().intersect(room);
    let places = [
        tag_at(Align2::CENTER_TOP, around.center_bottom()),
        tag_at(Align2::LEFT_TOP, around.right_top() + vec2(4.0, 4.0)),
        tag_at(Align2::CENTER_BOTTOM, shown.center_bottom()),
    ];
    let hides_pointer = |tag: &Rect| {
        tag.intersects(shown) && pointer.is_some_and(|it| tag.expand(grid.cell).contains(it))
    };
    let tag = places.into_iter().find(|tag| room.contains_rect(*tag) && !hides_pointer(tag));
    let tag = tag.unwrap_or(tag_at(Align2::CENTER_TOP, shown.center_top()));
    painter.rect_filled(tag, tag.height() / 2.0, palette.text);
    painter.galley(tag.min + padding, galley, palette.panel);
}
