//! What Python and NumPy print, rewritten as JSON.

use crate::literal::string_literal;

const MAX_DEPTH: usize = 32;

/// Takes single quotes, tuples, calls such as `array(..., dtype=int8)`, lists with no commas, and
/// `name =` in front. Rows that are printed one after another make one list.
pub(super) fn as_json(text: &str) -> Option<String> {
    let is_word = |symbol: char| symbol.is_ascii_alphanumeric() || "._+-".contains(symbol);
    // For each open bracket, what closes it in JSON: nothing for a call.
    let mut open: Vec<&str> = Vec::new();
    let (mut json, mut rest, mut values) = (String::new(), text.trim_start(), 0);
    while let Some(symbol) = rest.chars().next() {
        let string = string_literal(rest);
        let length = match symbol {
            '\'' | '"' => string.as_ref()?.1,
            _ if is_word(symbol) => rest.find(|symbol| !is_word(symbol)).unwrap_or(rest.len()),
            _ => symbol.len_utf8(),
        };
        let (token, mut after) = rest.split_at(length);
        let is_name = symbol.is_ascii_alphabetic();
        let start = match (symbol, token) {
            _ if is_name && after.starts_with('(') => {
                after = &after[1..];
                open.push("");
                None
            }
            _ if is_name && let Some(value) = after.trim_start().strip_prefix('=') => {
                after =
                    if open.is_empty() { value } else { value.trim_start_matches(|it| it != ')') };
                None
            }
            ('[' | '(', _) => Some("[".to_owned()),
            ('{', _) => Some("{".to_owned()),
            (']' | ')' | '}', _) => {
                json += open.pop()?;
                None
            }
            (':', _) => {
                json.push(':');
                None
            }
            (',', _) => None,
            ('\'' | '"', _) => Some(serde_json::to_string(&string?.0).ok()?),
            (_, "None") => Some("null".to_owned()),
            (_, "True" | "False") => Some(token.to_lowercase()),
            _ => Some(token.parse::<f64>().ok().filter(|it| it.is_finite())?.to_string()),
        };
        if let Some(start) = start {
            values += usize::from(open.iter().all(|closer| closer.is_empty()));
            json += if json.is_empty() || json.ends_with(['[', '{', ':']) { "" } else { "," };
            json += &start;
            open.extend([("[", "]"), ("{", "}")].iter().find(|it| it.0 == start).map(|it| it.1));
        }
        rest = after.trim_start();
        if open.len() > MAX_DEPTH {
            return None;
        }
    }
    match json.chars().next().filter(|_| open.is_empty())? {
        '[' if values > 1 => Some(format!("[{json}]")),
        '[' | '{' => Some(json),
        _ => None,
    }
}
