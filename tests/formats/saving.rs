//! What saving writes, and that it loses nothing.

use std::fs;

use crate::*;

#[test]
fn a_collection_is_written_in_the_usual_layout() {
    let mut collection =
        read(":: kept\nSet: Yard\n\n; 1\n7#|#p-b-.#|7#\nID: 4\nTitle: Hall\nAuthor: X");
    let moves = level(HALL).read_answer(b"35(rl)3r").unwrap();
    assert!(collection.entries[0].add_solution(&moves));
    assert!(!collection.entries[0].add_solution(&moves));
    let walk = "rl".repeat(35);
    assert_eq!(
        collection.to_text(),
        format!(
            "Collection: Yard\n:: kept\n\n;\n{HALL}\nTitle: Hall\nAuthor: X\n; 1\nID: 4\n\n\
             Solution 73/2\n{walk}\nrRR\n"
        )
    );
}

#[test]
fn words_never_come_back_as_boards_or_moves() {
    for words in
        [HALL, "5#|#@$.#|5#", "rRR", "Comment:", "Title: x", "Solution: rr", "a\r###", ":: a"]
    {
        let mut collection = read("{A}\n\nSolution\nrRR\n\n{B}\nComment-End:");
        collection.notes = words.to_owned();
        let entry = &mut collection.entries[0];
        (entry.title, entry.notes) = (Some(words.to_owned()), words.to_owned());
        entry.solutions[0].title = Some(words.to_owned());
        entry.solutions[0].notes = words.to_owned();
        let again = read(&collection.to_text());
        assert_eq!(puzzles(&again), puzzles(&collection), "{words}");
        assert_eq!(titles(&again), [&words.replace(['\n', '\r'], " "), "-"]);
        assert_eq!(lists(&again.entries[0]), ["rRR"], "{words}");
    }
}

#[test]
fn hiding_one_note_does_not_join_the_others_into_a_board() {
    assert_survives_saving(&read("*-*\n-\nDull\n####\n\nName\n{A}"));
    assert_survives_saving(&read("Game: Hexoban\n*-*\n-\nDull\n####\n\nName\n{A}"));
}

#[test]
fn a_save_replaces_the_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.sok");
    for text in ["{A}", "{B}"] {
        read(text).save(&path).unwrap();
        assert_eq!(Collection::load(&path), Ok(read(text)));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_failed_save_says_so_and_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.sok");
    fs::write(&path, "old").unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    let message = read("{A}").save(&path).unwrap_err().to_string();
    assert!(message.contains("set.sok") && message.contains("unchanged"), "{message}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert!(read("{A}").save(folder.path().join("absent/set.sok")).is_err());
    assert!(read("{A}").save(&folder).is_err());
}

#[cfg(unix)]
#[test]
fn a_save_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    read("{A}").save(&link).unwrap();
    assert_eq!(Collection::load(&file), Ok(read("{A}")));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}
