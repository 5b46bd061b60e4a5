//! `compare`, with the program itself as the other solver.

use serde_json::json;

use crate::*;

const OLD_TABLE: &str = include_str!("../format-1/comparison.csv");

/// Runs `compare` with `arguments`, which hold no spaces, and these `solvers`.
fn compare(folder: &Folder, arguments: &str, solvers: &[&str]) -> Run {
    let mut command = folder.command(&format!("compare {arguments}"));
    command.args(solvers.iter().flat_map(|solver| ["--solver", solver]));
    Run::of(command.spawn().unwrap())
}

#[test]
fn each_solver_gets_the_boards_of_generate_and_a_record_for_each() {
    let folder = Folder::new();
    let quick = format!("'{}' solve - --method quick", env!("CARGO_BIN_EXE_pushturn"));
    let mut command =
        folder.command("compare --size 4 --count 2 --seed 5 --time 1m --json -o t.csv");
    command.args(["--solver", "builtin", "--solver", &quick, "--solver", "exit 7"]);
    let run = Run::of(command.spawn().unwrap()).expect(1);
    assert_eq!(run.column("status"), ["solved", "solved", "crashed"].repeat(2));
    assert_eq!(run.column("seed"), [5, 5, 5, 6, 6, 6]);

    let board = folder.run("generate --size 4 --seed 6").out;
    let alone = folder.pipe(&board, "solve - --method quick --json");
    let steps = alone.records()[0]["ops"].as_array().unwrap().len();
    assert_fields(
        &run.records()[4],
        json!({ "solver": quick, "size": 4, "pairs": 8, "steps": steps }),
    );
    let table = folder.read("t.csv");
    assert!(
        table.starts_with("solver,size,seed,status,pairs,steps,seconds,")
            && table.lines().count() == 7
    );
}

#[test]
fn levels_are_compared_by_pipe_or_by_file_and_each_run_has_its_log() {
    let folder = Folder::new();
    let program = env!("CARGO_BIN_EXE_pushturn");
    let by_pipe = format!("'{program}' solve -");
    let by_file = format!("'{program}' solve {{level}} -q -o {{output}} > /dev/null");
    let solvers = ["builtin --method reverse", &by_pipe, &by_file, "echo thinking >&2; echo rR"];
    let arguments =
        "levels.sok 1,2,4 --time 1m --json --logs logs --name ours --name pipe --name file";
    let run = compare(&folder, arguments, &solvers).expect(1);
    assert!(run.err.contains("levels.sok: level 2: left out"), "{}", run.err);
    assert_eq!(run.column("solver")[..4], ["ours", "pipe", "file", solvers[3]]);
    assert_eq!(run.column("status")[..4], ["solved", "solved", "solved", "incomplete"]);
    assert_eq!(run.column("status")[4..], ["solved", "solved", "solved", "illegal"]);
    let records = run.records();
    assert_fields(
        &records[6],
        json!({ "file": "levels.sok", "level": 4, "title": "Shaft", "moves": 2, "pushes": 2 }),
    );
    assert_eq!(records[1]["log"], "logs/pipe.levels.sok.1.log");
    assert_eq!(folder.read(records[7]["log"].as_str().unwrap()), "thinking\n");
}

#[test]
fn a_file_may_follow_the_solvers() {
    let run = Folder::new().run("compare --json --solver builtin board.json --time 1m").expect(0);
    assert_fields(
        &run.records()[0],
        json!({ "file": "board.json", "level": 1, "size": 4, "steps": 1 }),
    );
}

#[test]
fn names_with_spaces_and_quotes_reach_a_solver_as_text() {
    let folder = Folder::new();
    let odd = r#"it's "odd" $(touch planted) `touch planted` *"#;
    fs::create_dir(folder.0.path().join(odd)).unwrap();
    let file = format!("{odd}.sok");
    folder.write(&file, LEVELS);
    let mut command = folder.command("compare --level 1 --time 1m --json --logs logs -o t.csv");
    command.arg(&file).env("TMPDIR", folder.0.path().join(odd)).args(["--name", odd]);
    for quote in ["", "'", "\""] {
        let solver =
            format!("grep -q @ {quote}{{level}}{quote} && echo rRR > {quote}{{output}}{quote}");
        command.args(["--solver", &solver]);
    }
    let run = Run::of(command.spawn().unwrap()).expect(0);
    assert_fields(&run.records()[0], json!({ "solver": odd, "file": file, "status": "solved" }));
    assert!(!folder.0.path().join("planted").exists());
    assert_eq!(fs::read_dir(folder.0.path().join(odd)).unwrap().count(), 0);
    assert_eq!(fs::read_dir(folder.0.path().join("logs")).unwrap().count(), 3);
}

#[test]
fn append_runs_only_what_the_table_lacks_and_sums_up_all_of_it() {
    let folder = Folder::new();
    let counting = "echo run >> runs; echo rlrRR";
    let flags = "--time 1m -o t.csv --append --name mine";
    compare(&folder, &format!("levels.sok 1 {flags}"), &[counting]).expect(0);
    let first = folder.read("t.csv");
    let run =
        compare(&folder, &format!("./levels.sok 1,4 {flags}"), &[counting, "builtin"]).expect(1);
    assert_eq!(folder.read("runs").lines().count(), 2);
    assert!(folder.read("t.csv").starts_with(&first) && folder.read("t.csv").lines().count() == 5);
    assert!(!folder.0.path().join("t.bak.csv").exists());
    let lines =
        Vec::from_iter(run.out.lines().map(|it| Vec::from_iter(it.split_whitespace()).join(" ")));
    assert!(lines.iter().any(|line| line.starts_with("mine 1/2 2.0")), "{}", run.out);
    assert_eq!(lines.last().unwrap(), "mine builtin 0 2 0 1 2.0 : 2.0");
}

#[test]
fn a_table_of_version_1_is_added_to() {
    let folder = Folder::new();
    folder.write("t.csv", OLD_TABLE);
    let run = folder
        .run("compare --size 4 --count 3 --time 1m --solver builtin --json -o t.csv --append");
    assert_eq!(run.expect(0).column("seed"), [3]);
    let table = folder.read("t.csv");
    assert!(table.lines().zip(OLD_TABLE.lines()).all(|(new, old)| new.starts_with(old)));
    assert_eq!((table.lines().count(), &*folder.read("t.bak.csv")), (6, OLD_TABLE));
}

#[test]
fn bad_settings_are_refused_before_anything_runs() {
    let folder = Folder::new();
    folder.run("compare --solver builtin --size 4,5").expect_refusal("the size is 5");
    folder.run("compare --solver builtin --size 4 -o board.json").expect_refusal("holds a puzzle");
    for (arguments, words) in [
        ("--solver builtin", "name the puzzles"),
        ("levels.sok 2 --solver builtin", "none of the chosen levels is valid"),
        ("levels.sok board.json --solver builtin", "both Sokoban levels and rotation boards"),
        ("levels.sok --solver builtin --name a --name b", "--name is given more often"),
        ("levels.sok --solver a --name x --solver b --name x", "two solvers are called x"),
        ("levels.sok --solver builtin --append -o notes.txt", "notes.txt: it is no table"),
        ("levels.sok --solver builtin --append -o old.csv", "old.csv: a table cannot hold both"),
    ] {
        folder.write("notes.txt", "Only words");
        folder.write("old.csv", OLD_TABLE);
        folder.run(&format!("compare {arguments}")).expect_refusal(words);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_and_all_that_it_started_die_when_we_are_killed() {
    use std::os::unix::process::CommandExt;

    let folder = Folder::new();
    let start = |how: &str| format!("{how} sleep 600 & echo $! >> ids;");
    let solver = [start(""), start("setsid"), start("env -i"), "echo $$ >> ids; wait".into()];
    let solver = format!("printf %s {{level}} > path; {}", solver.concat());
    folder.write("ids", "");
    let mut command = folder.command("compare --size 4 --time 10m --solver");
    let run = Background::of(command.arg(solver).process_group(0));
    let comes_true = |condition: &dyn Fn() -> bool| {
        let pause = |_: &i32| std::thread::sleep(std::time::Duration::from_millis(10));
        (0..6000).inspect(pause).any(|_| condition())
    };
    assert!(comes_true(&|| folder.read("ids").lines().count() == 4));
    let kill_group = format!("kill -s KILL -- -{}", run.child.id());
    assert!(Command::new("sh").args(["-c", &kill_group]).status().unwrap().success());
    for id in folder.read("ids").lines() {
        let is_gone = || fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        assert!(comes_true(&is_gone), "{id} lives");
    }
    assert!(comes_true(&|| !fs::exists(folder.read("path")).unwrap()));
}
