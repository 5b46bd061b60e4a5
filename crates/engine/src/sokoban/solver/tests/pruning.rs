//! Each pruning rule, pushing and pulling, against known solutions and against a plain search.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use rand::SeedableRng;

use super::{Random, run, scrambled_level, small_levels, with};
use crate::collection::Collection;
use crate::options::Method;
use crate::puzzle::{Move, Puzzle};
use crate::search::Monitor;
use crate::sokoban::solver::board::{Board, Grid, State, Way, Words, with_words};
use crate::sokoban::solver::deadlock::{
    DeadlockDetector, DeadlockKind, SharedDeadlocks, pi_corral_boxes,
};
use crate::sokoban::{Direction, Level, Position};

type Small = [u64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Rule {
    DeadSquare,
    Freeze,
    Matching,
    Unfillable,
    CorralSearch,
    Pattern,
    PiCorral,
}

const RULES: [Rule; 7] = [
    Rule::DeadSquare,
    Rule::Freeze,
    Rule::Matching,
    Rule::Unfillable,
    Rule::CorralSearch,
    Rule::Pattern,
    Rule::PiCorral,
];

struct Pruner<W> {
    board: Arc<Board<W>>,
    detector: DeadlockDetector<W>,
}

impl<W: Words> Pruner<W> {
    fn new(level: &Level, way: Way) -> Self {
        let board = Arc::new(Board::new(Grid::new(level, level.start())));
        let deadlocks = Arc::new(SharedDeadlocks::new(&board.floor));
        Self { detector: DeadlockDetector::new(Arc::clone(&board), way, deadlocks), board }
    }

    fn rejects(&mut self, rule: Rule, state: &State<W>) -> bool {
        match rule {
            Rule::DeadSquare => !state.boxes.is_within(&self.board.live),
            Rule::PiCorral => false,
            Rule::Pattern => {
                self.detector.earn(1 << 30);
                self.detector.is_known_dead(state)
                    || self.detector.learn_pattern(state, state.player())
            }
            _ => matches!(
                (rule, self.detector.examine(state)),
                (Rule::Freeze, Err(DeadlockKind::Frozen(_)))
                    | (Rule::Matching, Err(DeadlockKind::Unmatched(_)))
                    | (Rule::Unfillable, Err(DeadlockKind::Unfillable(_)))
                    | (Rule::CorralSearch, Err(DeadlockKind::Corral(_)))
            ),
        }
    }
}

/// Visits every state that `rule` lets through. Returns whether the far end is among them, and
/// whether the rule pruned anything.
fn search(level: &Level, way: Way, rule: Rule) -> (bool, bool) {
    let mut pruner = Pruner::<Small>::new(level, way);
    let mut plain = Board::<Small>::new(Grid::new(level, level.start()));
    plain.live = plain.floor.clone();
    let mut queue = VecDeque::from(plain.roots(way));
    let mut seen: HashSet<_> = queue.iter().cloned().collect();
    let (mut is_solved, mut has_pruned) = (false, false);
    while let Some(state) = queue.pop_front() {
        if pruner.rejects(rule, &state) {
            has_pruned = true;
            continue;
        }
        is_solved |= plain.is_end(way, &state);
        let fence = (rule == Rule::PiCorral)
            .then(|| pi_corral_boxes(&pruner.board, &state, &plain.goals))
            .flatten();
        has_pruned |= fence.as_ref().is_some_and(|fence| *fence != state.boxes);
        let mut steps = Vec::new();
        plain.steps(way, &state, fence.as_ref().unwrap_or(&state.boxes), &mut steps);
        let children = steps.into_iter().map(|step| plain.after_step(&state, step));
        queue.extend(children.filter(|child| seen.insert(child.clone())));
    }
    (is_solved, has_pruned)
}

#[test]
fn no_rule_changes_a_verdict() {
    let mut used = HashSet::new();
    for (level, is_solvable) in small_levels(250) {
        for rule in RULES {
            for way in
                [Way::Push, Way::Pull].into_iter().take(if rule == Rule::PiCorral { 1 } else { 2 })
            {
                let (is_solved, has_pruned) = search(&level, way, rule);
                assert_eq!(
                    is_solved,
                    is_solvable,
                    "{rule:?} {way:?} {:?}",
                    level.rows(level.start())
                );
                used.extend(has_pruned.then_some(rule));
            }
        }
    }
    assert_eq!(used, HashSet::from(RULES));
}

/// Puts each position on `path`, which is a solution, to every rule from both ends.
fn assert_none_is_rejected<W: Words>(level: &Level, mut path: Vec<Position>) {
    path.dedup_by(|a, b| a.boxes() == b.boxes());
    for way in [Way::Push, Way::Pull] {
        let mut pruner = Pruner::<W>::new(level, way);
        for position in &path {
            let board = Arc::clone(&pruner.board);
            let boxes = board.set(position.boxes().iter().map(|&square| board.grid.number(square)));
            let state = board.state(boxes, board.grid.number(position.player()));
            for rule in RULES {
                assert!(
                    !pruner.rejects(rule, &state),
                    "{rule:?} {way:?} {:?}",
                    level.rows(position)
                );
            }
            // A PI-corral with no push left is a verdict too.
            let fence = pi_corral_boxes(&board, &state, &board.goals);
            assert!(fence.is_none_or(|fence| fence.meets(&board.all_movable(Way::Push, &state))));
        }
    }
}

fn assert_solution_is_not_pruned(level: &Level, moves: &[Direction]) {
    let mut path = vec![level.start().clone()];
    for &direction in moves {
        let mut position = path[path.len() - 1].clone();
        level.apply(&mut position, direction).unwrap();
        path.push(position);
    }
    assert!(level.is_solved(&path[path.len() - 1]));
    let grid = Grid::new(level, level.start());
    with_words!(grid, W => assert_none_is_rejected::<W>(level, path), 4 8)
}

#[test]
fn no_rule_rejects_a_position_on_a_solution() {
    let mut random = Random::seed_from_u64(11);
    for round in 0..150 {
        let (level, path) = scrambled_level(&mut random, 8, 6, 4 + round % 8);
        assert_none_is_rejected::<Small>(&level, path);
    }
}

#[test]
fn no_rule_rejects_a_position_on_the_way_through_a_bundled_level() {
    for name in ["first-steps", "outbuildings", "warehouses"] {
        let path = format!("{}/../../puzzles/sokoban/{name}.sok", env!("CARGO_MANIFEST_DIR"));
        for entry in Collection::read(&std::fs::read(path).unwrap()).unwrap().entries {
            let Ok(Puzzle::Sokoban(level)) = entry.puzzle else { panic!("{:?}", entry.title) };
            let outcome = run(&level, &with(Method::Auto), &Monitor::new());
            assert_solution_is_not_pruned(&level, &outcome.moves);
        }
    }
}

#[test]
#[ignore = "needs a collection with solutions, named by SOLVED_LEVELS"]
fn no_rule_rejects_a_position_on_a_stored_solution() {
    let mut replayed = 0;
    for entry in Collection::read(&std::fs::read(std::env::var("SOLVED_LEVELS").unwrap()).unwrap())
        .unwrap()
        .entries
    {
        if let (Ok(Puzzle::Sokoban(level)), Some(moves)) = (&entry.puzzle, entry.best_solution()) {
            let moves: Vec<_> = moves.into_iter().filter_map(Move::direction).collect();
            assert_solution_is_not_pruned(level, &moves);
            replayed += 1;
        }
    }
    assert!(replayed > 0);
    println!("{replayed} solutions replayed");
}
