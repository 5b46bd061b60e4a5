//! Puzzles and solutions coming in and going out. Whatever fails leaves the current work untouched.

pub(super) mod answer_file;
mod incoming;
mod report;
pub(crate) mod samples;
mod saving;
pub(super) mod symbols;

use std::path::Path;

pub(crate) use saving::saved_notice;

use super::background::FileWatch;
use super::revising::changed_on_disk;
use super::{Command, Document, DocumentSource, Notice, Workspace};
use crate::collection::{Collection, Entry, Origin};
use crate::library::{Library, is_zip};
use crate::reading::ReadError;
use crate::rotation::generate;
use crate::sokoban::format::Alphabet;
use crate::store::{FileError, file};
use samples::SAMPLES;

/// A step that drops the open document.
#[derive(Debug)]
pub(super) enum AfterClosing {
    Open(Box<Document>),
    Close,
    Quit,
}

/// Pasted text that could not be used, kept so that it can be corrected.
#[derive(Debug)]
pub(crate) struct RejectedPaste {
    pub text: String,
    pub reason: String,
}

impl Workspace {
    /// Whether the user must choose between saving and discarding.
    pub fn is_asking_to_save(&self) -> bool {
        self.closing.is_some()
    }

    pub fn rejected(&self) -> Option<&RejectedPaste> {
        self.rejected.as_ref()
    }

    pub(super) fn open(&mut self, path: &Path) {
        let name = file::name(path);
        if self.has_library() && (path.is_dir() || is_zip(path)) {
            let notice =
                Notice::plain(tr!("{name} holds many files. The library can take them in.", name));
            return self.tell(notice.offering(tr!("Import"), Command::Import(path.to_owned())));
        }
        if self.open_revision(&DocumentSource::File(path.to_owned())) {
            return;
        }
        let bytes = match file::read(path) {
            Ok(bytes) => bytes,
            Err(error) => return self.tell(Notice::error(error)),
        };
        if self.open_comparison(path, &bytes) {
            return;
        }
        let symbols = self.symbols_of(path);
        match self.take_in(&bytes, symbols, Origin::Imported(Some(name.clone()))) {
            Ok(Some(collection)) => {
                self.replace(Document::new(DocumentSource::File(path.to_owned()), collection))
            }
            Ok(None) => self.watch_answer_file(path, &bytes),
            Err(cause) => {
                let answer = self.view.as_ref().map(|view| view.puzzle().read_answer(&bytes));
                if let Some(Err(ReadError::Illegal(..))) = answer {
                    self.watch_answer_file(path, &bytes);
                }
                let notice = Notice::error(format!("{name}: {cause}"));
                self.tell(match cause.ends_with(Alphabet::advice()) || symbols.is_some() {
                    true => notice.offering(
                        tr!("Name the symbols…"),
                        Command::AskForSymbols(Some(path.to_owned())),
                    ),
                    false => notice,
                });
            }
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        self.rejected = None;
        match self.take_in(text.as_bytes(), None, Origin::Pasted) {
            Ok(Some(collection)) if !self.adopt(&collection) => {
                let old =
                    self.document.as_ref().map(|old| (old.name().to_owned(), old.source().clone()));
                self.replace(Document::new(
                    DocumentSource::Text(msg!("Pasted").into()),
                    collection,
                ));
                if let Some((name, source)) =
                    old.filter(|old| !matches!(old.1, DocumentSource::Text(_)))
                {
                    let notice = Notice::plain(tr!("What you pasted is not in {name}.", name));
                    self.notice.get_or_insert(
                        notice.offering(tr!("Go back"), Command::OpenSource(source)),
                    );
                }
            }
            Ok(_) => {}
            Err(reason) => self.rejected = Some(RejectedPaste { text, reason }),
        }
    }

    pub(super) fn edit_paste(&mut self, text: String) {
        if let Some(rejected) = &mut self.rejected {
            rejected.text = text;
        }
    }

    /// Returns the puzzles in `bytes`, or else loads them as a solution to the puzzle on the board.
    fn take_in(
        &mut self,
        bytes: &[u8],
        symbols: Option<Alphabet>,
        origin: Origin,
    ) -> Result<Option<Collection>, String> {
        match Collection::read_in(bytes, symbols) {
            Ok(collection) => match &collection.entries[..] {
                [Entry { puzzle: Err(invalid), .. }] => Err(invalid.to_string()),
                _ => Ok(Some(collection)),
            },
            Err(as_puzzle) => match (self.load_solution(bytes, origin), as_puzzle) {
                (Ok(()), _) => Ok(None),
                (Err(ReadError::NotFound(_)), cause) | (Err(cause), ReadError::NotFound(_)) => {
                    Err(cause.to_string())
                }
                (Err(_), cause) => Err(cause.to_string()),
            },
        }
    }

    /// A sample shows itself off, unless the user has gone further in it before.
    pub(super) fn open_sample(&mut self, index: usize) {
        let Some(sample) = SAMPLES.get(index) else { return };
        self.open_source(DocumentSource::Sample(sample.name.to_owned()));
        if self.closing.is_none() && self.stored_place().is_none_or(|place| place.is_first_look()) {
            self.demonstrate();
        }
    }

    pub(super) fn return_to_last(&mut self) {
        let was_editing = self.recall_draft();
        match self.last_source() {
            // Reading a pipe again could take for ever.
            Some(DocumentSource::File(path)) if file::is_stream(&path) => {}
            Some(source) => self.open_source(source),
            None => {}
        }
        self.resume_answer_file();
        self.resume_comparison();
        self.show_editor(was_editing);
    }

    pub(super) fn open_source(&mut self, source: DocumentSource) {
        let collection = match &source {
            DocumentSource::File(path) => return self.open(path),
            DocumentSource::Unsaved(_) if self.open_revision(&source) => return,
            DocumentSource::Unsaved(_) => None,
            DocumentSource::Sample(name) => {
                let sample = SAMPLES.iter().find(|sample| sample.name == name);
                sample.and_then(|sample| Collection::read(sample.bytes).ok())
            }
            DocumentSource::Text(_) => {
                self.last_text().and_then(|it| Collection::read(it.as_bytes()).ok())
            }
            DocumentSource::Library => {
                self.flush_library();
                self.library.read(Library::collection)
            }
        };
        match collection {
            Some(collection) if collection.entries.is_empty() => {
                self.tell(Notice::plain(tr!(
                    "The library is empty. What you solve or import goes into it."
                )));
            }
            Some(collection) => self.replace(Document::new(source, collection)),
            None => self.tell(Notice::error(tr!("That cannot be opened without the library."))),
        }
    }

    pub(super) fn new_board(&mut self, size: usize, seed: u64) {
        match generate::shuffled(size, seed) {
            Ok(board) => {
                let name = tr!("{size} by {size}, seed {seed}", size, seed);
                let collection = Entry::new(board.into()).into();
                self.replace(Document::new(DocumentSource::Text(name), collection));
            }
            Err(cause) => self.tell(Notice::error(tr!("No board was made: {cause}.", cause))),
        }
    }

    pub(super) fn replace(&mut self, document: Document) {
        self.close_document(AfterClosing::Open(Box::new(document)));
    }

    pub(super) fn close_document(&mut self, closing: AfterClosing) {
        self.closing = Some(closing);
        if self.document.is_some() {
            self.flush_library();
        }
        if self.unsaved_count() == 0 {
            self.finish_closing();
        }
    }

    pub(super) fn finish_closing(&mut self) {
        match self.closing.take() {
            Some(AfterClosing::Open(document)) => {
                self.install(Some(*document));
                let place = self.stored_place().unwrap_or_default();
                self.go_to(place);
            }
            Some(AfterClosing::Close) => self.install(None),
            Some(AfterClosing::Quit) => self.has_quit = true,
            None => {}
        }
    }

    pub(super) fn install(&mut self, document: Option<Document>) {
        (self.document, self.selected, self.view, self.notice) = (document, 0, None, None);
        (self.search, self.batch, self.hint_search) = (None, None, None);
        self.show_editor(false);
        self.store_revision();
        self.unwatch_answer_file();
        self.follow_file();
        self.start_survey();
    }

    /// Watches the document's file from now on, lists it as recent, and makes it the one to come
    /// back to.
    fn follow_file(&mut self) {
        self.store_source();
        let path = self.document.as_ref().and_then(Document::path);
        self.watch = path.map(|path| FileWatch::start(path.to_owned(), &self.waker));
        if let Some(path) = path {
            self.settings.remember_file(path);
        }
    }

    pub(super) fn reload(&mut self, may_drop_solutions: bool) {
        self.flush_library();
        let path = self.document.as_ref().and_then(|old| Some(old.path()?.to_owned()));
        let symbols = path.and_then(|path| self.symbols_of(&path));
        let Some((old, path)) = self.document.as_ref().and_then(|old| Some((old, old.path()?)))
        else {
            return;
        };
        if old.is_revised && !may_drop_solutions {
            return self.tell(changed_on_disk(old.name()));
        }
        let mut document = match read_document(path, symbols) {
            Ok(document) => document,
            Err(error) => return self.tell(Notice::warning(tr!("Not reloaded: {error}", error))),
        };
        let (name, orphans) = (document.name().to_owned(), document.orphans_of(old));
        if orphans > 0 && !may_drop_solutions {
            let loss = old.unsaved_text(orphans);
            let text = tr!("{name} has changed on disk. Reloading it drops {loss}.", name, loss);
            return self.tell(Notice::warning(text).offering(tr!("Reload"), Command::Reload));
        }
        let place = self.place();
        self.forget_revision(document.source());
        self.document.take().into_iter().for_each(|old| document.inherit(old));
        self.search = self.search.take().and_then(|search| search.moved_into(&document));
        (self.document, self.selected, self.view, self.batch) = (Some(document), 0, None, None);
        self.go_to(place);
        self.start_survey();
        self.notice.get_or_insert(Notice::plain(tr!("Reloaded {name}, which had changed.", name)));
    }
}

fn read_document(path: &Path, symbols: Option<Alphabet>) -> Result<Document, FileError> {
    let collection = Collection::read_in(&file::read(path)?, symbols)
        .map_err(|error| FileError::new(path, error))?;
    Ok(Document::new(DocumentSource::File(path.to_owned()), collection))
}
