//! The look of a small plot with axes.

use egui::{FontId, Sense, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

/// A plot that can be neither zoomed nor panned. Each number on an axis is followed by its unit. Only
/// whole numbers are shown, unless the x axis `is_time`.
pub fn plot<'a>(
    ui: &Ui,
    name: &str,
    height: f32,
    [x, y]: [&'static str; 2],
    is_time: bool,
) -> Plot<'a> {
    let axis = |hints: AxisHints<'a>, spacing: f32, unit: &'static str, has_fractions: bool| {
        vec![styled(hints, spacing).formatter(move |mark, _| match mark.value as f32 {
            value if value < 0.0 || value.fract() != 0.0 && !has_fractions => String::new(),
            value => format!("{value}{unit}"),
        })]
    };
    Plot::new(name)
        .height(height)
        .sense(Sense::CLICK | Sense::DRAG)
        .show_background(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .grid_color(super::palette(ui).weak_text)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .custom_x_axes(axis(AxisHints::new_x(), 20.0, x, is_time))
        .custom_y_axes(axis(AxisHints::new_y(), 10.0, y, false))
}

fn styled(hints: AxisHints<'_>, spacing: f32) -> AxisHints<'_> {
    hints.label_spacing(spacing..=spacing + 4.0).tick_label_font(FontId::proportional(10.0))
}

/// Where so many `seconds` lie on the axis of [`with_log_time`], which begins at a millisecond.
pub fn log_time(seconds: f64) -> f64 {
    (seconds * 1000.0).max(1.0).log10()
}

/// Gives `plot` an x axis on which each mark is ten times as long as the one before.
pub fn with_log_time(plot: Plot<'_>) -> Plot<'_> {
    let marks = |input: GridInput| {
        let powers = (0..12).map(f64::from).take_while(|&power| power <= input.bounds.1);
        powers.map(|value| GridMark { value, step_size: 1.0 }).collect()
    };
    let axis = styled(AxisHints::new_x(), 20.0).formatter(|mark, _| match mark.value as i32 {
        power @ ..3 => tr!("{count}\u{a0}ms", count = 10f64.powi(power)),
        power => tr!("{count}\u{a0}s", count = 10f64.powi(power - 3)),
    });
    plot.x_grid_spacer(marks).custom_x_axes(vec![axis]).include_x(0)
}

/// Up to five marks, at multiples of 1, 2 or 5 times a power of ten.
fn round_marks(input: GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let least = (high - low).max(1e-3) / 4.5;
    let power = 10f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= least).unwrap_or(10.0) * power;
    let first = (low / step_size).ceil();
    let values = (0..6).map(|index| (first + f64::from(index)) * step_size + 0.0);
    values.filter(|&value| value <= high).map(|value| GridMark { value, step_size }).collect()
}
