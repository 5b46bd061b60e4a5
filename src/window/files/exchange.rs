//! The forms for importing into the library, and for exporting solutions from it.

use std::path::PathBuf;

use egui::Ui;
use engine::Collection;

use super::Command;
use crate::library::Selection;
use crate::store::file;
use crate::window::text::counted;
use crate::window::widgets::{form, note};

#[derive(Clone, Debug, PartialEq)]
pub struct ImportForm {
    /// A file, a folder or a zip file.
    pub path: PathBuf,
    /// Whether the user has made its solutions.
    pub is_mine: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExportForm {
    pub levels: Collection,
    pub selection: Selection,
}

pub fn import_ui(ui: &mut Ui, form: &mut ImportForm) -> Option<Command> {
    let name = file::name(&form.path);
    ui.label(tr!("The collections in {name} go on the shelf, with their solutions.", name));
    ui.checkbox(&mut form.is_mine, tr!("The solutions are my own"))
        .on_hover_text(tr!("They then count as solved by you, and are exported as yours"));
    form::buttons(ui, tr!("Import"), true).then(|| Command::Import(form.clone()))
}

pub fn export_ui(ui: &mut Ui, form: &mut ExportForm) -> Option<Command> {
    ui.label(tr!("{levels}, with:", levels = counted(form.levels.entries.len(), "level")));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (best, mine, label) in [
            (false, false, tr!("All solutions and snapshots")),
            (true, false, tr!("Only the best")),
            (false, true, tr!("Only my own")),
            (true, true, tr!("The best of my own")),
        ] {
            ui.radio_value(&mut form.selection, Selection { best, mine }, label);
        }
    });
    ui.label(note(tr!("The best are those with the fewest moves and with the fewest pushes.")));
    form::buttons(ui, tr!("Export…"), true).then(|| Command::ChooseSelection(form.clone().into()))
}
