//! Formats that draw no board in lines of text. Each is rewritten as a text collection.

use serde_json::Value;

use super::lines::Layout;
use crate::reading::{Limit, ReadError, one_line};
use crate::sokoban::Level;

const TITLE_KEYS: [&str; 3] = ["title", "name", "id"];

/// Each board in `value`: a list of rows, a grid of single symbols, or a string of lines.
pub(crate) fn from_json(value: &Value) -> Option<String> {
    let mut text = String::new();
    collect(value, None, &mut text);
    Some(text).filter(|text| !text.is_empty())
}

fn collect(value: &Value, title: Option<String>, text: &mut String) {
    let is_board = |rows: &String| Layout::of(rows).is_ok_and(|layout| !layout.boards.is_empty());
    if let Some(rows) = rows(value).filter(is_board) {
        let title = title.map(|title| format!("Title: {}\n", one_line(&title))).unwrap_or_default();
        return text.extend([rows.trim_matches('\n'), "\n", &title, "\n"]);
    }
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect(item, None, text)),
        Value::Object(members) => {
            let own = TITLE_KEYS.iter().find_map(|&key| scalar(members.get(key)?)).or(title);
            // The parser sorts the keys by their letters, which would put level 10 before level 9.
            let mut members: Vec<_> = members.iter().collect();
            members.sort_by_key(|(key, _)| key.len());
            members.into_iter().for_each(|(_, member)| collect(member, own.clone(), text));
        }
        _ => {}
    }
}

fn scalar(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned).or_else(|| Some(value.as_u64()?.to_string()))
}

fn rows(value: &Value) -> Option<String> {
    let row = |row: &Value| match row.as_array() {
        Some(squares) => squares.iter().map(|it| scalar(it)?.parse::<char>().ok()).collect(),
        None => row.as_str().filter(|row| !row.contains('\n')).map(str::to_owned),
    };
    match value {
        Value::String(lines) => Some(lines.clone()).filter(|lines| lines.contains(['\n', '|'])),
        _ => Some(value.as_array()?.iter().map(row).collect::<Option<Vec<String>>>()?.join("\n")),
    }
}

/// The format of some courses: the width and the height; the walls, the boxes and the goals, each
/// as a count and then row and column from 1; and the player. Several levels may follow each other.
pub(crate) fn from_coordinates(text: &str) -> Result<Option<String>, ReadError> {
    let words = text
        .split(|symbol: char| symbol.is_whitespace() || symbol == ',')
        .filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse::<usize>().unwrap_or(usize::MAX)).peekable();
    let (mut levels, mut squares) = (String::new(), 0);
    while numbers.peek().is_some() {
        let Some(rows) = coordinate_level(&mut numbers) else { return Ok(None) };
        squares += rows.iter().map(Vec::len).sum::<usize>();
        Limit::SQUARES.check(squares)?;
        rows.iter().for_each(|row| levels.extend(row.iter().chain(&['\n'])));
        levels.push('\n');
    }
    Ok(Some(levels).filter(|levels| !levels.is_empty()))
}

fn coordinate_level(numbers: &mut impl Iterator<Item = usize>) -> Option<Vec<Vec<char>>> {
    // Some write the height first.
    let side =
        Some(numbers.next()?.max(numbers.next()?)).filter(|&side| side <= Level::MAX_SIDE)?;
    let mut rows = vec![Vec::new(); side];
    for symbol in ['#', '$', '.', '@'] {
        for _ in 0..if symbol == '@' { 1 } else { numbers.next()? } {
            let row: &mut Vec<char> = rows.get_mut(numbers.next()?.checked_sub(1)?)?;
            let x = numbers.next()?.checked_sub(1).filter(|&x| x < side)?;
            row.resize(row.len().max(x + 1), '-');
            row[x] = match (row[x], symbol) {
                ('-', _) | ('#', '#') => symbol,
                ('$', '.') => '*',
                ('.', '@') => '+',
                _ => return None,
            };
        }
    }
    rows.iter_mut().filter(|row| row.is_empty()).for_each(|row| row.push('-'));
    Some(rows)
}
