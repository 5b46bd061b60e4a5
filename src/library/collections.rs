//! A row of the table `collection`, and the changes that a user makes to a collection.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use engine::{Collection, Entry};
use rusqlite::{Connection, Params, params};
use serde::{Deserialize, Serialize};

use super::database::Fault;
use super::levels::{self, Intake, LevelRow, LevelsByBoard, NewLevel};
use super::update::Update;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct CollectionId(pub(super) i64);

impl CollectionId {
    /// Stands for the puzzles that have solutions, snapshots or a game, and are in no collection.
    /// It has no name and no order of its own, and cannot be removed.
    pub const LOOSE: Self = Self(0);

    /// A random one, so that it is known before its collection is stored.
    pub fn new() -> Self {
        Self(RandomState::new().hash_one(SystemTime::now()).cast_signed() | 1)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct CollectionRow {
    /// None until it is written.
    pub number: Option<i64>,
    pub id: CollectionId,
    pub is_removed: bool,
    pub name: String,
    pub author: Option<String>,
    pub notes: String,
    /// The file whose changes it follows.
    pub origin: Option<String>,
    /// The title, or else the name, of the file that it came from. None if the user made it.
    pub file_heading: Option<String>,
    /// The [`digest`] of that file when it was last read.
    pub file_digest: Option<i64>,
    /// Whether the user has named it.
    pub is_renamed: bool,
    /// Whether the user has changed its author or notes.
    pub is_reworded: bool,
}

impl CollectionRow {
    pub fn new(id: CollectionId) -> Self {
        Self { id, ..Self::default() }
    }

    /// Those that meet an SQL `condition`. The ones on the shelf come first, oldest first.
    pub fn all_where(
        connection: &Connection,
        condition: &'static str,
        values: impl Params,
    ) -> Result<Vec<Self>, Fault> {
        let mut statement = connection.prepare_cached(&format!(
            "SELECT number, id, is_removed, name, author, notes, origin, file_heading, file_digest,
                    is_renamed, is_reworded
             FROM collection WHERE {condition} ORDER BY is_removed, number"
        ))?;
        let rows = statement.query_and_then(values, |row| {
            Ok(Self {
                number: row.get("number")?,
                id: CollectionId(row.get("id")?),
                is_removed: row.get("is_removed")?,
                name: row.get("name")?,
                author: row.get("author")?,
                notes: row.get("notes")?,
                origin: row.get("origin")?,
                file_heading: row.get("file_heading")?,
                file_digest: row.get("file_digest")?,
                is_renamed: row.get("is_renamed")?,
                is_reworded: row.get("is_reworded")?,
            })
        })?;
        rows.collect()
    }

    pub fn with_id(connection: &Connection, id: CollectionId) -> Result<Option<Self>, Fault> {
        Ok(Self::all_where(connection, "id = ?", [id.0])?.pop())
    }

    pub fn with_origin(connection: &Connection, origin: &str) -> Result<Option<Self>, Fault> {
        let condition = "number = (SELECT collection FROM origin WHERE key = ?)";
        Ok(Self::all_where(connection, condition, [origin])?.pop())
    }

    pub fn levels(&self, connection: &Connection) -> Result<Vec<LevelRow>, Fault> {
        self.number.map_or(Ok(Vec::new()), |number| levels::read(connection, number))
    }

    pub fn into_collection(self, connection: &Connection) -> Result<Collection, Fault> {
        let entries = self.levels(connection)?.into_iter().map(LevelRow::into_entry);
        let Self { name, author, notes, .. } = self;
        Ok(Collection {
            title: Some(name),
            author,
            notes,
            ..of_entries(entries.collect::<Result<_, _>>()?)
        })
    }

    /// Stores it with these `levels`, and returns its number.
    pub fn write(&self, connection: &Connection, levels: &[LevelRow]) -> Result<i64, Fault> {
        let digest = digest(Some(&self.name), self.author.as_deref(), &self.notes, levels);
        let replace = "REPLACE INTO collection VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let number = connection.prepare_cached(replace)?.insert(params![
            self.number,
            self.id.0,
            self.is_removed,
            self.name,
            self.author,
            digest,
            self.origin,
            self.file_heading,
            self.file_digest,
            self.is_renamed,
            self.is_reworded,
            self.notes,
        ])?;
        levels::write(connection, number, levels)?;
        Ok(number)
    }
}

/// A collection with no header. It is an archive if `.sok` text has no place for some entry.
pub(super) fn of_entries(entries: Vec<Entry>) -> Collection {
    let is_archive = entries.iter().any(|entry| !entry.kind().game().has_collections);
    Collection { entries, is_archive, ..Collection::default() }
}

/// Sums up the words and the boards of a collection, but not its moves, to recognise it in another
/// file. Digests are stored, so this must not change.
pub(super) fn digest(
    title: Option<&str>,
    author: Option<&str>,
    notes: &str,
    levels: &[LevelRow],
) -> i64 {
    let of_levels = levels.iter().flat_map(|level| {
        let author = level.author.as_deref().or(author);
        [level.title.as_deref(), author, Some(&level.notes), Some(&level.board)]
    });
    let (mut checksum, mut length) = (crc32fast::Hasher::new(), 0_u32);
    for text in [title, author, Some(notes)].into_iter().chain(of_levels) {
        let bytes = text.unwrap_or_default().as_bytes();
        checksum.update(bytes);
        checksum.update(&[0]);
        length = length.wrapping_add(bytes.len() as u32);
    }
    i64::from(length) << 32 | i64::from(checksum.finalize())
}

/// Makes or replaces the collection `id`, and notes what in it is now the user's doing.
pub(super) fn replace(
    update: &mut Update<'_>,
    id: CollectionId,
    collection: &Collection,
) -> Result<(), Fault> {
    if id == CollectionId::LOOSE {
        return NewLevel::all_of(collection, "", Intake::INCIDENTAL)
            .try_for_each(|it| it.store_loose(update));
    }
    let connection = update.connection;
    let mut row = CollectionRow::with_id(connection, id)?.unwrap_or_else(|| CollectionRow::new(id));
    if let Some(name) = collection.title.clone().filter(|name| *name != row.name) {
        (row.name, row.is_renamed) = (name, true);
    }
    row.is_reworded |= (&row.author, &row.notes) != (&collection.author, &collection.notes);
    (row.author, row.notes) = (collection.author.clone(), collection.notes.clone());

    let former = row.levels(connection)?;
    let (mut former, mut levels) = (LevelsByBoard::new(&former), Vec::new());
    for new in NewLevel::all_of(collection, &row.name, Intake::INCIDENTAL) {
        let level = new.row(update)?;
        let (is_added, is_reworded) = match former.take(&level) {
            Some(old) => (old.is_added, old.is_reworded || old.words() != level.words()),
            None => (true, false),
        };
        levels.push(LevelRow { is_added, is_reworded, ..level });
        new.store_moves(update)?;
    }
    row.write(connection, &levels).map(drop)
}

pub(super) fn set_removed(
    connection: &Connection,
    id: CollectionId,
    is_removed: bool,
) -> Result<(), Fault> {
    connection.execute("UPDATE collection SET is_removed = ? WHERE id = ?", (is_removed, id.0))?;
    Ok(())
}
