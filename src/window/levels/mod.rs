//! The list of the open collection's levels, and changing and grading that collection.

mod forms;
mod grading;
mod list;

use egui::{Context, Ui};

pub use list::SearchStatus;

use crate::timeline::Heading;
use crate::window::action::Action;
use crate::window::panels::{PanelContext, captions};
use crate::window::session::{CollectionEvent, Notice, Page, Session};
use crate::window::widgets::form;
use engine::sokoban::format::Caption;
use engine::{Collection, Entry};
use grading::Grading;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Select(usize),
    /// Shows the level before or after this one in the list as it is sorted and filtered.
    SelectNeighbour(Heading),
    FocusFilter,
    OpenBoardForm,
    NewBoard {
        size: usize,
        seed: u32,
    },
    OpenCaptionsForm,
    /// Sets the title, author and notes of the collection, and of the level on the board.
    Describe(Box<[Caption; 2]>),
    /// Exchanges the level on the board with the one at this place.
    MoveLevel(usize),
    RemoveLevel,
    UndoChange,
    /// Grades every level.
    Analyze,
}

#[derive(Default)]
pub struct LevelsScreen {
    list: list::LevelList,
    grading: Grading,
    /// The size and the seed.
    board_form: Option<(usize, u32)>,
    captions_form: Option<[Caption; 2]>,
}

impl LevelsScreen {
    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        let (count, here) = (session.level_count(), session.selected());
        Some(match action {
            Action::NewBoard => Command::OpenBoardForm,
            Action::Describe if !session.document()?.collection().is_lone_board() => {
                Command::OpenCaptionsForm
            }
            Action::UndoCollectionChange if session.document()?.can_undo() => Command::UndoChange,
            _ if count < 2 => return None,
            Action::PreviousLevel => Command::SelectNeighbour(Heading::Backward),
            Action::NextLevel => Command::SelectNeighbour(Heading::Forward),
            Action::NextUnsolved => Command::Select(session.next_unsolved()?),
            Action::Find => Command::FocusFilter,
            Action::MoveEarlier => Command::MoveLevel(here.checked_sub(1)?),
            Action::MoveLater if here + 1 < count => Command::MoveLevel(here + 1),
            Action::RemoveLevel => Command::RemoveLevel,
            Action::Analyze => Command::Analyze,
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        let (count, here) = (session.level_count(), session.selected());
        match command {
            Command::Select(index) => {
                session.page = Page::Board;
                if index != here {
                    session.select(index);
                }
            }
            Command::SelectNeighbour(heading)
                if let Some(index) = self.list.neighbour(session, heading) =>
            {
                session.select(index)
            }
            Command::FocusFilter => {
                (self.list.wants_focus, session.settings.show_levels) = (true, true)
            }
            Command::OpenBoardForm => self.board_form = Some((12, 1)),
            Command::NewBoard { size, seed } => session.open_shuffled_board(size, seed.into()),
            Command::OpenCaptionsForm => self.captions_form = captions_of(session),
            Command::Describe(captions) => {
                change(session, here, |it| describe(it, here, *captions))
            }
            Command::MoveLevel(place) if place < count => {
                change(session, place, |it| it.entries.swap(here, place))
            }
            Command::RemoveLevel
                if let Some(document) = session.document().filter(|_| count > 1) =>
            {
                let notice = Notice::plain(tr!("Removed {title}.", title = document.title(here)));
                change(session, here.min(count - 2), |it| drop(it.entries.remove(here)));
                session.tell(notice.offering(tr!("Undo"), Action::UndoCollectionChange));
            }
            Command::UndoChange => session.undo_collection_change(),
            Command::Analyze => self.grading.start(session),
            _ => {}
        }
    }

    pub fn follow_collection(&mut self, event: CollectionEvent) {
        // The grades are by place, so they do not hold once the collection has changed.
        self.grading = Grading::default();
        if event == CollectionEvent::Replaced {
            self.list = list::LevelList::default();
        }
    }

    pub fn tick(&mut self, session: &mut Session) {
        self.grading.tick(session);
    }

    pub fn list_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, search: SearchStatus) {
        self.list.ui(ui, cx, search, &self.grading.grades);
    }

    pub fn has_dialog(&self) -> bool {
        self.board_form.is_some() || self.captions_form.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context, session: &Session) -> Option<Command> {
        let board = (tr!("New rotation puzzle"), 320.0);
        let captions = (tr!("Titles and notes"), 600.0);
        let captions_ui = |ui: &mut Ui, captions: &mut _| forms::captions_ui(ui, captions, session);
        form::dialog(context, &mut self.board_form, board, forms::new_board_ui)
            .or_else(|| form::dialog(context, &mut self.captions_form, captions, captions_ui))
    }
}

/// Edits the open collection, and then puts the entry at `place` on the board.
fn change(session: &mut Session, place: usize, edit: impl FnOnce(&mut Collection)) {
    let Some(document) = session.document() else { return };
    let mut collection = Collection::clone(document.collection());
    edit(&mut collection);
    session.change_collection(collection, place);
}

fn captions_of(session: &Session) -> Option<[Caption; 2]> {
    let collection = session.document()?.collection();
    let Entry { title, author, notes, .. } = collection.entries[session.selected()].clone();
    Some([captions::of(collection), Caption { title, author, notes }])
}

fn describe(collection: &mut Collection, index: usize, captions: [Caption; 2]) {
    let [whole, level] = captions.map(captions::tidied);
    (collection.title, collection.author, collection.notes) = whole;
    let entry = &mut collection.entries[index];
    (entry.title, entry.author, entry.notes) = level;
}
