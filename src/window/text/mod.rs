//! The window's text in the chosen language. It is written in English where it is used, and looked
//! up in `locales/`. Code below the window returns a [`Message`], which is translated here.
//!
//! Keys and whatever else is read back are never translated. A name that the window makes up, such
//! as "Untitled 1", is stored in the language that it was made in.

/// A message in the chosen language: a `&str`, or with values for its `{names}` a `String`.
macro_rules! tr {
    ($message:literal) => {
        $crate::window::text::translate($message)
    };
    ($message:literal, $($values:tt)+) => {
        $crate::window::text::of(message!($message, $($values)+))
    };
}

/// Marks a noun that is passed to [`counted`] later.
macro_rules! noun {
    ($noun:literal) => {
        $noun
    };
}

// These come after the macros, which they use.
mod catalog;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use catalog::Language;
use engine::{Describe, Message};
pub(crate) use words::{
    clock_text, method_label, name_or_source, reword, sentence, short_counts, shown_name, source,
    unit,
};

/// A phrase that `msg!` has marked.
pub(crate) fn translate(phrase: &str) -> &str {
    catalog::look_up(phrase).unwrap_or(phrase)
}

/// An error, or anything else that has a message.
pub(crate) fn of(described: impl Describe) -> String {
    described.describe().render(&catalog::look_up)
}

/// `1 box`, `2 boxes`.
pub(crate) fn counted(count: usize, noun: &'static str) -> String {
    of(Message::Count(count, noun))
}
