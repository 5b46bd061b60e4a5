//! `analyze` and `generate --sokoban`.

use serde_json::json;

use crate::*;

#[test]
fn each_level_gets_a_report_whatever_its_state() {
    let folder = Folder::new();
    let (turned, loose) = ("3#|#.#|#-#|#$#|#@#|#-#|3#", "7#|#@$-.*#|2#-4#|7#");
    folder.write("more.sok", &format!("{LEVELS}\n{turned}\n\n{loose}\n"));
    let run = folder.run("analyze more.sok --json").expect(1);
    assert_eq!(
        run.column("status"),
        ["solved", "invalid", "unsolvable", "solved", "solved", "solved"]
    );
    let records = run.records();
    assert_fields(
        &records[0],
        json!({"pushes": 2, "moves": 3, "optimal": "pushes", "duplicate_of": null}),
    );
    assert_fields(&records[2], json!({"pushes": null, "difficulty": null, "unused_squares": []}));
    assert_fields(&records[5], json!({"needless_boxes": [[5, 1]], "unused_squares": [[2, 2]]}));
    let line = folder.run("analyze more.sok 5").expect(0).out;
    assert!(line.contains("1 unused square; the same as level 1"), "{line}");
}

#[test]
fn generated_levels_verify_repeat_and_replace_nothing_unkept() {
    let folder = Folder::new();
    let command = "generate --sokoban --boxes 2 --size 6 --count 2 --seed 3";
    folder.run(&format!("{command} -o levels.sok")).expect(0);
    assert_eq!(folder.run("verify levels.sok --json").expect(0).records().len(), 2);
    assert_eq!(folder.run(command).out, folder.read("levels.sok"));
    assert_eq!(folder.read("levels.bak.sok"), LEVELS);
}

#[test]
fn levels_are_made_to_a_range_of_pushes_and_their_records_open_as_a_collection() {
    let folder = Folder::new();
    let command = "generate --sokoban --boxes 3 --size 8 --pushes 8-12 --count 6 --seed 1 --json";
    let run = folder.run(&format!("{command} -o new.sok")).expect(0);
    assert!(run.column("pushes").iter().all(|it| (8..=12).contains(&it.as_u64().unwrap())));
    assert_eq!(run.column("optimal"), ["pushes"; 6]);
    assert_eq!(folder.run(command).out, run.out);
    assert_eq!(folder.run("view new.sok --json").column("rows"), run.column("rows"));
    let proved = folder.pipe(&run.out, "solve - --method optimal-pushes --json").expect(0);
    assert_eq!(proved.column("pushes"), run.column("pushes"));
    assert_eq!(folder.pipe(&run.out, "verify - --json").expect(0).records().len(), 6);
    folder.run("generate --sokoban --size 8 --pushes 9-4").expect_refusal("smaller number first");
    folder.run("generate --sokoban --size 8 --pushes 2").expect_refusal("at least 3 pushes");
}

#[test]
fn a_room_is_filled_and_a_shortfall_is_reported() {
    let folder = Folder::new();
    let run = folder.pipe("7#|#.---@#|7#", "generate --sokoban --room - --count 2").expect(1);
    assert!(run.out.contains("#.  $@#") && run.err.contains("only 1 of 2"), "{}", run.err);
    folder.run("generate --sokoban --boxes 9 --size 6").expect_refusal("need 19 squares");
    folder.run("generate --sokoban --boxes 9 --size 20 --time 0").expect(1);
}
