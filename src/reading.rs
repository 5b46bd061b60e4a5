//! What every reader shares: its errors, its limits, and keeping foreign text harmless.

use std::fmt;

use crate::language::translate;

/// Why an input cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input holds nothing of the kind that was asked for.
    #[error("{0}")]
    NotFound(String),
    /// A contest server's reply from before the match.
    #[error("{}", tr!("there is no board yet: the match has not started"))]
    NotStarted,
    /// The input is past one of the limits.
    #[error("{0}")]
    TooLarge(String),
    /// The format was recognised, but the content breaks its rules.
    #[error("{0}")]
    Malformed(String),
    /// An answer has a step that no puzzle allows, such as a negative coordinate.
    /// It holds the step's place, from 1, and the reason.
    #[error("{}", tr!("step {step} is illegal: {reason}", step = .0, reason = .1))]
    Illegal(usize, String),
}

impl ReadError {
    pub(crate) fn malformed(cause: impl fmt::Display) -> Self {
        Self::Malformed(cause.to_string())
    }
}

/// A bound that keeps the time and memory spent on any input small.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub max: usize,
    unit: &'static str,
}

impl Limit {
    pub const FILE_BYTES: Self = Self { max: 64 << 20, unit: msg!("bytes in a file") };
    pub const UNZIPPED_BYTES: Self =
        Self { max: 2 << 30, unit: msg!("bytes in a zip file's members") };
    pub const LINES: Self = Self { max: 4_000_000, unit: msg!("lines in a file") };
    pub const LINE_BYTES: Self = Self { max: 12 << 20, unit: msg!("bytes in a line") };
    pub const XML_TAGS: Self = Self { max: 4_000_000, unit: msg!("tags in an XML file") };
    pub const LEVELS: Self = Self { max: 250_000, unit: msg!("levels in a file") };
    pub const SQUARES: Self = Self { max: 64_000_000, unit: msg!("squares in a file's boards") };
    pub const NESTING: Self = Self { max: 32, unit: msg!("groups inside one another") };
    pub const MOVES: Self = Self { max: 10_000_000, unit: msg!("moves in a list") };
    pub const ALL_MOVES: Self = Self { max: 100_000_000, unit: msg!("moves in a file's lists") };
    pub const ROTATION_BYTES: Self = Self { max: 16 << 20, unit: msg!("bytes in a rotation file") };
    pub const ROW_BYTES: Self = Self { max: 1 << 20, unit: msg!("bytes in a line of numbers") };
    pub const JSON_VALUES: Self = Self { max: 1_000_000, unit: msg!("values in a JSON text") };
    pub const JSON_OBJECTS: Self = Self { max: 3_000_000, unit: msg!("objects in a JSON archive") };
    pub const OPS: Self = Self { max: 200_000, unit: msg!("ops in an answer") };
    #[cfg(feature = "gui")]
    pub const TRIALS: Self = Self { max: 50_000, unit: msg!("rows in a comparison") };
    #[cfg(feature = "gui")]
    pub const TRIAL_OPS: Self = Self { max: 3_000_000, unit: msg!("ops in a comparison") };

    pub fn check(self, count: usize) -> Result<(), ReadError> {
        if count <= self.max { Ok(()) } else { Err(self.exceeded()) }
    }

    pub fn exceeded(self) -> ReadError {
        let unit = translate(self.unit);
        ReadError::TooLarge(tr!("past the limit of {limit} {unit}", limit = self.max, unit))
    }
}

/// Whether `symbol` could steer a terminal, break a line or reorder the text around it.
pub(crate) fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` as one trimmed line that is safe to print.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(is_unprintable, " ").trim().to_owned()
}

/// `text` as a title or a name: [`one_line`], unless that is empty.
pub(crate) fn title(text: &str) -> Option<String> {
    Some(one_line(text)).filter(|title| !title.is_empty())
}

/// `text` as a cell of a CSV file. A spreadsheet would run one that starts like a formula.
pub(crate) fn inert_cell(text: &str) -> String {
    let mark = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{text}")
}

/// `text` with a capital letter.
#[cfg(feature = "gui")]
pub(crate) fn sentence(text: &str) -> String {
    let mut symbols = text.chars();
    symbols.next().into_iter().flat_map(char::to_uppercase).chain(symbols).collect()
}

/// The start of `text`, quoted for a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
