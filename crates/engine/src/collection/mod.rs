//! From bytes to puzzles and back. One reader serves files, standard input, paste and drop: it
//! tells the encoding and the format from the content. Knows nothing of the window or of printing.

mod archive;
mod attempt;
mod decode;
mod generated;
mod json_lines;
mod merge;
mod provenance;
mod rotation;
mod sokoban;
mod solution_set;
mod stored;

pub use attempt::Attempt;
pub use decode::{decode, decode_name, is_compressed};
pub use merge::words;
pub use provenance::{Credit, Origin, Provenance};
pub use solution_set::{ScoredSolution, SolutionId, SolutionSet};
pub use stored::Solution;

use crate::message::{Message, counted};
use crate::puzzle::{Kind, Move, Puzzle, ops};
use crate::reading::{Limit, ReadError};
use crate::rotation::format::read_ops;
use crate::sokoban::format::Alphabet;
pub use crate::sokoban::format::Invalid;
use solution_set::{same_moves, scored};
use stored::Notation;

/// The puzzles of one file: any number of Sokoban levels, one rotation board, or an archive of both.
///
/// ```
/// use pushturn_engine::Collection;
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
pub struct Collection {
    pub title: Option<String>,
    /// The author of each entry that names none.
    pub author: Option<String>,
    /// The rest of the text above the first level.
    pub notes: String,
    /// In file order. What was read has at least one.
    pub entries: Vec<Entry>,
    /// What was odd about the file as a whole.
    pub warnings: Vec<Message>,
    /// Whether it is written as a JSON archive.
    pub is_archive: bool,
    /// Whether its file is in a format or an alphabet that is read but never written.
    pub is_foreign: bool,
}

/// One puzzle of a collection.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub warnings: Vec<Message>,
}

impl Collection {
    /// Reads a Sokoban collection (text, SLC or a dialect), rotation boards (JSON or a grid of numbers), or
    /// a JSON archive that a library was exported to.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        Self::read_in(bytes, None)
    }

    /// With Sokoban boards in these `symbols`, if any are given.
    pub fn read_in(bytes: &[u8], symbols: Option<Alphabet>) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        if let Some(archive) = archive::read(&text) {
            return archive;
        } else if let Some(collection) = sokoban::read(&text, symbols)? {
            return Ok(collection);
        } else if text.trim().is_empty() {
            return Err(ReadError::NotFound(message!("it is empty")));
        }
        match rotation::read(&text) {
            Err(_) if let Some(boards) = rotation::read_lines(&text)? => Ok(boards),
            Err(error @ (ReadError::NotFound(_) | ReadError::Malformed(_))) => {
                sokoban::read_unusual(&text, symbols)?.ok_or(error)
            }
            board => board.map(Self::from),
        }
    }

    pub fn archive(entries: Vec<Entry>) -> Self {
        Self { entries, is_archive: true, ..Self::default() }
    }

    /// Whether it is one board, whose answer a file can hold alone.
    pub fn is_lone_board(&self) -> bool {
        !self.is_archive && self.entries.len() == 1 && !self.kind().game().has_collections
    }

    /// The kind of the first entry. Only Sokoban entries can be invalid.
    pub fn kind(&self) -> Kind {
        self.entries.first().map_or(Kind::Sokoban, Entry::kind)
    }

    /// The author of `entry`: its own, or else the collection's.
    pub fn author_of<'a>(&'a self, entry: &'a Entry) -> Option<&'a str> {
        entry.author.as_deref().or(self.author.as_deref())
    }

    /// The move lists stored with `puzzle`: at least one. Beside a solution, the others are saved games
    /// and are left out.
    fn solutions_to(self, puzzle: &Puzzle) -> Result<Vec<Solution>, ReadError> {
        let entries = self.entries.into_iter().filter(|entry| entry.puzzle.as_ref() == Ok(puzzle));
        let mut solutions: Vec<Solution> = entries.flat_map(|entry| entry.solutions).collect();
        let solves =
            |list: &Solution| list.moves().is_ok_and(|it| puzzle.score_if_solved(&it).is_some());
        if solutions.iter().any(solves) {
            solutions.retain(solves);
        }
        let lack = || ReadError::NotFound(message!("the collection has no solution to this level"));
        (!solutions.is_empty()).then_some(solutions).ok_or_else(lack)
    }

    /// Its puzzles with the move lists that stand under their numbers in a solver's output. The
    /// numbers count from 1, or from 0 if that is among them.
    pub fn read_numbered_answers(
        &self,
        bytes: &[u8],
    ) -> Result<Vec<(Puzzle, Solution)>, ReadError> {
        let lists = sokoban::numbered_solutions(&decode(bytes)?)?;
        let first = lists.iter().map(|list| list.0).fold(1, usize::min);
        let puzzle = |number: usize| self.entries.get(number - first)?.puzzle.clone().ok();
        Ok(lists.into_iter().filter_map(|(number, list)| Some((puzzle(number)?, list))).collect())
    }

    /// The collection as a file with all its notes and solutions: `.sok` text for Sokoban levels,
    /// the contest's JSON for one rotation board with no words, and otherwise a JSON archive.
    pub fn to_text(&self) -> String {
        match &self.entries[..] {
            _ if self.is_text() => sokoban::to_text(self),
            [
                entry @ Entry {
                    puzzle: Ok(Puzzle::Rotation(board)), title: None, author: None, ..
                },
            ] if !self.is_archive && !self.has_header() && entry.notes.is_empty() => {
                rotation::to_text(entry, board)
            }
            _ => archive::write(self),
        }
    }

    fn has_header(&self) -> bool {
        self.title.is_some() || self.author.is_some() || !self.notes.is_empty()
    }

    /// Whether it is written as `.sok` text, and not as JSON.
    fn is_text(&self) -> bool {
        !self.is_archive && self.entries.iter().all(Entry::is_level)
    }

    /// As [`to_text`](Self::to_text), or why that text would not open again.
    pub fn to_checked_text(&self) -> Result<String, ReadError> {
        let text = self.to_text();
        Limit::FILE_BYTES.check(text.len())?;
        Limit::LINES.check(text.lines().count())?;
        Limit::LEVELS.check(self.entries.len())?;
        if !self.is_text() {
            Self::read(text.as_bytes())?;
        }
        Ok(text)
    }

    /// Chooses its format: JSON if that is asked for or there are only rotation boards, and otherwise
    /// `.sok` text. That has no place for rotation boards, which are dropped with a warning.
    pub fn choose_format(&mut self, is_json: bool) -> Option<Message> {
        let (count, has_levels) = (self.entries.len(), self.entries.iter().any(Entry::is_level));
        self.is_archive = if has_levels { is_json } else { count > 1 };
        self.entries.retain(|entry| is_json || !has_levels || entry.is_level());
        let lost = Some(count - self.entries.len()).filter(|&lost| lost > 0)?;
        let puzzles = counted(lost, "rotation board");
        Some(message!("{puzzles} left out, which a .json file would hold", puzzles))
    }

    /// "3 puzzles with 5 move lists".
    pub fn contents(&self) -> Message {
        let puzzles = counted(self.entries.len(), "puzzle");
        let lists = self.entries.iter().map(|entry| entry.solutions.len()).sum();
        message!("{puzzles} with {lists}", puzzles, lists = counted(lists, "move list"))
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

    fn is_level(&self) -> bool {
        self.kind() == Kind::Sokoban
    }

    /// The board as text, whether or not it is a puzzle.
    pub fn picture(&self) -> String {
        match &self.puzzle {
            Ok(puzzle) => puzzle.write_state(&puzzle.start(), false),
            Err(invalid) => invalid.picture.clone(),
        }
    }

    pub fn kind(&self) -> Kind {
        self.puzzle.as_ref().map_or(Kind::Sokoban, Puzzle::kind)
    }

    /// Stores `moves`, which start at the puzzle's start. Returns whether they are new.
    pub fn add_solution(&mut self, moves: &[Move]) -> bool {
        let solution = self.puzzle.as_ref().ok().and_then(|puzzle| puzzle.stored_form(moves));
        solution.is_some_and(|solution| self.keep(solution))
    }

    /// Stores `solution`, unless its moves are stored already with its title and notes. It takes
    /// the place of a twin that says less. Returns whether it was stored.
    pub fn keep(&mut self, solution: Solution) -> bool {
        if self.solutions.iter().any(|stored| stored.covers(&solution)) {
            return false;
        }
        match self.solutions.iter_mut().find(|stored| solution.covers(stored)) {
            Some(twin) => *twin = solution,
            None => self.solutions.push(solution),
        }
        true
    }

    pub fn remove_solution(&mut self, moves: &[Move]) {
        self.solutions.retain(|stored| !stored.moves().is_ok_and(|own| same_moves(&own, moves)));
    }

    /// The stored moves that solve the puzzle with the fewest pushes, then moves.
    pub fn best_solution(&self) -> Option<Vec<Move>> {
        Some(self.best().filter(ScoredSolution::solves)?.moves.to_vec())
    }

    /// The best of the stored move lists, whether or not it solves the puzzle.
    pub fn best(&self) -> Option<ScoredSolution> {
        scored(self.puzzle.as_ref().ok()?, &self.solutions).min_by_key(|list| list.rank(None))
    }
}

impl Puzzle {
    /// `moves` as a file holds them, with no more words than their usual title.
    fn stored_form(&self, moves: &[Move]) -> Option<Solution> {
        match self {
            // LURD has no way to write an empty list.
            Self::Sokoban(_) if moves.is_empty() => None,
            Self::Sokoban(level) => Some(sokoban::solution(level, moves)),
            Self::Rotation(_) => {
                let notation = Notation::Ops(ops(moves));
                Some(Solution { title: None, notes: String::new(), notation })
            }
        }
    }

    /// Reads the answers to this puzzle in a move list, in a solver's output, or in a collection that
    /// has this level. There is at least one.
    pub fn read_answers(&self, bytes: &[u8]) -> Result<Vec<Solution>, ReadError> {
        let text = decode(bytes)?;
        match (self, archive::read(&text)) {
            (_, Some(archive)) => archive?.solutions_to(self),
            (Self::Sokoban(level), None) => sokoban::solutions_in(level, &text),
            (Self::Rotation(_), None) => {
                let notation = Notation::Ops(read_ops(&text)?);
                Ok(vec![Solution { title: None, notes: String::new(), notation }])
            }
        }
    }

    /// Of the [answers](Self::read_answers), the best that solves the puzzle, or else the first.
    pub fn read_answer(&self, bytes: &[u8]) -> Result<Vec<Move>, ReadError> {
        let lists = self.read_answers(bytes)?;
        if let [only] = &lists[..] {
            return only.moves();
        }
        let best = scored(self, &lists).filter(|list| list.solves()).min_by_key(|it| it.rank(None));
        best.map_or_else(|| lists[0].moves(), |best| Ok(best.moves.to_vec()))
    }
}
