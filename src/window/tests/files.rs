//! Files and the clipboard: nothing is lost, and nothing bad gets in.

use super::*;
use crate::Collection;
use crate::window::files;
use crate::window::session::Theme;

#[test]
fn a_bad_file_leaves_the_work_untouched_and_says_why() {
    let mut user = User::new();
    user.open("hall.xsb", HALL);
    user.press(Key::ArrowRight);
    for (name, text, cause) in [
        ("empty.sok", "", "empty"),
        ("lonely.sok", "#####\n# $.#\n#####\n", "there is no player"),
        ("odd.json", "[[0,0,1],[1,2,2],[3,3,4]]", "must be even"),
    ] {
        user.open(name, text);
        assert!(user.sees(name) && user.sees(cause), "{:?}", user.session().notice);
        assert!(user.sees("1 push"));
    }
}

#[test]
fn an_invalid_level_stays_listed_with_its_reason() {
    let mut user = User::new();
    user.open("mixed.sok", &format!("{CORRIDOR}\n#####\n# $.#\n#####\n"));
    user.click("2. Level 2: there is no player");
    assert!(user.sees("This level cannot be played"));
}

#[test]
fn the_command_line_names_a_level_and_its_answer() {
    let user = User::start(Settings::default(), vec2(1000.0, 700.0), |folder| {
        let (file, solution) = (folder.join("two.sok"), folder.join("moves.txt"));
        fs::write(&file, format!("{CORRIDOR}\n{HALL}")).unwrap();
        fs::write(&solution, "udRRR").unwrap();
        Launch { file: Some(file), level: Some(2), solution: Some(solution), symbols: None }
    });
    assert!(user.sees("0 of 5 moves"));
    assert!(!user.session().tasks.is_searching(), "it came with a solution");
}

#[test]
fn a_mixed_up_answer_is_offered_its_other_reading() {
    let (board, ops) = scrambled_board(8, 5);
    let swapped: Vec<_> = ops.iter().map(|op| Op::new(op.y, op.x, op.n)).collect();
    let log: Vec<_> = ops.iter().rev().map(|op| op.inverse()).collect();
    for (wrong, offer) in [(swapped, "Exchange x and y"), (log, "Undo them")] {
        let mut user = User::new();
        user.open("board.json", &board);
        user.open("answer.json", &rotation::format::write_ops(&wrong));
        assert!(!user.is_solved(), "never corrected silently");
        user.click(offer);
        user.press(Key::End);
        assert!(user.sees("32 of 32 pairs"));
    }
}

#[test]
fn with_no_library_solutions_are_not_dropped_without_asking() {
    let mut user = User::without_library();
    user.open("hall.sok", HALL);
    user.paste("RRR");
    user.quit();
    user.click("Cancel");
    assert!(!user.session().has_quit() && user.is_solved());
    user.paste(CORRIDOR);
    user.click("Save");
    assert_eq!(user.session().document().unwrap().name(), "Pasted");
    let saved = Collection::load(user.path("hall.sok")).unwrap();
    assert_eq!(saved.entries[0].best_solution().unwrap().len(), 3);
    user.paste("rRR");
    user.quit();
    user.click("Discard");
    assert!(user.session().has_quit());
}

#[test]
fn a_failed_save_keeps_the_solutions() {
    let mut user = User::without_library();
    user.paste(HALL);
    user.paste("RRR");
    user.press_with(Modifiers::COMMAND, Key::W);
    user.click("Save");
    user.choose("no-such-folder/hall.sok");
    assert!(user.sees("cannot write it") && user.sees("1 unsaved solution"));
}

#[test]
fn a_file_that_saving_would_lose_words_of_is_backed_up_once() {
    let mut user = User::new();
    let read = |user: &User, name| fs::read_to_string(user.path(name)).ok();
    fs::write(user.path("hall.bak.sok"), "an earlier backup").unwrap();
    // Saving drops the forum's tags, and so a word.
    let posted = format!("[soko=7,3]\n{HALL}\n[/soko]");
    user.open("hall.sok", &posted);
    user.paste("RRR");
    user.press_with(Modifiers::COMMAND, Key::S);
    assert!(user.sees("The old file is kept as hall.bak2.sok"));
    user.paste("udRRR");
    user.press_with(Modifiers::COMMAND, Key::S);
    assert!(user.sees("Saved hall.sok") && !user.sees("old file"));
    assert_eq!(read(&user, "hall.bak.sok").unwrap(), "an earlier backup");
    assert_eq!(read(&user, "hall.bak2.sok").unwrap(), posted);
    assert_eq!(read(&user, "hall.bak3.sok"), None);
}

#[test]
fn an_answer_is_saved_over_a_file_only_with_a_backup() {
    let mut user = User::new();
    user.paste(HALL);
    user.paste("RRR");
    // The backup's name would be longer than a file system allows.
    let long = "m".repeat(253);
    for (name, notice, kept) in
        [(&*long, "could not be backed up", &*long), ("moves", "kept as moves.bak", "moves.bak")]
    {
        fs::write(user.path(name), "udRRR").unwrap();
        let path = user.path(name);
        user.screens_mut().apply(files::Command::SaveSolution(path));
        user.pause();
        assert!(user.sees(notice), "{:?}", user.session().notice);
        assert_eq!(fs::read_to_string(user.path(kept)).unwrap(), "udRRR");
    }
}

#[test]
fn a_solution_stays_with_its_copy_of_a_repeated_level_on_reloading() {
    let mut user = User::new();
    user.open("twice.sok", &format!("{HALL}\n{HALL}"));
    user.paste("RRR");
    fs::write(user.path("twice.sok"), format!("{HALL}\n{HALL}\n{CORRIDOR}")).unwrap();
    user.wait_for("Reloaded twice.sok");
    assert!(user.session().selected() == 0 && user.is_solved());
}

#[test]
fn a_changed_file_reloads_and_asks_before_it_drops_a_solution() {
    let mut user = User::without_library();
    user.open("levels.sok", HALL);
    user.paste("RRR");
    fs::write(user.path("levels.sok"), format!("{CORRIDOR}\n{HALL}")).unwrap();
    user.wait_for("Reloaded levels.sok");
    assert!(user.session().selected() == 1 && user.is_solved());
    fs::write(user.path("levels.sok"), CORRIDOR).unwrap();
    user.wait_for("drops 1 unsaved solution");
    assert!(user.is_solved());
    user.click("Reload");
    assert_eq!(user.session().document().unwrap().entries().len(), 1);
}

#[test]
fn puzzles_and_moves_are_copied_and_answers_saved() {
    let (board, ops) = scrambled_board(6, 3);
    let answer = rotation::format::write_ops(&ops);
    let mut user = User::without_library();
    user.paste(&board);
    user.paste(&answer);
    assert_eq!(user.copied_by(Key::C), Some(board));
    assert_eq!(user.copied_by(Key::M).as_ref(), Some(&answer));
    user.click("File");
    user.click_containing("Save answer as…");
    user.choose("ops.json");
    assert_eq!(fs::read_to_string(user.path("ops.json")).unwrap().trim(), answer);
    assert!(!user.sees("unsaved"));
}

#[test]
fn saving_a_board_saves_every_answer_with_its_origin() {
    let (board, ops) = scrambled_board(6, 3);
    let longer = [&ops[..], &[Op::new(0, 0, 6)]].concat();
    let mut user = User::new();
    user.paste(&board);
    [&longer, &ops].into_iter().for_each(|ops| user.paste(&rotation::format::write_ops(ops)));
    user.press_with(Modifiers::COMMAND, Key::S);
    user.choose("solved.json");
    let saved = Collection::load(user.path("solved.json")).unwrap();
    assert_eq!(saved.entries[0].best_solution().unwrap().len(), ops.len());
    let mut other = User::new();
    other.open("solved.json", &fs::read_to_string(user.path("solved.json")).unwrap());
    assert!(other.sees("4 ops: pasted") && other.sees("3 ops: pasted"));
}

#[test]
fn a_level_is_copied_with_dashes_for_floor() {
    let mut user = User::new();
    user.paste("######\n#@ $.#\n######\n");
    assert_eq!(user.copied_by(Key::D).unwrap().trim(), "######\n#@-$.#\n######");
}

#[test]
fn saving_a_read_only_collection_asks_for_another_file() {
    let mut user = User::new();
    user.open("hall.xsb", HALL);
    let mut permissions = fs::metadata(user.path("hall.xsb")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(user.path("hall.xsb"), permissions).unwrap();
    user.press_with(Modifiers::COMMAND, Key::S);
    user.choose("mine.sok");
    assert_eq!(Collection::load(user.path("mine.sok")).unwrap().entries.len(), 1);
}

#[test]
fn slc_is_told_by_its_content_and_never_saved_over() {
    let slc = "<?xml version='1.0'?><Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>";
    for (name, text, asks) in [("levels.txt", slc, true), ("levels.slc", HALL, false)] {
        let mut user = User::new();
        user.open(name, text);
        user.press_with(Modifiers::COMMAND, Key::S);
        assert_eq!(user.sees("Save with solutions"), asks);
    }
}

#[test]
fn a_path_that_is_typed_takes_the_place_of_the_suggested_one() {
    let mut user = User::new();
    fs::write(user.path("hall.sok"), HALL).unwrap();
    user.press_with(Modifiers::COMMAND, Key::O);
    user.send(Event::Text(user.path("hall.sok").to_str().unwrap().to_owned()));
    user.press(Key::Enter);
    assert!(user.sees("0 of 1 boxes"));
}

#[test]
fn a_new_board_comes_from_its_size_and_seed() {
    let mut user = User::new();
    user.click("New rotation puzzle…");
    user.click("Create");
    assert_eq!(*user.timeline().puzzle(), generate::shuffled(12, 1).unwrap().into());
}

#[test]
fn the_theme_and_recent_files_are_remembered() {
    let mut user = User::new();
    user.open("hall.sok", HALL);
    user.click("View");
    user.click_containing("Appearance");
    user.click("Light theme");
    let stored = Settings::load(&user.path("settings.json"));
    assert_eq!(
        (stored.theme, &stored.recent_files[..]),
        (Theme::Light, &[user.path("hall.sok")][..])
    );
    let mut next_day = User::with(stored);
    next_day.click("hall.sok");
    assert!(next_day.sees("0 of 1 boxes"));
}

#[test]
fn a_file_s_symbols_are_chosen_once_and_it_is_not_saved_over() {
    let mut user = User::new();
    user.open("digits.txt", "999999\n912039\n999999\n");
    user.click("Name the symbols…");
    for (square, symbol) in
        [("Wall", "9"), ("Floor", "0"), ("Goal", "3"), ("Box", "2"), ("Player", "1")]
    {
        user.harness.get_by_role_and_label(Role::TextInput, square).focus();
        user.send(Event::Text(symbol.to_owned()));
        user.pause();
    }
    assert!(user.sees("1 of 1 level can be played"));
    user.click("Read it so");
    user.restart();
    user.play("rr");
    assert_eq!(user.lurd(), "RR");
    assert!(user.session().document().unwrap().path_to_save_over().is_none());
}

#[test]
fn ops_that_count_from_one_are_offered_though_they_leave_the_board() {
    let (mut user, (board, ops)) = (User::new(), scrambled_board(4, 6));
    user.paste(&board);
    user.paste(
        &ops.iter().map(|op| format!("{} {} {}\n", op.x + 1, op.y + 1, op.n)).collect::<String>(),
    );
    assert!(!user.is_solved());
    user.click("Count from 1");
    assert!(user.is_solved());
}
