//! The open collection, and what has been learnt about each of its puzzles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::SearchSummary;
use crate::collection::{Collection, Entry, FileError, Origin, ScoredSolution, SolutionSet, file};
use crate::puzzle::{Kind, Move, Puzzle};
use crate::reading::{counted, one_line};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum DocumentSource {
    File(PathBuf),
    Sample,
    /// Pasted, generated or fetched.
    Elsewhere,
}

#[derive(Debug)]
pub(crate) struct Document {
    name: String,
    source: DocumentSource,
    collection: Collection,
    /// One for each of the collection's entries.
    findings: Vec<Findings>,
    edition: u64,
}

/// What is known about one puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub solutions: SolutionSet,
    /// How the latest search ended.
    pub summary: Option<SearchSummary>,
    /// Whether a search from the start proved that there is no solution.
    pub is_unsolvable: bool,
    /// The latest line of play, once it has left the board.
    pub played: Vec<Move>,
}

impl Findings {
    pub fn is_solved(&self) -> bool {
        self.solutions.all().iter().any(ScoredSolution::solves)
    }

    fn unsaved(&self) -> impl Iterator<Item = &ScoredSolution> {
        self.solutions.all().iter().filter(|solution| !solution.is_saved)
    }
}

pub(super) fn file_name(path: &Path) -> String {
    one_line(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

impl Document {
    pub(super) fn new(
        name: impl Into<String>,
        source: DocumentSource,
        collection: Collection,
    ) -> Self {
        static NEXT_EDITION: AtomicU64 = AtomicU64::new(1);
        let stored = collection.entries.iter().map(SolutionSet::stored_in);
        let findings =
            stored.map(|solutions| Findings { solutions, ..Findings::default() }).collect();
        let edition = NEXT_EDITION.fetch_add(1, Relaxed);
        Self { name: name.into(), source, collection, findings, edition }
    }

    /// Differs between any two documents, so that a panel can tell when its own notes are stale.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub(super) fn from_file(path: &Path, collection: Collection) -> Self {
        Self::new(file_name(path), DocumentSource::File(path.to_owned()), collection)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The collection's own title, or else its name.
    pub fn heading(&self) -> &str {
        self.collection.title.as_deref().unwrap_or(&self.name)
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            DocumentSource::File(path) => Some(path),
            DocumentSource::Sample | DocumentSource::Elsewhere => None,
        }
    }

    /// The path, if it can be saved over and keeps the file's format.
    pub fn path_to_save_over(&self) -> Option<&Path> {
        let is_xml = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            extension.eq_ignore_ascii_case("slc") || extension.eq_ignore_ascii_case("xml")
        };
        self.path().filter(|path| {
            self.kind().game().has_collections && !is_xml(path) && file::is_replaceable(path)
        })
    }

    pub(super) fn is_sample(&self) -> bool {
        self.source == DocumentSource::Sample
    }

    pub fn kind(&self) -> Kind {
        self.collection.kind()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.collection.entries
    }

    pub(super) fn puzzle(&self, index: usize) -> Option<&Puzzle> {
        self.entries().get(index)?.puzzle.as_ref().ok()
    }

    /// The place of `puzzle` in the collection; of several, `usual` if it is one.
    pub(super) fn place_of(&self, puzzle: &Puzzle, usual: usize) -> Option<usize> {
        let mut places = [usual].into_iter().chain(0..self.findings.len());
        places.find(|&index| self.puzzle(index) == Some(puzzle))
    }

    pub fn title(&self, index: usize) -> String {
        match &self.entries()[index].title {
            // A bare number is the level's label in its file.
            Some(title) if title.chars().all(|symbol| symbol.is_ascii_digit()) => {
                format!("Level {title}")
            }
            Some(title) => title.clone(),
            None if self.entries().len() == 1 => self.heading().to_owned(),
            None => format!("Level {}", index + 1),
        }
    }

    pub fn author(&self, index: usize) -> Option<&str> {
        self.collection.author_of(&self.entries()[index])
    }

    /// What is odd about the file, the entry, or the move lists stored with it.
    pub(super) fn warnings(&self, index: usize) -> Vec<String> {
        let entry = &self.entries()[index];
        let unread = entry.solutions.iter().filter_map(|stored| stored.moves().err());
        let unread = unread.map(|error| format!("a stored solution cannot be shown: {error}"));
        self.collection.warnings.iter().chain(&entry.warnings).cloned().chain(unread).collect()
    }

    pub fn findings(&self, index: usize) -> &Findings {
        &self.findings[index]
    }

    pub(super) fn findings_mut(&mut self, index: usize) -> &mut Findings {
        &mut self.findings[index]
    }

    pub fn solved_count(&self) -> usize {
        self.findings.iter().filter(|findings| findings.is_solved()).count()
    }

    /// How many solutions closing would lose. What the solver finds unasked in a sample is no loss.
    pub fn unsaved_count(&self) -> usize {
        let unsaved = self.findings.iter().flat_map(Findings::unsaved);
        unsaved.filter(|solution| !(solution.is_unasked && self.is_sample())).count()
    }

    /// "1 unsaved solution", in the game's own word.
    pub fn unsaved_text(&self, count: usize) -> String {
        counted(count, &self.kind().game().reword("unsaved solution"))
    }

    /// Writes the collection with the solutions that its format holds, and takes `path` as its own.
    pub(super) fn save(&mut self, path: &Path) -> Result<(), FileError> {
        let mut collection = self.collection.clone();
        for (entry, findings) in collection.entries.iter_mut().zip(&self.findings) {
            findings.solutions.store_in(entry);
        }
        collection.save(path)?;
        let holds_all = self.kind().game().has_collections;
        for Findings { solutions, .. } in &mut self.findings {
            let best = solutions.best().map(|best| best.id);
            solutions.mark_saved(|solution| holds_all || Some(solution.id) == best);
        }
        (self.name, self.source) = (file_name(path), DocumentSource::File(path.to_owned()));
        self.collection = collection;
        Ok(())
    }

    /// Copies what `old` knows about the puzzles that are still here. Returns how many unsaved
    /// solutions, of those that the user asked for, have no puzzle left.
    pub(super) fn inherit(&mut self, old: &Self) -> usize {
        let puzzles = self.collection.entries.iter().enumerate();
        let places: HashMap<_, _> = puzzles
            .filter_map(|(index, entry)| Some((entry.puzzle.as_ref().ok()?, index)))
            .collect();
        let mut orphans = 0;
        for (index, known) in old.findings.iter().enumerate() {
            // A board may occur twice, and then each copy keeps its own solutions.
            let place = old.puzzle(index).and_then(|puzzle| match self.puzzle(index) {
                Some(here) if here == puzzle => Some(index),
                _ => places.get(puzzle).copied(),
            });
            let Some(place) = place else {
                orphans += known.unsaved().filter(|solution| !solution.is_unasked).count();
                continue;
            };
            let findings = &mut self.findings[place];
            for solution in known.solutions.all().iter().filter(|old| old.origin != Origin::Stored)
            {
                // If the new file has it, its twin is saved; if not, no file may have it now.
                let is_saved = matches!(solution.origin, Origin::File(_));
                findings.solutions.keep(ScoredSolution { is_saved, ..solution.clone() });
            }
            findings.summary.clone_from(&known.summary);
            findings.played.clone_from(&known.played);
            findings.is_unsolvable = known.is_unsolvable;
        }
        orphans
    }
}
