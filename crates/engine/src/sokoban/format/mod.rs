//! Sokoban collections as text (`.sok`, `.xsb`, `.txt`), SLC XML, JSON and lists of coordinates.
//! Works on decoded text.
//!
//! Each reader finds the rows of its boards, and `levels` turns those into levels. For text,
//! `lines` first says what each line is, and `text` then shares out the words between the boards.

mod alphabet;
mod caption;
pub(crate) mod coordinates;
pub(crate) mod json;
mod levels;
mod lines;
mod picture;
mod record;
mod separators;
pub(crate) mod slc;
pub(crate) mod text;
pub mod write;

pub use alphabet::{Alphabet, AlphabetError};
pub use caption::Caption;
pub use lines::is_solution_heading;
pub use picture::{Invalid, InvalidReason};
pub(crate) use record::{LevelFile, LevelRecord, MoveList};
