//! Move lists in LURD notation: a letter for each step, a capital for each push.

use super::run_length::{self, RunLengthError};
use super::{Direction, Level, Position, Step};
use crate::reading::{Limit, ReadError};

/// In the order of [`Direction::ALL`].
const LETTERS: [char; 4] = ['l', 'u', 'r', 'd'];

pub(super) fn direction(letter: char) -> Option<Direction> {
    let index = LETTERS.iter().position(|&own| own == letter.to_ascii_lowercase())?;
    Some(Direction::ALL[index])
}

pub fn letter(direction: Direction, step: Step) -> char {
    let letter = LETTERS[direction as usize];
    if step == Step::Push { letter.to_ascii_uppercase() } else { letter }
}

pub(crate) fn is_letter(symbol: char) -> bool {
    direction(symbol).is_some()
}

/// Whether `symbol` may occur in a move list, saved games and backward lists included.
pub(crate) fn is_symbol(symbol: char) -> bool {
    is_letter(symbol)
        || run_length::is_notation(symbol)
        || matches!(symbol, '*' | '[' | ']' | '{' | '}')
        || symbol.is_whitespace()
}

/// Whether `text` is a long list with a typo. Taken for words, it would silently cut its list short.
pub(crate) fn is_damaged(text: &str) -> bool {
    let mut strays = text.chars().filter(|&symbol| !is_symbol(symbol));
    strays.nth(2).is_none() && text.chars().filter(|&symbol| is_letter(symbol)).count() >= 16
}

/// The number of symbols in a list once expanded, unless it is malformed or past the limit.
pub fn length(text: &str) -> Option<usize> {
    let length = if text.bytes().any(|byte| run_length::is_notation(byte.into())) {
        run_length::expanded_length(&joined(text)).ok()?
    } else {
        text.bytes().filter(|byte| !byte.is_ascii_whitespace()).count()
    };
    Some(length).filter(|&length| length <= Limit::MOVES.max)
}

/// A line may end inside a count, so the lines are joined before they are expanded.
fn joined(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Reads a list, ignoring case. Of a saved game, these are the moves before the `*` that marks
/// its current position.
pub fn read(text: &str) -> Result<Vec<Direction>, ReadError> {
    let joined = joined(text);
    if joined.contains('[') {
        let cause = message!("the list is played backwards from the solved position");
        return Err(ReadError::NotFound(cause));
    } else if joined.contains('{') {
        return Err(ReadError::NotFound(message!("the list is for a level with several players")));
    }
    let plain = run_length::expand(&joined, Limit::MOVES.max).map_err(|error| match error {
        RunLengthError::TooLong => ReadError::TooLarge(Limit::MOVES),
        RunLengthError::TooDeep => ReadError::TooLarge(Limit::NESTING),
        _ => ReadError::malformed(error),
    })?;
    let illegal = |symbol: char, step| {
        let symbol = format!("{symbol:?}");
        ReadError::Illegal(step, message!("{symbol} is not one of l, u, r and d", symbol))
    };
    let played = plain.chars().take_while(|&symbol| symbol != '*').zip(1..);
    played.map(|(symbol, step)| direction(symbol).ok_or_else(|| illegal(symbol, step))).collect()
}

/// Writes `moves` as played from `start`. Pushes are unknown from the first illegal move on.
pub fn write(level: &Level, start: &Position, moves: &[Direction]) -> String {
    let (mut position, mut legal) = (start.clone(), true);
    let letter = |&direction: &Direction| {
        let step = level.apply(&mut position, direction);
        legal &= step.is_ok();
        letter(direction, step.ok().filter(|_| legal).unwrap_or(Step::Walk))
    };
    moves.iter().map(letter).collect()
}

/// The position after `moves`, if all are legal.
pub fn replay(level: &Level, moves: &[Direction]) -> Option<Position> {
    let mut position = level.start().clone();
    let legal = moves.iter().all(|&direction| level.apply(&mut position, direction).is_ok());
    legal.then_some(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_is_worked_out_and_counts_may_be_wrapped() {
        let level: Level = "###############\n#@ $         .#\n###############".parse().unwrap();
        for text in ["R1\n0r", "r 2(5R)", "11r*ll"] {
            assert_eq!(write(&level, level.start(), &read(text).unwrap()), "rRRRRRRRRRR", "{text}");
        }
    }

    #[test]
    fn lists_that_cannot_be_played_forwards_are_refused() {
        assert!(matches!(read("[ru]LL"), Err(ReadError::NotFound(_))));
        assert!(matches!(read("3rxl"), Err(ReadError::Illegal(4, _))));
        assert!(matches!(read("10000001r"), Err(ReadError::TooLarge(_))));
    }
}
