//! Sokoban collections as text (`.sok`, `.xsb`, `.txt`) and as SLC XML. Works on decoded text.
//!
//! Text is read in three passes: `lines` says what each line is, `boards` turns each run of
//! rows into a level, and `text` shares out the words between the boards. A dialect is a row of
//! `alphabet`, or a function in `wrapping` or `converted`.

mod alphabet;
mod boards;
mod caption;
pub(crate) mod converted;
mod lines;
mod picture;
pub(super) mod run_length;
pub(crate) mod slc;
pub(crate) mod text;
mod wrapping;
pub(crate) mod write;

pub(crate) use alphabet::Alphabet;
pub(crate) use caption::Caption;
pub use picture::Invalid;

use super::Level;

/// A whole file.
#[derive(Debug, Default)]
pub(crate) struct LevelFile {
    pub caption: Caption,
    pub records: Vec<LevelRecord>,
    /// The known alphabet in which it was read, the usual one having failed.
    pub guess: Option<Alphabet>,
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
