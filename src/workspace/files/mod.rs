//! Puzzles and solutions coming in and going out. Whatever fails leaves the current work untouched.

pub(super) mod backup;
pub(crate) mod samples;

use std::path::{Path, PathBuf};

use super::background::FileWatch;
use super::document::{DocumentSource, file_name};
use super::{Command, Document, Notice, ShownLine, Workspace};
use crate::collection::{Collection, Entry, Origin, file};
use crate::reading::{ReadError, counted};
use crate::rotation::generate;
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
        let bytes = match file::read(path) {
            Ok(bytes) => bytes,
            Err(error) => return self.tell(Notice::error(error)),
        };
        match self.take_in(&bytes, Origin::File(file_name(path))) {
            Ok(Some(collection)) => self.replace(Document::from_file(path, collection)),
            Ok(None) => {}
            Err(cause) => self.tell(Notice::error(format!("{}: {cause}", file_name(path)))),
        }
    }

    pub(super) fn open_solution(&mut self, path: &Path) {
        let name = file_name(path);
        match file::read(path).map(|bytes| self.load_solution(&bytes, Origin::File(name.clone()))) {
            Ok(Ok(())) => {}
            Ok(Err(cause)) => self.tell(Notice::error(format!("{name}: {cause}"))),
            Err(error) => self.tell(Notice::error(error)),
        }
    }

    pub(super) fn paste(&mut self, text: String) {
        self.rejected = None;
        match self.take_in(text.as_bytes(), Origin::Pasted) {
            Ok(Some(collection)) => {
                self.replace(Document::new("Pasted", DocumentSource::Elsewhere, collection));
            }
            Ok(None) => {}
            Err(reason) => self.rejected = Some(RejectedPaste { text, reason }),
        }
    }

    pub(super) fn edit_paste(&mut self, text: String) {
        if let Some(rejected) = &mut self.rejected {
            rejected.text = text;
        }
    }

    /// Returns the puzzles in `bytes`, or else loads them as a solution to the puzzle on the board.
    fn take_in(&mut self, bytes: &[u8], origin: Origin) -> Result<Option<Collection>, String> {
        match Collection::read(bytes) {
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

    fn load_solution(&mut self, bytes: &[u8], origin: Origin) -> Result<(), ReadError> {
        let no_puzzle = || ReadError::NotFound("moves need an open puzzle".to_owned());
        let moves = self.view.as_ref().ok_or_else(no_puzzle)?.puzzle().read_answer(bytes)?;
        let id = self.keep(&moves, origin).ok_or_else(no_puzzle)?;
        if let Some(solution) = self.solution(id) {
            let (length, noun) = (solution.length(), self.game().reword("a solution"));
            self.tell(match solution.solves() {
                true => Notice::success(format!("Loaded {noun}: {length}.")),
                false => Notice::warning(format!("Loaded {length}, which do not solve it.")),
            });
        }
        self.show(id);
        Ok(())
    }

    pub(super) fn open_sample(&mut self, index: usize) {
        let Some(sample) = SAMPLES.get(index) else { return };
        match Collection::read(sample.bytes) {
            Ok(collection) => {
                self.replace(Document::new(sample.name, DocumentSource::Sample, collection))
            }
            Err(cause) => self.tell(Notice::error(format!("{}: {cause}", sample.name))),
        }
    }

    pub(super) fn new_board(&mut self, size: usize, seed: u64) {
        match generate::shuffled(size, seed) {
            Ok(board) => {
                let name = format!("{size} by {size}, seed {seed}");
                let collection = Entry::new(board.into()).into();
                self.replace(Document::new(name, DocumentSource::Elsewhere, collection));
            }
            Err(cause) => self.tell(Notice::error(format!("No board was made: {cause}."))),
        }
    }

    pub(super) fn replace(&mut self, document: Document) {
        self.close_document(AfterClosing::Open(Box::new(document)));
    }

    pub(super) fn close_document(&mut self, closing: AfterClosing) {
        self.closing = Some(closing);
        if self.document.as_ref().is_none_or(|document| document.unsaved_count() == 0) {
            self.finish_closing();
        }
    }

    pub(super) fn finish_closing(&mut self) {
        match self.closing.take() {
            Some(AfterClosing::Open(document)) => {
                let demonstrates = document.is_sample();
                self.install(Some(*document));
                self.select(0);
                if demonstrates {
                    self.demonstrate();
                }
            }
            Some(AfterClosing::Close) => self.install(None),
            Some(AfterClosing::Quit) => self.has_quit = true,
            None => {}
        }
    }

    fn install(&mut self, document: Option<Document>) {
        (self.document, self.selected, self.view, self.notice) = (document, 0, None, None);
        (self.search, self.batch, self.hint_search) = (None, None, None);
        self.follow_file();
    }

    /// Watches the document's file from now on, and lists it as recent.
    fn follow_file(&mut self) {
        let path = self.document.as_ref().and_then(Document::path);
        self.watch = path.map(|path| FileWatch::start(path.to_owned(), &self.waker));
        if let Some(path) = path {
            self.settings.remember_file(path);
        }
    }

    pub(super) fn reload(&mut self, may_drop_solutions: bool) {
        self.put_play_aside();
        let Some((old, path)) = self.document.as_ref().and_then(|old| Some((old, old.path()?)))
        else {
            return;
        };
        let mut document = match Collection::load(path) {
            Ok(collection) => Document::from_file(path, collection),
            Err(error) => return self.tell(Notice::warning(format!("Not reloaded: {error}"))),
        };
        let (name, orphans) = (document.name().to_owned(), document.inherit(old));
        if orphans > 0 && !may_drop_solutions {
            let loss = old.unsaved_text(orphans);
            let text = format!("{name} has changed on disk. Reloading it drops {loss}.");
            return self.tell(Notice::warning(text).offering("Reload", Command::Reload));
        }
        self.batch = None;
        self.search = self.search.take().and_then(|search| search.moved_into(&document));
        let view = self.view.take();
        let place = view.as_ref().and_then(|old| document.place_of(old.puzzle(), self.selected));
        let nearest = self.selected.min(document.entries().len() - 1);
        (self.document, self.selected) = (Some(document), nearest);
        self.select(place.unwrap_or(nearest));
        if let (Some(old), Some(new), Some(_)) = (view, &mut self.view, place) {
            new.continue_from(old);
        }
        self.notice.get_or_insert(Notice::plain(format!("Reloaded {name}, which had changed.")));
    }

    pub(super) fn save(&mut self, path: &Path) {
        let Some(document) = &mut self.document else { return };
        let backup = match self.backups.guard(path, || document.save(path)) {
            Ok(backup) => backup,
            Err(error) => {
                self.closing = None;
                return self.tell(Notice::error(error));
            }
        };
        let (name, solved) = (document.name(), document.solved_count());
        let text = match document.kind().game().has_collections {
            true => format!("Saved {name} with {}.", counted(solved, "solved level")),
            false => format!("Saved {name}: the board and its best answer."),
        };
        self.follow_file();
        self.notice = None;
        // A document read from this very file before the save is out of date.
        self.closing
            .take_if(|next| matches!(next, AfterClosing::Open(new) if new.path() == Some(path)));
        self.finish_closing();
        self.notice.get_or_insert(saved_notice(text, backup));
    }

    pub(super) fn save_solution(&mut self, path: &Path) {
        let Some(view) = &self.view else { return };
        let (text, line) = (view.puzzle().write_answer(view.timeline().moves()), view.line());
        let write = || file::write(path, format!("{text}\n").as_bytes());
        let backup = match self.backups.guard(path, write) {
            Ok(backup) => backup,
            Err(error) => return self.tell(Notice::error(error)),
        };
        if let Some(findings) = self.findings_mut() {
            findings.solutions.mark_saved(|solution| line == ShownLine::Solution(solution.id));
        }
        let noun = self.game().reword("solution");
        self.tell(saved_notice(format!("Saved the {noun} as {}.", file_name(path)), backup));
    }
}

fn saved_notice(text: String, backup: Option<PathBuf>) -> Notice {
    Notice::success(match backup {
        Some(backup) => format!("{text} The old file is kept as {}.", file_name(&backup)),
        None => text,
    })
}
