//! The two output streams. Nothing here panics when one is closed or full.

pub(super) mod interrupt;
pub(super) mod progress;

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use engine::reading::is_unprintable;
use indicatif::ProgressBar;
use serde::Serialize;

use super::Failure;

pub(super) struct Console {
    quiet: bool,
    /// Why standard output takes no more.
    broken: OnceCell<io::Error>,
    bar: RefCell<Option<ProgressBar>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, broken: OnceCell::new(), bar: RefCell::new(None) }
    }

    /// Prints a result to standard output at once.
    pub fn result(&self, text: impl Display) {
        let text = printable(text);
        if let Err(error) = self.above_bar(|| io::stdout().write_all(text.as_bytes())) {
            self.broken.get_or_init(|| error);
        }
    }

    pub fn json(&self, record: &impl Serialize) {
        self.result(serde_json::to_string(record).expect("records have only string keys"));
    }

    /// A record on standard error, which was asked for and so is printed even when quiet.
    pub fn json_aside(&self, record: &impl Serialize) {
        self.aside(serde_json::to_string(record).expect("records have only string keys"));
    }

    /// Whether results still reach anyone.
    pub fn is_open(&self) -> bool {
        self.broken.get().is_none()
    }

    pub fn note(&self, text: impl Display) {
        if !self.quiet {
            self.aside(text);
        }
    }

    pub fn warn(&self, text: impl Display) {
        self.note(format_args!("warning: {text}"));
    }

    pub fn error(&self, text: impl Display) {
        self.aside(format_args!("error: {text}"));
    }

    fn aside(&self, text: impl Display) {
        // With standard error gone there is nowhere left to complain.
        self.above_bar(|| io::stderr().write_all(printable(text).as_bytes())).ok();
    }

    /// The progress bar, if someone is watching. It is made on first use.
    pub fn bar(&self, make: impl FnOnce() -> ProgressBar) -> Option<ProgressBar> {
        let is_watched = !self.quiet && io::stderr().is_terminal();
        is_watched.then(|| self.bar.borrow_mut().get_or_insert_with(make).clone())
    }

    pub fn clear_bar(&self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    fn above_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.bar.borrow() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Fails if results were lost, unless their reader left by choice, as `head` does, or was a
    /// terminal that hung up.
    pub fn finish(&self) -> Result<(), Failure> {
        match self.broken.get().filter(|_| !interrupt::is_hangup()) {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write to standard output: {error}").into())
            }
            _ => Ok(()),
        }
    }
}

/// The last guard between text from files or servers and the terminal.
fn printable(text: impl Display) -> String {
    let is_unsafe = |symbol| is_unprintable(symbol) && !matches!(symbol, '\n' | '\t');
    format!("{text}\n").replace(is_unsafe, " ")
}
