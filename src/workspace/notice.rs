//! What the window has to tell its user.

use super::Command;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Success,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub tone: Tone,
    pub text: String,
    /// A button's label, and what it does.
    pub offer: Option<(&'static str, Box<Command>)>,
}

impl Notice {
    fn new(tone: Tone, text: impl ToString) -> Self {
        Self { tone, text: text.to_string(), offer: None }
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(Tone::Plain, text)
    }

    pub fn success(text: impl ToString) -> Self {
        Self::new(Tone::Success, text)
    }

    pub fn warning(text: impl ToString) -> Self {
        Self::new(Tone::Warning, text)
    }

    pub fn error(text: impl ToString) -> Self {
        Self::new(Tone::Error, text)
    }

    pub fn offering(self, label: &'static str, command: Command) -> Self {
        Self { offer: Some((label, Box::new(command))), ..self }
    }

    /// Whether it must not be overlooked, as a line in the status bar might be.
    pub fn is_urgent(&self) -> bool {
        self.tone == Tone::Error || self.offer.is_some()
    }
}
