//! Tests of whole searches against the plain rules, and the seeded levels that they run on.

mod geometry;
mod limits;
mod packer;
mod pruning;
mod reference;
mod shortest;
mod surplus;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::bidirectional::BidirectionalSearch;
use super::board::{Board, Grid, Way, route};
use super::fess::{ClosingIn, RestartingFess, VARIANTS};
use super::solve;
use super::strategy::{End, SharedTables, Strategy};
use crate::options::{Method, Metric, Options};
use crate::outcome::{Find, Outcome, Status};
use crate::search::{Budget, Monitor};
use crate::sokoban::{Direction, Level, Position, Square};

const METHODS: [Method; 4] =
    [Method::Auto, Method::Reverse, Method::ReverseEfficient, Method::ReversePlain];

/// A goal room behind one door, which has to be packed from the back.
const DEPOT: &str = "\
##########
#    #   #######
# $$ # $ #  ...#
#  $   $    ...#
#  ## ## #  ...#
#  $ $ $ #######
# $  @   #
#    #   #
##########";

fn unlimited(monitor: &Monitor) -> Budget<'_> {
    Options { memory: Some(1 << 30), ..Options::default() }.budget(Duration::MAX, monitor)
}

fn run(level: &Level, options: &Options, monitor: &Monitor) -> Outcome<Direction> {
    let threads = options.threads.map_or(1, NonZeroUsize::get);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let watch = |find| match find {
        Find::Position(seen) => assert!(level.fits(&seen)),
        Find::Footprint(footprint) => {
            let mut cells = footprint
                .heat
                .iter()
                .map(|heat| &heat.0)
                .chain(footprint.new_deadlocks.iter().flatten());
            assert!(cells.all(|&(x, y)| level.is_floor(crate::sokoban::Square::new(x, y))));
        }
        Find::Answer(moves) => assert!(solves(level, &moves)),
    };
    let budget = options.budget(Duration::MAX, monitor);
    let outcome = pool.install(|| solve(level, level.start(), options, budget, &watch));
    let has_answer = outcome.status == Status::Solved || !outcome.moves.is_empty();
    assert!(!has_answer || solves(level, &outcome.moves));
    outcome
}

fn with(method: Method) -> Options {
    Options { method, memory: Some(1 << 30), ..Options::default() }
}

fn solves(level: &Level, moves: &[Direction]) -> bool {
    let mut position = level.start().clone();
    moves.iter().all(|&step| level.apply(&mut position, step).is_ok()) && level.is_solved(&position)
}

/// A walled yard with a few walls inside and every box on a goal.
fn finished_level(random: &mut Random, width: usize, height: usize, boxes: usize) -> Level {
    loop {
        let mut tiles: Vec<char> = "@".chars().chain("*".repeat(boxes).chars()).collect();
        tiles.resize(1 + boxes + width * height / 6, '#');
        tiles.resize(width * height, ' ');
        tiles.shuffle(random);
        let inner = tiles.chunks(width).map(|row| format!("#{}#", String::from_iter(row)));
        let edge = ["#".repeat(width + 2)];
        let rows: Vec<_> = edge.clone().into_iter().chain(inner).chain(edge).collect();
        if let Ok(level) = Level::from_rows(&rows) {
            return level;
        }
    }
}

/// A solvable level, made by pulling boxes about, and every position on one solution of it.
fn scrambled_level(
    random: &mut Random,
    width: usize,
    height: usize,
    boxes: usize,
) -> (Level, Vec<Position>) {
    let level = finished_level(random, width, height, boxes);
    let mut path = vec![level.start().clone()];
    for _ in 0..400 {
        let (last, &direction) = (&path[path.len() - 1], Direction::ALL.choose(random).unwrap());
        let (player, behind) = (last.player(), last.player().step(direction.opposite()));
        if level.is_floor(player.step(direction)) && !last.has_box(player.step(direction)) {
            let is_pulling = random.random_bool(0.7);
            let pull =
                |&square: &Square| if is_pulling && square == behind { player } else { square };
            path.push(Position::new(
                player.step(direction),
                last.boxes().iter().map(pull).collect(),
            ));
        }
    }
    path.reverse();
    (Level::from_rows(&level.rows(&path[0])).unwrap(), path)
}

/// Small levels that are not solved yet, with whether a plain search solves them. They are
/// solvable ones with the player, and sometimes a box, put somewhere else.
fn small_levels(count: usize) -> impl Iterator<Item = (Level, bool)> {
    let mut random = Random::seed_from_u64(7);
    let level = move || {
        let boxes = random.random_range(2..=4);
        let (level, _) = scrambled_level(&mut random, 5, 4, boxes);
        let mut free: Vec<_> =
            level.floor().filter(|&square| !level.start().has_box(square)).collect();
        free.shuffle(&mut random);
        let mut boxes = level.start().boxes().to_vec();
        if free.len() > 1 && random.random_bool(0.3) {
            boxes[0] = free[1];
        }
        Level::from_rows(&level.rows(&Position::new(free[0], boxes))).unwrap()
    };
    let judge = |level: Level| {
        let shortest =
            reference::shortest(&level, level.start(), Metric::Moves, unlimited(&Monitor::new()));
        (level, shortest.unwrap().is_some())
    };
    std::iter::repeat_with(level)
        .filter(|level| !level.is_solved(level.start()))
        .take(count)
        .map(judge)
}

#[test]
fn every_method_agrees_with_a_plain_search() {
    let mut verdicts = [0; 2];
    for (level, is_solvable) in small_levels(300) {
        verdicts[usize::from(is_solvable)] += 1;
        for method in METHODS {
            let expected = if is_solvable { Status::Solved } else { Status::Unsolvable };
            let status = run(&level, &with(method), &Monitor::new()).status;
            assert_eq!(status, expected, "{method}\n{}", level.rows(level.start()).join("\n"));
        }
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}

#[test]
fn every_strategy_alone_agrees_with_a_plain_search() {
    let mut random = Random::seed_from_u64(3);
    let larger = (0..20).map(|_| (scrambled_level(&mut random, 7, 6, 5).0, true));
    for (level, is_solvable) in
        small_levels(200).chain(larger.filter(|(level, _)| !level.is_solved(level.start())))
    {
        let board = Arc::new(Board::<[u64; 2]>::new(Grid::trimmed(&level, level.start())));
        for variant in VARIANTS.map(Some).into_iter().chain([None]) {
            let shared = Arc::new(SharedTables::new(Arc::clone(&board)));
            shared.meeting_table.add_roots(&shared.board);
            let mut strategy: Box<dyn Strategy> = match variant {
                Some(variant) => Box::new(RestartingFess::new(shared, variant, 0)),
                None => Box::new(BidirectionalSearch::new(shared)),
            };
            let monitor = Monitor::new();
            let end = std::iter::repeat_with(|| strategy.advance(unlimited(&monitor)))
                .find_map(Result::err);
            match end.unwrap() {
                End::Solved(macro_moves) => {
                    assert!(solves(&level, &route(&board, &macro_moves).unwrap()))
                }
                End::Unsolvable => {
                    assert!(!is_solvable, "{variant:?} {:?}", level.rows(level.start()))
                }
                other => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn closing_in_solves_what_can_be_solved_and_calls_nothing_unsolvable() {
    let mut random = Random::seed_from_u64(5);
    let larger = (0..10).map(|_| (scrambled_level(&mut random, 9, 8, 12).0, true));
    let larger = larger.filter(|(level, _)| !level.is_solved(level.start()));
    for (level, is_solvable) in
        small_levels(40).chain(larger).chain([(DEPOT.parse().unwrap(), true)])
    {
        let board = Arc::new(Board::<[u64; 4]>::new(Grid::trimmed(&level, level.start())));
        for way in [Way::Push, Way::Pull] {
            let (shared, monitor) =
                (Arc::new(SharedTables::new(Arc::clone(&board))), Monitor::new());
            shared.meeting_table.add_roots(&board);
            let mut closing_in = ClosingIn::new(shared, way, 0);
            let turns = if is_solvable { 20_000 } else { 5 };
            match (0..turns).find_map(|_| closing_in.advance(unlimited(&monitor)).err()) {
                Some(End::Solved(moves)) => {
                    assert!(solves(&level, &route(&board, &moves).unwrap()))
                }
                end => assert!(
                    end.is_none() && !is_solvable,
                    "{end:?} {:?}",
                    level.rows(level.start())
                ),
            }
        }
    }
}

#[test]
fn a_goal_room_is_packed_and_one_thread_repeats_itself() {
    let level = DEPOT.parse().unwrap();
    let attempt = |seed| {
        let monitor = Monitor::new();
        (run(&level, &Options { seed, ..with(Method::Auto) }, &monitor), monitor.nodes())
    };
    for seed in [0, 5] {
        assert_eq!(attempt(seed).0.status, Status::Solved);
        assert_eq!(attempt(seed), attempt(seed));
    }
    for method in [Method::Auto, Method::Reverse] {
        let options = Options { threads: NonZeroUsize::new(12), ..with(method) };
        assert_eq!(run(&level, &options, &Monitor::new()).status, Status::Solved);
    }
}

#[test]
fn the_efficient_method_takes_the_direct_way() {
    let level = "########\n#      #\n# $  . #\n# $  . #\n#@     #\n########".parse().unwrap();
    let moves = run(&level, &with(Method::ReverseEfficient), &Monitor::new()).moves;
    let mut position = level.start().clone();
    let steps = moves.iter().map(|&step| level.apply(&mut position, step));
    assert_eq!(steps.filter(|&step| step == Ok(crate::sokoban::Step::Push)).count(), 6);
}

#[test]
fn no_size_is_too_large() {
    let yard = |width: usize, rows: Vec<String>| {
        let edge = ["#".repeat(width + 2)];
        let inner = rows.iter().map(|row| format!("#{row:width$}#"));
        Level::from_rows(&edge.clone().into_iter().chain(inner).chain(edge).collect::<Vec<_>>())
            .unwrap()
    };
    let wide = yard(300, vec![format!("@${}.", " ".repeat(297))]);
    let roomy = yard(
        30,
        ["@", " $ $  . .", "", " $    ."].into_iter().chain([""; 20]).map(String::from).collect(),
    );
    let crowded = yard(
        100,
        ["@$ .".to_owned(), String::new()]
            .into_iter()
            .chain(vec![" *".repeat(49); 6])
            .chain([String::new()])
            .collect(),
    );
    for level in [wide, roomy, crowded] {
        for method in [Method::Auto, Method::Reverse] {
            assert_eq!(run(&level, &with(method), &Monitor::new()).status, Status::Solved);
        }
    }
}
