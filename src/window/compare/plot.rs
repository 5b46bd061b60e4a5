//! The plot of a comparison: how many puzzles each solver solves in how long, or its result on each.

use std::cell::Cell;
use std::collections::HashMap;

use egui::{RichText, Ui, vec2};
use egui_plot::{HoverPosition, Line, MarkerShape, Points};

use super::Table;
use super::panel::trial_text;
use super::summary::solver_color;
use crate::comparison::Trial;
use crate::external::Verdict;
use crate::window::widgets;
use crate::window::widgets::plot::{log_time, plot, with_log_time};

/// With its colour, each solver has a shape of its own.
const MARKERS: [MarkerShape; 4] =
    [MarkerShape::Circle, MarkerShape::Square, MarkerShape::Diamond, MarkerShape::Up];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    SolvedInTime,
    /// These two are for each puzzle, and number the puzzles in their order.
    Pairs,
    Length,
}

/// A point, and the place of its trial in the table.
type Mark = ([f64; 2], usize);

/// Returns the place of the trial that is clicked.
pub fn ui(ui: &mut Ui, table: &Table) -> Option<usize> {
    let Table { trials, summary, problems, .. } = table;
    let (palette, has_pushes) = (widgets::palette(ui), trials[0].problem.puzzle.game().has_pushes);
    let subject = subject_ui(ui, trials, has_pushes);
    let marks = marks(table, subject);
    let pointed = Cell::new(None);
    let words = |hover: &HoverPosition<'_>| {
        let HoverPosition::NearDataPoint { plot_name, position, .. } = hover else { return None };
        let solver = summary.solvers.iter().position(|solver| solver == plot_name)?;
        let mark = marks[solver].iter().find(|mark| mark.0 == [position.x, position.y])?;
        pointed.set(Some(mark.1));
        Some(trial_text(&trials[mark.1]))
    };
    let unit = match subject {
        Subject::SolvedInTime => tr!(" solved"),
        Subject::Pairs => tr!(" pairs"),
        Subject::Length if has_pushes => tr!(" pushes"),
        Subject::Length => tr!(" ops"),
    };
    let name = format!("results {}", subject as usize);
    let plot = plot(ui, &name, ui.available_height(), ["", unit], false).include_y(0);
    let (count, last_time) = (problems.len() as f64, log_time(2.0 * longest(trials)).max(1.0));
    let plot = match subject {
        Subject::SolvedInTime => with_log_time(plot).include_x(last_time).include_y(count),
        _ => plot.include_x(0.5).include_x(count + 0.5),
    };
    let shown = plot.set_margin_fraction(vec2(0.02, 0.1)).label_formatter(words).show(ui, |plot| {
        for (place, (solver, marks)) in summary.solvers.iter().zip(&marks).enumerate() {
            let (color, shape) = (solver_color(palette, place), MARKERS[place % MARKERS.len()]);
            let points: Vec<_> = marks.iter().map(|mark| mark.0).collect();
            if subject == Subject::SolvedInTime {
                let line = Line::new("", staircase(&points, last_time));
                plot.line(line.color(color).width(1.5).allow_band(false).allow_hover(false));
            }
            let radius = if points.len() > 50 { 2.0 } else { 4.0 };
            plot.points(Points::new(solver, points).shape(shape).radius(radius).color(color));
        }
    });
    pointed.get().filter(|_| shown.response.clicked())
}

fn subject_ui(ui: &mut Ui, trials: &[Trial], has_pushes: bool) -> Subject {
    let falls_short = !has_pushes && trials.iter().any(|it| it.status == Verdict::Incomplete);
    // A rotation solver uses all the time that it is given, so its time says little.
    let choices = match has_pushes {
        true => [(Subject::SolvedInTime, tr!("Solved in time")), (Subject::Length, tr!("Pushes"))],
        false => [(Subject::Length, tr!("Ops")), (Subject::SolvedInTime, tr!("Solved in time"))],
    };
    let pairs = falls_short.then_some((Subject::Pairs, tr!("Pairs")));
    let choices = Vec::from_iter(pairs.into_iter().chain(choices));
    let id = ui.scope_id().with(has_pushes);
    let chosen = ui.data(|data| data.get_temp::<Subject>(id));
    let chosen = chosen.filter(|chosen| choices.iter().any(|choice| choice.0 == *chosen));
    let mut subject = chosen.unwrap_or(choices[0].0);
    ui.horizontal(|ui| {
        for (choice, label) in choices {
            if ui.selectable_value(&mut subject, choice, RichText::new(label).small()).clicked() {
                ui.data_mut(|data| data.insert_temp(id, choice));
            }
        }
    });
    subject
}

/// The points of each solver.
fn marks(Table { trials, summary, problems, .. }: &Table, subject: Subject) -> Vec<Vec<Mark>> {
    let numbers: HashMap<_, _> = problems.iter().zip(1..).collect();
    let solvers: HashMap<_, _> = summary.solvers.iter().zip(0..).collect();
    let point = |trial: &Trial| {
        let number = || numbers.get(&trial.problem).map(|&number: &u32| f64::from(number));
        Some(match subject {
            Subject::SolvedInTime => trial.solution().map(|_| [log_time(trial.seconds), 0.0])?,
            Subject::Pairs => [number()?, trial.score?.placed as f64],
            Subject::Length => [number()?, trial.length()? as f64],
        })
    };
    let mut marks: Vec<Vec<Mark>> = vec![Vec::new(); solvers.len()];
    for (index, trial) in trials.iter().enumerate() {
        let solver: usize = solvers[&trial.solver];
        marks[solver].extend(point(trial).map(|point| (point, index)));
    }
    for marks in marks.iter_mut().filter(|_| subject == Subject::SolvedInTime) {
        marks.sort_by(|one, other| one.0[0].total_cmp(&other.0[0]));
        for (count, ([_, solved], _)) in (1..).zip(marks) {
            *solved = f64::from(count);
        }
    }
    marks
}

fn longest(trials: &[Trial]) -> f64 {
    trials.iter().map(|trial| trial.seconds).fold(0.0, f64::max)
}

/// A line that rises by one at each of the `points`, and then stays level until `end`.
fn staircase(points: &[[f64; 2]], end: f64) -> Vec<[f64; 2]> {
    let steps = points.iter().flat_map(|&[time, count]| [[time, count - 1.0], [time, count]]);
    steps.chain(points.last().map(|&[_, count]| [end, count])).collect()
}
