//! The open collection, and what has been learnt about each of its puzzles.

mod record;
pub mod scan;
mod unsaved;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

pub use record::PuzzleRecord;
pub use unsaved::UnsavedCollections;

use crate::library::{Record, RecordSummary};
use crate::store::{Destination, file};
use crate::window::session::library::LibraryLink;
use crate::window::session::request::Tone;
use crate::window::session::source::DocumentSource;
use crate::window::session::view::unique_number;
use crate::window::text::{self, counted, reword};
use engine::{Canonical, Collection, Entry, Puzzle};

#[derive(Debug)]
pub struct Document {
    name: String,
    source: DocumentSource,
    /// Whether the collection has changes that no file holds.
    pub is_modified: bool,
    /// Whether the library has been asked to put it on the shelf.
    pub(super) is_shelved: bool,
    /// Where it was last saved. Saving there again needs no backup.
    pub destination: Option<Destination>,
    pub read_at: SystemTime,
    /// The collection before each change, and the entry that was on the board.
    pub earlier: Vec<(Arc<Collection>, usize)>,
    collection: Arc<Collection>,
    /// One for each of the collection's entries.
    statuses: Vec<LevelStatus>,
    /// Only for the entries that are in use, or that have changes which are not stored yet.
    records: BTreeMap<usize, PuzzleRecord>,
    identity: u64,
    version: u64,
}

/// What the window remembers of every entry.
#[derive(Clone, Debug, Default)]
pub struct LevelStatus {
    pub summary: RecordSummary,
    /// How the latest search ended.
    pub last_search: Option<SearchSummary>,
    /// Whether a search from the start proved that there is no solution.
    pub is_unsolvable: bool,
    /// Whether the summary comes from a loaded record, and so is newer than the scan's.
    is_from_record: bool,
}

/// How a search ended, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchSummary {
    pub tone: Tone,
    pub headline: String,
    pub detail: String,
}

impl Document {
    pub fn new(source: DocumentSource, collection: Collection) -> Self {
        let title = collection.title.clone().filter(|title| !title.is_empty());
        let title = title.filter(|_| matches!(source, DocumentSource::Collection(_)));
        Self {
            name: title.unwrap_or_else(|| source.name()),
            source,
            is_modified: false,
            is_shelved: false,
            destination: None,
            read_at: SystemTime::now(),
            earlier: Vec::new(),
            statuses: vec![LevelStatus::default(); collection.entries.len()],
            collection: Arc::new(collection),
            records: BTreeMap::new(),
            identity: unique_number(),
            version: unique_number(),
        }
    }

    pub fn modified(source: DocumentSource, collection: Collection) -> Self {
        Self { is_modified: true, ..Self::new(source, collection) }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// A number that no other document has. It stays the same when the file is read again.
    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// Changes whenever an entry or its summary does, so that a panel can tell what is stale.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The collection's own title, or else its name.
    pub fn heading(&self) -> &str {
        self.collection.title.as_deref().filter(|title| !title.is_empty()).unwrap_or(&self.name)
    }

    pub fn source(&self) -> &DocumentSource {
        &self.source
    }

    pub fn path(&self) -> Option<&Path> {
        let DocumentSource::File(path) = &self.source else { return None };
        Some(path)
    }

    /// The path, if it can be saved over and keeps the file's format.
    pub fn path_to_save_over(&self) -> Option<&Path> {
        let keeps_format = !self.collection.is_foreign && !self.collection.is_lone_board();
        self.path().filter(|path| keeps_format && file::is_replaceable(path))
    }

    pub fn collection(&self) -> &Arc<Collection> {
        &self.collection
    }

    pub fn entries(&self) -> &[Entry] {
        &self.collection.entries
    }

    pub fn puzzle(&self, index: usize) -> Option<&Puzzle> {
        self.entries().get(index)?.puzzle.as_ref().ok()
    }

    /// The place of a puzzle that `fits`. The place `usual` is tried first.
    pub fn place_of(&self, usual: usize, fits: impl Fn(&Puzzle) -> bool) -> Option<usize> {
        let mut places = [usual].into_iter().chain(0..self.statuses.len());
        places.find(|&index| self.puzzle(index).is_some_and(&fits))
    }

    pub fn title(&self, index: usize) -> String {
        match &self.entries()[index].title {
            // A bare number is the level's label in its collection.
            Some(title) if title.chars().all(|symbol| symbol.is_ascii_digit()) => {
                tr!("Level {number}", number = title)
            }
            Some(title) => title.clone(),
            None if self.entries().len() == 1 => self.heading().to_owned(),
            None => tr!("Level {number}", number = index + 1),
        }
    }

    /// Whether the title says more than the entry's number.
    pub fn has_own_title(&self, index: usize) -> bool {
        self.title(index) != tr!("Level {number}", number = index + 1)
    }

    pub fn author(&self, index: usize) -> Option<&str> {
        self.collection.author_of(&self.entries()[index])
    }

    /// What is odd about the file, the entry, or the move lists stored with it.
    pub fn warnings(&self, index: usize) -> Vec<String> {
        let entry = &self.entries()[index];
        let unread = entry.solutions.iter().filter_map(|stored| stored.moves().err());
        let unread = unread.map(|error| tr!("a stored solution cannot be shown: {error}", error));
        self.collection.warnings.iter().chain(&entry.warnings).map(text::of).chain(unread).collect()
    }

    pub fn status(&self, index: usize) -> &LevelStatus {
        &self.statuses[index]
    }

    pub fn status_mut(&mut self, index: usize) -> &mut LevelStatus {
        &mut self.statuses[index]
    }

    pub fn count(&self, counts: impl Fn(RecordSummary) -> bool) -> usize {
        self.statuses.iter().filter(|status| counts(status.summary)).count()
    }

    pub fn take_summaries(&mut self, summaries: Vec<(usize, RecordSummary)>) {
        for (index, summary) in summaries {
            let status = &mut self.statuses[index];
            status.summary = if status.is_from_record { status.summary } else { summary };
        }
        self.version = unique_number();
    }

    /// Keeps `record` loaded, and brings its entry's summary up to date.
    fn insert(&mut self, index: usize, record: PuzzleRecord) {
        let (status, summary) = (&mut self.statuses[index], record.record().summary());
        status.is_from_record = true;
        if std::mem::replace(&mut status.summary, summary) != summary {
            self.version = unique_number();
        }
        self.records.insert(index, record);
    }

    /// The record of an entry, if it is loaded.
    pub fn record(&self, index: usize) -> Option<&PuzzleRecord> {
        self.records.get(&index)
    }

    /// The record of a valid entry, which is loaded from the library and the file if need be.
    pub fn load(&mut self, index: usize, library: &mut LibraryLink) -> Option<&mut PuzzleRecord> {
        if !self.records.contains_key(&index) {
            let puzzle = Canonical::of(self.puzzle(index)?);
            let record = self.combined_record(index, &puzzle, library);
            self.insert(index, PuzzleRecord::new(puzzle, record));
        }
        self.records.get_mut(&index)
    }

    /// A copy of the record that does not stay loaded, for going through a large collection.
    pub fn read_record(&self, index: usize, library: &mut LibraryLink) -> Option<Record> {
        Some(match self.record(index) {
            Some(loaded) => loaded.record().clone(),
            None => self.combined_record(index, &Canonical::of(self.puzzle(index)?), library),
        })
    }

    /// What the library and the file hold for the entry at `index`.
    fn combined_record(&self, index: usize, puzzle: &Canonical, link: &mut LibraryLink) -> Record {
        let mut record = link.record(puzzle);
        record.take_in(self.entries()[index].scored(Some(&self.name)));
        record
    }

    /// Adds to the loaded records what the library has gained. A scan must do the other entries.
    pub fn refresh(&mut self, library: &mut LibraryLink) {
        self.statuses.iter_mut().for_each(|status| status.is_from_record = false);
        for (index, mut record) in std::mem::take(&mut self.records) {
            if let Some(stored) = library.read(|it| it.record(record.canonical())) {
                record.refresh(stored);
            }
            self.insert(index, record);
        }
    }

    pub fn has_changed_records(&self) -> bool {
        self.records.values().any(PuzzleRecord::has_changes)
    }

    /// Sends the library what has changed.
    pub fn store(&mut self, library: &mut LibraryLink) {
        let changed: Vec<_> = self.records.extract_if(.., |_, it| it.has_changes()).collect();
        for (index, mut record) in changed {
            record.store(library, &self.collection, index, &self.name);
            self.insert(index, record);
        }
    }

    /// Call it only when the library holds every change, so that the others can be loaded again.
    pub fn unload_all_but(&mut self, in_use: [Option<usize>; 2]) {
        self.mark_saved();
        self.records.retain(|&index, _| in_use.contains(&Some(index)));
    }

    fn mark_saved(&mut self) {
        self.records.values_mut().for_each(|record| record.mark_saved(|_| true));
    }

    pub fn unsaved_count(&self) -> usize {
        self.records.values().map(PuzzleRecord::unsaved_count).sum::<usize>()
            + usize::from(self.is_modified)
    }

    /// "1 unsaved solution", in the game's own word.
    pub fn unsaved_text(&self, count: usize) -> String {
        let text =
            counted(count, if self.is_modified { "unsaved change" } else { "unsaved solution" });
        reword(self.collection.kind().game(), &text)
    }

    /// Takes note that `collection`, with all that is known, has been written to `destination`.
    pub fn saved_as(&mut self, destination: Destination, collection: Collection) {
        self.source = DocumentSource::File(destination.path().to_owned());
        self.destination = Some(destination);
        (self.name, self.is_modified) = (self.source.name(), false);
        self.collection = Arc::new(Collection { is_foreign: false, ..collection });
        self.read_at = SystemTime::now();
        self.mark_saved();
    }

    /// Where the entry at `index` of `old` is now. A board may occur twice, and then each copy
    /// keeps its place.
    fn new_place(&self, old: &Self, index: usize) -> Option<usize> {
        old.puzzle(index).and_then(|puzzle| self.place_of(index, |here| here == puzzle))
    }

    /// How many unsaved solutions of `old` have no puzzle here.
    pub fn orphans_of(&self, old: &Self) -> usize {
        let unsaved = old.records.iter().filter(|(_, record)| record.unsaved_count() > 0);
        let orphans = unsaved.filter(|&(&index, _)| self.new_place(old, index).is_none());
        orphans.map(|(_, record)| record.unsaved_count()).sum()
    }

    /// Takes over what `old`, an earlier reading of the same file, knows about the puzzles here.
    pub fn inherit(&mut self, mut old: Self) {
        (self.identity, self.earlier) = (old.identity, std::mem::take(&mut old.earlier));
        self.destination = old.destination.take();
        let searched = old.statuses.iter().enumerate().filter(|it| it.1.last_search.is_some());
        for (index, status) in searched {
            if let Some(place) = self.new_place(&old, index) {
                self.statuses[place] = LevelStatus { is_from_record: false, ..status.clone() };
            }
        }
        for (index, mut record) in std::mem::take(&mut old.records) {
            if let Some(place) = self.new_place(&old, index) {
                record.take_in(self.entries()[place].scored(Some(&self.name)));
                self.insert(place, record);
            }
        }
    }
}
