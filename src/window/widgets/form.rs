//! Dialogs that cover the window, with their rows and buttons.

use egui::{Align, Context, Frame, Grid, Id, Key, Layout, Modal, Slider, Ui, Widget, vec2};
use engine::rotation::Board;

use super::primary_button;

pub const SEED_TOOLTIP: &str = msg!("The same size and seed always give the same board");

/// A dialog over the whole window. Returns whether the user dismissed it.
pub fn modal(context: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::window(&context.global_style()).inner_margin(20);
    let modal = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = vec2(8.0, 10.0);
        ui.heading(title);
        body(ui);
    });
    modal.should_close()
}

/// A dialog's buttons, added from the right.
pub fn button_row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    let size = vec2(ui.available_width(), 28.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 6.0);
        buttons(ui);
    });
}

pub fn cancel_button(ui: &mut Ui) {
    if ui.button(tr!("Cancel")).on_hover_text(tr!("Leave things as they are  (Escape)")).clicked() {
        ui.close();
    }
}

/// The dialog's main button, which Enter presses too.
pub fn confirm_button(ui: &mut Ui, label: &str, is_enabled: bool) -> bool {
    // In a dialog's first frame it is not on top yet, so the key that opened it does not close it.
    let is_free =
        ui.memory(|it| it.focused().is_none() && it.top_modal_layer() == Some(ui.layer_id()));
    let button = ui.add_enabled(is_enabled, primary_button(ui, label));
    let is_entered = is_enabled && is_free && ui.input(|input| input.key_pressed(Key::Enter));
    button.on_hover_text(tr!("{label}  (Enter)", label)).clicked() || is_entered
}

/// Shows a dialog while there are `values` for it to edit, and takes them away when it is closed.
/// It closes once its `body` returns something.
pub fn dialog<T, R>(
    context: &Context,
    values: &mut Option<T>,
    (title, width): (&str, f32),
    body: impl FnOnce(&mut Ui, &mut T) -> Option<R>,
) -> Option<R> {
    let (edited, mut result) = (values.as_mut()?, None);
    if modal(context, title, width, |ui| result = body(ui, edited)) || result.is_some() {
        *values = None;
    }
    result
}

pub fn grid(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    Grid::new("form").num_columns(2).min_col_width(90.0).spacing([16.0, 10.0]).show(ui, |ui| {
        ui.spacing_mut().slider_width = 200.0;
        rows(ui);
    });
}

pub fn row(ui: &mut Ui, name: &str, field: impl Widget, tooltip: &str) {
    let label = ui.label(name);
    ui.add(field).labelled_by(label.id).on_hover_text(tooltip);
    ui.end_row();
}

pub fn size_row(ui: &mut Ui, size: &mut usize) {
    let slider = Slider::new(size, Board::MIN_SIZE..=Board::MAX_SIZE).step_by(2.0);
    row(ui, tr!("Size"), slider, tr!("The number of rows and columns"));
}

/// A dialog's main button and Cancel. Returns whether the main one was pressed.
pub fn buttons(ui: &mut Ui, label: &str, is_enabled: bool) -> bool {
    let mut is_confirmed = false;
    button_row(ui, |ui| {
        is_confirmed = confirm_button(ui, label, is_enabled);
        cancel_button(ui);
    });
    is_confirmed
}
