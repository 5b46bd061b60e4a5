//! The file: where it lives, and the checks that keep a bad one from getting worse.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use engine::{Describe, Message};
use etcetera::BaseStrategy;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

use super::migration;
use super::schema::{PUZZLE_TABLES, SHELF_TABLES, VERSION};
use crate::store::{FileError, library_files};

/// "push" in ASCII.
const APPLICATION_ID: i32 = 0x7075_7368;
/// How long to wait for another program's transaction.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub(crate) struct Library {
    path: PathBuf,
    connection: Connection,
    /// Whether the whole file has been found sound, and so may be written.
    is_checked: bool,
}

/// Why the library cannot be used just now.
#[derive(Debug)]
pub(super) enum Fault {
    Full,
    Locked,
    Damaged,
    Newer,
    Other(Message),
}

error_messages!(Fault {
    Self::Full => message!("the disk is full; what the library held before is unharmed"),
    Self::Locked => message!("another program has locked the library"),
    Self::Damaged => message!(
        "the library is damaged, or is no library, and was left untouched; to start a new one, \
         move it away together with its -wal and -shm files"
    ),
    Self::Newer => message!("the library is from a newer release of pushturn, and was left untouched"),
    Self::Other(cause) => message!("the library cannot be used: {cause}", cause),
});

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            Some(ErrorCode::SystemIoFailure) => {
                Self::Other(message!("{error}; is the disk full?", error = error.to_string()))
            }
            _ => Self::Other(error.to_string().describe()),
        }
    }
}

impl Library {
    /// The path that is `given`, or else the one in `PUSHTURN_LIBRARY`, or else the usual one.
    pub fn chosen_path(given: Option<PathBuf>) -> Option<PathBuf> {
        let named = std::env::var_os("PUSHTURN_LIBRARY").filter(|path| !path.is_empty());
        given.or(named.map(PathBuf::from)).or_else(|| {
            let folders = etcetera::choose_base_strategy().ok()?;
            Some(folders.data_dir().join("pushturn").join("library.sqlite"))
        })
    }

    /// Makes the file and its folder if need be, and migrates a file of an earlier release.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let failure = |error: std::io::Error| FileError::new(path, Fault::Other(error.describe()));
        // To SQLite, some relative names are URIs or mean "in memory".
        let file = std::path::absolute(path).map_err(failure)?;
        file.parent().map_or(Ok(()), fs::create_dir_all).map_err(failure)?;
        let connection = Connection::open(file);
        library_files::register(path);
        Self::connect(path, connection)
    }

    /// A file that does not exist is not made, and reads as an empty library.
    pub fn open_to_read(path: &Path) -> Result<Self, FileError> {
        match path.try_exists() {
            Ok(false) => Self::connect(path, Connection::open_in_memory()),
            _ => Self::open(path),
        }
    }

    fn connect(path: &Path, connection: rusqlite::Result<Connection>) -> Result<Self, FileError> {
        let connection = connection.map_err(|error| FileError::new(path, Fault::from(error)))?;
        let library = Self { path: path.to_owned(), connection, is_checked: false };
        library.guarded(|connection| set_up(connection, path))?;
        Ok(library)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A number that changes whenever another connection has written to the library.
    pub fn data_version(&self) -> Result<i64, FileError> {
        self.guarded(|connection| {
            Ok(connection.pragma_query_value(None, "data_version", |row| row.get(0))?)
        })
    }

    /// New puzzles land all over the index of keys. With more room in the cache and the write-ahead
    /// log, a large library does not read and write that whole index for every few files.
    pub(super) fn expect_many_writes(&self) -> Result<(), FileError> {
        let pragmas = "PRAGMA cache_size = 8000; PRAGMA wal_autocheckpoint = 16000";
        self.guarded(|connection| Ok(connection.execute_batch(pragmas)?))
    }

    fn guarded<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, FileError> {
        work(&self.connection).map_err(|fault| {
            if matches!(fault, Fault::Damaged | Fault::Newer) {
                // Closing would copy the write-ahead log into the file.
                let option = DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE;
                self.connection.set_db_config(option, true).ok();
            }
            FileError::new(&self.path, fault)
        })
    }

    /// Runs `work` on the library as it is at one moment.
    pub(super) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, FileError> {
        self.guarded(|connection| work(&*connection.unchecked_transaction()?))
    }

    /// Does all of `work` or none of it. Once this returns, it is on the disk.
    pub(super) fn write<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, FileError> {
        if !self.is_checked {
            self.guarded(check_pages)?;
            self.is_checked = true;
        }
        self.guarded(|connection| {
            let transaction = begin_writing(connection)?;
            // A newer release may have upgraded the file since it was opened.
            version(&transaction)?;
            let result = work(&transaction)?;
            transaction.commit()?;
            Ok(result)
        })
    }
}

pub(super) fn begin_writing(connection: &Connection) -> rusqlite::Result<Transaction<'_>> {
    Transaction::new_unchecked(connection, TransactionBehavior::Immediate)
}

fn set_up(connection: &Connection, path: &Path) -> Result<(), Fault> {
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(32);
    connection.pragma_update(None, "synchronous", "FULL")?;
    match version(connection)? {
        None => make_tables(connection),
        Some(VERSION) => Ok(()),
        Some(_) => migration::run(connection, path, &mut || {}),
    }
}

fn make_tables(connection: &Connection) -> Result<(), Fault> {
    // SQLite does not wait for a lock when it changes the journal mode.
    let deadline = Instant::now() + PATIENCE;
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL").map_err(Fault::from) {
            Err(Fault::Locked) if Instant::now() < deadline => std::thread::sleep(PATIENCE / 500),
            result => break result?,
        }
    }
    let transaction = begin_writing(connection)?;
    if version(&transaction)?.is_none() {
        transaction.execute_batch(PUZZLE_TABLES)?;
        transaction.execute_batch(SHELF_TABLES)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", VERSION)?;
    }
    Ok(transaction.commit()?)
}

/// `None` for an empty file, and a fault for one that this release must leave alone.
pub(super) fn version(connection: &Connection) -> Result<Option<i32>, Fault> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i32, i32, i32)>::try_from(row))? {
        (0, 0, 0) => Ok(None),
        (APPLICATION_ID, version @ 1..=VERSION, _) => Ok(Some(version)),
        (APPLICATION_ID, version, _) if version > VERSION => Err(Fault::Newer),
        _ => Err(Fault::Damaged),
    }
}

pub(super) fn check_pages(connection: &Connection) -> Result<(), Fault> {
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" { Ok(()) } else { Err(Fault::Damaged) }
}
