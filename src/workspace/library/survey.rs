//! Works out how each level of a document stands, and stores the solutions that its file holds.
//! For a large collection that takes longer than a frame, so a thread does it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SendError, Sender, TryRecvError};
use std::thread;

use crate::collection::Collection;
use crate::library::{Change, Edit, Library, PuzzleChange, Standing};
use crate::puzzle::Canonical;
use crate::workspace::{Document, Waker};

/// The levels in one report, and in one transaction.
const CHUNK: usize = 200;

type Standings = Vec<(usize, Standing)>;

/// The thread ends when this is dropped.
#[derive(Debug)]
pub(crate) struct Survey(Receiver<Standings>);

struct Surveyor {
    collection: Arc<Collection>,
    name: String,
    /// A library that fails is reported by its writer. The file still holds its solutions.
    library: Option<Library>,
    sender: Sender<Standings>,
    waker: Waker,
}

impl Survey {
    pub fn start(document: &Document, library: Option<PathBuf>, waker: &Waker) -> Self {
        let (sender, receiver) = mpsc::channel();
        let (collection, name) = (Arc::clone(document.collection()), document.name().to_owned());
        let waker = waker.clone();
        // With no thread, each level's standing is found when it is shown.
        drop(thread::Builder::new().name("survey".to_owned()).spawn(move || {
            let library = library.and_then(|path| Library::open(&path).ok());
            Surveyor { collection, name, library, sender, waker: waker.clone() }.run().ok();
            waker.wake();
        }));
        Self(receiver)
    }

    /// Gives `document` what has been found. Returns whether there is more to come.
    pub fn report_to(&self, document: &mut Document) -> bool {
        loop {
            match self.0.try_recv() {
                Ok(standings) => document.take_standings(standings),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}

impl Surveyor {
    /// First what the library knows, which is quick; then the file's own lists, which are replayed.
    fn run(mut self) -> Result<(), SendError<Standings>> {
        let entries = &Arc::clone(&self.collection).entries;
        let all: Vec<usize> = (0..entries.len()).collect();
        for chunk in all.chunks(CHUNK).take_while(|_| self.library.is_some()) {
            self.send(chunk.iter().filter_map(|&index| self.look_up(index)).collect())?;
        }
        let with_lists: Vec<_> =
            all.into_iter().filter(|&at| !entries[at].solutions.is_empty()).collect();
        for chunk in with_lists.chunks(CHUNK) {
            let (standings, changes): (_, Vec<_>) =
                chunk.iter().filter_map(|&at| self.replay(at)).unzip();
            self.library.take_if(|library| library.apply(&changes).is_err());
            self.send(standings)?;
        }
        Ok(())
    }

    fn send(&self, standings: Standings) -> Result<(), SendError<Standings>> {
        self.sender.send(standings).inspect(|()| self.waker.wake())
    }

    fn canonical(&self, index: usize) -> Option<Canonical> {
        self.collection.entries[index].puzzle.as_ref().ok().map(Canonical::of)
    }

    fn look_up(&self, index: usize) -> Option<(usize, Standing)> {
        Some((index, self.library.as_ref()?.standing(&self.canonical(index)?).ok()?))
    }

    fn replay(&self, index: usize) -> Option<((usize, Standing), Change)> {
        let puzzle = Arc::new(self.canonical(index)?);
        let record = self.library.as_ref().and_then(|library| library.record(&puzzle).ok());
        let mut record = record.unwrap_or_default();
        let mut change = PuzzleChange::new(puzzle, &self.collection, index, &self.name);
        let lists = self.collection.entries[index].scored(Some(&self.name));
        record.take_in(lists.inspect(|list| change.edit(Edit::AddUnlessDeleted, list)));
        Some(((index, record.standing()), Change::Puzzle(change)))
    }
}
