//! The practice server, spoken to in plain HTTP.

use std::io::Read;
use std::net::TcpStream;
use std::thread;

use serde_json::json;

use crate::*;

/// `pushturn serve` on a free loopback port.
pub struct Server {
    pub run: Background,
    pub url: String,
}

impl Server {
    pub fn start(folder: &Folder, arguments: &str) -> Self {
        Self::of(folder.start(&format!("serve {arguments} --listen 127.0.0.1:0")))
    }

    /// Of a program that prints its URL first.
    pub fn of(mut run: Background) -> Self {
        Self { url: run.line(), run }
    }

    fn send(&self, text: &str) -> TcpStream {
        let address = self.url.trim_start_matches("http://").trim_end_matches('/');
        let mut stream = TcpStream::connect(address).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// The status and body of the reply to `text`.
    fn raw(&self, text: &str) -> (u16, String) {
        let mut reply = String::new();
        self.send(text).read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    pub fn request(&self, method_and_path: &str, token: &str, body: &str) -> (u16, String) {
        let token =
            if token.is_empty() { String::new() } else { format!("Procon-Token: {token}\r\n") };
        let length = body.len();
        self.raw(&format!(
            "{method_and_path} HTTP/1.1\r\nConnection: close\r\n{token}Content-Length: {length}\r\n\r\n{body}"
        ))
    }
}

fn revision(number: usize) -> (u16, String) {
    (200, format!("{{\"revision\":{number}}}"))
}

#[test]
fn each_request_gets_its_status() {
    let folder = Folder::new();
    let server = Server::start(&folder, "board.json --token a&b");
    for (request, token, body, status) in [
        ("GET /", "a&b", "", 200),
        ("GET /?x=1&token=a%26b", "", "", 200),
        ("GET /", "", "", 401),
        ("POST /", "a", ANSWER, 401),
        ("POST /", "a&b", "{\"ops\":", 400),
        ("POST /", "a&b", r#"{"ops":[[1,0,2]]}"#, 400),
        ("POST /", "a&b", r#"{"ops":[{"x":-1,"y":0,"n":2}]}"#, 400),
        ("POST /", "a&b", r#"{"ops":[{"x":3,"y":0,"n":2}]}"#, 400),
        ("GET /ops", "a&b", "", 404),
        ("GET /other", "a&b", "", 404),
        ("PUT /", "a&b", "", 405),
    ] {
        assert_eq!(server.request(request, token, body).0, status, "{request} {token} {body}");
    }
    let huge = "POST / HTTP/1.1\r\nProcon-Token: a&b\r\nContent-Length: 2000000\r\n\r\n";
    assert_eq!(server.raw(huge).0, 413);
    // The four invalid answers were counted, but have no revision.
    for number in 1..=26 {
        assert_eq!(server.request("POST /", "a&b", ANSWER), revision(number));
    }
    assert_eq!(server.request("POST /", "a&b", ANSWER).0, 429);
}

#[test]
fn the_board_and_clockwise_ops_are_served_without_a_token() {
    let folder = Folder::new();
    folder.write("ops.json", r#"{"direction":"ccw","ops":[1,0,2,1,0,2,1,0,2]}"#);
    let server = Server::start(&folder, "board.json --ops-input ops.json");
    let problem: Value = serde_json::from_str(&server.request("GET /", "", "").1).unwrap();
    let entities: Value = serde_json::from_str(BOARD).unwrap();
    assert_eq!(problem["problem"], json!({ "field": { "size": 4, "entities": entities } }));
    assert!(problem["startsAt"].as_u64().unwrap() > 0);
    let replay = folder.pipe(&server.request("GET /ops", "", "").1, "verify board.json - --json");
    assert_eq!(replay.expect(0).column("steps"), [9]);
}

#[test]
fn nothing_is_given_or_taken_outside_the_match() {
    let folder = Folder::new();
    folder.write("ops.json", ANSWER);
    let closed = (403, "AccessTimeError".to_owned());
    let early = Server::start(&folder, "board.json --ops-input ops.json --start-in 1h");
    let reply: Value = serde_json::from_str(&early.request("GET /", "", "").1).unwrap();
    assert_eq!(reply, json!({ "startsAt": 0, "problem": null }));
    assert_eq!(early.request("GET /ops", "", ""), closed);
    assert_eq!(early.request("POST /", "", ANSWER), closed);

    let mut late = Server::start(&folder, "board.json --duration 1ms");
    assert_eq!(late.run.line(), "Standings: no answers");
    assert_eq!(late.request("GET /", "", ""), closed);
    assert_eq!(late.request("POST /", "", ANSWER), closed);
}

#[test]
fn slow_and_malformed_clients_hold_up_nobody() {
    let folder = Folder::new();
    let server = Server::start(&folder, "board.json");
    let _silent = server.send("GET / HT");
    let mut slow =
        server.send("POST / HTTP/1.1\r\nConnection: close\r\nContent-Length: 10\r\n\r\n{\"ops\"");
    assert_eq!(server.raw("not http\r\n\r\n").0, 400);
    let mut replies: Vec<_> = thread::scope(|scope| {
        let clients: Vec<_> =
            (0..10).map(|_| scope.spawn(|| server.request("POST /", "", ANSWER))).collect();
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    replies.sort_by_key(|(_, body)| (body.len(), body.clone()));
    assert_eq!(replies, (1..=10).map(revision).collect::<Vec<_>>());
    // The slow client was still being waited for while the others were served.
    let mut reply = String::new();
    slow.write_all(b":[]}").unwrap();
    slow.read_to_string(&mut reply).unwrap();
    assert!(reply.ends_with(&revision(11).1), "{reply}");
}

#[cfg(unix)]
#[test]
fn the_standings_rank_each_teams_last_answer() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, "board.json --token red --token blue");
    for (token, body) in [("red", ANSWER), ("blue", ANSWER), ("red", "{\"ops\":[]}")] {
        server.request("POST /", token, body);
        server.run.line();
    }
    server.run.interrupt();
    assert_eq!(server.run.line(), "Standings:");
    assert!(server.run.line().starts_with("  1. team 2: 8 of 8 pairs, 1 op, revision 1"));
    assert!(server.run.line().starts_with("  2. team 1: 4 of 8 pairs, 0 ops, revision 2"));
}

#[test]
fn the_organisers_settings_give_the_teams_and_times_and_the_scoreboard_shows_names_as_text() {
    let folder = Folder::new();
    let players =
        json!([{ "token": "t1", "name": "<b>Akita</b>" }, { "token": "t2", "name": "奈良" }]);
    let game = format!(r#"{{"players":{players},"problem":{{"field":{BOARD}}},"duration":3600}}"#);
    folder.write("match.json", &format!(r#"{{"match":{game},"start":7200}}"#));
    let early = Server::start(&folder, "match.json");
    assert!(early.request("GET /scoreboard", "", "").1.contains("The match starts in 7"));

    let server = Server::start(&folder, "match.json --start-in 0");
    assert_eq!(server.request("POST /", "t3", ANSWER).0, 401);
    server.request("POST /", "t1", "{\"ops\":[]}");
    server.request("POST /", "t2", ANSWER);
    let page = server.request("GET /scoreboard", "", "").1;
    assert!(page.contains("&lt;b&gt;Akita") && page.contains(" s left") && !page.contains("t1"));
    let board: Value =
        serde_json::from_str(&server.request("GET /scoreboard.json", "", "").1).unwrap();
    assert_fields(&board["standings"][0], json!({ "team": "奈良", "pairs": 8, "ops": 1 }));

    folder.write("match.json", &format!(r#"{{"match":{game},"start":-1}}"#));
    folder.run("serve match.json").expect_refusal("match.json: its start cannot be -1");
}
