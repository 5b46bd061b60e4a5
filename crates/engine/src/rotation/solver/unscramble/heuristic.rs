//! Reads the traces of a scramble on one board: how much disorder is left, and which ops may have
//! caused it.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::pool::{Candidate, PAIR};
use super::seams::{self, Seams};
use crate::rotation::solver::board::{
    CutLookup, MAX_SIZE, PackedBoard, PackedOp, Pairs, Squares, Unpaired,
};
use crate::rotation::solver::eval::{Evaluator, Feature};
use crate::rotation::solver::simd::{Kernel, LANES, Vector};

// What each term of the disorder is worth, in pairs.
const SCATTER: f32 = 1.0;
const LOG_DISTANCE: f32 = 0.006;
const REPEAT: f32 = 0.36;
/// For each pair beyond the first that a next op would make. An op that cut no pair gains none when it
/// is undone, and shows only by uncovering the op before it.
const MULTIPLE_JOIN: f32 = 0.4;
const PARALLEL: f32 = 1.4;
/// For each cell along the side of an op. A large op out of turn cuts pairs all along its border, so
/// that the search would otherwise shun it.
const SIDE: f32 = 0.17;

// What each term of an op's cost is worth, in 64ths of a pair.
const LOST_PAIR: i32 = 64;
const OPENED_SEAM: i32 = 6;
/// The longer its border, the more seams a square opens where later ops lie across it.
const SEAM_ALLOWANCE: i32 = 9;
/// The most that chance adds, so that each visit to a place tries other ops.
const NOISE: i32 = 180;

/// Plays the rest of `ops` on `board`, which has had the first `done` of them, and rates the
/// outcome unless it has more than `max_unmade` couples.
pub struct Rating<'a> {
    pub ops: Vec<PackedOp>,
    pub done: usize,
    pub board: &'a Unpaired,
    pub evaluator: &'a mut Evaluator,
    pub is_periodic: bool,
    pub max_unmade: usize,
}

impl Kernel for Rating<'_> {
    type Output = Option<Candidate>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Candidate> {
        let Self { ops, done, board, evaluator, is_periodic, max_unmade } = self;
        let mut board = board.clone();
        board.play::<V>(&ops[done..]);
        if board.unmade::<V>() > max_unmade {
            return None;
        }
        let board = &board.paired::<V>();
        let (joins, cells) = (evaluator.joins::<V>(board, PackedOp::NONE), board.cells::<V>());
        let [parallel, _] = evaluator.partners.count_parallel::<V>(board, &cells.loose);
        let repeats = if is_periodic { seams::repeats::<V>(&cells.links::<V>()) } else { 0 };
        let disorder = board.unmade() as f32
            + SCATTER * scatter::<V>(board)
            + LOG_DISTANCE * board.log_distance::<V>(None) as f32
            - REPEAT * repeats as f32
            - MULTIPLE_JOIN * joins.counts()[Feature::Gain2] as f32
            - PARALLEL * parallel as f32
            - SIDE * ops.iter().map(|op| f32::from(op.n)).sum::<f32>();
        let (disorder, unmade) = ((PAIR as f32 * disorder) as i32, board.unmade());
        Some(Candidate { disorder, hash: board.hash(), unmade, ops })
    }
}

/// The sum, over all distances, of the root of the number of couples that far apart. An op leaves all
/// the pairs that it cuts equally far apart, and later ops scatter them.
#[inline(always)]
fn scatter<V: Vector>(board: &PackedBoard) -> f32 {
    let mut counts = [0; 2 * MAX_SIZE];
    for block in board.blocks() {
        for distance in block.load::<V>().distance().bytes() {
            counts[usize::from(distance)] += 1;
        }
    }
    // Unused lanes have the distance 0.
    counts.map(|count: i32| (count as f32).sqrt())[1..].iter().sum()
}

/// The pairs of `board`, and about the `count` ops that make the most pairs and close the most seams
/// on it.
pub struct LikelyOps<'a> {
    pub board: &'a Unpaired,
    pub evaluator: &'a mut Evaluator,
    pub is_periodic: bool,
    pub count: usize,
    pub random: Xoshiro256PlusPlus,
}

impl Kernel for LikelyOps<'_> {
    type Output = (Pairs, Vec<PackedOp>);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Self { board, evaluator, is_periodic, count, mut random } = self;
        let (size, board) = (board.size(), &board.paired::<V>());
        let seams = Seams::of::<V>(&board.cells::<V>().links::<V>());
        let cuts = CutLookup::of::<V>(board.pairs());
        evaluator.joins::<V>(board, PackedOp::NONE);
        let (mut best, mut threshold) = (Vec::new(), i32::MAX);
        for n in 2..=evaluator.costs.largest() {
            let allowance = if is_periodic { SEAM_ALLOWANCE * n as i32 } else { 0 };
            for y in 0..=size - n {
                let [before, after] =
                    if is_periodic { seams.across::<V>(y, n) } else { [[0; LANES]; 2] };
                let cuts = cuts.around(Squares::<V>::row(y, n)).bytes();
                for x in 0..=size - n {
                    let op = PackedOp::new(x, y, n);
                    let lost = i32::from(cuts[x]) - i32::from(evaluator.costs.joined(op));
                    let opened = i32::from(before[x]) - i32::from(after[x]);
                    let cost = LOST_PAIR * lost + OPENED_SEAM * opened - allowance;
                    if cost < threshold {
                        best.push((cost + random.random_range(0..NOISE), op));
                    }
                }
                if best.len() > 4 * count {
                    threshold = best.select_nth_unstable(count).1.0;
                    best.truncate(count);
                }
            }
        }
        best.sort_unstable();
        (*board.pairs(), best.into_iter().take(count).map(|(_, op)| op).collect())
    }
}
