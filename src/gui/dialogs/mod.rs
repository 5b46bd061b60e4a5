//! The questions that cover the window until they are answered.

mod forms;
mod help;
pub(super) mod picker;
mod symbols;
pub(super) mod system_picker;

use egui::{Context, ScrollArea, TextEdit, Ui};

use super::widgets::{self, button_row, cancel_button, confirm_button, modal};
use super::{Action, PanelContext};
use crate::collection::SolutionId;
use crate::export::Clip;
use crate::puzzle::Kind;
use crate::sokoban::format::{Alphabet, Caption};
use crate::workspace::{
    Command, ComparisonSettings, Credentials, LevelOrder, MatchSettings, RejectedPaste,
};

/// A longer paste is shown cut short, and cannot be corrected in place.
const LONGEST_EDITABLE: usize = 20_000;

pub(super) enum Dialog {
    NewBoard {
        size: usize,
        seed: u32,
    },
    Comparison(ComparisonSettings),
    Generator(LevelOrder),
    /// Of the collection, and of the level on the board.
    Captions([Caption; 2]),
    Animation(Clip),
    Match(Credentials, MatchSettings),
    Rename {
        id: SolutionId,
        name: String,
        is_new: bool,
    },
    /// The rules of a game, or else the keys.
    Help(Option<Kind>),
}

pub(super) fn ui(context: &Context, cx: &mut PanelContext<'_>, dialog: &mut Option<Dialog>) {
    // The workspace holds these open until it hears a choice, or `Cancel`.
    let is_cancelled = if cx.workspace.is_asking_to_save() {
        let title = cx.workspace.game().reword(tr!("Save your solutions?"));
        modal(context, &title, 400.0, |ui| unsaved_ui(ui, cx))
    } else if let Some(choice) = cx.workspace.symbol_choice() {
        modal(context, tr!("Which symbol is which?"), 660.0, |ui| symbols::ui(ui, cx, choice))
    } else if let Some(rejected) = cx.workspace.rejected() {
        modal(context, tr!("This cannot be opened"), 480.0, |ui| rejected_ui(ui, cx, rejected))
    } else {
        return chosen_ui(context, cx, dialog);
    };
    if is_cancelled {
        cx.send(Command::Cancel);
    }
}

/// The dialog that the user has opened, if any.
fn chosen_ui(context: &Context, cx: &mut PanelContext<'_>, dialog: &mut Option<Dialog>) {
    let is_closed = match dialog {
        Some(Dialog::NewBoard { size, seed }) => {
            modal(context, tr!("New rotation puzzle"), 320.0, |ui| {
                forms::new_board_ui(ui, cx, size, seed)
            })
        }
        Some(Dialog::Comparison(chosen)) => {
            modal(context, tr!("Compare solvers"), 440.0, |ui| forms::comparison_ui(ui, cx, chosen))
        }
        Some(Dialog::Generator(order)) => {
            modal(context, tr!("Generate levels"), 370.0, |ui| forms::generator_ui(ui, cx, order))
        }
        Some(Dialog::Captions(captions)) => modal(context, tr!("Titles and notes"), 600.0, |ui| {
            forms::captions_ui(ui, cx, captions)
        }),
        Some(Dialog::Animation(clip)) => {
            modal(context, tr!("Animation"), 300.0, |ui| forms::animation_ui(ui, cx, clip))
        }
        Some(Dialog::Match(credentials, chosen)) => {
            modal(context, tr!("Play a match"), 470.0, |ui| {
                forms::match_ui(ui, cx, credentials, chosen)
            })
        }
        Some(Dialog::Rename { id, name, is_new }) => {
            let title = cx.workspace.game().reword(tr!("Name this solution"));
            modal(context, &title, 360.0, |ui| rename_ui(ui, cx, *id, name, std::mem::take(is_new)))
        }
        Some(Dialog::Help(page)) => modal(context, tr!("Keys and rules"), 600.0, |ui| {
            help::ui(ui, cx.workspace.game(), page)
        }),
        None => false,
    };
    if is_closed {
        *dialog = None;
    }
}

fn unsaved_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(document) = cx.workspace.document() else { return };
    let unsaved = document.unsaved_text(cx.workspace.unsaved_count());
    ui.label(tr!("“{name}” has {unsaved}.", name = document.name(), unsaved));
    if let Some(failure) = cx.workspace.library_failure() {
        ui.weak(tr!("Nothing is being stored. {error}.", error = failure));
    }
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Save"), true) {
            cx.perform(Action::Save);
        }
        cancel_button(ui);
        if ui.button(tr!("Discard")).on_hover_text(tr!("Go on without saving")).clicked() {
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
        if ui.add(editor).accessible_name(tr!("Pasted text")).changed() {
            cx.send(Command::EditPaste(text.clone()));
        }
    });
    ui.weak(tr!("Correct the text here, or paste it again."));
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Try again"), is_editable) {
            cx.send(Command::Paste(text));
        }
        cancel_button(ui);
        if rejected.reason.ends_with(Alphabet::advice())
            && ui.button(Action::NameSymbols.label()).clicked()
        {
            cx.send(Command::AskForSymbols(None));
        }
    });
}

fn rename_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    id: SolutionId,
    name: &mut String,
    is_new: bool,
) {
    let field = TextEdit::singleline(name).char_limit(200).desired_width(f32::INFINITY).margin(6);
    let field = ui.add(field).accessible_name(tr!("Name"));
    if is_new {
        widgets::focus_and_select(&field, 0..name.chars().count());
    }
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Done"), true) {
            cx.send(Command::Rename(id, name.clone()));
            ui.close();
        }
        cancel_button(ui);
    });
}
