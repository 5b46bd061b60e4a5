//! Finds out which levels of a collection are solved, and stores the solutions that its file holds.
//! For a large collection that takes longer than a frame, so a task does it.

use std::sync::Arc;

use engine::{Canonical, Collection};

use super::Document;
use crate::library::{Change, Library, PuzzleChange, RecordSummary, SolutionEdit};
use crate::task::{Role, Task, Tasks, Worker};
use crate::window::session::library::LibraryLink;

/// The levels in one update, and in one transaction.
const CHUNK: usize = 200;

type Summaries = Vec<(usize, RecordSummary)>;

pub type Scan = Task<(), Summaries>;

pub fn start(document: &Document, link: &LibraryLink, tasks: &mut Tasks) -> Scan {
    let (collection, name) = (Arc::clone(document.collection()), document.name().to_owned());
    let path = link.is_storing().then(|| link.when_stored()).flatten();
    tasks.start("library scan", Role::Helper, move |worker| {
        // A library that fails is reported by its writer. The file still holds its solutions.
        let library = path.and_then(|path| Library::open(&path()).ok());
        scan(&collection, &name, library, worker);
    })
}

/// First reports what the library knows, which is quick. Then replays the file's own move lists.
fn scan(
    collection: &Collection,
    name: &str,
    mut library: Option<Library>,
    worker: &Worker<'_, Summaries>,
) {
    let entries = &collection.entries;
    let canonical = |index: usize| entries[index].puzzle.as_ref().ok().map(Canonical::of);
    let mut places: Vec<usize> = (0..entries.len()).collect();
    if let Some(library) = &library {
        let look_up = |&index: &usize| Some((index, library.summary(&canonical(index)?).ok()?));
        for chunk in places.chunks(CHUNK).take_while(|_| !worker.is_cancelled()) {
            worker.send(chunk.iter().filter_map(look_up).collect());
        }
    }
    places.retain(|&index| !entries[index].solutions.is_empty());
    for chunk in places.chunks(CHUNK) {
        let replay = |&index: &usize| {
            let puzzle = Arc::new(canonical(index)?);
            let record = library.as_ref().and_then(|library| library.record(&puzzle).ok());
            let mut record = record.unwrap_or_default();
            let mut change = PuzzleChange::new(puzzle, collection, index, name);
            let lists = entries[index].scored(Some(name));
            record.take_in(lists.inspect(|list| change.edit(SolutionEdit::AddUnlessDeleted, list)));
            Some(((index, record.summary()), Change::Puzzle(change)))
        };
        let (summaries, changes): (_, Vec<_>) = chunk.iter().filter_map(replay).unzip();
        library.take_if(|library| library.apply(&changes).is_err());
        worker.send(summaries);
        if worker.is_cancelled() {
            return;
        }
    }
}
