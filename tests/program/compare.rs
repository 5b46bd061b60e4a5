//! `compare`, with the program itself as the other solver.

use serde_json::json;

use crate::*;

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
fn bad_settings_are_refused_before_anything_runs() {
    let folder = Folder::new();
    folder.run("compare --solver builtin --size 4,5").expect_refusal("the size is 5");
    folder.run("compare --solver builtin --size 4 -o board.json").expect_refusal("holds a puzzle");
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_and_all_that_it_started_die_when_we_are_killed() {
    use std::os::unix::process::CommandExt;

    let folder = Folder::new();
    let start = |how: &str| format!("{how} sleep 600 & echo $! >> ids;");
    let solver = [start(""), start("setsid"), start("env -i"), "echo $$ >> ids; wait".into()];
    folder.write("ids", "");
    let mut command = folder.command("compare --size 4 --time 10m --solver");
    let run = Background::of(command.arg(solver.concat()).process_group(0));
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
}
