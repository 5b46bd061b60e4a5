//! The rotation searches. They work on packed boards of their own and return plain ops.

mod auto;
mod beam;
mod borders;
mod construct;
mod convoys;
mod couples;
mod exact;
mod features;
mod greedy;
mod meetings;
mod model;
mod pace;
mod packed;
mod quest;
mod rows;
mod shape;
mod survey;
#[cfg(test)]
mod tests;
mod tidy;
#[cfg(feature = "train")]
pub mod train;
mod traits;
mod unscramble;
mod vector;

use std::num::NonZeroUsize;

use greedy::GreedyBeam;
use quest::Quest;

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
    let mut quest = Quest::new(board, options, budget, observer);
    if options.method == Method::Simple {
        return simple(quest, options);
    }
    let constructed = construct::construct(board, quest.nlimit);
    budget.monitor.add_nodes(constructed.len() as u64);
    quest.offer(constructed);
    match options.method {
        Method::Quick => {}
        Method::Optimal => {
            if let Err(stop) = auto::prove(&mut quest) {
                return quest.unproved(stop);
            }
        }
        _ => auto::improve(&mut quest),
    }
    quest.outcome()
}

/// Returns an answer no longer than `answer`, which solves `board`.
pub(crate) fn shorten(
    board: &Board,
    answer: &[Op],
    options: &Options,
    budget: Budget<'_>,
    observer: Observer<'_, Board, Op>,
) -> Outcome<Op> {
    let mut quest = Quest::new(board, options, budget, observer);
    quest.offer(answer.iter().flat_map(|op| op.as_clockwise()).collect());
    if quest.nlimit >= 2 {
        tidy::drop_needless_ops(&mut quest);
        auto::improve(&mut quest);
    }
    quest.outcome()
}

fn simple(mut quest: Quest<'_>, options: &Options) -> Outcome<Op> {
    let width = options.width.map_or(SIMPLE_WIDTH, NonZeroUsize::get);
    let depth = options.depth.unwrap_or(SIMPLE_DEPTH);
    let nlimit = options.nlimit.unwrap_or(SIMPLE_NLIMIT);
    quest.budget.monitor.set_phase("Searching by pair count");
    let mut beam = GreedyBeam::new(&quest.start, nlimit, quest.instructions, quest.budget);
    let mut result = Ok(());
    while result.is_ok() && !beam.is_over() && beam.depth() < depth {
        result = beam.advance(width, quest.budget);
        quest.show_beam(&[], &beam.record.1, beam.depth(), width);
    }
    let (unmade, spins) = &beam.record;
    let outcome = match result {
        _ if *unmade == 0 => Outcome::solved(Vec::new()),
        Err(stop) => stop.into(),
        Ok(()) => Outcome::exhausted(format!(
            "the beam found no complete answer within {} ops",
            beam.depth()
        )),
    };
    outcome.with_moves(spins.iter().map(|spin| spin.op()).collect())
}
