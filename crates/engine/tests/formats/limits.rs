//! An input past a limit is refused, and one within it is read.

use pushturn_engine::ReadError;

use crate::*;

fn assert_too_large<T>(result: Result<T, ReadError>, unit: &str) {
    match result {
        Err(error @ ReadError::TooLarge(_)) => assert!(error.to_string().contains(unit), "{error}"),
        other => panic!("wanted too many {unit}, got {:?}", other.err()),
    }
}

#[test]
fn files_past_a_limit_are_refused() {
    for (text, unit) in [
        (" ".repeat((64 << 20) + 1), "bytes in a file"),
        ("\n".repeat(4_000_000) + "#", "lines"),
        ("#".repeat((12 << 20) + 1), "bytes in a line"),
        ("0 ".repeat(600_000), "bytes in a line of numbers"),
        (HALL.to_owned() + &"\n9999999r\n".repeat(11), "moves in a file's lists"),
        ("<?xml?>".to_owned() + &"<L/>".repeat(4_000_000), "tags"),
        (format!("[{}0]", "0,".repeat(1_000_001)), "values"),
        ("#|@|#\n\n".repeat(250_001), "levels"),
        ("1000#|@|998(#|)\n\n".repeat(65), "squares"),
        ("<?xml?>".to_owned() + &"<a>".repeat(33), "inside one another"),
        (format!("[{}]", " ".repeat(16 << 20)), "bytes in a rotation file"),
    ] {
        assert_too_large(Collection::read(text.as_bytes()), unit);
    }
    assert!(refusal("[".repeat(10_000)).contains("recursion limit"));
}

#[test]
fn answers_past_a_limit_are_refused() {
    let (hall, board) = (level(HALL), rotation::board());
    assert_too_large(hall.read_answer(b"9999(9999(rl))"), "moves");
    let nested = format!("{}r{}", "(".repeat(33), ")".repeat(33));
    assert_too_large(hall.read_answer(nested.as_bytes()), "inside one another");
    assert_too_large(board.read_answer("0 0 2\n".repeat(200_001).as_bytes()), "ops");
    let turns = format!(r#"{{"direction":"ccw","ops":[{}0,0,2]}}"#, "0,0,2,".repeat(66_666));
    assert_too_large(board.read_answer(turns.as_bytes()), "ops");
}

#[test]
fn the_largest_board_opens() {
    let collection = read("1000#|#@$.995-#|997(#998*#|)1000#");
    let Ok(Puzzle::Sokoban(level)) = &collection.entries[0].puzzle else { panic!("not read") };
    assert_eq!((level.width(), level.height(), level.goals().len()), (1000, 1000, 997 * 998 + 1));
}
