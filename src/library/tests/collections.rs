//! The shelf: its counts, what a user does to a collection, and searching.

use super::*;

#[test]
fn a_level_in_two_collections_has_the_words_and_board_of_each_and_counts_in_both() {
    let mut shelf = Shelf::new();
    let yard = format!(
        "Collection: Yard\nAuthor: Ada\nMind the step.\n\n{}{HALL}\nTitle: Hall\n",
        lane(1)
    );
    let mine = format!("{SHAFT}\nTitle: Shaft\nAuthor: Bo\nGo up.\n");
    let ids = [shelf.add("a.sok", &yard), shelf.add("mine.sok", &mine)];
    assert_eq!(shelf.collection(ids[0]), read(&yard));
    assert_eq!(shelf.collection(ids[1]), Collection { title: Some("mine".into()), ..read(&mine) });

    assert_eq!(shelf.listing(), ["mine 1/0/0", "Yard 2/0/0"]);
    shelf.edit(HALL, SolutionEdit::Add, "rR", Origin::Played);
    shelf.edit(HALL, SolutionEdit::Add, "rRR", Origin::Shortened);
    assert_eq!(shelf.listing(), ["mine 1/1/0", "Yard 2/1/0"]);
    shelf.edit(SHAFT, SolutionEdit::Add, "UU", Origin::PlayedWithHelp);
    assert_eq!(shelf.listing(), ["mine 1/1/1", "Yard 2/1/1"]);
    shelf.edit(SHAFT, SolutionEdit::Delete, "UU", Origin::Played);
    assert_eq!(shelf.listing(), ["mine 1/0/0", "Yard 2/0/0"]);
}

#[test]
fn a_puzzle_is_loose_while_it_has_moves_and_no_collection() {
    let mut shelf = Shelf::new();
    for (level, moves) in [(HALL, "r"), (BOARD, "")] {
        let (mut change, moves) = (change(level), read_lurd(moves).unwrap());
        change.set_game(&GameInProgress { moves, ..Default::default() }, &[]);
        shelf.apply(Change::Puzzle(change));
    }
    shelf.edit(&lane(1), SolutionEdit::Add, "R", Origin::Played);
    assert_eq!(
        (shelf.listing(), shelf.titles(CollectionId::LOOSE)),
        (vec![" 2/1/1".into()], vec!["test".into(), "Lane 1".into()])
    );

    let mut restarted = change(HALL);
    restarted.set_game(&GameInProgress::default(), &read_lurd("r").unwrap());
    shelf.apply(Change::Puzzle(restarted));
    shelf.add("zoo.sok", &lane(2));
    assert_eq!(shelf.listing(), ["zoo 1/0/0", " 1/1/1"]);
    shelf.add("a.sok", &lane(1));
    assert_eq!(shelf.listing(), ["a 1/1/1", "zoo 1/0/0"]);
}

#[test]
fn a_collection_is_made_empty_filled_removed_and_restored() {
    let (mut shelf, id) = (Shelf::new(), CollectionId::new());
    let empty = Collection { title: Some("Mine".into()), ..Collection::default() };
    shelf.apply(Change::Collection(id, Arc::new(empty.clone())));
    assert_eq!(shelf.collection(id), empty);
    let added = read(&format!("{}{HALL}\n\nSolution\nrRR", lane(3))).entries;
    shelf.rework(id, |it| it.entries.extend(added));
    shelf.rework(id, |it| it.entries.reverse());
    assert_eq!(
        (shelf.titles(id), shelf.listing()),
        (vec!["".into(), "Lane 3".into()], vec!["Mine 2/1/0".into()])
    );

    shelf.apply(Change::RemoveCollection(id));
    assert!(shelf.listing().is_empty() && shelf.library.collection(id) == Ok(None));
    assert_eq!(shelf.library.all_puzzles().unwrap().entries.len(), 1, "the solved one");
    assert_eq!(shelf.lurds(HALL), ["rRR"]);
    shelf.apply(Change::RestoreCollection(id));
    assert_eq!(shelf.listing(), ["Mine 2/1/0"]);
}

#[test]
fn collections_sort_naturally_and_no_two_are_listed_under_one_name() {
    let mut shelf = Shelf::new();
    for (number, title) in (1..).zip(["set 10", "Set 9", "set 10 (2)", "set 10", "Set 009a"]) {
        shelf.add(&format!("{number}.sok"), &lanes(&format!("Collection: {title}"), &[number]));
    }
    let names: Vec<_> =
        shelf.library.collections().unwrap().into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["Set 9", "Set 009a", "set 10", "set 10 (2)", "set 10 (3)"]);
}

#[test]
fn a_search_takes_words_in_any_order_and_case_from_levels_and_their_collections() {
    let mut shelf = Shelf::new();
    let street =
        format!("{HALL}\nTitle: Große Straße\nAuthor: ÉLISE\n\n{SHAFT}\nTitle: 100% 倉庫\n");
    shelf.add("a.sok", &format!("Collection: Town\nAuthor: Ada\n\n{street}"));
    shelf.add("b.sok", &lanes("Collection: Alley\nAuthor: Bo\nAfter Kim", &[7, 8, 2]));
    shelf.edit(&lane(9), SolutionEdit::Add, "R", Origin::Played);
    let found = |text: &str, limit| {
        let place = |it: Found| format!("{}{}", it.collection_name, it.position);
        Vec::from_iter(shelf.library.search(text, limit).unwrap().into_iter().map(place)).join(" ")
    };
    for (text, places) in [
        ("élise  STRASSE town", "Town0"),
        ("ada", "Town0 Town1"),
        ("倉 %", "Town1"),
        ("2 alley", "Alley1 Alley2"),
        ("ｂｏ　３", "Alley2"),
        ("lane", "Alley0 Alley1 Alley2 0"),
        ("kim 1", "Alley0"),
        ("ada lane", ""),
        ("_ ' OR 1", ""),
        (" ", ""),
    ] {
        assert_eq!(found(text, 10), places, "{text}");
    }
    assert_eq!(found("lane", 2), "Alley0 Alley1");
    assert_eq!(shelf.library.search("倉庫", 1).unwrap()[0].author.as_deref(), Some("Ada"));
}

/// Boards and moves are nearly all of a large file, so the shelf is quick only if it passes them by.
#[test]
fn the_shelf_and_the_search_read_levels_only_from_an_index() {
    let loose = format!("SELECT ?, * FROM ({})", progress::LOOSE_PUZZLES);
    for query in [shelf::COUNT_LEVELS, search::WORDS_OF_LEVELS, &loose] {
        let plan = Shelf::new().library.read(|connection| {
            let mut statement = connection.prepare(&format!("EXPLAIN QUERY PLAN {query}"))?;
            Ok(statement
                .query_map([1], |row| row.get(3))?
                .collect::<Result<Vec<String>, _>>()?
                .join("\n"))
        });
        let plan = plan.unwrap();
        assert!(plan.contains("level USING COVERING INDEX") && !plan.contains("TEMP"), "{plan}");
    }
}

#[test]
fn the_data_version_changes_when_another_connection_writes() {
    let mut shelf = Shelf::new();
    let reader = Library::open(shelf.library.path()).unwrap();
    let before = reader.data_version();
    assert_eq!(reader.data_version(), before);
    shelf.add("a.sok", HALL);
    assert_ne!(reader.data_version(), before);
}
