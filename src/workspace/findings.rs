//! One puzzle's solutions and game while they are in use, and the edits that the library has yet
//! to hear of.

use std::sync::Arc;

use crate::collection::{Provenance, ScoredSolution, SolutionId, SolutionSet};
use crate::library::{Edit, GameInProgress, PuzzleChange, Record};
use crate::puzzle::{Canonical, Move};

/// How many games that were played over stay as snapshots.
const MOST_SHELVED: usize = 3;
/// Playing over fewer moves than this is mere undoing.
const FEWEST_WORTH_KEEPING: usize = 10;

#[derive(Debug)]
pub(crate) struct Findings {
    puzzle: Arc<Canonical>,
    record: Record,
    /// The moves of the game as the library last heard of it.
    stored_game: Vec<Move>,
    edits: Vec<(Edit, ScoredSolution)>,
    has_game_changed: bool,
    /// Neither a file nor the library is known to hold these.
    unsaved: Vec<SolutionId>,
}

impl Findings {
    pub(super) fn new(puzzle: Canonical, record: Record) -> Self {
        let (puzzle, stored_game) = (Arc::new(puzzle), record.game.moves.clone());
        let (edits, has_game_changed, unsaved) = Default::default();
        Self { puzzle, record, stored_game, edits, has_game_changed, unsaved }
    }

    pub(super) fn canonical(&self) -> &Arc<Canonical> {
        &self.puzzle
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn solutions(&self) -> &SolutionSet {
        &self.record.solutions
    }

    pub fn is_solved(&self) -> bool {
        self.solutions().all().iter().any(ScoredSolution::solves)
    }

    pub(super) fn unsaved_count(&self) -> usize {
        self.unsaved.iter().filter(|&&id| self.solutions().get(id).is_some()).count()
    }

    /// Takes note that losing these solutions from memory would lose nothing.
    pub(super) fn mark_saved(&mut self, is_saved: impl Fn(SolutionId) -> bool) {
        self.unsaved.retain(|&id| !is_saved(id));
    }

    /// Takes in the lists of a file. Storing them is the survey's job.
    pub(super) fn take_in(&mut self, lists: impl Iterator<Item = ScoredSolution>) {
        self.record.take_in(lists);
    }

    /// Takes in what the library holds now.
    pub(super) fn refresh(&mut self, stored: Record) {
        for solution in stored.solutions.all() {
            self.record.deleted.retain(|deleted| !deleted.is_twin_of(solution));
            self.record.solutions.keep(solution.clone());
        }
    }

    pub(super) fn keep(&mut self, solution: ScoredSolution) -> SolutionId {
        self.record.deleted.retain(|deleted| !deleted.is_twin_of(&solution));
        self.edits.push((Edit::Add, solution.clone()));
        let (fresh, id) = (solution.id, self.record.solutions.keep(solution));
        self.unsaved.extend((id == fresh).then_some(id));
        id
    }

    pub(super) fn supersede(&mut self, old: SolutionId, new: SolutionId) {
        let old = self.record.solutions.supersede(old, new);
        self.edits.extend(old.map(|old| (Edit::Withdraw, old)));
    }

    /// Drops it without keeping it among the deleted.
    pub(super) fn withdraw(&mut self, id: SolutionId) {
        let old = self.record.solutions.remove(id);
        self.edits.extend(old.map(|old| (Edit::Withdraw, old)));
    }

    pub(super) fn rename(&mut self, id: SolutionId, name: Option<String>) {
        let renamed = self.record.solutions.rename(id, name).cloned();
        self.edits.extend(renamed.map(|solution| (Edit::Rename, solution)));
    }

    pub(super) fn delete(&mut self, id: SolutionId) -> Option<&ScoredSolution> {
        let solution = self.record.solutions.remove(id)?;
        self.edits.push((Edit::Delete, solution.clone()));
        Some(self.record.deleted.push_mut(solution))
    }

    /// Brings back the one that was deleted last.
    pub(super) fn restore(&mut self) -> Option<SolutionId> {
        let solution = self.record.deleted.pop()?;
        Some(self.keep(solution))
    }

    /// Follows the game as it is played. If most of it is played over, it is kept as a snapshot.
    pub(super) fn set_game(&mut self, game: GameInProgress) {
        let old = &self.record.game.moves;
        let lost = old.len() - old.iter().zip(&game.moves).take_while(|(a, b)| a == b).count();
        if lost >= FEWEST_WORTH_KEEPING && 2 * lost > old.len() {
            self.shelve_game(&game.moves);
        }
        self.has_game_changed |= game != self.record.game;
        self.record.game = game;
    }

    /// Starts another game, and keeps the old one as a snapshot.
    pub(super) fn replace_game(&mut self, game: GameInProgress) {
        self.shelve_game(&game.moves);
        (self.record.game, self.has_game_changed) = (game, true);
    }

    fn shelve_game(&mut self, successor: &[Move]) {
        let Record { solutions, deleted, game } = &self.record;
        let holds_it = |line: &[Move]| line.starts_with(&game.moves);
        if holds_it(successor)
            || solutions.all().iter().chain(deleted).any(|it| holds_it(&it.moves))
        {
            return;
        }
        self.keep(game.shelved(self.puzzle.puzzle()));
        let oldest =
            self.solutions().all().iter().rev().filter(|it| is_shelved(it)).nth(MOST_SHELVED);
        oldest.map(|it| it.id).into_iter().for_each(|id| self.withdraw(id));
    }

    /// Keeps it for good, even if it was shelved before.
    pub(super) fn keep_snapshot(&mut self, snapshot: ScoredSolution) {
        let id = self.keep(snapshot);
        if self.solutions().get(id).is_some_and(is_shelved) {
            self.rename(id, None);
        }
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_game_changed || !self.edits.is_empty()
    }

    /// Moves its news into `change`.
    pub(super) fn report(&mut self, change: &mut PuzzleChange) {
        self.edits.drain(..).for_each(|(edit, solution)| change.edit(edit, &solution));
        if std::mem::take(&mut self.has_game_changed) {
            change.set_game(&self.record.game, &self.stored_game);
            self.stored_game.clone_from(&self.record.game.moves);
        }
    }
}

fn is_shelved(line: &ScoredSolution) -> bool {
    line.provenance.name.as_deref() == Some(Provenance::SHELVED) && !line.solves()
}
