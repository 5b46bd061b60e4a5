//! `solve` and `optimize` on single runs.

use serde_json::json;

use crate::*;

#[test]
fn each_level_gets_a_json_line_in_order() {
    let run = Folder::new().run("solve levels.sok --json").expect(1);
    assert_eq!(run.column("status"), ["solved", "invalid", "unsolvable", "solved"]);
    let records = run.records();
    let first = json!({
        "kind": "sokoban", "level": 1, "title": "Hall", "solution": "rRR", "moves": 3, "pushes": 2
    });
    assert_fields(&records[0], first);
    assert!(records[0]["seconds"].is_f64() && records[0]["nodes"].is_u64());
    assert!(records[1]["message"].as_str().unwrap().starts_with("line 8: "));
    assert!(records[2]["message"].is_string() && records[2]["optimal"].is_null());
}

#[test]
fn levels_are_chosen_by_position() {
    let folder = Folder::new();
    for (arguments, expected) in [
        ("levels.sok 4", vec![4]),
        ("levels.sok 4,1-2,2", vec![1, 2, 4]),
        ("--input levels.sok 3-", vec![3, 4]),
        ("levels.sok --level 1", vec![1]),
    ] {
        assert_eq!(folder.run(&format!("solve {arguments} --json")).column("level"), expected);
    }
}

#[test]
fn plain_output_can_be_piped_to_verify() {
    let folder = Folder::new();
    let solved = folder.pipe(LEVELS, "solve - 4 --time-ms 60000").expect(0).out;
    assert!(solved.starts_with("Level 4 \"Shaft\": solved, 2 moves, 2 pushes"), "{solved}");
    folder.pipe(&solved, "verify levels.sok - --level 4").expect(0);

    let answer = folder.run("solve board.json --method quick").expect(0).out;
    assert!(answer.starts_with("{\"ops\":[") && answer.lines().count() == 1, "{answer}");
    folder.pipe(&answer, "verify board.json -").expect(0);
}

#[test]
fn an_unsolved_board_still_has_its_best_ops() {
    let folder = Folder::new();
    folder.run("generate --size 12 --seed 1 -o big.json").expect(0);
    let run = folder.run("solve big.json --method simple --depth 2 --time 5m --json").expect(1);
    let record = &run.records()[0];
    assert_fields(record, json!({ "kind": "rotation", "status": "exhausted", "max_pairs": 72 }));
    let replay = folder.pipe(&run.out, "verify big.json - --json").expect(1);
    assert_fields(&replay.records()[0], json!({ "steps": 2, "pairs": record["pairs"] }));
}

#[test]
fn bad_usage_and_unreadable_input_exit_with_2() {
    let folder = Folder::new();
    folder.write("prose.txt", "Nothing here.");
    for (arguments, words) in [
        ("solve absent.sok", "absent.sok: cannot read"),
        ("solve prose.txt", "prose.txt: no Sokoban level"),
        ("solve levels.sok 5", "no level 5"),
        ("solve levels.sok 0", "no level 0"),
        ("solve levels.sok 3-1", "should be like"),
        ("solve levels.sok --method quick", "does not solve sokoban"),
        ("solve levels.sok --time soon", "expected a time"),
        ("solve levels.sok --threads 0", "--threads"),
        ("solve levels.sok --resume", "--output"),
        ("solve levels.sok -o absent/out.sok", "absent/out.sok: cannot write"),
        ("solve levels.sok -o board.json", "another format"),
        ("solve board.json -o board.json", "holds a puzzle"),
    ] {
        folder.run(arguments).expect_refusal(words);
    }
    assert_eq!(folder.read("board.json"), BOARD);
}

#[test]
fn quiet_leaves_standard_error_empty() {
    let folder = Folder::new();
    assert!(folder.run("solve levels.sok").err.contains("Solved 2 of 4 levels"));
    assert_eq!(folder.run("solve levels.sok --quiet").err, "");
}

#[test]
fn optimize_shortens_a_solution_and_refuses_other_moves() {
    let folder = Folder::new();
    for metric in ["pushes", "moves"] {
        let arguments =
            format!("optimize levels.sok - --level 1 --metric {metric} --time 1m --json");
        let run = folder.pipe("rlrlrRlrR", &arguments).expect(0);
        let expected = json!({ "solution": "rRR", "before": { "moves": 9, "pushes": 2 } });
        assert_fields(&run.records()[0], expected);
    }
    let run = folder.pipe("rR", "optimize levels.sok - --level 1 --json").expect(1);
    assert_eq!(run.column("status"), ["invalid"]);
}
