//! What a match tells whoever plays it: single events, and its whole status.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use engine::{Message, Move, Progress, Puzzle, Score};

use super::protocol::ClientError;
use super::submitter::Held;

#[derive(Debug)]
pub(crate) enum MatchEvent {
    /// The server says that the match is not open.
    Waiting,
    /// The status has a better answer.
    Improved,
    /// The server took an answer, so many seconds after the start.
    Accepted(Held, f64),
    /// Something has gone wrong, but the match goes on.
    Warning(Message),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MatchStatus {
    /// The board, once the match is open.
    pub puzzle: Option<Puzzle>,
    pub starts_at: Option<SystemTime>,
    /// The length that the server has announced, or else the planned one.
    pub length: Duration,
    /// The seconds to the start if that is announced, and once the match is open, to the end.
    pub countdown: Option<f64>,
    /// The best answer, in clockwise ops, and the name of its source.
    pub best: Option<(Arc<[Move]>, Score, Message)>,
    pub held: Option<Held>,
    /// `None` when playing through a relay, which sets no limit.
    pub submissions_left: Option<u64>,
    /// Each source's name and best score.
    pub sources: Vec<(Message, Score)>,
    /// The progress of our own search, while it runs.
    pub progress: Option<Progress>,
    /// Why the latest request failed, and once the match is over, why the best answer was not taken.
    pub trouble: Option<ClientError>,
    /// Whether the server took the best answer, and has shown no sign of losing it.
    pub is_delivered: bool,
    pub is_over: bool,
}
