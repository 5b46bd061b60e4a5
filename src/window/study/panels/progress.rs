//! A search's card: how far it has come, whether it is advancing, and what it is trying.

use egui::{Button, CollapsingHeader, Label, RichText, Sense, Sides, Ui, vec2};
use engine::StrategyFigures;

use super::history::HistoryPlot;
use crate::draw::Palette;
use crate::window::panels::PanelContext;
use crate::window::session::Request;
use crate::window::study::history::History;
use crate::window::study::search::RunningSearch;
use crate::window::study::solver::Solver;
use crate::window::text::{self, reword, translate};
use crate::window::widgets::{self, note, strong};

/// A search counts as stalled after so many seconds with no advance.
const STALL_SECONDS: f64 = 3.0;

#[derive(Default)]
pub struct SearchCard {
    plot: HistoryPlot,
    /// Until the user chooses, the plot is shown where there is room.
    shows_plot: Option<bool>,
    shows_details: bool,
}

impl SearchCard {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, solver: &Solver) {
        let session = cx.session;
        if let Some(search) = solver.search() {
            card(ui, cx.palette, |ui| self.running_ui(ui, cx, solver, search));
        }
        let runs = session.puzzle().map(|puzzle| solver.runs().of(puzzle)).unwrap_or_default();
        let latest = runs.iter().rfind(|run| run.has_history());
        if let Some(run) = latest.filter(|_| solver.search_here(session).is_none()) {
            CollapsingHeader::new(tr!("Search history")).show_unindented(ui, |ui| {
                card(ui, cx.palette, |ui| {
                    let shown = self.plot.ui(ui, cx, &runs, run);
                    fold_button(ui, tr!("Details"), &mut self.shows_details);
                    if self.shows_details {
                        details_ui(ui, &shown.history());
                    }
                });
            });
        }
    }

    fn running_ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        solver: &Solver,
        search: &RunningSearch,
    ) {
        let is_here = search.entry == cx.session.selected();
        if !is_here {
            level_link_ui(ui, cx, search.entry);
        }
        time_ui(ui, cx.palette, search);
        // Levels fly by during "Solve all"; their figures would only flicker.
        if solver.batch().is_running() && search.elapsed().as_secs() < 1 {
            return;
        }
        progress_ui(ui, cx.palette, search);
        if !is_here || search.own_solver.is_some() {
            return;
        }
        let mut shows_plot = self.shows_plot.unwrap_or(widgets::is_tall(ui.ctx()));
        ui.horizontal(|ui| {
            if fold_button(ui, tr!("Plot"), &mut shows_plot) {
                self.shows_plot = Some(shows_plot);
            }
            fold_button(ui, tr!("Details"), &mut self.shows_details);
        });
        if shows_plot {
            self.plot.ui(ui, cx, &solver.runs().of(&search.attempt.puzzle), &search.run);
        }
        if self.shows_details {
            details_ui(ui, &search.run.history());
        }
    }
}

fn card(ui: &mut Ui, palette: &Palette, content: impl FnOnce(&mut Ui)) {
    widgets::card(ui, palette.backdrop, |ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing.y = 4.0;
        content(ui);
    });
}

/// Opens or folds a part of the card. Returns whether it was clicked.
fn fold_button(ui: &mut Ui, label: &str, is_open: &mut bool) -> bool {
    ui.spacing_mut().button_padding = vec2(8.0, 2.0);
    let is_clicked = ui.add(Button::new(RichText::new(label).small()).selected(*is_open)).clicked();
    *is_open ^= is_clicked;
    is_clicked
}

fn level_link_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, entry: usize) {
    let Some(document) = cx.session.document() else { return };
    let title = Label::new(RichText::new(document.title(entry)).color(cx.palette.accent));
    let link = ui.add(title.truncate().sense(Sense::click()));
    if link.on_hover_text(tr!("Show the level that is being solved")).clicked() {
        cx.send(Request::Select(entry));
    }
}

fn time_ui(ui: &mut Ui, palette: &Palette, search: &RunningSearch) {
    let limit = search.attempt.options.time.unwrap_or_default().as_secs_f64();
    let elapsed = search.elapsed().as_secs_f64();
    let verb = if search.attempt.given().is_some() { tr!("Shortening") } else { tr!("Searching") };
    let time = tr!("{elapsed} of {limit} s", elapsed = elapsed.round(), limit = limit.ceil());
    line_ui(ui, strong(verb, 13.0), time);
    widgets::meter(ui, (elapsed / limit) as f32, palette.accent);
}

/// How far the search has come, whether it is advancing, and what it is trying.
fn progress_ui(ui: &mut Ui, palette: &Palette, search: &RunningSearch) {
    let (history, game) = (search.run.history(), search.attempt.puzzle.game());
    let (progress, best) = (&history.progress, history.solutions.last());
    if let Some((_, score)) = best {
        let name = reword(game, tr!("Best solution"));
        ui.label(format!("{name}: {}", text::of(game.length(*score))));
    }
    if let Some(solver) = &search.own_solver {
        ui.label(note(tr!("Running {solver}", solver)));
        return;
    }
    if let Some(figure) = progress.headline {
        ui.label(if best.is_some() { tr!("Now at {figure}", figure) } else { text::of(figure) });
    }
    let given = search.attempt.given().map(|given| given.score);
    let stalled = |seconds: f64| tr!("Nothing better for {seconds} s", seconds = seconds.round());
    let (color, advance) = match history.seconds_since_advance(given) {
        Some(..STALL_SECONDS) => (palette.good, tr!("Still advancing").to_owned()),
        Some(seconds) => (palette.warning, stalled(seconds)),
        None => (palette.weak_text, tr!("No advance yet").to_owned()),
    };
    ui.colored_label(color, advance);
    let activity = translate(progress.activity);
    ui.label(note(if activity.is_empty() { tr!("Getting ready") } else { activity }));
}

fn details_ui(ui: &mut Ui, history: &History) {
    let progress = &history.progress;
    let nodes = progress.nodes as f64;
    let rate = nodes / f64::from(history.seconds).max(0.001);
    let speed = format!("{}  ·  {}{}", compact(nodes), compact(rate), tr!(" / s"));
    line_ui(ui, note(tr!("nodes")), speed);
    let (used, most) = (bytes(progress.memory_used), bytes(progress.memory_limit));
    line_ui(ui, note(tr!("memory")), tr!("{value} of {total}", value = used, total = most));
    if let Some(count @ 1..) = history.moments.last().map(|moment| moment.deadlock_count) {
        line_ui(ui, note(tr!("deadlocks learnt")), count.to_string());
    }
    for strategy in &progress.strategies {
        strategy_ui(ui, strategy);
    }
}

fn line_ui(ui: &mut Ui, name: RichText, value: String) {
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), |ui| ui.small(value));
}

fn strategy_ui(ui: &mut Ui, strategy: &StrategyFigures) {
    ui.add_space(2.0);
    ui.label(strong(translate(strategy.name), 11.5));
    // No-break spaces keep a figure on the same line as its label.
    let figures: Vec<_> =
        strategy.figures.iter().map(|it| text::of(it).replacen(' ', "\u{a0}", 3)).collect();
    ui.label(note(figures.join("\u{a0}· ")));
}

/// "950", "12.3 k", "4.5 M".
fn compact(count: f64) -> String {
    match count {
        ..1e3 => format!("{count:.0}"),
        ..1e6 => format!("{:.1} k", count / 1e3),
        ..1e9 => format!("{:.1} M", count / 1e6),
        _ => format!("{:.1} G", count / 1e9),
    }
}

fn bytes(count: usize) -> String {
    match count >> 20 {
        megabytes @ ..1024 => format!("{megabytes} MB"),
        megabytes => format!("{:.1} GB", megabytes as f64 / 1024.0),
    }
}
