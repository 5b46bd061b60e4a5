//! A search's card: how far it has come, whether it is advancing, and what it is trying.

use egui::{CollapsingHeader, Label, RichText, Sense, Sides, Ui};
use engine::{Game, StrategyFigures};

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

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, solver: &Solver, plot: &mut HistoryPlot) {
    let session = cx.session;
    if let Some(search) = solver.search() {
        card(ui, cx.palette, |ui| running_ui(ui, cx, solver, search, plot));
    }
    let runs = session.puzzle().map(|puzzle| solver.runs().of(puzzle)).unwrap_or_default();
    let latest = runs.iter().rfind(|run| run.has_history());
    if let Some(run) = latest.filter(|_| solver.search_here(session).is_none()) {
        CollapsingHeader::new(tr!("Search history")).show_unindented(ui, |ui| {
            card(ui, cx.palette, |ui| {
                let shown = plot.ui(ui, cx, &runs, run);
                details_ui(ui, &shown.history());
            });
        });
    }
}

fn card(ui: &mut Ui, palette: &Palette, content: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    widgets::card(ui, palette.backdrop, |ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing.y = 4.0;
        content(ui);
    });
}

fn running_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    solver: &Solver,
    search: &RunningSearch,
    plot: &mut HistoryPlot,
) {
    let (session, palette) = (cx.session, cx.palette);
    let Some(document) = session.document() else { return };
    let is_here = search.entry == session.selected();
    if !is_here {
        let title = Label::new(RichText::new(document.title(search.entry)).color(palette.accent));
        let link = ui.add(title.truncate().sense(Sense::click()));
        if link.on_hover_text(tr!("Show the level that is being solved")).clicked() {
            cx.send(Request::Select(search.entry));
        }
    }
    let limit = search.attempt.options.time.unwrap_or_default().as_secs_f64();
    let elapsed = search.elapsed().as_secs_f64();
    let verb = if search.attempt.given().is_some() { tr!("Shortening") } else { tr!("Searching") };
    let time = tr!("{elapsed} of {limit} s", elapsed = elapsed.round(), limit = limit.ceil());
    line_ui(ui, strong(verb, 13.0), time);
    widgets::meter(ui, (elapsed / limit) as f32, palette.accent);
    // Levels fly by during "Solve all"; their figures would only flicker.
    if solver.batch_remaining().is_some() && elapsed < 1.0 {
        return;
    }
    answers_ui(ui, palette, &search.run.history(), search.attempt.puzzle.game());
    if is_here {
        plot.ui(ui, cx, &solver.runs().of(&search.attempt.puzzle), &search.run);
        details_ui(ui, &search.run.history());
    }
}

/// How far the search has come, whether it is advancing, and what it is trying.
fn answers_ui(ui: &mut Ui, palette: &Palette, history: &History, game: &Game) {
    let progress = &history.progress;
    let best = history.solutions.last().map(|it| {
        format!("{}: {}", reword(game, tr!("Best solution")), text::of(game.length(it.1)))
    });
    let headline = progress.headline.map(|figure| match best {
        Some(_) => tr!("Now at {figure}", figure),
        None => text::of(figure),
    });
    let reached = [best, headline].into_iter().flatten().collect::<Vec<_>>().join("\n");
    let (advance, color) = match progress.seconds_since_advance {
        Some(..STALL_SECONDS) => (tr!("Yes").to_owned(), palette.good),
        Some(seconds) => {
            let seconds = format!("{seconds:.0}");
            (tr!("Nothing better for {seconds} s", seconds), palette.warning)
        }
        None => (tr!("Too early to tell").to_owned(), palette.text),
    };
    for (question, answer, color) in [
        (tr!("How far has it come?"), &*reached, palette.text),
        (tr!("Is it still advancing?"), &advance, color),
        (tr!("What is it trying?"), translate(progress.activity), palette.text),
    ] {
        ui.add_space(2.0);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(note(question));
            ui.colored_label(color, if answer.is_empty() { tr!("Getting ready") } else { answer });
        });
    }
    ui.add_space(2.0);
}

fn details_ui(ui: &mut Ui, history: &History) {
    CollapsingHeader::new(note(tr!("Details"))).show_unindented(ui, |ui| {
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
    });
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
