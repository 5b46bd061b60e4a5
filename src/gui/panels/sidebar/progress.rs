//! A search as it runs: its limits, its speed, and what each of its strategies has reached.

use egui::{Color32, FontId, Label, RichText, Sense, Sides, Ui};
use egui_plot::{AxisHints, Line, Plot};

use crate::gui::PanelContext;
use crate::gui::widgets::{self, strong};

use crate::draw::Palette;
use crate::search::{Figure, StrategyFigures};
use crate::workspace::{Command, RunningSearch};

/// How many of the latest better solutions are listed.
const LATEST_IMPROVEMENTS: usize = 3;

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let (workspace, palette) = (cx.workspace, cx.palette);
    let (Some(search), Some(document)) = (workspace.search(), workspace.document()) else { return };
    ui.add_space(2.0);
    widgets::card(ui, palette.backdrop, |ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().item_spacing.y = 4.0;
        if search.entry != workspace.selected() {
            let title =
                Label::new(RichText::new(document.title(search.entry)).color(palette.accent));
            let link = ui.add(title.truncate().sense(Sense::click()));
            if link.on_hover_text("Show the level that is being solved").clicked() {
                cx.send(Command::Select(search.entry));
            }
        }
        limits_ui(ui, palette, search);
        // Levels fly by during "Solve all"; their strategies would only flicker.
        if workspace.batch_remaining().is_none() || search.elapsed().as_secs() >= 1 {
            plot_ui(ui, palette, search);
            for (index, strategy) in search.progress.strategies.iter().enumerate() {
                strategy_ui(ui, strategy, strategy_color(palette, index));
            }
            improvements_ui(ui, search, &workspace.game().reword("solution"));
        }
    });
}

fn strategy_color(palette: &Palette, index: usize) -> Color32 {
    let colors =
        [palette.accent, palette.good, palette.warning, palette.corral, palette.bad, palette.link];
    colors[index % colors.len()]
}

fn line_ui(ui: &mut Ui, name: RichText, value: String) {
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(name), |ui| ui.small(value));
}

fn weak(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

fn limits_ui(ui: &mut Ui, palette: &Palette, search: &RunningSearch) {
    let progress = &search.progress;
    let (elapsed, limit) = (search.elapsed().as_secs_f64(), search.limit.as_secs_f64());
    let phase = match progress.phase {
        "" if search.is_shortening() => "shortening",
        "" => "searching",
        phase => phase,
    };
    line_ui(ui, strong(phase, 13.0), format!("{elapsed:.1} of {:.0} s", limit.ceil()));
    widgets::meter(ui, (elapsed / limit) as f32, palette.accent);
    let nodes = progress.nodes as f64;
    let rate = nodes / elapsed.max(0.001);
    line_ui(ui, weak("nodes"), format!("{}  ·  {} / s", compact(nodes), compact(rate)));
    let (used, most) = (bytes(progress.memory_used), bytes(progress.memory_limit));
    line_ui(ui, weak("memory"), format!("{used} of {most}"));
}

/// Each strategy's first figure over time, as a share of its total or else of its peak.
fn plot_ui(ui: &mut Ui, palette: &Palette, search: &RunningSearch) {
    let axis = |hints: AxisHints<'static>, spacing: f32, unit: &'static str| {
        let hints = hints
            .label_spacing(spacing..=spacing + 4.0)
            .tick_label_font(FontId::proportional(10.0));
        vec![hints.formatter(move |mark, _| format!("{}{unit}", mark.value as f32))]
    };
    let plot = Plot::new("search").height(90.0).sense(Sense::hover()).show_background(false);
    let plot = plot.allow_zoom(false).allow_scroll(false).allow_axis_zoom_drag(false);
    let plot = plot.show_x(false).show_y(false).include_x(0).default_y_bounds(-4.0, 110.0);
    let plot = plot.grid_color(palette.weak_text);
    let plot = plot.y_grid_spacer(egui_plot::uniform_grid_spacer(|_| [50.0, 100.0, 100.0]));
    let plot = plot.custom_x_axes(axis(AxisHints::new_x(), 26.0, " s"));
    plot.custom_y_axes(axis(AxisHints::new_y(), 12.0, "%")).show(ui, |plot| {
        for (index, strategy) in search.progress.strategies.iter().enumerate().rev() {
            let samples =
                search.history.iter().filter_map(|(at, all)| Some((*at, *all.get(index)?)));
            let total = strategy.figures.first().and_then(|first| first.out_of).unwrap_or(1);
            let top = samples.clone().fold(total.max(1), |top, (_, value)| top.max(value)) as f64;
            let curve: Vec<_> =
                samples.map(|(at, y)| [at.into(), 100.0 * y as f64 / top]).collect();
            plot.line(Line::new(strategy.name, curve).color(strategy_color(palette, index)));
        }
    });
}

fn strategy_ui(ui: &mut Ui, strategy: &StrategyFigures, color: Color32) {
    let text = |figure: &Figure| match figure.out_of {
        Some(total) => format!("{} {} of {total}", figure.label, figure.value),
        None => format!("{} {}", figure.label, figure.value),
    };
    // In a narrow panel the name needs its whole line.
    let beside_name = usize::from(ui.available_width() > 230.0).min(strategy.figures.len());
    let (headline, others) = strategy.figures.split_at(beside_name);
    ui.add_space(2.0);
    line_ui(ui, strong(strategy.name, 11.5).color(color), headline.iter().map(text).collect());
    if !others.is_empty() {
        // A figure is never parted from its label.
        let others: Vec<_> =
            others.iter().map(|other| text(other).replace(' ', "\u{a0}")).collect();
        ui.label(weak(others.join("\u{a0}· ")));
    }
}

fn improvements_ui(ui: &mut Ui, search: &RunningSearch, noun: &str) {
    if !search.improvements.is_empty() {
        ui.separator();
    }
    for (seconds, length) in search.improvements.iter().rev().take(LATEST_IMPROVEMENTS) {
        line_ui(ui, weak(format!("{noun} at {seconds:.1} s")), length.clone());
    }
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
