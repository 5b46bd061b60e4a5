//! Splits text into lines and tells boards and move lists from the words around them.

use std::ops::Range;

use super::{Alphabet, run_length, wrapping};
use crate::reading::{Limit, ReadError};
use crate::sokoban::{Level, lurd};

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
    /// Dashes, column numbers or a tag that touch a board's top or bottom. Dropped.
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
    /// The bytes of a row's number, before and after its squares.
    pub margins: (u8, u8),
}

impl<'a> Line<'a> {
    pub fn plain(raw: &'a str, number: u32) -> Self {
        Self { raw, number, role: Role::Text, margins: (0, 0) }
    }

    /// The line without a row's number, or the `>` of mail quoting.
    pub fn text(&self) -> &'a str {
        if self.margins.0 > 0 {
            return &self.raw[self.margins.0.into()..self.raw.len() - usize::from(self.margins.1)];
        } else if !self.raw.starts_with('>') {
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
        mark_numbered_rows(&mut lines);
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
    let line = Line::plain(raw, number);
    match line.text().trim_start() {
        "" => Line { role: Role::Blank, ..line },
        text if text.starts_with("::") => Line { role: Role::Hidden, ..line },
        text if wrapping::is_forum_tag(text) => Line { role: Role::Ruler, ..line },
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

/// Row numbers must go before the rows are read, where they would be taken for counts.
fn mark_numbered_rows(lines: &mut [Line<'_>]) {
    let mut start = 0;
    let could_be_first = |line: &Line<'_>| line.raw.trim_ascii_start().starts_with(['0', '1']);
    while let Some(offset) = lines[start..].iter().position(could_be_first) {
        start += offset;
        let margins = wrapping::row_margins(texts(&lines[start..]).take(Level::MAX_SIDE));
        let end = start + margins.len().max(1);
        let bare = |(line, &(before, after)): (&Line<'_>, &(usize, usize))| {
            Some((before.try_into().ok()?, after.try_into().ok()?))
                .filter(|_| !line.raw.starts_with('>'))
        };
        let margins: Option<Vec<(u8, u8)>> =
            lines[start..].iter().zip(&margins).map(bare).collect();
        if let Some(margins) = margins.filter(|margins| margins.len() >= 3) {
            let rows: Vec<_> = lines[start..]
                .iter()
                .zip(margins)
                .map(|(line, margins)| Line { margins, ..*line })
                .collect();
            if rows.iter().all(|row| shape(row) != Shape::Other) && is_board(&rows) {
                lines[start..end].copy_from_slice(&rows);
                let (above, below) = lines.split_at_mut(start);
                let is_header = |line: &&mut Line<'_>| {
                    line.role == Role::Text && wrapping::is_column_header(line.raw)
                };
                let above = above.iter_mut().rev().take(2).take_while(is_header);
                let below = below[rows.len()..].iter_mut().take(2).take_while(is_header);
                above.chain(below).for_each(|line| line.role = Role::Ruler);
            }
        }
        start = end;
    }
}

/// The first `lines`, as far as they may be anything.
fn texts<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    lines.iter().take_while(|line| line.role == Role::Text).map(Line::text)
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
    /// Of a board with the usual walls and other symbols inside.
    Foreign,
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
            _ if is_spoilt_row(text) => {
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

/// It starts with a wall and has no words, or has walls and a single stray symbol.
fn is_spoilt_row(text: &str) -> bool {
    let mut strays = text.chars().filter(|&it| it != '#' && !is_floor(it) && !is_piece(it));
    text.trim_start_matches(is_floor).starts_with('#') && !is_prose(text)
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

/// Marks the boards with other walls, and returns them. One with the usual walls only gets its
/// shape, so that it stays in one piece with the rows around it.
fn mark_foreign_boards(lines: &mut [Line<'_>], shapes: &mut [Shape]) -> Vec<Range<usize>> {
    let is_words = |text: &str| {
        let is_spelt = Alphabet::KNOWN.iter().any(|alphabet| alphabet.translate(text).is_some());
        !is_spelt && (is_prose(text) || text.contains(|it: char| it.is_ascii_digit()))
    };
    let (mut boards, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let usual = shapes[start..].iter().take_while(|&&shape| shape == Shape::Walled).count();
        let has_player = || texts(&lines[start..start + usual]).any(|row| row.contains('@'));
        let is_whole = || usual >= 3 && is_bottom(lines[start + usual - 1].text()) && has_player();
        let next = texts(&lines[start + usual..]).next();
        let goes_on = next.is_some_and(|next| usual == 0 || next.contains('#') && !is_whole());
        let found =
            goes_on.then(|| wrapping::any_board(texts(&lines[start..]), is_words)).flatten();
        let end = start + found.map_or(usual.max(1), |(_, height)| height);
        match found {
            Some(('#', height)) if height > usual => shapes[start..end].fill(Shape::Foreign),
            Some((wall, _))
                if wall != '#'
                    && !shapes[start..end].windows(2).any(|two| two == [Shape::Walled; 2]) =>
            {
                shapes[start..end].fill(Shape::Other);
                lines[start..end].iter_mut().for_each(|line| line.role = Role::Row);
                boards.push(start..end);
            }
            _ => {}
        }
        start = end;
    }
    boards
}

fn mark_boards(lines: &mut [Line<'_>]) -> Result<Vec<Range<usize>>, ReadError> {
    let mut shapes: Vec<Shape> = lines.iter().map(shape).collect();
    let (mut boards, mut next) = (mark_foreign_boards(lines, &mut shapes), 0);
    while let Some(offset) = shapes[next..].iter().position(|&shape| shape != Shape::Other) {
        let start = next + offset;
        next = end_of_run(lines, &shapes, start);
        let is_solid = |&index: &usize| {
            matches!(shapes[index], Shape::Walled | Shape::Ornament | Shape::Foreign)
        };
        let is_spoilt = |index: &usize| is_solid(index) || shapes[*index] == Shape::Damaged;
        let extent = |belongs: &dyn Fn(&usize) -> bool| {
            let rows = (start..next).find(belongs)?..=(start..next).rfind(belongs)?;
            let has = |shape: Shape| shapes[rows.clone()].contains(&shape);
            (has(Shape::Foreign) || has(Shape::Walled) && is_board(&lines[rows.clone()]))
                .then(|| rows.into_inner())
        };
        // A spoilt top or bottom may be a title, and counts only if there is no board without it.
        let Some((first, last)) = extent(&is_solid).or_else(|| extent(&is_spoilt)) else {
            continue;
        };
        for index in start..next {
            if lines[index].role == Role::Text && (first..=last).contains(&index) {
                lines[index].role = Role::Row;
            } else if shapes[index] == Shape::Empty {
                lines[index].role = Role::Ruler;
            }
        }
        boards.push(first..last + 1);
    }
    Limit::LEVELS.check(boards.len())?;
    boards.sort_by_key(|board| board.start);
    Ok(boards)
}

fn is_bottom(row: &str) -> bool {
    row.contains('|') || row.contains("###") && !row.contains(is_piece)
}

/// A run passes over a hidden line, unless the rows above it already look like a whole board.
fn end_of_run(lines: &[Line<'_>], shapes: &[Shape], start: usize) -> usize {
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
    let (mut in_list, mut follows_row) = (false, false);
    for line in lines {
        let text = line.text().trim_start();
        if line.role == Role::Text && text == "~" {
            // Some collections end each level so.
            line.role = if follows_row { Role::Ruler } else { Role::Decoration };
        } else if line.role == Role::Text {
            let ends_group = in_list && text.contains(')') && text.chars().all(lurd::is_symbol);
            let has_heading = line.heading_and_moves().is_some();
            if is_moves(text) || ends_group || has_heading || is_damaged_moves(text) {
                line.role = Role::Moves;
            } else if is_decoration(line.words()) {
                line.role = Role::Decoration;
            }
        }
        (in_list, follows_row) = (line.role == Role::Moves, line.role == Role::Row);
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
    let is_stroke = |symbol: &char| "-=_#~".contains(*symbol) || !symbol.is_ascii();
    symbols.sort_unstable();
    symbols.dedup();
    length > LONGEST_WORD
        || length > 5 && symbols.len() <= 2
        || symbols.iter().all(is_stroke) && (length > 3 || symbols.len() == 1)
        || words.starts_with("```")
}
