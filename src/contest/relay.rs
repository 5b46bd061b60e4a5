//! Serves the contest's protocol to team-mates, and hands their legal answers to the one submitter.

use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use engine::rotation::{Board, Op};
use hyper::body::Bytes;
use hyper::header::{DATE, HeaderValue};
use hyper::{Method, Request, StatusCode};
use parking_lot::Mutex;

use super::http::{self, Denial, HttpServer};
use super::judge::Refusal;
use super::protocol::{self, MACHINE_HEADER, RELAY_HEADER};

const LONGEST_NAME: usize = 60;

/// Why a relay cannot open at an address.
#[derive(Debug)]
pub(crate) enum RelayError {
    Listen(String, io::Error),
    NoToken(String),
}

error_messages!(RelayError {
    Self::Listen(address, error) => message!("the relay cannot listen on {address}: {error}", address, error),
    Self::NoToken(address) => message!(
        "a relay on {address} is open to other machines, so it needs a relay token (--relay-token)",
        address
    ),
});

/// Where a relay listens, and what team-mates must send.
pub(crate) struct RelayAddress {
    /// The URL by which this machine reaches the relay.
    pub url: String,
    listener: TcpListener,
    token: Option<String>,
}

impl RelayAddress {
    /// Whoever reaches the relay gets the board, so only loopback can do without a token.
    pub fn bind(address: &str, token: Option<&str>) -> Result<Self, RelayError> {
        let token = token.map(str::trim).filter(|token| !token.is_empty()).map(String::from);
        let failure = |error| RelayError::Listen(address.to_owned(), error);
        let mut places =
            std::net::ToSocketAddrs::to_socket_addrs(address.trim()).map_err(failure)?;
        if token.is_none() && !places.all(|place| place.ip().is_loopback()) {
            return Err(RelayError::NoToken(address.to_owned()));
        }
        let (listener, url) = http::listen(address).map_err(failure)?;
        Ok(Self { url, listener, token })
    }
}

/// What the relay knows of the real server.
#[derive(Clone, Default)]
pub(super) struct Upstream {
    pub board: Option<Arc<Board>>,
    pub starts_at: Option<SystemTime>,
    pub ends_at: Option<SystemTime>,
    /// Whether the server has just said that the match is not open.
    pub is_waiting: bool,
    /// How many seconds this machine's clock is ahead of the server's.
    pub clock_error: f64,
}

/// `pass_on` gets each legal answer, with the name of the machine that sent it.
pub(super) fn start(
    RelayAddress { listener, token, .. }: RelayAddress,
    upstream: Arc<Mutex<Upstream>>,
    pass_on: impl Fn(String, Vec<Op>) + Send + Sync + 'static,
) -> io::Result<HttpServer> {
    let revisions = AtomicU64::new(1);
    HttpServer::start(listener, move |request: &Request<Bytes>, peer: IpAddr| {
        let upstream = upstream.lock().clone();
        let accept = |ops: Vec<Op>| {
            let name = http::header(request, MACHINE_HEADER).unwrap_or_else(|| peer.to_string());
            pass_on(name.chars().take(LONGEST_NAME).collect(), ops);
            revisions.fetch_add(1, Relaxed)
        };
        let mut response = http::json(match token.is_none() || http::token(request) == token {
            true => route(request, &upstream, accept),
            false => Err(Refusal::Token.into()),
        });
        response.headers_mut().insert(RELAY_HEADER, HeaderValue::from_static("1"));
        // Team-mates time the match by `startsAt`, so they need the real server's clock too.
        let now = protocol::from_unix_seconds(
            protocol::unix_seconds(SystemTime::now()) - upstream.clock_error,
        );
        let date = now.and_then(|now| HeaderValue::from_str(&httpdate::fmt_http_date(now)).ok());
        response.headers_mut().extend(date.map(|date| (DATE, date)));
        response
    })
}

fn route(
    request: &Request<Bytes>,
    upstream: &Upstream,
    accept: impl FnOnce(Vec<Op>) -> u64,
) -> Result<String, Denial> {
    let board = upstream.board.as_deref();
    match (request.method(), request.uri().path()) {
        // The match may be open already. A reply of "not started" would make team-mates time it late.
        (&Method::GET, "/") if board.is_none() && !upstream.is_waiting => Err(Denial(
            StatusCode::SERVICE_UNAVAILABLE,
            "the relay has no word from the server".to_owned(),
        )),
        (&Method::GET, "/") => {
            Ok(protocol::write_problem(upstream.starts_at, upstream.ends_at, board))
        }
        (&Method::POST, "/") => {
            let submission = protocol::read_submission(board.ok_or(Refusal::Time)?, request.body());
            let (ops, _) = submission.map_err(Refusal::Content)?;
            Ok(format!("{{\"revision\":{}}}", accept(ops)))
        }
        (_, path) => {
            let status =
                if path == "/" { StatusCode::METHOD_NOT_ALLOWED } else { StatusCode::NOT_FOUND };
            Err(Denial(status, "this relay has GET / and POST /".to_owned()))
        }
    }
}
