//! Sokoban in the window.

use egui::{CursorIcon, Key, Modifiers, PointerButton};

use super::{GameUi, Pointer};
use crate::draw::{self, Marks};
use crate::puzzle::{Move, Puzzle};
use crate::reading::counted;
use crate::sokoban::{Direction, Square};
use crate::workspace::{BoardView, Command, Overlay, ShownLine};

pub(super) const UI: GameUi = GameUi {
    name: "Sokoban",
    motto: "Sokoban: push every box onto a goal",
    rules: &RULES,
    invitation: "Play with the arrow keys, or drag a box",
    overlays: &[
        (Overlay::DeadSquares, "Dead squares", "Squares from which no box can reach a goal"),
        (Overlay::Corrals, "Corrals", "Floor that boxes shut off from the player"),
        (Overlay::Matching, "Box to goal", "The cheapest way to give each box its own goal"),
        (Overlay::PackingOrder, "Packing order", "An order in which the goals can be filled"),
    ],
    puzzle_ending: ".sok",
    moves_ending: "-moves.txt",
    card_width: 220.0,
    header_width: 900.0,
    facts: |puzzle| {
        let Puzzle::Sokoban(level) = puzzle else { return None };
        let boxes = counted(level.goals().len(), "box");
        Some(format!("{} × {} · {boxes}", level.width(), level.height()))
    },
    step_text: |moves, pushes| {
        let way = format!("{:?}", moves.last()?.direction()?).to_lowercase();
        Some(match moves.len() - 1 {
            0 if pushes => format!("push {way}"),
            0 => way,
            walk => format!("{}, push {way}", counted(walk, "move")),
        })
    },
    key,
    follow_pointer,
    settings_ui: |ui, settings| {
        ui.checkbox(&mut settings.shorten_moves, "Shorten moves before pushes")
            .on_hover_text("What “Shorten” reduces first");
    },
};

const RULES: [(&str, &str); 4] = [
    (
        "Rules",
        "Push every box onto a goal. The player walks left, up, right or down, and pushes one box \
         at a time into an empty square. A box cannot be pulled, so one wrong push may lose the \
         level. Fewer pushes and fewer moves are better.",
    ),
    (
        "Playing",
        "Move with the arrow keys or with W, A, S and D. During a replay, Left and Right step \
         through it instead. Click a square to walk there. Drag a box, or click it and then a \
         square, to push it there. Playing never changes a solution that you have.",
    ),
    (
        "When you are stuck",
        "Boxes turn red as soon as they are seen to be deadlocked. “Where did I go wrong?” goes \
         back to the last position that can be solved, and “Hint” makes the next push from there.",
    ),
    (
        "As text",
        "A level is written with # for a wall, @ for the player, $ for a box, a full stop for a \
         goal, * for a box on a goal and + for the player on one. Moves are the letters l, u, r \
         and d, in capitals for pushes.",
    ),
];

fn key(view: &BoardView, modifiers: Modifiers, key: Key) -> Option<Command> {
    let direction = match key {
        Key::Escape => return view.grabbed().map(|_| Command::Grab(None)),
        _ if !modifiers.is_none() => return None,
        Key::ArrowLeft | Key::ArrowRight if matches!(view.line(), ShownLine::Solution(_)) => {
            return None;
        }
        Key::ArrowLeft | Key::A => Direction::Left,
        Key::ArrowUp | Key::W => Direction::Up,
        Key::ArrowRight | Key::D => Direction::Right,
        Key::ArrowDown | Key::S => Direction::Down,
        _ => return None,
    };
    Some(Command::Move(Move::Sokoban(direction)))
}

/// A click on the floor walks there. A box is dragged, or clicked and then sent with a second
/// click.
fn follow_pointer<'a>(view: &'a BoardView, pointer: &mut Pointer<'_>, marks: &mut Marks<'a>) {
    let Pointer { response, grid, .. } = *pointer;
    let square = |(x, y): (usize, usize)| Square::new(x as u16, y as u16);
    let point = response.interact_pointer_pos().or(response.hover_pos());
    let pointed = point.and_then(|point| grid.cell_at(point)).map(square);
    let has_box = |square| view.sokoban().is_some_and(|(_, position)| position.has_box(square));
    let grabbed = view.grabbed();
    let destinations = grabbed.map_or(&[][..], |routes| routes.destinations());
    let target = pointed.filter(|square| destinations.contains(square));
    if response.drag_started_by(PointerButton::Primary) {
        let pressed = pointer.pressed_cell().map(square).filter(|&square| has_box(square));
        pointer.command = pressed.map(|square| Command::Grab(Some(square)));
    } else if response.clicked() || (response.drag_stopped() && grabbed.is_some()) {
        pointer.command = Some(match (target, pointed, grabbed) {
            (Some(target), ..) => Command::PushTo(target),
            (None, Some(square), None) if !has_box(square) => Command::WalkTo(square),
            (None, _, Some(routes)) if pointed == Some(routes.origin()) || !response.clicked() => {
                Command::Grab(None)
            }
            (None, ..) => Command::Grab(pointed),
        });
    }
    if pointed.is_some_and(has_box) || target.is_some() {
        response.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    let overlays = view.overlays();
    marks.sokoban = draw::sokoban::Marks {
        dead_squares: &overlays.dead_squares,
        corrals: &overlays.corrals,
        matching: &overlays.matching,
        packing_order: &overlays.packing_order,
        deadlocked: overlays.deadlock.as_ref().map_or(&[], |deadlock| &deadlock.boxes),
        losing_push: view.losing_push(),
        destinations,
        framed: [grabbed.map(|routes| routes.origin()), target],
    };
}
