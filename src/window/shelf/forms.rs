//! The forms for a new collection, for a collection's name and notes, and for adding levels to one.

use egui::{Context, Ui};
use engine::sokoban::format::Caption;
use engine::{Collection, Entry, reading};

use super::Command;
use super::shown::ShownCollection;
use crate::window::panels::{captions, target};
use crate::window::session::{Document, Session, Target};
use crate::window::text::counted;
use crate::window::widgets::form::{self, button_row, cancel_button, confirm_button};

pub enum Form {
    /// With the name.
    New(String),
    Caption(Caption),
    Add(AddForm),
}

pub struct AddForm {
    entries: Vec<Entry>,
    /// All levels of the open collection, and whether they are to be added in place of `entries`.
    whole: Option<(Vec<Entry>, bool)>,
    /// The text that they were pasted as.
    pasted: Option<String>,
    target: Target,
}

impl Form {
    pub fn for_caption(shown: &ShownCollection) -> Self {
        Self::Caption(captions::of(shown.document.collection()))
    }

    pub fn for_chosen(shown: &ShownCollection) -> Self {
        let entries = shown.chosen().map(|index| copy_of(&shown.document, index)).collect();
        Self::Add(AddForm {
            entries,
            whole: None,
            pasted: None,
            target: Target::New(String::new()),
        })
    }

    pub fn for_open_level(session: &Session) -> Option<Self> {
        let (document, count) = (session.document()?, session.level_count());
        let entries = vec![copy_of(document, session.selected())];
        let whole = (count > 1).then(|| (with_authors(document.collection()), false));
        let target = session.collections.usual_target();
        Some(Self::Add(AddForm { entries, whole, pasted: None, target }))
    }

    pub fn for_paste(text: String, levels: &Collection, session: &Session) -> Self {
        let (entries, target) = (with_authors(levels), session.collections.usual_target());
        Self::Add(AddForm { entries, whole: None, pasted: Some(text), target })
    }
}

/// A level for another collection, with the words that its own collection gave it.
fn copy_of(document: &Document, index: usize) -> Entry {
    let entry = document.entries()[index].clone();
    let title = match &entry.title {
        Some(title) if title.parse::<usize>().is_err() => title.clone(),
        _ if document.entries().len() == 1 => document.heading().to_owned(),
        Some(number) => format!("{} {number}", document.heading()),
        None => format!("{} {}", document.heading(), index + 1),
    };
    Entry { title: Some(title), author: document.author(index).map(str::to_owned), ..entry }
}

fn with_authors(collection: &Collection) -> Vec<Entry> {
    let author = |entry| collection.author_of(entry).map(str::to_owned);
    collection.entries.iter().map(|it| Entry { author: author(it), ..it.clone() }).collect()
}

pub fn ui(context: &Context, form: &mut Option<Form>, session: &Session) -> Option<Command> {
    let title = match form.as_ref()? {
        Form::New(_) => tr!("New collection"),
        Form::Caption(_) => tr!("Titles and notes"),
        Form::Add(_) => tr!("Add to a collection"),
    };
    form::dialog(context, form, (title, 400.0), |ui, form| match form {
        Form::New(name) => {
            let has_name = target::name_ui(ui, name);
            let create = || Command::Add(Target::New(name.clone()), Vec::new());
            form::buttons(ui, tr!("Create"), has_name).then(create)
        }
        Form::Caption(caption) => {
            captions::ui(ui, tr!("Collection"), caption);
            let has_name = caption.title.as_deref().and_then(reading::title).is_some();
            form::buttons(ui, tr!("Done"), has_name).then(|| Command::Describe(caption.clone()))
        }
        Form::Add(form) => add_ui(ui, form, session),
    })
}

fn add_ui(ui: &mut Ui, form: &mut AddForm, session: &Session) -> Option<Command> {
    let what = match &form.entries[..] {
        [Entry { title: Some(title), .. }] => title.clone(),
        entries => counted(entries.len(), "level"),
    };
    match &mut form.whole {
        Some((all, is_chosen)) => {
            ui.radio_value(is_chosen, false, what);
            ui.radio_value(
                is_chosen,
                true,
                tr!("All {levels}", levels = counted(all.len(), "level")),
            );
        }
        None => drop(ui.label(what)),
    }
    let (is_complete, mut command) = (target::ui(ui, session, &mut form.target), None);
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Add"), is_complete) {
            let entries = match &form.whole {
                Some((all, true)) => all,
                _ => &form.entries,
            };
            command = Some(Command::Add(form.target.clone(), entries.clone()));
        }
        cancel_button(ui);
        if let Some(text) = &form.pasted
            && ui.button(tr!("Only open it")).clicked()
        {
            command = Some(Command::OpenPaste(text.clone()));
        }
    });
    command
}
