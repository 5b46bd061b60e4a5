//! The optimal methods and the shortener, against the plain search.

use super::*;
use crate::sokoban::metrics::SecondaryMetrics;
use crate::sokoban::solver::board::{Board, Grid, Way, Words};
use crate::sokoban::solver::optimal::astar::AStar;
use crate::sokoban::solver::optimal::bidirectional::BidirectionalMoves;
use crate::sokoban::solver::optimal::search::{ProofEnd, ProofSearch};
use crate::sokoban::solver::optimize::Effort;
use crate::sokoban::solver::{Given, Solver};
use crate::sokoban::{Step, lurd};

/// The count that `metric` names, and then the other.
pub(super) fn counts(level: &Level, moves: &[Direction], metric: Metric) -> (usize, usize) {
    let mut position = level.start().clone();
    let is_push = |&&step: &&Direction| level.apply(&mut position, step) == Ok(Step::Push);
    let pushes = moves.iter().filter(is_push).count();
    if metric == Metric::Moves { (moves.len(), pushes) } else { (pushes, moves.len()) }
}

pub(super) fn least(level: &Level, metric: Metric) -> Option<(usize, usize)> {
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

/// The cost that one A* search proves least, when told of `ceiling` after `head_start` states.
fn proved_alone<W: Words>(
    level: &Level,
    (way, metric): (Way, Metric),
    head_start: usize,
    ceiling: u32,
) -> Option<usize> {
    let board = Arc::new(Board::<W>::new(Grid::trimmed(level, level.start())));
    let monitor = Monitor::new();
    let budget = unlimited(&monitor);
    let mut search = AStar::new(&board, way, metric, budget).unwrap();
    search.strengthen(budget).unwrap();
    search.advance(head_start, u32::MAX, budget).ok();
    let cost = match search.advance(usize::MAX, ceiling, budget).unwrap_err() {
        ProofEnd::Solved(moves) => {
            assert!(solves(level, &moves));
            counts(level, &moves, metric).0
        }
        _ => Some(ceiling).filter(|&ceiling| ceiling != u32::MAX)? as usize,
    };
    assert_eq!(search.lower_bound() as usize, cost);
    Some(cost)
}

#[test]
fn each_search_alone_finds_the_minimum_with_conflicts_counted() {
    for (level, _) in small_levels(150) {
        for metric in [Metric::Pushes, Metric::Moves] {
            let least = least(&level, metric).map(|counts| counts.0);
            let pushed = proved_alone::<[u64; 4]>(&level, (Way::Push, metric), 0, u32::MAX);
            let pulled = proved_alone::<Box<[u64]>>(&level, (Way::Pull, metric), 0, u32::MAX);
            assert_eq!([pushed, pulled], [least; 2], "{:?}", level.rows(level.start()));
        }
    }
}

#[test]
fn a_search_on_many_threads_proves_what_it_does_on_one() {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let (pools, mut random) = ([pool(1), pool(6)], Random::seed_from_u64(9));
    let larger = (0..12).map(|_| scrambled_level(&mut random, 6, 5, 4).0);
    let larger = larger.filter(|level| !level.is_solved(level.start()));
    for level in small_levels(40).map(|(level, _)| level).chain(larger) {
        for way in [Way::Push, Way::Pull] {
            for metric in [Metric::Pushes, Metric::Moves] {
                let prove = || proved_alone::<[u64; 2]>(&level, (way, metric), 0, u32::MAX);
                let [one, many] = pools.each_ref().map(|pool| pool.install(prove));
                assert_eq!(one, many, "{way:?} {metric:?} {:?}", level.rows(level.start()));
            }
        }
    }
}

/// The walk back to the player's square can carry a pulling search's arrival past the ceiling.
#[test]
fn a_search_that_is_told_the_minimum_proves_nothing_longer() {
    let mut random = Random::seed_from_u64(5);
    // Where the best solution begins with a push, the ceiling cuts it off and leaves longer ones.
    let levels = (0..40).flat_map(|round| {
        let (level, path) = scrambled_level(&mut random, 6, 5, 2 + round % 2);
        let before_pushes = path.windows(2).filter(|two| two[0].boxes() != two[1].boxes());
        Vec::from_iter(before_pushes.map(|two| Level::from_rows(&level.rows(&two[0])).unwrap()))
    });
    for level in levels.filter(|level| !level.is_solved(level.start())) {
        let least = least(&level, Metric::Moves).unwrap().0;
        for head_start in [0, 5, 25] {
            let search = (Way::Pull, Metric::Moves);
            let proved = proved_alone::<[u64; 2]>(&level, search, head_start, least as u32);
            assert_eq!(proved, Some(least), "{:?}", level.rows(level.start()));
        }
    }
}

#[test]
fn meeting_in_the_middle_finds_the_fewest_moves() {
    for (level, _) in small_levels(150) {
        let (board, monitor) =
            (Board::<[u64; 4]>::new(Grid::trimmed(&level, level.start())), Monitor::new());
        let budget = unlimited(&monitor);
        let found = match BidirectionalMoves::new(&board, budget)
            .unwrap()
            .advance(usize::MAX, u32::MAX, budget)
            .unwrap_err()
        {
            ProofEnd::Solved(moves) => Some(moves),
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
    monitor: &Monitor,
) -> Outcome<Direction> {
    let observer = |find| assert!(matches!(find, Find::Answer(better) if solves(level, &better)));
    let (start, budget) = (level.start(), unlimited(monitor));
    let outcome = Solver { level, start, seed: 1, budget, observer: &observer }.shorten(
        moves.into(),
        metric,
        effort,
    );
    assert!(solves(level, &outcome.moves));
    outcome
}

#[test]
fn shortening_small_levels_reaches_and_proves_the_best_by_both_counts() {
    for (level, moves) in clumsy_solutions(30, 5, 3) {
        for metric in [Metric::Pushes, Metric::Moves] {
            let outcome = shortened(&level, &moves, metric, Effort::Utmost, &Monitor::new());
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
            let outcome = shortened(&level, &moves, metric, Effort::Brief(states), &Monitor::new());
            assert!(counts(&level, &outcome.moves, metric) <= counts(&level, &moves, metric));
            (before, after) = (before + moves.len(), after + outcome.moves.len());
        }
    }
    assert!(after < before / 2);
}

#[test]
fn shortening_by_box_lines_finds_fewer_and_claims_no_proof() {
    let level: Level =
        "########\n# # ####\n#      #\n#  #   #\n#    $ #\n# .  @##\n########".parse().unwrap();
    let lines = |moves: &[Direction]| SecondaryMetrics::of(&level, moves).box_lines;
    let direct = run(&level, &with(Method::OptimalPushes), &Monitor::new()).moves;
    let outcome = shortened(&level, &direct, Metric::BoxLines, Effort::Utmost, &Monitor::new());
    assert_eq!((lines(&direct), lines(&outcome.moves), outcome.optimal), (3, 2, None));
}

#[test]
fn the_best_parts_of_several_solutions_are_joined() {
    let level = Level::from_rows(&[
        "############",
        "#          #",
        "#@$ .  $ . #",
        "#          #",
        "#          #",
        "############",
    ])
    .unwrap();
    // Each takes one box straight to its goal, and the other by way of the row below.
    let [first, second] = ["urDldRRdrUrruRR", "RRurrrrDldRRdrU"].map(|it| lurd::read(it).unwrap());
    assert!(solves(&level, &first) && solves(&level, &second));
    let pushes = |others: &[Vec<Direction>]| {
        let (monitor, given) = (Monitor::new(), Given { moves: &first, kept: 0, others });
        let (start, budget) = (level.start(), unlimited(&monitor));
        let solver = Solver { level: &level, start, seed: 1, budget, observer: &|_| {} };
        let joined = solver.shorten(given, Metric::Pushes, Effort::Brief(0)).moves;
        counts(&level, &joined, Metric::Pushes).0
    };
    assert_eq!([pushes(&[]), pushes(&[second])], [6, 4]);
}

#[test]
fn a_shortening_that_is_stopped_returns_a_solution() {
    let (level, moves) = clumsy_solutions(1, 8, 7).next().unwrap();
    let monitor = Monitor::new();
    monitor.cancel();
    let outcome = shortened(&level, &moves, Metric::Pushes, Effort::Utmost, &monitor);
    assert_eq!((outcome.status, outcome.optimal), (Status::Solved, None));
    assert!(solves(&level, &outcome.moves) && outcome.moves.len() <= moves.len());
}
