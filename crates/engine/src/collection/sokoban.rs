//! Between Sokoban's file formats and a [`Collection`].

use std::sync::Arc;

use super::stored::Notation;
use super::{Collection, Entry, Solution, json_lines};
use crate::puzzle::{Move, Puzzle, directions};
use crate::reading::{self, ReadError, printable};
use crate::rotation::format::as_json;
use crate::sokoban::format::json::Json;
use crate::sokoban::format::output::{self, PrintedList};
use crate::sokoban::format::{
    Alphabet, Caption, LevelFile, LevelRecord, MoveList, coordinates, hosts, json, slc, text, write,
};
use crate::sokoban::{Level, lurd};

/// The levels in `text`, if it is SLC, JSON or JSON lines with boards, or any text with the usual walls.
pub(super) fn read(text: &str, symbols: Option<Alphabet>) -> Result<Option<Collection>, ReadError> {
    if slc::is_xml(text) {
        Ok(from_file(slc::read(text, symbols)?, true))
    } else if let Some(file) = read_json_lines(text, symbols)? {
        Ok(from_file(file, true))
    } else if let Some(Ok(value)) = as_json(text)
        && let Some(file) = json::read(&value, symbols)?
    {
        Ok(from_file(file, true))
    } else if text.contains('#') {
        Ok(from_file(hosts::read(text, symbols)?, symbols.is_some()))
    } else {
        Ok(None)
    }
}

/// A line that is damaged is a broken level, so that the others keep their numbers.
fn read_json_lines(text: &str, symbols: Option<Alphabet>) -> Result<Option<LevelFile>, ReadError> {
    let Some(lines) = json_lines::split(text)? else { return Ok(None) };
    let values: Vec<_> = lines.iter().map(|line| serde_json::from_str(line.1).ok()).collect();
    let damaged = values.iter().position(Option::is_none).map(|index| lines[index].0);
    let values = values.into_iter().map(|value| value.unwrap_or(Json::Null)).collect();
    let Some(mut file) = json::read(&Json::List(values), symbols)? else { return Ok(None) };
    file.warnings.extend(damaged.map(|line| {
        message!("line {line}: {cause}", line, cause = message!("the JSON is not valid"))
    }));
    if file.records.len() == lines.len() {
        for (record, &(line, _)) in file.records.iter_mut().zip(&lines) {
            if let Err(invalid) = &mut record.level {
                invalid.line = line;
            }
        }
    }
    Ok(Some(file))
}

/// The levels in a `text` that has other walls or none. It is tried after the rotation reader,
/// since a grid of numbers could be either.
pub(super) fn read_unusual(
    text: &str,
    symbols: Option<Alphabet>,
) -> Result<Option<Collection>, ReadError> {
    match coordinates::read(text)? {
        Some(file) => Ok(from_file(file, true)),
        None if text.contains('#') => Ok(None),
        None => Ok(from_file(hosts::read(text, symbols)?, true)),
    }
}

fn from_file(file: LevelFile, is_foreign: bool) -> Option<Collection> {
    let is_foreign = is_foreign || file.is_foreign || file.fitting.len() == 1;
    let LevelFile { caption: Caption { title, author, notes }, records, mut warnings, .. } = file;
    let shown = |alphabet: Alphabet| printable(&alphabet.to_string(), "\u{fffd}");
    match file.fitting[..] {
        [] => {}
        [symbols] => warnings.push(message!(
            "it is not in the usual symbols, and was read with --symbols \"{symbols}\"",
            symbols = shown(symbols)
        )),
        [one, other, ..] => warnings.push(message!(
            "its symbols make different levels when read as \"{one}\" and as \"{other}\"; name the \
             right ones with --symbols",
            one = shown(one),
            other = shown(other)
        )),
    }
    let entries = records.into_iter().map(from_record).collect();
    Some(Collection { title, author, notes, entries, warnings, is_archive: false, is_foreign })
        .filter(|collection| !collection.entries.is_empty())
}

fn from_record(LevelRecord { caption, level, lists, warnings }: LevelRecord) -> Entry {
    let Caption { title, author, notes } = caption;
    let solutions = lists.into_iter().map(from_list).collect();
    Entry { title, author, notes, puzzle: level.map(Puzzle::from), solutions, warnings }
}

fn from_list(MoveList { heading, text, notes }: MoveList) -> Solution {
    let (first, rest) = notes.split_once('\n').unwrap_or((&notes, ""));
    let name = first.strip_prefix(write::NAME_KEY).and_then(reading::title);
    let (title, notes) = match name {
        Some(_) if heading.as_deref().is_none_or(write::is_usual_heading) => {
            (name, rest.trim_start_matches('\n').to_owned())
        }
        _ => (heading, notes),
    };
    Solution { title, notes, notation: Notation::Lurd(text) }
}

impl Entry {
    /// Its move lists in order, and among them each solution heading that has words or nothing in
    /// place of moves. Those stay in the notes, since they could not be saved as move lists.
    pub fn answers(&self) -> Vec<Solution> {
        let (mut answers, mut notes) = (Vec::new(), &self.notes);
        for next in self.solutions.iter().map(Some).chain([None]) {
            let title = next.map(|list| list.title.as_deref().unwrap_or_default());
            if matches!(self.puzzle, Ok(Puzzle::Sokoban(_))) {
                answers.extend(text::unreadable_lists(notes, title).into_iter().map(from_list));
            }
            answers.extend(next.cloned());
            notes = next.map_or(notes, |list| &list.notes);
        }
        answers
    }
}

pub(super) fn solution(level: &Level, moves: &[Move]) -> Solution {
    let moves = directions(moves);
    let heading = Some(write::usual_heading(level, &moves));
    let text = lurd::write(level, level.start(), &moves);
    from_list(MoveList { heading, text, notes: String::new() })
}

pub(super) fn to_text(Collection { title, author, notes, entries, .. }: &Collection) -> String {
    let mut writer = write::Writer::new(&caption(title, author, notes));
    for Entry { title, author, notes, puzzle, solutions, .. } in entries {
        let level = match puzzle {
            Ok(Puzzle::Sokoban(level)) => Ok(&**level),
            Ok(_) => continue,
            Err(invalid) => Err(invalid),
        };
        let lists: Vec<_> = solutions.iter().cloned().filter_map(to_list).collect();
        writer.level(&caption(title, author, notes), level, &lists);
    }
    writer.text
}

fn to_list(Solution { title, notes, notation }: Solution) -> Option<MoveList> {
    let Notation::Lurd(text) = notation else { return None };
    Some(MoveList { heading: title, text, notes })
}

fn caption(title: &Option<String>, author: &Option<String>, notes: &str) -> Caption {
    Caption { title: title.clone(), author: author.clone(), notes: notes.to_owned() }
}

/// At least one move list for `level`.
pub(super) fn solutions_in(level: &Arc<Level>, text: &str) -> Result<Vec<Solution>, ReadError> {
    if let Some(collection) = read(text, None)? {
        // A solver may print the board, at the start or after each move, before its own words.
        let has_same_room = |entry: &Entry| match &entry.puzzle {
            Ok(Puzzle::Sokoban(own)) => {
                own.goals() == level.goals() && own.floor().eq(level.floor())
            }
            _ => true,
        };
        let is_log = collection.entries.iter().all(has_same_room);
        let stored = collection.solutions_to(&Puzzle::Sokoban(Arc::clone(level)));
        if !is_log || stored.is_ok() {
            return stored;
        }
        return printed_solutions(level, text)?.map_or(stored, Ok);
    } else if let Some(printed) = printed_solutions(level, text)? {
        return Ok(printed);
    }
    // A lone word is a list with a typo, and an empty file solves a solved level.
    let is_word = !text.trim().contains([' ', '\n', '"']);
    if is_word && (level.is_solved(level.start()) || text.len() > 1) {
        return Ok(vec![from_list(MoveList { text: text.to_owned(), ..MoveList::default() })]);
    }
    Err(ReadError::NotFound(message!("no moves were found: expected the letters l, u, r and d")))
}

fn printed_solutions(level: &Level, text: &str) -> Result<Option<Vec<Solution>>, ReadError> {
    let lists = output::lists_for(level, text)?;
    Ok((!lists.is_empty()).then(|| lists.into_iter().map(from_printed).collect()))
}

/// The move lists that stand under the numbers of levels, each with that number.
pub(super) fn numbered_solutions(text: &str) -> Result<Vec<(usize, Solution)>, ReadError> {
    let lists = output::numbered_lists(text)?.into_iter();
    Ok(lists.filter_map(|list| Some((list.level?, from_printed(list)))).collect())
}

fn from_printed(PrintedList { heading, lurd, misspelt, .. }: PrintedList) -> Solution {
    let notation = misspelt.map_or(Notation::Lurd(lurd), Notation::Misspelt);
    Solution { title: heading, notes: String::new(), notation }
}
