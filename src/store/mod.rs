//! Reading and writing users' files. [`Destination::write`] is the one function that writes over
//! such a file, for every command and menu item.

mod backup;
mod content;
mod destination;
pub(crate) mod file;
pub(crate) mod library_files;
mod lock;
mod target;
#[cfg(test)]
mod tests;

pub(crate) use content::{BOARD_COLUMNS, Content, LEVEL_COLUMNS};
pub(crate) use destination::{Destination, Written};
pub use file::FileError;
