//! The packed board and its features, against plain counts.

use super::{Losses, after, all_ops};
use crate::rotation::Turn;
use crate::rotation::generate::scrambled;
use crate::rotation::solver::board::{PackedBoard, PackedOp, link};
use crate::rotation::solver::eval::{
    BORDER_SCALE, Evaluator, Feature, Features, Model, Weights, policy_at,
};
use crate::rotation::solver::simd::{Instructions, Kernel, Vector};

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
            assert_eq!(turned.links(), direct.links(), "{op:?}");
            assert_eq!(turned.couples_hash(), direct.couples_hash(), "{op:?}");
            assert_eq!(
                board.pairs() as i64 - plain.pairs() as i64,
                i64::from(evaluator.costs.loss(op))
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

struct Gaining<'a>(&'a PackedBoard);

impl Kernel for Gaining<'_> {
    type Output = Vec<PackedOp>;

    fn run<V: Vector>(self) -> Vec<PackedOp> {
        let mut evaluator = Evaluator::new(self.0.size(), 24);
        evaluator.mobility::<V>(self.0, PackedOp::NONE);
        evaluator.costs.gaining
    }
}

#[test]
fn each_op_that_gains_a_pair_is_listed_once() {
    for (size, count) in [(6, 2), (12, 30), (24, 200)] {
        let (board, _) = scrambled(size, count, Turn::Counterclockwise, 3).unwrap();
        let gaining = all_ops(size).filter(|&op| after(&board, &[op]).pairs() > board.pairs());
        let mut listed = Instructions::Fastest.run(Gaining(&PackedBoard::new(&board)));
        listed.sort();
        assert!(!listed.is_empty());
        assert_eq!(listed, gaining.map(PackedOp::pack).collect::<Vec<_>>());
    }
}

/// The edges between two loose cells, each as its two cells.
fn contacts(board: &PackedBoard) -> Vec<[(usize, usize); 2]> {
    let cells = (0..board.size()).flat_map(|y| (0..board.size()).map(move |x| (x, y)));
    let edges = cells.flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
    edges.filter(|edge| edge.iter().all(|&(x, y)| board.links()[y][x] == link::LOOSE)).collect()
}

#[test]
fn board_features_match_plain_counts() {
    for (size, count) in [(6, 3), (10, 10), (16, 20), (24, 50)] {
        let board = PackedBoard::new(&scrambled(size, count, Turn::Clockwise, 5).unwrap().0);
        let evaluator = Instructions::Fastest.run(Losses(&board));
        let ops = all_ops(size).filter(|op| op.n < size).map(PackedOp::pack);
        let clean: Vec<PackedOp> = ops.filter(|&op| evaluator.costs.cuts.around(op) == 0).collect();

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
        assert_eq!(features[Feature::Clean3], (threes as f32 + 0.5).sqrt());
    }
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
            let windows = board.links()[..size].windows(2).flat_map(|rows| {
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
