//! The dialogs that belong to no one screen, and showing those of the screens.

use egui::{Context, TextEdit, Ui};
use engine::{Kind, reading};

use super::help::{self, KeyList};
use super::screens::{Command, Screens};
use crate::library::ReverseSnapshot;
use crate::window::action::Action;
use crate::window::session::{Named, Request, Session, SolutionCommand};
use crate::window::text::reword;
use crate::window::widgets::form::{self, button_row, cancel_button, confirm_button, modal};
use crate::window::{files, widgets};

#[derive(Default)]
pub struct Dialogs {
    /// The game whose rules the help shows, or none for the keys.
    pub help: Option<Option<Kind>>,
    key_list: KeyList,
    pub naming: Option<Naming>,
}

pub struct Naming {
    subject: Named,
    name: String,
    has_focus: bool,
}

impl Naming {
    pub fn new(subject: Named, session: &Session) -> Self {
        let name = match &subject {
            Named::Solution(id) => session.solution(*id).and_then(|it| it.provenance.name.clone()),
            Named::ReverseSnapshot(snapshot) => snapshot.name.clone(),
        };
        Self { subject, name: name.unwrap_or_default(), has_focus: false }
    }
}

impl Dialogs {
    pub fn is_open(&self, screens: &Screens) -> bool {
        self.help.is_some()
            || self.naming.is_some()
            || screens.session.is_asking_to_save()
            || screens.files.has_dialog()
            || screens.study.has_dialog()
            || screens.shelf.has_dialog()
            || screens.play.has_dialog()
            || screens.levels.has_dialog()
            || screens.editor.has_dialog()
            || screens.compare.has_dialog()
            || screens.match_day.has_dialog()
    }

    pub fn ui(&mut self, context: &Context, screens: &mut Screens) -> Option<Command> {
        let (session, game) = (&screens.session, screens.session.game());
        if session.is_asking_to_save() {
            let (title, mut request) = (reword(game, tr!("Save your solutions?")), None);
            let is_cancelled =
                modal(context, &title, 400.0, |ui| unsaved_ui(ui, session, &mut request));
            return request.or(is_cancelled.then_some(Request::CancelClosing.into()));
        }
        if let Some(page) = &mut self.help {
            let mut settings = Box::new(session.settings.clone());
            let help_ui =
                |ui: &mut Ui| help::ui(ui, game, page, &mut self.key_list, &mut settings.keys);
            if modal(context, tr!("Keys and rules"), 700.0, help_ui) {
                (self.help, self.key_list) = (None, KeyList::default());
            }
            return (*settings != session.settings).then(|| Request::Configure(settings).into());
        }
        let title = reword(game, tr!("Name this solution"));
        form::dialog(context, &mut self.naming, (&title, 360.0), naming_ui)
            .or(screens.files.dialog_ui(context, session).map(Command::from))
            .or(screens.shelf.dialog_ui(context, session).map(Command::from))
            .or(screens.play.dialog_ui(context, session).map(|it| Request::Action(it).into()))
            .or(screens.study.dialog_ui(context).map(Command::from))
            .or(screens.levels.dialog_ui(context, session).map(Command::from))
            .or(screens.editor.dialog_ui(context, session).map(Command::from))
            .or(screens.compare.dialog_ui(context).map(Command::from))
            .or(screens.match_day.dialog_ui(context).map(Command::from))
    }
}

fn unsaved_ui(ui: &mut Ui, session: &Session, command: &mut Option<Command>) {
    let Some(document) = session.document() else { return };
    let unsaved = document.unsaved_text(session.unsaved_count());
    ui.label(tr!("“{name}” has {unsaved}.", name = document.name(), unsaved));
    if let Some(failure) = session.library.failure() {
        ui.weak(tr!("Nothing is being stored. {error}.", error = failure));
    }
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Save"), true) {
            *command = Some(files::Command::ChooseFile(Action::Save).into());
        }
        cancel_button(ui);
        if ui.button(tr!("Discard")).on_hover_text(tr!("Go on without saving")).clicked() {
            *command = Some(Request::Discard.into());
        }
    });
}

fn naming_ui(ui: &mut Ui, Naming { subject, name, has_focus }: &mut Naming) -> Option<Command> {
    let field = TextEdit::singleline(name).char_limit(200).desired_width(f32::INFINITY).margin(6);
    let field = ui.add(field).accessible_name(tr!("Name"));
    if !std::mem::replace(has_focus, true) {
        widgets::focus_and_select(&field, 0..name.chars().count());
    }
    let rename = || match subject.clone() {
        Named::Solution(id) => SolutionCommand::Rename(id, name.clone()),
        Named::ReverseSnapshot(snapshot) => {
            SolutionCommand::KeepReverse(ReverseSnapshot { name: reading::title(name), ..snapshot })
        }
    };
    form::buttons(ui, tr!("Done"), true).then(|| Request::Solution(rename()).into())
}
