//! Strings as programming languages write them.

/// The string that `source` starts with, and how many bytes it takes up there. Only one in backticks
/// or in three quotes may have several lines.
pub(crate) fn string_literal(source: &str) -> Option<(String, usize)> {
    let quotes = ["\"\"\"", "'''", "\"", "'", "`"];
    let quote = quotes.into_iter().find(|quote| source.starts_with(quote))?;
    let (mut string, mut rest) = (String::new(), &source[quote.len()..]);
    while !rest.starts_with(quote) {
        let mut symbols = rest.chars();
        match symbols.next()? {
            '\n' if matches!(quote, "\"" | "'") => return None,
            '\\' => string.extend(escaped(&mut symbols)),
            symbol => string.push(symbol),
        }
        rest = symbols.as_str();
    }
    Some((string, source.len() - rest.len() + quote.len()))
}

/// What the `symbols` after a backslash stand for. Before a line's end it joins two lines.
fn escaped(symbols: &mut std::str::Chars<'_>) -> Option<char> {
    match symbols.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        '\n' => None,
        '\r' => {
            *symbols = symbols.as_str().strip_prefix('\n')?.chars();
            None
        }
        'u' => {
            let (digits, rest) = symbols.as_str().split_at_checked(4)?;
            let code = u32::from_str_radix(digits, 16).ok()?;
            *symbols = rest.chars();
            char::from_u32(code)
        }
        symbol => Some(symbol),
    }
}
