//! The packed board and its features, against plain counts.

use std::collections::BTreeSet;

use super::{Losses, after, all_ops};
use crate::rotation::generate::{scrambled, shuffled};
use crate::rotation::solver::board::{PackedBoard, PackedOp, Unpaired, distance, link};
use crate::rotation::solver::eval::{
    BORDER_SCALE, Evaluator, Feature, Features, Lister, LossLimits, Model, Weights, policy_at,
};
use crate::rotation::solver::simd::{Instructions, Kernel, Vector};
use crate::rotation::{Board, Op, Turn};

#[test]
fn packed_boards_and_their_op_costs_follow_the_plain_rules() {
    for (size, count) in [(4, 3), (6, 2), (10, 8), (12, 60), (24, 25)] {
        let (board, _) = scrambled(size, count, Turn::Clockwise, 3).unwrap();
        let packed = PackedBoard::new(&board);
        let evaluator = Instructions::Fastest.run(Losses(&packed));
        for op in all_ops(size).filter(|op| op.n < size) {
            let (plain, op) = (after(&board, &[op]), PackedOp::pack(op));
            let (turned, direct) =
                (packed.after(op, Instructions::Fastest), PackedBoard::new(&plain));
            assert_eq!(turned.pairs(), direct.pairs(), "{op:?}");
            assert_eq!(turned.couples_hash(), direct.couples_hash(), "{op:?}");
            assert_eq!(
                board.pairs() as i64 - plain.pairs() as i64,
                i64::from(packed.pairs().cuts(op)) - i64::from(evaluator.costs.joined(op))
            );
        }
    }
}

struct Description<'a>(&'a PackedBoard);

impl Kernel for Description<'_> {
    type Output = Features;

    fn run<V: Vector>(self) -> Features {
        Evaluator::new(self.0.size(), 24).features::<V>(self.0, PackedOp::NONE)
    }
}

fn features(board: &PackedBoard) -> Features {
    Instructions::Fastest.run(Description(board))
}

#[test]
fn each_link_points_at_an_equal_value() {
    for (size, count) in [(4, 2), (10, 8), (24, 25)] {
        let (board, _) = scrambled(size, count, Turn::Clockwise, 3).unwrap();
        let mut expected = [[0; 32]; 24];
        for [a, b] in board.couples() {
            for ((x, y), partner) in [(a, b), (b, a)] {
                let step = (partner.0 as i32 - x as i32, partner.1 as i32 - y as i32);
                expected[y][x] = match step {
                    (-1, 0) => link::LEFT,
                    (0, -1) => link::UP,
                    (1, 0) => link::RIGHT,
                    (0, 1) => link::DOWN,
                    _ => link::LOOSE,
                };
            }
        }
        assert_eq!(PackedBoard::new(&board).links(), expected);
    }
}

struct Paired(Unpaired);

impl Kernel for Paired {
    type Output = (usize, PackedBoard);

    fn run<V: Vector>(self) -> Self::Output {
        (self.0.unmade::<V>(), self.0.paired::<V>())
    }
}

#[test]
fn an_unpaired_board_follows_the_plain_rules() {
    for size in [4, 10, 24] {
        let (board, ops) = scrambled(size, 20, Turn::Counterclockwise, 3).unwrap();
        let packed: Vec<_> = ops[..15].iter().copied().map(PackedOp::pack).collect();
        let played = Unpaired::new(&board).after(&packed, Instructions::Fastest);
        let (unmade, paired) = Instructions::Fastest.run(Paired(played));
        let expected = PackedBoard::new(&after(&board, &ops[..15]));
        assert_eq!((unmade, paired.hash()), (expected.unmade(), expected.hash()));
    }
}

fn gain(board: &Board, op: Op) -> i8 {
    (after(board, &[op]).pairs() as i32 - board.pairs() as i32) as i8
}

struct Listing<'a>(&'a PackedBoard, PackedOp, &'a LossLimits);

impl Kernel for Listing<'_> {
    type Output = Vec<PackedOp>;

    fn run<V: Vector>(self) -> Vec<PackedOp> {
        let Self(board, previous, limits) = self;
        let (mut evaluator, mut listed) = (Evaluator::new(board.size(), 24), Vec::new());
        evaluator.find_costs::<V>(board, previous);
        let (cells, costs) = (&board.cells::<V>(), &evaluator.costs);
        Lister { board, cells, costs, previous }.list::<V>(limits, &mut listed);
        listed
    }
}

#[test]
fn each_op_that_moves_a_loose_cell_within_the_limits_is_listed_once() {
    let by_side = |shift: usize| std::array::from_fn(|side| ((side + shift) % 5) as i8 - 2);
    let mixed =
        [1, 3].map(|shift| LossLimits { elsewhere: by_side(0), follow_ups: by_side(shift) });
    let all_limits: Vec<_> = [-1, 0, 2].map(LossLimits::all).into_iter().chain(mixed).collect();
    for (size, count) in [(6, 2), (12, 9), (24, 40)] {
        let (board, _) = scrambled(size, count, Turn::Counterclockwise, 3).unwrap();
        let (packed, previous) = (PackedBoard::new(&board), PackedOp::new(size / 2, 1, size / 3));
        let loose: Vec<_> =
            board.couples().into_iter().filter(|&[a, b]| distance(a, b) > 1).collect();
        let moves_loose =
            |op: &Op| op.n < size && loose.as_flattened().iter().any(|&it| op.contains(it));
        let movers = all_ops(size).filter(moves_loose);
        let losses: Vec<_> = movers.map(|op| (PackedOp::pack(op), -gain(&board, op))).collect();
        for limits in &all_limits {
            let allowed = losses.iter().filter(|&&(op, loss)| {
                let limits =
                    if op.overlaps(previous) { limits.follow_ups } else { limits.elsewhere };
                loss <= limits[usize::from(op.n)]
            });
            let mut listed = Instructions::Fastest.run(Listing(&packed, previous, limits));
            listed.sort();
            assert!(!listed.is_empty());
            assert_eq!(listed, allowed.map(|&(op, _)| op).collect::<Vec<_>>());
        }
    }
}

/// The edges between two loose cells, each as its two cells.
fn contacts(board: &PackedBoard) -> Vec<[(usize, usize); 2]> {
    let links = board.links();
    let cells = (0..board.size()).flat_map(|y| (0..board.size()).map(move |x| (x, y)));
    let edges = cells.flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
    edges
        .filter(|edge| edge.iter().all(|&(x, y)| y < board.size() && links[y][x] == link::LOOSE))
        .collect()
}

#[test]
fn board_features_match_plain_counts() {
    for (size, count) in [(6, 3), (10, 10), (16, 20), (24, 50)] {
        let (plain, _) = scrambled(size, count, Turn::Clockwise, 5).unwrap();
        let board = PackedBoard::new(&plain);
        let ops = all_ops(size).filter(|op| op.n < size).map(PackedOp::pack);
        let clean: Vec<PackedOp> = ops.filter(|&op| board.pairs().cuts(op) == 0).collect();

        let features = features(&board);
        let perimeter = 8 * board.unmade() - 2 * contacts(&board).len();
        assert_eq!(features[Feature::Perimeter], perimeter as f32);
        let is_on_edge = |&(x, y): &(usize, usize)| x.min(y) == 0 || x.max(y) == size - 1;
        let along_edge =
            contacts(&board).iter().filter(|contact| contact.iter().all(is_on_edge)).count();
        assert_eq!(features[Feature::EdgeContacts], along_edge as f32);
        let joinable = (0..board.unmade()).filter(|&index| {
            all_ops(size).any(|op| {
                let [ax, ay, bx, by] = PackedOp::pack(op).carry(board.couple(index));
                ax.abs_diff(bx) + ay.abs_diff(by) == 1
            })
        });
        assert_eq!(features[Feature::Joinable], joinable.count() as f32);
        let sides: f32 = clean.iter().map(|op| f32::from(op.n)).sum();
        assert_eq!(features[Feature::CleanSides], (sides + 20.0).ln());
        let threes = clean.iter().filter(|op| op.n == 3).count();
        let gains = all_ops(size).map(|op| gain(&plain, op));
        let second_pairs: i8 = gains.map(|gain| (gain - 1).max(0)).sum();
        assert_eq!(features[Feature::Gain2], (f32::from(second_pairs) + 0.5).sqrt());
        assert_eq!(features[Feature::Clean3], (threes as f32 + 0.5).sqrt());
    }
}

/// An op that cuts some pairs gains with each couple that it joins after that many.
#[test]
fn a_couple_that_two_ops_join_at_a_gain_counts_once() {
    let mut twice = 0;
    for (size, seed) in [6, 10, 16].into_iter().flat_map(|size| (0..8).map(move |it| (size, it))) {
        let board = PackedBoard::new(&shuffled(size, seed).unwrap());
        let gaining = PackedOp::all(size, size - 1).flat_map(|op| {
            let board = &board;
            let joined = (0..board.unmade()).filter(move |&index| {
                let [ax, ay, bx, by] = op.carry(board.couple(index));
                ax.abs_diff(bx) + ay.abs_diff(by) == 1
            });
            joined.skip(board.pairs().cuts(op).into())
        });
        let (gaining, features): (Vec<_>, _) = (gaining.collect(), features(&board));
        let couples = BTreeSet::from_iter(&gaining).len();
        assert_eq!(features[Feature::Gain1], (gaining.len() as f32 + 0.5).sqrt());
        assert_eq!(features[Feature::JoinableAtGain], (couples as f32 + 0.5).sqrt());
        twice += gaining.len() - couples;
    }
    assert!(twice > 100);
}

/// Four cells in reading order, turned and mirrored in all eight ways.
fn views(mut window: [u8; 4]) -> Vec<[u8; 4]> {
    use link::{DOWN, LEFT, LOOSE, RIGHT, UP};
    let turn = |link: u8| [UP, RIGHT, DOWN, LEFT, LOOSE][usize::from(link - LEFT)];
    let mirror = |link: u8| [RIGHT, UP, LEFT, DOWN, LOOSE][usize::from(link - LEFT)];
    let mut views = Vec::new();
    for _ in 0..4 {
        let [a, b, c, d] = window;
        views.extend([window, [b, a, d, c].map(mirror)]);
        window = [c, a, d, b].map(turn);
    }
    views
}

#[test]
fn each_pattern_is_counted_however_it_lies() {
    use link::{DOWN, LEFT, LOOSE, RIGHT, UP};
    for (feature, picture) in [
        (Feature::Tees, [LEFT, DOWN, LEFT, UP]),
        (Feature::Hooks, [LEFT, DOWN, LOOSE, UP]),
        (Feature::Notches, [LEFT, RIGHT, LEFT, LOOSE]),
        (Feature::Elbows, [LEFT, UP, LOOSE, LOOSE]),
    ] {
        let (views, mut total) = (views(picture), 0);
        for (size, count) in [(6, 3), (10, 10), (16, 20), (24, 15), (24, 50)] {
            let board = PackedBoard::new(&scrambled(size, count, Turn::Clockwise, 5).unwrap().0);
            let links = board.links();
            let windows = links[..size].windows(2).flat_map(|rows| {
                (1..size).map(|x| [rows[0][x - 1], rows[0][x], rows[1][x - 1], rows[1][x]])
            });
            let expected = windows.filter(|window| views.contains(window)).count();
            assert_eq!(features(&board)[feature], expected as f32, "{feature:?}, size {size}");
            total += expected;
        }
        assert!(total > 8, "the boards hold too few {feature:?}");
    }
}

/// A fit can run away in a phase that few layers fall into.
#[test]
fn every_embedded_policy_is_within_bounds() {
    for size in (8..=24).step_by(4) {
        for Weights { policy, .. } in Model::embedded(size).0 {
            assert!((0.2..1.5).contains(&policy[policy_at::PARENT_SCORE]), "size {size}");
            let borders = &policy[policy_at::BORDER..policy_at::DISTANCE_GAIN];
            assert!(
                borders.iter().all(|weight| weight.abs() * BORDER_SCALE < 127.0),
                "size {size}"
            );
        }
    }
}
