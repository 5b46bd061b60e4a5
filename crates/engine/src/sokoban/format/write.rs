//! Writes a `.sok` collection. Whatever could be misread is first shown to the reader's own
//! classifier, so that a title or a note never comes back as a board or a move list.

use std::fmt::Write;

use super::caption::{self, COLLECTION_KEYS, Caption};
use super::lines::{Layout, Line, NOTE_MARK, NOTES_END, Role, TITLE_MARK};
use super::{Invalid, MoveList, text};
use crate::reading;
use crate::sokoban::{Direction, Level, lurd};

const COLUMNS: usize = 70;
/// Holds the place of an invalid level whose own picture would not be read as a board.
const PLACEHOLDER: &str = "###\n#@#\n###";
/// The note in which JSoko keeps a solution's name.
pub(crate) const NAME_KEY: &str = "Solution name: ";
/// A list that expands by more than this factor stays as written, to keep the file small.
const MAX_EXPANSION: usize = 20;

/// Builds a collection's text, level by level.
pub(crate) struct Writer {
    pub text: String,
    /// Where [`NOTES_END`] must go if a board comes next.
    open_notes_end: Option<usize>,
}

impl Writer {
    pub fn new(caption: &Caption) -> Self {
        let mut writer = Self { text: String::new(), open_notes_end: None };
        let (has_title, has_author) = writer.keys("Collection", caption);
        writer.notes(&caption.notes, if has_title { &[] } else { &COLLECTION_KEYS }, has_author, 0);
        writer
    }

    pub fn level(
        &mut self,
        caption: &Caption,
        level: Result<&Level, &Invalid>,
        lists: &[MoveList],
    ) {
        if let Some(end) = self.open_notes_end.take() {
            self.text.insert_str(end, &format!("{NOTES_END}\n"));
        }
        self.blank_line();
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
        let start = self.text.len();
        let (has_title, has_author) = self.keys("Title", caption);
        if !has_title && !notes.is_empty() {
            self.blank_line();
        }
        self.notes(&notes, if has_title { &[] } else { &["title"] }, has_author, start);
        for list in lists {
            self.list(list, level.ok());
        }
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
            let value = value.as_deref().and_then(reading::title);
            value.is_some_and(|value| writeln!(self.text, "{key}: {value}").is_ok())
        };
        (key(title_key, &caption.title), key("Author", &caption.author))
    }

    /// Marks each line that would not come back as a note. The words that the notes belong to,
    /// keys included, begin at `start` in the text.
    fn notes(&mut self, notes: &str, unset_title_keys: &[&str], has_author: bool, start: usize) {
        let (is_first, is_header) = (self.text.is_empty(), start == 0);
        let is_misread = |line: &Line<'_>| {
            matches!(line.role, Role::Row | Role::Ruler | Role::Moves | Role::NotesEnd)
                || line.role == Role::Blank && !line.raw.is_empty()
                || line.raw.starts_with(NOTE_MARK)
                || line.role == Role::Text && line.opens_comment()
                || unset_title_keys.iter().any(|key| line.setting(key).is_some())
                // JSoko takes it for the collection's title wherever it stands.
                || !is_header && line.value_of("collection").is_some()
                || !has_author && line.setting("author").is_some()
                || is_first && line.number == 1 && line.raw.trim_start().starts_with('<')
        };
        let notes = caption::tidy_notes(notes.lines());
        let mut safe = hide(&notes, is_misread);
        // Hiding a line makes neighbours of those around it, which may then form a board.
        let is_still_misread = |line: &Line<'_>| {
            line.role != Role::Hidden && line.role != Role::Comment && is_misread(line)
        };
        if safe != notes && hide(&safe, is_still_misread) != safe {
            // `Game:` stays in sight, since it decides whether the board is a level.
            safe = hide(&notes, |line| !line.raw.is_empty() && line.value_of("game").is_none());
        }
        let notes_start = self.text.len();
        self.text.extend(safe.lines().flat_map(|line| [line, "\n"]));
        let end = open_end(&self.text[start..], is_header).map(|end| start + end);
        // No reader takes a key for a title.
        self.open_notes_end = end.filter(|&end| end > notes_start);
    }

    fn list(&mut self, list: &MoveList, level: Option<&Level>) {
        let plain = level.and_then(|level| plain_moves(&list.text, level));
        let stand_in = || match (level, lurd::read(&list.text)) {
            (Some(level), Ok(moves)) => usual_heading(level, &moves),
            _ => "Snapshot".to_owned(),
        };
        let title = list.heading.as_deref().and_then(reading::title).unwrap_or_default();
        let is_plain = is_heading(&title) && is_known_to_jsoko(&title);
        self.blank_line();
        let list_start = self.text.len();
        self.line(&if is_plain { title.clone() } else { stand_in() });
        self.line(plain.as_ref().unwrap_or(&list.text));
        let is_named = !is_plain && !title.is_empty() && !is_usual_heading(&title);
        if is_named {
            self.line(&format!("{NAME_KEY}{title}"));
        } else if !is_plain {
            self.line(format!("{TITLE_MARK} {title}").trim_end());
        }
        // `Key: value` lines touch the moves, so that a lone one is no title for the next board.
        let is_keyed =
            is_named || list.notes.lines().next().is_some_and(|line| line.contains(": "));
        if !list.notes.is_empty() && !is_keyed {
            self.blank_line();
        }
        self.notes(&list.notes, &[], true, if is_keyed { list_start } else { self.text.len() });
    }
}

/// JSoko passes over a move list whose heading has none of these words.
fn is_known_to_jsoko(heading: &str) -> bool {
    let heading = heading.to_lowercase();
    ["solution", "savegame", "snapshot"].iter().any(|word| heading.contains(word))
}

/// Where `words` end, if a board below could take a title from them. By the SOK description that is
/// a last line with no text directly above it, and lines behind `::` do not count.
fn open_end(words: &str, is_header: bool) -> Option<usize> {
    let (mut offset, mut end, mut is_alone, mut follows_text) = (0, None, false, false);
    for line in words.split_inclusive('\n') {
        offset += line.len();
        if line.trim().is_empty() {
            follows_text = false;
        } else if !line.trim_start().starts_with("::") {
            (end, is_alone, follows_text) = (Some(offset), !follows_text, true);
        }
    }
    end.filter(|_| is_alone || text::could_lead(words, is_header))
}

/// `Solution 3/2` or, if they do not solve the level, `Snapshot 3/2`: moves first, then pushes.
pub(crate) fn usual_heading(level: &Level, moves: &[Direction]) -> String {
    let solves = lurd::replay(level, moves).is_some_and(|end| level.is_solved(&end));
    let letters = lurd::write(level, level.start(), moves);
    let pushes = letters.bytes().filter(u8::is_ascii_uppercase).count();
    format!("{} {}/{pushes}", if solves { "Solution" } else { "Snapshot" }, moves.len())
}

/// Whether `heading` is like a [`usual_heading`], and so says nothing that the moves do not.
pub(crate) fn is_usual_heading(heading: &str) -> bool {
    // `Snapshot 2` is a name that a user might give.
    let snapshot = heading.strip_prefix("Snapshot").filter(|it| it.is_empty() || it.contains('/'));
    let counts =
        ["Solution", "Moves"].iter().find_map(|word| heading.strip_prefix(word)).or(snapshot);
    let is_count = |count: &str| count.trim().parse::<usize>().is_ok();
    counts.is_some_and(|counts| counts.is_empty() || counts.split('/').all(is_count))
}

/// Rows with `floor` for each space, a row to a line. An empty row is written as `-`.
pub fn board(rows: &[impl AsRef<str>], floor: char) -> String {
    let rows = rows.iter().map(|row| if row.as_ref().is_empty() { "-" } else { row.as_ref() });
    let symbols = rows.flat_map(|row| row.chars().chain(['\n']));
    symbols.map(|symbol| if symbol == ' ' { floor } else { symbol }).collect()
}

fn hide(notes: &str, is_chosen: impl Fn(&Line<'_>) -> bool) -> String {
    let lines = Layout::of(notes).map(|layout| layout.lines).unwrap_or_default();
    let mark = |line| if is_chosen(line) { NOTE_MARK } else { "" };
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

/// The wrapped, correctly cased moves of a legal list that is no saved game.
fn plain_moves(text: &str, level: &Level) -> Option<String> {
    if text.contains('*') || lurd::length(text)? > MAX_EXPANSION * text.len() {
        return None;
    }
    let moves = lurd::read(text).ok().filter(|moves| !moves.is_empty())?;
    lurd::replay(level, &moves)?;
    let letters = lurd::write(level, level.start(), &moves);
    let lines = letters.as_bytes().chunks(COLUMNS).map(String::from_utf8_lossy);
    Some(lines.collect::<Vec<_>>().join("\n"))
}
