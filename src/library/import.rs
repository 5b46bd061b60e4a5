//! Taking in an archive: files of puzzles, folders of them and zip files.

use std::path::Path;
use std::sync::Arc;

use engine::sokoban::format::Alphabet;
use engine::{
    Canonical, Collection, Describe, Entry, Message, ReadError, Solution, counted, is_compressed,
};
use walkdir::{DirEntry, WalkDir};

use super::zip::{Zip, is_zip};
use super::{Change, Library, PuzzleChange, SolutionEdit};
use crate::store::{FileError, file, library_files};

/// A transaction holds about this many bytes of moves, so that other programs never wait for long.
const BATCH_BYTES: usize = 1 << 20;

/// An import under way. Its methods fail only if the library does; what is wrong with a file goes
/// into the report.
pub(crate) struct Import<'a> {
    library: &'a mut Library,
    /// Hears the report so far after each transaction, and says whether to go on.
    listener: &'a dyn Fn(&Report) -> bool,
    pub symbols: Option<Alphabet>,
    pub report: Report,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub files: usize,
    pub puzzles: usize,
    pub new_puzzles: usize,
    /// Solutions and snapshots.
    pub move_lists: usize,
    pub new_move_lists: usize,
    /// Files in a folder or a zip file that hold no puzzle.
    pub other_files: usize,
    /// Files that could not be read.
    pub failures: Vec<FileError>,
    /// Invalid levels, and move lists that cannot be replayed.
    pub left_out: Vec<FileError>,
    pub is_stopped: bool,
}

impl<'a> Import<'a> {
    pub fn new(library: &'a mut Library, listener: &'a dyn Fn(&Report) -> bool) -> Self {
        Self { library, listener, symbols: None, report: Report::default() }
    }

    /// A file, or all files in a folder and below it but for hidden ones.
    pub fn path(&mut self, path: &Path) -> Result<(), FileError> {
        if !path.is_dir() {
            return self.file(path, true);
        }
        let is_visible = |it: &DirEntry| it.depth() == 0 || !is_hidden(it.file_name().as_ref());
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        for found in walk.into_iter().filter_entry(is_visible) {
            match found {
                _ if self.report.is_stopped => break,
                Ok(found) if library_files::is_in_use(found.path()) => {}
                Ok(found) if found.file_type().is_file() => self.file(found.path(), false)?,
                Ok(_) => {}
                Err(error) => self.report.failures.push(FileError::new(path, error.to_string())),
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, is_named: bool) -> Result<(), FileError> {
        if is_zip(path) {
            match Zip::open(path) {
                Ok(zip) => self.zip(path, &zip)?,
                Err(cause) => self.report.failures.push(FileError::new(path, cause)),
            }
        } else {
            match file::read(path) {
                Ok(bytes) => self.bytes(path, &bytes, is_named)?,
                Err(error) => self.report.failures.push(error),
            }
        }
        Ok(())
    }

    fn zip(&mut self, path: &Path, zip: &Zip) -> Result<(), FileError> {
        for member in zip.members.iter().filter(|member| !is_hidden(&member.name)) {
            if self.report.is_stopped {
                break;
            }
            let name = path.join(&member.name);
            match zip.read(member) {
                Ok(bytes) => self.bytes(&name, &bytes, false)?,
                Err(error) => self.report.failures.push(FileError::new(name, error)),
            }
        }
        Ok(())
    }

    /// The content of the file at `path`. Unless the user named it, it need not hold a puzzle.
    pub fn bytes(&mut self, path: &Path, bytes: &[u8], is_named: bool) -> Result<(), FileError> {
        match Collection::read_in(bytes, self.symbols) {
            Ok(collection) => return self.collection(path, &collection),
            Err(ReadError::NotFound(_)) if !is_named && !is_compressed(bytes) => {
                self.report.other_files += 1
            }
            Err(error) => self.report.failures.push(FileError::new(path, error)),
        }
        Ok(())
    }

    fn collection(&mut self, path: &Path, collection: &Collection) -> Result<(), FileError> {
        self.report.files += 1;
        self.report.left_out.extend(collection.warnings.iter().map(|it| FileError::new(path, it)));
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for index in 0..collection.entries.len() {
            if let Some(change) = self.change(path, collection, index) {
                bytes += change.size();
                batch.push(Change::Puzzle(change));
            }
            if bytes >= BATCH_BYTES || index + 1 == collection.entries.len() {
                let gain = self.library.apply(&std::mem::take(&mut batch))?;
                self.report.new_puzzles += gain.puzzles;
                self.report.new_move_lists += gain.move_lists;
                (bytes, self.report.is_stopped) = (0, !(self.listener)(&self.report));
            }
            if self.report.is_stopped {
                break;
            }
        }
        Ok(())
    }

    fn change(
        &mut self,
        path: &Path,
        collection: &Collection,
        index: usize,
    ) -> Option<PuzzleChange> {
        let (entry, report) = (&collection.entries[index], &mut self.report);
        let mut leave_out = |what: Message| {
            let cause = message!("level {number}: {what}", number = index + 1, what);
            report.left_out.push(FileError::new(path, cause));
        };
        let puzzle = entry.puzzle.as_ref().inspect_err(|it| leave_out(it.describe())).ok()?;
        let (canonical, name) = (Arc::new(Canonical::of(puzzle)), file::name(path));
        let mut change = PuzzleChange::new(canonical, collection, index, &name);
        for error in entry.solutions.iter().filter_map(|stored| stored.moves().err()) {
            leave_out(message!("a move list was left out: {error}", error));
        }
        let solutions = entry.solutions.iter().filter_map(Solution::with_undone_moves).collect();
        let whole_games = Entry { solutions, ..Entry::new(puzzle.clone()) };
        for list in entry.scored(Some(&name)).chain(whole_games.scored(Some(&name))) {
            match &list.illegal {
                Some(error) => leave_out(message!("a move list was left out: {error}", error)),
                None => report.move_lists += usize::from(!list.moves.is_empty()),
            }
            change.edit(SolutionEdit::Add, &list);
        }
        report.puzzles += 1;
        Some(change)
    }
}

fn is_hidden(name: &Path) -> bool {
    name.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

impl Describe for Report {
    fn describe(&self) -> Message {
        let mut report = message!(
            "Imported {puzzles} ({new_puzzles} new) and {lines} ({new_lines} new) from {files}.",
            puzzles = counted(self.puzzles, "puzzle"),
            new_puzzles = self.new_puzzles,
            lines = counted(self.move_lists, "move list"),
            new_lines = self.new_move_lists,
            files = counted(self.files, "file")
        );
        if self.other_files > 0 {
            let files = counted(self.other_files, "other file");
            report = message!("{report} {files} held no puzzle.", report, files);
        }
        if self.is_stopped {
            report = message!("{report} The rest was not imported.", report);
        }
        report
    }
}
