//! The run-length notation of boards and move lists: `3#` is `###` and `2(lU)` is `lUlU`.

use crate::reading::{Limit, ReadError};

/// Why counts and groups cannot be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunLengthError {
    DanglingCount,
    ZeroCount,
    Unbalanced,
    TooDeep,
    TooLong,
}

error_messages!(RunLengthError {
    Self::DanglingCount => message!("a count has nothing after it to repeat"),
    Self::ZeroCount => message!("a count is zero"),
    Self::Unbalanced => message!("the parentheses do not match"),
    Self::TooDeep => ReadError::TooLarge(Limit::NESTING).describe(),
    Self::TooLong => message!("it expands to too many symbols"),
});

pub(crate) fn is_notation(symbol: char) -> bool {
    matches!(symbol, '0'..='9' | '(' | ')')
}

/// Expands `text`, unless that would give more than `max` bytes.
pub fn expand(text: &str, max: usize) -> Result<String, RunLengthError> {
    let length = expanded_length(text)?;
    if length > max {
        return Err(RunLengthError::TooLong);
    }
    let mut plain = String::with_capacity(length);
    let mut groups = Vec::new();
    scan(text, |count, symbol| {
        match symbol {
            '(' => groups.push((plain.len(), count)),
            ')' => {
                let (start, count) = groups.pop().ok_or(RunLengthError::Unbalanced)?;
                plain += &plain[start..].repeat(count - 1);
            }
            _ => plain.extend(std::iter::repeat_n(symbol, count)),
        }
        Ok(())
    })?;
    Ok(plain)
}

/// The length of the expansion, found without making it.
pub(crate) fn expanded_length(text: &str) -> Result<usize, RunLengthError> {
    let mut length = 0_usize;
    let mut groups = Vec::new();
    scan(text, |count, symbol| {
        match symbol {
            '(' if groups.len() == Limit::NESTING.max => return Err(RunLengthError::TooDeep),
            '(' => groups.push((std::mem::take(&mut length), count)),
            ')' => {
                let (before, count) = groups.pop().ok_or(RunLengthError::Unbalanced)?;
                length = length.saturating_mul(count).saturating_add(before);
            }
            _ => length = length.saturating_add(count.saturating_mul(symbol.len_utf8())),
        }
        Ok(())
    })?;
    if groups.is_empty() { Ok(length) } else { Err(RunLengthError::Unbalanced) }
}

/// Calls `visit` with each symbol or parenthesis and the count before it.
fn scan(
    text: &str,
    mut visit: impl FnMut(usize, char) -> Result<(), RunLengthError>,
) -> Result<(), RunLengthError> {
    let mut count: Option<usize> = None;
    for symbol in text.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        match (count.take(), symbol) {
            (Some(0), _) => return Err(RunLengthError::ZeroCount),
            (Some(_), ')') => return Err(RunLengthError::DanglingCount),
            (count, _) => visit(count.unwrap_or(1), symbol)?,
        }
    }
    count.map_or(Ok(()), |_| Err(RunLengthError::DanglingCount))
}

#[cfg(test)]
mod tests {
    use super::RunLengthError::*;
    use super::*;

    #[test]
    fn counts_and_groups_expand_or_are_refused() {
        for (text, expected) in [
            ("11#.", Ok("###########.")),
            ("3(2(ab)c)", Ok("ababcababcababc")),
            ("99999999999999999999999()x", Ok("x")),
            ("#3", Err(DanglingCount)),
            ("(#3)", Err(DanglingCount)),
            ("0#", Err(ZeroCount)),
            ("2(#", Err(Unbalanced)),
            ("#)", Err(Unbalanced)),
            ("21#", Err(TooLong)),
            ("99999999999(99999999999(99999999999#))", Err(TooLong)),
            (&"(".repeat(33), Err(TooDeep)),
        ] {
            assert_eq!(expand(text, 20), expected.map(str::to_owned), "{text}");
        }
    }
}
