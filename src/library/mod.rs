//! Everything that a user has collected, solved or is solving, in one SQLite file. Collections own
//! the words and the order of levels. Puzzles own the moves: the library knows a puzzle by its
//! canonical key, and gives each copy of it moves that fit. Several programs may use it at once.

mod bundle;
mod collections;
mod database;
mod export;
mod filing;
mod import;
mod levels;
mod lookup;
mod migration;
mod progress;
mod record;
mod reverse;
mod rows;
mod schema;
mod search;
mod shelf;
#[cfg(test)]
mod tests;
mod update;
mod zip;

pub(crate) use collections::CollectionId;
pub(crate) use database::Library;
pub(crate) use export::Selection;
pub(crate) use filing::{name_of_file, origin_of_file};
pub(crate) use import::{Import, Report};
pub(crate) use lookup::across_copies;
pub(crate) use record::{GameInProgress, Record, RecordSummary};
pub(crate) use reverse::ReverseSnapshot;
pub(crate) use rows::SolutionEdit;
pub(crate) use search::{Found, SearchWords};
pub(crate) use shelf::{CollectionSummary, natural_key};
pub(crate) use update::{Change, PuzzleChange};
pub(crate) use zip::is_zip;
