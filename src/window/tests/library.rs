//! The library behind the window: nothing is lost, whatever happens to either.

use super::*;
use crate::Collection;
use crate::window::session::ShownLine;

#[test]
fn the_window_comes_back_to_the_same_level_move_and_zoom() {
    let mut user = User::new();
    user.open("two.sok", &format!("{CORRIDOR}\n{}", warehouse(30)));
    user.press(Key::PageDown);
    user.play("rrdd");
    user.press_with(Modifiers::COMMAND, Key::Z);
    (0..3).for_each(|_| user.press(Key::Plus));
    let corner = user.cell((0, 0));
    user.restart();
    assert_eq!(
        (user.session().selected(), user.lurd(), user.cell((0, 0))),
        (1, "rrd".into(), corner)
    );
    user.press_with(Modifiers::COMMAND, Key::Y);
    assert_eq!(user.lurd(), "rrdD");
}

#[test]
fn it_comes_back_to_a_replay_of_something_pasted_but_not_to_what_was_closed() {
    let (board, ops) = scrambled_board(6, 3);
    let mut user = User::new();
    user.paste(&board);
    user.paste(&rotation::format::write_ops(&ops));
    user.press(Key::ArrowRight);
    user.restart();
    assert!(user.sees("1 of 3 ops") && user.sees("3 ops: pasted"));
    user.press_with(Modifiers::COMMAND, Key::W);
    user.restart();
    assert!(user.session().document().is_none());
}

#[test]
fn a_game_and_a_solution_follow_their_level_into_another_file() {
    let mut user = User::new();
    user.open("one.sok", &format!("{HALL}Title: Hall\n\nSolution\nRRR\n"));
    user.play("r");
    user.settle();
    user.open("two.sok", &format!("{CORRIDOR}\n9#|#7-#|#-.2-$@-#|#7-#|9#\nTitle: Mirror\n"));
    user.wait_for("2. Mirror: 3 moves, 3 pushes (imported)");
    user.press(Key::PageDown);
    assert!(user.lurd() == "L" && user.sees("3 moves, 3 pushes: from one.sok"));
}

#[test]
fn a_solution_is_named_deleted_and_restored_across_restarts() {
    let mut user = User::new();
    user.open("hall.sok", &format!("{HALL}\nSolution\nRRR\n\nSolution\nudRRR\n"));
    user.click("More for 5 moves, 3 pushes");
    user.click_containing("Name…");
    user.send(Event::Text("Scenic".into()));
    user.press(Key::Enter);
    user.click("3 moves, 3 pushes: from hall.sok");
    user.press(Key::Delete);
    user.restart();
    assert!(user.sees("Scenic: 5 moves") && user.session().solutions().len() == 1);
    user.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(Collection::load(user.path("hall.sok")).unwrap().entries[0].solutions.len(), 1);
    user.press_with(Modifiers::COMMAND, Key::T);
    user.click("Sort");
    user.click("By name");
    let top = |text| user.harness.get_by_label_contains(text).rect().top();
    assert!(top("Scenic: 5") < top("3 moves, 3 pushes: from"));
}

#[test]
fn closing_asks_nothing_and_loses_nothing() {
    let mut user = User::new();
    user.paste(HALL);
    user.play("rrr");
    user.quit();
    assert!(user.session().has_quit());
    user.restart();
    assert!(user.sees("3 moves, 3 pushes: yours") && user.session().mode() == Mode::Play);
}

#[test]
fn with_a_damaged_library_play_goes_on_and_closing_asks() {
    let mut user = User::start(Settings::default(), SIZE, |folder| {
        fs::write(folder.join("library"), "not a database, but long enough").unwrap();
        Launch::default()
    });
    user.wait_for("the library is damaged");
    user.open("two.sok", &format!("{HALL}\n{CORRIDOR}"));
    user.play("rr");
    user.press(Key::PageDown);
    user.press(Key::PageUp);
    user.play("r");
    user.quit();
    assert!(user.sees("has 1 unsaved solution") && user.sees("Not storing"));
    assert_eq!(
        fs::read_to_string(user.path("library")).unwrap(),
        "not a database, but long enough"
    );
}

#[test]
fn what_a_locked_library_missed_is_stored_once_it_is_free() {
    let mut user = User::new();
    user.paste(HALL);
    let other = rusqlite::Connection::open(user.path("library")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    user.play("rrr");
    user.wait_for("another program has locked the library");
    drop(other);
    user.wait_for("The library works again");
    user.restart();
    assert!(user.is_solved() && user.session().view().unwrap().line() == ShownLine::Game);
}
