use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::beam::{Beam, Setup};
use super::couples::Spin;
use super::features::{Feature, Features};
use super::model::Model;
use super::packed::{Packed, link};
use super::survey::Survey;
use super::traits::{Preview, Traits};
use super::vector::{Instructions, Kernel, Vector};
use crate::options::{Method, Metric, Options};
use crate::outcome::{Find, Outcome, Status};
use crate::rotation::generate::{scrambled, shuffled};
use crate::rotation::{Board, Op, Turn};
use crate::search::fault::{Fault, TIME_LIMIT};
use crate::search::{Budget, Monitor};

pub(super) fn options(method: Method, width: usize) -> Options {
    Options { method, width: NonZeroUsize::new(width), ..Options::default() }
}

fn on_one_thread<T: Send>(options: &Options, work: impl FnOnce(Budget<'_>) -> T + Send) -> T {
    let monitor = Monitor::new();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    pool.install(|| work(options.budget(Duration::MAX, &monitor)))
}

pub(super) fn after(board: &Board, ops: &[Op]) -> Board {
    let mut board = board.clone();
    ops.iter().for_each(|&op| board.apply(op).unwrap());
    board
}

/// Solves, and holds the outcome against the plain rules.
pub(super) fn solve(board: &Board, options: &Options) -> Outcome<Op> {
    let outcome = on_one_thread(options, |budget| super::solve(board, options, budget, &|_| {}));
    assert!(outcome.status != Status::Solved || after(board, &outcome.moves).is_solved());
    assert!(outcome.moves.iter().all(|op| op.n <= options.nlimit.unwrap_or(24)));
    outcome
}

pub(super) fn all_ops(size: usize) -> impl Iterator<Item = Op> {
    (2..=size).flat_map(move |n| {
        (0..=size - n).flat_map(move |y| (0..=size - n).map(move |x| Op::new(x, y, n)))
    })
}

pub(super) struct Losses<'a>(pub &'a Packed);

impl Kernel for Losses<'_> {
    type Output = Box<Survey>;

    fn run<V: Vector>(self) -> Box<Survey> {
        let mut survey = Survey::new(self.0.size(), 24);
        survey.scan::<V>(self.0, Spin::NONE);
        survey
    }
}

#[test]
fn packed_boards_and_their_surveys_follow_the_plain_rules() {
    for (size, count) in [(4, 3), (6, 2), (10, 8), (12, 60), (24, 25)] {
        let (board, _) = scrambled(size, count, Turn::Clockwise, 3).unwrap();
        let packed = Packed::new(&board);
        let survey = Instructions::Fastest.run(Losses(&packed));
        for op in all_ops(size).filter(|op| op.n < size) {
            let (plain, spin) = (after(&board, &[op]), Spin::of(op));
            let (turned, fresh) = (packed.after(spin, Instructions::Fastest), Packed::new(&plain));
            assert_eq!(turned.links(), fresh.links(), "{op:?}");
            assert_eq!(turned.couples_hash(), fresh.couples_hash(), "{op:?}");
            assert_eq!(board.pairs() as i64 - plain.pairs() as i64, i64::from(survey.loss(spin)));
        }
    }
}

struct Description<'a>(&'a Packed, Spin);

impl Kernel for Description<'_> {
    type Output = (Features, Traits);

    fn run<V: Vector>(self) -> Self::Output {
        let mut survey = Survey::new(self.0.size(), 24);
        let features = survey.scan::<V>(self.0, Spin::NONE);
        (features, Preview::new::<V>(self.0, &survey, Spin::NONE).traits(self.1))
    }
}

pub(super) fn features(board: &Packed) -> Features {
    Instructions::Fastest.run(Description(board, Spin::new(0, 0, 2))).0
}

/// The edges between two loose cells, each as its two cells.
fn seams(board: &Packed) -> Vec<[(usize, usize); 2]> {
    let cells = (0..board.size()).flat_map(|y| (0..board.size()).map(move |x| (x, y)));
    let edges = cells.flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
    edges.filter(|edge| edge.iter().all(|&(x, y)| board.links()[y][x] == link::LOOSE)).collect()
}

#[test]
fn features_and_traits_match_plain_counts() {
    for (size, count) in [(6, 3), (10, 10), (16, 20), (24, 50)] {
        let board = Packed::new(&scrambled(size, count, Turn::Clockwise, 5).unwrap().0);
        let survey = Instructions::Fastest.run(Losses(&board));
        let spins = all_ops(size).filter(|op| op.n < size).map(Spin::of);
        let clean: Vec<Spin> = spins.filter(|&spin| survey.cuts.around(spin) == 0).collect();

        let features = features(&board);
        let perimeter = 8 * board.unmade() - 2 * seams(&board).len();
        assert_eq!(features[Feature::Perimeter], perimeter as f32);
        let is_on_edge = |&(x, y): &(usize, usize)| x.min(y) == 0 || x.max(y) == size - 1;
        let along_edge = seams(&board).iter().filter(|seam| seam.iter().all(is_on_edge)).count();
        assert_eq!(features[Feature::EdgeSeams], along_edge as f32);
        let joinable = (0..board.unmade()).filter(|&index| {
            all_ops(size).any(|op| {
                let [ax, ay, bx, by] = Spin::of(op).carry(board.couple(index));
                ax.abs_diff(bx) + ay.abs_diff(by) == 1
            })
        });
        assert_eq!(features[Feature::Joinable], joinable.count() as f32);
        let sides: f32 = clean.iter().map(|spin| f32::from(spin.n)).sum();
        assert_eq!(features[Feature::Looseness], (sides + 20.0).ln());
        let threes = clean.iter().filter(|spin| spin.n == 3).count();
        assert_eq!(features[Feature::Clean3], (threes as f32 + 0.5).sqrt());

        for &spin in clean.iter().filter(|&&spin| survey.loss(spin) == 0).step_by(3) {
            let (_, [.., after, before, _, _]) =
                Instructions::Fastest.run(Description(&board, spin));
            let is_inside = |(x, y)| spin.overlaps(Spin::new(x, y, 1));
            let on_border = |board: &Packed| {
                seams(board).iter().filter(|&&[a, b]| is_inside(a) != is_inside(b)).count() as i32
            };
            assert_eq!(before, on_border(&board), "{spin:?}");
            assert_eq!(after, on_border(&board.after(spin, Instructions::Fastest)), "{spin:?}");
        }
    }
}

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
fn the_avx2_and_portable_paths_agree() {
    for size in [6, 12, 24] {
        let (start, model) = (Packed::new(&shuffled(size, 2).unwrap()), Model::embedded(size));
        let [fastest, portable] =
            [Instructions::Fastest, Instructions::Portable].map(|instructions| {
                on_one_thread(&Options::default(), |budget| {
                    let setup = Setup {
                        model: &model,
                        instructions,
                        nlimit: size,
                        seed: 1,
                        noise: 0.1,
                        is_daring: true,
                    };
                    let mut beam = Beam::new(&start, setup, budget);
                    let mut scored = Vec::new();
                    while beam.record().0 > 0 && beam.width() > 0 && beam.depth() < 100 {
                        beam.advance(4).unwrap();
                        scored.extend(
                            beam.children().map(|child| (child.hash, child.score.to_bits())),
                        );
                    }
                    scored
                })
            });
        assert!(fastest.len() > 100 && fastest == portable, "size {size}");
    }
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
        on_one_thread(&options, |budget| super::solve(&board, &options, budget, &observer));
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
        on_one_thread(&narrow, |budget| super::shorten(&board, &padded, &narrow, budget, &|_| {}));
    assert!(after(&board, &outcome.moves).is_solved() && outcome.moves.len() <= good.len());
}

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
                let outcome = pool.install(|| super::solve(&board, &options, budget, &|_| {}));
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
