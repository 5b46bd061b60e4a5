//! A child process that takes all that it has started with it when it goes.

use std::ffi::OsString;
use std::io;
#[cfg(unix)]
use std::io::Write;
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// Every process that a solver starts inherits this variable, and is found by it.
const MARK: &str = "PUSHTURN_SOLVER_RUN";
/// Reads the solver's process group from its input, and waits for the end of that input, which comes
/// however our process ends. Then it kills the group and, on Linux, each process with the mark `$1`,
/// and removes the run's folder `$2`.
#[cfg(unix)]
const WATCHER_SCRIPT: &str = r#"
    read -r group && { read -r end; kill -s KILL -- "-$group"; }
    for file in $(grep -lsxzF "$1" /proc/[0-9]*/environ); do
        folder=${file%/*}
        kill -s KILL "${folder##*/}"
    done
    [ -z "$2" ] || rm -rf -- "$2""#;

/// Dropping it kills the process and whatever that has started.
pub(super) struct Process {
    child: Child,
    /// Kills them if our own process dies without dropping this.
    #[cfg(unix)]
    watcher: Watcher,
    #[cfg(windows)]
    _job: Option<win32job::Job>,
    mark: String,
}

impl Process {
    /// `folder` is the run's temporary one, which on Unix is removed even if we are killed.
    #[cfg_attr(not(unix), allow(unused_variables, unused_mut))]
    pub fn start(mut shell: Command, folder: Option<&Path>) -> io::Result<Self> {
        static RUNS: AtomicU64 = AtomicU64::new(0);
        let mark = format!("{}-{}", std::process::id(), RUNS.fetch_add(1, Relaxed));
        shell.env(MARK, &mark).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        let watcher = Watcher::start(&mark, folder)?;
        let child = shell.spawn()?;
        let mut process = Self {
            #[cfg(unix)]
            watcher,
            #[cfg(windows)]
            _job: job_of(&child),
            child,
            mark,
        };
        #[cfg(unix)]
        process.watcher.watch(&process.child)?;
        Ok(process)
    }

    pub fn take_pipes(&mut self) -> (ChildStdin, ChildStdout, ChildStderr) {
        let Child { stdin, stdout, stderr, .. } = &mut self.child;
        let pipes = stdin.take().zip(stdout.take()).zip(stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three were piped");
        (stdin, stdout, stderr)
    }

    /// How it has exited, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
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

impl Drop for Process {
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
    fn start(mark: &str, folder: Option<&Path>) -> io::Result<Self> {
        let mut shell = shell(WATCHER_SCRIPT);
        shell.args(["watcher", &format!("{MARK}={mark}")]).args(folder).env_remove(MARK);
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
pub(super) fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("sh");
    shell.args(["-c", "--", command]).process_group(0);
    shell
}

#[cfg(windows)]
pub(super) fn shell(command: &str) -> Command {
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
