//! Writing to the library. No change replaces one solution with another, and a deleted one stays
//! in its row.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::{Connection, params};

use super::database::Fault;
use super::lookup::{GameRow, SolutionRow, across_copies, game_row, puzzle_id, solution_rows};
use super::{GameInProgress, Library};
use crate::collection::{Collection, FileError, Provenance, ScoredSolution};
use crate::options::Metric;
use crate::puzzle::{Canonical, Move};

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
    edits: Vec<(Edit, Line)>,
    /// With the script of the game that it is meant to replace.
    game: Option<(GameRow, String)>,
}

/// What to do about a solution or a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    /// Stores it, or restores it if it was deleted.
    Add,
    /// Stores it, unless it was deleted: it stands in a file that was merely opened.
    AddUnlessDeleted,
    Rename,
    Delete,
    /// Removes for good what the program itself stored and has since bettered, unless something
    /// else has been learnt about it meanwhile.
    Withdraw,
}

/// Far smaller than the solution that it is made from.
#[derive(Clone, Debug)]
struct Line {
    script: String,
    solves: bool,
    provenance: Provenance,
}

/// What was new to the library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gain {
    pub puzzles: usize,
    /// Solutions and snapshots.
    pub lines: usize,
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
    pub fn edit(&mut self, edit: Edit, solution: &ScoredSolution) {
        if solution.illegal.is_none() && !solution.moves.is_empty() {
            let (script, solves) = (self.puzzle.script(&solution.moves), solution.solves());
            self.edits
                .push((edit, Line { script, solves, provenance: solution.provenance.clone() }));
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
        self.edits.iter().map(|(_, line)| line.script.len()).sum::<usize>()
            + self.puzzle.key().len()
    }

    fn apply(&self, connection: &Connection, gain: &mut Gain) -> Result<(), Fault> {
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
        if let Some((GameRow { script, undone, gestures, had_help, ending }, replaced)) = &self.game
        {
            self.keep_foreign_game(connection, puzzle, replaced)?;
            let replace = "REPLACE INTO game VALUES (?, ?, ?, ?, ?, ?)";
            let values = params![puzzle, script, undone, gestures, had_help, ending];
            connection.prepare_cached(replace)?.execute(values)?;
        }
        if !self.edits.is_empty() {
            let mut rows = Rows::of(connection, puzzle, &self.puzzle)?;
            for (edit, line) in &self.edits {
                gain.lines += usize::from(rows.edit(*edit, line)?);
            }
        }
        Ok(())
    }

    fn keep_foreign_game(
        &self,
        connection: &Connection,
        puzzle: i64,
        expected: &str,
    ) -> Result<(), Fault> {
        let Some(row) = game_row(connection, puzzle)? else { return Ok(()) };
        let script = self.puzzle.fitted(&row.script).ok_or(Fault::Damaged)?.into_owned();
        if script == expected {
            return Ok(());
        }
        let game = row.fitted_to(&self.puzzle)?.shelved(self.puzzle.puzzle());
        let mut rows = Rows::of(connection, puzzle, &self.puzzle)?;
        if !game.moves.is_empty() && !rows.twins.contains_key(&script) {
            rows.edit(
                Edit::Add,
                &Line { script, solves: game.solves(), provenance: game.provenance },
            )?;
        }
        Ok(())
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
            let mut gain = Gain::default();
            for change in changes {
                match change {
                    Change::Puzzle(change) => change.apply(connection, &mut gain)?,
                    Change::Memo(key, value) => {
                        connection.execute("REPLACE INTO memo VALUES (?, ?)", [key, value])?;
                    }
                }
            }
            Ok(gain)
        })
    }
}

/// The solutions of one puzzle during a transaction.
struct Rows<'a> {
    connection: &'a Connection,
    puzzle: i64,
    /// By their scripts on the copy at hand. Rows from several copies may fit it alike.
    twins: HashMap<String, Vec<SolutionRow>>,
    last_deletion: i64,
}

impl<'a> Rows<'a> {
    fn of(connection: &'a Connection, puzzle: i64, copy: &Canonical) -> Result<Self, Fault> {
        let mut rows = Self { connection, puzzle, twins: HashMap::new(), last_deletion: 0 };
        for row in solution_rows(connection, puzzle)? {
            rows.last_deletion = rows.last_deletion.max(row.deleted.unwrap_or(0));
            let script = copy.fitted(&row.script).ok_or(Fault::Damaged)?.into_owned();
            rows.twins.entry(script).or_default().push(row);
        }
        Ok(rows)
    }

    /// Returns whether the library has gained the line.
    fn edit(&mut self, edit: Edit, line: &Line) -> Result<bool, Fault> {
        let (connection, twins) =
            (self.connection, self.twins.entry(line.script.clone()).or_default());
        if edit == Edit::Withdraw {
            for row in twins.extract_if(.., |row| row.provenance == line.provenance) {
                connection.execute("DELETE FROM solution WHERE id = ?", [row.id])?;
            }
            return Ok(false);
        }
        let was_kept = twins.iter().any(|row| row.deleted.is_none());
        let deleted = match edit {
            Edit::Delete => Some(self.last_deletion + 1),
            Edit::AddUnlessDeleted if !was_kept && !twins.is_empty() => return Ok(false),
            _ => None,
        };
        self.last_deletion = self.last_deletion.max(deleted.unwrap_or(0));
        for row in twins.iter_mut() {
            let before = (row.provenance.clone(), row.deleted);
            if edit == Edit::Rename {
                row.provenance.name.clone_from(&line.provenance.name);
            }
            row.provenance
                .absorb(&across_copies(line.provenance.clone(), row.script == line.script));
            row.deleted = deleted;
            if (&row.provenance, row.deleted) != (&before.0, before.1) {
                store(connection, Some(row.id), self.puzzle, row)?;
            }
        }
        // A proof of the fewest moves needs a row with its own opening walk.
        let needs_own_row = line.provenance.optimal == Some(Metric::Moves);
        if !twins.iter().any(|row| !needs_own_row || row.script == line.script) {
            let Line { script, solves, provenance } = line.clone();
            let row = twins.push_mut(SolutionRow { id: 0, solves, deleted, provenance, script });
            row.id = store(connection, None, self.puzzle, row)?;
        }
        Ok(!was_kept && deleted.is_none())
    }
}

/// Writes `row` under `id`, or under a new one, which it returns.
fn store(
    connection: &Connection,
    id: Option<i64>,
    puzzle: i64,
    row: &SolutionRow,
) -> Result<i64, Fault> {
    let SolutionRow { solves, deleted, provenance, script, .. } = row;
    let Provenance { name, origin, optimal, date, notes } = provenance;
    let (origin, optimal) = (origin.to_string(), optimal.map(Metric::name));
    let date = date.map(u64::cast_signed);
    let replace = "REPLACE INTO solution VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    let values = params![id, puzzle, solves, deleted, name, origin, optimal, date, notes, script];
    Ok(connection.prepare_cached(replace)?.insert(values)?)
}
