//! Between Sokoban's file formats and a [`Collection`].

use super::stored::Script;
use super::{Collection, Entry, Solution};
use crate::puzzle::{Move, Puzzle, directions};
use crate::reading::ReadError;
use crate::rotation::format::as_json;
use crate::sokoban::format::{
    Alphabet, Caption, LevelFile, LevelRecord, MoveList, converted, slc, text, write,
};
use crate::sokoban::{Level, lurd};

/// The levels in `text`, if it is SLC, JSON with boards, or text with the usual walls.
pub(super) fn read(text: &str, symbols: Option<Alphabet>) -> Result<Option<Collection>, ReadError> {
    let json = || converted::from_json(&as_json(text)?.ok()?);
    match text {
        _ if slc::is_xml(text) => Ok(from_file(slc::read(text, symbols)?, true)),
        _ if let Some(rewritten) = json() => read_rewritten(&rewritten, symbols),
        _ if text.contains('#') => Ok(from_file(text::read(text, symbols)?, symbols.is_some())),
        _ => Ok(None),
    }
}

/// The levels in a `text` that has other walls or none. A rotation board goes before these.
pub(super) fn read_unusual(
    text: &str,
    symbols: Option<Alphabet>,
) -> Result<Option<Collection>, ReadError> {
    match converted::from_coordinates(text)? {
        Some(rewritten) => read_rewritten(&rewritten, None),
        None if text.contains('#') => Ok(None),
        None => Ok(from_file(text::read(text, symbols)?, true)),
    }
}

fn read_rewritten(text: &str, symbols: Option<Alphabet>) -> Result<Option<Collection>, ReadError> {
    // The lines of the rewritten text are not those of the file.
    let mut file = text::read(text, symbols).map_err(|error| match error {
        ReadError::Malformed(cause) => {
            ReadError::malformed(cause.split_once(": ").map_or(&*cause, |it| it.1))
        }
        error => error,
    })?;
    file.records.iter_mut().filter_map(|it| it.level.as_mut().err()).for_each(|it| it.line = 1);
    Ok(from_file(file, true))
}

fn from_file(
    LevelFile { caption, records, guess, mut warnings }: LevelFile,
    is_foreign: bool,
) -> Option<Collection> {
    let Caption { title, author, notes } = caption;
    let told = |symbols: Alphabet| {
        tr!("it is not in the usual symbols, and was read with --symbols \"{symbols}\"", symbols)
    };
    warnings.extend(guess.map(told));
    let (entries, is_foreign) =
        (records.into_iter().map(from_record).collect(), is_foreign || guess.is_some());
    let collection =
        Collection { title, author, notes, entries, warnings, is_archive: false, is_foreign };
    Some(collection).filter(|collection| !collection.entries.is_empty())
}

fn from_record(LevelRecord { caption, level, lists, warnings }: LevelRecord) -> Entry {
    let Caption { title, author, notes } = caption;
    let solutions = lists.into_iter().map(from_list).collect();
    Entry { title, author, notes, puzzle: level.map(Puzzle::from), solutions, warnings }
}

fn from_list(MoveList { heading, text, notes }: MoveList) -> Solution {
    Solution { title: heading, notes, script: Script::Lurd(text) }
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
    writer.finish()
}

fn to_list(Solution { title, notes, script }: Solution) -> Option<MoveList> {
    let Script::Lurd(text) = script else { return None };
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
        let lack = tr!("no moves were found: expected the letters l, u, r and d");
        return Err(ReadError::NotFound(lack.to_owned()));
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
