//! Finds the lines of move lists.

use super::line::{Line, Role};
use crate::sokoban::format::spelling;
use crate::sokoban::lurd;

/// Moves that are spelt out count only under a bare heading, since notes may say "up, then left".
pub(super) fn mark_moves(lines: &mut [Line<'_>]) {
    let (mut in_list, mut in_spelt_list, mut heading_above) = (false, false, None);
    for line in lines {
        let (text, is_text) = (line.text(), line.role == Role::Text);
        let ends_group = || in_list && text.contains(')') && text.chars().all(lurd::is_symbol);
        let is_lurd = is_text && (is_moves(text) || ends_group() || lurd::is_damaged(text));
        let heading =
            (is_text && !is_lurd).then(|| line.words()).filter(|it| is_solution_heading(it));
        let inline = heading.and_then(|_| heading_and_moves(line));
        let may_be_spelt = || in_spelt_list || heading_above.is_some_and(is_bare_heading);
        line.is_spelt = match inline {
            Some((_, moves)) => !is_moves(moves),
            None => is_text && !is_lurd && may_be_spelt() && spelling::as_lurd(text).is_some(),
        };
        in_list = is_lurd || inline.is_some() || line.is_spelt;
        (in_spelt_list, heading_above) = (line.is_spelt, heading.filter(|_| !in_list));
        if in_list {
            line.role = Role::Moves;
        }
    }
}

/// The two halves of a line such as `Solution: rrUL` or `Solution: up, left`.
pub(crate) fn heading_and_moves<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    let words = line.words();
    let (heading, moves) = is_solution_heading(words).then(|| words.split_once(':'))??;
    let is_spelt = || is_bare_heading(heading) && spelling::as_lurd(moves).is_some();
    (is_moves(moves) || is_spelt()).then(|| (heading.trim_end(), moves.trim_start()))
}

/// Whether it is like `Solution 3/2` or `Solution (Ada)`, and not like `Solutions welcome`.
pub(crate) fn is_bare_heading(heading: &str) -> bool {
    let name = heading.split(['(', '/']).next().unwrap_or_default();
    let name = name.trim_end_matches(|it: char| !it.is_alphabetic());
    ["solution", "best solution", "lurd"].iter().any(|bare| name.eq_ignore_ascii_case(bare))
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
