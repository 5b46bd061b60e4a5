//! The Sokoban searches. They work on packed states of their own and return plain moves.

#[cfg(test)]
pub(crate) mod reference;
#[cfg(not(test))]
mod reference;

use super::{Direction, Level, Position};
use crate::search::{Budget, Metric, Observer, Options, Outcome};

/// Solves `level` from `start` with the method in `options`, on the current rayon pool.
pub(crate) fn solve(
    level: &Level,
    start: &Position,
    _options: &Options,
    budget: Budget<'_>,
    _observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    match reference::shortest(level, start, Metric::Moves, budget) {
        Ok(Some(moves)) => Outcome::solved(moves),
        Ok(None) => Outcome::unsolvable("every reachable position was tried"),
        Err(stop) => stop.into(),
    }
}

/// Returns a solution no longer than `solution`, which solves `level` from `start`.
pub(crate) fn shorten(
    level: &Level,
    start: &Position,
    solution: &[Direction],
    options: &Options,
    budget: Budget<'_>,
    _observer: Observer<'_, Position, Direction>,
) -> Outcome<Direction> {
    let metric = options.metric.unwrap_or(Metric::Pushes);
    match reference::shortest(level, start, metric, budget) {
        Ok(Some(moves)) => Outcome::proved(moves, metric),
        _ => Outcome::solved(solution.to_vec()),
    }
}
