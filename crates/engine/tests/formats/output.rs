//! Moves as solvers print them and people type them.

use pushturn_engine::ReadError;

use crate::*;

const YARD: &str = "#######\n#.    #\n# $ $ #\n#@   .#\n#######";
/// These solve it.
const SHORT: &str = "rUruLrrDldR";
const LONG: &str = "rlrUruLrrDldR";

fn yard() -> Puzzle {
    level(YARD)
}

/// Each answer in LURD, or what is wrong with it.
fn answers(puzzle: &Puzzle, text: &str) -> Vec<String> {
    let lists =
        puzzle.read_answers(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let written = |list: &Solution| {
        list.moves().map_or_else(|error| error.to_string(), |moves| puzzle.write_answer(&moves))
    };
    lists.iter().map(written).collect()
}

#[test]
fn moves_are_read_however_they_are_spelt() {
    for text in [
        "right right right",
        "Right, RIGHT, right.",
        "r,R,R",
        "r;R;R\r\n",
        "r|RR",
        "3 R R R",
        "→ → →",
        "Right → Right → Right",
        "east => east => east",
        "right x3",
        "RightRightRight",
        "[r R R]",
        "1 r\n2 R\n3 R",
        "Path: \x1b[1;32mrRR\x1b[0m",
        "['Right', 'Right', 'Right']",
        "[\n  \"right\",\n  \"right\",\n  \"right\"\n]",
        "[Action.RIGHT, Action.RIGHT, Action.RIGHT]",
        "MoveRight PushRight push_right",
        "right\nright\nright",
        "- right\n- right\n- right",
        "1. Right 2. Right 3. Right",
        "1,right\n2,right\n3,right",
        "Step 1: Right\n\nStep 2: Right (reward -0.1)\n\nStep 3: Right",
        "(move me a-2 a-3 dir-right)\n(push me a-3 a-4 dir-right)\n(push me a-4 a-5 dir-right)",
        "Searching up to depth 9\nPath: r, R, R (3 moves)\nNodes: 12",
        "The solution is right, right and then right.",
        "<think>left, left, up, down, up, down, up, left?</think><answer>Right || Right || Right</answer>",
        "<answer>Right</answer> Now two more. <answer>Right || Right</answer>",
        r#"{"title": "Dull", "moves": ["R", "R", "R"], "seconds": 0.1}"#,
        "#######\n#@ $ .#\n#######\nAction: right\n#######\n# @$ .#\n#######\nAction: right\n\nAction: right",
    ] {
        assert_eq!(answers(&level(HALL), text), ["rRR"], "{text}");
    }
}

#[test]
fn a_misspelt_move_is_named_and_never_skipped() {
    for (text, step) in [
        ("right, rihgt, right", 2),
        ("rihgt, right, right", 1),
        ("right, right, rihgt", 3),
        ("Moves: right\nright, rihgt, right", 3),
    ] {
        let fault = format!("step {step} is illegal: \"rihgt\" is not a direction");
        assert_eq!(answers(&level(HALL), text), [fault], "{text}");
    }
}

#[test]
fn prose_has_no_moves() {
    for text in ["No solution found, giving up", "Solution: up to you", "Mode: RL\nTime: 3 s"] {
        let result = level(HALL).read_answers(text.as_bytes());
        assert!(matches!(result, Err(ReadError::NotFound(_))), "{text}: {result:?}");
    }
}

#[test]
fn each_of_several_solutions_is_read() {
    for form in [
        "BFS\nSteps: 11, Nodes: 80\nSHORT\n\nDFS\nSteps: 13, Nodes: 9\nLONG\n",
        "BFS: SHORT\nDFS: LONG",
        "BFS,0.2,SHORT\nDFS,0.1,LONG",
        "SHORT\nLONG",
        r#"["SHORT", "LONG"]"#,
        r#"{"BFS": "SHORT", "DFS": "LONG"}"#,
    ] {
        let text = form.replace("SHORT", SHORT).replace("LONG", LONG);
        assert_eq!(answers(&yard(), &text), [SHORT, LONG], "{form}");
    }
    let lists = yard().read_answers(format!("BFS\nNodes: 80\n{SHORT}\n\nA*: {LONG}").as_bytes());
    let titles: Vec<_> = lists.unwrap().into_iter().filter_map(|list| list.title).collect();
    assert_eq!(titles, ["BFS", "A*"]);
}

#[test]
fn moves_after_the_end_of_a_solution_still_count() {
    assert_eq!(answers(&level(HALL), "rRR\nR"), ["rRRr"]);
}

#[test]
fn the_lists_of_other_levels_are_told_by_their_numbers() {
    let text = format!("Level 1\nr, R, R\n\nLevel 2\n{SHORT}\n");
    assert_eq!(answers(&yard(), &text), [SHORT]);
    let collection = read(&format!("{HALL}\n\n{YARD}"));
    let numbered = collection.read_numbered_answers(text.as_bytes()).unwrap();
    let solves =
        |(puzzle, list): &(Puzzle, Solution)| puzzle.score_if_solved(&list.moves().unwrap());
    assert_eq!(numbered.iter().filter_map(solves).count(), 2);
}

#[test]
fn a_collection_takes_spelt_moves_only_where_it_announces_them() {
    for (words, expected) in [
        ("Solution: r, R, R", &["rRR"][..]),
        ("Solution (Ada)\nright, right,\nright", &["rRR"]),
        ("Solution hint:\nPush right, then right", &[]),
        ("Right, right, right", &[]),
    ] {
        let collection = read(&format!("{{A}}\n{words}"));
        assert_eq!(lists(&collection.entries[0]), expected, "{words}");
        assert_survives_saving(&collection);
    }
    for member in [r#""actions": ["Right", "Right", "Right"]"#, r#""best_path": "r,R,R""#] {
        let collection = read(&format!(r#"{{"map": {HALL:?}, {member}}}"#));
        assert_eq!(lists(&collection.entries[0]), ["rRR"], "{member}");
    }
}
