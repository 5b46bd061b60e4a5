//! The program as a user runs it: arguments in, files, output and exit codes out.

mod batch;
mod collection_file;
#[cfg(unix)]
mod compare;
mod design;
#[cfg(unix)]
mod examples;
#[cfg(feature = "gui")]
mod export;
mod generate;
mod library;
mod matches;
#[cfg(target_os = "linux")]
mod memory;
mod mock;
#[cfg(unix)]
mod relay;
mod serve;
mod solve;
#[cfg(unix)]
mod streams;
mod verify;
#[cfg(target_os = "linux")]
mod vietnam;
mod view;
mod writing;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The first and last levels are solved by `rRR` and `DD`; the second lacks a goal and the third
/// has its box in a corner.
const LEVELS: &str = "Collection: Four\n\n\
    Hall\n7#|#@-$-.#|7#\nA note.\n\nBad\n5#|#@$-#|5#\n\nStuck\n5#|#$@.#|5#\n\n\
    Shaft\n3#|#@#|#$#|#-#|#.#|3#\n";

/// [`ANSWER`] solves it.
const BOARD: &str = "[[0,1,3,1],[2,0,2,3],[4,4,5,5],[6,6,7,7]]";
const ANSWER: &str = r#"{"ops":[{"x":1,"y":0,"n":2}]}"#;

/// A folder to run the program in. It starts with `levels.sok` and `board.json`.
struct Folder(TempDir);

/// A finished run.
struct Run {
    code: i32,
    out: String,
    err: String,
}

/// A run that goes on beside the test, and ends with it.
struct Background {
    child: Child,
    out: BufReader<ChildStdout>,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("levels.sok", LEVELS);
        folder.write("board.json", BOARD);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pushturn"));
        command.args(arguments.split(' ')).current_dir(&self.0).env_remove("PUSHTURN_TOKEN");
        command.env("PUSHTURN_LIBRARY", self.0.path().join("library"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        Run::of(child)
    }

    fn start(&self, arguments: &str) -> Background {
        Background::of(&mut self.command(arguments))
    }

    /// Waits until `verify` accepts its `arguments`. The limit only bounds a failure.
    #[cfg(unix)]
    fn wait_until_verified(&self, arguments: &str) {
        let is_verified = || self.run(&format!("verify {arguments}")).code == 0;
        let pause = || std::thread::sleep(std::time::Duration::from_millis(50));
        assert!((0..1200).inspect(|_| pause()).any(|_| is_verified()), "{arguments}");
    }
}

impl Run {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn expect(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Exit code 2, no results, and a message with `words` in it.
    #[track_caller]
    fn expect_refusal(self, words: &str) {
        assert!(self.err.contains(words) && self.out.is_empty(), "{}{}", self.out, self.err);
        self.expect(2);
    }

    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each JSON line.
    fn column(&self, key: &str) -> Vec<Value> {
        self.records().iter().map(|record| record[key].clone()).collect()
    }
}

impl Background {
    fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { out: BufReader::new(child.stdout.take().unwrap()), child }
    }

    /// The next line of output, or an empty one at its end.
    fn line(&mut self) -> String {
        let mut line = String::new();
        self.out.read_line(&mut line).unwrap();
        line.trim_end().to_owned()
    }

    /// Presses Ctrl-C and checks the exit code.
    #[cfg(unix)]
    fn interrupt(&mut self) {
        self.signal("INT");
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Checks that `record` has each field of `expected`.
#[track_caller]
fn assert_fields(record: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(record.get(key), Some(value), "{key} in {record}");
    }
}

#[test]
fn every_command_has_help_with_examples_and_completions() {
    let folder = Folder::new();
    let script = folder.run("completions bash").expect(0).out;
    for command in [
        "solve", "verify", "optimize", "view", "library", "generate", "compare", "serve", "match",
        "bench", "analyze",
    ] {
        let help = folder.run(&format!("{command} --help")).expect(0).out;
        assert!(help.contains(&format!("Examples:\n  pushturn {command} ")), "{help}");
        assert!(script.contains(command));
    }
}

#[cfg(not(feature = "gui"))]
#[test]
fn a_build_without_the_window_says_so() {
    Folder::new().run("levels.sok").expect_refusal("no window");
}
