//! One list of moves that a puzzle keeps, with its score and where it came from.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::collection::Misreading;
use crate::options::{Method, Metric};
use crate::puzzle::{IllegalStep, Kind, Move, Puzzle, Score};
use crate::reading::counted;

/// Stays valid while other solutions come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SolutionId(u64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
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

#[derive(Clone, Debug)]
pub(crate) struct Solution {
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
    pub(super) is_unasked: bool,
    pub(super) origin: Origin,
    pub(super) kind: Kind,
}

impl Solution {
    pub(super) fn new(puzzle: &Puzzle, moves: &[Move], origin: Origin) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let play = |moves| puzzle.play(&mut puzzle.start(), moves);
        let (score, illegal) = match play(moves) {
            Ok(score) => (score, None),
            Err(illegal) => {
                let legal = play(&moves[..illegal.step - 1]);
                (legal.expect("the moves before the first illegal one are legal"), Some(illegal))
            }
        };
        Self {
            id: SolutionId(NEXT_ID.fetch_add(1, Relaxed)),
            moves: moves.into(),
            score,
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
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (!self.solves(), Reverse(self.score.placed), self.score.pushes, self.score.moves)
    }

    /// Where it came from. A method that is named for a proof lends its name only with that proof.
    pub fn name(&self) -> &str {
        let lacks_proof = |method| proof_by(method).is_some_and(|m| self.optimal != Some(m));
        match &self.origin {
            Origin::Stored => "stored",
            Origin::File(name) => name,
            Origin::Pasted => "pasted",
            Origin::Reread(misreading) => misreading.name(),
            Origin::Found(method) if lacks_proof(*method) => "found",
            Origin::Found(method) => method.name(),
            Origin::FoundFromHere => "from here",
            Origin::Played => "played",
            Origin::Shortened => "shortened",
        }
    }

    /// "23 moves, 9 pushes", or "331 ops".
    pub fn length(&self) -> String {
        let Score { moves, pushes, .. } = self.score;
        match self.kind {
            Kind::Sokoban => format!("{}, {}", counted(moves, "move"), counted(pushes, "push")),
            Kind::Rotation => counted(moves, "op"),
        }
    }

    /// "23/9", or "331 ops".
    pub fn short_length(&self) -> String {
        match self.kind {
            Kind::Sokoban => format!("{}/{}", self.score.moves, self.score.pushes),
            Kind::Rotation => self.length(),
        }
    }
}

/// The measure that `method` sets out to prove shortest.
fn proof_by(method: Method) -> Option<Metric> {
    match method {
        Method::OptimalPushes => Some(Metric::Pushes),
        Method::OptimalMoves => Some(Metric::Moves),
        Method::Optimal => Some(Metric::Ops),
        _ => None,
    }
}
