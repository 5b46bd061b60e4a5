use std::time::Duration;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::neighbourhood::Neighbourhood;
use super::pool::Candidate;
use super::seams::{self, Seams};
use super::search::CandidateSearch;
use super::{Unscrambler, as_ops, backtrace, edits};
use crate::options::{Method, Options};
use crate::rotation::generate::scrambled;
use crate::rotation::solver::board::{PackedBoard, PackedOp, Unpaired, link};
use crate::rotation::solver::constructive::construct;
use crate::rotation::solver::context::SearchContext;
use crate::rotation::solver::simd::{Instructions, Kernel, Vector};
use crate::rotation::solver::tests::{after, all_ops, options, solve};
use crate::rotation::{Board, Op, Turn};
use crate::search::Monitor;

/// A scrambled board and the ops that undo it.
fn scramble(size: usize, count: usize, seed: u64) -> (Board, Vec<PackedOp>) {
    let (board, ops) = scrambled(size, count, Turn::Counterclockwise, seed).unwrap();
    (board, ops.into_iter().map(PackedOp::pack).collect())
}

fn play(board: &Board, ops: &[PackedOp]) -> Board {
    after(board, &as_ops(ops, Turn::Clockwise))
}

/// Squares of two pairs, level and upright by turns.
fn basket_weave() -> Board {
    let label = |x: u32, y: u32| match (x / 2 + y / 2) % 2 {
        0 => y * 24 + x / 2 * 2,
        _ => 1000 + y / 2 * 24 + x,
    };
    let rows: Vec<Vec<u32>> = (0..24).map(|y| (0..24).map(|x| label(x, y)).collect()).collect();
    Board::from_rows(&rows).unwrap()
}

#[test]
fn reordering_changes_the_list_but_not_the_board() {
    let (mut random, mut changed) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for seed in 0..100 {
        let (board, ops) = scramble(12, 8, seed);
        let mut reordered = ops.clone();
        edits::reorder(&mut reordered, 12, &mut random);
        assert_eq!(play(&board, &reordered), play(&board, &ops), "{ops:?}");
        changed += usize::from(reordered != ops);
    }
    assert!(changed > 50);
}

#[test]
fn an_op_put_in_early_takes_the_ops_inside_it_along() {
    let (board, _) = scramble(12, 30, 1);
    let (inner, outer) = ([PackedOp::new(2, 3, 3), PackedOp::new(3, 2, 5)], PackedOp::new(1, 1, 9));
    let early = edits::inserted(&inner, 0, outer, 12);
    assert_eq!(early[0], outer);
    assert_eq!(play(&board, &early), play(&board, &[inner[0], inner[1], outer]));
}

#[test]
fn an_op_taken_out_leaves_the_ops_inside_it_where_their_cells_are() {
    let (inner, outer) = ([PackedOp::new(2, 3, 3), PackedOp::new(3, 2, 5)], PackedOp::new(1, 1, 9));
    assert_eq!(edits::removed(&edits::inserted(&inner, 0, outer, 12), 0, 12), inner);
}

#[test]
fn the_back_trace_finds_a_missing_op_that_later_ops_have_hidden() {
    let is_found = |&seed: &u64| {
        let (board, ops) = scramble(16, 12, seed);
        let (unpaired, packed) = (Unpaired::new(&board), PackedBoard::new(&board));
        let end = unpaired.after(&ops[1..], Instructions::Fastest);
        ops[0].n == 16
            || backtrace::missing_ops(&unpaired, packed.pairs(), &end, 15, 3).contains(&ops[0])
    };
    assert!((0..60).filter(is_found).count() >= 50);
}

/// The repeats on a board, and those across the border of one square before and after its turn.
struct Repeats<'a>(&'a PackedBoard, Op);

impl Kernel for Repeats<'_> {
    type Output = [usize; 3];

    fn run<V: Vector>(self) -> [usize; 3] {
        let Self(board, op) = self;
        let [before, after] = Seams::of::<V>(&board.links()).across::<V>(op.y, op.n);
        [seams::repeats::<V>(&board.links()) as usize, before[op.x].into(), after[op.x].into()]
    }
}

fn plain_repeats(board: &PackedBoard) -> Vec<[(usize, usize); 2]> {
    let links = board.links();
    let (size, at) = (board.size(), |(x, y): (usize, usize)| links[y][x]);
    let cells = (0..size).flat_map(|y| (0..size).map(move |x| (x, y)));
    let steps = cells.flat_map(|(x, y)| [[(x, y), (x + 2, y)], [(x, y), (x, y + 2)]]);
    steps.filter(|&[a, b]| b.0.max(b.1) < size && at(a) == at(b) && at(a) != link::LOOSE).collect()
}

#[test]
fn seams_match_plain_counts() {
    for (size, count) in [(6, 2), (12, 4), (24, 6)] {
        let board = PackedBoard::new(&scramble(size, count, 2).0);
        let mut clean = 0;
        for op in all_ops(size).step_by(size / 6) {
            let across = |board: &PackedBoard| {
                let repeats = plain_repeats(board).into_iter();
                repeats.filter(|&[a, b]| op.contains(a) != op.contains(b)).count()
            };
            let [all, before, after] = Instructions::Fastest.run(Repeats(&board, op));
            assert_eq!((all, before), (plain_repeats(&board).len(), across(&board)), "{op:?}");
            let turned = board.after(PackedOp::pack(op), Instructions::Fastest);
            if board.pairs().cuts(PackedOp::pack(op)) == 0 && turned.unmade() == board.unmade() {
                assert_eq!(after, across(&turned), "{op:?}");
                clean += 1;
            }
        }
        assert!(clean > 3);
    }
}

#[test]
fn a_few_sweeps_undo_ten_ops_on_the_largest_board() {
    for turn in [Turn::Counterclockwise, Turn::Clockwise] {
        for seed in 1..=3 {
            let (board, known) = scrambled(24, 10, turn, seed).unwrap();
            assert!(unscrambled(&board, 12).len() <= known.len(), "{seed}");
        }
    }
}

/// The best answer after `sweeps`, which is the constructed one if they find none.
fn unscrambled(board: &Board, sweeps: usize) -> Vec<Op> {
    let (options, monitor) = (&Options::default(), Monitor::new());
    let mut context =
        SearchContext::new(board, options, options.budget(Duration::MAX, &monitor), &|_| {});
    context.offer(construct(board, context.nlimit));
    Unscrambler::new(&context).search(&mut context, sweeps, Duration::MAX).unwrap();
    assert!(after(board, context.best()).is_solved());
    context.best().to_vec()
}

#[test]
fn a_field_whose_seams_mislead_is_searched_without_them() {
    let is_undone = |&seed: &u64| {
        let (stacked, ops) = scrambled(24, 8, Turn::Counterclockwise, seed).unwrap();
        let scrambling: Vec<Op> = ops.iter().rev().map(|op| op.inverse()).collect();
        let woven = after(&basket_weave(), &scrambling);
        assert!(seams::is_periodic(&PackedBoard::new(&stacked).links()));
        assert!(!seams::is_periodic(&PackedBoard::new(&woven).links()));
        unscrambled(&woven, 12).len() <= 8
    };
    assert!((1..=8).filter(is_undone).count() >= 6);
}

#[test]
fn a_scramble_that_is_partly_undone_gives_the_beam_a_start() {
    let (board, _) = scramble(24, 30, 6);
    assert!(solve(&board, &options(Method::Auto, 4)).moves.len() < 160);
}

#[test]
fn neighbours_keep_to_the_limit_on_the_side_and_agree_on_both_kinds_of_vector() {
    let ((board, mut ops), monitor) = (scramble(16, 12, 3), Monitor::new());
    let budget = Options::default().budget(Duration::MAX, &monitor);
    ops.retain(|op| op.n <= 9);
    let unmade = PackedBoard::new(&play(&board, &ops)).unmade();
    let original = Candidate { disorder: 0, hash: 0, unmade, ops };
    let [fastest, portable] = [Instructions::Fastest, Instructions::Portable].map(|instructions| {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        Neighbourhood::new(&board, 9, instructions).neighbours(&original, random, budget).unwrap()
    });
    assert!(fastest.len() > 25 && fastest == portable);
    for candidate in fastest {
        assert!(candidate.ops.iter().all(|op| (2..=9).contains(&op.n)));
        let end = PackedBoard::new(&play(&board, &candidate.ops));
        assert_eq!(candidate.hash, end.hash());
    }
}

#[test]
fn the_search_goes_on_within_a_share_of_little_memory() {
    let options = Options { memory: Some(600_000), ..Options::default() };
    let monitor = Monitor::new();
    let budget = options.budget(Duration::MAX, &monitor);
    let neighbourhood = Neighbourhood::new(&scramble(12, 30, 1).0, 12, Instructions::Fastest);
    let mut search = CandidateSearch::new(neighbourhood, 0, budget);
    for _ in 0..40 {
        assert_eq!(search.sweep(8, budget), Ok(()));
        assert!((1..=100_000).contains(&budget.used_memory()));
    }
}
