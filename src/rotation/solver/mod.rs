//! The rotation searches. They work on packed states of their own and return plain ops.

use super::{Board, Op};
use crate::search::{Budget, Observer, Options, Outcome};

/// Solves `board` with the method in `options`, on the current rayon pool.
pub(crate) fn solve(
    _board: &Board,
    _options: &Options,
    _budget: Budget<'_>,
    _observer: Observer<'_, Board, Op>,
) -> Outcome<Op> {
    Outcome::exhausted("no rotation solver yet")
}

/// Returns an answer no longer than `answer`, which solves `board`.
pub(crate) fn shorten(
    _board: &Board,
    answer: &[Op],
    _options: &Options,
    _budget: Budget<'_>,
    _observer: Observer<'_, Board, Op>,
) -> Outcome<Op> {
    Outcome::solved(answer.to_vec())
}
