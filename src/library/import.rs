//! Taking in files of puzzles, folders of them and zip files, each file as a collection.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use engine::sokoban::format::Alphabet;
use engine::{Collection, Describe, Message, ReadError, counted, is_compressed};
use walkdir::{DirEntry, WalkDir};

use super::bundle::Bundle;
use super::filing::{FileHeader, name_of_file, origin_of_file};
use super::levels::{Intake, NewLevel};
use super::zip::{Zip, is_zip};
use super::{CollectionId, Library, SolutionEdit, collections, natural_key};
use crate::store::{FileError, file, library_files};

/// A transaction holds about this many bytes of moves, so that other programs never wait for long.
const BATCH_BYTES: usize = 1 << 20;

/// An import under way. Its methods fail only if the library does; what is wrong with a file goes
/// into the report.
pub(crate) struct Import<'a> {
    library: &'a mut Library,
    /// Hears the report so far, again and again, and says whether to go on.
    listener: &'a dyn Fn(&Report) -> bool,
    pub symbols: Option<Alphabet>,
    /// Whether the solutions in the files are the user's own, whatever their notes say.
    pub is_mine: bool,
    pub report: Report,
    /// The rotation boards of each folder with their names. They wait to become one collection.
    boards: BTreeMap<PathBuf, Vec<(String, NewLevel)>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub files: usize,
    /// The collections that the files are, whether made, updated or found unchanged.
    pub collections: Vec<CollectionId>,
    pub puzzles: usize,
    pub new_puzzles: usize,
    /// Solutions and snapshots.
    pub move_lists: usize,
    pub new_move_lists: usize,
    /// Files in a folder or a zip file that hold no puzzle.
    pub other_files: usize,
    /// Files that could not be read.
    pub failures: Vec<FileError>,
    /// Invalid levels, and move lists that cannot be replayed. They keep their places in their
    /// collections, and are left out of the puzzles and solutions.
    pub left_out: Vec<FileError>,
    pub is_stopped: bool,
}

/// Where some bytes came from.
struct Source<'a> {
    path: &'a Path,
    origin: Option<String>,
    /// The folder or zip file in which they were found, unless the user named them.
    folder: Option<&'a Path>,
}

impl<'a> Import<'a> {
    pub fn new(library: &'a mut Library, listener: &'a dyn Fn(&Report) -> bool) -> Self {
        let (symbols, is_mine, report, boards) = Default::default();
        Self { library, listener, symbols, is_mine, report, boards }
    }

    /// A file, or all files in a folder and below it but for hidden ones.
    pub fn path(&mut self, path: &Path) -> Result<(), FileError> {
        if path.is_dir() {
            self.folder(path)?;
        } else {
            self.file(path, None)?;
        }
        self.store_boards()
    }

    /// What was read from a stream that goes by `name`.
    pub fn stream(&mut self, name: &Path, bytes: &[u8]) -> Result<(), FileError> {
        self.bytes(Source { path: name, origin: None, folder: None }, bytes)
    }

    fn folder(&mut self, path: &Path) -> Result<(), FileError> {
        let is_visible = |it: &DirEntry| it.depth() == 0 || !is_hidden(it.file_name().as_ref());
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        for found in walk.into_iter().filter_entry(is_visible) {
            match found {
                _ if self.report.is_stopped => break,
                Ok(found) if library_files::is_in_use(found.path()) => {}
                Ok(found) if found.file_type().is_file() => {
                    self.file(found.path(), found.path().parent())?
                }
                Ok(_) => {}
                Err(error) => self.report.failures.push(FileError::new(path, error.to_string())),
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, folder: Option<&Path>) -> Result<(), FileError> {
        if is_zip(path) {
            match Zip::open(path) {
                Ok(zip) => self.zip(path, &zip)?,
                Err(cause) => self.report.failures.push(FileError::new(path, cause)),
            }
        } else {
            let origin = (!file::is_stream(path)).then(|| origin_of_file(path));
            match file::read(path) {
                Ok(bytes) => self.bytes(Source { path, origin, folder }, &bytes)?,
                Err(error) => self.report.failures.push(error),
            }
        }
        Ok(())
    }

    fn zip(&mut self, path: &Path, zip: &Zip) -> Result<(), FileError> {
        let mut namesakes: HashMap<&Path, usize> = HashMap::new();
        for member in zip.members.iter().filter(|member| !is_hidden(&member.name)) {
            if self.report.is_stopped {
                break;
            }
            let name = path.join(&member.name);
            let count = namesakes.entry(&member.name).and_modify(|count| *count += 1).or_insert(1);
            let origin = Some(origin_of_file(&name.join(count.to_string())));
            match zip.read(member) {
                Ok(bytes) => {
                    self.bytes(Source { path: &name, origin, folder: name.parent() }, &bytes)?
                }
                Err(error) => self.report.failures.push(FileError::new(name, error)),
            }
        }
        Ok(())
    }

    /// Unless the user named the file, it need not hold a puzzle.
    fn bytes(&mut self, source: Source<'_>, bytes: &[u8]) -> Result<(), FileError> {
        match Collection::read_in(bytes, self.symbols) {
            Ok(collection) => return self.collection(source, collection),
            Err(ReadError::NotFound(_)) if source.folder.is_some() && !is_compressed(bytes) => {
                self.report.other_files += 1
            }
            Err(_) if source.folder.is_some() && is_table_of_records(source.path, bytes) => {
                self.report.other_files += 1
            }
            Err(error) => self.report.failures.push(FileError::new(source.path, error)),
        }
        Ok(())
    }

    fn collection(
        &mut self,
        source: Source<'_>,
        mut collection: Collection,
    ) -> Result<(), FileError> {
        let (Source { path, origin, folder }, name) = (&source, name_of_file(source.path));
        self.report.files += 1;
        self.report.left_out.extend(collection.warnings.iter().map(|it| FileError::new(path, it)));
        if Bundle::is_one(&collection) {
            return self.bundle(path, Bundle::unpack(collection));
        }
        if collection.is_lone_board() {
            collection.entries[0].title.get_or_insert_with(|| name.clone());
        }
        let levels = self.replay(path, &collection, &name);
        match folder {
            Some(folder) if collection.is_lone_board() => {
                let boards = self.boards.entry(folder.to_path_buf()).or_default();
                boards.extend(levels.into_iter().map(|board| (name.clone(), board)));
                Ok(())
            }
            _ => self.store(Some(FileHeader::of(&collection, origin.clone(), name)), &levels),
        }
    }

    fn bundle(&mut self, path: &Path, bundle: Bundle) -> Result<(), FileError> {
        for (name, collection) in bundle.collections {
            let levels = self.replay(path, &collection, &name);
            self.store(Some(FileHeader::of(&collection, None, name)), &levels)?;
        }
        let loose = self.replay(path, &collections::of_entries(bundle.loose), "");
        self.store(None, &loose)
    }

    fn store_boards(&mut self) -> Result<(), FileError> {
        for (folder, mut boards) in std::mem::take(&mut self.boards) {
            boards.sort_by_cached_key(|(name, _)| natural_key(name));
            let origin = origin_of_file(&folder);
            let name =
                if folder.is_file() { name_of_file(&folder) } else { file::name(origin.as_ref()) };
            let header = FileHeader { origin: Some(origin), name, ..FileHeader::default() };
            self.store(Some(header), &Vec::from_iter(boards.into_iter().map(|(_, board)| board)))?;
        }
        Ok(())
    }

    /// Replays the move lists of each level, unless the import is stopped first.
    fn replay(&mut self, path: &Path, collection: &Collection, name: &str) -> Vec<NewLevel> {
        let file = file::name(path);
        let intake = Intake { edit: SolutionEdit::Add, file: Some(&file), is_mine: self.is_mine };
        let mut levels = Vec::new();
        for (level, number) in NewLevel::all_of(collection, name, intake).zip(1_usize..) {
            if !self.goes_on() {
                break;
            }
            let problems =
                level.problems.iter().map(|what| message!("level {number}: {what}", number, what));
            self.report.left_out.extend(problems.map(|cause| FileError::new(path, cause)));
            levels.push(level);
        }
        levels
    }

    /// Stores `levels` as the collection with this `header`, or else as loose ones. The first
    /// transaction has the whole collection, so that stopping leaves out only moves.
    fn store(
        &mut self,
        mut header: Option<FileHeader>,
        levels: &[NewLevel],
    ) -> Result<(), FileError> {
        self.library.expect_many_writes()?;
        let (is_loose, mut rest) = (header.is_none(), levels);
        while (header.is_some() || !rest.is_empty()) && self.goes_on() {
            let batch;
            (batch, rest) = rest.split_at(batch_length(rest));
            let mut filed = None;
            let gain = self.library.update(|update| {
                if let Some(header) = header.take() {
                    let id = header.file(update, levels, &self.report.collections)?;
                    collections::set_removed(update.connection, *filed.insert(id), false)?;
                }
                let store = if is_loose { NewLevel::store_loose } else { NewLevel::store_moves };
                batch.iter().try_for_each(|level| store(level, update))
            })?;
            let report = &mut self.report;
            report.collections.extend(filed.filter(|id| !report.collections.contains(id)));
            for change in batch.iter().filter_map(|level| level.change.as_ref()) {
                report.puzzles += 1;
                report.move_lists += change.move_lists();
            }
            report.new_puzzles += gain.puzzles;
            report.new_move_lists += gain.move_lists;
        }
        Ok(())
    }

    fn goes_on(&mut self) -> bool {
        self.report.is_stopped = self.report.is_stopped || !(self.listener)(&self.report);
        !self.report.is_stopped
    }
}

/// How many of the first `levels` go into one transaction.
fn batch_length(levels: &[NewLevel]) -> usize {
    let mut bytes = 0;
    let last = levels.iter().position(|level| {
        bytes += level.change.as_ref().map_or(0, |change| change.size());
        bytes >= BATCH_BYTES
    });
    last.map_or(levels.len(), |last| last + 1)
}

/// Lists of scores often lie beside the levels. The words in their first row tell them from a
/// rotation board with a mistake in it.
fn is_table_of_records(path: &Path, bytes: &[u8]) -> bool {
    let mut first_row = bytes.iter().take_while(|&&byte| byte != b'\n');
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"))
        && first_row.any(u8::is_ascii_alphabetic)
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
