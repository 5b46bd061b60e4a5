//! Finds the runs of lines that are boards, sound or broken.

use std::ops::Range;

use super::line::{Line, Role, texts};
use super::shape::{Shape, is_bottom, shape};
use super::{banners, foreign};
use crate::reading::{Limit, ReadError};
use crate::sokoban::format::alphabet::{Alphabet, is_piece};

/// Marks the rows of every board, and returns the boards in order.
pub(super) fn mark_boards(
    lines: &mut [Line<'_>],
    symbols: Option<Alphabet>,
) -> Result<Vec<Range<usize>>, ReadError> {
    let mut shapes: Vec<Shape> = lines.iter().map(shape).collect();
    let (mut boards, mut next) = (mark_foreign_boards(lines, &mut shapes, symbols), 0);
    while let Some(offset) = shapes[next..].iter().position(|&shape| shape != Shape::Other) {
        let start = next + offset;
        next = end_of_run(lines, &shapes, start);
        let is_solid = |&index: &usize| {
            matches!(shapes[index], Shape::Walled | Shape::Ornament | Shape::Foreign)
        };
        let is_solid_or_damaged =
            |index: &usize| is_solid(index) || shapes[*index] == Shape::Damaged;
        let extent = |belongs: &dyn Fn(&usize) -> bool| {
            let rows = (start..next).find(belongs)?..=(start..next).rfind(belongs)?;
            let has = |shape: Shape| shapes[rows.clone()].contains(&shape);
            (has(Shape::Foreign) || has(Shape::Walled) && is_board(&lines[rows.clone()], symbols))
                .then(|| rows.into_inner())
        };
        // A damaged top or bottom may be a title. It counts only if the board needs it.
        let Some((first, last)) = extent(&is_solid).or_else(|| extent(&is_solid_or_damaged)) else {
            continue;
        };
        for index in start..next {
            if lines[index].role == Role::Text && (first..=last).contains(&index) {
                lines[index].role = Role::Row;
            } else if shapes[index] == Shape::Empty {
                lines[index].role = Role::Ruler;
            }
        }
        boards.push(first..last + 1);
    }
    Limit::LEVELS.check(boards.len())?;
    boards.sort_by_key(|board| board.start);
    Ok(boards)
}

/// Marks and returns the boards whose wall is not `#`. A board with `#` walls and other symbols
/// inside only gets [`Shape::Foreign`], so that the caller joins it with the rows that touch it.
fn mark_foreign_boards(
    lines: &mut [Line<'_>],
    shapes: &mut [Shape],
    symbols: Option<Alphabet>,
) -> Vec<Range<usize>> {
    let (mut boards, mut start) = (Vec::new(), 0);
    while start < lines.len() {
        let usual = shapes[start..].iter().take_while(|&&shape| shape == Shape::Walled).count();
        let has_player = || texts(&lines[start..start + usual]).any(|row| row.contains('@'));
        let is_whole = || usual >= 3 && is_bottom(lines[start + usual - 1].text()) && has_player();
        let next = texts(&lines[start + usual..]).next();
        let goes_on = next.is_some_and(|next| usual == 0 || next.contains('#') && !is_whole());
        let found = goes_on.then(|| foreign::outline(texts(&lines[start..]))).flatten();
        let end = start + found.map_or(usual.max(1), |(_, height)| height);
        let rows = || texts(&lines[start..end]).collect::<Vec<_>>();
        match found.filter(|&(wall, _)| banners::is_level(&rows(), wall, symbols)) {
            Some(('#', height)) if height > usual => shapes[start..end].fill(Shape::Foreign),
            Some((wall, _))
                if wall != '#'
                    && !shapes[start..end].windows(2).any(|two| two == [Shape::Walled; 2]) =>
            {
                shapes[start..end].fill(Shape::Other);
                lines[start..end].iter_mut().for_each(|line| line.role = Role::Row);
                boards.push(start..end);
            }
            _ => {}
        }
        start = end;
    }
    boards
}

/// Where the rows from `start` on end. A `::` line among them is skipped, unless the rows above it
/// already look like a whole board.
fn end_of_run(lines: &[Line<'_>], shapes: &[Shape], start: usize) -> usize {
    let mut has_player = false;
    for (index, line) in lines.iter().enumerate().skip(start) {
        if shapes[index] != Shape::Other {
            has_player = has_player || line.text().contains(['@', '+', 'p', 'P']);
        } else if line.role != Role::Hidden || has_player && is_bottom(lines[index - 1].text()) {
            return index;
        }
    }
    lines.len()
}

/// Whether a `run` of lines with the usual walls is a board.
pub(super) fn is_board(run: &[Line<'_>], symbols: Option<Alphabet>) -> bool {
    let rows = || run.iter().filter(|line| line.role == Role::Text).map(Line::text);
    let height = |row: &str| match row.trim_end_matches('|').matches('|').count() {
        // A repeated group may hold any number of rows.
        breaks if breaks > 0 && row.contains('(') => 3,
        breaks => breaks + 1,
    };
    rows().take(3).map(height).sum::<usize>() >= 3
        && rows().any(|row| row.contains(is_piece))
        && banners::is_level(&rows().collect::<Vec<_>>(), '#', symbols)
}
