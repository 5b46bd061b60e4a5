//! Someone else's rotation solver as a child process: it gets the board on standard input, and
//! prints answers as lines. Nothing that it does can block its owner or outlive it.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use engine::decode;
use engine::reading::one_line;
use engine::rotation::Board;
use engine::rotation::format::{json, write_board};
use parking_lot::Mutex;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// Room for some 40,000 ops. A longer line is not taken for an answer.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// A solver that prints faster than its answers are taken waits once this many are queued.
const QUEUED_LINES: usize = 8;
const LONGEST_QUOTE: usize = 200;
/// How long after closing its output a process may take to exit.
const EXIT_PATIENCE: Duration = Duration::from_millis(200);
/// Every process that a solver starts inherits this variable, and is found by it.
const MARK: &str = "PUSHTURN_SOLVER_RUN";
/// Reads the solver's process group from its input, and waits for the end of that input, which comes
/// however our process ends. Then it kills the group and, on Linux, each process with the mark `$1`.
#[cfg(unix)]
const WATCHER_SCRIPT: &str = r#"
    read -r group && { read -r end; kill -s KILL -- "-$group"; }
    for file in $(grep -lsxzF "$1" /proc/[0-9]*/environ); do
        folder=${file%/*}
        kill -s KILL "${folder##*/}"
    done"#;

pub(crate) enum Output {
    /// A whole line that looks like an answer, and when it came.
    Answer(String, Duration),
    /// Nothing came in the time given.
    Silence,
    Closed,
}

/// Dropping it kills the solver and whatever that has started.
pub(crate) struct ExternalSolver {
    child: Child,
    /// Kills the solver if this process dies without dropping it.
    #[cfg(unix)]
    watcher: Watcher,
    #[cfg(windows)]
    _job: Option<win32job::Job>,
    mark: String,
    started: Instant,
    answers: Receiver<(String, Instant)>,
    /// The last line on standard output that was no answer, and the last on standard error.
    last_lines: Arc<Mutex<[String; 2]>>,
}

impl ExternalSolver {
    /// Runs `command` in the system's shell. The variable `PUSHTURN_TIME` tells it its seconds.
    pub fn start(command: &str, board: &Board, time: Duration) -> io::Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Relaxed));
        let mut shell = shell(command);
        shell.env(MARK, &mark).env("PUSHTURN_TIME", time.as_secs_f64().to_string());
        // Python would hold its lines back until it exits, which it may never get to.
        shell.env("PYTHONUNBUFFERED", "1").env_remove("PUSHTURN_TOKEN");
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (sender, answers) = mpsc::sync_channel(QUEUED_LINES);
        #[cfg(unix)]
        let watcher = Watcher::start(&mark)?;
        let (started, child, last_lines) = (Instant::now(), shell.spawn()?, Arc::default());
        let mut solver = Self {
            #[cfg(unix)]
            watcher,
            #[cfg(windows)]
            _job: job_of(&child),
            child,
            mark,
            started,
            answers,
            last_lines,
        };
        #[cfg(unix)]
        solver.watcher.watch(&solver.child)?;

        let Child { stdin, stdout, stderr, .. } = &mut solver.child;
        let pipes = stdin.take().zip(stdout.take()).zip(stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three were piped");
        let problem = write_board(board, 0, None).replace('\n', "") + "\n";
        // A solver that does not read its input may still answer.
        thread::Builder::new().spawn(move || stdin.write_all(problem.as_bytes()).ok())?;
        let (of_output, of_errors) =
            (Arc::clone(&solver.last_lines), Arc::clone(&solver.last_lines));
        thread::Builder::new().spawn(move || {
            for_each_line(stdout, |line, is_ended| match is_answer(line, is_ended) {
                true => sender.send((line.to_owned(), Instant::now())).is_ok(),
                false => note(line, &mut of_output.lock()[0]),
            });
        })?;
        thread::Builder::new()
            .spawn(move || for_each_line(stderr, |line, _| note(line, &mut of_errors.lock()[1])))?;
        Ok(solver)
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn next_output(&self, patience: Duration) -> Output {
        match self.answers.recv_timeout(patience) {
            Ok((line, time)) => Output::Answer(line, time - self.started),
            Err(RecvTimeoutError::Timeout) => Output::Silence,
            Err(RecvTimeoutError::Disconnected) => Output::Closed,
        }
    }

    /// How it exited, if that was a failure.
    pub fn failure(&mut self) -> Option<ExitStatus> {
        let asked = Instant::now();
        loop {
            // The pause also lets the last of its standard error arrive.
            thread::sleep(Duration::from_millis(5));
            match self.child.try_wait() {
                Ok(None) if asked.elapsed() < EXIT_PATIENCE => {}
                status => return status.ok()?.filter(|status| !status.success()),
            }
        }
    }

    /// The end of a message about it: a colon and the last line that it printed on standard error,
    /// or else the last that was no answer. It is empty if there is no such line.
    pub fn last_words(&self) -> String {
        let lines = self.last_lines.lock();
        let last = lines.iter().rfind(|line| !line.is_empty());
        last.map(|line| format!(": {}", one_line(line))).unwrap_or_default()
    }

    /// Kills the processes that have left the solver's group, or on Windows its job. Returns
    /// whether there were any.
    fn kill_marked(&self) -> bool {
        let Ok(mut system) = System::new() else { return false };
        let details =
            ProcessRefreshKind::nothing().with_environ(UpdateKind::Always).without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
        let mark = OsString::from(format!("{MARK}={}", self.mark));
        let marked = system.processes().values().filter(|it| it.environ().contains(&mark));
        marked.filter(|process| process.kill()).count() > 0
    }
}

impl Drop for ExternalSolver {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            kill_process_group(Pid::from_child(&self.child), Signal::KILL).ok();
        }
        self.child.kill().ok();
        self.child.wait().ok();
        // A process may start another while it is being killed.
        for _ in 0..5 {
            if !self.kill_marked() {
                break;
            }
        }
    }
}

/// A shell that runs [`WATCHER_SCRIPT`]. It has a process group of its own, so that a signal to our
/// group or to the solver's spares it.
#[cfg(unix)]
struct Watcher(Child);

#[cfg(unix)]
impl Watcher {
    fn start(mark: &str) -> io::Result<Self> {
        let mut shell = shell(WATCHER_SCRIPT);
        shell.args(["watcher", &format!("{MARK}={mark}")]).env_remove(MARK);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    fn watch(&mut self, solver: &Child) -> io::Result<()> {
        let input = self.0.stdin.as_mut().expect("it was piped");
        input.write_all(format!("{}\n", solver.id()).as_bytes())
    }
}

#[cfg(unix)]
impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("sh");
    shell.args(["-c", "--", command]).process_group(0);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut shell = Command::new("cmd");
    shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\"")).creation_flags(CREATE_NO_WINDOW);
    shell
}

/// Windows kills the job's processes when our process ends, however it ends.
#[cfg(windows)]
fn job_of(child: &Child) -> Option<win32job::Job> {
    use std::os::windows::io::AsRawHandle;

    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close()).ok()?;
    job.assign_process(child.as_raw_handle() as isize).ok().map(|()| job)
}

/// Hands `take` each line and whether its end was seen, for as long as it returns true. A line that
/// is too long comes in pieces.
fn for_each_line(stream: impl Read, mut take: impl FnMut(&str, bool) -> bool) {
    let (mut reader, mut line) = (BufReader::new(stream), Vec::new());
    while let Ok(1..) = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)
        && take(decode(&line).unwrap_or_default().trim(), line.ends_with(b"\n"))
    {
        line.clear();
    }
}

/// Other lines are taken for debug output. A line that lacks its line break must be complete JSON.
fn is_answer(line: &str, is_ended: bool) -> bool {
    let has_ops = ["\"ops\"", "'ops'", "{ops"].iter().any(|key| line.contains(key));
    line.starts_with('{') && has_ops && (is_ended || json::parse(line).is_ok())
}

/// Keeps the start of `line` in `last`, unless it is blank. Returns true, so that reading goes on.
fn note(line: &str, last: &mut String) -> bool {
    if !line.is_empty() {
        last.clear();
        last.extend(line.chars().take(LONGEST_QUOTE));
    }
    true
}
