//! The files that `{level}` and `{output}` stand for in a solver's command. They lie in a temporary
//! folder, and their paths reach the shell in variables, so that it never takes them for code.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use engine::Puzzle;
use engine::reading::Limit;
use tempfile::TempDir;

use super::protocol;
use super::streams::{KEPT_BYTES, text_of};

/// A word in a command that stands for a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Placeholder {
    pub word: &'static str,
    /// It holds the file's path.
    variable: &'static str,
}

pub(crate) const LEVEL: Placeholder = Placeholder { word: "{level}", variable: "PUSHTURN_LEVEL" };
pub(crate) const OUTPUT: Placeholder =
    Placeholder { word: "{output}", variable: "PUSHTURN_OUTPUT" };
/// Of a solver that leaves more files than this in its folder, only `{output}` is sure to be read.
const MAX_FILES: usize = 16;

pub(super) struct RunFolder {
    folder: TempDir,
    level: PathBuf,
    output: PathBuf,
    /// What `level` holds, if the command asks for that file.
    input: Option<String>,
    made_at: SystemTime,
}

/// The end of a file that a solver has written.
pub(crate) struct WrittenFile {
    pub text: String,
    /// When it was last written, from the start of the run.
    pub time: Duration,
    /// Whether it is `{output}`, and so is meant to hold an answer.
    pub is_output: bool,
}

impl RunFolder {
    /// There is none for a command with no placeholder.
    pub fn for_command(command: &str, puzzle: &Puzzle) -> io::Result<Option<Self>> {
        let names = |placeholder| placeholders(command).any(|(_, found)| found == placeholder);
        if !names(LEVEL) && !names(OUTPUT) {
            return Ok(None);
        }
        let folder = tempfile::Builder::new().prefix("pushturn-").tempdir()?;
        let [level, output] = protocol::file_names(puzzle).map(|name| folder.path().join(name));
        let input = names(LEVEL).then(|| protocol::input(puzzle));
        if let Some(input) = &input {
            fs::write(&level, input)?;
        }
        Ok(Some(Self { folder, level, output, input, made_at: SystemTime::now() }))
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn holds_puzzle(&self) -> bool {
        self.input.is_some()
    }

    pub fn variables(&self) -> [(&str, &Path); 2] {
        [(LEVEL.variable, &self.level), (OUTPUT.variable, &self.output)]
    }

    /// Whether `{output}` has outgrown any file that we read, and so is on its way to fill the disk.
    pub fn is_flooded(&self) -> bool {
        fs::metadata(&self.output).is_ok_and(|file| file.len() > Limit::FILE_BYTES.max as u64)
    }

    /// `{output}`, and whatever else the solver has written here. Some, such as YASS, cannot be told
    /// where to write, and put their solutions beside the level.
    pub fn written_files(&self) -> Vec<WrittenFile> {
        let entries = fs::read_dir(self.path()).into_iter().flatten().flatten();
        let others = entries.map(|entry| entry.path()).filter(|path| *path != self.output);
        let paths = [self.output.clone()].into_iter().chain(others.take(MAX_FILES));
        let files = paths.filter_map(|path| self.read(&path).ok().flatten());
        files.filter(|file| Some(&file.text) != self.input.as_ref()).collect()
    }

    fn read(&self, path: &Path) -> io::Result<Option<WrittenFile>> {
        let metadata = fs::symlink_metadata(path)?;
        // Opening a pipe could take for ever.
        if !metadata.is_file() {
            return Ok(None);
        }
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(metadata.len().saturating_sub(KEPT_BYTES as u64)))?;
        file.take(KEPT_BYTES as u64).read_to_end(&mut bytes)?;
        let time = metadata.modified()?.duration_since(self.made_at).unwrap_or_default();
        Ok(Some(WrittenFile { text: text_of(&bytes), time, is_output: path == self.output }))
    }
}

/// The placeholders in `command`, each with its place. `${level}` is the shell's own, and is none.
fn placeholders(command: &str) -> impl Iterator<Item = (usize, Placeholder)> {
    let braces = command.match_indices('{').filter(|&(at, _)| !command[..at].ends_with('$'));
    braces.filter_map(|(at, _)| {
        Some((at, [LEVEL, OUTPUT].into_iter().find(|it| command[at..].starts_with(it.word))?))
    })
}

/// `command` with each placeholder's variable in its place, as one word whether or not it stands
/// in quotes.
pub(super) fn fill_in(command: &str) -> String {
    let (mut filled, mut done) = (String::new(), 0);
    for (at, Placeholder { word, variable }) in placeholders(command) {
        filled += &command[done..at];
        filled += &reference(variable, &command[..at]);
        done = at + word.len();
    }
    filled + &command[done..]
}

/// How to name `variable` after the text `before`.
#[cfg(unix)]
fn reference(variable: &str, before: &str) -> String {
    let (mut quote, mut symbols) = (None, before.chars());
    while let Some(symbol) = symbols.next() {
        match (quote, symbol) {
            (None | Some('"'), '\\') => _ = symbols.next(),
            (None, '"' | '\'') => quote = Some(symbol),
            (Some(open), _) if open == symbol => quote = None,
            _ => {}
        }
    }
    // This form is one word both inside double quotes and outside them.
    let word = format!("${{{variable}+\"${variable}\"}}");
    if quote == Some('\'') { format!("'{word}'") } else { word }
}

#[cfg(windows)]
fn reference(variable: &str, before: &str) -> String {
    let is_quoted = before.matches('"').count() % 2 == 1;
    if is_quoted { format!("%{variable}%") } else { format!("\"%{variable}%\"") }
}
