//! One line above the board: the puzzle's title, how far it is, and the tools for playing it.

use egui::{
    Align2, Button, FontId, Frame, Label, RichText, Role, Sense, Sides, Ui, WidgetInfo, vec2,
};

use super::{PanelContext, menu};
use crate::draw::strong_font;
use crate::window::action::Action;
use crate::window::games;
use crate::window::session::{BoardView, Document, Mode, Request, ShownLine};
use crate::window::text::{reword, translate, unit};
use crate::window::widgets::{ROW_HEIGHT, primary_button, strong, text_width};

/// The least width, in points, that is worth giving to a puzzle's author and size.
const LEAST_FOR_FACTS: f32 = 60.0;

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let session = cx.session;
    let Some(document) = session.document() else { return };
    let is_roomy = ui.available_width() >= games::of(session.kind()).header_width - 50.0;
    let title_ui = |ui: &mut Ui| title_ui(ui, document, session.selected());
    let row = Sides::new().height(ROW_HEIGHT).spacing(12.0).shrink_left().truncate();
    row.show(ui, title_ui, |ui| {
        let Some(view) = session.view() else { return };
        ui.scope(|ui| tools_ui(ui, cx, view, is_roomy));
        ui.add_space(6.0);
        figures_ui(ui, cx, view);
    });
}

fn title_ui(ui: &mut Ui, document: &Document, index: usize) {
    let entry = &document.entries()[index];
    let size = entry.puzzle.as_ref().ok().and_then(games::of(entry.kind()).facts);
    let facts: Vec<_> = document.author(index).into_iter().chain(size.as_deref()).collect();
    ui.add_space(4.0);
    let title = ui.add(Label::new(strong(document.title(index), 15.0)).truncate());
    if ui.available_width() >= LEAST_FOR_FACTS {
        ui.add(Label::new(RichText::new(facts.join(" · ")).weak()).truncate());
    } else if !facts.is_empty() {
        title.on_hover_text(facts.join(" · "));
    }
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

/// They are added from the right.
pub fn figures_ui(ui: &mut Ui, cx: &PanelContext<'_>, view: &BoardView) {
    let (painter, palette) = (ui.painter().clone(), cx.palette);
    for (index, Figure { value, total, unit }) in figures(cx, view).into_iter().enumerate().rev() {
        let is_complete = index == 0 && Some(value) == total;
        let color = if is_complete { palette.good } else { palette.text };
        let rest = total.map_or(format!(" {unit}"), |total| format!("/{total} {unit}"));
        // Room for the longest value, so that nothing shifts during a replay.
        let digits = total.unwrap_or(value.max(10)).to_string().len();
        let width = 4.0 + 9.5 * digits as f32 + text_width(ui, &rest, 12.5);
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::hover());
        response.widget_info(|| {
            let count = total.map(|total| tr!("{value} of {total}", value, total));
            let spoken = format!("{} {unit}", count.unwrap_or(value.to_string()));
            WidgetInfo::labeled(Role::Label, true, spoken)
        });
        let (anchor, small) = (Align2::RIGHT_CENTER, FontId::proportional(12.5));
        let rest = painter.text(rect.right_center(), anchor, rest, small, palette.weak_text);
        painter.text(rest.left_center(), anchor, value, strong_font(14.0), color);
    }
}

/// They are added from the right. The View menu has the overlays too, so theirs goes first.
fn tools_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView, is_roomy: bool) {
    // At the end of the row, the mode switch stays under the pointer when the other tools change.
    mode_ui(ui, cx, view.mode());
    if is_roomy {
        menu::menu(ui, tr!("Explain"), |ui| menu::overlays_ui(ui, cx))
            .on_hover_text(tr!("Draw on the board what the solver sees"));
    }
    let actions: &[Action] = match view.mode() {
        Mode::Play if cx.session.game().can_be_lost => &[Action::FindMistake, Action::Hint],
        Mode::Play => &[Action::Hint],
        Mode::Study => &[Action::PlayFromHere],
    };
    for &action in actions {
        let is_short = action == Action::FindMistake && !is_roomy;
        let label = if is_short { tr!("Mistake?").into() } else { cx.label(action) };
        cx.add_for(ui, action, Button::new(label));
    }
}

fn mode_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, current: Mode) {
    Frame::new().fill(cx.palette.control).corner_radius(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let study = tr!("Solve, replay and compare solutions");
        let play = tr!("Your own game. Nothing is solved or shown unasked");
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
            let tooltip =
                Action::SwitchMode.with_key(ui.ctx(), &reword(cx.session.game(), tooltip));
            if response.on_hover_text(tooltip).clicked() {
                cx.send(Request::SetMode(mode));
            }
        }
    });
}
