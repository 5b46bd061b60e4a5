//! Writing to the library. No change replaces one solution with another, and a deleted one stays
//! in its row.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use engine::{Canonical, Collection, Move, ScoredSolution};
use rusqlite::{Connection, params};

use super::database::Fault;
use super::lookup::{GameRow, SolutionRow, game_row, puzzle_id};
use super::rows::{Rows, SolutionEdit};
use super::{GameInProgress, Library};
use crate::store::FileError;

/// The line among a puzzle's notes that names the collection in which it was first seen.
const COLLECTION_KEY: &str = "Collection: ";

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Puzzle(PuzzleChange),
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
    /// title.
    pub fn new(puzzle: Arc<Canonical>, collection: &Collection, index: usize, name: &str) -> Self {
        let entry = &collection.entries[index];
        let (mut title, mut notes) = (entry.title.clone(), entry.notes.clone());
        if collection.is_lone_board() {
            title.get_or_insert(name.to_owned());
        } else if home_collection(&notes).is_none() {
            let heading = collection.title.as_deref().unwrap_or(name);
            notes = format!("{COLLECTION_KEY}{heading}\n{notes}").trim_end().to_owned();
            title.get_or_insert((index + 1).to_string());
        }
        let author = collection.author_of(entry).map(str::to_owned);
        Self { puzzle, title, author, notes, edits: Vec::new(), game: None }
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

    /// The bytes of its moves.
    pub fn size(&self) -> usize {
        self.edits.iter().map(|(_, row)| row.script.len()).sum::<usize>() + self.puzzle.key().len()
    }

    fn apply(
        &self,
        connection: &Connection,
        edited: &mut BTreeMap<i64, Rows>,
        gain: &mut Gain,
    ) -> Result<(), Fault> {
        let puzzle = match puzzle_id(connection, &self.puzzle)? {
            Some(id) => id,
            None => {
                gain.puzzles += 1;
                let (key, puzzle) = (self.puzzle.key(), self.puzzle.puzzle());
                let board = puzzle.write_state(&puzzle.start(), false);
                let insert = "INSERT INTO puzzle VALUES (NULL, ?, ?, ?, ?, ?)";
                let values = params![key, board, self.title, self.author, self.notes];
                connection.prepare_cached(insert)?.insert(values)?
            }
        };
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
            let rows = match edited.entry(puzzle) {
                Entry::Occupied(rows) => rows.into_mut(),
                Entry::Vacant(place) => place.insert(Rows::read(connection, puzzle)?),
            };
            gain.move_lists += usize::from(rows.edit(&self.puzzle, *edit, row)?);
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

/// The collection that a puzzle with these `notes` came from.
pub(crate) fn home_collection(notes: &str) -> Option<&str> {
    notes.lines().find_map(|line| line.strip_prefix(COLLECTION_KEY))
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
                && Arc::ptr_eq(puzzle, &earlier.puzzle) =>
            {
                replaced.clone_from(first);
                true
            }
            _ => false,
        }
    }
}

impl Library {
    /// Makes all of the `changes` or none.
    pub fn apply(&mut self, changes: &[Change]) -> Result<Gain, FileError> {
        self.write(|connection| {
            let (mut gain, mut edited) = (Gain::default(), BTreeMap::new());
            for change in changes {
                match change {
                    Change::Puzzle(change) => change.apply(connection, &mut edited, &mut gain)?,
                    Change::Memo(key, value) => {
                        connection.execute("REPLACE INTO memo VALUES (?, ?)", [key, value])?;
                    }
                }
            }
            for (puzzle, rows) in edited {
                rows.write(connection, puzzle)?;
            }
            Ok(gain)
        })
    }
}
