//! "Solve all" and "Shorten all", and the table of their results.

use super::*;
use crate::batch::Aim;
use crate::window::action::Action;
use crate::window::session::Page;
use crate::window::study;

fn start(user: &mut User, action: Action, time: &str) {
    user.apply(Request::Action(action));
    user.type_into("Time for each level", time);
    user.press(Key::Enter);
    // Enter may have started it already.
    if user.screens().study.has_dialog() {
        user.click("Start");
    }
}

fn show_results(user: &mut User) {
    user.apply(Request::Action(Action::BatchResults));
}

/// The rows of the table that are in view, from the top.
fn rows(user: &User, text: &str) -> Vec<String> {
    use egui_kittest::kittest::NodeT;
    let rows = user.harness.query_all_by_label_contains(text);
    rows.filter_map(|row| row.accesskit_node().label()).collect()
}

#[test]
fn each_level_gets_a_row_that_opens_it_and_outlasts_a_restart() {
    let mut user = User::new();
    let (lost, broken) = ("#####\n#$ .#\n# @ #\n#####\n", "#####\n#@$ #\n#####\n");
    user.open("four.sok", &format!("{CORRIDOR}\n{lost}\n{broken}\n{HALL}Solution\nRRR\n"));
    user.settle();
    start(&mut user, Action::SolveAll, "2m");
    user.wait_for("Solved 2 of 4 levels.");
    user.settle();
    let expected = [
        "1. Level 1: Solved, 3/2",
        "2. Level 2: Proved unsolvable",
        "3. Level 3: Cannot be played",
        "4. Level 4: Already solved, 3/3 → 3/3",
    ];
    assert_eq!(rows(&user, ". Level "), expected);
    assert!(user.sees("Total, 3/3 → 6/5") && !user.sees("Continue"));

    user.click(expected[1]);
    assert_eq!((user.session().page, user.session().selected()), (Page::Board, 1));
    user.click("Results");
    user.click("Sort by After");
    assert_eq!(rows(&user, ". Level ")[..2], [expected[0], expected[3]]);

    user.restart();
    user.settle();
    assert_eq!(user.session().settings.sokoban.solve_all_seconds, 120.0);
    show_results(&mut user);
    assert_eq!(rows(&user, ". Level "), expected);
    user.click("Leave the results");
    assert_ne!(user.session().page, Page::Batch);
}

#[test]
fn the_key_that_asks_for_the_time_does_not_answer_too() {
    let mut user = User::new();
    user.paste(&corridors(2));
    user.press_with(Modifiers::COMMAND, Key::Enter);
    assert!(user.sees("Time for each level") && !user.screens().study.has_results());
    user.press(Key::Enter);
    user.wait_for("Solved 2 of 2 levels.");
}

#[test]
fn shortening_shows_each_solution_before_and_after() {
    let mut user = User::new();
    let text = format!("{CORRIDOR}Solution\nrlrRR\n\n{HALL}Solution\nRRR\n\n{}", corridors(1));
    user.open("three.sok", &text);
    user.settle();
    start(&mut user, Action::ShortenAll, "1m");
    user.wait_for("Shortened 1 of 2 solutions.");
    user.settle();
    assert!(user.sees("1. Level 1: Shortened, 5/2 → 3/2") && user.sees("Total, 8/5 → 6/5"));
    assert!(user.sees("3. Corridor 1: No solution yet"));
    user.press_with(Modifiers::COMMAND, Key::W);
    assert!(user.session().document().is_none(), "the table does not keep the collection open");
}

#[test]
fn a_stopped_batch_goes_on_after_a_restart_where_it_was() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    // A proof for the large level never ends, and holds up the last.
    settings.sokoban.method = engine::Method::OptimalMoves;
    let mut user = User::with(settings);
    user.open("three.sok", &format!("{CORRIDOR}\n{}\n{HALL}", walled_off_warehouse()));
    start(&mut user, Action::SolveAll, "1h");
    user.wait_for("2. Level 2: Searching");
    user.click("Stop");
    user.settle();
    assert!(user.sees("3. Level 3: In the queue"));
    user.click("Solve all…");
    user.click("Continue the last run instead (2 to go)");
    user.wait_for("2. Level 2: Searching");
    user.press(Key::Escape);
    user.settle();

    // The large level leaves the file, and the others change places.
    fs::write(user.path("three.sok"), format!("{HALL}\n{CORRIDOR}")).unwrap();
    user.restart();
    user.settle();
    show_results(&mut user);
    assert!(user.sees("1. Level 1: In the queue") && user.sees("2. Level 2: Proved optimal, 3/2"));
    user.click("Continue");
    user.wait_for("1. Level 1: Proved optimal, 3/3");
}

#[test]
fn each_collection_keeps_its_own_results() {
    let mut user = User::new();
    user.open("many.sok", &corridors(120));
    user.apply(study::Command::StartBatch(Aim::Solve, 60.0, None));
    user.wait_for("Solved 120 of 120 levels.");
    user.open("other.sok", &format!("{HALL}\n{CORRIDOR}"));
    assert!(!user.screens().study.has_results() && user.session().page == Page::Board);

    user.restart();
    user.open("many.sok", &corridors(120));
    show_results(&mut user);
    user.click("Sort by #");
    assert!(rows(&user, ". Corridor ")[0].starts_with("120. Corridor 120: Solved"));
}

#[test]
fn the_results_of_one_paste_are_not_taken_for_those_of_the_next() {
    let mut user = User::new();
    user.paste(&corridors(2));
    user.apply(study::Command::StartBatch(Aim::Solve, 60.0, None));
    user.settle();
    user.paste(&format!("{HALL}\n{}", warehouse(12)));
    assert!(!user.screens().study.has_results());
}
