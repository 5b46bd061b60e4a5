//! The rotation searches. They work on packed boards of their own and return plain ops.
//! `ARCHITECTURE.md` lists the layers, from `simd` up to `schedule` and `train`.

pub mod analysis;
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
        return Outcome::exhausted(message!("the limit on the side of a square allows no op"));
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
