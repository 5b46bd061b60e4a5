//! The shelf: importing, finding, playing and exporting collections, and changing them.

use engine::{Collection, Origin};

use super::*;
use crate::window::action::Action;
use crate::window::session::{Page, UiRequest};

const NOOK: &str = "#####\n#@$.#\n#####\n";
/// The same level as `HALL`, mirrored.
const MIRRORED_HALL: &str = "#########\n#       #\n# .  $@ #\n#       #\n#########\n";

impl User {
    /// One who has imported two collections that share a level.
    fn with_shelf() -> Self {
        let mut user = Self::new();
        let yard = format!(
            "Collection: Yard\nAuthor: Ines Roca\nBuilt on a rainy day.\n\n{CORRIDOR}Title: Lane\n\n\
             Solution\nrRR\n\n{HALL}Title: Long Hall\nAuthor: Bo Lind\nMind the far wall.\n\n\
             {NOOK}Title: Nook\n"
        );
        fs::create_dir(user.path("old")).unwrap();
        fs::write(user.path("old/yard.sok"), yard).unwrap();
        fs::write(user.path("old/attic.sok"), format!("5#|#@$-#|5#\n\n{MIRRORED_HALL}")).unwrap();
        user.import("old", false);
        user.wait_for("Yard: 1 of 3 solved");
        user
    }

    fn import(&mut self, name: &str, is_mine: bool) {
        self.press_with(Modifiers::COMMAND, Key::I);
        self.choose(name);
        if is_mine {
            self.click("The solutions are my own");
        }
        self.confirm("Import");
        self.wait_for("Imported");
    }

    /// Presses a dialog's button, whose label its title may have too.
    fn confirm(&mut self, label: &str) {
        self.harness.get_by_role_and_label(Role::Button, label).click();
        self.pause();
    }

    fn look_at(&mut self, collection: &str, first_level: &str) {
        self.wait_for(&format!("{collection}: "));
        self.click_containing(&format!("{collection}: "));
        self.wait_for(first_level);
    }

    fn pick(&mut self, level: &str) {
        self.harness.get_by_label_contains(level).click_secondary();
        self.pause();
    }

    fn export(&mut self, selection: &str, name: &str) -> Collection {
        self.apply(Request::Action(Action::ExportSolutions));
        self.click(selection);
        self.press(Key::Enter);
        self.choose(name);
        self.wait_for(&format!("to {name}"));
        Collection::read(&fs::read(self.path(name)).unwrap()).unwrap()
    }
}

fn titles(collection: &Collection) -> Vec<&str> {
    collection.entries.iter().map(|entry| entry.title.as_deref().unwrap_or("")).collect()
}

#[test]
fn a_new_user_sees_only_the_samples_and_a_returning_one_the_shelf() {
    let mut user = User::new();
    assert!(user.sees("First Steps") && !user.sees("COLLECTIONS"));
    user.open("two.sok", &format!("{HALL}\n{CORRIDOR}"));
    user.press(Key::PageDown);
    user.play("rr");
    user.restart_at_first_screen();
    assert!(user.sees("two: 0 of 2 solved"), "a file that was played is on the shelf");
    user.play("r");
    assert_eq!(user.lurd(), "rR", "the keys do not reach the hidden board");
    user.press(Key::Enter);
    user.play("r");
    assert!(user.is_solved());
}

#[test]
fn a_level_is_found_by_its_author_and_solving_it_counts_in_each_collection() {
    let mut user = User::with_shelf();
    assert!(user.sees("attic: 0 of 2 solved"));
    user.press_with(Modifiers::COMMAND, Key::F);
    user.send(Event::Text("lind HALL".into()));
    user.wait_for("Found 1 level");
    user.click("Yard 2: Long Hall");
    assert!(user.sees("Mind the far wall."));
    user.play("rrr");
    user.restart_at_first_screen();
    assert!(
        user.sees("Yard: 2 of 3 solved, 1 by you") && user.sees("attic: 1 of 2 solved, 1 by you")
    );
    user.wait_for("Built on a rainy day.");
    user.click("Next unsolved");
    assert_eq!(user.session().selected(), 2);
}

#[test]
fn an_export_has_the_chosen_levels_and_the_chosen_solutions() {
    let mut user = User::with_shelf();
    fs::write(user.path("own.sok"), format!("{CORRIDOR}\nSolution\nrlrRR\n\nSolution\nrlrlrRR"))
        .unwrap();
    user.import("own.sok", true);
    user.look_at("Yard", "1. Lane");
    let lengths = |collection: Collection| -> Vec<_> {
        collection.entries[0].scored(None).map(|it| it.moves.len()).collect()
    };
    assert_eq!(lengths(user.export("All solutions and snapshots", "all.sok")), [3, 5, 7]);
    assert_eq!(lengths(user.export("Only the best", "best.sok")), [3]);
    assert_eq!(lengths(user.export("Only my own", "mine.sok")), [5, 7]);
    user.pick("3. Nook");
    user.pick("1. Lane");
    let chosen = user.export("The best of my own", "site.sok");
    assert_eq!(titles(&chosen), ["Lane", "Nook"]);
    assert_eq!(chosen.entries[0].best().unwrap().provenance.origin, Origin::Played);
    assert_eq!(lengths(chosen), [5]);
}

#[test]
fn the_table_sorts_by_a_column_both_ways() {
    let mut user = User::with_shelf();
    user.look_at("Yard", "1. Lane");
    user.click("Table");
    let order = |user: &User| {
        let mut rows = ["1. Lane", "2. Long", "3. Nook"];
        rows.sort_by_key(|row| user.harness.get_by_label_contains(row).rect().top() as i32);
        rows.map(|row| &row[..1])
    };
    user.click("Sort by Author");
    assert_eq!(order(&user), ["2", "1", "3"]);
    user.click("Sort by Title");
    user.click("Sort by Title");
    assert_eq!(order(&user), ["3", "2", "1"]);
}

#[test]
fn a_collection_is_renamed_and_removed_and_comes_back_even_after_a_restart() {
    let mut user = User::with_shelf();
    user.look_at("Yard", "1. Lane");
    user.press(Key::F2);
    user.type_into("Collection title", "Court");
    user.click("Done");
    user.wait_for("Court: 1 of 3 solved");
    user.pick("2. Long Hall");
    user.press(Key::Delete);
    user.wait_for("Court: 1 of 2 solved");
    user.click("Undo");
    user.wait_for("Court: 1 of 3 solved");
    user.click("More for this collection");
    user.click("Remove from the shelf");
    user.restart_at_first_screen();
    assert!(!user.sees("Court: "));
    user.click("More for the shelf");
    user.click("Restore Court");
    user.wait_for("2. Long Hall");
    assert!(user.sees("1. Lane: 3 moves"));
}

#[test]
fn levels_join_a_new_collection_by_paste_from_another_and_from_the_editor() {
    let mut user = User::with_shelf();
    user.apply(Request::Action(Action::NewCollection));
    user.send(Event::Text("Favourites".into()));
    user.press(Key::Enter);
    user.wait_for("Paste levels here");
    user.paste("6#|#@$-.#|6#\nTitle: Porch\n\nSolution\nRR");
    user.click("Add");
    user.wait_for("1. Porch: 2 moves");

    user.look_at("Yard", "1. Lane");
    user.pick("3. Nook");
    user.click("Add to a collection…");
    user.click("Collection");
    user.click("Favourites");
    user.click("Add");
    user.wait_for("2. Nook");

    user.click("New level");
    user.paste("#######\n#@$  .#\n#######");
    assert!(user.sees("1 box and 1 goal"));
    user.type_into("Author", "Kim");
    user.wait_for("Solvable");
    user.click("Add to a collection…");
    user.click("Add");
    user.restart();
    let document = user.session().document().unwrap();
    assert_eq!((document.heading(), user.session().selected()), ("Favourites", 2));
    assert_eq!([0, 1, 2].map(|at| document.author(at)), [None, Some("Ines Roca"), Some("Kim")]);
}

#[test]
fn a_change_on_the_board_is_stored_at_once_and_keeps_what_another_window_added() {
    let mut user = User::with_shelf();
    user.look_at("Yard", "1. Lane");
    user.click_containing("1. Lane");
    user.settle();
    let mut other = crate::library::Library::open(&user.path("library")).unwrap();
    let id = user.session().collections.chosen.unwrap();
    let mut yard = other.collection(id).unwrap().unwrap();
    yard.entries.extend(Collection::read(b"6#|#@$-.#|6#\nTitle: Porch").unwrap().entries);
    other.apply(&[crate::library::Change::Collection(id, yard.into())]).unwrap();
    user.apply(Request::Action(Action::MoveLater));
    user.settle();
    assert_eq!(
        titles(&other.collection(id).unwrap().unwrap()),
        ["Long Hall", "Lane", "Nook", "Porch"]
    );
}

#[test]
fn looking_through_the_shelf_leaves_a_search_running() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    settings.sokoban.method = engine::Method::OptimalMoves;
    let mut user = User::studying(settings);
    user.paste(&warehouse(20));
    user.apply(Request::Action(Action::Solve));
    user.press_with(Modifiers::COMMAND, Key::L);
    assert!(user.session().page == Page::Shelf && user.session().tasks.is_searching());
}

#[test]
fn a_level_is_copied_with_its_title_and_its_best_solution() {
    let mut user = User::new();
    user.paste(&format!("{HALL}Title: Hall\nAuthor: Bo\n\nSolution\nudRRR\n\nSolution\nRRR\n"));
    user.screens_mut().apply(Request::Action(Action::CopyWithSolution));
    let [UiRequest::Copy(text)] = &user.screens().ui_requests[..] else { panic!("nothing copied") };
    assert_eq!(*text, format!("{HALL}Title: Hall\nAuthor: Bo\n\nSolution 3/3\nRRR\n"));
}

#[test]
fn going_to_a_number_leaves_the_whole_list() {
    let mut user = User::new();
    user.open("many.sok", &corridors(40));
    user.press_with(Modifiers::COMMAND, Key::F);
    user.send(Event::Text("17".into()));
    user.press(Key::Enter);
    user.press(Key::PageDown);
    assert!(user.session().selected() == 17 && !user.sees("of 40 shown"));
}

#[test]
fn snapshots_have_their_own_list_and_work_in_reverse() {
    let mut user = User::new();
    let solutions: String =
        (0..7).map(|it| format!("\nSolution\n{}RRR\n", "ud".repeat(it))).collect();
    user.paste(&format!("{HALL}{solutions}"));
    user.play("u");
    user.press(Key::K);
    assert!(user.sees("SNAPSHOTS") && user.sees("1 move, 0 pushes: snapshot"));
    user.press(Key::R);
    user.drag_cells((5, 2), (5, 2));
    user.play("L");
    user.press(Key::K);
    user.play("u");
    user.restart();
    user.click("More for 1 move, 1 pull");
    user.click("Name…");
    user.send(Event::Text("Out".into()));
    user.press(Key::Enter);
    user.click_containing("Out: 1 move, 1 pull");
    assert_eq!(user.session().view().unwrap().moves_played(), 1);
    assert!(user.sees("Earlier game: 2 moves, 1 pull"));
}
