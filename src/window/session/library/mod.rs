//! The window's link to the library. No frame waits for a write: changes go to a task, and until
//! that has stored them they are read back from memory. If the library fails, play goes on.

mod query;
mod writer;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use engine::{Canonical, Collection};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::library::{Change, CollectionId, Library, PuzzleChange, Record};
use crate::store::FileError;
use crate::task::{self, Role, Task, Tasks};
use crate::window::session::request::Notice;
pub use query::LiveQuery;
use writer::{Attempt, Order};

/// The default has no library, and keeps everything in memory.
#[derive(Default)]
pub struct LibraryLink {
    path: Option<PathBuf>,
    /// SQLite lets it read while another connection writes.
    reader: Option<Library>,
    orders: Option<Sender<Order>>,
    writer: Option<Task<(), Attempt>>,
    /// The number of changes that have been sent and are not stored yet.
    backlog: usize,
    unstored_memos: HashMap<String, String>,
    unstored_collections: HashMap<CollectionId, Arc<Collection>>,
    unstored_records: Vec<(Arc<Canonical>, Record)>,
    /// Whether the library has, or is about to have, solutions that the loaded records lack.
    pub has_news: bool,
    read_failure: Option<FileError>,
    write_failure: Option<FileError>,
}

impl LibraryLink {
    pub fn open(path: PathBuf, tasks: &mut Tasks) -> Self {
        let mut link = Self::default();
        // If this fails, so does the writer, which reports it.
        (link.reader, link.path) = (Library::open(&path).ok(), Some(path.clone()));
        let (orders, inbox) = mpsc::channel();
        let writer = tasks.start("library", Role::Helper, move |it| writer::run(&path, &inbox, it));
        (link.orders, link.writer) = (Some(orders), Some(writer));
        link
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Why nothing is being stored just now.
    pub fn failure(&self) -> Option<&FileError> {
        self.write_failure.as_ref()
    }

    pub fn is_storing(&self) -> bool {
        self.path.is_some() && self.write_failure.is_none()
    }

    /// Whether some change is still on its way to the disk, and has not failed either.
    pub fn is_writing(&self) -> bool {
        self.is_storing() && self.backlog > 0
    }

    pub fn is_up_to_date(&self) -> bool {
        self.is_storing() && self.backlog == 0
    }

    /// Runs `query` on what is stored so far.
    pub fn read<T>(&mut self, query: impl FnOnce(&Library) -> Result<T, FileError>) -> Option<T> {
        // A library that has failed may be slow to fail again, so it is only reopened once it works.
        if self.reader.is_none() && self.is_up_to_date() {
            self.reader = Library::open(self.path.as_ref()?).ok();
        }
        let result = query(self.reader.as_ref()?);
        result.map_err(|error| (self.reader, self.read_failure) = (None, Some(error))).ok()
    }

    /// For a task that uses the library itself. Calling the result blocks until all changes up to
    /// now are stored or have failed, and then gives the library's path.
    pub fn when_stored(&self) -> Option<impl FnOnce() -> PathBuf + Send + use<>> {
        let (path, (signal, dropped)) = (self.path.clone()?, mpsc::channel());
        self.orders.as_ref()?.send(Order::Signal(signal)).ok();
        Some(move || {
            dropped.recv().ok();
            path
        })
    }

    pub fn record(&mut self, puzzle: &Canonical) -> Record {
        for (copy, record) in self.unstored_records.iter().filter(|it| it.0.key() == puzzle.key()) {
            if copy.puzzle() == puzzle.puzzle() {
                return record.clone();
            }
            // The moves of a turned or mirrored copy can only be read back once they are stored.
            self.has_news = true;
        }
        self.read(|library| library.record(puzzle)).unwrap_or_default()
    }

    /// Stores `change`, after which the record of `puzzle` is `record`.
    pub fn store(&mut self, change: PuzzleChange, puzzle: Arc<Canonical>, record: Record) {
        self.unstored_records.retain(|(old, _)| old.puzzle() != puzzle.puzzle());
        self.unstored_records.push((puzzle, record));
        self.send(Change::Puzzle(change));
    }

    /// One of the collections on the shelf.
    pub fn collection(&mut self, id: CollectionId) -> Option<Collection> {
        match self.unstored_collections.get(&id) {
            Some(collection) => Some(Collection::clone(collection)),
            None => self.read(|library| library.collection(id))?,
        }
    }

    pub fn store_collection(&mut self, id: CollectionId, collection: Arc<Collection>) {
        self.unstored_collections.insert(id, Arc::clone(&collection));
        self.send(Change::Collection(id, collection));
    }

    /// Text that the window has kept under `key`.
    pub fn memo(&mut self, key: &str) -> Option<String> {
        self.unstored_memos.get(key).cloned().or_else(|| self.read(|library| library.memo(key))?)
    }

    pub fn set_memo(&mut self, key: &str, text: String) {
        self.unstored_memos.insert(key.to_owned(), text.clone());
        self.send(Change::Memo(key.to_owned(), text));
    }

    /// Keeps `value` as a memo in JSON.
    pub fn remember(&mut self, key: &str, value: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(value) {
            self.set_memo(key, text);
        }
    }

    pub fn recall<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        serde_json::from_str(&self.memo(key)?).ok()
    }

    /// What is stored in this way can be read back only once it has been written.
    pub fn send(&mut self, change: Change) {
        self.backlog += 1;
        if let Some(orders) = &self.orders {
            orders.send(Order::Store(Box::new(change))).ok();
        }
    }

    /// Takes in what the writer has done, and returns what the user should hear of.
    pub fn tick(&mut self) -> Option<Notice> {
        let before = self.write_failure.clone();
        let end = task::poll(&mut self.writer, |attempt| {
            self.backlog -= attempt.as_ref().unwrap_or(&0);
            self.write_failure = attempt.err();
        });
        if let (Some(Err(failure)), Some(path)) = (end, &self.path) {
            self.write_failure = Some(FileError::new(path, failure));
        }
        if self.is_up_to_date() {
            self.unstored_memos.clear();
            self.unstored_collections.clear();
            self.unstored_records.clear();
        }
        if self.write_failure == before {
            let error = self.read_failure.take()?;
            Some(Notice::error(tr!("Something stored cannot be read. {error}.", error)))
        } else if let Some(error) = &self.write_failure {
            let cause = tr!("Nothing is being stored. {error}.", error);
            let advice = tr!("You can play on, and save your solutions to a file.");
            Some(Notice::error(format!("{cause} {advice}")))
        } else {
            self.has_news = true;
            Some(Notice::success(tr!("The library works again, and has everything.")))
        }
    }
}

/// Waits for one last attempt at whatever is left.
impl Drop for LibraryLink {
    fn drop(&mut self) {
        self.orders = None;
        if let Some(writer) = &self.writer {
            writer.state().wait();
        }
    }
}
