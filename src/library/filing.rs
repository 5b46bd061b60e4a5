//! Giving a file its place on the shelf: finding the collection that it already is, if any, and
//! bringing that up to date without undoing what the user has done to it.

use std::collections::HashSet;
use std::path::Path;

use engine::Collection;
use engine::reading::one_line;
use rusqlite::Connection;

use super::CollectionId;
use super::collections::{self, CollectionRow, FormerLevels};
use super::database::Fault;
use super::levels::{Intake, LevelRow, NewLevel};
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
        let mut levels = levels.iter().map(|new| new.row(update)).collect::<Result<Vec<_>, _>>()?;
        let digest = collections::digest(
            self.title.as_deref(),
            self.author.as_deref(),
            &self.notes,
            &levels,
        );
        let (mut row, kinship) = match self.known_collection(connection, digest)? {
            Some(known) => known,
            None => match self.likely_collection(connection, &levels, siblings)? {
                Some(row) => (row, Kinship::Likely),
                None => (CollectionRow::new(CollectionId::new()), Kinship::Own),
            },
        };
        if !matches!(kinship, Kinship::Copy) {
            if row.file_digest == Some(digest) {
                levels = row.levels(connection)?;
            } else {
                self.update_header(&mut row, digest);
                keep_users_work(&row.levels(connection)?, &mut levels, &kinship);
            }
            row.origin = self.origin.clone().or(row.origin);
            row.number = Some(row.write(connection, &levels)?);
        }
        if let Some(origin) = &self.origin {
            connection
                .prepare_cached("REPLACE INTO origin VALUES (?, ?)")?
                .execute((origin, row.number))?;
        }
        Ok(row.id)
    }

    /// The collection that follows this file, or else one that is equal to it.
    fn known_collection(
        &self,
        connection: &Connection,
        digest: i64,
    ) -> Result<Option<(CollectionRow, Kinship)>, Fault> {
        if let Some(origin) = &self.origin
            && let Some(row) = CollectionRow::with_origin(connection, origin)?
            && (row.origin == self.origin || has_lost_its_file(&row))
        {
            return Ok(Some((row, Kinship::Own)));
        }
        let equal =
            CollectionRow::all_where(connection, "digest = ?1 OR file_digest = ?1", [digest])?;
        Ok(equal.into_iter().next().map(|row| {
            let has_moved = row.file_digest == Some(digest) && has_lost_its_file(&row);
            (row, if has_moved { Kinship::Own } else { Kinship::Copy })
        }))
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

/// Whether it came from a file that is gone or unknown. A member of a zip file is there while that is.
fn has_lost_its_file(row: &CollectionRow) -> bool {
    let is_gone =
        |path: &Path| path.is_absolute() && !path.exists() && !path.ancestors().any(Path::is_file);
    row.file_heading.is_some() && row.origin.as_ref().is_none_or(|origin| is_gone(origin.as_ref()))
}

fn puzzles_of<'a>(levels: impl IntoIterator<Item = &'a LevelRow>) -> HashSet<i64> {
    levels.into_iter().filter_map(|level| level.puzzle).collect()
}

/// Gives a file's `levels` the words that the user gave the `former` ones, and appends those that
/// the user added. A file that is only likely to be the collection's takes no puzzle away from it.
fn keep_users_work(former: &[LevelRow], levels: &mut Vec<LevelRow>, kinship: &Kinship) {
    let mut unmatched = FormerLevels::new(former);
    for level in levels.iter_mut() {
        if let Some(old) = unmatched.take(level).filter(|old| old.is_reworded) {
            *level = LevelRow { flaws: level.flaws.take(), is_added: false, ..old.clone() };
        }
    }
    let (puzzles, boards) =
        (puzzles_of(&*levels), HashSet::<&str>::from_iter(levels.iter().map(|it| &*it.board)));
    let stays = |old: &&LevelRow| {
        let is_lacking = || old.puzzle.is_none_or(|puzzle| !puzzles.contains(&puzzle));
        !boards.contains(&*old.board)
            && (old.is_added || matches!(kinship, Kinship::Likely) && is_lacking())
    };
    let kept: Vec<_> =
        former.iter().filter(stays).map(|old| LevelRow { is_added: true, ..old.clone() }).collect();
    levels.extend(kept);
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
