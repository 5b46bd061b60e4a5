//! Opening, changing and closing the collection.

use std::sync::Arc;

use engine::rotation::generate;
use engine::{Collection, Entry};

use super::document::Document;
use super::request::Notice;
use super::source::DocumentSource;
use super::{Page, Session};
use crate::library::CollectionId;
use crate::store::{Destination, file};

/// What to do once the open collection is closed.
#[derive(Debug)]
pub enum AfterClosing {
    Open(Box<Document>),
    Close,
    Quit,
}

/// What has happened to the collection. The app tells the screens that care.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CollectionEvent {
    /// It was edited or read again, so its entries may have moved.
    Changed,
    /// It was closed, and another may be open.
    Replaced,
}

impl Session {
    pub fn take_event(&mut self) -> Option<CollectionEvent> {
        self.event.take()
    }

    /// Whether the user must choose between saving and discarding.
    pub fn is_asking_to_save(&self) -> bool {
        self.closing.is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Whether a collection, or solutions outside the open one, are waiting for a library that has failed.
    pub fn has_unstored_work(&self) -> bool {
        self.has_unstored_work
    }

    pub fn open(&mut self, source: DocumentSource, collection: Collection) {
        self.close(AfterClosing::Open(Box::new(Document::new(source, collection))));
    }

    /// Opens one of the collections on the shelf.
    pub fn open_collection(&mut self, id: CollectionId) {
        match self.library.collection(id).filter(|it| !it.entries.is_empty()) {
            Some(collection) => self.open(DocumentSource::Collection(id), collection),
            None => self.tell(Notice::warning(tr!("That collection is empty or gone."))),
        }
    }

    /// Opens a collection that has no file yet.
    pub fn open_unsaved(&mut self, collection: Collection) {
        let source = self.unsaved_collections.new_source(&mut self.library);
        self.close(AfterClosing::Open(Box::new(Document::modified(source, collection))));
    }

    pub fn open_shuffled_board(&mut self, size: usize, seed: u64) {
        match generate::shuffled(size, seed) {
            Ok(board) => {
                let name = tr!("{size} by {size}, seed {seed}", size, seed);
                self.open(DocumentSource::Text(name), Entry::new(board.into()).into());
            }
            Err(cause) => self.tell(Notice::error(tr!("No board was made: {cause}.", cause))),
        }
    }

    /// Closes the collection. If that would lose solutions, it first asks the user.
    pub fn close(&mut self, then: AfterClosing) {
        self.closing = Some(then);
        self.store_changes();
        if self.unsaved_count() == 0 {
            self.finish_closing();
        }
    }

    pub fn cancel_closing(&mut self) {
        self.closing = None;
    }

    pub fn finish_closing(&mut self) {
        match self.closing.take() {
            Some(AfterClosing::Open(document)) => {
                self.install(Some(*document));
                let place = self.recall_place();
                self.go_to(place);
            }
            Some(AfterClosing::Close) => self.install(None),
            Some(AfterClosing::Quit) => self.has_quit = true,
            None => {}
        }
    }

    /// Closes the collection without asking, and forgets its unsaved changes.
    pub fn discard_collection(&mut self) {
        self.forget_changes();
        self.install(None);
    }

    fn forget_changes(&mut self) {
        if let Some(document) = &self.document {
            self.unsaved_collections.forget(document.source(), &mut self.library);
        }
    }

    fn install(&mut self, document: Option<Document>) {
        let has_unsaved = self.document().is_some_and(|old| old.unsaved_count() > 0);
        self.has_unstored_work |= has_unsaved && self.library.is_writing();
        self.page = if document.is_some() { Page::Board } else { Page::Shelf };
        (self.document, self.selected, self.view, self.notice) = (document, 0, None, None);
        self.announce(CollectionEvent::Replaced);
    }

    /// Tells the library and the screens about the document that has just been put in place.
    fn announce(&mut self, event: CollectionEvent) {
        self.event = self.event.max(Some(event));
        if let Some(document) = self.document.as_ref().filter(|it| it.is_modified) {
            self.unsaved_collections.store(document, &mut self.library);
        }
        self.store_source();
        let has_lists = |it: &Document| it.entries().iter().any(|it| !it.solutions.is_empty());
        if self.document().is_some_and(has_lists) {
            self.shelve();
        }
        self.start_scan();
    }

    /// Puts a later version in the open document's place. What is known about its puzzles stays.
    fn replace_version(&mut self, mut document: Document) {
        self.store_changes();
        if let Some(old) = self.document.take() {
            document.inherit(old);
        }
        (self.document, self.selected, self.view) = (Some(document), 0, None);
        self.announce(CollectionEvent::Changed);
    }

    /// Takes the file as it has been read again, and stays at the same place in it.
    pub fn reload(&mut self, document: Document) {
        let place = self.place();
        self.forget_changes();
        self.replace_version(document);
        self.go_to(place);
    }

    /// Lets Undo bring back the collection as it is now.
    pub fn mark_undo_point(&mut self) {
        if let Some(document) = &mut self.document {
            document.earlier.push((Arc::clone(document.collection()), self.selected));
        }
    }

    /// Makes a change that can be undone, after which the entry at `place` is on the board.
    pub fn change_collection(&mut self, collection: Collection, place: usize) {
        if self.document().is_some_and(|open| **open.collection() != collection) {
            self.mark_undo_point();
            self.set_collection(collection, place);
        }
    }

    pub fn undo_collection_change(&mut self) {
        if let Some((collection, place)) = self.document.as_mut().and_then(|it| it.earlier.pop()) {
            self.set_collection(Arc::unwrap_or_clone(collection), place);
        }
    }

    /// A collection of the shelf is changed there at once. Any other has unsaved changes from now on,
    /// and becomes "Untitled" if it has no file to be saved to.
    pub fn set_collection(&mut self, mut collection: Collection, place: usize) {
        let Some(old) = &self.document else { return };
        let (mut source, read_at) = (old.source().clone(), old.read_at);
        if let DocumentSource::Collection(id) = source
            && id != CollectionId::LOOSE
        {
            self.store_edited(id, &mut collection);
            self.replace_version(Document::new(source, collection));
            return self.select(place);
        }
        let has_file = old.path().is_some_and(|path| path.is_file() && !file::is_stream(path));
        if !has_file && !matches!(source, DocumentSource::Unsaved(_)) {
            self.forget_changes();
            source = self.unsaved_collections.new_source(&mut self.library);
        }
        let mut document = Document::modified(source, collection);
        document.read_at = read_at;
        self.replace_version(document);
        self.select(place);
    }

    /// Takes note that `collection` has been written to `destination`, and goes on with any closing that
    /// waited for that.
    pub fn saved_as(&mut self, destination: Destination, collection: Collection) {
        let path = destination.path().to_owned();
        self.forget_changes();
        if let Some(document) = &mut self.document {
            document.saved_as(destination, collection);
        }
        // The file that was written over may have had unsaved changes of its own.
        self.forget_changes();
        self.store_source();
        // A document that was read from this very file before the save is out of date.
        self.closing
            .take_if(|next| matches!(next, AfterClosing::Open(new) if new.path() == Some(&path)));
        self.finish_closing();
    }
}
