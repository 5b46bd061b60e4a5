//! The packer on open halls, and on levels where it has to give up.

use super::*;
use crate::sokoban::solver::board::{Words, with_words};
use crate::sokoban::solver::packer::Packer;

/// Whether the packer solves `level`, and the turns that it finishes before it ends.
fn pack(level: &Level) -> (bool, u64) {
    fn on<W: Words>(level: &Level, board: Arc<Board<W>>) -> (bool, u64) {
        let (mut packer, monitor, mut turns) = (Packer::new(Arc::clone(&board)), Monitor::new(), 0);
        loop {
            match packer.advance(unlimited(&monitor)) {
                Ok(_) => turns += 1,
                Err(End::GaveUp) => return (false, turns),
                Err(End::Solved(moves)) => {
                    assert!(solves(level, &route(&board, &moves).unwrap()));
                    return (true, turns);
                }
                Err(other) => panic!("{other:?}"),
            }
        }
    }
    let grid = Grid::trimmed(level, level.start());
    with_words!(grid, W => on(level, Arc::new(Board::<W>::new(grid))), 4)
}

/// A hall with `picture` at the top, and below it rows of as many boxes as it lacks.
fn hall(picture: &[String]) -> Level {
    let width = picture.iter().map(String::len).max().unwrap();
    let count = |tile| picture.concat().matches(tile).count();
    let boxes = vec!['$'; count('.') - count('$')];
    let rows = boxes.chunks(width).flat_map(|row| [String::from_iter(row), String::new()]);
    let margin = || vec![String::new(); 2];
    let inner = [margin(), picture.to_vec(), margin(), rows.collect(), vec!["@".into()]].concat();
    let edge = vec!["#".repeat(width + 6)];
    let inner = inner.iter().map(|row| format!("#  {row:width$}  #")).collect();
    Level::from_rows(&[edge.clone(), inner, edge].concat()).unwrap()
}

/// A square picture with a goal wherever `is_goal` says.
fn picture(side: usize, is_goal: impl Fn(usize, usize) -> bool) -> Vec<String> {
    let row = |y| (0..side).map(|x| if is_goal(x, y) { '.' } else { ' ' }).collect();
    (0..side).map(row).collect()
}

#[test]
fn solid_hollow_and_thin_pictures_are_filled() {
    let from_edge = |x: usize, y: usize| x.min(y).min(20 - x).min(20 - y);
    let pictures = [
        picture(21, |x, y| x.abs_diff(10).pow(2) + y.abs_diff(10).pow(2) <= 100),
        picture(21, |x, y| from_edge(x, y) % 3 == 0),
        picture(21, |x, y| from_edge(x, y) % 2 == 0),
        picture(21, |x, y| x % 4 == 0 || y % 4 == 0),
        picture(21, |x, y| x == y || x + y == 20 || x.abs_diff(10) + y.abs_diff(10) == 10),
        picture(21, |x, y| (x + y) % 2 == 0),
    ];
    for picture in pictures {
        assert!(pack(&hall(&picture)).0, "{picture:#?}");
    }
}

#[test]
fn boxes_inside_a_picture_leave_before_it_closes() {
    let picture = [
        "...........",
        ".         .",
        ".  $   $  .",
        ".    *    .",
        ".  $   $  .",
        ".         .",
        "....*......",
    ];
    assert!(pack(&hall(&picture.map(String::from))).0);
}

#[test]
fn a_hall_too_large_for_plans_is_solved() {
    let level = hall(&picture(44, |x, y| x % 4 < 2 && y % 8 < 7));
    let board = Board::<Box<[u64]>>::new(Grid::new(&level, level.start()));
    assert!(!board.allows_planning());
    let monitor = Monitor::new();
    let solver = crate::sokoban::solver::Solver {
        level: &level,
        start: level.start(),
        seed: 0,
        budget: unlimited(&monitor).with_work(1_000_000_000),
        observer: &|_| {},
    };
    assert!(solves(&level, &solver.find_any(Method::Auto).moves));
}

#[test]
fn it_solves_some_small_levels_and_soon_gives_up_on_the_rest() {
    let mut counts = [0; 2];
    for (level, is_solvable) in small_levels(200) {
        let (is_solved, turns) = pack(&level);
        assert!(turns == 0 && (is_solvable || !is_solved));
        counts[usize::from(is_solved)] += usize::from(is_solvable);
    }
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}
