//! The methods' answers, within their limits.

use std::sync::Mutex;
use std::time::Duration;

use super::{after, on_one_thread, options, solve};
use crate::options::{Method, Options};
use crate::outcome::{Find, Status};
use crate::rotation::generate::{scrambled, shuffled};
use crate::rotation::solver::beam::{Beam, BeamConfig, Cascade};
use crate::rotation::solver::board::{PackedBoard, PackedOp};
use crate::rotation::solver::eval::Model;
use crate::rotation::solver::simd::Instructions;
use crate::rotation::{Board, Op, Turn, solver};

#[test]
fn quick_completes_boards_of_every_size() {
    for size in (4..=24).step_by(2) {
        for seed in 0..96 / size as u64 {
            let nlimit = [None, Some(2), Some(5)][seed as usize % 3];
            let options = Options { nlimit, ..options(Method::Quick, 0) };
            assert_eq!(solve(&shuffled(size, seed).unwrap(), &options).status, Status::Solved);
        }
    }
}

#[test]
fn a_narrow_beam_beats_quick_at_every_size() {
    for size in (6..=24).step_by(2) {
        let board = shuffled(size, 1).unwrap();
        let [quick, beam] = [Method::Quick, Method::Auto].map(|m| solve(&board, &options(m, 6)));
        assert!(beam.moves.len() < quick.moves.len(), "size {size}");
    }
}

#[test]
fn the_vector_and_portable_paths_agree() {
    for size in [6, 12, 24] {
        let (start, model) = (PackedBoard::new(&shuffled(size, 2).unwrap()), Model::embedded(size));
        let [avx2, ssse3, portable] = Instructions::ALL.map(|instructions| {
            on_one_thread(&Options::default(), |budget| {
                let config = BeamConfig {
                    model: &model,
                    instructions,
                    cascade: Cascade::USUAL,
                    nlimit: size,
                    seed: 1,
                    noise: 0.1,
                    allows_losses: true,
                };
                let mut beam = Beam::new(&start, config, budget);
                let mut scored = Vec::new();
                while beam.best().unmade > 0 && beam.width() > 0 && beam.depth() < 100 {
                    beam.advance(4).unwrap();
                    scored.extend(beam.children().map(|child| (child.hash, child.score.to_bits())));
                }
                scored
            })
        });
        assert!(portable.len() > 100 && avx2 == portable && ssse3 == portable, "size {size}");
    }
}

/// Wide layers are chosen in groups of batches.
#[test]
fn a_wide_layer_is_full_and_led_by_its_best_child() {
    let (start, model) = (PackedBoard::new(&shuffled(10, 2).unwrap()), Model::embedded(10));
    on_one_thread(&Options::default(), |budget| {
        let config = BeamConfig {
            model: &model,
            instructions: Instructions::Fastest,
            cascade: Cascade::USUAL,
            nlimit: 10,
            seed: 1,
            noise: 0.1,
            allows_losses: false,
        };
        let mut beam = Beam::new(&start, config, budget);
        (0..5).for_each(|_| beam.advance(6500).unwrap());
        assert_eq!(beam.width(), 6500);
        let play = |board: PackedBoard, op| board.after(PackedOp::pack(op), Instructions::Fastest);
        let leader = beam.leading_line().into_iter().fold(start.clone(), play);
        let best = beam.children().max_by(|a, b| a.score.total_cmp(&b.score)).unwrap();
        assert_eq!(leader.hash(), best.hash);
    });
}

/// Two couples in the far corners of a brick wall, where every square but the whole board cuts.
#[test]
fn the_last_far_apart_pairs_are_finished_cheaply() {
    let brick = |x: u32, y: u32| match y % 4 {
        1 | 2 if x == 0 || x == 23 => 1000 + y / 4 * 24 + x,
        1 | 2 => y * 24 + x.div_ceil(2),
        _ => y * 24 + x / 2,
    };
    let mut rows: Vec<Vec<u32>> = (0..24).map(|y| (0..24).map(|x| brick(x, y)).collect()).collect();
    (rows[0][0], rows[23][23]) = (rows[23][23], rows[0][0]);
    let board = Board::from_rows(&rows).unwrap();
    assert_eq!(board.pairs(), 286);
    assert!(solve(&board, &options(Method::Auto, 16)).moves.len() < 80);
}

#[test]
fn short_scrambles_are_undone_whichever_way_they_turned() {
    for turn in [Turn::Counterclockwise, Turn::Clockwise] {
        let (board, known) = scrambled(20, 6, turn, 4).unwrap();
        assert!(solve(&board, &options(Method::Auto, 100)).moves.len() <= known.len());
    }
}

#[test]
fn simple_keeps_to_its_limits_and_returns_its_best() {
    let board = shuffled(12, 1).unwrap();
    let options = Options { depth: Some(10), nlimit: Some(3), ..options(Method::Simple, 20) };
    let outcome = solve(&board, &options);
    assert_eq!((outcome.status, outcome.moves.len()), (Status::Exhausted, 10));
    assert!(after(&board, &outcome.moves).pairs() >= board.pairs() + 10);
    let small =
        solve(&shuffled(4, 1).unwrap(), &Options { method: Method::Simple, ..Options::default() });
    assert_eq!((small.status, small.optimal), (Status::Solved, None));
}

#[test]
fn too_low_a_depth_gives_the_best_start_and_no_claim() {
    let options = Options { depth: Some(15), ..options(Method::Auto, 4) };
    let outcome = solve(&shuffled(12, 1).unwrap(), &options);
    assert_eq!(outcome.status, Status::Exhausted);
    assert!((1..=15).contains(&outcome.moves.len()));
}

#[test]
fn at_any_depth_auto_makes_as_many_pairs_as_simple() {
    let shuffles = [(4, 2), (6, 1), (6, 5), (8, 3), (12, 8), (12, 30), (20, 12)];
    let shuffles = shuffles.map(|(size, depth)| (shuffled(size, 3).unwrap(), depth));
    let scramble = (scrambled(12, 9, Turn::Clockwise, 3).unwrap().0, 4);
    for (board, depth) in shuffles.into_iter().chain([scramble]) {
        let [simple, auto] = [Method::Simple, Method::Auto].map(|method| {
            let ops = solve(&board, &Options { depth: Some(depth), ..options(method, 50) }).moves;
            assert!(ops.len() <= depth);
            after(&board, &ops).pairs()
        });
        assert!(auto >= simple, "size {}, depth {depth}: {auto} < {simple}", board.size());
    }
}

#[test]
fn there_is_a_complete_answer_with_no_time_or_no_memory() {
    let board = shuffled(24, 1).unwrap();
    let no_time = Options { time: Some(Duration::ZERO), ..Options::default() };
    for options in [no_time, Options { memory: Some(1000), ..Options::default() }] {
        assert_eq!(solve(&board, &options).status, Status::Solved);
    }
}

#[test]
fn each_answer_that_is_reported_is_shorter_than_the_last() {
    let (board, options) = (shuffled(10, 1).unwrap(), options(Method::Auto, 8));
    let lengths = Mutex::new(Vec::new());
    let observer = |find| {
        if let Find::Answer(ops) = find {
            assert!(after(&board, &ops).is_solved());
            lengths.lock().unwrap().push(ops.len());
        }
    };
    let outcome =
        on_one_thread(&options, |budget| solver::solve(&board, &options, budget, &observer));
    let lengths = lengths.into_inner().unwrap();
    assert!(lengths.len() > 1 && lengths.is_sorted_by(|a, b| a > b));
    assert_eq!(lengths.last(), Some(&outcome.moves.len()));
}

#[test]
fn shortening_drops_needless_ops() {
    let board = shuffled(12, 1).unwrap();
    let good = solve(&board, &options(Method::Auto, 32)).moves;
    let mut padded = good.clone();
    padded.splice(20..20, [Op::new(1, 2, 5), Op::new(1, 2, 5).inverse()]);
    padded.push(Op::new(0, 0, 12));
    let narrow = options(Method::Auto, 1);
    let outcome =
        on_one_thread(&narrow, |budget| solver::shorten(&board, &padded, &narrow, budget, &|_| {}));
    assert!(after(&board, &outcome.moves).is_solved() && outcome.moves.len() <= good.len());
}
