//! What can go wrong in a match without ending it.

use std::path::PathBuf;
use std::process::ExitStatus;

use engine::{IllegalStep, Message, ReadError, SolveError};

use super::protocol::ClientError;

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
