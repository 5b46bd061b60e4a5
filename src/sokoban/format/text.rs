//! Reads a text collection. The hard part is the gap between two boards: its top belongs to the
//! level above, and its last lines, the *lead*, may name the level below.

use std::ops::Range;

use super::boards::{self, Rows};
use super::caption::{self, COLLECTION_KEYS, Caption};
use super::lines::{self, LONGEST_WORD, Layout, Line, Role, TITLE_MARK};
use super::{Alphabet, LevelFile, LevelRecord, MoveList};
use crate::reading::{self, Limit, ReadError};
use crate::sokoban::{Level, lurd};

/// Reads every board in `text`. With none, the document has no records.
pub(crate) fn read(text: &str, symbols: Option<Alphabet>) -> Result<LevelFile, ReadError> {
    let Layout { lines, boards } = Layout::of(text)?;
    if boards.is_empty() {
        return Ok(LevelFile::default());
    }
    let rows = |board: &Range<usize>| -> Rows<'_> {
        let rows = lines[board.clone()].iter().filter(|line| line.role == Role::Row);
        rows.map(|line| (line.text(), line.number as usize)).collect()
    };
    let (levels, guess) = boards::judge_all(&boards.iter().map(rows).collect::<Vec<_>>(), symbols)?;

    let gaps = gaps(&lines, &boards);
    let habits = Habits::of(&gaps);
    let (header, mut lead) = gaps[0].split(habits, false, None, gaps.get(1));
    let caption = Caption::from_lines(header, &COLLECTION_KEYS);
    let other_game = caption.other_game();
    let mut records = Vec::with_capacity(boards.len());
    for (((level, warnings), board), index) in levels.into_iter().zip(boards).zip(1..) {
        let (below, next_lead) =
            gaps[index].split(habits, !lead.is_empty(), level.as_ref().ok(), gaps.get(index + 1));
        let (notes, lists) = split_lists(&below);
        let hidden = lines[board.clone()].iter().filter(|line| line.role == Role::Hidden);
        let caption = level_caption(lead, notes, hidden);
        let mut record = LevelRecord { caption, level, lists, warnings };
        if let Some(reason) = record.caption.other_game().or_else(|| other_game.clone()) {
            let rows = lines[board.clone()].iter().filter(|line| line.role == Role::Row);
            let picture = caption::tidy_notes(rows.map(Line::text));
            let line = lines[board.start].number as usize;
            record.level = Err(super::Invalid { reason, line, picture });
        }
        records.push(record);
        lead = next_lead;
    }
    check_total_moves(records.iter().flat_map(|record| &record.lists))?;
    Ok(LevelFile { caption, records, guess, warnings: Vec::new() })
}

/// The move lists of a text that has no board.
pub(crate) fn read_lists(text: &str) -> Result<Vec<MoveList>, ReadError> {
    let (_, lists) = split_lists(&Layout::of(text)?.lines);
    check_total_moves(lists.iter())?;
    Ok(lists)
}

/// Whether a board below `words` could take some of them for its own. They are the file's header,
/// or else follow a board in a file whose `Title:` lines stand below their boards.
pub(super) fn could_lead(words: &str, is_header: bool) -> bool {
    let habits = Habits { keys_above: is_header, ..Habits::default() };
    Layout::of(&format!("\n{words}\n\n")).is_ok_and(|layout| {
        Gap::new(&layout.lines, !is_header, true).lead_length(habits, false, None) > 0
    })
}

/// Bounds the work of replaying every list. One that is too long by itself is never replayed.
fn check_total_moves<'a>(lists: impl Iterator<Item = &'a MoveList>) -> Result<(), ReadError> {
    let lengths = lists.filter_map(|list| lurd::length(&list.text));
    Limit::ALL_MOVES.check(lengths.fold(0, usize::saturating_add))
}

/// The lines between two boards, or between a board and an end of the file.
struct Gap<'a> {
    lines: &'a [Line<'a>],
    board_above: bool,
    board_below: bool,
    /// The last paragraph. It is empty if the notes are closed below it.
    last: Range<usize>,
}

fn gaps<'a>(lines: &'a [Line<'a>], boards: &[Range<usize>]) -> Vec<Gap<'a>> {
    let gap = |index: usize| {
        let start = index.checked_sub(1).map_or(0, |above| boards[above].end);
        let lines = &lines[start..boards.get(index).map_or(lines.len(), |below| below.start)];
        Gap::new(lines, index > 0, index < boards.len())
    };
    (0..=boards.len()).map(gap).collect()
}

/// How one file places its words, judged from all its gaps.
#[derive(Clone, Copy, Default)]
struct Habits {
    /// `Title:` lines stand above their boards.
    keys_above: bool,
    /// Text hangs from the bottom of the last board, so it may hang from the others too.
    text_below: bool,
    /// Each of several boards has a lone line above it, and none follows the last.
    names_above: bool,
    /// Each board has a label that hangs from its bottom, and nothing else to name it.
    labels_below: bool,
}

impl Habits {
    fn of(gaps: &[Gap<'_>]) -> Self {
        let [header, between @ .., tail] = gaps else { return Self::default() };
        let points_down = |gap: &Gap<'_>| {
            let is_like_header = header.ends_with_title() && !gap.hangs_from_above();
            gap.ends_with_title() && (is_like_header || gap.touches_below() && !gap.touches_above())
        };
        let only_title = between.is_empty() && header.ends_with_title();
        let keys_above = !has_title(tail.lines) && (only_title || between.iter().any(points_down));
        let text_below = tail.lines.first().is_some_and(|line| line.role == Role::Text);
        let is_named = |gap: &Gap<'_>| gap.lone_line().is_some() && !gap.hangs_from_above();
        let names_above = between.len() > 1
            && is_named(header)
            && between.iter().all(is_named)
            && !is_named(tail);
        let is_labelled = |gap: &Gap<'_>| gap.lines.first().is_some_and(is_label);
        let is_remark = |line: &Line<'_>| is_label(line) && !is_numbered(line);
        let labels_below = is_labelled(tail)
            && between.iter().all(|gap| is_labelled(gap) && gap.hangs_from_above())
            && !header.touches_below()
            && header.paragraph().iter().all(is_remark)
            && header.paragraph().len() + between.len() > 1;
        Self { keys_above, text_below, names_above, labels_below }
    }
}

fn has_title(lines: &[Line<'_>]) -> bool {
    lines.iter().any(|line| line.setting("title").is_some())
}

fn has_no_blank(lines: &[Line<'_>]) -> bool {
    lines.iter().all(|line| line.role != Role::Blank)
}

impl<'a> Gap<'a> {
    fn new(lines: &'a [Line<'a>], board_above: bool, board_below: bool) -> Self {
        let is_worded =
            |line: &Line<'_>| matches!(line.role, Role::Text | Role::Moves | Role::Comment);
        let end = lines.iter().rposition(|line| is_worded(line) || line.role == Role::NotesEnd);
        let end = end.map_or(0, |last| last + 1);
        let start = lines[..end].iter().rposition(|line| !is_worded(line)).map_or(0, |at| at + 1);
        Self { lines, board_above, board_below, last: start..end }
    }

    /// The last paragraph, if it is one line that could be a title.
    fn lone_line(&self) -> Option<&'a Line<'a>> {
        let [line] = self.paragraph() else { return None };
        line.could_be_title().then_some(line)
    }

    /// What a `Title:` line calls the board above.
    fn title_above(&self) -> Option<&'a str> {
        let mut notes = self.lines.iter().take_while(|line| line.role != Role::Moves);
        notes.find_map(|line| line.setting("title"))
    }

    /// Whether the gap ends in a note that only looks like a title: it stands apart from the board
    /// below, which has a `Title:` line of its own in the `next` gap.
    fn ends_with_remark(&self, habits: Habits, next: &Self) -> bool {
        let (Some(line), Some(title)) = (self.lone_line(), next.title_above()) else {
            return false;
        };
        let names_board = self.touches_below() || is_label(line) || line.words() == title;
        !(names_board || habits.keys_above || habits.names_above)
    }

    fn paragraph(&self) -> &'a [Line<'a>] {
        &self.lines[self.last.clone()]
    }

    fn ends_with_title(&self) -> bool {
        has_title(self.paragraph())
    }

    fn touches_above(&self) -> bool {
        self.board_above && self.last.start == 0
    }

    fn touches_below(&self) -> bool {
        has_no_blank(&self.lines[self.last.end..])
    }

    fn hangs_from_above(&self) -> bool {
        self.touches_above() && !self.touches_below()
    }

    /// The lines that belong to what is above, and the lead of the board below.
    fn split(
        &self,
        habits: Habits,
        above_has_lead: bool,
        level_above: Option<&Level>,
        next: Option<&Self>,
    ) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
        let length = match next {
            Some(next) if self.ends_with_remark(habits, next) => 0,
            _ => self.lead_length(habits, above_has_lead, level_above),
        };
        let mut rest = self.lines.to_vec();
        let lead = rest.drain(self.last.end - length..self.last.end);
        let lead = lead.map(|line| Line { role: Role::Text, ..line }).collect();
        (rest, lead)
    }

    /// How many lines at the end of the last paragraph belong to the board below.
    fn lead_length(&self, habits: Habits, above_has_lead: bool, level: Option<&Level>) -> usize {
        let paragraph = self.paragraph();
        let Some(last) = paragraph.last().filter(|_| self.board_below && !habits.labels_below)
        else {
            return 0;
        };
        let hangs = self.hangs_from_above();
        if let [line] = paragraph
            && (line.could_be_title() || self.is_word(line, level))
        {
            return usize::from(!hangs || above_has_lead && !habits.text_below);
        }
        // Only plain text can move: a lead never cuts into a comment block or a move list.
        let movable = paragraph.iter().rev().take_while(|line| line.role == Role::Text).count();
        let text = &paragraph[paragraph.len() - movable..];
        let mut titles = (0..movable).filter(|&index| text[index].setting("title").is_some());
        let is_labelled = text.first().is_some_and(is_label) && text.len() == paragraph.len();
        match titles.next_back() {
            _ if hangs || text.is_empty() => 0,
            Some(title) if habits.keys_above => {
                let is_shared = self.touches_above() || titles.next().is_some();
                if is_shared { movable - title } else { movable }
            }
            _ if is_numbered(last) => 1,
            None if is_labelled && !self.touches_above() && (self.board_above || movable <= 2) => {
                movable
            }
            _ => 0,
        }
    }

    /// Whether a lone line such as `Dull` is a title rather than moves for the level above.
    fn is_word(&self, line: &Line<'_>, level_above: Option<&Level>) -> bool {
        let solves = |level: &Level| {
            let moves = lurd::read(line.text()).unwrap_or_default();
            lurd::replay(level, &moves).is_some_and(|end| level.is_solved(&end))
        };
        line.role == Role::Moves
            && lurd::length(line.text()).unwrap_or(line.raw.len()) <= LONGEST_WORD
            && (!self.board_above || !level_above.is_some_and(solves))
    }
}

/// Whether the line is like `12`, `; 12` or `Level 12`.
fn is_numbered(line: &Line<'_>) -> bool {
    let words = line.words();
    let word = words.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let name = word.trim_end_matches([' ', '#']);
    word.len() < words.len() && (name.is_empty() || name.eq_ignore_ascii_case("level"))
}

fn is_label(line: &Line<'_>) -> bool {
    line.could_be_title() && (line.text().trim_start().starts_with(';') || is_numbered(line))
}

fn quoted_name<'a>(line: &Line<'a>) -> Option<&'a str> {
    ['\'', '"'].iter().find_map(|&quote| line.words().strip_prefix(quote)?.strip_suffix(quote))
}

/// A `Title:` line beats a name above the board, which beats a label that hangs below it.
fn level_caption<'a>(
    mut lead: Vec<Line<'a>>,
    below: &[Line<'a>],
    hidden: impl Iterator<Item = &'a Line<'a>>,
) -> Caption {
    let mut below = below.to_vec();
    let mut name = None;
    if !has_title(&lead) && !has_title(&below) {
        if let Some(index) = lead.iter().skip(1).position(|line| quoted_name(line).is_some()) {
            name = quoted_name(&lead.remove(index + 1));
        } else if !lead.is_empty() {
            name = Some(lead.remove(0).words());
        }
        if name.is_none_or(str::is_empty) && below.first().is_some_and(is_label) {
            name = Some(below.remove(0).words());
        }
    }
    lead.retain(|line| !line.words().is_empty());
    lead.extend(hidden.copied().chain(below));
    let caption = Caption::from_lines(lead, &["title"]);
    Caption { title: caption.title.or_else(|| reading::title(name?)), ..caption }
}

/// Splits what follows a board into its notes and its move lists.
fn split_lists<'a, 'b>(lines: &'b [Line<'a>]) -> (&'b [Line<'a>], Vec<MoveList>) {
    let (mut level_notes, mut lists, mut rest) = (None, Vec::<MoveList>::new(), lines);
    loop {
        let start = rest.iter().position(|line| line.role == Role::Moves);
        let (above, from_list) = rest.split_at(start.unwrap_or(rest.len()));
        let inline = from_list.first().and_then(Line::heading_and_moves);
        let heading = (start.is_some() && inline.is_none()).then(|| heading_in(above)).flatten();
        let notes = &above[..heading.unwrap_or(above.len())];
        match lists.last_mut() {
            Some(list) => list.notes = caption::notes(notes),
            None => level_notes = Some(notes),
        }
        let Some((first, others)) = from_list.split_first() else {
            return (level_notes.unwrap_or_default(), lists);
        };
        let continues =
            |line: &&Line<'_>| line.role == Role::Moves && line.heading_and_moves().is_none();
        let (others, after) = others.split_at(others.iter().take_while(continues).count());
        let (heading, first) = inline
            .unwrap_or_else(|| (heading.map_or("", |index| above[index].words()), first.text()));
        let text = [first].into_iter().chain(others.iter().map(Line::text)).map(str::trim);
        let marked = after.first().and_then(marked_title);
        let (heading, text) =
            (reading::title(marked.unwrap_or(heading)), caption::tidy_notes(text));
        lists.push(MoveList { heading, text, notes: String::new() });
        rest = &after[usize::from(marked.is_some())..];
    }
}

fn marked_title<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.raw.strip_prefix(TITLE_MARK).filter(|title| title.is_empty() || title.starts_with(' '))
}

/// A heading touches its list, stands alone, or says what it is.
fn heading_in(above: &[Line<'_>]) -> Option<usize> {
    let index = above.iter().rposition(|line| line.role != Role::Blank)?;
    let is_heading = index + 1 == above.len()
        || above[..index].last().is_some_and(|line| line.role == Role::Blank)
        || lines::is_solution_heading(above[index].words());
    (is_heading && above[index].could_be_title()).then_some(index)
}
