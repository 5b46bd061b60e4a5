//! Giving the library's collections and solutions back as the content of a file.

use std::path::Path;

use engine::sokoban::format::is_solution_heading;
use engine::{Canonical, Collection, Entry, Message, Metric, Puzzle, ScoredSolution, SolutionSet};

use super::bundle::Bundle;
use super::collections::CollectionRow;
use super::{Library, Record, shelf};
use crate::store::{FileError, file};

/// Which move lists to export. The default is all of them. With either field set, only complete
/// solutions are exported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Selection {
    /// Only the solution with the fewest moves and the one with the fewest pushes.
    pub best: bool,
    /// Only the user's own, or with `best` the best of those.
    pub mine: bool,
}

impl Selection {
    fn choose(self, record: &Record) -> SolutionSet {
        let is_wanted = |list: &&ScoredSolution| list.solves() && (list.is_own() || !self.mine);
        let wanted = set_of(record.solutions.all().iter().filter(is_wanted));
        match self.best {
            true => set_of(
                [Metric::Moves, Metric::Pushes].into_iter().filter_map(|by| wanted.best(Some(by))),
            ),
            false => wanted,
        }
    }
}

fn set_of<'a>(solutions: impl Iterator<Item = &'a ScoredSolution>) -> SolutionSet {
    let mut set = SolutionSet::default();
    for solution in solutions {
        set.keep(solution.clone());
    }
    set
}

impl Library {
    /// Adds to each entry what is stored for its puzzle, with any game in progress as a snapshot.
    pub fn fill(&self, collection: &mut Collection) -> Result<(), FileError> {
        for entry in &mut collection.entries {
            let Ok(puzzle) = &entry.puzzle else { continue };
            let mut record = self.record(&Canonical::of(puzzle))?;
            if let Some(game) = record.game_as_snapshot(puzzle) {
                record.solutions.keep(game);
            }
            record.solutions.store_in(entry);
        }
        Ok(())
    }

    /// Leaves `entry` with the `selection` from its own move lists and the library's.
    fn select(&self, entry: &mut Entry, selection: Selection) -> Result<(), FileError> {
        let Ok(puzzle) = entry.puzzle.clone() else {
            entry.solutions.clear();
            return Ok(());
        };
        let mut record = self.record(&Canonical::of(&puzzle))?;
        record.take_in(entry.scored(None));
        entry.solutions.clear();
        selection.choose(&record).store_in(entry);
        let of_lists = entry.solutions.iter_mut().map(|list| &mut list.notes);
        for notes in of_lists.chain([&mut entry.notes]) {
            drop_false_headings(notes, &puzzle);
        }
        Ok(())
    }

    /// What a file at `path` should hold of `puzzles`, or else of the whole library with its
    /// collections. It comes with a warning if the format that suits that name has no place for
    /// some puzzles.
    pub fn export(
        &self,
        puzzles: Option<Collection>,
        path: &Path,
        selection: Selection,
    ) -> Result<(Collection, Option<Message>), FileError> {
        let lack = match puzzles {
            Some(_) => message!("the collection has no levels"),
            None => message!("the library is empty"),
        };
        let mut collection = puzzles.map_or_else(|| self.bundle().map(Bundle::pack), Ok)?;
        if collection.entries.is_empty() {
            return Err(FileError::new(self.path(), lack));
        } else if selection == Selection::default() {
            self.fill(&mut collection)?;
        } else {
            collection.entries.iter_mut().try_for_each(|entry| self.select(entry, selection))?;
        }
        let left_out = collection.choose_format(file::is_json(path));
        Ok((collection, left_out))
    }

    fn bundle(&self) -> Result<Bundle, FileError> {
        self.read(|connection| {
            let mut collections = Vec::new();
            for header in shelf::headers(connection)? {
                if let Some(row) = CollectionRow::with_id(connection, header.id)? {
                    collections.push((header.name, row.into_collection(connection)?));
                }
            }
            Ok(Bundle { collections, loose: shelf::puzzles_off_the_shelf(connection)? })
        })
    }
}

/// Takes out lines such as `Solution: none`, which whoever checks the file would count as wrong answers.
fn drop_false_headings(notes: &mut String, puzzle: &Puzzle) {
    let is_false_heading = |line: &str| {
        let alone = Entry { notes: line.to_owned(), ..Entry::new(puzzle.clone()) };
        is_solution_heading(line) && !alone.answers().is_empty()
    };
    *notes = notes.lines().filter(|line| !is_false_heading(line)).collect::<Vec<_>>().join("\n");
}
