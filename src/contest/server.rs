//! The practice server: puts a [`Judge`] on the network.

use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use hyper::body::Bytes;
use hyper::{Method, Request, Response, StatusCode};
use parking_lot::Mutex;

use super::http::{self, Denial, HttpServer};
use super::judge::{Judge, Standing};
use super::{Rules, scoreboard};

/// The server closes when this is dropped.
pub(crate) struct Server {
    shared: Arc<ServerState>,
    accepted: Receiver<Standing>,
    _http: HttpServer,
}

struct ServerState {
    judge: Mutex<Judge>,
    opened: Instant,
    accepted: Sender<Standing>,
}

impl Server {
    pub fn start(listener: TcpListener, rules: Rules) -> io::Result<Self> {
        let (sender, accepted) = mpsc::channel();
        let (judge, opened) = (Mutex::new(Judge::new(rules, SystemTime::now())), Instant::now());
        let shared = Arc::new(ServerState { judge, opened, accepted: sender });
        let state = Arc::clone(&shared);
        let http = HttpServer::start(listener, move |request: &Request<Bytes>, _: IpAddr| {
            state.respond(request)
        })?;
        Ok(Self { shared, accepted, _http: http })
    }

    /// The time since the server opened.
    pub fn elapsed(&self) -> Duration {
        self.shared.opened.elapsed()
    }

    /// The time from the server's opening to the start.
    pub fn start_time(&self) -> Duration {
        self.shared.judge.lock().start()
    }

    /// The next accepted answer, if one comes within `patience`.
    pub fn next_accepted(&self, patience: Duration) -> Option<Standing> {
        self.accepted.recv_timeout(patience).ok()
    }

    /// The teams that have submitted, best first.
    pub fn ranking(&self) -> Vec<Standing> {
        self.shared.judge.lock().ranking()
    }
}

impl ServerState {
    fn respond(&self, request: &Request<Bytes>) -> Response<String> {
        let (mut judge, now) = (self.judge.lock(), self.opened.elapsed());
        match (request.method(), request.uri().path()) {
            (&Method::GET, "/scoreboard") => {
                let page = scoreboard::page(&judge.state(now), &judge.ranking(), judge.max_pairs());
                http::response(StatusCode::OK, "text/html; charset=utf-8", page)
            }
            (&Method::GET, "/scoreboard.json") => http::json(Ok(scoreboard::json(
                &judge.state(now),
                &judge.ranking(),
                judge.max_pairs(),
            ))),
            _ => http::json(self.serve_team(&mut judge, request, now)),
        }
    }

    fn serve_team(
        &self,
        judge: &mut Judge,
        request: &Request<Bytes>,
        now: Duration,
    ) -> Result<String, Denial> {
        let team = judge.team(http::token(request).as_deref())?;
        match (request.method(), request.uri().path()) {
            (&Method::GET, "/") => Ok(judge.problem(now)?),
            (&Method::GET, "/ops") => Ok(judge.ops(now)?),
            (&Method::POST, "/") => {
                let standing = judge.submit(team, request.body(), now)?;
                let reply = format!("{{\"revision\":{}}}", standing.revision);
                // A failed send only means that the server is closing.
                self.accepted.send(standing).ok();
                Ok(reply)
            }
            (_, path) => {
                let is_known = matches!(path, "/" | "/ops");
                let status =
                    if is_known { StatusCode::METHOD_NOT_ALLOWED } else { StatusCode::NOT_FOUND };
                Err(Denial(
                    status,
                    "this server has GET /, POST /, GET /ops and GET /scoreboard".to_owned(),
                ))
            }
        }
    }
}
