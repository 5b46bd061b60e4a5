//! The quick ways of looking at a board against the slow and obvious ones.

use rand::SeedableRng;

use super::{Random, scrambled_level, unlimited};
use crate::search::Monitor;
use crate::sokoban::solver::board::{
    Board, BoxPaths, BoxReach, Grid, NEVER, SingleBox, Sq, State, Way, Words,
};
use crate::sokoban::solver::heuristic::{Distances, Matching};

fn grids(width: usize, height: usize, boxes: usize) -> impl Iterator<Item = Grid> {
    let mut random = Random::seed_from_u64(2);
    (0..60).map(move |_| {
        let (level, _) = scrambled_level(&mut random, width, height, boxes);
        Grid::new(&level, level.start())
    })
}

#[test]
fn clusters_tell_what_a_flood_fill_would() {
    for grid in grids(12, 9, 20) {
        let board = Board::<[u64; 2]>::new(grid);
        let (grid, free) = (&board.grid, &board.floor - &board.start.boxes);
        let mut obstacles = board.walls.clone();
        obstacles.set_boxes(grid, board.start.boxes.iter());
        for square in free.iter() {
            let (cut, rest) = (obstacles.cut(grid, square), &free - &board.set([square]));
            let change = board.count_regions(&rest) as i8 - board.count_regions(&free) as i8;
            assert_eq!(cut.regions, change);
            let sides = grid.neighbours(square);
            for (side, &start) in sides.iter().enumerate().filter(|&(_, &start)| rest.has(start)) {
                let region = board.flood(board.set([start]), &rest);
                let joined =
                    (0..4).filter(|&other| region.has(sides[other])).map(|other| 1 << other);
                assert_eq!(cut.joined(1 << side), joined.sum::<u8>());
            }
        }
    }
}

#[test]
fn the_clusters_hold_without_a_dispensable_box() {
    let mut on_loops = 0;
    for grid in grids(12, 9, 30) {
        let board = Board::<[u64; 2]>::new(grid);
        let (grid, State { boxes, reach }) = (&board.grid, &board.start);
        let (mut kept, mut fresh) = (board.walls.clone(), board.walls.clone());
        kept.set_boxes(grid, boxes.iter());
        kept.closed_loops(grid);
        for lifted in boxes.iter() {
            if !kept.is_dispensable(lifted, board.sides_in(reach, lifted)) {
                continue;
            }
            kept.toggle_dispensable(grid, lifted);
            fresh.set_boxes(grid, boxes.iter().filter(|&other| other != lifted));
            on_loops += usize::from(fresh.cut(grid, lifted).regions > 0);
            for square in (&board.floor - boxes).iter().chain([lifted]) {
                let [kept, fresh] = [&mut kept, &mut fresh].map(|it| it.cut(grid, square));
                assert_eq!(
                    (kept.groups, kept.regions, kept.loops),
                    (fresh.groups, fresh.regions, fresh.loops)
                );
            }
            kept.toggle_dispensable(grid, lifted);
        }
    }
    assert!(on_loops > 50, "{on_loops}");
}

#[test]
fn small_and_general_bitboards_agree() {
    fn survey<W: Words>(grid: &Grid) -> Vec<Vec<Sq>> {
        let board = Board::<W>::new(grid.clone());
        let mut sets: Vec<_> = board.regions(&board.floor - &board.start.boxes).collect();
        for way in [Way::Push, Way::Pull] {
            let mut steps = Vec::new();
            board.steps(way, &board.start, &board.start.boxes, &mut steps);
            for step in steps {
                let after = board.after_step(&board.start, step);
                assert_eq!(after, board.state(after.boxes.clone(), step.player));
                sets.extend([board.frozen(way, &after.boxes), after.reach]);
            }
        }
        sets.iter().map(|set| set.iter().collect()).collect()
    }
    for grid in grids(20, 15, 60) {
        assert_eq!(survey::<[u64; 8]>(&grid), survey::<Box<[u64]>>(&grid));
    }
}

#[test]
fn ranges_agree_with_distances() {
    for grid in grids(10, 8, 6) {
        let board = Board::<[u64; 2]>::new(grid);
        let (target, walls) = (board.grid.boxes[0], &board.grid.boxes[1..]);
        for way in [Way::Push, Way::Pull] {
            let distances = SingleBox::new(&board.grid, walls).distances(way, &[target]);
            let near =
                board.set(board.floor.iter().filter(|&square| distances[square as usize] != NEVER));
            let box_reach = BoxReach::new(&board, &board.set(walls.iter().copied()));
            assert_eq!(box_reach.of(way.opposite(), &board.set([target])), near);
        }
    }
}

#[test]
fn the_search_for_one_square_takes_as_few_steps_as_the_search_for_all() {
    let mut found = 0;
    for grid in grids(10, 8, 6) {
        let board = Board::<[u64; 2]>::new(grid);
        let (grid, from) = (&board.grid, board.grid.boxes[0]);
        let open = &board.floor - &board.set(grid.boxes[1..].iter().copied());
        for way in [Way::Push, Way::Pull] {
            let mut paths = BoxPaths::new(&board, way);
            paths.obstacles.set_boxes(grid, grid.boxes[1..].iter().copied());
            let start = (from, board.sides_in(&board.start.reach, from));
            paths.search(grid, start, &open, |_, _| false);
            let places = paths.places.clone();
            for (to, side) in open.iter().flat_map(|to| [1, 2, 4, 8].map(|side| (to, side))) {
                let nearest = places.iter().find(|it| it.square == to && it.sides & side != 0);
                let arrival = paths.search_for(grid, start, &open, (to, side));
                let steps = arrival.map(|_| paths.last_path().len() as u32 - 1);
                assert_eq!(steps, nearest.map(|place| place.steps));
                found += usize::from(steps.is_some());
            }
        }
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn an_updated_matching_is_the_cheapest() {
    fn cheapest(distances: &Distances, boxes: &[Sq], taken: u32) -> Option<u32> {
        let Some((&first, rest)) = boxes.split_first() else { return Some(0) };
        let choices = distances.from(first).iter().enumerate();
        let open =
            choices.filter(|&(target, &distance)| taken >> target & 1 == 0 && distance != NEVER);
        open.filter_map(|(target, &distance)| {
            Some(u32::from(distance) + cheapest(distances, rest, taken | 1 << target)?)
        })
        .min()
    }
    let monitor = Monitor::new();
    for grid in grids(8, 7, 5) {
        let board = Board::<[u64; 2]>::new(grid);
        let distances =
            Distances::new(&board.grid, Way::Push, &board.grid.goals, unlimited(&monitor)).unwrap();
        let mut matching = Matching::new(board.grid.goals.len());
        let live: Vec<_> = board.live.iter().collect();
        for boxes in live.windows(board.grid.goals.len()) {
            let total = matching.update(&distances, &board.set(boxes.iter().copied()));
            assert_eq!(total, cheapest(&distances, boxes, 0));
        }
    }
}
