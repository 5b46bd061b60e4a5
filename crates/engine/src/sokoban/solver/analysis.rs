//! What the solver sees in a position, in plain squares. Overlays and any other tool that studies a
//! level come through here, and see none of the layers below.

use std::sync::Arc;

use crate::search::Budget;
use crate::sokoban::solver::board::{Bitboard, Board, Grid, NEVER, Way, target_distances};
use crate::sokoban::solver::deadlock::DeadlockKind;
use crate::sokoban::solver::fess::{Planner, Sink};
use crate::sokoban::solver::heuristic::{Distances, Matching};
use crate::sokoban::solver::strategy::SharedTables;
use crate::sokoban::{Level, Position, Square};

/// The work after which the packing order settles for the plan that it has.
const MAX_PLANNING_WORK: u64 = 500_000_000;

/// The bitboard storage that fits every board. It is the slowest, but one position is little work.
type AnySize = Box<[u64]>;

/// A proof that a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deadlock {
    /// The boxes at fault, in reading order.
    pub boxes: Vec<Square>,
    /// A sentence without its full stop, such as "These boxes can never move again".
    pub reason: &'static str,
}

/// The floor squares from which no box can be pushed to a goal, in reading order.
pub fn dead_squares(level: &Level) -> Vec<Square> {
    let grid = Grid::new(level, level.start());
    let distances = target_distances(&grid, Way::Push);
    let dead = grid.floor.iter().filter(|&&square| distances[square as usize] == NEVER);
    dead.map(|&square| grid.square(square)).collect()
}

/// The free floor that the player cannot walk to.
pub fn corrals(level: &Level, position: &Position) -> Vec<Square> {
    let board = Board::<AnySize>::new(Grid::new(level, position));
    squares(&board.grid, &(&board.floor - &board.start.boxes - &board.start.reach))
}

/// Each box with its goal, for the fewest pushes in all. `None` if there is no such matching, or
/// the budget ends first.
pub fn matching(
    level: &Level,
    position: &Position,
    budget: Budget<'_>,
) -> Option<Vec<(Square, Square)>> {
    let grid = Grid::new(level, position);
    let distances = Distances::new(&grid, Way::Push, &grid.goals, budget).ok()?;
    let mut matching = Matching::new(grid.goals.len());
    let is_matched =
        grid.boxes.iter().all(|&at| budget.check().is_ok() && matching.add(&distances, at));
    let pairs = matching.owners().iter().zip(&grid.goals);
    is_matched.then(|| pairs.map(|(&from, &goal)| (grid.square(from), grid.square(goal))).collect())
}

/// Why `position` is lost, if a quick test proves that it is. `None` promises nothing.
pub fn deadlock(level: &Level, position: &Position) -> Option<Deadlock> {
    if level.is_solved(position) {
        return None;
    }
    let board = Arc::new(Board::<AnySize>::new(Grid::new(level, position)));
    let mut detector = SharedTables::new(Arc::clone(&board)).detector(Way::Push);
    let astray = &board.start.boxes - &board.goals;
    let stranded = &astray - &board.live;
    let (boxes, reason) = match detector.examine(&board.start).err() {
        _ if !stranded.is_empty() => (stranded, msg!("No goal can be reached from here")),
        Some(DeadlockKind::Frozen(frozen)) => {
            let clumps = board.flood(&frozen & &astray, &frozen);
            (clumps, msg!("These boxes hold each other in place for good"))
        }
        Some(DeadlockKind::Unmatched(frozen)) if frozen.is_empty() => {
            (astray, msg!("These boxes cannot each reach a goal of their own"))
        }
        Some(DeadlockKind::Unfillable(frozen)) if frozen.is_empty() => {
            (astray, msg!("The goals cannot all be filled, in any order"))
        }
        Some(DeadlockKind::Unmatched(frozen) | DeadlockKind::Unfillable(frozen)) => {
            (frozen, msg!("With these boxes stuck on goals, the other goals cannot all be filled"))
        }
        Some(DeadlockKind::Corral(fence)) => {
            (fence, msg!("These boxes fence off an area that cannot be opened without losing one"))
        }
        None => return None,
    };
    Some(Deadlock { boxes: squares(&board.grid, &boxes), reason })
}

/// The order in which the solver would fill the goals for good. Goals that it found no order for
/// come first. The budget bounds a search that mostly takes milliseconds.
pub fn packing_order(level: &Level, budget: Budget<'_>) -> Vec<Square> {
    let board = Arc::new(Board::<AnySize>::new(Grid::new(level, level.start())));
    let mut order = board.grid.goals.clone();
    if board.allows_planning() {
        let shared = Arc::new(SharedTables::new(Arc::clone(&board)));
        let (mut planner, mut work) = (Planner::new(shared, Way::Push, Sink::Largest, 0), 0);
        while !planner.is_finished && work < MAX_PLANNING_WORK && budget.check().is_ok() {
            work += planner.step();
        }
        let layouts = planner.layouts();
        order.sort_by_key(|&goal| layouts.iter().rposition(|layout| !layout.has(goal)));
    }
    order.into_iter().map(|goal| board.grid.square(goal)).collect()
}

fn squares(grid: &Grid, set: &Bitboard<AnySize>) -> Vec<Square> {
    set.iter().map(|square| grid.square(square)).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::options::Options;
    use crate::search::Monitor;

    fn level(rows: &str) -> Level {
        rows.replace('|', "\n").parse().unwrap()
    }

    fn at(places: &[(u16, u16)]) -> Vec<Square> {
        places.iter().map(|&(x, y)| Square::new(x, y)).collect()
    }

    fn unlimited(monitor: &Monitor) -> Budget<'_> {
        Options::default().budget(Duration::MAX, monitor)
    }

    #[test]
    fn dead_squares_and_corrals_are_listed() {
        let level = level("#######|#@ $ .#|#  ####|#######");
        assert_eq!(dead_squares(&level), at(&[(1, 1), (1, 2), (2, 2)]));
        assert_eq!(corrals(&level, level.start()), at(&[(4, 1), (5, 1)]));
        assert_eq!(deadlock(&level, level.start()), None);
    }

    #[test]
    fn the_matching_is_the_cheapest_in_all() {
        let level = level("#########|#       #|#. $.$ @#|#       #|#########");
        let pairs = matching(&level, level.start(), unlimited(&Monitor::new())).unwrap();
        let found: Vec<_> = pairs.iter().map(|(from, goal)| (from.x, goal.x)).collect();
        assert_eq!(found, [(3, 1), (5, 4)]);
    }

    #[test]
    fn a_deadlock_names_its_boxes_and_its_kind() {
        for (rows, boxes, word) in [
            ("######|#$ $.#|#. @ #|######", at(&[(1, 1)]), "No goal"),
            ("########|#. $$ .#|#*  @  #|########", at(&[(3, 1), (4, 1)]), "each other"),
            ("########|# $ $ .#|# .@   #|#      #|########", at(&[(2, 1), (4, 1)]), "their own"),
            (
                "########|#.**   #|##*# $ #|####@  #|########",
                at(&[(2, 1), (3, 1), (2, 2)]),
                "stuck on goals",
            ),
            (
                "########|#  $ ..#|# $#   #|## @   #|#      #|########",
                at(&[(3, 1), (2, 2)]),
                "fence",
            ),
        ] {
            let level = level(rows);
            let found = deadlock(&level, level.start()).expect(rows);
            assert!(found.reason.contains(word), "{rows}: {}", found.reason);
            assert_eq!(found.boxes, boxes, "{rows}");
        }
    }

    #[test]
    fn a_dead_end_is_packed_from_the_back() {
        let level = level("#######|#     #####|# $$$  ...#|#@    #####|#######");
        let order = packing_order(&level, unlimited(&Monitor::new()));
        assert_eq!(order, at(&[(9, 2), (8, 2), (7, 2)]));
    }
}
