//! Reads a text collection. The hard part is the gap between two boards: its top belongs to the
//! level above, and its last lines, the *lead*, may name the level below.

use std::ops::Range;

use super::alphabet::Alphabet;
use super::caption::{self, COLLECTION_KEYS, Caption};
use super::levels::{self, check_total_moves};
use super::lines::{
    Layout, Line, MAX_NAME_LENGTH, Role, TITLE_MARK, heading_and_moves, is_bare_heading,
    is_solution_heading,
};
use super::picture::{Invalid, InvalidReason};
use super::record::{LevelFile, LevelRecord, MoveList};
use crate::reading::{self, ReadError};
use crate::sokoban::{Level, lurd};

/// Reads every board in `text`. With none, the file has no records.
pub fn read(text: &str, symbols: Option<Alphabet>) -> Result<LevelFile, ReadError> {
    let layout = Layout::in_symbols(text, symbols)?;
    if layout.boards.is_empty() {
        return Ok(LevelFile::default());
    }
    let boards: Vec<_> = layout.rows().collect();
    let (levels, fitting) = levels::judge_all(&boards, symbols)?;
    let (caption, words) = share_words(&layout, |index| levels[index].0.as_ref().ok());
    let other_game = caption.other_game();
    let mut records = Vec::with_capacity(boards.len());
    let levels = levels.into_iter().zip(boards);
    for (((mut level, warnings), rows), (caption, lists)) in levels.zip(words) {
        if let Some(reason) = caption.other_game().or(other_game).map(InvalidReason::OtherGame) {
            let picture = caption::tidy_notes(rows.iter().map(|row| row.0));
            level = Err(Invalid { reason, line: rows[0].1, picture });
        }
        records.push(LevelRecord { caption, level, lists, warnings });
    }
    check_total_moves(records.iter().flat_map(|record| &record.lists))?;
    Ok(LevelFile { caption, records, fitting, ..LevelFile::default() })
}

/// The caption of the collection, and the caption and move lists of each board. `level` gives the
/// level of a board, by which a short solution is told from a title.
pub(super) fn share_words<'a>(
    Layout { lines, boards }: &Layout<'_>,
    level: impl Fn(usize) -> Option<&'a Level>,
) -> (Caption, Vec<(Caption, Vec<MoveList>)>) {
    let gap = |index: usize| {
        let start = index.checked_sub(1).map_or(0, |above| boards[above].end);
        let end = boards.get(index).map_or(lines.len(), |below| below.start);
        Gap::new(&lines[start..end], index > 0, index < boards.len())
    };
    let gaps: Vec<_> = (0..=boards.len()).map(gap).collect();
    let style = Style::of(&gaps);
    let (header, mut lead) = gaps[0].split(style, false, None, gaps.get(1));
    let mut words = Vec::with_capacity(boards.len());
    for (index, board) in boards.iter().enumerate() {
        let (below, next_lead) =
            gaps[index + 1].split(style, !lead.is_empty(), level(index), gaps.get(index + 2));
        let (notes, lists) = split_lists(&below);
        let hidden = lines[board.clone()].iter().filter(|line| line.role == Role::Hidden);
        words.push((level_caption(lead, notes, hidden), lists));
        lead = next_lead;
    }
    (Caption::from_lines(header, &COLLECTION_KEYS), words)
}

/// Whether the end of `words` could be read as the title of a board below them. Unless they are the
/// file's header, they follow a board in a file whose `Title:` lines stand below their boards.
pub(super) fn could_lead(words: &str, is_header: bool) -> bool {
    let style = Style { keys_above: is_header, ..Style::default() };
    Layout::of(&format!("\n{words}\n\n")).is_ok_and(|layout| {
        Gap::new(&layout.lines, !is_header, true).lead_length(style, false, None) > 0
    })
}

/// Whether `text` would be read as moves and nothing else.
pub(crate) fn is_move_list(text: &str) -> bool {
    let is_moves = |line: &Line<'_>| line.role == Role::Moves;
    !text.is_empty() && Layout::of(text).is_ok_and(|layout| layout.lines.iter().all(is_moves))
}

/// The solution headings in `notes` that have no move list, each with the words that stand in its
/// place. `next_title` is the title of the list that follows the notes, if one does.
pub(crate) fn unreadable_lists(notes: &str, next_title: Option<&str>) -> Vec<MoveList> {
    let lines = Layout::of(notes).map(|layout| layout.lines).unwrap_or_default();
    let mut lists = Vec::new();
    let mut rest = &lines[..];
    while let [line, below @ ..] = rest {
        rest = below;
        let Some((heading, inline)) = announced_solution(line) else { continue };
        let first = below.iter().find(|line| line.role != Role::Blank && line.key().is_none());
        // `Solution`, a `Date:` line and then moves make one list.
        let heads_next = first.is_none()
            && next_title.is_some_and(|title| inline.is_empty() || !is_solution_heading(title));
        if !heads_next {
            let first = first.filter(|line| announced_solution(line).is_none());
            let text = if inline.is_empty() { first.map_or("", Line::words) } else { inline };
            let (heading, text) = (reading::title(heading), text.to_owned());
            lists.push(MoveList { heading, text, notes: String::new() });
        }
    }
    lists
}

/// The heading and what follows its colon, if the line says that a solution comes: `Solution 3/2`,
/// `Solution (Ada)` or `Solution: none`, but not `Solutions welcome` or `Solution: 97 pushes`.
fn announced_solution<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    let words =
        Some(line.words()).filter(|it| line.role == Role::Text && is_solution_heading(it))?;
    let (heading, inline) = words.split_once(':').unwrap_or((words, ""));
    let inline = inline.trim_start();
    (is_bare_heading(heading) && !inline.starts_with(|it: char| it.is_ascii_digit()))
        .then_some((heading, inline))
}

/// The lines between two boards, or between a board and an end of the file.
struct Gap<'a> {
    lines: &'a [Line<'a>],
    board_above: bool,
    board_below: bool,
    /// The last paragraph. It is empty if `Notes-End:` follows it.
    last: Range<usize>,
}

/// How one file places its words, judged from all its gaps.
#[derive(Clone, Copy, Default)]
struct Style {
    /// `Title:` lines stand above their boards.
    keys_above: bool,
    /// Text touches the bottom of the last board, so text that touches another belongs to it too.
    text_below: bool,
    /// Each of several boards has a lone line above it, and none follows the last.
    names_above: bool,
    /// Each board has a label that touches its bottom, and nothing else to name it.
    labels_below: bool,
}

impl Style {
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
    fn ends_with_remark(&self, style: Style, next: &Self) -> bool {
        let Some((line, title)) = self.lone_line().zip(next.title_above()) else { return false };
        let names_board = self.touches_below() || is_label(line) || line.words() == title;
        !(names_board || style.keys_above || style.names_above)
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

    /// Whether the last paragraph touches the board above, and not the one below.
    fn hangs_from_above(&self) -> bool {
        self.touches_above() && !self.touches_below()
    }

    /// The lines that belong to what is above, and the lead of the board below.
    fn split(
        &self,
        style: Style,
        above_has_lead: bool,
        level_above: Option<&Level>,
        next: Option<&Self>,
    ) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
        let length = match next {
            Some(next) if self.ends_with_remark(style, next) => 0,
            _ => self.lead_length(style, above_has_lead, level_above),
        };
        let mut rest = self.lines.to_vec();
        let lead = rest.drain(self.last.end - length..self.last.end);
        let lead = lead.map(|line| Line { role: Role::Text, ..line }).collect();
        (rest, lead)
    }

    /// How many lines at the end of the last paragraph belong to the board below.
    fn lead_length(&self, style: Style, above_has_lead: bool, level: Option<&Level>) -> usize {
        let paragraph = self.paragraph();
        let can_lead = self.board_below && !style.labels_below;
        let Some(last) = paragraph.last().filter(|_| can_lead) else { return 0 };
        let hangs = self.hangs_from_above();
        if let [line] = paragraph
            && (line.could_be_title() || self.is_word(line, level))
        {
            // A solution heading with no moves is a failed answer. `Solution 2` may be a title.
            let is_answer = announced_solution(line).is_some_and(|(heading, _)| {
                heading.contains('/') || !heading.ends_with(|it: char| it.is_ascii_digit())
            });
            if is_answer && self.board_above && !self.touches_below() {
                return 0;
            }
            return usize::from(!hangs || above_has_lead && !style.text_below);
        }
        // Only plain text can move: a lead never cuts into a comment block or a move list.
        let movable = paragraph.iter().rev().take_while(|line| line.role == Role::Text).count();
        let text = &paragraph[paragraph.len() - movable..];
        let mut titles = (0..movable).filter(|&index| text[index].setting("title").is_some());
        let is_labelled = text.first().is_some_and(is_label) && text.len() == paragraph.len();
        match titles.next_back() {
            _ if hangs || text.is_empty() => 0,
            Some(title) if style.keys_above => {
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
            && lurd::length(line.text()).unwrap_or(line.raw.len()) <= MAX_NAME_LENGTH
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
        let inline = from_list.first().and_then(heading_and_moves);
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
            |line: &&Line<'_>| line.role == Role::Moves && heading_and_moves(line).is_none();
        let (others, after) = others.split_at(others.iter().take_while(continues).count());
        let (heading, moves) = inline
            .unwrap_or_else(|| (heading.map_or("", |index| above[index].words()), first.text()));
        let others = others.iter().map(|line| line.in_lurd(line.text().trim()));
        let text: Vec<_> = [first.in_lurd(moves.trim())].into_iter().chain(others).collect();
        let marked = after.first().and_then(marked_title);
        let heading = reading::title(marked.unwrap_or(heading));
        let text = caption::tidy_notes(text.iter().flat_map(|it| it.lines()));
        lists.push(MoveList { heading, text, notes: String::new() });
        rest = &after[usize::from(marked.is_some())..];
    }
}

fn marked_title<'a>(line: &Line<'a>) -> Option<&'a str> {
    line.raw.strip_prefix(TITLE_MARK).filter(|title| title.is_empty() || title.starts_with(' '))
}

/// The heading of the list that follows `above`. It is the last line, if that touches the list,
/// stands alone, or starts with a word such as `Solution`.
fn heading_in(above: &[Line<'_>]) -> Option<usize> {
    let index = above.iter().rposition(|line| line.role != Role::Blank)?;
    let is_heading = index + 1 == above.len()
        || above[..index].last().is_some_and(|line| line.role == Role::Blank)
        || is_solution_heading(above[index].words());
    (is_heading && above[index].could_be_title()).then_some(index)
}
