//! Reads the traces of a scramble on one board: how much disorder is left, and which ops may have
//! caused it.

use super::seams::{self, Seams};
use super::shelf::{Draft, PAIR};
use crate::rotation::solver::couples::Spin;
use crate::rotation::solver::features::Feature;
use crate::rotation::solver::packed::{MAX_SIZE, Packed};
use crate::rotation::solver::survey::Survey;
use crate::rotation::solver::vector::{Kernel, LANES, Vector};

// What each clue is worth, in pairs.
const SCATTER: f32 = 1.2;
const REPEAT: f32 = 0.18;
/// For each pair beyond the first that a next op would make. An op that cut no pair gains none when it
/// is undone, and shows only by uncovering the op before it.
const PROMISE: f32 = 0.6;
const CONVOY: f32 = 1.0;
/// For each cell along the side of an op. A large op out of turn cuts pairs all along its border, so
/// that the search would otherwise shun it.
const SIDE: f32 = 0.2;

/// Plays the rest of `ops` on `board`, which has had the first `done` of them, and ranks the outcome.
pub struct Appraisal<'a> {
    pub ops: Vec<Spin>,
    pub done: usize,
    pub board: &'a Packed,
    pub survey: &'a mut Survey,
    pub is_orderly: bool,
}

impl Kernel for Appraisal<'_> {
    type Output = Draft;

    #[inline(always)]
    fn run<V: Vector>(self) -> Draft {
        let Self { ops, done, board, survey, is_orderly } = self;
        let (mut board, mut next) = (&mut board.clone(), &mut board.clone());
        for &spin in &ops[done..] {
            next.become_child::<V>(board, spin);
            (board, next) = (next, board);
        }
        let features = survey.scan::<V>(board, Spin::NONE);
        let repeats = if is_orderly { seams::repeats::<V>(board) } else { 0 };
        let disorder = board.unmade() as f32 + SCATTER * scatter(board)
            - REPEAT * repeats as f32
            - PROMISE * features[Feature::Doubles].powi(2)
            - CONVOY * features[Feature::Convoys]
            - SIDE * ops.iter().map(|spin| f32::from(spin.n)).sum::<f32>();
        Draft {
            rank: (PAIR as f32 * disorder) as i32,
            hash: board.hash(board.couples_hash()),
            is_answer: board.unmade() == 0,
            ops,
        }
    }
}

/// The sum, over all distances, of the root of the number of couples that far apart. An op leaves all
/// the pairs that it cuts equally far apart, and later ops scatter them.
#[inline(always)]
fn scatter(board: &Packed) -> f32 {
    let mut counts = [0u16; 2 * MAX_SIZE];
    for index in 0..board.unmade() {
        let [ax, ay, bx, by] = board.couple(index);
        counts[usize::from(ax.abs_diff(bx) + ay.abs_diff(by))] += 1;
    }
    counts.into_iter().map(|count| f32::from(count).sqrt()).sum()
}

/// The `count` ops that make the most pairs and close the most seams on `board`.
pub struct Suspects<'a> {
    pub board: &'a Packed,
    pub survey: &'a mut Survey,
    pub largest: usize,
    pub is_orderly: bool,
    pub count: usize,
}

impl Kernel for Suspects<'_> {
    type Output = Vec<Spin>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Spin> {
        let Self { board, survey, largest, is_orderly, count } = self;
        let (size, seams) = (board.size(), Seams::of::<V>(board));
        survey.scan_prospects::<V>(board, Spin::NONE);
        let (mut best, mut bar) = (Vec::new(), i32::MAX);
        for n in 2..=largest {
            // The longer its border, the more seams a square opens where later ops lie across it.
            let favour = if is_orderly { 7 * n as i32 } else { 0 };
            for y in 0..=size - n {
                let [before, after] =
                    if is_orderly { seams.across::<V>(y, n) } else { [[0; LANES]; 2] };
                for x in 0..=size - n {
                    let spin = Spin::new(x, y, n);
                    let opened = i32::from(before[x]) - i32::from(after[x]);
                    let harm = 32 * i32::from(survey.loss(spin)) + 4 * opened - favour;
                    if harm < bar {
                        best.push((harm, spin));
                    }
                }
                if best.len() > 2 * count {
                    bar = best.select_nth_unstable(count).1.0;
                    best.truncate(count);
                }
            }
        }
        best.sort_unstable();
        best.into_iter().take(count).map(|(_, spin)| spin).collect()
    }
}
