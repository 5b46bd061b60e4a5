//! `--logs`: a file for the standard error of each run.

use std::path::PathBuf;

use crate::cli::{Console, destination};
use crate::comparison::{Source, Trial};
use crate::store::{FileError, file};

/// In characters. Two such parts fit in a file's name, even in Japanese.
const LONGEST_PART: usize = 32;

pub(super) struct LogFolder(PathBuf);

impl LogFolder {
    pub fn new(path: PathBuf) -> Result<Self, FileError> {
        destination::make_folder(&path).map(|()| Self(path))
    }

    /// Replaces the log of any earlier run of this solver on this puzzle, and returns its path.
    pub fn keep(&self, trial: &Trial, stderr: &str, console: &Console) -> Option<PathBuf> {
        let puzzle = match &trial.problem.source {
            Source::Shuffled { size, seed } => format!("size-{size}.seed-{seed}"),
            Source::File { file, level, .. } => format!("{}.{level}", name_part(file)),
        };
        let path = self.0.join(format!("{}.{puzzle}.log", name_part(&trial.solver)));
        let written = file::write(&path, stderr.as_bytes());
        written.map(|()| path).map_err(|error| console.warn(error)).ok()
    }
}

/// `text` as it can stand in a file's name on any system. If that changes it, a checksum keeps it
/// apart from others that change to the same.
fn name_part(text: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "-_.".contains(symbol);
    let words = text.split(|symbol| !is_plain(symbol)).filter(|word| !word.is_empty());
    let plain = Vec::from_iter(words).join("_");
    let plain = plain.trim_start_matches(['.', '-', '_']).chars().take(LONGEST_PART);
    match String::from_iter(plain) {
        plain if plain == text => plain,
        plain => format!("{plain}-{:08x}", crc32fast::hash(text.as_bytes())),
    }
}
