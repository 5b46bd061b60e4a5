//! One line of a text collection, and splitting a text into lines.

use std::borrow::Cow;

use crate::reading::{Limit, ReadError, is_unprintable};
use crate::sokoban::format::spelling;

/// Chinese and Japanese text uses the wide colon.
const COLONS: [char; 2] = [':', '：'];

/// A line with one of these keys is a note, even where a title could stand.
const KNOWN_KEYS: [&str; 27] = [
    "author",
    "authors",
    "blog",
    "collection",
    "comment",
    "copyright",
    "date",
    "date created",
    "date of last change",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "game",
    "homepage",
    "id",
    "license",
    "moves",
    "optimizer",
    "own solution",
    "pushes",
    "set",
    "solution comment",
    "solution name",
    "solver",
    "time",
    "title",
];

/// Closes notes whose last line would otherwise be the title of the board below, here or in any
/// reader of the SOK description.
pub(crate) const NOTES_END: &str = "Notes-End:";
/// Stands before a line of notes that would be read as something else.
pub(crate) const NOTE_MARK: &str = "::note ";
/// Stands directly below a move list, before a title that would be misread as a heading.
pub(crate) const TITLE_MARK: &str = "::title";

/// What a line is, once its neighbours are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Blank,
    /// Starts with `::`. Kept, but never read.
    Hidden,
    /// In a `Comment:` block, its markers included.
    Comment,
    /// A rule, a table or the edge of a banner: kept as a note, but never a title.
    Decoration,
    /// Dashes, column numbers or a tag that touch a board's top or bottom. Dropped.
    Ruler,
    /// [`NOTES_END`]. Dropped.
    NotesEnd,
    Row,
    Moves,
    Text,
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// As in the file, without trailing white space.
    pub raw: &'a str,
    /// From 1.
    pub number: u32,
    pub role: Role,
    /// How many bytes a row's number takes up before its squares, and after them.
    pub margins: (u8, u8),
    /// Its moves are words, or have commas between them.
    pub is_spelt: bool,
}

impl<'a> Line<'a> {
    pub fn plain(raw: &'a str, number: u32) -> Self {
        Self { raw, number, role: Role::Text, margins: (0, 0), is_spelt: false }
    }

    /// The line without a row's number, or the `>` of mail quoting.
    pub fn text(&self) -> &'a str {
        if self.margins.0 > 0 {
            return &self.raw[self.margins.0.into()..self.raw.len() - usize::from(self.margins.1)];
        } else if !self.raw.starts_with('>') {
            return self.raw;
        }
        let margin = self.raw.len() - self.raw.trim_start_matches(['>', ' ']).len();
        &self.raw[self.raw[..margin].trim_end().len()..]
    }

    /// The line without quoting, comment marks and indent.
    pub fn words(&self) -> &'a str {
        self.text().trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace())
    }

    /// The `moves` of this line in LURD.
    pub fn in_lurd(&self, moves: &'a str) -> Cow<'a, str> {
        let lurd = self.is_spelt.then(|| spelling::as_lurd(moves)).flatten();
        lurd.map_or(moves.into(), Cow::from)
    }

    /// The value of a `key: value` line, whatever the key's case.
    pub fn value_of(&self, key: &str) -> Option<&'a str> {
        let (name, rest) = self.words().split_at_checked(key.len())?;
        let value = name.eq_ignore_ascii_case(key).then_some(rest)?;
        Some(value.trim_start().strip_prefix(COLONS)?.trim_start())
    }

    /// What stands before the line's first colon.
    pub fn key(&self) -> Option<&'a str> {
        Some(self.words().split_once(COLONS)?.0.trim_end())
    }

    /// The value, if this line sets `key`.
    pub fn setting(&self, key: &str) -> Option<&'a str> {
        let is_filled = |value: &&str| value.contains(|s| !is_unprintable(s) && !s.is_whitespace());
        self.value_of(key).filter(|_| self.role == Role::Text).filter(is_filled)
    }

    /// Whether the line could name the board or move list below it.
    pub fn could_be_title(&self) -> bool {
        let is_known = |key: &str| KNOWN_KEYS.iter().any(|known| key.eq_ignore_ascii_case(known));
        self.role == Role::Text && !self.key().is_some_and(is_known)
    }

    pub fn opens_comment(&self) -> bool {
        self.value_of("comment") == Some("")
    }

    fn closes_comment(&self) -> bool {
        let marker = self.words().trim_end_matches(':').trim_end();
        ["comment-end", "comment_end"].iter().any(|end| marker.eq_ignore_ascii_case(end))
    }
}

/// The text of the first `lines`, up to the first one that already has a role.
pub(super) fn texts<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    lines.iter().take_while(|line| line.role == Role::Text).map(Line::text)
}

pub(super) fn split(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    let (mut lines, mut rest, mut number) = (Vec::new(), text, 1);
    while !rest.is_empty() {
        Limit::LINES.check(lines.len() + 1)?;
        let is_end = |byte| matches!(byte, b'\n' | b'\r' | b'\0' | b'\x0c' | b'\x1a');
        let (raw, after) = rest.split_at(rest.bytes().position(is_end).unwrap_or(rest.len()));
        Limit::LINE_BYTES.check(raw.len())?;
        // Files joined with `cat` have byte order marks in the middle.
        lines.push(line(raw.trim_start_matches('\u{feff}').trim_end(), number));
        // CR CR LF is what a second conversion to DOS line ends leaves.
        match ["\n", "\r\n", "\r\r\n", "\r"].iter().find_map(|end| after.strip_prefix(end)) {
            Some(next) => (rest, number) = (next, number + 1),
            None if after.is_empty() => break,
            None => {
                lines.push(line("", number));
                rest = after.trim_start_matches(['\0', '\x0c', '\x1a']);
            }
        }
    }
    Ok(lines)
}

fn line(raw: &str, number: u32) -> Line<'_> {
    let line = Line::plain(raw, number);
    match line.text().trim_start() {
        "" => Line { role: Role::Blank, ..line },
        text if text.starts_with("::") => Line { role: Role::Hidden, ..line },
        text if is_forum_tag(text) => Line { role: Role::Ruler, ..line },
        NOTES_END => Line { role: Role::NotesEnd, ..line },
        _ => line,
    }
}

/// Whether `line` is a tag of the MF8 forum, such as `[soko=7,5]`.
fn is_forum_tag(line: &str) -> bool {
    let tag = line.strip_prefix('[').and_then(|tag| tag.strip_suffix(']'));
    let name = tag.and_then(|tag| tag.trim_start_matches('/').split('=').next());
    name.is_some_and(|name| name.eq_ignore_ascii_case("soko"))
}

/// Marks the blocks from `Comment:` to `Comment-End:`. A `Comment:` that is never closed stays an
/// ordinary line, so that it cannot swallow the levels below it.
pub(super) fn mark_comments(lines: &mut [Line<'_>]) {
    let mut opener = None;
    for index in 0..lines.len() {
        if !lines[index].words().starts_with(['c', 'C']) {
            continue;
        }
        if lines[index].value_of("comment").is_some() {
            opener = lines[index].opens_comment().then_some(index);
        } else if lines[index].closes_comment() {
            let start = opener.take().unwrap_or(index);
            lines[start..=index].iter_mut().for_each(|line| line.role = Role::Comment);
        }
    }
}
