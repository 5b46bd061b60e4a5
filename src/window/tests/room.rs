//! The room that the board gets, and that nothing takes it away.

use egui::{Rect, ViewportCommand, ViewportId};

use super::*;
use crate::window::action::Action;
use crate::window::session::{Notice, Overlay, SolutionCommand};
use crate::window::text::Language;

/// A screen of 1366 by 768, less a title bar and a task bar.
const LAPTOP: Vec2 = vec2(1366.0, 688.0);

/// A user at a laptop, with a 24 by 24 board and an answer to it.
fn at_laptop(language: Language) -> (User, Vec<Op>) {
    let mut settings = Settings { solve_on_open: false, threads: 1, ..Settings::default() };
    (settings.language, settings.rotation.seconds) = (Some(language), 3600.0);
    let mut user = User::start(settings, LAPTOP, |_| Launch::default());
    let (board, ops) = scrambled_board(24, 900);
    user.paste(&board);
    user.paste(&rotation::format::write_ops(&ops));
    (user, ops)
}

fn board(user: &User) -> Rect {
    user.app().layout.board.grid.unwrap().rect()
}

fn act(user: &mut User, action: Action) {
    user.apply(Request::Action(action));
}

#[test]
fn a_laptop_has_room_for_a_large_board_also_beside_another_and_in_a_match() {
    for language in Language::ALL {
        let (mut user, ops) = at_laptop(language);
        assert!(board(&user).height() >= 576.0, "{:?}", board(&user));

        let first = user.session().solutions()[0].id;
        user.paste(&rotation::format::write_ops(&ops[..5]));
        user.apply(Request::Solution(SolutionCommand::Compare(Some(first))));
        assert!(user.session().view().unwrap().compared().is_some());
        assert!(board(&user).height() >= 480.0, "{:?}", board(&user));
        user.apply(Request::Solution(SolutionCommand::Compare(None)));

        let (listener, url) = crate::contest::listen("127.0.0.1:0").unwrap();
        let rules = crate::contest::Rules::open(generate::shuffled(24, 2).unwrap());
        let _server = crate::contest::Server::start(listener, rules).unwrap();
        act(&mut user, Action::PlayMatch);
        user.type_into(tr!("Server"), &url);
        user.type_into(tr!("Token"), "team");
        user.click(tr!("Play it"));
        user.wait_until(|it| it.screens().match_day.live().unwrap().is_on_board(it.session()));
        assert!(board(&user).height() >= 576.0, "{:?}", board(&user));
    }
}

#[test]
fn the_board_stays_put_while_messages_legends_and_searches_come_and_go() {
    let (mut user, _) = at_laptop(Language::English);
    let place = board(&user);
    for notice in [Notice::plain("quiet"), Notice::error("a long story ".repeat(30))] {
        user.screens_mut().session.tell(notice);
        user.pause();
        assert_eq!(board(&user), place);
    }
    let message = user.harness.get_by_label_contains("a long story").rect();
    assert!(!message.intersects(user.harness.get_by_label("Board").rect()));
    user.click("Dismiss");
    user.screens_mut().session.settings.toggle(Overlay::PartnerDistance);
    user.click("Solve");
    user.click("Replay");
    user.click("Watch");
    user.wait_for("Where the search's ops fall");
    assert!(user.timeline().playing().is_none(), "no replay runs on behind the search");
    assert_eq!(board(&user), place);
    user.click("Stop");
    user.settle();
    assert_eq!(board(&user), place);
}

#[test]
fn a_search_leaves_the_steps_in_view_and_offers_its_better_answer() {
    let (mut user, ops) = at_laptop(Language::English);
    user.click("Solve");
    // Once the user has chosen an answer, the search leaves the board alone.
    let long = user.session().solutions().iter().find(|it| it.moves.len() == ops.len()).unwrap().id;
    user.apply(Request::Solution(SolutionCommand::Open(long)));
    user.wait_for("Show better answer");
    user.click("Plot");
    user.click("Details");
    let window = user.harness.ctx.content_rect();
    assert!(window.contains_rect(user.harness.get_by_label_contains("Step 3:").rect()));

    user.click("Stop");
    user.settle();
    user.click_containing("Show better answer");
    let shortest = user.session().solutions().iter().map(|it| it.moves.len()).min();
    assert!(Some(user.timeline().len()) == shortest && !user.sees("better answer"));
}

#[test]
fn only_the_board_fills_the_screen_until_escape_and_the_search_goes_on() {
    let (mut user, _) = at_laptop(Language::English);
    let usual = board(&user);
    user.click("Solve");
    user.screens_mut().apply(Request::Action(Action::BoardOnly));
    user.harness.step();
    let commands = &user.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::Fullscreen(true)));
    assert!(board(&user).height() > usual.height() && user.sees("Scrub bar") && !user.sees("File"));
    user.press(Key::Escape);
    assert!(board(&user) == usual && user.session().tasks.is_searching());

    user.press(Key::F11);
    assert!(!user.sees("File"));
    user.press(Key::F11);
    assert!(user.sees("File"));
}
