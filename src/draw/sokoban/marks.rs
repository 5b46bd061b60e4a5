//! What explains a position, or guides the mouse.

use egui::{Align2, Color32, Mesh, Pos2, Shape, Stroke, StrokeKind, vec2};
use engine::sokoban::analysis::Deadlock;
use engine::sokoban::{Direction, Square};

use super::{center, rect};
use crate::draw::{Canvas, strong_font};

/// In cells smaller than this, in points, the player's reach is a tint in place of dots.
const SMALLEST_DOTTED: f32 = 12.0;

/// What explains a position. The list of an overlay that is switched off is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlays {
    /// From these no box can reach a goal.
    pub dead_squares: Vec<Square>,
    /// Floor that boxes shut off from the player.
    pub corrals: Vec<Square>,
    /// Where the player can walk to, in reading order.
    pub reach: Vec<Square>,
    /// Each box with the goal that it is matched to.
    pub matching: Vec<(Square, Square)>,
    /// The goals, in an order in which they can be filled from the level's start.
    pub packing_order: Vec<Square>,
    pub deadlock: Option<Deadlock>,
    /// The push that lost the level.
    pub losing_push: Option<(Square, Direction)>,
    /// In reverse play, where the boxes must go.
    pub start_squares: Vec<Square>,
}

#[derive(Default)]
pub(crate) struct Marks<'a> {
    pub overlays: Option<&'a Overlays>,
    /// Where the box in hand can go.
    pub destinations: &'a [Square],
    /// Framed: the box in hand and the square under the pointer.
    pub framed: [Option<Square>; 2],
}

impl Marks<'_> {
    pub(super) fn is_deadlocked(&self, square: Square) -> bool {
        let deadlock = self.overlays.and_then(|overlays| overlays.deadlock.as_ref());
        deadlock.is_some_and(|deadlock| deadlock.boxes.contains(&square))
    }

    pub(super) fn paint_under_pieces(&self, canvas: &Canvas<'_>) {
        let Canvas { painter, grid, palette } = canvas;
        if let Some(overlays) = self.overlays {
            paint_tint(canvas, &overlays.corrals, palette.corral.gamma_multiply(0.25));
            paint_reach(canvas, &overlays.reach);
            paint_dead_squares(canvas, &overlays.dead_squares);
            for &square in &overlays.start_squares {
                let frame = rect(canvas, square).shrink(grid.cell * 0.02);
                let stroke = ((grid.cell * 0.05).max(1.0), palette.loose_box);
                painter.rect_stroke(frame, grid.cell * 0.16, stroke, StrokeKind::Inside);
            }
        }
        let (fill, rim) = (palette.accent.gamma_multiply(0.25), palette.accent.gamma_multiply(0.6));
        for &square in self.destinations {
            let spot = rect(canvas, square).shrink(grid.cell * 0.08);
            painter.rect(spot, grid.cell * 0.14, fill, (1.0, rim), StrokeKind::Inside);
        }
    }

    pub(super) fn paint_over_pieces(&self, canvas: &Canvas<'_>) {
        let Canvas { painter, grid, palette } = canvas;
        let width = (grid.cell * 0.05).max(1.5);
        if let Some(overlays) = self.overlays {
            for &(from, to) in overlays.matching.iter().filter(|(from, to)| from != to) {
                let ends = [center(canvas, from), center(canvas, to)];
                paint_arrow(canvas, ends, width, palette.accent);
            }
            paint_packing_order(canvas, &overlays.packing_order);
            if let Some((square, way)) = overlays.losing_push {
                let ends = [center(canvas, square), center(canvas, square.step(way))];
                paint_arrow(canvas, ends, width * 2.0, palette.bad);
            }
        }
        for square in self.framed.into_iter().flatten() {
            let stroke = (width, palette.accent);
            painter.rect_stroke(rect(canvas, square), grid.cell * 0.18, stroke, StrokeKind::Inside);
        }
    }
}

/// Squares that follow each other in a row are tinted as one, which keeps large levels quick.
fn paint_tint(canvas: &Canvas<'_>, squares: &[Square], color: Color32) {
    let mut mesh = Mesh::default();
    for run in squares.chunk_by(|a, b| a.step(Direction::Right) == *b) {
        mesh.add_colored_rect(rect(canvas, run[0]).union(rect(canvas, run[run.len() - 1])), color);
    }
    if !mesh.is_empty() {
        canvas.painter.add(mesh);
    }
}

pub(super) fn paint_dead_squares(canvas: &Canvas<'_>, squares: &[Square]) {
    let Canvas { painter, grid, palette } = canvas;
    let stroke = Stroke::new((grid.cell * 0.045).max(1.0), palette.bad.gamma_multiply(0.7));
    for &square in squares {
        let cross = rect(canvas, square).shrink(grid.cell * 0.39);
        painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
        painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
    }
}

/// Each dot has a rim in the floor's colour, to show on any skin.
fn paint_reach(canvas: &Canvas<'_>, squares: &[Square]) {
    let Canvas { painter, grid, palette } = canvas;
    if grid.cell < SMALLEST_DOTTED {
        return paint_tint(canvas, squares, palette.player.gamma_multiply(0.35));
    }
    let (radius, clip) = ((grid.cell * 0.06).max(2.0), painter.clip_rect());
    let places = squares.iter().map(|&it| center(canvas, it)).filter(|&it| clip.contains(it));
    painter.extend(places.flat_map(|place| {
        let rim = Shape::circle_filled(place, radius + 1.0, palette.floor[0]);
        [rim, Shape::circle_filled(place, radius, palette.player)]
    }));
}

fn paint_packing_order(canvas: &Canvas<'_>, goals: &[Square]) {
    let Canvas { painter, grid, palette } = canvas;
    let radius = (grid.cell * 0.19).max(6.0);
    for (index, &goal) in goals.iter().enumerate() {
        let badge = rect(canvas, goal).right_top() + vec2(-radius, radius);
        let font = strong_font((radius * 1.15).round());
        painter.circle_filled(badge, radius, palette.text);
        painter.text(badge, Align2::CENTER_CENTER, index + 1, font, palette.panel);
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
