//! The generator's levels as a collection.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::{Collection, Entry, Origin, ScoredSolution};
use crate::options::{Metric, Options};
use crate::puzzle::{Puzzle, SolveError, from_directions, thread_pool};
use crate::search::Monitor;
use crate::sokoban::design::generator::{Generated, Recipe};

impl Collection {
    /// Up to `count` levels with their solutions. The time limit, if any, is for all of them.
    pub fn generate(
        recipe: &Recipe,
        count: NonZeroUsize,
        options: &Options,
        monitor: &Monitor,
    ) -> Result<Self, SolveError> {
        let (budget, seed) = (options.budget(Duration::MAX, monitor), options.seed);
        let levels = thread_pool(options)?.install(|| recipe.generate(count.get(), seed, budget));
        let mut entries = Vec::new();
        for (Generated { level, solution, has_fewest_pushes }, number) in
            levels.into_iter().zip(1..)
        {
            let puzzle = Puzzle::from(level);
            let origin = Origin::Solver("generator".to_owned());
            let mut solution =
                ScoredSolution::new(&puzzle, &from_directions(solution), origin.into());
            solution.provenance.add_proofs(has_fewest_pushes.then_some(Metric::Pushes));
            let title = Some(format!("Seed {seed}, level {number}"));
            entries.push_mut(Entry { title, ..Entry::new(puzzle) }).store(solution);
        }
        Ok(Self { entries, ..Self::default() })
    }
}
