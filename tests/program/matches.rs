//! `match`, against our own server and against one that misbehaves.

use crate::mock::{Act, Mock, length_of};
use crate::serve::Server;
use crate::*;

const TOKEN: &str = "hush-hush";
const CLOSED: Act = Act::Reply(403, "AccessTimeError");

/// A folder with `big.json`, on which a search soon beats the first answer.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.run("generate --size 8 --seed 1 -o big.json").expect(0);
    folder
}

/// Plays a match. Whatever happens, the token stays secret and the best answer is saved.
fn play(folder: &Folder, url: &str, time: &str) -> (Run, usize) {
    let mut command =
        folder.command(&format!("match {url} --time {time} --threads 1 -o best.json"));
    let run = Run::of(command.env("PUSHTURN_TOKEN", TOKEN).spawn().unwrap());
    assert!(!run.out.contains(TOKEN) && !run.err.contains(TOKEN), "{}", run.err);
    folder.run("verify big.json best.json").expect(0);
    (run, length_of(folder.read("best.json").as_bytes()).unwrap())
}

/// Plays against a script, and checks that no answer was worse than the one sent before it.
fn play_mock(gets: &[Act], posts: &[Act], time: &str) -> (Run, usize, Mock) {
    let folder = folder();
    let mock = Mock::start(folder.read("big.json"), gets, posts);
    let (run, best) = play(&folder, &mock.url, time);
    let sent = mock.sent();
    assert!(sent.is_sorted_by(|a, b| a >= b) && sent.len() <= 30, "{sent:?}");
    assert!(sent.iter().all(|&length| length >= best));
    (run, best, mock)
}

#[track_caller]
fn assert_best_stands(gets: &[Act], posts: &[Act]) -> Mock {
    let (run, best, mock) = play_mock(gets, posts, "8s");
    run.expect(0);
    assert_eq!(mock.taken().last(), Some(&best), "{:?}", mock.taken());
    mock
}

#[test]
fn a_whole_match_is_played_on_our_own_server() {
    let folder = folder();
    let mut server = Server::start(&folder, &format!("big.json --token {TOKEN} --start-in 1s"));
    let (run, best) = play(&folder, &server.url, "5s");
    let accepted = run.expect(0).err.matches("accepted").count();
    let lines: Vec<String> = (0..accepted).map(|_| server.run.line()).collect();
    assert!(lines.len() >= 2 && lines.iter().all(|line| line.contains("32 of 32 pairs")));
    assert!(lines[accepted - 1].contains(&format!(" {best} ops")), "{lines:?}");
}

#[test]
fn every_form_of_not_started_is_waited_out() {
    let null = Act::Reply(200, r#"{"startsAt":0,"problem":null}"#);
    let absent = Act::Reply(200, r#"{"startsAt":0}"#);
    assert_best_stands(&[null, absent, CLOSED], &[]);
}

#[test]
fn dropped_connections_are_retried() {
    assert_best_stands(&[Act::Drop], &[Act::Drop, Act::Behave, Act::Drop]);
}

#[test]
fn server_faults_are_retried() {
    let fault = Act::Reply(500, "no luck for hush-hush");
    assert_best_stands(&[fault], &[fault, Act::Behave, fault]);
}

#[test]
fn web_pages_and_requests_to_wait_or_to_go_elsewhere_are_got_over() {
    let page = Act::Reply(200, "<html>Please log in</html>");
    let (wait, moved) = (Act::Header(429, "Retry-After: 1"), Act::Header(302, "Location: /api/"));
    assert_best_stands(&[page, wait, moved], &[page, wait, moved]);
}

#[test]
fn a_redirect_to_another_server_is_not_followed() {
    let elsewhere = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let line = format!("Location: http://{}/", elsewhere.local_addr().unwrap()).leak();
    assert_best_stands(&[Act::Header(307, line)], &[Act::Header(307, line)]);
    elsewhere.set_nonblocking(true).unwrap();
    assert!(elsewhere.accept().is_err());
}

#[test]
fn a_server_that_forgets_with_no_sign_gets_the_answer_again() {
    let folder = Folder::new();
    folder.write("best.json", ANSWER);
    let mock = Mock::start(BOARD.to_owned(), &[], &[]);
    let mut run = folder.start(&format!("match {} --time 8s --no-solve -o best.json", mock.url));
    while mock.taken().is_empty() && run.child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    mock.forget();
    assert!(run.child.wait().unwrap().success());
    assert_eq!(mock.taken(), [1]);
}

#[test]
fn a_slow_answer_that_lands_late_is_overwritten_by_the_best() {
    let taken = assert_best_stands(&[], &[Act::Stall]).taken();
    assert!(!taken.is_sorted_by(|a, b| a >= b), "the stalled answer never landed: {taken:?}");
}

#[test]
fn a_match_that_closes_early_ends_the_run_with_the_best_saved() {
    let posts = [&[Act::Behave][..], &[CLOSED; 30]].concat();
    let (run, best, mock) = play_mock(&[], &posts, "1m");
    assert!(run.expect(1).err.contains("after the end of the match"));
    assert!(mock.taken().len() == 1 && best < mock.taken()[0]);
}

#[test]
fn a_refused_answer_is_explained_and_not_repeated() {
    for (act, words) in
        [(Act::Reply(400, "op 3 is odd"), "op 3 is odd"), (Act::Reply(401, ""), "token")]
    {
        let (run, _, mock) = play_mock(&[], &[act], "1m");
        assert!(run.expect(1).err.contains(words));
        assert_eq!(mock.sent().len(), 1);
    }
}

#[test]
fn a_restart_begins_from_the_saved_answer() {
    let folder = Folder::new();
    folder.run("generate --size 8 --seed 1 --scramble 4 -o big.json --ops-out best.json").expect(0);
    let mock = Mock::start(folder.read("big.json"), &[], &[Act::Reply(400, "")]);
    play(&folder, &mock.url, "1m");
    assert_eq!(mock.sent(), [4]);
}

#[test]
fn a_restart_carries_on_the_count_of_submissions() {
    for relay in ["", " --relay 127.0.0.1:0"] {
        let folder = Folder::new();
        folder.write("best.json", ANSWER);
        // The revision is of no help here: the server loses two answers, and refuses a third.
        let posts = [Act::Drop, Act::Drop, Act::Reply(400, "")];
        let mock = Mock::start(BOARD.to_owned(), &[], &posts);
        let arguments = format!("match {} --no-solve -o best.json{relay}", mock.url);
        folder.run(&arguments).expect(1);

        let mut restarted = folder.command(&arguments).spawn().unwrap();
        let note = BufReader::new(restarted.stderr.take().unwrap()).lines().next();
        restarted.kill().and_then(|()| restarted.wait()).unwrap();
        let note = note.unwrap().unwrap();
        assert!(note.starts_with("Revision 1 accepted") && note.ends_with("(26 left)"), "{note}");
    }
}

#[test]
fn a_password_in_the_address_is_never_printed() {
    let folder = Folder::new();
    let mock = Mock::start(BOARD.to_owned(), &[Act::Reply(404, "no page for me:sesame")], &[]);
    let with_login = |scheme: &str| mock.url.replace("http://", &format!("{scheme}://me:sesame@"));
    for scheme in ["http", "ftp"] {
        let run = folder.run(&format!("match {}", with_login(scheme))).expect(2);
        assert!(!run.err.contains("sesame"), "{}", run.err);
    }
}

#[test]
fn a_wrong_token_or_address_is_explained_at_once() {
    let folder = Folder::new();
    let server = Server::start(&folder, "board.json --token right");
    folder.run(&format!("match {} --token wrong", server.url)).expect_refusal("401");
    folder.run(&format!("match {} -o absent/a.json", server.url)).expect_refusal("cannot write");
    folder.run(&format!("match {}", server.url.replace("http", "ftp"))).expect_refusal("address");
    folder.run(&format!("match {} --relay 0.0.0.0:0", server.url)).expect_refusal("--relay-token");
}
