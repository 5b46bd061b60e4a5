//! Above the board: the puzzle's title, how far it is, and the tools for playing it.

use egui::{Align, Button, Frame, Label, Layout, RichText, Role, Sides, Ui, WidgetInfo, vec2};

use super::menu;
use crate::gui::widgets::strong;
use crate::gui::{Action, PanelContext, games};
use crate::workspace::{BoardView, Command, Document, ShownLine};

const HEIGHT: f32 = 40.0;

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let workspace = cx.workspace;
    let Some(document) = workspace.document() else { return };
    let is_one_row = ui.available_width() >= games::of(document.kind()).header_width;
    let title_ui = |ui: &mut Ui| title_ui(ui, document, workspace.selected());
    let row = Sides::new().height(HEIGHT).spacing(16.0).shrink_left().truncate();
    row.show(ui, title_ui, |ui| {
        let Some(view) = workspace.view() else { return };
        if is_one_row {
            tools_ui(ui, cx, view, true);
            ui.add_space(16.0);
        }
        figures_ui(ui, cx, view);
    });
    if let Some(view) = workspace.view().filter(|_| !is_one_row) {
        let is_roomy = ui.available_width() > 520.0;
        tools_ui(ui, cx, view, is_roomy);
    }
}

fn title_ui(ui: &mut Ui, document: &Document, index: usize) {
    let entry = &document.entries()[index];
    let size = entry.puzzle.as_ref().ok().and_then(games::of(document.kind()).facts);
    let facts: Vec<_> = document.author(index).into_iter().chain(size.as_deref()).collect();
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        let title = ui.add(Label::new(strong(document.title(index), 18.0)).truncate());
        if !entry.notes.trim().is_empty() {
            title.on_hover_text(entry.notes.trim().chars().take(1000).collect::<String>());
        }
        ui.add(Label::new(RichText::new(facts.join(" · ")).weak()).truncate());
    });
}

fn figures_ui(ui: &mut Ui, cx: &PanelContext<'_>, view: &BoardView) {
    let (timeline, puzzle) = (view.timeline(), view.puzzle());
    let (now, end) = (timeline.tallies()[timeline.cursor()], timeline.tallies()[timeline.len()]);
    let watched = cx.workspace.watched_position();
    let placed = watched.as_ref().map_or(now.placed, |state| puzzle.placed(state));
    let game = puzzle.game();
    let mut figures = vec![(game.placed[0], (placed, puzzle.target()))];
    figures.extend(game.has_pushes.then_some(("push", (now.key_moves, end.key_moves))));
    figures.push((game.step, (timeline.cursor(), timeline.len())));
    let shown = if watched.is_some() || timeline.len() == 0 { 1 } else { figures.len() };
    // The row is filled from the right.
    for (index, &(name, (value, total))) in figures[..shown].iter().enumerate().rev() {
        let is_complete = index == 0 && value == total;
        let color = if is_complete { cx.palette.good } else { cx.palette.text };
        // Room for the longest value, so that nothing shifts during a replay.
        let width = 26.0 + 19.5 * total.to_string().len() as f32;
        ui.allocate_ui_with_layout(vec2(width, 38.0), Layout::top_down(Align::Max), |ui| {
            ui.set_min_width(width);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add_space(2.0);
            let text = strong(format!("{value} / {total}"), 15.0).color(color);
            let spoken =
                || WidgetInfo::labeled(Role::Label, true, format!("{name} {value} / {total}"));
            ui.add(Label::new(text).extend()).widget_info(spoken);
            ui.add(Label::new(RichText::new(name).small().weak()).extend());
        });
    }
}

fn tools_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView, is_roomy: bool) {
    let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        widgets.inactive.weak_bg_fill = cx.palette.panel;
        widgets.inactive.bg_stroke = widgets.noninteractive.bg_stroke;
        widgets.hovered.bg_stroke = widgets.noninteractive.bg_stroke;
        menu::menu(ui, "Explain", |ui| menu::overlays_ui(ui, cx))
            .on_hover_text("Draw on the board what the solver sees");
        if cx.workspace.game().can_be_lost {
            let label = if is_roomy { Action::FindMistake.label() } else { "Mistake?" };
            cx.add_for(ui, Action::FindMistake, Button::new(label));
        }
        cx.add_for(ui, Action::Hint, Button::new(Action::Hint.label()));
        mode_ui(ui, cx, view.line() == ShownLine::ByHand);
    });
}

/// The switch between replaying and playing.
fn mode_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, is_by_hand: bool) {
    let ground = Frame::new().fill(cx.palette.panel).corner_radius(7);
    ground.stroke((1.0, cx.palette.border)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y -= 2.0;
        for (label, by_hand) in [("By hand", true), ("Replay", false)] {
            let is_possible = by_hand == is_by_hand || Action::ByHand.is_enabled(cx.workspace);
            let button =
                Button::selectable(by_hand == is_by_hand, label).stroke(egui::Stroke::NONE);
            let response = ui.add_enabled(is_possible, button);
            if response.on_hover_text(Action::ByHand.tooltip(ui.ctx())).clicked()
                && by_hand != is_by_hand
            {
                cx.send(Command::SetByHand(by_hand));
            }
        }
    });
}
