//! The table `progress`, which lets the shelf count solved levels without reading any solution.
//! A puzzle that has a row there and is in no collection is loose.

use rusqlite::Connection;

use super::database::Fault;

/// A game with no moves has an empty script, or one that ends with the space after its square.
const SUM_UP: &str = "
    INSERT INTO progress
    SELECT ?1, max(solves), max(solves AND origin IN ('played', 'played with help'))
    FROM (
        SELECT solves, origin FROM solution WHERE puzzle = ?1 AND deleted IS NULL
        UNION ALL
        SELECT 0, '' FROM game WHERE puzzle = ?1 AND (script GLOB '*[^ ]' OR ending IS NOT NULL)
        UNION ALL
        SELECT 0, '' FROM reverse_snapshot WHERE puzzle = ?1 AND NOT is_deleted
    )
    HAVING count(*) > 0";

/// Selects the loose puzzles. Both sides are read in order from an index, and merged.
pub(super) const LOOSE_PUZZLES: &str =
    "SELECT puzzle FROM progress EXCEPT SELECT puzzle FROM level ORDER BY 1";

/// Brings the row of `puzzle` up to date with its solutions, snapshots and game.
pub(super) fn refresh(connection: &Connection, puzzle: i64) -> Result<(), Fault> {
    connection.prepare_cached("DELETE FROM progress WHERE puzzle = ?")?.execute([puzzle])?;
    connection.prepare_cached(SUM_UP)?.execute([puzzle])?;
    Ok(())
}

/// Lists `puzzle` among the loose ones while it is in no collection, though it may have no moves.
pub(super) fn keep_in_sight(connection: &Connection, puzzle: i64) -> Result<(), Fault> {
    let insert = "INSERT OR IGNORE INTO progress VALUES (?, 0, 0)";
    connection.prepare_cached(insert)?.execute([puzzle])?;
    Ok(())
}
