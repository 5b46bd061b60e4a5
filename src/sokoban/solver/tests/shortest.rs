//! The optimal methods and the shortener, against the plain search.

use super::super::bits::Words;
use super::super::optimal::astar::AStar;
use super::super::optimal::meeting::{Meeting, Progress};
use super::super::shorten::{Effort, Request};
use super::super::{grid::Way, shorten_as};
use super::*;
use crate::sokoban::Step;

/// The count that `metric` names, and then the other.
fn counts(level: &Level, moves: &[Direction], metric: Metric) -> (usize, usize) {
    let mut position = level.start().clone();
    let is_push = |&&step: &&Direction| level.apply(&mut position, step) == Ok(Step::Push);
    let pushes = moves.iter().filter(is_push).count();
    if metric == Metric::Moves { (moves.len(), pushes) } else { (pushes, moves.len()) }
}

fn least(level: &Level, metric: Metric) -> Option<(usize, usize)> {
    let moves = reference::shortest(level, level.start(), metric, unlimited(&Monitor::new()));
    moves.unwrap().map(|moves| counts(level, &moves, metric))
}

#[test]
fn both_optimal_methods_agree_with_a_plain_search() {
    let mut unsolvable = 0;
    for (level, is_solvable) in small_levels(100) {
        unsolvable += usize::from(!is_solvable);
        for (method, metric) in
            [(Method::OptimalPushes, Metric::Pushes), (Method::OptimalMoves, Metric::Moves)]
        {
            let outcome = run(&level, &with(method), &Monitor::new());
            assert_eq!(
                outcome.status,
                if is_solvable { Status::Solved } else { Status::Unsolvable }
            );
            let proved = outcome.optimal.map(|metric| counts(&level, &outcome.moves, metric).0);
            assert_eq!(proved, least(&level, metric).map(|counts| counts.0));
        }
    }
    assert!((10..90).contains(&unsolvable));
}

fn proved_alone<W: Words>(level: &Level, way: Way, metric: Metric) -> Option<usize> {
    let (grid, monitor) = (Grid::trimmed(level, level.start()), Monitor::new());
    let commons = Commons::new(Arc::new(Board::<W>::new(grid.clone())), 1 << 20);
    let budget = unlimited(&monitor);
    let mut search = AStar::new(&commons, way, metric, budget).unwrap();
    search.sharpen(budget).unwrap();
    assert_eq!(search.advance(usize::MAX, u32::MAX, budget), Ok(true));
    let moves = route::moves_as_given(&grid, &search.solution()?).unwrap();
    assert!(solves(level, &moves));
    assert_eq!(search.lower_bound() as usize, counts(level, &moves, metric).0);
    Some(search.lower_bound() as usize)
}

#[test]
fn each_search_alone_finds_the_minimum_with_conflicts_counted() {
    for (level, _) in small_levels(150) {
        for metric in [Metric::Pushes, Metric::Moves] {
            let least = least(&level, metric).map(|counts| counts.0);
            let rows = level.rows(level.start()).join("\n");
            assert_eq!(proved_alone::<[u64; 4]>(&level, Way::Push, metric), least, "\n{rows}");
            assert_eq!(proved_alone::<Box<[u64]>>(&level, Way::Pull, metric), least, "\n{rows}");
        }
    }
}

#[test]
fn meeting_in_the_middle_finds_the_fewest_moves() {
    for (level, _) in small_levels(150) {
        let (board, monitor) =
            (Board::<[u64; 4]>::new(Grid::trimmed(&level, level.start())), Monitor::new());
        let budget = unlimited(&monitor);
        let found = match Meeting::new(&board, budget).advance(usize::MAX, budget).unwrap() {
            Progress::Solved(moves) => Some(moves),
            _ => None,
        };
        assert!(found.as_ref().is_none_or(|moves| solves(&level, moves)));
        assert_eq!(
            found.map(|moves| moves.len()),
            least(&level, Metric::Moves).map(|counts| counts.0)
        );
    }
}

/// Solvable levels, each with a solution that wanders about.
fn clumsy_solutions(
    count: usize,
    side: usize,
    boxes: usize,
) -> impl Iterator<Item = (Level, Vec<Direction>)> {
    let mut random = Random::seed_from_u64(3);
    (0..count).map(move |_| {
        let (level, path) = scrambled_level(&mut random, side, side, boxes);
        let step = |two: &[Position]| {
            Direction::ALL.into_iter().find(|&way| two[0].player().step(way) == two[1].player())
        };
        (level, path.windows(2).filter_map(step).collect())
    })
}

fn shortened(
    level: &Level,
    moves: &[Direction],
    metric: Metric,
    effort: Effort,
) -> Outcome<Direction> {
    let announce = |better: &[Direction]| assert!(solves(level, better));
    let request = Request { metric, effort, seed: 1, announce: &announce };
    let outcome = shorten_as(level, level.start(), moves, &request, unlimited(&Monitor::new()));
    assert!(solves(level, &outcome.moves));
    outcome
}

#[test]
fn shortening_small_levels_reaches_and_proves_the_best_by_both_counts() {
    for (level, moves) in clumsy_solutions(30, 5, 3) {
        for metric in [Metric::Pushes, Metric::Moves] {
            let outcome = shortened(&level, &moves, metric, Effort::Utmost);
            assert_eq!(outcome.optimal, Some(metric));
            assert_eq!(Some(counts(&level, &outcome.moves, metric)), least(&level, metric));
        }
    }
}

#[test]
fn brief_shortening_is_never_worse_and_mostly_much_better() {
    let (mut before, mut after) = (0, 0);
    for (level, moves) in clumsy_solutions(20, 8, 7) {
        for (metric, states) in [(Metric::Pushes, 0), (Metric::Pushes, 8000), (Metric::Moves, 8000)]
        {
            let outcome = shortened(&level, &moves, metric, Effort::Brief(states));
            assert!(counts(&level, &outcome.moves, metric) <= counts(&level, &moves, metric));
            (before, after) = (before + moves.len(), after + outcome.moves.len());
        }
    }
    assert!(after < before / 2);
}

#[test]
fn a_shortening_that_is_stopped_returns_a_solution() {
    let (level, moves) = clumsy_solutions(1, 8, 7).next().unwrap();
    let monitor = Monitor::new();
    monitor.cancel();
    let request =
        Request { metric: Metric::Pushes, effort: Effort::Utmost, seed: 0, announce: &|_| {} };
    let outcome = shorten_as(&level, level.start(), &moves, &request, unlimited(&monitor));
    assert_eq!((outcome.status, outcome.optimal), (Status::Solved, None));
    assert!(solves(&level, &outcome.moves) && outcome.moves.len() <= moves.len());
}
