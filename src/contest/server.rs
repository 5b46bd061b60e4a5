//! The practice server: puts a [`Judge`] on the network.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use hyper::body::Bytes;
use hyper::{Method, Request, Response};
use parking_lot::Mutex;

use super::http::{self, HttpServer, Refusal};
use super::judge::{Judge, Submission};
use super::{Rules, scoreboard};

const ROUTES: &str = "this server has GET /, POST /, GET /ops and GET /scoreboard";

/// The server closes when this is dropped.
pub(crate) struct Server {
    judge: Arc<Mutex<Judge>>,
    opened: Instant,
    accepted: Receiver<Submission>,
    _http: HttpServer,
}

impl Server {
    pub fn start(listener: TcpListener, rules: Rules) -> io::Result<Self> {
        let judge = Arc::new(Mutex::new(Judge::new(rules, SystemTime::now())));
        let (opened, shared) = (Instant::now(), Arc::clone(&judge));
        let (sender, accepted) = mpsc::channel();
        let http = HttpServer::start(listener, move |request, _| {
            respond(&mut shared.lock(), request, opened.elapsed(), &sender)
        })?;
        Ok(Self { judge, opened, accepted, _http: http })
    }

    /// The time since the server opened.
    pub fn elapsed(&self) -> Duration {
        self.opened.elapsed()
    }

    /// The time from the server's opening to the start.
    pub fn start_time(&self) -> Duration {
        self.judge.lock().start()
    }

    /// The next accepted answer, if one comes within `patience`.
    pub fn next_accepted(&self, patience: Duration) -> Option<Submission> {
        self.accepted.recv_timeout(patience).ok()
    }

    /// The teams that have submitted, best first.
    pub fn ranking(&self) -> Vec<Submission> {
        self.judge.lock().ranking()
    }
}

fn respond(
    judge: &mut Judge,
    request: &Request<Bytes>,
    now: Duration,
    accepted: &Sender<Submission>,
) -> Response<String> {
    let team = judge.team(http::token(request).as_deref());
    http::json(match (request.method(), request.uri().path(), team) {
        (&Method::GET, "/scoreboard", _) => {
            return http::response(200, "text/html; charset=utf-8", scoreboard::page(judge, now));
        }
        (&Method::GET, "/scoreboard.json", _) => Ok(scoreboard::json(judge, now)),
        (_, _, Err(refusal)) => Err(refusal),
        (&Method::GET, "/", _) => judge.problem(now),
        (&Method::GET, "/ops", _) => judge.ops(now),
        (&Method::POST, "/", Ok(team)) => judge.submit(team, request.body(), now).map(|answer| {
            // A failed send only means that the server is closing.
            accepted.send(answer.clone()).ok();
            format!("{{\"revision\":{}}}", answer.revision)
        }),
        (_, "/" | "/ops", _) => Err(Refusal::Method(ROUTES)),
        _ => Err(Refusal::Path(ROUTES)),
    })
}
