//! Finds the lines of move lists.

use super::line::{Line, Role};
use crate::sokoban::lurd;

pub(super) fn mark_moves(lines: &mut [Line<'_>]) {
    let mut in_list = false;
    for line in lines {
        let text = line.text();
        let ends_group = || in_list && text.contains(')') && text.chars().all(lurd::is_symbol);
        in_list = line.role == Role::Text
            && (is_moves(text)
                || ends_group()
                || heading_and_moves(line).is_some()
                || is_damaged_moves(text));
        if in_list {
            line.role = Role::Moves;
        }
    }
}

/// The two halves of a line such as `Solution: rrUL`.
pub(crate) fn heading_and_moves<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    let words = line.words();
    let (heading, moves) = is_solution_heading(words).then(|| words.split_once(':'))??;
    is_moves(moves).then(|| (heading.trim_end(), moves.trim_start()))
}

pub fn is_solution_heading(words: &str) -> bool {
    let starts_with =
        |word: &&str| words.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    // `Solution name: Lulu` is a note.
    ["solution", "best solution", "lurd"].iter().any(starts_with)
        && !["solution name", "solution comment"].iter().any(starts_with)
}

/// A saved game has one `*`. A line with more, such as `* URL *`, is part of a banner.
fn is_moves(text: &str) -> bool {
    text.chars().all(lurd::is_symbol)
        && text.contains(lurd::is_letter)
        && text.matches('*').nth(1).is_none()
}

/// A long line of moves with a typo. Taken for a note, it would silently cut its list short.
fn is_damaged_moves(text: &str) -> bool {
    let mut strays = text.chars().filter(|&symbol| !lurd::is_symbol(symbol));
    strays.nth(2).is_none() && text.chars().filter(|&symbol| lurd::is_letter(symbol)).count() >= 16
}
