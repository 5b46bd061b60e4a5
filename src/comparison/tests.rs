//! Tables: their summaries, and their way to CSV and back.

use engine::sokoban::Level;
use engine::{Collection, Entry, Options, read_lurd};

use super::*;
use crate::external::{Report, Verdict};

/// Solved by `RRR`. Its first row begins with floor, as a spreadsheet's formula might.
const HALL: &str = "  #######\n###     #\n# @$  . #\n#       #\n#########";
const MINUTE: Duration = Duration::from_secs(60);

fn hall(file: &str, index: usize) -> Arc<Problem> {
    let entry = Entry::new(HALL.parse::<Level>().unwrap().into());
    Problem::of_entry(file, index, &Entry { title: Some("=Hall, \"1\"".into()), ..entry }).unwrap()
}

fn played(solver: &str, index: usize, moves: &str) -> Trial {
    let problem = hall("halls.sok", index);
    Trial::new(solver, &problem, &Report::replay(&problem.puzzle, read_lurd(moves).unwrap()))
}

fn solvers(commands: &[&str]) -> Vec<Solver> {
    commands.iter().map(|command| Solver::new("", command).unwrap()).collect()
}

fn compare(commands: &[&str], problems: &[Arc<Problem>]) -> Vec<Trial> {
    let (plan, mut trials) = (Plan::new(solvers(commands), problems, MINUTE).unwrap(), Vec::new());
    run(&plan, &Options::default(), &|| false, |trial, _| trials.push(trial));
    trials
}

#[test]
fn builtin_takes_the_flags_of_solve() {
    let board = Problem::shuffled(4, 7).unwrap();
    let trials = compare(&["builtin --method optimal", "builtin --depth 1"], &[board]);
    assert_eq!([trials[0].status, trials[1].status], [Verdict::Solved, Verdict::Incomplete]);
    assert!(trials[1].moves().len() <= 1);

    let stuck = Collection::read(b"5#|#$@.#|5#").unwrap();
    let problems = [hall("a", 0), Problem::of_entry("b", 0, &stuck.entries[0]).unwrap()];
    let trials = compare(&["builtin --method optimal-moves --threads 1"], &problems);
    assert_eq!((&*trials[0].answer, trials[1].status), ("RRR", Verdict::Unsolvable));
}

#[test]
fn a_plan_that_cannot_work_says_why() {
    let refusal = |solvers, problems: &[_]| Plan::new(solvers, problems, MINUTE).unwrap_err();
    let twins = ["a", "b"].map(|command| Solver::new("mine", command).unwrap());
    for (refusal, words) in [
        (Solver::new("", "builtin --wide 3").unwrap_err(), "unexpected argument '--wide'"),
        (refusal(solvers(&["builtin --method quick"]), &[hall("a", 0)]), "does not solve"),
        (refusal(twins.into(), &[hall("a", 0)]), "two solvers are called mine"),
        (refusal(vec![], &[hall("a", 0), Problem::shuffled(4, 1).unwrap()]), "both"),
    ] {
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn a_run_is_done_if_its_level_is_the_same_by_whichever_path() {
    let redrawn = Collection::read(b"5#|#@$.#|5#").unwrap();
    let redrawn = Problem::of_entry("halls.sok", 1, &redrawn.entries[0]).unwrap();
    let problems = [hall("./sets/halls.sok", 0), redrawn];
    let mut plan = Plan::new(solvers(&["a", "b", "a"]), &problems, MINUTE).unwrap();
    plan.skip(&[played("a", 0, "R"), played("a", 1, "RRR")]);
    let runs = plan.runs.iter().map(|(solver, problem)| (&*solver.label, problem));
    let [first, second] = &problems;
    assert_eq!(Vec::from_iter(runs), [("b", first), ("a", second), ("b", second)]);
}

#[test]
fn lengths_are_compared_only_where_both_have_solved() {
    let five_pushes = "RRurrdLulldRR";
    let trials = [
        [played("a", 0, "RRR"), played("b", 0, five_pushes)],
        [played("a", 1, five_pushes), played("b", 1, "R")],
        [played("a", 2, "uu"), played("b", 2, "R")],
        [played("a", 3, "lrRRR"), played("b", 3, "RRR")],
    ];
    let Summary { solvers, totals, duels } = Summary::of(trials.as_flattened());
    let totals = Vec::from_iter(totals.iter().map(|it| (it.solved, it.tried, it.length.text(1))));
    assert_eq!(solvers, ["a", "b"]);
    assert_eq!(totals, [(3, 4, "3.7".into()), (2, 4, "4.0".into())]);
    let [Duel { wins, ties, both_solved, lengths, .. }] = duels[..] else { panic!("{duels:?}") };
    assert_eq!((wins, ties, both_solved), ([2, 1], 1, 2));
    assert_eq!(lengths.map(|mean| mean.text(1)), ["3.0", "4.0"]);
}

#[test]
fn the_table_comes_back_however_a_spreadsheet_saves_it() {
    let shuffled = Problem::shuffled(4, 7).unwrap();
    let from_file = Problem::of_entry("b.json", 0, &Entry::new(shuffled.puzzle.clone())).unwrap();
    for problems in [[shuffled, from_file], [hall("-a; b.sok", 0), hall("c.sok", 4)]] {
        let mut trials = compare(&[BUILTIN], &problems);
        let crash = Report::failure(Verdict::Crashed, "no luck");
        let crash = Report { stderr: "Traceback:\n  line 3\n".into(), ..crash };
        trials.push(Trial::new("=1+1", &problems[1], &crash));
        let text = write_csv(&trials);
        assert!(text.contains("\n'=1+1,"));

        let mut resaved = csv::WriterBuilder::new().delimiter(b';').from_writer(Vec::new());
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        resaved.write_record(reader.headers().unwrap().iter().map(str::to_uppercase)).unwrap();
        reader.records().for_each(|row| resaved.write_record(&row.unwrap()).unwrap());
        let resaved = String::from_utf8(resaved.into_inner().unwrap()).unwrap();
        let resaved = format!("Tuesday's run\n\n{}", resaved.replace('\n', "\r\n;;\r\n"));
        for saved in [&text, &resaved] {
            let read = read_csv(saved).unwrap().unwrap();
            assert_eq!((write_csv(&read), &read), (text.clone(), &trials));
        }
    }
}

#[test]
fn names_are_plain_text_in_the_table_and_japanese_ones_get_a_byte_order_mark() {
    let board = Problem::shuffled(4, 1).unwrap();
    let trial = |name: &str| Trial::new(name, &board, &Report::failure(Verdict::Crashed, name));
    for (name, cell) in [("\t=1+1", "'=1+1"), ("\r@a", "'@a"), ("a\x1b[2Jb\n", "a [2Jb")] {
        let text = write_csv(&[trial(name)]);
        assert!(text.starts_with("solver,"));
        let row = format!("{cell},4,1,crashed,0,0,0,8,{cell},,,,,,");
        assert_eq!(text.lines().nth(1).unwrap(), row);
    }
    let marked = write_csv(&[trial("秋田高専")]);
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
    let untimed = read_csv("solver,size,seed,status,ops,seconds\na,4,1,timeout,,n/a").unwrap();
    assert_eq!(untimed.unwrap_err().to_string(), "line 2: the seconds cannot be \"n/a\"");
    assert_eq!(read_csv("0,1,3,1\n2,0,2,3"), None);

    let read = |row| read_csv(&format!("solver,level,status,solution,puzzle\n{row}")).unwrap();
    assert_eq!(read("a,1,solved,L,#####|#@$.#|#####").unwrap()[0].status, Verdict::Illegal);
    let refusal = read("a,1,solved,R,#####|#@$-#|#####").unwrap_err().to_string();
    assert!(refusal.starts_with("line 2: the puzzle cannot be"), "{refusal}");
}

#[test]
fn a_table_of_version_1_opens_whole() {
    let old = include_str!("../../tests/format-1/comparison.csv");
    let trials = read_csv(old).unwrap().unwrap();
    let rows = Vec::from_iter(trials.iter().map(|it| (&*it.solver, it.status, it.moves().len())));
    let invalid = ("echo nothing", Verdict::Invalid, 0);
    let solved = |ops| ("builtin", Verdict::Solved, ops);
    assert_eq!(rows, [solved(7), invalid, solved(5), invalid]);
    let new = write_csv(&trials);
    assert!(new.lines().zip(old.lines()).all(|(new, old)| new.starts_with(old)), "{new}");
}
