//! The levels of a collection: from entries to rows of the table `level`, and back.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use engine::sokoban::Level;
use engine::sokoban::format::InvalidReason;
use engine::{
    Canonical, Collection, Describe, Entry, Invalid, Message, Origin, Puzzle, ScoredSolution,
    Solution,
};
use rusqlite::{Connection, params};

use super::database::Fault;
use super::update::Update;
use super::{PuzzleChange, SolutionEdit};

#[derive(Clone, Debug, Default)]
pub(super) struct LevelRow {
    /// None for an invalid level.
    pub puzzle: Option<i64>,
    pub title: Option<String>,
    pub author: Option<String>,
    pub notes: String,
    /// As this copy is drawn.
    pub board: String,
    /// What no puzzle can own, as a JSON archive of this level alone: the reason why it is invalid,
    /// and the move lists that cannot be replayed.
    pub flaws: Option<String>,
    /// Whether the user put it here, and not the collection's file.
    pub is_added: bool,
    /// Whether the user has changed the words that the file gave it.
    pub is_reworded: bool,
}

/// An entry that has been replayed, and parted into what its collection and its puzzle own.
pub(super) struct NewLevel {
    row: LevelRow,
    /// None for an invalid level.
    pub change: Option<PuzzleChange>,
    /// Why it cannot be played, or some of its move lists cannot.
    pub problems: Vec<Message>,
}

/// What to do with the legal move lists of an entry.
#[derive(Clone, Copy)]
pub(super) struct Intake<'a> {
    pub edit: SolutionEdit,
    /// Lists that name no origin are put down to this file.
    pub file: Option<&'a str>,
    /// Whether the user says that they are their own.
    pub is_mine: bool,
}

impl Intake<'_> {
    /// For lists that merely came along with their level.
    pub const INCIDENTAL: Self =
        Self { edit: SolutionEdit::AddUnlessDeleted, file: None, is_mine: false };

    fn take(self, mut list: ScoredSolution, change: &mut PuzzleChange) {
        if self.is_mine && !list.is_own() {
            list.provenance.origin = Origin::Played;
        }
        change.edit(self.edit, &list);
    }
}

impl NewLevel {
    /// Each entry of `collection`, which goes by `name` if it has no title.
    pub fn all_of(
        collection: &Collection,
        name: &str,
        intake: Intake<'_>,
    ) -> impl Iterator<Item = Self> {
        (0..collection.entries.len()).map(move |index| Self::new(collection, index, name, intake))
    }

    fn new(collection: &Collection, index: usize, name: &str, intake: Intake<'_>) -> Self {
        let entry = &collection.entries[index];
        let puzzle = match &entry.puzzle {
            Ok(puzzle) => puzzle,
            Err(invalid) => {
                let row = LevelRow::of(entry, entry.solutions.clone());
                return Self { row, change: None, problems: vec![invalid.describe()] };
            }
        };
        let mut change =
            PuzzleChange::new(Arc::new(Canonical::of(puzzle)), collection, index, name);
        let (mut unplayable, mut problems) = (Vec::new(), Vec::new());
        // This passes over the lists that cannot be read.
        let mut replayed = entry.scored(intake.file);
        for stored in &entry.solutions {
            let problem = match stored.moves() {
                Ok(_) => replayed.next().and_then(|list| {
                    let problem = list.illegal.as_ref().map(Describe::describe);
                    intake.take(list, &mut change);
                    problem
                }),
                Err(error) => Some(error.describe()),
            };
            if let Some(error) =
                problem.or_else(|| take_whole_game(puzzle, stored, intake, &mut change))
            {
                problems.push(message!("a move list cannot be replayed: {error}", error));
                unplayable.push(stored.clone());
            }
        }
        Self { row: LevelRow::of(entry, unplayable), change: Some(change), problems }
    }

    /// Its row, once its puzzle is stored.
    pub fn row(&self, update: &mut Update<'_>) -> Result<LevelRow, Fault> {
        let puzzle = self.change.as_ref().map(|change| change.puzzle_row(update)).transpose()?;
        Ok(LevelRow { puzzle, ..self.row.clone() })
    }

    /// Adds its solutions and snapshots to its puzzle.
    pub fn store_moves(&self, update: &mut Update<'_>) -> Result<(), Fault> {
        match &self.change {
            Some(change) if change.has_moves() => change.apply(update),
            _ => Ok(()),
        }
    }

    /// Stores its puzzle and its moves without a place in a collection.
    pub fn store_loose(&self, update: &mut Update<'_>) -> Result<(), Fault> {
        self.change.as_ref().map_or(Ok(()), |change| change.apply(update))
    }
}

/// If `stored` is a saved game, takes it a second time with the moves that it has undone. Returns
/// why those cannot be replayed.
fn take_whole_game(
    puzzle: &Puzzle,
    stored: &Solution,
    intake: Intake<'_>,
    change: &mut PuzzleChange,
) -> Option<Message> {
    let whole =
        Entry { solutions: vec![stored.with_undone_moves()?], ..Entry::new(puzzle.clone()) };
    let list = whole.scored(intake.file).next()?;
    let problem = list.illegal.as_ref().map(Describe::describe);
    intake.take(list, change);
    problem
}

impl LevelRow {
    fn of(entry: &Entry, unplayable: Vec<Solution>) -> Self {
        let flaws = (entry.puzzle.is_err() || !unplayable.is_empty()).then(|| {
            let (title, author, notes, warnings) = Default::default();
            let puzzle = entry.puzzle.clone();
            let bare = Entry { title, author, notes, puzzle, solutions: unplayable, warnings };
            Collection::archive(vec![bare]).to_text()
        });
        let (title, author, notes) =
            (entry.title.clone(), entry.author.clone(), entry.notes.clone());
        Self { title, author, notes, board: entry.picture(), flaws, ..Self::default() }
    }

    pub fn into_entry(self) -> Result<Entry, Fault> {
        let Self { title, author, notes, board, flaws, .. } = self;
        let bare = match flaws {
            Some(archive) => {
                Collection::read(archive.as_bytes()).ok().and_then(|mut it| it.entries.pop())
            }
            None => Puzzle::read_state(&board).map(Entry::new),
        };
        let mut entry = Entry { title, author, notes, ..bare.ok_or(Fault::Damaged)? };
        if let Err(invalid) = &mut entry.puzzle {
            make_translatable(invalid);
        }
        Ok(entry)
    }

    pub fn words(&self) -> (&Option<String>, &Option<String>, &str) {
        (&self.title, &self.author, &self.notes)
    }
}

/// An archive states its reason in English. For most invalid levels the rules give the same one.
fn make_translatable(invalid: &mut Invalid) {
    if let Err(reason) = invalid.picture.parse::<Level>().map_err(InvalidReason::Level)
        && reason == invalid.reason
    {
        invalid.reason = reason;
    }
}

/// One version of a collection, in which to find the levels of another.
pub(super) struct LevelsByBoard<'a>(HashMap<&'a str, VecDeque<&'a LevelRow>>);

impl<'a> LevelsByBoard<'a> {
    pub fn new(levels: &'a [LevelRow]) -> Self {
        let mut by_board: HashMap<_, VecDeque<_>> = HashMap::new();
        for level in levels {
            by_board.entry(&*level.board).or_default().push_back(level);
        }
        Self(by_board)
    }

    /// The first with the board of `level` that has not been taken yet.
    pub fn take(&mut self, level: &LevelRow) -> Option<&'a LevelRow> {
        self.0.get_mut(&*level.board)?.pop_front()
    }
}

/// The levels of the collection with this `number`, in order.
pub(super) fn read(connection: &Connection, number: i64) -> Result<Vec<LevelRow>, Fault> {
    let mut statement = connection.prepare_cached(
        "SELECT puzzle, title, author, notes, board, flaws, is_added, is_reworded
         FROM level WHERE collection = ? ORDER BY position",
    )?;
    let rows = statement.query_and_then([number], |row| {
        let (puzzle, title, author, notes, board, flaws, is_added, is_reworded) = row.try_into()?;
        Ok(LevelRow { puzzle, title, author, notes, board, flaws, is_added, is_reworded })
    })?;
    rows.collect()
}

/// Replaces the levels of the collection with this `number`.
pub(super) fn write(
    connection: &Connection,
    number: i64,
    levels: &[LevelRow],
) -> Result<(), Fault> {
    connection.prepare_cached("DELETE FROM level WHERE collection = ?")?.execute([number])?;
    let mut insert =
        connection.prepare_cached("INSERT INTO level VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for (position, level) in (0_i64..).zip(levels) {
        let LevelRow { puzzle, title, author, notes, board, flaws, is_added, is_reworded } = level;
        insert.execute(params![
            number,
            position,
            puzzle,
            title,
            author,
            is_added,
            is_reworded,
            notes,
            board,
            flaws
        ])?;
    }
    Ok(())
}
