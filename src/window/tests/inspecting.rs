//! Looking into a search, studying and editing an answer, and testing a solver of one's own.

use engine::rotation::format::write_ops;
use engine::{Move, ops};

use super::*;
use crate::window::study;

/// A user who has opened a board, and `answer.json` with the ops that are returned.
fn with_answer() -> (User, Vec<Op>) {
    let (mut user, (board, answer)) = (User::new(), scrambled_board(8, 6));
    user.open("board.json", &board);
    user.open("answer.json", &write_ops(&answer));
    (user, answer)
}

fn shown_ops(user: &User) -> Vec<Op> {
    ops(user.timeline().moves())
}

fn search_for_a_while(user: &mut User) {
    user.click("Solve");
    user.wait_until(|user| {
        user.screens().study.solver().search().unwrap().run.history().moments.len() > 5
    });
    assert!(user.sees("Best answer: ") && !user.sees("nodes"));
    user.click("Stop");
    user.settle();
}

#[test]
fn the_history_of_two_runs_stays_and_can_be_scrubbed_through() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    settings.rotation.seconds = 3600.0;
    let mut user = User::with(settings);
    user.paste(&rotation::format::write_board(&generate::shuffled(24, 1).unwrap(), 0, None));
    search_for_a_while(&mut user);
    search_for_a_while(&mut user);
    user.click("Search history");
    user.harness.run_steps(10);
    assert!(user.sees("Overlaid run"));
    let slider = user.harness.get_by_label("Moment").rect();
    let pairs = [0.0, 1.0].map(|share| {
        user.drag(slider.center(), slider.lerp_inside(vec2(share, 0.5)));
        let moment = user.watched().unwrap().moment;
        (moment.headline.unwrap().value, moment.heat.len())
    });
    assert!(pairs[0].0 < pairs[1].0 && pairs[1].1 > 0, "{pairs:?}");
    assert!(user.sees("Where the search's ops fall"));
    user.press(Key::ArrowRight);
    user.click("Last step");
    assert!(user.watched().is_none());
}

#[test]
fn edits_go_into_a_copy_and_can_be_undone_and_completed() {
    let (mut user, answer) = with_answer();
    user.apply(Request::Board(BoardCommand::Seek(2.0)));
    user.press(Key::X);
    user.press(Key::I);
    user.type_into("n", "3");
    user.press(Key::Enter);
    let edited = [&answer[..1], &[Op::new(0, 0, 3)], &answer[2..]].concat();
    assert_eq!((shown_ops(&user), user.session().solutions().len()), (edited.clone(), 2));

    (0..3).for_each(|_| user.press_with(Modifiers::COMMAND, Key::Z));
    assert_eq!((shown_ops(&user), user.session().solutions().len()), (answer, 1));
    (0..3).for_each(|_| user.press_with(Modifiers::COMMAND, Key::Y));
    user.restart();
    assert_eq!(shown_ops(&user), edited);
    user.click("Complete");
    user.wait_until(|user| user.session().view().unwrap().ends_solved());
    assert!(shown_ops(&user).starts_with(&edited));
}

#[test]
fn an_op_is_explained_and_an_alternative_takes_its_place() {
    let (mut user, answer) = with_answer();
    user.press(Key::End);
    user.click("Why?");
    user.wait_for("Ranks 1 of 139 ops here. Leaves 0 pairs to make.");
    let (explanation, _) = user.screens().study.explainer().explanation().unwrap();
    let other @ Op { x, y, n, .. } = explanation.candidates[1].op;
    user.click_containing(&format!("x {x}, y {y}, n {n}: makes"));
    assert_eq!(shown_ops(&user), [&answer[..5], &[other]].concat());
}

#[test]
fn two_answers_jump_to_their_first_difference() {
    let (mut user, answer) = with_answer();
    let other = [&answer[..3], &[Op::new(0, 0, 2)]].concat();
    user.paste(&write_ops(&other));
    user.click("More for 6 ops");
    user.click("Compare");
    assert!(user.sees("They first differ at op 4"));
    user.click("Go there");
    assert_eq!(user.timeline().frame().previous, Some(Move::Rotation(other[3])));
    user.click("Swap");
    assert_eq!(user.timeline().frame().previous, Some(Move::Rotation(answer[3])));
}

#[test]
fn a_rewritten_answer_file_is_reloaded_in_place_but_not_while_half_written() {
    let (mut user, answer) = with_answer();
    let rewrite = |user: &User, text: &str| fs::write(user.path("answer.json"), text).unwrap();
    let swapped: Vec<_> = answer.iter().map(|op| Op::new(op.y, op.x, op.n)).collect();
    user.apply(Request::Board(BoardCommand::Seek(3.0)));
    rewrite(&user, &write_ops(&swapped));
    user.wait_for("x and y are exchanged");
    assert_eq!((shown_ops(&user), user.timeline().cursor()), (swapped.clone(), 3));

    let Op { x, y, n, .. } = swapped[0];
    for half in [&write_ops(&answer)[..40], "", &format!("{x} {y} {n}\n")] {
        rewrite(&user, half);
        let started = Instant::now();
        user.wait_until(|_| started.elapsed() > Duration::from_millis(1000));
        assert!(shown_ops(&user) == swapped && user.sees("x and y are exchanged"));
    }
    user.restart();
    rewrite(&user, &write_ops(&answer));
    user.wait_for("Reloaded answer.json: 6 ops, 32 of 32 pairs");
    assert_eq!((shown_ops(&user), user.timeline().cursor()), (answer, 3));
    assert!(!user.sees("exchanged") && user.session().solutions().len() == 1);
}

#[test]
fn a_counterclockwise_op_uses_up_three_ops_of_the_depth() {
    let mut user = User::with(Settings { solve_on_open: false, max_ops: 4, ..Settings::default() });
    // Two more ops solve it after the first, which makes five in all.
    let (mut board, _) = generate::scrambled(6, 2, Turn::Counterclockwise, 4).unwrap();
    let first = Op::new(0, 0, 5);
    board.apply(first).unwrap();
    user.paste(&rotation::format::write_board(&board, 0, None));
    user.apply(study::Command::Splice {
        range: 0..0,
        moves: vec![Move::Rotation(first.inverse())],
    });
    user.click("From here");
    user.settle();
    assert!(
        user.screens()
            .study
            .solver()
            .runs()
            .of(user.timeline().puzzle())
            .last()
            .unwrap()
            .settings
            .contains("depth 1")
    );
    assert!(user.session().solutions().iter().all(|it| it.score.moves <= 4));
}
