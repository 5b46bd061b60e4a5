//! Choosing the collection that levels are added to.

use egui::{ComboBox, TextEdit, Ui};
use engine::reading;

use crate::library::CollectionId;
use crate::window::session::{Session, Target};

/// Returns whether the choice is complete.
pub fn ui(ui: &mut Ui, session: &Session, target: &mut Target) -> bool {
    let (collections, new) = (&session.collections, tr!("A new collection"));
    let chosen = match target {
        Target::Existing(id) => collections.get(*id).map_or("", |it| &it.name),
        Target::New(_) => new,
    };
    let list = ComboBox::from_id_salt("target").selected_text(chosen).truncate();
    let list = list.width(ui.available_width()).show_ui(ui, |ui| {
        if ui.selectable_label(matches!(target, Target::New(_)), new).clicked() {
            *target = Target::New(String::new());
        }
        for collection in collections.all().iter().filter(|it| it.id != CollectionId::LOOSE) {
            ui.selectable_value(target, Target::Existing(collection.id), &collection.name);
        }
    });
    list.response.accessible_name(tr!("Collection"));
    match target {
        Target::Existing(_) => true,
        Target::New(name) => name_ui(ui, name),
    }
}

/// The field for the name of a new collection. Returns whether it holds one.
pub fn name_ui(ui: &mut Ui, name: &mut String) -> bool {
    let field = TextEdit::singleline(name).hint_text(tr!("Name")).char_limit(200).margin(6);
    let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name(tr!("Name"));
    if name.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    reading::title(name).is_some()
}
