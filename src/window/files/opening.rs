//! Opening a file, a paste, a sample or a collection of the shelf, and reading an open file again.

use std::fs;
use std::path::Path;

use engine::sokoban::format::{Alphabet, InvalidReason};
use engine::{Collection, Entry, Origin, ReadError, decode};

use super::answer_file::AnswerFile;
use super::{Command, Files, incoming, symbols};
use crate::comparison::read_csv;
use crate::library::is_zip;
use crate::store::{FileError, file};
use crate::window::action::Action;
use crate::window::samples::SAMPLES;
use crate::window::session::{
    AfterClosing, Document, DocumentSource, Mode, Notice, Request, Session,
};
use crate::window::text;

/// Why some bytes are neither puzzles nor a solution.
pub struct Refusal {
    pub reason: String,
    /// Whether they hold a board in an unknown alphabet.
    pub needs_symbols: bool,
}

/// Pasted text that could not be used, kept so that it can be corrected.
pub struct RejectedPaste {
    pub text: String,
    pub refusal: Refusal,
}

impl Files {
    pub(super) fn open(&mut self, source: DocumentSource, session: &mut Session) {
        if open_with_changes(&source, session) {
            return;
        }
        let collection = match &source {
            DocumentSource::File(path) => return self.open_file(path, session),
            DocumentSource::Unsaved(_) => None,
            DocumentSource::Sample(name) => {
                let sample = SAMPLES.iter().find(|sample| sample.name == name);
                sample.and_then(|sample| Collection::read(sample.bytes).ok())
            }
            DocumentSource::Text(_) => {
                session.last_text().and_then(|it| Collection::read(it.as_bytes()).ok())
            }
            DocumentSource::Collection(id) => return session.open_collection(*id),
        };
        match collection {
            Some(collection) => session.open(source, collection),
            None => session.tell(Notice::error(tr!("That cannot be opened without the library."))),
        }
    }

    fn open_file(&mut self, path: &Path, session: &mut Session) {
        let name = file::name(path);
        if session.library.path().is_some() && (path.is_dir() || is_zip(path)) {
            return self.apply(Command::OpenImportForm(path.to_owned()), session);
        }
        let bytes = match file::read(path) {
            Ok(bytes) => bytes,
            Err(error) => return session.tell(Notice::error(error)),
        };
        if let Some(comparison) = decode(&bytes).ok().and_then(|text| read_csv(&text)) {
            return match comparison {
                Ok(trials) => session.ask(Request::ShowComparison(path.to_owned(), trials)),
                Err(cause) => session.tell(Notice::about(&name, cause)),
            };
        }
        let alphabet = symbols::recall(path, session);
        let origin = Origin::Imported(Some(name.clone()));
        match read_puzzles_or_solution(&bytes, alphabet, origin, session) {
            Ok(Some(collection)) => session.open(DocumentSource::File(path.to_owned()), collection),
            Ok(None) => self.watch_answer_file(path, &bytes, session),
            Err(Refusal { reason, needs_symbols }) => {
                // The solver that wrote an illegal answer may write a better one.
                let answer = session.puzzle().map(|puzzle| puzzle.read_answer(&bytes));
                if let Some(Err(ReadError::Illegal { .. })) = answer {
                    self.watch_answer_file(path, &bytes, session);
                }
                let mut notice = Notice::about(&name, reason);
                if needs_symbols || alphabet.is_some() {
                    let ask = Request::AskForSymbols(path.to_owned());
                    notice = notice.offering(tr!("Name the symbols…"), ask);
                }
                session.tell(notice);
            }
        }
    }

    pub(super) fn open_solution(&mut self, path: &Path, session: &mut Session) {
        let (name, bytes) = (file::name(path), file::read(path));
        let Some(puzzle) = session.puzzle() else {
            return session.tell(Notice::about(&name, tr!("moves need an open puzzle")));
        };
        match bytes.as_ref().map(|bytes| (bytes, puzzle.read_answer(bytes))) {
            Ok((bytes, Ok(moves))) => {
                let origin = Origin::Imported(Some(name));
                incoming::keep_all_solutions(bytes, &origin, session);
                incoming::take_moves(&moves, origin, session);
            }
            Ok((_, Err(cause))) => session.tell(Notice::about(&name, cause)),
            Err(error) => session.tell(Notice::error(error)),
        }
        // Even if it cannot be read now, a solver may be about to write it.
        self.watch_answer_file(path, &bytes.unwrap_or_default(), session);
    }

    fn watch_answer_file(&mut self, path: &Path, bytes: &[u8], session: &mut Session) {
        self.answer_file = AnswerFile::watch(path, bytes, session).or(self.answer_file.take());
    }

    /// In Study a sample is solved and replayed at once, unless the user has gone further in it before.
    pub(super) fn open_sample(&mut self, index: usize, session: &mut Session) {
        let Some(sample) = SAMPLES.get(index) else { return };
        self.open(DocumentSource::Sample(sample.name.to_owned()), session);
        if !session.is_asking_to_save() && session.mode() == Mode::Study && session.is_first_look()
        {
            session.ask(Request::Demonstrate);
        }
    }

    pub(super) fn open_last(&mut self, session: &mut Session) {
        match session.last_source() {
            // Reading a pipe again could take for ever.
            Some(DocumentSource::File(path)) if file::is_stream(&path) => {}
            Some(source) => self.open(source, session),
            None => {}
        }
    }
}

pub fn paste(text: String, session: &mut Session) -> Result<(), RejectedPaste> {
    let read = read_puzzles_or_solution(text.as_bytes(), None, Origin::Pasted, session);
    let collection = read.map_err(|refusal| RejectedPaste { text, refusal })?;
    let Some(collection) = collection.filter(|pasted| !incoming::adopt(pasted, session)) else {
        return Ok(());
    };
    let old = session.document().map(|old| (old.name().to_owned(), old.source().clone()));
    session.open(DocumentSource::Text(msg!("Pasted").into()), collection);
    if let Some((name, source)) = old.filter(|old| !matches!(old.1, DocumentSource::Text(_))) {
        let notice = Notice::plain(tr!("What you pasted is not in {name}.", name));
        session.notice.get_or_insert(notice.offering(tr!("Go back"), Request::Open(source)));
    }
    Ok(())
}

/// Returns the puzzles in `bytes`, or else loads them as a solution to the puzzle on the board.
fn read_puzzles_or_solution(
    bytes: &[u8],
    alphabet: Option<Alphabet>,
    origin: Origin,
    session: &mut Session,
) -> Result<Option<Collection>, Refusal> {
    let as_puzzles = match Collection::read_in(bytes, alphabet) {
        Ok(collection) => {
            let [Entry { puzzle: Err(invalid), .. }] = &collection.entries[..] else {
                return Ok(Some(collection));
            };
            let needs_symbols = matches!(invalid.reason, InvalidReason::UnknownSymbol(_));
            return Err(Refusal { reason: text::of(invalid), needs_symbols });
        }
        Err(error) => error,
    };
    // The reader that has recognised its format knows best what is wrong.
    let cause = match (session.puzzle().map(|puzzle| puzzle.read_answer(bytes)), as_puzzles) {
        (Some(Ok(moves)), _) => {
            incoming::keep_all_solutions(bytes, &origin, session);
            incoming::take_moves(&moves, origin, session);
            return Ok(None);
        }
        (Some(Err(ReadError::NotFound { .. })), cause) => cause,
        (Some(Err(cause)), ReadError::NotFound { .. }) | (_, cause) => cause,
    };
    let needs_symbols = matches!(cause, ReadError::UnknownSymbol { .. });
    Err(Refusal { reason: text::of(cause), needs_symbols })
}

/// Opens `source` with its unsaved changes, if it has any. Returns whether it has.
fn open_with_changes(source: &DocumentSource, session: &mut Session) -> bool {
    let Some(document) = session.unsaved_collections.load(source, &mut session.library) else {
        return false;
    };
    let modified = document.path().and_then(|path| fs::metadata(path).ok()?.modified().ok());
    let name = document.name();
    let notice = match modified {
        Some(time) if time > document.read_at => changed_on_disk(name),
        _ => Notice::plain(tr!("{name} has changes that are not saved yet.", name)),
    };
    session.close(AfterClosing::Open(Box::new(document)));
    session.tell(notice);
    true
}

fn changed_on_disk(name: &str) -> Notice {
    let text = tr!("{name} has changed on disk since you changed it here.", name);
    Notice::warning(text).offering(tr!("Take the file's"), Request::DiscardChanges)
}

/// Unless it is `forced`, it only offers to reload if that would drop solutions or changes.
pub fn reload(forced: bool, session: &mut Session) {
    let Some(path) = session.path().map(Path::to_owned) else { return };
    let alphabet = symbols::recall(&path, session);
    let Some(old) = session.document() else { return };
    let name = old.name().to_owned();
    if old.is_modified && !forced {
        return session.tell(changed_on_disk(&name));
    }
    let read = |bytes: Vec<u8>| {
        Collection::read_in(&bytes, alphabet).map_err(|it| FileError::new(&path, it))
    };
    let document = match file::read(&path).and_then(read) {
        Ok(collection) => Document::new(DocumentSource::File(path), collection),
        Err(error) => return session.tell(Notice::warning(tr!("Not reloaded: {error}", error))),
    };
    let orphans = if session.library.is_storing() { 0 } else { document.orphans_of(old) };
    if orphans > 0 && !forced {
        let loss = old.unsaved_text(orphans);
        let text = tr!("{name} has changed on disk. Reloading it drops {loss}.", name, loss);
        return session.tell(Notice::warning(text).offering(tr!("Reload"), Request::Reload));
    }
    session.reload(document);
    session.notice.get_or_insert(Notice::plain(tr!("Reloaded {name}, which had changed.", name)));
}

pub fn discard_changes(session: &mut Session) {
    // If its file is gone, it first becomes "Untitled", under which name Undo can find it.
    let is_gone = session.path().is_some_and(|path| !path.exists());
    if is_gone && let Some(document) = session.document() {
        session.set_collection(Collection::clone(document.collection()), session.selected());
    }
    let Some(document) = session.document().filter(|it| it.is_modified) else { return };
    let (source, name) = (document.source().clone(), document.name().to_owned());
    let undo = if document.path().is_some() {
        session.mark_undo_point();
        reload(true, session);
        Action::UndoCollectionChange.into()
    } else {
        session.discard_collection();
        Request::Open(source)
    };
    if !session.document().is_some_and(|document| document.is_modified) {
        let notice = Notice::plain(tr!("Discarded the changes to {name}.", name));
        session.tell(notice.offering(tr!("Undo"), undo));
    }
}
