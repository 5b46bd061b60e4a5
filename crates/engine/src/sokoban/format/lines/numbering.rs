//! Finds the row and column numbers that some programs print around a board.

use super::boards::is_board;
use super::line::{Line, Role, texts};
use super::shape::{Shape, shape};
use crate::sokoban::Level;
use crate::sokoban::format::alphabet::Alphabet;

/// Sets the margins of numbered rows, whose numbers would otherwise be read as run-length counts.
pub(super) fn mark_numbered_rows<'a>(lines: &mut [Line<'a>], symbols: Option<Alphabet>) {
    let mut start = 0;
    let could_be_first = |line: &Line<'_>| line.raw.trim_ascii_start().starts_with(['0', '1']);
    while let Some(offset) = lines[start..].iter().position(could_be_first) {
        start += offset;
        let margins = row_margins(texts(&lines[start..]).take(Level::MAX_SIDE));
        let end = start + margins.len().max(1);
        let with_margins = |(line, (before, after)): (&Line<'a>, (usize, usize))| {
            let margins = (before.try_into().ok()?, after.try_into().ok()?);
            (!line.raw.starts_with('>')).then_some(Line { margins, ..*line })
        };
        let rows: Option<Vec<_>> = lines[start..].iter().zip(margins).map(with_margins).collect();
        if let Some(rows) = rows.filter(|rows| rows.len() >= 3)
            && rows.iter().all(|row| shape(row) != Shape::Other)
            && is_board(&rows, symbols)
        {
            lines[start..end].copy_from_slice(&rows);
            let (above, below) = lines.split_at_mut(start);
            let is_header = |it: &&mut Line<'_>| it.role == Role::Text && is_column_header(it.raw);
            let above = above.iter_mut().rev().take(2).take_while(is_header);
            let below = below[rows.len()..].iter_mut().take(2).take_while(is_header);
            above.chain(below).for_each(|line| line.role = Role::Ruler);
        }
        start = end;
    }
}

/// How many bytes stand before and after the squares of each line. It stops at the first line that
/// does not continue the numbering, which starts at 0 or 1.
fn row_margins<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<(usize, usize)> {
    let (mut margins, mut first, mut indents) = (Vec::new(), None, [usize::MAX; 2]);
    for line in lines {
        let numbered = line.trim_start();
        let rest = numbered.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let digits = &numbered[..numbered.len() - rest.len()];
        let Ok(number) = digits.parse::<usize>() else { break };
        if *first.get_or_insert(number.min(1)) + margins.len() != number || !rest.contains('#') {
            break;
        }
        let before = rest.trim_start().strip_prefix([':', '|']).unwrap_or(rest);
        let row = before.strip_suffix(digits).unwrap_or(before).trim_end_matches([' ', '|']);
        let indent = &mut indents[usize::from(digits.len() > 1)];
        *indent = (row.len() - row.trim_start().len()).min(*indent);
        margins.push((line.len() - before.len(), before.len() - row.len(), digits.len()));
    }
    // Numbers that are flush left have more room after one digit than after two.
    let padding = |digits| usize::from(digits == 1 && indents[0] > indents[1]);
    margins.into_iter().map(|(before, after, digits)| (before + padding(digits), after)).collect()
}

/// Whether `line` could number or letter the columns of a board.
fn is_column_header(line: &str) -> bool {
    let marks: String = line.split_whitespace().collect();
    let is_digits = marks.bytes().all(|byte| byte.is_ascii_digit());
    let is_tens = is_digits && line.starts_with("     ");
    let counts = ["012", "123", "000", "abc", "ABC"].iter().any(|start| marks.starts_with(start));
    counts && (is_digits || marks.bytes().is_sorted()) || is_tens && !marks.is_empty()
}
