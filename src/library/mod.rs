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
pub(crate) use import::Import;
pub(crate) use record::{GameInProgress, Record};
pub(crate) use rows::SolutionEdit;
pub(crate) use update::{Change, PuzzleChange};
pub(crate) use {
    import::Report, lookup::across_copies, record::RecordSummary, update::home_collection,
    zip::is_zip,
};
