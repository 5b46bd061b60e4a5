//! A small HTTP server. Each connection is a task of its own, with limits on its time and its size,
//! so that none holds up another.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::oneshot;
use url::form_urlencoded;

use super::MAX_SUBMISSIONS;
use super::protocol::TOKEN_HEADER;

/// Room for some 40,000 ops.
const MAX_BODY_BYTES: usize = 1 << 20;
/// How long a client may take over a request's head, and again over its body.
const CLIENT_TIMEOUT: Duration = Duration::from_secs(10);
/// The pause after a failed accept, which mostly means that no file handle is free.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);

/// A listener at `address`, and the URL by which this machine reaches it.
pub(crate) fn listen(address: &str) -> io::Result<(TcpListener, String)> {
    let listener = TcpListener::bind(address.trim())?;
    let mut local = listener.local_addr()?;
    if local.ip().is_unspecified() {
        local.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    Ok((listener, format!("http://{local}/")))
}

/// Answers a whole request from a peer.
type Handler = Arc<dyn Fn(&Request<Bytes>, IpAddr) -> Response<String> + Send + Sync>;

/// The server closes when this is dropped.
pub(super) struct HttpServer {
    _open: oneshot::Sender<Infallible>,
}

impl HttpServer {
    pub fn start(
        listener: TcpListener,
        handler: impl Fn(&Request<Bytes>, IpAddr) -> Response<String> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        runtime.spawn(accept(listener, Arc::new(handler)));
        let (open, closed) = oneshot::channel();
        thread::Builder::new().name("server".to_owned()).spawn(move || runtime.block_on(closed))?;
        Ok(Self { _open: open })
    }
}

async fn accept(listener: tokio::net::TcpListener, handler: Handler) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(CLIENT_TIMEOUT).half_close(true);
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let handler = Arc::clone(&handler);
        let service = service_fn(move |request| respond(request, peer.ip(), Arc::clone(&handler)));
        // A connection's failure concerns only its client.
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
    }
}

async fn respond(
    request: Request<Incoming>,
    peer: IpAddr,
    handler: Handler,
) -> Result<Response<String>, Infallible> {
    let (head, body) = request.into_parts();
    Ok(match read_body(body).await {
        Ok(body) => handler(&Request::from_parts(head, body), peer),
        Err(refusal) => json(Err(refusal)),
    })
}

/// Why a request gets a status other than 200.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    Token,
    Time,
    Content(String),
    Submissions,
    NoOps,
    NoServer,
    /// This and the next hold a sentence that lists the routes.
    Path(&'static str),
    Method(&'static str),
    TooLarge,
    TooSlow,
}

pub(super) fn json(result: Result<String, Refusal>) -> Response<String> {
    let (status, text) = match result {
        Ok(json) => return response(200, "application/json", json),
        Err(Refusal::Content(cause)) => (400, cause),
        Err(Refusal::Token) => (401, "the token is missing or wrong".into()),
        Err(Refusal::Time) => (403, "AccessTimeError".into()),
        Err(Refusal::NoOps) => (404, "this server was given no ops".into()),
        Err(Refusal::Path(routes)) => (404, routes.into()),
        Err(Refusal::Method(routes)) => (405, routes.into()),
        Err(Refusal::TooSlow) => (408, "the body came too slowly".into()),
        Err(Refusal::TooLarge) => {
            (413, format!("the body is past the limit of {MAX_BODY_BYTES} bytes"))
        }
        Err(Refusal::Submissions) => {
            (429, format!("a team may submit {MAX_SUBMISSIONS} answers, and these are used up"))
        }
        Err(Refusal::NoServer) => (503, "the relay has no word from the server".into()),
    };
    response(status, "text/plain; charset=utf-8", text)
}

pub(super) fn response(status: u16, media_type: &str, body: String) -> Response<String> {
    let head = Response::builder().status(status).header(CONTENT_TYPE, media_type);
    head.body(body).expect("the status and the media type are well formed")
}

pub(super) fn header(request: &Request<Bytes>, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(request.headers().get(name)?.as_bytes()).into_owned())
}

pub(super) fn token(request: &Request<Bytes>) -> Option<String> {
    let mut query = form_urlencoded::parse(request.uri().query().unwrap_or("").as_bytes());
    header(request, TOKEN_HEADER).or_else(|| Some(query.find(|(key, _)| key == "token")?.1.into()))
}

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(Refusal::TooLarge);
    }
    let whole = Limited::new(body, MAX_BODY_BYTES).collect();
    match tokio::time::timeout(CLIENT_TIMEOUT, whole).await {
        Ok(Ok(whole)) => Ok(whole.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(Refusal::TooLarge),
        Ok(Err(error)) => Err(Refusal::Content(error.to_string())),
        Err(_) => Err(Refusal::TooSlow),
    }
}
