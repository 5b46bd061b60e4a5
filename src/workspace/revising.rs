//! Changing the open collection. The changes stay in the library until the collection is saved.

use std::fs;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Command, Document, DocumentSource, Notice, Workspace};
use crate::collection::Collection;
use crate::reading;
use crate::sokoban::format::Caption;
use crate::store::file;
use crate::timeline::Heading;

/// The key of the sources that have changes.
const REVISED_KEY: &str = "revised collections";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Revision {
    /// Of the level on the board.
    Move(Heading),
    Remove,
    /// The words about the collection, and about the level on the board.
    Describe(Box<[Caption; 2]>),
    Undo,
    /// Goes back to the file. A collection that has none is closed.
    Discard,
}

#[derive(Serialize, Deserialize)]
struct StoredRevision {
    text: String,
    is_foreign: bool,
    /// When the file was read that it began as.
    read_at: SystemTime,
}

impl StoredRevision {
    fn of(document: &Document) -> Self {
        let (collection, read_at) = (document.collection(), document.read_at);
        Self { text: collection.to_text(), is_foreign: collection.is_foreign, read_at }
    }
}

fn revision_key(source: &DocumentSource) -> Option<String> {
    Some(format!("revision of {}", source.key()?))
}

impl Workspace {
    /// The collections that have changes which no file holds.
    pub fn revised_collections(&self) -> &[DocumentSource] {
        &self.revised
    }

    /// The words about the collection, and about the level on the board.
    pub fn captions(&self) -> Option<[Caption; 2]> {
        let collection = self.document.as_ref()?.collection();
        let entry = &collection.entries[self.selected];
        let words = [
            (&collection.title, &collection.author, &collection.notes),
            (&entry.title, &entry.author, &entry.notes),
        ];
        Some(words.map(|(title, author, notes)| Caption {
            title: title.clone(),
            author: author.clone(),
            notes: notes.clone(),
        }))
    }

    pub(super) fn revise(&mut self, revision: Revision) {
        let Some(document) = &mut self.document else { return };
        let (mut collection, here) = (Collection::clone(document.collection()), self.selected);
        let last = collection.entries.len() - 1;
        match revision {
            Revision::Move(heading) => {
                let place = if heading == Heading::Backward {
                    here.saturating_sub(1)
                } else {
                    last.min(here + 1)
                };
                collection.entries.swap(here, place);
                self.replace_collection(collection, place);
            }
            Revision::Remove if last > 0 => {
                let text = tr!("Removed {title}.", title = document.title(here));
                collection.entries.remove(here);
                self.replace_collection(collection, here.min(last - 1));
                self.tell(
                    Notice::plain(text).offering(tr!("Undo"), Command::Revise(Revision::Undo)),
                );
            }
            Revision::Remove => {}
            Revision::Describe(captions) => {
                let line = |text: Option<String>| reading::title(&text?);
                let [whole, level] = captions
                    .map(|it| (line(it.title), line(it.author), it.notes.trim_end().to_owned()));
                (collection.title, collection.author, collection.notes) = whole;
                let entry = &mut collection.entries[here];
                (entry.title, entry.author, entry.notes) = level;
                self.replace_collection(collection, here);
            }
            Revision::Undo => {
                if let Some((collection, place)) = document.earlier.pop() {
                    self.install_revision(Arc::unwrap_or_clone(collection), place);
                }
            }
            Revision::Discard => self.discard_revisions(),
        }
    }

    /// A change that can be undone, after which the entry at `place` is on the board.
    pub(super) fn replace_collection(&mut self, collection: Collection, place: usize) {
        let Some(document) = self.document.as_mut().filter(|it| **it.collection() != collection)
        else {
            return;
        };
        document.earlier.push((Arc::clone(document.collection()), self.selected));
        self.install_revision(collection, place);
    }

    fn install_revision(&mut self, collection: Collection, place: usize) {
        self.recall_revised();
        let Some(old) = self.document.take() else { return };
        let source = match old.source() {
            DocumentSource::File(path) if path.is_file() && !file::is_stream(path) => {
                old.source().clone()
            }
            DocumentSource::Unsaved(_) => old.source().clone(),
            _ => self.unsaved_source(),
        };
        let mut document = Document::revised(source, collection);
        if document.source() != old.source() {
            self.forget_revision(old.source());
        }
        document.read_at = old.read_at;
        document.inherit(old);
        self.search = self.search.take().and_then(|search| search.moved_into(&document));
        (self.document, self.view, self.batch) = (Some(document), None, None);
        self.store_source();
        self.store_revision();
        self.select(place);
        self.start_survey();
    }

    /// Opens a collection that has no file yet.
    pub(super) fn open_unsaved(&mut self, collection: Collection) {
        self.recall_revised();
        self.replace(Document::revised(self.unsaved_source(), collection));
    }

    /// Keeps a collection that has no file yet, without opening it.
    pub(super) fn store_unsaved(&mut self, collection: Collection) -> DocumentSource {
        self.recall_revised();
        let document = Document::revised(self.unsaved_source(), collection);
        self.remember_revision(document.source().clone(), &StoredRevision::of(&document));
        document.source().clone()
    }

    fn unsaved_source(&self) -> DocumentSource {
        (1..)
            .map(DocumentSource::Unsaved)
            .find(|source| !self.revised.contains(source))
            .expect("the list is finite")
    }

    fn discard_revisions(&mut self) {
        // With its file gone, it is like a collection that never had one.
        if let Some(document) =
            self.document.as_ref().filter(|it| it.path().is_some_and(|it| !it.exists()))
        {
            self.install_revision(Collection::clone(document.collection()), self.selected);
        }
        let Some(document) = self.document.as_mut().filter(|it| it.is_revised) else { return };
        let (source, name) = (document.source().clone(), document.name().to_owned());
        let undo = if document.path().is_some() {
            document.earlier.push((Arc::clone(document.collection()), self.selected));
            self.reload(true);
            Command::Revise(Revision::Undo)
        } else {
            self.install(None);
            self.forget_revision(&source);
            Command::OpenSource(source)
        };
        if !self.document.as_ref().is_some_and(|document| document.is_revised) {
            self.tell(
                Notice::plain(tr!("Discarded the changes to {name}.", name))
                    .offering(tr!("Undo"), undo),
            );
        }
    }

    /// Reads the list anew, since another window may have added to it.
    pub(super) fn recall_revised(&mut self) {
        self.flush_library();
        self.revised = self.recall(REVISED_KEY).unwrap_or_default();
    }

    pub(super) fn store_revision(&mut self) {
        let Some(document) = self.document.as_ref().filter(|it| it.is_revised) else { return };
        self.remember_revision(document.source().absolute(), &StoredRevision::of(document));
    }

    fn remember_revision(&mut self, source: DocumentSource, revision: &StoredRevision) {
        let Some(key) = revision_key(&source) else { return };
        self.remember(&key, revision);
        if !self.revised.contains(&source) {
            self.revised.push(source);
            self.remember(REVISED_KEY, &self.revised);
        }
    }

    pub(super) fn forget_revision(&mut self, source: &DocumentSource) {
        self.recall_revised();
        if self.revised.extract_if(.., |it| *it == source.absolute()).count() > 0 {
            self.remember(REVISED_KEY, &self.revised);
        }
    }

    /// Opens `source` with its changes, if it has any. Returns whether it has.
    pub(super) fn open_revision(&mut self, source: &DocumentSource) -> bool {
        self.recall_revised();
        let is_revised = self.revised.contains(&source.absolute())
            || matches!(source, DocumentSource::Unsaved(_));
        let stored: Option<StoredRevision> =
            revision_key(source).filter(|_| is_revised).and_then(|key| self.recall(&key));
        let Some((Ok(collection), stored)) =
            stored.map(|it| (Collection::read(it.text.as_bytes()), it))
        else {
            return false;
        };
        let mut document = Document::revised(
            source.clone(),
            Collection { is_foreign: stored.is_foreign, ..collection },
        );
        document.read_at = stored.read_at;
        let modified = document.path().and_then(|path| fs::metadata(path).ok()?.modified().ok());
        let notice = match modified {
            Some(time) if time > stored.read_at => changed_on_disk(document.name()),
            _ => Notice::plain(tr!(
                "{name} has changes that are not saved yet.",
                name = document.name()
            )),
        };
        self.replace(document);
        self.tell(notice);
        true
    }
}

pub(super) fn changed_on_disk(name: &str) -> Notice {
    let text = tr!("{name} has changed on disk since you changed it here.", name);
    Notice::warning(text).offering(tr!("Take the file's"), Command::Revise(Revision::Discard))
}
