//! The questions that cover the window until they are answered.

use egui::{Context, DragValue, Grid, Key, ScrollArea, Slider, TextEdit, Ui};

use super::widgets::{self, button_row, modal, primary_button};
use super::{Action, PanelContext, contest, help};
use crate::reading::counted;
use crate::rotation::Board;
use crate::workspace::{Command, Credentials, RejectedPaste, Settings};

/// A longer paste is shown cut short, and cannot be mended in place.
const LONGEST_EDITABLE: usize = 20_000;

pub(super) enum Dialog {
    NewBoard { size: usize, seed: u32 },
    Contest(Credentials),
    Help(help::Page),
}

impl Dialog {
    pub fn new_board() -> Self {
        Self::NewBoard { size: 12, seed: 1 }
    }

    pub fn contest(settings: &Settings) -> Self {
        Self::Contest(Credentials { url: settings.contest_url.clone(), token: String::new() })
    }

    pub fn help() -> Self {
        Self::Help(help::Page::Keys)
    }
}

pub(super) fn ui(context: &Context, cx: &mut PanelContext<'_>, dialog: &mut Option<Dialog>) {
    if cx.workspace.is_asking_to_save() {
        return cancellable(context, cx, "Save your solutions?", 400.0, unsaved_ui);
    } else if let Some(rejected) = cx.workspace.rejected() {
        let body = |ui: &mut Ui, cx: &mut PanelContext<'_>| rejected_ui(ui, cx, rejected);
        return cancellable(context, cx, "This cannot be opened", 480.0, body);
    }
    let is_closed = match dialog {
        Some(Dialog::NewBoard { size, seed }) => {
            modal(context, "New rotation puzzle", 320.0, |ui| new_board_ui(ui, cx, size, seed))
        }
        Some(Dialog::Contest(credentials)) => modal(context, "Open a contest board", 400.0, |ui| {
            contest::form_ui(ui, cx, credentials)
        }),
        Some(Dialog::Help(page)) => {
            modal(context, "Keys and rules", 600.0, |ui| help::ui(ui, page))
        }
        None => false,
    };
    if is_closed {
        *dialog = None;
    }
}

/// A dialog that the workspace holds open until it hears an answer, or `Cancel`.
fn cancellable(
    context: &Context,
    cx: &mut PanelContext<'_>,
    title: &str,
    width: f32,
    body: impl FnOnce(&mut Ui, &mut PanelContext<'_>),
) {
    if modal(context, title, width, |ui| body(ui, cx)) {
        cx.send(Command::Cancel);
    }
}

pub(super) fn cancel_button(ui: &mut Ui) {
    if ui.button("Cancel").on_hover_text("Leave things as they are  (Escape)").clicked() {
        ui.close();
    }
}

/// The dialog's main button, which Enter presses too.
pub(super) fn confirm_button(ui: &mut Ui, label: &str, is_enabled: bool) -> bool {
    let is_free = ui.memory(|memory| memory.focused().is_none());
    let button = ui.add_enabled(is_enabled, primary_button(ui, label));
    let is_entered = is_enabled && is_free && ui.input(|input| input.key_pressed(Key::Enter));
    button.on_hover_text(format!("{label}  (Enter)")).clicked() || is_entered
}

fn unsaved_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(document) = cx.workspace.document() else { return };
    let count = counted(document.unsaved_count(), "unsaved solution");
    ui.label(format!("“{}” has {count}.", document.name()));
    button_row(ui, |ui| {
        if confirm_button(ui, "Save", true) {
            cx.perform(Action::Save);
        }
        cancel_button(ui);
        if ui.button("Discard").on_hover_text("Go on without saving").clicked() {
            cx.send(Command::Discard);
        }
    });
}

fn rejected_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, rejected: &RejectedPaste) {
    widgets::card(ui, cx.palette.wash(cx.palette.bad), |ui| drop(ui.label(&rejected.reason)));
    let is_editable = rejected.text.len() <= LONGEST_EDITABLE;
    let mut text: String = rejected.text.chars().take(LONGEST_EDITABLE).collect();
    ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        let editor = TextEdit::multiline(&mut text).font(egui::FontId::monospace(15.0));
        let editor = editor.desired_width(f32::INFINITY).margin(8).interactive(is_editable);
        if ui.add(editor).accessible_name("Pasted text").changed() {
            cx.send(Command::EditPaste(text.clone()));
        }
    });
    ui.weak("Mend the text here, or paste it again.");
    button_row(ui, |ui| {
        if confirm_button(ui, "Try again", is_editable) {
            cx.send(Command::Paste(text));
        }
        cancel_button(ui);
    });
}

fn new_board_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, size: &mut usize, seed: &mut u32) {
    Grid::new("new board").spacing([16.0, 10.0]).show(ui, |ui| {
        ui.spacing_mut().slider_width = 200.0;
        let label = ui.label("Size");
        let slider = Slider::new(size, Board::MIN_SIZE..=Board::MAX_SIZE).step_by(2.0);
        ui.add(slider).labelled_by(label.id).on_hover_text("The number of rows and columns");
        ui.end_row();
        let label = ui.label("Seed");
        ui.add(DragValue::new(seed))
            .labelled_by(label.id)
            .on_hover_text("The same size and seed always give the same board");
        ui.end_row();
    });
    button_row(ui, |ui| {
        if confirm_button(ui, "Create", true) {
            cx.send(Command::NewBoard { size: *size, seed: (*seed).into() });
            ui.close();
        }
        cancel_button(ui);
    });
}
