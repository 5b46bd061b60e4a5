//! Sokoban collections as text (`.sok`, `.xsb`, `.txt`), SLC XML, JSON, program source and lists of
//! coordinates, and the moves that solvers print. Works on decoded text.
//!
//! Each reader finds the rows of its boards, and `levels` turns those into levels. For text,
//! `lines` first says what each line is, and `text` then shares out the words between the boards.

mod alphabet;
mod caption;
pub(crate) mod coordinates;
mod embedded;
pub(crate) mod hosts;
mod inference;
pub(crate) mod json;
mod legend;
mod levels;
mod lines;
pub(crate) mod output;
mod picture;
mod record;
mod separators;
pub(crate) mod slc;
mod source;
mod spelling;
pub(crate) mod text;
pub mod write;

pub use alphabet::{Alphabet, AlphabetError};
pub use caption::Caption;
pub use lines::is_solution_heading;
pub use picture::{Invalid, InvalidReason};
pub(crate) use record::{LevelFile, LevelRecord, MoveList};
pub(crate) use spelling::Misspelt;
