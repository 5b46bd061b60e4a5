//! Tells boards from the banners, tables and patterns that people draw in their notes. A broken
//! level must stay a board, since it keeps its number.

use super::foreign::symbols;
use super::line::{Line, Role, texts};
use super::rules::is_punctuation;
use super::shape::{Shape, is_bottom, shape};
use crate::sokoban::format::alphabet::{Alphabet, is_floor, is_piece};
use crate::sokoban::format::separators::is_gap;
use crate::sokoban::run_length;

/// The most lines between the top and the bottom of a banner.
const MAX_BANNER_LINES: usize = 20;

/// Marks the tables that are drawn with `|` and have a rule such as `|---|` or `+===+`.
pub(super) fn mark_tables(lines: &mut [Line<'_>]) {
    let is_cells = |line: &Line<'_>| {
        line.role == Role::Text && ["|", "+-", "+="].iter().any(|it| line.words().starts_with(it))
    };
    let is_rule = |line: &Line<'_>| {
        line.words().contains(['-', '=']) && line.words().chars().all(|it| "|+-=: ".contains(it))
    };
    for run in lines.chunk_by_mut(|above, below| is_cells(above) && is_cells(below)) {
        if run.len() > 1 && run.iter().any(is_rule) && run.iter().any(|it| it.raw.ends_with('|')) {
            run.iter_mut().for_each(|line| line.role = Role::Decoration);
        }
    }
}

/// Marks the top and the bottom of each banner, which would otherwise join a board that they touch.
pub(super) fn mark_banner_edges(lines: &mut [Line<'_>], given: Option<Alphabet>) {
    for top in 0..lines.len() {
        let edge = lines[top];
        if edge.role != Role::Text || !is_punctuation(edge.words()) {
            continue;
        }
        let below = || texts(&lines[top + 1..]).take(MAX_BANNER_LINES + 1);
        let Some(height) = below().position(|line| line == edge.text()) else { continue };
        let bottom = top + 1 + height;
        let Some(frame) = edge.words().chars().next() else { continue };
        // A title between two boards also has a line of walls above it and below it.
        let needs_edge = |line: &Line<'_>| shape(line) == Shape::Walled && !is_bottom(line.text());
        let rows = || texts(&lines[top..=bottom]).collect::<Vec<_>>();
        if below().take(height).any(|line| line.contains(char::is_alphanumeric))
            && below().take(height).all(|line| line.contains(frame))
            && !lines[..top].last().into_iter().chain(lines.get(bottom + 1)).any(needs_edge)
            && has_words(&rows(), frame)
            && !has_all_pieces(&rows(), frame, given)
        {
            (lines[top].role, lines[bottom].role) = (Role::Decoration, Role::Decoration);
        }
    }
}

/// Whether `rows`, which have the outline of a board with this `wall`, are meant as a level.
pub(super) fn is_level(rows: &[&str], wall: char, given: Option<Alphabet>) -> bool {
    wall == '#' && is_plain_level(rows)
        || has_all_pieces(rows, wall, given)
        || !has_words(rows, wall) && (has_most_pieces(rows, wall) || has_room(rows, wall))
}

/// A quick [`has_all_pieces`] for boards with only the usual symbols, as nearly all are.
fn is_plain_level(rows: &[&str]) -> bool {
    let (mut players, mut boxes, mut goals) = (0, false, false);
    for byte in rows.iter().flat_map(|row| row.bytes()) {
        match byte {
            b'#' | b' ' | b'-' | b'_' => {}
            b'.' | b'$' | b'*' | b'@' | b'+' => {
                players += usize::from(matches!(byte, b'@' | b'+'));
                boxes |= matches!(byte, b'$' | b'*');
                goals |= matches!(byte, b'.' | b'*' | b'+');
            }
            _ => return false,
        }
    }
    players == 1 && boxes && goals
}

/// Whether one player, a box and a goal of some alphabet stand outside any words.
fn has_all_pieces(rows: &[&str], wall: char, given: Option<Alphabet>) -> bool {
    let others = Alphabet::KNOWN.into_iter().chain(given).filter(|other| other.0[0] == wall);
    [Alphabet::USUAL].into_iter().chain(others).any(|alphabet| {
        let (mut players, mut boxes, mut goals, mut strays) = (0, false, false, 0);
        for token in rows.iter().flat_map(|row| row.split([wall, ' '])) {
            let is_stray = |&it: &char| it.is_alphabetic() && alphabet.usual(it).is_none();
            let own_strays = token.chars().filter(is_stray).count();
            // One stray letter is a typing error, and more make a word.
            if own_strays <= 1 {
                strays += own_strays;
                for square in token.chars().filter_map(|symbol| alphabet.usual(symbol)) {
                    players += usize::from(matches!(square, '@' | '+'));
                    boxes |= matches!(square, '$' | '*');
                    goals |= matches!(square, '.' | '*' | '+');
                }
            }
        }
        players == 1 && boxes && goals && strays <= 1
    })
}

/// Whether a board with the usual walls has one player, or else both boxes and goals.
fn has_most_pieces(rows: &[&str], wall: char) -> bool {
    let count = |pieces: &[char]| rows.iter().map(|row| row.matches(pieces).count()).sum::<usize>();
    wall == '#' && (count(&['@', '+', 'p', 'P']) == 1 || count(&['$']) > 0 && count(&['.']) > 0)
}

/// Whether there is a solid top and bottom, and between them what could be pieces on a floor.
fn has_room(rows: &[&str], wall: char) -> bool {
    let rows = rows.iter().flat_map(|row| row.split(|it| it == '|' && wall == '#'));
    let rows: Vec<_> = rows.filter(|row| row.contains(wall)).collect();
    let [top, middle @ .., bottom] = &rows[..] else { return false };
    let is_solid = |row: &str| {
        let squares: Vec<_> = row.chars().filter(|&it| !is_gap(it)).collect();
        squares.windows(2).any(|two| two[1] == wall && (two[0] == wall || two[0].is_ascii_digit()))
    };
    let contents = || middle.iter().flat_map(|row| inside(row, wall).1.chars());
    let is_usual = |it| it == wall || is_floor(it) || is_piece(it) || run_length::is_notation(it);
    let has_pieces = match wall == '#' && contents().all(is_usual) {
        true => contents().any(is_piece) && contents().any(is_floor),
        false => symbols(contents().filter(|&it| it != wall), 1).len() > 1,
    };
    is_solid(top) && is_solid(bottom) && has_pieces
}

/// The left margin of `row` up to its first walls, and what lies between those and its last walls.
fn inside(row: &str, wall: char) -> (&str, &str) {
    let rest = row.trim_start_matches(|it| it != wall).trim_start_matches(wall);
    let inside = rest.trim_end_matches(|it| it != wall).trim_end_matches(wall);
    (&row[..row.len() - rest.len()], inside)
}

/// Whether `rows` are a plain frame around any word or number, or hold more words than anything else.
fn has_words(rows: &[&str], wall: char) -> bool {
    let rows = rows.iter().map(|row| inside(row, wall));
    // Where the walls are letters or digits and there are no spaces, the floor is one too.
    let is_text = |text: &str| text.contains(' ') || !wall.is_alphanumeric();
    let rows: Vec<_> =
        rows.filter(|it| it.1.contains(char::is_alphanumeric) && is_text(it.1)).collect();
    let runs = rows.iter().flat_map(|(_, text)| text.split(|it: char| !it.is_alphabetic()));
    let in_words: usize =
        runs.filter(|letters| is_word(letters)).map(|it| it.chars().count()).sum();
    let contents =
        rows.iter().flat_map(|(_, text)| text.chars()).filter(|&it| it != wall && it != ' ');
    let is_padded = |text: &str| text.starts_with(' ') && text.ends_with(' ');
    let is_straight = rows.iter().all(|(margin, _)| *margin == rows[0].0);
    let is_open = rows.iter().all(|(_, text)| !text.contains(wall));
    let is_number = |text: &str| is_padded(text) && text.contains(|it: char| it.is_ascii_digit());
    if in_words == 0 {
        let has_number = rows.iter().any(|(_, text)| is_number(text));
        return is_straight && is_open && !wall.is_alphanumeric() && has_number;
    }
    let is_frame = is_straight && (is_open || rows.iter().all(|(_, text)| is_padded(text)));
    is_frame || 2 * in_words > contents.count()
}

/// Whether `letters` are a word rather than pieces: no known alphabet has them all, they mix vowels
/// and consonants, and they are capitalised as words are.
fn is_word(letters: &str) -> bool {
    if Alphabet::KNOWN.iter().any(|alphabet| alphabet.translate(letters).is_some()) {
        return false;
    }
    if !letters.is_ascii() {
        return symbols(letters.chars(), 1).len() > 1;
    }
    let is_vowel = |letter: char| "aeiouy".contains(letter.to_ascii_lowercase());
    let is_cased =
        !letters.chars().skip(1).any(char::is_uppercase) || !letters.contains(char::is_lowercase);
    letters.len() > 2 && is_cased && letters.contains(is_vowel) && !letters.chars().all(is_vowel)
}
