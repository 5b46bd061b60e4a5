//! Trials as CSV. Each row carries its puzzle and its answer, so that the file is all it takes to
//! replay them.

use engine::reading::{inert_cell, one_line};
use engine::{Message, Puzzle, Score};

use super::{Source, Trial};
use crate::store::{BOARD_COLUMNS, LEVEL_COLUMNS};

/// Stands between two lines of standard error in their cell.
pub(super) const LINE_BREAK: &str = r" \n ";

pub(crate) fn write_csv(trials: &[Trial]) -> String {
    let has_pushes = trials.first().is_some_and(|trial| trial.problem.puzzle.game().has_pushes);
    let columns = if has_pushes { LEVEL_COLUMNS } else { BOARD_COLUMNS };
    let header = Vec::from_iter(columns.iter().map(|name| name.to_string()));
    let row = |trial| columns.iter().map(|name| cell(trial, name)).collect();
    spreadsheet_csv([header].into_iter().chain(trials.iter().map(row)))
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

fn cell(trial: &Trial, column: &str) -> String {
    let figure = |of: fn(Score) -> usize| trial.score.map_or(0, of).to_string();
    let problem = &trial.problem;
    match (column, &problem.source) {
        ("solver", _) => trial.solver.clone(),
        ("size", _) => problem.size().unwrap_or_default().to_string(),
        ("seed", Source::Shuffled { seed, .. }) => seed.to_string(),
        ("file", Source::File { file, .. }) => file.clone(),
        ("level", Source::File { level, .. }) => level.to_string(),
        ("title", Source::File { title: Some(title), .. }) => title.clone(),
        ("puzzle", Source::File { .. }) => puzzle_cell(&problem.puzzle),
        ("status", _) => trial.status.name().to_owned(),
        ("pairs", _) => figure(|score| score.placed),
        ("steps" | "moves", _) => figure(|score| score.moves),
        ("pushes", _) => figure(|score| score.pushes),
        ("seconds", _) => trial.seconds.to_string(),
        ("max_pairs", _) => problem.puzzle.target().to_string(),
        ("message", _) => trial.message.as_ref().map(Message::to_string).unwrap_or_default(),
        ("ops" | "solution", _) => trial.answer.clone(),
        ("stderr", _) => trial.stderr.join(LINE_BREAK),
        _ => String::new(),
    }
}

/// A level's rows with bars between them, or a board's JSON.
fn puzzle_cell(puzzle: &Puzzle) -> String {
    let text = puzzle.write_state(&puzzle.start(), true);
    let between = if puzzle.game().has_pushes { "|" } else { "" };
    Vec::from_iter(text.split_whitespace()).join(between)
}
