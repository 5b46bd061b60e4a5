//! How many boards a second the rotation beam scores: on one thread, on all, and without AVX2.
//!
//! `cargo bench --no-default-features --bench beam`

use std::error::Error;
use std::path::Path;
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_pushturn");
/// A shared machine's speed drifts by a fifth, so the setups take turns and the median counts.
const ROUNDS: usize = 11;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let board = folder.path().join("board.json");
    Command::new(PROGRAM).args(["generate", "--size=24", "--seed=1", "-o"]).arg(&board).status()?;
    let cores = std::thread::available_parallelism()?.get();
    let setups = [
        ("one thread".to_owned(), 1, false),
        (format!("{cores} threads"), cores, false),
        ("one thread, no AVX2".to_owned(), 1, true),
    ];
    let mut runs = vec![Vec::new(); setups.len()];
    for _ in 0..ROUNDS {
        for (&(_, threads, is_portable), rates) in setups.iter().zip(&mut runs) {
            rates.push(boards_a_second(&board, threads, is_portable)?);
        }
    }
    let medians: Vec<f64> = runs.into_iter().map(median).collect();
    let alone = medians[0];
    for ((name, ..), rate) in setups.iter().zip(medians) {
        println!("{name:22}{rate:9.0} boards a second, {:.2} times the first", rate / alone);
    }
    Ok(())
}

fn median(mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

fn boards_a_second(board: &Path, threads: usize, is_portable: bool) -> Result<f64> {
    let output = Command::new(PROGRAM)
        .args(["solve", "--json", "--width=1000", "--time=5m", &format!("--threads={threads}")])
        .arg(board)
        .env("PUSHTURN_PORTABLE", u8::from(is_portable).to_string())
        .output()?;
    let result: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let number = |field: &str| result[field].as_f64().ok_or(format!("the result has no {field}"));
    Ok(number("nodes")? / number("seconds")?)
}
