//! `verify`.

use serde_json::json;

use crate::*;

#[test]
fn a_move_list_is_solved_incomplete_or_illegal() {
    for (moves, code, expected) in [
        ("3r", 0, json!({ "status": "solved", "moves": 3, "pushes": 2 })),
        ("rR", 1, json!({ "status": "incomplete", "moves": 2, "pushes": 1 })),
        ("rRRR", 1, json!({ "status": "illegal", "step": 4 })),
        ("rx", 1, json!({ "status": "illegal", "step": 2 })),
    ] {
        let run = Folder::new().pipe(moves, "verify levels.sok - --level 1 --json").expect(code);
        assert_fields(&run.records()[0], expected);
    }
}

#[test]
fn ops_are_scored_and_an_illegal_one_is_named() {
    for (ops, code, expected) in [
        (ANSWER, 0, json!({ "status": "solved", "steps": 1, "pairs": 8, "max_pairs": 8 })),
        ("[]", 1, json!({ "status": "incomplete", "steps": 0, "hint": null })),
        ("1 0 2\n3 0 2", 1, json!({ "status": "illegal", "step": 2 })),
        ("1 0 2\n-1 0 2", 1, json!({ "status": "illegal", "step": 2 })),
    ] {
        let run = Folder::new().pipe(ops, "verify board.json - --json").expect(code);
        assert_fields(&run.records()[0], expected);
    }
}

#[test]
fn a_mix_up_is_offered_but_never_corrected_unasked() {
    let folder = Folder::new();
    let scramble = r#"{"direction":"ccw","ops":[[1,0,2]]}"#;
    for (ops, hint, flag) in
        [("0 1 2", "swap-axes", "--swap-axes"), (scramble, "scramble-log", "--undo")]
    {
        assert_eq!(folder.pipe(ops, "verify board.json - --json").expect(1).column("hint"), [hint]);
        assert!(folder.pipe(ops, "verify board.json -").out.contains(flag));
        folder.pipe(ops, &format!("verify board.json - {flag}")).expect(0);
    }
}

#[test]
fn solutions_come_from_the_file_or_from_another_collection() {
    let folder = Folder::new();
    folder.write("mine.sok", "3#|#@#|#$#|#-#|#.#|3#\nDone\ndd\n\nHalf\nd\n\nBack\n[dd]UU");
    let stored = folder.run("verify mine.sok --json").expect(1);
    assert_eq!(stored.column("status"), ["solved", "incomplete"]);
    assert_eq!(folder.run("verify levels.sok mine.sok --json").column("level"), [4, 4]);
    folder.run("verify --input levels.sok mine.sok --level 4").expect(0);
    assert_eq!(folder.pipe("4#|#@*#|4#", "verify - --json").expect(0).column("moves"), [0]);
    folder.run("verify levels.sok").expect_refusal("no solution is stored");
    folder.pipe("dd", "verify levels.sok -").expect_refusal("--level");
}

#[test]
fn every_list_in_a_solvers_output_is_replayed() {
    let folder = Folder::new();
    let output = "BFS\nPath: right, right, right\n\nGreedy\nPath: right, up\n";
    let run = folder.pipe(output, "verify levels.sok - --level 1 --json").expect(1);
    assert_eq!(run.column("heading"), ["BFS", "Greedy"]);
    assert_eq!(run.column("status"), ["solved", "illegal"]);
    for flag in ["--json", "--quiet"] {
        let solved = folder.run(&format!("solve levels.sok {flag}")).out;
        let all = folder.pipe(&solved, "verify levels.sok - --json").expect(0);
        assert_eq!(all.column("level"), [1, 4]);
        let one = folder.pipe(&solved, "verify levels.sok - --level 4 --json").expect(0);
        assert_eq!(one.column("moves"), [2]);
    }
}

#[test]
fn an_answer_that_cannot_be_read_fails() {
    let folder = Folder::new();
    let (hall, shaft) = ("7#|#@-$-.#|7#", "3#|#@#|#$#|#-#|#.#|3#\nSolution\nDD");
    for (words, status) in [
        ("Solution\nNo luck", "illegal"),
        ("Solution 3/2\nrRx", "illegal"),
        ("Solution: timeout", "illegal"),
        ("Solution (Ada)\nright, rihgt, right", "illegal"),
        ("Solution\n[rRR]", "illegal"),
        ("Solution", "incomplete"),
    ] {
        folder.write("mine.sok", &format!("{hall}\n\n{words}\n\n{shaft}"));
        for arguments in ["verify mine.sok --json", "verify levels.sok mine.sok --json"] {
            assert_eq!(folder.run(arguments).expect(1).column("status"), [status, "solved"]);
        }
    }
    let json = json!([{ "rows": hall, "solution": "gave up" }, { "rows": hall, "solution": "3r" }]);
    let run = folder.pipe(&json.to_string(), "verify - --json").expect(1);
    assert_eq!(run.column("status"), ["illegal", "solved"]);
    let run = folder.pipe(&format!("5#|#@$-#|5#\nSolution\nR\n\n{shaft}"), "verify -").expect(1);
    assert!(run.err.contains("level 1"), "{}", run.err);
}

#[test]
fn a_remark_about_solutions_is_no_answer() {
    for words in [
        "Solutions are welcome.\nSolution: 2 pushes\n\nSolution",
        "Solution\nDate: May",
        "Solution:\n\nSolution/Moves 3/2",
        "Solution\nFound by Ada",
        "Comment:\nSolution\nPush it.\nComment-End:",
    ] {
        let run = Folder::new().pipe(&format!("7#|#@-$-.#|7#\n{words}\nrRR"), "verify - --json");
        assert_eq!(run.expect(0).column("status"), ["solved"], "{words}");
    }
}

#[test]
fn a_trace_has_what_each_step_makes_and_breaks() {
    let folder = Folder::new();
    let run = folder.pipe("1 0 2\n1 2 2\n9 9 2", "verify board.json - --trace --json").expect(1);
    let records = run.records();
    assert_fields(
        &records[0],
        serde_json::json!({ "step": 1, "made": 4, "broken": 0, "pairs": 8 }),
    );
    assert_fields(
        &records[1],
        serde_json::json!({ "made": 0, "broken_values": [4, 5, 6, 7], "pairs": 4 }),
    );
    assert!(records.len() == 3 && records[2]["status"] == "illegal");
    let text = folder.pipe("rRR", "verify levels.sok - --level 1 --trace").expect(0).out;
    assert!(text.contains("3  right  makes 1, breaks 0"), "{text}");
}

#[test]
fn a_trace_marks_every_step_from_the_first_deadlock_on() {
    let folder = Folder::new();
    folder.write("hall.xsb", "8#|#------#|#@$--.-#|#------#|8#");
    let run = folder.pipe("RdrUl", "verify hall.xsb - --trace --json").expect(1);
    assert_eq!(run.column("deadlock")[..5], [false, false, false, true, true]);
    let first = &run.records()[5]["first_deadlock"];
    assert_fields(first, serde_json::json!({ "step": 4, "push": 2, "boxes": [[3, 1]] }));
    let text = folder.pipe("RdrUl", "verify hall.xsb - --trace").expect(1).out;
    assert!(text.contains("deadlock after step 4, which is push 2. No goal"), "{text}");
    assert!(!folder.pipe("RRR", "verify hall.xsb - --trace").expect(0).out.contains("deadlock"));
    let stuck = folder.pipe("r", "verify levels.sok - --level 3 --trace").expect(1).out;
    assert!(stuck.contains("deadlock from the start"), "{stuck}");
}

#[test]
fn each_other_reading_is_hinted_at_and_taken_only_when_asked_for() {
    let folder = Folder::new();
    for (ops, hint) in
        [("2 1 2", "one-based"), ("2 1 0", "n-first"), ("1 0 2\n1 0 2\n1 0 2\n0 0 4", "ccw")]
    {
        let run = folder.pipe(ops, "verify board.json - --json").expect(1);
        assert_eq!(run.column("hint"), [hint]);
        folder.pipe(ops, &format!("verify board.json - --{hint}")).expect(0);
    }
}
