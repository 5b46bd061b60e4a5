//! A puzzle that the solvers are compared on, and where it comes from.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use engine::reading::one_line;
use engine::rotation::{BoardError, generate};
use engine::{Entry, Puzzle};

#[derive(Debug)]
pub(crate) struct Problem {
    pub source: Source,
    pub puzzle: Puzzle,
    checksum: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// The board that `generate` makes of them.
    Shuffled { size: usize, seed: u64 },
    /// The file is named as the user named it, and its levels count from 1.
    File { file: String, level: usize, title: Option<String> },
}

impl Problem {
    pub fn new(source: Source, puzzle: Puzzle) -> Arc<Self> {
        Arc::new(Self { source, checksum: puzzle.checksum(&[]), puzzle })
    }

    pub fn shuffled(size: usize, seed: u64) -> Result<Arc<Self>, BoardError> {
        Ok(Self::new(Source::Shuffled { size, seed }, generate::shuffled(size, seed)?.into()))
    }

    /// `count` boards with one seed after another.
    pub fn series(size: usize, first_seed: u64, count: u64) -> Result<Vec<Arc<Self>>, BoardError> {
        (0..count).map(|offset| Self::shuffled(size, first_seed.wrapping_add(offset))).collect()
    }

    /// The `entry` at `index` of a `file`, unless it is invalid.
    pub fn of_entry(file: &str, index: usize, entry: &Entry) -> Option<Arc<Self>> {
        let (file, title) = (one_line(file), entry.title.clone());
        Some(Self::new(Source::File { file, level: index + 1, title }, entry.puzzle.clone().ok()?))
    }

    /// The side of a rotation board.
    pub fn size(&self) -> Option<usize> {
        (!self.puzzle.game().has_pushes).then(|| (2 * self.puzzle.target()).isqrt())
    }

    /// The last part of its file's path, on whichever system the table was made.
    pub fn file_name(&self) -> Option<&str> {
        let Source::File { file, .. } = &self.source else { return None };
        file.rsplit(['/', '\\']).next()
    }

    /// A level is the same when its file is reached by another path, but not once it is redrawn.
    fn identity(&self) -> (Option<&str>, u64, u32) {
        let number = match self.source {
            Source::Shuffled { seed, .. } => seed,
            Source::File { level, .. } => level as u64,
        };
        (self.file_name(), number, self.checksum)
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Problem {}

impl Hash for Problem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
