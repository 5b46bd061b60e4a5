//! Files with a JSON value on each line, as data sets are kept.

use serde::de::IgnoredAny;

use crate::reading::{Limit, ReadError};
use crate::rotation::format::split_wrapping;

/// Each line that is not blank, with its number, if there are several and the first is whole JSON.
pub(super) fn split(text: &str) -> Result<Option<Vec<(usize, &str)>>, ReadError> {
    let (above, body) = split_wrapping(text);
    let is_json = |line: &str| {
        line.starts_with(['{', '[', '"']) && serde_json::from_str::<IgnoredAny>(line).is_ok()
    };
    let numbered = (above.lines().count() + 1..).zip(body.lines().map(str::trim));
    let lines = numbered.filter(|(_, line)| !line.is_empty());
    let mut start = lines.clone().map(|(_, line)| line);
    // A collection may begin with its title in quotes.
    let (Some(first), Some(second)) = (start.next(), start.next()) else { return Ok(None) };
    if !is_json(first) || first.chars().next() != second.chars().next() {
        return Ok(None);
    }
    Limit::LEVELS.check(lines.clone().count())?;
    let values = body.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    Limit::JSON_LINES_VALUES.check(values)?;
    Ok(Some(lines.collect()))
}
