//! The shelf: the library's collections with their progress. With an empty library it shows only the
//! samples. Looking through it leaves the open collection, and any search of that, alone.

mod editing;
mod forms;
mod panels;
mod shown;

use egui::{Context, Key, Modifiers};
use engine::sokoban::format::Caption;
use engine::{Collection, Entry};

use crate::library::{CollectionId, Found};
use crate::window::action::Action;
use crate::window::session::{BoardView, LiveQuery, Page, Request, Session, Target};
use editing::History;
use forms::Form;
pub use shown::Pick;
use shown::{Contents, ShownCollection};

/// A search shows at most this many levels.
const MAX_FOUND: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Enter,
    /// Shows the shelf at the start, unless it is empty.
    EnterUnlessEmpty,
    /// Goes back to the board.
    Continue,
    /// Shows this collection, or else the samples.
    Show(Option<CollectionId>),
    /// Goes to the shelf, at this collection.
    Reveal(CollectionId),
    FocusSearch,
    OpenLevel(CollectionId, usize),
    /// Opens the shown collection behind the shelf, and carries out an action that needs that.
    OpenFor(Action),
    Pick(Pick),
    /// Exports the chosen levels, or else all.
    Export,
    OpenNewForm,
    OpenCaptionForm,
    /// For the chosen levels, or else for the open collection's.
    OpenAddForm,
    /// Offers to add the levels in this text to a collection.
    Paste(String),
    /// Opens this text in place of adding it.
    OpenPaste(String),
    Add(Target, Vec<Entry>),
    Describe(Caption),
    RemoveLevels,
    RemoveCollection,
    RestoreCollection(CollectionId),
    Undo,
}

#[derive(Default)]
pub struct ShelfScreen {
    shown: Option<ShownCollection>,
    contents: LiveQuery<CollectionId, Option<Contents>>,
    search: Search,
    history: History,
    form: Option<Form>,
}

#[derive(Default)]
struct Search {
    text: String,
    wants_focus: bool,
    /// None until the first answer.
    found: Option<Vec<Found>>,
    query: LiveQuery<String, Vec<Found>>,
}

impl Search {
    fn is_on(&self) -> bool {
        !self.text.trim().is_empty()
    }
}

impl ShelfScreen {
    /// The collection whose levels are on the screen.
    fn shown(&self, session: &Session) -> Option<&ShownCollection> {
        let is_visible = session.shows_shelf() && !self.search.is_on();
        self.shown.as_ref().filter(|it| is_visible && session.collections.chosen == Some(it.id))
    }

    /// The same, if it can be changed.
    fn editable(&self, session: &Session) -> Option<&ShownCollection> {
        let shown = self.shown(session).filter(|_| session.library.is_storing());
        shown.filter(|shown| shown.id != CollectionId::LOOSE)
    }

    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        let (has_board, is_storing) = (session.document().is_some(), session.library.is_storing());
        if !session.shows_shelf() {
            return Some(match action {
                Action::Shelf => Command::Enter,
                Action::NewCollection if is_storing => Command::OpenNewForm,
                Action::AddToCollection if is_storing && has_board => Command::OpenAddForm,
                _ => return None,
            });
        }
        let (shown, editable) = (self.shown(session), self.editable(session));
        let count = shown.map_or(0, |shown| shown.document.entries().len());
        Some(match action {
            Action::Shelf if has_board => Command::Continue,
            Action::NewCollection if is_storing => Command::OpenNewForm,
            Action::Find if !session.collections.all().is_empty() => Command::FocusSearch,
            Action::Undo if self.history.can_undo() => Command::Undo,
            Action::NextUnsolved => Command::OpenLevel(shown?.id, shown?.next_unsolved()?),
            Action::SolveAll | Action::ShortenAll | Action::BatchResults if count > 1 => {
                Command::OpenFor(action)
            }
            Action::SaveReport if count > 0 => Command::OpenFor(action),
            Action::ExportSolutions if count > 0 => Command::Export,
            Action::AddToCollection if is_storing && shown?.has_chosen() => Command::OpenAddForm,
            Action::Describe if editable.is_some() => Command::OpenCaptionForm,
            Action::RemoveLevel if editable?.has_chosen() => Command::RemoveLevels,
            _ => return None,
        })
    }

    /// What a key means on the shelf, ahead of the keys of the actions.
    pub fn command_for_key(
        &self,
        modifiers: Modifiers,
        key: Key,
        session: &Session,
    ) -> Option<Command> {
        let has_chosen = self.shown(session).is_some_and(ShownCollection::has_chosen);
        Some(match key {
            _ if !session.shows_shelf() => return None,
            Key::A if modifiers.command => Command::Pick(Pick::All),
            _ if !modifiers.is_none() => return None,
            Key::Enter if session.document().is_some() => Command::Continue,
            Key::Escape if has_chosen => Command::Pick(Pick::None),
            Key::Delete if has_chosen => Command::RemoveLevels,
            Key::F2 if self.editable(session).is_some() => Command::OpenCaptionForm,
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        let shown = self.shown(session);
        let editable = self.editable(session).map(|shown| shown.id);
        match command {
            Command::Enter => self.enter(session),
            Command::EnterUnlessEmpty => {
                self.enter(session);
                if session.collections.all().is_empty() {
                    session.page = Page::Board;
                }
            }
            Command::Continue => session.page = Page::Board,
            Command::Show(id) => self.show(id, session),
            Command::Reveal(id) => {
                self.enter(session);
                self.show(Some(id), session);
            }
            Command::FocusSearch => self.search.wants_focus = true,
            Command::OpenLevel(id, index) => {
                if open(id, session) {
                    session.ask(Request::Select(index));
                }
            }
            Command::OpenFor(action) => {
                if shown.is_some_and(|shown| open(shown.id, session)) {
                    session.ask(Request::ForOpenCollection(action));
                }
            }
            Command::Pick(pick) => {
                if let Some(shown) = &mut self.shown {
                    shown.pick(pick);
                }
            }
            Command::Export => {
                if let Some(levels) = shown.map(ShownCollection::chosen_or_all) {
                    session.ask(Request::ExportLevels(Box::new(levels)));
                }
            }
            Command::OpenNewForm => self.form = Some(Form::New(String::new())),
            Command::OpenCaptionForm => self.form = shown.map(Form::for_caption),
            Command::OpenAddForm => {
                let form = shown.map(Form::for_chosen).or_else(|| Form::for_open_level(session));
                session.read_collections();
                self.form = form;
            }
            Command::Paste(text) => match Collection::read(text.as_bytes()) {
                Ok(levels) if editable.is_some() && has_puzzle(&levels) => {
                    self.form = Some(Form::for_paste(text, &levels, session));
                }
                _ => session.ask(Request::OpenPaste(text)),
            },
            Command::OpenPaste(text) => session.ask(Request::OpenPaste(text)),
            Command::Add(target, entries) => {
                let shows_it = entries.is_empty() || session.shows_shelf();
                if let Some(id) = self.history.add(target, entries, session).filter(|_| shows_it) {
                    self.show(Some(id), session);
                }
            }
            Command::Describe(caption) => {
                if let Some(id) = editable {
                    self.history.describe(id, caption, session);
                }
            }
            Command::RemoveLevels => {
                if let Some(shown) = self.shown.as_mut().filter(|_| editable.is_some()) {
                    self.history.remove_levels(shown.id, &shown.take_chosen(), session);
                }
            }
            Command::RemoveCollection => {
                if let Some(id) = editable {
                    self.history.remove_collection(id, session);
                }
            }
            Command::RestoreCollection(id) => self.history.restore_collection(id, session),
            Command::Undo => self.history.undo(session),
        }
    }

    /// Shows the shelf, at the collection that is open.
    fn enter(&mut self, session: &mut Session) {
        session.read_collections();
        session.on_view(BoardView::pause);
        let is_listed = |id: &CollectionId| session.collections.get(*id).is_some();
        let first = session.collections.all().first().map(|first| first.id);
        let usual = session.collections.chosen.filter(is_listed).or(first);
        let open = session.shelved_as().filter(|&id| session.collections.get(id).is_some());
        self.history = History::recall(session);
        self.show(open.or(usual), session);
    }

    fn show(&mut self, id: Option<CollectionId>, session: &mut Session) {
        (session.page, session.collections.chosen) = (Page::Shelf, id);
        self.search = Search::default();
    }

    pub fn tick(&mut self, session: &mut Session) {
        if !session.shows_shelf() {
            // A collection can be changed on the board too, which undoing here would take back.
            return self.history.forget_steps();
        }
        session.follow_collections();
        let Session { collections, library, tasks, .. } = session;
        if let Some(id) = collections.chosen
            && let Some(contents) = self.contents.follow(&id, library, tasks, Contents::read)
        {
            self.shown = contents.map(|it| ShownCollection::new(id, it, self.shown.take()));
        }
        if self.search.is_on() {
            let Search { text, query, found, .. } = &mut self.search;
            let answer = query.follow(text, library, tasks, |it, text| it.search(text, MAX_FOUND));
            *found = answer.or(found.take());
        }
    }

    pub fn has_dialog(&self) -> bool {
        self.form.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context, session: &Session) -> Option<Command> {
        forms::ui(context, &mut self.form, session)
    }
}

fn has_puzzle(collection: &Collection) -> bool {
    collection.entries.iter().any(|entry| entry.puzzle.is_ok())
}

/// Opens a collection behind the shelf. Returns whether it is open now.
fn open(id: CollectionId, session: &mut Session) -> bool {
    if session.is_open(id) {
        session.reread_collection();
    } else {
        session.open_collection(id);
    }
    session.page = Page::Shelf;
    session.is_open(id)
}
