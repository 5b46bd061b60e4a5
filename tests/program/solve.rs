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

#[test]
fn optimize_gives_each_metric_its_own_result_and_saves_them_all() {
    let folder = Folder::new();
    folder.write(
        "bend.sok",
        "8#|#-#-4#|#6-#|#--#3-#|#4-$-#|#-.--@##|8#\n\nSolution\nlrluurrdLulDrdLL\n",
    );
    let both = folder.run("optimize bend.sok --metric both --json -o out.sok").expect(0).records();
    assert_fields(&both[0], json!({ "metric": "moves", "moves": 12, "pushes": 6, "box_lines": 4 }));
    assert_fields(
        &both[1],
        json!({ "metric": "pushes", "moves": 14, "pushes": 4, "box_lines": 3 }),
    );
    assert!(both.len() == 2 && both.iter().all(|record| record["before"]["moves"] == 16));
    let lines = folder.run("optimize out.sok --metric box-lines --json -o out.sok").expect(0);
    assert_fields(&lines.records()[0], json!({ "moves": 16, "box_lines": 2, "optimal": null }));
    let saved = folder.run("verify out.sok --json").expect(0).records();
    let lengths = Vec::from_iter(saved.iter().map(|it| json!([it["moves"], it["box_lines"]])));
    assert_eq!(json!(lengths), json!([[16, 3], [12, 4], [14, 3], [16, 2]]));
}

#[test]
fn a_partial_answer_is_continued_and_nothing_is_claimed_of_the_whole() {
    let folder = Folder::new();
    folder.write("start.txt", "0 2 2");
    for command in ["solve", "optimize"] {
        let run = folder.run(&format!("{command} board.json --from start.txt --json")).expect(0);
        assert_fields(&run.records()[0], serde_json::json!({ "pairs": 8, "optimal": null }));
        assert_eq!(run.records()[0]["ops"][0], serde_json::json!({ "x": 0, "y": 2, "n": 2 }));
    }
    folder.write("hall.sok", "7#|#-@$-.#|#5-#|7#");
    folder.write("lost.txt", "drruLL");
    let lost = folder.run("solve hall.sok --from lost.txt --json").expect(1);
    assert_eq!(lost.column("status"), ["exhausted"], "the level itself can be solved");
    folder.write("start.txt", "3 3 2");
    folder.run("solve board.json --from start.txt").expect_refusal("start.txt: step 1 is illegal");
    folder.run("solve levels.sok --from lost.txt").expect_refusal("several levels");
}

#[test]
fn progress_comes_as_json_lines_on_standard_error() {
    let folder = Folder::new();
    folder.run("generate --size 10 --seed 1 -o big.json").expect(0);
    let run = folder.run("solve big.json --width 20 --progress json --quiet").expect(0);
    let lines: Vec<Value> =
        run.err.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = lines.last().unwrap();
    assert_eq!(last["best"]["ops"], run.records()[0]["ops"].as_array().unwrap().len());
    assert!(
        lines.len() > 1 && last["headline"]["out_of"] == 50 && last["nodes"].as_u64() > Some(0)
    );
}

#[test]
fn several_files_are_solved_into_a_folder_and_a_bad_one_costs_only_itself() {
    let folder = Folder::new();
    folder.run("generate --size 4 --seed 9 --count 2 -o boards").expect(0);
    assert_eq!(
        folder.read("boards/size-4-seed-10.json"),
        folder.run("generate --size 4 --seed 10").out
    );
    let run = folder.run("solve absent.json boards board.json --json -o answers").expect(2);
    let names =
        run.column("file").into_iter().map(|name| name.as_str().unwrap().replace('\\', "/"));
    assert!(names.eq(["boards/size-4-seed-9.json", "boards/size-4-seed-10.json", "board.json"]));
    assert!(run.err.contains("absent.json") && run.err.contains("Solved 3 of 4 files"));
    folder.run("verify boards/size-4-seed-10.json answers/size-4-seed-10.json").expect(0);
    folder.run("solve board.json ./board.json -o answers").expect_refusal("would replace");
}
