//! The Vietnamese protocol, over https with a certificate that is made for the test.

use std::net::TcpListener;
use std::sync::{Arc, mpsc};

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;

use crate::mock::read_request;
use crate::*;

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
