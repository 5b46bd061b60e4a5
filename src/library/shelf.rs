//! Reading the collections: their list with the user's progress, and the levels of one.

use std::collections::{HashMap, HashSet};

use engine::{Collection, Entry, Puzzle};
use rusqlite::Connection;

use super::collections::{self, CollectionRow};
use super::database::Fault;
use super::progress::LOOSE_PUZZLES;
use super::{CollectionId, Found, Library, search};
use crate::store::FileError;

pub(super) const COUNT_LEVELS: &str = "
    SELECT count(*), sum(is_solved), sum(is_solved_by_me)
    FROM level LEFT JOIN progress USING (puzzle) WHERE collection = ?";

const PUZZLES_ON_THE_SHELF: &str =
    "SELECT puzzle FROM level JOIN collection ON number = collection WHERE NOT is_removed";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CollectionSummary {
    pub id: CollectionId,
    /// No other has the same: later collections with one title get `(2)`, `(3)` and so on after it.
    pub name: String,
    pub author: Option<String>,
    /// With the invalid ones.
    pub levels: usize,
    pub solved: usize,
    /// Those with a solution that the user played, or imported as their own.
    pub solved_by_me: usize,
}

/// A collection on the shelf, before its levels are looked at.
pub(super) struct Header {
    pub number: i64,
    pub id: CollectionId,
    /// As in a [`CollectionSummary`].
    pub name: String,
    pub author: Option<String>,
    /// The first line of its notes, where many files name their author.
    pub byline: String,
}

impl Library {
    /// Sorted by name. The [loose](CollectionId::LOOSE) puzzles come last, if there are any.
    pub fn collections(&self) -> Result<Vec<CollectionSummary>, FileError> {
        self.read(|connection| {
            let mut summaries = Vec::new();
            for Header { number, id, name, author, .. } in headers_by_name(connection)? {
                let counts =
                    connection.prepare_cached(COUNT_LEVELS)?.query_row([number], counts)?;
                summaries.push(CollectionSummary { id, name, author, ..counts });
            }
            let query = format!(
                "SELECT count(*), sum(is_solved), sum(is_solved_by_me)
                 FROM progress WHERE puzzle IN ({LOOSE_PUZZLES})"
            );
            summaries
                .extend(Some(connection.query_row(&query, [], counts)?).filter(|it| it.levels > 0));
            Ok(summaries)
        })
    }

    /// The collection `id`, unless it is not on the shelf. Its title is its name, and it may have no
    /// entries. They hold only the move lists that cannot be replayed: the rest are in the
    /// [`record`](Self::record) of each puzzle.
    pub fn collection(&self, id: CollectionId) -> Result<Option<Collection>, FileError> {
        self.read(|connection| {
            if id == CollectionId::LOOSE {
                let entries = puzzles_where(connection, &format!("id IN ({LOOSE_PUZZLES})"))?;
                return Ok(Some(collections::of_entries(entries)));
            }
            let row = CollectionRow::with_id(connection, id)?.filter(|row| !row.is_removed);
            row.map(|row| row.into_collection(connection)).transpose()
        })
    }

    /// The collection on the shelf that was imported or shelved from `origin`.
    pub fn collection_from(&self, origin: &str) -> Result<Option<CollectionId>, FileError> {
        let row = self.read(|connection| CollectionRow::with_origin(connection, origin))?;
        Ok(row.filter(|row| !row.is_removed).map(|row| row.id))
    }

    /// The first levels, in the order of the shelf, that have each word of `text` in their title or
    /// author or in their collection's name or author. Blank text finds nothing.
    pub fn search(&self, text: &str, limit: usize) -> Result<Vec<Found>, FileError> {
        self.read(|connection| search::find(connection, text, limit))
    }

    /// Each puzzle that is on the shelf or has moves, once and in the order of arrival. It has the
    /// words of the copy that came first, and no solutions.
    pub fn all_puzzles(&self) -> Result<Collection, FileError> {
        let condition = format!("id IN (SELECT puzzle FROM progress UNION {PUZZLES_ON_THE_SHELF})");
        self.read(|connection| puzzles_where(connection, &condition).map(Collection::archive))
    }
}

/// The summary of the loose puzzles, if they have the counts in `row`.
fn counts(row: &rusqlite::Row<'_>) -> rusqlite::Result<CollectionSummary> {
    let count = |column| row.get(column).map(|sum: Option<u32>| sum.unwrap_or(0) as usize);
    let (levels, solved, solved_by_me) = (count(0)?, count(1)?, count(2)?);
    let (id, name) = (CollectionId::LOOSE, String::new());
    Ok(CollectionSummary { id, name, author: None, levels, solved, solved_by_me })
}

/// The collections on the shelf, in the order of their arrival.
pub(super) fn headers(connection: &Connection) -> Result<Vec<Header>, Fault> {
    let query = "SELECT number, id, name, author, substr(notes, 1, 200) FROM collection
                 WHERE NOT is_removed ORDER BY number";
    let mut statement = connection.prepare_cached(query)?;
    let headers = statement.query_map([], |row| {
        let (number, id, name, author, notes): (_, _, _, _, String) = row.try_into()?;
        let byline = notes.lines().next().unwrap_or_default().to_owned();
        Ok(Header { number, id: CollectionId(id), name, author, byline })
    })?;
    let mut headers = headers.collect::<Result<Vec<_>, _>>()?;
    let mut taken = HashSet::new();
    let namesakes: Vec<_> =
        headers.iter_mut().filter(|header| !taken.insert(header.name.clone())).collect();
    let mut last_counts = HashMap::new();
    for header in namesakes {
        let count = last_counts.entry(header.name.clone()).or_insert(1);
        header.name = loop {
            *count += 1;
            let name = format!("{} ({count})", header.name);
            if taken.insert(name.clone()) {
                break name;
            }
        };
    }
    Ok(headers)
}

pub(super) fn headers_by_name(connection: &Connection) -> Result<Vec<Header>, Fault> {
    let mut headers = headers(connection)?;
    headers.sort_by_cached_key(|header| natural_key(&header.name));
    Ok(headers)
}

/// The puzzles with moves that no collection on the shelf has: the loose ones, and those of removed
/// collections.
pub(super) fn puzzles_off_the_shelf(connection: &Connection) -> Result<Vec<Entry>, Fault> {
    puzzles_where(
        connection,
        &format!("id IN (SELECT puzzle FROM progress EXCEPT {PUZZLES_ON_THE_SHELF})"),
    )
}

fn puzzles_where(connection: &Connection, condition: &str) -> Result<Vec<Entry>, Fault> {
    let query =
        format!("SELECT board, title, author, notes FROM puzzle WHERE {condition} ORDER BY id");
    let mut statement = connection.prepare(&query)?;
    let entries = statement.query_and_then([], |row| {
        let (board, title, author, notes): (String, _, _, _) = row.try_into()?;
        let puzzle = Puzzle::read_state(&board).ok_or(Fault::Damaged)?;
        Ok(Entry { title, author, notes, ..Entry::new(puzzle) })
    })?;
    entries.collect()
}

/// Sorts "Hall 9" before "hall 10".
pub(crate) fn natural_key(name: &str) -> impl Ord + use<> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| match run[0].is_ascii_digit() {
        true => {
            let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (digits.len(), digits)
        }
        false => (usize::MAX, run.to_vec()),
    };
    runs.map(key).collect::<Vec<_>>()
}
