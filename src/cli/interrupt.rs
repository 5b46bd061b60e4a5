//! Ctrl-C asks the running command to finish with what it has.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::Exit;

/// How long a command waits for news before it looks for Ctrl-C again. News wakes it at once.
pub(super) const PATIENCE: Duration = Duration::from_millis(25);
/// Some supervisors send each signal twice, so only a later one means "stop now".
const GRACE: Duration = Duration::from_secs(1);

static FIRST_REQUEST: OnceLock<Instant> = OnceLock::new();

/// Call this after reading the input: until then Ctrl-C should simply end the process.
pub(super) fn catch() {
    let handler = || {
        if FIRST_REQUEST.get_or_init(Instant::now).elapsed() > GRACE {
            std::process::exit(Exit::Interrupted as i32);
        }
    };
    // Without a handler, Ctrl-C still ends the process.
    ctrlc::set_handler(handler).ok();
}

pub(super) fn is_requested() -> bool {
    FIRST_REQUEST.get().is_some()
}
