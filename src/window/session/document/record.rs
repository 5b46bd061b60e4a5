//! One puzzle's solutions and game while they are in use. Each change takes effect at once, and is
//! queued for the library.

use std::sync::Arc;

use engine::{
    Canonical, Collection, Ending, Move, Provenance, ScoredSolution, SolutionId, SolutionSet,
};

use crate::library::{GameInProgress, PuzzleChange, Record, ReverseSnapshot, SolutionEdit};
use crate::window::session::library::LibraryLink;

/// How many games that were played over stay as snapshots, named "Earlier game".
const MAX_EARLIER_GAMES: usize = 3;
/// A game is not kept if fewer moves than this are played over, since that is just undoing.
const MIN_MOVES_TO_KEEP: usize = 10;

#[derive(Debug)]
pub struct PuzzleRecord {
    puzzle: Arc<Canonical>,
    record: Record,
    /// The moves of the game as they were last sent to the library.
    stored_game: Vec<Move>,
    edits: Vec<(SolutionEdit, ScoredSolution)>,
    /// The snapshots of reverse play that have been kept or deleted.
    reverse_edits: Vec<ReverseSnapshot>,
    has_game_changed: bool,
    /// Neither a file nor the library is known to hold these.
    unsaved: Vec<SolutionId>,
}

impl PuzzleRecord {
    pub fn new(puzzle: Canonical, record: Record) -> Self {
        let (puzzle, stored_game) = (Arc::new(puzzle), record.game.moves.clone());
        let (edits, reverse_edits, has_game_changed, unsaved) = Default::default();
        Self { puzzle, record, stored_game, edits, reverse_edits, has_game_changed, unsaved }
    }

    pub fn canonical(&self) -> &Arc<Canonical> {
        &self.puzzle
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &GameInProgress {
        &self.record.game
    }

    pub fn deleted(&self) -> &[ScoredSolution] {
        &self.record.deleted
    }

    pub fn solutions(&self) -> &SolutionSet {
        &self.record.solutions
    }

    pub fn is_solved(&self) -> bool {
        self.solutions().all().iter().any(ScoredSolution::solves)
    }

    pub fn unsaved_count(&self) -> usize {
        self.unsaved.iter().filter(|&&id| self.solutions().get(id).is_some()).count()
    }

    /// Stops counting these solutions as unsaved.
    pub fn mark_saved(&mut self, is_saved: impl Fn(SolutionId) -> bool) {
        self.unsaved.retain(|&id| !is_saved(id));
    }

    /// Takes in the lists of a file. The library scan stores them.
    pub fn take_in(&mut self, lists: impl Iterator<Item = ScoredSolution>) {
        self.record.take_in(lists);
    }

    /// Takes in what the library holds now.
    pub fn refresh(&mut self, stored: Record) {
        for solution in stored.solutions.all() {
            self.record.deleted.retain(|deleted| !deleted.is_twin_of(solution));
            self.record.solutions.keep(solution.clone());
        }
    }

    pub fn keep(&mut self, solution: ScoredSolution) -> SolutionId {
        self.record.deleted.retain(|deleted| !deleted.is_twin_of(&solution));
        self.edits.push((SolutionEdit::Add, solution.clone()));
        let (fresh, id) = (solution.id, self.record.solutions.keep(solution));
        self.unsaved.extend((id == fresh).then_some(id));
        id
    }

    pub fn supersede(&mut self, old: SolutionId, new: SolutionId) {
        let old = self.record.solutions.supersede(old, new);
        self.edits.extend(old.map(|old| (SolutionEdit::Withdraw, old)));
    }

    /// Drops it without keeping it among the deleted.
    pub fn withdraw(&mut self, id: SolutionId) {
        let old = self.record.solutions.remove(id);
        self.edits.extend(old.map(|old| (SolutionEdit::Withdraw, old)));
    }

    pub fn rename(&mut self, id: SolutionId, name: Option<String>) {
        let renamed = self.record.solutions.rename(id, name).cloned();
        self.edits.extend(renamed.map(|solution| (SolutionEdit::Rename, solution)));
    }

    pub fn delete(&mut self, id: SolutionId) -> Option<&ScoredSolution> {
        let solution = self.record.solutions.remove(id)?;
        self.edits.push((SolutionEdit::Delete, solution.clone()));
        Some(self.record.deleted.push_mut(solution))
    }

    /// Brings back the one that was deleted last.
    pub fn restore(&mut self) -> Option<SolutionId> {
        let solution = self.record.deleted.pop()?;
        Some(self.keep(solution))
    }

    /// Follows the game as it is played. If most of it is played over, it is kept as a snapshot.
    pub fn set_game(&mut self, game: GameInProgress) {
        let old = &self.record.game.moves;
        let lost = old.len() - old.iter().zip(&game.moves).take_while(|(a, b)| a == b).count();
        if lost >= MIN_MOVES_TO_KEEP && 2 * lost > old.len() {
            self.keep_earlier_game(&game.moves);
        }
        self.has_game_changed |= game != self.record.game;
        self.record.game = game;
    }

    /// Starts another game, and keeps the old one as a snapshot.
    pub fn replace_game(&mut self, game: GameInProgress) {
        self.keep_earlier_game(&game.moves);
        (self.record.game, self.has_game_changed) = (game, true);
    }

    fn keep_earlier_game(&mut self, successor: &[Move]) {
        let Record { solutions, deleted, game, .. } = &self.record;
        let holds_it = |line: &[Move]| line.starts_with(&game.moves);
        if holds_it(successor)
            || solutions.all().iter().chain(deleted).any(|it| holds_it(&it.moves))
        {
            return;
        }
        self.keep(game.shelved(self.puzzle.puzzle()));
        let mut earlier = self.solutions().all().iter().filter(|it| is_earlier_game(it));
        if let Some(oldest) = earlier.nth_back(MAX_EARLIER_GAMES) {
            self.withdraw(oldest.id);
        }
    }

    /// If the same moves were kept as "Earlier game", they lose that name so as never to be dropped.
    pub fn keep_snapshot(&mut self, snapshot: ScoredSolution) {
        let id = self.keep(snapshot);
        if self.solutions().get(id).is_some_and(is_earlier_game) {
            self.rename(id, None);
        }
    }

    /// The snapshot of `ending` that is kept already, or else a new one with this `name`.
    pub fn reverse_snapshot_of(&self, ending: Ending, name: Option<&str>) -> ReverseSnapshot {
        let kept = self.record.reverse_snapshots.iter().find(|kept| kept.ending == ending);
        let (name, date) = (name.map(str::to_owned), Provenance::now(self.game().origin()).date);
        kept.cloned().unwrap_or(ReverseSnapshot { name, date, ending })
    }

    /// One of the same position keeps its place in the list.
    pub fn keep_reverse_snapshot(&mut self, snapshot: ReverseSnapshot) {
        let kept = &mut self.record.reverse_snapshots;
        match kept.iter_mut().find(|kept| kept.ending == snapshot.ending) {
            Some(kept) => kept.clone_from(&snapshot),
            None => kept.push(snapshot.clone()),
        }
        self.reverse_edits.push(snapshot);
    }

    pub fn delete_reverse_snapshot(&mut self, snapshot: ReverseSnapshot) {
        self.record.reverse_snapshots.retain(|kept| kept.ending != snapshot.ending);
        self.reverse_edits.push(snapshot);
    }

    /// Puts other pulls in the place of the game's, and keeps those as a snapshot.
    pub fn replace_ending(&mut self, ending: Ending) {
        if let Some(old) = self.record.game.ending.replace(ending) {
            let kept = self.record.reverse_snapshots.iter().map(|snapshot| &snapshot.ending);
            if !kept.chain(&self.record.game.ending).any(|it| it.moves.ends_with(&old.moves)) {
                self.keep_reverse_snapshot(
                    self.reverse_snapshot_of(old, Some(Provenance::SHELVED)),
                );
            }
        }
        self.has_game_changed = true;
    }

    pub fn has_changes(&self) -> bool {
        self.has_game_changed || !self.edits.is_empty() || !self.reverse_edits.is_empty()
    }

    /// Sends the library the changes. A puzzle that is new there is described as entry `index` of
    /// the collection `home`, which is called `name`.
    pub fn store(&mut self, link: &mut LibraryLink, home: &Collection, index: usize, name: &str) {
        let mut change = PuzzleChange::new(Arc::clone(&self.puzzle), home, index, name);
        self.edits.drain(..).for_each(|(edit, solution)| change.edit(edit, &solution));
        for edited in self.reverse_edits.drain(..) {
            match self.record.reverse_snapshots.iter().find(|kept| kept.ending == edited.ending) {
                Some(kept) => change.keep_reverse_snapshot(kept),
                None => change.delete_reverse_snapshot(&edited),
            }
        }
        if std::mem::take(&mut self.has_game_changed) {
            change.set_game(&self.record.game, &self.stored_game);
            self.stored_game.clone_from(&self.record.game.moves);
        }
        link.store(change, Arc::clone(&self.puzzle), self.record.clone());
    }
}

fn is_earlier_game(line: &ScoredSolution) -> bool {
    line.provenance.name.as_deref() == Some(Provenance::SHELVED) && !line.solves()
}
