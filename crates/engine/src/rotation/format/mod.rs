//! Rotation boards and answers as people save them: JSON in many shapes, or lines of numbers.
//! Works on decoded text, and writes only the contest's own shapes.

pub mod json;
mod python;
mod table;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Board, Op, Turn};
use crate::reading::{Limit, ReadError};

/// A board, and what else its file holds.
pub struct BoardFile {
    pub board: Board,
    pub ops: Option<Vec<Op>>,
    /// Null for lines of numbers.
    pub json: Value,
}

pub fn read_board(text: &str) -> Result<BoardFile, ReadError> {
    let Some(json) = as_json::<Value>(text).transpose()? else {
        return Ok(BoardFile { board: table::board(text)?, ops: None, json: Value::Null });
    };
    let board = json::board(&json)?;
    let ops = if json.is_object() { json::find_ops(&json, Turn::Clockwise)? } else { None };
    Ok(BoardFile { board, ops, json })
}

pub fn read_ops(text: &str) -> Result<Vec<Op>, ReadError> {
    as_json(text).map_or_else(|| table::ops(text), |value| json::ops(&value?))
}

/// The comments or code fence that a paste brings above its JSON, and the JSON without a closing fence.
pub(crate) fn split_wrapping(text: &str) -> (&str, &str) {
    let is_wrapping = |line: &&str| {
        let line = line.trim_start();
        line.is_empty() || ["```", "//", "#"].iter().any(|mark| line.starts_with(mark))
    };
    let above: usize = text.split_inclusive('\n').take_while(is_wrapping).map(str::len).sum();
    let (above, body) = text.split_at(above);
    (above, body.trim_end().trim_end_matches(['`', '\x1a']))
}

/// Parses `text`, if it is meant as JSON or was printed by Python.
pub fn as_json<T: DeserializeOwned>(text: &str) -> Option<Result<T, ReadError>> {
    let (above, body) = split_wrapping(text);
    // The line ends above are kept, so that an error names the right line.
    let parsed =
        is_json(body).then(|| json::parse_as(&(above.replace(|symbol| symbol != '\n', "") + body)));
    let is_short = body.len() <= Limit::ROTATION_BYTES.max;
    match parsed {
        None | Some(Err(ReadError::Malformed(_)))
            if is_short && body.ends_with([']', ')', '}']) =>
        {
            python::as_json(body).and_then(|json| json::parse_as(&json).ok()).map(Ok).or(parsed)
        }
        parsed => parsed,
    }
}

fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    // `[Section]` begins a file of settings.
    let is_section = text.strip_prefix('[').is_some_and(|it| it.starts_with(char::is_alphabetic));
    text.starts_with(['{', '[']) && !is_section
}

/// An op as the contest spells it.
#[derive(Debug, Serialize, Deserialize)]
pub struct ContestOp {
    x: usize,
    y: usize,
    n: usize,
}

impl From<ContestOp> for Op {
    fn from(ContestOp { x, y, n }: ContestOp) -> Self {
        Self::new(x, y, n)
    }
}

/// The clockwise ops that do the same as `ops`.
pub fn contest_ops(ops: impl IntoIterator<Item = Op>) -> Vec<ContestOp> {
    let clockwise = ops.into_iter().flat_map(Op::as_clockwise);
    clockwise.map(|Op { x, y, n, .. }| ContestOp { x, y, n }).collect()
}

/// `{"ops":[...]}` on one line.
pub fn write_ops(ops: &[Op]) -> String {
    format!("{{{}}}", ops_member(ops))
}

/// As [`write_ops`], with the direction spelt out.
pub fn write_directed_ops(ops: &[Op]) -> String {
    format!("{{\"direction\":\"cw\",{}}}", ops_member(ops))
}

fn ops_member(ops: &[Op]) -> String {
    let list = serde_json::to_string(&contest_ops(ops.iter().copied()));
    format!("\"ops\":{}", list.expect("numbers always serialize"))
}

/// The contest's puzzle JSON, a row to a line, with `answer` beside the problem.
pub fn write_board(board: &Board, starts_at: u64, answer: Option<&[Op]>) -> String {
    let rows: Vec<String> = board.rows().map(|row| format!("  {row:?}")).collect();
    let (size, rows) = (board.size(), rows.join(",\n"));
    let field = format!("{{\"size\": {size}, \"entities\": [\n{rows}\n]}}");
    let answer = answer.map(|ops| format!(",\n{}", ops_member(ops))).unwrap_or_default();
    format!("{{\"startsAt\": {starts_at}, \"problem\": {{\"field\": {field}}}{answer}}}\n")
}

/// Builds a board from its rows, or from one flat row, checking the size that the file states.
fn board_from(mut rows: Vec<Vec<u32>>, stated_size: Option<u32>) -> Result<Board, ReadError> {
    if let [flat] = &rows[..] {
        let (count, size) = (flat.len(), flat.len().isqrt().max(1));
        if size * size != count {
            let cause = message!("{count} values do not fill a square", count);
            return Err(ReadError::Malformed(cause));
        }
        rows = flat.chunks(size).map(<[u32]>::to_vec).collect();
    }
    let count = rows.len();
    if let Some(size) = stated_size.filter(|&size| size as usize != count) {
        let cause =
            message!("the size is given as {size}, but the grid has {count} rows", size, count);
        return Err(ReadError::Malformed(cause));
    }
    Board::from_rows(&rows).map_err(ReadError::malformed)
}

/// A cell's value or a size. Spreadsheets and JavaScript write some integers as `3.0`.
fn whole_number(number: f64) -> Option<u32> {
    (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number))
        .then_some(number as u32)
}

/// The op at place `step` of an answer, from its x, y and n.
fn op_from(numbers: [f64; 3], step: usize) -> Result<Op, ReadError> {
    let part = |index: usize| {
        let (name, number) = (["x", "y", "n"][index], numbers[index]);
        let reason =
            || message!("{name} is {number}, which is no place or size on a board", name, number);
        whole_number(number).map(|n| n as usize).ok_or_else(|| ReadError::Illegal(step, reason()))
    };
    Limit::OPS.check(step)?;
    Ok(Op::new(part(0)?, part(1)?, part(2)?))
}
