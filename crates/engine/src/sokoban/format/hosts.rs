//! Reads a text that may be a plain collection, or a file of another kind with boards in it.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::alphabet::Alphabet;
use super::picture::InvalidReason;
use super::record::LevelFile;
use super::{embedded, legend, source, text};
use crate::reading::ReadError;

type Reading = Result<LevelFile, ReadError>;

/// The plain reading stands, unless another gives more. With no board, the file has no records.
pub(crate) fn read(text: &str, symbols: Option<Alphabet>) -> Reading {
    // To `str::lines`, a lone CR is no line end.
    let text: Cow<'_, str> =
        if text.contains('\n') { text.into() } else { text.replace('\r', "\n").into() };
    let (text, plain) = (&*text, text::read(&text, symbols));
    if matches!(plain, Err(ReadError::TooLarge(_))) {
        return plain;
    }
    if (source::has_constant(text) || playable(&plain) == 0 && source::has_bare_value(text))
        && let Some(data) = source::read(text, symbols).transpose()
        && playable(&data) >= playable(&plain)
    {
        return data.map(foreign);
    } else if is_understood(&plain) {
        return plain;
    }
    let stated = symbols.or_else(|| legend::alphabet(text));
    // A collection may have a draft in a comment, which is a note and takes no level's number.
    let comments = || embedded::comments(text).filter(|_| playable(&plain) == 0);
    let part = embedded::puzzlescript_levels(text).or_else(comments);
    let texts = part.as_deref().into_iter().chain((stated != symbols).then_some(text));
    let is_better = |other: &Reading| playable(other) > 0 && merit(other) > merit(&plain);
    let other = texts.map(|text| text::read(text, stated)).find(is_better);
    other.map_or(plain, |other| other.map(foreign))
}

/// Whether most of its boards are levels, and it knew all their symbols with no guess.
fn is_understood(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|file| {
        let mut faults = file.records.iter().filter_map(|record| record.level.as_ref().err());
        2 * playable(reading) > file.records.len()
            && file.fitting.is_empty()
            && !faults.any(|fault| matches!(fault.reason, InvalidReason::UnknownSymbol(_)))
    })
}

/// The most levels count first, then needing no guess, and then the fewest broken boards.
fn merit(reading: &Reading) -> Option<(usize, bool, Reverse<usize>)> {
    let file = reading.as_ref().ok()?;
    Some((playable(reading), file.fitting.is_empty(), Reverse(file.records.len())))
}

fn playable(reading: &Reading) -> usize {
    reading.iter().flat_map(|file| &file.records).filter(|record| record.level.is_ok()).count()
}

fn foreign(file: LevelFile) -> LevelFile {
    LevelFile { is_foreign: true, ..file }
}
