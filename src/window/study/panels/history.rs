//! A search over time: its plot, another run laid over it, and scrubbing through its positions.

use egui::{ComboBox, RichText, Slider, Ui};
use egui_plot::{HoverPosition, Line, VLine};
use engine::{Game, Score};

use crate::window::panels::PanelContext;
use crate::window::session::BoardCommand;
use crate::window::study::history::{History, Runs, SearchRun};
use crate::window::text::{self, reword};
use crate::window::widgets::plot::plot;

/// Solutions that are more than so many times as long as the best lie above the plot.
const LONGEST_SHOWN: f64 = 1.5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Curve {
    /// The headline figure, as a share of its total.
    Progress,
    /// Of the best solution.
    Length,
}

#[derive(Default)]
pub struct HistoryPlot {
    /// The document, the entry and its latest run, to which the choices below belong.
    subject: (u64, usize, usize),
    curve: Option<Curve>,
    /// The run that is scrubbed through and the one laid over it, by their numbers.
    shown: Option<usize>,
    overlaid: Option<usize>,
}

impl HistoryPlot {
    /// Returns the run that it shows.
    pub fn ui<'a>(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        runs: &'a Runs,
        latest: &'a SearchRun,
    ) -> &'a SearchRun {
        let session = cx.session;
        let subject =
            (session.document().map_or(0, |it| it.identity()), session.selected(), latest.number);
        let runs: Vec<_> = session
            .puzzle()
            .into_iter()
            .flat_map(|puzzle| runs.of(puzzle))
            .filter(|it| it.has_history() || it.number == latest.number)
            .collect();
        if self.subject != subject {
            let overlaid = runs.iter().rev().nth(1).map(|run| run.number);
            *self = Self { subject, overlaid, ..Self::default() };
        }
        let find =
            |number: Option<usize>| runs.iter().copied().find(|run| Some(run.number) == number);
        let shown = find(self.shown).unwrap_or(latest);
        let overlaid = find(self.overlaid).filter(|run| run.number != shown.number);
        let curve = self.curve_ui(ui, session.game(), shown);
        let moment = session.view().and_then(|view| view.moment).filter(|it| it.0 == shown.number);
        let (end, moment) = (shown.history().seconds, moment.map(|moment| moment.1));
        let dragged = plot_ui(ui, cx, curve, [Some(shown), overlaid], moment);

        let mut seconds = moment.unwrap_or(end);
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut seconds, 0.0..=end).show_value(false).smart_aim(false);
        let slider = ui
            .add(slider)
            .accessible_name(tr!("Moment"))
            .on_hover_text(tr!("Drag to see its best position at any time"));
        if let Some(seconds) = dragged.or(slider.changed().then_some(seconds)) {
            cx.send(BoardCommand::ShowMoment {
                run: shown.number,
                seconds: seconds.clamp(0.0, end),
            });
        }
        if runs.len() > 1 {
            let (accent, warning) = (cx.palette.accent, cx.palette.warning);
            self.shown = choice_ui(ui, tr!("Shown run"), accent, Some(shown), &runs, false);
            self.overlaid = choice_ui(ui, tr!("Overlaid run"), warning, overlaid, &runs, true);
        }
        shown
    }

    fn curve_ui(&mut self, ui: &mut Ui, game: &Game, run: &SearchRun) -> Curve {
        let history = run.history();
        let has_lengths = history.solutions.len() > 1
            || history.moments.is_empty() && !history.solutions.is_empty();
        let mut curve =
            self.curve.unwrap_or(if has_lengths { Curve::Length } else { Curve::Progress });
        if has_lengths {
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
                for (own, label) in [
                    (Curve::Length, &*reword(game, tr!("Best solution"))),
                    (Curve::Progress, tr!("How far")),
                ] {
                    if ui.selectable_value(&mut curve, own, RichText::new(label).small()).clicked()
                    {
                        self.curve = Some(own);
                    }
                }
            });
        }
        curve
    }
}

fn choice_ui(
    ui: &mut Ui,
    name: &str,
    color: egui::Color32,
    chosen: Option<&SearchRun>,
    runs: &[&SearchRun],
    may_be_none: bool,
) -> Option<usize> {
    let text = |run: Option<&SearchRun>| match run {
        Some(run) => format!("{}: {}", tr!("Run {number}", number = run.number), run.settings),
        None => tr!("No run laid over it").to_owned(),
    };
    let mut number = chosen.map(|run| run.number);
    let list = ComboBox::from_id_salt(name).width(ui.available_width()).truncate();
    let list =
        list.selected_text(RichText::new(text(chosen)).small().color(color)).show_ui(ui, |ui| {
            for run in may_be_none.then_some(None).into_iter().chain(runs.iter().copied().map(Some))
            {
                ui.selectable_value(&mut number, run.map(|run| run.number), text(run));
            }
        });
    list.response.accessible_name(name).on_hover_text(text(chosen));
    number
}

/// Each change as its time, its value on the plot, and its words.
fn changes(history: &History, curve: Curve, game: &Game) -> Vec<(f64, f64, String)> {
    let length = |score: Score| if game.has_pushes { score.pushes } else { score.moves };
    match curve {
        Curve::Length => {
            let solutions = history.solutions.iter();
            solutions
                .map(|&(at, score)| (at.into(), length(score) as f64, text::of(game.length(score))))
                .collect()
        }
        Curve::Progress => {
            let figures = history.moments.iter().filter_map(|it| Some((it.seconds, it.headline?)));
            figures
                .filter_map(|(at, it)| Some((at.into(), 100.0 * it.share()?, text::of(it))))
                .collect()
        }
    }
}

/// Returns the time to which the pointer drags.
fn plot_ui(
    ui: &mut Ui,
    cx: &PanelContext<'_>,
    curve: Curve,
    runs: [Option<&SearchRun>; 2],
    moment: Option<f32>,
) -> Option<f32> {
    let (palette, game) = (cx.palette, cx.session.game());
    let series = |run: &SearchRun| {
        let history = run.history();
        (run.number, f64::from(history.seconds), changes(&history, curve, game))
    };
    let all: Vec<_> = runs.into_iter().flatten().map(series).collect();
    let end = all.iter().map(|(_, end, _)| *end).fold(0.5, f64::max);
    let (unit, low, high) = match curve {
        Curve::Progress => ("%", 0.0, 100.0),
        Curve::Length => {
            let values = || all.iter().flat_map(|(.., changes)| changes).map(|change| change.1);
            let lasts = all.iter().filter_map(|(.., changes)| Some(changes.last()?.1));
            let top = lasts.fold(0.0, f64::max) * LONGEST_SHOWN;
            let low = values().fold(top, f64::min);
            (
                if game.has_pushes { tr!(" pushes") } else { tr!(" ops") },
                low - 1.0,
                values().fold(0.0, f64::max).min(top) + 1.0,
            )
        }
    };
    let words = |hover: &HoverPosition<'_>| {
        let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) =
            hover;
        let lines = all.iter().filter_map(|(number, _, changes)| {
            let (.., words) = changes.iter().rfind(|change| change.0 <= position.x)?;
            Some(if all.len() > 1 {
                format!("\n{}: {words}", tr!("Run {number}", number))
            } else {
                format!("\n{words}")
            })
        });
        Some(
            tr!("At {seconds} s", seconds = format!("{:.1}", position.x.max(0.0)))
                + &lines.collect::<String>(),
        )
    };
    let margin = (high - low) * 0.08;
    let plot =
        plot(ui, "search", 100.0, [tr!(" s"), unit], true).show_y(false).label_formatter(words);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=end * 1.04);
        plot.set_plot_bounds_y(low - margin..=high + margin);
        for ((number, end, changes), color) in
            all.iter().zip([palette.accent, palette.warning]).rev()
        {
            let untils = changes.iter().skip(1).map(|next| next.0).chain([*end]);
            let steps = changes.iter().zip(untils).flat_map(|(&(at, y, _), until)| {
                [at, until.max(at)].map(|x| [x, y.min(high + 2.0 * margin)])
            });
            // In one line, corners that are less than a pixel apart flare into wedges.
            for ends in steps.collect::<Vec<_>>().windows(2).filter(|ends| ends[0] != ends[1]) {
                plot.line(Line::new(tr!("Run {number}", number), ends.to_vec()).color(color));
            }
        }
        if let Some(seconds) = moment {
            plot.vline(VLine::new(tr!("Moment"), seconds).color(palette.text));
        }
        plot.pointer_coordinate().filter(|_| plot.response().is_pointer_button_down_on())
    });
    shown.inner.map(|point| point.x as f32)
}
