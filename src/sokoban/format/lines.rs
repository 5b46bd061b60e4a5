//! Splits text into lines and tells boards and move lists from the words around them.

use std::ops::Range;

use super::run_length;
use crate::reading::{Limit, ReadError};
use crate::sokoban::lurd;

/// Chinese and Japanese text uses the wide one.
const COLONS: [char; 2] = [':', '：'];

/// A lone line of move letters or punctuation that is longer than this is no name.
pub(super) const LONGEST_WORD: usize = 12;

/// Closes notes whose last line would otherwise be the title of the board below, here or in any
/// reader of the SOK description.
pub(super) const NOTES_END: &str = "Notes-End:";
/// Stands before a line of notes that would be read as something else.
pub(super) const NOTE_MARK: &str = "::note ";
/// Stands directly below a move list, before a title that its heading cannot spell.
pub(super) const TITLE_MARK: &str = "::title";

/// What a line is, once its neighbours are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Blank,
    /// Starts with `::`. Kept, but never read.
    Hidden,
    /// In a `Comment:` block, its markers included.
    Comment,
    /// A banner or a rule: kept as a note, but never a title.
    Decoration,
    /// Dashes that touch a board's top or bottom. Dropped.
    Ruler,
    /// [`NOTES_END`]. Dropped.
    NotesEnd,
    Row,
    Moves,
    Text,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// As in the file, without trailing white space.
    pub raw: &'a str,
    /// From 1.
    pub number: u32,
    pub role: Role,
}

impl<'a> Line<'a> {
    /// The line without the `>` of mail quoting.
    pub fn text(&self) -> &'a str {
        if !self.raw.starts_with('>') {
            return self.raw;
        }
        let margin = self.raw.len() - self.raw.trim_start_matches(['>', ' ']).len();
        &self.raw[self.raw[..margin].trim_end().len()..]
    }

    /// The line without quoting, comment marks and indent.
    pub fn words(&self) -> &'a str {
        self.text().trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace())
    }

    /// The value of a `key: value` line, whatever the key's case.
    pub fn value_of(&self, key: &str) -> Option<&'a str> {
        let (name, rest) = self.words().split_at_checked(key.len())?;
        let value = name.eq_ignore_ascii_case(key).then_some(rest)?;
        Some(value.trim_start().strip_prefix(COLONS)?.trim_start())
    }

    /// What stands before the line's first colon.
    pub fn key(&self) -> Option<&'a str> {
        Some(self.words().split_once(COLONS)?.0.trim_end())
    }

    pub fn opens_comment(&self) -> bool {
        self.value_of("comment") == Some("")
    }

    fn closes_comment(&self) -> bool {
        let marker = self.words().trim_end_matches(':').trim_end();
        ["comment-end", "comment_end"].iter().any(|end| marker.eq_ignore_ascii_case(end))
    }

    /// The two halves of a line such as `Solution: rrUL`.
    pub fn heading_and_moves(&self) -> Option<(&'a str, &'a str)> {
        let words = self.words();
        let (heading, moves) = is_solution_heading(words).then(|| words.split_once(':'))??;
        is_moves(moves).then(|| (heading.trim_end(), moves.trim_start()))
    }
}

pub(super) fn is_solution_heading(words: &str) -> bool {
    let starts_with =
        |word: &&str| words.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    // `Solution name: Lulu` is a note.
    ["solution", "best solution", "lurd"].iter().any(starts_with)
        && !["solution name", "solution comment"].iter().any(starts_with)
}

/// A text's lines, and where the boards are among them.
pub(super) struct Layout<'a> {
    pub lines: Vec<Line<'a>>,
    pub boards: Vec<Range<usize>>,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Result<Self, ReadError> {
        let mut lines = split(text)?;
        mark_comments(&mut lines);
        let boards = mark_boards(&mut lines)?;
        mark_moves_and_decoration(&mut lines);
        mark_punctuation_titles(&mut lines);
        Ok(Self { lines, boards })
    }
}

fn split(text: &str) -> Result<Vec<Line<'_>>, ReadError> {
    let (mut lines, mut rest, mut number) = (Vec::new(), text, 1);
    while !rest.is_empty() {
        Limit::LINES.check(lines.len() + 1)?;
        let is_end = |byte| matches!(byte, b'\n' | b'\r' | b'\0' | b'\x0c' | b'\x1a');
        let (raw, after) = rest.split_at(rest.bytes().position(is_end).unwrap_or(rest.len()));
        Limit::LINE_BYTES.check(raw.len())?;
        // Files joined with `cat` have byte order marks in the middle.
        lines.push(line(raw.trim_start_matches('\u{feff}').trim_end(), number));
        // CR CR LF is what a second conversion to DOS line ends leaves.
        match ["\n", "\r\n", "\r\r\n", "\r"].iter().find_map(|end| after.strip_prefix(end)) {
            Some(next) => (rest, number) = (next, number + 1),
            None if after.is_empty() => break,
            None => {
                lines.push(line("", number));
                rest = after.trim_start_matches(['\0', '\x0c', '\x1a']);
            }
        }
    }
    Ok(lines)
}

fn line(raw: &str, number: u32) -> Line<'_> {
    let line = Line { raw, number, role: Role::Text };
    match line.text().trim_start() {
        "" => Line { role: Role::Blank, ..line },
        text if text.starts_with("::") => Line { role: Role::Hidden, ..line },
        NOTES_END => Line { role: Role::NotesEnd, ..line },
        _ => line,
    }
}

/// An opener with no end marker of its own is one line, so that it cannot swallow levels.
fn mark_comments(lines: &mut [Line<'_>]) {
    let mut opener = None;
    for index in 0..lines.len() {
        if !lines[index].words().starts_with(['c', 'C']) {
            continue;
        }
        if lines[index].value_of("comment").is_some() {
            opener = lines[index].opens_comment().then_some(index);
        } else if lines[index].closes_comment() {
            let start = opener.take().unwrap_or(index);
            lines[start..=index].iter_mut().for_each(|line| line.role = Role::Comment);
        }
    }
}

/// How much a line looks like part of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Squares, with a wall among them.
    Walled,
    /// Boxes and goals beyond the walls: a row if it touches one.
    Ornament,
    /// Only floor: a row between rows, else a ruler.
    Empty,
    /// A stray symbol or missing walls: a row between rows, else text.
    Damaged,
    Other,
}

pub(super) fn is_floor(symbol: char) -> bool {
    matches!(symbol, ' ' | '-' | '_' | '\t' | '\u{a0}')
}

pub(super) fn is_piece(symbol: char) -> bool {
    matches!(symbol, '.' | '$' | '*' | '@' | '+' | 'b' | 'B' | 'p' | 'P')
}

fn shape(line: &Line<'_>) -> Shape {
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
            _ if text.trim_start_matches(is_floor).starts_with('#') && !is_prose(text) => {
                return Shape::Damaged;
            }
            _ => return Shape::Other,
        }
    }
    match (walls, pieces, notation) {
        (true, _, true) if is_numbering(text) => Shape::Other,
        (true, _, _) => Shape::Walled,
        (false, true, false) if text.contains(['@', '+', 'b', 'B', 'p', 'P']) => {
            if floor {
                Shape::Damaged
            } else {
                Shape::Other
            }
        }
        (false, true, false) => Shape::Ornament,
        (false, false, _) if floor && text.ends_with(['-', '_', '|', ')']) => Shape::Empty,
        _ => Shape::Other,
    }
}

/// Labels such as `#12` and `## 3.` use only the symbols of an encoded row.
fn is_numbering(text: &str) -> bool {
    let number = text.trim_start().trim_start_matches('#').trim_start().trim_end_matches('.');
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

fn mark_boards(lines: &mut [Line<'_>]) -> Result<Vec<Range<usize>>, ReadError> {
    let shapes: Vec<Shape> = lines.iter().map(shape).collect();
    let (mut boards, mut next) = (Vec::new(), 0);
    while let Some(offset) = shapes[next..].iter().position(|&shape| shape != Shape::Other) {
        let start = next + offset;
        next = end_of_run(lines, &shapes, start);
        let is_solid = |&index: &usize| matches!(shapes[index], Shape::Walled | Shape::Ornament);
        let (Some(first), Some(last)) =
            ((start..next).find(is_solid), (start..next).rfind(is_solid))
        else {
            continue;
        };
        if !shapes[first..=last].contains(&Shape::Walled) || !is_board(&lines[first..=last]) {
            continue;
        }
        for index in start..next {
            if lines[index].role == Role::Text && (first..=last).contains(&index) {
                lines[index].role = Role::Row;
            } else if shapes[index] == Shape::Empty {
                lines[index].role = Role::Ruler;
            }
        }
        boards.push(first..last + 1);
        Limit::LEVELS.check(boards.len())?;
    }
    Ok(boards)
}

/// A run passes over a hidden line, unless the rows above it already look like a whole board.
fn end_of_run(lines: &[Line<'_>], shapes: &[Shape], start: usize) -> usize {
    let is_bottom = |row: &str| row.contains('|') || row.contains("###") && !row.contains(is_piece);
    let mut has_player = false;
    for (index, line) in lines.iter().enumerate().skip(start) {
        if shapes[index] != Shape::Other {
            has_player = has_player || line.text().contains(['@', '+', 'p', 'P']);
        } else if line.role != Role::Hidden || has_player && is_bottom(lines[index - 1].text()) {
            return index;
        }
    }
    lines.len()
}

fn is_board(run: &[Line<'_>]) -> bool {
    let rows = || run.iter().filter(|line| line.role == Role::Text).map(Line::text);
    let height = |row: &str| match row.trim_end_matches('|').matches('|').count() {
        // A repeated group may hold any number of rows.
        breaks if breaks > 0 && row.contains('(') => 3,
        breaks => breaks + 1,
    };
    rows().take(3).map(height).sum::<usize>() >= 3 && rows().any(|row| row.contains(is_piece))
}

fn is_moves(text: &str) -> bool {
    text.chars().all(lurd::is_symbol) && text.contains(lurd::is_letter)
}

/// A long line of moves with a typo. Taken for a note, it would silently cut its list short.
fn is_damaged_moves(text: &str) -> bool {
    let mut strays = text.chars().filter(|&symbol| !lurd::is_symbol(symbol));
    strays.nth(2).is_none() && text.chars().filter(|&symbol| lurd::is_letter(symbol)).count() >= 16
}

fn mark_moves_and_decoration(lines: &mut [Line<'_>]) {
    let mut in_list = false;
    for line in lines {
        let text = line.text().trim_start();
        if line.role == Role::Text {
            let ends_group = in_list && text.contains(')') && text.chars().all(lurd::is_symbol);
            let has_heading = line.heading_and_moves().is_some();
            if is_moves(text) || ends_group || has_heading || is_damaged_moves(text) {
                line.role = Role::Moves;
            } else if is_decoration(line.words()) {
                line.role = Role::Decoration;
            }
        }
        in_list = line.role == Role::Moves;
    }
}

fn is_decoration(words: &str) -> bool {
    let is_drawing = |symbol: char| {
        !matches!(symbol, '?' | '!') && symbol.is_ascii_punctuation()
            || symbol.is_whitespace()
            || ('\u{2500}'..='\u{259f}').contains(&symbol)
    };
    words.starts_with("```") || words.len() >= 2 && words.chars().all(is_drawing)
}

/// Punctuation such as `(~)` or `...` is a name where it stands alone, unless it draws a rule.
fn mark_punctuation_titles(lines: &mut [Line<'_>]) {
    for index in 0..lines.len() {
        let role = |at: Option<usize>| Some(lines.get(at?)?.role);
        if lines[index].role == Role::Decoration
            && matches!(role(index.checked_sub(1)), None | Some(Role::Blank | Role::Row))
            && matches!(role(Some(index + 1)), None | Some(Role::Blank | Role::Row | Role::Moves))
            && !is_rule(lines[index].words())
        {
            lines[index].role = Role::Text;
        }
    }
}

/// A rule is long, or repeats one or two symbols, or is made of strokes. A code fence counts too.
fn is_rule(words: &str) -> bool {
    let mut symbols: Vec<char> = words.chars().take(LONGEST_WORD + 1).collect();
    let length = symbols.len();
    let is_stroke = |symbol: &char| "-=_#".contains(*symbol) || !symbol.is_ascii();
    symbols.sort_unstable();
    symbols.dedup();
    length > LONGEST_WORD
        || length > 5 && symbols.len() <= 2
        || symbols.iter().all(is_stroke) && (length > 3 || symbols.len() == 1)
        || words.starts_with("```")
}
