//! From a board's rows, however they are spelt, to a level or the reason why it is none.

use super::alphabet::is_floor;
use crate::message::Message;
use crate::reading::{printable, unknown_symbol};
use crate::sokoban::run_length::{self, RunLengthError};
use crate::sokoban::{Level, LevelError, Square};

/// The most bytes that the rows of a legal board take, with their separators.
const MAX_BYTES: usize = (Level::MAX_SIDE + 1) * Level::MAX_SIDE;

/// A board that is not a playable level. It keeps its place in the collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub reason: InvalidReason,
    /// The line of the file where it is wrong, or else where the board starts. From 1.
    pub line: usize,
    /// The board, a row to a line: in the usual symbols, or as written if it cannot be expanded.
    pub picture: String,
}

error_messages!(Invalid {
    Self { line, reason, .. } => message!("line {line}: {cause}", line, cause = reason),
});

/// Why a board is not a playable level.
#[derive(Clone, Debug, Eq)]
pub enum InvalidReason {
    /// It breaks a rule of the game.
    Level(LevelError),
    /// Its counts or groups cannot be expanded.
    RunLength(RunLengthError),
    /// It may be in another alphabet.
    UnknownSymbol(char),
    /// The notes say that it is for the game with this name.
    OtherGame(&'static str),
    /// An archive gives this reason.
    Stated(String),
}

error_messages!(InvalidReason {
    Self::Level(error) => error.describe(),
    Self::RunLength(error) => error.describe(),
    Self::UnknownSymbol(symbol) => unknown_symbol(*symbol),
    Self::OtherGame(name) => message!("this is {name}, which is not played on a square grid", name),
    Self::Stated(reason) => reason.describe(),
});

/// Reasons are compared by their words, so that one equals what an archive states for it.
impl PartialEq for InvalidReason {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Invalid {
    /// A board that could not be expanded, and so is kept as it was written.
    pub(super) fn unread(lines: &[(&str, usize)], reason: InvalidReason, line: usize) -> Self {
        let rows: String = lines.iter().flat_map(|line| [line.0, "\n"]).collect();
        Self { reason, line, picture: printable(rows.trim_end(), "\u{fffd}") }
    }
}

/// A board with its notation expanded, not yet judged.
#[derive(Default)]
pub(super) struct Picture {
    /// A row to a line.
    rows: String,
    /// For each line of the file, its first row and its number.
    sources: Vec<(usize, usize)>,
    warnings: Vec<Message>,
}

impl Picture {
    /// Expands `lines`, each with its number in the file, and adds its size to `squares`.
    pub fn expand(lines: &[(&str, usize)], squares: &mut usize) -> Result<Self, Invalid> {
        let (mut picture, mut width, mut height) = (Self::default(), 0, 0);
        for &(line, number) in lines {
            let start = picture.rows.len();
            picture.sources.push((height, number));
            let result = picture.push(line, number);
            for row in picture.rows[start..].lines().take(Level::MAX_SIDE + 1) {
                width = width.max(row.trim_end().chars().count());
                height += 1;
            }
            let reason = match result {
                Ok(()) if width.max(height) <= Level::MAX_SIDE => continue,
                Ok(()) | Err(RunLengthError::TooLong) => InvalidReason::Level(LevelError::TooLarge),
                Err(error) => InvalidReason::RunLength(error),
            };
            *squares += picture.rows.len();
            return Err(Invalid::unread(lines, reason, number));
        }
        *squares += picture.rows.len().max(width * height);
        Ok(picture)
    }

    /// Whether `symbol` has a meaning in the usual notation, besides its seven squares.
    pub fn is_notation(symbol: char) -> bool {
        symbol == '|' || run_length::is_notation(symbol) || usual_symbol(symbol) != symbol
    }

    fn push(&mut self, line: &str, number: usize) -> Result<(), RunLengthError> {
        let room = MAX_BYTES.saturating_sub(self.rows.len());
        if line.len() > room {
            return Err(RunLengthError::TooLong);
        }
        if is_plain(line) {
            self.rows.extend([line, "\n"]);
            return Ok(());
        }
        if line.trim_start().contains('\t') && self.warnings.is_empty() {
            self.warnings
                .push(message!("line {number}: a tab in a row was read as stops of 8", number));
        }
        let has_counts = line.contains(run_length::is_notation);
        let expanded = has_counts.then(|| run_length::expand(line, room)).transpose()?;
        let line = expanded.as_deref().unwrap_or(line);
        for row in line.strip_suffix('|').unwrap_or(line).split('|').take(Level::MAX_SIDE + 1) {
            self.push_row(row);
        }
        Ok(())
    }

    fn push_row(&mut self, row: &str) {
        let start = self.rows.len();
        for symbol in row.chars() {
            self.rows.push(usual_symbol(symbol));
            while symbol == '\t' && !(self.rows.len() - start).is_multiple_of(8) {
                self.rows.push(' ');
            }
        }
        self.rows.push('\n');
    }

    /// The level, and what its reader should be warned of.
    pub fn judge(mut self) -> (Result<Level, Invalid>, Vec<Message>) {
        let (skipped, rows) = crop(&self.rows);
        let level = Level::from_rows(&rows).map_err(|error| {
            let row = match error {
                LevelError::NotEnclosed(square) => skipped + usize::from(square.y),
                _ => skipped,
            };
            let source = self.sources.iter().rfind(|&&(first, _)| first <= row);
            let line = source.map_or(1, |&(_, number)| number);
            let picture = printable(&rows.join("\n"), "\u{fffd}");
            Invalid { reason: InvalidReason::Level(error), line, picture }
        });
        self.warnings.extend(level.iter().flat_map(|level| oddities(level, &self.rows)));
        (level, self.warnings)
    }
}

/// Whether `row` has only the seven usual symbols, as nearly all rows do.
pub(super) fn is_plain(row: &str) -> bool {
    row.bytes().all(|byte| matches!(byte, b'#' | b' ' | b'.' | b'$' | b'*' | b'@' | b'+'))
}

fn usual_symbol(symbol: char) -> char {
    match symbol {
        'p' => '@',
        'P' => '+',
        'b' => '$',
        'B' => '*',
        '\n' | '\r' => ' ',
        _ if is_floor(symbol) => ' ',
        _ => symbol,
    }
}

/// The rows without the empty margin on each side, and the number of rows cut from the top.
fn crop(rows: &str) -> (usize, Vec<&str>) {
    let mut rows: Vec<&str> = rows.lines().map(|row| row.trim_end_matches(' ')).collect();
    rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
    let skipped = rows.iter().take_while(|row| row.is_empty()).count();
    let indent = rows.iter().filter_map(|row| row.bytes().position(|byte| byte != b' ')).min();
    let cropped = rows[skipped..].iter().map(|row| row.get(indent.unwrap_or(0)..).unwrap_or(""));
    (skipped, cropped.collect())
}

fn oddities(level: &Level, rows: &str) -> impl Iterator<Item = Message> + use<> {
    let goals = rows.bytes().filter(|byte| matches!(byte, b'.' | b'*' | b'+')).count();
    let has_ornaments = goals > level.goals().len() || !level.ornament_boxes().is_empty();
    let has_ornament = |square: &Square| level.ornament_boxes().binary_search(square).is_ok();
    let is_loose = |square: &Square| {
        !level.is_floor(*square) && level.is_goal(*square) != has_ornament(square)
    };
    let loose = has_ornaments.then(|| level.squares().find(is_loose)).flatten().map(|square| {
        message!(
            "boxes and goals that the player cannot reach are ignored, the first at {square}",
            square
        )
    });
    let solved = level.is_solved(level.start()).then(|| {
        message!("every box starts on a goal: the level is meant to be disturbed and restored")
    });
    loose.into_iter().chain(solved)
}
