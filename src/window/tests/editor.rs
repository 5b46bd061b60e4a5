//! Drawing levels, and changing collections.

use engine::sokoban::design::Point;

use super::*;
use crate::Collection;
use crate::window::editor::{self, AnyDraft, LevelOrder, Sheet};

impl User {
    fn editor(&self) -> &Sheet {
        self.screens().editor.sheet().unwrap()
    }

    fn stroke(&mut self, from: (i32, i32), to: (i32, i32)) {
        let (grid, Point { x: left, y: top }) =
            (self.screens().editor.grid().unwrap(), self.editor().canvas.min);
        let [from, to] =
            [from, to].map(|(x, y)| grid.center(((x - left) as usize, (y - top) as usize)));
        self.drag(from, to);
    }

    fn dab(&mut self, brush: &str, at: (i32, i32)) {
        self.click(brush);
        self.stroke(at, at);
    }

    fn stored(&self, name: &str) -> Collection {
        Collection::load(self.path(name)).unwrap()
    }

    fn titles(&self) -> Vec<String> {
        let entries = self.session().document().unwrap().entries();
        entries.iter().map(|entry| entry.title.clone().unwrap_or_default()).collect()
    }
}

#[test]
fn a_level_is_drawn_broken_mended_tested_added_and_saved_across_restarts() {
    let mut user = User::new();
    user.open("mine.sok", &format!("Author: Ada\n\n{HALL}Title: Hall\nA note.\n\nMine\nRRR\n"));
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    for (from, to) in [((0, 0), (5, 0)), ((0, 2), (5, 2)), ((0, 0), (0, 2)), ((5, 0), (5, 2))] {
        user.stroke(from, to);
    }
    user.dab("Player", (1, 1));
    user.dab("Box", (2, 1));
    user.wait_for("1 box and 0 goals");
    user.dab("Goal", (4, 1));
    user.wait_for("The fewest pushes, proved");
    user.dab("Floor", (3, 0));
    user.wait_for("The player can walk out");
    assert!(
        user.screens().editor.judge().verdict().at_fault.contains(&Point::new(3, 0))
            && !user.sees("Solvable")
    );
    user.press_with(Modifiers::COMMAND, Key::Z);
    user.type_into("Title", "Lane");

    user.restart();
    user.press(Key::Escape);
    user.wait_for("2 moves, 2 pushes");
    user.press(Key::P);
    user.play("rr");
    user.wait_for("Solved: 2 moves");
    user.press(Key::P);
    user.click("Add to mine.sok");

    user.restart();
    assert_eq!(
        (user.titles(), user.stored("mine.sok").entries.len()),
        (vec!["Hall".into(), "Lane".into()], 1)
    );
    user.press_with(Modifiers::COMMAND, Key::S);
    let saved = user.stored("mine.sok");
    assert!(
        saved.entries.iter().all(|entry| entry.best_solution().is_some())
            && saved.entries.len() == 2
    );
    assert_eq!((saved.author.as_deref(), &*saved.entries[0].notes), (Some("Ada"), "A note."));
    assert!(user.session().unsaved_collections.sources().is_empty());
}

#[test]
fn an_invalid_level_is_mended_with_the_keys_in_its_place() {
    let mut user = User::new();
    user.open(
        "two.sok",
        &format!("#######\n#@$   #\n#######\nTitle: Bare\n\n{CORRIDOR}Title: Whole\n"),
    );
    user.press(Key::F4);
    user.wait_for("Not a level yet");
    [Key::Num2, Key::ArrowRight, Key::ArrowRight, Key::Space]
        .into_iter()
        .for_each(|key| user.press(key));
    user.wait_for("3 moves, 3 pushes");
    user.click("Replace Bare");
    assert_eq!(user.titles(), ["Bare", "Whole"]);
    assert_eq!(user.timeline().puzzle().target(), 1);
}

#[test]
fn a_changed_level_keeps_only_the_solutions_that_fit() {
    let mut user = User::new();
    user.open("one.sok", &format!("{HALL}Title: Hall\n\nStraight\nRRR\n\nRound\nudRRR\n"));
    user.press(Key::F4);
    user.wait_for("proved");
    user.click("Wall up what is unused");
    user.wait_until(|user| !user.screens().editor.judge().is_working());
    user.click("Replace Hall");
    assert!(user.sees("1 move list of the old board"));
    let text = user.session().document().unwrap().collection().to_text();
    assert!(text.contains("Straight") && !text.contains("Round"), "{text}");
}

#[test]
fn a_collection_is_rearranged_described_and_graded() {
    let mut user = User::new();
    user.open(
        "three.sok",
        "Corridor 1\n6#|#@-$.#|6#\n\nCorridor 2\n5#|#@$.#|5#\n\nCorridor 3\n6#|#.$@-#|6#\n",
    );
    user.press_with(Modifiers::COMMAND, Key::PageDown);
    assert_eq!(user.titles(), ["Corridor 2", "Corridor 1", "Corridor 3"]);
    user.press(Key::F9);
    user.wait_for("1 duplicate");
    assert!(user.sees("same as level 2") && user.sees("difficulty"));
    user.press_with(Modifiers::SHIFT, Key::Delete);
    user.press_with(Modifiers::SHIFT, Key::F2);
    user.type_into("Collection title", "Lanes");
    user.type_into("Level title", "Last");
    user.click("Done");

    fs::write(user.path("three.sok"), CORRIDOR).unwrap();
    user.wait_for("has changed on disk");
    assert_eq!(user.titles(), ["Corridor 2", "Last"]);
    user.click("Take the file's");
    assert_eq!(user.titles(), [""]);
    user.click("Undo");
    user.restart();
    user.press_with(Modifiers::COMMAND, Key::S);
    assert_eq!(user.stored("three.sok").title.as_deref(), Some("Lanes"));
}

#[test]
fn generated_levels_wait_in_the_library_and_a_drawn_room_is_filled() {
    let mut user = User::new();
    let order = LevelOrder {
        boxes: 2,
        size: 6,
        count: 2.try_into().unwrap(),
        seed: 1,
        seconds: 600.0,
        pushes: (4, 6),
        is_aimed: true,
    };
    user.screens_mut().apply(editor::Command::Generate(order));
    user.wait_for("Seed 1, level 2");
    user.paste(HALL);
    user.restart();
    user.click("File");
    user.click_containing("Open unsaved");
    user.click("Untitled 1");
    assert_eq!(user.titles().len(), 2);

    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    user.paste("########\n#.     #\n########\n");
    user.click("Fill this room");
    user.wait_for("4 moves, 4 pushes");
}

#[test]
fn a_rotation_board_is_scrambled_and_swapped_by_hand() {
    let mut user = User::new();
    user.paste(&scrambled_board(4, 5).0);
    user.press(Key::F4);
    user.click("Pair everything");
    user.click("Scramble");
    user.stroke((1, 0), (2, 1));
    user.wait_for("1 op");
    let board = |user: &User| match user.editor().draft() {
        AnyDraft::Board(board) => board.clone(),
        AnyDraft::Level(_) => panic!("it is a level"),
    };
    let before = board(&user);
    user.click("Swap cells");
    user.stroke((0, 0), (3, 3));
    assert_eq!(board(&user).value((3, 3)), before.value((0, 0)));
    user.wait_for("Solvable");
    user.click("Open as a new puzzle");
    assert_eq!(user.timeline().puzzle().target(), 8);
}

#[test]
fn a_displaced_draft_and_its_title_outlast_a_restart() {
    let mut user = User::new();
    user.paste(HALL);
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    user.dab("Box", (0, 0));
    user.dab("Goal", (1, 0));
    user.type_into("Title", "Begun");
    user.click("Undo");
    user.click("Close");
    user.press(Key::F4);
    user.restart();
    user.click("Undo");
    assert_eq!((user.editor().title(), &*user.editor().copy()), ("Begun", "$\n"));
}

#[test]
fn a_solution_that_only_the_library_has_goes_with_the_changed_level() {
    let mut user = User::new();
    user.open("one.sok", &format!("{HALL}Title: Hall\n"));
    user.play("udrrr");
    user.press(Key::F4);
    user.dab("Wall", (7, 3));
    user.wait_for("proved");
    user.click("Replace Hall");
    assert!(user.session().solutions().iter().any(|it| it.is_own() && it.moves.len() == 5));
}

#[test]
fn the_game_and_the_solution_of_a_test_play_are_kept() {
    let mut user = User::new();
    let test = |user: &mut User| {
        user.wait_for("Solvable");
        user.press(Key::P);
    };
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    user.paste(HALL);
    test(&mut user);
    user.play("udr");
    user.restart();
    test(&mut user);
    assert!(user.sees("Testing: 3 moves, 1 push"));
    user.play("rr");
    user.press(Key::P);
    user.dab("Wall", (7, 3));
    user.wait_for("proved");
    user.click("Add to a collection…");
    user.send(Event::Text("Halls".into()));
    user.press(Key::Enter);
    assert!(user.sees("5 moves, 3 pushes: yours"), "it still solves the changed level");
    user.restart();
    user.paste(HALL);
    assert!(user.sees("5 moves, 3 pushes: yours") && user.lurd() == "udRRR");
}

#[test]
fn a_test_play_of_an_unchanged_level_is_that_level_s_game() {
    let mut user = User::new();
    user.open("one.sok", HALL);
    user.play("r");
    user.press(Key::F4);
    user.wait_for("Solvable");
    user.press(Key::P);
    user.play("rr");
    user.click("Close");
    assert!(user.lurd() == "RRR" && user.sees("3 moves, 3 pushes: yours"));
}

#[test]
fn a_test_played_draft_has_its_title_in_the_library() {
    let mut user = User::new();
    user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    user.paste(CORRIDOR);
    user.apply(editor::Command::Title("Back alley".to_owned()));
    user.wait_for("proved");
    user.click("Test play");
    user.play("rrr");
    user.click("Close");
    user.wait_for("Other puzzles: 1 of 1 solved");
    user.click_containing("Other puzzles: ");
    user.wait_for("1. Back alley");
}
