//! Each solver's totals, and how each did against each other. Rotation boards are summed up by size.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use super::{Problem, Trial};

/// Beyond so many solvers, their pairs would fill more room than the table.
const MAX_DUELLISTS: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Summary {
    /// In the order in which they first appear. The rest names them by their places here.
    pub solvers: Vec<String>,
    pub totals: Vec<Totals>,
    pub duels: Vec<Duel>,
}

/// How one solver did.
#[derive(Debug, Default)]
pub(crate) struct Totals {
    pub solver: usize,
    pub size: Option<usize>,
    pub tried: usize,
    pub solved: usize,
    /// Over all that it tried. An answer with no score makes none.
    pub pairs: Mean,
    /// These two are over those that it solved. A length is in pushes or ops.
    pub length: Mean,
    pub seconds: Mean,
}

/// How two solvers did on the puzzles that both have tried.
#[derive(Debug, Default)]
pub(crate) struct Duel {
    pub solvers: [usize; 2],
    pub size: Option<usize>,
    pub wins: [usize; 2],
    pub ties: usize,
    pub both_solved: usize,
    /// Over those that both solved.
    pub lengths: [Mean; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: f64) {
        (self.sum, self.count) = (self.sum + value, self.count + 1);
    }

    /// With so many `decimals`, or a dash if it is a mean of nothing.
    pub fn text(self, decimals: usize) -> String {
        match self.count {
            0 => "-".to_owned(),
            count => format!("{:.decimals$}", self.sum / count as f64),
        }
    }
}

impl Summary {
    pub fn of(trials: &[Trial]) -> Self {
        let (mut solvers, mut places) = (Vec::new(), HashMap::new());
        let mut totals = BTreeMap::new();
        let mut rivals: HashMap<&Problem, BTreeMap<usize, &Trial>> = HashMap::new();
        for trial in trials {
            let solver = *places.entry(&trial.solver).or_insert_with(|| {
                solvers.push(trial.solver.clone());
                solvers.len() - 1
            });
            let size = trial.problem.size();
            let blank = Totals { solver, size, ..Totals::default() };
            totals.entry((size, solver)).or_insert(blank).add(trial);
            if solver < MAX_DUELLISTS {
                rivals.entry(&trial.problem).or_default().insert(solver, trial);
            }
        }
        let mut duels = BTreeMap::new();
        for (problem, rivals) in rivals {
            for (&first, one) in &rivals {
                for (&second, other) in rivals.range(first + 1..) {
                    let (solvers, size) = ([first, second], problem.size());
                    let blank = Duel { solvers, size, ..Duel::default() };
                    duels.entry((size, solvers)).or_insert(blank).add(one, other);
                }
            }
        }
        let (totals, duels) = (totals.into_values().collect(), duels.into_values().collect());
        Self { solvers, totals, duels }
    }
}

impl Totals {
    fn add(&mut self, trial: &Trial) {
        self.tried += 1;
        self.pairs.add(trial.score.map_or(0, |score| score.placed) as f64);
        if let Some(length) = trial.length() {
            self.solved += 1;
            self.length.add(length as f64);
            self.seconds.add(trial.seconds);
        }
    }
}

impl Duel {
    fn add(&mut self, one: &Trial, other: &Trial) {
        match one.against(other) {
            Ordering::Greater => self.wins[0] += 1,
            Ordering::Less => self.wins[1] += 1,
            Ordering::Equal => self.ties += 1,
        }
        if let Some((own, others)) = one.length().zip(other.length()) {
            self.both_solved += 1;
            self.lengths[0].add(own as f64);
            self.lengths[1].add(others as f64);
        }
    }
}
