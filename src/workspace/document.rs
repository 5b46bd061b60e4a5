//! The open collection, and what has been learnt about each of its puzzles.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Findings, SearchSummary};
use crate::collection::{Collection, Entry};
use crate::language::{counted, translate};
use crate::library::{Change, PuzzleChange, Record, Standing, home_collection};
use crate::puzzle::{Canonical, Puzzle};
use crate::store::{Destination, file};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DocumentSource {
    File(PathBuf),
    /// By its name.
    Sample(String),
    Library,
    /// Pasted, generated or fetched, and what it is called.
    Text(String),
    /// Made in the window, and kept by the library under this number until it is saved.
    Unsaved(usize),
}

#[derive(Debug)]
pub(crate) struct Document {
    name: String,
    source: DocumentSource,
    /// Whether the collection has changes that no file holds.
    pub is_revised: bool,
    /// Where it was last saved.
    pub(super) destination: Option<Destination>,
    pub(super) read_at: SystemTime,
    /// The collection before each change, and the entry that was on the board.
    pub(super) earlier: Vec<(Arc<Collection>, usize)>,
    collection: Arc<Collection>,
    /// One for each of the collection's entries.
    statuses: Vec<LevelStatus>,
    /// Only of the entries that are in use, or that the library is behind with.
    findings: BTreeMap<usize, Findings>,
    identity: u64,
    revision: u64,
}

/// What the window remembers of every entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct LevelStatus {
    pub standing: Standing,
    /// How the latest search ended.
    pub summary: Option<SearchSummary>,
    /// Whether a search from the start proved that there is no solution.
    pub is_unsolvable: bool,
    /// Whether the standing comes from its findings, and so is newer than a survey's.
    is_firsthand: bool,
}

fn next_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl DocumentSource {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => file::name(path),
            Self::Sample(name) | Self::Text(name) => translate(name).to_owned(),
            Self::Library => tr!("Library").to_owned(),
            Self::Unsaved(number) => tr!("Untitled {number}", number),
        }
    }

    pub(super) fn absolute(&self) -> Self {
        match self {
            Self::File(path) => Self::File(std::path::absolute(path).unwrap_or(path.clone())),
            source => source.clone(),
        }
    }

    /// What the library knows it by. None for a path that is not Unicode.
    pub(super) fn key(&self) -> Option<String> {
        serde_json::to_string(&self.absolute()).ok()
    }
}

impl Document {
    pub(super) fn new(source: DocumentSource, collection: Collection) -> Self {
        Self {
            name: source.name(),
            source,
            is_revised: false,
            read_at: SystemTime::now(),
            destination: None,
            earlier: Vec::new(),
            statuses: vec![LevelStatus::default(); collection.entries.len()],
            collection: Arc::new(collection),
            findings: BTreeMap::new(),
            identity: next_number(),
            revision: next_number(),
        }
    }

    pub(super) fn revised(source: DocumentSource, collection: Collection) -> Self {
        Self { is_revised: true, ..Self::new(source, collection) }
    }

    pub fn can_undo_revision(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Differs between any two documents, but not when a file is read again.
    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// Changes whenever an entry or its standing does, so that a panel can tell what is stale.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The collection's own title, or else its name.
    pub fn heading(&self) -> &str {
        self.collection.title.as_deref().unwrap_or(&self.name)
    }

    pub fn source(&self) -> &DocumentSource {
        &self.source
    }

    pub fn path(&self) -> Option<&Path> {
        let DocumentSource::File(path) = &self.source else { return None };
        Some(path)
    }

    /// The path, if it can be saved over and keeps the file's format.
    pub fn path_to_save_over(&self) -> Option<&Path> {
        let keeps_format = !self.collection.is_foreign && !self.collection.is_lone_board();
        self.path().filter(|path| keeps_format && file::is_replaceable(path))
    }

    pub fn collection(&self) -> &Arc<Collection> {
        &self.collection
    }

    pub fn entries(&self) -> &[Entry] {
        &self.collection.entries
    }

    pub fn puzzle(&self, index: usize) -> Option<&Puzzle> {
        self.entries().get(index)?.puzzle.as_ref().ok()
    }

    /// The place of a puzzle that `fits`; of several, `usual` if it is one.
    pub(super) fn place_of(&self, usual: usize, fits: impl Fn(&Puzzle) -> bool) -> Option<usize> {
        let mut places = [usual].into_iter().chain(0..self.statuses.len());
        places.find(|&index| self.puzzle(index).is_some_and(&fits))
    }

    pub fn title(&self, index: usize) -> String {
        match &self.entries()[index].title {
            // A bare number is the level's label in its collection.
            Some(title) if title.chars().all(|symbol| symbol.is_ascii_digit()) => {
                format!("{} {title}", self.home_collection(index).unwrap_or(tr!("Level")))
            }
            Some(title) => title.clone(),
            None if self.entries().len() == 1 => self.heading().to_owned(),
            None => tr!("Level {number}", number = index + 1),
        }
    }

    /// Where an entry of the library, or of an export of it, came from.
    pub fn home_collection(&self, index: usize) -> Option<&str> {
        home_collection(&self.entries()[index].notes)
    }

    pub fn author(&self, index: usize) -> Option<&str> {
        self.collection.author_of(&self.entries()[index])
    }

    /// What is odd about the file, the entry, or the move lists stored with it.
    pub(super) fn warnings(&self, index: usize) -> Vec<String> {
        let entry = &self.entries()[index];
        let unread = entry.solutions.iter().filter_map(|stored| stored.moves().err());
        let unread = unread.map(|error| tr!("a stored solution cannot be shown: {error}", error));
        self.collection.warnings.iter().chain(&entry.warnings).cloned().chain(unread).collect()
    }

    pub fn status(&self, index: usize) -> &LevelStatus {
        &self.statuses[index]
    }

    pub(super) fn status_mut(&mut self, index: usize) -> &mut LevelStatus {
        &mut self.statuses[index]
    }

    pub fn count(&self, counts: impl Fn(Standing) -> bool) -> usize {
        self.statuses.iter().filter(|status| counts(status.standing)).count()
    }

    pub(super) fn take_standings(&mut self, standings: Vec<(usize, Standing)>) {
        for (index, standing) in standings {
            let status = &mut self.statuses[index];
            status.standing = if status.is_firsthand { status.standing } else { standing };
        }
        self.revision = next_number();
    }

    fn update_standing(&mut self, index: usize) {
        let (status, standing) =
            (&mut self.statuses[index], self.findings[&index].record().standing());
        status.is_firsthand = true;
        if std::mem::replace(&mut status.standing, standing) != standing {
            self.revision = next_number();
        }
    }

    /// The findings, if they are at hand.
    pub(super) fn findings(&self, index: usize) -> Option<&Findings> {
        self.findings.get(&index)
    }

    /// The findings of a valid entry. If they are not at hand, they are what `look_up` finds in the
    /// library and what the file holds.
    pub(super) fn load(
        &mut self,
        index: usize,
        look_up: impl FnOnce(&Canonical) -> Option<Record>,
    ) -> Option<&mut Findings> {
        if let Slot::Vacant(slot) = self.findings.entry(index) {
            let entry = self.collection.entries.get(index)?;
            let puzzle = Canonical::of(entry.puzzle.as_ref().ok()?);
            let record = look_up(&puzzle).unwrap_or_default();
            slot.insert(Findings::new(puzzle, record)).take_in(entry.scored(Some(&self.name)));
            self.update_standing(index);
        }
        self.findings.get_mut(&index)
    }

    /// Takes in what `look_up` finds in the library now, and leaves the other entries to a survey.
    pub(super) fn refresh(&mut self, mut look_up: impl FnMut(&Canonical) -> Option<Record>) {
        self.statuses.iter_mut().for_each(|status| status.is_firsthand = false);
        for index in self.findings.keys().copied().collect::<Vec<_>>() {
            self.findings.entry(index).and_modify(|findings| {
                look_up(findings.canonical()).into_iter().for_each(|it| findings.refresh(it));
            });
            self.update_standing(index);
        }
    }

    /// What the library has yet to hear of.
    pub(super) fn take_changes(&mut self) -> Vec<Change> {
        let mut changes = Vec::new();
        for (&index, findings) in self.findings.iter_mut().filter(|(_, it)| it.has_news()) {
            let puzzle = Arc::clone(findings.canonical());
            let mut change = PuzzleChange::new(puzzle, &self.collection, index, &self.name);
            findings.report(&mut change);
            changes.push((index, change));
        }
        changes.iter().for_each(|&(index, _)| self.update_standing(index));
        changes.into_iter().map(|(_, change)| Change::Puzzle(change)).collect()
    }

    /// The library holds every change, so the findings that are not `in_use` can be read again.
    pub(super) fn release_all_but(&mut self, in_use: &[Option<usize>]) {
        self.mark_saved();
        self.findings.retain(|&index, _| in_use.contains(&Some(index)));
    }

    fn mark_saved(&mut self) {
        self.findings.values_mut().for_each(|findings| findings.mark_saved(|_| true));
    }

    pub(super) fn unsaved_count(&self) -> usize {
        self.findings.values().map(Findings::unsaved_count).sum::<usize>()
            + usize::from(self.is_revised)
    }

    /// "1 unsaved solution", in the game's own word.
    pub fn unsaved_text(&self, count: usize) -> String {
        let text =
            counted(count, if self.is_revised { "unsaved change" } else { "unsaved solution" });
        self.collection.kind().game().reword(&text)
    }

    /// Takes note that `collection`, with all that is known, has been written to `path`.
    pub(super) fn saved_as(&mut self, path: &Path, collection: Collection) {
        self.source = DocumentSource::File(path.to_owned());
        (self.name, self.is_revised) = (self.source.name(), false);
        (self.collection, self.read_at) =
            (Arc::new(Collection { is_foreign: false, ..collection }), SystemTime::now());
        self.mark_saved();
    }

    /// Where the entry at `index` of `old` is now. A board may occur twice, and then each copy
    /// keeps its place.
    fn new_place(&self, old: &Self, index: usize) -> Option<usize> {
        old.puzzle(index).and_then(|puzzle| self.place_of(index, |here| here == puzzle))
    }

    /// How many unsaved solutions of `old` have no puzzle here.
    pub(super) fn orphans_of(&self, old: &Self) -> usize {
        let unsaved = old.findings.iter().filter(|(_, findings)| findings.unsaved_count() > 0);
        let orphans = unsaved.filter(|&(&index, _)| self.new_place(old, index).is_none());
        orphans.map(|(_, findings)| findings.unsaved_count()).sum()
    }

    /// Takes over what `old`, an earlier reading of the same file, knows about the puzzles here.
    pub(super) fn inherit(&mut self, mut old: Self) {
        (self.identity, self.earlier) = (old.identity, std::mem::take(&mut old.earlier));
        for (index, status) in old.statuses.iter().enumerate().filter(|it| it.1.summary.is_some()) {
            if let Some(place) = self.new_place(&old, index) {
                self.statuses[place] = LevelStatus { is_firsthand: false, ..status.clone() };
            }
        }
        for (index, mut findings) in std::mem::take(&mut old.findings) {
            if let Some(place) = self.new_place(&old, index) {
                findings.take_in(self.entries()[place].scored(Some(&self.name)));
                self.findings.insert(place, findings);
                self.update_standing(place);
            }
        }
    }
}
