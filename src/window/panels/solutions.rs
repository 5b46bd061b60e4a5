//! The solutions that the puzzle on the board keeps.

use std::cmp::Reverse;

use egui::{Button, Color32, Popup, Response, ScrollArea, Ui, vec2};

pub use super::best::Figures;
use super::{PanelContext, best, menu, snapshots};
use crate::window::action::Action;
use crate::window::session::{
    BoardView, Mode, Named, ShownLine, SolutionCommand, SolutionOrder, UiRequest,
};
use crate::window::text::{self, reword, shown_name, source, translate};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::style::credit_mark;
use crate::window::widgets::{self, icon_button};
use engine::{Metric, ScoredSolution, SolutionId};

const ROW_HEIGHT: f32 = 40.0;
/// A longer list scrolls.
const MAX_ROWS: f32 = 5.5;
const BUTTON_WIDTH: f32 = 24.0;

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, figures: &mut Figures) {
    let Some(view) = cx.session.view() else { return };
    snapshots::ui(ui, cx, view, figures);
    let solutions = cx.session.solutions().iter();
    let mut solutions: Vec<_> = solutions.filter(|it| !it.is_snapshot()).collect();
    // The heading has the buttons that complete a snapshot and restore what was deleted.
    let can_complete = view.mode() == Mode::Study && cx.session.shown_solution().is_some();
    if solutions.is_empty() && !can_complete && !cx.is_enabled(Action::Restore) {
        return;
    }
    sort(&mut solutions, cx.session.settings.solution_order);
    ui.add_space(6.0);
    widgets::section(ui, &reword(cx.session.game(), tr!("solutions")), |ui| {
        options_ui(ui, cx);
        if view.mode() == Mode::Study && cx.is_enabled(Action::Complete) {
            cx.add_for(ui, Action::Complete, Button::new(tr!("Complete")));
        }
    });
    let is_studying_one = view.mode() == Mode::Study && solutions.iter().any(|it| it.solves());
    if is_studying_one || cx.is_enabled(Action::Shorten) {
        ui.horizontal(|ui| shorten_ui(ui, cx, view));
    }
    best::ui(ui, cx, view.puzzle(), figures);
    list_ui(ui, "solutions", solutions.len(), MAX_ROWS, |ui, row| {
        row_ui(ui, cx, view, solutions[row], figures);
    });
}

/// The button, with what it reduces and for how long.
fn shorten_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView) {
    let label = if view.selection().is_some() { tr!("Shorten range") } else { tr!("Shorten") };
    cx.add_for(ui, Action::Shorten, Button::new(label));
    let kind = view.puzzle().kind();
    cx.configure(|settings| {
        if kind.game().has_pushes {
            widgets::metric_list(ui, &mut settings.shorten_by)
                .on_hover_text(tr!("What “Shorten” reduces first"));
        }
        ui.add(widgets::time_field(&mut settings.of_mut(kind).shorten_seconds))
            .accessible_name(tr!("Time to shorten"))
            .on_hover_text(tr!("How long “Shorten” searches. Drag it, or click and type."));
    });
}

/// A list of `count` rows, which scrolls if they are more than `max_rows`.
pub(super) fn list_ui(
    ui: &mut Ui,
    name: &str,
    count: usize,
    max_rows: f32,
    mut row_ui: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        let height = ROW_HEIGHT * max_rows.min(count as f32);
        let list = ScrollArea::vertical().id_salt(name).max_height(height);
        list.min_scrolled_height(height).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| row_ui(ui, row));
            }
        });
    });
}

/// A row with an icon, a title and a note, and room for [`more_ui`] at its right.
pub(super) fn titled_row(
    ui: &mut Ui,
    (icon, color): (Icon, Color32),
    title: &str,
    note: &str,
    is_shown: bool,
) -> Response {
    let size = vec2(ui.available_width() - BUTTON_WIDTH - 2.0, ROW_HEIGHT);
    let row = widgets::row(ui, size, is_shown, &format!("{title}: {note}"));
    icon.paint(ui.painter(), row.rect.left_center() + vec2(13.0, 0.0), 12.0, color);
    let words = row.rect.shrink2(vec2(4.0, 5.0)).with_min_x(row.rect.min.x + 27.0);
    widgets::title_and_note(ui, words, 13.0, title, note);
    row
}

/// The button beside a `row`. It opens the row's menu, as the right mouse button does.
pub(super) fn more_ui(
    ui: &mut Ui,
    row: &Response,
    title: &str,
    fill: Option<Color32>,
    mut menu_ui: impl FnMut(&mut Ui),
) {
    let label = tr!("More for {title}", title);
    let more = icon_button(ui, Icon::Dots, &label, BUTTON_WIDTH, fill).on_hover_text(&label);
    for popup in [Popup::context_menu(row), Popup::menu(&more)] {
        menu::popup(popup, &mut menu_ui);
    }
}

fn sort(solutions: &mut [&ScoredSolution], order: SolutionOrder) {
    match order {
        SolutionOrder::Pushes => solutions.sort_by_key(|it| it.rank(None)),
        SolutionOrder::Moves => solutions.sort_by_key(|it| it.rank(Some(Metric::Moves))),
        SolutionOrder::Newest => {
            solutions.reverse();
            solutions.sort_by_key(|it| Reverse(it.provenance.date));
        }
        SolutionOrder::Name => solutions.sort_by_cached_key(|it| {
            let name = it.provenance.name.as_deref();
            (name.is_none(), name.map(str::to_lowercase))
        }),
    }
}

fn options_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let button = icon_button(ui, Icon::Sliders, tr!("Sort"), 26.0, None)
        .on_hover_text(tr!("Sort, or restore"));
    let has_pushes = cx.session.game().has_pushes;
    menu::popup(Popup::menu(&button), |ui| {
        cx.configure(|settings| {
            let order = &mut settings.solution_order;
            let usual = if has_pushes { tr!("Fewest pushes first") } else { tr!("Best first") };
            ui.radio_value(order, SolutionOrder::Pushes, usual);
            if has_pushes {
                ui.radio_value(order, SolutionOrder::Moves, tr!("Fewest moves first"));
            }
            ui.radio_value(order, SolutionOrder::Newest, tr!("Newest first"));
            ui.radio_value(order, SolutionOrder::Name, tr!("By name"));
        });
        ui.separator();
        menu::items_ui(ui, cx, &[&[Action::Restore]]);
    });
}

pub(super) fn row_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    view: &BoardView,
    solution: &ScoredSolution,
    figures: &mut Figures,
) {
    let (known, is_snapshot) = (&solution.provenance, solution.is_snapshot());
    let (title, length) = match known.name.as_deref().map(shown_name) {
        Some(name) => (name.to_owned(), Some(text::of(solution.length()))),
        None => (text::of(solution.length()), None),
    };
    let state = match known.optimal {
        _ if solution.illegal.is_some() => Some(tr!("illegal").to_owned()),
        _ if !solution.solves() && is_snapshot => Some(tr!("snapshot").to_owned()),
        _ if !solution.solves() => Some(tr!("incomplete").to_owned()),
        proof => proof.map(|metric| tr!("fewest {metric}", metric = translate(metric.name()))),
    };
    let note =
        [length, state, Some(source(known))].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let label = format!("{title}: {note}");
    let mark = match solution.solves() {
        true => credit_mark(cx.palette, known.origin.credit()),
        false => (Icon::HalfRing, cx.palette.weak_text),
    };
    let row = titled_row(ui, mark, &title, &note, view.line() == ShownLine::Solution(solution.id));
    let plays_on = is_snapshot && view.mode() == Mode::Play;
    let row = row.on_hover_ui(|ui| {
        let date = known.date_text().map(|date| date[..10].to_owned());
        let notes =
            Some(known.notes.chars().take(500).collect()).filter(|it: &String| !it.is_empty());
        let lines = [Some(label.clone()), figures.text(view.puzzle(), solution), date, notes];
        ui.label(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
        ui.weak(match plays_on {
            true => tr!("Click to play on from it"),
            false => tr!("Click to replay it in Study"),
        });
    });
    if row.clicked() {
        cx.send(SolutionCommand::Open(solution.id));
    }
    let is_compared = view.compared().is_some_and(|(id, _)| *id == solution.id);
    let fill = is_compared.then_some(cx.palette.warning);
    more_ui(ui, &row, &title, fill, |ui| row_menu_ui(ui, cx, view, solution.id));
}

fn row_menu_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView, id: SolutionId) {
    let is_shown = view.line() == ShownLine::Solution(id);
    let is_compared = view.compared().is_some_and(|(compared, _)| *compared == id);
    let item = |ui: &mut Ui, action: Action, label: &str| {
        let key = if is_shown { action.key_text(ui.ctx()) } else { String::new() };
        ui.add(Button::new(label).shortcut_text(key)).clicked()
    };
    if item(ui, Action::Rename, tr!("Name…")) {
        cx.send(UiRequest::AskForName(Named::Solution(id)));
    }
    let compare = Button::new(if is_compared { tr!("Stop comparing") } else { tr!("Compare") });
    let compare = ui.add_enabled(view.mode() == Mode::Study && !is_shown, compare);
    let tooltip = tr!("Show it beside the one on the board, stepping together");
    if compare.on_hover_text(tooltip).clicked() {
        cx.send(SolutionCommand::Compare((!is_compared).then_some(id)));
    }
    if item(ui, Action::Delete, tr!("Delete")) {
        cx.send(SolutionCommand::Delete(id));
    }
}
