//! One puzzle's solutions and game while they are in use, and the edits that the library has yet
//! to hear of.

use std::sync::Arc;

use crate::collection::{Provenance, ScoredSolution, SolutionId, SolutionSet};
use crate::library::{Edit, GameInProgress, PuzzleChange, Record};
use crate::puzzle::{Canonical, Move};

/// The name of a snapshot that keeps a game from being played over, and how many of them stay.
const EARLIER_GAME: (&str, usize) = ("Earlier game", 3);
/// Playing over fewer moves than this is mere undoing.
const FEWEST_WORTH_KEEPING: usize = 10;

#[derive(Debug)]
pub(crate) struct Findings {
    puzzle: Arc<Canonical>,
    record: Record,
    /// False if the library could not be read, and so may hold a game that must not be replaced.
    may_store_game: bool,
    edits: Vec<(Edit, ScoredSolution)>,
    has_game_changed: bool,
    /// Neither a file nor the library is known to hold these.
    unsaved: Vec<SolutionId>,
}

impl Findings {
    pub(super) fn new(puzzle: Canonical, record: Option<Record>) -> Self {
        let (puzzle, may_store_game) = (Arc::new(puzzle), record.is_some());
        let (record, (edits, has_game_changed, unsaved)) =
            (record.unwrap_or_default(), Default::default());
        Self { puzzle, record, may_store_game, edits, has_game_changed, unsaved }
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
        if !self.may_store_game {
            // The game at hand takes the place of the one that could not be read.
            let own = std::mem::replace(&mut self.record.game, stored.game);
            self.may_store_game = true;
            if !own.moves.is_empty() {
                self.replace_game(own);
            }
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
        let ((name, most), game) = (EARLIER_GAME, &self.record.game);
        let holds_it = |line: &[Move]| line.starts_with(&game.moves);
        if holds_it(successor) || self.solutions().all().iter().any(|kept| holds_it(&kept.moves)) {
            return;
        }
        let provenance =
            Provenance { name: Some(name.to_owned()), ..Provenance::now(game.origin()) };
        self.keep(ScoredSolution::new(self.puzzle.puzzle(), &game.moves, provenance));
        let is_earlier =
            |it: &&ScoredSolution| it.provenance.name.as_deref() == Some(name) && !it.solves();
        let oldest = self.solutions().all().iter().rev().filter(is_earlier).nth(most);
        let oldest = oldest.map(|it| it.id).and_then(|id| self.record.solutions.remove(id));
        self.edits.extend(oldest.map(|old| (Edit::Withdraw, old)));
    }

    pub(super) fn has_news(&self) -> bool {
        self.has_game_changed || !self.edits.is_empty()
    }

    /// Moves its news into `change`.
    pub(super) fn report(&mut self, change: &mut PuzzleChange) {
        self.edits.drain(..).for_each(|(edit, solution)| change.edit(edit, &solution));
        if std::mem::take(&mut self.has_game_changed) && self.may_store_game {
            change.set_game(&self.record.game);
        }
    }

    /// Whether the library will hold all of it, once it has made the changes reported.
    pub(super) fn is_storable(&self) -> bool {
        self.may_store_game
    }
}
