//! Claims of optimality, against breadth-first search.

use std::collections::HashMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{after, all_ops, options, solve};
use crate::options::{Method, Metric, Options};
use crate::outcome::Status;
use crate::rotation::generate::{scrambled, shuffled};
use crate::rotation::{Board, Turn, solver};
use crate::search::fault::{Fault, TIME_LIMIT};

/// The labels renumbered in order of first sight, as one number.
fn pairing(board: &Board) -> u64 {
    let mut seen = Vec::new();
    board.rows().flatten().fold(0, |key, value| {
        if !seen.contains(value) {
            seen.push(*value);
        }
        key << 3 | seen.iter().position(|other| other == value).unwrap() as u64
    })
}

fn board_of(pairing: u64) -> Board {
    let values: Vec<u32> = (0..16).rev().map(|cell| (pairing >> (3 * cell)) as u32 & 7).collect();
    Board::from_rows(&values.chunks(4).collect::<Vec<_>>()).unwrap()
}

/// The boards of size 4 by their fewest ops, found by searching back from the solved ones.
fn boards_by_distance(most: usize) -> Vec<Vec<u64>> {
    let quick = options(Method::Quick, 0);
    // The 36 tilings by pairs all follow from one by turning squares of side 2.
    let first = shuffled(4, 0).unwrap();
    let mut tilings = vec![pairing(&after(&first, &solve(&first, &quick).moves))];
    let mut distances = HashMap::from([(tilings[0], 0)]);
    for index in 0..36 {
        let turned = all_ops(4).map(|op| after(&board_of(tilings[index]), &[op]));
        let solved: Vec<u64> =
            turned.filter(Board::is_solved).map(|board| pairing(&board)).collect();
        tilings.extend(solved.into_iter().filter(|&key| distances.insert(key, 0).is_none()));
    }
    let mut layers = vec![tilings];
    for distance in 1..=most {
        let mut layer = Vec::new();
        for board in layers[distance - 1].iter().map(|&key| board_of(key)) {
            let keys = all_ops(4).map(|op| pairing(&after(&board, &[op.inverse()])));
            layer.extend(keys.filter(|&key| distances.insert(key, distance).is_none()));
        }
        layers.push(layer);
    }
    layers
}

fn check_optimal(layers: &[Vec<u64>], samples: usize) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (distance, layer) in layers.iter().enumerate() {
        for _ in 0..samples {
            let board = board_of(layer[random.random_range(0..layer.len())]);
            let outcome = solve(&board, &options(Method::Optimal, 1));
            assert_eq!((outcome.moves.len(), outcome.optimal), (distance, Some(Metric::Ops)));
        }
    }
}

#[test]
fn optimal_agrees_with_breadth_first_search() {
    check_optimal(&boards_by_distance(4), 25);
}

#[test]
fn no_claim_is_false_at_whichever_check_the_budget_runs_out() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let mut stopped_proofs = 0;
    for (distance, layer) in boards_by_distance(4).iter().enumerate().skip(1) {
        let board = board_of(layer[layer.len() / 2]);
        for (&method, nlimit) in
            crate::Kind::Rotation.methods().iter().flat_map(|m| [(m, 2), (m, 4)])
        {
            let (time, nlimit) = (Some(TIME_LIMIT), Some(nlimit));
            let options = Options { time, nlimit, ..options(method, 8) };
            Fault::try_all(|fault, monitor| {
                let budget = options.budget(TIME_LIMIT, monitor);
                let outcome = pool.install(|| solver::solve(&board, &options, budget, &|_| {}));
                let case = format!("{fault:?} {options:?} {outcome:?}");
                let allowed = [Status::Solved, Status::Exhausted, Status::from(fault.stop())];
                assert!(allowed.contains(&outcome.status), "{case}");
                let is_complete = after(&board, &outcome.moves).is_solved();
                assert!(is_complete || method == Method::Simple, "{case}");
                assert!(outcome.optimal.is_none() || outcome.moves.len() == distance, "{case}");
                assert!(outcome.lower_bound.is_none_or(|bound| bound <= distance), "{case}");
                stopped_proofs += usize::from(outcome.lower_bound.is_some());
            });
        }
    }
    assert!(stopped_proofs > 20, "{stopped_proofs}");
}

#[test]
#[ignore = "searches all 2,027,025 boards of size 4"]
fn optimal_agrees_with_the_exhaustive_search_of_size_4() {
    let layers = boards_by_distance(7);
    assert_eq!(layers.iter().map(Vec::len).sum::<usize>(), 2_027_025);
    let total: usize =
        layers.iter().enumerate().map(|(distance, layer)| distance * layer.len()).sum();
    assert_eq!((total as f64 / 2_027_025.0 * 100.0).round(), 547.0);
    check_optimal(&layers, 200);
}

#[test]
fn auto_stops_with_a_proof_but_claims_none_under_a_limit_on_the_side() {
    let (board, _) = scrambled(16, 2, Turn::Counterclockwise, 1).unwrap();
    assert_eq!(solve(&board, &Options::default()).optimal, Some(Metric::Ops));
    let board = shuffled(4, 3).unwrap();
    assert_eq!(solve(&board, &Options::default()).optimal, Some(Metric::Ops));
    let limited = Options { nlimit: Some(2), ..options(Method::Optimal, 0) };
    assert_eq!(solve(&board, &limited).optimal, None);
}
