//! Sokoban collections as text (`.sok`, `.xsb`, `.txt`) and as SLC XML. Works on decoded text.
//!
//! Text is read in three passes: `lines` says what each line is, `picture` turns each run of
//! rows into a level, and `text` shares out the words between the boards.

mod caption;
mod lines;
mod picture;
pub(super) mod run_length;
pub(crate) mod slc;
pub(crate) mod text;
pub(crate) mod write;

pub(crate) use caption::Caption;
pub use picture::Invalid;

use super::Level;

/// A whole file.
#[derive(Debug, Default)]
pub(crate) struct LevelFile {
    pub caption: Caption,
    pub records: Vec<LevelRecord>,
    pub warnings: Vec<String>,
}

/// One board and everything that the file says about it.
#[derive(Debug)]
pub(crate) struct LevelRecord {
    pub caption: Caption,
    pub level: Result<Level, Invalid>,
    pub lists: Vec<MoveList>,
    pub warnings: Vec<String>,
}

/// A stored solution or saved game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveList {
    pub heading: Option<String>,
    /// Its lines as written. They are expanded only when someone asks for the moves.
    pub text: String,
    pub notes: String,
}
