//! What client and server say to each other, apart from how it travels.

use std::time::{Duration, SystemTime};

use engine::Message;
use engine::rotation::{Board, Op};
use serde_json::{Value, json};

/// The header that carries a team's token. A `token` query parameter does the same.
pub(super) const TOKEN_HEADER: &str = "procon-token";
/// A relay marks its replies with this header, and a team-mate then names itself in the next.
pub(super) const RELAY_HEADER: &str = "pushturn-relay";
pub(super) const MACHINE_HEADER: &str = "pushturn-machine";

/// Why a request gave no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClientError {
    BadUrl,
    BadToken,
    Insecure(String),
    Closed,
    /// Vietnam's 405, which also stands for a match that is paused or a team that is not in it.
    NotAllowed(String),
    Over,
    TooLate,
    NoSubmissionsLeft,
    OtherBoard,
    Unauthorized,
    Refused(u16, String),
    Redirected(String),
    /// The request never reached the server.
    Unreachable(String),
    TooMany(String),
    // After any of the errors below, the server may have acted on the request.
    BadReply(Message),
    Unavailable(u16, String),
    Dropped(String),
    TimedOut,
}

error_messages!(ClientError {
    Self::BadUrl => message!("the server's address must be like http://HOST:PORT/ or https://HOST/"),
    Self::BadToken => message!("the token has a character that HTTP cannot carry"),
    Self::Insecure(cause) => message!("the secure connection failed: {cause}", cause),
    Self::Closed => message!("the match is not open: it has not started, or it is over"),
    Self::NotAllowed(cause) => message!("the server takes no answer at this time: {cause}", cause),
    Self::Over => message!("the match is already over"),
    Self::TooLate => message!("it came after the end of the match"),
    Self::NoSubmissionsLeft => message!("the team has no submissions left"),
    Self::OtherBoard => message!("the server has gone on to another board"),
    Self::Unauthorized => message!("the server answered 401: the token is missing or wrong"),
    Self::Refused(status, cause) => message!(
        "the server refused the request with {status}: {cause}",
        status, cause
    ),
    Self::Redirected(address) => message!(
        "the server redirects to {address}, where the token is not sent",
        address
    ),
    Self::Unreachable(cause) => message!("cannot reach the server: {cause}", cause),
    Self::TooMany(cause) => message!("the server answered 429: {cause}", cause),
    Self::BadReply(cause) => message!("the server's reply makes no sense: {cause}", cause),
    Self::Unavailable(status, cause) => message!("the server answered {status}: {cause}", status, cause),
    Self::Dropped(cause) => message!("the connection broke: {cause}", cause),
    Self::TimedOut => message!("the server did not reply in time"),
});

impl ClientError {
    /// Whether the same request may succeed in a moment. A network's login page gives bad replies
    /// and redirects for a while.
    pub(super) fn is_temporary(&self) -> bool {
        self.may_have_landed()
            || matches!(self, Self::Unreachable(_) | Self::TooMany(_) | Self::Redirected(_))
    }

    /// Whether the server said that the match is not running.
    pub(super) fn is_closed(&self) -> bool {
        matches!(self, Self::Closed | Self::NotAllowed(_))
    }

    /// Whether the server may count the request among the team's submissions.
    pub(super) fn may_be_counted(&self) -> bool {
        self.may_have_landed()
            || matches!(self, Self::Refused(status, _) if !matches!(status, 404 | 405))
    }

    /// Whether the server may have acted on the request, or may yet.
    pub fn may_have_landed(&self) -> bool {
        matches!(
            self,
            Self::BadReply(_) | Self::Unavailable(..) | Self::Dropped(_) | Self::TimedOut
        )
    }
}

/// What a request brings back.
#[derive(Debug)]
pub(crate) struct Reply<T> {
    pub result: Result<T, ClientError>,
    pub(super) notes: ReplyNotes,
}

/// What a reply says besides its result. Times are by the server's clock.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ReplyNotes {
    pub date: Option<SystemTime>,
    pub starts_at: Option<SystemTime>,
    pub ends_at: Option<SystemTime>,
    pub retry_after: Option<Duration>,
    pub is_from_relay: bool,
}

pub(super) fn unix_seconds(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

pub(super) fn from_unix_seconds(seconds: f64) -> Option<SystemTime> {
    const YEAR_10000: f64 = 253_402_300_800.0;
    (seconds > 0.0 && seconds < YEAR_10000)
        .then(|| SystemTime::UNIX_EPOCH + Duration::from_secs_f64(seconds))
}

/// The body of the reply to `GET /`. With no `board`, the match has not started. `endsAt` is our
/// own addition, with which a relay passes on an end that the real server has announced.
pub(super) fn write_problem(
    starts_at: Option<SystemTime>,
    ends_at: Option<SystemTime>,
    board: Option<&Board>,
) -> String {
    let field = |board: &Board| json!({ "size": board.size(), "entities": board.rows().collect::<Vec<_>>() });
    let problem = board.map(|board| json!({ "field": field(board) }));
    let starts_at = starts_at.map_or(0.0, unix_seconds) as u64;
    let mut reply = json!({ "startsAt": starts_at, "problem": problem });
    if let Some(ends_at) = ends_at {
        reply["endsAt"] = json!(unix_seconds(ends_at));
    }
    reply.to_string()
}

/// The ops in the body of a submission, and the pairs that they make. Only the contest's own shape
/// passes, so that a rehearsal finds what a match would.
pub(super) fn read_submission(board: &Board, body: &[u8]) -> Result<(Vec<Op>, usize), String> {
    let answer: Value =
        serde_json::from_slice(body).map_err(|error| format!("the body is not JSON: {error}"))?;
    let listed = answer["ops"].as_array().ok_or("the body must be {\"ops\": [...]}")?;
    let (mut board, mut ops) = (board.clone(), Vec::new());
    for (op, step) in listed.iter().zip(1..) {
        let parts = ["x", "y", "n"].map(|key| usize::try_from(op[key].as_u64()?).ok());
        let [Some(x), Some(y), Some(n)] = parts else {
            return Err(format!("op {step} needs x, y and n, as whole numbers from 0 up"));
        };
        let op = Op::new(x, y, n);
        board.apply(op).map_err(|error| format!("op {step} is illegal: {error}"))?;
        ops.push(op);
    }
    Ok((ops, board.pairs()))
}
