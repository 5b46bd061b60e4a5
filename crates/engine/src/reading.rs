//! What every reader shares: its errors, its limits, and keeping foreign text harmless.

use crate::message::{Describe, Message};

/// Why an input cannot be read at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The input holds nothing of the kind that was asked for.
    NotFound(Message),
    /// A contest server's reply from before the match.
    NotStarted,
    TooLarge(Limit),
    /// The format was recognised, but the content breaks its rules.
    Malformed(Message),
    /// The boards are in an unknown alphabet. It holds the first such symbol and its line, from 1.
    UnknownSymbol {
        symbol: char,
        line: usize,
    },
    /// An answer has a step that no puzzle allows, such as a negative coordinate.
    /// It holds the step's place, from 1, and the reason.
    Illegal(usize, Message),
}

error_messages!(ReadError {
    Self::NotFound(cause) => cause.describe(),
    Self::NotStarted => message!("there is no board yet: the match has not started"),
    Self::TooLarge(Limit { max, unit }) => {
        message!("past the limit of {limit} {unit}", limit = max, unit = Message::phrase(unit))
    },
    Self::Malformed(cause) => cause.describe(),
    Self::UnknownSymbol { symbol, line } => {
        message!("line {line}: {cause}", line, cause = unknown_symbol(*symbol))
    },
    Self::Illegal(step, reason) => message!("step {step} is illegal: {reason}", step, reason),
});

pub fn unknown_symbol(symbol: char) -> Message {
    let symbol = format!("{symbol:?}");
    message!("unknown symbol {symbol}; another alphabet can be named with --symbols", symbol)
}

impl ReadError {
    pub fn malformed(cause: impl Describe) -> Self {
        Self::Malformed(cause.describe())
    }
}

/// A bound that keeps the time and memory spent on any input small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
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
    pub const LISTS: Self = Self { max: 250_000, unit: msg!("move lists in a solution file") };
    pub const ROTATION_BYTES: Self = Self { max: 16 << 20, unit: msg!("bytes in a rotation file") };
    pub const ROW_BYTES: Self = Self { max: 1 << 20, unit: msg!("bytes in a line of numbers") };
    pub const JSON_VALUES: Self = Self { max: 1_000_000, unit: msg!("values in a JSON text") };
    pub const JSON_LINES_VALUES: Self = Self { max: 8_000_000, unit: msg!("values in JSON lines") };
    pub const JSON_OBJECTS: Self = Self { max: 3_000_000, unit: msg!("objects in a JSON archive") };
    pub const OPS: Self = Self { max: 200_000, unit: msg!("ops in an answer") };
    pub const TRIALS: Self = Self { max: 50_000, unit: msg!("rows in a comparison") };
    pub const TRIAL_OPS: Self = Self { max: 3_000_000, unit: msg!("ops in a comparison") };

    pub fn check(self, count: usize) -> Result<(), ReadError> {
        if count <= self.max { Ok(()) } else { Err(ReadError::TooLarge(self)) }
    }
}

/// Whether `symbol` could steer a terminal, break a line or reorder the text around it.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` as one trimmed line that is safe to print.
pub fn one_line(text: &str) -> String {
    text.replace(is_unprintable, " ").trim().to_owned()
}

/// `text` with `stand_in` for each unprintable symbol but line ends and tabs.
pub(crate) fn printable(text: &str, stand_in: &str) -> String {
    text.replace(|symbol| is_unprintable(symbol) && !matches!(symbol, '\n' | '\t'), stand_in)
}

/// `text` as a title or a name: [`one_line`], unless that is empty.
pub fn title(text: &str) -> Option<String> {
    Some(one_line(text)).filter(|title| !title.is_empty())
}

/// `text` as a cell of a CSV file. A spreadsheet would run one that starts like a formula.
pub fn inert_cell(text: &str) -> String {
    let mark = if text.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{mark}{text}")
}

/// The start of `text`, quoted for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
