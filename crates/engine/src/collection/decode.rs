//! From bytes to text. Boards are ASCII, so a wrong guess can spoil a title but not a level.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::reading::{Limit, ReadError};

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    Limit::FILE_BYTES.check(bytes.len())?;
    if is_compressed(bytes) {
        return Err(ReadError::NotFound(message!("this is a compressed archive; unpack it first")));
    }
    let text = guess(bytes, None);
    // A few NULs may separate boards, or pad the end of a file.
    if 4 * text.trim_end_matches('\0').matches('\0').count() > text.len() {
        let cause =
            message!("this is not text, or is UTF-16 with no byte order mark; save it as UTF-8");
        return Err(ReadError::NotFound(cause));
    }
    Ok(text)
}

/// A name in a zip file, which Windows writes in the code page of its language. A name is too short
/// to tell that by, so Japanese is favoured.
pub fn decode_name(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes, Some(b"jp"))
}

/// A byte order mark overrules the guess.
fn guess<'a>(bytes: &'a [u8], country: Option<&[u8]>) -> Cow<'a, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(country, Utf8Detection::Allow).decode(bytes).0
}

/// Whether it is a zip or a gzip file.
pub fn is_compressed(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b")
}
