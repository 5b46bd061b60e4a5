//! Serves the contest's protocol to team-mates, and hands their legal answers to the one submitter.

use std::io;
use std::net::{TcpListener, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;

use engine::Message;
use engine::rotation::{Board, Op};
use hyper::body::Bytes;
use hyper::header::{DATE, HeaderValue};
use hyper::{Method, Request};
use parking_lot::Mutex;

use super::http::{self, HttpServer, Refusal};
use super::protocol::{self, MACHINE_HEADER, RELAY_HEADER};

const LONGEST_NAME: usize = 60;
const ROUTES: &str = "this relay has GET / and POST /";

/// Where a relay listens, and what team-mates must send.
pub(crate) struct RelayAddress {
    /// The URL by which this machine reaches the relay.
    pub url: String,
    listener: TcpListener,
    token: Option<String>,
}

impl RelayAddress {
    /// Whoever reaches the relay gets the board, so only loopback can do without a token.
    pub fn bind(address: &str, token: Option<&str>) -> Result<Self, Message> {
        let token = token.map(str::trim).filter(|token| !token.is_empty()).map(String::from);
        let failure = |error: io::Error| {
            message!("the relay cannot listen on {address}: {error}", address, error)
        };
        let mut places = address.trim().to_socket_addrs().map_err(failure)?;
        if token.is_none() && !places.all(|place| place.ip().is_loopback()) {
            return Err(message!(
                "a relay on {address} is open to other machines, so it needs a relay token (--relay-token)",
                address
            ));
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
    HttpServer::start(listener, move |request, peer| {
        let upstream = upstream.lock().clone();
        let accept = |ops: Vec<Op>| {
            let name = http::header(request, MACHINE_HEADER).unwrap_or_else(|| peer.to_string());
            pass_on(name.chars().take(LONGEST_NAME).collect(), ops);
            revisions.fetch_add(1, Relaxed)
        };
        let mut response = http::json(match token.is_none() || http::token(request) == token {
            true => route(request, &upstream, accept),
            false => Err(Refusal::Token),
        });
        response.headers_mut().insert(RELAY_HEADER, HeaderValue::from_static("1"));
        // Team-mates time the match by `startsAt`, so they need the real server's clock too.
        let now = protocol::unix_seconds(SystemTime::now()) - upstream.clock_error;
        let date = protocol::from_unix_seconds(now).map(httpdate::fmt_http_date);
        let date = date.and_then(|date| HeaderValue::from_str(&date).ok());
        response.headers_mut().extend(date.map(|date| (DATE, date)));
        response
    })
}

fn route(
    request: &Request<Bytes>,
    upstream: &Upstream,
    accept: impl FnOnce(Vec<Op>) -> u64,
) -> Result<String, Refusal> {
    let board = upstream.board.as_deref();
    match (request.method(), request.uri().path()) {
        // The match may be open already. A reply of "not started" would make team-mates time it late.
        (&Method::GET, "/") if board.is_none() && !upstream.is_waiting => Err(Refusal::NoServer),
        (&Method::GET, "/") => {
            Ok(protocol::write_problem(upstream.starts_at, upstream.ends_at, board))
        }
        (&Method::POST, "/") => {
            let submission = protocol::read_submission(board.ok_or(Refusal::Time)?, request.body());
            let (ops, _) = submission.map_err(Refusal::Content)?;
            Ok(format!("{{\"revision\":{}}}", accept(ops)))
        }
        (_, "/") => Err(Refusal::Method(ROUTES)),
        _ => Err(Refusal::Path(ROUTES)),
    }
}
