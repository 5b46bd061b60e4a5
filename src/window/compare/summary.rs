//! Each solver's totals, and below them how each did against each other.

use egui::{Color32, Ui, UiBuilder};

use crate::comparison::{Duel, Summary, Totals};
use crate::draw::Palette;
use crate::window::widgets::icons::Icon;
use crate::window::widgets::table::{Cell, Column, Row, Table};
use crate::window::widgets::{self, ROW_HEIGHT};

const GAP: f32 = 10.0;

/// The colour of the solver at this `place` among the table's.
pub fn solver_color(palette: &Palette, place: usize) -> Color32 {
    let colors = [palette.accent, palette.warning, palette.good, palette.corral, palette.link];
    colors[place % colors.len()]
}

pub fn solver_cell(palette: &Palette, summary: &Summary, place: usize) -> Cell {
    Cell::new(&summary.solvers[place]).icon(Icon::Disc, solver_color(palette, place))
}

/// The height at which neither table scrolls.
pub fn height(summary: &Summary) -> f32 {
    (summary.totals.len() + summary.duels.len() + 2) as f32 * ROW_HEIGHT + GAP
}

pub fn ui(ui: &mut Ui, summary: &Summary) {
    let room = ui.max_rect();
    let needed = (summary.totals.len() + 1) as f32 * ROW_HEIGHT;
    let most = if summary.duels.is_empty() { room.height() } else { 0.6 * room.height() };
    let (upper, lower) = room.split_top_bottom_at_y(room.top() + needed.min(most));
    totals_ui(&mut ui.new_child(UiBuilder::new().max_rect(upper)), summary);
    if !summary.duels.is_empty() {
        let lower = lower.with_min_y(lower.top() + GAP);
        duels_ui(&mut ui.new_child(UiBuilder::new().max_rect(lower)), summary);
    }
}

fn has_sizes(summary: &Summary) -> bool {
    summary.totals.iter().any(|totals| totals.size.is_some())
}

fn mean_length(summary: &Summary) -> &'static str {
    if has_sizes(summary) { tr!("Mean ops") } else { tr!("Mean pushes") }
}

fn totals_ui(ui: &mut Ui, summary: &Summary) {
    let (palette, has_sizes) = (widgets::palette(ui), has_sizes(summary));
    let of_solved = tr!("Of the puzzles that it solved");
    let columns = [
        Some(Column::left(tr!("Solver"), 100.0).growing()),
        has_sizes.then(|| Column::right(tr!("Size"), 44.0)),
        Some(Column::right(tr!("Puzzles solved"), 100.0)),
        has_sizes.then(|| Column::right(tr!("Mean pairs"), 76.0).optional()),
        Some(Column::right(mean_length(summary), 100.0).tooltip(of_solved)),
        Some(Column::right(tr!("Mean time"), 80.0).tooltip(of_solved).optional()),
    ];
    let row_at = |index: usize| {
        let Totals { solver, size, tried, solved, pairs, length, seconds } = summary.totals[index];
        let count = tr!("{value} of {total}", value = solved, total = tried);
        let unit = if solved > 0 { tr!(" s") } else { "" };
        let cells = [
            Some(solver_cell(palette, summary, solver)),
            size.map(Cell::new),
            Some(Cell::new(&count)),
            size.map(|_| Cell::new(pairs.text(1))),
            Some(Cell::new(length.text(1))),
            Some(Cell::new(seconds.text(2) + unit)),
        ];
        let label = tr!("{solver}: solved {count}", solver = summary.solvers[solver], count);
        Row { cells: cells.into_iter().flatten().collect(), label, is_selected: false }
    };
    let columns = Vec::from_iter(columns.into_iter().flatten());
    for (index, row) in Table::new("totals", &columns).show(ui, summary.totals.len(), row_at) {
        row.on_hover_text(&summary.solvers[summary.totals[index].solver]);
    }
}

fn duels_ui(ui: &mut Ui, summary: &Summary) {
    let palette = widgets::palette(ui);
    let rule = tr!("A solution beats none, and of two the shorter wins");
    let columns = [
        Some(Column::left(tr!("Solver"), 80.0).growing()),
        Some(Column::left(tr!("Against"), 80.0).growing()),
        has_sizes(summary).then(|| Column::right(tr!("Size"), 44.0)),
        Some(Column::right(tr!("Wins"), 70.0).tooltip(rule)),
        Some(
            Column::right(mean_length(summary), 112.0)
                .tooltip(tr!("Of the puzzles that both solved")),
        ),
        Some(Column::right(tr!("Both solved"), 80.0).optional()),
    ];
    let row_at = |index: usize| {
        let duel = &summary.duels[index];
        let Duel { solvers, size, wins, both_solved, lengths, .. } = *duel;
        let cells = [
            Some(solver_cell(palette, summary, solvers[0])),
            Some(solver_cell(palette, summary, solvers[1])),
            size.map(Cell::new),
            Some(Cell::new(format!("{} : {}", wins[0], wins[1]))),
            Some(Cell::new(lengths.map(|mean| mean.text(1)).join(" : "))),
            Some(Cell::new(both_solved)),
        ];
        let label = duel_text(summary, duel);
        Row { cells: cells.into_iter().flatten().collect(), label, is_selected: false }
    };
    let columns = Vec::from_iter(columns.into_iter().flatten());
    for (index, row) in Table::new("duels", &columns).show(ui, summary.duels.len(), row_at) {
        row.on_hover_text(duel_text(summary, &summary.duels[index]));
    }
}

fn duel_text(summary: &Summary, duel: &Duel) -> String {
    let [solver, other] = duel.solvers.map(|place| &summary.solvers[place]);
    let ([wins, losses], ties) = (duel.wins, duel.ties);
    tr!(
        "{solver} against {other}: {wins} won, {losses} lost, {ties} tied",
        solver,
        other,
        wins,
        losses,
        ties
    )
}
