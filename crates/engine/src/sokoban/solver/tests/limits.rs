//! Whenever and however a budget runs out, each verdict holds against the reference search.

use super::shortest::{counts, least};
use super::*;
use crate::Kind;
use crate::search::fault::{Fault, TIME_LIMIT};

/// Small levels, unsolvable ones among them, and some that take a proof through all its phases.
fn levels() -> Vec<Level> {
    let mut random = Random::seed_from_u64(9);
    let larger = std::iter::repeat_with(|| scrambled_level(&mut random, 6, 5, 3).0);
    let is_long = |level: &Level| least(level, Metric::Pushes).unwrap().0 >= 9;
    small_levels(8).map(|(level, _)| level).chain(larger.filter(is_long).take(3)).collect()
}

#[test]
fn no_verdict_is_false_at_whichever_check_the_budget_runs_out() {
    let shortening =
        |metric| Options { optimize: true, metric: Some(metric), ..with(Method::Auto) };
    let mut variants: Vec<_> = Kind::Sokoban.methods().iter().copied().map(with).collect();
    variants.extend([Metric::Pushes, Metric::Moves].map(shortening));
    variants.push(Options { threads: NonZeroUsize::new(2), ..with(Method::OptimalMoves) });
    let mut stopped_with_solution = 0;
    for level in levels() {
        let minima = [Metric::Pushes, Metric::Moves].map(|metric| least(&level, metric));
        let minimum = |metric| minima[usize::from(metric == Metric::Moves)].map(|counts| counts.0);
        for options in &variants {
            let options = Options { time: Some(TIME_LIMIT), ..options.clone() };
            Fault::try_all(|fault, monitor| {
                let outcome = run(&level, &options, monitor);
                let case = format!("{fault:?} {outcome:?} {:?}", level.rows(level.start()));
                match outcome.status {
                    Status::Solved => {}
                    Status::Unsolvable => assert_eq!(minima, [None; 2], "{case}"),
                    status => {
                        assert_eq!(
                            (status, outcome.optimal),
                            (Status::from(fault.stop()), None),
                            "{case}"
                        )
                    }
                }
                if let Some(metric) = outcome.optimal {
                    let cost = counts(&level, &outcome.moves, metric).0;
                    assert_eq!(Some(cost), minimum(metric), "{case}");
                }
                let is_stopped_proof =
                    options.method.is_proof() && outcome.status == Status::from(fault.stop());
                assert_eq!(outcome.lower_bound.is_some(), is_stopped_proof, "{case}");
                if is_stopped_proof {
                    let is_moves = options.method == Method::OptimalMoves;
                    let minimum = minimum(if is_moves { Metric::Moves } else { Metric::Pushes });
                    assert!(minimum.is_none() || outcome.lower_bound <= minimum, "{case}");
                    stopped_with_solution += usize::from(!outcome.moves.is_empty());
                }
            });
        }
    }
    assert!(stopped_with_solution > 100, "{stopped_with_solution}");
}

#[test]
fn more_memory_never_does_worse() {
    let mut random = Random::seed_from_u64(4);
    let levels = std::iter::repeat_with(|| scrambled_level(&mut random, 7, 6, 4).0);
    for level in levels.filter(|level| !level.is_solved(level.start())).take(6) {
        for &method in Kind::Sokoban.methods() {
            let limits = std::iter::successors(Some(3000), |limit| Some(limit + limit / 5));
            let is_solved = |memory| {
                let options = Options { memory: Some(memory), ..with(method) };
                run(&level, &options, &Monitor::new()).status == Status::Solved
            };
            let results: Vec<bool> = limits.take(40).map(is_solved).collect();
            let case = format!("{method} {results:?} {:?}", level.rows(level.start()));
            assert!(results.is_sorted() && results.first() != results.last(), "{case}");
        }
    }
}
