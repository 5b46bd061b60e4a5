//! The Vietnamese protocol: its schedule and refusals, and https with a certificate made for the test.

use std::net::TcpListener;
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, SystemTime};

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;

use crate::mock::read_request;
use crate::*;

/// How far the mock's clock is ahead of this machine's.
const CLOCK_ERROR: Duration = Duration::from_secs(500);

/// A server with question 7. It gives out the board at any time, but takes answers only during the
/// match, and 3 s apart.
struct Vietnam {
    url: String,
    /// The status of the reply to each answer, and the answer's ops.
    answers: Arc<Mutex<Vec<(u16, Value)>>>,
}

impl Vietnam {
    /// The match starts and ends so many seconds from now.
    fn start(board: &str, start: i64, end: i64) -> Self {
        let now = || SystemTime::now() + CLOCK_ERROR;
        let second = now().duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs();
        let [start, end] = [start, end].map(|offset| {
            SystemTime::UNIX_EPOCH + Duration::from_secs(second.saturating_add_signed(offset))
        });
        let in_hanoi = humantime::format_rfc3339_millis(end + Duration::from_secs(7 * 3600));
        let times = json!({
            "start_time": humantime::format_rfc3339_millis(start).to_string(),
            "end_time": in_hanoi.to_string().replace('Z', "+07:00"),
        });
        let question = json!({ "id": 7, "question_data": board, "match": times });
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let answers = Arc::new(Mutex::new(Vec::new()));
        let (log, mut next_answer) = (Arc::clone(&answers), start);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Some((head, body)) = read_request(&stream) else { continue };
                let answer: Value = serde_json::from_slice(&body).unwrap_or_default();
                let (status, reply) = if head.starts_with("get /question/7 ") {
                    (200, question.clone())
                } else if !head.starts_with("post /answer ") || answer["question_id"] != 7 {
                    (404, json!({ "message": "no such question" }))
                } else if !(start..=end).contains(&now()) {
                    (405, json!({ "message": "not now" }))
                } else if now() < next_answer {
                    (429, json!({ "message": "too soon" }))
                } else {
                    next_answer = now() + Duration::from_secs(3);
                    (200, json!({ "id": 1 }))
                };
                if !body.is_empty() {
                    log.lock().unwrap().push((status, answer["answer_data"]["ops"].clone()));
                }
                let (date, text) = (httpdate::fmt_http_date(now()), reply.to_string());
                let headers = format!("Date: {date}\r\nContent-Length: {}", text.len());
                write!(stream, "HTTP/1.1 {status} X\r\n{headers}\r\n\r\n{text}").ok();
            }
        });
        Self { url, answers }
    }
}

#[test]
fn a_team_that_starts_early_plays_by_the_servers_schedule_and_is_never_refused() {
    let folder = Folder::new();
    let board = folder.run("generate --size 10 --seed 1").expect(0).out;
    let server = Vietnam::start(&board, 4, 16);
    // Neither is given the match's real length.
    let mut relay = folder.start(&format!(
        "match {} --question 7 --time 1s --relay 127.0.0.1:0 --no-solve -o relay.json",
        server.url
    ));
    let mate = folder.run(&format!("match {} --time 1h --threads 1 -o mate.json", relay.line()));
    mate.expect(0);
    assert!(relay.child.wait().unwrap().success());

    let answers = server.answers.lock().unwrap();
    assert!(answers.len() >= 2 && answers.iter().all(|(status, _)| *status == 200), "{answers:?}");
    let best: Value = serde_json::from_str(&folder.read("mate.json")).unwrap();
    assert_eq!(answers.last().unwrap().1, best["ops"]);
    let mut names = fs::read_dir(&folder.0).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!names.any(|name| name.to_string_lossy().starts_with('.')), "the tally is left over");
}

#[test]
fn a_match_that_is_over_or_an_unknown_question_is_explained_at_once() {
    let (folder, server) = (Folder::new(), Vietnam::start(BOARD, -400, -100));
    folder.run(&format!("match {} --question 7", server.url)).expect_refusal("already over");
    folder.run(&format!("match {} --question 8", server.url)).expect_refusal("no such question");
    assert!(server.answers.lock().unwrap().is_empty());
}

#[test]
fn a_question_is_answered_only_to_a_server_whose_certificate_is_trusted() {
    let [own, other] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der()).into();
    #[allow(deprecated, reason = "the program is built with ring alone")]
    let config = ServerConfig::builder()
        .with_no_client_auth()
        .with_single_cert(vec![own.cert.der().clone()], key);
    let (config, listener) = (Arc::new(config.unwrap()), TcpListener::bind("127.0.0.1:0").unwrap());
    let (url, (sender, requests)) =
        (format!("https://{}/api", listener.local_addr().unwrap()), mpsc::channel());
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let mut stream =
                StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), socket);
            let Some((head, body)) = read_request(&mut stream) else { continue };
            let question = json!({ "id": 7, "question_data": format!("{{\"field\":{{\"entities\":{BOARD}}}}}") });
            let text = if body.is_empty() { question.to_string() } else { "{\"id\":1}".to_owned() };
            sender.send((head, body)).ok();
            write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{text}", text.len()).ok();
        }
    });
    let folder = Folder::new();
    let play = |trusted: String| {
        folder.write("trusted.pem", &trusted);
        let mut command =
            folder.command(&format!("match {url} --token abc --question 7 --time 3s -o best.json"));
        Run::of(
            command.env("SSL_CERT_FILE", "trusted.pem").env_remove("SSL_CERT_DIR").spawn().unwrap(),
        )
    };
    play(other.cert.pem()).expect_refusal("certificate");
    assert!(requests.try_recv().is_err());

    play(own.cert.pem()).expect(0);
    let requests: Vec<_> = requests.try_iter().collect();
    assert!(requests[0].0.starts_with("get /api/question/7 "));
    assert!(requests.iter().all(|(head, _)| head.contains("\nauthorization: abc\r")));
    let (_, last) =
        requests.iter().rfind(|(head, _)| head.starts_with("post /api/answer ")).unwrap();
    let answer: Value = serde_json::from_str(ANSWER).unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(last).unwrap(),
        json!({ "question_id": 7, "answer_data": answer })
    );
}
