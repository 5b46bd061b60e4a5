//! Naming the symbols of a file's boards, with a preview of the first.

use egui::{FontId, Label, RichText, ScrollArea, Sense, TextEdit, Ui, vec2};

use crate::collection::Entry;
use crate::draw::{self, Canvas, CellGrid, Marks};
use crate::gui::PanelContext;
use crate::gui::widgets::{button_row, cancel_button, confirm_button};
use crate::language::{counted, translate};
use crate::reading::sentence;
use crate::sokoban::format::Alphabet;
use crate::timeline::Frame;
use crate::workspace::{Command, SymbolChoice};

const PREVIEW_HEIGHT: f32 = 150.0;

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, choice: &SymbolChoice) {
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
        cx.send(Command::TrySymbols(symbols));
    }
    let entries = choice.preview.as_ref().map_or(&[][..], |collection| &collection.entries);
    ui.columns(2, |columns| {
        ScrollArea::both()
            .auto_shrink(false)
            .max_height(PREVIEW_HEIGHT)
            .min_scrolled_height(PREVIEW_HEIGHT)
            .show(&mut columns[0], |ui| {
                ui.add(Label::new(RichText::new(choice.opening()).monospace()).extend());
            });
        match &choice.preview {
            Ok(collection) => preview_ui(&mut columns[1], cx, &collection.entries[0]),
            Err(cause) => fault_ui(&mut columns[1], cx, cause),
        }
    });
    let valid = entries.iter().filter(|entry| entry.puzzle.is_ok()).count();
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Read it so"), valid > 0) {
            cx.send(Command::AcceptSymbols);
        }
        cancel_button(ui);
        if !entries.is_empty() {
            ui.weak(tr!(
                "{valid} of {levels} can be played",
                valid,
                levels = counted(entries.len(), "level")
            ));
        }
    });
}

/// Without the advice to name the symbols, which is being followed.
fn fault_ui(ui: &mut Ui, cx: &PanelContext<'_>, cause: &str) {
    let cause = cause.strip_suffix(Alphabet::advice()).unwrap_or(cause);
    ui.vertical(|ui| ui.colored_label(cx.palette.warning, sentence(cause)));
}

fn preview_ui(ui: &mut Ui, cx: &PanelContext<'_>, entry: &Entry) {
    let puzzle = match &entry.puzzle {
        Ok(puzzle) => puzzle,
        Err(invalid) => return fault_ui(ui, cx, &invalid.to_string()),
    };
    let (room, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), PREVIEW_HEIGHT), Sense::hover());
    let extent = draw::extent(puzzle);
    let grid = CellGrid::new(
        extent,
        room.center(),
        CellGrid::fitting_cell(extent, room.size()),
        ui.pixels_per_point(),
    );
    Canvas { painter: ui.painter(), grid, palette: cx.palette }.paint(
        puzzle,
        &Frame::still(puzzle.start()),
        &Marks::default(),
    );
}
