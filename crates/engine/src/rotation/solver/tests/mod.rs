//! Tests that span layers, and the helpers that they share.

mod eval;
mod methods;
mod proofs;

use std::num::NonZeroUsize;
use std::time::Duration;

use super::board::{PackedBoard, PackedOp};
use super::eval::Evaluator;
use super::simd::{Kernel, Vector};
use crate::options::{Method, Options};
use crate::outcome::{Outcome, Status};
use crate::rotation::{Board, Op, solver};
use crate::search::{Budget, Monitor};

pub(super) fn options(method: Method, width: usize) -> Options {
    Options { method, width: NonZeroUsize::new(width), ..Options::default() }
}

fn on_one_thread<T: Send>(options: &Options, work: impl FnOnce(Budget<'_>) -> T + Send) -> T {
    let monitor = Monitor::new();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| work(options.budget(Duration::MAX, &monitor)))
}

pub(super) fn after(board: &Board, ops: &[Op]) -> Board {
    let mut board = board.clone();
    ops.iter().for_each(|&op| board.apply(op).unwrap());
    board
}

/// Solves, and holds the outcome against the plain rules.
pub(super) fn solve(board: &Board, options: &Options) -> Outcome<Op> {
    let outcome = on_one_thread(options, |budget| solver::solve(board, options, budget, &|_| {}));
    assert!(outcome.status != Status::Solved || after(board, &outcome.moves).is_solved());
    assert!(outcome.moves.iter().all(|op| op.n <= options.nlimit.unwrap_or(24)));
    outcome
}

pub(super) fn all_ops(size: usize) -> impl Iterator<Item = Op> {
    (2..=size).flat_map(move |n| {
        (0..=size - n).flat_map(move |y| (0..=size - n).map(move |x| Op::new(x, y, n)))
    })
}

pub(super) struct Losses<'a>(pub &'a PackedBoard);

impl Kernel for Losses<'_> {
    type Output = Box<Evaluator>;

    fn run<V: Vector>(self) -> Box<Evaluator> {
        let mut evaluator = Evaluator::new(self.0.size(), 24);
        evaluator.joins::<V>(self.0, PackedOp::NONE);
        evaluator
    }
}
