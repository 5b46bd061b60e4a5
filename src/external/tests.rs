//! Solvers that behave and solvers that do not, as shell commands.

use engine::rotation::generate;
use engine::sokoban::Level;

use super::*;

const TURN: &str = r#"{"x":0,"y":0,"n":2}"#;
/// As programs on a Japanese Windows write to a pipe.
const IN_SHIFT_JIS: &str = r"printf '\203\164\203\100\203\103\203\213\202\252\202\240\202\350\202\334\202\271\202\361' >&2; exit 1";
/// Solved by `RRR`.
const HALL: &str = "#########\n#       #\n# @$  . #\n#       #\n#########\n";

fn hall() -> Puzzle {
    HALL.parse::<Level>().unwrap().into()
}

fn board() -> Puzzle {
    generate::shuffled(4, 7).unwrap().into()
}

fn ops(ops: &[&str]) -> String {
    format!("echo '{{\"ops\":[{}]}}'", ops.join(","))
}

/// Each case has a command, its verdict, the number of its legal moves and words of its message.
#[track_caller]
fn check(puzzle: &Puzzle, seconds: u64, cases: &[(&str, Verdict, usize, &str)]) {
    for &(command, verdict, length, words) in cases {
        let report = run(command, puzzle, Duration::from_secs(seconds), &|| false, |_| {});
        let message = report.message.map(|it| it.to_string()).unwrap_or_default();
        assert_eq!((report.verdict, report.moves.len()), (verdict, length), "{command}: {message}");
        assert!(message.contains(words), "{command}: {message}");
        assert_eq!(report.score.is_some(), verdict.has_score());
    }
}

#[test]
fn each_way_to_end_on_a_board_gets_its_status_and_its_cause() {
    let off_the_board = ops(&[TURN, r#"{"x":3,"y":0,"n":2}"#, r#"{"x":-1,"y":0,"n":2}"#]);
    let negative = ops(&[TURN, TURN, r#"{"x":-1,"y":0,"n":2}"#]);
    let cut_short = format!("{}; echo noise; printf '{{\"ops\":[{{'; exit 3", ops(&[TURN]));
    let withdrawn = format!("{}; {off_the_board}", ops(&[TURN, TURN]));
    let by_file = format!("grep -q entities {{level}} && {} > {{output}}", ops(&[TURN]));
    let cases = [
        ("grep -q entities && printf '{\"ops\":[]}'", Verdict::Incomplete, 0, ""),
        (&cut_short, Verdict::Incomplete, 1, "exit status: 3"),
        (&by_file, Verdict::Incomplete, 1, ""),
        (&withdrawn, Verdict::Illegal, 1, "step 2 is illegal"),
        (&negative, Verdict::Illegal, 2, "step 3 is illegal"),
        ("echo '{ops: oh}'", Verdict::Invalid, 0, "not valid"),
        ("echo 0 0 2", Verdict::Invalid, 0, "its last line: 0 0 2"),
        ("echo out of luck >&2; exit 1", Verdict::Crashed, 0, "exit status: 1: out of luck"),
        (IN_SHIFT_JIS, Verdict::Crashed, 0, "ファイルがありません"),
    ];
    check(&board(), 60, &cases);
}

#[test]
fn each_way_to_end_on_a_level_gets_its_status_and_its_cause() {
    let cases = [
        ("grep -qF '# @$  . #' && echo RRR", Verdict::Solved, 3, ""),
        ("echo RRR; exit 2", Verdict::Solved, 3, "exit status: 2"),
        ("echo Searching; echo RR", Verdict::Incomplete, 2, "0 of 1 boxes on goals"),
        ("echo Ruu", Verdict::Illegal, 2, "step 3 is illegal"),
        ("echo unsolvable", Verdict::Invalid, 0, "it gave no moves; its last line: unsolvable"),
        ("echo lrlrRxR", Verdict::Invalid, 0, "step 6 is illegal: 'x'"),
        ("echo '600000(lr)'", Verdict::Invalid, 0, "too long"),
        ("mkfifo {output}", Verdict::Invalid, 0, "it gave no moves"),
        ("echo R; echo no luck >&2; kill -s SEGV $$", Verdict::Crashed, 1, "no luck"),
        ("./no-such-solver", Verdict::Crashed, 0, "not found"),
    ];
    check(&hall(), 60, &cases);
}

#[test]
fn moves_are_found_however_a_solver_lays_them_out() {
    let solves = |command| (command, Verdict::Solved, 3, "");
    let cases = [
        "printf RRR",
        "echo \"['Right', 'Right', 'Right']\"",
        "printf 'Right\\nRight\\nRight\\n'",
        "echo 'Solution: r, r, r'; echo States opened: 212",
        "echo lrRRR; echo RRR; echo lrlrRRR",
        "printf 'Solution:\\nRR\\nR\\nNodes: 12\\n'",
        "cat; printf '\\n#####\\n#@$.#\\n#####\\n\\nRR\\nR\\n'",
        "test -z \"$(cat)\" && grep -q @ {level} && echo RRR",
        "exec sh -c 'sleep 0.3; echo RRR' > {output}",
        "echo u; { cat {level}; echo; echo Solution; echo RRR; } > '{output}'",
        "echo RRR > \"$(dirname {level})/level, solutions.sok\"",
        "printf '\\nSolution\\nRRR\\n' >> \"{level}\"",
        "level=RRR; echo ${level}",
    ];
    check(&hall(), 60, &cases.map(solves));
}

#[test]
fn only_better_solutions_are_announced() {
    let (command, mut lengths) = ("echo RR; echo lrRRR; echo lrlrRRR; echo RRR", Vec::new());
    run(command, &hall(), Duration::from_secs(60), &|| false, |moves| lengths.push(moves.len()));
    assert_eq!(lengths, [5, 3]);
}

#[test]
fn a_flood_costs_only_its_own_time() {
    let answers = format!("yes '{{\"ops\":[{TURN}]}}'");
    let cases = [
        ("cat /dev/zero", Verdict::Timeout, 0, "the time ran out"),
        ("yes >&2", Verdict::Timeout, 0, "the time ran out"),
        (&answers, Verdict::Incomplete, 1, ""),
    ];
    check(&board(), 2, &cases);
    let cases = [
        ("yes still searching", Verdict::Timeout, 0, "its last line: still searching"),
        ("yes $(printf %0400d 0 | sed s/0/lr/g)", Verdict::Timeout, 5000, "the time ran out"),
        ("yes RRR", Verdict::Solved, 3, ""),
    ];
    check(&hall(), 2, &cases);
    check(&hall(), 600, &[("yes > {output}", Verdict::Invalid, 0, "past the limit")]);
}

#[test]
fn standard_error_is_kept_to_its_last_byte() {
    let command = "yes | head -c 3000000 >&2; printf 'no line break' >&2";
    let report = run(command, &hall(), Duration::from_secs(60), &|| false, |_| {});
    assert!(report.stderr.ends_with("y\nno line break"));
    assert_eq!(report.stderr.len(), streams::KEPT_BYTES);
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_that_hangs_leaves_no_process_and_no_file_behind() {
    let folder = tempfile::tempdir().unwrap();
    let (list, level) = (folder.path().join("processes"), folder.path().join("level"));
    let start = |how: &str| format!("{how} sleep 600 & echo $! >> {};", list.display());
    let hang = format!("printf %s {{level}} > {}; sleep 600", level.display());
    let command = [start(""), start("setsid"), start("env -i"), hang].concat();
    check(&hall(), 2, &[(&command, Verdict::Timeout, 0, "the time ran out")]);
    let level = std::path::PathBuf::from(std::fs::read_to_string(level).unwrap());
    assert!(!level.parent().unwrap().exists());
    let ids = std::fs::read_to_string(list).unwrap();
    assert_eq!(ids.lines().count(), 3);
    for id in ids.lines() {
        let is_gone =
            || std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        let pause = |_: &i32| std::thread::sleep(Duration::from_millis(10));
        assert!((0..3000).inspect(pause).any(|_| is_gone()), "{id} lives");
    }
}
