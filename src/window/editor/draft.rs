//! A draft of either game, and the version of it that Undo brings back.

use engine::rotation::{self, Board};
use engine::sokoban::design::{Area, Draft, Point};
use engine::{Entry, Puzzle};

/// Each step that can be undone holds a whole draft, so the largest levels are left out.
pub const MAX_SIDE: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum AnyDraft {
    Level(Draft),
    /// Swapping and turning keep a board valid.
    Board(Board),
}

impl Default for AnyDraft {
    fn default() -> Self {
        Self::Level(Draft::default())
    }
}

impl AnyDraft {
    /// None if it is too large.
    pub fn of(entry: &Entry) -> Option<Self> {
        match &entry.puzzle {
            Ok(Puzzle::Rotation(board)) => Some(Self::Board(Board::clone(board))),
            _ => Self::level(&entry.picture()),
        }
    }

    /// None if it is too large.
    pub fn level(picture: &str) -> Option<Self> {
        let sides = picture.lines().map(|row| row.chars().count()).chain([picture.lines().count()]);
        (sides.max() <= Some(MAX_SIDE)).then(|| Self::Level(Draft::read(picture)))
    }

    /// Reads what [`picture`](Self::picture) has written.
    pub fn read(picture: &str) -> Self {
        match rotation::format::read_board(picture) {
            Ok(file) => Self::Board(file.board),
            Err(_) => Self::Level(Draft::read(picture)),
        }
    }

    pub fn picture(&self) -> String {
        match self {
            Self::Level(draft) => draft.rows(draft.bounds()).join("\n"),
            Self::Board(board) => rotation::format::write_board(board, 0, None),
        }
    }

    pub fn bounds(&self) -> Area {
        match self {
            Self::Level(draft) => draft.bounds(),
            Self::Board(board) => {
                let last = board.size() as i32 - 1;
                Area::default().including(Point::new(last, last))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Selection {
    pub area: Area,
    /// The squares that it covers since it was moved. They come back when it moves on.
    pub beneath: Draft,
}

impl From<Area> for Selection {
    fn from(area: Area) -> Self {
        Self { area, beneath: Draft::default() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Version {
    pub draft: AnyDraft,
    pub selection: Option<Selection>,
    pub title: String,
    /// With none, a level that the draft replaces keeps its own.
    pub author: Option<String>,
    /// The picture of the entry that the draft began as.
    pub original: Option<String>,
    /// Whether its title or its author has been changed.
    pub is_retitled: bool,
    /// Each new draft gets the next number, and all versions of one draft share it.
    pub number: usize,
}

impl Version {
    pub fn new(draft: AnyDraft) -> Self {
        Self { draft, ..Self::default() }
    }

    /// Whether it is neither blank nor just as a collection has it.
    pub fn holds_work(&self) -> bool {
        self.is_retitled
            || self.draft.picture()
                != AnyDraft::read(self.original.as_deref().unwrap_or("")).picture()
    }
}
