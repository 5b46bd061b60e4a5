//! The user's own solvers: beside Solve, and in a comparison.

use engine::rotation::format::write_ops;
use engine::{Origin, ops};

use super::*;
use crate::window::action::Action;
use crate::window::session::SolverSetup;

/// One whose solvers have all the time that a busy machine may need.
fn patient_user() -> User {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    (settings.comparison.size, settings.comparison.count) = (4, 1);
    settings.comparison.seconds = 60.0;
    User::studying(settings)
}

/// Types a solver into the open form. It prints whatever the user's file `answer` holds.
fn type_solver(user: &mut User, answer: &str) {
    fs::write(user.path("answer"), answer).unwrap();
    let command = format!("echo thinking >&2; cat {}", user.path("answer").display());
    user.type_into("Name of solver 2", "mine");
    user.type_into("Command of solver 2", &command);
}

fn shown(user: &User) -> String {
    user.timeline().puzzle().write_answer(user.timeline().moves())
}

fn beside(user: &User) -> Option<String> {
    let (_, other) = user.session().view()?.compared()?;
    Some(other.puzzle().write_answer(other.moves()))
}

#[test]
fn a_rotation_solver_with_a_bug_is_compared_mended_and_run_again() {
    let mut user = patient_user();
    user.press_with(Modifiers::COMMAND, Key::B);
    type_solver(&mut user, &write_ops(&[Op::new(0, 0, 2), Op::new(3, 0, 2)]));
    user.click("Run");
    user.wait_for("Run again");
    user.click_containing("seed 1: illegal");
    assert!(user.sees("step 2 is illegal") && user.timeline().cursor() == 1);

    user.restart();
    let ours = write_ops(&ops(&user.screens().compare.trials().unwrap()[0].moves()));
    fs::write(user.path("answer"), &ours).unwrap();
    user.click("Comparison");
    user.click("Run again");
    user.wait_until(|user| shown(user) == ours);
    assert!(!user.sees("illegal"));
}

#[test]
fn a_sokoban_solver_with_a_bug_is_compared_mended_and_run_again() {
    let mut user = patient_user();
    user.open("levels.sok", &format!("Corridor\n{CORRIDOR}\nHall\n{HALL}"));
    user.press_with(Modifiers::COMMAND, Key::B);
    type_solver(&mut user, "RdrUdrr");
    user.click("Run");
    user.wait_for("Run again");
    assert!(user.sees("builtin against mine: 2 won, 0 lost, 0 tied"));
    user.click_containing("mine on 2. Hall: incomplete");
    assert_eq!((&*shown(&user), beside(&user).as_deref()), ("RdrUdrr", Some("RRR")));

    user.restart();
    assert_eq!((&*shown(&user), beside(&user).as_deref()), ("RdrUdrr", Some("RRR")));
    fs::write(user.path("answer"), "lrRRR").unwrap();
    user.press(Key::F5);
    user.wait_for("mine: solved 1 of 2");
    assert_eq!((&*shown(&user), user.session().solutions().len()), ("lrRRR", 2));
    user.settle();

    user.click("Save…");
    user.choose("table.csv");
    let mut colleague = User::new();
    colleague.open("table.csv", &fs::read_to_string(user.path("table.csv")).unwrap());
    assert_eq!(colleague.screens().compare.trials().unwrap()[3].stderr, ["thinking"]);
    colleague.click_containing("builtin on 2. Hall");
    assert_eq!((&*shown(&colleague), beside(&colleague).as_deref()), ("RRR", Some("lrRRR")));
}

#[test]
fn a_table_from_a_file_is_added_to_and_its_commands_are_never_run() {
    let mut user = patient_user();
    let planted = user.path("planted");
    let row = format!("touch {},1,crashed,,#######|#@-$-.#|#######", planted.display());
    user.open("table.csv", &format!("solver,level,status,solution,puzzle\n{row}\n"));
    user.press(Key::F5);
    user.click("Add a solver…");
    user.click("Run");
    user.wait_for("Run again");
    user.click("Run again");
    user.settle();
    let trials = user.screens().compare.trials().unwrap();
    assert_eq!(Vec::from_iter(trials.iter().map(|it| &*it.answer)), ["", "rRR"]);
    assert!(!planted.exists());
}

#[test]
fn a_table_of_version_1_opens_and_replays() {
    let mut user = User::new();
    user.open("old.csv", include_str!("../../../tests/format-1/comparison.csv"));
    assert!(user.sees("builtin: solved 2 of 2") && user.sees("echo nothing: solved 0 of 2"));
    user.click_containing("builtin on 4 by 4, seed 2: 5 ops");
    assert!(user.session().view().unwrap().ends_solved());
}

#[test]
fn a_solver_that_is_set_up_is_one_more_choice_beside_solve() {
    let mut user = patient_user();
    user.paste(HALL);
    user.click("Method");
    user.click("Your solvers…");
    type_solver(&mut user, "Ruu");
    user.click("Save");
    user.click("Solve");
    user.wait_for("mine did not solve it");
    assert!(user.sees("Step 3 is illegal") && shown(&user) == "Ru");

    user.restart();
    fs::write(user.path("answer"), "lrRRR").unwrap();
    user.click("Solve");
    user.settle();
    let solution = user.session().shown_solution().unwrap();
    assert!(solution.solves() && solution.provenance.origin == Origin::Solver("mine".into()));

    user.apply(Request::Board(BoardCommand::Seek(3.0)));
    fs::write(user.path("answer"), "lrRR").unwrap();
    user.click("From here");
    user.settle();
    assert_eq!(shown(&user), "lrRlrRR");
}

#[test]
fn the_users_solver_runs_for_solve_all_but_never_unasked() {
    let mut settings = Settings::default();
    settings.sokoban.solvers.push(SolverSetup { name: "mine".into(), ..SolverSetup::of("echo R") });
    settings.sokoban.own_solver = Some("mine".into());
    let mut user = User::studying(settings);
    user.paste(&corridors(2));
    user.settle();
    assert!(user.session().solutions().is_empty());
    user.apply(Request::Action(Action::SolveAll));
    user.press(Key::Enter);
    user.settle();
    assert!(user.sees("1. Corridor 1: Solved") && user.sees("2. Corridor 2: The search failed"));
}

#[test]
fn a_form_says_what_is_wrong_with_its_solvers() {
    let mut user = patient_user();
    user.paste(HALL);
    user.press_with(Modifiers::COMMAND, Key::B);
    user.type_into("Command of solver 2", "builtin --method quick");
    assert!(user.sees("The method quick does not solve sokoban puzzles"));
    user.click("Run");
    assert!(user.screens().compare.trials().is_none());
}
