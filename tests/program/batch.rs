//! The output file of a batch: saving, resuming and interrupting.

use crate::*;

/// Solved at once, but with far too many positions for a proof of the fewest moves.
const HARD_TO_PROVE: &str = "18#|#@15-#|2(#-7($-)-#|#16-#|#-7(.-)-#|#16-#|)18#";

#[test]
fn the_output_keeps_every_level_note_and_earlier_solution() {
    let folder = Folder::new();
    folder.run("solve levels.sok 4 -o out.sok").expect(0);
    folder.run("solve levels.sok 1 -o out.sok").expect(0);
    let saved = folder.run("view out.sok --json").expect(0);
    assert_eq!(saved.column("title"), ["Hall", "Bad", "Stuck", "Shaft"]);
    assert_eq!(saved.column("solutions"), [1, 0, 0, 1]);
    let text = folder.read("out.sok");
    assert!(text.starts_with("Collection: Four\n") && text.contains("A note."), "{text}");

    folder.run("solve out.sok 1,4 -o out.sok").expect(0);
    assert_eq!(folder.read("out.sok"), text);
    folder.pipe("5#|#@$.#|5#", "solve - -o out.sok").expect(0);
    assert_eq!(folder.run("verify out.sok --json").expect(0).column("moves"), [3, 2, 1]);
}

#[test]
fn resume_skips_only_what_the_output_really_solves() {
    let folder = Folder::new();
    folder.write("out.sok", "3#|#@#|#$#|#-#|#.#|3#\nSolution\nd\n\n7#|#@-$-.#|7#\nSolution\nrlrrr");
    let run = folder.run("solve levels.sok 1,4 -o out.sok --resume --json").expect(0);
    assert_eq!(run.column("resumed"), [Value::Bool(true), Value::Null]);
    assert_eq!(run.column("solution"), ["rlrRR", "DD"]);
}

#[test]
fn solutions_of_separate_runs_can_be_gathered() {
    let folder = Folder::new();
    for level in [4, 1] {
        folder.run(&format!("solve levels.sok {level} -o part.sok")).expect(0);
        folder.run("solve part.sok 1 --time 0 --resume -o out.sok");
        fs::remove_file(folder.0.path().join("part.sok")).unwrap();
    }
    assert_eq!(folder.run("view out.sok --json").column("solutions"), [1, 0, 0, 1]);
}

#[test]
fn an_incomplete_answer_does_not_replace_a_complete_one() {
    let folder = Folder::new();
    folder.write("answer.json", ANSWER);
    folder.run("solve board.json --method simple --depth 0 -o answer.json").expect(1);
    assert_eq!(folder.read("answer.json").trim(), ANSWER);
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_the_results_so_far() {
    let folder = Folder::new();
    folder.write("set.sok", &format!("5#|#@$.#|5#\n\n{HARD_TO_PROVE}\n\n{HARD_TO_PROVE}"));
    let mut run =
        folder.start("solve set.sok --method optimal-moves --threads 1 -o out.sok --json");
    assert!(run.line().contains("\"solved\""));
    run.interrupt();
    let rest = [run.line(), run.line()];
    assert!(rest[0].is_empty() || rest[0].contains("\"cancelled\""), "{rest:?}");
    assert_eq!(rest[1], "");
    assert_eq!(folder.run("verify out.sok --json").expect(0).column("level")[0], 1);
}

#[cfg(target_os = "linux")]
#[test]
fn no_signal_loses_the_answer() {
    for (signal, code) in [("TERM", Some(143)), ("HUP", Some(129)), ("KILL", None)] {
        let folder = Folder::new();
        folder.run("generate --size 16 --seed 1 -o big.json").expect(0);
        folder.write("hard.sok", HARD_TO_PROVE);
        for (search, check) in [
            ("big.json -o out.json", "big.json out.json"),
            ("hard.sok --method optimal-moves -o out.sok", "out.sok"),
        ] {
            let mut run = folder.start(&format!("solve {search} --threads 1 --time 10m"));
            folder.wait_until_verified(check);
            run.signal(signal);
            assert_eq!(run.child.wait().unwrap().code(), code, "{signal}");
            assert_eq!(folder.run(&format!("verify {check} --json")).expect(0).records().len(), 1);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hangup_is_ignored_under_nohup() {
    let folder = Folder::new();
    folder.write("hard.sok", HARD_TO_PROVE);
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_pushturn")).current_dir(&folder.0);
    let arguments = "solve hard.sok --method optimal-moves --threads 1 -o out.sok";
    let mut run = Background::of(nohup.args(arguments.split(' ')));
    folder.wait_until_verified("out.sok");
    run.signal("HUP");
    // Time for a search that took the hangup to end by it.
    std::thread::sleep(std::time::Duration::from_millis(500));
    run.interrupt();
}

#[test]
fn a_better_answer_is_kept_beside_a_worse_one() {
    let folder = Folder::new();
    folder.run("generate --size 10 --seed 1 -o big.json").expect(0);
    let solve = |flags: &str| folder.run(&format!("solve big.json -o a.json {flags}")).expect(0);
    assert!(!solve("--width 30").err.contains("better"));
    let best = folder.read("a.json");
    assert!(solve("--width 1").err.contains("a.best.json"));
    assert!(solve("--method quick").err.contains("a.best.json"));
    assert_eq!(folder.read("a.best.json"), best);
    assert!(folder.read("a.json").len() > best.len());

    folder.write("a.best.json", ANSWER);
    folder.write("a.json", &best);
    solve("--method quick");
    assert_eq!([folder.read("a.best.json"), folder.read("a.best-2.json")], [ANSWER, &best]);
}

#[test]
fn a_proof_that_is_stopped_gives_its_solution_and_is_tried_again_on_resuming() {
    let folder = Folder::new();
    folder.write("set.sok", &format!("5#|#@$.#|5#\n\n{HARD_TO_PROVE}"));
    let arguments = "solve set.sok --method optimal-moves --memory 600KB --threads 1 -o out.sok";
    for resumed in [Value::Null, Value::Bool(true)] {
        let run = folder.run(&format!("{arguments} --resume --json")).expect(1);
        assert_eq!(run.column("resumed"), [resumed, Value::Null]);
        let record = &run.records()[1];
        assert_fields(record, serde_json::json!({ "status": "memory", "optimal": null }));
        let [bound, moves] = ["lower_bound", "moves"].map(|key| record[key].as_u64().unwrap());
        assert!((20..moves).contains(&bound), "{record}");
        folder.pipe(record["solution"].as_str().unwrap(), "verify set.sok - --level 2").expect(0);
    }
    assert_eq!(folder.run("verify out.sok --json").expect(0).column("level"), [1, 2]);
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.write("many.sok", &"5#|#@$.#|5#\n\n".repeat(500));
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" solve many.sok 1 -o levels.sok";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_pushturn")]).current_dir(&folder.0);
    let run = Run::of(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    assert!(run.expect(2).err.contains("the old file is unchanged"));
    assert_eq!(folder.read("levels.sok"), LEVELS);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[cfg(target_os = "linux")]
#[test]
fn results_lost_to_a_full_device_are_an_error() {
    let folder = Folder::new();
    let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
    let child = folder.command("solve levels.sok 1").stdout(full).spawn().unwrap();
    Run::of(child).expect_refusal("standard output");
}
