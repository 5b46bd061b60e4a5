//! The forms for a new rotation puzzle, and for titles and notes.

use egui::{DragValue, Ui};
use engine::sokoban::format::Caption;

use super::Command;
use crate::window::panels::captions;
use crate::window::session::{DocumentSource, Session};
use crate::window::text::translate;
use crate::window::widgets::{self, form};

pub fn new_board_ui(ui: &mut Ui, (size, seed): &mut (usize, u32)) -> Option<Command> {
    form::grid(ui, |ui| {
        form::size_row(ui, size);
        form::row(ui, tr!("Seed"), DragValue::new(seed), translate(form::SEED_TOOLTIP));
    });
    form::buttons(ui, tr!("Create"), true).then_some(Command::NewBoard { size: *size, seed: *seed })
}

pub fn captions_ui(ui: &mut Ui, captions: &mut [Caption; 2], session: &Session) -> Option<Command> {
    // An archive has no place for words about itself.
    let is_archive = session.document().is_some_and(|it| {
        it.collection().is_archive && !matches!(it.source(), DocumentSource::Collection(_))
    });
    ui.columns(2, |columns| {
        if is_archive {
            columns[0].disable();
        }
        let names = [tr!("Collection"), tr!("Level")];
        for ((ui, caption), name) in columns.iter_mut().zip(&mut *captions).zip(names) {
            widgets::section(ui, name, |_| {});
            captions::ui(ui, name, caption);
        }
    });
    form::buttons(ui, tr!("Done"), true).then(|| Command::Describe(captions.clone().into()))
}
