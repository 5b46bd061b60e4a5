//! Above the list of ops, when they are switched on: editing the last op, and why it was made.

use egui::{Button, DragValue, RichText, Ui};
use engine::rotation::Op;
use engine::{Move, Puzzle};

use super::{Candidate, OpExplainer};
use crate::window::action::Action;
use crate::window::games::rotation::op_text;
use crate::window::panels::PanelContext;
use crate::window::session::{BoardCommand, BoardView};
use crate::window::study::Command;
use crate::window::text::{counted, translate};
use crate::window::widgets;
use crate::window::widgets::table::{Cell, Column, Row, Table};

/// The columns that follow an op's x, y and n.
const FIGURES: [(&str, &str); 4] = [
    (msg!("makes"), msg!("The pairs that it makes")),
    (msg!("cuts"), msg!("The pairs that it breaks")),
    (msg!("next"), msg!("The ops that would then gain a pair")),
    (msg!("clean"), msg!("The squares that can then turn without cutting a pair")),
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
        pointed = ui.scope(|ui| explanation_ui(ui, view, explainer, &mut replacement)).inner;
        ui.separator();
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
    view: &BoardView,
    explainer: &OpExplainer,
    replacement: &mut Option<Op>,
) -> Option<Move> {
    ui.spacing_mut().item_spacing.y = 2.0;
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
    let of_op = ["x", "y", "n"].map(|name| Column::right(name, 21.0).growing());
    let figures = FIGURES.map(|(name, tooltip)| {
        let width = (widgets::text_width(ui, translate(name), 11.5) + 8.0).max(34.0);
        Column::right(translate(name), width).growing().tooltip(translate(tooltip))
    });
    let columns: Vec<_> = of_op.into_iter().chain(figures).collect();
    let candidates = &explanation.candidates;
    let row_at = |index| candidate_row(&candidates[index], explanation.played);
    let mut pointed = None;
    let table = Table::new("candidates", &columns).compact();
    for (index, row) in table.show(ui, candidates.len(), row_at) {
        let op = candidates[index].op;
        if op != explanation.played && is_current {
            pointed = pointed.or(row.hovered().then_some(Move::Rotation(op)));
            if row.on_hover_text(tr!("Click to put it in the place of this op")).clicked() {
                *replacement = Some(op);
            }
        }
    }
    pointed
}

fn candidate_row(candidate: &Candidate, played: Op) -> Row {
    let Candidate { op, effect, prospects, .. } = candidate;
    let (made, broken) = (effect.made.len(), effect.broken.len());
    let figures = [op.x, op.y, op.n, made, broken, prospects.gaining_ops, prospects.clean_squares];
    Row {
        cells: figures.map(Cell::new).into(),
        label: tr!("{op}: makes {made}, cuts {broken}", op = op_text(*op), made, broken),
        is_selected: *op == played,
    }
}
