//! The small parts that several panels are made of.

pub mod form;
pub mod icons;
pub mod plot;
pub mod style;
pub mod table;

use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, ComboBox, Context, DragValue, FontId, Frame, Grid, Layout,
    Rect, Response, RichText, Role, Sense, Sides, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, vec2,
};
use engine::{Metric, Puzzle};

use crate::draw::{self, Canvas, CellGrid, Marks, Palette, strong_font};
use crate::quantity::parse_time;
use crate::timeline;
use crate::window::session::Settings;
use crate::window::text::translate;
use icons::Icon;
use style::RADIUS;

pub const ROW_HEIGHT: f32 = 26.0;
pub const STATUS_HEIGHT: f32 = 24.0;

/// Of the left panel and the right one. They are slimmer in a narrow window.
pub fn side_panel_widths(context: &Context) -> (f32, f32) {
    if context.content_rect().width() < 1050.0 { (176.0, 236.0) } else { (236.0, 296.0) }
}

/// Whether the window has height to spare for plots.
pub fn is_tall(context: &Context) -> bool {
    context.content_rect().height() >= 900.0
}

pub fn palette(ui: &Ui) -> &'static Palette {
    Palette::new(ui.visuals().dark_mode)
}

pub fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(strong_font(size))
}

/// Small, faint text.
pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// The main button of a panel or a dialog.
pub fn primary_button(ui: &Ui, label: &str) -> Button<'static> {
    let palette = palette(ui);
    Button::new(strong(label, 13.0).color(palette.on_strong)).fill(palette.accent)
}

/// A round button with an icon. With a `fill` it stands out.
pub fn icon_button(
    ui: &mut Ui,
    icon: Icon,
    label: &str,
    side: f32,
    fill: Option<Color32>,
) -> Response {
    let palette = palette(ui);
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    let ground = match (fill, response.hovered()) {
        (Some(fill), true) => fill.lerp_to_gamma(palette.text, 0.15),
        (Some(fill), false) => fill,
        (None, true) => palette.text.gamma_multiply(0.1),
        (None, false) => Color32::TRANSPARENT,
    };
    ui.painter().circle_filled(rect.center(), side / 2.0, ground);
    if response.has_focus() {
        ui.painter().circle_stroke(rect.center(), side / 2.0, (1.5, palette.text));
    }
    let ink = if fill.is_some() { palette.on_strong } else { palette.text };
    icon.paint(ui.painter(), rect.center(), (side * 0.45).clamp(12.0, 15.0), ink);
    response
}

pub fn icon(ui: &mut Ui, icon: Icon, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    icon.paint(ui.painter(), rect.center(), 13.0, color);
    response
}

/// A section's title, with room for controls at its right.
pub fn section(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let title = strong(title.to_uppercase(), 11.0).extra_letter_spacing(0.6);
        ui.label(title.color(palette(ui).weak_text));
        ui.with_layout(Layout::right_to_left(Align::Center), controls);
    });
}

/// The title of a page, with room for controls at its right.
pub fn page_heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    let row = Sides::new().height(28.0).shrink_left().truncate();
    row.show(ui, |ui| ui.label(strong(title, 18.0)), controls);
}

/// A box as wide as there is room for.
pub fn card(ui: &mut Ui, fill: Color32, content: impl FnOnce(&mut Ui)) {
    Frame::new().fill(fill).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}

/// Room across the whole panel, for the caller to paint in.
pub fn strip(ui: &mut Ui, height: f32) -> Response {
    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover()).1
}

/// The background of a list's row, for the caller to paint on.
pub fn row(ui: &mut Ui, size: Vec2, selected: bool, label: &str) -> Response {
    let palette = palette(ui);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, label));
    if selected || response.hovered() {
        let fill = if selected { palette.wash(palette.accent) } else { palette.control };
        ui.painter().rect_filled(rect, RADIUS, fill);
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, RADIUS, (1.0, palette.accent), StrokeKind::Inside);
    }
    response
}

/// Paints one line of text in `rect`, cut short if need be, and returns where it lies.
pub fn fitted_text(
    ui: &Ui,
    rect: Rect,
    anchor: Align2,
    text: impl Into<String>,
    font: FontId,
    color: Color32,
) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.into(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    let place = anchor.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, color);
    place
}

pub fn text_width(ui: &Ui, text: &str, size: f32) -> f32 {
    let font = FontId::proportional(size);
    ui.painter().layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER).size().x
}

/// A thin bar across the panel, filled to `share`.
pub fn meter(ui: &mut Ui, share: f32, color: Color32) {
    let rect = strip(ui, 4.0).rect;
    ui.painter().rect_filled(rect, 2, palette(ui).border);
    let filled = rect.with_max_x(rect.min.x + rect.width() * share.clamp(0.0, 1.0));
    ui.painter().rect_filled(filled, 2, color);
}

/// Inside `ScrollArea::show_rows`, whose first row is `first`: brings row `target` into view.
pub fn scroll_to_row(ui: &Ui, target: usize, first: usize, height: f32, to: Option<Align>) {
    let corner = ui.max_rect().min + vec2(0.0, (target as f32 - first as f32) * height);
    scroll_to(ui, Rect::from_min_size(corner, vec2(1.0, height)), to);
}

pub fn scroll_to(ui: &Ui, row: Rect, to: Option<Align>) {
    // The neighbours come along, since the edges of a list fade out.
    let rect = row.expand2(vec2(0.0, row.height()));
    ui.scroll_to_rect_animation(rect, to, egui::style::ScrollAnimation::none());
}

/// Gives a text field the keyboard, with these of its characters selected.
pub fn focus_and_select(field: &Response, selected: Range<usize>) {
    let [start, end] = [selected.start, selected.end].map(CCursor::new);
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

/// A list of what a Sokoban solution can be shortened by.
pub fn metric_list(ui: &mut Ui, chosen: &mut Metric) -> Response {
    let list = ComboBox::from_id_salt("metric").width(0.0).selected_text(translate(chosen.noun()));
    let list = list.icon(|ui, rect, visuals, _| {
        Icon::Down.paint(ui.painter(), rect.center(), 11.0, visuals.text_color());
    });
    let list = list.show_ui(ui, |ui| {
        for metric in Metric::SOKOBAN {
            ui.selectable_value(chosen, metric, translate(metric.noun()));
        }
    });
    list.response.accessible_name(tr!("Reduce first"))
}

/// A field for a time in seconds. It takes whatever `--time` takes, such as `5m`.
pub fn time_field(seconds: &mut f64) -> DragValue<'_> {
    let speed = *seconds / 50.0;
    DragValue::new(seconds)
        .range(Settings::SECONDS)
        .speed(speed)
        .max_decimals(1)
        .suffix(tr!(" s"))
        .custom_formatter(|seconds, _| ((seconds * 1000.0).round() / 1000.0).to_string())
        .custom_parser(|text| Some(parse_time(text).ok()?.as_secs_f64()))
        // Otherwise text that is no time, such as `1:30`, would leave its first digits as the value.
        .update_while_editing(false)
}

/// A labelled setting for which 0 leaves the choice to the solver.
pub fn limit(ui: &mut Ui, label: &str, value: &mut usize, most: usize, tooltip: &str) {
    let number = DragValue::new(value)
        .range(0..=most)
        .speed(if most > 256 { 16.0 } else { 0.1 })
        .custom_formatter(|n, _| if n == 0.0 { tr!("auto").into() } else { n.to_string() })
        .custom_parser(|text| Some(text.trim().parse().unwrap_or(0.0)));
    Grid::new(label).min_col_width(100.0).show(ui, |ui| {
        let label = ui.label(label);
        ui.add_sized(vec2(80.0, 26.0), number).labelled_by(label.id).on_hover_text(tooltip);
    });
}

/// Paints `number` at the left of `row`, in room for `largest`. Returns where that room ends.
pub fn row_number(ui: &Ui, row: Rect, number: usize, largest: usize) -> f32 {
    let end = row.left_center() + vec2(7.5 * (largest.max(1).ilog10() + 1) as f32, 0.0);
    let font = FontId::proportional(11.5);
    ui.painter().text(end, Align2::RIGHT_CENTER, number, font, palette(ui).weak_text);
    end.x
}

/// Paints a title at the top of `rect`, and a small note at its bottom.
pub fn title_and_note(ui: &Ui, rect: Rect, size: f32, title: &str, note: &str) {
    let Palette { text, weak_text, .. } = *palette(ui);
    fitted_text(ui, rect, Align2::LEFT_TOP, title, strong_font(size), text);
    fitted_text(ui, rect, Align2::LEFT_BOTTOM, note, FontId::proportional(11.5), weak_text);
}

/// The cross that closes a panel. Returns whether it was clicked.
pub fn close_button(ui: &mut Ui, label: &str, tooltip: &str) -> bool {
    icon_button(ui, Icon::Cross, label, 24.0, None).on_hover_text(tooltip).clicked()
}

/// A button that leads back to the page with this name.
pub fn back_button(ui: &mut Ui, page: &str) -> Response {
    let button = ui.add(Button::new(format!("‹ {page}")).selected(true));
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, page));
    button
}

/// The background of a panel, with its margins.
pub fn panel_frame(fill: Color32, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(egui::Margin::symmetric(x, y))
}

/// Paints the start of `puzzle`, as large as fits in `room`.
pub fn paint_puzzle(ui: &Ui, room: Rect, puzzle: &Puzzle, marks: &Marks<'_>) {
    let extent = draw::extent(puzzle);
    let cell = CellGrid::fitting_cell(extent, room.size());
    let grid = CellGrid::new(extent, room.center(), cell, ui.pixels_per_point());
    let canvas = Canvas { painter: ui.painter(), grid, palette: palette(ui) };
    canvas.paint(puzzle, &timeline::Frame::still(puzzle.start()), marks);
}
