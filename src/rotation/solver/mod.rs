//! The rotation searches. They work on packed boards of their own and return plain ops.
//!
//! The layers, from the bottom up. Each imports only from those listed before it.
//!
//! - `simd`: vectors of 32 bytes, on AVX2 or a portable twin.
//! - `board`: packed boards and ops, couples, bitboards and cut counts.
//! - `eval`: the features of boards and ops, and the learned weights.
//! - `time`: how wide a beam may be in the time left.
//! - `beam`: the beam search that the learned score ranks.
//! - `constructive`: a long answer to any board, at once.
//! - `iddfs`: the exhaustive search, for proofs.
//! - `context`: the limits, best answer and lower bound that the searches share.
//! - `simple`: a baseline beam, ranked by pair count.
//! - `peephole`: drops needless ops from an answer.
//! - `unscramble`: the search for the few ops that scrambled a solved board.
//! - `schedule`: which search runs when.
//! - `train`: makes the learned weights.

mod beam;
mod board;
mod constructive;
mod context;
mod eval;
mod iddfs;
mod peephole;
mod schedule;
mod simd;
mod simple;
#[cfg(test)]
mod tests;
mod time;
#[cfg(feature = "train")]
pub mod train;
mod unscramble;

use context::SearchContext;

use super::{Board, Op};
use crate::options::{Method, Metric, Options};
use crate::outcome::{Observer, Outcome};
use crate::search::Budget;

/// Solves `board` with the method in `options`, on the current rayon pool.
pub(crate) fn solve(
    board: &Board,
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Board, Op>,
) -> Outcome<Op> {
    if board.is_solved() {
        return Outcome::proved(Vec::new(), Metric::Ops);
    } else if options.nlimit.is_some_and(|nlimit| nlimit < 2) {
        return Outcome::exhausted("the limit on the side of a square allows no op");
    }
    let mut context = SearchContext::new(board, options, budget, observer);
    if options.method == Method::Simple {
        return simple::search(context, options);
    }
    let constructed = constructive::construct(board, context.nlimit);
    budget.monitor.add_nodes(constructed.len() as u64);
    context.offer(constructed);
    match options.method {
        Method::Quick => {}
        Method::Optimal => {
            if let Err(stop) = schedule::prove(&mut context) {
                return context.unproved(stop);
            }
        }
        _ => schedule::improve(&mut context),
    }
    context.outcome()
}

/// Returns an answer no longer than `answer`, which solves `board`.
pub(crate) fn shorten(
    board: &Board,
    answer: &[Op],
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Board, Op>,
) -> Outcome<Op> {
    let mut context = SearchContext::new(board, options, budget, observer);
    context.offer(answer.iter().flat_map(|op| op.as_clockwise()).collect());
    if context.nlimit >= 2 {
        peephole::drop_needless_ops(&mut context);
        schedule::improve(&mut context);
    }
    context.outcome()
}
