//! `view`.

use serde_json::json;

use crate::*;

#[test]
fn invalid_levels_are_listed_among_the_others() {
    let folder = Folder::new();
    let run = folder.run("view levels.sok --json").expect(0);
    assert_eq!(run.column("status"), ["ok", "invalid", "ok", "ok"]);
    assert_fields(&run.records()[0], json!({ "kind": "sokoban", "title": "Hall", "boxes": 1 }));
    let text = folder.run("view levels.sok 1").expect(0).out;
    assert!(
        text.ends_with("Level 1 \"Hall\": 7 by 3, 1 box\n#######\n#@ $ .#\n#######\n"),
        "{text}"
    );
}

#[test]
fn floor_can_be_drawn_as_dashes() {
    assert!(Folder::new().run("view levels.sok 1 --dashes").out.contains("\n#@-$-.#\n"));
}

#[test]
fn a_board_is_shown_with_its_pairs() {
    let folder = Folder::new();
    let entities: Value = serde_json::from_str(BOARD).unwrap();
    let record = &folder.run("view board.json --json").expect(0).records()[0];
    assert_fields(record, json!({ "size": 4, "entities": entities, "pairs": 4 }));
    assert!(folder.run("view board.json").out.ends_with("[6][6][7][7]\n"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let text = "5#|#@$.#|5#\nTitle: a\x1b[2J\u{9b}\nAuthor: \x07b\n\n#####\n#@\x1b.#\n#####";
    for arguments in ["view -", "solve -", "solve - -o -"] {
        let Run { out, err, .. } = Folder::new().pipe(text, arguments);
        assert!(out.contains("[2J") && !(out + &err).contains(['\x1b', '\x07', '\u{9b}']));
    }
}

#[test]
fn a_closed_pipe_ends_the_output_quietly() {
    let folder = Folder::new();
    folder.write("many.sok", &"5#|#@$.#|5#\n\n".repeat(5000));
    for arguments in ["view many.sok", "solve many.sok"] {
        let mut child = folder.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        assert_eq!(Run::of(child).expect(0).err, "");
    }
}

#[test]
fn symbols_name_an_alphabet_for_text_and_json() {
    let folder = Folder::new();
    for text in ["999999\n912039\n999999", "[[9,9,9,9,9,9],[9,1,2,0,3,9],[9,9,9,9,9,9]]"] {
        folder.pipe(text, "view -").expect_refusal("--symbols");
        assert!(folder.pipe(text, "view - --symbols 9032415").expect(0).out.contains("#@$ .#"));
        assert!(
            folder
                .pipe(text, "library import - --symbols 9032415")
                .expect(0)
                .out
                .contains("1 puzzle")
        );
    }
    folder.run("view levels.sok --symbols 903").expect_refusal("seven characters");
    folder.run("view levels.sok --symbols 9032499").expect_refusal("two kinds");
}
