//! The run-length notation of boards and move lists: `3#` is `###` and `2(lU)` is `lUlU`.

use crate::reading::Limit;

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
    Self::TooDeep => Limit::NESTING.exceeded().describe(),
    Self::TooLong => message!("it expands to too many symbols"),
});

enum Token {
    Symbol(char),
    Open,
    Close,
}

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
    scan(text, |count, token| {
        let start = plain.len();
        match token {
            Token::Open => groups.push((start, count)),
            Token::Symbol(symbol) => {
                plain.push(symbol);
                repeat_tail(&mut plain, start, count);
            }
            Token::Close => {
                let (start, count) = groups.pop().ok_or(RunLengthError::Unbalanced)?;
                repeat_tail(&mut plain, start, count);
            }
        }
        Ok(())
    })?;
    Ok(plain)
}

/// The length of the expansion, found without making it.
pub(crate) fn expanded_length(text: &str) -> Result<usize, RunLengthError> {
    let mut length = 0_usize;
    let mut groups = Vec::new();
    scan(text, |count, token| {
        match token {
            Token::Symbol(symbol) => {
                length = length.saturating_add(count.saturating_mul(symbol.len_utf8()));
            }
            Token::Open if groups.len() == Limit::NESTING.max => {
                return Err(RunLengthError::TooDeep);
            }
            Token::Open => groups.push((std::mem::take(&mut length), count)),
            Token::Close => {
                let (before, count) = groups.pop().ok_or(RunLengthError::Unbalanced)?;
                length = length.saturating_mul(count).saturating_add(before);
            }
        }
        Ok(())
    })?;
    if groups.is_empty() { Ok(length) } else { Err(RunLengthError::Unbalanced) }
}

/// Calls `visit` with each token and the count before it.
fn scan(
    text: &str,
    mut visit: impl FnMut(usize, Token) -> Result<(), RunLengthError>,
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
            (None, ')') => visit(1, Token::Close)?,
            (count, '(') => visit(count.unwrap_or(1), Token::Open)?,
            (count, _) => visit(count.unwrap_or(1), Token::Symbol(symbol))?,
        }
    }
    count.map_or(Ok(()), |_| Err(RunLengthError::DanglingCount))
}

/// Makes `text[start..]` occur `count` times, by doubling.
fn repeat_tail(text: &mut String, start: usize, count: usize) {
    let end = start + (text.len() - start) * count;
    while text.len() < end {
        let more = (text.len() - start).min(end - text.len());
        text.extend_from_within(start..start + more);
    }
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
