//! Collections with changes that no file holds. The library keeps them until they are saved.

use std::time::SystemTime;

use engine::Collection;
use serde::{Deserialize, Serialize};

use super::Document;
use crate::window::session::library::LibraryLink;
use crate::window::session::source::DocumentSource;

const LIST_KEY: &str = "revised collections";

#[derive(Serialize, Deserialize)]
struct StoredCollection {
    text: String,
    is_foreign: bool,
    /// When the file was read, to tell whether it has changed since.
    read_at: SystemTime,
}

fn key_of(source: &DocumentSource) -> Option<String> {
    Some(format!("revision of {}", source.key()?))
}

/// Each method first reads the list again, since another window may have changed it.
#[derive(Default)]
pub struct UnsavedCollections(Vec<DocumentSource>);

impl UnsavedCollections {
    pub fn sources(&self) -> &[DocumentSource] {
        &self.0
    }

    pub fn reread(&mut self, library: &mut LibraryLink) {
        // If it cannot be read, an empty list would later be stored over it.
        self.0 = library.recall(LIST_KEY).unwrap_or_else(|| self.0.clone());
    }

    /// The first "Untitled" that is not taken.
    pub fn new_source(&mut self, library: &mut LibraryLink) -> DocumentSource {
        self.reread(library);
        let mut sources = (1..).map(DocumentSource::Unsaved);
        sources.find(|source| !self.0.contains(source)).expect("the list is finite")
    }

    pub fn store(&mut self, document: &Document, library: &mut LibraryLink) {
        let (source, collection) = (document.source().absolute(), document.collection());
        let Some(key) = key_of(&source) else { return };
        let (text, is_foreign) = (collection.to_text(), collection.is_foreign);
        library.remember(&key, &StoredCollection { text, is_foreign, read_at: document.read_at });
        self.reread(library);
        if !self.0.contains(&source) {
            self.0.push(source);
            library.remember(LIST_KEY, &self.0);
        }
    }

    /// Takes it off the list. Its text stays, so that discarding can be undone.
    pub fn forget(&mut self, source: &DocumentSource, library: &mut LibraryLink) {
        self.reread(library);
        if self.0.extract_if(.., |it| *it == source.absolute()).count() > 0 {
            library.remember(LIST_KEY, &self.0);
        }
    }

    /// The collection with its unsaved changes, if it has any.
    pub fn load(&mut self, source: &DocumentSource, library: &mut LibraryLink) -> Option<Document> {
        self.reread(library);
        if !self.0.contains(&source.absolute()) && !matches!(source, DocumentSource::Unsaved(_)) {
            return None;
        }
        let StoredCollection { text, is_foreign, read_at } = library.recall(&key_of(source)?)?;
        let mut collection = Collection::read(text.as_bytes()).ok()?;
        collection.is_foreign = is_foreign;
        Some(Document { read_at, ..Document::modified(source.clone(), collection) })
    }
}
