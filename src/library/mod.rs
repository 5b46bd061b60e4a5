//! Everything that a user has solved or is solving, in one SQLite file. It knows a puzzle by its
//! canonical key, and gives each copy of it moves that fit. Several programs may use it at once.

mod database;
mod export;
mod import;
mod lookup;
mod record;
mod rows;
#[cfg(test)]
mod tests;
mod update;
mod zip;

pub(crate) use database::Library;
pub(crate) use import::{Import, Report};
pub(crate) use lookup::across_copies;
pub(crate) use record::{GameInProgress, Record, RecordSummary};
pub(crate) use rows::SolutionEdit;
pub(crate) use update::{Change, PuzzleChange, home_collection};
pub(crate) use zip::is_zip;
