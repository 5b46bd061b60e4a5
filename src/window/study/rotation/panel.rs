//! Above the list of ops, when they are switched on: editing the last op, and why it was made.

use egui::{Align2, Button, DragValue, FontId, Rect, RichText, Ui, vec2};
use engine::rotation::Op;
use engine::{Move, Puzzle};

use super::{Candidate, OpExplainer};
use crate::window::action::Action;
use crate::window::games::rotation::op_text;
use crate::window::panels::PanelContext;
use crate::window::session::{BoardCommand, BoardView};
use crate::window::study::Command;
use crate::window::text::{counted, translate};
use crate::window::widgets::{self, fitted_text};

const ROW_HEIGHT: f32 = 20.0;
/// The columns of figures, from the right.
const COLUMNS: [(&str, &str); 4] = [
    (msg!("clean"), msg!("The squares that can then turn without cutting a pair")),
    (msg!("next"), msg!("The ops that would then gain a pair")),
    (msg!("cuts"), msg!("The pairs that it breaks")),
    (msg!("makes"), msg!("The pairs that it makes")),
];
const RANK_TOOLTIP: &str = msg!(
    "The solver's score for the board after each op gives this order. A search \
    follows many lines for many ops, so its answer often takes one that ranks lower."
);

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, explainer: &OpExplainer) -> Option<Command> {
    let (view, settings) = (cx.session.view()?, &cx.session.settings);
    let Puzzle::Rotation(board) = view.puzzle() else { return None };
    let (mut pointed, mut replacement) = (None, None);
    if settings.edit_ops {
        replacement = editor_ui(ui, cx, view, board.size());
    }
    if settings.explain_ops {
        widgets::card(ui, cx.palette.backdrop, |ui| {
            pointed = explanation_ui(ui, cx, view, explainer, &mut replacement);
        });
    }
    if pointed != view.preview {
        cx.send(BoardCommand::Preview(pointed));
    }
    let (cursor, moves) = (view.timeline().cursor(), vec![Move::Rotation(replacement?)]);
    Some(Command::Splice { range: cursor.checked_sub(1)?..cursor, moves })
}

/// Returns the last op as it has been changed.
fn editor_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView, size: usize) -> Option<Op> {
    let last = view.timeline().moves_made().last().and_then(|step| step.op());
    let mut op = last.unwrap_or(Op::new(0, 0, 2));
    ui.add_enabled_ui(last.is_some(), |ui| {
        let room = size - op.n;
        let fields =
            [("x", &mut op.x, 0..=room), ("y", &mut op.y, 0..=room), ("n", &mut op.n, 2..=size)];
        ui.columns(3, |columns| {
            for (ui, (name, value, range)) in columns.iter_mut().zip(fields) {
                let field =
                    DragValue::new(value).range(range).speed(0.05).update_while_editing(false);
                let field = ui.add(field.prefix(format!("{name} "))).accessible_name(name);
                field.on_hover_text(tr!("Drag it, or click and type"));
            }
        });
    });
    // A square that grows past the edge moves in.
    op = Op { x: op.x.min(size - op.n), y: op.y.min(size - op.n), ..op };
    let buttons = [Action::InsertOp, Action::DeleteOp].map(|it| (it, Button::new(it.label())));
    cx.add_row(ui, 0.0, buttons.into());
    (last? != op).then_some(op)
}

/// Returns the alternative under the pointer. One that is clicked becomes the `replacement`.
fn explanation_ui(
    ui: &mut Ui,
    cx: &PanelContext<'_>,
    view: &BoardView,
    explainer: &OpExplainer,
    replacement: &mut Option<Op>,
) -> Option<Move> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let Some((explanation, is_current)) = explainer.explanation() else {
        ui.weak(tr!("Step to an op, to see it beside the best in its place."));
        return None;
    };
    if !is_current {
        ui.disable();
    }
    let played =
        explanation.candidates.iter().find(|candidate| candidate.op == explanation.played)?;
    let verdict = match played.rank {
        Some(rank) => {
            tr!("Ranks {rank} of {ops} here.", rank, ops = counted(explanation.op_count, "op"))
        }
        None => tr!("The solver never makes such an op.").to_owned(),
    };
    let left = view.puzzle().target() - played.effect.placed;
    let verdict = tr!("{verdict} Leaves {pairs} to make.", verdict, pairs = counted(left, "pair"));
    ui.label(RichText::new(verdict).small()).on_hover_text(translate(RANK_TOOLTIP));
    let header = widgets::strip(ui, ROW_HEIGHT).rect;
    let weak = cx.palette.weak_text;
    paint_row(ui, header, "x y n", COLUMNS.map(|column| translate(column.0).to_owned()), weak);
    for (index, (name, tooltip)) in COLUMNS.into_iter().enumerate() {
        ui.interact(column(header, index), ui.scope_id().with(name), egui::Sense::hover())
            .on_hover_text(translate(tooltip));
    }
    let mut pointed = None;
    for candidate in &explanation.candidates {
        let (op, is_played) = (candidate.op, candidate.op == explanation.played);
        let row = candidate_ui(ui, candidate, is_played);
        if !is_played && is_current {
            pointed = pointed.or(row.hovered().then_some(Move::Rotation(op)));
            if row.on_hover_text(tr!("Click to put it in the place of this op")).clicked() {
                *replacement = Some(op);
            }
        }
    }
    pointed
}

fn candidate_ui(ui: &mut Ui, candidate: &Candidate, is_played: bool) -> egui::Response {
    let Candidate { op: op @ Op { x, y, n, .. }, effect, prospects, .. } = candidate;
    let (made, broken) = (effect.made.len(), effect.broken.len());
    let label = tr!("{op}: makes {made}, cuts {broken}", op = op_text(*op), made, broken);
    let row = widgets::row(ui, vec2(ui.available_width(), ROW_HEIGHT), is_played, &label);
    let figures = [prospects.clean_squares, prospects.gaining_ops, broken, made];
    let color = widgets::palette(ui).text;
    paint_row(ui, row.rect, &format!("{x} {y} {n}"), figures.map(|it| it.to_string()), color);
    row
}

fn column(row: Rect, index: usize) -> Rect {
    let width = row.width() / 5.6;
    let right = row.right() - 4.0 - width * index as f32;
    row.with_min_x(right - width - 4.0).with_max_x(right)
}

fn paint_row(ui: &Ui, row: Rect, op: &str, figures: [String; 4], color: egui::Color32) {
    let font = FontId::proportional(11.5);
    fitted_text(ui, row.shrink2(vec2(4.0, 0.0)), Align2::LEFT_CENTER, op, font.clone(), color);
    for (index, figure) in figures.into_iter().enumerate() {
        fitted_text(ui, column(row, index), Align2::RIGHT_CENTER, figure, font.clone(), color);
    }
}
