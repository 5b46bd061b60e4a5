//! The manual's Python example. Its Rust examples run as doctests.

use std::path::Path;

use crate::*;

#[test]
fn the_python_example_solves_both_games() {
    let folder = Folder::new();
    let programs = Path::new(env!("CARGO_BIN_EXE_pushturn")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    for (file, start) in [("levels.sok", "1 solved rRR\n2 invalid"), ("board.json", "1 solved [{")]
    {
        let mut python = Command::new("python3");
        python.args([concat!(env!("CARGO_MANIFEST_DIR"), "/examples/solve.py"), file]);
        python.env("PATH", &path).current_dir(&folder.0).stdout(Stdio::piped());
        let Ok(child) = python.spawn() else { return eprintln!("skipped: there is no python3") };
        let out = Run::of(child).expect(0).out;
        assert!(out.starts_with(start), "{out}");
    }
}
