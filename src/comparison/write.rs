//! Trials as CSV. Each row carries its ops, so that the file is all it takes to replay them.

use engine::reading::{inert_cell, one_line};
use engine::rotation::Op;
use engine::{Message, ops};

use super::Trial;
use crate::store::TABLE_COLUMNS;

pub(crate) fn write_csv(trials: &[Trial]) -> String {
    spreadsheet_csv([TABLE_COLUMNS.map(String::from)].into_iter().chain(trials.iter().map(row)))
}

/// `rows` as CSV that is safe to print and to open in a spreadsheet: no cell has a control character
/// or starts like a formula. Text beyond ASCII gets a byte order mark, without which Excel reads it
/// in the system's own encoding.
pub(crate) fn spreadsheet_csv(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
) -> String {
    let mut table = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let cells = row.into_iter().map(|cell| inert_cell(&one_line(&cell)));
        table.write_record(cells).expect("writing to memory cannot fail");
    }
    let bytes = table.into_inner().expect("writing to memory cannot fail");
    let text = String::from_utf8(bytes).expect("the cells are text");
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

fn row(trial: &Trial) -> [String; TABLE_COLUMNS.len()] {
    let clockwise = ops(&trial.moves).into_iter().flat_map(Op::as_clockwise);
    let ops: Vec<_> = clockwise.map(|Op { x, y, n, .. }| format!("{x} {y} {n}")).collect();
    [
        trial.solver.clone(),
        trial.board.size.to_string(),
        trial.board.seed.to_string(),
        trial.status.name().to_owned(),
        trial.pairs.to_string(),
        trial.steps.to_string(),
        trial.seconds.to_string(),
        trial.max_pairs.to_string(),
        trial.message.as_ref().map(Message::to_string).unwrap_or_default(),
        ops.join(" | "),
    ]
}
