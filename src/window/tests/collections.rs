//! The list of levels, and what is done to all of them.

use super::*;

#[test]
fn the_filter_narrows_the_list_and_the_page_keys_until_another_file_is_opened() {
    let mut user = User::new();
    user.open("many.sok", &corridors(40));
    user.press(Key::F7);
    user.press_with(Modifiers::COMMAND, Key::F);
    user.send(Event::Text("3 idor".into()));
    user.press(Key::Enter);
    assert!(user.sees("13 of 40 shown") && !user.sees("4. Corridor 4"));
    user.press(Key::PageDown);
    assert_eq!(user.session().selected(), 12);
    user.open("few.sok", &corridors(5));
    assert!(user.sees("4. Corridor 4"));
}

#[test]
fn levels_are_sorted_and_the_solved_ones_are_hidden_or_skipped() {
    let mut user = User::new();
    let solved = |title, level, moves| format!("{level}Title: {title}\n\nSolution\n{moves}\n\n");
    let (own, solvers) =
        (solved("b 10", HALL, "RRR"), solved("B 9", CORRIDOR, "rRR\nSolver: YASS"));
    user.open("three.sok", &format!("{own}{solvers}5#|#@$.#|5#\nTitle: a\n"));
    user.wait_for("2 of 3 solved");
    let listed = |user: &mut User, choice| {
        user.click("Show and sort");
        user.click(choice);
        let rows =
            ["1. b 10", "2. B 9", "3. a"].map(|row| user.harness.query_by_label_contains(row));
        let mut rows: Vec<_> = rows
            .iter()
            .zip(1..)
            .filter_map(|(row, n)| Some((row.as_ref()?.rect().top() as i32, n)))
            .collect();
        rows.sort();
        rows.into_iter().map(|row| row.1).collect::<Vec<i32>>()
    };
    assert_eq!(listed(&mut user, "By title"), [3, 2, 1]);
    assert_eq!(listed(&mut user, "By pushes"), [2, 1, 3]);
    assert_eq!(listed(&mut user, "Not solved by hand"), [2, 3]);
    assert_eq!(listed(&mut user, "Unsolved"), [3]);
    user.click("Next unsolved");
    assert_eq!(user.session().selected(), 1, "in Play, a solver's solution does not count");
}

#[test]
fn all_solutions_are_shortened_and_reported() {
    let mut user = User::new();
    let levels = format!(
        "{HALL}Title: =1+1\n\nSolution\nudRRR\n\n{CORRIDOR}Title: A, \"b\"\n\nSolution\nrRR\n\n5#|#@$-#|5#\n"
    );
    user.open("three.sok", &levels);
    user.press_with(Modifiers::SHIFT, Key::O);
    user.click("Start");
    user.wait_for("Shortened 1 of 2 solutions");
    assert_eq!(user.timeline().len(), 0, "nothing is shown unasked");
    user.click("Leave the results");
    user.press_with(Modifiers::COMMAND, Key::R);
    user.choose("report.csv");
    let report = fs::read_to_string(user.path("report.csv")).unwrap();
    let rows = [
        "1,'=1+1,,solved,imported,2,3,3,1,1,1,pushes,3,3,1,1,1,pushes",
        "2,\"A, \"\"b\"\"\",,solved,imported,1,3,2,1,1,1,pushes,3,2,1,1,1,pushes",
        "3,Level 3,,invalid,,0,,,,,,,,,,,,",
    ];
    assert_eq!(report.lines().skip(1).collect::<Vec<_>>(), rows);
}

#[test]
fn a_pasted_level_with_its_solution_goes_into_the_open_collection() {
    let mut user = User::new();
    user.open("two.sok", &format!("{HALL}\n{CORRIDOR}"));
    user.paste("3#|#.#|#-#|#$#|#-#|#@#|3#\n\nSolution\nuUU");
    assert_eq!(
        (user.session().document().unwrap().name(), user.session().selected()),
        ("two.sok", 1)
    );
    user.press(Key::End);
    assert_eq!(user.lurd(), "rRR");
    user.paste("5#|#@$.#|5#\n\nSolution\nR");
    user.click("Go back");
    assert_eq!((user.session().selected(), user.lurd()), (1, "rRR".into()));
}

#[test]
fn a_report_says_that_it_is_utf_8_and_holds_no_formula() {
    let mut user = User::new();
    user.open("two.sok", &format!("{HALL}Title: 倉庫\nAuthor: @今林\n\n{CORRIDOR}Title: +廊下\n"));
    user.press_with(Modifiers::COMMAND, Key::R);
    user.choose("report.csv");
    let report = fs::read_to_string(user.path("report.csv")).unwrap();
    assert!(report.starts_with("\u{feff}level,title,"), "{report}");
    assert!(report.contains("\n1,倉庫,'@今林,") && report.contains("\n2,'+廊下,"), "{report}");
}

#[test]
fn solve_all_gives_each_game_of_the_library_its_own_method() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    settings.sokoban.method = engine::Method::OptimalMoves;
    settings.rotation.method = engine::Method::Quick;
    let mut user = User::with(settings);
    user.paste(HALL);
    user.play("u");
    user.paste(&scrambled_board(4, 3).0);
    user.paste("0 0 3");
    user.press_with(Modifiers::COMMAND, Key::L);
    user.wait_for("2. ");
    user.press_with(Modifiers::COMMAND, Key::Enter);
    user.click("Start");
    user.wait_for("Solved 2 of 2");
}
