//! Reading a solver's two output streams in bounded memory, however much it prints.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use engine::decode;
use parking_lot::Mutex;

/// The longest line that is taken for an answer, and how much is kept of the end of a stream or a
/// file. It has room for some 40,000 ops.
pub(super) const KEPT_BYTES: usize = 1 << 20;

/// The end of a stream.
#[derive(Default)]
pub(super) struct Tail(VecDeque<u8>);

impl Tail {
    fn push(&mut self, bytes: &[u8]) {
        self.0.extend(bytes);
        self.0.drain(..self.0.len().saturating_sub(KEPT_BYTES));
    }

    pub fn text(&mut self) -> String {
        text_of(self.0.make_contiguous())
    }
}

/// `bytes` in whichever encoding they seem to have.
pub(super) fn text_of(bytes: &[u8]) -> String {
    // A tail may begin inside a character, which would make UTF-8 look like a legacy code page.
    let is_inside = |byte: &&u8| bytes.len() >= KEPT_BYTES && **byte & 0xc0 == 0x80;
    let bytes = &bytes[bytes.iter().take(3).take_while(is_inside).count()..];
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').to_owned(),
        Err(_) => decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes)).into_owned(),
    }
}

/// Hands `take` each line and whether its end was seen, for as long as it returns true. A line that
/// is too long comes in pieces.
pub(super) fn for_each_line(
    stream: impl Read,
    tail: &Mutex<Tail>,
    mut take: impl FnMut(&str, bool) -> bool,
) {
    let (mut reader, mut line) = (BufReader::new(stream), Vec::new());
    while let Ok(1..) = reader.by_ref().take(KEPT_BYTES as u64).read_until(b'\n', &mut line) {
        tail.lock().push(&line);
        if !take(text_of(&line).trim(), line.ends_with(b"\n")) {
            return;
        }
        line.clear();
    }
}

pub(super) fn read_to_end(stream: &mut impl Read, tail: &Mutex<Tail>) {
    let mut chunk = [0; 8192];
    while let Ok(count @ 1..) = stream.read(&mut chunk) {
        tail.lock().push(&chunk[..count]);
    }
}
