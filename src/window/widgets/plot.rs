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
        let hints = hints
            .label_spacing(spacing..=spacing + 4.0)
            .tick_label_font(FontId::proportional(10.0));
        vec![hints.formatter(move |mark, _| match mark.value as f32 {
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
