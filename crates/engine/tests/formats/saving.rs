//! What saving writes, and that it loses nothing.

use crate::*;

#[test]
fn a_collection_is_written_in_the_usual_layout() {
    let mut collection =
        read(":: kept\nSet: Yard\n\n; 1\n7#|#p-b-.#|7#\nID: 4\nTitle: Hall\nAuthor: X");
    let moves = level(HALL).read_answer(b"35(rl)3r").unwrap();
    assert!(collection.entries[0].add_solution(&moves));
    assert!(!collection.entries[0].add_solution(&moves));
    let walk = "rl".repeat(35);
    assert_eq!(
        collection.to_text(),
        format!(
            "Collection: Yard\n:: kept\n\n{HALL}\nTitle: Hall\nAuthor: X\n; 1\nID: 4\n\n\
             Solution 73/2\n{walk}\nrRR\n"
        )
    );
}

#[test]
fn words_never_come_back_as_boards_or_moves() {
    for words in
        [HALL, "5#|#@$.#|5#", "rRR", "Comment:", "Title: x", "Solution: rr", "a\r###", ":: a"]
    {
        let mut collection = read("{A}\n\nSolution\nrRR\n\n{B}\nComment-End:");
        collection.notes = words.to_owned();
        let entry = &mut collection.entries[0];
        (entry.title, entry.notes) = (Some(words.to_owned()), words.to_owned());
        entry.solutions[0].title = Some(words.to_owned());
        entry.solutions[0].notes = words.to_owned();
        let again = read(&collection.to_text());
        assert_eq!(puzzles(&again), puzzles(&collection), "{words}");
        assert_eq!(titles(&again), [&words.replace(['\n', '\r'], " "), "-"]);
        assert_eq!(lists(&again.entries[0]), ["rRR"], "{words}");
        assert_eq!(again.entries[0].notes, words.replace('\r', " "));
    }
}

#[test]
fn a_lone_note_is_closed_so_that_no_program_takes_it_for_a_title() {
    let mut collection = read("{A}\nTitle: Hall\nMind the wall.\n\n{B}");
    assert!(collection.to_text().contains("Hall\nMind the wall.\n\n  ###"));
    collection.entries[0].title = None;
    let text = format!("{HALL}\n\nMind the wall.\nNotes-End:\n\n{STEP}\n");
    assert_eq!(collection.to_text(), text);
    assert_eq!(read(&text), collection);
}

#[test]
fn a_note_stays_with_its_level_when_the_next_has_a_title() {
    let collection = read(
        "Made in May\n\n{A}\nTitle: One\n\nSolution\nrRR\n\nFound on a train\n\n\
         {B}\nTitle: Two\n\nMind the wall.\n\n{A}\nTitle: Three\n\nThe last one.",
    );
    let notes: Vec<_> = collection.entries.iter().map(|entry| &*entry.notes).collect();
    assert_eq!(notes, ["", "Mind the wall.", "The last one."]);
    assert_eq!(collection.notes, "Made in May");
    assert_eq!(collection.entries[0].solutions[0].notes, "Found on a train");
    assert_survives_saving(&collection);
}

#[test]
fn a_name_above_every_board_stays_with_that_board() {
    let collection = read("A\n\n{A}\nTitle: x\n\nB\n\n{B}\nTitle: y\n\nC\n\n{A}\nTitle: z");
    let notes: Vec<_> = collection.entries.iter().map(|entry| &*entry.notes).collect();
    assert_eq!(notes, ["A", "B", "C"]);
}

#[test]
fn punctuation_is_a_title_unless_it_draws_a_rule() {
    for title in ["...", ":-)", "<*>", "***", "(-_-)", "&&"] {
        let collection = read(&format!("{{A}}\n\nA note.\n\n{title}\n\n{{B}}\n\n{title}\nd"));
        assert_eq!(titles(&collection), ["-", title]);
        assert_eq!(collection.entries[0].notes, "A note.");
        assert_eq!(collection.entries[1].solutions[0].title.as_deref(), Some(title));
        assert_survives_saving(&collection);
    }
    for rule in ["---", "=====", "* * * * *", "-=-=-=-=-", "───", "```"] {
        assert_eq!(titles(&read(&format!("One\n\n{rule}\n\n{{A}}"))), ["One"], "{rule}");
    }
}

#[test]
fn a_solution_keeps_its_title() {
    let mut collection = read("{A}\nTitle: Hall\n\nAda's way\n\nrRR");
    assert_eq!(collection.entries[0].solutions[0].title.as_deref(), Some("Ada's way"));
    for title in [Some("Lulu"), Some("Time: 3 s"), Some("; mine"), Some("-----"), None] {
        collection.entries[0].solutions[0].title = title.map(str::to_owned);
        assert!(collection.to_text().contains("\n\nSolution 3/2\nrRR\n"));
        assert_survives_saving(&collection);
    }
}

#[test]
fn jsoko_finds_every_list_its_name_and_one_collection_title() {
    let collection = read(
        "Collection: Yard\n\n{A}\nTitle: Hall\nCollection: Elsewhere\n\nAda's way\nrRR\n\nHalf\nrR\n\n{B}",
    );
    let text = collection.to_text();
    for list in
        ["Solution 3/2\nrRR\nSolution name: Ada's way\n", "Snapshot 2/1\nrR\nSolution name: Half\n"]
    {
        assert!(text.contains(list), "{text}");
    }
    assert_eq!(text.lines().filter(|line| line.starts_with("Collection:")).count(), 1);
    assert_survives_saving(&collection);
}

#[test]
fn a_lone_note_of_jsoko_is_no_title_for_the_next_level() {
    for note in ["Own solution: yes", "Solution name: Lulu", "Solution comment: neat"] {
        let collection = read(&format!("{{A}}\n\nSolution\nrRR\n\n{note}\n\n{{B}}"));
        assert_eq!(titles(&collection), ["-", "-"]);
        assert!(collection.to_text().contains(&format!("rRR\n{note}\n")));
    }
}

#[test]
fn hiding_one_note_does_not_join_the_others_into_a_board() {
    assert_survives_saving(&read("*-*\n-\nDull\n####\n\nName\n{A}"));
    assert_survives_saving(&read("Game: Hexoban\n*-*\n-\nDull\n####\n\nName\n{A}"));
}
