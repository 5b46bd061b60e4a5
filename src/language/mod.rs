//! Text for people. It is written in English where it is used, and looked up in `locales/` if the
//! window has chosen another language. The command line and the public API never choose one.
//!
//! Keys and whatever else is read back are never translated. A name that the window makes up, such
//! as "Untitled 1", is stored in the language that it was made in.

#[cfg(feature = "gui")]
mod catalog;

use std::fmt::{Display, Write};

#[cfg(feature = "gui")]
pub(crate) use catalog::Language;

/// A message in the chosen language: a `&str`, or with values for its `{names}` a `String`.
macro_rules! tr {
    ($message:literal) => {
        $crate::language::translate($message)
    };
    ($message:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {
        $crate::language::fill(
            tr!($message),
            &[$((stringify!($name), &tr!(@value $name $($value)?))),+],
        )
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// Marks a message that stays English until it is passed to [`translate`], as a constant must.
macro_rules! msg {
    ($message:literal) => {
        $message
    };
}

/// Marks a noun that is passed to [`counted`] later.
#[cfg(feature = "gui")]
macro_rules! noun {
    ($noun:literal) => {
        $noun
    };
}

pub(crate) fn translate(message: &str) -> &str {
    #[cfg(feature = "gui")]
    let message = catalog::look_up(message).unwrap_or(message);
    message
}

/// `1 box`, `2 boxes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    #[cfg(feature = "gui")]
    if let Some(message) = catalog::look_up(&format!("{{count}} {noun}")) {
        return fill(message, &[("count", &count)]);
    }
    let ending = match count {
        1 => "",
        _ if noun.ends_with(['x', 'h']) => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// Other braces stay as they are, and so do those within a value.
pub(crate) fn fill(message: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = message.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or_default();
        _ = match values.iter().find(|value| value.0 == name) {
            Some((_, value)) => write!(text, "{value}{rest}"),
            None => write!(text, "{{{piece}"),
        };
    }
    text
}

#[cfg(all(test, feature = "gui"))]
mod tests;
