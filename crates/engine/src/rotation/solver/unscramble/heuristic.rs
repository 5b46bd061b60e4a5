//! Reads the traces of a scramble on one board: how much disorder is left, and which ops may have
//! caused it.

use super::pool::{Candidate, PAIR};
use super::seams::{self, Seams};
use crate::rotation::solver::board::{MAX_SIZE, PackedBoard, PackedOp};
use crate::rotation::solver::eval::{Evaluator, Feature};
use crate::rotation::solver::simd::{Kernel, LANES, Vector};

// What each term of the disorder is worth, in pairs.
const SCATTER: f32 = 1.2;
const REPEAT: f32 = 0.18;
/// For each pair beyond the first that a next op would make. An op that cut no pair gains none when it
/// is undone, and shows only by uncovering the op before it.
const MULTIPLE_JOIN: f32 = 0.6;
const PARALLEL: f32 = 1.0;
/// For each cell along the side of an op. A large op out of turn cuts pairs all along its border, so
/// that the search would otherwise shun it.
const SIDE: f32 = 0.2;

/// Plays the rest of `ops` on `board`, which has had the first `done` of them, and rates the
/// outcome.
pub struct Rating<'a> {
    pub ops: Vec<PackedOp>,
    pub done: usize,
    pub board: &'a PackedBoard,
    pub evaluator: &'a mut Evaluator,
    pub is_periodic: bool,
}

impl Kernel for Rating<'_> {
    type Output = Candidate;

    #[inline(always)]
    fn run<V: Vector>(self) -> Candidate {
        let Self { ops, done, board, evaluator, is_periodic } = self;
        let (mut board, mut next) = (&mut board.clone(), &mut board.clone());
        for &op in &ops[done..] {
            next.become_child::<V>(board, op);
            (board, next) = (next, board);
        }
        let features = evaluator.features::<V>(board, PackedOp::NONE);
        let repeats = if is_periodic { seams::repeats::<V>(board) } else { 0 };
        let disorder = board.unmade() as f32 + SCATTER * scatter(board)
            - REPEAT * repeats as f32
            - MULTIPLE_JOIN * features[Feature::Gain2].powi(2)
            - PARALLEL * features[Feature::Parallel]
            - SIDE * ops.iter().map(|op| f32::from(op.n)).sum::<f32>();
        Candidate {
            disorder: (PAIR as f32 * disorder) as i32,
            hash: board.hash(),
            is_answer: board.unmade() == 0,
            ops,
        }
    }
}

/// The sum, over all distances, of the root of the number of couples that far apart. An op leaves all
/// the pairs that it cuts equally far apart, and later ops scatter them.
#[inline(always)]
fn scatter(board: &PackedBoard) -> f32 {
    let mut counts = [0u16; 2 * MAX_SIZE];
    for index in 0..board.unmade() {
        let [ax, ay, bx, by] = board.couple(index);
        counts[usize::from(ax.abs_diff(bx) + ay.abs_diff(by))] += 1;
    }
    counts.into_iter().map(|count| f32::from(count).sqrt()).sum()
}

/// The `count` ops that make the most pairs and close the most seams on `board`.
pub struct LikelyOps<'a> {
    pub board: &'a PackedBoard,
    pub evaluator: &'a mut Evaluator,
    pub largest: usize,
    pub is_periodic: bool,
    pub count: usize,
}

impl Kernel for LikelyOps<'_> {
    type Output = Vec<PackedOp>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<PackedOp> {
        let Self { board, evaluator, largest, is_periodic, count } = self;
        let (size, seams) = (board.size(), Seams::of::<V>(board));
        evaluator.mobility::<V>(board, PackedOp::NONE);
        let (mut best, mut threshold) = (Vec::new(), i32::MAX);
        for n in 2..=largest {
            // The longer its border, the more seams a square opens where later ops lie across it.
            let bonus = if is_periodic { 7 * n as i32 } else { 0 };
            for y in 0..=size - n {
                let [before, after] =
                    if is_periodic { seams.across::<V>(y, n) } else { [[0; LANES]; 2] };
                for x in 0..=size - n {
                    let op = PackedOp::new(x, y, n);
                    let opened = i32::from(before[x]) - i32::from(after[x]);
                    let cost = 32 * i32::from(evaluator.costs.loss(op)) + 4 * opened - bonus;
                    if cost < threshold {
                        best.push((cost, op));
                    }
                }
                if best.len() > 2 * count {
                    threshold = best.select_nth_unstable(count).1.0;
                    best.truncate(count);
                }
            }
        }
        best.sort_unstable();
        best.into_iter().take(count).map(|(_, op)| op).collect()
    }
}
