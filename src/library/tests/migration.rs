//! The libraries and archives that releases have written.

use std::process::{Command, Stdio};

use rusqlite::Connection;

use super::*;
use crate::library::migration;

const SHED: &str = "6#|#@3-#|#-$$-#|#-..-#|6#";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

/// A copy of the fixture of schema 1, after these SQL `statements`.
fn old_library(statements: &str) -> (PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library");
    fs::copy(fixture("format-1/library.sqlite"), &path).unwrap();
    Connection::open(&path).unwrap().execute_batch(statements).unwrap();
    (path, folder)
}

fn open((path, folder): (PathBuf, TempDir)) -> Shelf {
    Shelf { library: Library::open(&path).unwrap(), folder }
}

/// The statement by which schema 1 stored the level of [`lane`].
fn old_lane(pushes: usize, title: &str, heading: &str) -> String {
    let entry = read(&lane(pushes)).entries.remove(0);
    let (board, key) = (entry.picture(), Canonical::of(&entry.puzzle.unwrap()).key().to_owned());
    format!(
        "INSERT INTO puzzle VALUES (NULL, '{key}', '{board}', '{title}', NULL, 'Collection: {heading}');"
    )
}

/// The schema's version, and every row of the tables of schema 1.
fn dump(path: &Path) -> (i32, Vec<Vec<rusqlite::types::Value>>) {
    let (connection, mut rows) = (Connection::open(path).unwrap(), Vec::new());
    for table in ["solution", "game", "memo", "puzzle"] {
        let mut statement = connection.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let columns = statement.column_count();
        let values = statement.query_map([], |row| (0..columns).map(|at| row.get(at)).collect());
        rows.extend(values.unwrap().map(Result::unwrap));
    }
    (connection.pragma_query_value(None, "user_version", |row| row.get(0)).unwrap(), rows)
}

#[track_caller]
fn assert_holds_the_fixture(shelf: &Shelf) {
    let (exported, _) =
        shelf.library.export(None, Path::new("all.json"), Selection::default()).unwrap();
    let archive = Collection::read(&fs::read(fixture("format-1/archive.json")).unwrap()).unwrap();
    assert!(exported.holds_all_of(&archive));

    let hall = shelf.record(HALL);
    let known = |solution: &ScoredSolution| {
        (solution.provenance.origin.to_string(), solution.provenance.optimal)
    };
    assert_eq!(known(&hall.solutions.all()[0]), ("played".to_owned(), None));
    assert_eq!(known(&hall.deleted[0]), ("solver optimal-moves".to_owned(), Some(Metric::Moves)));
    let game = shelf.record(SHED).game;
    assert_eq!((game.moves, game.undone), (read_lurd("rDR").unwrap(), 1));
    assert!(shelf.library.memo("draft").unwrap().unwrap().contains("# $$##"));
    let source = shelf.library.memo("last source").unwrap().unwrap();
    assert!(shelf.library.memo(&source).unwrap().unwrap().contains(r#""line":"game""#));
}

#[test]
fn a_library_of_schema_1_is_copied_and_migrates_whole() {
    let (path, folder) = old_library("");
    let before = dump(&path);
    let shelf = open((path.clone(), folder));
    assert_holds_the_fixture(&shelf);
    assert_eq!(shelf.listing(), ["Yard 2/2/1", " 1/1/0"]);
    let yard = format!(
        "Collection: Yard\nAuthor: Ada\n\n{HALL}\nTitle: Hall 倉庫\nGo right.\n\n{SHED}\nTitle: Shed"
    );
    assert_eq!(shelf.collection(shelf.library.collections().unwrap()[0].id), read(&yard));
    assert_eq!(dump(&migration::copy_path(&path)), before);
}

#[test]
fn a_migration_that_is_killed_after_any_step_loses_nothing() {
    const ORDER: &str = "PUSHTURN_TEST_KILLED_MIGRATION";
    // The test starts itself again to be the program that is killed.
    if let Ok(order) = std::env::var(ORDER) {
        let (steps, path) = order.split_once(' ').unwrap();
        let (mut steps_left, connection) =
            (steps.parse::<i32>().unwrap(), Connection::open(path).unwrap());
        // So that what is not committed yet reaches the disk, as it does in a large library.
        connection.execute_batch("PRAGMA cache_size = 1; PRAGMA cache_spill = 1").unwrap();
        let mut after_step = || {
            steps_left -= 1;
            if steps_left < 0 {
                println!("\nwaiting");
                std::io::stdin().read_line(&mut String::new()).ok();
            }
        };
        return migration::run(&connection, path.as_ref(), &mut after_step).unwrap();
    }
    let mut versions = Vec::new();
    for steps in 0.. {
        let (path, folder) = old_library("");
        let before = dump(&path);
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args([std::thread::current().name().unwrap(), "--exact", "--nocapture"])
            .env(ORDER, format!("{steps} {}", path.display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = std::io::BufRead::lines(std::io::BufReader::new(child.stdout.take().unwrap()));
        let is_waiting = lines.map(Result::unwrap).any(|line| line == "waiting");
        child.kill().unwrap();
        child.wait().unwrap();
        if !is_waiting {
            break;
        }
        let after = dump(&path);
        assert!(after.0 == 2 || after == before, "step {steps}");
        versions.push(after.0);

        let shelf = open((path.clone(), folder));
        assert_holds_the_fixture(&shelf);
        assert_eq!(shelf.listing(), ["Yard 2/2/1", " 1/1/0"], "step {steps}");
        assert_eq!(dump(&migration::copy_path(&path)), before, "step {steps}");
    }
    assert_eq!(versions, [1, 1, 1, 1, 1, 1, 1, 1, 2]);
}

#[test]
fn programs_that_start_together_migrate_once() {
    let (path, _folder) = old_library("");
    let before = dump(&path);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(Library::open(&path).unwrap().collections().unwrap().len(), 2)
            });
        }
    });
    assert_eq!(dump(&migration::copy_path(&path)), before);
}

#[test]
fn a_library_that_cannot_be_copied_is_left_as_it_was() {
    let (path, _folder) = old_library("");
    let before = dump(&path);
    fs::create_dir(migration::copy_path(&path)).unwrap();
    let error = Library::open(&path).unwrap_err().to_string();
    assert!(error.contains("library.schema-1"), "{error}");
    assert_eq!(dump(&path), before);
}

#[test]
fn numbered_levels_migrate_in_order_and_the_real_file_then_completes_their_collection() {
    let played = [old_lane(10, "10", "lanes.XSB"), old_lane(3, "3", "lanes.XSB")];
    let named = [old_lane(5, "Zoo", "Vol. 2"), old_lane(6, "Attic", "Vol. 2")];
    let mut shelf = open(old_library(&[played, named].concat().concat()));
    let ids: Vec<_> = shelf.library.collections().unwrap().iter().map(|it| it.id).collect();
    assert_eq!([shelf.titles(ids[0]), shelf.titles(ids[1])], [["3", "10"], ["Zoo", "Attic"]]);

    assert_eq!(shelf.add("lanes.XSB", &lanes("", &[1, 3, 10])), ids[0]);
    let (origin, collection) =
        ("sample".into(), Arc::new(read(&lanes("Collection: Vol. 2", &[6, 5, 1]))));
    shelf.apply(Change::Shelve { origin, collection, name: String::new() });
    assert_eq!(shelf.titles(ids[1]), ["Lane 6", "Lane 5", "Lane 1"]);
    assert_eq!(shelf.listing(), ["lanes 3/0/0", "Vol. 2 3/0/0", "Yard 2/2/1", " 1/1/0"]);
}

#[test]
fn a_board_with_no_answer_stays_in_sight() {
    let shelf = open(old_library("DELETE FROM solution WHERE puzzle = 3"));
    assert_eq!(shelf.titles(CollectionId::LOOSE), ["board.json"]);
}

#[test]
fn a_place_among_all_puzzles_becomes_a_place_in_a_collection() {
    for (index, collection, position) in [(1, 0, 1), (2, 1, 0)] {
        let shelf = open(old_library(&format!(
            r#"REPLACE INTO memo VALUES ('last source', '"library"'), ('"library"', '{{"cursor":2,"level":{index}}}')"#
        )));
        let id = shelf.library.collections().unwrap()[collection].id;
        let key = format!(r#"{{"collection":{}}}"#, serde_json::to_string(&id).unwrap());
        assert_eq!(
            shelf.library.memo(&key),
            Ok(Some(format!(r#"{{"cursor":2,"level":{position}}}"#)))
        );
        assert_eq!(shelf.library.memo("last source"), Ok(Some(key)));
    }
}

#[test]
fn an_archive_of_a_library_of_schema_1_brings_its_collections() {
    let mut shelf = Shelf::new();
    shelf.import(&fixture("format-1/archive.json"));
    assert_eq!(shelf.listing(), ["Yard 2/2/1", " 1/1/0"]);
}

#[test]
fn a_library_of_schema_2_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("library");
    fs::copy(fixture("format-2/library.sqlite"), &path).unwrap();
    let mut shelf = open((path, folder));
    assert_holds_the_fixture(&shelf);
    assert_eq!(shelf.listing(), ["Favourites 4/1/1", "Yard 2/2/1", " 1/1/0"]);
    let id = shelf.library.collection_from("Sample").unwrap().unwrap();
    let entries = shelf.collection(id).entries;
    assert!(entries[1].puzzle.is_err() && entries[0].solutions.len() == 1);
    let snapshot = shelf.record(SHAFT).reverse_snapshots.remove(0);
    assert_eq!(
        (snapshot.name.as_deref(), snapshot.ending.moves),
        (Some("Near"), read_lurd("U").unwrap())
    );

    let (exported, _) =
        shelf.library.export(None, Path::new("all.json"), Selection::default()).unwrap();
    let archive = fs::read_to_string(fixture("format-2/archive.json")).unwrap();
    assert!(exported.holds_all_of(&read(&archive)));
    // The stored digests must still be recognised: that of a file, and those of the collections.
    assert_eq!(shelf.import(&fixture("format-2/mine.sok")).collections, [id]);
    shelf.add("all.json", &archive);
    assert_eq!(shelf.listing(), ["Favourites 4/1/1", "Yard 2/2/1", " 1/1/0"]);
    shelf.add("gone.sok", &lane(2));
    assert_eq!(shelf.listing()[1], "Removed 1/0/0");
}

#[test]
fn a_whole_library_that_was_exported_with_schema_2_brings_its_collections() {
    let mut shelf = Shelf::new();
    let ids = shelf.import(&fixture("format-2/archive.json")).collections;
    assert_eq!(shelf.listing(), ["Favourites 4/1/1", "Yard 2/2/1", " 1/1/0"]);
    let Collection { author, notes, .. } = shelf.collection(ids[1]);
    assert_eq!((author.as_deref(), &*notes), (Some("Bo"), "Dug by hand."));
}
