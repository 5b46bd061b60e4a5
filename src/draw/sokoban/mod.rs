//! Paints a Sokoban level: from shapes, which are sharp at any size, or with a skin.

mod draft;
mod marks;
mod pieces;
mod scenery;
pub(crate) mod skin;

use egui::{Color32, Pos2, Rect, Vec2, lerp, vec2};

pub(crate) use draft::Sheet;
pub(crate) use marks::{Marks, Overlays};
use pieces::{Player, Sliding};
use scenery::Scenery;

use super::{Canvas, Palette};
use crate::timeline::Frame;
use engine::Move;
use engine::sokoban::{Direction, Level, Position, Square};

/// In cells smaller than this, in points, nothing can be made out in a skin, so shapes are drawn.
const SMALLEST_SKINNED: f32 = 6.0;

pub(super) fn paint(
    canvas: &Canvas<'_>,
    level: &Level,
    position: &Position,
    frame: &Frame,
    marks: &super::Marks<'_>,
) {
    let grid = canvas.grid;
    let (skin, marks) = (marks.skin.filter(|_| grid.cell >= SMALLEST_SKINNED), &marks.sokoban);
    // Walls have their relief at the bottom however the level is turned, so scenery is laid out by
    // the screen's columns and rows.
    let square_in = |place: Square| {
        let (x, y) = grid.cell_in((place.x.into(), place.y.into()));
        Square::new(x as u16, y as u16)
    };
    let scenery = Scenery {
        canvas: &Canvas { grid: grid.oriented(super::Orientation::UPRIGHT), ..*canvas },
        is_floor: &|place| level.is_floor(square_in(place)),
        is_wall: &|place| level.is_wall(square_in(place)),
        is_goal: &|place| level.is_goal(square_in(place)),
    };
    match skin {
        Some(skin) => scenery.paint_with(skin),
        None => scenery.paint(),
    }
    marks.paint_under_pieces(canvas);

    let next = frame.next.and_then(Move::direction).filter(|_| frame.t > 0.0);
    let slide = |from: Square, way: Option<Direction>| {
        let to = way.map_or(from, |way| from.step(way));
        let on_goal = |square: Square| f32::from(level.is_goal(square));
        Sliding {
            center: center(canvas, from).lerp(center(canvas, to), frame.t),
            on_goal: lerp(on_goal(from)..=on_goal(to), frame.t),
        }
    };
    let boxes = position.boxes().iter().chain(level.ornament_boxes()).map(|&square| {
        let push = next.filter(|&way| position.player().step(way) == square);
        (slide(square, push), marks.is_deadlocked(square))
    });
    let facing = next.or(frame.previous.or(frame.next).and_then(Move::direction));
    let facing = facing.map(|way| grid.orientation().way_on_screen(way));
    let player = Player { place: slide(position.player(), next), facing };
    match skin {
        Some(skin) => pieces::paint_with(canvas, skin, boxes, player),
        None => pieces::paint(canvas, boxes, player),
    }
    marks.paint_over_pieces(canvas);
    pieces::paint_beacon(canvas, player.place.center);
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
