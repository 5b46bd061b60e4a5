//! The notes of a level or a collection.

use egui::{Label, RichText, ScrollArea, Ui};

use super::PanelContext;
use crate::window::widgets;

/// Laying out more would slow every frame. "Titles and notes" shows them whole.
const MAX_CHARACTERS: usize = 4000;

/// The notes of the level on the board, if it has any.
pub fn level_ui(ui: &mut Ui, cx: &PanelContext<'_>) {
    let Some(document) = cx.session.document() else { return };
    let notes = &document.entries()[cx.session.selected()].notes;
    if !notes.trim().is_empty() {
        ui.add_space(6.0);
        widgets::section(ui, tr!("Notes"), |_| {});
        text_ui(ui, notes, 104.0);
    }
}

/// Text that scrolls if it is higher than `height`.
pub fn text_ui(ui: &mut Ui, notes: &str, height: f32) {
    let text: String = notes.trim().chars().take(MAX_CHARACTERS).collect();
    let area = ScrollArea::vertical().id_salt(&text).auto_shrink([false, true]);
    area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.add(Label::new(RichText::new(&text).size(12.5)).wrap().selectable(true));
    });
}
