//! How long a large library takes to import, list and search. Each time is that of a whole command,
//! from the start of the program to its end.
//!
//! `cargo bench --no-default-features --bench library [-- NEW_LIBRARY]`
//!
//! Given a path, it leaves the library there, so that the window can be tried on it.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_pushturn");
const COLLECTIONS: usize = 500;
const LEVELS_EACH: usize = 100;
const SOLUTIONS_EACH: usize = 4;
/// A shared machine's speed drifts, so the median of several runs counts.
const IMPORT_ROUNDS: usize = 3;
const QUERY_ROUNDS: usize = 11;
const WORDS: [&str; 8] = ["Attic", "Barn", "Cellar", "Dock", "Écurie", "Forge", "Gallery", "倉庫"];

fn main() -> Result<()> {
    let kept =
        std::env::args_os().skip(1).find(|argument| argument != "--bench").map(PathBuf::from);
    if let Some(path) = kept.as_ref().filter(|path| path.exists()) {
        return Err(format!("{} exists already", path.display()).into());
    }
    let scratch = tempfile::tempdir()?;
    let [tenth, whole, library] =
        ["tenth", "whole", "library"].map(|name| scratch.path().join(name));
    write_collections(&tenth, COLLECTIONS / 10)?;
    write_collections(&whole, COLLECTIONS)?;

    let (mut small, mut large) = (Vec::new(), Vec::new());
    for _ in 0..IMPORT_ROUNDS {
        for (folder, times) in [(&tenth, &mut small), (&whole, &mut large)] {
            fs::remove_file(&library).ok();
            times.push(run(&library, &["import", &folder.to_string_lossy()])?.0);
        }
    }
    let (small, large) = (median(small), median(large));
    println!("{:36}{small:8.2} s", "importing a tenth");
    println!("{:36}{large:8.2} s, {:.1} times as long", "importing all", large / small);

    // A search that finds nothing, or only in the last collection, has read every title.
    for query in
        ["list --collections", "search nowhere", "search écurie 499 shelf", "search barn 77"]
    {
        let arguments: Vec<&str> = query.split(' ').collect();
        let runs =
            (0..QUERY_ROUNDS).map(|_| run(&library, &arguments)).collect::<Result<Vec<_>>>()?;
        let (lines, seconds) = (runs[0].1, median(runs.iter().map(|run| run.0).collect()));
        println!("{query:36}{:8.1} ms, {lines} lines", 1000.0 * seconds);
    }
    println!("{:36}{:8} MB", "the file", fs::metadata(&library)?.len() / 1_000_000);
    if let Some(path) = kept {
        fs::copy(&library, path)?;
    }
    Ok(())
}

/// Runs `pushturn library`, and returns its seconds and the number of lines that it printed.
fn run(library: &Path, arguments: &[&str]) -> Result<(f64, usize)> {
    let started = Instant::now();
    let output = Command::new(PROGRAM)
        .arg("library")
        .args(arguments)
        .arg("--library")
        .arg(library)
        .output()?;
    let seconds = started.elapsed().as_secs_f64();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok((seconds, String::from_utf8(output.stdout)?.lines().count()))
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn write_collections(folder: &Path, count: usize) -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    fs::create_dir(folder)?;
    for number in 0..count {
        let mut text =
            format!("Collection: Shelf {number}\nAuthor: Maker {}\nSome notes.\n", number % 40);
        for level in 1..=LEVELS_EACH {
            let (board, moves) = level_and_solution(&mut random);
            let [first, second] =
                [(); 2].map(|()| *WORDS.choose(&mut random).expect("there are words"));
            write!(
                text,
                "\n{board}Title: {first} by the {second} {level}\nAuthor: Guest {}\n",
                level % 7
            )?;
            for detours in 0..SOLUTIONS_EACH {
                let own = if detours == 1 && level % 3 == 0 { "Own solution: yes\n" } else { "" };
                write!(text, "\nSolution\n{}{moves}\n{own}", "du".repeat(detours))?;
            }
        }
        fs::write(folder.join(format!("{number}.sok")), text)?;
    }
    Ok(())
}

/// A room of 18 by 12 squares. Each of its ten rows has a box to push to the right, which takes
/// about 230 moves in all.
fn level_and_solution(random: &mut Xoshiro256PlusPlus) -> (String, String) {
    let wall = "#".repeat(18) + "\n";
    let (mut board, mut trips) = (wall.clone(), Vec::new());
    for y in 0..10 {
        let (start, goal) = (random.random_range(2..10), random.random_range(10..17));
        let mut row: Vec<char> = format!("#{:16}#\n", "").chars().collect();
        (row[1], row[start], row[goal]) = (if y == 0 { '@' } else { ' ' }, '$', '.');
        board.extend(row);
        trips.push("r".repeat(start - 2) + &"R".repeat(goal - start) + &"l".repeat(goal - 2));
    }
    (board + &wall, trips.join("d").trim_end_matches('l').to_owned())
}
