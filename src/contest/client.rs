//! Single requests to a contest server, Japanese or Vietnamese. Every call blocks. No message from
//! here contains the token or a password.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use engine::reading::one_line;
use engine::rotation::format::{contest_ops, json, write_ops};
use engine::rotation::{Board, Op};
use engine::{Describe, ReadError};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;
use ureq::http::{HeaderMap, HeaderValue, Request, Response, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, SendBody};
use url::{Host, Url, form_urlencoded};

use super::protocol::{
    self, ClientError, MACHINE_HEADER, RELAY_HEADER, Reply, ReplyNotes, TOKEN_HEADER,
};

/// Generous, because even a slow reply tells which answer the server holds.
const TIMEOUT: Duration = Duration::from_secs(30);
/// Vietnam's server refuses an answer that follows another within 3 s. Its timer may run late.
const VIETNAM_ANSWER_GAP: Duration = Duration::from_millis(3050);
const MAX_REPLY_BYTES: u64 = 1 << 20;
const MAX_REDIRECTS: usize = 5;
/// The characters of a server's complaint that are passed on.
const LONGEST_QUOTE: usize = 200;

/// A server's address and a team's token. It has no `Debug`, which would show the token.
#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    /// Without a user's name and password, which are in `headers`.
    url: Url,
    headers: HeaderMap,
    /// In the Vietnamese protocol, the number of the question.
    question: Option<String>,
    /// The tokens and the password, which are hidden in any text that is quoted from the server.
    secrets: Vec<String>,
}

impl Client {
    /// Checks the address and the token without connecting. The scheme may be left out.
    pub fn new(
        url: &str,
        token: Option<&str>,
        question: Option<&str>,
    ) -> Result<Self, ClientError> {
        let url = parse_address(url.trim()).ok_or(ClientError::BadUrl)?;
        let given =
            |text: Option<&str>| text.map(str::trim).filter(|it| !it.is_empty()).map(String::from);
        let in_query = url.query_pairs().filter(|(key, value)| key == "token" && !value.is_empty());
        let mut secrets: Vec<String> =
            given(token).into_iter().chain(in_query.map(|it| it.1.into())).collect();
        let (question, mut headers) = (given(question), HeaderMap::new());
        if let Some(token) = secrets.first() {
            let name = if question.is_some() { "authorization" } else { TOKEN_HEADER };
            headers.insert(name, HeaderValue::from_str(token).or(Err(ClientError::BadToken))?);
        }
        if !url.username().is_empty() || url.password().is_some() {
            let [user, password] = [url.username(), url.password().unwrap_or_default()]
                .map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned());
            let encoded = BASE64_STANDARD.encode(format!("{user}:{password}"));
            let login = HeaderValue::try_from(format!("Basic {encoded}"));
            headers.entry(header::AUTHORIZATION).or_insert(login.expect("Base64 fits a header"));
            secrets.extend([encoded, password].into_iter().filter(|secret| !secret.is_empty()));
        }
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum key exchange, but needs only a C compiler"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let tls = tls.unversioned_rustls_crypto_provider(provider).build();
        // The token goes to the named server and nowhere else, so there is no proxy, and redirects
        // are followed here. A fresh connection for each request tells a dead server from a stale socket.
        let config = Agent::config_builder().proxy(None).max_redirects(0).max_idle_connections(0);
        let config =
            config.http_status_as_error(false).timeout_global(Some(TIMEOUT)).tls_config(tls);
        let agent = config.build().into();
        Ok(Self { agent, url: without_login(url), headers, question, secrets })
    }

    /// Tells a relay which machine this is.
    pub(super) fn introduce(&mut self, name: &str) {
        if let Ok(name) = HeaderValue::from_bytes(name.as_bytes()) {
            self.headers.insert(MACHINE_HEADER, name);
        }
    }

    /// The time that the server wants between two answers.
    pub(super) fn answer_gap(&self) -> Duration {
        if self.question.is_some() { VIETNAM_ANSWER_GAP } else { Duration::ZERO }
    }

    /// Whether the match was running when the server gave out its board with these `notes`.
    /// Vietnam's server gives it out at any time.
    pub(super) fn check_schedule(&self, notes: &ReplyNotes) -> Result<(), ClientError> {
        let now = notes.date.unwrap_or_else(SystemTime::now);
        if self.question.is_some() && notes.starts_at.is_some_and(|start| now < start) {
            Err(ClientError::Closed)
        } else if notes.ends_at.is_some_and(|end| now >= end) {
            Err(ClientError::Over)
        } else {
            Ok(())
        }
    }

    /// Asks for the board.
    pub fn fetch(&self) -> Reply<Board> {
        let url = match &self.question {
            Some(id) => self.route(&["question", id]),
            None => self.url.clone(),
        };
        let Reply { result, mut notes } = self.exchange(url, None);
        let result = result.and_then(|value| {
            let unix_time = |key: &str| value[key].as_f64().and_then(protocol::from_unix_seconds);
            let iso_time = |key: &str| {
                let time = OffsetDateTime::parse(value["match"][key].as_str()?, &Rfc3339).ok()?;
                protocol::from_unix_seconds(time.unix_timestamp_nanos() as f64 / 1e9)
            };
            notes.starts_at = iso_time("start_time").or_else(|| unix_time("startsAt"));
            notes.ends_at = iso_time("end_time").or_else(|| unix_time("endsAt"));
            json::board(&value).map_err(|error| match error {
                ReadError::NotStarted => ClientError::Closed,
                _ if value.as_object().is_some_and(|members| members.is_empty()) => {
                    ClientError::Closed
                }
                _ => ClientError::BadReply(self.quote(&error.to_string()).describe()),
            })
        });
        Reply { result, notes }
    }

    /// Submits an answer, which replaces the team's earlier ones. Returns its revision, which the
    /// Vietnamese protocol lacks.
    pub fn submit(&self, ops: &[Op]) -> Reply<Option<u64>> {
        let Reply { result, notes } = match &self.question {
            None => self.exchange(self.url.clone(), Some(write_ops(ops))),
            Some(id) => {
                let id = id.parse::<u64>().map_or_else(|_| json!(id), Value::from);
                let answer = json!({ "ops": contest_ops(ops.iter().copied()) });
                let body = json!({ "question_id": id, "answer_data": answer });
                self.exchange(self.route(&["answer"]), Some(body.to_string()))
            }
        };
        let result = result.and_then(|value| match value["revision"].as_u64() {
            None if self.question.is_none() => Err(ClientError::BadReply(message!(
                "no revision in {text}",
                text = self.quote(&value.to_string())
            ))),
            revision => Ok(revision),
        });
        Reply { result, notes }
    }

    /// The address of `segments` below the server's.
    fn route(&self, segments: &[&str]) -> Url {
        let mut url = self.url.clone();
        url.set_query(None);
        url.path_segments_mut().expect("an http URL has a path").pop_if_empty().extend(segments);
        url
    }

    /// Makes a POST request if there is a `body`, and else a GET request.
    fn exchange(&self, url: Url, body: Option<String>) -> Reply<Value> {
        match self.follow_redirects(url, body) {
            Ok(response) => {
                Reply { notes: notes_of(response.headers()), result: self.json_of(response) }
            }
            Err(error) => Reply { result: Err(error), notes: ReplyNotes::default() },
        }
    }

    fn follow_redirects(
        &self,
        mut url: Url,
        mut body: Option<String>,
    ) -> Result<Response<Body>, ClientError> {
        let mut was_acted_on = false;
        for _ in 0..=MAX_REDIRECTS {
            let response = self.send(&url, body.as_deref()).map_err(|error| match error {
                ClientError::Unreachable(cause) if was_acted_on => ClientError::Dropped(cause),
                error => error,
            })?;
            let location = response.headers().get(header::LOCATION).and_then(|it| it.to_str().ok());
            let Some(location) = location.filter(|_| response.status().is_redirection()) else {
                return Ok(response);
            };
            url = redirect_target(&url, location)
                .map_err(|shown| ClientError::Redirected(self.quote(&shown)))?;
            // Only this status says that the request was acted on. The others ask for it again.
            was_acted_on |= body.take_if(|_| response.status() == 303).is_some();
        }
        Err(ClientError::BadReply(message!("its redirects go round in a circle")))
    }

    fn send(&self, url: &Url, body: Option<&str>) -> Result<Response<Body>, ClientError> {
        let mut request = Request::get(url.as_str());
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let Some(body) = body else {
            let request = request.body(()).or(Err(ClientError::BadUrl))?;
            return self.agent.run(request).map_err(|error| self.transport_error(error, false));
        };
        // Errors do not tell reliably how far a request got, but an unread body was never sent.
        let mut unread = body.as_bytes();
        let request = request
            .method("POST")
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::CONTENT_LENGTH, body.len())
            .body(SendBody::from_reader(&mut unread))
            .or(Err(ClientError::BadUrl))?;
        let response = self.agent.run(request);
        response.map_err(|error| self.transport_error(error, unread.len() < body.len()))
    }

    fn json_of(&self, mut response: Response<Body>) -> Result<Value, ClientError> {
        let bytes = response.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec();
        let bytes = bytes.map_err(|error| self.transport_error(error, true))?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        match response.status().as_u16() {
            200..300 if text.starts_with('<') => Err(ClientError::BadReply(message!(
                "it is a web page; the address may be wrong, or the network may want a login"
            ))),
            200..300 if text.is_empty() => Ok(Value::Null),
            200..300 => json::parse(text)
                .map_err(|error| ClientError::BadReply(self.quote(&error.to_string()).describe())),
            401 => Err(ClientError::Unauthorized),
            403 => Err(ClientError::Closed),
            405 if self.question.is_some() => Err(ClientError::NotAllowed(self.quote(text))),
            429 => Err(ClientError::TooMany(self.quote(text))),
            status @ (408 | 500..) => Err(ClientError::Unavailable(status, self.quote(text))),
            status => Err(ClientError::Refused(status, self.quote(text))),
        }
    }

    fn transport_error(&self, error: ureq::Error, was_sent: bool) -> ClientError {
        let (text, is_tls) = match &error {
            ureq::Error::Io(error) => {
                (error.to_string(), error.get_ref().is_some_and(|it| it.is::<rustls::Error>()))
            }
            _ => (error.to_string(), matches!(error, ureq::Error::Tls(_) | ureq::Error::Rustls(_))),
        };
        let text = self.quote(&text);
        match error {
            ureq::Error::BadUri(_) => ClientError::BadUrl,
            ureq::Error::BodyExceedsLimit(_) => ClientError::BadReply(text.describe()),
            ureq::Error::Timeout(_) if was_sent => ClientError::TimedOut,
            _ if was_sent => ClientError::Dropped(text),
            _ if is_tls => ClientError::Insecure(text),
            _ => ClientError::Unreachable(text),
        }
    }

    /// Foreign text as one short line without any secret.
    fn quote(&self, text: &str) -> String {
        let hide = |text: String, secret: &String| {
            let escaped: String = form_urlencoded::byte_serialize(secret.as_bytes()).collect();
            text.replace(secret, "[token]").replace(&escaped, "[token]")
        };
        let text = self.secrets.iter().fold(text.to_owned(), hide);
        one_line(&text).chars().take(LONGEST_QUOTE).collect()
    }
}

fn notes_of(headers: &HeaderMap) -> ReplyNotes {
    let text = |name| headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok());
    let date = text(header::DATE).and_then(|date| httpdate::parse_http_date(date).ok());
    let now = date.unwrap_or_else(SystemTime::now);
    let retry_after = text(header::RETRY_AFTER).and_then(|wait| match wait.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(wait).ok()?.duration_since(now).ok(),
    });
    let is_from_relay = headers.contains_key(RELAY_HEADER);
    ReplyNotes { date, retry_after, is_from_relay, ..ReplyNotes::default() }
}

/// An address without a scheme gets `http` only if it is plainly one of a contest's own network.
/// Anywhere else, guessing `http` could send the token over the internet in the clear.
fn parse_address(text: &str) -> Option<Url> {
    let as_given = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    if as_given.is_some() || text.split(['?', '#']).next()?.contains("://") {
        return as_given;
    }
    let plain = Url::parse(&format!("http://{text}")).ok()?;
    let is_local = match plain.host()? {
        Host::Domain(name) => !name.contains('.') || name.ends_with(".local"),
        Host::Ipv4(address) => {
            address.is_private() || address.is_loopback() || address.is_link_local()
        }
        Host::Ipv6(address) => address.is_unique_local() || address.is_loopback(),
    };
    let is_plain = is_local && plain.port() != Some(443) && plain.password().is_none();
    if is_plain { Some(plain) } else { Url::parse(&format!("https://{text}")).ok() }
}

fn without_login(mut url: Url) -> Url {
    // These fail only for a kind of URL that cannot have a login.
    url.set_username("").and(url.set_password(None)).ok();
    url
}

/// Where a redirect leads, if the token may go there: to the same server, or from `http` to `https`
/// on the same host. The error is the address as it may be shown.
fn redirect_target(from: &Url, location: &str) -> Result<Url, String> {
    let to = without_login(from.join(location).map_err(|_| location.to_owned())?);
    let is_upgrade = (from.scheme(), to.scheme()) == ("http", "https") && from.host() == to.host();
    if is_upgrade || from.origin() == to.origin() { Ok(to) } else { Err(to.into()) }
}

#[cfg(test)]
mod tests {
    use std::io;
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn the_token_follows_a_redirect_only_to_the_same_server() {
        let follows = |from: &str, location: &str| {
            redirect_target(&from.parse().unwrap(), location).map(String::from)
        };
        assert_eq!(follows("http://a.test:81/x/y", "z?q=1").unwrap(), "http://a.test:81/x/z?q=1");
        assert_eq!(follows("http://a.test/x", "/api/").unwrap(), "http://a.test/api/");
        assert_eq!(follows("http://a.test/", "https://a.test/").unwrap(), "https://a.test/");
        for location in
            ["//b.test/", "https://a.test@b.test/", "https://a.test:444/", "http://a.test/"]
        {
            assert!(follows("https://a.test/", location).is_err(), "{location}");
        }
        assert_eq!(follows("https://a.test/", "//me:pw@b.test/").unwrap_err(), "https://b.test/");
    }

    #[test]
    fn plain_http_is_used_only_when_asked_for_or_on_a_local_network() {
        for (given, expected) in [
            ("http://a.test/", "http://a.test/"),
            ("HTTPS://me:pw@a.test/api", "https://a.test/api"),
            ("https:/a.test", "https://a.test/"),
            ("a.test/?next=http://b.test", "https://a.test/?next=http://b.test"),
            ("localhost:8080", "http://localhost:8080/"),
            ("192.168.1.5:9000", "http://192.168.1.5:9000/"),
            ("192.168.1.5:443", "https://192.168.1.5/"),
            ("me:pw@server", "https://server/"),
        ] {
            assert_eq!(Client::new(given, None, None).unwrap().url.as_str(), expected);
        }
        for given in ["", "ftp://a.test/", "https://me:p/w@a.test/"] {
            assert_eq!(Client::new(given, None, None).err(), Some(ClientError::BadUrl), "{given}");
        }
    }

    #[test]
    fn a_password_is_sent_as_typed_and_never_quoted() {
        let client = Client::new("https://me:a=b%40c@a.test/", Some("red"), None).unwrap();
        let encoded = BASE64_STANDARD.encode("me:a=b@c");
        assert_eq!(client.headers["authorization"], format!("Basic {encoded}"));
        assert_eq!(client.quote(&format!("red, a=b@c, {encoded}")), "[token], [token], [token]");
    }

    #[test]
    fn an_answer_that_was_never_sent_is_not_counted() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let client = Client::new(&format!("https://{address}/"), None, None).unwrap();
        let hangs_up = std::thread::spawn(move || drop(listener.accept()));
        let in_handshake = client.submit(&[]).result.unwrap_err();
        hangs_up.join().unwrap();
        let refused = client.submit(&[]).result.unwrap_err();
        let no_such_name = io::Error::other("failed to lookup address information");
        for error in [in_handshake, refused, client.transport_error(no_such_name.into(), false)] {
            assert!(!error.may_be_counted(), "{error:?}");
        }
    }
}
