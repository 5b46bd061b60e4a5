//! Sokoban in the window.

use egui::{CursorIcon, PointerButton};
use engine::sokoban::{Direction, Square, Step, lurd};
use engine::{Puzzle, State};

use super::{GameUi, OverlayUi, Pointer};
use crate::draw::{self, Marks};
use crate::window::session::{BoardCommand, BoardView, HandMove, Overlay};
use crate::window::text::counted;
use crate::window::widgets::icons::Icon;

pub const UI: GameUi = GameUi {
    name: msg!("Sokoban"),
    motto: msg!("Sokoban: push every box onto a goal"),
    rules: &RULES,
    invitation: msg!("Play with the arrow keys, or drag a box"),
    overlays: &OVERLAYS,
    colors: |_| Vec::new(),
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
        let way = match moves.last()?.direction()? {
            Direction::Left => tr!("left"),
            Direction::Up => tr!("up"),
            Direction::Right => tr!("right"),
            Direction::Down => tr!("down"),
        };
        Some(match moves.len() - 1 {
            0 if pushes => tr!("push {way}", way),
            0 => way.to_owned(),
            walk => tr!("{moves}, push {way}", moves = counted(walk, "move"), way),
        })
    },
    letter: Some(|step, pushes| {
        let kind = if pushes { Step::Push } else { Step::Walk };
        step.direction().map_or('?', |direction| lurd::letter(direction, kind))
    }),
    focus: |frame| {
        let State::Sokoban(position) = &frame.state else { return None };
        Some(draw::sokoban::player_place(position, frame))
    },
    follow_pointer,
    settings_ui: |_, _| {},
    heat_meaning: msg!("Where the search has had boxes"),
    step_switches: &[],
};

const OVERLAYS: [OverlayUi; 4] = [
    OverlayUi {
        overlay: Overlay::DeadSquares,
        label: msg!("Dead squares"),
        meaning: msg!("No box gets from here to a goal"),
        icon: Icon::Cross,
        color: |palette| palette.bad,
    },
    OverlayUi {
        overlay: Overlay::Corrals,
        label: msg!("Corrals"),
        meaning: msg!("Shut off from the player by boxes"),
        icon: Icon::Square,
        color: |palette| palette.corral.gamma_multiply(0.4),
    },
    OverlayUi {
        overlay: Overlay::Matching,
        label: msg!("Box to goal"),
        meaning: msg!("The cheapest goal for each box"),
        icon: Icon::Arrow,
        color: |palette| palette.accent,
    },
    OverlayUi {
        overlay: Overlay::PackingOrder,
        label: msg!("Packing order"),
        meaning: msg!("An order in which to fill the goals"),
        icon: Icon::Disc,
        color: |palette| palette.text,
    },
];

const RULES: [(&str, &str); 5] = [
    (
        msg!("Rules"),
        msg!(
            "Push every box onto a goal. The player walks left, up, right or down, and pushes one \
             box at a time into an empty square. A box cannot be pulled, so one wrong push may \
             lose the level. Fewer pushes and fewer moves are better."
        ),
    ),
    (
        msg!("Playing"),
        msg!(
            "In Play, move with the keys that are listed under “Walking”. Click a square to walk \
             there. Drag a box, or click it and then a square, to push it there. Your game is \
             kept as you go. In Study, the keys under “Replay” step through a solution."
        ),
    ),
    (
        msg!("Reverse play"),
        msg!(
            "Every box starts on a goal, and is pulled towards the outlined squares: hold Shift \
             while you walk away from it, or drag it. The level is solved as soon as this meets a \
             position of your forward game, or the start."
        ),
    ),
    (
        msg!("When you are stuck"),
        msg!(
            "Boxes turn red as soon as they are seen to be deadlocked. “Where did I go wrong?” \
             goes back to the last position that can be solved, and “Hint” makes the next push \
             from there."
        ),
    ),
    (
        msg!("As text"),
        msg!(
            "A level is written with # for a wall, @ for the player, $ for a box, a full stop for \
             a goal, * for a box on a goal and + for the player on one. Moves are the letters l, \
             u, r and d, in capitals for pushes."
        ),
    ),
];

/// A click on the floor walks there, and one on the player shows where that can be. A box is
/// dragged, or clicked and then sent with a second click.
fn follow_pointer<'a>(view: &'a BoardView, pointer: &mut Pointer<'_>, marks: &mut Marks<'a>) {
    let Pointer { response, grid, .. } = *pointer;
    let square = |(x, y): (usize, usize)| Square::new(x as u16, y as u16);
    let point = response.interact_pointer_pos().or(response.hover_pos());
    let pointed = point.and_then(|point| grid.cell_at(point)).map(square);
    let has_box = |square| view.sokoban().is_some_and(|(_, position)| position.has_box(square));
    let is_player =
        |square| view.sokoban().is_some_and(|(_, position)| position.player() == square);
    let grabbed = view.grabbed();
    let destinations = grabbed.map_or(&[][..], |routes| routes.destinations());
    let target = pointed.filter(|square| destinations.contains(square));
    if response.drag_started_by(PointerButton::Primary) {
        let pressed = pointer.pressed_cell().map(square).filter(|&square| has_box(square));
        pointer.request = pressed.map(|square| HandMove::Grab(Some(square)).into());
    } else if response.clicked() && grabbed.is_none() && pointed.is_some_and(is_player) {
        pointer.request = Some(BoardCommand::PeekAtReach.into());
    } else if response.clicked() || (response.drag_stopped() && grabbed.is_some()) {
        let input = match (target, pointed, grabbed) {
            (Some(target), ..) => HandMove::PushTo(target),
            (None, Some(square), None) if !has_box(square) => HandMove::WalkTo(square),
            (None, _, Some(routes)) if pointed == Some(routes.origin()) || !response.clicked() => {
                HandMove::Grab(None)
            }
            (None, ..) => HandMove::Grab(pointed),
        };
        pointer.request = Some(input.into());
    }
    if pointed.is_some_and(has_box) || target.is_some() {
        response.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    marks.sokoban = draw::sokoban::Marks {
        overlays: Some(view.overlays()),
        destinations,
        framed: [grabbed.map(|routes| routes.origin()), target],
    };
}
