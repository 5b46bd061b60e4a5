//! Levels in JSON of any shape. A board is a list of rows, a grid of single symbols or a string of
//! lines. The object around it gives its title, author, notes and solutions.

use std::collections::HashSet;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use super::alphabet::Alphabet;
use super::caption::{Caption, tidy_notes};
use super::levels::{self, RawLevel};
use super::lines::Layout;
use super::record::{LevelFile, MoveList};
use super::{spelling, text};
use crate::reading::{self, ReadError};
use crate::sokoban::Level;

/// The keys that give a title, best first.
const TITLE_KEYS: [&str; 3] = ["title", "name", "id"];
const AUTHOR_KEYS: [&str; 2] = ["author", "copyright"];
const NOTES_KEYS: [&str; 3] = ["notes", "comment", "description"];
const SOLUTION_KEYS: [&str; 5] = ["solution", "solutions", "answer", "lurd", "moves"];
/// Any other key of a lone board is its title.
const BOARD_KEYS: [&str; 10] =
    ["rows", "definition", "board", "map", "grid", "level", "layout", "lines", "data", "xsb"];
/// Stands for a cell of a grid that is not one symbol.
const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// Unlike `serde_json::Value`, it keeps the order of an object's members, and repeated keys.
pub enum Json {
    Null,
    /// A string, or a number or boolean as text.
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// The levels in a value.
enum Found {
    One(RawLevel),
    Many(Caption, Vec<RawLevel>),
}

/// The levels in `json`, if it has any.
pub fn read(json: &Json, symbols: Option<Alphabet>) -> Result<Option<LevelFile>, ReadError> {
    let (caption, raw) = match find(json, symbols) {
        Some(Found::One(level)) => (Caption::default(), vec![level]),
        Some(Found::Many(caption, levels)) => (caption, levels),
        None => return Ok(None),
    };
    levels::judge_file(caption, raw, symbols).map(Some)
}

pub(super) fn has_boards(value: &Json, symbols: Option<Alphabet>) -> bool {
    find(value, symbols).is_some()
}

fn find(value: &Json, symbols: Option<Alphabet>) -> Option<Found> {
    match value {
        Json::Null => None,
        Json::Text(text) => text.contains(['\n', '|']).then(|| in_text(text, symbols))?,
        Json::List(items) => in_list(items, symbols).or_else(|| in_rows(value, symbols)),
        Json::Object(members) => in_object(members, symbols),
    }
}

/// The boards in `text`, which may have titles and solutions between them as in any collection.
fn in_text(text: &str, symbols: Option<Alphabet>) -> Option<Found> {
    let layout = Layout::in_symbols(text, symbols).ok().filter(|it| !it.boards.is_empty())?;
    let (caption, words) = text::share_words(&layout, |_| None);
    let mut levels = Vec::new();
    for ((caption, lists), rows) in words.into_iter().zip(layout.rows()) {
        let rows: Vec<&str> = rows.iter().map(|row| row.0).collect();
        levels.push(RawLevel { caption, lists, ..board(&rows.join("\n")) });
    }
    Some(match levels.len() {
        1 if caption == Caption::default() => Found::One(levels.remove(0)),
        _ => Found::Many(caption, levels),
    })
}

fn in_rows(list: &Json, symbols: Option<Alphabet>) -> Option<Found> {
    let text = list.picture();
    // One row of a grid is no board, and nor is the grid of a rotation puzzle.
    if text.lines().all(|row| row.len() < 2) || text.contains(UNREADABLE) && !text.contains('#') {
        return None;
    }
    let found = in_text(&text, symbols)?;
    // A damaged row must not cut the board in two.
    let is_cut = matches!(&found, Found::Many(_, levels) if levels.len() > 1);
    Some(if is_cut && !text.contains("\n\n") { Found::One(board(&text)) } else { found })
}

fn in_list(items: &[Json], symbols: Option<Alphabet>) -> Option<Found> {
    let mut found: Vec<_> = items.iter().map(|item| find(item, symbols)).collect();
    add_broken_levels(&items.iter().collect::<Vec<_>>(), &mut found);
    let levels: Vec<_> = found.into_iter().flatten().flat_map(Found::into_levels).collect();
    (!levels.is_empty()).then(|| Found::Many(Caption::default(), levels))
}

/// An object is one level with its words, or holds several, under their titles or in a list.
fn in_object(members: &[(String, Json)], symbols: Option<Alphabet>) -> Option<Found> {
    let (mut words, mut others, mut found) = (Vec::new(), Vec::new(), Vec::new());
    for member @ (key, value) in members {
        let word_keys: [&[&str]; 4] = [&TITLE_KEYS, &AUTHOR_KEYS, &NOTES_KEYS, &SOLUTION_KEYS];
        if word_keys.iter().any(|keys| is_one_of(key, keys)) {
            words.push(member);
        } else {
            let broken = || is_one_of(key, &BOARD_KEYS).then(|| broken_board(value))?;
            found.push(find(value, symbols).or_else(|| broken().map(Found::One)));
            others.push(member);
        }
    }
    let sound: Vec<_> = others.iter().zip(&found).filter(|it| it.1.is_some()).collect();
    let is_titled = words.iter().any(|(key, _)| is_one_of(key, &TITLE_KEYS));
    match sound[..] {
        [] => return None,
        [((key, _), _)] if is_titled || is_one_of(key, &BOARD_KEYS) => {}
        _ => add_broken_levels(&others.iter().map(|it| &it.1).collect::<Vec<_>>(), &mut found),
    }
    words.extend(others.iter().zip(&found).filter(|it| it.1.is_none()).map(|it| it.0));
    let own = described(words);
    let parts = others.iter().zip(found).filter_map(|((key, _), found)| Some((key, found?)));
    let mut parts: Vec<_> = parts.collect();
    let is_alone = parts.len() == 1;
    for (key, found) in &mut parts {
        if let Found::One(RawLevel { caption: Caption { title: title @ None, .. }, .. }) = found
            && !(is_alone && (own.caption.title.is_some() || is_one_of(key, &BOARD_KEYS)))
        {
            *title = reading::title(key);
        }
    }
    Some(match parts.pop_if(|_| is_alone).map(|part| part.1) {
        Some(Found::One(level)) if level.caption.title.is_some() && own.caption.title.is_some() => {
            Found::Many(own.caption, vec![level])
        }
        Some(Found::One(mut level)) => {
            level.lists.extend(own.lists);
            Found::One(RawLevel { caption: merged(own.caption, level.caption), ..level })
        }
        Some(Found::Many(inner, levels)) => Found::Many(merged(own.caption, inner), levels),
        None => {
            Found::Many(own.caption, parts.into_iter().flat_map(|it| it.1.into_levels()).collect())
        }
    })
}

/// Makes a level of each value that is shaped like a neighbour with a board, so that a broken level
/// keeps its place.
fn add_broken_levels(values: &[&Json], found: &mut [Option<Found>]) {
    let Some(sound) = found.iter().position(|it| matches!(it, Some(Found::One(_)))) else { return };
    let sound = values[sound];
    let keys: HashSet<_> = sound.members().iter().map(|(key, _)| key).collect();
    let corner: String = sound.picture().trim_start().chars().take(2).collect();
    for (value, found) in values.iter().zip(found).filter(|it| it.1.is_none()) {
        let level = match (sound, value) {
            (_, Json::Null) => Some(board("")),
            (_, Json::Object(members)) if members.iter().any(|(key, _)| keys.contains(key)) => {
                let rows =
                    members.iter().find_map(|it| broken_board(&it.1)).unwrap_or(board("")).rows;
                Some(RawLevel { rows, ..described(members) })
            }
            (Json::List(_), Json::List(_)) | (Json::Text(_), Json::Text(_)) => {
                let picture = value.picture();
                let is_board = picture.is_empty() || picture.contains(&corner);
                is_board.then(|| board(&picture)).or_else(|| broken_board(value))
            }
            _ => None,
        };
        *found = level.map(Found::One);
    }
}

/// What is left of a board, if `value` has walls in it.
fn broken_board(value: &Json) -> Option<RawLevel> {
    Some(value.picture()).filter(|picture| picture.contains("##")).map(|picture| board(&picture))
}

/// The parser does not tell where a value stands, so every row is put down to line 1.
fn board(picture: &str) -> RawLevel {
    let rows = picture.split('\n').take(Level::MAX_SIDE + 1).map(|row| (row.to_owned(), 1));
    RawLevel { rows: rows.collect(), ..RawLevel::default() }
}

/// The caption and move lists that `members` give. Unknown members become `key: value` notes.
fn described<'a>(members: impl IntoIterator<Item = &'a (String, Json)>) -> RawLevel {
    let mut members: Vec<_> = members.into_iter().collect();
    let mut take = |keys: &[&str]| {
        keys.iter().find_map(|key| {
            let index = members.iter().position(|it| it.0.eq_ignore_ascii_case(key))?;
            reading::title(members[index].1.text()?).inspect(|_| _ = members.remove(index))
        })
    };
    let (title, author) = (take(&TITLE_KEYS), take(&AUTHOR_KEYS));
    let (mut notes, mut lists) = (Vec::new(), Vec::new());
    for (key, value) in members {
        let is_other_solution = || spelling::announces_moves(key) && value.moves().is_some();
        match value.text().map(str::trim) {
            Some("") => {}
            _ if is_other_solution() => add_solutions(value, &mut lists, &mut notes),
            Some(text) if is_one_of(key, &NOTES_KEYS) => notes.push(text.to_owned()),
            Some(text) if !is_one_of(key, &SOLUTION_KEYS) || text.parse::<f64>().is_ok() => {
                notes.push(format!("{key}: {text}"));
            }
            _ if is_one_of(key, &SOLUTION_KEYS) => add_solutions(value, &mut lists, &mut notes),
            _ => {}
        }
    }
    let notes = tidy_notes(notes.iter().flat_map(|note| note.lines()));
    RawLevel { caption: Caption { title, author, notes }, rows: Vec::new(), lists }
}

/// An answer that is no move list goes to the `notes`, as it would in a text collection.
fn add_solutions(value: &Json, lists: &mut Vec<MoveList>, notes: &mut Vec<String>) {
    if let Some(text) = value.moves() {
        return lists.push(MoveList { text, ..MoveList::default() });
    }
    let text = match value {
        Json::Null => return,
        Json::Text(text) => tidy_notes(text.lines().map(str::trim)),
        Json::List(items) if items.iter().any(|item| item.step().is_some()) => {
            let words = items.iter().map(|item| item.text().unwrap_or("?"));
            reading::one_line(&words.collect::<Vec<_>>().join(", "))
        }
        Json::List(items) if items.iter().all(|it| it.text().is_some_and(|it| it.len() == 1)) => {
            items.iter().flat_map(Json::text).collect()
        }
        Json::List(items) => return items.iter().for_each(|it| add_solutions(it, lists, notes)),
        Json::Object(members) => {
            let RawLevel { caption, lists: own, .. } = described(members);
            let author = caption.author.map(|author| format!("Author: {author}"));
            let own_notes = tidy_notes(author.iter().map(|it| &**it).chain(caption.notes.lines()));
            if let Some(list) = own.into_iter().next() {
                return lists.push(MoveList { heading: caption.title, notes: own_notes, ..list });
            }
            return notes.push(own_notes);
        }
    };
    if !text.is_empty() {
        notes.push(format!("Solution\n{text}"));
    }
}

fn merged(outer: Caption, inner: Caption) -> Caption {
    let notes = tidy_notes(outer.notes.lines().chain(inner.notes.lines()));
    Caption { title: outer.title.or(inner.title), author: outer.author.or(inner.author), notes }
}

fn is_one_of(key: &str, keys: &[&str]) -> bool {
    keys.iter().any(|known| key.eq_ignore_ascii_case(known))
}

impl Found {
    /// The levels of a group within the file take its title and author, if they have none, and the
    /// first one keeps its notes.
    fn into_levels(self) -> Vec<RawLevel> {
        let (mut group, mut levels) = match self {
            Self::One(level) => return vec![level],
            Self::Many(group, levels) => (group, levels),
        };
        for level in &mut levels {
            level.caption = merged(std::mem::take(&mut level.caption), group.clone());
            group.notes.clear();
        }
        levels
    }
}

impl Json {
    fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The value in LURD, if it is one move list: as a string, or as a list of single moves.
    fn moves(&self) -> Option<String> {
        match self {
            Self::Text(text) => {
                let text = tidy_notes(text.lines().map(str::trim));
                if text::is_move_list(&text) { Some(text) } else { spelling::as_lurd(&text) }
            }
            Self::List(items) if !items.is_empty() => items.iter().map(Self::step).collect(),
            _ => None,
        }
    }

    fn step(&self) -> Option<String> {
        spelling::as_lurd(self.text()?).filter(|moves| moves.len() == 1)
    }

    fn members(&self) -> &[(String, Self)] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    /// The value as the lines of a board. An item that is no row becomes an empty row.
    fn picture(&self) -> String {
        let square = |cell: &Self| cell.text().and_then(|it| it.parse().ok()).unwrap_or(UNREADABLE);
        let row = |item: &Self| match item {
            Self::List(cells) => cells.iter().map(square).collect(),
            _ => item.text().unwrap_or("-").trim_end_matches(['\r', '\n']).to_owned(),
        };
        match self {
            Self::List(items) => items.iter().map(row).collect::<Vec<_>>().join("\n"),
            _ => self.text().unwrap_or_default().to_owned(),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Json, E> {
            Ok(Json::Text(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("JSON")
    }

    visit_as_text!(visit_str: &str, visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        Ok(Json::List(items.collect::<Result<_, _>>()?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Json, A::Error> {
        let members = std::iter::from_fn(|| members.next_entry().transpose());
        Ok(Json::Object(members.collect::<Result<_, _>>()?))
    }
}
