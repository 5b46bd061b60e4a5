//! One request at a time to a contest server. Every call blocks, so the window makes it from a
//! thread. No message from here contains the token.

use std::io::ErrorKind;
use std::time::{Duration, SystemTime};

use ureq::http::{HeaderValue, Response, Uri};
use ureq::{Agent, Body, RequestBuilder};

use super::TOKEN_HEADER;
use crate::reading::{ReadError, one_line};
use crate::rotation::format::{json, write_ops};
use crate::rotation::{Board, Op};

const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REPLY_BYTES: u64 = 1 << 20;
/// The characters of a server's complaint that are passed on.
const LONGEST_QUOTE: usize = 200;

/// Why a request gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ClientError {
    #[error("the server's address must be like http://HOST:PORT/")]
    BadUrl,
    #[error("https is not supported; contest servers use plain http")]
    Https,
    #[error("the token has a character that HTTP cannot carry")]
    BadToken,
    #[error("the match is not open: it has not started, or it is over")]
    Closed,
    #[error("the server answered 401: the token is missing or wrong")]
    Unauthorized,
    #[error("the server refused the request with {0}: {1}")]
    Refused(u16, String),
    #[error("the server's reply makes no sense: {0}")]
    BadReply(String),
    /// The request was not delivered.
    #[error("cannot reach the server: {0}")]
    Unreachable(String),
    #[error("the server answered {0}: {1}")]
    Unavailable(u16, String),
    /// The server may have acted on the request.
    #[error("the connection broke: {0}")]
    Dropped(String),
    /// The server may have acted on the request, or may yet.
    #[error("the server did not reply in time")]
    TimedOut,
}

impl ClientError {
    /// Whether the same request may succeed in a moment.
    pub fn is_passing(&self) -> bool {
        matches!(
            self,
            Self::Unreachable(_) | Self::Unavailable(..) | Self::Dropped(_) | Self::TimedOut
        )
    }
}

/// What a server hands out during a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub board: Board,
    /// By the server's clock, if it says.
    pub starts_at: Option<SystemTime>,
}

/// A server's address and a team's token. It has no `Debug`, which would show the token.
#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    url: Uri,
    token: Option<HeaderValue>,
    /// The token, however it was given, to strike from whatever the server says.
    secrets: Vec<String>,
    timeout: Duration,
}

impl Client {
    /// Checks the address and the token without connecting. `http://` may be left out.
    pub fn new(url: &str, token: Option<&str>) -> Result<Self, ClientError> {
        let scheme = if url.contains("://") { "" } else { "http://" };
        let url: Uri = format!("{scheme}{}", url.trim()).parse().or(Err(ClientError::BadUrl))?;
        match url.scheme_str() {
            Some("http") if url.host().is_some_and(|host| !host.is_empty()) => {}
            Some("https") => return Err(ClientError::Https),
            _ => return Err(ClientError::BadUrl),
        }
        let token = token.map(str::trim).filter(|token| !token.is_empty());
        let query = form_urlencoded::parse(url.query().unwrap_or("").as_bytes());
        let in_query = query.filter(|(key, value)| key == "token" && !value.is_empty());
        let secrets =
            in_query.map(|(_, value)| value.into()).chain(token.map(String::from)).collect();
        let token = token.map(HeaderValue::from_str).transpose().or(Err(ClientError::BadToken))?;
        // The token goes to the named server and nowhere else: no proxy, no redirect. A fresh
        // connection for each request tells a dead server from a stale socket.
        let config = Agent::config_builder().proxy(None).max_redirects(0).max_idle_connections(0);
        let agent = config.http_status_as_error(false).build().into();
        Ok(Self { agent, url, token, secrets, timeout: TIMEOUT })
    }

    /// A client that waits no longer than `timeout` for a reply.
    pub(super) fn hurried(&self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(self.timeout), ..self.clone() }
    }

    /// The board of the match that is running.
    pub fn fetch(&self) -> Result<Problem, ClientError> {
        let text = self.text_of(self.prepare(self.agent.get(&self.url)).call())?;
        let bad_reply = |error: ReadError| ClientError::BadReply(self.quote(&error.to_string()));
        let value = json::parse(&text).map_err(bad_reply)?;
        let board = json::board(&value).map_err(|error| match error {
            ReadError::NotStarted => ClientError::Closed,
            _ if value.as_object().is_some_and(|members| members.is_empty()) => ClientError::Closed,
            _ => bad_reply(error),
        })?;
        let seconds = value["startsAt"].as_f64().filter(|&seconds| seconds > 0.0);
        let since_epoch = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let starts_at = since_epoch.and_then(|time| SystemTime::UNIX_EPOCH.checked_add(time));
        Ok(Problem { board, starts_at })
    }

    /// Submits an answer, which replaces the team's earlier ones, and returns its revision.
    pub fn submit(&self, ops: &[Op]) -> Result<u64, ClientError> {
        let request = self.prepare(self.agent.post(&self.url)).content_type("application/json");
        let text = self.text_of(request.send(write_ops(ops)))?;
        let revision = json::parse(&text).ok().and_then(|value| value["revision"].as_u64());
        let bad_reply = || ClientError::BadReply(format!("no revision in {}", self.quote(&text)));
        revision.ok_or_else(bad_reply)
    }

    fn prepare<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        let request = request.config().timeout_global(Some(self.timeout)).build();
        self.token.iter().fold(request, |request, token| request.header(TOKEN_HEADER, token))
    }

    fn text_of(&self, reply: Result<Response<Body>, ureq::Error>) -> Result<String, ClientError> {
        let mut reply = reply.map_err(|error| self.transport_error(error))?;
        let bytes = reply.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec();
        let bytes = bytes.map_err(|error| self.transport_error(error))?;
        let text = String::from_utf8_lossy(&bytes);
        match reply.status().as_u16() {
            200..300 => Ok(text.trim_start_matches('\u{feff}').to_owned()),
            401 => Err(ClientError::Unauthorized),
            403 => Err(ClientError::Closed),
            status @ (408 | 429 | 500..) => {
                Err(ClientError::Unavailable(status, self.quote(&text)))
            }
            status => Err(ClientError::Refused(status, self.quote(&text))),
        }
    }

    fn transport_error(&self, error: ureq::Error) -> ClientError {
        use ErrorKind::{ConnectionRefused, HostUnreachable, NetworkUnreachable};
        let text = self.quote(error.to_string().trim_start_matches("io: "));
        match error {
            ureq::Error::Timeout(_) => ClientError::TimedOut,
            ureq::Error::BadUri(_) => ClientError::BadUrl,
            ureq::Error::BodyExceedsLimit(_) => ClientError::BadReply(text),
            ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
                ClientError::Unreachable(text)
            }
            ureq::Error::Io(error)
                if matches!(
                    error.kind(),
                    ConnectionRefused | HostUnreachable | NetworkUnreachable
                ) =>
            {
                ClientError::Unreachable(text)
            }
            _ => ClientError::Dropped(text),
        }
    }

    /// Foreign text as one short line without the token.
    fn quote(&self, text: &str) -> String {
        let hide = |text: String, secret: &String| text.replace(secret, "[token]");
        let text = self.secrets.iter().fold(text.to_owned(), hide);
        one_line(&text).chars().take(LONGEST_QUOTE).collect()
    }
}
