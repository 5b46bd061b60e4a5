//! What a match tells whoever plays it: single events, and its whole status.

use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::protocol::ClientError;
use super::submitter::Held;
use crate::message::Message;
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum MatchWarning {
    Retrying(ClientError),
    NoThread(String),
    ClockAhead(u64),
    ClockBehind(u64),
    OpenPastEnd,
    ServerRestarted,
    OtherSubmitter,
    TallyUnsaved(PathBuf, String),
    SearchFailed(SolveError),
    // Each of the rest begins with the name of an answer's source.
    IllegalAnswer(Message, IllegalStep),
    UnreadableAnswer(String, ReadError),
    SolverNotStarted(String, String),
    /// With the last line that the solver printed.
    SolverFailed(String, ExitStatus, Option<String>),
}

error_messages!(MatchWarning {
    Self::Retrying(error) => message!("{error}; trying again", error),
    Self::NoThread(error) => message!("a request could not be made: {error}", error),
    Self::ClockAhead(seconds) => message!(
        "this machine's clock is {seconds} s ahead of the server's, which is used instead",
        seconds
    ),
    Self::ClockBehind(seconds) => message!(
        "this machine's clock is {seconds} s behind the server's, which is used instead",
        seconds
    ),
    Self::OpenPastEnd => message!("by its start and length the match is over, so its time is counted from now"),
    Self::ServerRestarted => message!("the revision began again: the server has restarted"),
    Self::OtherSubmitter => message!("the revision has jumped: someone else may be submitting with this token"),
    Self::TallyUnsaved(path, error) => message!(
        "the count of submissions cannot be kept in {file}: {error}",
        file = path.to_string_lossy(), error
    ),
    Self::SearchFailed(cause) => cause.describe(),
    Self::IllegalAnswer(file, cause) => message!("{file}: {cause}", file, cause),
    Self::UnreadableAnswer(file, cause) => message!("{file}: {cause}", file, cause),
    Self::SolverNotStarted(command, error) => message!("{command} cannot start: {error}", command, error),
    Self::SolverFailed(command, status, words) => message!(
        "{command} ended with {status}{words}",
        command, status,
        words = words.as_ref().map(|words| format!(": {words}")).unwrap_or_default()
    ),
});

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
