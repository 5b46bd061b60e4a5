//! Reading a puzzle's moves, and memos, from the library.

use std::ops::Range;

use engine::{Canonical, Metric, Origin, Provenance, ScoredSolution};
use rusqlite::{Connection, OptionalExtension};

use super::database::Fault;
use super::record::RecordSummary;
use super::{GameInProgress, Library, Record, reverse};
use crate::store::FileError;

/// A row of the table `solution`: a solution or a snapshot. It is far smaller than its moves.
#[derive(Clone, Debug)]
pub(super) struct SolutionRow {
    /// None until it is written.
    pub id: Option<i64>,
    pub solves: bool,
    pub deleted: Option<i64>,
    pub provenance: Provenance,
    pub script: String,
}

impl SolutionRow {
    pub fn new(script: String, solution: &ScoredSolution) -> Self {
        let provenance = solution.provenance.clone();
        Self { id: None, solves: solution.solves(), deleted: None, provenance, script }
    }
}

/// A row of the table `game`.
#[derive(Clone, Debug)]
pub(super) struct GameRow {
    pub script: String,
    pub undone: u32,
    /// As JSON.
    pub gestures: String,
    pub had_help: bool,
    pub ending: Option<String>,
}

impl Library {
    /// Everything that is stored for `puzzle`, fitted to it and replayed.
    pub fn record(&self, puzzle: &Canonical) -> Result<Record, FileError> {
        self.read(|connection| {
            let Some(id) = puzzle_id(connection, puzzle)? else { return Ok(Record::default()) };
            let game = game_row(connection, id)?.map(|row| row.fitted_to(puzzle)).transpose()?;
            let reverse_snapshots = reverse::snapshots(connection, id, puzzle)?;
            let mut record =
                Record { game: game.unwrap_or_default(), reverse_snapshots, ..Record::default() };
            let mut rows = solution_rows(connection, id)?;
            rows.sort_by_key(|row| row.deleted);
            for row in rows {
                let moves = puzzle.moves(&row.script).ok_or(Fault::Damaged)?;
                let provenance = across_copies(row.provenance, puzzle.starts_here(&row.script));
                let solution = ScoredSolution::new(puzzle.puzzle(), &moves, provenance);
                match row.deleted {
                    _ if solution.illegal.is_some() => return Err(Fault::Damaged),
                    Some(_) => record.deleted.push(solution),
                    None => _ = record.solutions.keep(solution),
                }
            }
            for deleted in &record.deleted {
                record.solutions.check_proofs_against(deleted.score);
            }
            Ok(record)
        })
    }

    /// Quicker than a [`record`](Self::record), since it replays nothing.
    pub fn summary(&self, puzzle: &Canonical) -> Result<RecordSummary, FileError> {
        self.read(|connection| {
            let Some(id) = puzzle_id(connection, puzzle)? else {
                return Ok(RecordSummary::default());
            };
            let length = |script: &str| puzzle.length(script).ok_or(Fault::Damaged);
            let game = game_row(connection, id)?.map(|row| length(&row.script)).transpose()?;
            let is_begun = game.is_some_and(|(moves, _)| moves > 0);
            let mut summary = RecordSummary { is_begun, ..RecordSummary::default() };
            for row in solution_rows(connection, id)? {
                if row.solves && row.deleted.is_none() {
                    summary.count(length(&row.script)?, row.provenance.origin.credit());
                }
            }
            Ok(summary)
        })
    }

    /// Whether no puzzle is a rotation board, whose text is JSON.
    pub fn has_only_levels(&self) -> Result<bool, FileError> {
        let query = "SELECT NOT EXISTS (SELECT 1 FROM puzzle WHERE board LIKE '{%')";
        self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))
    }

    /// What [`Change::Memo`](super::Change::Memo) has stored under `key`.
    pub fn memo(&self, key: &str) -> Result<Option<String>, FileError> {
        let query = "SELECT value FROM memo WHERE key = ?";
        self.read(|connection| {
            Ok(connection.query_row(query, [key], |row| row.get(0)).optional()?)
        })
    }
}

/// What still holds for a solution on another copy of its level. With another opening walk, its
/// moves may no longer be the fewest.
pub(crate) fn across_copies(mut provenance: Provenance, has_same_start: bool) -> Provenance {
    provenance.retain_proofs(|metric| metric != Metric::Moves || has_same_start);
    provenance
}

pub(super) fn puzzle_id(connection: &Connection, puzzle: &Canonical) -> Result<Option<i64>, Fault> {
    let mut statement = connection.prepare_cached("SELECT id FROM puzzle WHERE key = ?")?;
    Ok(statement.query_row([puzzle.key()], |row| row.get(0)).optional()?)
}

pub(super) fn solution_rows(
    connection: &Connection,
    puzzle: i64,
) -> Result<Vec<SolutionRow>, Fault> {
    let mut statement = connection.prepare_cached(
        "SELECT id, solves, deleted, name, origin, optimal, date, notes, script
         FROM solution WHERE puzzle = ? ORDER BY id",
    )?;
    let rows = statement.query_and_then([puzzle], |row| {
        let (origin, optimal, date): (String, Option<String>, Option<i64>);
        let (id, solves, deleted, name, notes, script);
        (id, solves, deleted, name, origin, optimal, date, notes, script) = row.try_into()?;
        let origin = Origin::read(&origin).ok_or(Fault::Damaged)?;
        let date = date.map(i64::cast_unsigned);
        let mut provenance = Provenance { name, date, notes, ..origin.into() };
        provenance
            .add_proofs(optimal.iter().flat_map(|it| it.split(' ')).filter_map(Metric::from_name));
        Ok(SolutionRow { id, solves, deleted, provenance, script })
    })?;
    rows.collect()
}

pub(super) fn game_row(connection: &Connection, puzzle: i64) -> Result<Option<GameRow>, Fault> {
    let mut statement = connection.prepare_cached(
        "SELECT script, undone, gestures, had_help, ending FROM game WHERE puzzle = ?",
    )?;
    let row = statement.query_row([puzzle], |row| {
        let (script, undone, gestures, had_help, ending) = row.try_into()?;
        Ok(GameRow { script, undone, gestures, had_help, ending })
    });
    Ok(row.optional()?)
}

impl GameRow {
    pub(super) fn fitted_to(self, puzzle: &Canonical) -> Result<GameInProgress, Fault> {
        let moves = puzzle.moves(&self.script).filter(|moves| puzzle.puzzle().score(moves).is_ok());
        let moves = moves.ok_or(Fault::Damaged)?;
        let mut gestures: Vec<Range<usize>> =
            serde_json::from_str(&self.gestures).map_err(|_| Fault::Damaged)?;
        // Another opening walk has shifted the moves.
        gestures.retain(|run| puzzle.starts_here(&self.script) && run.end <= moves.len());
        let ending = self.ending.map(|script| puzzle.ending(&script).ok_or(Fault::Damaged));
        let undone = moves.len().min(self.undone as usize);
        let had_help = self.had_help;
        Ok(GameInProgress { moves, undone, gestures, had_help, ending: ending.transpose()? })
    }
}
