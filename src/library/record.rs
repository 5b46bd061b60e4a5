//! What the library knows about one puzzle, in full and in brief.

use std::ops::Range;

use engine::{
    Credit, Ending, Entry, Move, Origin, Provenance, Puzzle, ScoredSolution, SolutionSet,
};

use super::ReverseSnapshot;

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// With the snapshots, oldest first.
    pub solutions: SolutionSet,
    /// The latest last. They can be restored, and a file that holds them does not bring them back.
    pub deleted: Vec<ScoredSolution>,
    pub game: GameInProgress,
    /// Oldest first.
    pub reverse_snapshots: Vec<ReverseSnapshot>,
}

/// The moves that the user has played by hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct GameInProgress {
    /// With those that are undone and can be redone.
    pub moves: Vec<Move>,
    pub undone: usize,
    /// The runs of moves that one click, drag or hint made. Each is undone as a whole.
    pub gestures: Vec<Range<usize>>,
    pub had_help: bool,
    /// What has been played backwards from the goals.
    pub ending: Option<Ending>,
}

impl GameInProgress {
    /// The game as a snapshot, for when another takes its place.
    pub fn shelved(&self, puzzle: &Puzzle) -> ScoredSolution {
        let name = Some(Provenance::SHELVED.to_owned());
        let provenance = Provenance { name, ..Provenance::now(self.origin()) };
        ScoredSolution::new(puzzle, &self.moves, provenance)
    }

    pub fn moves_made(&self) -> &[Move] {
        &self.moves[..self.moves.len() - self.undone]
    }

    pub fn origin(&self) -> Origin {
        if self.had_help { Origin::PlayedWithHelp } else { Origin::Played }
    }
}

impl Record {
    /// Takes in a file's move `lists`, but for those that were deleted.
    pub fn take_in(&mut self, lists: impl Iterator<Item = ScoredSolution>) {
        for list in lists {
            if !self.deleted.iter().any(|deleted| deleted.is_twin_of(&list)) {
                self.solutions.keep(list);
            }
        }
    }

    /// Gives `entry` the solutions and snapshots, and takes the deleted ones from it.
    pub fn store_in(&self, entry: &mut Entry) {
        for deleted in &self.deleted {
            entry.remove_solution(&deleted.moves);
        }
        self.solutions.store_in(entry);
    }

    /// The game as a snapshot, unless nothing is played or it is kept already.
    pub fn game_as_snapshot(&self, puzzle: &Puzzle) -> Option<ScoredSolution> {
        let mut game =
            ScoredSolution::new(puzzle, self.game.moves_made(), self.game.origin().into());
        game.provenance.name = Some(Provenance::UNFINISHED.to_owned());
        let is_kept = self.solutions.all().iter().any(|kept| kept.is_twin_of(&game));
        (!game.moves.is_empty() && !game.solves() && !is_kept).then_some(game)
    }

    pub fn summary(&self) -> RecordSummary {
        let mut summary =
            RecordSummary { is_begun: !self.game.moves.is_empty(), ..RecordSummary::default() };
        for solution in self.solutions.all().iter().filter(|solution| solution.solves()) {
            let length = (solution.score.moves, solution.score.pushes);
            summary.count(length, solution.provenance.origin.credit());
        }
        summary
    }
}

/// As much as a list of levels shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RecordSummary {
    /// The moves and pushes of the solution with the fewest pushes, then moves.
    pub best: Option<(usize, usize)>,
    /// The highest of any solution.
    pub credit: Option<Credit>,
    /// Whether there is a game in progress.
    pub is_begun: bool,
}

impl RecordSummary {
    pub(super) fn count(&mut self, length: (usize, usize), credit: Credit) {
        self.best =
            self.best.into_iter().chain([length]).min_by_key(|&(moves, pushes)| (pushes, moves));
        self.credit = self.credit.max(Some(credit));
    }

    pub fn is_solved(self) -> bool {
        self.best.is_some()
    }

    /// Whether the user has solved it themselves.
    pub fn is_own(self) -> bool {
        self.credit.is_some_and(Credit::is_own)
    }

    /// Whether it has a solution that no solver made. An imported one may well be the user's.
    pub fn is_solved_by_hand(self) -> bool {
        self.credit > Some(Credit::Solver)
    }
}
