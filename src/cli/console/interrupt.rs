//! Ctrl-C, SIGTERM and SIGHUP ask the running command to finish with what it has.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

/// How often a waiting command checks whether a signal has come.
pub(crate) const PATIENCE: Duration = Duration::from_millis(25);
/// Some supervisors send each signal twice, so only a later one means "stop now".
const GRACE: Duration = Duration::from_secs(1);

/// The exit code that the latest signal calls for, or 0.
static EXIT_CODE: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Call this after reading the input: until then a signal should simply end the process.
pub(crate) fn catch() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(register);
}

fn register() {
    let is_impatient = Arc::new(AtomicBool::new(false));
    listen(&is_impatient);
    // The main thread may be stuck in a write, so another thread waits out `GRACE`.
    drop(thread::Builder::new().name("signals".to_owned()).spawn(move || {
        while !is_requested() {
            thread::sleep(PATIENCE);
        }
        thread::sleep(GRACE);
        is_impatient.store(true, Relaxed);
    }));
}

/// A signal whose handler cannot be installed ends the process, as it does by default.
#[cfg(unix)]
fn listen(is_impatient: &Arc<AtomicBool>) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag;

    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        let code = 128 + signal;
        flag::register_usize(signal, Arc::clone(&EXIT_CODE), code as usize).ok();
        flag::register_conditional_shutdown(signal, code, Arc::clone(is_impatient)).ok();
    }
}

/// Ctrl-C, and Ctrl-Break, which is all that a script can send to one process.
#[cfg(windows)]
fn listen(is_impatient: &Arc<AtomicBool>) {
    const CTRL_C: u8 = 130;
    let is_impatient = Arc::clone(is_impatient);
    let handler = move || match is_impatient.load(Relaxed) {
        true => std::process::exit(CTRL_C.into()),
        false => EXIT_CODE.store(CTRL_C.into(), Relaxed),
    };
    ctrlc::set_handler(handler).ok();
}

/// SIGHUP, unless `nohup` has set it to be ignored, which a handler would undo.
#[cfg(target_os = "linux")]
fn hangup() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;

    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(mask.trim(), 16).ok()?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

/// Other systems do not tell safe code whether `nohup` is in force, so SIGHUP is left alone.
#[cfg(not(target_os = "linux"))]
fn hangup() -> Option<c_int> {
    None
}

pub(crate) fn is_requested() -> bool {
    exit_code() != 0
}

pub(crate) fn is_hangup() -> bool {
    hangup().is_some_and(|signal| c_int::from(exit_code()) == 128 + signal)
}

/// 128 plus the number of the signal, as shells report it.
pub(crate) fn exit_code() -> u8 {
    EXIT_CODE.load(Relaxed) as u8
}
