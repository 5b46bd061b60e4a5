//! Naming the puzzle file and choosing levels in it.

pub(super) mod answers;

use std::ffi::OsString;
use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use engine::sokoban::format::Alphabet;
use engine::{Collection, Entry, counted};

use super::{Console, Failure};
use crate::library::Library;
use crate::store::{FileError, file};

const GIVEN_TWICE: &str = "give the puzzle file once: as FILE or with --input";

#[derive(clap::Args)]
pub(super) struct FileArgs {
    /// The puzzle file, or - for standard input
    #[arg(required_unless_present = "input")]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", display_order = 800)]
    input: Option<PathBuf>,
    #[arg(from_global)]
    pub symbols: Option<Alphabet>,
}

impl FileArgs {
    pub fn path(self) -> Result<PathBuf, Failure> {
        match self.with_next(None)? {
            (path, None) => Ok(path),
            _ => Err(GIVEN_TWICE.into()),
        }
    }

    /// The file, and the argument after it, which moves up a place when `--input` names the file.
    pub fn with_next(self, next: Option<PathBuf>) -> Result<(PathBuf, Option<PathBuf>), Failure> {
        let mut given = [self.input, self.file, next].into_iter().flatten();
        match (given.next(), given.next(), given.next()) {
            (Some(file), next, None) => Ok((file, next)),
            _ => Err(GIVEN_TWICE.into()),
        }
    }
}

#[derive(clap::Args)]
pub(super) struct LevelsArgs {
    #[command(flatten)]
    file: FileArgs,
    /// Levels by position, from 1: 7, 3-9 or 1,4,10-12 [default: all]
    levels: Option<OsString>,
    /// The same as LEVELS
    #[arg(long, value_name = "LEVELS", conflicts_with = "levels", display_order = 800)]
    level: Option<OsString>,
}

impl LevelsArgs {
    /// The file and the indices of the chosen entries, in order.
    pub fn load(self, console: &Console) -> Result<(InputFile, Vec<usize>), Failure> {
        let symbols = self.file.symbols;
        let (path, levels) = self.file.with_next(self.levels.or(self.level).map(PathBuf::from))?;
        let source = InputFile::load(&path, symbols, console)?;
        let chosen = source.choose(levels.as_ref().map(|it| it.to_string_lossy()).as_deref())?;
        Ok((source, chosen))
    }
}

/// One file and perhaps levels of it, or several files.
#[derive(clap::Args)]
pub(super) struct FilesArgs {
    /// Puzzle files, folders of them, or - for standard input. One file may be followed by LEVELS,
    /// by position from 1: 7, 3-9 or 1,4,10-12 [default: all]
    #[arg(value_name = "FILE", required_unless_present = "input")]
    files: Vec<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", display_order = 800)]
    input: Option<PathBuf>,
    /// The same as LEVELS
    #[arg(long, value_name = "LEVELS", display_order = 800)]
    level: Option<String>,
    #[arg(from_global)]
    pub symbols: Option<Alphabet>,
}

impl FilesArgs {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.input.is_none()
    }

    /// Adds arguments that clap has given to a flag before them.
    pub fn extend(&mut self, words: impl IntoIterator<Item = String>) {
        self.files.extend(words.into_iter().map(PathBuf::from));
    }

    /// The files, and the levels.
    pub fn split(&self) -> Result<(Vec<PathBuf>, Option<String>), Failure> {
        let mut files: Vec<PathBuf> = self.input.iter().chain(&self.files).cloned().collect();
        // A word that names no file is taken for LEVELS too, so that the error shows how to write them.
        let is_levels = |word: &PathBuf| {
            let text = word.to_string_lossy();
            let is_numbers = text.chars().all(|it| it.is_ascii_digit() || ", -".contains(it));
            is_numbers || !word.exists() && !text.contains(['.', '/', '\\'])
        };
        let levels = (files.len() == 2).then(|| files.pop_if(|last| is_levels(last))).flatten();
        match (levels, &self.level) {
            (Some(_), Some(_)) => Err("give the levels once: as LEVELS or with --level".into()),
            (Some(levels), None) => Ok((files, Some(levels.to_string_lossy().into_owned()))),
            (None, levels) => Ok((files, levels.clone())),
        }
    }
}

/// `paths`, with the visible files of each folder in its place.
pub(super) fn expand_folders(paths: Vec<PathBuf>) -> Result<Vec<PathBuf>, FileError> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path);
            continue;
        }
        let failure = |error| FileError::new(&path, format!("cannot read it: {error}"));
        let entries = std::fs::read_dir(&path).map_err(failure)?.flatten();
        let is_visible = |inner: &PathBuf| inner.is_file() && !file::name(inner).starts_with('.');
        let mut inside: Vec<_> = entries.map(|entry| entry.path()).filter(is_visible).collect();
        if inside.is_empty() {
            return Err(FileError::new(path, "this folder has no files"));
        }
        // So that 9 comes before 10.
        inside.sort_by_key(|inner| (inner.as_os_str().len(), inner.clone()));
        files.extend(inside);
    }
    Ok(files)
}

/// A puzzle file that has been read.
pub(super) struct InputFile {
    name: PathBuf,
    pub collection: Collection,
}

/// The bytes at `path` or on standard input, and their name in messages.
pub(super) fn read(path: &Path) -> Result<(Vec<u8>, PathBuf), FileError> {
    if path != "-" {
        return Ok((file::read(path)?, path.to_owned()));
    }
    let name = PathBuf::from("standard input");
    let bytes = file::read_stream(io::stdin()).map_err(|error| FileError::new(&name, error))?;
    Ok((bytes, name))
}

impl InputFile {
    pub fn load(
        path: &Path,
        symbols: Option<Alphabet>,
        console: &Console,
    ) -> Result<Self, FileError> {
        let (bytes, name) = read(path)?;
        Self::read(&bytes, name, symbols, console)
    }

    pub fn read(
        bytes: &[u8],
        name: PathBuf,
        symbols: Option<Alphabet>,
        console: &Console,
    ) -> Result<Self, FileError> {
        let collection =
            Collection::read_in(bytes, symbols).map_err(|error| FileError::new(&name, error))?;
        let source = Self { name, collection };
        for warning in &source.collection.warnings {
            console.warn(source.error(warning));
        }
        Ok(source)
    }

    /// Adds to its puzzles the solutions that the library at `path` has for them.
    pub fn fill_from(&mut self, path: Option<&Path>) -> Result<(), FileError> {
        path.map_or(Ok(()), |path| Library::open_to_read(path)?.fill(&mut self.collection))
    }

    pub fn file_name(&self) -> String {
        file::name(&self.name)
    }

    /// `cause` with this file's name before it.
    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.name, cause.to_string())
    }

    /// `cause` with this file's name and the level's number before it.
    pub fn level_error(&self, index: usize, cause: impl Display) -> FileError {
        self.error(format_args!("level {}: {cause}", index + 1))
    }

    /// The index of the level with this `number`.
    pub fn index_of(&self, number: usize) -> Result<usize, FileError> {
        let count = self.collection.entries.len();
        number.checked_sub(1).filter(|&index| index < count).ok_or_else(|| {
            let has = counted(count, "level");
            self.error(format!("there is no level {number}: it has {has}, counted from 1"))
        })
    }

    /// The indices of the entries that `levels` names, or of all, in order.
    pub fn choose(&self, levels: Option<&str>) -> Result<Vec<usize>, Failure> {
        let Some(levels) = levels else { return Ok((0..self.collection.entries.len()).collect()) };
        let misspelt = || format!("LEVELS is {levels:?}, but should be like 7, 3-9 or 1,4,10-12");
        let index = |text: &str| -> Result<usize, Failure> {
            Ok(self.index_of(text.trim().parse().map_err(|_| misspelt())?)?)
        };
        let mut chosen = vec![false; self.collection.entries.len()];
        for part in levels.split(',') {
            let (first, last) = match part.split_once('-') {
                Some((first, "")) => (index(first)?, chosen.len() - 1),
                Some((first, last)) => (index(first)?, index(last)?),
                None => (index(part)?, index(part)?),
            };
            if first > last {
                return Err(misspelt().into());
            }
            chosen[first..=last].fill(true);
        }
        Ok((0..chosen.len()).filter(|&index| chosen[index]).collect())
    }
}

/// `Level 3 "Shed"`, or `Board` for a rotation puzzle that has a file to itself.
pub(super) fn label(index: usize, entry: &Entry) -> String {
    let is_level = entry.kind().game().has_collections;
    let noun = if is_level { "Level" } else { "Board" };
    match &entry.title {
        Some(title) => format!("{noun} {} \"{title}\"", index + 1),
        None if !is_level && index == 0 => noun.to_owned(),
        None => format!("{noun} {}", index + 1),
    }
}
