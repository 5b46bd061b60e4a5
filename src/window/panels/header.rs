//! Above the board: the puzzle's title, how far it is, and the tools for playing it.

use egui::{Align, Button, Frame, Label, Layout, RichText, Role, Sides, Ui, WidgetInfo, vec2};

use super::{PanelContext, menu};
use crate::window::action::Action;
use crate::window::games;
use crate::window::session::{BoardView, Document, Mode, Request, ShownLine};
use crate::window::text::{reword, translate, unit};
use crate::window::widgets::{note, primary_button, strong};

const HEIGHT: f32 = 40.0;

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let session = cx.session;
    let Some(document) = session.document() else { return };
    let is_one_row = ui.available_width() >= games::of(session.kind()).header_width;
    let title_ui = |ui: &mut Ui| title_ui(ui, document, session.selected());
    let row = Sides::new().height(HEIGHT).spacing(16.0).shrink_left().truncate();
    row.show(ui, title_ui, |ui| {
        let Some(view) = session.view() else { return };
        if is_one_row {
            tools_ui(ui, cx, view, true);
            ui.add_space(16.0);
        }
        figures_ui(ui, cx, view);
    });
    if let Some(view) = session.view().filter(|_| !is_one_row) {
        let is_roomy = ui.available_width() > 520.0;
        tools_ui(ui, cx, view, is_roomy);
    }
}

fn title_ui(ui: &mut Ui, document: &Document, index: usize) {
    let entry = &document.entries()[index];
    let size = entry.puzzle.as_ref().ok().and_then(games::of(entry.kind()).facts);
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

/// A count, perhaps with the total that it is a part of, and its unit.
struct Figure {
    value: usize,
    total: Option<usize>,
    unit: String,
}

fn figures(cx: &PanelContext<'_>, view: &BoardView) -> Vec<Figure> {
    let (timeline, puzzle, game) = (view.timeline(), view.puzzle(), cx.session.game());
    let (now, end) = (timeline.tallies()[timeline.cursor()], timeline.tallies()[timeline.len()]);
    let figure = |noun: &str, value: usize, total: Option<usize>| Figure {
        value,
        total,
        unit: unit(total.unwrap_or(value), noun),
    };
    if view.line() == ShownLine::Reverse {
        let pulls = figure(noun!("pull"), view.pulls(), None);
        return vec![pulls, figure(game.step, view.moves_played(), None)];
    }
    let value = cx.watched.map_or(now.placed, |it| puzzle.placed(&it.moment.position));
    let unit = translate(game.placed[0]).into();
    let mut figures = vec![Figure { value, total: Some(puzzle.target()), unit }];
    if cx.watched.is_none() && view.line() != ShownLine::Empty {
        // The user's own game has no total, since it may go on.
        let total = |total: usize| (view.mode() == Mode::Study).then_some(total);
        if game.has_pushes {
            figures.push(figure(noun!("push"), now.key_moves, total(end.key_moves)));
        }
        figures.push(figure(game.step, timeline.cursor(), total(timeline.len())));
    }
    figures
}

fn figures_ui(ui: &mut Ui, cx: &PanelContext<'_>, view: &BoardView) {
    // The row is filled from the right.
    for (index, Figure { value, total, unit }) in figures(cx, view).into_iter().enumerate().rev() {
        let is_complete = index == 0 && Some(value) == total;
        let color = if is_complete { cx.palette.good } else { cx.palette.text };
        // Room for the longest value, so that nothing shifts during a replay.
        let width = total.map_or(46.0, |total| 34.0 + 19.5 * total.to_string().len() as f32);
        let text = total.map_or(value.to_string(), |total| tr!("{value} of {total}", value, total));
        ui.allocate_ui_with_layout(vec2(width, 38.0), Layout::top_down(Align::Max), |ui| {
            ui.set_min_width(width);
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.add_space(2.0);
            let spoken = || WidgetInfo::labeled(Role::Label, true, format!("{text} {unit}"));
            ui.add(Label::new(strong(&text, 15.0).color(color)).extend()).widget_info(spoken);
            ui.add(Label::new(note(&unit)).extend());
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
        // At the end of the row, the mode switch stays under the pointer when the other tools change.
        mode_ui(ui, cx, view.mode());
        menu::menu(ui, tr!("Explain"), |ui| menu::overlays_ui(ui, cx))
            .on_hover_text(tr!("Draw on the board what the solver sees"));
        let actions: &[Action] = match view.mode() {
            Mode::Play if cx.session.game().can_be_lost => &[Action::FindMistake, Action::Hint],
            Mode::Play => &[Action::Hint],
            Mode::Study => &[Action::PlayFromHere],
        };
        for &action in actions {
            let is_short = action == Action::FindMistake && !is_roomy;
            let label = if is_short { tr!("Mistake?") } else { action.label() };
            cx.add_for(ui, action, Button::new(label));
        }
    });
}

fn mode_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, current: Mode) {
    let ground = Frame::new().fill(cx.palette.panel).corner_radius(7);
    ground.stroke((1.0, cx.palette.border)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().interact_size.y -= 2.0;
        let study = tr!("Solve, replay and compare solutions  (P)");
        let play = tr!("Your own game. Nothing is solved or shown unasked  (P)");
        for (mode, label, tooltip) in
            [(Mode::Study, tr!("Study"), study), (Mode::Play, tr!("Play"), play)]
        {
            let button = match mode == current {
                true => primary_button(ui, label),
                false => Button::new(label).frame_when_inactive(false),
            };
            let response = ui.add(button.stroke(egui::Stroke::NONE));
            response
                .widget_info(|| WidgetInfo::selected(Role::Button, true, mode == current, label));
            if response.on_hover_text(reword(cx.session.game(), tooltip)).clicked() {
                cx.send(Request::SetMode(mode));
            }
        }
    });
}
