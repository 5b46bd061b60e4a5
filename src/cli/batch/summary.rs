//! How far a batch is, for the bar and the closing summary.

use std::collections::BTreeMap;
use std::time::Instant;

use engine::ScoredSolution;

use super::report::SolveReport;
use crate::cli::console::progress::Bar;

pub(super) struct Summary {
    pub started: Instant,
    pub total: usize,
    pub done: usize,
    pub solved: usize,
    moves: usize,
    pushes: usize,
    /// The numbers of the levels with each status but `solved`.
    unsolved: BTreeMap<&'static str, Vec<usize>>,
}

impl Summary {
    pub fn new(total: usize) -> Self {
        let (started, unsolved) = (Instant::now(), BTreeMap::new());
        Self { started, total, done: 0, solved: 0, moves: 0, pushes: 0, unsolved }
    }

    pub fn add(&mut self, report: &SolveReport) {
        self.done += 1;
        self.solved += usize::from(report.is_solved());
        match &report.solution {
            Some(ScoredSolution { score, .. }) if report.is_solved() => {
                self.moves += score.moves;
                self.pushes += score.pushes;
            }
            _ => self.unsolved.entry(report.status).or_default().push(report.level),
        }
    }

    /// With several levels, the `bar` of one level's search shows how many are done.
    pub fn around<'a>(&self, bar: Bar<'a>) -> Bar<'a> {
        let Self { done, solved, total, .. } = *self;
        let clock = format!("{done} of {total}, {solved} solved; now {}", bar.clock);
        if total == 1 { bar } else { Bar { share: done as f64 / total as f64, clock, ..bar } }
    }

    pub fn text(&self) -> String {
        let Self { done, solved, total, moves, pushes, .. } = *self;
        let seconds = self.started.elapsed().as_secs_f64();
        let mut text = format!(
            "Solved {solved} of {total} levels in {seconds:.1} s: {moves} moves, {pushes} pushes"
        );
        for (status, levels) in &self.unsolved {
            text += &format!("\n  {status}: {}", as_levels_argument(levels));
        }
        if done < total {
            text += &format!("\n  {} not tried", total - done);
        }
        text
    }
}

/// `1,4,10-12`, ready to be given to another run.
fn as_levels_argument(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}
