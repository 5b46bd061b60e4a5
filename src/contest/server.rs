//! Puts a [`Judge`] on the network. Each connection is a task of its own, with limits on its time
//! and its size, so that none holds up another.

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::TOKEN_HEADER;
use super::judge::{Judge, Refusal, Standing};

/// Room for some 40,000 ops.
const MAX_BODY_BYTES: usize = 1 << 20;
/// How long a client may take over a request's head, and again over its body.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(10);
/// The pause after a failed accept, which mostly means that no file handle is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);

/// A running practice server. Dropping it closes it.
pub(crate) struct Server {
    shared: Arc<ServerState>,
    accepted: Receiver<Standing>,
    _open: oneshot::Sender<Infallible>,
}

struct ServerState {
    judge: Mutex<Judge>,
    opened: Instant,
    accepted: Sender<Standing>,
}

impl Server {
    pub fn start(listener: TcpListener, judge: Judge) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let (sender, accepted) = mpsc::channel();
        let (judge, opened) = (Mutex::new(judge), Instant::now());
        let shared = Arc::new(ServerState { judge, opened, accepted: sender });
        runtime.spawn(accept(listener, Arc::clone(&shared)));
        let (open, closed) = oneshot::channel();
        thread::Builder::new().name("server".to_owned()).spawn(move || runtime.block_on(closed))?;
        Ok(Self { shared, accepted, _open: open })
    }

    /// The time since the server opened.
    pub fn elapsed(&self) -> Duration {
        self.shared.opened.elapsed()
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

async fn accept(listener: tokio::net::TcpListener, shared: Arc<ServerState>) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(CLIENT_TIMEOUT).half_close(true);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let shared = Arc::clone(&shared);
        let service = service_fn(move |request| respond(request, Arc::clone(&shared)));
        // A connection's failure concerns only its client.
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}

/// A status other than 200, and its explanation.
struct Denial(StatusCode, String);

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::Token => StatusCode::UNAUTHORIZED,
            Refusal::Time => StatusCode::FORBIDDEN,
            Refusal::Content(_) => StatusCode::BAD_REQUEST,
            Refusal::Submissions => StatusCode::TOO_MANY_REQUESTS,
            Refusal::NoOps => StatusCode::NOT_FOUND,
        };
        Self(status, refusal.to_string())
    }
}

async fn respond(
    request: Request<Incoming>,
    shared: Arc<ServerState>,
) -> Result<Response<String>, Infallible> {
    let (status, media_type, body) = match shared.route(request).await {
        Ok(json) => (StatusCode::OK, "application/json", json),
        Err(Denial(status, text)) => (status, "text/plain; charset=utf-8", text),
    };
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(media_type));
    Ok(response)
}

impl ServerState {
    async fn route(&self, request: Request<Incoming>) -> Result<String, Denial> {
        let team = self.judge.lock().team(token(&request).as_deref())?;
        match (request.method(), request.uri().path()) {
            (&Method::GET, "/") => Ok(self.judge.lock().problem(self.opened.elapsed())?),
            (&Method::GET, "/ops") => Ok(self.judge.lock().ops(self.opened.elapsed())?),
            (&Method::POST, "/") => {
                let body = read_body(request.into_body()).await?;
                let standing = self.judge.lock().submit(team, &body, self.opened.elapsed())?;
                // A failed send only means that the server is closing.
                self.accepted.send(standing).ok();
                Ok(format!("{{\"revision\":{}}}", standing.revision))
            }
            (_, path) => {
                let is_known = matches!(path, "/" | "/ops");
                let status =
                    if is_known { StatusCode::METHOD_NOT_ALLOWED } else { StatusCode::NOT_FOUND };
                Err(Denial(status, "this server has GET /, POST / and GET /ops".to_owned()))
            }
        }
    }
}

fn token(request: &Request<Incoming>) -> Option<String> {
    let header = request.headers().get(TOKEN_HEADER);
    let mut query = form_urlencoded::parse(request.uri().query().unwrap_or("").as_bytes());
    let token = header.map(|value| String::from_utf8_lossy(value.as_bytes()));
    token.or_else(|| Some(query.find(|(key, _)| key == "token")?.1)).map(String::from)
}

async fn read_body(body: Incoming) -> Result<Bytes, Denial> {
    let too_large = || {
        let text = format!("the body is past the limit of {MAX_BODY_BYTES} bytes");
        Denial(StatusCode::PAYLOAD_TOO_LARGE, text)
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    let whole = Limited::new(body, MAX_BODY_BYTES).collect();
    match tokio::time::timeout(CLIENT_TIMEOUT, whole).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err(Denial(StatusCode::BAD_REQUEST, error.to_string())),
        Err(_) => Err(Denial(StatusCode::REQUEST_TIMEOUT, "the body came too slowly".to_owned())),
    }
}
