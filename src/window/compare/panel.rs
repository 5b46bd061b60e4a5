//! The page of a comparison: the solvers' totals beside a plot, and a row for each answer.

use egui::{Button, Label, RichText, Ui, UiBuilder, vec2};

use super::summary::{self, solver_cell};
use super::{Command, Table, plot};
use crate::comparison::{Problem, Source, Summary, Trial};
use crate::draw::Palette;
use crate::external::Verdict;
use crate::store::file;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{Page, Request};
use crate::window::text::{self, counted, sentence, translate};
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
    if table.trials.is_empty() {
        return None;
    }
    let room = ui.available_height();
    let usual = (0.34 * room).clamp(130.0, 280.0);
    let height = usual.max(summary::height(&table.summary).min(0.5 * room));
    let (left, right) = widgets::strip(ui, height).rect.split_left_right_at_fraction(0.52);
    summary::ui(&mut ui.new_child(UiBuilder::new().max_rect(left)), &table.summary);
    let right = right.with_min_x(right.left() + 24.0);
    let pointed = plot::ui(&mut ui.new_child(UiBuilder::new().max_rect(right)), table);
    let Table { trials, summary, shown, list, .. } = table;
    let chosen = list.ui(ui, trials, summary, shown.as_ref());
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
            cx.add_for(ui, Action::CompareSolvers, Button::new(tr!("Add a solver…")));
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

/// The trials, as the user has sorted them.
#[derive(Default)]
pub(super) struct TrialList {
    sort: Sort,
    order: Vec<usize>,
    sorted_by: Option<Sort>,
    has_messages: bool,
    has_several_files: bool,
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
        summary: &Summary,
        shown: Option<&Trial>,
    ) -> Option<usize> {
        self.update_order(trials);
        // As a title of its own, "Moves" means the list and not its length.
        let moves = sentence(tr!("moves"));
        let [first, second] = match trials[0].problem.puzzle.game().has_pushes {
            true => [&*moves, tr!("Pushes")],
            false => [tr!("Pairs"), tr!("Ops")],
        };
        let mut columns = vec![
            Column::left(tr!("Puzzle"), 160.0).growing(),
            Column::left(tr!("Solver"), 130.0).growing(),
            Column::left(tr!("Status"), 110.0),
            Column::right(first, 84.0),
            Column::right(second, 70.0),
            Column::right(tr!("Time"), 80.0),
        ];
        if self.has_messages {
            columns.push(Column::left(tr!("Message"), 320.0).growing().optional());
        }
        let palette = widgets::palette(ui);
        let row_at = |row: usize| {
            let trial = &trials[self.order[row]];
            let is_selected = shown.is_some_and(|shown| shown.run() == trial.run());
            Row {
                cells: trial_cells(palette, summary, trial, self.has_several_files),
                label: trial_text(trial),
                is_selected,
            }
        };
        let table = table::Table::new("trials", &columns).sorted_by(&mut self.sort);
        let mut clicked = None;
        for (row, response) in table.show(ui, self.order.len(), row_at) {
            let trial = &trials[self.order[row]];
            let response = response.on_hover_ui(|ui| tooltip_ui(ui, trial));
            clicked = clicked.or(response.clicked().then_some(self.order[row]));
        }
        clicked
    }

    fn update_order(&mut self, trials: &[Trial]) {
        if self.sorted_by.replace(self.sort) == Some(self.sort) {
            return;
        }
        self.has_messages = trials.iter().any(|trial| trial.message.is_some());
        let first_file = trials[0].problem.file_name();
        self.has_several_files = trials.iter().any(|it| it.problem.file_name() != first_file);
        self.order = (0..trials.len()).collect();
        let (sort, order) = (self.sort, &mut self.order);
        match sort.column {
            0 => sort.apply(order, |&at| Some(&trials[at].problem.source)),
            1 => sort.apply(order, |&at| Some(&trials[at].solver)),
            2 => sort.apply(order, |&at| Some(trials[at].status as usize)),
            3 | 4 => sort.apply(order, |&at| Some(figures(&trials[at])?[sort.column - 3])),
            5 => sort.apply(order, |&at| Some((trials[at].seconds * 1000.0) as u64)),
            _ => sort.apply(order, |&at| trials[at].message.as_ref().map(text::of)),
        }
    }
}

fn tooltip_ui(ui: &mut Ui, trial: &Trial) {
    ui.label(trial_text(trial));
    if let Some(message) = &trial.message {
        ui.label(text::of(message));
    }
    if !trial.stderr.is_empty() {
        ui.label(widgets::note(tr!("The end of its standard error")));
        ui.label(RichText::new(trial.stderr.join("\n")).monospace());
    }
    ui.weak(tr!("Click to replay it"));
}

/// The moves and pushes, or the pairs and ops.
fn figures(trial: &Trial) -> Option<[usize; 2]> {
    let score = trial.score?;
    Some(match trial.problem.puzzle.game().has_pushes {
        true => [score.moves, score.pushes],
        false => [score.placed, score.moves],
    })
}

fn trial_cells(palette: &Palette, summary: &Summary, trial: &Trial, names_file: bool) -> Vec<Cell> {
    let (icon, color) = match trial.status {
        Verdict::Solved => (Icon::Check, palette.good),
        Verdict::Incomplete => (Icon::HalfRing, palette.warning),
        _ => (Icon::Cross, palette.bad),
    };
    let [mut first, second] =
        figures(trial).map(|it| it.map(|it| it.to_string())).unwrap_or_default();
    if let Some(score) = trial.score.filter(|_| trial.problem.size().is_some()) {
        first += &format!("/{}", score.target);
    }
    let solver = summary.solvers.iter().position(|solver| *solver == trial.solver);
    vec![
        Cell::new(puzzle_text(&trial.problem, names_file)),
        solver_cell(palette, summary, solver.unwrap_or_default()),
        Cell::new(translate(trial.status.name())).icon(icon, color),
        Cell::new(first),
        Cell::new(second),
        Cell::new(format!("{:.2}{}", trial.seconds, tr!(" s"))).color(palette.weak_text),
        Cell::new(trial.message.as_ref().map(text::of).unwrap_or_default())
            .color(palette.weak_text),
    ]
}

fn puzzle_text(problem: &Problem, names_file: bool) -> String {
    let (level, title) = match &problem.source {
        Source::Shuffled { size, seed } => return tr!("{size} by {size}, seed {seed}", size, seed),
        Source::File { level, title, .. } => (level, title),
    };
    let name = match title.as_ref().filter(|title| **title != level.to_string()) {
        Some(title) => format!("{level}. {title}"),
        None => tr!("Level {number}", number = level),
    };
    match problem.file_name().filter(|_| names_file) {
        Some(file) => format!("{file} · {name}"),
        None => name,
    }
}

pub fn trial_text(trial: &Trial) -> String {
    let game = trial.problem.puzzle.game();
    let result = match trial.score {
        Some(score) if score.is_solved() => text::of(game.length(score)),
        Some(score) if game.scores_incomplete => counted(score.placed, "pair"),
        _ => translate(trial.status.name()).to_owned(),
    };
    let (solver, puzzle) = (&trial.solver, puzzle_text(&trial.problem, false));
    tr!("{solver} on {puzzle}: {result}", solver, puzzle, result)
}
