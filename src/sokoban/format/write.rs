//! Writes a `.sok` collection. Whatever could be misread is first shown to the reader's own
//! classifier, so that a title or a note never comes back as a board or a move list.

use std::fmt::Write;

use super::caption::{self, COLLECTION_KEYS, Caption};
use super::lines::{Layout, Line, Role};
use super::{Invalid, MoveList};
use crate::sokoban::{Level, lurd};

const COLUMNS: usize = 70;
/// Holds the place of an invalid level whose own picture would not be read as a board.
const PLACEHOLDER: &str = "###\n#@#\n###";
/// A list that expands by more than this factor stays as written, to keep the file small.
const MOST_EXPANSION: usize = 20;

/// Builds a collection's text, level by level.
pub(crate) struct Writer {
    text: String,
    /// The last line written could be taken for the next board's title.
    ends_with_notes: bool,
}

impl Writer {
    pub fn new(caption: &Caption) -> Self {
        let mut writer = Self { text: String::new(), ends_with_notes: false };
        let written = writer.keys("Collection", caption);
        writer.notes(&caption.notes, if written.0 { &[] } else { &COLLECTION_KEYS }, written.1);
        writer
    }

    pub fn level(
        &mut self,
        caption: &Caption,
        level: Result<&Level, &Invalid>,
        lists: &[MoveList],
    ) {
        self.blank_line();
        if std::mem::take(&mut self.ends_with_notes) {
            // An empty label claims the place of the title.
            self.text += ";\n";
        }
        let mut notes = caption.notes.clone();
        match level {
            Ok(level) => self.text += &board(&level.rows(level.start()), ' '),
            Err(invalid) => {
                let rows = board(&invalid.picture.lines().collect::<Vec<_>>(), ' ');
                if is_one_board(&rows) {
                    self.text += &rows;
                } else {
                    self.line(PLACEHOLDER);
                    notes.extend(invalid.picture.lines().map(|row| format!("\n:: {row}")));
                }
            }
        }
        let (has_title, has_author) = self.keys("Title", caption);
        if !has_title && !notes.is_empty() {
            self.blank_line();
        }
        self.notes(&notes, if has_title { &[] } else { &["title"] }, has_author);
        for list in lists {
            self.list(list, level.ok());
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    fn line(&mut self, line: &str) {
        self.text += line;
        self.text.push('\n');
    }

    fn blank_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Writes the title and the author, and says which of the two there were.
    fn keys(&mut self, title_key: &str, caption: &Caption) -> (bool, bool) {
        let mut key = |key: &str, value: &Option<String>| {
            let value = value.as_deref().and_then(caption::title);
            value.is_some_and(|value| writeln!(self.text, "{key}: {value}").is_ok())
        };
        (key(title_key, &caption.title), key("Author", &caption.author))
    }

    /// Hides behind `::` each line that would not come back as a note.
    fn notes(&mut self, notes: &str, unset_title_keys: &[&str], has_author: bool) {
        let is_first = self.text.is_empty();
        let is_misread = |line: &Line<'_>| {
            matches!(line.role, Role::Row | Role::Ruler | Role::Moves)
                || line.role == Role::Text && line.opens_comment()
                || unset_title_keys.iter().any(|key| line.setting(key).is_some())
                || !has_author && line.setting("author").is_some()
                || is_first && line.number == 1 && line.raw.trim_start().starts_with('<')
        };
        let notes = caption::tidy_notes(notes.lines());
        let mut safe = hide(&notes, is_misread);
        // Hiding a line makes neighbours of those around it, which may then form a board.
        if safe != notes && hide(&safe, is_misread) != safe {
            // `Game:` stays in sight, since it decides whether the board is a level.
            safe = hide(&notes, |line| line.role != Role::Blank && line.value_of("game").is_none());
        }
        self.ends_with_notes = !safe.is_empty();
        safe.lines().for_each(|line| self.line(line));
    }

    fn list(&mut self, list: &MoveList, level: Option<&Level>) {
        let plain = level.and_then(|level| plain_moves(&list.text, level));
        let (default_heading, text) = plain.unwrap_or(("Moves".to_owned(), list.text.clone()));
        let heading = list.heading.as_deref().and_then(caption::title).unwrap_or(default_heading);
        self.blank_line();
        self.line(&if is_heading(&heading) { heading } else { format!("\"{heading}\" (moves)") });
        self.line(&text);
        if !list.notes.is_empty() {
            self.blank_line();
        }
        self.notes(&list.notes, &[], true);
    }
}

/// Rows with `floor` for each space, a row to a line. An empty row is written as `-`.
pub(crate) fn board(rows: &[impl AsRef<str>], floor: char) -> String {
    let rows = rows.iter().map(|row| if row.as_ref().is_empty() { "-" } else { row.as_ref() });
    let symbols = rows.flat_map(|row| row.chars().chain(['\n']));
    symbols.map(|symbol| if symbol == ' ' { floor } else { symbol }).collect()
}

fn hide(notes: &str, is_chosen: impl Fn(&Line<'_>) -> bool) -> String {
    let lines = Layout::of(notes).map(|layout| layout.lines).unwrap_or_default();
    let mark = |line| if is_chosen(line) { ":: " } else { "" };
    lines.iter().map(|line| [mark(line), line.raw].concat()).collect::<Vec<_>>().join("\n")
}

fn is_one_board(rows: &str) -> bool {
    Layout::of(rows).is_ok_and(|Layout { lines, boards }| {
        boards.len() == 1
            && lines.iter().all(|line| line.role == Role::Row && line.raw == line.text())
    })
}

fn is_heading(heading: &str) -> bool {
    Layout::of(heading).is_ok_and(|layout| {
        layout.lines.first().is_some_and(|line| line.could_be_title() && line.words() == heading)
    })
}

/// A heading and the wrapped, correctly cased moves of a legal list that is no saved game.
fn plain_moves(text: &str, level: &Level) -> Option<(String, String)> {
    if text.contains('*') || lurd::length(text)? > MOST_EXPANSION * text.len() {
        return None;
    }
    let moves = lurd::read(text).ok().filter(|moves| !moves.is_empty())?;
    let kind = if level.is_solved(&lurd::replay(level, &moves)?) { "Solution" } else { "Moves" };
    let letters = lurd::write(level, level.start(), &moves);
    let pushes = letters.bytes().filter(u8::is_ascii_uppercase).count();
    let lines = (0..letters.len()).step_by(COLUMNS);
    let lines = lines.map(|start| &letters[start..letters.len().min(start + COLUMNS)]);
    Some((format!("{kind} {}/{pushes}", moves.len()), lines.collect::<Vec<_>>().join("\n")))
}
