//! A contest server on loopback that misbehaves as a script tells it to.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

/// How to treat one request. Past the end of its script, the server behaves.
#[derive(Clone, Copy)]
pub enum Act {
    Behave,
    Reply(u16, &'static str),
    /// A status, and a header's whole line.
    Header(u16, &'static str),
    /// Hangs up without a word.
    Drop,
    /// Never replies, and takes this answer only after a shorter one has come.
    Stall,
}

#[derive(Default)]
struct State {
    problem: String,
    gets: VecDeque<Act>,
    posts: VecDeque<Act>,
    /// The length of each answer in the order of arrival.
    sent: Vec<usize>,
    /// The length of each answer in the order taken. The last one stands.
    taken: Vec<usize>,
    stalled: Option<(usize, TcpStream)>,
}

pub struct Mock {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Mock {
    pub fn start(problem: String, gets: &[Act], posts: &[Act]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let (gets, posts) = (gets.to_vec().into(), posts.to_vec().into());
        let state = Arc::new(Mutex::new(State { problem, gets, posts, ..State::default() }));
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if let Some((_, body)) = read_request(&stream) {
                    shared.lock().unwrap().respond(stream, &body);
                }
            }
        });
        Self { url, state }
    }

    /// As a restart does.
    pub fn forget(&self) {
        self.state.lock().unwrap().taken.clear();
    }

    pub fn sent(&self) -> Vec<usize> {
        self.state.lock().unwrap().sent.clone()
    }

    pub fn taken(&self) -> Vec<usize> {
        self.state.lock().unwrap().taken.clone()
    }
}

/// The head in lower case, and the body.
pub fn read_request(stream: impl Read) -> Option<(String, Vec<u8>)> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        reader.read_line(&mut head).ok().filter(|&count| count > 0)?;
    }
    let head = head.to_lowercase();
    let length =
        head.lines().find_map(|line| line.strip_prefix("content-length:")?.trim().parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).ok().map(|()| (head, body))
}

pub fn length_of(answer: &[u8]) -> Option<usize> {
    Some(serde_json::from_slice::<Value>(answer).ok()?["ops"].as_array()?.len())
}

impl State {
    fn respond(&mut self, mut stream: TcpStream, body: &[u8]) {
        let answer = length_of(body);
        self.sent.extend(answer);
        let script = if answer.is_some() { &mut self.posts } else { &mut self.gets };
        let (status, text) = match (script.pop_front().unwrap_or(Act::Behave), answer) {
            (Act::Reply(status, text), _) => (status, text.to_owned()),
            (Act::Header(status, line), _) => {
                return drop(write!(
                    stream,
                    "HTTP/1.1 {status} X\r\n{line}\r\nContent-Length: 0\r\n\r\n"
                ));
            }
            (Act::Drop, _) => return,
            (Act::Stall, _) => return self.stalled = Some((answer.unwrap_or(0), stream)),
            (Act::Behave, None) => (200, self.problem.clone()),
            (Act::Behave, Some(length)) => {
                self.taken.push(length);
                let revision = format!("{{\"revision\":{}}}", self.taken.len());
                let stalled = self.stalled.take_if(|(stalled, _)| *stalled > length);
                self.taken.extend(stalled.map(|(length, _)| length));
                (200, revision)
            }
        };
        write!(stream, "HTTP/1.1 {status} X\r\nContent-Length: {}\r\n\r\n{text}", text.len()).ok();
    }
}
