//! From schema 1 to schema 2. The file is first copied, and then changed in one transaction, so a
//! kill at any point leaves a whole library of one schema or the other.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use engine::{Describe, Message};
use rusqlite::{Connection, OptionalExtension};
use serde_json::{Value, json};

use super::collections::CollectionRow;
use super::database::{Fault, begin_writing, check_pages, version};
use super::levels::LevelRow;
use super::progress::LOOSE_PUZZLES;
use super::schema::{SHELF_TABLES, VERSION};
use super::{CollectionId, bundle, natural_key, progress};
use crate::store::file;

/// Schema 1 named a collection with no title after its file, with an ending such as these.
const FILE_ENDINGS: [&str; 5] = ["sok", "xsb", "slc", "txt", "json"];

/// The memo in which the window kept its place in the one list of all puzzles.
const FLAT_LIST: &str = r#""library""#;

/// Where the library at `path` is kept as it was before the migration.
pub(super) fn copy_path(path: &Path) -> PathBuf {
    path.with_added_extension("schema-1")
}

/// Migrates the library at `path`, and calls `after_step` between each two steps.
pub(super) fn run(
    connection: &Connection,
    path: &Path,
    after_step: &mut dyn FnMut(),
) -> Result<(), Fault> {
    let transaction = begin_writing(connection)?;
    // Another program may have done it while this one waited for the lock.
    if version(&transaction)? == Some(VERSION) {
        return Ok(());
    }
    check_pages(&transaction)?;
    after_step();
    keep_copy(path, after_step)?;
    after_step();
    transaction.execute_batch(SHELF_TABLES)?;
    after_step();
    for (heading, levels) in sort_out_puzzles(&transaction)? {
        after_step();
        make_collection(&transaction, heading, levels)?;
    }
    after_step();
    move_place(&transaction)?;
    after_step();
    transaction.pragma_update(None, "user_version", VERSION)?;
    after_step();
    transaction.commit()?;
    after_step();
    Ok(())
}

/// The copy gets its name only when it is whole.
fn keep_copy(path: &Path, after_step: &mut dyn FnMut()) -> Result<(), Fault> {
    let failure = |cause: Message| {
        let file = file::name(&copy_path(path));
        Fault::Other(message!(
            "it could not be copied to {file} before its upgrade: {cause}",
            file,
            cause
        ))
    };
    let path = std::path::absolute(path).map_err(|error| failure(error.describe()))?;
    let partial = copy_path(&path).with_added_extension("partial");
    // An earlier try may have been killed.
    fs::remove_file(&partial).ok();
    let copied = copy_by_sqlite(&path, &partial)
        .map_err(|error| error.to_string().describe())
        .and_then(|()| {
            after_step();
            fs::rename(&partial, copy_path(&path)).map_err(|error| error.describe())
        });
    copied.inspect_err(|_| _ = fs::remove_file(&partial)).map_err(failure)
}

/// SQLite cannot copy within a transaction, so this takes a second connection while the first keeps its lock.
fn copy_by_sqlite(from: &Path, to: &Path) -> rusqlite::Result<()> {
    let name = to.as_os_str().as_encoded_bytes();
    Connection::open(from)?.execute("VACUUM INTO CAST(? AS TEXT)", [name])?;
    // So that it works as it did, if it is put back in the library's place.
    Connection::open(to)?.pragma_update(None, "journal_mode", "WAL")
}

/// Sums up each puzzle's progress, and takes from its notes the heading of its collection. Returns
/// each heading with its levels, both in the order of their arrival.
fn sort_out_puzzles(connection: &Connection) -> Result<Vec<(String, Vec<LevelRow>)>, Fault> {
    let mut statement =
        connection.prepare("SELECT id, board, title, author, notes FROM puzzle ORDER BY id")?;
    let puzzles = statement.query_map([], |row| {
        let (id, board, title, author, notes) = row.try_into()?;
        Ok((id, LevelRow { puzzle: Some(id), board, title, author, notes, ..LevelRow::default() }))
    })?;
    let (mut collections, mut places) = (Vec::new(), HashMap::new());
    for (id, mut level) in puzzles.collect::<Result<Vec<_>, _>>()? {
        progress::refresh(connection, id)?;
        let Some(heading) = bundle::take_home(&mut level.notes) else {
            progress::keep_in_sight(connection, id)?;
            continue;
        };
        connection
            .prepare_cached("UPDATE puzzle SET notes = ? WHERE id = ?")?
            .execute((&level.notes, id))?;
        let place = *places.entry(heading.clone()).or_insert(collections.len());
        if place == collections.len() {
            collections.push((heading, Vec::new()));
        }
        collections[place].1.push(level);
    }
    Ok(collections)
}

fn make_collection(
    connection: &Connection,
    heading: String,
    mut levels: Vec<LevelRow>,
) -> Result<(), Fault> {
    // Levels arrived as they were played, which need not have been in order.
    if are_numbered(&levels) {
        levels.sort_by_cached_key(|level| natural_key(level.title.as_deref().unwrap_or_default()));
    }
    let mut row = CollectionRow::new(CollectionId::new());
    if levels.iter().all(|level| level.author == levels[0].author) {
        levels.iter_mut().for_each(|level| row.author = level.author.take());
    }
    row.name = match heading.rsplit_once('.') {
        Some((stem, ending))
            if !stem.is_empty() && FILE_ENDINGS.contains(&&*ending.to_lowercase()) =>
        {
            stem.to_owned()
        }
        _ => heading.clone(),
    };
    row.file_heading = Some(heading);
    row.write(connection, &levels).map(drop)
}

/// Whether the titles differ from each other in their numbers, and in nothing else. A level with no
/// title was given its number as one.
fn are_numbered(levels: &[LevelRow]) -> bool {
    let titles: HashSet<&str> = levels.iter().filter_map(|level| level.title.as_deref()).collect();
    let words: HashSet<String> =
        titles.iter().map(|title| title.replace(|it: char| it.is_ascii_digit(), "")).collect();
    titles.len() == levels.len() && words.len() == 1
}

/// Turns the window's place in the list of all puzzles into a place in that puzzle's collection.
fn move_place(connection: &Connection) -> Result<(), Fault> {
    let query = "SELECT value FROM memo WHERE key = ?";
    let memo: Option<String> =
        connection.query_row(query, [FLAT_LIST], |row| row.get(0)).optional()?;
    let Some(mut place) = memo.and_then(|text| serde_json::from_str::<Value>(&text).ok()) else {
        return Ok(());
    };
    let Some(index) = place["level"].as_i64() else { return Ok(()) };
    let Some((id, position)) = new_position(connection, index)? else { return Ok(()) };
    place["level"] = position.into();
    let key = json!({ "collection": id }).to_string();
    let update = "UPDATE memo SET key = ?, value = ? WHERE key = ?";
    connection.execute(update, [&key, &place.to_string(), FLAT_LIST])?;
    let update = "UPDATE memo SET value = ? WHERE key = 'last source' AND value = ?";
    connection.execute(update, [&key, FLAT_LIST])?;
    Ok(())
}

/// Where the puzzle is now that had this `index` among all puzzles.
fn new_position(connection: &Connection, index: i64) -> Result<Option<(CollectionId, i64)>, Fault> {
    let query = format!(
        "SELECT collection.id, coalesce(position, (SELECT count(*) FROM ({LOOSE_PUZZLES}) WHERE puzzle < chosen.id))
         FROM (SELECT id FROM puzzle ORDER BY id LIMIT 1 OFFSET ?) AS chosen
         LEFT JOIN level ON puzzle = chosen.id
         LEFT JOIN collection ON number = collection"
    );
    let found = connection
        .query_row(&query, [index], |row| <(Option<i64>, i64)>::try_from(row))
        .optional()?;
    Ok(found.map(|(id, position)| (id.map_or(CollectionId::LOOSE, CollectionId), position)))
}
