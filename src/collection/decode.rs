//! From bytes to text. Boards are ASCII, so a wrong guess can spoil a title but not a level.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::reading::{Limit, ReadError};

/// The detector is too slow for the whole of a large file.
const SAMPLE_LINES: usize = 1000;

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    Limit::FILE_BYTES.check(bytes.len())?;
    if is_compressed(bytes) {
        return Err(ReadError::NotFound(
            tr!("this is a compressed archive; unpack it first").into(),
        ));
    }
    // The detector rules out UTF-8 for one stray byte, so it is asked only when stray bytes
    // outnumber the sound characters beyond ASCII. A byte order mark overrules all.
    let (sound, stray) = bytes.utf8_chunks().fold((0, 0), |(sound, stray), chunk| {
        let beyond_ascii = chunk.valid().chars().filter(|symbol| !symbol.is_ascii());
        (sound + beyond_ascii.count(), stray + chunk.invalid().len())
    });
    let encoding = match bytes {
        [0, _, 0, ..] => UTF_16BE,
        [_, 0, _, 0, ..] => UTF_16LE,
        _ if stray > sound => code_page(bytes),
        _ => UTF_8,
    };
    Ok(encoding.decode(bytes).0)
}

/// Whether it is a zip or a gzip file.
pub(crate) fn is_compressed(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b")
}

fn code_page(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    lines.take(SAMPLE_LINES).for_each(|line| _ = detector.feed(line, false));
    detector.guess(None, Utf8Detection::Deny)
}
