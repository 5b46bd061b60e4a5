//! Reads trials back from CSV, also after a spreadsheet has saved it again. The scores come from
//! replaying the answers, and not from their columns.

use std::collections::HashSet;
use std::sync::Arc;

use csv::StringRecord;
use engine::reading::{Limit, excerpt, inert_cell, one_line, title};
use engine::sokoban::lurd;
use engine::{Describe, Message, Puzzle, ReadError};

use super::trial::read_answer;
use super::write::LINE_BREAK;
use super::{Problem, Source, Trial, common_kind};
use crate::external::{Report, Verdict};

/// Gives the cell of a row by the name of its column.
type Cells<'a> = &'a dyn Fn(&str) -> &'a str;

/// The header may stand below a title and empty rows, but no lower than this.
const HEADER_WITHIN: usize = 20;

/// `None` if `text` is no such table.
pub(crate) fn read_csv(text: &str) -> Option<Result<Vec<Trial>, ReadError>> {
    b",;\t".iter().find_map(|&delimiter| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut rows = reader.from_reader(text.as_bytes()).into_records();
        let is_header = |row: &StringRecord| {
            let has_all = |names: [&str; 3]| names.iter().all(|name| column(row, name).is_some());
            has_all(["solver", "size", "seed"]) || has_all(["solver", "level", "puzzle"])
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
    let answer = if column(header, "size").is_some() { "ops" } else { "solution" };
    if let Some(name) = ["status", answer].iter().find(|name| column(header, name).is_none()) {
        return Err(ReadError::Malformed(message!("the table has no column \"{name}\"", name)));
    }
    let (mut trials, mut problems) = (Vec::new(), HashSet::new());
    let (mut all_ops, mut all_moves) = (0, 0);
    for row in rows {
        let row = row.map_err(|error| ReadError::malformed(error.to_string()))?;
        let cell = |name: &str| column(header, name).and_then(|at| row.get(at)).unwrap_or("");
        if row.iter().all(str::is_empty) {
            continue;
        }
        all_ops += cell("ops").matches('|').count();
        all_moves += lurd::length(cell("solution")).unwrap_or_default();
        Limit::TRIALS.check(trials.len() + 1)?;
        Limit::TRIAL_OPS.check(all_ops).and(Limit::ALL_MOVES.check(all_moves))?;
        let trial = problem(&cell).and_then(|problem| {
            // The rows of one puzzle share it.
            problems.insert(Arc::clone(&problem));
            trial(&cell, answer, problems.get(&problem).unwrap_or(&problem))
        });
        let line = row.position().map_or(0, csv::Position::line);
        let at_line = |cause| ReadError::Malformed(message!("line {line}: {cause}", line, cause));
        trials.push(trial.map_err(at_line)?);
    }
    common_kind(problems.iter().map(Arc::as_ref)).map_err(ReadError::Malformed)?;
    Ok(trials)
}

fn refusal(cell: Cells<'_>, name: &str) -> Message {
    message!("the {name} cannot be {text}", name, text = excerpt(cell(name)))
}

fn problem(cell: Cells<'_>) -> Result<Arc<Problem>, Message> {
    if cell("puzzle").is_empty() && cell("level").is_empty() {
        let size = cell("size").parse().map_err(|_| refusal(cell, "size"))?;
        let seed = cell("seed").parse().map_err(|_| refusal(cell, "seed"))?;
        return Ok(Problem::shuffled(size, seed)?);
    }
    let level = cell("level").parse().map_err(|_| refusal(cell, "level"))?;
    let puzzle = Puzzle::read_state(&plain_text(cell("puzzle")).replace('|', "\n"));
    let (file, title) = (plain_text(cell("file")), title(&plain_text(cell("title"))));
    let puzzle = puzzle.ok_or_else(|| refusal(cell, "puzzle"))?;
    Ok(Problem::new(Source::File { file, level, title }, puzzle))
}

/// `answer` names the column that holds the moves.
fn trial(cell: Cells<'_>, answer: &str, problem: &Arc<Problem>) -> Result<Trial, Message> {
    let stated = Verdict::from_name(cell("status")).ok_or_else(|| refusal(cell, "status"))?;
    let moves = read_answer(&problem.puzzle, cell(answer))
        .map_err(|error| message!("in the {name}, {error}", name = answer, error))?;
    let mut report = Report::replay(&problem.puzzle, moves);
    if !stated.has_score() {
        report = Report { verdict: stated, score: None, ..report };
    }
    // What was said of an answer is out of date if the replay contradicts it.
    if let Some(message) = title(&plain_text(cell("message"))).filter(|_| report.verdict == stated)
        && report.message.as_ref().is_none_or(|own| own.to_string() != message)
    {
        report.message = Some(message.describe());
    }
    report.stderr = plain_text(cell("stderr")).replace(LINE_BREAK, "\n");
    let seconds = match cell("seconds") {
        "" => Some(0.0),
        text => text.replace(',', ".").parse().ok().filter(|it| (0.0..1e9).contains(it)),
    };
    let seconds = seconds.ok_or_else(|| refusal(cell, "seconds"))?;
    Ok(Trial { seconds, ..Trial::new(&plain_text(cell("solver")), problem, &report) })
}

/// `cell` without the apostrophe that keeps a spreadsheet from running it as a formula.
fn plain_text(cell: &str) -> String {
    one_line(cell.strip_prefix('\'').filter(|text| inert_cell(text) == cell).unwrap_or(cell))
}
