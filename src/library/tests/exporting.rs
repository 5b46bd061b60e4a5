//! What comes out of the library, and whether it goes back in.

use super::*;

/// An invalid level with a list, and a level with a backward, an illegal and a good list.
const FLAWED: &str = "Collection: Yard\nAuthor: Ada\nMind the step.\n\n  Really.\n\n\
    5#|#-$.#|5#\nTitle: Nobody\nAuthor: Bo\n\nSolution\nrR\n\n\
    7#|#@-$-.#|7#\nTitle: Hall\nSolution: none\n\nBack\n[rrr]LL\n\nWrong\nuu\nOn a train: yes\n\nGood\nrRR\n";

impl Shelf {
    fn export(&self, puzzles: Option<Collection>, name: &str, selection: Selection) -> String {
        self.library.export(puzzles, Path::new(name), selection).unwrap().0.to_text()
    }

    fn all_collections(&self) -> Vec<Collection> {
        self.library.collections().unwrap().iter().map(|it| self.collection(it.id)).collect()
    }
}

#[test]
fn invalid_levels_and_lists_that_cannot_be_replayed_keep_their_places() {
    let mut shelf = Shelf::new();
    let id = shelf.add("a.sok", FLAWED);
    shelf.rework(id, |_| {});
    let mut expected = read(FLAWED);
    assert_eq!(expected.entries[1].solutions.len(), 3);
    expected.entries[1].solutions[2].notes = "Origin: imported from a.sok".into();
    assert_eq!(
        shelf.export(Some(shelf.collection(id)), "out.sok", Selection::default()),
        expected.to_text()
    );
    let reason = shelf.collection(id).entries.remove(0).puzzle.unwrap_err().reason;
    assert!(
        matches!(reason, engine::sokoban::format::InvalidReason::Level(_)),
        "it can be translated"
    );
}

#[test]
fn a_selection_has_only_complete_solutions_that_were_not_deleted() {
    const ROOM: &str = "8#|#6-#|#6-#|#.$@3-#|#6-#|8#";
    let mut shelf = Shelf::new();
    let file = read(&format!("{ROOM}\n\nDeleted\nrlL\nOwn solution: yes\n\nIn the file\nrrrlllL"));
    for (edit, lurd, origin) in [
        (SolutionEdit::Delete, "rlL", Origin::Played),
        (SolutionEdit::Add, "L", Origin::Shortened),
        (SolutionEdit::Add, "u", Origin::Played),
        (SolutionEdit::Add, "uuddL", Origin::Played),
        (SolutionEdit::Add, "uurrrlllddL", Origin::PlayedWithHelp),
    ] {
        shelf.edit(ROOM, edit, lurd, origin);
    }
    let chosen = |best, mine| {
        let entry = read(&shelf.export(Some(file.clone()), "out.sok", Selection { best, mine }))
            .entries
            .remove(0);
        Vec::from_iter(entry.scored(None).map(|list| puzzle(ROOM).write_answer(&list.moves)))
    };
    assert_eq!(chosen(true, false), ["L"]);
    assert_eq!(chosen(false, true), ["uuddL", "uurrrlllddL"]);
    assert_eq!(chosen(true, true), ["uuddL"]);
}

#[test]
fn the_best_are_two_where_moves_and_pushes_disagree() {
    const ROOM: &str = "8#|#6-#|#@$.3-#|#6-#|8#";
    let (few_pushes, few_moves) = ("udududududR", "RRurrdL");
    let mut shelf = Shelf::new();
    for lurd in [few_pushes, "udududududududR", few_moves] {
        shelf.edit(ROOM, SolutionEdit::Add, lurd, Origin::Pasted);
    }
    let entry = read(&shelf.export(None, "out.sok", Selection { best: true, mine: false }))
        .entries
        .remove(0);
    let lurds: Vec<_> =
        entry.scored(None).map(|list| puzzle(ROOM).write_answer(&list.moves)).collect();
    assert_eq!(lurds, [few_moves, few_pushes]);
}

#[test]
fn a_selection_has_nothing_that_would_count_as_a_wrong_answer() {
    let mut shelf = Shelf::new();
    let id = shelf.add("a.sok", FLAWED);
    let best = read(&shelf.export(
        Some(shelf.collection(id)),
        "out.sok",
        Selection { best: true, mine: false },
    ));
    assert_eq!(Vec::from_iter(best.entries.iter().map(|entry| entry.answers().len())), [0, 1]);
}

#[test]
fn the_whole_library_comes_back_with_its_collections_from_either_format() {
    let mut shelf = Shelf::new();
    shelf.add("a.sok", &lanes("Collection: Lanes\nAuthor: Ada\nOne.\n\n  #####\n  Two.", &[1, 2]));
    shelf.add("b.sok", &(lanes("Collection: Lanes", &[2, 1, 3]) + "Own\nRRR\nOwn solution: yes"));
    let removed = shelf.add("c.sok", &(lanes("", &[4, 5]) + "Solution\n5R"));
    shelf.apply(Change::RemoveCollection(removed));
    let empty = Collection { title: Some("Plans".into()), ..Collection::default() };
    shelf.apply(Change::Collection(CollectionId::new(), Arc::new(empty)));
    let own = shelf.all_collections();

    for name in ["all.json", "all.sok"] {
        let text = shelf.export(None, name, Selection::default());
        let mut other = Shelf::new();
        other.add(name, &text);
        assert_eq!(other.listing(), ["Lanes 2/0/0", "Lanes (2) 3/1/1", "Plans 0/0/0", " 1/1/0"]);
        assert_eq!(other.all_collections()[..3], own);
        shelf.add(name, &text);
        assert_eq!(shelf.all_collections(), own, "it adds nothing to its own library");
    }
}

#[test]
fn a_collection_that_is_exported_and_imported_is_still_one() {
    let mut shelf = Shelf::new();
    let id = shelf.add("a.sok", &lanes("", &[1, 2]));
    shelf.rework(id, |it| it.entries.reverse());
    let text = shelf.export(Some(shelf.collection(id)), "out.sok", Selection::default());
    assert_eq!(shelf.add("out.sok", &text), id);
}
