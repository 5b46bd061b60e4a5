//! The rotation puzzle in the window.

use egui::{PointerButton, Ui};
use engine::rotation::{Board, Op, Turn};
use engine::{Move, Puzzle};

use super::{GameUi, OverlayUi, Pointer};
use crate::draw::Marks;
use crate::window::action::Action;
use crate::window::session::{BoardView, HandMove, Overlay, Settings};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::limit;

pub const UI: GameUi = GameUi {
    name: msg!("Rotation puzzle"),
    motto: msg!("Rotation: turn squares until equal numbers touch"),
    rules: &RULES,
    invitation: msg!("Drag out a square to turn it"),
    overlays: &[OverlayUi {
        overlay: Overlay::PartnerDistance,
        label: msg!("Distance to partner"),
        meaning: msg!("The stronger the tint, the nearer the partner"),
        icon: Icon::Square,
        color: |palette| palette.cell.lerp_to_gamma(palette.accent, 0.5),
    }],
    colors: |palette| {
        vec![
            (palette.pair[0], tr!("Pair across")),
            (palette.pair[1], tr!("Upright pair")),
            (palette.fresh_pair, tr!("Just paired")),
        ]
    },
    puzzle_ending: "-solved.json",
    moves_ending: "-ops.json",
    card_width: 150.0,
    header_width: 660.0,
    facts: |puzzle| {
        let Puzzle::Rotation(board) = puzzle else { return None };
        Some(tr!("Rotation puzzle · {size} × {size}", size = board.size()))
    },
    step_text: |moves, _| moves.last()?.op().map(op_text),
    letter: None,
    focus: |_| None,
    follow_pointer,
    settings_ui,
    heat_meaning: msg!("Where the search's ops fall"),
    step_switches: &[(Action::EditOps, msg!("Edit")), (Action::ExplainOps, msg!("Why?"))],
};

const RULES: [(&str, &str); 3] = [
    (
        msg!("Rules"),
        msg!(
            "Each number stands on the board twice. An op picks a square of n by n cells, with \
             its top left cell in column x and row y, and turns it a quarter clockwise. Equal \
             numbers side by side or one above the other are a pair. More pairs win, and then \
             fewer ops."
        ),
    ),
    (
        msg!("Reading the board"),
        msg!(
            "A pair is drawn as one domino: green if it lies across, and blue if it stands upright. \
             Pairs that an op makes light up in amber, and pairs that it breaks flash red. The \
             square that just turned is outlined, with arrowheads for its direction, and the next \
             is dashed. Point at a cell to find its partner."
        ),
    ),
    (
        msg!("Playing"),
        msg!("In Play, drag from one corner of a square to the opposite corner to turn it."),
    ),
];

fn settings_ui(ui: &mut Ui, settings: &mut Settings) {
    let Settings { beam_width, max_ops, largest_square, .. } = settings;
    limit(ui, tr!("Beam width"), beam_width, 1 << 24, tr!("By default chosen from the time"));
    limit(ui, tr!("Depth"), max_ops, 100_000, tr!("The most ops that an answer may have"));
    limit(ui, tr!("Largest square"), largest_square, Board::MAX_SIZE, tr!("The most for n"));
}

pub fn op_text(Op { x, y, n, turn }: Op) -> String {
    format!("x {x}, y {y}, n {n}{}", if turn == Turn::Clockwise { "" } else { tr!(", ccw") })
}

/// A drag from corner to corner turns a square.
fn follow_pointer(_: &BoardView, pointer: &mut Pointer<'_>, marks: &mut Marks<'_>) {
    let Pointer { response, grid, .. } = *pointer;
    if response.drag_started_by(PointerButton::Primary) {
        *pointer.anchor = pointer.pressed_cell();
    }
    let reached = response.interact_pointer_pos().map(|point| grid.nearest_cell(point));
    let size = (grid.rect().width() / grid.cell).round() as usize;
    let chosen = pointer.anchor.zip(reached).and_then(|(from, to)| Op::between(from, to, size));
    let hovered = response.hover_pos().filter(|_| pointer.anchor.is_none());
    let hovered = hovered.and_then(|point| grid.cell_at(point));
    (marks.rotation.chosen, marks.rotation.hovered) = (chosen, hovered);
    pointer.caption = chosen.map(op_text).or(hovered.map(|(x, y)| format!("x {x}, y {y}")));
    if response.drag_stopped() {
        *pointer.anchor = None;
        pointer.request = chosen.map(|op| HandMove::Move(Move::Rotation(op)).into());
    }
}
