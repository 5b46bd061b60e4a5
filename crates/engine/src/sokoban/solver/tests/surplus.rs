//! The bound that counts detours is never above the pushes that are needed.

use super::shortest::least;
use super::*;
use crate::search::fault::{Fault, TIME_LIMIT};
use crate::sokoban::Step;
use crate::sokoban::solver::heuristic::Surplus;
use crate::sokoban::solver::optimal::search::ProofSearch;
use crate::sokoban::solver::optimal::surplus_bound::SurplusBound;
use crate::{Collection, Puzzle};

/// The matching's bound from `start`, and the bound after so many `turns` or a stop.
fn bounds(
    level: &Level,
    start: &Position,
    turns: usize,
    budget: Budget<'_>,
) -> Option<(usize, usize)> {
    let board = Arc::new(Board::<Box<[u64]>>::new(Grid::trimmed(level, start)));
    let matching = Surplus::new(&board.grid, budget).ok()?.map_or(u32::MAX, |it| it.base);
    let mut search = SurplusBound::new(&board, budget).ok()?;
    for _ in 0..turns {
        if search.is_spent() || search.advance(100, u32::MAX, budget).is_err() {
            break;
        }
    }
    Some((matching as usize, search.lower_bound() as usize))
}

/// Checks the bound before each push of a solution. Returns how often it was above the matching's.
fn check_along(level: &Level, moves: &[Direction], turns: usize) -> usize {
    let (mut position, mut before_pushes) = (level.start().clone(), Vec::new());
    for &step in moves {
        let before = position.clone();
        before_pushes
            .extend((level.apply(&mut position, step) == Ok(Step::Push)).then_some(before));
    }
    let is_stronger = |(before, left): &(&Position, usize)| {
        let (matching, bound) = bounds(level, before, turns, unlimited(&Monitor::new())).unwrap();
        assert!(bound <= *left, "{bound} > {left}\n{}", level.rows(before).join("\n"));
        bound > matching
    };
    before_pushes.iter().rev().zip(1..).filter(is_stronger).count()
}

/// Levels whose boxes begin close together and away from the goals, so that they block each other.
fn tangled_levels(count: usize) -> impl Iterator<Item = Level> {
    let mut random = Random::seed_from_u64(11);
    let level = move || {
        let mut tiles: Vec<char> = "@$$$$##             ".chars().collect();
        tiles.shuffle(&mut random);
        let ends = ["#..#", " ..#", "#  #", "   #"];
        let rows =
            tiles.chunks(5).zip(ends).map(|(row, end)| format!("#{}{end}", String::from_iter(row)));
        let edge = ["#".repeat(10)];
        Level::from_rows(&Vec::from_iter(edge.clone().into_iter().chain(rows).chain(edge))).ok()
    };
    let is_solvable = |level: &Level| {
        run(level, &with(Method::Reverse), &Monitor::new()).status == Status::Solved
    };
    std::iter::repeat_with(level).flatten().filter(is_solvable).take(count)
}

#[test]
fn the_bound_holds_in_every_position_of_a_shortest_solution() {
    let mut stronger = 0;
    for level in small_levels(300).map(|(level, _)| level).chain(tangled_levels(12)) {
        let monitor = Monitor::new();
        let shortest =
            reference::shortest(&level, level.start(), Metric::Pushes, unlimited(&monitor));
        stronger += check_along(&level, &shortest.unwrap().unwrap_or_default(), usize::MAX);
    }
    assert!(stronger > 5, "{stronger}");
}

#[test]
fn the_bound_holds_at_whichever_check_the_budget_runs_out() {
    let options = Options { time: Some(TIME_LIMIT), ..with(Method::Auto) };
    for level in small_levels(40).map(|(level, _)| level).chain(tangled_levels(1)) {
        let Some((least, _)) = least(&level, Metric::Pushes) else { continue };
        Fault::try_all(|fault, monitor| {
            let found =
                bounds(&level, level.start(), usize::MAX, options.budget(Duration::MAX, monitor));
            assert!(
                found.is_none_or(|it| it.1 <= least),
                "{fault:?} {:?}",
                level.rows(level.start())
            );
        });
    }
}

#[test]
#[ignore = "needs a file of solved levels, named in SOLUTIONS"]
fn the_bound_holds_in_every_position_of_stored_solutions() {
    let bytes = std::fs::read(std::env::var("SOLUTIONS").unwrap()).unwrap();
    let (mut pushes, mut stronger) = (0, 0);
    for entry in Collection::read(&bytes).unwrap().entries {
        if let (Ok(Puzzle::Sokoban(level)), Some(best)) = (&entry.puzzle, entry.best()) {
            pushes += best.score.pushes;
            stronger += check_along(level, &crate::directions(&best.moves), 10);
        }
    }
    println!("{pushes} positions; the bound is above the matching's in {stronger}");
    assert!(pushes > 0);
}
