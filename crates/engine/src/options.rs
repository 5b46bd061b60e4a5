//! What a caller may ask of a search.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use crate::message::Message;
use crate::search::{self, Budget, Monitor};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 256;

/// How to search and within which limits. `None` leaves the choice to the solver.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub method: Method,
    /// Wall-clock limit. The default is 10 minutes for Sokoban and 10 seconds for rotation.
    pub time: Option<Duration>,
    /// Limit for the search's tables, in bytes. The default is half of the available memory.
    /// It is lowered to fit the process's control group and `ulimit`.
    pub memory: Option<usize>,
    /// Worker threads. The default is one for each core. Fewer are used if `ulimit` leaves no
    /// room for them.
    pub threads: Option<NonZeroUsize>,
    /// With one thread and no limit reached, the same seed gives the same answer.
    pub seed: u64,
    /// Sokoban: after solving, spend the rest of the time on shortening the solution.
    pub optimize: bool,
    /// Sokoban: the time for which `Auto` goes on shortening once the quick gains are over.
    pub extra_shortening: Duration,
    /// Sokoban: what shortening reduces first. The default is pushes.
    pub metric: Option<Metric>,
    /// Rotation: a fixed beam width.
    pub width: Option<NonZeroUsize>,
    /// Rotation: the most ops an answer may have.
    pub depth: Option<usize>,
    /// Rotation: the side of the largest square an op may turn.
    pub nlimit: Option<usize>,
}

impl Options {
    pub(crate) fn thread_count(&self) -> usize {
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok());
        wanted.map_or(1, NonZeroUsize::get).min(MAX_THREADS).min(search::max_threads())
    }

    /// Starts the clock.
    pub fn budget<'a>(&self, default_time: Duration, monitor: &'a Monitor) -> Budget<'a> {
        Budget::new(self.time.unwrap_or(default_time), self.memory, monitor)
    }
}

/// A solver. Each kind of puzzle has its own list: see [`Kind::methods`](crate::Kind::methods).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Method {
    /// The strongest search for the puzzle.
    #[default]
    Auto,
    /// Sokoban: pull search with four rotating priorities and a matching tie-break.
    Reverse,
    /// Sokoban: as `Reverse`, preferring fewer pushes and then fewer moves.
    ReverseEfficient,
    /// Sokoban: as `Reverse`, without the matching estimate.
    ReversePlain,
    /// Sokoban: proves the fewest pushes.
    OptimalPushes,
    /// Sokoban: proves the fewest moves.
    OptimalMoves,
    /// Rotation: constructive, complete in milliseconds.
    Quick,
    /// Rotation: a beam ranked by pair count.
    Simple,
    /// Rotation: proves the fewest ops.
    Optimal,
}

impl Method {
    pub const ALL: [Self; 9] = [
        Self::Auto,
        Self::Reverse,
        Self::ReverseEfficient,
        Self::ReversePlain,
        Self::OptimalPushes,
        Self::OptimalMoves,
        Self::Quick,
        Self::Simple,
        Self::Optimal,
    ];

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Reverse => "reverse",
            Self::ReverseEfficient => "reverse-efficient",
            Self::ReversePlain => "reverse-plain",
            Self::OptimalPushes => "optimal-pushes",
            Self::OptimalMoves => "optimal-moves",
            Self::Quick => "quick",
            Self::Simple => "simple",
            Self::Optimal => "optimal",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|method| method.name() == name)
    }

    /// The measure by which the method sets out to prove the minimum, if it does.
    pub fn proves(self) -> Option<Metric> {
        match self {
            Self::OptimalPushes => Some(Metric::Pushes),
            Self::OptimalMoves => Some(Metric::Moves),
            Self::Optimal => Some(Metric::Ops),
            _ => None,
        }
    }

    /// Whether the method sets out to prove the minimum.
    pub fn is_proof(self) -> bool {
        self.proves().is_some()
    }

    /// One line for help texts and tooltips.
    pub fn summary(self) -> Message {
        match self {
            Self::Auto => message!("The strongest search for the puzzle"),
            Self::Reverse => message!("Sokoban: pull the boxes back from the goals"),
            Self::ReverseEfficient => {
                message!("Sokoban: reverse, preferring fewer pushes, then moves")
            }
            Self::ReversePlain => {
                message!("Sokoban: reverse without the matching; for small dense levels")
            }
            Self::OptimalPushes => message!("Sokoban: prove the fewest pushes"),
            Self::OptimalMoves => message!("Sokoban: prove the fewest moves"),
            Self::Quick => message!("Rotation: a complete answer in milliseconds"),
            Self::Simple => message!("Rotation: a beam ranked by pair count"),
            Self::Optimal => {
                message!("Rotation: prove the fewest ops; for small or nearly solved boards")
            }
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// A way to measure the length of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Sokoban steps that move a box.
    Pushes,
    /// All Sokoban steps.
    Moves,
    /// Sokoban runs of pushes of one box in one direction. No search proves their minimum.
    BoxLines,
    Ops,
}

impl Metric {
    /// What a Sokoban solution can be shortened by.
    pub const SOKOBAN: [Self; 3] = [Self::Pushes, Self::Moves, Self::BoxLines];

    /// The name used in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pushes => msg!("pushes"),
            Self::Moves => msg!("moves"),
            Self::BoxLines => "box-lines",
            Self::Ops => msg!("ops"),
        }
    }

    /// The name as a word of a sentence.
    pub fn noun(self) -> &'static str {
        if self == Self::BoxLines { msg!("box lines") } else { self.name() }
    }

    /// Of the measures that a proof can name.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Pushes, Self::Moves, Self::Ops].into_iter().find(|metric| metric.name() == name)
    }
}
