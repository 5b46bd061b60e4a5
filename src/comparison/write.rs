//! Trials as CSV. Each row carries its ops, so that the file is all it takes to replay them.

use super::Trial;
use crate::puzzle::ops;
use crate::reading::inert_cell;
use crate::rotation::Op;

const COLUMNS: [&str; 10] = [
    "solver",
    "size",
    "seed",
    "status",
    "pairs",
    "steps",
    "seconds",
    "max_pairs",
    "message",
    "ops",
];

pub(crate) fn write_csv(trials: &[Trial]) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in [COLUMNS.map(String::from)].into_iter().chain(trials.iter().map(row)) {
        table.write_record(row).expect("the rows are equally long, and go to memory");
    }
    String::from_utf8(table.into_inner().expect("they go to memory")).expect("they are text")
}

fn row(trial: &Trial) -> [String; COLUMNS.len()] {
    let clockwise = ops(&trial.moves).into_iter().flat_map(Op::as_clockwise);
    let ops: Vec<_> = clockwise.map(|Op { x, y, n, .. }| format!("{x} {y} {n}")).collect();
    [
        inert_cell(&trial.solver),
        trial.board.size.to_string(),
        trial.board.seed.to_string(),
        trial.status.name().to_owned(),
        trial.pairs.to_string(),
        trial.steps.to_string(),
        trial.seconds.to_string(),
        trial.max_pairs.to_string(),
        inert_cell(trial.message.as_deref().unwrap_or_default()),
        ops.join(" | "),
    ]
}
