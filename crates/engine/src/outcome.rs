//! How a search ends, and what it finds on the way.

use crate::message::{Describe, Message};
use crate::options::Metric;
use crate::search::Stop;

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The moves solve the puzzle.
    Solved,
    /// A complete search proved that nothing solves the puzzle.
    Unsolvable,
    /// The time limit came first.
    Timeout,
    /// The memory limit came first.
    Memory,
    /// The caller stopped the search.
    Cancelled,
    /// An incomplete method, or the depth limit, ran out. The puzzle may still be solvable.
    Exhausted,
}

impl Status {
    /// The name used in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
            Self::Exhausted => "exhausted",
        }
    }
}

impl From<Stop> for Status {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Timeout => Self::Timeout,
            Stop::Memory => Self::Memory,
            Stop::Cancelled => Self::Cancelled,
        }
    }
}

/// The result of a search, in moves of type `M`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<M> {
    pub status: Status,
    /// The solution. A search that was stopped leaves its best here: the solution that a proof
    /// held, or the ops that make the most pairs.
    pub moves: Vec<M>,
    /// The measure by which the solution is proved shortest, if any.
    pub optimal: Option<Metric>,
    /// From a proof that was stopped: no solution is shorter than this, by the proof's measure.
    pub lower_bound: Option<usize>,
    /// For any status but `Solved`, the reason in words.
    pub message: Option<Message>,
}

impl<M> Outcome<M> {
    pub fn solved(moves: Vec<M>) -> Self {
        Self { status: Status::Solved, moves, optimal: None, lower_bound: None, message: None }
    }

    pub fn proved(moves: Vec<M>, metric: Metric) -> Self {
        Self { optimal: Some(metric), ..Self::solved(moves) }
    }

    pub fn unsolvable(reason: Message) -> Self {
        Self::unsolved(Status::Unsolvable, reason)
    }

    pub(crate) fn exhausted(reason: Message) -> Self {
        Self::unsolved(Status::Exhausted, reason)
    }

    fn unsolved(status: Status, reason: Message) -> Self {
        Self { status, message: Some(reason), ..Self::solved(Vec::new()) }
    }

    /// A proof that `stop` ended, with the minimum between `lower_bound` and `best`.
    pub fn unproved(stop: Stop, metric: Metric, lower_bound: usize, best: Option<usize>) -> Self {
        let (stopped, unit) = (stop.describe(), Message::phrase(metric.name()));
        let message = match best {
            Some(best) => message!(
                "{stopped}; the minimum is from {lower_bound} to {best} {unit}",
                stopped,
                lower_bound,
                best,
                unit
            ),
            None => message!(
                "{stopped}; the minimum is at least {lower_bound} {unit}",
                stopped,
                lower_bound,
                unit
            ),
        };
        Self { lower_bound: Some(lower_bound), ..Self::unsolved(stop.into(), message) }
    }

    pub fn with_moves(self, moves: Vec<M>) -> Self {
        Self { moves, ..self }
    }

    pub fn map<N>(self, convert: impl FnMut(M) -> N) -> Outcome<N> {
        let Self { status, moves, optimal, lower_bound, message } = self;
        let moves = moves.into_iter().map(convert).collect();
        Outcome { status, moves, optimal, lower_bound, message }
    }
}

impl Describe for Stop {
    fn describe(&self) -> Message {
        match self {
            Self::Timeout => message!("stopped by the time limit"),
            Self::Memory => message!("stopped by the memory limit"),
            Self::Cancelled => message!("stopped on request"),
        }
    }
}

impl<M> From<Stop> for Outcome<M> {
    fn from(stop: Stop) -> Self {
        Self::unsolved(stop.into(), stop.describe())
    }
}

/// Something a search shows before it ends.
pub enum Find<P, M> {
    /// The most promising position so far, for watching. Sent about ten times a second.
    Position(P),
    /// Where the search is at work. Sent as often.
    Footprint(Footprint),
    /// A complete answer that is better than every earlier one.
    Answer(Vec<M>),
}

/// A column and a row.
pub type Cell = (u16, u16);

#[derive(Debug)]
pub struct Footprint {
    /// How often a sample of the search has had a box on each cell, or is turning it.
    pub heat: Vec<(Cell, u32)>,
    /// The groups of boxes that have been proved dead since the last footprint.
    pub new_deadlocks: Vec<Vec<Cell>>,
}

impl<P, M> Find<P, M> {
    pub fn map<Q, N>(self, position: fn(P) -> Q, step: fn(M) -> N) -> Find<Q, N> {
        match self {
            Self::Position(found) => Find::Position(position(found)),
            Self::Footprint(footprint) => Find::Footprint(footprint),
            Self::Answer(moves) => Find::Answer(moves.into_iter().map(step).collect()),
        }
    }
}

/// Receives a search's finds, from any of its threads.
pub(crate) type Observer<'a, P, M> = &'a (dyn Fn(Find<P, M>) + Sync);
