//! Choosing a file: in the system's dialog, or in a box of our own where that is missing.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use egui::{Align2, Context, FontId, ScrollArea, TextEdit, Ui, vec2};

use super::system_picker::{self, Choice};
use crate::task::{self, Role, Task};
use crate::window::action::Action;
use crate::window::session::{FileQuestion, Session};
use crate::window::text::reword;
use crate::window::widgets::form::{button_row, cancel_button, confirm_button, modal};
use crate::window::widgets::{self, ROW_HEIGHT, fitted_text, primary_button};

/// What the user means by the text in the path box. A full path that is typed after the suggested
/// folder starts afresh, `~` is the home folder, and the rest is relative to `folder`.
fn meant_path(typed: &str, folder: &Path) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let restart = typed.rfind("//").max(typed.rfind("/~/"));
    let typed = restart.map_or(typed, |at| &typed[at + 1..]);
    match (typed.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => folder.join(typed),
    }
}

pub struct Picker {
    pub purpose: Action,
    title: String,
    writes: bool,
    /// The system's dialog, while it is open. It gives no choice if there is none.
    system: Option<Task<Option<Choice>>>,
    typed: String,
    /// What a relative path starts from.
    folder: PathBuf,
    /// A folder, and the names in it; those of folders end in a separator.
    listing: Option<(String, Vec<String>)>,
    /// Where the selection is to begin, when the box takes the keyboard.
    selects_from: Option<usize>,
}

impl Picker {
    /// With no `dialog`, the system is not asked.
    pub fn new(
        question: FileQuestion,
        dialog: Option<rfd::FileDialog>,
        session: &mut Session,
    ) -> Self {
        let FileQuestion { action: purpose, title, suggested_name: name } = question;
        // Skins are kept together, and apart from the levels.
        let skin = session.settings.skin.as_deref().filter(|_| purpose == Action::ChooseSkin);
        let skins = skin.and_then(Path::parent).filter(|folder| folder.is_dir());
        let folder = skins.map_or_else(|| system_picker::start_folder(session), Path::to_owned);
        let title = reword(session.game(), title);
        let typed = folder.join(name.as_deref().unwrap_or("")).to_string_lossy().into_owned();
        let writes = name.is_some();
        let system = dialog.map(|dialog| {
            let (dialog, folder) = (dialog.set_title(&title), folder.clone());
            session.tasks.start("file dialog", Role::Helper, move |_| {
                system_picker::ask(dialog, purpose, &folder, name)
            })
        });
        Self { purpose, title, writes, system, typed, folder, listing: None, selects_from: Some(0) }
    }

    pub fn ui(&mut self, context: &Context) -> Option<Choice> {
        if let Some(Ok(Some(choice))) = task::poll(&mut self.system, drop) {
            return Some(choice);
        }
        let mut chosen = None;
        let is_closed = modal(context, &self.title.clone(), 520.0, |ui| match self.system {
            Some(_) => self.waiting_ui(ui),
            None => chosen = self.path_box_ui(ui),
        });
        chosen.map(Choice::Path).or(is_closed.then_some(Choice::Cancelled))
    }

    /// A broken desktop portal never answers, so there is a way round it.
    fn waiting_ui(&mut self, ui: &mut Ui) {
        ui.label(tr!("Choose the file in the system's dialog."));
        button_row(ui, |ui| {
            cancel_button(ui);
            let here = ui.button(tr!("Choose here"));
            if here.on_hover_text(tr!("If no dialog has appeared")).clicked() {
                self.system = None;
            }
        });
    }

    fn path_box_ui(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let field = TextEdit::singleline(&mut self.typed).desired_width(f32::INFINITY).margin(6);
        let field = ui.add(field).accessible_name(tr!("Path"));
        if let Some(start) = self.selects_from.take() {
            let end = self.typed.chars().count();
            widgets::focus_and_select(&field, start.min(end)..end);
        }
        let mut is_chosen = self.listing_ui(ui);
        let path = meant_path(&self.typed, &self.folder);
        button_row(ui, |ui| {
            is_chosen |= match (self.writes, path.is_file()) {
                // Enter alone never overwrites a file.
                (true, true) => {
                    let replace = ui.add(primary_button(ui, tr!("Replace")));
                    replace.on_hover_text(tr!("This file exists")).clicked()
                }
                (true, false) => confirm_button(ui, tr!("Save"), !path.is_dir()),
                _ if matches!(self.purpose, Action::Import | Action::ImportFolder) => {
                    confirm_button(ui, tr!("Import"), true)
                }
                (false, _) => confirm_button(ui, tr!("Open"), !path.is_dir()),
            };
            cancel_button(ui);
        });
        is_chosen.then_some(path)
    }

    /// Lists the typed folder. Returns whether a file to open was clicked.
    fn listing_ui(&mut self, ui: &mut Ui) -> bool {
        let meant = meant_path(&self.typed, &self.folder).to_string_lossy().into_owned();
        let split = meant.rfind(is_separator).map_or(0, |index| index + 1);
        let (folder, start) = (meant[..split].to_owned(), meant[split..].to_owned());
        self.listing.take_if(|(listed, _)| *listed != folder);
        let (_, names) = self.listing.get_or_insert_with(|| (folder.clone(), list(&folder)));
        let names: Vec<_> =
            names.iter().filter(|name| self.writes || name.starts_with(&start)).collect();
        let mut clicked = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().auto_shrink(false).max_height(9.0 * ROW_HEIGHT);
            let area = area.min_scrolled_height(9.0 * ROW_HEIGHT);
            area.show_rows(ui, ROW_HEIGHT, names.len(), |ui, rows| {
                for name in &names[rows] {
                    if name_ui(ui, name) {
                        clicked = Some(String::clone(name));
                    }
                }
            });
        });
        let Some(name) = clicked else { return false };
        let is_folder = name.ends_with(is_separator);
        let path = match Path::new(&folder).parent() {
            Some(parent) if name.starts_with("..") && parent.is_absolute() => parent.join(""),
            _ => Path::new(&folder).join(name),
        };
        let path = if is_folder && self.writes { path.join(start) } else { path };
        (self.typed, self.selects_from) = (path.to_string_lossy().into_owned(), Some(usize::MAX));
        !is_folder && !self.writes
    }
}

fn name_ui(ui: &mut Ui, name: &str) -> bool {
    let palette = widgets::palette(ui);
    let response = widgets::row(ui, vec2(ui.available_width(), ROW_HEIGHT), false, name);
    let color = if name.ends_with(is_separator) { palette.accent } else { palette.text };
    let inside = response.rect.shrink2(vec2(8.0, 0.0));
    fitted_text(ui, inside, Align2::LEFT_CENTER, name, FontId::proportional(13.0), color);
    response.clicked()
}

/// The folder's visible names, folders first.
fn list(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let named = entries
        .filter_map(|entry| Some((entry.path().is_file(), entry.file_name().into_string().ok()?)));
    let mut names: Vec<_> = named.filter(|(_, name)| !name.starts_with('.')).collect();
    names.push((false, "..".to_owned()));
    names.sort();
    let spell = |(is_file, name)| if is_file { name } else { format!("{name}{MAIN_SEPARATOR}") };
    names.into_iter().map(spell).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_typed_path_means_what_it_says_wherever_it_is_typed() {
        let meant = |typed| meant_path(typed, Path::new("/games/sokoban"));
        for typed in ["/old/a b.sok", "/games/sokoban//old/a b.sok", " '/old/a b.sok' "] {
            assert_eq!(meant(typed), Path::new("/old/a b.sok"));
        }
        assert_eq!(meant("new/a.sok"), Path::new("/games/sokoban/new/a.sok"));
        assert_eq!(meant("/games/~/a.sok"), std::env::home_dir().unwrap().join("a.sok"));
    }
}
