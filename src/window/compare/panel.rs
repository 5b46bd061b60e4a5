//! Solvers compared on the same boards: their totals, a plot, and a row for each answer.

use egui::{
    Align2, Button, Color32, DragValue, FontId, Label, Rect, RichText, Role, ScrollArea, TextEdit,
    Ui, WidgetInfo, vec2,
};
use egui_plot::{HoverPosition, MarkerShape, Points};

use super::{Command, Table, is_same_row};
use crate::comparison::{self, MAX_BOARDS, Trial, Verdict};
use crate::draw::Palette;
use crate::store::file;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::ComparisonSettings;
use crate::window::text::{self, counted, translate};
use crate::window::widgets::form::{self, SEED_TOOLTIP, row};
use crate::window::widgets::plot::plot;
use crate::window::widgets::{self, fitted_text, primary_button};

const ROW_HEIGHT: f32 = 22.0;
/// With its colour, each solver has a shape of its own.
const MARKERS: [MarkerShape; 4] =
    [MarkerShape::Circle, MarkerShape::Square, MarkerShape::Diamond, MarkerShape::Up];

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, table: &Table) -> Option<Command> {
    let mut command = None;
    widgets::section(ui, tr!("Solvers compared"), |ui| {
        if widgets::close_button(ui, tr!("Close the comparison"), tr!("Close")) {
            command = Some(Command::Close);
        }
    });
    buttons_ui(ui, cx, table);
    let mut solvers: Vec<&str> = Vec::new();
    for trial in &table.trials {
        if !solvers.contains(&&*trial.solver) {
            solvers.push(&trial.solver);
        }
    }
    if solvers.is_empty() {
        return command;
    }
    summary_ui(ui, cx.palette, table, &solvers);
    command = command.or(plot_ui(ui, cx.palette, table, &solvers).map(Command::ShowTrial));
    ui.spacing_mut().item_spacing.y = 0.0;
    heading_ui(ui, tr!("solver"), [tr!("size/seed"), tr!("result"), tr!("seconds")]);
    let list = ScrollArea::vertical().id_salt("trials").auto_shrink(false);
    list.show_rows(ui, ROW_HEIGHT, table.trials.len(), |ui, rows| {
        for index in rows {
            let trial = &table.trials[index];
            let color = solver_color(cx.palette, &solvers, &trial.solver);
            let is_shown = table.shown.as_ref().is_some_and(|shown| is_same_row(shown, trial));
            if trial_ui(ui, trial, color, is_shown) {
                command = Some(Command::ShowTrial(index));
            }
        }
    });
    command
}

fn buttons_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, table: &Table) {
    ui.horizontal(|ui| match (table.run.as_ref().map(|_| table.progress), &table.file) {
        (Some((done, all)), _) => {
            let stop = primary_button(ui, tr!("Stop comparing solvers")).fill(cx.palette.bad);
            cx.add_for(ui, Action::Stop, stop);
            ui.weak(tr!("{done} of {all} done", done, all));
        }
        (None, Some(watch)) => {
            let name = Label::new(RichText::new(file::name(watch.path())).weak()).truncate();
            ui.add(name).on_hover_text(tr!("It is read again when it changes"));
        }
        (None, None) => {
            cx.add_for(ui, Action::CompareAgain, primary_button(ui, tr!("Run again")));
            cx.add_for(ui, Action::CompareSolvers, Button::new(tr!("Change…")));
            cx.add_for(ui, Action::SaveComparison, Button::new(tr!("Save…")));
        }
    });
}

fn solver_color(palette: &Palette, solvers: &[&str], solver: &str) -> Color32 {
    let colors = [palette.accent, palette.warning, palette.good, palette.corral, palette.link];
    colors[solvers.iter().position(|known| *known == solver).unwrap_or(0) % colors.len()]
}

/// A name at the left, and three figures at the right.
fn paint_row(ui: &Ui, row: Rect, name: (&str, Color32), figures: [(&str, Color32); 3]) {
    let (font, mut rest) = (FontId::proportional(11.5), row.shrink2(vec2(6.0, 0.0)));
    for ((text, color), width) in figures.into_iter().zip([54.0, 66.0, 54.0]).rev() {
        let cell = rest.with_min_x(rest.right() - width);
        fitted_text(ui, cell, Align2::RIGHT_CENTER, text, font.clone(), color);
        rest.max.x -= width;
    }
    fitted_text(ui, rest, Align2::LEFT_CENTER, name.0, font, name.1);
}

fn heading_ui(ui: &mut Ui, name: &str, figures: [&str; 3]) {
    let row = widgets::strip(ui, ROW_HEIGHT).rect;
    let weak = widgets::palette(ui).weak_text;
    paint_row(ui, row, (name, weak), figures.map(|figure| (figure, weak)));
}

fn summary_ui(ui: &mut Ui, palette: &Palette, table: &Table, solvers: &[&str]) {
    let summaries = comparison::summaries(&table.trials);
    ScrollArea::vertical().id_salt("summaries").max_height(7.0 * ROW_HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for of_size in summaries.chunk_by(|a, b| a.size == b.size) {
            let size = format!("{0} × {0}", of_size[0].size);
            heading_ui(ui, &size, [tr!("solved"), tr!("best"), tr!("avg ops")]);
            for summary in of_size {
                let solver = summary.solver;
                let count =
                    tr!("{value} of {total}", value = summary.solved, total = summary.boards);
                let row = widgets::strip(ui, ROW_HEIGHT).on_hover_text(solver);
                let spoken = tr!("{solver}: solved {count}", solver, count);
                row.widget_info(|| WidgetInfo::labeled(Role::Label, true, &spoken));
                let figures = [count, summary.best_on.to_string(), summary.mean_ops()];
                let figures = figures.each_ref().map(|figure| (&**figure, palette.text));
                paint_row(ui, row.rect, (solver, solver_color(palette, solvers, solver)), figures);
            }
        }
    });
}

fn result_text(trial: &Trial) -> String {
    match trial.status {
        Verdict::Solved => counted(trial.steps, "op"),
        Verdict::Incomplete => counted(trial.pairs, "pair"),
        status => translate(status.name()).to_owned(),
    }
}

fn trial_text(trial: &Trial) -> String {
    let (solver, result) = (&trial.solver, result_text(trial));
    let (size, seed) = (trial.board.size, trial.board.seed);
    tr!("{solver} on size {size}, seed {seed}: {result}", solver, size, seed, result)
}

/// Returns whether it was clicked.
fn trial_ui(ui: &mut Ui, trial: &Trial, color: Color32, is_shown: bool) -> bool {
    let (palette, label) = (widgets::palette(ui), trial_text(trial));
    let row = widgets::row(ui, vec2(ui.available_width(), ROW_HEIGHT), is_shown, &label);
    let tone = match trial.status {
        Verdict::Solved => palette.text,
        Verdict::Incomplete => palette.warning,
        _ => palette.bad,
    };
    let board = format!("{}/{}", trial.board.size, trial.board.seed);
    let (seconds, weak) = (format!("{:.2}", trial.seconds), palette.weak_text);
    let figures = [(&*board, weak), (&*result_text(trial), tone), (&*seconds, weak)];
    paint_row(ui, row.rect, (&trial.solver, color), figures);
    row.on_hover_ui(|ui| {
        ui.label(&label);
        if let Some(message) = &trial.message {
            ui.label(text::of(message));
        }
        ui.weak(tr!("Click to replay it"));
    })
    .clicked()
}

/// The ops of each complete answer, or the pairs where there are answers that fall short. The
/// boards are numbered in their order. Returns the place of the trial that is clicked.
fn plot_ui(ui: &mut Ui, palette: &Palette, table: &Table, solvers: &[&str]) -> Option<usize> {
    let (trials, id) = (&table.trials, ui.scope_id().with("pairs"));
    let falls_short = trials.iter().any(|trial| trial.status == Verdict::Incomplete);
    let mut shows_pairs = falls_short && ui.data(|data| data.get_temp(id).unwrap_or(true));
    ui.horizontal(|ui| {
        ui.label(widgets::note(tr!("On each board")));
        if falls_short {
            ui.selectable_value(&mut shows_pairs, true, RichText::new(tr!("Pairs")).small());
            ui.selectable_value(&mut shows_pairs, false, RichText::new(tr!("Ops")).small());
            ui.data_mut(|data| data.insert_temp(id, shows_pairs));
        }
    });
    let mut boards: Vec<_> = trials.iter().map(|trial| trial.board).collect();
    boards.sort_unstable();
    boards.dedup();
    let place = |trial: &Trial| {
        let value = match trial.status {
            status if shows_pairs && status.has_score() => trial.pairs,
            Verdict::Solved => trial.steps,
            _ => return None,
        };
        Some([boards.binary_search(&trial.board).ok()? as f64 + 1.0, value as f64])
    };
    let pointed = std::cell::Cell::new(None);
    let words = |hover: &HoverPosition<'_>| {
        let HoverPosition::NearDataPoint { plot_name, position, .. } = hover else { return None };
        let is_it =
            |it: &Trial| it.solver == *plot_name && place(it) == Some([position.x, position.y]);
        pointed.set(trials.iter().position(is_it));
        Some(trial_text(&trials[pointed.get()?]))
    };
    let unit = if shows_pairs { tr!(" pairs") } else { tr!(" ops") };
    let plot = plot(ui, "results", 130.0, ["", unit], false)
        .include_x(0.5)
        .include_x(boards.len() as f64 + 0.5)
        .include_y(0)
        .set_margin_fraction(vec2(0.0, 0.1));
    let shown = plot.label_formatter(words).show(ui, |plot| {
        for (&solver, shape) in solvers.iter().zip(MARKERS.into_iter().cycle()) {
            let points: Vec<_> =
                trials.iter().filter(|it| it.solver == solver).filter_map(place).collect();
            let color = solver_color(palette, solvers, solver);
            plot.points(Points::new(solver, points).shape(shape).radius(4.0).color(color));
        }
    });
    pointed.get().filter(|_| shown.response.clicked())
}

pub fn form_ui(ui: &mut Ui, chosen: &mut ComparisonSettings) -> Option<Command> {
    let label = ui.label(tr!("Commands, one on each line"));
    let field =
        TextEdit::multiline(&mut chosen.solvers).font(egui::TextStyle::Monospace).desired_rows(3);
    ui.add(field.desired_width(f32::INFINITY).margin(6)).labelled_by(label.id);
    ui.weak(tr!(
        "Such as python3 mine.py. It reads the contest's JSON and prints {\"ops\":[...]} lines, of \
         which the last in time counts. builtin is pushturn's own solver."
    ));
    form::grid(ui, |ui| {
        form::size_row(ui, &mut chosen.size);
        let count = DragValue::new(&mut chosen.count).range(1..=MAX_BOARDS);
        row(ui, tr!("Boards"), count, tr!("Each solver gets the same"));
        row(ui, tr!("First seed"), DragValue::new(&mut chosen.first_seed), translate(SEED_TOOLTIP));
        let time = widgets::time_field(&mut chosen.seconds);
        row(ui, tr!("Time"), time, tr!("For each solver and board"));
    });
    form::buttons(ui, tr!("Run"), !chosen.solvers.trim().is_empty())
        .then(|| Command::Run(chosen.clone()))
}
