//! `pushturn library`, and `--library` on the other commands.

use std::collections::HashSet;
use std::io::Read;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

use super::*;

const ARCHIVE: &str = "Collection: Old\n\n7#|#@-$-.#|7#\nTitle: Hall\nAuthor: Ada\n\n\
    Lulu's way\nrlrRR\nOwn solution: yes\n\nSaved game\nrR\n";
/// The hall upright, under another title, with the player a step nearer to the box.
const TURNED: &str = "Pit\n3#|#.#|#-#|#$#|#@#|#-#|3#\n\nOther\n5#|#@$.#|5#\n";

fn folder_with_archive() -> Folder {
    let folder = Folder::new();
    folder.write("archive.sok", ARCHIVE);
    folder.write("turned.sok", TURNED);
    folder.write("answered.json", &format!("{{\"entities\":{BOARD},{}", &ANSWER[1..]));
    folder.run("library import archive.sok answered.json").expect(0);
    folder
}

#[test]
fn an_imported_solution_is_listed_to_fit_a_turned_copy() {
    let folder = folder_with_archive();
    let all = folder.run("library list --json").expect(0).records();
    assert_fields(&all[0], json!({"kind": "sokoban", "title": "Hall", "author": "Ada"}));
    let own = json!({"solution": "rlrRR", "name": "Lulu's way", "origin": "played"});
    assert_fields(&all[0]["solutions"][0], own);
    assert_eq!(all[0]["snapshots"][0]["solution"], "rR");
    assert_eq!(all[1]["solutions"][0]["ops"], json!([{"x": 1, "y": 0, "n": 2}]));

    let fitted = folder.run("library list turned.sok --json").expect(0).records();
    assert_fields(&fitted[0]["solutions"][0], json!({"solution": "UU", "moves": 2, "pushes": 2}));
    assert_fields(&fitted[1], json!({"title": "Other", "solutions": []}));
    assert!(folder.run("library list").out.contains("5 moves, 2 pushes, \"Lulu's way\", played"));
}

#[test]
fn an_export_verifies_and_brings_everything_into_another_library() {
    let folder = folder_with_archive();
    folder.run("solve archive.sok --method optimal-moves --library library").expect(0);
    folder.run("solve board.json --method quick --library library").expect(0);
    let listed = folder.run("library list --json").records();
    assert_fields(
        &listed[0]["solutions"][0],
        json!({"optimal": "moves", "origin": "solver optimal-moves"}),
    );

    folder.run("library export -o all.json").expect(0);
    assert!(
        folder.run("library export -o all.sok").expect(0).err.contains("1 rotation board left out")
    );
    folder.run("library export board.json -o one.json").expect(0);
    for (file, kept) in [("all.json", 0..2), ("all.sok", 0..1), ("one.json", 1..2)] {
        folder.run(&format!("verify {file}")).expect(0);
        folder.run(&format!("library import {file} --library {file}.db")).expect(0);
        let copy = folder.run(&format!("library list --json --library {file}.db")).records();
        let lines = |it: &Value| [it["solutions"].clone(), it["snapshots"].clone()];
        assert_eq!(
            Vec::from_iter(copy.iter().map(lines)),
            Vec::from_iter(listed[kept].iter().map(lines))
        );
    }
}

#[test]
fn collections_are_listed_and_searched_with_their_own_words() {
    let folder = folder_with_archive();
    folder.write("namesake.sok", "Collection: Old\nAuthor: Bo\n\n5#|#@$.#|5#\n\n5#|#-$.#|5#");
    folder.run("library import turned.sok namesake.sok").expect(1);
    folder.write("lone.sok", "8#|#@--$-.#|8#");
    folder.run("solve lone.sok --library library").expect(0);
    let listed = folder.run("library list --collections --json").expect(0);
    assert_eq!(listed.column("name"), ["answered", "Old", "Old (2)", "turned", "(no collection)"]);
    let turned =
        json!({"name": "turned", "author": null, "levels": 2, "solved": 1, "solved_by_me": 1});
    assert_eq!(listed.records()[3], turned);
    assert!(
        folder
            .run("library list --collections")
            .out
            .contains("Old (2), by Bo: 0 of 2 solved, 0 by you")
    );

    let levels = folder.run("library list --collection TURNED --json").expect(0);
    assert_eq!(levels.column("title"), ["Pit", "Other"]);
    assert_eq!(levels.records()[0]["solutions"][0]["solution"], "UU");
    let mut namesake = folder.command("library list --json --collection");
    let namesake = Run::of(namesake.arg("Old (2)").spawn().unwrap()).expect(0);
    assert_eq!(namesake.column("status"), ["unsolved", "invalid"]);
    folder.run("library list --collection New").expect_refusal("no collection is named \"New\"");

    let found = folder.run("library search 2 bo --json").expect(0).records();
    assert_eq!(
        found.last(),
        Some(&json!({"collection": "Old (2)", "level": 2, "title": null, "author": "Bo"}))
    );
    assert_eq!(folder.run("library search hall ADA").out, "Old, level 1 \"Hall\", by Ada\n");
}

#[test]
fn the_best_of_the_users_own_are_exported_for_a_score_site() {
    let folder = folder_with_archive();
    folder.write("mine.sok", "7#|#@-$-.#|7#\n\nSolution\nrlrlrRR\n\n5#|#@$.#|5#\n\nSolution\nR");
    folder.run("library import --mine mine.sok").expect(0);
    folder.run("solve archive.sok --method optimal-moves --library library").expect(0);
    for (flags, moves) in
        [("--best", &[3, 1][..]), ("--mine", &[5, 7, 1]), ("--best --mine", &[5, 1])]
    {
        folder.run(&format!("library export --collection mine {flags} -o out.sok")).expect(0);
        assert_eq!(folder.run("verify out.sok --json").expect(0).column("moves"), moves, "{flags}");
        assert!(!folder.read("out.sok").contains("Snapshot"));
    }
}

#[test]
fn an_export_of_one_file_has_its_boards_and_destroys_nothing() {
    let folder = folder_with_archive();
    folder.run("library export turned.sok -o turned.sok").expect(0);
    assert_eq!(folder.run("verify turned.sok --json").expect(0).column("title"), ["Pit"]);
    assert!(!folder.0.path().join("turned.bak.sok").exists());
    assert!(folder.run("library export -o levels.sok").expect(0).err.contains("levels.bak.sok"));
    assert_eq!(folder.read("levels.bak.sok"), LEVELS);
    folder.write("moves.txt", "rRR");
    folder.run("library export -o moves.txt").expect(0);
    assert_eq!(folder.read("moves.bak.txt"), "rRR");
    folder.write("named.sok", "7#|#@-$-.#|7#\n\nBo\nrlrRR");
    folder.run("library export named.sok -o named.sok").expect(0);
    assert!(folder.read("named.sok").contains("Also called Bo"));
    folder.run("library export -o library").expect_refusal("it is the library");
}

#[test]
fn an_export_tells_jsoko_whose_solution_it_is() {
    let folder = folder_with_archive();
    folder.run("solve archive.sok --library library").expect(0);
    folder.run("library export -o all.sok").expect(0);
    let text = folder.read("all.sok");
    let own = "Solution 5/2\nrlrRR\nSolution name: Lulu's way\nOrigin: played\nOwn solution: yes\n";
    assert!(text.contains(own) && text.matches("Own solution").count() == 1, "{text}");
    assert!(!text.lines().any(|line| line.starts_with("Collection:")), "{text}");
}

#[test]
fn other_commands_use_a_library_only_when_it_is_named() {
    let folder = folder_with_archive();
    folder.run("solve turned.sok").expect(0);
    folder.run("verify turned.sok").expect_refusal("no solution is stored");
    assert_eq!(folder.run("library list --json").records().len(), 2);
    folder.run("verify turned.sok --library library").expect(0);
    folder.run("--library library optimize archive.sok").expect(0);
    let shortest = &folder.run("library list --json").records()[0]["solutions"][0];
    assert_fields(shortest, json!({"solution": "rRR", "origin": "shortened"}));
}

#[test]
fn a_solution_that_a_run_is_given_keeps_its_origin() {
    let folder = Folder::new();
    folder.run("solve levels.sok 1 --method optimal-pushes -o out.sok").expect(0);
    for (run, library) in
        [("solve levels.sok 1 -o out.sok --resume", "a"), ("optimize out.sok", "b")]
    {
        folder.run(&format!("{run} --library {library}")).expect(0);
        let listed = folder.run(&format!("library list --json --library {library}")).records();
        let known = json!({"origin": "solver optimal-pushes", "optimal": "pushes"});
        assert_fields(&listed[0]["solutions"][0], known);
    }
}

#[test]
fn what_cannot_be_imported_is_named_and_the_rest_is_kept() {
    let folder = Folder::new();
    assert!(folder.run("library list").expect(0).err.contains("empty"));
    assert!(!folder.0.path().join("library").exists());
    folder.write("illegal.sok", "7#|#@-$-.#|7#\n\nSolution\nuuu\n\nSolution\nrRR");
    assert!(folder.run("library import illegal.sok").expect(1).err.contains("step 1 is illegal"));
    assert!(
        folder.run("library import missing.sok board.json").expect(2).err.contains("missing.sok")
    );
    let listed = folder.run("library list --json").records();
    assert_eq!((listed.len(), listed[0]["solutions"].as_array().unwrap().len()), (2, 1));
    folder
        .run("library list --library levels.sok")
        .expect_refusal("levels.sok: the library is damaged");
    folder.run("library list --library levels.sok").expect_refusal("together with its -wal");
    assert_eq!(folder.read("levels.sok"), LEVELS);
}

/// Different levels, titled by their numbers: corridors with one box and a niche.
fn corridors(numbers: std::ops::Range<usize>) -> String {
    let level = |number: usize| {
        let (left, right, push) = (number % 20 + 1, number / 20 % 20 + 1, number / 400 + 1);
        let wall = left + right + push + 5;
        format!(
            "{wall}#|{}#-{}#|#{left}-@{right}-${push}-.#|{wall}#\nTitle: {number}\n\n",
            left + 1,
            wall - left - 2
        )
    };
    numbers.map(level).collect()
}

/// The title and the moves of each whole line that `solve --json` has printed.
fn acknowledged(out: &str) -> Vec<(Value, Value)> {
    let records = out.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    records.map(|record| (record["title"].clone(), record["solution"].clone())).collect()
}

#[track_caller]
fn assert_stored(folder: &Folder, expected: &[(Value, Value)]) {
    let listed = folder.run("library list --json").expect(0).records();
    let stored: HashSet<_> =
        listed.iter().map(|it| (&it["title"], &it["solutions"][0]["solution"])).collect();
    for (title, solution) in expected {
        assert!(stored.contains(&(title, solution)) && solution.is_string(), "{title}: {solution}");
    }
}

const WRITE: &str = "--json --threads 1 --method reverse-plain --library library";

#[test]
fn a_writer_that_is_killed_200_times_loses_nothing_that_it_acknowledged() {
    let (folder, mut random) = (Folder::new(), Xoshiro256PlusPlus::seed_from_u64(1));
    let (mut expected, mut cut_short) = (Vec::new(), 0);
    for round in 0..200 {
        folder.write("round.sok", &corridors(40 * round..40 * (round + 1)));
        let mut writer = folder.start(&format!("solve round.sok {WRITE}"));
        // Some are killed while they make or open the library, and most in mid-stream.
        let heard = if round < 20 { 0 } else { random.random_range(0..6) };
        let mut out: String = (0..heard).map(|_| writer.line() + "\n").collect();
        std::thread::sleep(Duration::from_micros(random.random_range(0..8000)));
        writer.child.kill().unwrap();
        writer.child.wait().unwrap();
        writer.out.read_to_string(&mut out).unwrap();
        assert!(acknowledged(&out).len() >= heard, "round {round} found the library broken");
        cut_short += usize::from(acknowledged(&out).len() < 40);
        expected.extend(acknowledged(&out));
    }
    assert!(cut_short > 0 && expected.len() > 200);
    assert_stored(&folder, &expected);
}

#[test]
fn two_writers_at_once_lose_nothing() {
    let folder = Folder::new();
    folder.write("a.sok", &corridors(0..150));
    folder.write("b.sok", &corridors(100..250));
    let writers = ["a", "b"]
        .map(|file| folder.command(&format!("solve {file}.sok {WRITE}")).spawn().unwrap());
    let expected = writers.map(|writer| acknowledged(&Run::of(writer).expect(0).out)).concat();
    assert_eq!(expected.len(), 300);
    assert_stored(&folder, &expected);
    assert_eq!(folder.run("library list --json").records().len(), 250);
}
