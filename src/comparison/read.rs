//! Reads trials back from CSV, also after a spreadsheet has saved it again. The scores come from
//! replaying the ops, and not from their columns.

use csv::StringRecord;
use engine::reading::{Limit, excerpt, inert_cell, one_line};
use engine::rotation::format::read_ops;
use engine::{Describe, Message, ReadError, from_ops};

use super::{SeededBoard, Trial, Verdict};

/// The header may stand below a title and empty rows, but no lower than this.
const HEADER_WITHIN: usize = 20;

/// `None` if `text` is no such table.
pub(crate) fn read_csv(text: &str) -> Option<Result<Vec<Trial>, ReadError>> {
    b",;\t".iter().find_map(|&delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut rows = reader.from_reader(text.as_bytes()).into_records();
        let is_header = |row: &StringRecord| {
            ["solver", "size", "seed"].iter().all(|name| column(row, name).is_some())
        };
        let header = rows.by_ref().take(HEADER_WITHIN).flatten().find(is_header)?;
        Some(trials(&header, rows))
    })
}

fn column(header: &StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|cell| cell.eq_ignore_ascii_case(name))
}

fn trials(
    header: &StringRecord,
    rows: impl Iterator<Item = csv::Result<StringRecord>>,
) -> Result<Vec<Trial>, ReadError> {
    if let Some(name) = ["status", "ops"].iter().find(|name| column(header, name).is_none()) {
        return Err(ReadError::Malformed(message!("the table has no column \"{name}\"", name)));
    }
    let (mut trials, mut all_ops) = (Vec::new(), 0);
    for row in rows {
        let row = row.map_err(|error| ReadError::malformed(error.to_string()))?;
        let cell = |name: &str| column(header, name).and_then(|at| row.get(at)).unwrap_or("");
        if row.iter().any(|cell| !cell.is_empty()) {
            all_ops += cell("ops").matches('|').count();
            Limit::TRIALS.check(trials.len() + 1).and(Limit::TRIAL_OPS.check(all_ops))?;
            let line = row.position().map_or(0, csv::Position::line);
            trials.push(trial(&cell).map_err(|cause| {
                ReadError::Malformed(message!("line {line}: {cause}", line, cause))
            })?);
        }
    }
    Ok(trials)
}

fn trial<'a>(cell: &dyn Fn(&str) -> &'a str) -> Result<Trial, Message> {
    let refusal =
        |name: &str| message!("the {name} cannot be {text}", name, text = excerpt(cell(name)));
    let size = cell("size").parse().map_err(|_| refusal("size"))?;
    let board = SeededBoard { size, seed: cell("seed").parse().map_err(|_| refusal("seed"))? };
    let puzzle = board.puzzle()?;
    let stated = Verdict::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(cell("status")));
    let stated = stated.ok_or_else(|| refusal("status"))?;
    let ops = match cell("ops") {
        "" => Vec::new(),
        ops => read_ops(&ops.replace('|', "\n"))
            .map_err(|error| message!("in the ops, {error}", error))?,
    };
    let (solver, message) = (plain_text(cell("solver")), plain_text(cell("message")));
    let mut trial = Trial::new(&solver, board).replayed(&puzzle, from_ops(ops));
    if !stated.has_score() {
        trial = trial.failed(stated, "");
    }
    let message = (!message.is_empty()).then(|| message.describe()).or(trial.message);
    let seconds = cell("seconds").replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite());
    Ok(Trial { message, seconds: seconds.unwrap_or_default(), ..trial })
}

/// `cell` without the apostrophe that keeps a spreadsheet from running it as a formula.
fn plain_text(cell: &str) -> String {
    one_line(cell.strip_prefix('\'').filter(|text| inert_cell(text) == cell).unwrap_or(cell))
}
