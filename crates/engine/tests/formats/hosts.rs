//! Boards in programs, in comments and in JSON lines, and alphabets that are stated or inferred.

use serde_json::json;

use crate::*;

/// `text` with `ROWS` for the rows of `board` in quotes, and `LINES` for it as one string.
fn filled(text: &str, name: &str, board: &str) -> String {
    let rows: Vec<_> = board.lines().map(|row| format!("{row:?}")).collect();
    let joined = board.lines().map(|row| format!("\"{row}\\n\"")).collect::<Vec<_>>();
    text.replace(&format!("ROWS_{name}"), &rows.join(",\n    "))
        .replace(&format!("LINES_{name}"), &format!("{board:?}"))
        .replace(&format!("SUM_{name}"), &joined.join(" +\n    "))
}

fn read_both(text: &str) -> Collection {
    let collection = read(&filled(&filled(text, "A", HALL), "B", STEP));
    assert_eq!(puzzles(&collection), [Some(level(HALL)), Some(level(STEP))], "{text}");
    assert!(collection.is_foreign, "{text}");
    collection
}

#[test]
fn levels_are_found_in_a_programs_constants() {
    for text in [
        "// Ada's rooms\nconst SIZE = 32, KEYS = [];\nvar levels = [\n  [ROWS_A],\n  [ROWS_B,], /* ] */\n];",
        "export const L: string[][] = [[ROWS_A], [ROWS_B]] as const;\nfunction f(a) { return a == '#'; }",
        "module.exports = [`{A}`, `\n{B}\n`]",
        "export default [[ROWS_A].join('\\n'), [ROWS_B].join('\\n')];",
        "function levels() { return [LINES_A, LINES_B]; }",
        "// Old line ends\rload([LINES_A, LINES_B]);\r",
        "levels[0] = SUM_A;\nlevels[1] = SUM_B;",
        "import os\n# It's small.\nLEVELS = [\"\"\"\\\n{A}\"\"\", '''{B}''']\ndef main():\n    pass",
        "LEVELS = [LINES_A, LINES_B]",
        "class Rooms {\n  static String[][] ALL = new String[][] {{ROWS_A}, {ROWS_B}};\n}",
        "#include <stdio.h>\nconst char *rooms[2][8] = {{ROWS_A}, {ROWS_B}};",
        "[LINES_A, // small\n LINES_B,]",
    ] {
        assert_eq!(titles(&read_both(text)), ["-", "-"], "{text}");
    }
    for text in [
        "let all = [{name: 'Hall', map: LINES_A, solution: 'rRR'}, {name: \"Step\", map: [ROWS_B]}];",
        "const all = {Hall: [ROWS_A], 'Step': LINES_B}",
        "Hall = LINES_A\nStep = [ROWS_B]\nprint(Hall)",
    ] {
        assert_eq!(titles(&read_both(text)), ["Hall", "Step"], "{text}");
    }
}

#[test]
fn source_that_breaks_off_is_warned_of() {
    let collection = read_both("const all = [LINES_A, LINES_B, ");
    assert!(collection.warnings[0].to_string().contains("breaks off"));
}

#[test]
fn a_note_that_looks_like_code_leaves_a_collection_as_it_is() {
    let collection = read("Ada's note: rooms = [`\n\nHall\n{A}\n\nx = \"y\n\nStep\n{B}");
    assert_eq!((titles(&collection), collection.is_foreign), (vec!["Hall", "Step"], false));
}

#[test]
fn boards_in_comments_are_levels_only_if_there_are_no_others() {
    for mark in [";; ", ";", "  // ", "%  "] {
        let behind = |board: &str| mark.to_owned() + &board.replace('\n', &format!("\n{mark}"));
        read_both(&format!("{}\n\n{}\n\n(define (problem two))", behind(HALL), behind(STEP)));
        let collection = read(&format!("{{B}}\n\n{}", behind(HALL)));
        assert_eq!(puzzles(&collection).into_iter().flatten().collect::<Vec<_>>(), [level(STEP)]);
    }
}

#[test]
fn json_lines_are_a_collection_in_which_a_damaged_line_keeps_its_place() {
    let line = |title: &str, board: &str| json!({"id": title, "board": board}).to_string();
    let (hall, step) = (line("Hall", HALL), line("Step", STEP));
    assert_eq!(titles(&read_both(&format!("{hall}\r\n\r\n{step}\r\n"))), ["Hall", "Step"]);
    read_both("LINES_A\nLINES_B");
    let damaged = read(&format!("{hall}\n{}\n{step}", &hall[..20]));
    assert_eq!(puzzles(&damaged), [Some(level(HALL)), None, Some(level(STEP))]);
    assert!(damaged.warnings[0].to_string().contains("line 2: the JSON is not valid"));

    let board = "[[0,1,3,1],[2,0,2,3],[4,4,5,5],[6,6,7,7]]";
    let boards = read(&format!("{board}\n{board}\n{{\"entities\": {board}}}"));
    assert_eq!(puzzles(&boards), vec![puzzles(&read(board)).remove(0); 3]);
    assert!(refusal(format!("{board}\n[[0,1],[2]]")).starts_with("line 2: "));
}

fn spelt(alphabet: &str) -> String {
    let symbol = |usual| "# .$*@+".find(usual).and_then(|at| alphabet.chars().nth(at));
    format!("{HALL}\n\n{STEP}").chars().map(|usual| symbol(usual).unwrap_or(usual)).collect()
}

#[test]
fn a_legend_names_the_alphabet() {
    for legend in [
        "Symbols: #: wall, k: empty, X: target, O: box, m: player",
        "'#' = Wall\n'k' = Floor\n'X' = Goal\n'O' = Crate\n'm' = Player\n'Q' = Crate on goal",
        "# wall\nk floor\nX goal\nO box\nm player",
        "Wall: #\nFloor: k\nGoal: X\nBox: O\nPlayer: m",
    ] {
        let collection = read_both(&format!("{legend}\n\n{}", spelt("#kXO?m?")));
        assert!(collection.warnings.is_empty(), "{legend}: {:?}", collection.warnings);
    }
}

#[test]
fn only_the_levels_of_a_puzzlescript_game_are_boards() {
    let head = "title Two rooms\n\nOBJECTS\n\nWall\nbrown black\n00000\n01210\n02120\n01210\n00000\n\n\
        ======\nLEGEND\n======\n. = Background\n# = Wall\nP = Player\nC = Crate\nO = Target\n\n\
        ======\nLEVELS\n======\n\nmessage Hall\n";
    let collection = read_both(&format!("{head}{}", spelt("#.OC?p?")));
    assert_eq!((collection.title.as_deref(), titles(&collection)[0]), (Some("Two rooms"), "Hall"));
}

#[test]
fn an_alphabet_is_inferred_if_it_can_be_read_in_just_one_way() {
    for alphabet in ["# ?$*@+", "#_OX√PS", "#.O*@P?", "# o$*@+", "#.GB?P?", "# .$*☺+"] {
        let warnings = read_both(&spelt(alphabet)).warnings;
        assert!(warnings[0].to_string().contains("was read with --symbols"), "{alphabet}");
    }
    let ambiguous = read(&spelt("# kz?@?"));
    assert_eq!(puzzles(&ambiguous), [None, None]);
    let warning = ambiguous.warnings[0].to_string();
    assert!(["\"# kz @ \"", "\"# zk @ \"", "--symbols"].iter().all(|it| warning.contains(it)));
}

#[test]
fn a_stray_symbol_in_a_whole_board_is_no_box_on_a_goal() {
    assert_eq!(puzzles(&read("#######\n#@z$ .#\n#######")), [None]);
}
