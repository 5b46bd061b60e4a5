//! The window's use of the library. Whatever goes wrong with that, play goes on.

pub(super) mod place;
pub(super) mod survey;
pub(super) mod transfer;
mod writer;

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Document, DocumentSource, Findings, Notice, Waker, Workspace};
use crate::collection::{Entry, ScoredSolution};
use crate::library::{Change, Library, Record};
use crate::puzzle::{Canonical, Puzzle};
use crate::store::FileError;
use place::Place;
use survey::Survey;
use writer::Writer;

/// The default has no library.
#[derive(Debug, Default)]
pub(super) struct LibraryLink {
    path: Option<PathBuf>,
    /// Reading never waits for a writer, so the window does it itself.
    reader: Option<Library>,
    writer: Option<Writer>,
    /// Why a read has failed, until the user is told.
    read_failure: Option<FileError>,
    /// Why writing fails, as the user has been told.
    write_failure: Option<FileError>,
    stored_place: Option<Place>,
}

impl LibraryLink {
    pub fn open(path: PathBuf, waker: &Waker) -> Self {
        // The writer meets the same failure, and reports it.
        let reader = Library::open(&path).ok();
        let writer = Some(Writer::start(path.clone(), waker));
        Self { path: Some(path), reader, writer, ..Self::default() }
    }

    /// Whether it holds everything that was sent to it.
    fn is_up_to_date(&self) -> bool {
        self.writer.as_ref().is_some_and(Writer::is_idle)
    }

    pub fn read<T>(&mut self, query: impl FnOnce(&Library) -> Result<T, FileError>) -> Option<T> {
        // A library that has failed may be slow to fail again, so it rests until it can be written.
        if self.reader.is_none() && self.is_up_to_date() {
            self.reader = Library::open(self.path.as_ref()?).ok();
        }
        let result = query(self.reader.as_ref()?);
        result.map_err(|error| (self.reader, self.read_failure) = (None, Some(error))).ok()
    }

    fn memo(&mut self, key: &str) -> Option<String> {
        self.read(|library| library.memo(key))?
    }

    pub fn send(&self, change: Change) {
        if let Some(writer) = &self.writer {
            writer.send(change);
        }
    }
}

impl Workspace {
    pub fn has_library(&self) -> bool {
        self.library.path.is_some()
    }

    pub(super) fn library_path(&self) -> Option<PathBuf> {
        self.library.path.clone()
    }

    /// Keeps `value` for the next time that the window opens.
    pub(super) fn remember(&self, key: &str, value: &impl Serialize) {
        if let Ok(text) = serde_json::to_string(value) {
            self.library.send(Change::Memo(key.to_owned(), text));
        }
    }

    pub(super) fn recall<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        serde_json::from_str(&self.library.memo(key)?).ok()
    }

    /// Stores a solution to a puzzle that is not open.
    pub(super) fn store_aside(&self, puzzle: &Puzzle, solution: ScoredSolution) {
        let source = DocumentSource::Text(msg!("Contest board").to_owned());
        let mut document = Document::new(source, Entry::new(puzzle.clone()).into());
        document.load(0, |_| None).map(|findings| findings.keep(solution));
        document.take_changes().into_iter().for_each(|change| self.library.send(change));
    }

    pub(super) fn is_storing(&self) -> bool {
        self.has_library() && self.library_failure().is_none()
    }

    /// Why nothing is being stored just now.
    pub fn library_failure(&self) -> Option<&FileError> {
        self.library.write_failure.as_ref()
    }

    /// How many solutions closing would lose. While the library works, it is none.
    pub fn unsaved_count(&self) -> usize {
        self.document.as_ref().filter(|_| !self.is_storing()).map_or(0, |it| it.unsaved_count())
    }

    /// Whether the standings in the list are still being worked out.
    pub fn is_surveying(&self) -> bool {
        self.survey.is_some()
    }

    /// What is known about the entry at `index`, read from the library if it is not at hand.
    pub(super) fn findings_of(&mut self, index: usize) -> Option<&mut Findings> {
        let library = &mut self.library;
        self.document.as_mut()?.load(index, |puzzle| library.read(|it| it.record(puzzle)))
    }

    /// As [`findings_of`](Self::findings_of), but it is not kept at hand.
    pub(super) fn record_of(&mut self, index: usize) -> Option<Record> {
        let document = self.document.as_ref()?;
        if let Some(findings) = document.findings(index) {
            return Some(findings.record().clone());
        }
        let puzzle = Canonical::of(document.puzzle(index)?);
        let mut record = self.library.read(|it| it.record(&puzzle)).unwrap_or_default();
        record.take_in(document.entries()[index].scored(Some(document.name())));
        Some(record)
    }

    pub(super) fn start_survey(&mut self) {
        let library = self.library.path.clone().filter(|_| self.library.reader.is_some());
        self.survey = self.document.as_ref().map(|it| Survey::start(it, library, &self.waker));
    }

    /// Takes in what has come into the library from elsewhere.
    fn read_library_again(&mut self) {
        if let Some(document) = &mut self.document {
            document.refresh(|puzzle| self.library.read(|it| it.record(puzzle)));
        }
        self.start_survey();
    }

    /// Sends the library whatever has changed.
    pub(super) fn store_news(&mut self) {
        self.note_game();
        if let Some(document) = &mut self.document {
            document.take_changes().into_iter().for_each(|change| self.library.send(change));
            if self.library.is_up_to_date() {
                let searched = self.search.as_ref().map(|search| search.entry);
                document.release_all_but(&[Some(self.selected), searched]);
            }
        }
        self.store_place();
    }

    /// Waits until the library has everything, or has failed.
    pub(super) fn flush_library(&mut self) {
        self.store_news();
        self.library.writer.iter().for_each(Writer::flush);
        self.store_news();
        self.report_library();
    }

    pub(super) fn follow_library(&mut self) {
        if let Some(document) = &mut self.document {
            self.survey.take_if(|survey| !survey.report_to(document));
        }
        self.follow_transfer();
        self.report_library();
    }

    fn report_library(&mut self) {
        if let Some(error) = self.library.read_failure.take() {
            self.tell(Notice::error(tr!("Something stored cannot be read. {error}.", error)));
        }
        let failure = self.library.writer.as_ref().and_then(Writer::failure);
        if failure == self.library.write_failure {
            return;
        }
        self.library.write_failure.clone_from(&failure);
        let Some(error) = failure else {
            self.read_library_again();
            return self.tell(Notice::success(tr!("The library works again, and has everything.")));
        };
        let advice = tr!("You can play on, and save your solutions to a file.");
        self.tell(Notice::error(format!(
            "{} {advice}",
            tr!("Nothing is being stored. {error}.", error)
        )));
    }
}
