//! How many boards a second the rotation beam scores: on one thread, on all, and without AVX2.
//!
//! `cargo bench --no-default-features --bench beam`

use std::error::Error;
use std::path::Path;
use std::process::Command;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_pushturn");

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let board = folder.path().join("board.json");
    Command::new(PROGRAM).args(["generate", "--size=24", "--seed=1", "-o"]).arg(&board).status()?;
    let cores = std::thread::available_parallelism()?.get();
    let alone = boards_a_second(&board, 1, false)?;
    for (name, rate) in [
        ("one thread".to_owned(), alone),
        (format!("{cores} threads"), boards_a_second(&board, cores, false)?),
        ("one thread, portable".to_owned(), boards_a_second(&board, 1, true)?),
    ] {
        println!("{name:22}{rate:9.0} boards a second, {:.2} times the first", rate / alone);
    }
    Ok(())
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
