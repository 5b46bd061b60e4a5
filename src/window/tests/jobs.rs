//! Four whole jobs, each from start to finish.

use super::*;

#[test]
fn solve_a_collection_save_it_and_replay_it_another_day() {
    let mut user = User::studying(Settings::default());
    user.open("corridors.txt", &corridors(155));
    user.click("Solve all");
    user.click("Start");
    user.wait_for("Solved 155 of 155 levels");
    user.click("Leave the results");
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.choose("solved.sok");
    assert!(user.sees("Saved solved.sok with 155 solved levels"));

    let mut next_day = User::new();
    next_day.open("solved.sok", &fs::read_to_string(user.path("solved.sok")).unwrap());
    next_day.wait_for("155 of 155 solved");
    next_day.click("3. Corridor 3: 3 moves, 1 push (solver)");
    next_day.click("3 moves, 1 push: solver");
    next_day.click("Replay");
    next_day.wait_for("1 of 1 boxes");
}

#[test]
fn play_into_a_deadlock_find_the_losing_push_and_finish_with_a_hint() {
    let mut user = User::new();
    user.open("hall.xsb", HALL);
    user.play("rdrulurr");
    user.wait_for("Deadlock");
    assert!(user.sees("4 pushes"));
    user.click("Where did I go wrong?");
    user.wait_for("Push 2 lost the level");
    let has_arrow = |user: &User| user.session().view().unwrap().losing_push().is_some();
    assert!(user.sees("1 push") && has_arrow(&user));
    user.click("Take a hint");
    user.wait_for("2 pushes");
    user.press_with(Modifiers::COMMAND, Key::Z);
    assert!(user.lurd() == "Rdr" && !has_arrow(&user), "the arrow is gone for good");
    user.press_with(Modifiers::COMMAND, Key::Y);
    user.play("r");
    assert!(user.sees("You solved it"));
}

#[test]
fn paste_a_failed_attempt_see_where_it_was_lost_and_solve_from_before_that() {
    let mut user = User::studying(Settings { solve_on_open: false, ..Settings::default() });
    user.open("hall.xsb", HALL);
    user.paste("RdrUluRR");
    user.wait_for("Deadlock after push 2, move 4");
    assert_eq!(user.timeline().cursor(), 4);
    user.press(Key::Home);
    user.click("Go there");
    assert_eq!(user.timeline().cursor(), 4);
    user.click("Find the losing push");
    user.wait_for("Push 2 lost the level");
    user.click("Solve from here");
    user.wait_until(|user| user.session().view().unwrap().ends_solved());
    assert!(!user.sees("Deadlock after"));
}

#[test]
fn paste_a_solvers_output_and_keep_each_solution_under_its_name() {
    let mut user = User::studying(Settings { solve_on_open: false, ..Settings::default() });
    user.open("corridor.xsb", CORRIDOR);
    user.paste("DFS: right, left, right, right, right\nBFS: right, right, right");
    assert_eq!(user.timeline().len(), 3);
    let names = user.session().solutions().iter().filter_map(|it| it.provenance.name.as_deref());
    assert_eq!(names.collect::<Vec<_>>(), ["DFS", "BFS"]);
}

#[test]
fn the_first_deadlock_of_a_game_follows_its_moves() {
    let mut user = User::new();
    user.open("hall.xsb", HALL);
    user.play("rdrulurr");
    user.wait_for("Deadlock after push 2, move 4");
    user.press(Key::Home);
    user.play("rrdrulur");
    user.wait_for("Deadlock after push 3, move 5");
}

#[test]
fn watch_a_large_board_compare_with_quick_and_export_a_gif() {
    let mut settings = Settings::default();
    settings.rotation.seconds = 3600.0;
    let mut user = User::with(settings);
    let board = generate::shuffled(24, 1).unwrap();
    user.open("board.json", &rotation::format::write_board(&board, 0, None));
    user.click("Watch");
    user.wait_until(|user| user.watched().is_some());
    user.wait_until(|user| {
        user.screens().study.solver().search().unwrap().run.history().solutions.len() > 1
    });
    user.click("Stop");
    user.settle();
    let best = user.timeline().len();

    user.click("Method");
    user.click("Quick answer");
    user.click("Solve");
    user.settle();
    assert!(user.timeline().len() > best);
    let quick = user.timeline().len();
    user.click(&format!("{best} ops: solver"));
    user.click(&format!("More for {quick} ops"));
    user.click("Compare");
    let (_, quick) = user.session().view().unwrap().compared().unwrap();
    assert!(user.timeline().len() == best && quick.len() > best);

    // The first op stands for all, which would take a slow machine minutes.
    user.press(Key::ArrowRight);
    user.click("Play from here");
    user.press_with(Modifiers::COMMAND, Key::G);
    user.click("Export…");
    user.choose("answer.gif");
    user.wait_for("Exported");
    let file = fs::File::open(user.path("answer.gif")).unwrap();
    assert_eq!(gif::Decoder::new(file).unwrap().into_iter().count(), 13);
}

#[test]
fn paste_a_level_with_a_mistake_and_then_the_mended_one() {
    let mut user = User::studying(Settings::default());
    user.paste("#######\n#@ $  #\n#######");
    assert!(user.sees("boxes and goals differ in number"));
    assert!(user.session().document().is_none());
    user.paste(CORRIDOR);
    assert!(!user.sees("differ"));
    user.wait_for("0 of 3 moves");
}

#[test]
fn mend_a_pasted_level_in_place() {
    let mut user = User::new();
    user.paste("#####\n# $.#\n#####");
    user.type_into("Pasted text", CORRIDOR);
    user.click("Try again");
    assert!(user.sees("0 of 1 boxes"));
}
