//! The rotation searches. They work on packed boards of their own and return plain ops.
//!
//! The layers, from the bottom up. Each imports only from those listed before it.
//!
//! - `simd`: vectors of 32 bytes, on AVX2 or a portable twin.
//! - `board`: packed boards and ops, couples, bitboards and cut counts.
//! - `eval`: the features of boards and ops, and the learned weights.
//! - `time`: how wide a beam may be in the time left.
//! - `beam`: the learned beam search, and the simple one.
//! - `constructive`: a long answer to any board, at once.
//! - `iddfs`: the exhaustive search, for proofs.
//! - `context`: the limits, best answer and lower bound that the searches share.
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
#[cfg(test)]
mod tests;
mod time;
#[cfg(feature = "train")]
pub mod train;
mod unscramble;

use std::num::NonZeroUsize;

use beam::SimpleBeam;
use context::SearchContext;

use super::{Board, Op};
use crate::options::{Method, Metric, Options};
use crate::outcome::{Observer, Outcome};
use crate::search::Budget;

const SIMPLE_WIDTH: usize = 200;
const SIMPLE_DEPTH: usize = 25;
const SIMPLE_NLIMIT: usize = 4;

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
        return simple(context, options);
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

fn simple(mut context: SearchContext<'_>, options: &Options) -> Outcome<Op> {
    let width = options.width.map_or(SIMPLE_WIDTH, NonZeroUsize::get);
    let depth = options.depth.unwrap_or(SIMPLE_DEPTH);
    let nlimit = options.nlimit.unwrap_or(SIMPLE_NLIMIT);
    context.budget.monitor.set_phase("Searching by pair count");
    let mut beam = SimpleBeam::new(&context.start, nlimit, context.instructions, context.budget);
    let mut result = Ok(());
    while result.is_ok() && !beam.is_over() && beam.depth() < depth {
        result = beam.advance(width, context.budget);
        context.show_beam(&[], &beam.best().ops, beam.depth(), width);
    }
    let outcome = match result {
        _ if beam.best().unmade == 0 => Outcome::solved(Vec::new()),
        Err(stop) => stop.into(),
        Ok(()) => Outcome::exhausted(format!(
            "the beam found no complete answer within {} ops",
            beam.depth()
        )),
    };
    outcome.with_moves(beam.best().ops.clone())
}
