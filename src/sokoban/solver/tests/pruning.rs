//! Each pruning rule, pushing and pulling, against known solutions and against a plain search.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use rand::SeedableRng;

use super::{Random, scrambled_level, small_levels};
use crate::sokoban::Level;
use crate::sokoban::solver::board::{Board, Grid, State, Way};
use crate::sokoban::solver::deadlock::{
    DeadlockDetector, DeadlockKind, SharedDeadlocks, pi_corral_boxes,
};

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

struct Pruner {
    board: Arc<Board<Small>>,
    detector: DeadlockDetector<Small>,
}

impl Pruner {
    fn new(level: &Level, way: Way) -> Self {
        let board = Arc::new(Board::new(Grid::new(level, level.start())));
        let deadlocks = Arc::new(SharedDeadlocks::new(&board.floor));
        Self { detector: DeadlockDetector::new(Arc::clone(&board), way, deadlocks), board }
    }

    fn rejects(&mut self, rule: Rule, state: &State<Small>) -> bool {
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
    let mut pruner = Pruner::new(level, way);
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

#[test]
fn no_rule_rejects_a_position_on_a_solution() {
    let mut random = Random::seed_from_u64(11);
    for round in 0..150 {
        let (level, mut path) = scrambled_level(&mut random, 8, 6, 4 + round % 8);
        path.dedup_by(|a, b| a.boxes() == b.boxes());
        for way in [Way::Push, Way::Pull] {
            let mut pruner = Pruner::new(&level, way);
            for position in &path {
                let board = Arc::clone(&pruner.board);
                let boxes =
                    board.set(position.boxes().iter().map(|&square| board.grid.number(square)));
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
                assert!(
                    fence.is_none_or(|fence| fence.meets(&board.all_movable(Way::Push, &state)))
                );
            }
        }
    }
}
