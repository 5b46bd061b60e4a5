//! How much a line, taken alone, looks like a row of a board.

use super::line::{Line, Role};
use crate::sokoban::format::alphabet::{is_floor, is_piece};
use crate::sokoban::run_length;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// Squares, with a wall among them.
    Walled,
    /// Boxes and goals beyond the walls: a row if it touches one.
    Ornament,
    /// Only floor: a row between rows, else a ruler.
    Empty,
    /// A stray symbol or missing walls: a row between rows, else text.
    Damaged,
    /// Part of a board that has the usual walls, but other symbols inside.
    Foreign,
    Other,
}

pub(super) fn shape(line: &Line<'_>) -> Shape {
    if line.role != Role::Text {
        return Shape::Other;
    }
    let text = line.text();
    let (mut walls, mut pieces, mut floor, mut notation) = (false, false, false, false);
    for symbol in text.chars() {
        match symbol {
            '#' => walls = true,
            _ if is_floor(symbol) => floor = true,
            _ if is_piece(symbol) => pieces = true,
            _ if symbol == '|' || run_length::is_notation(symbol) => notation = true,
            _ if is_damaged_row(text) => return Shape::Damaged,
            _ => return Shape::Other,
        }
    }
    match (walls, pieces, notation) {
        (true, _, true) if is_numbering(text) => Shape::Other,
        (true, _, _) => Shape::Walled,
        (false, true, false) if !text.contains(['@', '+', 'b', 'B', 'p', 'P']) => Shape::Ornament,
        (false, true, false) if floor => Shape::Damaged,
        (false, false, _) if floor && text.ends_with(['-', '_', '|', ')']) => Shape::Empty,
        _ => Shape::Other,
    }
}

/// Whether `text` starts with a wall and has no words, or ends with one and has one stray symbol.
fn is_damaged_row(text: &str) -> bool {
    let mut strays = text.chars().filter(|&it| it != '#' && !is_floor(it) && !is_piece(it));
    // A remark may follow the last wall.
    let walled = text.rsplit_once('#').map(|it| it.0).filter(|it| it.contains(['@', '$']));
    text.trim_start_matches(is_floor).starts_with('#') && !is_prose(walled.unwrap_or(text))
        || strays.nth(1).is_none() && text.ends_with('#')
}

/// Labels such as `#12` and `## 3.` use only the symbols of an encoded row.
fn is_numbering(text: &str) -> bool {
    let number = text.trim_start().trim_start_matches('#');
    let number = number.strip_prefix(' ').unwrap_or(number).trim_end_matches('.');
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
}

/// Tells `# Winter set #` from a row with stray symbols: words have varied letters.
fn is_prose(text: &str) -> bool {
    text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| {
        let mut letters = word.chars().filter(|&letter| !is_piece(letter));
        let first = letters.next();
        word.len() > 2 && letters.any(|letter| Some(letter) != first)
    })
}

/// Whether `row` could be the last of its board.
pub(super) fn is_bottom(row: &str) -> bool {
    row.contains('|') || row.contains("###") && !row.contains(is_piece)
}
