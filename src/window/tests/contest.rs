//! A match against the practice server, on a loopback port.

use engine::rotation::Board;

use super::*;
use crate::contest::{self, Rules, Server, Team};

const TOKEN: &str = "s3cret-word";

fn serve(board: Board, start_in: u64) -> (Server, String) {
    let (listener, url) = contest::listen("127.0.0.1:0").unwrap();
    let (teams, start_in) =
        (vec![Team { token: TOKEN.to_owned(), name: None }], Duration::from_secs(start_in));
    (Server::start(listener, Rules { teams, start_in, ..Rules::open(board) }).unwrap(), url)
}

fn fetch(user: &mut User, url: &str, token: &str) {
    user.click("Play a match…");
    user.type_into("Server", url);
    user.type_into("Token", token);
    user.click("Only fetch");
}

#[test]
fn a_match_is_waited_for_and_played_at_full_strength_whatever_the_settings() {
    // Two ops are enough to undo these three.
    let (board, _) = generate::scrambled(8, 3, Turn::Counterclockwise, 1).unwrap();
    let mut user = User::with(Settings {
        beam_width: 1,
        largest_square: 2,
        max_ops: 1,
        ..Settings::default()
    });
    let (early, url) = serve(board.clone(), 3600);
    fetch(&mut user, &url, TOKEN);
    user.wait_for("the match is not open");
    user.click("Wait and play it");
    user.wait_for("Connected; it is not open yet");
    user.quit();
    assert!(!user.session().has_quit() && user.sees("Quit anyway") && early.ranking().is_empty());
    user.click("Leave");
    user.wait_for("Over");

    let (server, url) = serve(board, 1);
    user.click("Next match…");
    user.type_into("Server", &url);
    user.click("Play it");
    user.wait_for("The server holds: 2 ops");
    assert!(user.sees("this machine: 2 ops") && user.timeline().len() == 2);
    user.click("Leave");
    user.wait_for("The server took the best answer");
    assert_eq!(server.ranking()[0].ops, 2);
    user.restart();
    assert_eq!(user.timeline().len(), 2);
}

#[test]
fn a_restarted_window_offers_the_match_until_it_is_over() {
    let (board, _) = generate::scrambled(8, 3, Turn::Counterclockwise, 1).unwrap();
    let (server, url) = serve(board, 0);
    let mut user = User::new();
    user.screens_mut().session.settings.match_day.command = "no-such-solver --fast".into();
    user.press_with(Modifiers::COMMAND, Key::U);
    user.type_into("Server", &format!("{url}?token={TOKEN}"));
    user.type_into("Token", TOKEN);
    user.click("Play it");
    user.wait_for("The server holds: 2 ops");
    let left = |user: &User| user.screens().match_day.live().unwrap().status.submissions_left;
    let left_before = left(&user);
    user.restart();
    assert!(user.sees("Rejoin the match?") && user.sees("no-such-solver --fast"));
    assert!(user.screens().match_day.live().is_none(), "nothing runs unasked");
    assert!(!user.screens_mut().session.library.memo("match").unwrap().contains(TOKEN));
    user.send(Event::Text("mistyped".into()));
    user.click("Rejoin");
    user.wait_for("the token is missing or wrong");
    user.restart();
    user.send(Event::Text(TOKEN.into()));
    user.press(Key::Enter);
    user.wait_for("The server holds: 2 ops");
    assert!(user.sees("an earlier run: 2 ops") && left(&user) < left_before);
    assert_eq!(server.ranking()[0].ops, 2);
    user.click("Leave");
    user.wait_for("The server took the best answer");
    user.restart();
    assert!(!user.sees("Rejoin"));
}

#[test]
fn a_match_that_ended_while_the_window_was_closed_is_not_offered() {
    let (_server, url) = serve(generate::shuffled(4, 1).unwrap(), 3600);
    let mut user = User::new();
    user.press_with(Modifiers::COMMAND, Key::U);
    user.type_into("Server", &url);
    user.type_into("Token", TOKEN);
    user.click("Play it");
    user.wait_for("Connected; it is not open yet");
    user.restart();
    assert!(user.sees("Rejoin the match?"));
    let library = &mut user.screens_mut().session.library;
    let mut stored: serde_json::Value = library.recall("match").unwrap();
    stored["ends_at"]["secs_since_epoch"] = 1000.into();
    library.remember("match", &stored);
    user.restart();
    assert!(!user.sees("Rejoin"));
}

#[test]
fn a_rehearsal_shows_the_teams_command_before_it_runs_it() {
    let mut user = User::new();
    user.screens_mut().session.settings.match_day.command = "no-such-solver".into();
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::R);
    assert!(user.sees("Own solver") && user.screens().match_day.live().is_none());
}

#[test]
fn one_click_rehearses() {
    let mut user = User::with(Settings { threads: 1, ..Settings::default() });
    user.click("Contest");
    user.click_containing("Rehearse a match");
    user.wait_until(|user| user.screens().match_day.live().unwrap().status.held.is_some());
    assert!(
        user.screens().match_day.live().unwrap().is_on_board(user.session())
            && user.screens().study.solver().search().is_none()
    );
}

#[test]
fn a_board_is_fetched_and_answered_and_the_token_is_not_stored() {
    let (board, ops) = generate::scrambled(6, 4, Turn::Counterclockwise, 1).unwrap();
    let (server, url) = serve(board, 0);
    let mut user = User::new();
    fetch(&mut user, &url, "wrong");
    user.wait_for("the token is missing or wrong");
    fetch(&mut user, &format!("{url}?token={TOKEN}"), TOKEN);
    user.wait_for("Nothing submitted yet");
    user.paste(&rotation::format::write_ops(&ops));
    user.click("Submit");
    user.wait_for("Submitted: 18 pairs, 4 ops");

    let longer = [&ops[..], &[Op::new(0, 0, 6)]].concat();
    user.paste(&rotation::format::write_ops(&longer));
    user.click("Submit");
    assert!(user.sees("no better than what was submitted"));
    assert_eq!(server.ranking()[0].revision, 1);
    user.click("Submit anyway");
    user.wait_for("revision 2");
    assert_eq!(server.ranking()[0].ops, 5);

    let stored = fs::read_to_string(user.path("settings.json")).unwrap();
    assert!(stored.contains(&url) && !stored.contains(TOKEN) && !user.sees(TOKEN));
}

#[test]
fn every_field_for_a_time_takes_units() {
    let mut user = User::new();
    user.paste(&scrambled_board(4, 1).0);
    for (typed, seconds) in [("1m 30s", 90.0), ("250ms", 0.25), ("7", 7.0), ("1:30", 7.0)] {
        user.type_into("Time limit", typed);
        user.press(Key::Enter);
        assert_eq!(user.session().settings.rotation.seconds, seconds, "{typed}");
    }
    user.press_with(Modifiers::COMMAND, Key::U);
    user.type_into("Server", "not an address");
    user.type_into("Length", "2m");
    user.click("Only fetch");
    assert_eq!(user.session().settings.match_day.seconds, 120.0);
    user.press_with(Modifiers::COMMAND, Key::B);
    user.type_into("Time", "200ms");
    user.click("Run");
    assert_eq!(user.session().settings.comparison.seconds, 0.2);
}
