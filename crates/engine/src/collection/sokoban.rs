//! Between Sokoban's file formats and a [`Collection`].

use super::stored::Notation;
use super::{Collection, Entry, Solution};
use crate::puzzle::{Move, Puzzle, directions};
use crate::reading::{self, ReadError};
use crate::rotation::format::as_json;
use crate::sokoban::format::{
    Alphabet, Caption, LevelFile, LevelRecord, MoveList, coordinates, json, slc, text, write,
};
use crate::sokoban::{Level, lurd};

/// The levels in `text`, if it is SLC, JSON with boards, or text with the usual walls.
pub(super) fn read(text: &str, symbols: Option<Alphabet>) -> Result<Option<Collection>, ReadError> {
    if slc::is_xml(text) {
        Ok(from_file(slc::read(text, symbols)?, true))
    } else if let Some(Ok(value)) = as_json(text)
        && let Some(file) = json::read(&value, symbols)?
    {
        Ok(from_file(file, true))
    } else if text.contains('#') {
        Ok(from_file(text::read(text, symbols)?, symbols.is_some()))
    } else {
        Ok(None)
    }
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
        None => Ok(from_file(text::read(text, symbols)?, true)),
    }
}

fn from_file(file: LevelFile, is_foreign: bool) -> Option<Collection> {
    let LevelFile { caption: Caption { title, author, notes }, records, guess, mut warnings } =
        file;
    if let Some(symbols) = guess {
        warnings.push(message!(
            "it is not in the usual symbols, and was read with --symbols \"{symbols}\"",
            symbols = symbols.to_string()
        ));
    }
    let entries = records.into_iter().map(from_record).collect();
    let is_foreign = is_foreign || guess.is_some();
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

/// At least one move list for `puzzle`.
pub(super) fn solutions_in(puzzle: &Puzzle, text: &str) -> Result<Vec<Solution>, ReadError> {
    if let Some(collection) = read(text, None)? {
        return collection.solutions_to(puzzle);
    }
    let list = |text: &str| MoveList { text: text.to_owned(), ..MoveList::default() };
    let mut lists = text::read_lists(text)?;
    lists.extend(text.lines().filter_map(reported_solution).map(|text| list(&text)));
    // A lone word is a list with a typo, and an empty file solves a solved level.
    let is_word = !text.trim().contains([' ', '\n', '"']);
    if lists.is_empty() && is_word && (puzzle.is_solved(&puzzle.start()) || text.len() > 1) {
        lists.push(list(text));
    }
    if lists.is_empty() {
        let lack = message!("no moves were found: expected the letters l, u, r and d");
        return Err(ReadError::NotFound(lack));
    }
    Ok(lists.into_iter().map(from_list).collect())
}

/// The moves in a line of `solve --json`.
fn reported_solution(line: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct SolveLine {
        solution: String,
    }
    let line = Some(line).filter(|line| line.starts_with('{'))?;
    serde_json::from_str(line).ok().map(|report: SolveLine| report.solution)
}
