//! A quick search by single steps from both ends, for levels on which no feature tells progress for
//! a long time: cramped ones, and those that start nearly packed.
//!
//! It rates a position far faster than a feature-space search, by its misplaced boxes and by how
//! often the same step was made in the same surroundings. No step is dropped but by a sound test, so
//! if either side runs dry the level is unsolvable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::search::{Budget, Figure};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, Sq, State, WALL, Way, Words};
use crate::sokoban::solver::deadlock::{DeadlockDetector, useful_steps};
use crate::sokoban::solver::heuristic::{BIT, COST_PER_BOX, bits, surroundings};
use crate::sokoban::solver::strategy::{End, SharedTables, Strategy, StrategyReport, TURN};
use crate::sokoban::solver::table::{Id, Reached, TwoEndedStore};

/// What it costs to move a box that is far from anything disturbed.
const FAR_COST: u32 = 6 * BIT;

/// A state is expanded twice: soon for the steps near what is disturbed or through a tunnel, and later
/// for the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    Near,
    Far,
}

/// The search from one end.
struct Frontier<W> {
    detector: DeadlockDetector<W>,
    /// The cheapest first, and of those the newest.
    queue: BinaryHeap<(Reverse<u32>, Id, Pass)>,
    /// By half of the hash of its surroundings, what is known of each step.
    steps: FxHashMap<u32, Familiarity>,
}

struct Familiarity {
    /// The fewest misplaced boxes that the step has left, and how often it has been made since.
    misplaced: u16,
    count: u16,
}

impl<W> Frontier<W> {
    /// Counts a step, and returns the cost of the position that it leads to.
    #[inline]
    fn cost(&mut self, surroundings: u64, misplaced: u16) -> u32 {
        let fresh = || Familiarity { misplaced, count: 0 };
        let known = self.steps.entry(surroundings as u32).or_insert_with(fresh);
        if misplaced < known.misplaced {
            *known = fresh();
        }
        known.count = known.count.saturating_add(1);
        bits(known.count.into()) + COST_PER_BOX * u32::from(misplaced)
    }
}

pub(crate) struct BidirectionalSearch<W> {
    shared: Arc<SharedTables<W>>,
    sides: [Frontier<W>; 2],
    states: TwoEndedStore,
    steps: Vec<MacroMove>,
}

impl<W: Words> BidirectionalSearch<W> {
    pub fn new(shared: Arc<SharedTables<W>>) -> Self {
        let mut states = TwoEndedStore::new(&shared.board.grid);
        let sides = [Way::Push, Way::Pull].map(|way| {
            let add = |root: &State<W>| {
                (Reverse(0), states.add_root(way, &root.boxes, root.player()), Pass::Near)
            };
            let queue = shared.board.roots(way).iter().map(add).collect();
            Frontier { detector: shared.detector(way), queue, steps: FxHashMap::default() }
        });
        Self { shared, sides, states, steps: Vec::new() }
    }

    /// Expands one state of the side with the shorter queue, and returns the work done.
    fn step(&mut self) -> Result<u64, End> {
        let [forward, backward] = &self.sides;
        let way = if forward.queue.len() <= backward.queue.len() { Way::Push } else { Way::Pull };
        let (Reverse(cost), id, pass) =
            self.sides[way as usize].queue.pop().ok_or(End::Unsolvable)?;
        let (board, side) = (&*self.shared.board, &mut self.sides[way as usize]);
        let [state, before] =
            [id, self.states.parent(id)].map(|id| self.states.store.state(board, id));
        let moved = (&state.boxes - &before.boxes).first();
        // The deeper tests take longer than the positions that they would save here.
        if side.detector.is_known_dead(&state)
            || side.detector.learn_pattern(&state, moved.unwrap_or(state.player()))
        {
            return Ok(3 * board.flood_work() + side.detector.take_work());
        }
        useful_steps(board, way, &state, &board.goals, &mut self.steps);
        let left = (&before.boxes - &state.boxes).first();
        let passing = moved
            .filter(|&to| left.is_some_and(|from| is_in_tunnel(board, way, from, to)))
            .filter(|&square| self.steps.iter().any(|step| step.from == square));
        let near = match passing {
            Some(square) => board.set([square]),
            None => disturbed(board, way, &before, &state),
        };
        let all = self.steps.len();
        self.steps.retain(|step| near.has(step.from) == (pass == Pass::Near));
        if pass == Pass::Near && self.steps.len() < all {
            side.queue.push((Reverse(cost + FAR_COST), id, Pass::Far));
        }
        for &step in &self.steps {
            if side.detector.frozen(&state.boxes.moved(step.from, step.to)).is_err() {
                continue;
            }
            let child = board.after_step(&state, step);
            match self.states.add_child(id, &child.boxes, child.player()) {
                Reached::New(next) => {
                    let misplaced = (&child.boxes - board.targets(way)).count() as u16;
                    let cost = side.cost(surroundings(board, &child, step), misplaced);
                    side.queue.push((Reverse(cost), next, Pass::Near));
                }
                Reached::Again => {}
                Reached::Met(path) => {
                    return Err(End::Solved(self.states.store.pushes::<W>(&path)));
                }
            }
        }
        Ok((6 + 3 * self.steps.len() as u64) * (board.flood_work() + 30)
            + side.detector.take_work())
    }
}

/// Whether a box that has just moved is on its way through a tunnel. It seldom pays to leave it there
/// and move another.
#[inline]
fn is_in_tunnel<W: Words>(board: &Board<W>, way: Way, from: Sq, to: Sq) -> bool {
    let across = if from.abs_diff(to) == 1 {
        [Direction::Up, Direction::Down]
    } else {
        [Direction::Left, Direction::Right]
    };
    let walls =
        |at: Sq| across.into_iter().filter(|&side| board.grid.next(at, side) == WALL).count();
    walls(from) == 2 && walls(to) > 0 && !board.targets(way).has(to)
}

/// The squares around the misplaced boxes, the empty targets, and what the last step has changed.
#[inline]
fn disturbed<W: Words>(
    board: &Board<W>,
    way: Way,
    before: &State<W>,
    state: &State<W>,
) -> Bitboard<W> {
    let changed = (&state.reach - &before.reach) | &(&state.boxes ^ &before.boxes);
    board.widened(&(board.widened(&changed) | &(&state.boxes ^ board.targets(way))))
}

impl<W: Words> Strategy for BidirectionalSearch<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let (known, mut work) = (self.states.len(), 0);
        while work < TURN {
            work += self.step()?;
        }
        self.sides.iter_mut().for_each(|side| side.detector.earn(work / 2));
        budget.monitor.add_nodes((self.states.len() - known) as u64);
        Ok(work)
    }

    fn bytes(&self) -> usize {
        let side = |side: &Frontier<W>| {
            side.detector.bytes()
                + side.queue.capacity() * size_of::<(u32, Id, Pass)>()
                + side.steps.capacity() * 2 * size_of::<(u32, Familiarity)>()
        };
        self.states.bytes() + self.sides.iter().map(side).sum::<usize>()
    }

    fn report(&self) -> Option<StrategyReport> {
        let &(_, id, _) = self.sides[Way::Push as usize].queue.peek()?;
        let [pushes, pulls] = self.sides.each_ref().map(|side| side.steps.len());
        let figures = vec![
            Figure::new(msg!("different pushes"), pushes),
            Figure::new(msg!("different pulls"), pulls),
        ];
        let name = msg!("Trying every push");
        let activity = msg!("Trying every push, the least familiar first");
        Some(StrategyReport::new::<W>(name, activity, figures, &self.states.store, id))
    }
}
