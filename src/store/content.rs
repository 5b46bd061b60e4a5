//! What can be written to a user's file, and what must become of the file's old content.

use std::collections::HashSet;
use std::sync::Arc;

use engine::{Collection, Message, Move, Puzzle, Score, words};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Content<'a> {
    /// These puzzles and no others.
    Collection(&'a Collection),
    /// Puzzles with solutions, to be added to the collection in the file.
    Solutions {
        collection: &'a Collection,
        /// What the same search wrote earlier, and has bettered since.
        withdrawn: &'a [(Puzzle, Arc<[Move]>)],
    },
    /// One answer alone.
    Answer(&'a Puzzle, &'a [Move]),
    /// The same, but a better answer in the file stays where it is.
    AnswerIfBetter(&'a Puzzle, &'a [Move]),
    /// A PNG, GIF or SVG file.
    Picture(&'a [u8]),
    /// Anything else, such as a table.
    Text(&'a str),
}

/// What must become of a file's old content before it is replaced.
pub(super) enum Old<'a> {
    /// Losing it loses nothing.
    Spare,
    BackUp,
    /// It is this answer, which beats the new one.
    KeepAsBest(&'a Puzzle, Vec<Move>),
    /// It beats the new content, which is not written.
    Stays,
}

impl<'a> Content<'a> {
    /// As a new file holds it.
    pub fn to_bytes(self) -> Result<Vec<u8>, Message> {
        Ok(match self {
            Self::Collection(collection) | Self::Solutions { collection, .. } => {
                let text = collection.to_checked_text();
                text.map_err(|error| message!("it would not open again: {error}", error))?.into()
            }
            Self::Answer(puzzle, moves) | Self::AnswerIfBetter(puzzle, moves) => {
                format!("{}\n", puzzle.write_answer(moves)).into()
            }
            Self::Picture(bytes) => bytes.to_vec(),
            Self::Text(text) => text.into(),
        })
    }

    /// The bytes to write over a file that holds `old`, and what becomes of that. The error says
    /// why the file must not be written.
    pub(super) fn over(self, old: &[u8]) -> Result<(Vec<u8>, Old<'a>), Message> {
        let spare_if = |is_spare: bool| if is_spare { Old::Spare } else { Old::BackUp };
        if old.trim_ascii().is_empty() {
            return Ok((self.to_bytes()?, Old::Spare));
        }
        let other_format =
            || message!("it holds puzzles in another format, which would be replaced");
        let fate = match (self, Collection::read(old)) {
            (Self::Picture(_), _) if is_picture(old) => Old::Spare,
            (Self::Collection(_), Ok(held)) if held.is_foreign => return Err(other_format()),
            (Self::Collection(new), Ok(held)) => spare_if(
                held.has_all_words_of(old)
                    && (new.holds_all_of(&held) || new.is_lone_board() && held.is_bare_board()),
            ),
            (Self::Solutions { collection, withdrawn }, Ok(mut held)) => {
                if !held.can_take(collection) {
                    return Err(other_format());
                }
                let fate = spare_if(held.has_all_words_of(old));
                held.withdraw(withdrawn);
                held.merge(collection);
                return Ok((Content::Collection(&held).to_bytes()?, fate));
            }
            // The puzzles in a table's cells do not make it a collection.
            (Self::Text(text), _) if is_table(old) => spare_if(text.as_bytes().starts_with(old)),
            (_, Ok(_)) => return Err(message!("it holds a puzzle, which would be replaced")),
            (Self::Answer(puzzle, moves), _) => fate_of_answer(old, puzzle, moves, false),
            (Self::AnswerIfBetter(puzzle, moves), _) => fate_of_answer(old, puzzle, moves, true),
            (Self::Text(text), _) => spare_if(text.as_bytes().starts_with(old)),
            _ => Old::BackUp,
        };
        Ok((self.to_bytes()?, fate))
    }
}

fn fate_of_answer<'a>(old: &[u8], puzzle: &'a Puzzle, new: &[Move], if_better: bool) -> Old<'a> {
    let scored = |moves: Vec<Move>| Some((puzzle.score(&moves).ok()?, moves));
    let (Some((score, held)), Ok(new_score)) =
        (puzzle.read_answer(old).ok().and_then(scored), puzzle.score(new))
    else {
        return Old::BackUp;
    };
    let is_better = score.rank(None) < new_score.rank(None);
    let is_replaceable = replaceable_score(puzzle, &held).is_some();
    if is_better && (if_better || is_replaceable && !new_score.is_solved()) {
        Old::Stays
    } else if bare_answer(old, puzzle).is_none() {
        Old::BackUp
    } else if is_better {
        Old::KeepAsBest(puzzle, held)
    } else if is_replaceable || new.starts_with(&held) {
        Old::Spare
    } else {
        Old::BackUp
    }
}

/// The score of a complete rotation answer, which is of no use once a shorter one is known. Any other
/// answer must be kept: a player keeps every solution, and ops that fall short may solve another board.
pub(super) fn replaceable_score(puzzle: &Puzzle, moves: &[Move]) -> Option<Score> {
    puzzle.score_if_solved(moves).filter(|_| puzzle.game().scores_incomplete)
}

/// The answer to `puzzle` in `bytes`, if they hold nothing else.
pub(super) fn bare_answer(bytes: &[u8], puzzle: &Puzzle) -> Option<Vec<Move>> {
    let (text, moves) = (str::from_utf8(bytes).ok()?, puzzle.read_answer(bytes).ok()?);
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().to_lowercase();
    let is_plain = squeezed(text) == squeezed(&puzzle.write_answer(&moves));
    let is_key = |word: &str| ["ops", "x", "y", "n", "direction", "cw"].contains(&word);
    let is_json = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    (is_plain || is_json && words(text).all(is_key)).then_some(moves)
}

fn is_picture(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 4] = [b"\x89PNG", b"GIF8", b"<svg", b"\xff\xd8\xff"];
    starts.iter().any(|start| bytes.starts_with(start))
}

/// The columns of a table of `compare`, for rotation boards and for Sokoban levels.
#[rustfmt::skip]
pub(crate) const BOARD_COLUMNS: &[&str] = &[
    "solver", "size", "seed", "status", "pairs", "steps", "seconds", "max_pairs", "message", "ops",
    "file", "level", "title", "puzzle", "stderr",
];
#[rustfmt::skip]
pub(crate) const LEVEL_COLUMNS: &[&str] = &[
    "solver", "file", "level", "title", "status", "moves", "pushes", "seconds", "message",
    "solution", "puzzle", "stderr",
];
/// Those that name a run.
const RUN_COLUMNS: [&str; 6] = ["solver", "size", "seed", "file", "level", "puzzle"];

/// Whether `bytes` begin as a table of `compare`, even one that a spreadsheet has saved again.
fn is_table(bytes: &[u8]) -> bool {
    let header = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let header = String::from_utf8_lossy(header).to_lowercase();
    ["solver", "status", "puzzle"].iter().all(|name| words(&header).any(|word| word == *name))
}

/// Whether both are tables of `compare` for the same solvers and puzzles, with no column of the
/// user's. One backup of these is enough, or each run of one command would leave another.
pub(super) fn has_same_runs(one: &[u8], other: &[u8]) -> bool {
    let runs = |table: &[u8]| -> Option<HashSet<_>> {
        let mut reader = csv::Reader::from_reader(table);
        let header = reader.headers().ok()?;
        let columns = [BOARD_COLUMNS, LEVEL_COLUMNS].into_iter().find(|it| header == *it)?;
        let run = |row: csv::StringRecord| {
            let cells = columns.iter().zip(&row).filter(|(name, _)| RUN_COLUMNS.contains(name));
            Vec::from_iter(cells.map(|(_, cell)| cell.to_owned()))
        };
        reader.records().map(|row| row.map(run).ok()).collect()
    };
    runs(one).is_some_and(|one| Some(one) == runs(other))
}
