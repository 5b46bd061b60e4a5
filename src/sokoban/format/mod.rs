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
pub(super) mod run_length;
mod separators;
pub(crate) mod slc;
pub(crate) mod text;
pub(crate) mod write;

pub(crate) use alphabet::Alphabet;
pub(crate) use caption::Caption;
pub(crate) use lines::is_solution_heading;
pub use picture::Invalid;
pub(crate) use record::{LevelFile, LevelRecord, MoveList};
