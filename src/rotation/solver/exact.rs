//! Exhaustive search, for proofs: is there an answer of exactly so many ops?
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

use super::borders::Borders;
use super::couples::Spin;
use super::packed::Packed;
use super::vector::{Instructions, Kernel, LANES, Vector};
use crate::search::{Budget, Stop};

/// Roughly how many seconds of one core it takes to rule out answers of `length`.
pub fn cost(size: usize, nlimit: usize, length: usize) -> f64 {
    let ops = (2..=nlimit.min(size - 1)).map(|n| (size + 1 - n).pow(2)).sum::<usize>() as f64;
    (2e-7 + 4e-9 * ops) * (0.75 * ops).powi(length as i32 - 2)
}

pub struct Exact {
    spins: Vec<Spin>,
    nlimit: usize,
    instructions: Instructions,
}

impl Exact {
    pub fn new(size: usize, nlimit: usize, instructions: Instructions) -> Self {
        let squares = |n: usize| {
            (0..=size - n).flat_map(move |y| (0..=size - n).map(move |x| Spin::new(x, y, n)))
        };
        Self { spins: (2..=nlimit.min(size - 1)).flat_map(squares).collect(), nlimit, instructions }
    }

    /// An answer of `length` ops, given that there is no shorter one.
    pub fn search(
        &self,
        start: &Packed,
        length: usize,
        budget: Budget<'_>,
    ) -> Result<Option<Vec<Spin>>, Stop> {
        match length {
            0 => Ok((start.unmade() == 0).then(Vec::new)),
            1 => Ok(self.instructions.run(LastOp(self, start)).map(|spin| vec![spin])),
            2 => self.descend(start, &mut Vec::new(), length, &mut Scratch::default(), &|| {
                budget.check().map(|()| true)
            }),
            _ => self.search_in_parallel(start, length, budget),
        }
    }

    /// Gives the answer with the first possible first op, however the threads happen to run.
    fn search_in_parallel(
        &self,
        start: &Packed,
        length: usize,
        budget: Budget<'_>,
    ) -> Result<Option<Vec<Spin>>, Stop> {
        let first_found = AtomicUsize::new(usize::MAX);
        let branches = self.spins.par_iter().enumerate().map_init(
            Scratch::default,
            |scratch, (index, &spin)| {
                let is_wanted = || budget.check().map(|()| index < first_found.load(Relaxed));
                let board = start.after(spin, self.instructions);
                let found = self.descend(&board, &mut vec![spin], length - 1, scratch, &is_wanted);
                budget.monitor.add_nodes(std::mem::take(&mut scratch.nodes));
                if let Ok(Some(_)) = found {
                    first_found.fetch_min(index, Relaxed);
                }
                found
            },
        );
        let results: Vec<_> = branches.collect();
        match results.iter().flatten().flatten().next() {
            Some(answer) => Ok(Some(answer.clone())),
            None => results.into_iter().try_for_each(|result| result.map(drop)).map(|()| None),
        }
    }

    fn descend(
        &self,
        board: &Packed,
        path: &mut Vec<Spin>,
        left: usize,
        scratch: &mut Scratch,
        is_wanted: &dyn Fn() -> Result<bool, Stop>,
    ) -> Result<Option<Vec<Spin>>, Stop> {
        if (left > 2 || self.spins.len() > 100) && !is_wanted()? {
            return Ok(None);
        }
        if left == 2 {
            scratch.nodes += self.spins.len() as u64;
            let ending =
                self.instructions.run(LastTwoOps { exact: self, board, cuts: &mut scratch.cuts });
            return Ok(ending.map(|ending| [&path[..], &ending].concat()));
        }
        for &spin in &self.spins {
            if !is_redundant(path, spin) {
                path.push(spin);
                let found = self.descend(
                    &board.after(spin, self.instructions),
                    path,
                    left - 1,
                    scratch,
                    is_wanted,
                )?;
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
    fn last_op<V: Vector>(&self, board: &Packed) -> Option<Spin> {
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
                let (spin, mut end) = (Spin::new(x, y, n), board.clone());
                end.become_child::<V>(board, spin);
                if end.unmade() == 0 {
                    return Some(spin);
                }
            }
        }
        None
    }
}

#[derive(Default)]
struct Scratch {
    cuts: Borders,
    nodes: u64,
}

fn is_redundant(path: &[Spin], next: Spin) -> bool {
    let Some(&last) = path.last() else { return false };
    let centre = |spin: Spin| (2 * spin.x + spin.n, 2 * spin.y + spin.n);
    let commute = !last.overlaps(next) || centre(last) == centre(next);
    (commute && next < last) || path.ends_with(&[next; 3])
}

struct LastOp<'a>(&'a Exact, &'a Packed);

impl Kernel for LastOp<'_> {
    type Output = Option<Spin>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Spin> {
        self.0.last_op::<V>(self.1)
    }
}

struct LastTwoOps<'a> {
    exact: &'a Exact,
    board: &'a Packed,
    cuts: &'a mut Borders,
}

impl Kernel for LastTwoOps<'_> {
    type Output = Option<[Spin; 2]>;

    /// An op joins only couples as far apart as its side is long. So before the last op, all
    /// couples must be equally far apart, which rules out nearly every op without making it.
    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let couples = self.board.blocks().first()?.load::<V>();
        self.cuts.mark_pairs::<V>(self.board);
        for &spin in &self.exact.spins {
            let distances = couples.turned(spin).distance();
            let apart = !distances.bits_up_to(1);
            if apart != 0 {
                let side = distances.bytes()[apart.trailing_zeros() as usize];
                // A pair that is cut ends as far apart as the square is wide.
                if distances.bits_equal(side) != apart
                    || (side != spin.n && self.cuts.around(spin) > 0)
                {
                    continue;
                }
            }
            let mut next = self.board.clone();
            next.become_child::<V>(self.board, spin);
            if let Some(last) = self.exact.last_op::<V>(&next) {
                return Some([spin, last]);
            }
        }
        None
    }
}
