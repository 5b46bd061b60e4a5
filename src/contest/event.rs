//! What a match tells whoever plays it: single events, and its whole status.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::protocol::ClientError;
use super::submitter::Held;
use crate::puzzle::{IllegalStep, Move, Puzzle, Score, SolveError};
use crate::reading::ReadError;
use crate::search::Progress;

#[derive(Debug)]
pub(crate) enum MatchEvent {
    /// The server says that the match is not open.
    Waiting,
    /// The status has a better answer.
    Improved,
    /// The server took an answer, so many seconds after the start.
    Accepted(Held, f64),
    Warning(MatchWarning),
}

/// Something went wrong, but the match goes on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MatchWarning {
    #[error("{}", tr!("{error}; trying again", error = .0))]
    Retrying(ClientError),
    #[error("{}", tr!("a request could not be made: {error}", error = .0))]
    NoThread(String),
    #[error("{}", tr!(
        "this machine's clock is {seconds} s ahead of the server's, which is used instead",
        seconds = .0
    ))]
    ClockAhead(u64),
    #[error("{}", tr!(
        "this machine's clock is {seconds} s behind the server's, which is used instead",
        seconds = .0
    ))]
    ClockBehind(u64),
    #[error("{}", tr!("by its start and length the match is over, so its time is counted from now"))]
    OpenPastEnd,
    #[error("{}", tr!("the revision began again: the server has restarted"))]
    ServerRestarted,
    #[error("{}", tr!("the revision has jumped: someone else may be submitting with this token"))]
    OtherSubmitter,
    #[error("{}", tr!(
        "the count of submissions cannot be kept in {file}: {error}",
        file = .0.display(), error = .1
    ))]
    TallyUnsaved(PathBuf, String),
    #[error(transparent)]
    SearchFailed(SolveError),
    // Each of the rest begins with the name of an answer's source.
    #[error("{0}: {1}")]
    IllegalAnswer(String, IllegalStep),
    #[error("{0}: {1}")]
    UnreadableAnswer(String, ReadError),
    #[error("{}", tr!("{command} cannot start: {error}", command = .0, error = .1))]
    SolverNotStarted(String, String),
    /// With the last line that the solver printed.
    #[error("{}", tr!(
        "{command} ended with {status}{words}",
        command = .0, status = .1,
        words = .2.as_ref().map(|words| format!(": {words}")).unwrap_or_default()
    ))]
    SolverFailed(String, ExitStatus, Option<String>),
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
    pub best: Option<(Arc<[Move]>, Score, String)>,
    pub held: Option<Held>,
    /// `None` when playing through a relay, which sets no limit.
    pub submissions_left: Option<u64>,
    /// Each source's name and best score.
    pub sources: Vec<(String, Score)>,
    /// The progress of our own search, while it runs.
    pub progress: Option<Progress>,
    /// Why the latest request failed, and once the match is over, why the best answer was not taken.
    pub trouble: Option<ClientError>,
    /// Whether the server took the best answer, and has shown no sign of losing it.
    pub is_delivered: bool,
    pub is_over: bool,
}
