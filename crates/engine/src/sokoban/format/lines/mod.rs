//! Splits text into lines and gives each a role: a row of a board, moves, or the words around them.

mod banners;
mod boards;
mod foreign;
mod line;
mod moves;
mod numbering;
mod rules;
mod shape;

use std::ops::Range;

pub(super) use line::{Line, NOTE_MARK, NOTES_END, Role, TITLE_MARK};
pub use moves::is_solution_heading;
pub(super) use moves::{heading_and_moves, is_bare_heading};
pub(super) use rules::MAX_NAME_LENGTH;

use super::alphabet::Alphabet;
use crate::reading::ReadError;

/// A text's lines, and where the boards are among them.
pub(super) struct Layout<'a> {
    pub lines: Vec<Line<'a>>,
    pub boards: Vec<Range<usize>>,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Result<Self, ReadError> {
        Self::in_symbols(text, None)
    }

    /// A board in the given `symbols` is never mistaken for a banner.
    pub fn in_symbols(text: &'a str, symbols: Option<Alphabet>) -> Result<Self, ReadError> {
        let mut lines = line::split(text)?;
        line::mark_comments(&mut lines);
        banners::mark_tables(&mut lines);
        banners::mark_banner_edges(&mut lines, symbols);
        numbering::mark_numbered_rows(&mut lines, symbols);
        let boards = boards::mark_boards(&mut lines, symbols)?;
        moves::mark_moves(&mut lines);
        rules::mark_rules(&mut lines);
        Ok(Self { lines, boards })
    }

    /// The rows of each board, with their line numbers.
    pub fn rows(&self) -> impl Iterator<Item = Vec<(&'a str, usize)>> {
        self.boards.iter().map(|board| {
            let rows = self.lines[board.clone()].iter().filter(|line| line.role == Role::Row);
            rows.map(|line| (line.text(), line.number as usize)).collect()
        })
    }
}
