//! The question that starts a batch, and the table of its results.

use egui::{Button, Color32, Sides, Ui};
use engine::Game;
use engine::Metric;

use super::results::{Length, LevelResult, Results, Totals, Verdict};
use super::{BatchRun, totals_text};
use crate::batch::Aim;
use crate::draw::Palette;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{Document, Page, Request};
use crate::window::study::Command;
use crate::window::study::search::RunningSearch;
use crate::window::text::{clock_text, reword, short_counts};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::table::{Cell, Column, Row, Sort, Table};
use crate::window::widgets::{self, form, primary_button};

pub fn title(aim: Aim) -> &'static str {
    action(aim).label()
}

fn action(aim: Aim) -> Action {
    match aim {
        Aim::Solve => Action::SolveAll,
        Aim::Shorten => Action::ShortenAll,
    }
}

/// What is asked before a batch starts.
pub struct Question {
    pub aim: Aim,
    pub seconds: f64,
    /// What to reduce first, if there is a choice.
    pub metric: Option<Metric>,
    /// The levels that the last batch of this aim has left undone.
    pub pending: usize,
}

pub fn form_ui(ui: &mut Ui, question: &mut Question) -> Option<Command> {
    let Question { aim, seconds, metric, pending } = question;
    ui.weak(match aim {
        Aim::Solve => tr!("Levels that are solved already are left as they are."),
        Aim::Shorten => tr!("Each solved level gets up to this long. Its old solutions stay."),
    });
    form::grid(ui, |ui| {
        let tooltip = tr!("Such as 30, 5m or 1h. Drag it, or click and type.");
        form::row(ui, tr!("Time for each level"), widgets::time_field(seconds), tooltip);
        if let Some(metric) = metric {
            let list = |ui: &mut Ui| widgets::metric_list(ui, metric);
            form::row(ui, tr!("Reduce first"), list, tr!("What “Shorten” reduces first"));
        }
    });
    let offer = tr!("Continue the last run instead ({pending} to go)", pending = *pending);
    let goes_on = *pending > 0 && ui.link(offer).clicked();
    let starts = form::buttons(ui, tr!("Start"), true);
    (starts.then_some(Command::StartBatch(*aim, *seconds, *metric)))
        .or(goes_on.then_some(Command::ContinueBatch))
}

#[derive(Default)]
pub struct ResultsTable {
    sort: Sort,
    /// The levels, as they are sorted.
    order: Vec<usize>,
    /// The sort, and the versions of the document and of the results, that `order` was made for.
    sorted_for: Option<(Sort, u64, usize)>,
}

impl ResultsTable {
    /// The cross leads to the page `behind` it.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        batch: &BatchRun,
        search: Option<&RunningSearch>,
        behind: Page,
    ) -> Option<Command> {
        let (results, document) = (batch.results()?, cx.session.document()?);
        let (totals, mut command) = (results.totals(document), None);
        let heading = format!("{} · {}", title(results.aim), document.heading());
        widgets::page_heading(ui, &heading, |ui| {
            if widgets::close_button(ui, tr!("Leave the results"), tr!("Close")) {
                cx.send(Request::ShowPage(behind));
            }
            command = buttons_ui(ui, cx, batch, totals);
        });
        progress_ui(ui, cx, results, totals);
        self.table_ui(ui, cx, results, document, totals, search.filter(|_| batch.is_running()));
        command
    }

    fn table_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        results: &Results,
        document: &Document,
        totals: Totals,
        search: Option<&RunningSearch>,
    ) {
        self.update_order(results, document);
        let (session, palette, game) = (cx.session, cx.palette, cx.session.game());
        let units = if game.has_pushes { tr!("moves/pushes") } else { tr!("Ops") };
        let mut columns = vec![
            Column::right("#", 52.0),
            Column::left(tr!("Level"), 110.0).growing(),
            Column::left(tr!("Status"), 170.0).growing(),
            Column::right(tr!("Time"), 80.0),
            Column::right(tr!("Before"), 115.0).tooltip(units),
            Column::right(tr!("After"), 115.0).tooltip(units),
        ];
        if results.aim == Aim::Shorten {
            columns.push(Column::right(tr!("Saved"), 105.0).tooltip(units).optional());
        }
        let row_at = |row: usize| {
            let level = self.order[row];
            let mut result = results.of(level, document);
            let mut mark = mark(palette, game, result.verdict);
            if let Some(search) = search.filter(|search| search.entry == level) {
                mark = (Icon::Dots, palette.accent, tr!("Searching").to_owned());
                *result.seconds.get_or_insert(0.0) += search.elapsed().as_secs_f32();
            }
            let is_selected = level == session.selected();
            Row { is_selected, ..level_row(palette, document, level, result, mark) }
        };
        let table = Table::new("results", &columns).sorted_by(&mut self.sort);
        let table = table.totals(totals_row(palette, game, totals));
        for (row, response) in table.show(ui, self.order.len(), row_at) {
            if response.clicked() {
                cx.send(Request::Select(self.order[row]));
                cx.send(Request::ShowPage(Page::Board));
            }
        }
    }

    fn update_order(&mut self, results: &Results, document: &Document) {
        let wanted = (self.sort, document.version(), results.version());
        if self.sorted_for.replace(wanted) == Some(wanted) {
            return;
        }
        self.order = (0..document.entries().len()).collect();
        let (sort, order) = (self.sort, &mut self.order);
        let of = |&level: &usize| results.of(level, document);
        // A solution is judged by its pushes first.
        let pushes_first = |(moves, pushes): Length| (pushes, moves);
        match sort.column {
            0 => sort.apply(order, |&level| Some(level)),
            1 => sort
                .apply(order, |&level| Some(widgets::table::natural_key(&document.title(level)))),
            2 => sort.apply(order, |level| Some(of(level).verdict)),
            3 => sort.apply(order, |level| Some((of(level).seconds? * 1e6) as u64)),
            4 => sort.apply(order, |level| of(level).before.map(pushes_first)),
            5 => sort.apply(order, |level| of(level).after.map(pushes_first)),
            _ => sort.apply(order, |level| of(level).saved().map(|saved| (saved.1, saved.0))),
        }
    }
}

/// They are added from the right.
fn buttons_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    batch: &BatchRun,
    totals: Totals,
) -> Option<Command> {
    if batch.is_running() {
        let stop = primary_button(ui, Action::Stop.label()).fill(cx.palette.bad);
        cx.add_for(ui, Action::Stop, stop);
        return None;
    }
    let goes_on = totals.pending > 0 && {
        let tooltip = tr!("Go on with the levels that are waiting");
        ui.add(primary_button(ui, tr!("Continue"))).on_hover_text(tooltip).clicked()
    };
    for aim in [Aim::Shorten, Aim::Solve] {
        cx.add_for(ui, action(aim), Button::new(format!("{}…", title(aim))));
    }
    goes_on.then_some(Command::ContinueBatch)
}

fn progress_ui(ui: &mut Ui, cx: &PanelContext<'_>, results: &Results, totals: Totals) {
    let time = format!("{}{}", results.seconds, tr!(" s"));
    let (done, all) = (totals.levels - totals.pending, totals.levels);
    let text = match totals.pending {
        0 => totals_text(results.aim, totals, cx.session),
        _ => tr!("{done} of {all} done", done, all),
    };
    let limit = tr!("{time} for each level", time);
    let units = cx.session.game().has_pushes.then(|| tr!("moves/pushes"));
    let note = [Some(&*limit), units].into_iter().flatten().collect::<Vec<_>>().join(" · ");
    Sides::new().height(18.0).shrink_left().truncate().show(
        ui,
        |ui| ui.label(text),
        |ui| ui.weak(note),
    );
    let color = if done < all { cx.palette.accent } else { cx.palette.good };
    widgets::meter(ui, done as f32 / all as f32, color);
}

/// A verdict as an icon, with its colour, and in words.
type Mark = (Icon, Color32, String);

fn mark(palette: &Palette, game: &Game, verdict: Verdict) -> Mark {
    let Palette { good, weak_text: weak, warning, bad, .. } = *palette;
    let (icon, color, text) = match verdict {
        Verdict::Shortened => (Icon::Check, good, tr!("Shortened")),
        Verdict::Solved => (Icon::Check, good, tr!("Solved")),
        Verdict::Optimal => (Icon::Check, good, tr!("Proved optimal")),
        Verdict::NothingShorter => (Icon::Check, weak, tr!("Nothing shorter")),
        Verdict::AlreadySolved => (Icon::Check, weak, tr!("Already solved")),
        Verdict::Waiting => (Icon::Ring, weak, tr!("In the queue")),
        Verdict::Postponed => (Icon::HalfRing, weak, tr!("Needs more time")),
        Verdict::NoSolution => (Icon::Cross, weak, tr!("No solution yet")),
        Verdict::Timeout => (Icon::Alert, warning, tr!("Out of time")),
        Verdict::Memory => (Icon::Alert, warning, tr!("Out of memory")),
        Verdict::Exhausted => (Icon::Alert, warning, tr!("The method ran out")),
        Verdict::Failed => (Icon::Alert, bad, tr!("The search failed")),
        Verdict::Unsolvable => (Icon::Cross, bad, tr!("Proved unsolvable")),
        Verdict::Invalid => (Icon::Cross, bad, tr!("Cannot be played")),
    };
    (icon, color, reword(game, text))
}

fn level_row(
    palette: &Palette,
    document: &Document,
    level: usize,
    result: LevelResult,
    (icon, color, status): Mark,
) -> Row {
    let (title, game) = (document.title(level), document.entries()[level].kind().game());
    let label = format!("{}. {title}: {status}{}", level + 1, lengths_text(game, result));
    let mut cells = vec![
        Cell::new(level + 1).color(palette.weak_text),
        Cell::new(title),
        Cell::new(status).icon(icon, color),
    ];
    cells.extend(figure_cells(palette, game, result));
    Row { cells, label, is_selected: false }
}

fn totals_row(palette: &Palette, game: &Game, totals: Totals) -> Row {
    let unless_empty = |length: Length| (length != (0, 0)).then_some(length);
    let (before, after) = (unless_empty(totals.before), unless_empty(totals.after));
    let sum =
        LevelResult { verdict: Verdict::Solved, seconds: Some(totals.seconds), before, after };
    let mut cells = vec![Cell::default(), Cell::new(tr!("Total")), Cell::default()];
    cells.extend(figure_cells(palette, game, sum));
    Row { cells, label: tr!("Total").to_owned() + &lengths_text(game, sum), is_selected: false }
}

/// The time, before, after and saved.
fn figure_cells(palette: &Palette, game: &Game, result: LevelResult) -> [Cell; 4] {
    let length = |length: Option<Length>| {
        Cell::new(length.map(|length| short_counts(game, length)).unwrap_or_default())
    };
    let saved = result.saved().map(|(moves, pushes)| {
        if game.has_pushes { format!("{moves}/{pushes}") } else { moves.to_string() }
    });
    [
        Cell::new(result.seconds.map(time_text).unwrap_or_default()).color(palette.weak_text),
        length(result.before).color(palette.weak_text),
        length(result.after),
        Cell::new(saved.unwrap_or_default()).color(palette.good),
    ]
}

/// For a screen reader: ", 9/3 → 7/3".
fn lengths_text(game: &Game, result: LevelResult) -> String {
    let lengths = [result.before, result.after].into_iter().flatten();
    let lengths: Vec<_> = lengths.map(|length| short_counts(game, length)).collect();
    if lengths.is_empty() { String::new() } else { format!(", {}", lengths.join(" → ")) }
}

/// "0.04 s", "12.5 s" or "3:07".
fn time_text(seconds: f32) -> String {
    match seconds {
        ..10.0 => format!("{seconds:.2}{}", tr!(" s")),
        ..60.0 => format!("{seconds:.1}{}", tr!(" s")),
        _ => clock_text(seconds as u64),
    }
}
