//! The rule for writing over a file, through every command that has `-o`.

use std::collections::BTreeSet;

use pushturn::Collection;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::*;

/// Each has a solution that no solver would give.
const BOARDS: [(&str, &str); 4] = [
    ("7#|#@-$-.#|7#", "rlrRR"),
    ("3#|#@#|#-#|#$#|#.#|3#", "dudD"),
    ("6#|#.$-@#|6#", "lrlL"),
    ("5#|#@$-#|5#", "rl"),
];
const FILES: [&str; 3] = ["a.sok", "b.json", "c.txt"];
const COMMANDS: [&str; 9] = [
    "solve levels.sok",
    "solve a.sok",
    "optimize a.sok --time 50ms",
    "solve board.json --method quick",
    "generate --size 4",
    "generate --sokoban --boxes 1 --size 6 --seed 1",
    "compare --solver builtin --size 4 --count 1 --time 20ms",
    "library export",
    "library export a.sok",
];

/// A file of some kind. Each of its words begins with `zq`, and occurs nowhere else.
fn random_file(random: &mut Xoshiro256PlusPlus) -> String {
    let kind = random.random_range(0..8);
    let levels = Vec::from_iter(BOARDS.sample(random, 3));
    let mut word =
        || format!("zq{}", String::from_iter([(); 8].map(|()| random.random_range('e'..='k'))));
    match kind {
        0 => format!("{} {}\n", word(), word()),
        1 => format!("{{\"{}\": 1, \"entities\": {BOARD}}}", word()),
        2 => format!("{{\"by\": \"{}\", {}", word(), &ANSWER[1..]),
        3 => {
            format!("[{{\"title\": \"{}\", \"rows\": [\"#####\", \"#@$.#\", \"#####\"]}}]", word())
        }
        _ => {
            let header = format!("Collection: {}\n{}\n{}\n\n", word(), word(), word());
            let level = |(board, moves): &(&str, &str)| {
                let [title, note, name, remark] = [(); 4].map(|()| word());
                format!("{board}\nTitle: {title}\n{note}\n\n{name}\n{moves}\nRemark: {remark}\n\n")
            };
            header + &String::from_iter(levels.into_iter().map(level))
        }
    }
}

/// The words and the Sokoban solutions in the file `name` and its backups.
fn contents(folder: &Folder, name: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for entry in fs::read_dir(&folder.0).unwrap().map(Result::unwrap) {
        let own_name = entry.file_name().into_string().unwrap();
        if !own_name.starts_with(&name[..2]) {
            continue;
        }
        let text = folder.read(&own_name);
        let words = text.split(|symbol: char| !symbol.is_alphabetic());
        found.extend(words.filter(|word| word.starts_with("zq")).map(str::to_owned));
        for entry in Collection::read(text.as_bytes()).unwrap_or_default().0.entries {
            let Ok(puzzle) = entry.puzzle else { continue };
            let lists = entry.solutions.iter().map(|stored| stored.moves().unwrap());
            found.extend(lists.map(|moves| format!("{puzzle:?} {}", puzzle.write_answer(&moves))));
        }
    }
    found
}

#[test]
fn whatever_a_file_held_is_afterwards_in_it_or_in_a_backup() {
    let (mut random, mut written) = (Xoshiro256PlusPlus::seed_from_u64(29), 0);
    for _ in 0..20 {
        let folder = Folder::new();
        FILES.iter().for_each(|name| folder.write(name, &random_file(&mut random)));
        folder.run("library import levels.sok a.sok");
        for _ in 0..6 {
            let (command, name) =
                (COMMANDS.choose(&mut random).unwrap(), FILES.choose(&mut random).unwrap());
            let (before, text) = (contents(&folder, name), folder.read(name));
            let run = folder.run(&format!("{command} -o {name}"));
            let lost = &before - &contents(&folder, name);
            assert!(
                lost.is_empty() && run.code <= 2,
                "{command} -o {name} lost {lost:?} of\n{text}\n{}",
                run.err
            );
            written += usize::from(folder.read(name) != text);
        }
    }
    assert!(written > 40, "only {written} runs wrote anything");
}

#[test]
fn a_command_that_is_run_again_piles_up_no_backups() {
    for (command, most) in [
        ("solve levels.sok -o out", 0),
        ("solve board.json --method quick -o out", 0),
        ("generate --size 6 --scramble 3 -o out --ops-out out-ops", 0),
        ("generate --sokoban --boxes 1 --size 6 --seed 1 -o out", 0),
        ("library export -o out", 0),
        ("compare --solver builtin --size 4 --count 2 --time 20ms -o out", 1),
    ] {
        let folder = Folder::new();
        folder.run("solve levels.sok --library library");
        (0..4).for_each(|_| assert!(folder.run(command).code < 2, "{command}"));
        let names = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name());
        let backups = names.filter(|name| name.to_str().unwrap().contains(".bak"));
        assert!(backups.count() <= most, "{command}");
    }
}

#[test]
fn no_output_replaces_a_library_or_a_side_file_of_one() {
    let folder = Folder::new();
    folder.run("solve levels.sok 1 --library new -o new").expect_refusal("it is the library");
    folder.run("solve levels.sok 1 --library library").expect(0);
    for command in COMMANDS.iter().filter(|command| !command.contains("a.sok")) {
        for name in ["library", "library-wal"] {
            folder.run(&format!("{command} -o {name}")).expect_refusal("it is the library");
        }
    }
    assert_eq!(folder.run("library list --json").column("status"), ["solved"]);
}

#[test]
fn two_runs_with_one_output_keep_all_their_solutions() {
    let folder = Folder::new();
    let corridor = |length: usize| format!("{0}#|#@${length}-.#|{0}#\n\n", length + 5);
    folder.write("many.sok", &String::from_iter((1..=40).map(corridor)));
    let start =
        |half| folder.command(&format!("solve many.sok {half} -o out.sok")).spawn().unwrap();
    for run in ["1-20", "21-40"].map(start) {
        Run::of(run).expect(0);
    }
    assert_eq!(
        folder.run("verify out.sok --json").expect(0).column("level"),
        Vec::from_iter(1..=40)
    );
}

#[test]
fn resuming_a_proof_skips_only_what_the_output_proves_by_its_measure() {
    let folder = Folder::new();
    let is_skipped = |arguments: &str| {
        let run = folder.run(&format!("solve {arguments} --resume --json")).expect(0);
        run.column("resumed") == [true]
    };
    for (method, skipped) in [
        ("reverse", false),
        ("optimal-pushes", false),
        ("optimal-moves", false),
        ("optimal-pushes", true),
        ("optimal-moves", true),
        ("reverse", true),
    ] {
        assert_eq!(
            is_skipped(&format!("levels.sok 1 -o out.sok --method {method}")),
            skipped,
            "{method}"
        );
    }
    assert!(!is_skipped("out.sok 1 -o other.sok --method optimal-moves"));
    folder.run("solve board.json --method quick -o answer.json").expect(0);
    assert!(!is_skipped("board.json -o answer.json --method optimal"));
}
