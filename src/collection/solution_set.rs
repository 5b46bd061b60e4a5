//! The solutions that one puzzle keeps, under the same rules for the window and the command line:
//! equal moves are kept once, a proof is never forgotten, and nothing gives way to something worse.

#![cfg_attr(not(feature = "gui"), allow(dead_code))]

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Entry, Solution};
use crate::options::{Method, Metric};
use crate::puzzle::{IllegalStep, Kind, Misreading, Move, Puzzle, Score};

/// The note under a solution that a proof left behind, by which `--resume` knows to try again.
pub(crate) const UNPROVED: &str = "Not proved shortest.";

/// Stays valid while other solutions come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SolutionId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Stored with the puzzle.
    Stored,
    /// From a file of its own, which has this name.
    File(String),
    Pasted,
    Reread(Misreading),
    Found(Method),
    FoundFromHere,
    Played,
    Shortened,
}

/// Moves from the start that have been replayed. They may fall short, or break the rules.
#[derive(Clone, Debug)]
pub(crate) struct ScoredSolution {
    pub id: SolutionId,
    pub moves: Arc<[Move]>,
    /// Of the moves before the first illegal one.
    pub score: Score,
    pub illegal: Option<IllegalStep>,
    /// The measure by which it is proved shortest.
    pub optimal: Option<Metric>,
    /// Whether some file holds it.
    pub is_saved: bool,
    /// Whether the solver found it without being asked.
    pub is_unasked: bool,
    pub origin: Origin,
    pub kind: Kind,
}

impl ScoredSolution {
    pub fn new(puzzle: &Puzzle, moves: &[Move], origin: Origin) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let played = puzzle.score(moves);
        let illegal = played.clone().err();
        let score = played.or_else(|illegal| puzzle.score(&moves[..illegal.step - 1]));
        Self {
            id: SolutionId(NEXT_ID.fetch_add(1, Relaxed)),
            moves: moves.into(),
            score: score.expect("the moves before the first illegal one are legal"),
            illegal,
            optimal: None,
            is_saved: matches!(origin, Origin::Stored | Origin::File(_)),
            is_unasked: false,
            origin,
            kind: puzzle.kind(),
        }
    }

    pub fn solves(&self) -> bool {
        self.illegal.is_none() && self.score.is_solved()
    }

    /// The better solution ranks lower.
    pub fn rank(&self, metric: Option<Metric>) -> impl Ord + use<> {
        (self.illegal.is_some(), self.score.rank(metric))
    }

    /// Whether it comes from a proof that was stopped.
    fn lacks_proof(&self) -> bool {
        matches!(self.origin, Origin::Found(method) if method.is_proof()) && self.optimal.is_none()
    }

    /// Where it came from. A method that is named for a proof lends its name only with a proof.
    pub fn name(&self) -> &str {
        match &self.origin {
            Origin::Stored => "stored",
            Origin::File(name) => name,
            Origin::Pasted => "pasted",
            Origin::Reread(misreading) => misreading.name(),
            Origin::Found(_) if self.lacks_proof() => "found",
            Origin::Found(method) => method.name(),
            Origin::FoundFromHere => "from here",
            Origin::Played => "played",
            Origin::Shortened => "shortened",
        }
    }

    pub fn length(&self) -> String {
        self.kind.game().length(self.score)
    }

    /// "23/9", or "331 ops".
    pub fn short_length(&self) -> String {
        let Score { moves, pushes, .. } = self.score;
        if self.kind.game().has_pushes { format!("{moves}/{pushes}") } else { self.length() }
    }
}

/// The `lists` that can be read. Each is expanded only when it is reached.
pub(super) fn scored(puzzle: &Puzzle, lists: &[Solution]) -> impl Iterator<Item = ScoredSolution> {
    let lists = lists.iter().filter_map(|stored| stored.moves().ok());
    lists.map(|moves| ScoredSolution::new(puzzle, &moves, Origin::Stored))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SolutionSet(Vec<ScoredSolution>);

impl SolutionSet {
    pub fn stored_in(entry: &Entry) -> Self {
        Self(entry.puzzle.iter().flat_map(|puzzle| scored(puzzle, &entry.solutions)).collect())
    }

    pub fn all(&self) -> &[ScoredSolution] {
        &self.0
    }

    pub fn get(&self, id: SolutionId) -> Option<&ScoredSolution> {
        self.0.iter().find(|solution| solution.id == id)
    }

    pub fn best(&self) -> Option<&ScoredSolution> {
        self.0.iter().min_by_key(|solution| solution.rank(None))
    }

    /// Adds `solution`, or tells its twin what is known about it.
    pub fn keep(&mut self, solution: ScoredSolution) -> SolutionId {
        let Some(twin) = self.0.iter_mut().find(|twin| twin.moves == solution.moves) else {
            return self.0.push_mut(solution).id;
        };
        twin.optimal = twin.optimal.or(solution.optimal);
        twin.is_saved |= solution.is_saved;
        twin.is_unasked &= solution.is_unasked;
        twin.id
    }

    /// Drops a search's `old` find for its `new` one, unless it is saved or better by every metric.
    pub fn supersede(&mut self, old: SolutionId, new: SolutionId) {
        let Some(new) = self.get(new).filter(|_| old != new).cloned() else { return };
        let is_better = |kept: &ScoredSolution| {
            [None, Some(Metric::Moves)].into_iter().all(|by| kept.rank(by) < new.rank(by))
        };
        self.0.retain(|kept| kept.id != old || kept.is_saved || is_better(kept));
    }

    /// Adds to `entry` the solutions that it lacks, and notes which still want a proof.
    pub fn store_in(&self, entry: &mut Entry) {
        for solution in &self.0 {
            let is_new = entry.add_solution(&solution.moves);
            let (old, new) = match solution.optimal {
                Some(_) => (UNPROVED, ""),
                None if is_new && solution.lacks_proof() => ("", UNPROVED),
                None => continue,
            };
            for stored in entry.solutions.iter_mut().filter(|stored| stored.notes == old) {
                if stored.moves().is_ok_and(|moves| *moves == *solution.moves) {
                    new.clone_into(&mut stored.notes);
                }
            }
        }
    }

    /// Takes note that a file now holds the solutions that are `written`.
    pub fn mark_saved(&mut self, written: impl Fn(&ScoredSolution) -> bool) {
        self.0.iter_mut().for_each(|solution| solution.is_saved |= written(solution));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collection::Collection;

    fn hall() -> Entry {
        Collection::read(b"7#|#5-#|#@$-.-#|7#").unwrap().entries.remove(0)
    }

    fn found(lurd: &str) -> ScoredSolution {
        let puzzle = hall().puzzle.unwrap();
        let moves = puzzle.read_answer(lurd.as_bytes()).unwrap();
        ScoredSolution::new(&puzzle, &moves, Origin::Found(Method::OptimalMoves))
    }

    #[test]
    fn a_find_gives_way_only_to_one_that_is_no_worse() {
        let mut set = SolutionSet::default();
        let [long, short, partial] = ["udRR", "RR", "Ru"].map(|lurd| set.keep(found(lurd)));
        set.supersede(long, short);
        set.supersede(short, partial);
        assert_eq!(set.all().iter().map(|kept| kept.id).collect::<Vec<_>>(), [short, partial]);
        assert_eq!(set.best().unwrap().id, short);
    }

    #[test]
    fn a_twin_brings_its_proof_and_that_clears_the_stored_note() {
        let (mut set, mut entry) = (SolutionSet::default(), hall());
        let id = set.keep(found("RR"));
        set.store_in(&mut entry);
        assert_eq!(entry.solutions[0].notes, UNPROVED);
        assert_eq!(set.keep(ScoredSolution { optimal: Some(Metric::Moves), ..found("RR") }), id);
        set.store_in(&mut entry);
        assert_eq!((entry.solutions.len(), &*entry.solutions[0].notes), (1, ""));
    }
}
