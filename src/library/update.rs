//! Writing to the library. No change replaces one solution with another, and a deleted one stays
//! in its row.

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::sync::Arc;

use engine::{Canonical, Collection, Move, ScoredSolution};
use rusqlite::{Connection, params};

use super::database::Fault;
use super::lookup::{GameRow, SolutionRow, game_row, puzzle_id};
use super::reverse::ReverseEdit;
use super::rows::{Rows, SolutionEdit};
use super::{
    CollectionId, GameInProgress, Library, ReverseSnapshot, collections, filing, progress,
};
use crate::store::FileError;

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Puzzle(PuzzleChange),
    /// Makes or replaces a collection, whose title is its name. Solutions in its entries are added
    /// to their puzzles, unless they were deleted.
    Collection(CollectionId, Arc<Collection>),
    /// Files a collection that was merely opened, unless one has that `origin` already, even a
    /// removed one. It goes by `name` if it has no title. Its solutions are added as above.
    Shelve {
        origin: String,
        collection: Arc<Collection>,
        name: String,
    },
    /// Takes a collection off the shelf. Its solutions stay.
    RemoveCollection(CollectionId),
    RestoreCollection(CollectionId),
    /// Stores text under a key, for the window to find its place again.
    Memo(String, String),
}

/// Adds a puzzle if it is new, and edits what is stored for it.
#[derive(Clone, Debug)]
pub(crate) struct PuzzleChange {
    puzzle: Arc<Canonical>,
    title: Option<String>,
    author: Option<String>,
    notes: String,
    edits: Vec<(SolutionEdit, SolutionRow)>,
    /// With the script of the game that it is meant to replace.
    game: Option<(GameRow, String)>,
    reverse_edits: Vec<ReverseEdit>,
}

/// What was new to the library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gain {
    pub puzzles: usize,
    /// Solutions and snapshots.
    pub move_lists: usize,
}

impl PuzzleChange {
    /// For `puzzle`, which is the one at `index` in `collection`. That goes by `name` if it has no
    /// title. A new puzzle keeps the entry's words, for the times when it is in no collection.
    pub fn new(puzzle: Arc<Canonical>, collection: &Collection, index: usize, name: &str) -> Self {
        let entry = &collection.entries[index];
        let heading = collection.title.as_deref().unwrap_or(name);
        let title = entry.title.clone().or_else(|| match collection.entries.len() {
            _ if heading.is_empty() => None,
            1 => Some(heading.to_owned()),
            _ => Some(format!("{heading} {}", index + 1)),
        });
        let (author, notes) = (collection.author_of(entry).map(str::to_owned), entry.notes.clone());
        let (edits, game, reverse_edits) = Default::default();
        Self { puzzle, title, author, notes, edits, game, reverse_edits }
    }

    /// Moves that break the rules are never stored.
    pub fn edit(&mut self, edit: SolutionEdit, solution: &ScoredSolution) {
        if solution.illegal.is_none() && !solution.moves.is_empty() {
            let script = self.puzzle.script(&solution.moves);
            self.edits.push((edit, SolutionRow::new(script, solution)));
        }
    }

    /// If the library then holds other moves than the `replaced` ones, as another window may have
    /// played them, they are kept as a snapshot.
    pub fn set_game(&mut self, game: &GameInProgress, replaced: &[Move]) {
        let row = GameRow {
            script: self.puzzle.script(&game.moves),
            undone: game.undone.try_into().unwrap_or(u32::MAX),
            gestures: serde_json::to_string(&game.gestures).expect("numbers always serialize"),
            had_help: game.had_help,
            ending: game.ending.as_ref().and_then(|ending| self.puzzle.ending_script(ending)),
        };
        self.game = Some((row, self.puzzle.script(replaced)));
    }

    /// Adds `snapshot`, or renames or restores the one with its ending.
    pub fn keep_reverse_snapshot(&mut self, snapshot: &ReverseSnapshot) {
        self.reverse_edits.push(ReverseEdit { snapshot: snapshot.clone(), is_deleted: false });
    }

    pub fn delete_reverse_snapshot(&mut self, snapshot: &ReverseSnapshot) {
        self.reverse_edits.push(ReverseEdit { snapshot: snapshot.clone(), is_deleted: true });
    }

    /// The bytes of its moves.
    pub(super) fn size(&self) -> usize {
        self.edits.iter().map(|(_, row)| row.script.len()).sum::<usize>() + self.puzzle.key().len()
    }

    /// The number of solutions and snapshots that it edits.
    pub(super) fn move_lists(&self) -> usize {
        self.edits.len()
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.edits.is_empty() || self.game.is_some() || !self.reverse_edits.is_empty()
    }

    /// The puzzle's row, which is made if need be.
    pub(super) fn puzzle_row(&self, update: &mut Update<'_>) -> Result<i64, Fault> {
        if let Some(id) = puzzle_id(update.connection, &self.puzzle)? {
            return Ok(id);
        }
        update.gain.puzzles += 1;
        let (key, puzzle) = (self.puzzle.key(), self.puzzle.puzzle());
        let board = puzzle.write_state(&puzzle.start(), false);
        let insert = "INSERT INTO puzzle VALUES (NULL, ?, ?, ?, ?, ?)";
        let values = params![key, board, self.title, self.author, self.notes];
        Ok(update.connection.prepare_cached(insert)?.insert(values)?)
    }

    /// A change with no moves stores the puzzle for its own sake.
    pub(super) fn apply(&self, update: &mut Update<'_>) -> Result<(), Fault> {
        let (connection, puzzle) = (update.connection, self.puzzle_row(update)?);
        if !self.has_moves() {
            return progress::keep_in_sight(connection, puzzle);
        }
        update.changed.insert(puzzle);
        let mut shelved = None;
        if let Some((game, replaced)) = &self.game {
            let foreign = self.foreign_game(connection, puzzle, replaced)?;
            shelved = foreign.map(|row| (SolutionEdit::AddIfNew, row));
            let GameRow { script, undone, gestures, had_help, ending } = game;
            let replace = "REPLACE INTO game VALUES (?, ?, ?, ?, ?, ?)";
            let values = params![puzzle, script, undone, gestures, had_help, ending];
            connection.prepare_cached(replace)?.execute(values)?;
        }
        for (edit, row) in shelved.iter().chain(&self.edits) {
            let rows = match update.solutions.entry(puzzle) {
                btree_map::Entry::Occupied(rows) => rows.into_mut(),
                btree_map::Entry::Vacant(place) => place.insert(Rows::read(connection, puzzle)?),
            };
            update.gain.move_lists += usize::from(rows.edit(&self.puzzle, *edit, row)?);
        }
        for edit in &self.reverse_edits {
            edit.apply(connection, puzzle, &self.puzzle)?;
        }
        Ok(())
    }

    /// The stored game, if it has other moves than the `expected` ones.
    fn foreign_game(
        &self,
        connection: &Connection,
        puzzle: i64,
        expected: &str,
    ) -> Result<Option<SolutionRow>, Fault> {
        let Some(row) = game_row(connection, puzzle)? else { return Ok(None) };
        let script = self.puzzle.fitted(&row.script).ok_or(Fault::Damaged)?.into_owned();
        if script == expected {
            return Ok(None);
        }
        let game = row.fitted_to(&self.puzzle)?.shelved(self.puzzle.puzzle());
        Ok((!game.moves.is_empty()).then(|| SolutionRow::new(script, &game)))
    }
}

impl Change {
    /// Makes the `earlier` change needless, if it can. Returns whether it has.
    pub fn supersede(&mut self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Memo(key, _), Self::Memo(earlier, _)) => key == earlier,
            (
                Self::Puzzle(PuzzleChange { puzzle, game: Some((_, replaced)), .. }),
                Self::Puzzle(earlier),
            ) if let (Some((_, first)), []) = (&earlier.game, &earlier.edits[..])
                && earlier.reverse_edits.is_empty()
                && Arc::ptr_eq(puzzle, &earlier.puzzle) =>
            {
                replaced.clone_from(first);
                true
            }
            _ => false,
        }
    }

    fn apply(&self, update: &mut Update<'_>) -> Result<(), Fault> {
        let connection = update.connection;
        match self {
            Self::Puzzle(change) => change.apply(update),
            Self::Collection(id, collection) => collections::replace(update, *id, collection),
            Self::Shelve { origin, collection, name } => {
                filing::shelve(update, origin, collection, name)
            }
            Self::RemoveCollection(id) => collections::set_removed(connection, *id, true),
            Self::RestoreCollection(id) => collections::set_removed(connection, *id, false),
            Self::Memo(key, value) => {
                connection.execute("REPLACE INTO memo VALUES (?, ?)", [key, value])?;
                Ok(())
            }
        }
    }
}

/// One transaction, with what is left to write at its end.
pub(super) struct Update<'a> {
    pub connection: &'a Connection,
    solutions: BTreeMap<i64, Rows>,
    /// The puzzles whose moves have changed.
    changed: BTreeSet<i64>,
    gain: Gain,
}

impl Library {
    /// Makes all of the `changes` or none.
    pub fn apply(&mut self, changes: &[Change]) -> Result<Gain, FileError> {
        self.update(|update| changes.iter().try_for_each(|change| change.apply(update)))
    }

    pub(super) fn update(
        &mut self,
        work: impl FnOnce(&mut Update<'_>) -> Result<(), Fault>,
    ) -> Result<Gain, FileError> {
        self.write(|connection| {
            let (solutions, changed, gain) = Default::default();
            let mut update = Update { connection, solutions, changed, gain };
            work(&mut update)?;
            for (puzzle, rows) in update.solutions {
                rows.write(connection, puzzle)?;
            }
            for puzzle in update.changed {
                progress::refresh(connection, puzzle)?;
            }
            Ok(update.gain)
        })
    }
}
