//! The dialogs for a paste that failed, for naming symbols, and for an animation.

use egui::{DragValue, FontId, Label, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};
use engine::Entry;
use engine::sokoban::format::{Alphabet, Invalid, InvalidReason};

use super::Command;
use super::opening::RejectedPaste;
use super::symbols::{Subject, SymbolChoice, unknown_symbol};
use crate::draw::Marks;
use crate::export::Clip;
use crate::window::action::Action;
use crate::window::session::Session;
use crate::window::text::{self, counted, sentence, translate};
use crate::window::widgets;
use crate::window::widgets::form::{self, button_row, cancel_button, confirm_button, row};

/// A longer paste is shown cut short, and cannot be corrected in place.
const LONGEST_EDITABLE: usize = 20_000;
const PREVIEW_HEIGHT: f32 = 150.0;

pub fn rejected_ui(ui: &mut Ui, rejected: &mut RejectedPaste) -> Option<Command> {
    let palette = widgets::palette(ui);
    widgets::card(ui, palette.wash(palette.bad), |ui| drop(ui.label(&rejected.refusal.reason)));
    let is_editable = rejected.text.len() <= LONGEST_EDITABLE;
    let mut text: String = rejected.text.chars().take(LONGEST_EDITABLE).collect();
    ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        let editor = TextEdit::multiline(&mut text).font(egui::FontId::monospace(15.0));
        let editor = editor.desired_width(f32::INFINITY).margin(8).interactive(is_editable);
        if ui.add(editor).accessible_name(tr!("Pasted text")).changed() {
            rejected.text.clone_from(&text);
        }
    });
    ui.weak(tr!("Correct the text here, or paste it again."));
    let mut command = None;
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Try again"), is_editable) {
            command = Some(Command::Paste(text));
        }
        cancel_button(ui);
        if rejected.refusal.needs_symbols && ui.button(Action::NameSymbols.label()).clicked() {
            command = Some(Command::AskForSymbols(Subject::Paste(rejected.text.clone())));
        }
    });
    command
}

pub fn symbols_ui(ui: &mut Ui, choice: &mut SymbolChoice) -> Option<Command> {
    let mut symbols = choice.symbols;
    ui.columns(symbols.len(), |columns| {
        for ((ui, symbol), square) in columns.iter_mut().zip(&mut symbols).zip(Alphabet::SQUARES) {
            let mut text = symbol.to_string().trim().to_owned();
            let field = TextEdit::singleline(&mut text).font(FontId::monospace(16.0)).margin(6);
            ui.add(field).accessible_name(sentence(translate(square)));
            ui.label(RichText::new(sentence(translate(square))).small().weak());
            // What is typed last replaces the old symbol, on whichever side of it that was.
            *symbol =
                text.chars().find(|typed| typed != symbol).or(text.chars().next()).unwrap_or(' ');
        }
    });
    if symbols != choice.symbols {
        choice.choose(symbols);
    }
    let entries = choice.preview.as_ref().map_or(&[][..], |collection| &collection.entries);
    ui.columns(2, |columns| {
        let opening = Label::new(RichText::new(choice.opening()).monospace()).extend();
        let area = ScrollArea::both().auto_shrink(false).max_height(PREVIEW_HEIGHT);
        area.min_scrolled_height(PREVIEW_HEIGHT).show(&mut columns[0], |ui| ui.add(opening));
        match &choice.preview {
            Ok(collection) => preview_ui(&mut columns[1], &collection.entries[0]),
            Err(cause) => fault_ui(&mut columns[1], cause),
        }
    });
    let valid = entries.iter().filter(|entry| entry.puzzle.is_ok()).count();
    let mut is_accepted = false;
    button_row(ui, |ui| {
        is_accepted = confirm_button(ui, tr!("Read it so"), valid > 0);
        cancel_button(ui);
        if !entries.is_empty() {
            let levels = counted(entries.len(), "level");
            ui.weak(tr!("{valid} of {levels} can be played", valid, levels));
        }
    });
    is_accepted.then(|| Command::AcceptSymbols(Box::new(choice.clone())))
}

fn fault_ui(ui: &mut Ui, cause: &str) {
    ui.vertical(|ui| ui.colored_label(widgets::palette(ui).warning, sentence(cause)));
}

fn preview_ui(ui: &mut Ui, entry: &Entry) {
    match &entry.puzzle {
        Ok(puzzle) => {
            let (room, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), PREVIEW_HEIGHT), Sense::hover());
            widgets::paint_puzzle(ui, room, puzzle, &Marks::default());
        }
        Err(Invalid { reason: InvalidReason::UnknownSymbol(symbol), line, .. }) => {
            fault_ui(ui, &unknown_symbol(*symbol, *line));
        }
        Err(invalid) => fault_ui(ui, &text::of(invalid)),
    }
}

pub fn animation_ui(ui: &mut Ui, clip: &mut Clip, session: &Session) -> Option<Command> {
    let length = session.view().map_or(0, |view| view.timeline().len()).max(1);
    let (mut first, mut last) = (clip.moves.start + 1, clip.moves.end);
    let usual = clip.speed(session.game().frames_per_move);
    let mut speed = usual;
    form::grid(ui, |ui| {
        let step = |value, range| DragValue::new(value).range(range).update_while_editing(false);
        row(ui, tr!("First step"), step(&mut first, 1..=length), tr!("Counted from 1"));
        row(ui, tr!("Last step"), step(&mut last, 1..=length), tr!("It is shown too"));
        let field = DragValue::new(&mut speed).range(Clip::SPEEDS).speed(0.1).max_decimals(1);
        let field = field.suffix(tr!(" / s"));
        row(ui, tr!("Steps a second"), field, tr!("By default it takes at most 40 seconds"));
    });
    clip.moves = first.min(last) - 1..last.max(first);
    if speed != usual {
        clip.speed = Some(speed);
    }
    let seconds = format!("{:.0}", clip.moves.len() as f64 / speed);
    ui.weak(tr!("It will take {seconds} s.", seconds));
    form::buttons(ui, tr!("Export…"), true).then(|| Command::ChooseClip(clip.clone()))
}
