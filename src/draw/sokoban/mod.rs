//! Paints a Sokoban level from shapes alone, so that it is sharp at any size.

mod draft;
mod pieces;
mod scenery;

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

pub(crate) use draft::Sheet;
use scenery::Scenery;

use super::{Canvas, Palette, strong_font};
use crate::timeline::Frame;
use engine::Move;
use engine::sokoban::{Direction, Level, Position, Square};

/// The marks that explain a position, or guide the mouse.
#[derive(Default)]
pub(crate) struct Marks<'a> {
    /// From these no box can reach a goal.
    pub dead_squares: &'a [Square],
    /// Floor that boxes shut off from the player.
    pub corrals: &'a [Square],
    /// Each box with the goal that it is matched to.
    pub matching: &'a [(Square, Square)],
    /// The goals, in an order in which they can be filled.
    pub packing_order: &'a [Square],
    /// Boxes that can no longer all reach goals.
    pub deadlocked: &'a [Square],
    /// The push that lost the level.
    pub losing_push: Option<(Square, Direction)>,
    /// In reverse play, where the boxes must go.
    pub start_squares: &'a [Square],
    /// Where the box in hand can go.
    pub destinations: &'a [Square],
    /// Framed: the box in hand and the square under the pointer.
    pub framed: [Option<Square>; 2],
}

pub(super) fn paint(
    canvas: &Canvas<'_>,
    level: &Level,
    position: &Position,
    frame: &Frame,
    marks: &Marks<'_>,
) {
    let is_floor = &|square| level.is_floor(square);
    let is_wall = &|square| level.is_wall(square);
    Scenery { canvas, is_floor, is_wall, is_goal: &|square| level.is_goal(square) }.paint();
    paint_floor_marks(canvas, marks);

    let next = frame.next.and_then(Move::direction).filter(|_| frame.t > 0.0);
    let shift = next.map_or(Vec2::ZERO, unit) * frame.t * canvas.grid.cell;
    let pushed = next.map(|way| (position.player().step(way), way));
    let packed = |square: Square| f32::from(level.is_goal(square));
    for &square in position.boxes().iter().chain(level.ornament_boxes()) {
        let (center, packed) = match pushed {
            Some((from, way)) if from == square => {
                let packed = egui::lerp(packed(from)..=packed(from.step(way)), frame.t);
                (center(canvas, square) + shift, packed)
            }
            _ => (center(canvas, square), packed(square)),
        };
        pieces::paint_box(canvas, center, packed, marks.deadlocked.contains(&square));
    }
    let facing =
        next.or(frame.previous.or(frame.next).and_then(Move::direction)).unwrap_or(Direction::Down);
    let player = position.player();
    let on_goal =
        egui::lerp(packed(player)..=packed(next.map_or(player, |way| player.step(way))), frame.t);
    pieces::paint_player(canvas, center(canvas, player) + shift, unit(facing), on_goal);
    paint_top_marks(canvas, marks);
}

pub(super) fn thumbnail_color(
    level: &Level,
    (x, y): (usize, usize),
    palette: &Palette,
) -> Option<Color32> {
    let square = Square::new(x as u16, y as u16);
    Some(match (level.start().has_box(square), level.is_goal(square)) {
        _ if level.is_wall(square) => palette.wall,
        _ if square == level.start().player() => palette.player,
        (true, true) => palette.packed_box,
        (true, false) => palette.loose_box,
        (false, true) => palette.floor[0].lerp_to_gamma(palette.packed_box, 0.5),
        (false, false) => return level.is_floor(square).then_some(palette.floor[0]),
    })
}

/// The middle of the player, in cells from the board's corner.
pub(crate) fn player_place(position: &Position, frame: &Frame) -> Vec2 {
    let Square { x, y } = position.player();
    let shift = frame.next.and_then(Move::direction).map_or(Vec2::ZERO, unit) * frame.t;
    vec2(x.into(), y.into()) + Vec2::splat(0.5) + shift
}

fn unit(direction: Direction) -> Vec2 {
    let (x, y) = direction.offset();
    vec2(x.into(), y.into())
}

fn rect(canvas: &Canvas<'_>, square: Square) -> Rect {
    canvas.grid.cell_rect((square.x.into(), square.y.into()))
}

fn center(canvas: &Canvas<'_>, square: Square) -> Pos2 {
    rect(canvas, square).center()
}

fn paint_floor_marks(canvas: &Canvas<'_>, marks: &Marks<'_>) {
    let Canvas { painter, grid, palette } = canvas;
    for &square in marks.corrals {
        painter.rect_filled(rect(canvas, square), 0.0, palette.corral.gamma_multiply(0.25));
    }
    let stroke = Stroke::new((grid.cell * 0.045).max(1.0), palette.bad.gamma_multiply(0.55));
    for &square in marks.dead_squares {
        let cross = rect(canvas, square).shrink(grid.cell * 0.39);
        painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
        painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
    }
    for &square in marks.start_squares {
        let frame = rect(canvas, square).shrink(grid.cell * 0.02);
        let stroke = ((grid.cell * 0.05).max(1.0), palette.loose_box);
        painter.rect_stroke(frame, grid.cell * 0.16, stroke, StrokeKind::Inside);
    }
    for &square in marks.destinations {
        let spot = rect(canvas, square).shrink(grid.cell * 0.08);
        painter.rect_filled(spot, grid.cell * 0.14, palette.accent.gamma_multiply(0.22));
    }
}

fn paint_top_marks(canvas: &Canvas<'_>, marks: &Marks<'_>) {
    let Canvas { painter, grid, palette } = canvas;
    let width = (grid.cell * 0.05).max(1.5);
    for &(from, to) in marks.matching.iter().filter(|(from, to)| from != to) {
        paint_arrow(canvas, [center(canvas, from), center(canvas, to)], width, palette.accent);
    }
    let radius = (grid.cell * 0.19).max(6.0);
    for (index, &goal) in marks.packing_order.iter().enumerate() {
        let badge = rect(canvas, goal).right_top() + vec2(-radius, radius);
        let font = strong_font((radius * 1.15).round());
        painter.circle_filled(badge, radius, palette.text);
        painter.text(badge, Align2::CENTER_CENTER, index + 1, font, palette.panel);
    }
    if let Some((square, way)) = marks.losing_push {
        let ends = [center(canvas, square), center(canvas, square.step(way))];
        paint_arrow(canvas, ends, width * 2.0, palette.bad);
    }
    for square in marks.framed.into_iter().flatten() {
        let stroke = (width, palette.accent);
        painter.rect_stroke(rect(canvas, square), grid.cell * 0.18, stroke, StrokeKind::Inside);
    }
}

fn paint_arrow(canvas: &Canvas<'_>, [from, to]: [Pos2; 2], width: f32, color: Color32) {
    let ahead = (to - from).normalized() * width * 3.5;
    let (neck, wing) = (to - ahead, ahead.rot90() * 0.55);
    canvas.painter.circle_filled(from, width * 1.1, color);
    canvas.painter.line_segment([from, neck + ahead * 0.1], (width, color));
    let head = vec![to, neck - wing, neck + wing];
    canvas.painter.add(Shape::convex_polygon(head, color, Stroke::NONE));
}
