//! Text for people, kept as an English template and its values. `Display` gives the English, and a
//! front end may [`render`](Message::render) it in another language instead.

use std::borrow::Cow;
use std::fmt;

/// A sentence or a phrase whose values have not been filled in yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Message {
    /// English with `{names}`, and the value of each name.
    Template(&'static str, Vec<(&'static str, Message)>),
    /// A number with a noun in the singular.
    Count(usize, &'static str),
    /// What is the same in every language, such as a number or a user's words.
    Verbatim(String),
}

/// Makes a [`Message`] from a template and its values: `message!("level {number}", number = 3)`.
#[macro_export]
#[doc(hidden)]
macro_rules! message {
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Message::Template($template, vec![$((
            stringify!($name),
            $crate::Describe::describe(&$crate::message!(@value $name $($value)?)),
        )),*])
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// Marks a constant that becomes a [`Message::phrase`] later, so that translators find it.
#[macro_export]
#[doc(hidden)]
macro_rules! msg {
    ($phrase:literal) => {
        $phrase
    };
}

/// Makes a type an error, with a [`Message`] for each of its patterns.
#[macro_export]
#[doc(hidden)]
macro_rules! error_messages {
    ($error:ident { $($pattern:pat => $message:expr,)+ }) => {
        impl $crate::Describe for $error {
            fn describe(&self) -> $crate::Message {
                match self {
                    $($pattern => $message,)+
                }
            }
        }

        impl From<$error> for $crate::Message {
            fn from(error: $error) -> Self {
                $crate::Describe::describe(&error)
            }
        }

        impl std::fmt::Display for $error {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&$crate::Describe::describe(self), formatter)
            }
        }

        impl std::error::Error for $error {}
    };
}

/// `1 box`, `2 boxes`.
pub fn counted(count: usize, noun: &'static str) -> Message {
    Message::Count(count, noun)
}

impl Message {
    /// A template with no values.
    pub fn phrase(phrase: &'static str) -> Self {
        Self::Template(phrase, Vec::new())
    }

    /// The text, with each template replaced by the one that `look_up` gives for it. A count is
    /// looked up as `{count} box`.
    pub fn render<'a>(&self, look_up: &dyn Fn(&str) -> Option<&'a str>) -> String {
        match self {
            Self::Verbatim(text) => text.clone(),
            Self::Template(template, values) => {
                let value = |name: &str| values.iter().find(|value| value.0 == name);
                fill(look_up(template).unwrap_or(template), |name| {
                    Some(value(name)?.1.render(look_up))
                })
            }
            Self::Count(count, noun) => match look_up(&format!("{{count}} {noun}")) {
                Some(template) => fill(template, |_| Some(count.to_string())),
                None if *count == 1 => format!("1 {noun}"),
                None if noun.ends_with(['x', 'h']) => format!("{count} {noun}es"),
                None => format!("{count} {noun}s"),
            },
        }
    }
}

/// Braces around anything but a value's name stay as they are, and so do those within a value.
fn fill(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece.split_once('}').and_then(|(name, rest)| Some(value(name)? + rest));
        text += &filled.unwrap_or_else(|| format!("{{{piece}"));
    }
    text
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.render(&|_| None))
    }
}

impl std::error::Error for Message {}

impl From<std::io::Error> for Message {
    fn from(error: std::io::Error) -> Self {
        error.describe()
    }
}

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What can be told to a person: every error, and every value in a [`Message`].
pub trait Describe {
    fn describe(&self) -> Message;
}

impl Describe for Message {
    fn describe(&self) -> Message {
        self.clone()
    }
}

impl<T: Describe + ?Sized> Describe for &T {
    fn describe(&self) -> Message {
        T::describe(self)
    }
}

macro_rules! verbatim {
    ($($value:ty),+) => {$(
        impl Describe for $value {
            fn describe(&self) -> Message {
                Message::Verbatim(self.to_string())
            }
        }
    )+};
}

verbatim!(str, String, Cow<'_, str>, char, u8, u16, u32, u64, usize, i32, i64, f32, f64);
verbatim!(serde_json::Error, std::process::ExitStatus, fmt::Arguments<'_>);

impl Describe for std::io::Error {
    fn describe(&self) -> Message {
        let own = self.get_ref().and_then(|cause| cause.downcast_ref::<Message>());
        own.cloned().unwrap_or_else(|| Message::Verbatim(self.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_not_taken_for_a_template() {
        let message = message!("{\"ops\": {file}} {name}{", file = "{name}.sok", name = "Open");
        assert_eq!(message.to_string(), "{\"ops\": {name}.sok} Open{");
    }

    #[test]
    fn every_template_in_a_message_is_looked_up_and_no_value_is() {
        let message = message!("{name} has {boxes}", name = "none", boxes = counted(2, "box"));
        assert_eq!(message.to_string(), "none has 2 boxes");
        let look_up = |template: &str| match template {
            "{name} has {boxes}" => Some("{boxes} in {name}"),
            "{count} box" => Some("{count} Kisten"),
            _ => Some("wrong"),
        };
        assert_eq!(message.render(&look_up), "2 Kisten in none");
    }
}
