//! What the solver sees in a position, in plain squares. Overlays and any other tool that studies a
//! level come through here, and see none of the layers below.

use std::sync::Arc;

use crate::search::Budget;
use crate::sokoban::solver::board::{Bitboard, Board, Grid, NEVER, SingleBox, Way};
use crate::sokoban::solver::deadlock::{DeadlockDetector, DeadlockKind, SharedDeadlocks};
use crate::sokoban::solver::fess::{Planner, Sink};
use crate::sokoban::solver::heuristic::{Distances, Matching};
use crate::sokoban::solver::strategy::SharedTables;
use crate::sokoban::{Level, Position, Square};

/// The work after which the packing order settles for the plan that it has.
const MAX_PLANNING_WORK: u64 = 500_000_000;

/// One position is little work, so the storage that fits every board will do.
type AnySize = Box<[u64]>;

/// A proof that a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deadlock {
    /// The boxes at fault, in reading order.
    pub boxes: Vec<Square>,
    /// A sentence without its full stop, such as "These boxes can never move again".
    pub reason: &'static str,
}

/// A box and the goal that the cheapest matching gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    pub from: Square,
    pub goal: Square,
    /// The pushes between them if no other box were in the way.
    pub pushes: usize,
}

/// One step of a packing plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub square: Square,
    /// The box only waits here, and a later step moves it on.
    pub is_parking: bool,
}

/// The floor squares from which no box can be pushed to a goal, in reading order.
pub(crate) fn dead_squares(level: &Level) -> Vec<Square> {
    let grid = Grid::new(level, level.start());
    let distances = SingleBox::new(&grid, &[]).distances(Way::Push, &grid.goals);
    let dead = grid.floor.iter().filter(|&&square| distances[square as usize] == NEVER);
    dead.map(|&square| grid.square(square)).collect()
}

/// The areas of free floor that the player cannot walk to.
pub(crate) fn corrals(level: &Level, position: &Position) -> Vec<Vec<Square>> {
    let board = Board::<AnySize>::new(Grid::new(level, position));
    let closed = &board.floor - &board.start.boxes - &board.start.reach;
    board.regions(closed).map(|corral| squares(&board.grid, &corral)).collect()
}

/// A goal for each box, with the fewest pushes in all. `None` if there is no such matching, or
/// the budget ends first.
pub(crate) fn matching(
    level: &Level,
    position: &Position,
    budget: Budget<'_>,
) -> Option<Vec<Pairing>> {
    let grid = Grid::new(level, position);
    let distances = Distances::new(&grid, Way::Push, &grid.goals, budget).ok()?;
    let mut matching = Matching::new(grid.goals.len());
    let is_matched =
        grid.boxes.iter().all(|&at| budget.check().is_ok() && matching.add(&distances, at));
    let pairing = |(index, &owner)| Pairing {
        from: grid.square(owner),
        goal: grid.square(grid.goals[index]),
        pushes: usize::from(distances.from(owner)[index]),
    };
    is_matched.then(|| matching.owners().iter().enumerate().map(pairing).collect())
}

/// Why `position` is lost, if a quick test proves that it is. `None` promises nothing.
pub(crate) fn deadlock(level: &Level, position: &Position) -> Option<Deadlock> {
    if level.is_solved(position) {
        return None;
    }
    let board = Arc::new(Board::<AnySize>::new(Grid::new(level, position)));
    let deadlocks = Arc::new(SharedDeadlocks::new(&board.floor));
    let start = &board.start;
    let astray = &start.boxes - &board.goals;
    let stranded = &astray - &board.live;
    let (boxes, reason) = if stranded.is_empty() {
        match DeadlockDetector::new(Arc::clone(&board), Way::Push, deadlocks)
            .examine(start)
            .err()?
        {
            DeadlockKind::Frozen(frozen) => (
                touching(&board, &frozen, &astray),
                "These boxes hold each other in place for good",
            ),
            DeadlockKind::Unmatched(frozen) if frozen.is_empty() => {
                (astray, "These boxes cannot each reach a goal of their own")
            }
            DeadlockKind::Unfillable(frozen) if frozen.is_empty() => {
                (astray, "The goals cannot all be filled, in any order")
            }
            DeadlockKind::Unmatched(frozen) | DeadlockKind::Unfillable(frozen) => {
                (frozen, "With these boxes stuck on goals, the other goals cannot all be filled")
            }
            DeadlockKind::Corral(fence) => {
                (fence, "These boxes fence off an area that cannot be opened without losing one")
            }
        }
    } else {
        (stranded, "No goal can be reached from here")
    };
    Some(Deadlock { boxes: squares(&board.grid, &boxes), reason })
}

/// The order in which the solver would fill the goals from `position`, with parking. Goals that
/// it found no order for come first. The budget bounds a search that mostly takes milliseconds.
pub(crate) fn packing_order(
    level: &Level,
    position: &Position,
    budget: Budget<'_>,
) -> Vec<Placement> {
    let board = Arc::new(Board::<AnySize>::new(Grid::new(level, position)));
    let layouts = packing_layouts(Arc::clone(&board), budget);
    let mut placements = Vec::new();
    let mut before = &board.set([]);
    for (stage, layout) in layouts.iter().enumerate() {
        for square in (layout - before).iter() {
            let is_parking = layouts[stage..].iter().any(|later| !later.has(square));
            placements.push(Placement { square: board.grid.square(square), is_parking });
        }
        before = layout;
    }
    placements
}

/// The squares that hold boxes at each stage of the packing plan.
fn packing_layouts(board: Arc<Board<AnySize>>, budget: Budget<'_>) -> Vec<Bitboard<AnySize>> {
    if !board.allows_planning() {
        return vec![board.goals.clone()];
    }
    let mut planner = Planner::new(Arc::new(SharedTables::new(board)), Way::Push, Sink::Largest, 0);
    let mut work = 0;
    while !planner.is_finished() && work < MAX_PLANNING_WORK && budget.check().is_ok() {
        work += planner.step();
    }
    planner.layouts()
}

/// The clumps of `boxes` that hold one of `culprits`.
fn touching(
    board: &Board<AnySize>,
    boxes: &Bitboard<AnySize>,
    culprits: &Bitboard<AnySize>,
) -> Bitboard<AnySize> {
    board.flood(boxes & culprits, boxes)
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
        assert_eq!(corrals(&level, level.start()), [at(&[(4, 1), (5, 1)])]);
        assert_eq!(deadlock(&level, level.start()), None);
    }

    #[test]
    fn the_matching_is_the_cheapest_in_all() {
        let level = level("#########|#       #|#. $.$ @#|#       #|#########");
        let pairs = matching(&level, level.start(), unlimited(&Monitor::new())).unwrap();
        let found: Vec<_> =
            pairs.iter().map(|pair| (pair.from.x, pair.goal.x, pair.pushes)).collect();
        assert_eq!(found, [(3, 1, 2), (5, 4, 1)]);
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
        let order = packing_order(&level, level.start(), unlimited(&Monitor::new()));
        let squares: Vec<_> = order.iter().map(|step| step.square).collect();
        assert_eq!(squares, at(&[(9, 2), (8, 2), (7, 2)]));
        assert!(order.iter().all(|step| !step.is_parking));
    }
}
