//! Solvers that behave and solvers that do not, as shell commands.

use engine::Options;

use super::*;

const TURN: &str = r#"{"x":0,"y":0,"n":2}"#;
/// As programs on a Japanese Windows write to a pipe.
const IN_SHIFT_JIS: &str = r"printf '\203\164\203\100\203\103\203\213\202\252\202\240\202\350\202\334\202\271\202\361' >&2; exit 1";

fn compare(solvers: &[&str], seconds: u64) -> Vec<Trial> {
    let (solvers, time) =
        (solvers.iter().map(|it| it.to_string()).collect(), Duration::from_secs(seconds));
    let (plan, mut trials) =
        (Plan { solvers, sizes: vec![4], first_seed: 7, count: 1, time }, Vec::new());
    run(&plan, &Options::default(), &|| false, |trial| trials.push(trial)).unwrap();
    trials
}

fn answer(ops: &[&str]) -> String {
    format!("echo '{{\"ops\":[{}]}}'", ops.join(","))
}

#[test]
fn each_way_to_end_gets_its_status_and_its_cause() {
    let off_the_board = answer(&[TURN, r#"{"x":3,"y":0,"n":2}"#, r#"{"x":-1,"y":0,"n":2}"#]);
    let negative = answer(&[TURN, TURN, r#"{"x":-1,"y":0,"n":2}"#]);
    let cut_short = format!("{}; echo noise; printf '{{\"ops\":[{{'; exit 3", answer(&[TURN]));
    let cases = [
        (BUILTIN, Verdict::Solved, ""),
        ("grep -q entities && printf '{\"ops\":[]}'", Verdict::Incomplete, ""),
        (&cut_short, Verdict::Incomplete, "exit status: 3"),
        (&off_the_board, Verdict::Illegal, "step 2 is illegal"),
        (&negative, Verdict::Illegal, "step 3 is illegal"),
        ("echo '{ops: oh}'", Verdict::Invalid, "not valid"),
        ("echo 0 0 2", Verdict::Invalid, "its last line: 0 0 2"),
        ("echo out of luck >&2; exit 1", Verdict::Crashed, "exit status: 1"),
        (IN_SHIFT_JIS, Verdict::Crashed, "ファイルがありません"),
    ];
    let trials = compare(&cases.map(|case| case.0), 60);
    for (trial, (_, status, cause)) in trials.iter().zip(cases) {
        let message = trial.message.as_ref().map(ToString::to_string).unwrap_or_default();
        assert!(trial.status == status && message.contains(cause), "{trial:?}");
    }
    assert_eq!(
        trials[2..5].iter().map(|it| (it.moves.len(), it.steps)).collect::<Vec<_>>(),
        [(1, 1), (1, 0), (2, 0)]
    );
    let best_on: Vec<_> = summaries(&trials).iter().map(|summary| summary.best_on).collect();
    assert_eq!(best_on, [1, 0, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn a_flood_costs_only_its_own_time() {
    let answers = format!("yes '{{\"ops\":[{TURN}]}}'");
    let trials = compare(&["cat /dev/zero", "yes >&2", &answers], 2);
    let statuses: Vec<_> = trials.iter().map(|trial| trial.status).collect();
    assert_eq!(statuses[1..], [Verdict::Timeout, Verdict::Incomplete]);
    assert_eq!(statuses[0], Verdict::Timeout);
    assert!(trials[1].message.as_ref().unwrap().to_string().starts_with("the time ran out"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_that_hangs_leaves_no_process_behind() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("processes");
    let start = |how: &str| format!("{how} sleep 600 & echo $! >> {};", list.display());
    let command = [start(""), start("setsid"), start("env -i"), "sleep 600".into()].concat();
    assert_eq!(compare(&[&command], 2)[0].status, Verdict::Timeout);
    let ids = std::fs::read_to_string(list).unwrap();
    assert_eq!(ids.lines().count(), 3);
    for id in ids.lines() {
        let is_gone =
            || std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        let pause = |_: &i32| std::thread::sleep(Duration::from_millis(10));
        assert!((0..3000).inspect(pause).any(|_| is_gone()), "{id} lives");
    }
}

#[test]
fn the_table_comes_back_however_a_spreadsheet_saves_it() {
    let illegal = answer(&[TURN, r#"{"x":3,"y":0,"n":2}"#]);
    let mut trials = compare(&[BUILTIN, &illegal, "=1+1"], 60);
    // The table holds only the words of a message.
    for message in trials.iter_mut().filter_map(|trial| trial.message.as_mut()) {
        *message = crate::Message::Verbatim(message.to_string());
    }
    let text = write_csv(&trials);
    assert!(text.contains("\n'=1+1,"));
    assert_eq!(read_csv(&text), Some(Ok(trials.clone())));

    let mut resaved = csv::WriterBuilder::new().delimiter(b';').from_writer(Vec::new());
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    resaved.write_record(reader.headers().unwrap().iter().map(str::to_uppercase)).unwrap();
    reader.records().for_each(|row| resaved.write_record(&row.unwrap()).unwrap());
    let resaved =
        String::from_utf8(resaved.into_inner().unwrap()).unwrap().replace('\n', "\r\n;;\r\n");
    assert_eq!(read_csv(&format!("Tuesday's run\n\n{resaved}")), Some(Ok(trials)));
}

#[test]
fn names_are_plain_text_in_the_table_and_japanese_ones_get_a_byte_order_mark() {
    let board = SeededBoard { size: 4, seed: 1 };
    let table = |name: &str| write_csv(&[Trial::new(name, board).failed(Verdict::Crashed, name)]);
    for (name, cell) in [("\t=1+1", "'=1+1"), ("\r@a", "'@a"), ("a\x1b[2Jb\n", "a [2Jb")] {
        let text = table(name);
        assert!(text.starts_with("solver,"));
        assert_eq!(text.lines().nth(1).unwrap(), format!("{cell},4,1,crashed,0,0,0,8,{cell},"));
    }
    let marked = table("秋田高専");
    for text in [&marked, marked.strip_prefix('\u{feff}').unwrap()] {
        assert_eq!(read_csv(text).unwrap().unwrap()[0].solver, "秋田高専");
    }
}

#[test]
fn a_table_is_not_believed() {
    let read = |row: &str| read_csv(&format!("solver,size,seed,status,pairs,ops\n{row}")).unwrap();
    assert_eq!(read("a,4,1,solved,8,0 0 2").unwrap()[0].status, Verdict::Incomplete);
    assert_eq!(read("a,4,1,solved,8,3 3 2").unwrap()[0].status, Verdict::Illegal);
    assert!(read("a,5,1,solved,8,").unwrap_err().to_string().starts_with("line 2: the size is 5"));
    assert_eq!(read_csv("0,1,3,1\n2,0,2,3"), None);
}

#[test]
fn a_table_of_version_1_opens_whole() {
    let trials = read_csv(include_str!("../../tests/format-1/comparison.csv")).unwrap().unwrap();
    let rows = Vec::from_iter(trials.iter().map(|it| (&*it.solver, it.status, it.moves.len())));
    let invalid = ("echo nothing", Verdict::Invalid, 0);
    let solved = |ops| ("builtin", Verdict::Solved, ops);
    assert_eq!(rows, [solved(7), invalid, solved(5), invalid]);
    assert!(trials[1].message.as_ref().unwrap().to_string().ends_with("nothing"));
}
