//! Snapshots of reverse play.

use engine::{Canonical, Ending};
use rusqlite::{Connection, params};

use super::database::Fault;

/// A position that was reached by pulling boxes off the goals, with the way back to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ReverseSnapshot {
    pub name: Option<String>,
    /// In seconds since 1970.
    pub date: Option<u64>,
    pub ending: Ending,
}

/// What the row with the snapshot's ending is to say.
#[derive(Clone, Debug)]
pub(super) struct ReverseEdit {
    pub snapshot: ReverseSnapshot,
    pub is_deleted: bool,
}

struct Row {
    id: i64,
    is_deleted: bool,
    snapshot: ReverseSnapshot,
}

/// Those of `puzzle` that are not deleted, fitted to `copy`.
pub(super) fn snapshots(
    connection: &Connection,
    puzzle: i64,
    copy: &Canonical,
) -> Result<Vec<ReverseSnapshot>, Fault> {
    let kept = rows(connection, puzzle, copy)?.into_iter().filter(|row| !row.is_deleted);
    Ok(kept.map(|row| row.snapshot).collect())
}

fn rows(connection: &Connection, puzzle: i64, copy: &Canonical) -> Result<Vec<Row>, Fault> {
    let mut statement = connection.prepare_cached(
        "SELECT id, is_deleted, name, date, ending FROM reverse_snapshot WHERE puzzle = ? ORDER BY id",
    )?;
    let rows = statement.query_and_then([puzzle], |row| {
        let (id, is_deleted, name, date, script): (_, _, _, Option<i64>, String) =
            row.try_into()?;
        let (date, ending) =
            (date.map(i64::cast_unsigned), copy.ending(&script).ok_or(Fault::Damaged)?);
        Ok(Row { id, is_deleted, snapshot: ReverseSnapshot { name, date, ending } })
    })?;
    rows.collect()
}

impl ReverseEdit {
    /// An ending that does not solve `copy` is never stored.
    pub fn apply(
        &self,
        connection: &Connection,
        puzzle: i64,
        copy: &Canonical,
    ) -> Result<(), Fault> {
        let ReverseSnapshot { name, date, ending } = &self.snapshot;
        let script = copy.ending_script(ending).filter(|script| copy.ending(script).is_some());
        let Some(script) = script else { return Ok(()) };
        // Each copy lists the boxes in its own order, so equal endings can differ in their scripts.
        let rows = rows(connection, puzzle, copy)?;
        let twin = rows.iter().find(|row| row.snapshot.ending == *ending);
        let date = twin.and_then(|row| row.snapshot.date).or(*date).map(u64::cast_signed);
        let values = params![twin.map(|row| row.id), puzzle, self.is_deleted, name, date, script];
        connection.execute("REPLACE INTO reverse_snapshot VALUES (?, ?, ?, ?, ?, ?)", values)?;
        Ok(())
    }
}
