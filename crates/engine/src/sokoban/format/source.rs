//! The data in a program's source, such as a constant in JavaScript, Python, Java or C. It knows
//! strings, numbers, brackets, names and comments, and passes over everything else.

use super::alphabet::Alphabet;
use super::json::{self, Json};
use super::record::LevelFile;
use crate::literal::string_literal;
use crate::reading::{Limit, ReadError};

/// What is between a pair of brackets, or the whole source.
#[derive(Default)]
struct Group {
    /// A value with no name has an empty one.
    members: Vec<(String, Json)>,
    /// The name of the value that is to come.
    name: Option<String>,
    /// It holds statements, which unlike the items of a list have nothing to do with each other.
    is_code: bool,
    /// It is an index, or what a method of a value is called with, as in `[...].join("\n")`.
    is_ignored: bool,
}

/// The last token, as far as it matters to the next.
#[derive(Clone, Copy, PartialEq)]
enum Last<'a> {
    Word(&'a str),
    Value,
    /// A dot after a value, and perhaps a method's name.
    Method,
    Mark(char),
}

/// Whether `text` gives a name to a list or a string. This is quick, since every file is asked.
pub(super) fn has_constant(text: &str) -> bool {
    let opens_value = |rest: &str| {
        let rest = rest.trim_start().trim_start_matches(|it: char| {
            it.is_ascii_alphanumeric() || matches!(it, '.' | '_' | '!' | '&' | ' ')
        });
        rest.starts_with(['[', '{', '(', '"', '\'', '`'])
    };
    text.split('=').skip(1).any(opens_value)
}

/// Whether `text` could have a value with no name, or be JSON with comments in it.
pub(super) fn has_bare_value(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{'])
        || ["export default", "return [", "([", "({"].iter().any(|mark| text.contains(mark))
}

/// The levels in the values of `text`, if it has any.
pub(super) fn read(text: &str, symbols: Option<Alphabet>) -> Result<Option<LevelFile>, ReadError> {
    let (mut group, mut outer) = (Group { is_code: true, ..Group::default() }, Vec::new());
    let (mut rest, mut last, mut values) = (text, Last::Mark(';'), 0);
    while let Some(symbol) = rest.chars().next() {
        let mut length = symbol.len_utf8();
        let touches_word =
            matches!(last, Last::Word(word) if text[..text.len() - rest.len()].ends_with(word));
        match symbol {
            _ if let Some(comment) = comment_length(rest) => length = comment,
            '\n' if !matches!(last, Last::Mark(':' | '=' | '+')) => group.name = None,
            _ if symbol.is_whitespace() => {}
            '\\' => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            // In prose, a backtick may be anywhere and enclose anything.
            '`' if !matches!(
                last,
                Last::Mark('=' | ':' | ',' | '[' | '(' | '+') | Last::Word("raw")
            ) => {}
            '"' | '\'' | '`' if let Some((string, whole)) = string_literal(rest) => {
                match (group.members.last_mut(), last) {
                    (Some((_, Json::Text(start))), Last::Mark('+')) => *start += &string,
                    // Python and C join strings that follow each other.
                    (Some((_, Json::Text(start))), Last::Value) if start.ends_with('\n') => {
                        *start += &string
                    }
                    _ => group.add(Json::Text(string)),
                }
                (length, last, values) = (whole, Last::Value, values + 1);
            }
            '[' | '{' | '(' => {
                let is_index = symbol == '[' && (touches_word || last == Last::Mark(']'));
                let is_ignored = is_index || last == Last::Method;
                outer.push(std::mem::replace(&mut group, Group { is_ignored, ..Group::default() }));
                // Prose and the boards of other alphabets may open any number of brackets.
                if outer.len() > Limit::NESTING.max {
                    return Ok(None);
                }
                (last, values) = (Last::Mark(symbol), values + 1);
            }
            ']' | '}' | ')' if let Some(around) = outer.pop() => {
                let inner = std::mem::replace(&mut group, around);
                last =
                    if inner.is_ignored && symbol == ']' { Last::Mark(']') } else { Last::Value };
                group.add_group(inner, symbols);
            }
            ':' | '=' => {
                group.name_next(last, symbol);
                last = Last::Mark(symbol);
            }
            ',' | ';' => {
                (group.name, last) = (None, Last::Mark(symbol));
                group.is_code |= symbol == ';';
            }
            '.' if last == Last::Value => last = Last::Method,
            _ if symbol.is_alphanumeric() || symbol == '_' => {
                let is_number = symbol.is_ascii_digit();
                let goes_on =
                    |it: char| it.is_alphanumeric() || it == '_' || is_number && it == '.';
                length = rest.find(|it| !goes_on(it)).unwrap_or(rest.len());
                match &rest[..length] {
                    _ if last == Last::Method => {}
                    word if is_number => {
                        group.add(Json::Text(word.to_owned()));
                        (last, values) = (Last::Value, values + 1);
                    }
                    word => last = Last::Word(word),
                }
            }
            _ => last = Last::Mark(symbol),
        }
        Limit::JSON_VALUES.check(values)?;
        rest = &rest[length..];
    }
    let warning = (!outer.is_empty()).then(|| message!("it breaks off before its last bracket"));
    while let Some(around) = outer.pop() {
        let inner = std::mem::replace(&mut group, around);
        group.add_group(inner, symbols);
    }
    let file = json::read(&group.into_value(symbols), symbols)?;
    Ok(file.map(|file| LevelFile { warnings: Vec::from_iter(warning), ..file }))
}

/// The bytes of the comment or the code fence that `text` starts with.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("/*") {
        Some(text.find("*/").map_or(text.len(), |end| end + 2))
    } else {
        let is_comment = ["//", "#", "```"].iter().any(|mark| text.starts_with(mark));
        is_comment.then(|| text.find('\n').unwrap_or(text.len()))
    }
}

impl Group {
    fn add(&mut self, value: Json) {
        self.members.push((self.name.take().unwrap_or_default(), value));
    }

    fn add_group(&mut self, inner: Self, symbols: Option<Alphabet>) {
        if !inner.is_ignored {
            self.add(inner.into_value(symbols));
        }
    }

    /// Takes what stands before a colon or an equals sign for a name. In `name: Type = value`, the
    /// first one counts.
    fn name_next(&mut self, last: Last<'_>, mark: char) {
        self.name = self.name.take().or_else(|| match last {
            Last::Word(word) => Some(word.to_owned()),
            Last::Value if mark == ':' => {
                match self.members.pop_if(|it| matches!(it.1, Json::Text(_))) {
                    Some((_, Json::Text(key))) => Some(key),
                    _ => None,
                }
            }
            _ => None,
        });
    }

    fn into_value(mut self, symbols: Option<Alphabet>) -> Json {
        if self.is_code {
            self.members.retain(|(_, value)| json::has_boards(value, symbols));
        }
        match self.members.iter().any(|(name, _)| !name.is_empty()) {
            true => Json::Object(self.members),
            false => Json::List(self.members.into_iter().map(|(_, value)| value).collect()),
        }
    }
}
