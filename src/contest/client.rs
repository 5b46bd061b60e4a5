//! Single requests to a contest server, Japanese or Vietnamese. Every call blocks. No message from
//! here contains the token.

use std::io::ErrorKind;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use ureq::http::{HeaderMap, HeaderValue, Request, Response, Uri, header};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body};

use super::protocol::{
    self, ClientError, MACHINE_HEADER, RELAY_HEADER, Reply, ReplyNotes, TOKEN_HEADER,
};
use crate::reading::{ReadError, one_line};
use crate::rotation::format::{contest_ops, json, write_ops};
use crate::rotation::{Board, Op};

/// A slow reply still tells what the server holds, so it is waited for long.
const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REPLY_BYTES: u64 = 1 << 20;
const MAX_REDIRECTS: usize = 5;
/// The characters of a server's complaint that are passed on.
const LONGEST_QUOTE: usize = 200;

/// A server's address and a team's token. It has no `Debug`, which would show the token.
#[derive(Clone)]
pub(crate) struct Client {
    agent: Agent,
    url: Uri,
    headers: HeaderMap,
    /// In the Vietnamese protocol, the number of the question.
    question: Option<String>,
    /// The token, however it was given, to strike from whatever the server says.
    secrets: Vec<String>,
}

impl Client {
    /// Checks the address and the token without connecting. `http://` may be left out.
    pub fn new(
        url: &str,
        token: Option<&str>,
        question: Option<&str>,
    ) -> Result<Self, ClientError> {
        let scheme = if url.contains("://") { "" } else { "http://" };
        let url: Uri = format!("{scheme}{}", url.trim()).parse().or(Err(ClientError::BadUrl))?;
        if !matches!(url.scheme_str(), Some("http" | "https"))
            || url.host().is_none_or(str::is_empty)
        {
            return Err(ClientError::BadUrl);
        }
        let given =
            |text: Option<&str>| text.map(str::trim).filter(|it| !it.is_empty()).map(String::from);
        let query = form_urlencoded::parse(url.query().unwrap_or("").as_bytes());
        let in_query = query.filter(|(key, value)| key == "token" && !value.is_empty());
        let secrets: Vec<String> =
            given(token).into_iter().chain(in_query.map(|it| it.1.into())).collect();
        let (question, mut headers) = (given(question), HeaderMap::new());
        if let Some(token) = secrets.first() {
            let name = if question.is_some() { "authorization" } else { TOKEN_HEADER };
            headers.insert(name, HeaderValue::from_str(token).or(Err(ClientError::BadToken))?);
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
        Ok(Self { agent: config.build().into(), url, headers, question, secrets })
    }

    /// Tells a relay which machine this is.
    pub(super) fn introduce(&mut self, name: &str) {
        if let Ok(name) = HeaderValue::from_bytes(name.as_bytes()) {
            self.headers.insert(MACHINE_HEADER, name);
        }
    }

    /// The board of the match that is running.
    pub fn fetch(&self) -> Reply<Board> {
        let escaped =
            |id: &String| form_urlencoded::byte_serialize(id.as_bytes()).collect::<String>();
        let route = self.question.as_ref().map(|id| format!("question/{}", escaped(id)));
        let Reply { result, mut notes } = self.exchange(route, None);
        let result = result.and_then(|value| {
            notes.starts_at = value["startsAt"].as_f64().and_then(protocol::from_unix_seconds);
            json::board(&value).map_err(|error| match error {
                ReadError::NotStarted => ClientError::Closed,
                _ if value.as_object().is_some_and(|members| members.is_empty()) => {
                    ClientError::Closed
                }
                _ => ClientError::BadReply(self.quote(&error.to_string())),
            })
        });
        Reply { result, notes }
    }

    /// Submits an answer, which replaces the team's earlier ones. Returns its revision, which the
    /// Vietnamese protocol lacks.
    pub fn submit(&self, ops: &[Op]) -> Reply<Option<u64>> {
        let Reply { result, notes } = match &self.question {
            None => self.exchange(None, Some(write_ops(ops))),
            Some(id) => {
                let id = id.parse::<u64>().map_or_else(|_| json!(id), Value::from);
                let answer = json!({ "ops": contest_ops(ops.iter().copied()) });
                let body = json!({ "question_id": id, "answer_data": answer });
                self.exchange(Some("answer".to_owned()), Some(body.to_string()))
            }
        };
        let result = result.and_then(|value| match value["revision"].as_u64() {
            None if self.question.is_none() => Err(ClientError::BadReply(tr!(
                "no revision in {text}",
                text = self.quote(&value.to_string())
            ))),
            revision => Ok(revision),
        });
        Reply { result, notes }
    }

    /// Posts `body`, or else gets, at `route` below the server's address.
    fn exchange(&self, route: Option<String>, body: Option<String>) -> Reply<Value> {
        let url = match route {
            Some(route) => {
                resolve(&self.url, &format!("{}/{route}", self.url.path().trim_end_matches('/')))
            }
            None => Some(self.url.clone()),
        };
        match url.ok_or(ClientError::BadUrl).and_then(|url| self.follow_redirects(url, body)) {
            Ok(response) => {
                Reply { notes: notes_of(response.headers()), result: self.json_of(response) }
            }
            Err(error) => Reply { result: Err(error), notes: ReplyNotes::default() },
        }
    }

    fn follow_redirects(
        &self,
        mut url: Uri,
        mut body: Option<String>,
    ) -> Result<Response<Body>, ClientError> {
        for _ in 0..=MAX_REDIRECTS {
            let response =
                self.send(&url, body.as_deref()).map_err(|error| self.transport_error(error))?;
            let location = response.headers().get(header::LOCATION).and_then(|it| it.to_str().ok());
            let Some(location) = location.filter(|_| response.status().is_redirection()) else {
                return Ok(response);
            };
            let next = resolve(&url, location).filter(|next| may_carry_token(&url, next));
            url = next.ok_or_else(|| ClientError::Redirected(self.quote(location)))?;
            // Only this status says that the request was acted on. The others ask for it again.
            body.take_if(|_| response.status() == 303);
        }
        Err(ClientError::BadReply(tr!("its redirects go round in a circle").to_owned()))
    }

    fn send(&self, url: &Uri, body: Option<&str>) -> Result<Response<Body>, ureq::Error> {
        let headers = self.headers.iter();
        let request =
            headers.fold(Request::get(url), |request, (name, value)| request.header(name, value));
        match body {
            Some(body) => {
                let request =
                    request.method("POST").header(header::CONTENT_TYPE, "application/json");
                self.agent.run(request.body(body)?)
            }
            None => self.agent.run(request.body(())?),
        }
    }

    fn json_of(&self, mut response: Response<Body>) -> Result<Value, ClientError> {
        let bytes = response.body_mut().with_config().limit(MAX_REPLY_BYTES).read_to_vec();
        let bytes = bytes.map_err(|error| self.transport_error(error))?;
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        match response.status().as_u16() {
            200..300 if text.starts_with('<') => Err(ClientError::BadReply(
                tr!("it is a web page; the address may be wrong, or the network may want a login")
                    .to_owned(),
            )),
            200..300 if text.is_empty() => Ok(Value::Null),
            200..300 => json::parse(text)
                .map_err(|error| ClientError::BadReply(self.quote(&error.to_string()))),
            401 => Err(ClientError::Unauthorized),
            403 => Err(ClientError::Closed),
            429 => Err(ClientError::TooMany(self.quote(text))),
            status @ (408 | 500..) => Err(ClientError::Unavailable(status, self.quote(text))),
            status => Err(ClientError::Refused(status, self.quote(text))),
        }
    }

    fn transport_error(&self, error: ureq::Error) -> ClientError {
        use ErrorKind::{ConnectionRefused, HostUnreachable, NetworkUnreachable};
        let text = self.quote(error.to_string().trim_start_matches("io: "));
        match error {
            ureq::Error::Timeout(_) => ClientError::TimedOut,
            ureq::Error::BadUri(_) => ClientError::BadUrl,
            ureq::Error::BodyExceedsLimit(_) => ClientError::BadReply(text),
            ureq::Error::Tls(_) | ureq::Error::Rustls(_) => ClientError::Insecure(text),
            ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
                ClientError::Unreachable(text)
            }
            ureq::Error::Io(error) => match error.kind() {
                ConnectionRefused | HostUnreachable | NetworkUnreachable => {
                    ClientError::Unreachable(text)
                }
                _ if error.get_ref().is_some_and(|cause| cause.is::<rustls::Error>()) => {
                    ClientError::Insecure(text)
                }
                _ => ClientError::Dropped(text),
            },
            _ => ClientError::Dropped(text),
        }
    }

    /// Foreign text as one short line without the token.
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
    let retry_after = text(header::RETRY_AFTER).and_then(|wait| match wait.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(wait)
            .ok()?
            .duration_since(date.unwrap_or_else(SystemTime::now))
            .ok(),
    });
    ReplyNotes {
        date,
        retry_after,
        starts_at: None,
        is_from_relay: headers.contains_key(RELAY_HEADER),
    }
}

/// Where `location` leads from `base`.
fn resolve(base: &Uri, location: &str) -> Option<Uri> {
    let (scheme, authority) = (base.scheme_str()?, base.authority()?);
    let folder = base.path().rsplit_once('/').map_or("", |(folder, _)| folder);
    let whole = match location.split('#').next()? {
        place if place.starts_with("//") => format!("{scheme}:{place}"),
        place if place.starts_with('/') => format!("{scheme}://{authority}{place}"),
        place if place.split(['/', '?']).next()?.ends_with(':') => place.to_owned(),
        place => format!("{scheme}://{authority}{folder}/{place}"),
    };
    whole.parse().ok()
}

/// Only to the same server, or from plain to secure on the same host.
fn may_carry_token(from: &Uri, to: &Uri) -> bool {
    let port = |url: &Uri| {
        url.port_u16().unwrap_or(if url.scheme_str() == Some("https") { 443 } else { 80 })
    };
    let is_same_host = from.host().zip(to.host()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    let is_upgrade = (from.scheme_str(), to.scheme_str()) == (Some("http"), Some("https"));
    is_same_host && (is_upgrade || (from.scheme(), port(from)) == (to.scheme(), port(to)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_token_follows_a_redirect_only_to_the_same_server() {
        let follows = |from: &str, location: &str| {
            let from = from.parse().unwrap();
            resolve(&from, location)
                .filter(|to| may_carry_token(&from, to))
                .map(|to| to.to_string())
        };
        assert_eq!(follows("http://a.test:81/x/y", "z?q=1").unwrap(), "http://a.test:81/x/z?q=1");
        assert_eq!(follows("http://a.test/x", "/api/").unwrap(), "http://a.test/api/");
        assert_eq!(follows("http://a.test/", "https://a.test/").unwrap(), "https://a.test/");
        for location in
            ["//b.test/", "https://a.test@b.test/", "https://a.test:444/", "http://a.test/"]
        {
            assert_eq!(follows("https://a.test/", location), None, "{location}");
        }
    }
}
