//! Recognises a board by its outline, whatever symbols it is drawn in.

use crate::sokoban::format::separators::is_gap;
use crate::sokoban::{Level, lurd};

/// The most kinds of symbol in a board's top or bottom row.
const MAX_EDGE_SYMBOLS: usize = 3;
/// The most kinds of symbol in a board, besides its wall.
const MAX_INNER_SYMBOLS: usize = 7;

/// The different symbols of `text`, up to one more than `max`.
pub(super) fn symbols(text: impl Iterator<Item = char>, max: usize) -> Vec<char> {
    let mut symbols = Vec::new();
    for symbol in text.filter(|&symbol| !is_gap(symbol)) {
        symbols.extend((!symbols.contains(&symbol)).then_some(symbol));
        if symbols.len() > max {
            break;
        }
    }
    symbols
}

/// The wall symbol and the number of rows, if the first `lines` have the outline of a board: a top
/// and a bottom of hardly anything but walls, a wall in each row between, and few other symbols.
pub(super) fn outline<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<(char, usize)> {
    let top = lines.clone().next()?;
    let is_edge = |row: &str| symbols(row.chars(), MAX_EDGE_SYMBOLS).len() <= MAX_EDGE_SYMBOLS;
    let height = |wall: char| {
        let is_row = |row: &&str| {
            let Some((left, rest)) = row.split_once(wall) else { return false };
            let right = rest.rsplit(wall).next().unwrap_or(rest);
            // A row that has lost one of its outer walls still counts.
            let has_outer_wall = left.trim().is_empty() || right.trim().is_empty();
            let max = if has_outer_wall { MAX_INNER_SYMBOLS } else { 2 };
            symbols(left.chars().chain(right.chars()), max).len() <= max
        };
        let mut rows: Vec<_> = lines.clone().take_while(is_row).take(Level::MAX_SIDE + 1).collect();
        rows.truncate(rows.iter().rposition(|row| is_edge(row))? + 1);
        let pieces = |row: &'a str| row.chars().filter(move |&symbol| symbol != wall);
        let kinds = symbols(rows.iter().flat_map(|row| pieces(row)), MAX_INNER_SYMBOLS).len();
        let walls: usize = rows.iter().map(|row| row.matches(wall).count()).sum();
        (rows.len() >= 3 && walls >= 10 && (2..=MAX_INNER_SYMBOLS).contains(&kinds))
            .then_some((wall, rows.len()))
    };
    let could_be_wall = |&wall: &char| {
        !lurd::is_letter(wall)
            && top.matches(wall).count() >= 2 + usize::from(wall.is_ascii_digit())
    };
    let walls = is_edge(top).then(|| symbols(top.chars(), MAX_EDGE_SYMBOLS))?;
    let outlines = walls.into_iter().filter(could_be_wall).filter_map(height);
    outlines.max_by_key(|&(wall, height)| (height, wall == '#'))
}
