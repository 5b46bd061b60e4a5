//! Someone else's solver as a child process. It gets a puzzle on standard input or in a file, and
//! prints its answers or writes them to a file. Nothing that it does can block its owner or outlive it.

mod files;
mod process;
mod protocol;
mod report;
mod run;
mod streams;
#[cfg(all(test, unix))]
mod tests;

use std::io::{self, Write};
use std::process::ExitStatus;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use engine::Puzzle;
use engine::reading::one_line;
use parking_lot::Mutex;

pub(crate) use files::{LEVEL, OUTPUT};
use files::{RunFolder, WrittenFile};
use process::Process;
pub(crate) use report::{Report, Verdict};
pub(crate) use run::run;
use streams::Tail;

/// How often a running solver is looked at, and its owner is asked whether to stop it.
pub(crate) const TICK: Duration = Duration::from_millis(20);
/// A solver that prints faster than its answers are taken waits once this many are queued.
const QUEUED_LINES: usize = 8;
/// How long the last of a dead solver's standard error may take to arrive.
const STDERR_PATIENCE: Duration = Duration::from_millis(200);
const LONGEST_QUOTE: usize = 200;

pub(crate) enum Output {
    /// A whole line that looks like an answer, and when it came.
    Answer(String, Duration),
    /// Nothing came in the time given.
    Silence,
    /// It has exited, and all of its answers have been taken.
    Ended,
}

/// Dropping it kills the solver and whatever that has started.
pub(crate) struct ExternalSolver {
    /// It comes before the folder, so that nothing writes there while that is removed.
    process: Process,
    folder: Option<RunFolder>,
    started: Instant,
    answers: Receiver<(String, Instant)>,
    stdout: Arc<Mutex<Tail>>,
    stderr: Arc<Mutex<Tail>>,
    /// Disconnects once standard error has been read to its end.
    stderr_reader: Receiver<()>,
}

/// What a solver leaves behind.
pub(crate) struct Remains {
    /// How it exited, if that was a failure.
    pub failure: Option<ExitStatus>,
    pub stdout: String,
    pub stderr: String,
    pub files: Vec<WrittenFile>,
}

impl ExternalSolver {
    /// Runs `command` in the system's shell. The variable `PUSHTURN_TIME` tells it its seconds.
    pub fn start(command: &str, puzzle: &Puzzle, time: Duration) -> io::Result<Self> {
        let folder = RunFolder::for_command(command, puzzle)?;
        let mut shell = process::shell(&files::fill_in(command));
        shell.envs(folder.iter().flat_map(RunFolder::variables));
        shell.env("PUSHTURN_TIME", time.as_secs_f64().to_string());
        // Python would hold its lines back until it exits, which it may never get to.
        shell.env("PYTHONUNBUFFERED", "1").env_remove("PUSHTURN_TOKEN");
        let mut process = Process::start(shell, folder.as_ref().map(RunFolder::path))?;
        let started = Instant::now();
        let (mut stdin_pipe, stdout_pipe, mut stderr_pipe) = process.take_pipes();

        let has_file = folder.as_ref().is_some_and(RunFolder::holds_puzzle);
        let input = if has_file { String::new() } else { protocol::input(puzzle) };
        // A solver that does not read its input may still answer.
        thread::Builder::new().spawn(move || stdin_pipe.write_all(input.as_bytes()).ok())?;

        let (sender, answers) = mpsc::sync_channel(QUEUED_LINES);
        let stdout = Arc::<Mutex<Tail>>::default();
        let (tail, puzzle) = (Arc::clone(&stdout), puzzle.clone());
        thread::Builder::new().spawn(move || {
            streams::for_each_line(stdout_pipe, &tail, |line, is_ended| {
                let arrival = Instant::now();
                !protocol::is_answer(&puzzle, line, is_ended)
                    || sender.send((line.to_owned(), arrival)).is_ok()
            });
        })?;

        let (is_reading, stderr_reader) = mpsc::channel();
        let stderr = Arc::<Mutex<Tail>>::default();
        let tail = Arc::clone(&stderr);
        thread::Builder::new().spawn(move || {
            streams::read_to_end(&mut stderr_pipe, &tail);
            drop(is_reading);
        })?;
        Ok(Self { process, folder, started, answers, stdout, stderr, stderr_reader })
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn next_output(&mut self, patience: Duration) -> Output {
        match self.answers.recv_timeout(patience) {
            Ok((line, time)) => Output::Answer(line, time - self.started),
            Err(RecvTimeoutError::Timeout) => Output::Silence,
            Err(RecvTimeoutError::Disconnected) if self.process.exit_status().is_some() => {
                Output::Ended
            }
            // One whose output goes to a file has closed the pipe long before it exits.
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(patience.min(Duration::from_millis(2)));
                Output::Silence
            }
        }
    }

    /// Kills whatever still runs.
    pub fn finish(mut self) -> Remains {
        let failure = self.process.exit_status().filter(|status| !status.success());
        // What arrives after the kill comes too late, or is half a line.
        let stdout = self.stdout.lock().text();
        drop(self.process);
        self.stderr_reader.recv_timeout(STDERR_PATIENCE).ok();
        let files = self.folder.map(|folder| folder.written_files()).unwrap_or_default();
        Remains { failure, stdout, stderr: self.stderr.lock().text(), files }
    }
}

impl Remains {
    /// The end of a message about the solver: a colon and the last line that it printed on standard
    /// error, or else the last that was no answer to `puzzle`. It is empty if there is no such line.
    pub fn last_words(&self, puzzle: &Puzzle) -> String {
        let has_words = |line: &&str| !one_line(line).is_empty();
        let printed = self.stdout.lines().rfind(has_words);
        let printed = printed.filter(|line| !protocol::is_answer(puzzle, line.trim(), true));
        let last = self.stderr.lines().rfind(has_words).or(printed);
        let quote = |line: &str| String::from_iter(line.trim().chars().take(LONGEST_QUOTE));
        last.map(|line| format!(": {}", one_line(&quote(line)))).unwrap_or_default()
    }
}
