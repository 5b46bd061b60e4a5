//! Each solver's result on each board, as points.

use egui::{RichText, Ui, vec2};
use egui_plot::{HoverPosition, MarkerShape, Points};

use super::panel::{solver_color, trial_text};
use crate::comparison::{Trial, Verdict};
use crate::window::widgets;
use crate::window::widgets::plot::plot;

/// With its colour, each solver has a shape of its own.
const MARKERS: [MarkerShape; 4] =
    [MarkerShape::Circle, MarkerShape::Square, MarkerShape::Diamond, MarkerShape::Up];

/// The ops of each complete answer, or the pairs where there are answers that fall short. The
/// boards are numbered in their order. Returns the place of the trial that is clicked.
pub fn ui(ui: &mut Ui, trials: &[Trial], solvers: &[&str]) -> Option<usize> {
    let (palette, id) = (widgets::palette(ui), ui.scope_id().with("pairs"));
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
    let plot = plot(ui, "results", ui.available_height(), ["", unit], false)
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
