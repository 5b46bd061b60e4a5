//! Titles, authors and notes, taken from the lines that belong to a level or a collection.

use super::lines::{Line, NOTE_MARK, Role};
use crate::reading::{one_line, printable};

/// The keys that name a collection, best first.
pub(super) const COLLECTION_KEYS: [&str; 3] = ["collection", "set", "title"];

/// The title, author and notes of a level or a collection.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    pub title: Option<String>,
    pub author: Option<String>,
    pub notes: String,
}

impl Caption {
    /// Takes the title from the first of `title_keys` that occurs. The rest are the notes.
    pub(super) fn from_lines(mut lines: Vec<Line<'_>>, title_keys: &[&str]) -> Self {
        let title = title_keys.iter().find_map(|key| take_value(&mut lines, key));
        let author = take_value(&mut lines, "author");
        Self { title, author, notes: notes(&lines) }
    }

    /// The game that the notes name, if it is played on another grid.
    pub(super) fn other_game(&self) -> Option<&'static str> {
        let game = self.notes.lines().find_map(|raw| Line::plain(raw, 0).value_of("game"))?;
        let names = ["Hexoban", "Trioban", "Octoban"];
        names.into_iter().find(|name| game.to_lowercase().starts_with(&name.to_lowercase()))
    }
}

fn take_value(lines: &mut Vec<Line<'_>>, key: &str) -> Option<String> {
    let index = lines.iter().position(|line| line.setting(key).is_some())?;
    lines.remove(index).setting(key).map(one_line)
}

pub(super) fn notes(lines: &[Line<'_>]) -> String {
    let kept = lines.iter().filter(|line| !matches!(line.role, Role::Ruler | Role::NotesEnd));
    tidy_notes(kept.map(|line| match line.role {
        Role::Blank => "",
        _ => line.raw.strip_prefix(NOTE_MARK).unwrap_or(line.raw),
    }))
}

/// Joins `lines`, without unprintable characters and without blank lines at either end.
pub(super) fn tidy_notes<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let mut notes = String::new();
    for line in lines {
        if line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            notes += line.trim_end();
        } else {
            notes += printable(line, " ").trim_end();
        }
        if !notes.is_empty() {
            notes.push('\n');
        }
    }
    notes.truncate(notes.trim_end().len());
    notes
}
