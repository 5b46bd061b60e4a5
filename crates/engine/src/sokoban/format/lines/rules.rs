//! Finds rules and other lines of punctuation, which are notes but never titles.

use super::line::{Line, Role};

/// A lone line of move letters or punctuation can be a title if it is no longer than this.
pub(crate) const MAX_NAME_LENGTH: usize = 12;

pub(super) fn mark_rules(lines: &mut [Line<'_>]) {
    for index in 0..lines.len() {
        let line = lines[index];
        if line.role != Role::Text {
            continue;
        }
        let above = index.checked_sub(1).map_or(Role::Blank, |above| lines[above].role);
        let below = lines.get(index + 1).map_or(Role::Blank, |line| line.role);
        // Punctuation such as `(~)` or `...` is a title where it stands alone.
        let is_title = || {
            matches!(above, Role::Blank | Role::Row)
                && matches!(below, Role::Blank | Role::Row | Role::Moves)
                && !is_rule(line.words())
        };
        if line.text().trim_start() == "~" {
            // Some collections end each level so.
            lines[index].role = if above == Role::Row { Role::Ruler } else { Role::Decoration };
        } else if is_punctuation(line.words()) && !is_title() {
            lines[index].role = Role::Decoration;
        }
    }
}

pub(super) fn is_punctuation(words: &str) -> bool {
    let is_drawing = |symbol: char| {
        !matches!(symbol, '?' | '!') && symbol.is_ascii_punctuation()
            || symbol.is_whitespace()
            || ('\u{2500}'..='\u{259f}').contains(&symbol)
    };
    words.starts_with("```") || words.len() >= 2 && words.chars().all(is_drawing)
}

/// A rule is long, or repeats one or two symbols, or is made of strokes. A code fence counts too.
fn is_rule(words: &str) -> bool {
    let mut symbols: Vec<char> = words.chars().take(MAX_NAME_LENGTH + 1).collect();
    let length = symbols.len();
    let is_stroke = |symbol: &char| "-=_#~".contains(*symbol) || !symbol.is_ascii();
    symbols.sort_unstable();
    symbols.dedup();
    length > MAX_NAME_LENGTH
        || length > 5 && symbols.len() <= 2
        || symbols.iter().all(is_stroke) && (length > 3 || symbols.len() == 1)
        || words.starts_with("```")
}
