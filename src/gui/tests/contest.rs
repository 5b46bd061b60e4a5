//! A match against the practice server, on a loopback port.

use std::net::TcpListener;
use std::time::SystemTime;

use super::*;
use crate::contest::{Judge, Rules, Server};

const TOKEN: &str = "s3cret-word";

fn fetch(user: &mut User, url: &str, token: &str) {
    user.click("Open contest URL…");
    user.type_into("Server", url);
    user.type_into("Token", token);
    user.click("Fetch");
}

#[test]
fn a_board_is_fetched_and_answered_and_the_token_is_not_stored() {
    let (board, ops) = generate::scrambled(6, 4, Turn::Counterclockwise, 1).unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let tokens = vec![TOKEN.to_owned()];
    let rules = Rules { board, tokens, ops: None, start_in: Duration::ZERO, duration: None };
    let server = Server::start(listener, Judge::new(rules, SystemTime::now())).unwrap();

    let mut user = User::new();
    fetch(&mut user, &url, "wrong");
    user.wait_for("the token is missing or wrong");
    fetch(&mut user, &format!("{url}?token={TOKEN}"), TOKEN);
    user.wait_for("Nothing submitted yet");
    user.paste(&rotation::format::write_ops(&ops));
    user.click("Submit");
    user.wait_for("Revision 1: 18 pairs, 4 ops");

    let longer = [&ops[..], &[Op::new(0, 0, 6)]].concat();
    user.paste(&rotation::format::write_ops(&longer));
    user.click("Submit");
    assert!(user.sees("no better than revision 1"));
    assert_eq!(server.ranking()[0].revision, 1);
    user.click("Submit anyway");
    user.wait_for("Revision 2");
    assert_eq!(server.ranking()[0].ops, 5);

    let stored = fs::read_to_string(user.path("settings.json")).unwrap();
    assert!(stored.contains(&url) && !stored.contains(TOKEN) && !user.sees(TOKEN));
}
