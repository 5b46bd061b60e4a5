//! Sokoban levels in other programs' JSON, and our own archives.

use serde_json::{Value, json};

use crate::*;

/// Reads `text`, in which `ROWS` stands for the rows of [`HALL`] and `LINES` for it as a string.
fn read_json(text: &str) -> Collection {
    let rows = json!(HALL.lines().collect::<Vec<_>>()).to_string();
    let collection = read(&text.replace("ROWS", &rows).replace("LINES", &json!(HALL).to_string()));
    if !text.contains("pushturn archive") {
        assert_survives_saving(&collection);
    }
    collection
}

#[test]
fn levels_keep_their_order_and_their_titles() {
    for text in [
        r#"{"Yard": ROWS, "Attic": ROWS, "Yard": ROWS}"#,
        r#"{"levels": {"Yard": {"map": LINES}, "Attic": {"map": LINES}, "3": {"Name": "Yard", "map": LINES}}}"#,
        r#"[{"Yard": LINES}, {"id": 7, "title": "Attic", "xy": ROWS}, {"Id": "Yard", "L": ROWS}]"#,
        r#"{'Yard': ROWS, 'Attic': ROWS, 'Yard': ROWS}"#,
        r#"{"file": "Yard\n7#|#@-$-.#|7#\n\nAttic\n7#|#@-$-.#|7#\n\nYard\n7#|#@-$-.#|7#"}"#,
    ] {
        let collection = read_json(text);
        assert_eq!(titles(&collection), ["Yard", "Attic", "Yard"], "{text}");
        assert_eq!(puzzles(&collection), vec![Some(level(HALL)); 3], "{text}");
    }
}

#[test]
fn a_broken_level_keeps_its_place() {
    for broken in
        [r######"["#####", "#@$.#"]"######, r######"["#####", null, "#@$.#"]"######, "[]", "null"]
    {
        for text in [
            "[ROWS, BROKEN, ROWS]",
            r#"{"One": ROWS, "Two": BROKEN, "author": null, "Three": ROWS}"#,
            r#"[{"xy": ROWS, "id": 1}, {"xy": BROKEN, "id": 2}, {"xy": ROWS, "id": 3}]"#,
            r#"[{"rows": ROWS}, {"rows": BROKEN}, {"version": 2}, {"rows": ROWS}]"#,
        ] {
            let text = text.replace("BROKEN", broken);
            let collection = read_json(&text);
            assert_eq!(
                puzzles(&collection),
                [Some(level(HALL)), None, Some(level(HALL))],
                "{text}"
            );
            let picture = collection.entries[1].puzzle.clone().unwrap_err().picture;
            assert_eq!(picture.contains("#@$.#"), broken.contains("#@$.#"), "{text}");
        }
    }
}

#[test]
fn what_stands_beside_a_board_is_kept() {
    let collection = read_json(
        r#"{"name": "Yard", "author": "Ada", "description": "Small rooms", "levels": [
            {"title": "Hall", "Author": "Bo", "stars": 2, "board": ROWS, "solution": "3r", "moves": 3},
            {"board": ROWS, "solutions": ["rRR", {"name": "Slow", "lurd": "rlrRR", "notes": "Why not"}]},
            {"board": ROWS, "solution": ["r", "R", "R"], "comment": null}]}"#,
    );
    let [hall, second, third] = &collection.entries[..] else { panic!("{collection:?}") };
    assert_eq!((collection.title.as_deref(), &*collection.notes), (Some("Yard"), "Small rooms"));
    assert_eq!(titles(&collection), ["Hall", "-", "-"]);
    assert_eq!([hall, second].map(|it| collection.author_of(it)), [Some("Bo"), Some("Ada")]);
    assert_eq!(hall.notes, "moves: 3\nstars: 2");
    assert_eq!([hall, second, third].map(lists), [&["rRR"][..], &["rRR", "rlrRR"], &["rRR"]]);
    let slow = &second.solutions[1];
    assert_eq!((slow.title.as_deref(), &*slow.notes), (Some("Slow"), "Why not"));
}

const ARCHIVE: &str = r#"{"format": "pushturn archive", "version": 1, "puzzles": [
    {"title": "Hall", "rows": ROWS, "solutions": [{"title": "Mine", "solution": "rRR"}]}]}"#;

#[test]
fn an_archive_is_read_whole_below_a_comment_or_in_a_code_fence() {
    for text in ["// backup\nX", "# backup\n\nX", "```json\nX\n```"] {
        assert_eq!(read_json(&text.replace('X', ARCHIVE)), read_json(ARCHIVE), "{text}");
    }
}

#[test]
fn an_archive_holds_all_of_a_collection() {
    let source = read(
        "Collection: Yard\nAuthor: Ada\nSome \"small\"\nrooms\n\n5#|#@$-#|5#\nTitle: Draft\n\nTry\nR\n\n\
         {A}\nAuthor: Bo\n\nTypo\nrlrlrlrlrlxlrlrlrlrl\nrrr\n\n{A}\nGame: Hexoban\n\n{B}",
    );
    let mut archive = read_json(ARCHIVE);
    (archive.title, archive.author, archive.notes) = (source.title, source.author, source.notes);
    archive.entries = source.entries;
    let text = archive.to_text();
    assert_eq!(read(&text), archive, "{text}");

    // Release 0.1.0 reads only these members, and refuses an invalid level among them.
    let old: Value = serde_json::from_str(&text).unwrap();
    let old = json!({"format": old["format"], "version": 1, "puzzles": old["puzzles"]});
    let old = read(&old.to_string());
    assert_eq!(puzzles(&old), [Some(level(HALL)), Some(level(STEP))]);
    assert_eq!(old.entries[1].author.as_deref(), Some("Ada"));
}
