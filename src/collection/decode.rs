//! From bytes to text. Boards are ASCII, so a wrong guess can spoil a title but not a level.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::reading::{Limit, ReadError};

/// The bytes that a guess looks at.
const SAMPLE: usize = 16 << 10;
const LATIN_NO_BREAK_SPACE: u8 = 0xa0;

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    Limit::FILE_BYTES.check(bytes.len())?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") {
        return Err(ReadError::NotFound("this is a compressed archive; unpack it first".into()));
    }
    // Valid UTF-8 beats an XML declaration, which a paste or an editor leaves as it was.
    let encoding = unmarked_utf16(bytes)
        .or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8))
        .or_else(|| declared(bytes))
        .unwrap_or_else(|| legacy(bytes));
    // A byte order mark overrules all of these.
    Ok(encoding.decode(bytes).0)
}

fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes[..bytes.len().min(SAMPLE)].chunks_exact(2);
    let is_common = |zero: usize| {
        let is_ascii = |unit: &&[u8]| unit[zero] == 0 && unit[1 - zero] != 0;
        3 * units.clone().filter(is_ascii).count() > units.len()
    };
    [UTF_16BE, UTF_16LE].into_iter().enumerate().find(|&(zero, _)| is_common(zero)).map(|x| x.1)
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    let encoding = Encoding::for_label(rest.split(['"', '\'']).nth(1)?.as_bytes())?;
    Some(encoding).filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible())
}

fn legacy(bytes: &[u8]) -> &'static Encoding {
    let is_telling = |byte: &u8| !byte.is_ascii() && *byte != LATIN_NO_BREAK_SPACE;
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let telling = lines.filter(|line| line.iter().any(is_telling));
    let sample: Vec<u8> = telling.flatten().copied().take(SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // Lone accented letters can pass for double-byte text, which comes in runs.
    let has_runs = sample.windows(2).any(|two| two.iter().all(is_telling));
    if guess.is_single_byte() || has_runs { guess } else { WINDOWS_1252 }
}
