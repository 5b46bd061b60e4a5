//! The tables.

pub(super) const VERSION: i32 = 2;

/// All of schema 1.
pub(super) const PUZZLE_TABLES: &str = "
    CREATE TABLE puzzle (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        board TEXT NOT NULL, -- the copy that was stored first
        title TEXT,
        author TEXT,
        notes TEXT NOT NULL
    ) STRICT;
    CREATE TABLE solution ( -- or snapshot
        id INTEGER PRIMARY KEY,
        puzzle INTEGER NOT NULL REFERENCES puzzle,
        solves INTEGER NOT NULL,
        deleted INTEGER, -- the higher, the later
        name TEXT,
        origin TEXT NOT NULL,
        optimal TEXT,
        date INTEGER,
        notes TEXT NOT NULL,
        script TEXT NOT NULL
    ) STRICT;
    CREATE INDEX solutions_of_puzzle ON solution (puzzle);
    CREATE TABLE game (
        puzzle INTEGER PRIMARY KEY REFERENCES puzzle,
        script TEXT NOT NULL,
        undone INTEGER NOT NULL,
        gestures TEXT NOT NULL,
        had_help INTEGER NOT NULL,
        ending TEXT
    ) STRICT;
    CREATE TABLE memo (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
";

/// What schema 2 adds.
pub(super) const SHELF_TABLES: &str = "
    CREATE TABLE collection (
        number INTEGER PRIMARY KEY, -- in the order of arrival
        id INTEGER NOT NULL UNIQUE,
        is_removed INTEGER NOT NULL,
        name TEXT NOT NULL,
        author TEXT,
        digest INTEGER NOT NULL,
        origin TEXT, -- the file whose changes it follows
        file_heading TEXT, -- what that file calls it; NULL if the user made it
        file_digest INTEGER,
        is_renamed INTEGER NOT NULL,
        is_reworded INTEGER NOT NULL,
        notes TEXT NOT NULL
    ) STRICT;
    CREATE INDEX collections_by_digest ON collection (digest);
    CREATE INDEX collections_by_file_digest ON collection (file_digest);
    CREATE INDEX collections_by_file_heading ON collection (file_heading);
    CREATE TABLE origin ( -- each file that a collection was found in, copies included
        key TEXT PRIMARY KEY,
        collection INTEGER NOT NULL REFERENCES collection
    ) STRICT;
    CREATE TABLE level ( -- one copy of a puzzle in a collection
        collection INTEGER NOT NULL REFERENCES collection,
        position INTEGER NOT NULL,
        puzzle INTEGER REFERENCES puzzle, -- NULL if it is invalid
        title TEXT,
        author TEXT,
        is_added INTEGER NOT NULL,
        is_reworded INTEGER NOT NULL,
        notes TEXT NOT NULL,
        board TEXT NOT NULL,
        flaws TEXT
    ) STRICT;
    -- It has all that the shelf and a search need, so they read no boards or notes.
    CREATE INDEX levels_in_order ON level (collection, position, puzzle, title, author);
    CREATE INDEX copies_of_puzzle ON level (puzzle);
    CREATE TABLE reverse_snapshot (
        id INTEGER PRIMARY KEY,
        puzzle INTEGER NOT NULL REFERENCES puzzle,
        is_deleted INTEGER NOT NULL,
        name TEXT,
        date INTEGER,
        ending TEXT NOT NULL
    ) STRICT;
    CREATE INDEX reverse_snapshots_of_puzzle ON reverse_snapshot (puzzle);
    CREATE TABLE progress ( -- sums up the moves of each puzzle that has any
        puzzle INTEGER PRIMARY KEY REFERENCES puzzle,
        is_solved INTEGER NOT NULL,
        is_solved_by_me INTEGER NOT NULL
    ) STRICT;
";
