//! Finds the board or the ops inside whatever JSON a team wrapped them in.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{board_from, op_from, whole_number};
use crate::message::{Describe, Message};
use crate::reading::{Limit, ReadError, excerpt};
use crate::rotation::{Board, Op, Turn};

const BOARD_KEYS: [&str; 9] =
    ["entities", "field", "problem", "match", "question_data", "input", "board", "grid", "data"];
const ANSWER_KEYS: [&str; 4] = ["ops", "answer_data", "output", "answer"];

pub fn parse(text: &str) -> Result<Value, ReadError> {
    parse_as(text)
}

pub(super) fn parse_as<T: DeserializeOwned>(text: &str) -> Result<T, ReadError> {
    Limit::ROTATION_BYTES.check(text.len())?;
    // Each list or object costs hundreds of bytes once parsed, and only ops come in such numbers.
    let containers = text.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count();
    Limit::OPS.check(containers.saturating_sub(1000))?;
    Limit::JSON_VALUES.check(text.bytes().filter(|&byte| byte == b',').count())?;
    serde_json::from_str(text).map_err(|error| {
        let cause = match error.is_eof() {
            true => message!("the JSON breaks off"),
            false => message!("the JSON is not valid"),
        };
        ReadError::Malformed(message!("{cause}: {error}", cause, error))
    })
}

fn member<'a>(value: &'a Value, key: &str) -> Option<&'a Value> {
    let mut members = value.as_object()?.iter();
    value.get(key).or_else(|| Some(members.find(|(name, _)| name.eq_ignore_ascii_case(key))?.1))
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn describe(value: &Value) -> Message {
    match value {
        Value::Array(_) => message!("a list"),
        Value::Object(_) => message!("an object"),
        Value::String(text) => excerpt(text).describe(),
        _ => value.to_string().describe(),
    }
}

/// JSON that was stored as a string inside other JSON.
fn embedded(value: &Value) -> Option<Result<Value, ReadError>> {
    value.as_str().filter(|text| super::is_json(text)).map(parse)
}

pub fn board(value: &Value) -> Result<Board, ReadError> {
    find_board(value, None)?.ok_or_else(|| {
        let absent = |key| member(value, key).is_some_and(Value::is_null);
        if absent("problem") || member(value, "startsAt").is_some() {
            ReadError::NotStarted
        } else if ops(value).is_ok() {
            ReadError::NotFound(message!("this is an answer; give the puzzle first"))
        } else {
            ReadError::NotFound(message!("the JSON has no board: expected \"entities\""))
        }
    })
}

fn find_board(value: &Value, size: Option<&Value>) -> Result<Option<Board>, ReadError> {
    if let Some(inner) = embedded(value) {
        return find_board(&inner?, size);
    }
    match value.as_array().map(Vec::as_slice) {
        Some([only @ Value::Object(_)]) => return find_board(only, size),
        Some([first @ Value::Object(_), ..]) if find_board(first, None)?.is_some() => {
            let cause = message!("this is a list of puzzles; save one to a file");
            return Err(ReadError::Malformed(cause));
        }
        Some([] | [Value::Object(_), ..]) => return Ok(None),
        Some(items) => return grid(items, size).map(Some),
        None => {}
    }
    for inner in BOARD_KEYS.iter().filter_map(|key| member(value, key)) {
        if let Some(board) = find_board(inner, member(value, "size").or(size))? {
            return Ok(Some(board));
        }
    }
    Ok(None)
}

fn grid(items: &[Value], size: Option<&Value>) -> Result<Board, ReadError> {
    let whole = |value: &Value, place: &dyn Fn() -> Message| {
        number(value).and_then(whole_number).ok_or_else(|| {
            let (place, value) = (place(), describe(value));
            let cause = message!("{place} is {value}, not a whole number from 0 up", place, value);
            ReadError::Malformed(cause)
        })
    };
    let row = |(cells, y): (&[Value], usize)| {
        let cells = cells.iter().zip(1..);
        cells.map(|(cell, x)| whole(cell, &|| message!("value {x} of row {y}", x, y))).collect()
    };
    let rows: Option<Vec<&[Value]>> = items.iter().map(|row| Some(&row.as_array()?[..])).collect();
    let rows = rows.unwrap_or(vec![items]).into_iter().zip(1..).map(row);
    let size =
        size.filter(|size| !size.is_null()).map(|size| whole(size, &|| message!("the size")));
    board_from(rows.collect::<Result<_, _>>()?, size.transpose()?)
}

pub fn ops(value: &Value) -> Result<Vec<Op>, ReadError> {
    let missing = || ReadError::NotFound(message!("the JSON has no answer: expected \"ops\""));
    find_ops(value, Turn::Clockwise)?.ok_or_else(missing)
}

pub(super) fn find_ops(value: &Value, turn: Turn) -> Result<Option<Vec<Op>>, ReadError> {
    if let Some(inner) = embedded(value) {
        return find_ops(&inner?, turn);
    }
    if let Some(items) = value.as_array() {
        return op_list(items, turn).map(Some);
    }
    for inner in ANSWER_KEYS.iter().filter_map(|key| member(value, key)) {
        if let Some(ops) = find_ops(inner, direction(value)?.unwrap_or(turn))? {
            return Ok(Some(ops));
        }
    }
    Ok(None)
}

fn direction(value: &Value) -> Result<Option<Turn>, ReadError> {
    let given = member(value, "direction").filter(|given| !given.is_null());
    let Some(given) = given else { return Ok(None) };
    match given.as_str().unwrap_or("").to_lowercase().replace(['-', '_', ' '], "").as_str() {
        "cw" | "clockwise" => Ok(Some(Turn::Clockwise)),
        "ccw" | "counterclockwise" | "anticlockwise" => Ok(Some(Turn::Counterclockwise)),
        _ => Err(ReadError::Malformed(message!(
            "the direction is {value}, but it must be \"cw\" or \"ccw\"",
            value = describe(given)
        ))),
    }
}

fn op_list(items: &[Value], turn: Turn) -> Result<Vec<Op>, ReadError> {
    let is_flat = items.first().is_some_and(|first| number(first).is_some());
    let op = |(item, step): (&[Value], usize)| {
        let (parts, turn) = match item {
            [object @ Value::Object(_)] => {
                (["x", "y", "n"].map(|key| member(object, key)), direction(object)?.unwrap_or(turn))
            }
            [Value::Array(three)] if three.len() == 3 => ([0, 1, 2].map(|i| three.get(i)), turn),
            [x, y, n] => ([x, y, n].map(Some), turn),
            _ => ([None; 3], turn),
        };
        let [Some(x), Some(y), Some(n)] = parts.map(|part| part.and_then(number)) else {
            let cause = message!("op {step} needs three numbers: x, y and n", step);
            return Err(ReadError::Malformed(cause));
        };
        Ok(Op { turn, ..op_from([x, y, n], step)? })
    };
    let ops: Vec<Op> =
        items.chunks(if is_flat { 3 } else { 1 }).zip(1..).map(op).collect::<Result<_, _>>()?;
    // What is read must still be readable after it is written as clockwise ops.
    Limit::OPS.check(ops.iter().map(|op| op.as_clockwise().len()).sum())?;
    Ok(ops)
}
