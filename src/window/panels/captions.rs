//! The fields for the title, the author and the notes of a collection or a level.

use egui::{ScrollArea, TextEdit, Ui};
use engine::sokoban::format::Caption;
use engine::{Collection, reading};

use crate::window::text::sentence;

/// The fields' labels start with `name`.
pub fn ui(ui: &mut Ui, name: &str, Caption { title, author, notes }: &mut Caption) {
    for (key, text) in [(tr!("title"), title), (tr!("author"), author)] {
        let field = TextEdit::singleline(text.get_or_insert_default());
        ui.add(field.hint_text(sentence(key)).desired_width(f32::INFINITY).margin(6))
            .accessible_name(format!("{name} {key}"));
    }
    ScrollArea::vertical().id_salt(name).max_height(150.0).show(ui, |ui| {
        let field = TextEdit::multiline(notes).hint_text(tr!("Notes")).desired_rows(7);
        ui.add(field.desired_width(f32::INFINITY).margin(6))
            .accessible_name(format!("{name} {}", tr!("notes")));
    });
}

pub fn of(collection: &Collection) -> Caption {
    let Collection { title, author, notes, .. } = collection;
    Caption { title: title.clone(), author: author.clone(), notes: notes.clone() }
}

/// The title, the author and the notes as they are stored: an empty line is none.
pub fn tidied(caption: Caption) -> (Option<String>, Option<String>, String) {
    let line = |text: Option<String>| reading::title(&text?);
    (line(caption.title), line(caption.author), caption.notes.trim_end().to_owned())
}
