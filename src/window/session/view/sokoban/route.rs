//! Turns a click or a drag on a Sokoban board into moves. Unlike the solver's search of one box's
//! paths, it counts the walks too, since a player keeps these moves as they are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use engine::sokoban::walk::WalkTree;
use engine::sokoban::{Direction, Level, Position, Square, Step};
use rustc_hash::FxHashMap;

use super::Route;

/// Where the box is, and where the player is.
type BoxAndPlayer = (Square, Square);

/// Every square that one box can be pushed or pulled to while the others stay, by the fewest pushes.
#[derive(Debug)]
pub struct BoxRoutes {
    /// For each node, the one before it and the moves between them.
    steps: FxHashMap<BoxAndPlayer, (BoxAndPlayer, Vec<Direction>)>,
    /// For each square, the cheapest node with the box on it.
    arrivals: FxHashMap<Square, BoxAndPlayer>,
    start: BoxAndPlayer,
    destinations: Vec<Square>,
}

impl BoxRoutes {
    /// On a vast open floor the search ends here, with the nearest squares found.
    const MAX_NODES: usize = 20_000;

    pub fn new(level: &Level, position: &Position, from: Square, pulls: bool) -> Self {
        let is_floor = |at: Square| level.is_floor(at) && (at == from || !position.has_box(at));
        let start = (from, position.player());
        let (mut steps, mut arrivals) = (FxHashMap::default(), FxHashMap::default());
        let mut queue = BinaryHeap::from([Reverse(((0, 0), start, start, Vec::new()))]);
        while let Some(Reverse(((pushes, length), node, before, moves))) = queue.pop()
            && steps.len() < Self::MAX_NODES
        {
            let Entry::Vacant(entry) = steps.entry(node) else { continue };
            entry.insert((before, moves));
            let (square, player) = node;
            arrivals.entry(square).or_insert(node);
            let sides =
                Direction::ALL.map(|way| square.step(if pulls { way } else { way.opposite() }));
            let walks = WalkTree::search(player, &sides, |at| at != square && is_floor(at));
            for (way, side) in Direction::ALL.into_iter().zip(sides) {
                let next = (square.step(way), side.step(way));
                let has_room = is_floor(next.0) && is_floor(next.1);
                if has_room && let Some(mut moves) = walks.to(side) {
                    moves.push(way);
                    let cost = (pushes + 1, length + moves.len());
                    queue.push(Reverse((cost, next, node, moves)));
                }
            }
        }
        let destinations = arrivals.keys().copied().filter(|&square| square != from).collect();
        Self { steps, arrivals, start, destinations }
    }

    /// Where the box stands now.
    pub fn origin(&self) -> Square {
        self.start.0
    }

    pub fn destinations(&self) -> &[Square] {
        &self.destinations
    }

    pub(super) fn to(&self, target: Square) -> Option<Route> {
        let mut node = *self.arrivals.get(&target)?;
        let mut legs = Vec::new();
        while node != self.start {
            let (before, moves) = &self.steps[&node];
            let (&last, walk) = moves.split_last()?;
            legs.push(walk.iter().map(|&way| (way, Step::Walk)).chain([(last, Step::Push)]));
            node = *before;
        }
        Some(legs.into_iter().rev().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::sokoban::walk::walk;

    const ROOM: &str = "#######\n#  #  #\n#@$  .#\n#   $.#\n#     #\n#######";

    fn after(level: &Level, moves: &[Direction]) -> Position {
        let mut position = level.start().clone();
        for &direction in moves {
            level.apply(&mut position, direction).unwrap();
        }
        position
    }

    #[test]
    fn a_walk_goes_round_boxes() {
        let level: Level = ROOM.parse().unwrap();
        let moves = walk(&level, level.start(), Square::new(3, 2)).unwrap();
        assert_eq!(moves.len(), 4);
        assert_eq!(after(&level, &moves).boxes(), level.start().boxes());
        assert_eq!(walk(&level, level.start(), Square::new(3, 1)), None);
    }

    #[test]
    fn every_route_takes_its_box_to_its_square_and_moves_no_other() {
        let level: Level = ROOM.parse().unwrap();
        let routes = BoxRoutes::new(&level, level.start(), Square::new(2, 2), false);
        assert!(routes.destinations().contains(&Square::new(1, 2)), "pushed from the far side");
        for &square in routes.destinations() {
            let ways: Vec<_> = routes.to(square).unwrap().iter().map(|step| step.0).collect();
            let position = after(&level, &ways);
            assert!(position.has_box(square) && position.has_box(Square::new(4, 3)));
        }
        assert_eq!(routes.to(Square::new(5, 2)).unwrap().len(), 3);
        assert_eq!(routes.to(Square::new(4, 3)), None);
    }
}
