//! The collection that the shelf shows: how far each level is, their order, and which are chosen.

use std::collections::BTreeSet;

use engine::{Canonical, Collection, Entry};

use crate::library::{CollectionId, Library, RecordSummary, natural_key};
use crate::store::FileError;
use crate::window::session::{Document, DocumentSource};
use crate::window::widgets::table::Sort;

/// A collection as the library has it, with a summary for the place of each valid level.
pub struct Contents(Collection, Vec<(usize, RecordSummary)>);

impl Contents {
    pub fn read(library: &Library, &id: &CollectionId) -> Result<Option<Self>, FileError> {
        let Some(collection) = library.collection(id)? else { return Ok(None) };
        let mut summaries = Vec::new();
        for (index, entry) in collection.entries.iter().enumerate() {
            if let Ok(puzzle) = &entry.puzzle {
                summaries.push((index, library.summary(&Canonical::of(puzzle))?));
            }
        }
        Ok(Some(Self(collection, summaries)))
    }
}

/// The columns of the table of levels, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Number,
    Title,
    Author,
    Size,
    Moves,
    Pushes,
    Status,
}

impl Column {
    pub const ALL: [Self; 7] = {
        use Column::*;
        [Number, Title, Author, Size, Moves, Pushes, Status]
    };
}

/// A change to which levels are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Toggle(usize),
    /// All from the level that was picked last to this one, in the order in which they are shown.
    UpTo(usize),
    All,
    None,
}

pub struct ShownCollection {
    pub id: CollectionId,
    pub document: Document,
    sort: Sort,
    /// The places of the levels, sorted.
    order: Vec<usize>,
    chosen: BTreeSet<usize>,
    last_picked: Option<usize>,
}

impl ShownCollection {
    /// It keeps the sorting of the collection that was shown `before`, and its chosen levels if the
    /// levels are still the same.
    pub fn new(id: CollectionId, contents: Contents, before: Option<Self>) -> Self {
        let mut document = Document::new(DocumentSource::Collection(id), contents.0);
        document.take_summaries(contents.1);
        let sort = before.as_ref().map(|before| before.sort).unwrap_or_default();
        let same = before.filter(|it| it.id == id && it.document.entries() == document.entries());
        let (chosen, last_picked) = same.map(|it| (it.chosen, it.last_picked)).unwrap_or_default();
        let mut shown = Self { id, document, sort, order: Vec::new(), chosen, last_picked };
        shown.sort_by(sort);
        shown
    }

    pub fn sort(&self) -> Sort {
        self.sort
    }

    pub fn order(&self) -> &[usize] {
        &self.order
    }

    pub fn sort_by(&mut self, sort: Sort) {
        let document = &self.document;
        let summary = |at: usize| document.status(at).summary;
        let mut order: Vec<usize> = (0..document.entries().len()).collect();
        let rows = &mut order;
        match Column::ALL[sort.column] {
            Column::Number => sort.apply(rows, |&at| Some(at)),
            Column::Title => sort.apply(rows, |&at| Some(natural_key(&document.title(at)))),
            Column::Author => sort.apply(rows, |&at| document.author(at).map(natural_key)),
            Column::Size => sort.apply(rows, |&at| Some(document.puzzle(at)?.target())),
            Column::Moves => sort.apply(rows, |&at| summary(at).best),
            Column::Pushes => sort.apply(rows, |&at| Some(summary(at).best?.1)),
            Column::Status => sort.apply(rows, |&at| {
                document.puzzle(at).and(Some((summary(at).credit, summary(at).is_begun)))
            }),
        }
        (self.sort, self.order) = (sort, order);
    }

    /// The first level that nobody but a solver has solved.
    pub fn next_unsolved(&self) -> Option<usize> {
        (0..self.order.len()).find(|&index| {
            self.document.puzzle(index).is_some()
                && !self.document.status(index).summary.is_solved_by_hand()
        })
    }

    pub fn chosen_count(&self) -> usize {
        self.chosen.len()
    }

    pub fn has_chosen(&self) -> bool {
        !self.chosen.is_empty()
    }

    pub fn is_chosen(&self, index: usize) -> bool {
        self.chosen.contains(&index)
    }

    pub fn pick(&mut self, pick: Pick) {
        let row = |index: usize| self.order.iter().position(|&at| at == index);
        match pick {
            Pick::Toggle(index) if row(index).is_some() => {
                if !self.chosen.remove(&index) {
                    self.chosen.insert(index);
                }
                self.last_picked = Some(index);
            }
            Pick::UpTo(index) if let Some(end) = row(index) => {
                let start = self.last_picked.and_then(row).unwrap_or(end);
                self.chosen.extend(&self.order[start.min(end)..=start.max(end)]);
                self.last_picked = Some(index);
            }
            Pick::All => self.chosen.extend(&self.order),
            Pick::None => (self.chosen, self.last_picked) = Default::default(),
            Pick::Toggle(_) | Pick::UpTo(_) => {}
        }
    }

    pub fn chosen(&self) -> impl Iterator<Item = usize> {
        self.chosen.iter().copied()
    }

    /// The places and the entries of the chosen levels, which then are chosen no longer.
    pub fn take_chosen(&mut self) -> Vec<(usize, Entry)> {
        let chosen = std::mem::take(&mut self.chosen);
        chosen.into_iter().map(|index| (index, self.document.entries()[index].clone())).collect()
    }

    /// The collection, with only the chosen levels if there are any.
    pub fn chosen_or_all(&self) -> Collection {
        let mut collection = Collection::clone(self.document.collection());
        if self.has_chosen() {
            // Without its number, a level that has no title could not be told from the others.
            let titled = |index: usize| {
                let mut entry = collection.entries[index].clone();
                entry.title.get_or_insert((index + 1).to_string());
                entry
            };
            collection.entries = self.chosen().map(titled).collect();
        }
        collection
    }
}
