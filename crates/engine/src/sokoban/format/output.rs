//! Finds the move lists in what a solver prints or a person writes, among figures, boards and prose.

use super::lines::{Layout, Line, Role, heading_and_moves};
use super::spelling::{self, Misspelt, Run};
use crate::reading::{self, Limit, ReadError};
use crate::sokoban::{Level, lurd};

/// Fewer moves than this may be chance, as in `gave up` or `mode: RL`.
const SURE_LENGTH: usize = 8;
/// The most characters of a line or a label that name a list.
const MAX_HEADING: usize = 60;

#[derive(Clone, Debug, Default)]
pub(crate) struct PrintedList {
    pub heading: Option<String>,
    /// The number that last followed the word "level" above it.
    pub level: Option<usize>,
    pub lurd: String,
    pub misspelt: Option<Misspelt>,
    setting: Setting,
}

/// What stands around some moves. The surest sign that they are meant as moves comes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Setting {
    #[default]
    AmongWords,
    Alone,
    /// After a label such as `Path:`.
    Announced,
}

/// A line with one move and some words, such as `Step 3: Left` or an action of a plan.
struct LoggedMove<'a> {
    line: u32,
    label: &'a str,
}

#[derive(Default)]
struct Scan<'a> {
    lists: Vec<PrintedList>,
    level: Option<usize>,
    /// The first and the latest line of the last paragraph of words since the last list.
    paragraph: Option<(Line<'a>, Line<'a>)>,
    /// The line that the last list ends with, unless words follow it there.
    open_line: Option<u32>,
    logged: Option<LoggedMove<'a>>,
}

/// The lists in `text` that are meant for `level`. Replaying tells whether neighbours are parts of
/// one list, and whether a few letters are moves at all.
pub(crate) fn lists_for(level: &Level, text: &str) -> Result<Vec<PrintedList>, ReadError> {
    let solves = |text: &str| {
        let end = lurd::read(text).ok().and_then(|moves| lurd::replay(level, &moves));
        end.is_some_and(|end| level.is_solved(&end))
    };
    let mut judged = Vec::new();
    for list in scan(text)? {
        let is_solution = solves(&list.lurd);
        // One solution to a line looks just like a list that is wrapped.
        let is_several = || match list.lurd.lines().filter(|line| solves(line)).take(2).count() {
            0 => false,
            1 => list.lurd.lines().all(|line| line.len() >= SURE_LENGTH),
            _ => list.lurd.lines().all(|line| line.len() > 1),
        };
        if !is_solution && list.misspelt.is_none() && list.lurd.contains('\n') && is_several() {
            for line in list.lurd.lines() {
                let (heading, lurd) = (list.heading.clone(), line.to_owned());
                judged.push((PrintedList { heading, lurd, misspelt: None, ..list }, solves(line)));
                Limit::LISTS.check(judged.len())?;
            }
        } else {
            judged.push((list, is_solution));
        }
    }
    if let Some(number) = judged.iter().find(|it| it.1).map(|it| it.0.level) {
        judged.retain(|(list, is_solution)| *is_solution || list.level == number);
    } else {
        // An agent gives its moves a few at a turn.
        let turns = judged.iter().map(|it| &it.0).filter(|it| it.setting > Setting::AmongWords);
        let lurd: String = turns.clone().map(|list| &*list.lurd).collect();
        if turns.clone().all(|list| list.misspelt.is_none()) && !lurd.is_empty() && solves(&lurd) {
            return Ok(vec![PrintedList { lurd, ..PrintedList::default() }]);
        }
    }
    let is_sure = |(list, is_solution): &(PrintedList, bool)| *is_solution || list.is_sure();
    let has_sure = judged.iter().any(is_sure);
    judged.retain(|it| is_sure(it) || !has_sure && it.0.setting == Setting::Alone);
    Ok(judged.into_iter().map(|it| it.0).collect())
}

/// The lists in `text` that stand under the number of a level.
pub(crate) fn numbered_lists(text: &str) -> Result<Vec<PrintedList>, ReadError> {
    let is_meant = |list: &PrintedList| list.is_sure() || list.setting == Setting::Alone;
    Ok(scan(text)?.into_iter().filter(|list| list.level.is_some() && is_meant(list)).collect())
}

impl PrintedList {
    fn is_sure(&self) -> bool {
        self.setting == Setting::Announced
            || self.lurd.matches(lurd::is_letter).nth(SURE_LENGTH - 1).is_some()
    }
}

fn scan(text: &str) -> Result<Vec<PrintedList>, ReadError> {
    let text = without_colours(text);
    let text = tagged_answers(&text).unwrap_or(text);
    let layout = Layout::of(&text)?;
    let mut scan = Scan::default();
    for line in &layout.lines {
        match line.role {
            Role::Moves if !scan.is_numbered_move(line.text()) => scan.take_moves(line),
            Role::Moves | Role::Text => scan.take_text(line)?,
            _ => {}
        }
        Limit::LISTS.check(scan.lists.len())?;
    }
    let lengths = scan.lists.iter().filter_map(|list| lurd::length(&list.lurd));
    Limit::ALL_MOVES.check(lengths.fold(0, usize::saturating_add))?;
    Ok(scan.lists)
}

/// `text` without the codes that colour it in a terminal.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let after_code =
        |part| str::split_once(part, |it: char| it.is_ascii_alphabetic()).map(|it| it.1);
    parts.next().into_iter().chain(parts.filter_map(after_code)).collect()
}

/// What stands in `<answer>` tags, if there are any. A language model's other words are its thoughts.
fn tagged_answers(text: &str) -> Option<String> {
    let closed = text.split("<answer>").skip(1).filter_map(|rest| rest.split_once("</answer>"));
    let answers: Vec<_> = closed.map(|(answer, _)| answer).collect();
    (!answers.is_empty()).then(|| answers.join("\n\n"))
}

impl<'a> Scan<'a> {
    /// Whether `text` is like `2 R` in a list that is numbered from 0 or 1, and so is no `RR`.
    fn is_numbered_move(&self, text: &str) -> bool {
        text.trim().split_once([' ', '\t']).is_some_and(|(number, letter)| {
            let is_next = |number: usize| number <= 1 || self.logged.is_some();
            letter.len() == 1 && number.parse().is_ok_and(is_next)
        })
    }

    fn take_moves(&mut self, line: &Line<'a>) {
        let (label, moves) = heading_and_moves(line).unwrap_or(("", line.text()));
        let lurd = line.in_lurd(spaced_letters(moves.trim())).into_owned();
        let setting = if label.is_empty() { Setting::Alone } else { Setting::Announced };
        self.level = level_number(label).or(self.level);
        self.add(line, label, Run { place: 0..0, lurd, misspelt: None }, setting);
        self.open_line = Some(line.number);
    }

    fn take_text(&mut self, line: &Line<'a>) -> Result<(), ReadError> {
        let (text, mut end) = (line.words(), 0);
        let runs = spelling::runs(text);
        Limit::LISTS.check(runs.len())?;
        let is_only = runs.len() == 1;
        for run in runs {
            let (label, rest) = (&text[end..run.place.start], &text[run.place.end..]);
            let ends_line = !rest.contains(char::is_alphanumeric);
            let ends_clause = !rest.trim_start().starts_with(char::is_alphanumeric);
            let key = label.rsplit_once([':', '=']).filter(|it| spelling::is_blank(it.1));
            let setting = match key {
                Some((key, _)) if ends_clause && spelling::announces_moves(last_clause(key)) => {
                    Setting::Announced
                }
                _ if is_only && ends_line && spelling::is_blank(label) => Setting::Alone,
                _ => Setting::AmongWords,
            };
            (self.level, end) = (level_number(label).or(self.level), run.place.end);
            let has_words = label.contains(char::is_alphanumeric);
            let logged = (is_only && has_words && run.lurd.len() == 1)
                .then_some(LoggedMove { line: line.number, label });
            let goes_on = self.logged.as_ref().zip(logged.as_ref()).is_some_and(follows);
            match self.lists.last_mut() {
                Some(list) if goes_on => {
                    list.lurd += &run.lurd;
                    list.setting = list.setting.max(Setting::Alone);
                }
                _ => self.add(line, key.map_or(label, |key| key.0), run, setting),
            }
            self.open_line = (ends_line && setting > Setting::AmongWords).then_some(line.number);
            self.logged = logged;
        }
        self.level = level_number(&text[end..]).or(self.level);
        if end == 0 {
            let above = self.paragraph.filter(|(_, latest)| latest.number + 1 == line.number);
            self.paragraph = Some((above.map_or(*line, |it| it.0), *line));
        }
        Ok(())
    }

    /// Adds `run` to the list in the line above, or starts a list with it.
    fn add(&mut self, line: &Line<'a>, label: &str, run: Run, mut setting: Setting) {
        let (paragraph, Run { lurd, misspelt, .. }) = (self.paragraph.take(), run);
        self.logged = None;
        let is_wrapped = setting == Setting::Alone && self.open_line == Some(line.number - 1);
        if let Some(list) = self.lists.last_mut().filter(|_| is_wrapped) {
            if let Some(Misspelt { step, word }) = misspelt.filter(|_| list.misspelt.is_none()) {
                let step = step + lurd::length(&list.lurd).unwrap_or(0);
                list.misspelt = Some(Misspelt { step, word });
            }
            return list.lurd.extend(["\n", &lurd]);
        }
        if setting == Setting::Alone
            && paragraph.is_some_and(|(_, latest)| is_announcement(latest.words()))
        {
            setting = Setting::Announced;
        }
        let label = Some(last_clause(label)).filter(|it| it.contains(char::is_alphabetic));
        let first_line = paragraph.map(|(first, _)| first.words());
        let first_line = first_line.filter(|it| level_number(it).is_none() && !it.starts_with('{'));
        let own_name = label.filter(|label| !spelling::announces_moves(label));
        let heading = own_name.or(first_line).map(|it| {
            let name = it.trim_start_matches(|it: char| !it.is_alphanumeric());
            let name =
                name.trim_end_matches(|it: char| !it.is_alphanumeric() && !")*".contains(it));
            name.chars().take(MAX_HEADING).collect::<String>()
        });
        let heading = heading.as_deref().and_then(reading::title);
        self.lists.push(PrintedList { heading, level: self.level, lurd, misspelt, setting });
    }
}

/// Whether the second move goes on from the first: in the next line, or under the same label, or
/// under the next number.
fn follows((first, second): (&LoggedMove<'_>, &LoggedMove<'_>)) -> bool {
    let number = |label: &str| {
        label.split(|it: char| !it.is_ascii_digit()).find_map(|digits| digits.parse::<u32>().ok())
    };
    first.line + 1 == second.line
        || first.label == second.label
        || number(first.label).is_some_and(|it| it.checked_add(1) == number(second.label))
}

/// Whether `line` is a heading such as `Solution 3/2` or `The moves are:`, and not `Moves: 21`.
fn is_announcement(line: &str) -> bool {
    let (label, value) = line.rsplit_once([':', '=']).unwrap_or((line, ""));
    spelling::announces_moves(label) && !value.contains(char::is_alphanumeric)
}

fn last_clause(label: &str) -> &str {
    label.rsplit([',', ';', '{']).find(|it| it.contains(char::is_alphanumeric)).unwrap_or("")
}

/// The number in `Level 3` or `"level": 3`.
fn level_number(text: &str) -> Option<usize> {
    let mut words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    words.find(|word| word.eq_ignore_ascii_case("level"))?;
    words.next()?.parse().ok()
}

/// The letters alone in `3 R R U`, where the number is their length, and in `[R R U]`. LURD would take
/// the number for a count of the first move, and the brackets for a backward list.
fn spaced_letters(moves: &str) -> &str {
    let bracketed = moves.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    if let Some(letters) = bracketed.filter(|it| it.contains(' ') && !it.contains('[')) {
        return letters;
    }
    let Some((length, rest)) = moves.split_once(' ') else { return moves };
    let letters = rest.split_whitespace();
    let is_length =
        letters.clone().all(|it| it.len() == 1) && length.parse() == Ok(letters.count());
    if is_length { rest } else { moves }
}
