//! The format of some courses: the width and the height; the walls, the boxes and the goals, each
//! as a count and then row and column from 1; and the player. Several levels may follow each other.

use super::caption::Caption;
use super::levels::{self, RawLevel};
use super::record::LevelFile;
use crate::reading::{Limit, ReadError};
use crate::sokoban::Level;

/// The levels, if all of `text` is in this format.
pub fn read(text: &str) -> Result<Option<LevelFile>, ReadError> {
    let is_separator = |symbol: char| symbol.is_whitespace() || symbol == ',';
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let mut numbers = words.map(|word| word.parse::<usize>().unwrap_or(usize::MAX)).peekable();
    let (mut raw, mut squares) = (Vec::new(), 0);
    while numbers.peek().is_some() {
        let Some(rows) = board(&mut numbers) else { return Ok(None) };
        squares += rows.iter().map(Vec::len).sum::<usize>();
        Limit::SQUARES.check(squares)?;
        let rows = rows.into_iter().map(|row| (String::from_iter(row), 1)).collect();
        raw.push(RawLevel { rows, ..RawLevel::default() });
    }
    (!raw.is_empty()).then(|| levels::judge_file(Caption::default(), raw, None)).transpose()
}

fn board(numbers: &mut impl Iterator<Item = usize>) -> Option<Vec<Vec<char>>> {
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
    Some(rows).filter(|rows| rows.iter().any(|row| row.contains(&'#')))
}
