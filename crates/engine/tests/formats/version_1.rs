//! The files in `tests/format-1` were written by pushturn 0.1.0: the library, its two exports and the
//! comparison by commit 7392a46, and the others by df76862. They open whole in every later release,
//! and are never written again.

use std::fs;
use std::path::{Path, PathBuf};

use pushturn_engine::rotation::Board;

use crate::*;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/format-1").join(name)
}

fn load(name: &str) -> Collection {
    Collection::read(&fs::read(path(name)).unwrap()).unwrap()
}

fn board(rows: [[u32; 4]; 4]) -> Puzzle {
    Board::from_rows(&rows).unwrap().into()
}

#[test]
fn a_collection_opens_with_every_word_and_move() {
    let collection = load("levels.sok");
    assert_eq!(collection.title.as_deref(), Some("First Steps"));
    assert_eq!(collection.author.as_deref(), Some("The pushturn authors"));
    assert_eq!(collection.notes, ":: A hidden remark\nFour rooms, and one that is broken.");
    assert_eq!(titles(&collection), ["Porch", "Zwei Kästen 倉庫", "-", "-", "..."]);

    let entries = || collection.entries.iter();
    let authors: Vec<_> = entries().map(|entry| entry.author.as_deref()).collect();
    assert_eq!(authors, [None, Some("Ada"), None, None, None]);
    let notes: Vec<_> = entries().map(|entry| &*entry.notes).collect();
    let comment = "ID: 7\nComment:\nGo round the back.\n\nThen push.\nComment-End:";
    assert_eq!(notes, [comment, "", ":: rRR\n\n(~)", "", ""]);

    let solutions = entries().flat_map(|entry| &entry.solutions);
    let words: Vec<_> = solutions.map(|s| (s.title.as_deref().unwrap(), &*s.notes)).collect();
    assert_eq!(
        words,
        [
            ("Solution 1/1", "Found on a train"),
            ("\"(~)\" (moves)", ""),
            ("Ada's way", ""),
            ("Saved game", "")
        ]
    );
    let moves: Vec<_> = entries().map(|entry| lists(entry).join(" ")).collect();
    assert_eq!(moves, ["R", "RdrUlluurrrdrdL", "", "RdrrruullDurrddlddllUUluR", "?"]);
    let solved: Vec<_> = entries().map(|entry| entry.best_solution().is_some()).collect();
    assert_eq!(solved, [true, true, false, true, false]);

    let porch = level(" #####\n##   #\n#@$. #\n# #  #\n#    #\n######");
    assert_eq!(collection.entries[0].puzzle, Ok(porch));
    assert_eq!(collection.entries[4].puzzle.clone().unwrap_err().picture, "#####\n#@$ #\n#####");
    assert_survives_saving(&collection);
}

#[test]
fn the_exports_of_a_library_open_with_every_word_and_move() {
    for (name, count) in [("archive.json", 3), ("exported.sok", 2)] {
        let collection = load(name);
        assert_eq!(titles(&collection), ["Hall 倉庫", "Shed", "board.json"][..count]);
        let [hall, shed] = [0, 1].map(|index| &collection.entries[index]);
        assert_eq!(
            (hall.author.as_deref(), &*hall.notes),
            (Some("Ada"), "Collection: Yard\nGo right.")
        );
        assert_eq!([lists(hall), lists(shed)], [&["rlrRR", "rR", "rlrlrRR"][..], &["rDurD", "rD"]]);
        let own = &hall.solutions[0];
        assert_eq!(own.title.as_deref(), Some("Lulu's way"));
        assert_eq!(own.notes, "Origin: played\nOwn solution: yes\nFound on a train");
        assert!(collection.entries.iter().all(|entry| entry.best_solution().is_some()));
    }
}

#[test]
fn a_board_opens_with_the_answer_beside_it() {
    let entry = &load("board-and-answer.json").entries[0];
    assert_eq!(entry.puzzle, Ok(board([[0, 5, 1, 4], [7, 2, 3, 3], [6, 7, 0, 5], [6, 4, 2, 1]])));
    assert_eq!(entry.best_solution().unwrap().len(), 6);
}

#[test]
fn answers_solve_their_boards() {
    for (board, answer, length) in
        [("board-and-answer.json", "ops.json", 6), ("scrambled.json", "scrambled-ops.json", 3)]
    {
        let puzzle = load(board).entries[0].puzzle.clone().unwrap();
        let moves = puzzle.read_answer(&fs::read(path(answer)).unwrap()).unwrap();
        assert_eq!(moves.len(), length, "{answer}");
        assert!(puzzle.play(&mut puzzle.start(), &moves).unwrap().is_solved(), "{answer}");
    }
}
