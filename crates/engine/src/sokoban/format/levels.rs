//! From a file's boards to its levels: in the alphabet that is given, else in the usual one, and
//! where that fails, in the one other alphabet that fits.

use super::alphabet::{Alphabet, is_usual};
use super::caption::Caption;
use super::inference;
use super::picture::{Invalid, InvalidReason, Picture, is_plain};
use super::record::{LevelFile, LevelRecord, MoveList};
use super::separators::without_separators;
use crate::message::Message;
use crate::reading::{Limit, ReadError};
use crate::sokoban::{Level, lurd};

/// The most boards on which other alphabets are tried.
const MAX_SAMPLE: usize = 20;

/// A board's lines as written, each with its number in the file.
pub(super) type Rows<'a> = Vec<(&'a str, usize)>;
/// A level, and what its reader should be warned of.
pub(super) type Judged = (Result<Level, Invalid>, Vec<Message>);

/// A level as a structured file gives it, before its board is judged.
#[derive(Default)]
pub(super) struct RawLevel {
    pub caption: Caption,
    /// Each with its line in the file. There is at least one.
    pub rows: Vec<(String, usize)>,
    pub lists: Vec<MoveList>,
}

/// The file that has this `caption` and these levels.
pub(super) fn judge_file(
    caption: Caption,
    raw: Vec<RawLevel>,
    given: Option<Alphabet>,
) -> Result<LevelFile, ReadError> {
    Limit::LEVELS.check(raw.len())?;
    let boards: Vec<Rows<'_>> =
        raw.iter().map(|it| it.rows.iter().map(|(row, line)| (&**row, *line)).collect()).collect();
    let (levels, fitting) = judge_all(&boards, given)?;
    check_total_moves(raw.iter().flat_map(|level| &level.lists))?;
    let mut records = Vec::with_capacity(raw.len());
    for (RawLevel { caption, lists, .. }, (level, warnings)) in raw.into_iter().zip(levels) {
        records.push(LevelRecord { caption, level, lists, warnings });
    }
    Ok(LevelFile { caption, records, fitting, ..LevelFile::default() })
}

/// Bounds the work of replaying every list. One that is too long by itself is never replayed.
pub(super) fn check_total_moves<'a>(
    lists: impl Iterator<Item = &'a MoveList>,
) -> Result<(), ReadError> {
    let lengths = lists.filter_map(|list| lurd::length(&list.text));
    Limit::ALL_MOVES.check(lengths.fold(0, usize::saturating_add))
}

/// A level for each board, and the other alphabets that fit if the usual one does not.
pub(super) fn judge_all(
    boards: &[Rows<'_>],
    given: Option<Alphabet>,
) -> Result<(Vec<Judged>, Vec<Alphabet>), ReadError> {
    let mut levels = judge(boards.iter(), given)?;
    let mut failed: Vec<usize> =
        (0..boards.len()).filter(|&at| given.is_none() && levels[at].0.is_err()).collect();
    // Among mostly sound levels, a stray letter is a typing error, not a sign of another alphabet.
    if 2 * failed.len() <= boards.len() {
        failed.retain(|&at| !has_usual_walls(&boards[at]));
    }
    let failed_boards = failed.iter().map(|&at| &boards[at]);
    let fitting = fitting_alphabets(&failed_boards.clone().take(MAX_SAMPLE).collect::<Vec<_>>())?;
    if let [guess] = fitting[..] {
        for (&at, (level, warnings)) in failed.iter().zip(judge(failed_boards, Some(guess))?) {
            levels[at] = (level.map(Level::guessed), warnings);
        }
    }
    if let Some((Err(first), _)) = levels.first()
        && levels.iter().all(|it| it.0.is_err())
        && !boards.iter().any(has_usual_walls)
        && boards.iter().flatten().any(|it| !it.0.is_empty())
    {
        return Err(match first.reason {
            InvalidReason::UnknownSymbol(symbol) => {
                ReadError::UnknownSymbol { symbol, line: first.line }
            }
            _ => ReadError::malformed(first),
        });
    }
    Ok((levels, fitting))
}

fn has_usual_walls(rows: &Rows<'_>) -> bool {
    rows.iter().any(|(row, _)| row.contains('#'))
}

/// The alphabets that suit `boards`: known ones if any do, and otherwise those that can be inferred.
fn fitting_alphabets(boards: &[&Rows<'_>]) -> Result<Vec<Alphabet>, ReadError> {
    let known = best_fits(boards, &Alphabet::KNOWN)?;
    if !known.is_empty() || boards.is_empty() {
        return Ok(known);
    }
    // Two are enough to show that it is ambiguous.
    let inferred = inference::alphabets(boards);
    best_fits(boards, &inferred[..inferred.len().min(2)])
}

/// Those of `alphabets` that make levels of the most `boards`, and of at least half. Of several that
/// give the same levels as the first, only that is listed.
fn best_fits(boards: &[&Rows<'_>], alphabets: &[Alphabet]) -> Result<Vec<Alphabet>, ReadError> {
    let mut fits: Vec<(Alphabet, Vec<Level>)> = Vec::new();
    for &alphabet in alphabets {
        let judged = judge(boards.iter().copied(), Some(alphabet))?;
        fits.push((alphabet, judged.into_iter().filter_map(|it| it.0.ok()).collect()));
    }
    let most = fits.iter().map(|(_, levels)| levels.len()).max().unwrap_or(0);
    fits.retain(|(_, levels)| levels.len() == most && most > 0 && 2 * most >= boards.len());
    fits.dedup_by(|later, earlier| later.1 == earlier.1);
    Ok(fits.into_iter().map(|fit| fit.0).collect())
}

/// Expands all boards first, so that a file past the limit is refused before any is judged.
fn judge<'a>(
    boards: impl Iterator<Item = &'a Rows<'a>>,
    alphabet: Option<Alphabet>,
) -> Result<Vec<Judged>, ReadError> {
    let (mut pictures, mut squares) = (Vec::new(), 0);
    for rows in boards {
        pictures.push(picture(rows, alphabet, &mut squares));
        // A few bytes can spell a million squares.
        Limit::SQUARES.check(squares)?;
    }
    let unread = |invalid| (Err(invalid), Vec::new());
    Ok(pictures.into_iter().map(|picture| picture.map_or_else(unread, Picture::judge)).collect())
}

fn picture(
    written: &Rows<'_>,
    alphabet: Option<Alphabet>,
    squares: &mut usize,
) -> Result<Picture, Invalid> {
    let joined = without_separators(written);
    if joined.is_none() && alphabet.is_none() && written.iter().all(|(row, _)| is_plain(row)) {
        return Picture::expand(written, squares);
    }
    let rows = joined.as_ref().map_or_else(|| written.clone(), |rows| numbered_as(written, rows));
    if let Some(alphabet) = alphabet
        && rows.iter().any(|(row, _)| row.contains(alphabet.0[0]))
        && let Some(usual) =
            rows.iter().map(|it| alphabet.translate(it.0)).collect::<Option<Vec<_>>>()
    {
        return Picture::expand(&numbered_as(written, &usual), squares);
    }
    // Counts and letters are part of the usual notation only, and only beside its walls.
    let has_notation = alphabet.is_none() && has_usual_walls(&rows);
    let is_standard = |symbol| is_usual(symbol) || has_notation && Picture::is_notation(symbol);
    let first_unknown = |is_known: &dyn Fn(char) -> bool| {
        rows.iter().find_map(|&(row, line)| Some((row.chars().find(|&it| !is_known(it))?, line)))
    };
    let Some(unknown) = first_unknown(&is_standard) else { return Picture::expand(&rows, squares) };
    let in_alphabet = alphabet.and_then(|it| first_unknown(&|symbol| it.usual(symbol).is_some()));
    let (symbol, line) = in_alphabet.unwrap_or(unknown);
    Err(Invalid::unread(written, InvalidReason::UnknownSymbol(symbol), line))
}

/// The `rewritten` rows with the line numbers of the `written` ones.
fn numbered_as<'a>(written: &Rows<'_>, rewritten: &'a [String]) -> Rows<'a> {
    rewritten.iter().zip(written).map(|(row, &(_, line))| (&**row, line)).collect()
}
