//! From bytes to puzzles and back. One reader serves files, standard input, paste and drop: it
//! tells the encoding and the format from the content. Knows nothing of the window or of printing.

mod decode;
pub(crate) mod file;
mod sokoban;
mod solution_set;
mod stored;
mod target;

use std::collections::HashMap;
use std::path::Path;

pub(crate) use decode::decode;
pub use file::FileError;
pub(crate) use solution_set::{Origin, ScoredSolution, SolutionId, SolutionSet, UNPROVED};
pub use stored::Solution;

use crate::puzzle::{Kind, Move, Puzzle, from_ops, ops};
use crate::reading::{Limit, ReadError};
use crate::rotation;
pub use crate::sokoban::format::Invalid;
use crate::sokoban::format::text;
use solution_set::scored;
use stored::Script;

/// The puzzles of one file: any number of Sokoban levels, or one rotation board.
///
/// ```
/// use pushturn::Collection;
///
/// let mut collection = Collection::read(b"Porch\n6#|#@$-.#|6#")?;
/// let entry = &mut collection.entries[0];
/// assert_eq!(entry.title.as_deref(), Some("Porch"));
/// let moves = entry.puzzle.clone()?.read_answer(b"2r")?;
/// entry.add_solution(&moves);
/// assert!(collection.to_text().ends_with("Solution 2/2\nRR\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collection {
    /// The collection's name.
    pub title: Option<String>,
    /// The author of each entry that names none.
    pub author: Option<String>,
    /// The rest of the text above the first level.
    pub notes: String,
    /// In file order. What was read has at least one.
    pub entries: Vec<Entry>,
    /// What was odd about the file as a whole.
    pub warnings: Vec<String>,
}

/// One puzzle of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name, as one printable line.
    pub title: Option<String>,
    /// Its own author; see [`Collection::author_of`].
    pub author: Option<String>,
    /// The rest of the text about it.
    pub notes: String,
    /// The puzzle, or why the board is none.
    pub puzzle: Result<Puzzle, Invalid>,
    /// The move lists stored with it.
    pub solutions: Vec<Solution>,
    /// What is odd about it, though it can be played.
    pub warnings: Vec<String>,
}

impl Collection {
    /// Reads a Sokoban collection (text or SLC) or a rotation board (JSON or a grid of numbers).
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        if let Some(collection) = sokoban::read(&text)? {
            return Ok(collection);
        } else if text.trim().is_empty() {
            return Err(ReadError::NotFound("it is empty".to_owned()));
        }
        let (board, ops) = rotation::format::read_board(&text).map_err(|error| {
            match (&error, text::foreign_wall(&text)) {
                (ReadError::NotFound(_), Some((wall, line))) => ReadError::Malformed(format!(
                    "line {line}: unknown symbol {wall:?}; a Sokoban wall is written '#'"
                )),
                _ => error,
            }
        })?;
        let mut entry = Entry::new(board.into());
        if let Some(ops) = ops {
            entry.add_solution(&from_ops(ops));
        }
        Ok(entry.into())
    }

    /// Reads the file at `path`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::read(&file::read(path)?).map_err(|error| FileError::new(path, error))
    }

    /// Writes [`to_text`](Self::to_text) to `path`, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let (path, text) = (path.as_ref(), self.to_text());
        let fits =
            Limit::FILE_BYTES.check(text.len()).and(Limit::LINES.check(text.lines().count()));
        fits.map_err(|error| FileError::new(path, format!("it would not open again: {error}")))?;
        file::write(path, text.as_bytes())
    }

    /// The kind of the first entry. Only Sokoban entries can be invalid.
    pub fn kind(&self) -> Kind {
        self.entries.first().map_or(Kind::Sokoban, Entry::kind)
    }

    /// The author of `entry`: its own, or else the collection's.
    pub fn author_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a str> {
        entry.author.as_deref().or(self.author.as_deref())
    }

    /// Gives each entry the solutions that `other` has for the same board. Returns the entries
    /// of `other` whose boards are not here.
    pub(crate) fn adopt_solutions(&mut self, other: Self) -> Vec<Entry> {
        let mut places: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, entry) in self.entries.iter().enumerate() {
            places.entry(entry.board()).or_default().push(index);
        }
        let mut strangers = Vec::new();
        for entry in other.entries {
            let Some(places) = places.get(&entry.board()) else {
                strangers.push(entry);
                continue;
            };
            for solution in &entry.solutions {
                places.iter().for_each(|&index| _ = self.entries[index].keep(solution.clone()));
            }
        }
        strangers
    }

    /// The entries of the collection's [`kind`](Self::kind) as a file: `.sok` text with all notes
    /// and solutions, or the contest's JSON for the first board, with its best answer beside it.
    pub fn to_text(&self) -> String {
        let Some(entry @ Entry { puzzle: Ok(Puzzle::Rotation(board)), .. }) = self.entries.first()
        else {
            return sokoban::to_text(self);
        };
        let answer = entry.best().map(|best| ops(&best.moves)).filter(|ops| !ops.is_empty());
        rotation::format::write_board(board, 0, answer.as_deref())
    }
}

impl From<Entry> for Collection {
    fn from(entry: Entry) -> Self {
        Self { entries: vec![entry], ..Self::default() }
    }
}

impl Entry {
    /// An entry with no words and no solutions.
    pub fn new(puzzle: Puzzle) -> Self {
        let (notes, solutions, warnings) = Default::default();
        Self { title: None, author: None, notes, puzzle: Ok(puzzle), solutions, warnings }
    }

    /// What makes two entries the same puzzle.
    fn board(&self) -> Result<Puzzle, String> {
        self.puzzle.clone().map_err(|invalid| invalid.picture)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.puzzle.as_ref().map_or(Kind::Sokoban, Puzzle::kind)
    }

    /// Stores `moves`, which start at the puzzle's start. Returns whether they are new.
    pub fn add_solution(&mut self, moves: &[Move]) -> bool {
        match &self.puzzle {
            // LURD has no way to write an empty list.
            Ok(Puzzle::Sokoban(_)) if moves.is_empty() => false,
            Ok(Puzzle::Sokoban(level)) => self.keep(sokoban::solution(level, moves)),
            Ok(Puzzle::Rotation(_)) => {
                let script = Script::Ops(ops(moves));
                self.keep(Solution { title: None, notes: String::new(), script })
            }
            Err(_) => false,
        }
    }

    /// Stores `solution`, unless its moves are stored already with its title and notes. It takes
    /// the place of a twin that says less. Returns whether it was stored.
    pub(crate) fn keep(&mut self, solution: Solution) -> bool {
        if self.solutions.iter().any(|stored| stored.covers(&solution)) {
            return false;
        }
        match self.solutions.iter_mut().find(|stored| solution.covers(stored)) {
            Some(twin) => *twin = solution,
            None => self.solutions.push(solution),
        }
        true
    }

    /// The stored moves that solve the puzzle with the fewest pushes, then moves.
    pub fn best_solution(&self) -> Option<Vec<Move>> {
        Some(self.best().filter(ScoredSolution::solves)?.moves.to_vec())
    }

    /// The best of the stored move lists, whether or not it solves the puzzle.
    pub(crate) fn best(&self) -> Option<ScoredSolution> {
        scored(self.puzzle.as_ref().ok()?, &self.solutions).min_by_key(|list| list.rank(None))
    }
}

impl Puzzle {
    /// Reads an answer to this puzzle: LURD, ops, or a collection that has this level in it.
    /// Of several answers it takes the best that solves the puzzle, or else the first.
    pub fn read_answer(&self, bytes: &[u8]) -> Result<Vec<Move>, ReadError> {
        let text = decode(bytes)?;
        if let Self::Rotation(_) = self {
            return rotation::format::read_ops(&text).map(from_ops);
        }
        let lists = sokoban::solutions_in(self, &text)?;
        let best = scored(self, &lists).filter(|list| list.solves()).min_by_key(|it| it.rank(None));
        best.map_or_else(|| lists[0].moves(), |best| Ok(best.moves.to_vec()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adopted_solutions_keep_their_titles_and_notes() {
        let read =
            |lists| Collection::read(format!("7#|#@-$-.#|7#\n\n{lists}").as_bytes()).unwrap();
        let mut collection = read("Solution 3/2\nrRR");
        collection.adopt_solutions(read("Ada\nrRR\n\nBo\n3r\nOn a train\n\nSolution 3/2\nrrr"));
        assert_eq!(collection, read("Ada\nrRR\n\nBo\n3r\nOn a train"));
    }
}
