//! Giving a file its place on the shelf: finding the collection that it already is, if any, and
//! bringing that up to date without undoing what the user has done to it.

use std::collections::HashSet;
use std::path::Path;

use engine::Collection;
use engine::reading::one_line;
use rusqlite::Connection;

use super::CollectionId;
use super::collections::{self, CollectionRow};
use super::database::Fault;
use super::levels::{Intake, LevelRow, LevelsByBoard, NewLevel};
use super::update::Update;
use crate::store::file;

/// The key under which the library knows the file or folder at `path`. Any key that is no absolute
/// path, such as a sample's name, is an origin too.
pub(crate) fn origin_of_file(path: &Path) -> String {
    let path =
        path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or(path.to_owned());
    path.to_str().map_or_else(|| format!("{path:?}"), str::to_owned)
}

/// The name of a collection whose file gives it no title.
pub(crate) fn name_of_file(path: &Path) -> String {
    one_line(&path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy())
}

/// What a file says about itself.
#[derive(Default)]
pub(super) struct FileHeader {
    /// None for a stream, and for one of the collections in a bundle.
    pub origin: Option<String>,
    pub title: Option<String>,
    /// What it goes by if it has no title.
    pub name: String,
    pub author: Option<String>,
    pub notes: String,
}

/// How a file stands to the collection that was found for it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kinship {
    /// It is the collection's own file, perhaps in another place.
    Own,
    /// It is equal to the collection or its file, and may go its own way later.
    Copy,
    /// It has the heading and most of the levels of a collection that has lost its file.
    Likely,
}

impl FileHeader {
    pub fn of(collection: &Collection, origin: Option<String>, name: String) -> Self {
        let Collection { title, author, notes, .. } = collection;
        Self { origin, title: title.clone(), name, author: author.clone(), notes: notes.clone() }
    }

    fn heading(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.name)
    }

    /// Makes or updates the collection that has this header and `levels`. The `siblings` came in
    /// with it as other collections, so it is no later version of theirs.
    pub fn file(
        &self,
        update: &mut Update<'_>,
        levels: &[NewLevel],
        siblings: &[CollectionId],
    ) -> Result<CollectionId, Fault> {
        let connection = update.connection;
        let levels = levels.iter().map(|new| new.row(update)).collect::<Result<Vec<_>, _>>()?;
        let (title, author) = (self.title.as_deref(), self.author.as_deref());
        let digest = collections::digest(title, author, &self.notes, &levels);
        let (mut row, kinship) = if let Some(row) = self.own_collection(connection, &levels)? {
            (row, Kinship::Own)
        } else if let Some(equal) = equal_collection(connection, digest)? {
            equal
        } else if let Some(row) = self.likely_collection(connection, &levels, siblings)? {
            (row, Kinship::Likely)
        } else {
            (CollectionRow::new(CollectionId::new()), Kinship::Own)
        };
        let former = row.levels(connection)?;
        let levels = if kinship == Kinship::Copy || row.file_digest == Some(digest) {
            with_flaws_of(&levels, former, kinship)
        } else {
            self.update_header(&mut row, digest);
            with_users_work(levels, &former, kinship)
        };
        if kinship != Kinship::Copy {
            row.origin = self.origin.clone().or(row.origin);
        }
        let number = row.write(connection, &levels)?;
        if let Some(origin) = &self.origin {
            connection
                .prepare_cached("REPLACE INTO origin VALUES (?, ?)")?
                .execute((origin, number))?;
        }
        Ok(row.id)
    }

    /// The collection that follows this file. If they share neither their heading nor a level,
    /// another file has merely been saved under the same name.
    fn own_collection(
        &self,
        connection: &Connection,
        levels: &[LevelRow],
    ) -> Result<Option<CollectionRow>, Fault> {
        let Some(origin) = &self.origin else { return Ok(None) };
        let Some(row) = CollectionRow::with_origin(connection, origin)? else { return Ok(None) };
        let follows_it = row.origin == self.origin || has_lost_its_file(&row);
        let is_related = row.file_heading.as_deref() == Some(self.heading())
            || !puzzles_of(&row.levels(connection)?).is_disjoint(&puzzles_of(levels));
        Ok((follows_it && is_related).then_some(row))
    }

    /// Of the collections with this heading that have lost their files, the one that shares the
    /// most levels with this file. That must be more than half of those that its own file gave it.
    fn likely_collection(
        &self,
        connection: &Connection,
        levels: &[LevelRow],
        siblings: &[CollectionId],
    ) -> Result<Option<CollectionRow>, Fault> {
        // Schema 1 knew a file with no title by its whole name.
        let file_name = self.origin.as_ref().map(|origin| file::name(origin.as_ref()));
        let namesakes = CollectionRow::all_where(
            connection,
            "file_heading IN (?, ?)",
            (self.heading(), file_name),
        )?;
        let (puzzles, mut best, mut most_shared) = (puzzles_of(levels), None, 0);
        for row in namesakes
            .into_iter()
            .filter(|row| !siblings.contains(&row.id) && has_lost_its_file(row))
        {
            let own = puzzles_of(row.levels(connection)?.iter().filter(|level| !level.is_added));
            let shared = own.intersection(&puzzles).count();
            if 2 * shared > own.len() && shared > most_shared {
                (best, most_shared) = (Some(row), shared);
            }
        }
        Ok(best)
    }

    fn update_header(&self, row: &mut CollectionRow, digest: i64) {
        (row.file_heading, row.file_digest) = (Some(self.heading().to_owned()), Some(digest));
        if !row.is_renamed {
            self.heading().clone_into(&mut row.name);
        }
        if !row.is_reworded {
            (row.author, row.notes) = (self.author.clone(), self.notes.clone());
        }
    }
}

/// A collection that has this `digest`, or whose file had it.
fn equal_collection(
    connection: &Connection,
    digest: i64,
) -> Result<Option<(CollectionRow, Kinship)>, Fault> {
    let equal = CollectionRow::all_where(connection, "digest = ?1 OR file_digest = ?1", [digest])?;
    Ok(equal.into_iter().next().map(|row| {
        let has_moved = row.file_digest == Some(digest) && has_lost_its_file(&row);
        (row, if has_moved { Kinship::Own } else { Kinship::Copy })
    }))
}

/// Whether it came from a file that is gone or unknown. A member of a zip file is there while that is.
fn has_lost_its_file(row: &CollectionRow) -> bool {
    let is_gone =
        |path: &Path| path.is_absolute() && !path.exists() && !path.ancestors().any(Path::is_file);
    row.file_heading.is_some() && row.origin.as_ref().is_none_or(|origin| is_gone(origin.as_ref()))
}

fn puzzles_of<'a>(levels: impl IntoIterator<Item = &'a LevelRow>) -> HashSet<i64> {
    levels.into_iter().filter_map(|level| level.puzzle).collect()
}

/// The `stored` levels, with the lists that cannot be replayed as their unchanged `file` now has
/// them. A copy takes none away.
fn with_flaws_of(file: &[LevelRow], mut stored: Vec<LevelRow>, kinship: Kinship) -> Vec<LevelRow> {
    let mut unmatched = LevelsByBoard::new(file);
    for level in &mut stored {
        if let Some(new) = unmatched.take(level)
            && (kinship != Kinship::Copy || level.flaws.is_none())
        {
            level.flaws.clone_from(&new.flaws);
        }
    }
    stored
}

/// A changed file's `levels`, with the words that the user gave the `former` ones, and then those
/// that the user added. A file that is only likely to be the collection's takes no puzzle from it.
fn with_users_work(
    mut levels: Vec<LevelRow>,
    former: &[LevelRow],
    kinship: Kinship,
) -> Vec<LevelRow> {
    let mut unmatched = LevelsByBoard::new(former);
    for level in &mut levels {
        if let Some(old) = unmatched.take(level).filter(|old| old.is_reworded) {
            *level = LevelRow { flaws: level.flaws.take(), is_added: false, ..old.clone() };
        }
    }
    let puzzles = puzzles_of(&levels);
    let boards: HashSet<String> = levels.iter().map(|level| level.board.clone()).collect();
    for old in former.iter().filter(|old| !boards.contains(&old.board)) {
        let is_lacking = old.puzzle.is_none_or(|puzzle| !puzzles.contains(&puzzle));
        if old.is_added || kinship == Kinship::Likely && is_lacking {
            levels.push(LevelRow { is_added: true, ..old.clone() });
        }
    }
    levels
}

/// Carries out [`Change::Shelve`](super::Change::Shelve).
pub(super) fn shelve(
    update: &mut Update<'_>,
    origin: &str,
    collection: &Collection,
    name: &str,
) -> Result<(), Fault> {
    if CollectionRow::with_origin(update.connection, origin)?.is_some() {
        return Ok(());
    }
    let file = file::name(origin.as_ref());
    let intake =
        Intake { file: Path::new(origin).is_absolute().then_some(&file), ..Intake::INCIDENTAL };
    let levels: Vec<_> = NewLevel::all_of(collection, name, intake).collect();
    FileHeader::of(collection, Some(origin.to_owned()), name.to_owned()).file(
        update,
        &levels,
        &[],
    )?;
    levels.iter().try_for_each(|level| level.store_moves(update))
}
