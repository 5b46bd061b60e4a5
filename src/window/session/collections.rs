//! The collections on the shelf: their list, and changing them.

use std::collections::HashSet;
use std::sync::Arc;

use engine::{Collection, Entry, reading};

use super::Session;
use super::document::Document;
use super::library::LiveQuery;
use super::source::DocumentSource;
use crate::library::{Change, CollectionId, CollectionSummary, Library, name_of_file};

#[derive(Default)]
pub struct CollectionList {
    summaries: Vec<CollectionSummary>,
    query: LiveQuery<(), Vec<CollectionSummary>>,
    /// The one that the shelf shows. New levels go there unless the user says otherwise.
    pub chosen: Option<CollectionId>,
}

/// The collection that levels are added to.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Existing(CollectionId),
    /// By its name.
    New(String),
}

impl CollectionList {
    pub fn all(&self) -> &[CollectionSummary] {
        &self.summaries
    }

    pub fn get(&self, id: CollectionId) -> Option<&CollectionSummary> {
        self.summaries.iter().find(|summary| summary.id == id)
    }

    pub fn usual_target(&self) -> Target {
        let chosen = self.chosen.filter(|&id| id != CollectionId::LOOSE);
        chosen.map_or(Target::New(String::new()), Target::Existing)
    }

    fn take(&mut self, mut summaries: Vec<CollectionSummary>) {
        for loose in summaries.iter_mut().filter(|it| it.id == CollectionId::LOOSE) {
            loose.name = DocumentSource::Collection(loose.id).name();
        }
        self.summaries = summaries;
    }
}

impl Session {
    /// Reads the list at once, for a screen that is about to show it.
    pub fn read_collections(&mut self) {
        if let Some(summaries) = self.library.read(Library::collections) {
            self.collections.take(summaries);
        }
    }

    /// Keeps the list up to date. Call it in each tick while the list is shown.
    pub fn follow_collections(&mut self) {
        let Self { collections, library, tasks, .. } = self;
        if let Some(all) = collections.query.follow(&(), library, tasks, |it, ()| it.collections())
        {
            collections.take(all);
        }
    }

    /// The collection on the shelf that is open, or that the open file or sample was filed as.
    pub fn shelved_as(&mut self) -> Option<CollectionId> {
        match self.document()?.source() {
            &DocumentSource::Collection(id) => Some(id),
            source => {
                let origin = source.origin()?;
                self.library.read(|library| library.collection_from(&origin))?
            }
        }
    }

    /// Puts the open file or sample on the shelf, unless it has been there before.
    pub(super) fn shelve(&mut self) {
        let Some(document) = self.document.as_mut().filter(|it| it.entries().len() > 1) else {
            return;
        };
        if !std::mem::replace(&mut document.is_shelved, true)
            && let Some(origin) = document.source().origin()
        {
            let name = document.path().map_or_else(|| document.name().to_owned(), name_of_file);
            let collection = Arc::clone(document.collection());
            self.library.send(Change::Shelve { origin, collection, name });
        }
    }

    pub fn is_open(&self, id: CollectionId) -> bool {
        self.document().is_some_and(|it| *it.source() == DocumentSource::Collection(id))
    }

    /// Makes or replaces a collection on the shelf, also on the board if it is open there.
    pub fn store_collection(&mut self, id: CollectionId, mut collection: Collection) {
        collection.is_archive |=
            collection.entries.iter().any(|it| !it.kind().game().has_collections);
        self.library.store_collection(id, Arc::new(collection.clone()));
        self.has_unstored_work = true;
        if self.is_open(id) {
            self.mark_undo_point();
            self.take_collection(id, collection);
        }
    }

    /// Reads the open collection again if it is one of the shelf's, since an import may have changed it.
    pub fn reread_collection(&mut self) {
        if let Some(&DocumentSource::Collection(id)) = self.document().map(Document::source)
            && let Some(collection) = self.library.collection(id)
            && self.document().is_some_and(|open| **open.collection() != collection)
        {
            self.take_collection(id, collection);
        }
    }

    fn take_collection(&mut self, id: CollectionId, collection: Collection) {
        if collection.entries.is_empty() {
            self.discard_collection();
        } else {
            self.reload(Document::new(DocumentSource::Collection(id), collection));
        }
    }

    /// Adds those of `entries` that the `target` lacks.
    pub fn add_levels(&mut self, target: Target, entries: Vec<Entry>) -> Option<Addition> {
        let (id, mut collection) = match target {
            Target::Existing(id) => (id, self.library.collection(id)?),
            Target::New(name) => {
                let title = reading::title(&name);
                (CollectionId::new(), Collection { title, ..Collection::default() })
            }
        };
        let (before, first) = (collection.entries.len(), entries.first().map(Entry::picture));
        append_new(&mut collection, entries, &[]);
        let place = collection.entries.iter().position(|entry| Some(entry.picture()) == first);
        let name = collection.title.clone().unwrap_or_default();
        let addition = Addition { id, name, place, count: collection.entries.len() - before };
        self.store_collection(id, collection);
        self.collections.chosen = Some(id);
        Some(addition)
    }

    /// Stores the `edited` form of the open collection, with any levels that another window has added
    /// to it meanwhile.
    pub(super) fn store_edited(&mut self, id: CollectionId, edited: &mut Collection) {
        if let (Some(stored), Some(open)) = (self.library.collection(id), self.document()) {
            // A collection on the shelf needs a name.
            edited.title = edited.title.take().or(stored.title);
            append_new(edited, stored.entries, open.entries());
        }
        self.library.store_collection(id, Arc::new(edited.clone()));
        self.has_unstored_work = true;
    }
}

/// What came of adding levels to a collection.
pub struct Addition {
    pub id: CollectionId,
    pub name: String,
    /// Where the first of the levels is now.
    pub place: Option<usize>,
    /// How many of them were new there.
    pub count: usize,
}

/// Appends the `entries` whose boards are neither in `collection` nor among the `unwanted`. One that
/// is there already still brings its move lists.
fn append_new(collection: &mut Collection, entries: Vec<Entry>, unwanted: &[Entry]) {
    let mut known: HashSet<_> =
        collection.entries.iter().chain(unwanted).map(Entry::picture).collect();
    let (new, twins): (Vec<_>, _) = entries.into_iter().partition(|it| known.insert(it.picture()));
    collection.entries.extend(new);
    collection.adopt_solutions(Collection::archive(twins));
}
