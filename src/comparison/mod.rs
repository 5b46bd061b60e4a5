//! Several solvers on the same puzzles, all of one game. Every answer is replayed. Knows no user's
//! file and no window.

mod problem;
mod read;
mod run;
mod solver;
mod summary;
#[cfg(test)]
mod tests;
mod trial;
mod write;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use problem::{Problem, Source};
pub(crate) use read::read_csv;
pub(crate) use run::run;
pub(crate) use solver::{BUILTIN, Solver};
pub(crate) use summary::{Duel, Summary, Totals};
pub(crate) use trial::Trial;
pub(crate) use write::{spreadsheet_csv, write_csv};

use engine::{Kind, Message, SolveError};

/// The most shuffled boards of one size.
pub(crate) const MAX_BOARDS: u64 = 10_000;

/// The runs that are still to be made, in their order.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub runs: Vec<(Arc<Solver>, Arc<Problem>)>,
    /// The time limit of each.
    pub time: Duration,
}

impl Plan {
    /// Each solver on each problem.
    pub fn new(
        solvers: Vec<Solver>,
        problems: &[Arc<Problem>],
        time: Duration,
    ) -> Result<Self, Message> {
        let solvers = Vec::from_iter(distinct(solvers).into_iter().map(Arc::new));
        if let Some(kind) = common_kind(problems.iter().map(Arc::as_ref))? {
            check_solvers(&solvers, kind)?;
        }
        let mut runs = Vec::new();
        for problem in distinct_problems(problems) {
            runs.extend(solvers.iter().map(|solver| (Arc::clone(solver), Arc::clone(&problem))));
        }
        Ok(Self { runs, time })
    }

    /// Leaves out the runs of which a trial is `done`.
    pub fn skip<'a>(&mut self, done: impl IntoIterator<Item = &'a Trial>) {
        let done: HashSet<_> = done.into_iter().map(Trial::run).collect();
        self.runs.retain(|(solver, problem)| !done.contains(&(&*solver.label, &**problem)));
    }
}

/// Whether `solvers` can be told apart, and ours can play this `kind` of puzzle.
pub(crate) fn check_solvers(solvers: &[impl AsRef<Solver>], kind: Kind) -> Result<(), Message> {
    let mut labels = HashSet::new();
    for solver in solvers.iter().map(AsRef::as_ref) {
        if !labels.insert(&solver.label) {
            return Err(message!("two solvers are called {name}", name = solver.label));
        } else if let Some(method) = solver.method().filter(|it| !kind.methods().contains(it)) {
            return Err(SolveError::WrongMethod(method, kind).into());
        }
    }
    Ok(())
}

/// The game of all `problems`, if there are any.
pub(crate) fn common_kind<'a>(
    problems: impl IntoIterator<Item = &'a Problem>,
) -> Result<Option<Kind>, Message> {
    match distinct(problems.into_iter().map(|problem| problem.puzzle.kind()))[..] {
        [] => Ok(None),
        [kind] => Ok(Some(kind)),
        _ => Err(message!("a table cannot hold both Sokoban levels and rotation boards")),
    }
}

/// `given` in its order, without repeats.
pub(crate) fn distinct<T: PartialEq>(given: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in given {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// The same for problems, of which there may be thousands.
pub(crate) fn distinct_problems<'a>(
    given: impl IntoIterator<Item = &'a Arc<Problem>>,
) -> Vec<Arc<Problem>> {
    let mut seen = HashSet::new();
    given.into_iter().filter(|&problem| seen.insert(problem)).cloned().collect()
}
