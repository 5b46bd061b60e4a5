//! Which collection a file is, and what becomes of that when the file comes again.

use std::cell::Cell;

use super::*;

#[test]
fn a_changed_file_updates_its_collection_and_leaves_the_users_work() {
    let mut shelf = Shelf::new();
    let id = shelf.add("a.sok", &lanes("Collection: Yard\nFirst edition.", &[1, 2, 3]));
    shelf.edit(&lane(1), SolutionEdit::Add, "R", Origin::Played);
    shelf.rework(id, |it| {
        it.title = Some("Favourites".into());
        it.entries[1].title = Some("Tricky".into());
        it.entries.splice(0..0, read(&lanes("", &[8, 9])).entries);
    });
    let reworked = shelf.collection(id);
    shelf.add("a.sok", &lanes("Collection: Yard\nFirst edition.", &[1, 2, 3]));
    assert_eq!(shelf.collection(id), reworked, "an unchanged file changes nothing");

    assert_eq!(
        shelf.add("a.sok", &lanes("Collection: Yard II\nSecond edition.", &[4, 3, 2, 9])),
        id
    );
    assert_eq!(shelf.titles(id), ["Lane 4", "Lane 3", "Tricky", "Lane 9", "Lane 8"]);
    assert_eq!(shelf.collection(id).notes, "Second edition.");
    assert_eq!(shelf.listing(), ["Favourites 5/0/0", " 1/1/1"]);
}

#[test]
fn a_collection_takes_its_files_new_title_but_keeps_the_users_notes() {
    let mut shelf = Shelf::new();
    let id = shelf.add("a.sok", &lanes("Collection: Yard", &[1]));
    shelf.rework(id, |it| it.notes = "Mine.".into());
    shelf.add("a.sok", &lanes("Collection: Court\nTheirs.", &[1]));
    assert_eq!(shelf.collection(id), read(&lanes("Collection: Court\nMine.", &[1])));
}

#[test]
fn another_collection_that_is_saved_over_a_file_does_not_replace_the_first() {
    let mut shelf = Shelf::new();
    let yard = shelf.add("download.sok", &lanes("Collection: Yard", &[1]));
    shelf.add("download.sok", &lanes("Collection: Court", &[2]));
    assert_eq!(shelf.add("download.sok", &lanes("Collection: Yard", &[1])), yard);
    assert_eq!(shelf.listing(), ["Court 1/0/0", "Yard 1/0/0"]);
}

#[test]
fn a_list_with_a_mistake_is_kept_until_its_file_is_mended() {
    let mut shelf = Shelf::new();
    let mut kept_after = |name: &str, lists: &str| {
        let id = shelf.add(name, &(lane(2) + lists));
        shelf.collection(id).entries[0].solutions.len()
    };
    assert_eq!([kept_after("a.sok", ""), kept_after("a.sok", "Solution\nRu")], [0, 1]);
    assert_eq!([kept_after("copy.sok", ""), kept_after("a.sok", "Solution\nRR")], [1, 0]);
}

#[test]
fn a_table_of_scores_in_a_folder_is_passed_over_but_a_broken_board_is_named() {
    let mut shelf = Shelf::new();
    shelf.write("scores.csv", "level,moves\n1,30\n2,many\n");
    let folder =
        shelf.write("board.csv", "0,1,3,1\n2,0,2,3\n4,4,5,5\n6,6,7,6\n").with_file_name("");
    let report = shelf.import(&folder);
    assert_eq!((report.other_files, report.failures.len()), (1, 1));
    assert!(report.failures[0].to_string().contains("board.csv"));
}

#[test]
fn a_copy_is_the_same_collection_until_it_changes() {
    let mut shelf = Shelf::new();
    let id = shelf.add("a.sok", &lanes("", &[1, 2]));
    assert_eq!(shelf.add("b.sok", &(lanes("", &[1, 2]) + "Solution\nRR")), id);
    let copy = origin_of_file(&shelf.folder.path().join("files/b.sok"));
    assert_eq!(shelf.library.collection_from(&copy), Ok(Some(id)));
    shelf.add("b.sok", &lanes("", &[1, 2, 3]));
    assert_eq!(shelf.add("a.sok", &lanes("", &[2])), id);
    assert_eq!(shelf.listing(), ["a 1/1/0", "b 3/1/0"]);
}

#[test]
fn a_collection_follows_its_file_when_that_moves() {
    let mut shelf = Shelf::new();
    let id = shelf.add("a.sok", &lanes("Collection: Yard", &[1, 2, 3]));
    let files = shelf.folder.path().join("files");
    fs::rename(files.join("a.sok"), files.join("b.sok")).unwrap();
    assert_eq!(shelf.import(&files).collections, [id]);
    assert_eq!(shelf.add("b.sok", &lanes("Collection: Yard", &[3, 2, 4])), id);

    // Moved and changed at once, it is only likely to be the same, and takes nothing away.
    fs::remove_file(files.join("b.sok")).unwrap();
    assert_ne!(shelf.add("other.sok", &lanes("Collection: Yard", &[3, 6, 7])), id);
    assert_eq!(shelf.add("c.sok", &lanes("Collection: Yard", &[2, 3, 5])), id);
    assert_eq!(shelf.titles(id), ["Lane 2", "Lane 3", "Lane 5", "Lane 4"]);
}

#[test]
fn two_files_with_one_title_stay_apart_in_a_folder_and_in_a_zip_file() {
    let [first, second] = [&[1, 2][..], &[1, 2, 3]].map(|pushes| lanes("Collection: Yard", pushes));
    let mut shelf = Shelf::new();
    shelf.add("a.sok", &first);
    shelf.add("b.sok", &second);
    assert_eq!(shelf.listing(), ["Yard 2/0/0", "Yard (2) 3/0/0"]);

    let mut shelf = Shelf::new();
    let path = shelf.folder.path().join("old.zip");
    write_zip(&path, &[(b"a.sok", &first), (b"a.sok", &second)]);
    shelf.import(&path);
    write_zip(&path, &[(b"a.sok", &lanes("Collection: Yard", &[5])), (b"a.sok", &second)]);
    shelf.import(&path);
    assert_eq!(shelf.listing(), ["Yard 1/0/0", "Yard (2) 3/0/0"]);
}

#[test]
fn a_stream_replaces_no_other_stream() {
    let mut shelf = Shelf::new();
    for pushes in [&[1, 2][..], &[3], &[1, 2], &[1, 2, 4]] {
        let mut import = Import::new(&mut shelf.library, &|_| true);
        import.stream(Path::new("pipe"), lanes("", pushes).as_bytes()).unwrap();
    }
    assert_eq!(shelf.listing(), ["pipe 3/0/0", "pipe (2) 1/0/0"]);
}

#[test]
fn the_rotation_boards_of_a_folder_are_one_collection_in_natural_order() {
    let mut shelf = Shelf::new();
    let answered = format!(r#"{{"entities": {BOARD}, "ops": [{{"x": 1, "y": 0, "n": 2}}]}}"#);
    shelf.write("heats/round10.json", &answered);
    shelf.write("heats/round9.json", "[[0,1,2,3],[4,5,6,7],[0,1,2,3],[4,5,6,7]]");
    let folder = shelf.write("heats/s.sok", HALL).with_file_name("");
    let id = shelf.import(&folder).collections[1];
    assert_eq!(shelf.titles(id), ["round9", "round10"]);
    let origin = Origin::Imported(Some("round10.json".into()));
    assert_eq!(shelf.record(BOARD).solutions.all()[0].provenance.origin, origin);

    shelf.write("heats/round1.json", "[[0,1,2,3],[0,1,2,3],[4,5,6,7],[7,6,5,4]]");
    shelf.import(&folder);
    let zip = shelf.folder.path().join("finals.zip");
    write_zip(&zip, &[(b"b.json", BOARD), (b"a.json", BOARD)]);
    shelf.import(&zip);
    assert_eq!(shelf.listing(), ["finals 2/2/0", "heats 3/1/0", "s 1/0/0"]);
}

#[test]
fn shelving_files_a_collection_once_and_only_importing_brings_a_removed_one_back() {
    let mut shelf = Shelf::new();
    let path = shelf.write("a.sok", &lanes("", &[1, 2]));
    let shelve = |text: &str| {
        let (origin, collection) = (origin_of_file(&path), Arc::new(read(text)));
        Change::Shelve { origin, collection, name: name_of_file(&path) }
    };
    shelf.apply(shelve(&(lane(1) + "Solution\nR")));
    shelf.apply(shelve(&lanes("", &[1, 2])));
    assert_eq!(shelf.listing(), ["a 1/1/0"]);

    let id = shelf.library.collection_from(&origin_of_file(&path)).unwrap().unwrap();
    shelf.apply(Change::RemoveCollection(id));
    shelf.apply(shelve(&lane(3)));
    assert!(shelf.listing().is_empty());
    assert_eq!(shelf.import(&path).collections, [id]);
    assert_eq!(shelf.listing(), ["a 2/1/0"]);
}

#[test]
fn an_import_that_is_stopped_at_any_point_leaves_whole_collections_or_none() {
    // Each long list fills a transaction.
    let long = |pushes| format!("{}Solution\n{pushes}R530000(lr)\n\n", lane(pushes));
    let mut outcomes = std::collections::BTreeSet::new();
    for patience in 0.. {
        let (mut shelf, calls) = (Shelf::new(), Cell::new(0));
        shelf.write("a.json", BOARD);
        shelf.write("b.json", BOARD);
        let folder = shelf.write("c.sok", &(long(1) + &lane(2))).with_file_name("");
        let listener = |_: &Report| calls.replace(calls.get() + 1) < patience;
        let mut import = Import::new(&mut shelf.library, &listener);
        import.path(&folder).unwrap();
        let is_stopped = import.report.is_stopped;
        outcomes.insert(shelf.listing().join(", "));
        if !is_stopped {
            break;
        }
    }
    assert_eq!(Vec::from_iter(outcomes), ["", "c 2/1/0", "c 2/1/0, files 2/0/0"]);
}

#[test]
fn solutions_imported_as_the_users_own_are_credited_to_them() {
    let mut shelf = Shelf::new();
    let path = shelf.write(
        "a.sok",
        &format!("{HALL}\n\nSolution\nrRR\n\nSolution\nrlrRR\nOrigin: played with help"),
    );
    shelf.import(&path);
    let mut import = Import::new(&mut shelf.library, &|_| true);
    import.is_mine = true;
    import.path(&path).unwrap();
    let origins: Vec<_> =
        shelf.record(HALL).solutions.all().iter().map(|it| it.provenance.origin.clone()).collect();
    assert_eq!(origins, [Origin::Played, Origin::PlayedWithHelp]);
}
