//! Moves that are spelt out: as words, as arrows, or as letters with commas or bars between them.

use std::ops::Range;

use crate::sokoban::lurd;

/// The words and arrows for each letter of LURD.
const NAMES: [(&str, [&str; 2], [char; 2]); 4] = [
    ("l", ["left", "west"], ['←', '⬅']),
    ("u", ["up", "north"], ['↑', '⬆']),
    ("r", ["right", "east"], ['→', '➡']),
    ("d", ["down", "south"], ['↓', '⬇']),
];
/// These may stand among the moves, or be joined to one as in `PushLeft`.
const FILLERS: [&str; 10] =
    ["move", "push", "walk", "go", "step", "action", "direction", "dir", "then", "and"];
/// A label or a key with one of these in it says that moves follow.
const ANNOUNCERS: [&str; 8] =
    ["solution", "answer", "move", "action", "path", "plan", "lurd", "sequence"];

/// Moves that follow each other in a line.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Run {
    /// Its bytes in the line.
    pub place: Range<usize>,
    /// A part that could be a list of its own starts a new line.
    pub lurd: String,
    /// The first word among the moves that is none.
    pub misspelt: Option<Misspelt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Misspelt {
    /// From 1.
    pub step: usize,
    pub word: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning<'a> {
    /// In LURD.
    Moves(&'a str),
    /// The count in `up x3`.
    Times(&'a str),
    Other,
}

struct Word<'a> {
    place: Range<usize>,
    meaning: Meaning<'a>,
    /// A colon or an equals sign stands before it.
    is_value: bool,
}

/// `text` in LURD, if it spells moves and nothing else.
pub(super) fn as_lurd(text: &str) -> Option<String> {
    let words = words(text);
    let is_whole = words.iter().all(|word| word.meaning != Meaning::Other);
    let [run] = <[Run; 1]>::try_from(is_whole.then(|| runs_among(&words, text))?).ok()?;
    Some(run.lurd)
}

/// The moves in `line`, whatever stands around them.
pub(super) fn runs(line: &str) -> Vec<Run> {
    runs_among(&words(line), line)
}

/// Whether `text` has nothing but punctuation, fillers and numbering.
pub(super) fn is_blank(text: &str) -> bool {
    words(text).is_empty()
}

pub(super) fn announces_moves(label: &str) -> bool {
    let label = label.to_lowercase();
    ANNOUNCERS.iter().any(|word| label.contains(word))
}

fn runs_among(words: &[Word<'_>], text: &str) -> Vec<Run> {
    let is_moves = |word: &Word<'_>| matches!(word.meaning, Meaning::Moves(_));
    let gap = |after: usize| &text[words[after].place.end..words[after + 1].place.start];
    // A word at either end is a misspelt move if it is set off as the moves are, and not by a space.
    let is_listed = |index: usize, outer: usize, inner: usize| {
        let is_name = text[words[index].place.clone()].starts_with(char::is_alphabetic);
        let is_label = words.get(index + 1).is_some_and(|next| next.is_value);
        is_name && !is_label && gap(outer) == gap(inner) && !gap(inner).trim().is_empty()
    };
    let (mut runs, mut next) = (Vec::new(), 0);
    while let Some(offset) = words[next..].iter().position(is_moves) {
        let (mut first, mut last) = (next + offset, next + offset);
        loop {
            last += match &words[last + 1..] {
                [word, ..] if word.is_value => break,
                [word, ..] if word.meaning != Meaning::Other => 1,
                [_, word, ..] if is_moves(word) && !word.is_value => 2,
                _ => break,
            };
        }
        if first < last {
            last += usize::from(last + 1 < words.len() && is_listed(last + 1, last, last - 1));
            first -= usize::from(first > next && is_listed(first - 1, first - 1, first));
        }
        runs.push(run_of(&words[first..=last], text));
        next = last + 1;
    }
    runs
}

fn run_of(words: &[Word<'_>], text: &str) -> Run {
    let (mut lurd, mut misspelt) = (String::new(), None);
    for (index, word) in words.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| &words[before]);
        match (word.meaning, before.map(|it| it.meaning)) {
            (Meaning::Moves(moves), _) => {
                let opens_list = |it: &Word<'_>| text[it.place.end..word.place.start].contains('[');
                if before.is_some_and(|before| moves.len() > 1 || opens_list(before)) {
                    lurd.push('\n');
                }
                lurd += moves;
            }
            (Meaning::Times(count), Some(Meaning::Moves(moves))) if moves.len() == 1 => {
                lurd.insert_str(lurd.len() - 1, count);
            }
            _ if misspelt.is_none() => {
                let step = lurd::length(&lurd).unwrap_or(0) + 1;
                misspelt = Some(Misspelt { step, word: text[word.place.clone()].to_owned() });
            }
            _ => {}
        }
    }
    Run { place: words[0].place.start..words[words.len() - 1].place.end, lurd, misspelt }
}

/// The words of `text` but for fillers, and numbers such as the `2.` in `1. Up 2. Left`.
fn words(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut end) = (Vec::new(), 0);
    let (mut is_value, mut follows_number) = (false, false);
    let arrow = |symbol: char| NAMES.iter().find(|name| name.2.contains(&symbol));
    let is_start =
        |symbol: char| symbol.is_alphanumeric() || symbol == '×' || arrow(symbol).is_some();
    while let Some((offset, symbol)) = text[end..].char_indices().find(|it| is_start(it.1)) {
        let (gap, start) = (&text[end..end + offset], end + offset);
        is_value |= !follows_number && gap.contains([':', '=']) && !gap.contains("=>");
        end = start + symbol.len_utf8();
        if let Some(length) = name_length(&text[start..])
            && name_length(&text[start + length..]).is_some()
        {
            end = start + length;
        } else if arrow(symbol).is_none() {
            end += text[end..].find(|it: char| !it.is_alphanumeric()).unwrap_or(text.len() - end);
        }
        let word = &text[start..end];
        follows_number = is_number(word) && text[end..].starts_with(['.', ')', ':']);
        if !follows_number && !FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler)) {
            let meaning = arrow(symbol).map_or_else(|| meaning(word), |it| Meaning::Moves(it.0));
            words.push(Word {
                place: start..end,
                meaning,
                is_value: std::mem::take(&mut is_value),
            });
        }
    }
    // Beside moves in letters, an arrow only leads from one to the next.
    let is_arrow = |word: &Word<'_>| text[word.place.clone()].starts_with(|it| arrow(it).is_some());
    if words.iter().any(|word| matches!(word.meaning, Meaning::Moves(_)) && !is_arrow(word)) {
        words.retain(|word| !is_arrow(word));
    }
    words
}

/// The bytes of the direction that `text` starts with. Some print them with no gap, as in `UpLeft`.
fn name_length(text: &str) -> Option<usize> {
    let is_start =
        |name: &&str| text.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
    NAMES.iter().flat_map(|name| name.1).find(is_start).map(str::len)
}

fn meaning(word: &str) -> Meaning<'_> {
    let without = |filler: &&str| {
        let (start, rest) = word.split_at_checked(filler.len())?;
        start.eq_ignore_ascii_case(filler).then_some(rest)
    };
    let is_word = |name: &str| {
        word.eq_ignore_ascii_case(name)
            || FILLERS.iter().filter_map(without).any(|rest| rest.eq_ignore_ascii_case(name))
    };
    let is_lurd = word.ends_with(lurd::is_letter)
        && word.chars().all(|symbol| lurd::is_letter(symbol) || symbol.is_ascii_digit());
    if is_lurd || lurd::is_damaged(word) {
        Meaning::Moves(word)
    } else if let Some(name) = NAMES.iter().find(|name| name.1.into_iter().any(is_word)) {
        Meaning::Moves(name.0)
    } else {
        word.strip_prefix(['x', '×'])
            .filter(|it| is_number(it))
            .map_or(Meaning::Other, Meaning::Times)
    }
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
