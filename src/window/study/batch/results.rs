//! What a batch has found for each level, and keeping that in the library.
//!
//! The results are a log, in which a level's last entry counts. It is stored in pages, so that a new
//! entry rewrites only the last page.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::batch::Aim;
use crate::window::session::{Document, Session};

const ENTRIES_PER_PAGE: usize = 50;

/// Moves and pushes.
pub type Length = (usize, usize);

/// In the order in which the table sorts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Shortened,
    Solved,
    Optimal,
    NothingShorter,
    AlreadySolved,
    Waiting,
    /// It has had a first try, and waits for the whole time.
    Postponed,
    NoSolution,
    Timeout,
    Memory,
    Exhausted,
    Failed,
    Unsolvable,
    Invalid,
}

impl Verdict {
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Waiting | Self::Postponed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelResult {
    pub verdict: Verdict,
    /// Of all its searches. A level that has had none has no time.
    pub seconds: Option<f32>,
    /// The best solution.
    pub before: Option<Length>,
    pub after: Option<Length>,
}

impl LevelResult {
    /// By how many moves and pushes the solution has become shorter. One of the two may have grown.
    pub fn saved(&self) -> Option<(isize, isize)> {
        let (before, after) = self.before.zip(self.after).filter(|(old, new)| old != new)?;
        Some((before.0 as isize - after.0 as isize, before.1 as isize - after.1 as isize))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct LogEntry {
    level: usize,
    /// The puzzle's checksum, to find it if the collection has changed.
    puzzle: u32,
    result: LevelResult,
}

#[derive(Serialize, Deserialize)]
struct Header {
    aim: Aim,
    seconds: f64,
    pages: usize,
}

pub struct Results {
    pub aim: Aim,
    /// The time for each level.
    pub seconds: f64,
    log: Vec<LogEntry>,
    /// For each level of the collection, the place of its last entry in the log.
    latest: Vec<Option<usize>>,
    /// The collection's key in the library, and how many entries are stored under it.
    stored: Option<(String, usize)>,
}

impl Results {
    pub fn new(aim: Aim, seconds: f64, document: &Document) -> Self {
        let latest = vec![None; document.entries().len()];
        Self { aim, seconds, log: Vec::new(), latest, stored: None }
    }

    /// The results of the open collection, if the library has any.
    pub fn recall(session: &mut Session) -> Option<Self> {
        let key = memo_key(session.document()?)?;
        let Header { aim, seconds, pages } = session.library.recall(&key)?;
        let pages = (0..pages).map_while(|page| session.library.recall(&page_key(&key, page)));
        let log: Vec<LogEntry> = pages.collect::<Vec<Vec<_>>>().concat();
        let stored = Some((key, log.len()));
        let mut results = Self { aim, seconds, log, latest: Vec::new(), stored };
        let had_entries = !results.log.is_empty();
        results.find_levels(session.document()?);
        // All pasted texts have the same key, so the results may be those of another paste.
        (!had_entries || !results.log.is_empty()).then_some(results)
    }

    /// Sends the library what it lacks.
    pub fn store(&mut self, session: &mut Session) {
        let Some(key) = session.document().and_then(memo_key) else { return };
        let stored = self.stored.take().filter(|(old, _)| *old == key).map(|(_, count)| count);
        if stored != Some(self.log.len()) {
            let pages = self.log.chunks(ENTRIES_PER_PAGE);
            let header = Header { aim: self.aim, seconds: self.seconds, pages: pages.len() };
            for (page, entries) in pages.enumerate().skip(stored.unwrap_or(0) / ENTRIES_PER_PAGE) {
                session.library.remember(&page_key(&key, page), &entries);
            }
            session.library.remember(&key, &header);
        }
        self.stored = Some((key, self.log.len()));
    }

    /// Moves each result to where its puzzle now is, and drops those whose puzzle is gone.
    pub fn find_levels(&mut self, document: &Document) {
        let checksum = |level: usize| Some(document.puzzle(level)?.checksum(&[]));
        let count = document.entries().len();
        if self.log.iter().any(|entry| checksum(entry.level) != Some(entry.puzzle)) {
            let last: HashMap<_, _> = self.log.iter().map(|it| (it.puzzle, it.result)).collect();
            let entry = |level| {
                let puzzle = checksum(level)?;
                Some(LogEntry { level, puzzle, result: *last.get(&puzzle)? })
            };
            (self.log, self.stored) = ((0..count).filter_map(entry).collect(), None);
        }
        self.latest = vec![None; count];
        for (place, entry) in self.log.iter().enumerate() {
            self.latest[entry.level] = Some(place);
        }
    }

    pub fn add(&mut self, level: usize, puzzle: u32, result: LevelResult) {
        self.latest[level] = Some(self.log.len());
        self.log.push(LogEntry { level, puzzle, result });
    }

    /// Changes whenever a result is added.
    pub fn version(&self) -> usize {
        self.log.len()
    }

    /// A level that has not been searched is judged by what is known of it now.
    pub fn of(&self, level: usize, document: &Document) -> LevelResult {
        let logged = self.latest[level].map(|place| self.log[place].result);
        if let Some(result) = logged.filter(|result| !result.verdict.is_pending()) {
            return result;
        }
        let (status, seconds) = (document.status(level), logged.and_then(|it| it.seconds));
        let before = status.summary.best;
        let verdict = match (self.aim, before) {
            _ if document.puzzle(level).is_none() => Verdict::Invalid,
            _ if status.is_unsolvable => Verdict::Unsolvable,
            (Aim::Solve, Some(_)) => Verdict::AlreadySolved,
            (Aim::Shorten, None) => Verdict::NoSolution,
            _ => logged.map_or(Verdict::Waiting, |result| result.verdict),
        };
        LevelResult { verdict, seconds, before, after: before.filter(|_| !verdict.is_pending()) }
    }

    pub fn totals(&self, document: &Document) -> Totals {
        let mut totals = Totals { levels: self.latest.len(), ..Totals::default() };
        for result in (0..totals.levels).map(|level| self.of(level, document)) {
            let best = result.after.or(result.before);
            totals.pending += usize::from(result.verdict.is_pending());
            totals.solved += usize::from(best.is_some());
            totals.shortened += usize::from(result.verdict == Verdict::Shortened);
            totals.seconds += result.seconds.unwrap_or(0.0);
            for (sum, length) in [(&mut totals.before, result.before), (&mut totals.after, best)] {
                let (moves, pushes) = length.unwrap_or_default();
                *sum = (sum.0 + moves, sum.1 + pushes);
            }
        }
        totals
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub levels: usize,
    pub pending: usize,
    pub solved: usize,
    pub shortened: usize,
    pub seconds: f32,
    pub before: Length,
    /// A level that is still waiting counts with the solution that it has.
    pub after: Length,
}

fn memo_key(document: &Document) -> Option<String> {
    Some(format!("batch {}", document.source().key()?))
}

fn page_key(key: &str, page: usize) -> String {
    format!("{key} page {page}")
}
