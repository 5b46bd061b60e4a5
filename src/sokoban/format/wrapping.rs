//! What other programs put around a board's squares, and what a board looks like in any alphabet.

use super::boards::Rows;
use crate::sokoban::{Level, lurd};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

fn is_gap(symbol: char) -> bool {
    symbol == ' ' || SEPARATORS.contains(&symbol)
}

/// The rows without what stands between their squares, if something stands between all of them.
pub(super) fn without_separators(rows: &Rows<'_>) -> Option<Vec<String>> {
    let first = rows.first()?.0.trim_start();
    if !first.chars().take(3).any(is_gap) {
        return None;
    }
    let fields = |separator: char| {
        let square = |field: &str| match field.trim().trim_matches('"') {
            "" => Some(' '),
            field => field.parse::<char>().ok(),
        };
        let row = |row: &str| {
            row.contains(separator).then(|| row.split(separator).map(square).collect())?
        };
        rows.iter().map(|it| row(it.0)).collect()
    };
    let indent = rows.iter().filter_map(|it| it.0.bytes().position(|byte| byte != b' ')).min()?;
    let spaced = |row: &str| {
        let symbols = row.get(indent..).unwrap_or("").chars();
        symbols.clone().skip(1).step_by(2).all(|it| it == ' ').then(|| symbols.step_by(2).collect())
    };
    SEPARATORS.into_iter().find_map(fields).or_else(|| rows.iter().map(|it| spaced(it.0)).collect())
}

/// For the first `lines`, as long as they are numbered from 0 or 1 on: the bytes of each that come
/// before its squares, and after.
pub(super) fn row_margins<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<(usize, usize)> {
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
    let padding = usize::from(indents[0] > indents[1]);
    margins
        .into_iter()
        .map(|(before, after, digits)| (before + if digits == 1 { padding } else { 0 }, after))
        .collect()
}

/// Whether `line` could number or letter the columns of a board.
pub(super) fn is_column_header(line: &str) -> bool {
    let marks: String = line.split_whitespace().collect();
    let is_digits = marks.bytes().all(|byte| byte.is_ascii_digit());
    let is_tens = is_digits && line.starts_with("     ");
    let counts = ["012", "123", "000", "abc", "ABC"].iter().any(|start| marks.starts_with(start));
    counts && (is_digits || marks.bytes().is_sorted()) || is_tens && !marks.is_empty()
}

/// Whether `line` is a tag of the MF8 forum, such as `[soko=7,5]`.
pub(super) fn is_forum_tag(line: &str) -> bool {
    let tag = line.strip_prefix('[').and_then(|tag| tag.strip_suffix(']'));
    let name = tag.and_then(|tag| tag.trim_start_matches('/').split('=').next());
    name.is_some_and(|name| name.eq_ignore_ascii_case("soko"))
}

/// The different symbols of `text`, up to one more than `most`.
fn symbols(text: impl Iterator<Item = char>, most: usize) -> Vec<char> {
    let mut symbols = Vec::new();
    for symbol in text.filter(|&symbol| !is_gap(symbol)) {
        symbols.extend((!symbols.contains(&symbol)).then_some(symbol));
        if symbols.len() > most {
            break;
        }
    }
    symbols
}

/// If the first `lines` are a board in whatever alphabet, its wall and its number of rows. A board
/// has a top and a bottom of hardly anything but one symbol, which also bounds each row between,
/// and few other symbols inside.
pub(super) fn any_board<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    is_words: impl Fn(&str) -> bool,
) -> Option<(char, usize)> {
    const EDGE_SYMBOLS: usize = 3;
    const INNER_SYMBOLS: usize = 7;
    let top = lines.clone().next()?;
    let is_edge = |row: &str| symbols(row.chars(), EDGE_SYMBOLS).len() <= EDGE_SYMBOLS;
    let height = |wall: char| {
        let inside = |row: &'a str| {
            let (left, rest) = row.split_once(wall)?;
            let (inside, right) = rest.rsplit_once(wall).unwrap_or(("", rest));
            // A row that has lost one of its outer walls still counts.
            let most =
                if left.trim().is_empty() || right.trim().is_empty() { INNER_SYMBOLS } else { 2 };
            (symbols(left.chars().chain(right.chars()), most).len() <= most)
                .then_some((row, inside))
        };
        let mut rows: Vec<_> = lines.clone().map_while(inside).take(Level::MAX_SIDE + 1).collect();
        rows.truncate(rows.iter().rposition(|(row, _)| is_edge(row))? + 1);
        let pieces = |inside: &'a str| inside.chars().filter(move |&symbol| symbol != wall);
        let kinds = symbols(rows.iter().flat_map(|it| pieces(it.0)), INNER_SYMBOLS).len();
        let walls: usize = rows.iter().map(|(row, _)| row.matches(wall).count()).sum();
        let mut filled = rows.iter().filter(|it| !symbols(pieces(it.1), 0).is_empty());
        let (first, is_alone) = (filled.next()?, filled.next().is_none());
        let is_banner = is_alone && !wall.is_ascii_digit() && is_words(first.1);
        (rows.len() >= 3 && walls >= 10 && (2..=INNER_SYMBOLS).contains(&kinds) && !is_banner)
            .then_some((wall, rows.len()))
    };
    let could_be_wall = |&wall: &char| {
        !lurd::is_letter(wall)
            && top.matches(wall).count() >= 2 + usize::from(wall.is_ascii_digit())
    };
    let walls = Some(symbols(top.chars(), EDGE_SYMBOLS)).filter(|_| is_edge(top))?;
    walls
        .into_iter()
        .filter(could_be_wall)
        .filter_map(height)
        .max_by_key(|&(wall, height)| (height, wall == '#'))
}
