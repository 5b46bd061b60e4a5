//! A search over time: its plot, another run laid over it, and scrubbing through its positions.

use egui::{ComboBox, RichText, Slider, Ui};
use egui_plot::{HoverPosition, Line, VLine};
use engine::{Game, Metric};

use crate::window::panels::PanelContext;
use crate::window::session::BoardCommand;
use crate::window::study::history::SearchRun;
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
    /// The document, the entry and its latest run. The choices below are reset when these change.
    subject: (u64, usize, usize),
    curve: Option<Curve>,
    /// The run that is scrubbed through and the one laid over it, by their numbers.
    shown: Option<usize>,
    overlaid: Option<usize>,
}

impl HistoryPlot {
    /// Offers the `runs` of the puzzle on the board, and returns the one that it shows.
    pub fn ui<'a>(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        runs: &[&'a SearchRun],
        latest: &'a SearchRun,
    ) -> &'a SearchRun {
        let session = cx.session;
        let document = session.document().map_or(0, |it| it.identity());
        let subject = (document, session.selected(), latest.number);
        let is_listed = |run: &&SearchRun| run.has_history() || run.number == latest.number;
        let runs: Vec<_> = runs.iter().copied().filter(is_listed).collect();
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
        let dragged = plot_ui(ui, cx, curve, shown, overlaid, moment);

        let mut seconds = moment.unwrap_or(end);
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = Slider::new(&mut seconds, 0.0..=end).show_value(false).smart_aim(false);
        let slider = ui.add(slider).accessible_name(tr!("Moment"));
        let slider = slider.on_hover_text(tr!("Drag to see its best position at any time"));
        if let Some(seconds) = dragged.or(slider.changed().then_some(seconds)) {
            let seconds = seconds.clamp(0.0, end);
            cx.send(BoardCommand::ShowMoment { run: shown.number, seconds });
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
    let list = list.selected_text(RichText::new(text(chosen)).small().color(color));
    let list = list.show_ui(ui, |ui| {
        if may_be_none {
            ui.selectable_value(&mut number, None, text(None));
        }
        for &run in runs {
            ui.selectable_value(&mut number, Some(run.number), text(Some(run)));
        }
    });
    list.response.accessible_name(name).on_hover_text(text(chosen));
    number
}

/// A step of a curve.
struct Change {
    seconds: f64,
    value: f64,
    words: String,
}

fn changes(run: &SearchRun, curve: Curve, metric: Metric, game: &Game) -> Vec<Change> {
    let history = run.history();
    let change = |seconds: f32, value, words| Change { seconds: seconds.into(), value, words };
    let lengths = history.solutions.iter().map(|&(seconds, score)| {
        change(seconds, score.length_in(metric) as f64, text::of(game.length(score)))
    });
    let shares = history.moments.iter().filter_map(|moment| {
        let figure = moment.headline?;
        Some(change(moment.seconds, 100.0 * figure.share()?, text::of(figure)))
    });
    if curve == Curve::Length { lengths.collect() } else { shares.collect() }
}

/// Both runs' solutions are measured in the metric of the `shown` one. Returns the time to which
/// the pointer drags.
fn plot_ui(
    ui: &mut Ui,
    cx: &PanelContext<'_>,
    curve: Curve,
    shown: &SearchRun,
    overlaid: Option<&SearchRun>,
    moment: Option<f32>,
) -> Option<f32> {
    let (palette, game) = (cx.palette, cx.session.game());
    let series = |run: &SearchRun| {
        let end = f64::from(run.history().seconds);
        (tr!("Run {number}", number = run.number), end, changes(run, curve, shown.metric, game))
    };
    let all: Vec<_> = [shown].into_iter().chain(overlaid).map(series).collect();
    let end = all.iter().map(|(_, end, _)| *end).fold(0.5, f64::max);
    let unit = match (curve, shown.metric) {
        (Curve::Progress, _) => "%",
        (Curve::Length, Metric::Pushes) => tr!(" pushes"),
        (Curve::Length, Metric::Moves) => tr!(" moves"),
        (Curve::Length, Metric::BoxLines) => tr!(" box lines"),
        (Curve::Length, Metric::Ops) => tr!(" ops"),
    };
    let (low, high) = match curve {
        Curve::Progress => (0.0, 100.0),
        Curve::Length => {
            let values = || all.iter().flat_map(|(.., changes)| changes).map(|it| it.value);
            let lasts = all.iter().filter_map(|(.., changes)| Some(changes.last()?.value));
            let top = lasts.fold(0.0, f64::max) * LONGEST_SHOWN;
            (values().fold(top, f64::min) - 1.0, values().fold(0.0, f64::max).min(top) + 1.0)
        }
    };
    let words = |hover: &HoverPosition<'_>| {
        let (HoverPosition::NearDataPoint { position, .. } | HoverPosition::Elsewhere { position }) =
            hover;
        let lines = all.iter().filter_map(|(name, _, changes)| {
            let Change { words, .. } = changes.iter().rfind(|it| it.seconds <= position.x)?;
            Some(if all.len() > 1 { format!("\n{name}: {words}") } else { format!("\n{words}") })
        });
        let seconds = format!("{:.1}", position.x.max(0.0));
        Some(tr!("At {seconds} s", seconds) + &lines.collect::<String>())
    };
    let margin = (high - low) * 0.08;
    let plot =
        plot(ui, "search", 100.0, [tr!(" s"), unit], true).show_y(false).label_formatter(words);
    let dragged = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(0.0..=end * 1.04);
        plot.set_plot_bounds_y(low - margin..=high + margin);
        let colors = [palette.accent, palette.warning];
        for ((name, end, changes), color) in all.iter().zip(colors).rev() {
            let untils = changes.iter().skip(1).map(|next| next.seconds).chain([*end]);
            let steps = changes.iter().zip(untils).flat_map(|(it, until)| {
                [it.seconds, until.max(it.seconds)].map(|x| [x, it.value.min(high + 2.0 * margin)])
            });
            // In one line, corners that are less than a pixel apart flare into wedges.
            for ends in steps.collect::<Vec<_>>().windows(2).filter(|ends| ends[0] != ends[1]) {
                plot.line(Line::new(name, ends.to_vec()).color(color));
            }
        }
        if let Some(seconds) = moment {
            plot.vline(VLine::new(tr!("Moment"), seconds).color(palette.text));
        }
        plot.pointer_coordinate().filter(|_| plot.response().is_pointer_button_down_on())
    });
    dragged.inner.map(|point| point.x as f32)
}

#[cfg(test)]
mod tests {
    use egui::{Context, RawInput, Shape};
    use engine::sokoban::{Direction, Level};
    use engine::{Attempt, Method, Move, Options, Puzzle, ScoredSolution};

    use super::*;
    use crate::draw::Palette;
    use crate::task::Tasks;
    use crate::window::session::Session;
    use crate::window::study::history::Runs;
    use crate::window::study::search::{Cause, RunningSearch};

    /// The text on the plot of a search that has found `best`.
    fn labels(attempt: Attempt, best: &ScoredSolution) -> Vec<String> {
        let (mut runs, mut tasks) = (Runs::default(), Tasks::default());
        let search = RunningSearch::start(0, attempt, None, Cause::Request, &mut runs, &mut tasks);
        search.run.history().add_solution(0.1, best.score);
        let cx = PanelContext {
            session: &Session::default(),
            palette: Palette::new(false),
            watched: None,
            enabled_actions: Vec::new(),
            requests: Vec::new(),
        };
        let (context, mut shapes) = (Context::default(), Vec::new());
        // The axes follow the plot's bounds a frame late.
        for _ in 0..3 {
            let mut output = context.run_ui(RawInput::default(), |ui| {
                plot_ui(ui, &cx, Curve::Length, &search.run, None, None);
            });
            output.textures_delta.clear();
            shapes = output.shapes;
        }
        let texts = shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        });
        texts.collect()
    }

    #[test]
    fn the_best_solution_is_plotted_in_what_the_search_makes_fewest() {
        let level: Level = "###########\n#@    $  .#\n###########".parse().unwrap();
        let puzzle = Puzzle::from(level);
        let best = ScoredSolution::of(&puzzle, &[Move::Sokoban(Direction::Right); 7]);
        let options =
            |method, metric| Options { method, metric: Some(metric), ..Options::default() };
        let solve = |method, metric| Attempt::solve(&puzzle, &[], &options(method, metric));
        let shorten = |metric| {
            Attempt::shorten(&puzzle, best.clone(), 0..7, &options(Method::OptimalMoves, metric))
        };
        for (attempt, label) in [
            (solve(Method::OptimalMoves, Metric::Pushes), "7 moves"),
            (solve(Method::Auto, Metric::Moves), "3 pushes"),
            (shorten(Metric::Moves), "7 moves"),
            (shorten(Metric::Pushes), "3 pushes"),
        ] {
            let labels = labels(attempt.unwrap(), &best);
            assert!(labels.iter().any(|it| it == label), "{label} is not among {labels:?}");
        }
    }
}
