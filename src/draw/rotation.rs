//! Paints a rotation board: loose cells, pairs as dominoes, and the square that is turning.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::emath::{GuiRounding, Rot2};
use egui::epaint::RectShape;
use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, lerp, pos2, vec2};
use engine::Move;
use engine::rotation::{Board, Op, Turn};

use super::{Canvas, Palette, strong_font};
use crate::timeline::Frame;

type Cell = (usize, usize);

/// Numbers smaller than this many pixels are only noise.
const SMALLEST_TEXT: f32 = 5.0;
/// From this size of cell on, in points, three digits can be read at their usual spacing.
const LARGEST_TIGHT: f32 = 32.0;

#[derive(Default)]
pub(crate) struct Marks {
    /// Tint each loose cell by how near its partner is.
    pub tint: bool,
    /// Link this cell to its partner.
    pub hovered: Option<Cell>,
    /// Outline this op in place of the last one.
    pub chosen: Option<Op>,
}

/// One loose cell, or the two cells of a pair.
struct Piece {
    first: Cell,
    last: Cell,
    fill: Color32,
    ink: Color32,
}

/// How a group of pieces is turned and shrunk about a point.
#[derive(Clone, Copy)]
struct Pose {
    pivot: Pos2,
    rotation: Rot2,
    scale: f32,
}

impl Pose {
    const REST: Self = Self { pivot: Pos2::ZERO, rotation: Rot2::IDENTITY, scale: 1.0 };

    /// A turning square shrinks a little, and further if its corners would leave `clip`.
    fn turning(square: Rect, turn: Turn, t: f32, clip: Rect) -> Self {
        let angle = FRAC_PI_2 * t * t * (3.0 - 2.0 * t);
        let spread = angle.cos() + angle.sin();
        let pivot = square.center();
        let room = (pivot - clip.min).min(clip.max - pivot).min_elem() / (square.width() / 2.0);
        let scale = lerp(1.0..=1.0 / spread, 0.35).min(room.max(1.0) / spread);
        let rotation = Rot2::from_angle(if turn == Turn::Clockwise { angle } else { -angle });
        Self { pivot, rotation, scale }
    }

    fn point(self, point: Pos2) -> Pos2 {
        self.pivot + self.rotation * (point - self.pivot) * self.scale
    }

    fn rect(self, rect: Rect, radius: f32, fill: Color32) -> RectShape {
        let rect = Rect::from_center_size(self.point(rect.center()), rect.size() * self.scale);
        RectShape::filled(rect, radius * self.scale, fill)
            .with_angle(self.rotation.angle())
            .with_round_to_pixels(false)
    }
}

/// The corners of the pieces. egui's own have twice the points that an eye can tell apart, and
/// the largest board has over two thousand.
struct Corners {
    radius: f32,
    /// From the centre of the top left arc to each of its points, clockwise.
    arc: Vec<Vec2>,
}

impl Corners {
    /// The arc strays from a circle by at most a third of a pixel.
    fn new(radius: f32, pixels_per_point: f32) -> Self {
        let steps = (radius * pixels_per_point).sqrt().ceil().max(1.0);
        let point = |step: u16| -radius * Vec2::angled(FRAC_PI_2 * f32::from(step) / steps);
        Self { radius, arc: (0..=steps as u16).map(point).collect() }
    }

    fn outline(&self, rect: Rect, pose: Pose) -> Vec<Pos2> {
        let inner = rect.shrink(self.radius);
        let mut points = Vec::with_capacity(4 * self.arc.len());
        for (center, towards) in [
            (inner.left_top(), Vec2::RIGHT),
            (inner.right_top(), Vec2::DOWN),
            (inner.right_bottom(), Vec2::LEFT),
            (inner.left_bottom(), Vec2::UP),
        ] {
            let turned = |offset: &Vec2| offset.x * towards - offset.y * towards.rot90();
            points.extend(self.arc.iter().map(|offset| pose.point(center + turned(offset))));
        }
        points
    }
}

pub(super) fn paint(canvas: &Canvas<'_>, board: &Board, frame: &Frame, marks: &Marks) {
    let Canvas { painter, grid, palette } = canvas;
    let (rim, radius) = ((grid.cell * 0.16).min(8.0), (grid.cell * 0.3).min(20.0));
    painter.rect_filled(grid.rect().expand(rim), radius, palette.tray);

    let next = frame.next.and_then(Move::op);
    let turning = next.filter(|_| frame.t > 0.0);
    let (lifted, resting): (Vec<_>, Vec<_>) = pieces(canvas, board, frame, marks.tint)
        .into_iter()
        .partition(|piece| turning.is_some_and(|op| op.contains(piece.first)));
    paint_pieces(canvas, board, &resting, Pose::REST);

    if let Some(op) = turning {
        let square = square_rect(canvas, op);
        let pose = Pose::turning(square, op.turn, frame.t, painter.clip_rect());
        let lift = (PI * frame.t).sin();
        let shadow = pose.rect(square, radius, palette.shadow.gamma_multiply(lift));
        painter.add(shadow.with_blur_width(grid.cell.min(40.0)));
        let stroke = Stroke::new(outline_width(canvas), palette.text);
        let plate = pose.rect(square, radius * 0.8, palette.tray);
        painter.add(RectShape { stroke, stroke_kind: StrokeKind::Outside, ..plate });
        paint_pieces(canvas, board, &lifted, pose);
    } else {
        if let Some(op) = next {
            paint_dashes(canvas, op);
        }
        if let Some(op) = marks.chosen.or(frame.previous.and_then(Move::op)) {
            paint_outline(canvas, op);
        }
    }
    if let Some(cell) = marks.hovered.filter(|_| turning.is_none()) {
        paint_link(canvas, board, cell);
    }
}

fn distance(a: Cell, b: Cell) -> usize {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

pub(super) fn thumbnail_color(board: &Board, (x, y): Cell, palette: &Palette) -> Color32 {
    let beside = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
    let is_partner = |&cell: &Cell| {
        cell.0.max(cell.1) < board.size() && board.value(cell) == board.value((x, y))
    };
    if beside.iter().any(is_partner) { palette.pair[0] } else { palette.border }
}

fn pieces(canvas: &Canvas<'_>, board: &Board, frame: &Frame, tint: bool) -> Vec<Piece> {
    let palette = canvas.palette;
    let turning = frame.next.and_then(Move::op).filter(|_| frame.t > 0.0);
    let undo = frame.previous.and_then(Move::op).map(Op::inverse);
    let mut pieces = Vec::new();
    for [a, b] in board.couples() {
        let paired_after = |op: Op| distance(op.carry(a), op.carry(b)) == 1;
        let paired = distance(a, b) == 1;
        let torn = turning.is_some_and(|op| op.contains(a) != op.contains(b));
        let loose = |a: Cell, b: Cell| {
            let nearness = if tint { 2.0 / distance(a, b).max(2) as f32 } else { 0.0 };
            palette.cell.lerp_to_gamma(palette.accent, 0.5 * nearness)
        };
        let joined = |a: Cell, b: Cell| palette.pair[usize::from(a.0 == b.0)];
        let (end_a, end_b) = turning.map_or((a, b), |op| (op.carry(a), op.carry(b)));
        if paired && !torn {
            let fresh = undo.is_some_and(|op| !paired_after(op));
            let from = if fresh { palette.fresh_pair } else { joined(a, b) };
            let fill = from.lerp_to_gamma(joined(end_a, end_b), frame.t);
            pieces.push(Piece { first: a, last: b, fill, ink: palette.on_strong });
            continue;
        }
        // A pair flashes as it breaks, and a pair in the making lights up before it lands.
        let (flash, strength) = match (paired, turning.is_some_and(paired_after)) {
            (true, true) => (joined(a, b), 1.0),
            (true, false) => (palette.bad, (3.0 - 3.0 * frame.t).min(1.0)),
            (false, true) => (palette.fresh_pair, (3.0 * frame.t).min(1.0)),
            (false, false) => (palette.cell, 0.0),
        };
        let fill = loose(a, b).lerp_to_gamma(loose(end_a, end_b), frame.t);
        let fill = fill.lerp_to_gamma(flash, strength);
        let ink = if strength > 0.5 { palette.on_strong } else { palette.text };
        pieces.extend([a, b].map(|cell| Piece { first: cell, last: cell, fill, ink }));
    }
    pieces
}

fn paint_pieces(canvas: &Canvas<'_>, board: &Board, pieces: &[Piece], pose: Pose) {
    let Canvas { painter, grid, .. } = canvas;
    let gap = (grid.cell * 0.04).clamp(0.5, 3.0);
    let scale = painter.pixels_per_point();
    let [single, double] = [0.14, 0.28].map(|roundness| Corners::new(grid.cell * roundness, scale));
    painter.extend(pieces.iter().map(|piece| {
        let rect = grid.cell_rect(piece.first).union(grid.cell_rect(piece.last)).shrink(gap);
        let corners = if piece.first == piece.last { &single } else { &double };
        let outline = corners.outline(rect.round_to_pixels(scale), pose);
        Shape::convex_polygon(outline, piece.fill, Stroke::NONE)
    }));
    let Some(format) = number_format(canvas, board, pose.scale) else { return };
    // Partners follow each other, and share the layout of their number.
    for alike in pieces.chunk_by(|a, b| board.value(a.first) == board.value(b.first)) {
        let value = board.value(alike[0].first).to_string();
        let galley = painter.layout_job(LayoutJob::single_section(value, format.clone()));
        for piece in alike {
            let count = if piece.first == piece.last { 1 } else { 2 };
            for &cell in &[piece.first, piece.last][..count] {
                let center = pose.point(grid.center(cell));
                let corner = Align2::CENTER_CENTER.anchor_size(center, galley.size()).min;
                painter.galley(corner, galley.clone(), piece.ink);
            }
        }
    }
}

/// The font in which the longest number fits its cell. It has only two sizes during a turn, since
/// each new size costs a new layout of every number.
fn number_format(canvas: &Canvas<'_>, board: &Board, scale: f32) -> Option<TextFormat> {
    let largest = board.rows().flatten().max().copied().unwrap_or(0);
    let digits = largest.checked_ilog10().unwrap_or(0) + 1;
    // In small cells the digits are set close and from edge to edge, so that they can be taller.
    let is_tight = canvas.grid.cell < LARGEST_TIGHT;
    let (room, spacing) = if is_tight { (1.33, -0.045) } else { (1.2, 0.0) };
    let share = (room / digits as f32).min(0.46) * if scale < 0.86 { 0.8 } else { 1.0 };
    let size = (canvas.grid.cell * share * 2.0).round() / 2.0;
    (size * canvas.painter.pixels_per_point() >= SMALLEST_TEXT).then(|| TextFormat {
        extra_letter_spacing: spacing * size,
        // The colour comes later, so that one cached layout serves every shade.
        ..TextFormat::simple(strong_font(size), Color32::PLACEHOLDER)
    })
}

fn square_rect(canvas: &Canvas<'_>, op: Op) -> Rect {
    canvas.grid.block((op.x, op.y), Vec2::splat(op.n as f32))
}

fn outline_width(canvas: &Canvas<'_>) -> f32 {
    (canvas.grid.cell * 0.07).clamp(2.0, 4.0)
}

/// Hints at the square that turns next.
fn paint_dashes(canvas: &Canvas<'_>, op: Op) {
    let Rect { min, max } = square_rect(canvas, op);
    let corners = [min, pos2(max.x, min.y), max, pos2(min.x, max.y), min];
    let stroke = Stroke::new(outline_width(canvas) * 0.75, canvas.palette.weak_text);
    canvas.painter.extend(Shape::dashed_line(&corners, stroke, 6.0, 5.0));
}

/// Frames the op's square, with an arrowhead on each side that points the way it turns.
fn paint_outline(canvas: &Canvas<'_>, op: Op) {
    let Canvas { painter, grid, palette } = canvas;
    let square = square_rect(canvas, op);
    let width = outline_width(canvas);
    for stroke in [(width * 1.5, palette.tray), (width, palette.text)] {
        painter.rect_stroke(square, grid.cell * 0.18, stroke, StrokeKind::Middle);
    }
    let size = super::overhang(grid.cell);
    // An arrowhead lies where four cells meet, and so covers no number.
    let aside = (op.n % 2) as f32 * grid.cell / 2.0;
    for outward in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
        let clockwise = vec2(-outward.y, outward.x);
        let middle = square.center() + outward * square.width() / 2.0 + clockwise * aside;
        let ahead = size * if op.turn == Turn::Clockwise { clockwise } else { -clockwise };
        let (back, wing) = (middle - ahead * 0.8, ahead.rot90());
        let corners = vec![middle + ahead, back - wing, back + wing];
        painter.add(Shape::convex_polygon(corners, palette.text, (1.0, palette.tray)));
    }
}

fn paint_link(canvas: &Canvas<'_>, board: &Board, cell: Cell) {
    let Canvas { painter, grid, palette } = canvas;
    let Some([a, b]) = board.couples().into_iter().find(|couple| couple.contains(&cell)) else {
        return;
    };
    let stroke = Stroke::new(outline_width(canvas), palette.link);
    let (from, to, radius) = (grid.center(a), grid.center(b), grid.cell * 0.5);
    let along = (to - from).normalized() * radius;
    painter.line_segment([from + along, to - along], stroke);
    painter.circle_stroke(from, radius, stroke);
    painter.circle_stroke(to, radius, stroke);
}
