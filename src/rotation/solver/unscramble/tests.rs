use std::time::Duration;

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::drafts::Drafts;
use super::reviser::Reviser;
use super::seams::{self, Seams};
use super::{Unscrambler, as_ops, edits, hindsight};
use crate::options::{Method, Options};
use crate::rotation::generate::scrambled;
use crate::rotation::solver::construct::construct;
use crate::rotation::solver::couples::Spin;
use crate::rotation::solver::packed::{Packed, link};
use crate::rotation::solver::quest::Quest;
use crate::rotation::solver::tests::{Losses, after, all_ops, options, solve};
use crate::rotation::solver::vector::{Instructions, Kernel, Vector};
use crate::rotation::{Board, Op, Turn};
use crate::search::Monitor;

/// A scrambled board and the ops that undo it.
fn scramble(size: usize, count: usize, seed: u64) -> (Board, Vec<Spin>) {
    let (board, ops) = scrambled(size, count, Turn::Counterclockwise, seed).unwrap();
    (board, ops.into_iter().map(Spin::of).collect())
}

fn play(board: &Board, spins: &[Spin]) -> Board {
    after(board, &as_ops(spins, Turn::Clockwise))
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
    let (inner, outer) = ([Spin::new(2, 3, 3), Spin::new(3, 2, 5)], Spin::new(1, 1, 9));
    let early = edits::inserted(&inner, 0, outer, 12);
    assert_eq!(early[0], outer);
    assert_eq!(play(&board, &early), play(&board, &[inner[0], inner[1], outer]));
}

#[test]
fn hindsight_finds_a_missing_op_and_only_ones_that_gain() {
    let mut recovered = 0;
    for seed in 0..60 {
        let (board, ops) = scramble(12, 6, seed);
        let (without, board_packed) = (play(&board, &ops[1..]), Packed::new(&board));
        let found = hindsight::missing_ops(&board_packed, &ops[1..], 11);
        let ends: Vec<Board> =
            found.iter().map(|&spin| play(&play(&board, &[spin]), &ops[1..])).collect();
        assert!(ends.iter().all(|end| end.pairs() > without.pairs()));
        if ops[0].n <= 5 && !without.is_solved() {
            assert!(ends[0].is_solved(), "seed {seed}");
            recovered += 1;
        }
    }
    assert!(recovered > 10);
}

/// The repeats on a board, and those across the border of one square before and after its turn.
struct Repeats<'a>(&'a Packed, Op);

impl Kernel for Repeats<'_> {
    type Output = [usize; 3];

    fn run<V: Vector>(self) -> [usize; 3] {
        let Self(board, op) = self;
        let [before, after] = Seams::of::<V>(board).across::<V>(op.y, op.n);
        [seams::repeats::<V>(board) as usize, before[op.x].into(), after[op.x].into()]
    }
}

fn plain_repeats(board: &Packed) -> Vec<[(usize, usize); 2]> {
    let (size, at) = (board.size(), |(x, y): (usize, usize)| board.links()[y][x]);
    let cells = (0..size).flat_map(|y| (0..size).map(move |x| (x, y)));
    let steps = cells.flat_map(|(x, y)| [[(x, y), (x + 2, y)], [(x, y), (x, y + 2)]]);
    steps.filter(|&[a, b]| b.0.max(b.1) < size && at(a) == at(b) && at(a) != link::LOOSE).collect()
}

#[test]
fn seams_match_plain_counts() {
    for (size, count) in [(6, 2), (12, 4), (24, 6)] {
        let board = Packed::new(&scramble(size, count, 2).0);
        let (survey, mut clean) = (Instructions::Fastest.run(Losses(&board)), 0);
        for op in all_ops(size).step_by(size / 6) {
            let across = |board: &Packed| {
                let repeats = plain_repeats(board).into_iter();
                repeats.filter(|&[a, b]| op.contains(a) != op.contains(b)).count()
            };
            let [all, before, after] = Instructions::Fastest.run(Repeats(&board, op));
            assert_eq!((all, before), (plain_repeats(&board).len(), across(&board)), "{op:?}");
            let turned = board.after(Spin::of(op), Instructions::Fastest);
            if survey.cuts.around(Spin::of(op)) == 0 && turned.unmade() == board.unmade() {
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
    let mut quest = Quest::new(board, options, options.budget(Duration::MAX, &monitor), &|_| {});
    quest.offer(construct(board, quest.nlimit));
    Unscrambler::new(&quest).search(&mut quest, sweeps, Duration::MAX).unwrap();
    assert!(after(board, quest.best()).is_solved());
    quest.best().to_vec()
}

#[test]
fn a_field_whose_seams_mislead_is_searched_without_them() {
    let is_undone = |&seed: &u64| {
        let (stacked, ops) = scrambled(24, 8, Turn::Counterclockwise, seed).unwrap();
        let scrambling: Vec<Op> = ops.iter().rev().map(|op| op.inverse()).collect();
        let woven = after(&basket_weave(), &scrambling);
        assert!(seams::is_orderly(&Packed::new(&stacked)));
        assert!(!seams::is_orderly(&Packed::new(&woven)));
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
fn revisions_keep_to_the_limit_on_the_side_and_agree_on_both_kinds_of_vector() {
    let ((board, mut ops), monitor) = (scramble(16, 12, 3), Monitor::new());
    let budget = Options::default().budget(Duration::MAX, &monitor);
    ops.retain(|spin| spin.n <= 9);
    let [fastest, portable] = [Instructions::Fastest, Instructions::Portable].map(|instructions| {
        Reviser::new(Packed::new(&board), 9, instructions).revise(&ops, budget).unwrap()
    });
    assert!(fastest.len() > 50 && fastest == portable);
    for draft in fastest {
        assert!(draft.ops.iter().all(|spin| (2..=9).contains(&spin.n)));
        let end = Packed::new(&play(&board, &draft.ops));
        assert_eq!(draft.hash, end.hash(end.couples_hash()));
    }
}

#[test]
fn the_search_goes_on_within_a_share_of_little_memory() {
    let options = Options { memory: Some(400_000), ..Options::default() };
    let monitor = Monitor::new();
    let budget = options.budget(Duration::MAX, &monitor);
    let reviser = Reviser::new(Packed::new(&scramble(12, 30, 1).0), 12, Instructions::Fastest);
    let mut drafts = Drafts::new(reviser, 0, budget);
    for _ in 0..40 {
        assert_eq!(drafts.sweep(8, budget), Ok(()));
        assert!((1..=100_000).contains(&budget.used_memory()));
    }
}
