//! The page of a comparison: the solvers' totals beside a plot, and a row for each answer.

use egui::{Button, Color32, DragValue, Label, RichText, TextEdit, Ui, UiBuilder, vec2};

use super::{Command, Table, is_same_row, plot};
use crate::comparison::{self, MAX_BOARDS, SeededBoard, Trial, Verdict};
use crate::draw::Palette;
use crate::store::file;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{ComparisonSettings, Page, Request};
use crate::window::text::{self, counted, translate};
use crate::window::widgets::form::{self, SEED_TOOLTIP, row};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::table::{self, Cell, Column, Row, Sort};
use crate::window::widgets::{self, primary_button};

pub(super) fn ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    table: &mut Table,
    behind: Page,
) -> Option<Command> {
    let mut is_closed = false;
    widgets::page_heading(ui, tr!("Solvers compared"), |ui| {
        is_closed = widgets::close_button(ui, tr!("Close the comparison"), tr!("Close"));
        buttons_ui(ui, cx, table);
    });
    if is_closed {
        cx.send(Request::ShowPage(behind));
        return Some(Command::Close);
    }
    let Table { trials, shown, list, .. } = table;
    let solvers = comparison::distinct(trials.iter().map(|trial| &*trial.solver));
    if solvers.is_empty() {
        return None;
    }
    let height = (0.34 * ui.available_height()).clamp(130.0, 280.0);
    let (left, right) = widgets::strip(ui, height).rect.split_left_right_at_fraction(0.52);
    summary_ui(&mut ui.new_child(UiBuilder::new().max_rect(left)), trials, &solvers);
    let right = right.with_min_x(right.left() + 24.0);
    let pointed = plot::ui(&mut ui.new_child(UiBuilder::new().max_rect(right)), trials, &solvers);
    let chosen = list.ui(ui, trials, &solvers, shown.as_ref());
    pointed.or(chosen).map(Command::ShowTrial)
}

/// They are added from the right.
fn buttons_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, table: &Table) {
    match (table.run.as_ref().map(|_| table.progress), &table.file) {
        (Some((done, all)), _) => {
            let stop = primary_button(ui, tr!("Stop comparing solvers")).fill(cx.palette.bad);
            cx.add_for(ui, Action::Stop, stop);
            ui.weak(tr!("{done} of {all} done", done, all));
        }
        (None, Some(watch)) => {
            let name = Label::new(RichText::new(file::name(watch.path())).weak()).truncate();
            let room = vec2(ui.available_width() / 2.0, ui.available_height());
            ui.allocate_ui(room, |ui| {
                ui.add(name).on_hover_text(tr!("It is read again when it changes"))
            });
        }
        (None, None) => {
            cx.add_for(ui, Action::CompareAgain, primary_button(ui, tr!("Run again")));
            cx.add_for(ui, Action::CompareSolvers, Button::new(tr!("Change…")));
            cx.add_for(ui, Action::SaveComparison, Button::new(tr!("Save…")));
        }
    }
}

pub fn solver_color(palette: &Palette, solvers: &[&str], solver: &str) -> Color32 {
    let colors = [palette.accent, palette.warning, palette.good, palette.corral, palette.link];
    colors[solvers.iter().position(|known| *known == solver).unwrap_or(0) % colors.len()]
}

fn solver_cell(palette: &Palette, solvers: &[&str], solver: &str) -> Cell {
    Cell::new(solver).icon(Icon::Disc, solver_color(palette, solvers, solver))
}

fn summary_ui(ui: &mut Ui, trials: &[Trial], solvers: &[&str]) {
    let (palette, summaries) = (widgets::palette(ui), comparison::summaries(trials));
    let columns = [
        Column::left(tr!("Solver"), 100.0).growing(),
        Column::right(tr!("Size"), 50.0),
        Column::right(tr!("Boards solved"), 90.0),
        Column::right(tr!("Best on"), 60.0).tooltip(tr!("The boards on which no other did better")),
        Column::right(tr!("Mean ops"), 72.0).tooltip(tr!("Of the boards that it solved")),
    ];
    let row_at = |index: usize| {
        let summary = &summaries[index];
        let count = tr!("{value} of {total}", value = summary.solved, total = summary.boards);
        let cells = vec![
            solver_cell(palette, solvers, summary.solver),
            Cell::new(summary.size),
            Cell::new(&count),
            Cell::new(summary.best_on),
            Cell::new(summary.mean_ops()),
        ];
        let label = tr!("{solver}: solved {count}", solver = summary.solver, count);
        Row { cells, label, is_selected: false }
    };
    for (index, row) in table::Table::new("summary", &columns).show(ui, summaries.len(), row_at) {
        row.on_hover_text(summaries[index].solver);
    }
}

/// The trials, as the user has sorted them.
#[derive(Default)]
pub(super) struct TrialList {
    sort: Sort,
    order: Vec<usize>,
    sorted_by: Option<Sort>,
    has_messages: bool,
}

impl TrialList {
    pub fn mark_stale(&mut self) {
        self.sorted_by = None;
    }

    /// Returns the place of the trial that is clicked.
    fn ui(
        &mut self,
        ui: &mut Ui,
        trials: &[Trial],
        solvers: &[&str],
        shown: Option<&Trial>,
    ) -> Option<usize> {
        self.update_order(trials);
        let mut columns = vec![
            Column::left(tr!("Board"), 160.0),
            Column::left(tr!("Solver"), 130.0).growing(),
            Column::left(tr!("Status"), 100.0),
            Column::right(tr!("Pairs"), 84.0),
            Column::right(tr!("Ops"), 70.0),
            Column::right(tr!("Time"), 80.0),
        ];
        if self.has_messages {
            columns.push(Column::left(tr!("Message"), 200.0).growing().optional());
        }
        let palette = widgets::palette(ui);
        let row_at = |row: usize| {
            let trial = &trials[self.order[row]];
            let is_selected = shown.is_some_and(|shown| is_same_row(shown, trial));
            Row {
                cells: trial_cells(palette, solvers, trial),
                label: trial_text(trial),
                is_selected,
            }
        };
        let table = table::Table::new("trials", &columns).sorted_by(&mut self.sort);
        let mut clicked = None;
        for (row, response) in table.show(ui, self.order.len(), row_at) {
            let trial = &trials[self.order[row]];
            let response = response.on_hover_ui(|ui| {
                ui.label(trial_text(trial));
                if let Some(message) = &trial.message {
                    ui.label(text::of(message));
                }
                ui.weak(tr!("Click to replay it"));
            });
            clicked = clicked.or(response.clicked().then_some(self.order[row]));
        }
        clicked
    }

    fn update_order(&mut self, trials: &[Trial]) {
        if self.sorted_by.replace(self.sort) == Some(self.sort) {
            return;
        }
        self.has_messages = trials.iter().any(|trial| trial.message.is_some());
        self.order = (0..trials.len()).collect();
        let (sort, order) = (self.sort, &mut self.order);
        let scored = |at: usize| Some(&trials[at]).filter(|trial| trial.status.has_score());
        match sort.column {
            0 => sort.apply(order, |&at| Some(trials[at].board)),
            1 => sort.apply(order, |&at| Some(&trials[at].solver)),
            2 => sort.apply(order, |&at| Some(trials[at].status as usize)),
            3 => sort.apply(order, |&at| Some(scored(at)?.pairs)),
            4 => sort.apply(order, |&at| Some(scored(at)?.steps)),
            5 => sort.apply(order, |&at| Some((trials[at].seconds * 1000.0) as u64)),
            _ => sort.apply(order, |&at| trials[at].message.as_ref().map(text::of)),
        }
    }
}

fn trial_cells(palette: &Palette, solvers: &[&str], trial: &Trial) -> Vec<Cell> {
    let (icon, color) = match trial.status {
        Verdict::Solved => (Icon::Check, palette.good),
        Verdict::Incomplete => (Icon::HalfRing, palette.warning),
        _ => (Icon::Cross, palette.bad),
    };
    let SeededBoard { size, seed } = trial.board;
    let if_scored = |text: String| Cell::new(if trial.status.has_score() { &text } else { "" });
    vec![
        Cell::new(tr!("{size} by {size}, seed {seed}", size, seed)),
        solver_cell(palette, solvers, &trial.solver),
        Cell::new(translate(trial.status.name())).icon(icon, color),
        if_scored(format!("{}/{}", trial.pairs, trial.max_pairs)),
        if_scored(trial.steps.to_string()),
        Cell::new(format!("{:.2}{}", trial.seconds, tr!(" s"))).color(palette.weak_text),
        Cell::new(trial.message.as_ref().map(text::of).unwrap_or_default())
            .color(palette.weak_text),
    ]
}

pub fn trial_text(trial: &Trial) -> String {
    let result = match trial.status {
        Verdict::Solved => counted(trial.steps, "op"),
        Verdict::Incomplete => counted(trial.pairs, "pair"),
        status => translate(status.name()).to_owned(),
    };
    let (solver, size, seed) = (&trial.solver, trial.board.size, trial.board.seed);
    tr!("{solver} on size {size}, seed {seed}: {result}", solver, size, seed, result)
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
