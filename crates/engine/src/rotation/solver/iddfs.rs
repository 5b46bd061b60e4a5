//! One round of iterative deepening, for proofs: is there an answer of exactly so many ops?
//!
//! It skips only sequences that another one of the same or a smaller length can stand in for, so
//! deepening from 0 finds the minimum:
//! - Turning the whole board can be put off to the end, where it changes no pair.
//! - Ops on disjoint or concentric squares commute, so they are tried in one order.
//! - Four turns of one square do nothing.
//!
//! The last op is not searched for. It must join every couple, and only two ops join a given one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::board::{PackedBoard, PackedOp};
use super::simd::{Instructions, Kernel, LANES, Vector};
use crate::search::{Budget, Stop};

/// Roughly how many seconds of one core it takes to rule out answers of `length`.
pub fn cost(size: usize, nlimit: usize, length: usize) -> f64 {
    let ops = (2..=nlimit.min(size - 1)).map(|n| (size + 1 - n).pow(2)).sum::<usize>() as f64;
    (2e-7 + 4e-9 * ops) * (0.75 * ops).powi(length as i32 - 2)
}

pub struct Iddfs {
    ops: Vec<PackedOp>,
    nlimit: usize,
    instructions: Instructions,
}

impl Iddfs {
    pub fn new(size: usize, nlimit: usize, instructions: Instructions) -> Self {
        Self { ops: PackedOp::all(size, nlimit.min(size - 1)).collect(), nlimit, instructions }
    }

    /// An answer of `length` ops, given that there is no shorter one.
    pub fn search(
        &self,
        start: &PackedBoard,
        length: usize,
        budget: Budget<'_>,
    ) -> Result<Option<Vec<PackedOp>>, Stop> {
        match length {
            0 => Ok((start.unmade() == 0).then(Vec::new)),
            1 => Ok(self.instructions.run(LastOp(self, start)).map(|op| vec![op])),
            2 => self
                .descend(start, &mut Vec::new(), length, &mut 0, &|| budget.check().map(|()| true)),
            _ => self.search_in_parallel(start, length, budget),
        }
    }

    /// Gives the answer with the first possible first op, however the threads happen to run.
    fn search_in_parallel(
        &self,
        start: &PackedBoard,
        length: usize,
        budget: Budget<'_>,
    ) -> Result<Option<Vec<PackedOp>>, Stop> {
        let first_found = AtomicUsize::new(usize::MAX);
        let branches = self.ops.par_iter().enumerate().map(|(index, &op)| {
            let is_wanted = || budget.check().map(|()| index < first_found.load(Relaxed));
            let (board, mut nodes) = (start.after(op, self.instructions), 0);
            let found = self.descend(&board, &mut vec![op], length - 1, &mut nodes, &is_wanted);
            budget.monitor.add_nodes(nodes);
            if let Ok(Some(_)) = found {
                first_found.fetch_min(index, Relaxed);
            }
            found
        });
        let results: Vec<_> = branches.collect();
        match results.iter().flatten().flatten().next() {
            Some(answer) => Ok(Some(answer.clone())),
            None => results.into_iter().try_for_each(|result| result.map(drop)).map(|()| None),
        }
    }

    fn descend(
        &self,
        board: &PackedBoard,
        path: &mut Vec<PackedOp>,
        left: usize,
        nodes: &mut u64,
        is_wanted: &dyn Fn() -> Result<bool, Stop>,
    ) -> Result<Option<Vec<PackedOp>>, Stop> {
        if (left > 2 || self.ops.len() > 100) && !is_wanted()? {
            return Ok(None);
        }
        if left == 2 {
            *nodes += self.ops.len() as u64;
            let ending = self.instructions.run(LastTwoOps { iddfs: self, board });
            return Ok(ending.map(|ending| [&path[..], &ending].concat()));
        }
        for &op in &self.ops {
            if !is_redundant(path, op) {
                path.push(op);
                let child = board.after(op, self.instructions);
                let found = self.descend(&child, path, left - 1, nodes, is_wanted)?;
                path.pop();
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// The op that solves `board`, if there is one.
    #[inline(always)]
    fn last_op<V: Vector>(&self, board: &PackedBoard) -> Option<PackedOp> {
        let couples = board.blocks().first()?.load::<V>();
        let distances = couples.distance();
        let n = usize::from(distances.bytes()[0]);
        let joined_by_this_side = distances.bits_equal(n as u8).count_ones() as usize;
        if n > self.nlimit || joined_by_this_side < board.unmade().min(LANES) {
            return None;
        }
        for (x, y) in couples.joining_corners() {
            let (x, y) = (usize::from(x.bytes()[0]), usize::from(y.bytes()[0]));
            if x.max(y) + n <= board.size() {
                let (op, mut end) = (PackedOp::new(x, y, n), board.clone());
                end.become_child::<V>(board, op);
                if end.unmade() == 0 {
                    return Some(op);
                }
            }
        }
        None
    }
}

fn is_redundant(path: &[PackedOp], next: PackedOp) -> bool {
    let Some(&last) = path.last() else { return false };
    let centre = |op: PackedOp| (2 * op.x + op.n, 2 * op.y + op.n);
    let commute = !last.overlaps(next) || centre(last) == centre(next);
    (commute && next < last) || path.ends_with(&[next; 3])
}

struct LastOp<'a>(&'a Iddfs, &'a PackedBoard);

impl Kernel for LastOp<'_> {
    type Output = Option<PackedOp>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<PackedOp> {
        self.0.last_op::<V>(self.1)
    }
}

struct LastTwoOps<'a> {
    iddfs: &'a Iddfs,
    board: &'a PackedBoard,
}

impl Kernel for LastTwoOps<'_> {
    type Output = Option<[PackedOp; 2]>;

    /// An op joins only couples as far apart as its side is long. So before the last op, all
    /// couples must be equally far apart, which rules out nearly every op without making it.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let couples = self.board.blocks().first()?.load::<V>();
        for &op in &self.iddfs.ops {
            let distances = couples.turned(op).distance();
            let apart = !distances.bits_up_to(1);
            if apart != 0 {
                let side = distances.bytes()[apart.trailing_zeros() as usize];
                // A pair that is cut ends as far apart as the square is wide.
                if distances.bits_equal(side) != apart
                    || (side != op.n && self.board.pairs().cuts(op) > 0)
                {
                    continue;
                }
            }
            let mut next = self.board.clone();
            next.become_child::<V>(self.board, op);
            if let Some(last) = self.iddfs.last_op::<V>(&next) {
                return Some([op, last]);
            }
        }
        None
    }
}
