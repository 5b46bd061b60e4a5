//! Rotation boards and answers in each shape that teams use.

use pushturn_engine::rotation::{Board, Op};
use pushturn_engine::{Move, ReadError};

use crate::*;

const ROWS: [[u32; 4]; 4] = [[1, 2, 3, 4], [5, 6, 7, 8], [4, 3, 2, 1], [8, 7, 5, 6]];
const OPS: &str = r#"[{"x":1,"y":0,"n":3},{"n":2,"x":0,"y":2}]"#;

pub fn board() -> Puzzle {
    Board::from_rows(&ROWS).unwrap().into()
}

/// `text` with the grid as JSON for `{G}`, flat for `{F}` and as lines for `{T}`.
fn fill(text: &str) -> String {
    let lines = ROWS.map(|row| row.map(|value| value.to_string()).join(" ")).join("\n");
    let text = text.replace("{G}", &format!("{ROWS:?}")).replace("{T}", &lines);
    text.replace("{F}", &format!("{:?}", ROWS.concat())).replace("{O}", OPS)
}

fn moves() -> Vec<Move> {
    [Op::new(1, 0, 3), Op::new(0, 2, 2)].map(Move::Rotation).to_vec()
}

#[test]
fn every_shape_of_board_gives_the_same_puzzle() {
    let table = fill("{T}");
    let numbered = table.lines().zip(0..).map(|(row, y)| format!("{y} {row}\n"));
    for text in [
        r#"{"startsAt":1.5,"problem":{"field":{"entities":{G},"size":4}},"note":"room #2"}"#,
        r#"{"field":{"entities":{F}}}"#,
        r#"{"problem":{"size":4,"entities":{G}}}"#,
        r#"{"Size":"4","Entities":{G}}"#,
        r#"{"match":{"problem":{"field":{G}}}}"#,
        r#"[{"question_data":"{\"field\":{\"entities\":{G}}}"}]"#,
        "\u{feff}{G}",
        "{F}",
        "// saved\n```json\n{G}\n```\n",
        "{T}",
        "1760000000.5\n4\n{T}",
        "0 4\n{T}",
        "{'startsAt': None, 'field': {'size': np.int64(4), 'entities': array({G}, dtype=uint8)}}",
        "board = {G}",
        &format!("[[{}]]", table.trim().replace('\n', ".]\n [")),
        &format!("({})", table.trim().replace(' ', ", ").replace('\n', ")\n(")),
        "4\r\n{T}\r\n\r\n",
        "Round 2\n# as dealt\n{T}\nGood luck",
        &table.replace(' ', ",").replace('\n', ",\r"),
        &table.replace(' ', ".0\t"),
        &format!("sep=;\n\"{}\"\n;;;", table.replace(' ', "\";\"").replace('\n', "\"\n\"")),
        &format!(",0,1,2,3\n{}", numbered.collect::<String>().replace(' ', ",")),
    ] {
        assert_eq!(puzzles(&read(&fill(text))), [Some(board())], "{text}");
    }
}

#[test]
fn a_bad_board_is_refused_with_the_cause() {
    for (text, cause) in [
        ("[[0,0],[1,1]]", "size is 2"),
        (r#"{"size":6,"entities":{G}}"#, "given as 6"),
        ("6\n{T}", "given as 6"),
        ("[[0,0,1,1],[2,2,3,3],[4,4,5,5],[6,6,7]]", "row 4 has 3 values"),
        ("[[0,0,1,1],[2,2,3,3],[4,4,5,5],[6,6,7,6]]", "6 occurs 3 times"),
        ("[[0,0,1,1],[2,2.5,3,3]]", "value 2 of row 2 is 2.5"),
        ("[[0,-1]]", "is -1"),
        ("[0,0,1,1,2]", "do not fill a square"),
        ("0 0 1 1\n2 2 x 3", "line 2: \"x\""),
        (r#"{"startsAt":0,"problem":null}"#, "not started"),
        (r#"{"startsAt":0}"#, "not started"),
        (r#"{"field":{"entities":[[1,"#, "breaks off"),
        (r#"[{"field":{G}},{"field":{G}}]"#, "list of puzzles"),
        (r#"{"ops":{O}}"#, "this is an answer"),
    ] {
        let refusal = refusal(fill(text));
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn every_shape_of_answer_gives_the_same_ops() {
    for text in [
        r#"{"ops":{O},"score":3}"#,
        r#"{"direction":"CW","ops":{O}}"#,
        r#"{"answer_data":{"ops":{O}}}"#,
        r#"{"input":{"entities":{G}},"output":{"ops":{O}}}"#,
        r#"{"ops":[1,0,3,0,2,2]}"#,
        "{O}",
        "[[1,0,3],[0,2,2.0]]",
        "[(1, 0, 3), (0, 2, 2)]",
        "1 0 3\n0 2 2",
        "2\r\n1,0,3\r\n0,2,2\r\n",
        "n;x;y\n3;1;0\n2;0;2",
        "Our answer\nstep,note,x,y,n\n1,,1,0,3\n2,the last one,0,2,2",
        "```\n# x y n\n1 0 3\n# then\n0 2 2\n```",
    ] {
        assert_eq!(board().read_answer(fill(text).as_bytes()), Ok(moves()), "{text}");
    }
}

#[test]
fn a_counterclockwise_op_is_one_step_and_is_written_as_three() {
    let text = r#"{"direction":"ccw","ops":[{"x":1,"y":0,"n":3}]}"#;
    let moves = board().read_answer(text.as_bytes()).unwrap();
    assert_eq!(moves, [Move::Rotation(Op::new(1, 0, 3).inverse())]);
    let thrice = [r#"{"x":1,"y":0,"n":3}"#; 3].join(",");
    assert_eq!(board().write_answer(&moves), format!("{{\"ops\":[{thrice}]}}"));
}

#[test]
fn a_bad_answer_is_refused_with_the_cause() {
    for (text, cause) in [
        (r#"{"direction":"left","ops":[]}"#, "\"cw\" or \"ccw\""),
        (r#"[{"x":0,"y":0}]"#, "op 1 needs"),
        ("[0,0,2,1]", "op 2 needs"),
        ("3\n0 0 2", "count is 3"),
        ("0 0 2\n0 0\n", "line 2"),
        ("0 0 2\nx y n\n0 0 2", "line 2"),
        ("#N/A,0,2\n0,0,2", "line 1: \"#N/A\""),
        ("?,?,2\n0,0,2", "line 1"),
        ("x,y,n,cost\n0,,2,5", "line 2"),
        ("{}", "no answer"),
        ("rrUL", "no ops"),
    ] {
        let refusal = board().read_answer(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    assert!(matches!(board().read_answer(b"[0,0,2,-1,0,2]"), Err(ReadError::Illegal(2, _))));
}

#[test]
fn a_file_with_board_and_answer_gives_both() {
    let collection = read(&fill(r#"{"input":{"entities":{G}},"output":{"ops":{O}}}"#));
    assert_eq!(collection.entries[0].solutions[0].moves(), Ok(moves()));
    assert_survives_saving(&collection);
}
