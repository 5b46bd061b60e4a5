//! What moves: boxes and the player.

use egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use engine::sokoban::Direction;

use super::skin::{Skin, Sprites, Tile};
use crate::draw::Canvas;

/// In cells smaller than this, in points, a piece is one plain shape.
const SMALLEST_DETAILED: f32 = 14.0;
/// The player is ringed when the level is at least this many squares long, and its cells are
/// smaller than so many points.
const SHORTEST_RINGED: f32 = 25.0;
const LARGEST_RINGED: f32 = 26.0;

/// Where a piece is at one instant.
#[derive(Clone, Copy)]
pub(super) struct Sliding {
    pub center: Pos2,
    /// Runs from 0 to 1 as the piece slides onto a goal.
    pub on_goal: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Player {
    pub place: Sliding,
    /// On the screen.
    pub facing: Option<Direction>,
}

/// Each of the `boxes` comes with whether it is deadlocked.
pub(super) fn paint(
    canvas: &Canvas<'_>,
    boxes: impl Iterator<Item = (Sliding, bool)>,
    player: Player,
) {
    for (place, is_deadlocked) in boxes {
        paint_box(canvas, place, is_deadlocked);
    }
    paint_player(canvas, player);
}

pub(super) fn paint_with(
    canvas: &Canvas<'_>,
    skin: &Skin,
    boxes: impl Iterator<Item = (Sliding, bool)>,
    Player { place, facing }: Player,
) {
    let Canvas { painter, grid, palette } = canvas;
    let square = |place: Sliding| Rect::from_center_size(place.center, Vec2::splat(grid.cell));
    let (mut sprites, mut deadlocked) = (Sprites::default(), Vec::new());
    for (place, is_deadlocked) in boxes {
        sprites.add(Tile::Box { on_goal: place.on_goal > 0.5 }, square(place));
        deadlocked.extend(is_deadlocked.then_some(place));
    }
    sprites.add(Tile::Player { facing, on_goal: place.on_goal > 0.5 }, square(place));
    sprites.paint(painter, skin);
    for place in deadlocked {
        let body = square(place).shrink(grid.cell * 0.08);
        painter.rect_filled(body, grid.cell * 0.13, palette.bad.gamma_multiply(0.75));
        paint_exclamation(canvas, place.center);
    }
}

/// A ring of one size at every zoom, which leads the eye to the player on a large level.
pub(super) fn paint_beacon(canvas: &Canvas<'_>, center: Pos2) {
    let Canvas { painter, grid, palette } = canvas;
    if grid.cell < LARGEST_RINGED && grid.rect().size().max_elem() >= SHORTEST_RINGED * grid.cell {
        let radius = (grid.cell * 0.55).max(9.5);
        painter.circle_stroke(center, radius - 0.5, (3.5, palette.floor[0]));
        painter.circle_stroke(center, radius, (2.5, palette.link));
    }
}

fn paint_exclamation(canvas: &Canvas<'_>, center: Pos2) {
    let Canvas { painter, grid, .. } = canvas;
    let at = |y: f32| center + vec2(0.0, y * grid.cell);
    painter.line_segment([at(-0.21), at(0.06)], (grid.cell * 0.08, Color32::WHITE));
    painter.circle_filled(at(0.17), grid.cell * 0.055, Color32::WHITE);
}

fn shaded(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(Color32::BLACK, amount)
}

/// The three kinds of box differ in their emblem as well as their colour.
pub(super) fn paint_box(canvas: &Canvas<'_>, place: Sliding, deadlocked: bool) {
    let Sliding { center, on_goal: packed } = place;
    let Canvas { painter, grid, palette } = canvas;
    let cell = grid.cell;
    let body = Rect::from_center_size(center, Vec2::splat(cell * 0.84));
    if !painter.clip_rect().intersects(body) {
        return;
    }
    let color = palette.loose_box.lerp_to_gamma(palette.packed_box, packed);
    let color = if deadlocked { palette.bad } else { color };
    if cell < SMALLEST_DETAILED {
        painter.rect_filled(body, cell * 0.13, color);
        return;
    }
    let lid = body.with_max_y(body.max.y - cell * 0.09);
    painter.rect_filled(body.with_min_y(center.y - cell * 0.1), cell * 0.13, shaded(color, 0.26));
    painter.rect_filled(lid, cell * 0.13, color);
    let at = |x: f32, y: f32| lid.center() + vec2(x, y) * cell;
    let white = Stroke::new(cell * 0.08, Color32::WHITE);
    if deadlocked {
        paint_exclamation(canvas, lid.center());
    } else if packed > 0.5 {
        painter.line(vec![at(-0.18, 0.01), at(-0.05, 0.14), at(0.19, -0.13)], white);
    } else {
        let groove = Stroke::new((cell * 0.04).max(1.0), shaded(color, 0.2));
        let panel = lid.shrink(cell * 0.14);
        let brace = panel.shrink(cell * 0.015);
        painter.rect_stroke(panel, cell * 0.04, groove, StrokeKind::Middle);
        painter.line_segment([brace.left_top(), brace.right_bottom()], groove);
        painter.line_segment([brace.right_top(), brace.left_bottom()], groove);
    }
}

/// A round porter whose eyes and hands go the way that it faces. It hides a goal that it stands on,
/// so it gets the goal's ring.
pub(super) fn paint_player(canvas: &Canvas<'_>, Player { place, facing }: Player) {
    let Sliding { center, on_goal } = place;
    let facing = super::unit(facing.unwrap_or(Direction::Down));
    let Canvas { painter, grid, palette } = canvas;
    let cell = grid.cell;
    if cell < SMALLEST_DETAILED {
        painter.circle_filled(center, (cell * 0.45).max(1.5), palette.player);
        return;
    }
    if on_goal > 0.0 {
        let color = palette.packed_box.gamma_multiply(on_goal);
        painter.circle(center, cell * 0.42, color.gamma_multiply(0.25), (cell * 0.05, color));
    }
    let (ahead, aside) = (facing * cell, facing.rot90() * cell);
    let shadow = palette.shadow.gamma_multiply(0.4);
    let feet = center + vec2(0.0, cell * 0.27);
    painter.add(Shape::ellipse_filled(feet, vec2(0.3, 0.14) * cell, shadow));
    for side in [-1.0, 1.0] {
        let hand = center + ahead * 0.3 + aside * side * 0.24;
        painter.circle_filled(hand, cell * 0.1, shaded(palette.player, 0.25));
    }
    painter.circle_filled(center, cell * 0.34, palette.player);
    for side in [-1.0, 1.0] {
        let eye = center + ahead * 0.09 + vec2(side * 0.115, -0.04) * cell;
        painter.circle_filled(eye, cell * 0.095, Color32::WHITE);
        painter.circle_filled(eye + ahead * 0.035, cell * 0.05, shaded(palette.player, 0.8));
    }
}
