//! What `compare` prints: a line for each run as it ends, and then the summary.

use std::borrow::Cow;
use std::path::Path;

use engine::{Message, Score};
use serde::Serialize;

use crate::cli::Console;
use crate::comparison::{Duel, Plan, Problem, Source, Summary, Totals, Trial};

#[derive(Serialize)]
pub(super) struct TrialJson<'a> {
    kind: &'static str,
    solver: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<usize>,
    #[serde(flatten)]
    source: SourceJson<'a>,
    status: &'static str,
    #[serde(flatten)]
    score: ScoreJson<'a>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a Message>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum SourceJson<'a> {
    Shuffled { seed: u64 },
    File { file: &'a str, level: usize, title: Option<&'a str> },
}

#[derive(Serialize)]
#[serde(untagged)]
enum ScoreJson<'a> {
    Level { moves: usize, pushes: usize, solution: &'a str },
    Board { pairs: usize, steps: usize, max_pairs: usize },
}

impl<'a> TrialJson<'a> {
    pub fn new(trial: &'a Trial, log: Option<&'a Path>) -> Self {
        let Problem { source, puzzle, .. } = &*trial.problem;
        let source = match source {
            &Source::Shuffled { seed, .. } => SourceJson::Shuffled { seed },
            Source::File { file, level, title } => {
                SourceJson::File { file, level: *level, title: title.as_deref() }
            }
        };
        let score = match (puzzle.game().has_pushes, figures(trial)) {
            (true, [moves, pushes]) => ScoreJson::Level { moves, pushes, solution: &trial.answer },
            (false, [pairs, steps]) => {
                ScoreJson::Board { pairs, steps, max_pairs: puzzle.target() }
            }
        };
        Self {
            kind: puzzle.kind().name(),
            solver: &trial.solver,
            size: trial.problem.size(),
            source,
            status: trial.status.name(),
            score,
            seconds: trial.seconds,
            message: trial.message.as_ref(),
            log: log.map(Path::to_string_lossy),
        }
    }
}

/// The moves and pushes, or the pairs and steps.
fn figures(trial: &Trial) -> [usize; 2] {
    match trial.score {
        Some(Score { moves, pushes, .. }) if trial.problem.size().is_none() => [moves, pushes],
        Some(Score { placed, moves, .. }) => [placed, moves],
        None => [0, 0],
    }
}

/// The widths of the first two columns, which are known before any row is.
pub(super) struct TrialTable([usize; 2]);

impl TrialTable {
    pub fn new(plan: &Plan) -> Self {
        let runs = || plan.runs.iter();
        let solvers = runs().map(|(solver, _)| solver.label.chars().count());
        let puzzles = runs().map(|(_, problem)| puzzle_name(problem).chars().count());
        Self([solvers.fold("solver".len(), usize::max), puzzles.fold("puzzle".len(), usize::max)])
    }

    pub fn print(&self, trial: &Trial, is_first: bool, console: &Console) {
        let [solver_width, puzzle_width] = self.0;
        let print = |[solver, puzzle, status, first, second, seconds, message]: [&str; 7]| {
            let names = format!("{solver:solver_width$}  {puzzle:puzzle_width$}  {status:10}");
            console.result(
                format!("{names}  {first:>6}  {second:>6}  {seconds:>7}  {message}").trim_end(),
            );
        };
        if is_first {
            let is_level = trial.problem.size().is_none();
            let [first, second] = if is_level { ["moves", "pushes"] } else { ["pairs", "steps"] };
            print(["solver", "puzzle", "status", first, second, "seconds", ""]);
        }
        let [first, second] = figures(trial).map(|figure| figure.to_string());
        let (puzzle, seconds) = (puzzle_name(&trial.problem), format!("{:.3}", trial.seconds));
        let message = trial.message.as_ref().map(Message::to_string).unwrap_or_default();
        print([&trial.solver, &puzzle, trial.status.name(), &first, &second, &seconds, &message]);
    }
}

fn puzzle_name(problem: &Problem) -> String {
    match &problem.source {
        Source::Shuffled { size, seed } => format!("size {size}, seed {seed}"),
        Source::File { level, .. } => format!("{} {level}", problem.file_name().unwrap_or("")),
    }
}

pub(super) fn print_summary(trials: &[Trial], console: &Console) {
    let Summary { solvers, totals, duels } = Summary::of(trials);
    let has_sizes = totals.iter().any(|totals| totals.size.is_some());
    let mean_length = if has_sizes { "mean ops" } else { "mean pushes" };
    let size = |size: Option<usize>| size.map(|size| size.to_string());
    let rows = totals.iter().map(|totals: &Totals| {
        vec![
            ("solver", Some(solvers[totals.solver].clone())),
            ("size", size(totals.size)),
            ("solved", Some(format!("{}/{}", totals.solved, totals.tried))),
            ("mean pairs", has_sizes.then(|| totals.pairs.text(1))),
            (mean_length, Some(totals.length.text(1))),
            ("mean seconds", Some(totals.seconds.text(3))),
        ]
    });
    print_table(rows.collect(), 1, console);
    let mean_lengths = format!("{mean_length} on those");
    let rows = duels.iter().map(|duel: &Duel| {
        let [own, other] = duel.lengths.map(|mean| mean.text(1));
        vec![
            ("solver", Some(solvers[duel.solvers[0]].clone())),
            ("against", Some(solvers[duel.solvers[1]].clone())),
            ("size", size(duel.size)),
            ("wins", Some(duel.wins[0].to_string())),
            ("losses", Some(duel.wins[1].to_string())),
            ("ties", Some(duel.ties.to_string())),
            ("both solved", Some(duel.both_solved.to_string())),
            (&*mean_lengths, Some(format!("{own} : {other}"))),
        ]
    });
    print_table(rows.collect(), 2, console);
}

/// Each cell comes with its column's heading, and a column of `None` is left out. So many columns at
/// the left hold `names`, and the rest figures.
fn print_table(rows: Vec<Vec<(&str, Option<String>)>>, names: usize, console: &Console) {
    let Some(first) = rows.first() else { return };
    let header = first.iter().filter(|cell| cell.1.is_some()).map(|cell| cell.0.to_owned());
    let mut lines = vec![Vec::from_iter(header)];
    lines.extend(rows.into_iter().map(|row| row.into_iter().filter_map(|cell| cell.1).collect()));
    let width = |at: usize| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..lines[0].len()).map(width));
    console.result("");
    for line in &lines {
        let cells = line.iter().zip(&widths).enumerate().map(|(at, (cell, &width))| {
            if at < names { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        console.result(Vec::from_iter(cells).join("  "));
    }
}
